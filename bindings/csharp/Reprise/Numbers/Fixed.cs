using System;
using System.Globalization;
using Reprise.Interop;
using static Reprise.Interop.Native;

namespace Reprise
{
    /// <summary>
    /// A Q32.32 number, with the library's results on every machine. Products and quotients truncate toward zero, and
    /// division or remainder by zero gives 0. Overflow wraps; in a step, that of a product or a quotient is also a fault.
    /// Angles are radians.
    /// </summary>
    public readonly struct Fixed : IEquatable<Fixed>, IComparable<Fixed>
    {
        // Whatever might overflow is left to the library, which knows whether a step is running.
        private const long One = 1L << 32;
        private const ulong LowHalf = 0xffffffff;

        private Fixed(long raw)
        {
            Raw = raw;
        }

        /// <summary>The most negative value, -2^31.</summary>
        public static Fixed MinValue => new Fixed(long.MinValue);

        /// <summary>The largest value, 2^31 - 2^-32.</summary>
        public static Fixed MaxValue => new Fixed(long.MaxValue);

        /// <summary>The step between neighbouring values, 2^-32.</summary>
        public static Fixed Epsilon => new Fixed(1);

        /// <summary>The nearest value to pi.</summary>
        public static Fixed Pi => new Fixed(13493037705);

        /// <summary>The number times 2^32.</summary>
        public long Raw { get; }

        /// <summary>Whether its sum with another that is no larger might overflow.</summary>
        internal bool IsLarge => Magnitude(Raw) >> 62 != 0;

        /// <summary>The number <paramref name="raw"/> / 2^32.</summary>
        public static Fixed FromRaw(long raw) => new Fixed(raw);

        /// <summary>A fraction, truncated toward zero. Only the result has to be in range.</summary>
        public static Fixed Ratio(long numerator, long denominator)
        {
            if (Magnitude(numerator) >> 31 >= Magnitude(denominator))
                return new Fixed(reprise_fixed_divide(numerator, denominator));
            return Signed(Quotient(Magnitude(numerator), Magnitude(denominator)), (numerator < 0) != (denominator < 0));
        }

        /// <summary>The value nearest to a decimal such as <c>-12</c> or <c>2.5e-3</c>. Throws on all else.</summary>
        public static Fixed Parse(string text)
        {
            Status.Check(reprise_fixed_parse(text, out long raw));
            return new Fixed(raw);
        }

        /// <summary>A whole number.</summary>
        public static implicit operator Fixed(int whole) => new Fixed(whole * One);

        /// <summary>For applications: the nearest value. It saturates, and takes NaN as 0.</summary>
        public static explicit operator Fixed(double value) => new Fixed(reprise_fixed_from_double(value));

        /// <summary>The nearest value, as from <see cref="Parse"/>. It allocates, so keep it for constants.</summary>
        public static explicit operator Fixed(decimal value) => Parse(value.ToString(CultureInfo.InvariantCulture));

        /// <summary>The whole part, truncated toward zero.</summary>
        public static explicit operator int(Fixed x) => (int)(x.Raw / One);

        /// <summary>For applications, to draw with.</summary>
        public static explicit operator double(Fixed x) => (double)x.Raw / One;

        /// <summary>For applications, to draw with.</summary>
        public static explicit operator float(Fixed x) => (float)(double)x;

        /// <summary>The sum.</summary>
        public static Fixed operator +(Fixed a, Fixed b) => new Fixed(unchecked(a.Raw + b.Raw));

        /// <summary>The difference.</summary>
        public static Fixed operator -(Fixed a, Fixed b) => new Fixed(unchecked(a.Raw - b.Raw));

        /// <summary>The opposite.</summary>
        public static Fixed operator -(Fixed x) => new Fixed(unchecked(-x.Raw));

        /// <summary>The product.</summary>
        public static Fixed operator *(Fixed a, Fixed b)
        {
            ulong left = Magnitude(a.Raw), right = Magnitude(b.Raw);
            if (((left >> 32) + 1) * ((right >> 32) + 1) > int.MaxValue)
                return new Fixed(reprise_fixed_multiply(a.Raw, b.Raw));
            return Signed(Product(left, right), (a.Raw < 0) != (b.Raw < 0));
        }

        /// <summary>The quotient.</summary>
        public static Fixed operator /(Fixed a, Fixed b) => Ratio(a.Raw, b.Raw);

        /// <summary>The remainder, which has the sign of the dividend.</summary>
        public static Fixed operator %(Fixed a, Fixed b) => new Fixed(b.Raw == 0 || b.Raw == -1 ? 0 : a.Raw % b.Raw);

        /// <summary>Whether the first is less.</summary>
        public static bool operator <(Fixed a, Fixed b) => a.Raw < b.Raw;

        /// <summary>Whether the first is greater.</summary>
        public static bool operator >(Fixed a, Fixed b) => a.Raw > b.Raw;

        /// <summary>Whether the first is not greater.</summary>
        public static bool operator <=(Fixed a, Fixed b) => a.Raw <= b.Raw;

        /// <summary>Whether the first is not less.</summary>
        public static bool operator >=(Fixed a, Fixed b) => a.Raw >= b.Raw;

        /// <summary>The size. <see cref="MinValue"/> wraps to itself.</summary>
        public static Fixed Abs(Fixed x) => x < 0 ? -x : x;

        /// <summary>-1, 0 or 1.</summary>
        public static int Sign(Fixed x) => Math.Sign(x.Raw);

        /// <summary>The lesser of the two.</summary>
        public static Fixed Min(Fixed a, Fixed b) => b < a ? b : a;

        /// <summary>The greater of the two.</summary>
        public static Fixed Max(Fixed a, Fixed b) => a < b ? b : a;

        /// <summary>Held between two bounds. If they cross, <paramref name="high"/> wins.</summary>
        public static Fixed Clamp(Fixed x, Fixed low, Fixed high) => Min(Max(x, low), high);

        /// <summary>Exactly <paramref name="from"/> at 0 and exactly <paramref name="to"/> at 1.</summary>
        public static Fixed Lerp(Fixed from, Fixed to, Fixed t) => from.IsLarge || to.IsLarge || t < 0 || t > 1
            ? new Fixed(reprise_fixed_lerp(from.Raw, to.Raw, t.Raw))
            : from + (to - from) * t;

        /// <summary>The greatest whole number that is not above it.</summary>
        public static Fixed Floor(Fixed x) => new Fixed(x.Raw & -One);

        /// <summary>The least whole number that is not below it.</summary>
        public static Fixed Ceiling(Fixed x) => x.IsLarge ? new Fixed(reprise_fixed_ceil(x.Raw)) : -Floor(-x);

        /// <summary>The nearest whole number. Halves go away from zero.</summary>
        public static Fixed Round(Fixed x) => x.IsLarge
            ? new Fixed(reprise_fixed_round(x.Raw))
            : x < 0 ? Ceiling(x - new Fixed(One / 2)) : Floor(x + new Fixed(One / 2));

        /// <summary>Moved by at most <paramref name="step"/>, and never past the goal.</summary>
        public static Fixed MoveToward(Fixed from, Fixed to, Fixed step)
        {
            step = Max(step, 0);
            Fixed gap = Max(from, to) - Min(from, to);
            if (gap >= 0 && gap <= step) // A gap that wrapped is longer than any step.
                return to;
            return from < to ? from + step : from - step;
        }

        /// <summary>The square root; 0 for a negative number.</summary>
        public static Fixed Sqrt(Fixed x) => new Fixed(reprise_fixed_sqrt(x.Raw));

        /// <summary>The sine.</summary>
        public static Fixed Sin(Fixed angle) => new Fixed(reprise_fixed_sin(angle.Raw));

        /// <summary>The cosine.</summary>
        public static Fixed Cos(Fixed angle) => new Fixed(reprise_fixed_cos(angle.Raw));

        /// <summary>The tangent. It saturates beside a pole.</summary>
        public static Fixed Tan(Fixed angle) => new Fixed(reprise_fixed_tan(angle.Raw));

        /// <summary>The arc sine, of the nearest value from -1 to 1.</summary>
        public static Fixed Asin(Fixed x) => new Fixed(reprise_fixed_asin(x.Raw));

        /// <summary>The arc cosine, of the nearest value from -1 to 1.</summary>
        public static Fixed Acos(Fixed x) => new Fixed(reprise_fixed_acos(x.Raw));

        /// <summary>The angle of a point, from -pi to pi; 0 for the origin.</summary>
        public static Fixed Atan2(Fixed y, Fixed x) => new Fixed(reprise_fixed_atan2(y.Raw, x.Raw));

        /// <summary>The arc tangent.</summary>
        public static Fixed Atan(Fixed x) => new Fixed(reprise_fixed_atan(x.Raw));

        /// <summary>e to the power of x. A result that is too large saturates, and in a step is a fault.</summary>
        public static Fixed Exp(Fixed x) => new Fixed(reprise_fixed_exp(x.Raw));

        /// <summary>2 to the power of x, as Exp.</summary>
        public static Fixed Exp2(Fixed x) => new Fixed(reprise_fixed_exp2(x.Raw));

        /// <summary>The natural logarithm; the lowest value unless x is above 0.</summary>
        public static Fixed Log(Fixed x) => new Fixed(reprise_fixed_log(x.Raw));

        /// <summary>The logarithm to base 2, as Log.</summary>
        public static Fixed Log2(Fixed x) => new Fixed(reprise_fixed_log2(x.Raw));

        /// <summary>The logarithm to base 10, as Log.</summary>
        public static Fixed Log10(Fixed x) => new Fixed(reprise_fixed_log10(x.Raw));

        /// <summary>x to a power, as Exp. It is 0 for a negative x with a fractional exponent.</summary>
        public static Fixed Pow(Fixed x, Fixed exponent) => new Fixed(reprise_fixed_pow(x.Raw, exponent.Raw));

        /// <summary>Whether the two are equal.</summary>
        public static bool operator ==(Fixed a, Fixed b) => a.Raw == b.Raw;

        /// <summary>Whether the two differ.</summary>
        public static bool operator !=(Fixed a, Fixed b) => !(a == b);

        /// <inheritdoc/>
        public bool Equals(Fixed other) => this == other;

        /// <inheritdoc/>
        public override bool Equals(object obj) => obj is Fixed other && this == other;

        /// <inheritdoc/>
        public override int GetHashCode() => Raw.GetHashCode();

        /// <inheritdoc/>
        public int CompareTo(Fixed other) => Raw.CompareTo(other.Raw);

        /// <summary>The shortest decimal that reads back as this value, in any culture.</summary>
        public override string ToString()
        {
            Status.Check(reprise_fixed_text(Raw, out IntPtr text));
            return Interop.Raw.Text(text);
        }

        private static ulong Magnitude(long raw) => unchecked((ulong)(raw < 0 ? -raw : raw));

        private static Fixed Signed(ulong size, bool negative) =>
            new Fixed(unchecked(negative ? -(long)size : (long)size));

        /// <summary>The low 64 bits of a * b / 2^32.</summary>
        private static ulong Product(ulong a, ulong b) =>
            unchecked((a >> 32) * b + (a & LowHalf) * (b >> 32) + ((a & LowHalf) * (b & LowHalf) >> 32));

        /// <summary>The low 64 bits of a * 2^32 / b, by long division in the widest digits that fit.</summary>
        private static ulong Quotient(ulong a, ulong b)
        {
            int digit = b <= 1UL << 32 ? 32 : b <= 1UL << 48 ? 16 : b <= 1UL << 56 ? 8 : 1;
            ulong quotient = a / b;
            ulong rest = a % b;
            for (int done = 0; done < 32; done += digit)
            {
                rest <<= digit;
                quotient = (quotient << digit) | (rest / b);
                rest %= b;
            }
            return quotient;
        }
    }
}
