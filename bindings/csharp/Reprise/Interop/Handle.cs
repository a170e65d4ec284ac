using System;
using System.Runtime.InteropServices;

namespace Reprise.Interop
{
    /// <summary>A handle of any kind. It keeps alive the managed objects that the native one may reach.</summary>
    internal sealed class Handle : SafeHandle
    {
        internal static readonly Handle None = Borrowed(IntPtr.Zero, null);

        internal Handle(IntPtr value, Callbacks rules = null) : base(IntPtr.Zero, true)
        {
            SetHandle(value);
            Rules = rules;
        }

        private Handle() : base(IntPtr.Zero, false)
        {
        }

        public override bool IsInvalid => handle == IntPtr.Zero;

        /// <summary>The callbacks of the game that it was made from.</summary>
        internal Callbacks Rules { get; set; }

        /// <summary>A session's own callbacks, which end with it.</summary>
        internal Callbacks Own { get; set; }

        internal Handle Owner { get; private set; }

        internal static Handle Borrowed(IntPtr value, Handle owner) =>
            new Handle { handle = value, Owner = owner, Rules = owner?.Rules };

        /// <summary>Lets one borrowed handle stand for many, so that lending allocates nothing.</summary>
        internal void Lend(IntPtr value) => SetHandle(value);

        protected override bool ReleaseHandle()
        {
            int status = Native.reprise_destroy(handle);
            if (status == (int)ErrorKind.NotNow) // Within a callback nothing can be destroyed: leave it to a finalizer.
                GC.KeepAlive(new Handle(handle, Rules) { Own = Own });
            else
                Own?.Free();
            return status == Status.Ok;
        }
    }
}
