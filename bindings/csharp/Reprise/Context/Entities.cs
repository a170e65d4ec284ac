using System;
using Reprise.Interop;
using static Reprise.Interop.Native;

namespace Reprise
{
    /// <summary>
    /// Questions about entities, which need <see cref="Access.ReadEntities"/>; and requests, which need
    /// <see cref="Access.Entities"/> and are applied in order when the system returns. A request on a stale handle is a
    /// fault, and throws nothing.
    /// </summary>
    public readonly unsafe ref struct Entities
    {
        private readonly IntPtr context;

        internal Entities(IntPtr context)
        {
            this.context = context;
        }

        /// <summary>How many are alive.</summary>
        public int Count
        {
            get
            {
                Status.Check(reprise_entity_count(context, out uint count));
                return (int)count;
            }
        }

        /// <summary>True from its creation until it is destroyed, even before either has been applied.</summary>
        public bool IsAlive(Entity entity) => Status.Check(reprise_entity_alive(context, entity));

        /// <summary>Its parent, or the null entity.</summary>
        public Entity ParentOf(Entity entity)
        {
            Status.Check(reprise_entity_parent(context, entity, out Entity parent));
            return parent;
        }

        /// <summary>Its children, in order.</summary>
        public Children ChildrenOf(Entity parent) => new Children(context, parent);

        /// <summary>Its own time, which stands still while it is frozen.</summary>
        public int ClockOf(Entity entity)
        {
            Status.Check(reprise_entity_clock(context, entity, out int clock));
            return clock;
        }

        /// <summary>Whether its clock stands still on this tick.</summary>
        public bool IsFrozen(Entity entity) => Status.Check(reprise_entity_frozen(context, entity));

        /// <summary>Whether it has such a component that is disabled.</summary>
        public bool IsDisabled<T>(Entity entity) where T : struct =>
            Status.Check(reprise_entity_disabled(context, entity, TypeOf<T>.Number));

        /// <summary>A new entity without components. Its handle is valid at once.</summary>
        public Entity Create() => Create(null, 0);

        /// <summary>A new entity with this component. Its handle is valid at once.</summary>
        public Entity Create<T1>(T1 a)
            where T1 : struct
        {
            reprise_part* parts = stackalloc reprise_part[1];
            parts[0] = Part(ref a);
            return Create(parts, 1);
        }

        /// <summary>A new entity with these components. Its handle is valid at once.</summary>
        public Entity Create<T1, T2>(T1 a, T2 b)
            where T1 : struct where T2 : struct
        {
            reprise_part* parts = stackalloc reprise_part[2];
            parts[0] = Part(ref a);
            parts[1] = Part(ref b);
            return Create(parts, 2);
        }

        /// <summary>A new entity with these components. Its handle is valid at once.</summary>
        public Entity Create<T1, T2, T3>(T1 a, T2 b, T3 c)
            where T1 : struct where T2 : struct where T3 : struct
        {
            reprise_part* parts = stackalloc reprise_part[3];
            parts[0] = Part(ref a);
            parts[1] = Part(ref b);
            parts[2] = Part(ref c);
            return Create(parts, 3);
        }

        /// <summary>A new entity with these components. Its handle is valid at once.</summary>
        public Entity Create<T1, T2, T3, T4>(T1 a, T2 b, T3 c, T4 d)
            where T1 : struct where T2 : struct where T3 : struct where T4 : struct
        {
            reprise_part* parts = stackalloc reprise_part[4];
            parts[0] = Part(ref a);
            parts[1] = Part(ref b);
            parts[2] = Part(ref c);
            parts[3] = Part(ref d);
            return Create(parts, 4);
        }

        /// <summary>A new entity with these components. Its handle is valid at once.</summary>
        public Entity Create<T1, T2, T3, T4, T5>(T1 a, T2 b, T3 c, T4 d, T5 e)
            where T1 : struct where T2 : struct where T3 : struct where T4 : struct
            where T5 : struct
        {
            reprise_part* parts = stackalloc reprise_part[5];
            parts[0] = Part(ref a);
            parts[1] = Part(ref b);
            parts[2] = Part(ref c);
            parts[3] = Part(ref d);
            parts[4] = Part(ref e);
            return Create(parts, 5);
        }

        /// <summary>A new entity with these components. Its handle is valid at once.</summary>
        public Entity Create<T1, T2, T3, T4, T5, T6>(T1 a, T2 b, T3 c, T4 d, T5 e, T6 f)
            where T1 : struct where T2 : struct where T3 : struct where T4 : struct
            where T5 : struct where T6 : struct
        {
            reprise_part* parts = stackalloc reprise_part[6];
            parts[0] = Part(ref a);
            parts[1] = Part(ref b);
            parts[2] = Part(ref c);
            parts[3] = Part(ref d);
            parts[4] = Part(ref e);
            parts[5] = Part(ref f);
            return Create(parts, 6);
        }

        /// <summary>A new entity with these components. Its handle is valid at once.</summary>
        public Entity Create<T1, T2, T3, T4, T5, T6, T7>(T1 a, T2 b, T3 c, T4 d, T5 e, T6 f, T7 g)
            where T1 : struct where T2 : struct where T3 : struct where T4 : struct
            where T5 : struct where T6 : struct where T7 : struct
        {
            reprise_part* parts = stackalloc reprise_part[7];
            parts[0] = Part(ref a);
            parts[1] = Part(ref b);
            parts[2] = Part(ref c);
            parts[3] = Part(ref d);
            parts[4] = Part(ref e);
            parts[5] = Part(ref f);
            parts[6] = Part(ref g);
            return Create(parts, 7);
        }

        /// <summary>A new entity with these components. Its handle is valid at once.</summary>
        public Entity Create<T1, T2, T3, T4, T5, T6, T7, T8>(T1 a, T2 b, T3 c, T4 d, T5 e, T6 f, T7 g, T8 h)
            where T1 : struct where T2 : struct where T3 : struct where T4 : struct
            where T5 : struct where T6 : struct where T7 : struct where T8 : struct
        {
            reprise_part* parts = stackalloc reprise_part[8];
            parts[0] = Part(ref a);
            parts[1] = Part(ref b);
            parts[2] = Part(ref c);
            parts[3] = Part(ref d);
            parts[4] = Part(ref e);
            parts[5] = Part(ref f);
            parts[6] = Part(ref g);
            parts[7] = Part(ref h);
            return Create(parts, 8);
        }

        /// <summary>Destroys it and all beneath it. False, and no fault, if it was not alive.</summary>
        public bool Destroy(Entity entity) => Status.Check(reprise_entity_destroy(context, entity));

        /// <summary>Gives it a component, or replaces the value of the one that it has.</summary>
        public void Add<T>(Entity entity, T component) where T : struct
        {
            reprise_part part = Part(ref component);
            Status.Check(reprise_entity_add(context, entity, part.type, part.value, part.size));
        }

        /// <summary>Takes the component away, if it has one.</summary>
        public void Remove<T>(Entity entity) where T : struct =>
            Status.Check(reprise_entity_remove(context, entity, TypeOf<T>.Number));

        /// <summary>Makes the component count as absent. It keeps its value.</summary>
        public void Disable<T>(Entity entity) where T : struct =>
            Status.Check(reprise_entity_disable(context, entity, TypeOf<T>.Number));

        /// <summary>Brings back a disabled component.</summary>
        public void Enable<T>(Entity entity) where T : struct =>
            Status.Check(reprise_entity_enable(context, entity, TypeOf<T>.Number));

        /// <summary>Makes it the last child of <paramref name="parent"/>, or detaches it if that is null.</summary>
        public void SetParent(Entity child, Entity parent) =>
            Status.Check(reprise_entity_set_parent(context, child, parent));

        /// <summary>Stops its clock for the next so many ticks.</summary>
        public void Freeze(Entity entity, int ticks) => Status.Check(reprise_entity_freeze(context, entity, ticks));

        /// <summary>Lets its clock run again from the next tick.</summary>
        public void Thaw(Entity entity) => Status.Check(reprise_entity_thaw(context, entity));

        private static reprise_part Part<T>(ref T local) where T : struct
        {
            Described type = TypeOf<T>.Described;
            return new reprise_part
            {
                type = type.Number,
                size = type.Size,
                value = type.IsTag ? null : Raw.Address(ref local)
            };
        }

        private Entity Create(reprise_part* parts, uint count)
        {
            Status.Check(reprise_entity_create(context, parts, count, out Entity entity));
            return entity;
        }
    }

    /// <summary>An entity's children, for <c>foreach</c>.</summary>
    public ref struct Children
    {
        private readonly IntPtr context;
        private readonly Entity parent;
        private Entity child;

        internal Children(IntPtr context, Entity parent)
        {
            this.context = context;
            this.parent = parent;
            child = default(Entity);
        }

        /// <summary>The present child.</summary>
        public Entity Current => child;

        /// <summary>Starts a loop.</summary>
        public Children GetEnumerator() => this;

        /// <summary>Goes to the next child.</summary>
        public bool MoveNext() => Status.Check(reprise_entity_next_child(context, parent, ref child));
    }
}
