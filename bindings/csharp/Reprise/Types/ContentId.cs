using System;
using Reprise.Interop;

namespace Reprise
{
    /// <summary>Names a piece of content, such as a graph or an instruction set. Files store the name.</summary>
    public readonly struct ContentId : IEquatable<ContentId>
    {
        /// <summary>The id of a name. Null gives the default, which names nothing.</summary>
        public ContentId(string name)
        {
            Value = Names.Id(name);
        }

        /// <summary>The name's 64-bit FNV-1a hash.</summary>
        public ulong Value { get; }

        /// <summary>The id of a name. It allocates nothing.</summary>
        public static implicit operator ContentId(string name) => new ContentId(name);

        /// <summary>Whether the two are equal.</summary>
        public static bool operator ==(ContentId a, ContentId b) => a.Value == b.Value;

        /// <summary>Whether the two differ.</summary>
        public static bool operator !=(ContentId a, ContentId b) => !(a == b);

        /// <inheritdoc/>
        public bool Equals(ContentId other) => this == other;

        /// <inheritdoc/>
        public override bool Equals(object obj) => obj is ContentId other && this == other;

        /// <inheritdoc/>
        public override int GetHashCode() => Value.GetHashCode();

        /// <summary>The hash, in hexadecimal.</summary>
        public override string ToString() => $"#{Value:x16}";
    }
}
