using System;
using Reprise.Interop;
using static Reprise.Interop.Native;

namespace Reprise
{
    /// <summary>
    /// An application's own way of carrying datagrams, such as a store's relay. They may be lost, repeated or
    /// reordered. A peer is any number that names another machine. Neither method may use the session.
    /// </summary>
    public interface IPacketCarrier
    {
        /// <summary>Copies the next datagram that has arrived, without waiting. The buffer holds 8,192 bytes.</summary>
        bool TryReceive(Span<byte> buffer, out int size, out ulong peer);

        /// <summary>Sends a datagram, whose bytes last until this returns.</summary>
        void Send(ReadOnlySpan<byte> packet, ulong peer);
    }

    /// <summary>The library's way of carrying packets: a UDP socket, or a machine on a simulated network.</summary>
    public sealed class Transport : IDisposable
    {
        internal Transport(IntPtr transport)
        {
            Handle = new Handle(transport);
        }

        /// <summary>The port that <see cref="ListenUdp"/> has bound; otherwise 0.</summary>
        public ushort Port { get; private set; }

        internal Handle Handle { get; }

        /// <summary>
        /// Opens a socket that others can connect to, on one IP address of this machine or on all. With port 0 the
        /// system chooses.
        /// </summary>
        public static Transport ListenUdp(ushort port, string bind = null)
        {
            Status.Check(reprise_udp_listen(bind, port, out IntPtr transport, out ushort bound));
            return new Transport(transport) { Port = bound };
        }

        /// <summary>Opens a guest's socket.</summary>
        public static Transport OpenUdp(string bind = null)
        {
            Status.Check(reprise_udp_open(bind, out IntPtr transport));
            return new Transport(transport);
        }

        /// <summary>The address of <c>HOST:PORT</c>. Looking up a name may take a while.</summary>
        public static ulong ResolveUdp(string hostAndPort)
        {
            Status.Check(reprise_udp_resolve(hostAndPort, out ulong address));
            return address;
        }

        /// <summary>Closes it.</summary>
        public void Dispose() => Handle.Dispose();
    }
}
