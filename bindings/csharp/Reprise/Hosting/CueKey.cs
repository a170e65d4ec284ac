using System;

namespace Reprise
{
    /// <summary>Names a cue or a view in a way that survives rollback. It suits a dictionary.</summary>
    public readonly struct CueKey : IEquatable<CueKey>
    {
        /// <summary>When it was made; -1 while the world was initialized.</summary>
        public int Tick { get; }

        /// <summary>Counts those that are otherwise alike.</summary>
        public uint Occurrence { get; }

        internal ulong Type { get; }

        /// <summary>What the game gave.</summary>
        public ulong Key { get; }

        /// <summary>Whether the cue, or the view's kind, is a <typeparamref name="T"/>.</summary>
        public bool Is<T>() where T : struct => Type == TypeOf<T>.Described.Id;

        /// <summary>Whether the two are equal.</summary>
        public static bool operator ==(CueKey a, CueKey b) =>
            a.Tick == b.Tick && a.Occurrence == b.Occurrence && a.Type == b.Type && a.Key == b.Key;

        /// <summary>Whether the two differ.</summary>
        public static bool operator !=(CueKey a, CueKey b) => !(a == b);

        /// <inheritdoc/>
        public bool Equals(CueKey other) => this == other;

        /// <inheritdoc/>
        public override bool Equals(object obj) => obj is CueKey other && this == other;

        /// <inheritdoc/>
        public override int GetHashCode() => HashCode.Combine(Tick, Occurrence, Type, Key);
    }
}
