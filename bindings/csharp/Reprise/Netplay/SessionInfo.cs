using System;
using Reprise.Interop;

namespace Reprise
{
    /// <summary>Where a session stands.</summary>
    public enum SessionPhase
    {
        /// <summary>A guest is trying to reach its host.</summary>
        Connecting,
        /// <summary>Before a match, or after it.</summary>
        Lobby,
        /// <summary>A match is under way.</summary>
        Playing,
        /// <summary>The session is over.</summary>
        Closed
    }

    /// <summary>Why the latest match ended.</summary>
    public enum MatchEnding
    {
        /// <summary>It has not.</summary>
        None,
        /// <summary>By its limit of ticks, or by the game's rule.</summary>
        Finished,
        /// <summary>It was ended early.</summary>
        Stopped,
        /// <summary>The machines' states differed.</summary>
        Desync,
        /// <summary>The connection was lost.</summary>
        Disconnected
    }

    /// <summary>How a session is going. A host reports its worst link. Counts run from the session's start.</summary>
    public readonly struct SessionInfo
    {
        private readonly reprise_session_info info;

        internal SessionInfo(reprise_session_info info)
        {
            this.info = info;
        }

        /// <summary>Where it stands.</summary>
        public SessionPhase Phase => (SessionPhase)info.phase;

        /// <summary>Why the latest match ended.</summary>
        public MatchEnding Ending => (MatchEnding)info.ending;

        /// <summary>The number of slots; 0 before admission.</summary>
        public int Players => info.players;

        /// <summary>The ticks before this one can no longer change.</summary>
        public int ConfirmedTick => info.confirmed_tick;

        /// <summary>The limit of the latest match, or 0.</summary>
        public int MatchTicks => info.match_ticks;

        /// <summary>How much of the next tick's time has passed, from 0 to 1.</summary>
        public double TickFraction => info.tick_fraction;

        /// <summary>The round trip.</summary>
        public TimeSpan Ping => Raw.Time(info.ping);

        /// <summary>The share of recent packets that never arrived.</summary>
        public double Loss => info.loss;

        /// <summary>How far it is ahead of the other side's clock; negative if behind.</summary>
        public double TicksAhead => info.ticks_ahead;

        /// <summary>The ticks of the latest rollback.</summary>
        public int RollbackDepth => info.rollback_depth;

        /// <summary>The ticks of the deepest rollback.</summary>
        public int DeepestRollback => info.deepest_rollback;

        /// <summary>How often it has rolled back.</summary>
        public long Rollbacks => (long)info.rollbacks;

        /// <summary>Ticks that were due and had to wait for input.</summary>
        public long StalledTicks => (long)info.stalled_ticks;

        /// <summary>Checksums that were compared.</summary>
        public long Comparisons => (long)info.comparisons;

        /// <summary>Packets that were sent.</summary>
        public long SentPackets => (long)info.sent_packets;

        /// <summary>Bytes that were sent.</summary>
        public long SentBytes => (long)info.sent_bytes;

        /// <summary>Packets that arrived again.</summary>
        public long RepeatedPackets => (long)info.repeated_packets;

        /// <summary>Packets, messages and states that were forged, malformed or out of bounds.</summary>
        public long Rejected => (long)info.rejected;

        /// <summary>Whether the slot is played on this machine.</summary>
        public bool IsLocal(int player) => Has(info.local_mask, player);

        /// <summary>Whether the slot is played on any machine.</summary>
        public bool IsPresent(int player) => Has(info.present_mask, player);

        private static bool Has(uint slots, int player) => player >= 0 && player < 32 && ((slots >> player) & 1) != 0;
    }
}
