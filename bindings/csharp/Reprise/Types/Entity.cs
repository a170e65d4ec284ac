using System;

namespace Reprise
{
    /// <summary>A handle to an entity, which is unique only within one timeline. The default is null.</summary>
    public readonly struct Entity : IEquatable<Entity>
    {
        /// <summary>Its slot, which a later entity may use again.</summary>
        public uint Index { get; }

        /// <summary>Tells it from the slot's other users.</summary>
        public uint Generation { get; }

        /// <summary>Whether it names no entity.</summary>
        public bool IsNull => Generation == 0;

        /// <summary>Whether the two are equal.</summary>
        public static bool operator ==(Entity a, Entity b) => a.Index == b.Index && a.Generation == b.Generation;

        /// <summary>Whether the two differ.</summary>
        public static bool operator !=(Entity a, Entity b) => !(a == b);

        /// <inheritdoc/>
        public bool Equals(Entity other) => this == other;

        /// <inheritdoc/>
        public override bool Equals(object obj) => obj is Entity other && this == other;

        /// <inheritdoc/>
        public override int GetHashCode() => HashCode.Combine(Index, Generation);

        /// <summary>As in the library's reports, such as <c>3v1</c>.</summary>
        public override string ToString() => IsNull ? "null" : $"{Index}v{Generation}";
    }
}
