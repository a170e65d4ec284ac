using System;
using Reprise.Interop;
using static Reprise.Interop.Native;

namespace Reprise
{
    /// <summary>
    /// The way into a world. A callback's context allows the <see cref="Access"/> that was declared for it, and throws
    /// for all else. That of <see cref="World.Context"/> reads everything and changes nothing.
    /// </summary>
    /// <remarks>
    /// References and spans point into the world. They last until the callback returns, or, for an application, until
    /// the world next changes or is disposed.
    /// </remarks>
    public readonly unsafe ref struct Context
    {
        private readonly reprise_call* call;
        private readonly Binding binding;

        internal Context(IntPtr handle, reprise_call* call, Binding binding)
        {
            Handle = handle;
            this.call = call;
            this.binding = binding;
        }

        /// <summary>In a callback: the tick that is being simulated.</summary>
        public int Tick => Call->tick;

        /// <summary>In a state or a node: the time on its entity's clock.</summary>
        public int Clock => Call->clock;

        /// <summary>The actor whose state this is, the controller, or the entity that runs the graph.</summary>
        public Entity Entity => Call->entity;

        /// <summary>In a controller: the actor that it drives.</summary>
        public Entity Actor => Call->actor;

        /// <summary>In a player's controller: whom it follows.</summary>
        public int Player => Call->player;

        /// <summary>Creating, destroying and asking about entities.</summary>
        public Entities Entities => new Entities(Handle);

        /// <summary>The players and their input.</summary>
        public Players Players => new Players(Handle);

        /// <summary>Any actor's commands, informs and state.</summary>
        public Actors Actors => new Actors(Handle);

        /// <summary>In a state: its own machine.</summary>
        public OwnMachine Machine => new OwnMachine(Handle);

        /// <summary>Who drives whom.</summary>
        public Possession Possession => new Possession(Handle);

        /// <summary>Running graphs.</summary>
        public Graphs Graphs => new Graphs(Handle);

        /// <summary>In a <see cref="CustomNode"/>: the node itself.</summary>
        public OwnNode Node => new OwnNode(Handle);

        internal IntPtr Handle { get; }

        internal reprise_call* Call
        {
            get
            {
                if (call == null)
                    throw new RepriseException(ErrorKind.NotNow, "only a callback's context knows that");
                return call;
            }
        }

        /// <summary>Whether it reads a whole world, and so has no declared access.</summary>
        internal bool ReadsAll => binding?.Access == null;

        /// <summary>An entity's input commands, from the list with that name in the content.</summary>
        public CommandReader ReaderOf(Entity entity, ContentId list) => new CommandReader(Handle, entity, list);

        /// <summary>The state's data, the controller's component, or the node's data.</summary>
        public ref T Data<T>() where T : struct
        {
            Described type = TypeOf<T>.Described;
            if (binding?.Data?.Number != type.Number || (call->data == null && !type.IsTag))
                throw new RepriseException(ErrorKind.Argument, $"this callback has no data of the type {type.Name}");
            return ref Raw.At<T>((IntPtr)call->data);
        }

        /// <summary>In a state: the message that led to this change, if it is a <typeparamref name="T"/>.</summary>
        public bool TryGetCause<T>(out T message) where T : struct =>
            Raw.Found(Call->message_type == TypeOf<T>.Described.Id ? Status.Ok : Status.No, (IntPtr)Call->message,
                out message);

        /// <summary>
        /// The tables of a group, for <c>foreach</c>. It journals whole columns of the terms that write.
        /// </summary>
        public Tables Tables(Group group) => new Tables(Handle, group, ReadsAll ? null : (uint?)IndexOf(group));

        /// <summary>In a callback: whether the entity is in a group that was declared.</summary>
        public bool IsIn(Entity entity, Group group)
        {
            var span = default(reprise_span);
            return Status.Check(reprise_group_find(Handle, IndexOf(group), entity, ref span));
        }

        /// <summary>
        /// Whether the entity is alive and has the component, enabled. Needs <see cref="Access.Read{T}"/>.
        /// </summary>
        public bool Has<T>(Entity entity) where T : struct =>
            Status.Check(reprise_component_read(Handle, entity, TypeOf<T>.Number, null));

        /// <summary>A copy of the component, if the entity has it. Needs <see cref="Access.Read{T}"/>.</summary>
        public bool TryRead<T>(Entity entity, out T component) where T : struct
        {
            IntPtr value;
            int status = reprise_component_read(Handle, entity, TypeOf<T>.Number, &value);
            return Raw.Found(status, value, out component);
        }

        /// <summary>The component. Throws if the entity lacks it. Needs <see cref="Access.Read{T}"/>.</summary>
        public ref readonly T Read<T>(Entity entity) where T : struct
        {
            IntPtr value;
            if (!Status.Check(reprise_component_read(Handle, entity, TypeOf<T>.Number, &value)))
                throw Missing(entity, TypeOf<T>.Described);
            return ref Raw.At<T>(value);
        }

        /// <summary>
        /// The component, to change. Throws if the entity lacks it. Needs <see cref="Access.Write{T}"/>.
        /// </summary>
        public ref T Write<T>(Entity entity) where T : struct
        {
            if (!Status.Check(reprise_component_write(Handle, entity, TypeOf<T>.Number, out IntPtr value)))
                throw Missing(entity, TypeOf<T>.Described);
            return ref Raw.At<T>(value);
        }

        /// <summary>The world's one value of the type. Needs <see cref="Access.ReadResource{T}"/>.</summary>
        public ref readonly T ReadResource<T>() where T : struct =>
            ref Sure<T>(reprise_resource_read(Handle, TypeOf<T>.Number, out IntPtr value), value);

        /// <summary>
        /// The world's one value of the type, to change. Needs <see cref="Access.WriteResource{T}"/>.
        /// </summary>
        public ref T WriteResource<T>() where T : struct =>
            ref Sure<T>(reprise_resource_write(Handle, TypeOf<T>.Number, out IntPtr value), value);

        /// <summary>A local that was declared.</summary>
        public ref readonly T ReadLocal<T>(Local<T> local) where T : struct =>
            ref Sure<T>(reprise_local_read(Handle, IndexOf(local), out IntPtr value), value);

        /// <summary>For an application: a local by its system and name, such as <c>Damage.total</c>.</summary>
        public ref readonly T ReadLocal<T>(string name) where T : struct =>
            ref Sure<T>(reprise_local_find(Handle, name, TypeOf<T>.Number, out IntPtr value), value);

        /// <summary>A local that was declared, to change.</summary>
        public ref T WriteLocal<T>(Local<T> local) where T : struct =>
            ref Sure<T>(reprise_local_write(Handle, IndexOf(local), out IntPtr value), value);

        /// <summary>The generator of a source that was declared.</summary>
        public ref RandomGenerator Random(RandomSource source) =>
            ref Sure<RandomGenerator>(reprise_local_write(Handle, IndexOf(source), out IntPtr value), value);

        /// <summary>The match's set-up. Needs <see cref="Access.Setup{T}"/>.</summary>
        public ref readonly T Setup<T>() where T : struct =>
            ref Sure<T>(reprise_setup_read(Handle, TypeOf<T>.Number, out IntPtr value), value);

        /// <summary>
        /// What <see cref="Game.AddContent{T}"/> added. Throws if there is none of this name and type.
        /// </summary>
        public ref readonly T Content<T>(ContentId id) where T : struct =>
            ref Sure<T>(reprise_content_find(Handle, id.Value, TypeOf<T>.Number, out IntPtr value, out _), value);

        /// <summary>
        /// A copy of what <see cref="Game.AddContent{T}"/> added, if there is any of this name and type.
        /// </summary>
        public bool TryGetContent<T>(ContentId id, out T content) where T : struct =>
            Raw.Found(reprise_content_find(Handle, id.Value, TypeOf<T>.Number, out IntPtr value, out _), value,
                out content);

        /// <summary>What <see cref="Game.AddContentBytes"/> added. Throws if there is none of this name.</summary>
        public ReadOnlySpan<byte> ContentBytes(ContentId id)
        {
            if (!Status.Check(reprise_content_find(Handle, id.Value, 0, out IntPtr bytes, out uint size)))
                throw new RepriseException(ErrorKind.Argument, $"the content has no bytes with the id {id}");
            return new ReadOnlySpan<byte>((void*)bytes, (int)size);
        }

        /// <summary>
        /// Queues a copy for every receiver, and then calls every reaction. Needs <see cref="Access.Emit{T}"/>.
        /// </summary>
        public void Emit<T>(T message) where T : struct =>
            Status.Check(reprise_message_emit(Handle, TypeOf<T>.Number, Raw.Address(ref message), TypeOf<T>.Size));

        /// <summary>Takes the oldest message of a receiver that was declared, if one waits.</summary>
        public bool TryPop<T>(Receiver<T> receiver, out T message) where T : struct
        {
            var taken = default(T);
            bool found =
                Status.Check(reprise_message_pop(Handle, IndexOf(receiver), Raw.Address(ref taken), TypeOf<T>.Size));
            message = taken;
            return found;
        }

        /// <summary>
        /// Offers an event to an actor's states at once. False if none handled it, or if it had to be queued behind a
        /// running callback of that machine.
        /// </summary>
        public bool Deliver<T>(Machines machines, Entity actor, T message) where T : struct =>
            Status.Check(reprise_machine_deliver(Handle, IndexOf(machines), actor, TypeOf<T>.Number,
                Raw.Address(ref message), TypeOf<T>.Size));

        /// <summary>
        /// Tells the application of a sound or a spark. A tick that is simulated again and emits the same type and key
        /// has emitted the same cue. Needs <see cref="Access.Cues{T}"/>.
        /// </summary>
        public void Cue<T>(T cue, ulong key = 0) where T : struct =>
            Status.Check(reprise_cue_emit(Handle, TypeOf<T>.Number, Raw.Address(ref cue), TypeOf<T>.Size, key));

        /// <summary>
        /// Has the application follow an entity. <typeparamref name="TKind"/> is any type that tells it what to make,
        /// and the key is chosen as for a cue. Needs <see cref="Access.Views"/>.
        /// </summary>
        public void Show<TKind>(Entity entity, ulong key = 0) where TKind : struct =>
            Status.Check(reprise_view_show(Handle, entity, TypeOf<TKind>.Number, key));

        /// <summary>Reports a fault of the game's own, without ending the callback.</summary>
        public void ReportFault(string message) => Status.Check(reprise_fault_report(Handle, message));

        internal T Message<T>() where T : struct => Raw.At<T>((IntPtr)call->message);

        private static ref T Sure<T>(int status, IntPtr value) where T : struct
        {
            if (!Status.Check(status))
                throw new RepriseException(ErrorKind.Argument, $"there is no such {TypeOf<T>.Described.Name}");
            return ref Raw.At<T>(value);
        }

        private static RepriseException Missing(Entity entity, Described component) =>
            new RepriseException(ErrorKind.Argument, $"entity {entity} has no {component.Name}");

        private uint IndexOf(Access wanted)
        {
            Status.NotNull(wanted, nameof(wanted));
            Access[] declared = binding?.Access ?? Array.Empty<Access>();
            for (uint index = 0; index < declared.Length; ++index)
            {
                if (declared[index] == wanted)
                    return index;
            }
            string what = wanted.Name ?? "this group";
            throw new RepriseException(ErrorKind.Access, $"{what} is not among the access that was declared here");
        }
    }
}
