using System;
using Reprise.Interop;

namespace Reprise
{
    /// <summary>Names an input command or a state. Files store the number.</summary>
    public readonly struct NameId : IEquatable<NameId>
    {
        /// <summary>The id of a name. Null gives the default, which names nothing.</summary>
        public NameId(string name)
        {
            Value = Names.Id(name);
        }

        /// <summary>The name's 64-bit FNV-1a hash.</summary>
        public ulong Value { get; }

        /// <summary>The id of a name. It allocates nothing.</summary>
        public static implicit operator NameId(string name) => new NameId(name);

        /// <summary>Whether the two are equal.</summary>
        public static bool operator ==(NameId a, NameId b) => a.Value == b.Value;

        /// <summary>Whether the two differ.</summary>
        public static bool operator !=(NameId a, NameId b) => !(a == b);

        /// <inheritdoc/>
        public bool Equals(NameId other) => this == other;

        /// <inheritdoc/>
        public override bool Equals(object obj) => obj is NameId other && this == other;

        /// <inheritdoc/>
        public override int GetHashCode() => Value.GetHashCode();

        /// <summary>The hash, in hexadecimal.</summary>
        public override string ToString() => $"#{Value:x16}";
    }
}
