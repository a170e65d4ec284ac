using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Reprise.Interop
{
    /// <summary>
    /// Between addresses and values. Spans stand in for pointers to a type parameter, which Mono's compiler lacks.
    /// </summary>
    internal static unsafe class Raw
    {
        private const long TicksPerMicrosecond = TimeSpan.TicksPerMillisecond / 1000;

        internal static Span<byte> Bytes<T>(ref T value) where T : struct =>
            MemoryMarshal.AsBytes(MemoryMarshal.CreateSpan(ref value, 1));

        /// <summary>Only for a local or a parameter by value, which the collector never moves.</summary>
        internal static void* Address<T>(ref T local) where T : struct
        {
            fixed (byte* address = &MemoryMarshal.GetReference(Bytes(ref local)))
                return address;
        }

        /// <summary>The address of a tag is never followed.</summary>
        internal static ref T At<T>(IntPtr address) where T : struct
        {
            if (TypeOf<T>.Described.IsTag)
                return ref TypeOf<T>.Tag;
            return ref MemoryMarshal.GetReference(new Span<T>((void*)address, 1));
        }

        /// <summary>Copies what the library has found, or else gives the default.</summary>
        internal static bool Found<T>(int status, IntPtr address, out T value) where T : struct
        {
            bool found = Status.Check(status);
            value = found ? At<T>(address) : default(T);
            return found;
        }

        internal static byte[] Copy(IntPtr bytes, ulong size) =>
            new ReadOnlySpan<byte>((void*)bytes, checked((int)size)).ToArray();

        internal static int Length(IntPtr text)
        {
            int length = 0;
            while (text != IntPtr.Zero && ((byte*)text)[length] != 0)
                ++length;
            return length;
        }

        internal static string Text(IntPtr text) => Text(text, Length(text));

        internal static string Text(IntPtr text, int size) =>
            size == 0 ? "" : Encoding.UTF8.GetString((byte*)text, size);

        internal static string[] Lines(IntPtr text) =>
            Text(text).Split('\n', StringSplitOptions.RemoveEmptyEntries);

        internal static long Microseconds(TimeSpan time) => time.Ticks / TicksPerMicrosecond;

        internal static TimeSpan Time(long microseconds) => new TimeSpan(microseconds * TicksPerMicrosecond);

        /// <summary>Grows an array that is used again and again, and drops what it held.</summary>
        internal static void MakeRoom<T>(ref T[] buffer, uint count)
        {
            if (buffer.Length < count)
                buffer = new T[Math.Max(16, 2 * count)];
        }
    }
}
