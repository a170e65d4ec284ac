// What a world tells its application.
using System;
using Reprise.Interop;

namespace Reprise
{
    /// <summary>A cue is reported as predicted, and later as either confirmed or cancelled.</summary>
    public enum CueState
    {
        /// <summary>It has been emitted, and a rollback may still take it back.</summary>
        Predicted,
        /// <summary>Its tick can no longer be rewound to.</summary>
        Confirmed,
        /// <summary>Its tick was simulated again without it.</summary>
        Cancelled
    }

    /// <summary>What has happened to one cue. It is a copy, and may be kept.</summary>
    public unsafe struct CueEvent
    {
        private const int Room = 96;

        private uint size;
        private string log; // The cue of a Log is larger than any of a game's.
        private fixed ulong payload[Room / sizeof(ulong)];

        /// <summary>Which cue it is.</summary>
        public CueKey Key { get; private set; }

        /// <summary>What has happened.</summary>
        public CueState State { get; private set; }

        /// <summary>The cue as it was last simulated, if it is a <typeparamref name="T"/>.</summary>
        public bool TryGet<T>(out T cue) where T : struct
        {
            fixed (ulong* bytes = payload)
                return Raw.Found(Key.Is<T>() && TypeOf<T>.Size <= size ? Status.Ok : Status.No, (IntPtr)bytes, out cue);
        }

        /// <summary>The line that a graph's <c>Log</c> node wrote, if this is its cue.</summary>
        public bool TryGetLog(out string line)
        {
            line = log;
            return line != null;
        }

        internal static CueEvent From(reprise_cue_event* report)
        {
            var copy = new CueEvent { Key = report->key, State = (CueState)report->state, size = report->size };
            const uint logged = (uint)BuiltInType.Logged;
            if (report->size > Room && report->key.Type == Native.reprise_type_id(logged))
            {
                Status.Check(Native.reprise_type_text(logged, report->cue, report->size, out IntPtr text));
                copy.log = Raw.Text(text);
                copy.size = 0;
            }
            Buffer.MemoryCopy(report->cue, copy.payload, Room, copy.size);
            return copy;
        }
    }

    /// <summary>What can happen to a view.</summary>
    public enum ViewChange
    {
        /// <summary>Its entity is gone, or was never there after a rollback.</summary>
        Vanished,
        /// <summary>It is new.</summary>
        Appeared,
        /// <summary>After a rollback it belongs to another handle.</summary>
        Rebound
    }

    /// <summary>What has happened to one view.</summary>
    public readonly struct ViewEvent
    {
        /// <summary>Which view it is.</summary>
        public CueKey Key { get; }

        /// <summary>Its entity now; if it has vanished, the last that was reported.</summary>
        public Entity Entity { get; }

        /// <summary>What has happened.</summary>
        public ViewChange Change { get; }

        internal uint Reserved { get; }
    }

    /// <summary>A limit that was reached, a rule that was broken or a callback that threw. Play went on.</summary>
    public sealed class Fault
    {
        internal Fault(reprise_fault fault)
        {
            Tick = fault.tick;
            System = Raw.Text(fault.system);
            Message = Raw.Text(fault.message);
        }

        /// <summary>When it happened; -1 while the world was initialized.</summary>
        public int Tick { get; }

        /// <summary>The system that was running.</summary>
        public string System { get; }

        /// <summary>The cause.</summary>
        public string Message { get; }

        /// <summary>All of it on one line.</summary>
        public override string ToString() => $"tick {Tick}, system {System}: {Message}";
    }
}
