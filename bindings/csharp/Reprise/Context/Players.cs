using System;
using Reprise.Interop;
using static Reprise.Interop.Native;

namespace Reprise
{
    /// <summary>
    /// The players, counted from 0, and their input on this tick. An application can ask only their number.
    /// </summary>
    public readonly ref struct Players
    {
        private readonly IntPtr context;

        internal Players(IntPtr context)
        {
            this.context = context;
        }

        /// <summary>The number of slots.</summary>
        public int Count
        {
            get
            {
                Status.Check(reprise_player_count(context, out int count));
                return count;
            }
        }

        /// <summary>Whether there is such a slot, and its player is in the match.</summary>
        public bool IsConnected(int player) => Status.Check(reprise_player_connected(context, player));

        /// <summary>What the player holds. Needs <see cref="Access.Input{T}"/>.</summary>
        public T Held<T>(int player) where T : struct
        {
            Raw.Found(reprise_player_held(context, player, TypeOf<T>.Number, out IntPtr value), value, out T held);
            return held;
        }

        /// <summary>The one-shot events of a type, by player. Needs <see cref="Access.Events{T}"/>.</summary>
        public PlayerEvents<T> Events<T>() where T : struct => new PlayerEvents<T>(context, null);
    }

    /// <summary>A one-shot event, and who sent it.</summary>
    public readonly struct PlayerEvent<T> where T : struct
    {
        internal PlayerEvent(int player, T value)
        {
            Player = player;
            Value = value;
        }

        /// <summary>The sender.</summary>
        public int Player { get; }

        /// <summary>The event.</summary>
        public T Value { get; }
    }

    /// <summary>One tick's events of a type, for <c>foreach</c>.</summary>
    public ref struct PlayerEvents<T> where T : struct
    {
        private readonly IntPtr context;
        private readonly Handle input;
        private uint cursor;

        internal PlayerEvents(IntPtr context, Handle input)
        {
            this.context = context;
            this.input = input;
            cursor = 0;
            Current = default(PlayerEvent<T>);
        }

        /// <summary>The present event.</summary>
        public PlayerEvent<T> Current { get; private set; }

        /// <summary>Starts a loop.</summary>
        public PlayerEvents<T> GetEnumerator() => this;

        /// <summary>Goes to the next event.</summary>
        public bool MoveNext()
        {
            int player;
            IntPtr address;
            int status = input != null
                ? reprise_input_next_event(input, TypeOf<T>.Number, ref cursor, out player, out address)
                : reprise_player_next_event(context, TypeOf<T>.Number, ref cursor, out player, out address);
            bool found = Raw.Found(status, address, out T value);
            Current = new PlayerEvent<T>(player, value);
            return found;
        }
    }
}
