// The messages that only the library sends.
using System;
using Reprise.Interop;

namespace Reprise
{
    /// <summary>An entity now has the components that it was created with.</summary>
    public readonly struct Created
    {
        /// <summary>The entity.</summary>
        public Entity Entity { get; }
    }

    /// <summary>An entity is about to go. A reaction can still read it.</summary>
    public readonly struct Destroyed
    {
        /// <summary>The entity.</summary>
        public Entity Entity { get; }
    }

    /// <summary>An entity has just got a <typeparamref name="T"/>.</summary>
    public readonly struct Added<T> where T : struct
    {
        /// <summary>The entity.</summary>
        public Entity Entity { get; }
    }

    /// <summary>An entity is about to lose its <typeparamref name="T"/>.</summary>
    public readonly struct Removed<T> where T : struct
    {
        /// <summary>The entity.</summary>
        public Entity Entity { get; }
    }

    /// <summary>A machine has started, or has finished a transition, a push or a pop.</summary>
    public readonly struct StateChanged
    {
        /// <summary>The actor.</summary>
        public Entity Entity { get; }

        /// <summary>The innermost state before; the default at the start.</summary>
        public NameId From { get; }

        /// <summary>The innermost state now.</summary>
        public NameId To { get; }
    }

    /// <summary>A state has handled a command.</summary>
    public readonly struct Executed
    {
        /// <summary>The actor.</summary>
        public Entity Actor { get; }

        /// <summary>The command.</summary>
        public Payload Command { get; }
    }

    /// <summary>No state handled a command before its expiry.</summary>
    public readonly struct Ignored
    {
        /// <summary>The actor.</summary>
        public Entity Actor { get; }

        /// <summary>The command.</summary>
        public Payload Command { get; }
    }

    /// <summary>An actor has given an inform.</summary>
    public readonly struct Informed
    {
        /// <summary>The actor.</summary>
        public Entity Actor { get; }

        /// <summary>The inform.</summary>
        public Payload Inform { get; }
    }

    /// <summary>A state's time is up. It is sent to that state, and not to the world.</summary>
    public readonly struct TimedOut
    {
    }

    /// <summary>A command or an inform of any type.</summary>
    public unsafe struct Payload
    {
        private const int Room = 128;

#pragma warning disable 649 // Only the library writes them.
        private readonly ulong type;
        private fixed byte value[Room];
        private readonly ulong size;
#pragma warning restore 649

        /// <summary>Whether it is a <typeparamref name="T"/>.</summary>
        public bool Is<T>() where T : struct => type == TypeOf<T>.Described.Id && TypeOf<T>.Size <= size;

        /// <summary>Its value, if it is a <typeparamref name="T"/>.</summary>
        public bool TryGet<T>(out T message) where T : struct
        {
            fixed (byte* bytes = value)
                return Raw.Found(Is<T>() ? Status.Ok : Status.No, (IntPtr)bytes, out message);
        }
    }
}
