using System;
using System.Runtime.InteropServices;
using Reprise.Interop;
using static Reprise.Interop.Native;

namespace Reprise
{
    /// <summary>
    /// One entity's input commands, such as a quarter circle and a punch. What changes it needs
    /// <see cref="Access.Write{T}"/> of <see cref="Reader"/>, and the rest <see cref="Access.Read{T}"/>. It throws for
    /// an entity without a reader, an unknown list or command, and a list other than the reader's first.
    /// </summary>
    public readonly unsafe ref struct CommandReader
    {
        private readonly IntPtr context;
        private readonly Entity entity;
        private readonly ulong list;

        internal CommandReader(IntPtr context, Entity entity, ContentId list)
        {
            this.context = context;
            this.entity = entity;
            this.list = list.Value;
        }

        /// <summary>Advances it by one tick. Call it on every tick, frozen or not.</summary>
        public void Update(Pad pad, Stance stance = Stance.None) =>
            Status.Check(reprise_reader_update(context, entity, list, pad, (uint)stance));

        /// <summary>Consumes the available command of highest priority, if any.</summary>
        public bool TryTake(out NameId command) => Choose(true, null, 0, out command);

        /// <summary>Consumes the available command of highest priority among those allowed, if any.</summary>
        public bool TryTake(ReadOnlySpan<NameId> allowed, out NameId command) => Choose(true, allowed, out command);

        /// <summary>Gives the available command of highest priority, if any, and leaves it available.</summary>
        public bool TryBest(out NameId command) => Choose(false, null, 0, out command);

        /// <summary>Gives the best available command among those allowed, if any, and leaves it available.</summary>
        public bool TryBest(ReadOnlySpan<NameId> allowed, out NameId command) => Choose(false, allowed, out command);

        /// <summary>Whether the command fired on this tick, and has not been consumed.</summary>
        public bool Fired(NameId command) => Status.Check(reprise_reader_fired(context, entity, list, command.Value));

        /// <summary>
        /// Whether one of the keys has an unused press in the last ticks, up to 32; all such are used up.
        /// </summary>
        public bool TakePress(Pad keys, int ticks) =>
            Status.Check(reprise_reader_take_press(context, entity, keys, (uint)ticks));

        /// <summary>Forgets every waiting command and every motion under way. Charges keep counting.</summary>
        public void Clear() => Status.Check(reprise_reader_clear(context, entity));

        /// <summary>The pad as it was; false beyond the 32 ticks that are remembered.</summary>
        public bool TryGetFrame(int ticksAgo, out PadFrame frame) =>
            Status.Check(reprise_reader_frame(context, entity, (uint)ticksAgo, out frame));

        private bool Choose(bool takes, ReadOnlySpan<NameId> allowed, out NameId command)
        {
            ulong none = 0; // An empty span may have a null address, which would allow every command.
            fixed (NameId* first = &MemoryMarshal.GetReference(allowed))
                return Choose(takes, allowed.IsEmpty ? &none : (ulong*)first, (uint)allowed.Length, out command);
        }

        private bool Choose(bool takes, ulong* allowed, uint count, out NameId command)
        {
            ulong id;
            bool found = Status.Check(takes
                ? reprise_reader_take(context, entity, list, allowed, count, out id)
                : reprise_reader_best(context, entity, list, allowed, count, out id));
            command = *(NameId*)&id;
            return found;
        }
    }
}
