#ifndef REPRISE_CAPI_WORLD_H
#define REPRISE_CAPI_WORLD_H

#include <reprise/capi/types.h>

// NOLINTBEGIN(modernize-*,readability-identifier-naming)

// A world that belongs to a replay, a sync test or a session is borrowed: it can be read, polled, saved, recorded and
// cloned, but not changed or destroyed. It lasts as long as its owner.

/// What a world starts from. Null stands for all zero.
typedef struct reprise_world_options {
    uint32_t struct_size;
    int32_t players; ///< From 1 to 8; 0 means 1.
    uint64_t seed;
    reprise_tick history;    ///< How many ticks it can rewind, up to 1,000,000.
    reprise_type setup_type; ///< With none, systems read a default set-up.
    const void* setup;
    uint32_t setup_size;
} reprise_world_options;

/// Facts about a world.
typedef struct reprise_world_info {
    uint32_t struct_size;
    int32_t players;
    uint64_t seed;
    reprise_tick tick;        ///< How many ticks have been simulated.
    reprise_tick oldest_tick; ///< The earliest that it can rewind to.
    uint64_t lost_cues;       ///< Reports that were dropped because nobody polled for 600 new ticks.
} reprise_world_info;

/// Makes a world, and runs its systems' `initialize`. Destroying it runs their `dispose`, unless the application has.
REPRISE_API reprise_status reprise_world_create(reprise_game* game, const reprise_world_options* options,
                                                reprise_world** world);
/// An independent world in the same state, with no past and no cues.
REPRISE_API reprise_status reprise_world_clone(reprise_world* world, reprise_tick history, reprise_world** clone);
/// Takes the state of `other`, and its game. History restarts, and unconfirmed cues are cancelled. If that is another
/// game, pointers into the former game's content become invalid, and its `release` may be called here.
REPRISE_API reprise_status reprise_world_restore(reprise_world* world, reprise_world* other);
/// Simulates one tick. With a null `input` nothing is held.
REPRISE_API reprise_status reprise_world_step(reprise_world* world, reprise_input* input);
/// Goes back to how it was before `tick` was simulated.
REPRISE_API reprise_status reprise_world_rewind(reprise_world* world, reprise_tick tick);
/// Promises never to rewind to before `tick`, which frees that history and confirms its cues.
REPRISE_API reprise_status reprise_world_confirm(reprise_world* world, reprise_tick tick);
/// Runs the systems' `dispose`. Afterwards the world can only be read and polled.
REPRISE_API reprise_status reprise_world_dispose(reprise_world* world);

/// Fills `info`, whose `struct_size` is set.
REPRISE_API reprise_status reprise_world_get_info(reprise_world* world, reprise_world_info* info);
/// A context that reads the world between steps. It is borrowed, and lasts as long as the world.
REPRISE_API reprise_status reprise_world_context(reprise_world* world, reprise_context** context);
/// Two hashes of the state. The checksum rehashes only what changed; compare it only between equal versions of the
/// library. The digest is computed from the whole logical state, and files store it.
REPRISE_API reprise_status reprise_world_checksum(reprise_world* world, uint64_t* checksum);
REPRISE_API reprise_status reprise_world_digest(reprise_world* world, uint64_t* digest);
/// The first difference between two worlds of one game, in the thread's buffer; `REPRISE_NO` if there is none.
REPRISE_API reprise_status reprise_world_difference(reprise_world* left, reprise_world* right, const char** text);

/// Makes input for any world with this game and number of players: nothing held, no events, and every player connected.
REPRISE_API reprise_status reprise_input_create(reprise_world* world, reprise_input** input);
/// These set and read what a player holds, which carries over to later ticks. The pointer lasts until the input next
/// changes.
REPRISE_API reprise_status reprise_input_set_held(reprise_input* input, int32_t player, reprise_type type,
                                                  const void* held, uint32_t size);
REPRISE_API reprise_status reprise_input_held(reprise_input* input, int32_t player, reprise_type type,
                                              const void** held);
/// These set and read whether a player is in the match. `connected` is 0 or 1.
REPRISE_API reprise_status reprise_input_set_connected(reprise_input* input, int32_t player, uint32_t connected);
REPRISE_API reprise_status reprise_input_connected(reprise_input* input, int32_t player);
/// Adds a one-shot event. Fails if no system reads its type, or if the player has 16 already.
REPRISE_API reprise_status reprise_input_add_event(reprise_input* input, int32_t player, reprise_type type,
                                                   const void* event, uint32_t size);
/// As `reprise_player_next_event`.
REPRISE_API reprise_status reprise_input_next_event(reprise_input* input, reprise_type type, uint32_t* cursor,
                                                    int32_t* player, const void** event);
/// Call it after each step, since events must not carry over.
REPRISE_API reprise_status reprise_input_clear_events(reprise_input* input);

/// Names a cue or a view in a way that survives rollback.
typedef struct reprise_cue_key {
    reprise_tick tick;   ///< When it was made; -1 in `initialize`.
    uint32_t occurrence; ///< Numbers those that share a tick, type and key, from 0.
    reprise_id type;     ///< The `reprise_type_id` of the cue, or of the view's kind.
    uint64_t key;        ///< From the game.
} reprise_cue_key;

/// A cue is reported as predicted, and later as either confirmed or cancelled.
enum { REPRISE_CUE_PREDICTED = 0, REPRISE_CUE_CONFIRMED = 1, REPRISE_CUE_CANCELLED = 2 };
/// What has happened to one cue.
typedef struct reprise_cue_event {
    reprise_cue_key key;
    uint32_t state;
    uint32_t size; ///< Of `cue`.
    const void* cue;
} reprise_cue_event;

/// A view is rebound when, after a rollback, it belongs to another handle.
enum { REPRISE_VIEW_VANISHED = 0, REPRISE_VIEW_APPEARED = 1, REPRISE_VIEW_REBOUND = 2 };
/// What has happened to one view.
typedef struct reprise_view_event {
    reprise_cue_key key;
    reprise_entity entity; ///< If it has vanished, the last handle that was reported.
    uint32_t change;
    uint32_t reserved; ///< 0.
} reprise_view_event;

/// A limit that was reached, a rule that was broken or a callback that failed. Play went on.
typedef struct reprise_fault {
    reprise_tick tick; ///< -1 in `initialize`.
    const char* system;
    const char* message;
} reprise_fault;

// Each of these arrays lasts until the world changes or the same function is called for it again.

/// What has happened to cues since the last call.
REPRISE_API reprise_status reprise_world_poll_cues(reprise_world* world, const reprise_cue_event** events,
                                                   uint32_t* count);
/// How the views differ from those at the last call; first those that vanished. Call it after a rollback has caught up.
REPRISE_API reprise_status reprise_world_poll_views(reprise_world* world, const reprise_view_event** events,
                                                    uint32_t* count);
/// The latest 256 faults of the present timeline, oldest first; at most 16 for one tick.
REPRISE_API reprise_status reprise_world_faults(reprise_world* world, const reprise_fault** faults, uint32_t* count);
/// The same for notices: what is worth knowing but fails no check, such as a graph that restarted after an edit.
REPRISE_API reprise_status reprise_world_notices(reprise_world* world, const reprise_fault** notices, uint32_t* count);

/// How many faults the present timeline has had in all.
REPRISE_API reprise_status reprise_world_fault_count(reprise_world* world, uint64_t* count);

// NOLINTEND(modernize-*,readability-identifier-naming)

#endif
