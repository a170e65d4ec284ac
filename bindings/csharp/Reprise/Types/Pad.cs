using System;
using Reprise.Interop;

namespace Reprise
{
    /// <summary>A set of keys. Directions are absolute, and <see cref="Pads.Button"/> gives the buttons.</summary>
    [Flags]
    public enum Pad : uint
    {
        /// <summary>No key.</summary>
        None = 0,
        /// <summary>Up.</summary>
        Up = 1,
        /// <summary>Down.</summary>
        Down = 2,
        /// <summary>Left.</summary>
        Left = 4,
        /// <summary>Right.</summary>
        Right = 8
    }

    /// <summary>Makes a <see cref="Pad"/>.</summary>
    public static class Pads
    {
        /// <summary>
        /// One of a command list's 24 buttons. By default they are <c>LP MP HP LK MK HK START SELECT MISC1 MISC2</c>.
        /// </summary>
        public static Pad Button(int index) => index >= 0 && index < 24
            ? (Pad)(16u << index)
            : throw new ArgumentOutOfRangeException(nameof(index), index, "buttons count from 0 to 23");

        /// <summary>An analog stick as one of eight sectors, or no key near the centre. Up is positive.</summary>
        public static Pad FromAnalog(int x, int y, uint deadZone) => Native.reprise_pad_from_analog(x, y, deadZone);
    }

    /// <summary>The circumstances of a reader's tick.</summary>
    [Flags]
    public enum Stance : uint
    {
        /// <summary>The player faces right, and is not in hitstop.</summary>
        None = 0,
        /// <summary>The player faces left.</summary>
        FacingLeft = 1,
        /// <summary>The player is in hitstop.</summary>
        Frozen = 2
    }

    /// <summary>One tick of a pad, after opposite directions were cleaned.</summary>
    public readonly struct PadFrame
    {
        /// <summary>The keys that were down.</summary>
        public Pad Held { get; }

        /// <summary>The keys that went down.</summary>
        public Pad Pressed { get; }

        /// <summary>The keys that came up.</summary>
        public Pad Released { get; }

        /// <summary>Its circumstances.</summary>
        public Stance Stance { get; }
    }
}
