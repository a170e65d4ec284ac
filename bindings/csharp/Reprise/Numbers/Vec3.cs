using System;
using static Reprise.Interop.Native;

namespace Reprise
{
    /// <summary>A point or direction in space.</summary>
    public unsafe struct Vec3 : IEquatable<Vec3>
    {
        /// <summary>The x coordinate.</summary>
        public Fixed X;

        /// <summary>The y coordinate.</summary>
        public Fixed Y;

        /// <summary>The z coordinate.</summary>
        public Fixed Z;

        /// <summary>From its coordinates.</summary>
        public Vec3(Fixed x, Fixed y, Fixed z)
        {
            X = x;
            Y = y;
            Z = z;
        }

        /// <summary>The sum.</summary>
        public static Vec3 operator +(Vec3 a, Vec3 b) => new Vec3(a.X + b.X, a.Y + b.Y, a.Z + b.Z);

        /// <summary>The difference.</summary>
        public static Vec3 operator -(Vec3 a, Vec3 b) => new Vec3(a.X - b.X, a.Y - b.Y, a.Z - b.Z);

        /// <summary>The opposite.</summary>
        public static Vec3 operator -(Vec3 v) => new Vec3(-v.X, -v.Y, -v.Z);

        /// <summary>Each coordinate multiplied.</summary>
        public static Vec3 operator *(Vec3 v, Fixed scale) => new Vec3(v.X * scale, v.Y * scale, v.Z * scale);

        /// <summary>Each coordinate multiplied.</summary>
        public static Vec3 operator *(Fixed scale, Vec3 v) => v * scale;

        /// <summary>Each coordinate divided.</summary>
        public static Vec3 operator /(Vec3 v, Fixed by) => new Vec3(v.X / by, v.Y / by, v.Z / by);

        /// <summary>The dot product. It can overflow once the lengths multiply to 2^31.</summary>
        public static Fixed Dot(Vec3 a, Vec3 b) =>
            Vec2.Sum(new Vec2(Vec2.Dot(new Vec2(a.X, a.Y), new Vec2(b.X, b.Y)), a.Z * b.Z));

        /// <summary>The cross product.</summary>
        public static Vec3 Cross(Vec3 a, Vec3 b) => new Vec3(
            Vec2.Cross(new Vec2(a.Y, a.Z), new Vec2(b.Y, b.Z)),
            Vec2.Cross(new Vec2(a.Z, a.X), new Vec2(b.Z, b.X)),
            Vec2.Cross(new Vec2(a.X, a.Y), new Vec2(b.X, b.Y)));

        /// <summary>Exactly <paramref name="from"/> at 0 and exactly <paramref name="to"/> at 1.</summary>
        public static Vec3 Lerp(Vec3 from, Vec3 to, Fixed t) =>
            new Vec3(Fixed.Lerp(from.X, to.X, t), Fixed.Lerp(from.Y, to.Y, t), Fixed.Lerp(from.Z, to.Z, t));

        /// <summary>The length. Nothing overflows on the way.</summary>
        public static Fixed Length(Vec3 v) => Fixed.FromRaw(reprise_vec3_length(&v));

        /// <summary>The length of the difference.</summary>
        public static Fixed Distance(Vec3 a, Vec3 b) => Fixed.FromRaw(reprise_vec3_distance(&a, &b));

        /// <summary>The same direction with length 1. Zero stays zero.</summary>
        public static Vec3 Normalize(Vec3 v)
        {
            reprise_vec3_normalize(&v, out Vec3 result);
            return result;
        }

        /// <summary>Shortened to <paramref name="limit"/> if it is longer.</summary>
        public static Vec3 ClampLength(Vec3 v, Fixed limit)
        {
            reprise_vec3_clamp_length(&v, limit.Raw, out Vec3 result);
            return result;
        }

        /// <summary>Moved by at most <paramref name="step"/>, and never past the goal.</summary>
        public static Vec3 MoveToward(Vec3 from, Vec3 to, Fixed step)
        {
            reprise_vec3_move_toward(&from, &to, step.Raw, out Vec3 result);
            return result;
        }

        /// <summary>Turned by so many radians about an axis, by the right-hand rule.</summary>
        public static Vec3 Rotate(Vec3 v, Vec3 axis, Fixed turn)
        {
            reprise_vec3_rotate(&v, &axis, turn.Raw, out Vec3 result);
            return result;
        }

        /// <summary>Whether the two are equal.</summary>
        public static bool operator ==(Vec3 a, Vec3 b) => a.X == b.X && a.Y == b.Y && a.Z == b.Z;

        /// <summary>Whether the two differ.</summary>
        public static bool operator !=(Vec3 a, Vec3 b) => !(a == b);

        /// <inheritdoc/>
        public bool Equals(Vec3 other) => this == other;

        /// <inheritdoc/>
        public override bool Equals(object obj) => obj is Vec3 other && this == other;

        /// <inheritdoc/>
        public override int GetHashCode() => HashCode.Combine(X.Raw, Y.Raw, Z.Raw);

        /// <summary>The coordinates in parentheses.</summary>
        public override string ToString() => $"({X}, {Y}, {Z})";
    }
}
