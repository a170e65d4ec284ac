using System;
using Reprise.Interop;

namespace Reprise
{
    /// <summary>The native library, <c>reprise_c</c>.</summary>
    public static class RepriseLibrary
    {
        private const uint MajorVersion = 1;
        private const uint MinorVersion = 2;

        /// <summary>Its release, such as <c>1.2.0</c>.</summary>
        public static string Release => Raw.Text(Native.reprise_release_name());

        internal static void ExpectUsable()
        {
            if (IntPtr.Size != 8)
                throw new PlatformNotSupportedException("Reprise needs a 64-bit process");
            Status.Check(Native.reprise_check_version(MajorVersion, MinorVersion));
        }
    }
}
