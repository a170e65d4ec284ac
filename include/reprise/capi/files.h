#ifndef REPRISE_CAPI_FILES_H
#define REPRISE_CAPI_FILES_H

#include <reprise/capi/game.h>
#include <reprise/capi/world.h>

// NOLINTBEGIN(modernize-*,readability-identifier-naming)

// Saves, replays and the sync test; docs/sim.md has the rules. The files are those of C++ games.

/// Writes a replay as a match goes on. If it is never finished, the file still opens up to its last digest.
typedef struct reprise_recorder reprise_recorder;
/// Plays a replay in a world of its own.
typedef struct reprise_replay reprise_replay;
/// Finds state that does not roll back, by running worlds that are rewound and loaded beside one that is not.
typedef struct reprise_sync_test reprise_sync_test;

/// What a file is opened with. Null stands for all zero.
typedef struct reprise_load_options {
    uint32_t struct_size;
    reprise_tick history;          ///< Of the new world.
    uint32_t accept_other_content; ///< 1 turns the refusal of a file made with other content into a warning.
    /// With both at 1, as for reloading content that is being edited, a state or a variable that has no place in it is
    /// lost with a warning.
    uint32_t live_edit;
} reprise_load_options;

/// The library calls `check` for each world that comes from a save, a replay or a peer, with a context that reads it.
/// Any result but `REPRISE_OK` refuses that world. Use it to refuse states that the rules could never reach.
REPRISE_API reprise_status reprise_game_set_check(reprise_game* game, const reprise_callback* check);

/// The whole state, as the bytes of a save file, in the thread's buffer.
REPRISE_API reprise_status reprise_world_save(reprise_world* world, const void** bytes, uint64_t* size);
/// A new world that continues exactly as the saved one would. Any bytes are safe to pass. `warnings`, which may be
/// null, gets what was left out, one to a line, in the thread's buffer.
REPRISE_API reprise_status reprise_world_load(reprise_game* game, const void* bytes, uint64_t size,
                                              const reprise_load_options* options, reprise_world** world,
                                              const char** warnings);

/// How often a replay holds more than input. Null stands for all zero.
typedef struct reprise_record_options {
    uint32_t struct_size;
    reprise_tick digest_every;   ///< 0 means 30.
    reprise_tick keyframe_every; ///< 0 means 600.
} reprise_record_options;

/// Starts the file at `path` from `world` as it is now.
REPRISE_API reprise_status reprise_recorder_create(reprise_world* world, const char* path,
                                                   const reprise_record_options* options, reprise_recorder** recorder);
/// Adds the tick that `world` has just simulated with `input`, which is null if nothing was held. Fails unless that
/// is the replay's next.
REPRISE_API reprise_status reprise_recorder_record(reprise_recorder* recorder, reprise_input* input,
                                                   reprise_world* world);
/// Ends the file with the state of `world`, which must be at the replay's end.
REPRISE_API reprise_status reprise_recorder_finish(reprise_recorder* recorder, reprise_world* world);

/// Checks a whole replay and starts at its first tick. The rest is as for `reprise_world_load`.
REPRISE_API reprise_status reprise_replay_open(reprise_game* game, const void* bytes, uint64_t size,
                                               const reprise_load_options* options, reprise_replay** replay,
                                               const char** warnings);
/// Its world, which is borrowed and always has the same handle.
REPRISE_API reprise_status reprise_replay_world(reprise_replay* replay, reprise_world** world);
/// The world's tick at the start and at the end of the recording.
REPRISE_API reprise_status reprise_replay_range(reprise_replay* replay, reprise_tick* first, reprise_tick* last);
/// Simulates the next tick with its recorded input; `REPRISE_NO` at the end.
REPRISE_API reprise_status reprise_replay_step(reprise_replay* replay);
/// Copies the input of the latest step.
REPRISE_API reprise_status reprise_replay_input(reprise_replay* replay, reprise_input* input);
/// Brings the world to `tick`, through history or from the nearest keyframe.
REPRISE_API reprise_status reprise_replay_seek(reprise_replay* replay, reprise_tick tick);
/// Simulates to the end, and compares all that both the recording and the game have. It gives `REPRISE_ERROR_DESYNC`,
/// with the tick and the field, if the match plays differently; or else `REPRISE_ERROR_FAULT` if a tick had a fault.
REPRISE_API reprise_status reprise_replay_verify(reprise_replay* replay);

/// Starts a new match that rewinds `depth` ticks, from 1 to 600, on every tick. The options' history is not used.
REPRISE_API reprise_status reprise_sync_test_create(reprise_game* game, const reprise_world_options* options,
                                                    reprise_tick depth, reprise_sync_test** test);
/// The world that is rewound, which is borrowed and always has the same handle.
REPRISE_API reprise_status reprise_sync_test_world(reprise_sync_test* test, reprise_world** world);
/// Simulates one more tick; with a null `input` nothing is held. From the first difference on it gives
/// `REPRISE_ERROR_DESYNC`, whose message names the tick, system, entity and field. From the first fault on it
/// gives `REPRISE_ERROR_FAULT`, whose message counts them and names the first; the tick is simulated all the same.
REPRISE_API reprise_status reprise_sync_test_step(reprise_sync_test* test, reprise_input* input);
/// Compares all state, which also finds writes that went around the journal. Call it at the end. It fails as
/// a step does.
REPRISE_API reprise_status reprise_sync_test_compare_fully(reprise_sync_test* test);

// NOLINTEND(modernize-*,readability-identifier-naming)

#endif
