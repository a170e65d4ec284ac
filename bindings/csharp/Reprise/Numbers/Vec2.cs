using System;
using static Reprise.Interop.Native;

namespace Reprise
{
    /// <summary>A point or direction in the plane. Angles turn from +x toward +y.</summary>
    public unsafe struct Vec2 : IEquatable<Vec2>
    {
        /// <summary>The x coordinate.</summary>
        public Fixed X;

        /// <summary>The y coordinate.</summary>
        public Fixed Y;

        /// <summary>From its coordinates.</summary>
        public Vec2(Fixed x, Fixed y)
        {
            X = x;
            Y = y;
        }

        /// <summary>The sum.</summary>
        public static Vec2 operator +(Vec2 a, Vec2 b) => new Vec2(a.X + b.X, a.Y + b.Y);

        /// <summary>The difference.</summary>
        public static Vec2 operator -(Vec2 a, Vec2 b) => new Vec2(a.X - b.X, a.Y - b.Y);

        /// <summary>The opposite.</summary>
        public static Vec2 operator -(Vec2 v) => new Vec2(-v.X, -v.Y);

        /// <summary>Each coordinate multiplied.</summary>
        public static Vec2 operator *(Vec2 v, Fixed scale) => new Vec2(v.X * scale, v.Y * scale);

        /// <summary>Each coordinate multiplied.</summary>
        public static Vec2 operator *(Fixed scale, Vec2 v) => v * scale;

        /// <summary>Each coordinate divided.</summary>
        public static Vec2 operator /(Vec2 v, Fixed by) => new Vec2(v.X / by, v.Y / by);

        /// <summary>The dot product. It can overflow once the lengths multiply to 2^31.</summary>
        public static Fixed Dot(Vec2 a, Vec2 b) => Sum(new Vec2(a.X * b.X, a.Y * b.Y));

        /// <summary>Positive when <paramref name="b"/> is a positive turn from <paramref name="a"/>.</summary>
        public static Fixed Cross(Vec2 a, Vec2 b)
        {
            Vec2 terms = new Vec2(a.X * b.Y, a.Y * b.X), ones = new Vec2(1, 1);
            return terms.IsLarge ? Fixed.FromRaw(reprise_vec2_cross(&terms, &ones)) : terms.X - terms.Y;
        }

        /// <summary>The sum of a dot product's terms. The library adds large ones, so that an overflow is a fault.</summary>
        internal static Fixed Sum(Vec2 terms)
        {
            var ones = new Vec2(1, 1);
            return terms.IsLarge ? Fixed.FromRaw(reprise_vec2_dot(&terms, &ones)) : terms.X + terms.Y;
        }

        private bool IsLarge => X.IsLarge || Y.IsLarge;

        /// <summary>Exactly <paramref name="from"/> at 0 and exactly <paramref name="to"/> at 1.</summary>
        public static Vec2 Lerp(Vec2 from, Vec2 to, Fixed t) =>
            new Vec2(Fixed.Lerp(from.X, to.X, t), Fixed.Lerp(from.Y, to.Y, t));

        /// <summary>The length. Nothing overflows on the way.</summary>
        public static Fixed Length(Vec2 v) => Fixed.FromRaw(reprise_vec2_length(&v));

        /// <summary>The length of the difference.</summary>
        public static Fixed Distance(Vec2 a, Vec2 b) => Vec3.Distance(new Vec3(a.X, a.Y, 0), new Vec3(b.X, b.Y, 0));

        /// <summary>The same direction with length 1. Zero stays zero.</summary>
        public static Vec2 Normalize(Vec2 v)
        {
            reprise_vec2_normalize(&v, out Vec2 result);
            return result;
        }

        /// <summary>Shortened to <paramref name="limit"/> if it is longer.</summary>
        public static Vec2 ClampLength(Vec2 v, Fixed limit)
        {
            reprise_vec2_clamp_length(&v, limit.Raw, out Vec2 result);
            return result;
        }

        /// <summary>Moved by at most <paramref name="step"/>, and never past the goal.</summary>
        public static Vec2 MoveToward(Vec2 from, Vec2 to, Fixed step)
        {
            Vec3 moved = Vec3.MoveToward(new Vec3(from.X, from.Y, 0), new Vec3(to.X, to.Y, 0), step);
            return new Vec2(moved.X, moved.Y);
        }

        /// <summary>Turned by so many radians.</summary>
        public static Vec2 Rotate(Vec2 v, Fixed turn)
        {
            reprise_vec2_rotate(&v, turn.Raw, out Vec2 result);
            return result;
        }

        /// <summary>After a positive quarter turn, exactly.</summary>
        public static Vec2 Perpendicular(Vec2 v) => new Vec2(-v.Y, v.X);

        /// <summary>The angle from +x, from -pi to pi; 0 for a zero vector.</summary>
        public static Fixed Angle(Vec2 v) => Fixed.Atan2(v.Y, v.X);

        /// <summary>Whether the two are equal.</summary>
        public static bool operator ==(Vec2 a, Vec2 b) => a.X == b.X && a.Y == b.Y;

        /// <summary>Whether the two differ.</summary>
        public static bool operator !=(Vec2 a, Vec2 b) => !(a == b);

        /// <inheritdoc/>
        public bool Equals(Vec2 other) => this == other;

        /// <inheritdoc/>
        public override bool Equals(object obj) => obj is Vec2 other && this == other;

        /// <inheritdoc/>
        public override int GetHashCode() => HashCode.Combine(X.Raw, Y.Raw);

        /// <summary>The coordinates in parentheses.</summary>
        public override string ToString() => $"({X}, {Y})";
    }
}
