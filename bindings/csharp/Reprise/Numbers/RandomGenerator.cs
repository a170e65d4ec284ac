using static Reprise.Interop.Native;

namespace Reprise
{
    /// <summary>
    /// Seeded random numbers, which may live in a component. Drawing changes it, so reach it by <c>ref</c>: a copy
    /// draws the same numbers again.
    /// </summary>
    public struct RandomGenerator
    {
#pragma warning disable 414 // Only the library reads them.
        private readonly ulong counter;
        private readonly ulong key;
#pragma warning restore 414

        /// <summary>Generators that differ in seed or in stream give unrelated sequences.</summary>
        public RandomGenerator(ulong seed, ulong stream = 0)
        {
            counter = key = 0;
            reprise_random_seed(ref this, seed, stream);
        }

        /// <summary>64 random bits.</summary>
        public ulong Next() => reprise_random_next(ref this);

        /// <summary>From one bound to the other, both included and in either order, each as likely.</summary>
        public int Between(int low, int high) => (int)reprise_random_between(ref this, low, high);

        /// <summary>Any value from one bound to the other, both included and in either order.</summary>
        public Fixed Between(Fixed low, Fixed high) =>
            Fixed.FromRaw(reprise_random_between(ref this, low.Raw, high.Raw));

        /// <summary>At least 0 and below 1.</summary>
        public Fixed Unit() => Fixed.FromRaw(reprise_random_unit(ref this));

        /// <summary>True with that probability. It draws one number either way.</summary>
        public bool Chance(Fixed probability) => Unit() < probability;
    }
}
