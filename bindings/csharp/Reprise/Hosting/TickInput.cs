using System;
using Reprise.Interop;
using static Reprise.Interop.Native;

namespace Reprise
{
    /// <summary>
    /// All that enters a world on one tick. One that a session lends lasts until the callback returns.
    /// </summary>
    public sealed unsafe class TickInput : IDisposable
    {
        private readonly bool isLent;

        /// <summary>
        /// Input for this world and all like it: nothing held, no events, and every player connected.
        /// </summary>
        public TickInput(World world)
        {
            Status.Check(reprise_input_create(Status.NotNull(world, nameof(world)).Handle, out IntPtr input));
            Handle = new Handle(input);
        }

        internal TickInput()
        {
            Handle = Handle.Borrowed(IntPtr.Zero, null);
            isLent = true;
        }

        internal Handle Handle { get; }

        /// <summary>Frees it, unless it is lent.</summary>
        public void Dispose()
        {
            if (!isLent)
                Handle.Dispose();
        }

        /// <summary>What a player holds.</summary>
        public T Held<T>(int player) where T : struct
        {
            Raw.Found(reprise_input_held(Handle, player, TypeOf<T>.Number, out IntPtr value), value, out T held);
            GC.KeepAlive(Handle);
            return held;
        }

        /// <summary>Sets what a player holds, which carries over to later ticks.</summary>
        public void SetHeld<T>(int player, T held) where T : struct =>
            Status.Check(
                reprise_input_set_held(Handle, player, TypeOf<T>.Number, Raw.Address(ref held), TypeOf<T>.Size));

        /// <summary>Whether a player is in the match.</summary>
        public bool IsConnected(int player) => Status.Check(reprise_input_connected(Handle, player));

        /// <summary>Sets whether a player is in the match.</summary>
        public void SetConnected(int player, bool connected) =>
            Status.Check(reprise_input_set_connected(Handle, player, connected ? 1u : 0u));

        /// <summary>
        /// Adds a one-shot event. Throws if no system reads its type, or if the player has 16 already.
        /// </summary>
        public void AddEvent<T>(int player, T value) where T : struct =>
            Status.Check(
                reprise_input_add_event(Handle, player, TypeOf<T>.Number, Raw.Address(ref value), TypeOf<T>.Size));

        /// <summary>The one-shot events of a type, by player.</summary>
        public PlayerEvents<T> Events<T>() where T : struct => new PlayerEvents<T>(IntPtr.Zero, Handle);

        /// <summary>Call it after each step, since events must not carry over.</summary>
        public void ClearEvents() => Status.Check(reprise_input_clear_events(Handle));
    }
}
