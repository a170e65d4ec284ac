using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Reprise.Interop
{
    /// <summary>Native copies of text and arrays, for the descriptions that the library is passed.</summary>
    internal sealed unsafe class Scope : IDisposable
    {
        private readonly List<IntPtr> blocks = new List<IntPtr>();

        ~Scope()
        {
            Clear();
        }

        public void Dispose()
        {
            Clear();
            GC.SuppressFinalize(this);
        }

        internal void Clear()
        {
            foreach (IntPtr block in blocks)
                Marshal.FreeHGlobal(block);
            blocks.Clear();
        }

        internal IntPtr Text(string text) =>
            text == null ? IntPtr.Zero : (IntPtr)Bytes(Encoding.UTF8.GetBytes(text + "\0"));

        internal void* Bytes(byte[] bytes) => bytes == null ? null : Copy(bytes);

        internal void* Array<TFrom, TTo>(IReadOnlyList<TFrom> items, Func<TFrom, TTo> convert) where TTo : struct
        {
            var converted = new TTo[items.Count];
            for (int index = 0; index < converted.Length; ++index)
                converted[index] = convert(items[index]);
            return Copy(MemoryMarshal.AsBytes(new Span<TTo>(converted)));
        }

        private void* Copy(Span<byte> bytes)
        {
            IntPtr block = Marshal.AllocHGlobal(bytes.Length + 1);
            blocks.Add(block);
            bytes.CopyTo(new Span<byte>((void*)block, bytes.Length));
            return (void*)block;
        }
    }
}
