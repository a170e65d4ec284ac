using System;
using Reprise.Interop;

namespace Reprise
{
    /// <summary>A C# type as the library knows it.</summary>
    internal sealed class Described
    {
        internal Described(Type type, uint number, uint size, uint alignment)
        {
            Type = type;
            Number = number;
            Size = size;
            Alignment = alignment;
            Id = Native.reprise_type_id(number);
            IsTag = size == 0;
        }

        internal Type Type { get; }
        internal uint Number { get; }
        internal ulong Id { get; }
        internal uint Alignment { get; }
        internal bool IsTag { get; }

        /// <summary>0 for a tag, and for a component of the library that is added without a value.</summary>
        internal uint Size { get; }

        /// <summary>The bytes that it takes in C#, where a tag has one.</summary>
        internal uint Footprint => Math.Max(Size, 1);

        internal string Name => Raw.Text(Native.reprise_type_name(Number));
    }

    /// <summary>Describes a type on its first use. After that no reflection runs.</summary>
    internal static class TypeOf<T> where T : struct
    {
        internal static T Tag;

        private static Described described;

        // Not a static constructor, which would wrap a refusal in a TypeInitializationException.
        internal static Described Described => described ?? (described = Describe());
        internal static uint Number => Described.Number;
        internal static uint Size => Described.Size;

        private static Described Describe()
        {
            RepriseLibrary.ExpectUsable();
            Described type = Describer.Describe(typeof(T));
            int actual = Raw.Bytes(ref Tag).Length;
            if (actual != type.Footprint)
                throw Describer.Refusal(typeof(T), $"takes {actual} bytes, but its fields take {type.Footprint}");
            return type;
        }
    }

    /// <summary>A copy of a value of any type.</summary>
    internal sealed class Blob
    {
        private Blob(Described type, byte[] bytes)
        {
            Type = type;
            Bytes = bytes;
        }

        internal Described Type { get; }
        internal byte[] Bytes { get; }
        internal uint Size => (uint)Bytes.Length;

        internal static Blob Of<T>(T value) where T : struct =>
            new Blob(TypeOf<T>.Described, Raw.Bytes(ref value).ToArray());
    }
}
