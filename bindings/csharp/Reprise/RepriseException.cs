using System;

namespace Reprise
{
    /// <summary>Why the library refused a call. Later versions may add more.</summary>
    public enum ErrorKind
    {
        /// <summary>A wrong type, a number out of range, or a bad description.</summary>
        Argument = -1,
        /// <summary>A borrowed world or input has gone with its owner.</summary>
        Handle = -2,
        /// <summary>The call is not allowed now, or not from here.</summary>
        NotNow = -3,
        /// <summary>The running callback has not declared this access.</summary>
        Access = -4,
        /// <summary>A file, a schedule, a socket or the like was refused; or a callback threw.</summary>
        Failed = -5,
        /// <summary>Two states that should be equal are not.</summary>
        Desync = -6,
        /// <summary>The binding needs another version of the library.</summary>
        Version = -7,
        /// <summary>Memory ran out.</summary>
        Memory = -8,
        /// <summary>A tick of a sync test or of a replay that is being verified had a fault.</summary>
        Fault = -9
    }

    /// <summary>A refused call. Its message names the cause, one problem to a line.</summary>
    public sealed class RepriseException : Exception
    {
        internal RepriseException(ErrorKind kind, string message, Exception cause = null) : base(message, cause)
        {
            Kind = kind;
        }

        /// <summary>The kind of cause.</summary>
        public ErrorKind Kind { get; }
    }
}
