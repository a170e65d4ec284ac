using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Reprise.Interop
{
    /// <summary>Ahead-of-time compilers know this by its name, and make the method callable from native code.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type signature)
        {
            Signature = signature;
        }

        public Type Signature { get; }
    }

    /// <summary>One callback, with what its context needs to know.</summary>
    internal sealed class Binding
    {
        internal Callbacks Owner;
        internal Condition Body;
        internal Access[] Access;
        internal Described Data;
    }

    /// <summary>
    /// The callbacks of a game or a session. Native code holds them weakly and handles hold them strongly, so one
    /// that captures its own world does not keep that from being collected.
    /// </summary>
    internal sealed unsafe class Callbacks
    {
        // The delegates are in static fields so that the pointers stay valid.
        private static readonly Function Dispatcher = Dispatch;
        private static readonly Release Releaser = OnRelease;
        private static readonly IntPtr DispatcherAddress = Marshal.GetFunctionPointerForDelegate(Dispatcher);
        private static readonly IntPtr ReleaserAddress = Marshal.GetFunctionPointerForDelegate(Releaser);

        private readonly List<object> targets = new List<object>();
        private readonly List<GCHandle> users = new List<GCHandle>();

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate int Function(IntPtr context, IntPtr call, IntPtr user);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void Release(IntPtr user);

        internal event Action<Exception> Threw;

        internal static T Target<T>(IntPtr user) where T : class => (T)GCHandle.FromIntPtr(user).Target;

        /// <summary>A pointer by which native code can name <paramref name="target"/>.</summary>
        internal IntPtr User(object target)
        {
            // A finalizer that destroys a world still runs its systems' dispose.
            GCHandle user = GCHandle.Alloc(target, GCHandleType.WeakTrackResurrection);
            targets.Add(target);
            users.Add(user);
            return GCHandle.ToIntPtr(user);
        }

        internal reprise_callback Bind(Condition body, Access[] access = null, Described data = null)
        {
            if (body == null)
                return default(reprise_callback);
            var binding = new Binding { Owner = this, Body = body, Access = access, Data = data };
            return new reprise_callback { function = DispatcherAddress, user = User(binding) };
        }

        internal void FreeWith(Handle game) =>
            Status.Check(
                Native.reprise_game_on_release(game, ReleaserAddress, GCHandle.ToIntPtr(GCHandle.Alloc(users))));

        internal void Free() => Free(users);

        /// <summary>Tells the listeners, and gives the text of the fault. It never throws.</summary>
        internal string Report(Exception exception)
        {
            string text = exception.GetType().Name;
            try
            {
                text += ": " + exception.Message;
                Threw?.Invoke(exception);
            }
            catch (Exception second)
            {
                text += " (reporting it threw " + second.GetType().Name + ")";
            }
            return text;
        }

        private static void Free(List<GCHandle> users)
        {
            foreach (GCHandle user in users)
                user.Free();
            users.Clear();
        }

        [MonoPInvokeCallback(typeof(Function))]
        private static int Dispatch(IntPtr context, IntPtr call, IntPtr user)
        {
            Binding binding = Target<Binding>(user);
            if (binding == null)
                return Native.reprise_fail("the callback has been collected");
            try
            {
                return binding.Body(new Context(context, (reprise_call*)call, binding)) ? Status.Ok : Status.No;
            }
            catch (OutOfMemoryException) // Another machine would have gone on, so it cannot be a fault.
            {
                return (int)ErrorKind.Memory;
            }
            catch (Exception exception)
            {
                return Native.reprise_fail(binding.Owner.Report(exception));
            }
        }

        [MonoPInvokeCallback(typeof(Release))]
        private static void OnRelease(IntPtr user)
        {
            Free(Target<List<GCHandle>>(user));
            GCHandle.FromIntPtr(user).Free();
        }
    }
}
