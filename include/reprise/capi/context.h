#ifndef REPRISE_CAPI_CONTEXT_H
#define REPRISE_CAPI_CONTEXT_H

#include <reprise/capi/game.h>

// NOLINTBEGIN(modernize-*,readability-identifier-naming)

// What can be done with a context. A callback needs the access that a function names, and may use only its own context,
// on its own thread. A world's context may read everything and change nothing. docs/ecs.md has the rules.
//
// A pointer into the world lasts until the system returns, or, for an application, until the world next changes. A tag
// has no bytes: its pointer only shows that it is there.

/// One component of a new entity.
typedef struct reprise_part {
    reprise_type type;
    uint32_t size;
    const void* value;
} reprise_part;

/// The entities of one table, and their components side by side. Set `cursor` to 0 to begin.
typedef struct reprise_span {
    uint32_t cursor;
    uint32_t count; ///< At least 1.
    const reprise_entity* entities;
    void* columns[REPRISE_MAX_TERMS]; ///< By term. Null if it gives none, and for a component of the library.
} reprise_span;

/// Moves `span` to the next table of a `GROUP`; `REPRISE_NO` after the last. It journals the whole columns of the terms
/// that write. Do not change any other column.
REPRISE_API reprise_status reprise_group_next(reprise_context* context, uint32_t access, reprise_span* span);
/// The same for one entity, journalling only its row; `REPRISE_NO` if it is not in the group.
REPRISE_API reprise_status reprise_group_find(reprise_context* context, uint32_t access, reprise_entity entity,
                                              reprise_span* span);
/// As `reprise_group_next`, for a world's context, with terms that do not write.
REPRISE_API reprise_status reprise_query_next(reprise_context* context, const reprise_term* terms, uint32_t term_count,
                                              reprise_span* span);

/// An entity's component; `REPRISE_NO` if it is absent or disabled, or the handle is stale. Needs `READ`. To ask only
/// whether it is there, pass a null `value`.
REPRISE_API reprise_status reprise_component_read(reprise_context* context, reprise_entity entity, reprise_type type,
                                                  const void** value);
/// The same, journalled and to be changed. Needs `WRITE`.
REPRISE_API reprise_status reprise_component_write(reprise_context* context, reprise_entity entity, reprise_type type,
                                                   void** value);
/// A resource. These need `READ_RESOURCE` and `WRITE_RESOURCE`.
REPRISE_API reprise_status reprise_resource_read(reprise_context* context, reprise_type type, const void** value);
REPRISE_API reprise_status reprise_resource_write(reprise_context* context, reprise_type type, void** value);
/// A `LOCAL`, or the `reprise_random` of a `RANDOM`.
REPRISE_API reprise_status reprise_local_read(reprise_context* context, uint32_t access, const void** value);
REPRISE_API reprise_status reprise_local_write(reprise_context* context, uint32_t access, void** value);
/// For a world's context: a local by its system and name, such as `Killer.living`.
REPRISE_API reprise_status reprise_local_find(reprise_context* context, const char* name, reprise_type type,
                                              const void** value);
/// The match's set-up. Needs `SETUP`.
REPRISE_API reprise_status reprise_setup_read(reprise_context* context, reprise_type type, const void** value);
/// What `reprise_game_add_content` added with this type; `REPRISE_NO` if there is none. It lasts as long as the world.
/// `size` may be null.
REPRISE_API reprise_status reprise_content_find(reprise_context* context, reprise_id id, reprise_type type,
                                                const void** value, uint32_t* size);

// Questions about entities, which need `READ_ENTITIES`. A stale handle is not alive, has no parent or children, and its
// clock is 0.

/// An entity is alive from the request to create it until the request to destroy it, even before these are applied.
REPRISE_API reprise_status reprise_entity_alive(reprise_context* context, reprise_entity entity);
/// How many entities are alive.
REPRISE_API reprise_status reprise_entity_count(reprise_context* context, uint32_t* count);
/// The parent; `REPRISE_NO` if it has none.
REPRISE_API reprise_status reprise_entity_parent(reprise_context* context, reprise_entity entity,
                                                 reprise_entity* parent);
/// Moves `child` to the next child of `parent`, or from null to the first; `REPRISE_NO` after the last.
REPRISE_API reprise_status reprise_entity_next_child(reprise_context* context, reprise_entity parent,
                                                     reprise_entity* child);
/// The time on the entity's own clock, and whether that clock is frozen on this tick.
REPRISE_API reprise_status reprise_entity_clock(reprise_context* context, reprise_entity entity, reprise_tick* clock);
REPRISE_API reprise_status reprise_entity_frozen(reprise_context* context, reprise_entity entity);
/// Whether the entity has this component, but disabled.
REPRISE_API reprise_status reprise_entity_disabled(reprise_context* context, reprise_entity entity, reprise_type type);

// Requests, which need `ENTITIES` and are applied in order when the system returns. A request on a stale handle is a
// fault, as in C++, and not an error.

/// A new entity with up to 64 components, whose handle is valid at once. `entity` may be null.
REPRISE_API reprise_status reprise_entity_create(reprise_context* context, const reprise_part* parts,
                                                 uint32_t part_count, reprise_entity* entity);
/// Destroys the entity and all its descendants. `REPRISE_NO`, and no fault, if it was not alive.
REPRISE_API reprise_status reprise_entity_destroy(reprise_context* context, reprise_entity entity);
/// Gives the entity a component, or replaces the value of the one that it has.
REPRISE_API reprise_status reprise_entity_add(reprise_context* context, reprise_entity entity, reprise_type type,
                                              const void* value, uint32_t size);
/// These do nothing if the entity has no such component. A disabled one keeps its value, and counts as absent.
REPRISE_API reprise_status reprise_entity_remove(reprise_context* context, reprise_entity entity, reprise_type type);
REPRISE_API reprise_status reprise_entity_enable(reprise_context* context, reprise_entity entity, reprise_type type);
REPRISE_API reprise_status reprise_entity_disable(reprise_context* context, reprise_entity entity, reprise_type type);
/// Makes `child` the last child of `parent`, or detaches it if that is null.
REPRISE_API reprise_status reprise_entity_set_parent(reprise_context* context, reprise_entity child,
                                                     reprise_entity parent);
/// Freezing stops the entity's clock for the next `ticks` ticks. Thawing lets it run again from the next tick.
REPRISE_API reprise_status reprise_entity_freeze(reprise_context* context, reprise_entity entity, reprise_tick ticks);
REPRISE_API reprise_status reprise_entity_thaw(reprise_context* context, reprise_entity entity);

/// Queues a copy for every receiver, and then calls every reaction. Needs `EMIT`.
REPRISE_API reprise_status reprise_message_emit(reprise_context* context, reprise_type type, const void* message,
                                                uint32_t size);
/// Takes the oldest message of a `RECEIVE` into `message`; `REPRISE_NO`, writing nothing, if none waits.
REPRISE_API reprise_status reprise_message_pop(reprise_context* context, uint32_t access, void* message, uint32_t size);

/// The number of player slots. Players count from 0.
REPRISE_API reprise_status reprise_player_count(reprise_context* context, int32_t* count);
/// Whether there is such a slot, and its player is in the match on this tick. Only for a callback, as are the next two.
REPRISE_API reprise_status reprise_player_connected(reprise_context* context, int32_t player);
/// What the player holds. Needs `INPUT`.
REPRISE_API reprise_status reprise_player_held(reprise_context* context, int32_t player, reprise_type type,
                                               const void** held);
/// This tick's next event of a type, by player; `REPRISE_NO` after the last. Set `cursor` to 0 to begin. Needs
/// `EVENTS`.
REPRISE_API reprise_status reprise_player_next_event(reprise_context* context, reprise_type type, uint32_t* cursor,
                                                     int32_t* player, const void** event);

/// Tells the application about an effect, such as a sound or a spark. A tick that is simulated again and emits the same
/// type and `key` has emitted the same cue. Needs `CUES`.
REPRISE_API reprise_status reprise_cue_emit(reprise_context* context, reprise_type type, const void* cue, uint32_t size,
                                            uint64_t key);
/// Gives the entity a view, so that the application shows it. `kind` is any type that tells the application what to
/// make; `key` is chosen as for a cue. Needs `VIEWS`.
REPRISE_API reprise_status reprise_view_show(reprise_context* context, reprise_entity entity, reprise_type kind,
                                             uint64_t key);
/// Reports a fault of the game's own, without ending the callback.
REPRISE_API reprise_status reprise_fault_report(reprise_context* context, const char* message);

// NOLINTEND(modernize-*,readability-identifier-naming)

#endif
