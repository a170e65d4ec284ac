using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Reprise.Tests
{
    static class NumberTests
    {
        public static void ArithmeticEqualsTheLibrarys()
        {
            List<Fixed> values = Samples();
            for (int first = 0; first < values.Count; ++first)
            {
                Fixed a = values[first];
                Same(reprise_fixed_floor(a.Raw), Fixed.Floor(a), "floor", a, a);
                Same(reprise_fixed_ceil(a.Raw), Fixed.Ceiling(a), "ceiling", a, a);
                Same(reprise_fixed_round(a.Raw), Fixed.Round(a), "round", a, a);
                Same(reprise_fixed_subtract(0, a.Raw), -a, "negation", a, a);
                Expect.Equal(reprise_fixed_to_double(a.Raw), (double)a);
                Expect.Equal(a, Fixed.Parse(a.ToString()));
                for (int second = 0; second < values.Count; ++second)
                {
                    Fixed b = values[second], c = values[(first * 7 + second * 13) % values.Count];
                    Same(reprise_fixed_add(a.Raw, b.Raw), a + b, "+", a, b);
                    Same(reprise_fixed_subtract(a.Raw, b.Raw), a - b, "-", a, b);
                    Same(reprise_fixed_multiply(a.Raw, b.Raw), a * b, "*", a, b);
                    Same(reprise_fixed_divide(a.Raw, b.Raw), a / b, "/", a, b);
                    Same(reprise_fixed_remainder(a.Raw, b.Raw), a % b, "%", a, b);
                    Same(reprise_fixed_lerp(a.Raw, b.Raw, c.Raw), Fixed.Lerp(a, b, c), "lerp", a, b);
                    Same(reprise_fixed_move_toward(a.Raw, b.Raw, c.Raw), Fixed.MoveToward(a, b, c), "move", a, b);
                }
            }
        }

        public static void PowersAndLogarithmsReachTheirFunctions()
        {
            Expect.Equal((Fixed)81, Fixed.Pow(3, 4));
            Expect.Equal((Fixed)32, Fixed.Exp2(5));
            Expect.Equal((Fixed)5, Fixed.Log2(32));
            Expect.Equal((Fixed)3, Fixed.Log10(1000));
            Expect.That(Math.Abs((double)Fixed.Exp(1) - Math.E) < 1e-9, "Exp(1) is e");
            Expect.That(Math.Abs((double)Fixed.Log(2) - Math.Log(2)) < 1e-9, "Log is the natural one");
            Expect.Equal(Fixed.Atan2(2, 1), Fixed.Atan(2));
        }

        public static void VectorsFollowTheLibrarysScalars()
        {
            List<Fixed> values = Samples();
            for (int index = 4; index < values.Count; ++index)
            {
                Vec2 a = new Vec2(values[index], values[index - 1]), b = new Vec2(values[index - 2], values[index - 3]);
                Fixed k = values[index - 4];
                Same(reprise_fixed_add(Times(a.X, b.X), Times(a.Y, b.Y)), Vec2.Dot(a, b), "dot", a.X, b.X);
                Same(reprise_fixed_subtract(Times(a.X, b.Y), Times(a.Y, b.X)), Vec2.Cross(a, b), "cross", a.X, b.X);
                Same(reprise_fixed_lerp(a.X.Raw, b.X.Raw, k.Raw), Vec2.Lerp(a, b, k).X, "lerp", a.X, b.X);
                Same(reprise_fixed_lerp(a.Y.Raw, b.Y.Raw, k.Raw), Vec2.Lerp(a, b, k).Y, "lerp", a.Y, b.Y);
                Same(reprise_fixed_divide(a.Y.Raw, k.Raw), (a / k).Y, "/", a.Y, k);
                Expect.Equal(Vec2.Cross(a, b), Vec3.Cross(new Vec3(a.X, a.Y, k), new Vec3(b.X, b.Y, k)).Z);
            }
        }

        public static void FunctionsGiveKnownValues()
        {
            Expect.Equal<Fixed>(5, Vec2.Distance(new Vec2(1, 1), new Vec2(4, 5)));
            Expect.Equal<Fixed>(7, Vec3.Length(new Vec3(2, 3, 6)));
            Expect.Equal(new Vec2(0, -1), Vec2.Normalize(new Vec2(0, -9)));
            Expect.Equal(new Vec3(0, 0, 2), Vec3.MoveToward(default(Vec3), new Vec3(0, 0, 9), 2));
            Expect.Equal(new Vec3(-3, 6, -3), Vec3.Cross(new Vec3(1, 2, 3), new Vec3(4, 5, 6)));
            Expect.Equal<Fixed>(1, Fixed.Round(Vec2.Rotate(new Vec2(1, 0), Fixed.Pi / 2).Y));
            Expect.Equal<Fixed>(1, Fixed.Round(Vec3.Rotate(new Vec3(0, 1, 0), new Vec3(1, 0, 0), Fixed.Pi / 2).Z));
            Expect.Equal(Fixed.Pi, Vec2.Angle(new Vec2(-1, 0)));
            Expect.Equal(Fixed.Pi, Fixed.Acos(-1));
            Expect.Equal("(1.5, -0.1)", new Vec2((Fixed)1.5, (Fixed)(-0.1m)).ToString());
            Expect.Equal(-2, (int)Fixed.Ratio(-5, 2));
            Expect.Refused(ErrorKind.Argument, "1,5", () => Fixed.Parse("1,5"));
        }

        public static void RandomNumbersDependOnSeedAndStream()
        {
            RandomGenerator a = new RandomGenerator(1), b = new RandomGenerator(1), c = new RandomGenerator(1, 2);
            ulong first = a.Next();
            Expect.Equal(first, b.Next());
            Expect.That(first != c.Next() && first != a.Next(), "streams differ, and drawing moves on");
            Expect.That(a.Chance(1) && !a.Chance(0) && a.Between(4, 4) == 4, "certain draws are certain");
        }

        public static void IdsEqualTheLibrarys()
        {
            foreach (string name in new[] { "", "idle", "größe 🎮", new string('é', 400) })
                Expect.Equal(reprise_name_id(Encoding.UTF8.GetBytes(name + "\0")), new NameId(name).Value);
            Expect.Equal(default(ContentId), new ContentId(null));
        }

        /// <summary>Both sides of every power of two, and a random number of every size, with both signs.</summary>
        static List<Fixed> Samples()
        {
            var random = new RandomGenerator(5);
            var values = new List<Fixed>();
            for (int bit = 0; bit < 64; ++bit)
            {
                long power = 1L << bit;
                foreach (long raw in new[] { power - 1, power, power + 1, (long)(random.Next() >> bit) })
                {
                    values.Add(Fixed.FromRaw(raw));
                    values.Add(Fixed.FromRaw(-raw));
                }
            }
            return values;
        }

        static void Same(long expected, Fixed actual, string operation, Fixed a, Fixed b)
        {
            if (expected != actual.Raw)
                Expect.Equal(expected, actual.Raw, $"for {operation} of {a.Raw} and {b.Raw}");
        }

        static long Times(Fixed a, Fixed b) => reprise_fixed_multiply(a.Raw, b.Raw);

        [DllImport("reprise_c")] static extern long reprise_fixed_add(long a, long b);
        [DllImport("reprise_c")] static extern long reprise_fixed_subtract(long a, long b);
        [DllImport("reprise_c")] static extern long reprise_fixed_multiply(long a, long b);
        [DllImport("reprise_c")] static extern long reprise_fixed_divide(long a, long b);
        [DllImport("reprise_c")] static extern long reprise_fixed_remainder(long a, long b);
        [DllImport("reprise_c")] static extern long reprise_fixed_floor(long x);
        [DllImport("reprise_c")] static extern long reprise_fixed_ceil(long x);
        [DllImport("reprise_c")] static extern long reprise_fixed_round(long x);
        [DllImport("reprise_c")] static extern long reprise_fixed_lerp(long from, long to, long t);
        [DllImport("reprise_c")] static extern long reprise_fixed_move_toward(long from, long to, long step);
        [DllImport("reprise_c")] static extern double reprise_fixed_to_double(long x);
        [DllImport("reprise_c")] static extern ulong reprise_name_id(byte[] name);
    }
}
