using System;
using Reprise.Interop;

namespace Reprise
{
    /// <summary>
    /// A piece of the rules. It keeps no state outside the world, and reaches that only through its context. If it
    /// throws, that is a fault and play goes on. The same holds for the other delegates that take a context.
    /// </summary>
    public delegate void Callback(Context context);

    /// <summary>A piece of the rules that is given a message.</summary>
    public delegate void Callback<T>(Context context, T message) where T : struct;

    /// <summary>A question to the rules.</summary>
    public delegate bool Condition(Context context);

    /// <summary>A question about a message.</summary>
    public delegate bool Condition<T>(Context context, T message) where T : struct;

    /// <summary>
    /// Turns what a player holds, and held a tick ago, into commands for <see cref="Context.Actor"/>.
    /// </summary>
    public delegate void Steering<T>(Context context, T held, T before) where T : struct;

    /// <summary>Works out the result of a graph's function.</summary>
    public delegate GraphValue Evaluation(Context context, GraphArguments arguments);

    /// <summary>
    /// An application's job system. It calls <paramref name="job"/> once for each index below <paramref name="count"/>,
    /// in any order and on any threads, and returns when they have finished.
    /// </summary>
    public delegate void Executor(int count, Action<int> job);

    /// <summary>Gives every kind of callback the one form that native code calls.</summary>
    internal static class Bodies
    {
        internal static Condition Of(Callback callback)
        {
            Status.NotNull(callback, nameof(callback));
            return context =>
            {
                callback(context);
                return true;
            };
        }

        internal static Condition Of<T>(Callback<T> callback) where T : struct
        {
            Status.NotNull(callback, nameof(callback));
            return context =>
            {
                callback(context, context.Message<T>());
                return true;
            };
        }

        internal static Condition Asking<T>(Condition<T> condition) where T : struct
        {
            if (condition == null)
                return null;
            return context => condition(context, context.Message<T>());
        }

        /// <summary>Refuses a second callback for one place, which would silently drop the first.</summary>
        internal static void Set(ref Condition place, Callback callback)
        {
            if (place != null)
                throw new InvalidOperationException("that callback has been given already");
            place = Of(callback);
        }
    }

    /// <summary>A callback for one type of message.</summary>
    internal sealed class Handler
    {
        internal Described Message;
        internal Condition Body;
    }
}
