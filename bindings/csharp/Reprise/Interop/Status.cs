using System;

namespace Reprise.Interop
{
    internal static class Status
    {
        internal const int Ok = 0;
        internal const int No = 1;

        /// <summary>Throws for an error; otherwise gives the library's yes or no.</summary>
        internal static bool Check(int status) => status >= 0 ? status == Ok : throw Error(status, null);

        internal static RepriseException Error(int status, Exception cause) =>
            new RepriseException((ErrorKind)status, Raw.Text(Native.reprise_error_message()), cause);

        internal static T NotNull<T>(T argument, string name) where T : class =>
            argument ?? throw new ArgumentNullException(name);

        /// <summary>A copy, so that the caller may go on changing its array.</summary>
        internal static T[] Items<T>(T[] argument, string name) where T : class
        {
            foreach (T item in NotNull(argument, name))
                NotNull(item, name);
            return (T[])argument.Clone();
        }
    }
}
