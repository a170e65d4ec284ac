using System;
using Reprise.Interop;
using static Reprise.Interop.Native;

namespace Reprise
{
    /// <summary>What a command does to the others in the queue.</summary>
    public enum Interrupt
    {
        /// <summary>Nothing.</summary>
        None,
        /// <summary>It goes before them.</summary>
        Jump,
        /// <summary>It goes before them, and drops all that were sent before it.</summary>
        Flush
    }

    /// <summary>How a command is queued. Ticks count the actor's own clock.</summary>
    public struct SendOptions
    {
        /// <summary>It is not offered until so many ticks from now.</summary>
        public int Delay { get; set; }

        /// <summary>While no state handles it, it is offered again on so many further ticks.</summary>
        public int Expiry { get; set; }

        /// <summary>Higher ones go first.</summary>
        public short Priority { get; set; }

        /// <summary>What it does to the others.</summary>
        public Interrupt Interrupt { get; set; }

        /// <summary>Whether it drops any waiting command of the same type.</summary>
        public bool Replace { get; set; }
    }

    /// <summary>
    /// Any actor. Reading needs <see cref="Access.ReadActors"/>. Sending and flushing need <see cref="Access.Actors"/>,
    /// unless it is the callback's own actor.
    /// </summary>
    public readonly unsafe ref struct Actors
    {
        private readonly IntPtr context;

        internal Actors(IntPtr context)
        {
            this.context = context;
        }

        /// <summary>Queues a command. False if it was dropped.</summary>
        public bool Send<T>(Entity actor, T command, SendOptions options = default(SendOptions)) where T : struct
        {
            var how = new reprise_send_options
            {
                struct_size = (uint)sizeof(reprise_send_options),
                delay = options.Delay,
                expiry = options.Expiry,
                priority = options.Priority,
                interrupt = (uint)options.Interrupt,
                replace = options.Replace ? 1u : 0u
            };
            return Status.Check(
                reprise_actor_send(context, actor, TypeOf<T>.Number, Raw.Address(ref command), TypeOf<T>.Size, &how));
        }

        /// <summary>Drops the commands that wait.</summary>
        public void Flush(Entity actor) => Status.Check(reprise_actor_flush(context, actor));

        /// <summary>All that it told on its last tick.</summary>
        public Informs InformsOf(Entity actor) => new Informs(context, actor);

        /// <summary>The first such inform that it told on its last tick, if any.</summary>
        public bool TryGetInform<T>(Entity actor, out T inform) where T : struct
        {
            uint cursor = 0;
            Status.Check(reprise_actor_next_large_inform(context, actor, TypeOf<T>.Number, ref cursor, out Payload payload));
            return payload.TryGet(out inform);
        }

        /// <summary>The name of its innermost current state; null unless it has a machine that has started.</summary>
        public string StateOf(Entity actor) =>
            Status.Check(reprise_machine_state(context, actor, out IntPtr state)) ? Names.Intern(state) : null;

        /// <summary>Whether the state is its current one, or one around that.</summary>
        public bool IsIn(Entity actor, string state) => Status.Check(reprise_machine_in(context, actor, state));

        /// <summary>A copy of the data of its innermost current state with this type of data, if any.</summary>
        public bool TryGetData<T>(Entity actor, out T data) where T : struct =>
            Raw.Found(reprise_machine_data(context, actor, TypeOf<T>.Number, out IntPtr value), value, out data);
    }

    /// <summary>What an actor told on its last tick, for <c>foreach</c>.</summary>
    public ref struct Informs
    {
        private readonly IntPtr context;
        private readonly Entity actor;
        private uint cursor;
        private Payload inform;

        internal Informs(IntPtr context, Entity actor)
        {
            this.context = context;
            this.actor = actor;
            cursor = 0;
            inform = default(Payload);
        }

        /// <summary>The present inform.</summary>
        public Payload Current => inform;

        /// <summary>Starts a loop.</summary>
        public Informs GetEnumerator() => this;

        /// <summary>Goes to the next inform.</summary>
        public bool MoveNext() => Status.Check(reprise_actor_next_large_inform(context, actor, 0, ref cursor, out inform));
    }
}
