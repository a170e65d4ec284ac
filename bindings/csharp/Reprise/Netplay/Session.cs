using System;
using System.Runtime.InteropServices;
using Reprise.Interop;
using static Reprise.Interop.Native;

namespace Reprise
{
    /// <summary>
    /// One machine's part in online play: a host, or a guest that plays or watches. It owns its world and steps it.
    /// </summary>
    public sealed unsafe class Session : IDisposable
    {
        private const int LargestPacket = 8192;
        private const int MostPackets = 4096; // In one update: a flood must not keep the frame from ending.

        private readonly Handle handle;
        private SessionEvent[] events = Array.Empty<SessionEvent>();
        private byte[] arrival;
        private World world;
        private Exception thrown;

        private Session(Game game, SessionOptions options, ulong? host)
        {
            Handle rules = Status.NotNull(game, nameof(game)).Handle;
            var callbacks = new Callbacks();
            callbacks.Threw += exception => thrown = thrown ?? exception;
            try
            {
                using (var scope = new Scope())
                {
                    reprise_session_options desc = (options ?? new SessionOptions()).Describe(scope, callbacks);
                    IntPtr session;
                    Check(host.HasValue
                        ? reprise_session_join(rules, &desc, host.Value, out session)
                        : reprise_session_host(rules, &desc, out session));
                    handle = new Handle(session, rules.Rules) { Own = callbacks };
                }
            }
            catch
            {
                callbacks.Free();
                throw;
            }
        }

        /// <summary>How it is going now.</summary>
        public SessionInfo Info
        {
            get
            {
                var info = new reprise_session_info { struct_size = (uint)sizeof(reprise_session_info) };
                Check(reprise_session_get_info(handle, ref info));
                return new SessionInfo(info);
            }
        }

        /// <summary>
        /// The world of the latest match, which is borrowed and always the same object; null before any.
        /// </summary>
        public World World
        {
            get
            {
                if (world == null && Check(reprise_session_world(handle, out IntPtr lent)))
                    world = new World(Handle.Borrowed(lent, handle));
                return world;
            }
        }

        /// <summary>
        /// How many faults the confirmed ticks of the latest match have had. None is from a wrong prediction.
        /// </summary>
        public long FaultCount
        {
            get
            {
                Check(reprise_session_fault_count(handle, out ulong count));
                return (long)count;
            }
        }

        /// <summary>What the latest update had to report. Asking again overwrites it.</summary>
        public ReadOnlySpan<SessionEvent> Events
        {
            get
            {
                Check(reprise_session_events(handle, out IntPtr first, out uint count));
                Raw.MakeRoom(ref events, count);
                for (int index = 0; index < count; ++index)
                    events[index] = new SessionEvent(((reprise_session_event*)first)[index]);
                GC.KeepAlive(handle);
                return new ReadOnlySpan<SessionEvent>(events, 0, (int)count);
            }
        }

        /// <summary>Opens a lobby, whose first slots the local players take.</summary>
        public static Session Host(Game game, SessionOptions options = null) => new Session(game, options, null);

        /// <summary>Starts to connect to the host at that address.</summary>
        public static Session Join(Game game, ulong address, SessionOptions options = null) =>
            new Session(game, options, address);

        /// <summary>Frees it and its world without a goodbye; see <see cref="Leave"/>.</summary>
        public void Dispose() => handle.Dispose();

        /// <summary>
        /// Does a frame's work, in every phase: takes what has arrived, rolls back if a guess was wrong, simulates the
        /// ticks that are due, and sends. The time is on any clock that never goes back.
        /// </summary>
        public void Update(Transport transport, TimeSpan now) =>
            Check(reprise_session_update(handle, Status.NotNull(transport, nameof(transport)).Handle,
                Raw.Microseconds(now)));

        /// <summary>Does a frame's work over the application's own carrier.</summary>
        public void Update(IPacketCarrier carrier, TimeSpan now)
        {
            Status.NotNull(carrier, nameof(carrier));
            arrival = arrival ?? new byte[LargestPacket];
            for (int count = 0; count < MostPackets; ++count)
            {
                if (!carrier.TryReceive(new Span<byte>(arrival), out int size, out ulong peer))
                    break;
                if (size < 0 || size > arrival.Length)
                    throw new InvalidOperationException(
                        $"the carrier gave a size of {size} for a buffer of {arrival.Length}");
                fixed (byte* bytes = arrival)
                {
                    var packet = new reprise_packet { peer = peer, bytes = bytes, size = (uint)size };
                    Check(reprise_session_receive(handle, &packet, Raw.Microseconds(now)));
                }
            }
            int status = reprise_session_update(handle, Handle.None, Raw.Microseconds(now));
            RepriseException failure = status < 0 ? Failure(status) : null;
            if (failure == null || failure.InnerException != null) // A callback's failure has not undone the update.
                SendThrough(carrier);
            if (failure != null)
                throw failure;
        }

        /// <summary>Starts a match for all who are here. Throws unless this is a host in the lobby.</summary>
        public void Start(MatchOptions match = null)
        {
            using (var scope = new Scope())
            {
                reprise_match_options desc = (match ?? new MatchOptions()).Describe(scope);
                Check(reprise_session_start(handle, &desc));
            }
        }

        /// <summary>Ends the match early. Throws unless this is a host that is playing.</summary>
        public void Stop() => Check(reprise_session_stop(handle));

        /// <summary>
        /// Sends up to 1,024 bytes to every other machine, reliably and in order, from a local player; by default the
        /// first.
        /// </summary>
        public void Send(ReadOnlySpan<byte> message, int player = -1)
        {
            fixed (byte* bytes = &MemoryMarshal.GetReference(message))
                Check(reprise_session_send(handle, player, bytes, (uint)message.Length));
        }

        /// <summary>Records a replay from the confirmed tick to the end of this match.</summary>
        public void Record(string path) => Check(reprise_session_record(handle, path));

        /// <summary>
        /// Ends the match here and says goodbye. Go on updating until it is closed, at most 2 s later.
        /// </summary>
        public void Leave() => Check(reprise_session_leave(handle));

        /// <summary>The secret proof that a guest's slots are its own, or null.</summary>
        public byte[] Ticket() =>
            Check(reprise_session_ticket(handle, out IntPtr bytes, out uint size)) ? Raw.Copy(bytes, size) : null;

        private void SendThrough(IPacketCarrier carrier)
        {
            for (int index = 0; ; ++index)
            {
                // Asked anew each time, so that a carrier that uses the session after all meets no freed array.
                Check(reprise_session_outgoing(handle, out IntPtr first, out uint count));
                if (index >= count)
                    return;
                reprise_packet packet = ((reprise_packet*)first)[index];
                carrier.Send(new ReadOnlySpan<byte>(packet.bytes, (int)packet.size), packet.peer);
            }
        }

        private bool Check(int status) => status >= 0 ? status == Status.Ok : throw Failure(status);

        private RepriseException Failure(int status)
        {
            Exception cause = thrown;
            thrown = null;
            return Status.Error(status, cause);
        }
    }
}
