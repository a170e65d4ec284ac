using System;
using System.Text;
using Reprise.Interop;

namespace Reprise
{
    /// <summary>The kinds of a graph's values.</summary>
    public enum ValueKind
    {
        /// <summary>True or false.</summary>
        Bool,
        /// <summary>A 64-bit integer.</summary>
        Int,
        /// <summary>A <see cref="Reprise.Fixed"/>.</summary>
        Fixed,
        /// <summary>A <see cref="Reprise.Vec2"/>.</summary>
        Vec2,
        /// <summary>A <see cref="Reprise.Vec3"/>.</summary>
        Vec3,
        /// <summary>Text, of which a variable keeps at most 255 bytes. It is the one kind that allocates.</summary>
        Text,
        /// <summary>An <see cref="Reprise.Entity"/>.</summary>
        Entity
    }

    /// <summary>
    /// The value of a graph's variable, argument or result. Reading it as another kind throws, except that an integer
    /// also reads as a <see cref="Fixed"/>.
    /// </summary>
    public readonly unsafe struct GraphValue
    {
        private readonly Vec3 bits;
        private readonly string text;

        internal GraphValue(reprise_value value)
        {
            Kind = (ValueKind)value.kind;
            bits = value.@as;
            text = Kind == ValueKind.Text ? Raw.Text(new IntPtr(bits.X.Raw), (int)value.text_size) : null;
        }

        private GraphValue(ValueKind kind, Fixed x, Fixed y = default(Fixed), Fixed z = default(Fixed),
            string text = null)
        {
            Kind = kind;
            bits = new Vec3(x, y, z);
            this.text = text;
        }

        /// <summary>What it holds.</summary>
        public ValueKind Kind { get; }

        /// <summary>As true or false.</summary>
        public bool AsBool => Expect(ValueKind.Bool).bits.X != 0;

        /// <summary>As an integer.</summary>
        public long AsInt => Expect(ValueKind.Int).bits.X.Raw;

        /// <summary>As a number.</summary>
        public Fixed AsFixed => Expect(ValueKind.Fixed).bits.X;

        /// <summary>As a vector in the plane.</summary>
        public Vec2 AsVec2 => new Vec2(Expect(ValueKind.Vec2).bits.X, bits.Y);

        /// <summary>As a vector in space.</summary>
        public Vec3 AsVec3 => Expect(ValueKind.Vec3).bits;

        /// <summary>As text.</summary>
        public string AsText => Expect(ValueKind.Text).text;

        /// <summary>As an entity.</summary>
        public Entity AsEntity
        {
            get
            {
                Fixed first = Expect(ValueKind.Entity).bits.X;
                return *(Entity*)&first;
            }
        }

        /// <summary>From true or false.</summary>
        public static implicit operator GraphValue(bool value) =>
            new GraphValue(ValueKind.Bool, Fixed.FromRaw(value ? 1 : 0));

        /// <summary>From an integer.</summary>
        public static implicit operator GraphValue(long value) => new GraphValue(ValueKind.Int, Fixed.FromRaw(value));

        /// <summary>From a number.</summary>
        public static implicit operator GraphValue(Fixed value) => new GraphValue(ValueKind.Fixed, value);

        /// <summary>From a vector in the plane.</summary>
        public static implicit operator GraphValue(Vec2 value) => new GraphValue(ValueKind.Vec2, value.X, value.Y);

        /// <summary>From a vector in space.</summary>
        public static implicit operator GraphValue(Vec3 value) =>
            new GraphValue(ValueKind.Vec3, value.X, value.Y, value.Z);

        /// <summary>From text. Null is empty.</summary>
        public static implicit operator GraphValue(string value) =>
            new GraphValue(ValueKind.Text, 0, 0, 0, value ?? "");

        /// <summary>From an entity.</summary>
        public static implicit operator GraphValue(Entity value) => new GraphValue(ValueKind.Entity, *(Fixed*)&value);

        internal GraphValue Expect(ValueKind kind)
        {
            if (kind == Kind)
                return this;
            if (kind == ValueKind.Fixed && Kind == ValueKind.Int)
                return new GraphValue(kind, unchecked((int)bits.X.Raw));
            throw new InvalidCastException($"the value is of the kind {Kind}, not {kind}");
        }

        /// <summary>Only text needs the scope.</summary>
        internal reprise_value Describe(Scope scope)
        {
            var value = new reprise_value { kind = (uint)Kind, @as = bits };
            if (Kind == ValueKind.Text)
            {
                value.text_size = (uint)Encoding.UTF8.GetByteCount(text);
                value.@as.X = Fixed.FromRaw(scope.Text(text).ToInt64());
            }
            return value;
        }
    }

    /// <summary>The arguments of a <see cref="CustomFunction"/>, which have the kinds that it takes.</summary>
    public readonly unsafe ref struct GraphArguments
    {
        private readonly reprise_value* values;

        internal GraphArguments(reprise_value* values, int count)
        {
            this.values = values;
            Count = count;
        }

        /// <summary>How many there are.</summary>
        public int Count { get; }

        /// <summary>One of them, counted from 0.</summary>
        public GraphValue this[int index] => index >= 0 && index < Count
            ? new GraphValue(values[index])
            : throw new ArgumentOutOfRangeException(nameof(index), index, $"the function takes {Count} arguments");
    }
}
