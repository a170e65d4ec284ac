using System;
using System.Text;
using Reprise.Interop;

namespace Reprise
{
    /// <summary>The kinds of a session's events. Pass over any that a later version adds.</summary>
    public enum SessionEventKind
    {
        /// <summary>The host has let this guest in.</summary>
        Admitted,
        /// <summary>The player is here.</summary>
        Joined,
        /// <summary>The player is gone; the text says why.</summary>
        Left,
        /// <summary>The player has sent these bytes.</summary>
        Message,
        /// <summary>There is a new world.</summary>
        Started,
        /// <summary>The states differ; the text is the report.</summary>
        Desync,
        /// <summary>This guest has taken the host's state.</summary>
        Recovered,
        /// <summary>The world is at the match's last tick, and all of it is confirmed.</summary>
        Ended,
        /// <summary>The session is over. The text says why, unless it left.</summary>
        Closed,
        /// <summary>A replay or a dump could not be written; the text says why.</summary>
        Failure,
        /// <summary>A confirmed tick had the fault in the text. A match reports its first 16.</summary>
        Fault
    }

    /// <summary>Something that has happened to a session. It is a copy, and may be kept.</summary>
    public readonly struct SessionEvent
    {
        private readonly byte[] bytes;

        internal SessionEvent(reprise_session_event report)
        {
            Kind = (SessionEventKind)report.kind;
            Player = report.player;
            bytes = report.text_size == 0 ? null : Raw.Copy(report.text, report.text_size);
        }

        /// <summary>What has happened.</summary>
        public SessionEventKind Kind { get; }

        /// <summary>Whom it is about, or -1.</summary>
        public int Player { get; }

        /// <summary>A message as it was sent.</summary>
        public ReadOnlySpan<byte> Bytes => new ReadOnlySpan<byte>(bytes ?? Array.Empty<byte>());

        /// <summary>The reason or the report; or a message, read as UTF-8.</summary>
        public string Text => bytes == null ? "" : Encoding.UTF8.GetString(bytes);
    }
}
