using System;
using System.Collections.Generic;
using System.Text;

namespace Reprise.Interop
{
    /// <summary>Names as ids, and the library's names as strings, both without garbage.</summary>
    internal static unsafe class Names
    {
        private static readonly Dictionary<ulong, string> Known = new Dictionary<ulong, string>();

        /// <summary>What <c>reprise_name_id</c> gives.</summary>
        internal static ulong Id(string name)
        {
            const int room = 512;
            if (name == null)
                return 0;
            if (Encoding.UTF8.GetMaxByteCount(name.Length) > room)
                return Hash(Encoding.UTF8.GetBytes(name));
            byte* bytes = stackalloc byte[room];
            fixed (char* characters = name)
                return Hash(
                    new ReadOnlySpan<byte>(bytes, Encoding.UTF8.GetBytes(characters, name.Length, bytes, room)));
        }

        /// <summary>Only for the names of states, of which there are few.</summary>
        internal static string Intern(IntPtr name)
        {
            ulong id = Hash(new ReadOnlySpan<byte>((void*)name, Raw.Length(name)));
            lock (Known)
            {
                if (!Known.TryGetValue(id, out string text))
                    Known.Add(id, text = Raw.Text(name));
                return text;
            }
        }

        private static ulong Hash(ReadOnlySpan<byte> bytes)
        {
            ulong hash = 0xcbf29ce484222325;
            for (int index = 0; index < bytes.Length; ++index)
                hash = unchecked((hash ^ bytes[index]) * 0x100000001b3);
            return hash;
        }
    }
}
