#ifndef REPRISE_CAPI_NETPLAY_H
#define REPRISE_CAPI_NETPLAY_H

#include <reprise/capi/game.h>

// NOLINTBEGIN(modernize-*,readability-identifier-naming)

// Online play with rollback; docs/netplay.md has the rules.

/// One machine's part in online play: a host, or a guest that plays or watches. It owns its world and steps it.
typedef struct reprise_session reprise_session;
/// Carries packets: a UDP socket, or a machine on a simulated network.
typedef struct reprise_transport reprise_transport;
/// A network in memory, on which equal seeds lose and delay the same packets. One thread at a time may use it and its
/// transports.
typedef struct reprise_network reprise_network;

/// Microseconds, from 0 to 2^60: a moment on any clock that never goes back, or a span of it.
typedef int64_t reprise_time;
/// A transport's name for another machine, such as an IP address with a port, or a Steam id.
typedef uint64_t reprise_address;

/// Opens a UDP socket that others can connect to. `bind` is an IP address of this machine, or null for all, on IPv4
/// and IPv6. With port 0 the system chooses. `bound_port` may be null.
REPRISE_API reprise_status reprise_udp_listen(const char* bind, uint16_t port, reprise_transport** transport,
                                              uint16_t* bound_port);
/// Opens a guest's socket.
REPRISE_API reprise_status reprise_udp_open(const char* bind, reprise_transport** transport);
/// The address of `HOST:PORT` or `[IPV6]:PORT`, which is good in this process only. Looking up a name may take a while.
REPRISE_API reprise_status reprise_udp_resolve(const char* host_and_port, reprise_address* address);

/// What happens to each packet on a simulated network. Null stands for all zero.
typedef struct reprise_conditions {
    uint32_t struct_size;
    reprise_time latency; ///< One way.
    reprise_time jitter;  ///< Up to this much is added or taken off.
    double loss;          ///< Chances, from 0 to 1.
    double duplication;
    double reordering;
} reprise_conditions;

/// A network whose clock starts at 0.
REPRISE_API reprise_status reprise_network_create(const reprise_conditions* conditions, uint64_t seed,
                                                  reprise_network** network);
/// A new handle, to be destroyed, to the machine at `address`.
REPRISE_API reprise_status reprise_network_transport(reprise_network* network, reprise_address address,
                                                     reprise_transport** transport);
/// Applies to packets that are sent from now on.
REPRISE_API reprise_status reprise_network_set_conditions(reprise_network* network,
                                                          const reprise_conditions* conditions);
/// While `cut` is 1, everything that `from` sends to `to` is lost.
REPRISE_API reprise_status reprise_network_set_cut(reprise_network* network, reprise_address from, reprise_address to,
                                                   uint32_t cut);
/// Moves the clock on, and gives the time to pass to sessions. `now` may be null.
REPRISE_API reprise_status reprise_network_advance(reprise_network* network, reprise_time span, reprise_time* now);

/// How one machine takes part. Start from `reprise_session_defaults`, since 0 is a valid value here.
///
/// The callbacks are optional, and run only within calls on the session, until it is destroyed. They may not use the
/// session or its world's handle. If one fails, the call that ran it does all its work and then gives that error.
typedef struct reprise_session_options {
    uint32_t struct_size;
    int32_t local_players;    ///< 1. With 0, a guest watches and a host only serves.
    const char* key;          ///< A secret that the host and its guests share. With none, anybody may join.
    reprise_tick delay;       ///< 2: how many ticks later local input takes effect, up to 30.
    reprise_tick window;      ///< 8: how many ticks may be predicted, up to 60. With 0 it is lockstep.
    reprise_tick history;     ///< 300: the confirmed ticks that are kept to find where a desync began, up to 600.
    int32_t players;          ///< 2. Host only: the number of slots, from 1 to 8.
    int32_t max_spectators;   ///< 8. Host only: up to 64.
    int32_t tick_rate;        ///< 60. Host only: ticks in a second, up to 240.
    uint32_t recover;         ///< 0. Host only: with 1, after a desync the guest takes the host's state.
    uint32_t max_state_bytes; ///< 64 MiB: the largest state that is accepted from a peer.
    reprise_time timeout;     ///< 5 s: the silence after which a peer counts as gone.
    reprise_time patience;    ///< 10 s: how long a guest tries to reach its host.
    const char* dump_folder;  ///< Where both states go after a desync.
    const void* ticket;       ///< Guest only: an earlier `reprise_session_ticket`, to return to its slots.
    uint32_t ticket_size;
    /// Writes the local players' part of `call->input` for one tick; `call->player` is the first of them. Held state
    /// carries over, and events do not. Its context is null, as are those of the next two.
    reprise_callback read_input;
    /// Predicts `call->player`'s part of `call->input`, `call->ticks_ahead` ticks after the last known input. On entry
    /// it holds that input.
    reprise_callback predict;
    /// Reads the `call->input` of each `call->tick` once, in order, when it can no longer change.
    reprise_callback confirmed;
    /// Whether the match is over, from a context that reads the world. It must be the same on all machines.
    reprise_callback finished;
} reprise_session_options;

/// What a host starts a match with. Null stands for all zero.
typedef struct reprise_match_options {
    uint32_t struct_size;
    reprise_tick ticks; ///< The match is over after this many, if not before. With 0 there is no limit.
    uint64_t seed;
    reprise_type setup_type;
    uint32_t setup_size;
    const void* setup;
} reprise_match_options;

/// The phase of a session. It is in the lobby before a match and after it.
enum { REPRISE_PHASE_CONNECTING = 0, REPRISE_PHASE_LOBBY = 1, REPRISE_PHASE_PLAYING = 2, REPRISE_PHASE_CLOSED = 3 };
/// Why the latest match ended.
enum {
    REPRISE_ENDING_NONE = 0,
    REPRISE_ENDING_FINISHED = 1,
    REPRISE_ENDING_STOPPED = 2,
    REPRISE_ENDING_DESYNC = 3,
    REPRISE_ENDING_DISCONNECTED = 4
};

/// How a session is going. A host reports its worst link. Counts run from the session's start.
typedef struct reprise_session_info {
    uint32_t struct_size;
    uint32_t phase;
    uint32_t ending;
    int32_t players;             ///< The number of slots; 0 before admission.
    uint32_t local_mask;         ///< A bit for each slot that is played on this machine,
    uint32_t present_mask;       ///< and for each that is played on any.
    reprise_tick confirmed_tick; ///< The ticks before this one can no longer change.
    reprise_tick match_ticks;    ///< The limit of the latest match, or 0.
    double tick_fraction;        ///< How much of the next tick's time has passed, from 0 to 1.
    reprise_time ping;           ///< The round trip.
    double loss;                 ///< The share of recent packets that never arrived.
    double ticks_ahead;          ///< Of the other side's clock; negative if behind.
    reprise_tick rollback_depth; ///< Of the latest rollback.
    reprise_tick deepest_rollback;
    uint64_t rollbacks;
    uint64_t stalled_ticks; ///< Ticks that were due and had to wait for input.
    uint64_t comparisons;   ///< Of checksums.
    uint64_t sent_packets;
    uint64_t sent_bytes;
    uint64_t repeated_packets;
    uint64_t rejected; ///< Packets, messages and states that were forged, malformed or out of bounds.
} reprise_session_info;

/// The kinds of a session's events. Ignore any that a later version adds.
enum {
    REPRISE_SESSION_ADMITTED = 0,  ///< The host has let this guest in.
    REPRISE_SESSION_JOINED = 1,    ///< `player` is here.
    REPRISE_SESSION_LEFT = 2,      ///< `player` is gone; `text` says why.
    REPRISE_SESSION_MESSAGE = 3,   ///< `player` has sent `text`, which may be any bytes.
    REPRISE_SESSION_STARTED = 4,   ///< There is a new world.
    REPRISE_SESSION_DESYNC = 5,    ///< `text` is the report.
    REPRISE_SESSION_RECOVERED = 6, ///< This guest has taken the host's state.
    REPRISE_SESSION_ENDED = 7,     ///< The world is at the match's last tick, and all of it is confirmed.
    REPRISE_SESSION_CLOSED = 8,    ///< The session is over. `text` says why, unless it left.
    REPRISE_SESSION_FAILURE = 9,   ///< A replay or a dump could not be written; `text` says why.
    REPRISE_SESSION_FAULT = 10     ///< A confirmed tick had the fault `text`. A match reports its first 16.
};

/// Something that has happened to a session.
typedef struct reprise_session_event {
    uint32_t kind;
    int32_t player;   ///< -1 if it is about no player.
    const char* text; ///< `text_size` bytes, and then a zero.
    uint32_t text_size;
} reprise_session_event;

/// A datagram of at most 8,192 bytes, and where it comes from or goes to.
typedef struct reprise_packet {
    reprise_address peer;
    const void* bytes;
    uint32_t size;
    uint32_t reserved; ///< 0.
} reprise_packet;

/// Fills `options`, whose `struct_size` is set.
REPRISE_API reprise_status reprise_session_defaults(reprise_session_options* options);
/// Opens a lobby, whose first slots the local players take. Null options stand for the defaults.
REPRISE_API reprise_status reprise_session_host(reprise_game* game, const reprise_session_options* options,
                                                reprise_session** session);
/// Starts to connect to the host at `address`.
REPRISE_API reprise_status reprise_session_join(reprise_game* game, const reprise_session_options* options,
                                                reprise_address address, reprise_session** session);

/// Does a frame's work, in every phase: takes what has arrived, rolls back if a prediction was wrong, simulates the
/// ticks that are due, and sends. With a null `transport` the application carries the packets itself, by the next two
/// functions.
REPRISE_API reprise_status reprise_session_update(reprise_session* session, reprise_transport* transport,
                                                  reprise_time now);
/// Takes a packet, before an update. Any bytes are safe to pass.
REPRISE_API reprise_status reprise_session_receive(reprise_session* session, const reprise_packet* packet,
                                                   reprise_time now);
/// The packets that the latest update has to send. They last until the session next changes.
REPRISE_API reprise_status reprise_session_outgoing(reprise_session* session, const reprise_packet** packets,
                                                    uint32_t* count);
/// The events of the latest update, which last until the next update.
REPRISE_API reprise_status reprise_session_events(reprise_session* session, const reprise_session_event** events,
                                                  uint32_t* count);

/// Starts a match with every peer in the lobby. Fails unless this is a host in the lobby.
REPRISE_API reprise_status reprise_session_start(reprise_session* session, const reprise_match_options* match);
/// Ends the match early. Fails unless this is a host that is playing.
REPRISE_API reprise_status reprise_session_stop(reprise_session* session);
/// Sends up to 1,024 bytes to every other machine, reliably and in order, from a local `player`; with -1 the first.
REPRISE_API reprise_status reprise_session_send(reprise_session* session, int32_t player, const void* bytes,
                                                uint32_t size);
/// Records a replay from the confirmed tick to the end of this match.
REPRISE_API reprise_status reprise_session_record(reprise_session* session, const char* path);
/// Ends the match on this machine, and tells the peers that it is leaving. Go on updating until the phase is closed,
/// which takes at most 2 s.
REPRISE_API reprise_status reprise_session_leave(reprise_session* session);

/// Fills `info`, whose `struct_size` is set.
REPRISE_API reprise_status reprise_session_get_info(reprise_session* session, reprise_session_info* info);
/// How many faults the confirmed ticks of the latest match have had. None is from a wrong prediction.
REPRISE_API reprise_status reprise_session_fault_count(reprise_session* session, uint64_t* count);
/// The world of the latest match, which is borrowed and always has the same handle; `REPRISE_NO` before the first.
REPRISE_API reprise_status reprise_session_world(reprise_session* session, reprise_world** world);
/// The secret proof that a guest's slots are its own, in the thread's buffer; `REPRISE_NO` if it has none.
REPRISE_API reprise_status reprise_session_ticket(reprise_session* session, const void** bytes, uint32_t* size);

// NOLINTEND(modernize-*,readability-identifier-naming)

#endif
