using System;
using Reprise.Interop;
using static Reprise.Interop.Native;

namespace Reprise
{
    /// <summary>What happens to each packet on a simulated network.</summary>
    public struct NetworkConditions
    {
        /// <summary>How long it takes, one way.</summary>
        public TimeSpan Latency { get; set; }

        /// <summary>Up to this much is added or taken off.</summary>
        public TimeSpan Jitter { get; set; }

        /// <summary>The chance that it is lost, from 0 to 1.</summary>
        public double Loss { get; set; }

        /// <summary>The chance that it arrives twice.</summary>
        public double Duplication { get; set; }

        /// <summary>The chance that it arrives out of order.</summary>
        public double Reordering { get; set; }

        internal unsafe reprise_conditions Describe() => new reprise_conditions
        {
            struct_size = (uint)sizeof(reprise_conditions),
            latency = Raw.Microseconds(Latency),
            jitter = Raw.Microseconds(Jitter),
            loss = Loss,
            duplication = Duplication,
            reordering = Reordering
        };
    }

    /// <summary>
    /// A network in memory, on which equal seeds lose and delay the same packets. One thread at a time may use it and
    /// its transports.
    /// </summary>
    public sealed unsafe class SimulatedNetwork : IDisposable
    {
        private readonly Handle handle;

        /// <summary>One whose clock starts at 0.</summary>
        public SimulatedNetwork(NetworkConditions conditions = default(NetworkConditions), ulong seed = 0)
        {
            reprise_conditions desc = conditions.Describe();
            Status.Check(reprise_network_create(&desc, seed, out IntPtr network));
            handle = new Handle(network);
        }

        /// <summary>Frees it. Its transports are disposed on their own.</summary>
        public void Dispose() => handle.Dispose();

        /// <summary>A transport of the machine at that address.</summary>
        public Transport Open(ulong address)
        {
            Status.Check(reprise_network_transport(handle, address, out IntPtr transport));
            return new Transport(transport);
        }

        /// <summary>Applies to packets that are sent from now on.</summary>
        public void SetConditions(NetworkConditions conditions)
        {
            reprise_conditions desc = conditions.Describe();
            Status.Check(reprise_network_set_conditions(handle, &desc));
        }

        /// <summary>While it is cut, all that one machine sends to the other is lost.</summary>
        public void SetCut(ulong from, ulong to, bool cut) =>
            Status.Check(reprise_network_set_cut(handle, from, to, cut ? 1u : 0u));

        /// <summary>Moves the clock on, and gives the time to pass to sessions.</summary>
        public TimeSpan Advance(TimeSpan span)
        {
            Status.Check(reprise_network_advance(handle, Raw.Microseconds(span), out long now));
            return Raw.Time(now);
        }
    }
}
