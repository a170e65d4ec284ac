#ifndef REPRISE_CAPI_GAME_H
#define REPRISE_CAPI_GAME_H

#include <reprise/capi/types.h>

// NOLINTBEGIN(modernize-*,readability-identifier-naming)

struct reprise_value;

/// The arguments of a callback. Members that do not apply are 0 or null. The pointers last until it returns.
typedef struct reprise_call {
    uint32_t struct_size;    ///< The library sets it. A later version may append members.
    reprise_tick tick;       ///< The tick that is being simulated or confirmed.
    reprise_tick clock;      ///< In a state or a node: the time on its entity's clock.
    int32_t player;          ///< The player that a controller follows, or whose input is predicted.
    reprise_entity entity;   ///< The actor whose state this is, the controller, or the entity that runs the graph.
    reprise_entity actor;    ///< The actor that a controller drives.
    void* data;              ///< The state's data, the controller's component, or the node's structure.
    reprise_id message_type; ///< Of `message`.
    const void* message;     ///< What is reacted to or handled, or what led to a state's change.
    const void* held;        ///< In a player's controller: what the player holds,
    const void* held_before; ///< and held a tick ago.
    const struct reprise_value* arguments; ///< Of a graph's function,
    struct reprise_value* result;          ///< and its result, whose kind is set.
    reprise_input* input;                  ///< In a session's callback. It is borrowed.
    reprise_tick ticks_ahead;              ///< In `predict`: the ticks since the last known input.
} reprise_call;

/// Every callback has this form. It returns `REPRISE_OK`; `REPRISE_NO`, if it is asked a question; or an error, which
/// in a simulation becomes a fault with the text of `reprise_error_message`, and play goes on. It must not unwind.
///
/// A callback of the simulation keeps no state outside the world, and reaches no handle but its context. Several
/// worlds may call it at once on their threads.
typedef reprise_status (*reprise_callback_function)(reprise_context* context, const reprise_call* call, void* user);

/// A function and what it is passed as `user`. With a null function, the callback is not set.
typedef struct reprise_callback {
    reprise_callback_function function;
    void* user;
} reprise_callback;

/// A callback for one type of message.
typedef struct reprise_handler {
    reprise_type message;
    reprise_callback callback;
} reprise_handler;

/// What a term asks of an entity. The first four give a column, and allow the same access by entity.
enum {
    REPRISE_TERM_READ = 0,
    REPRISE_TERM_WRITE = 1,
    REPRISE_TERM_MAYBE_READ = 2, ///< Requires nothing. Where the component is absent, the column is null.
    REPRISE_TERM_MAYBE_WRITE = 3,
    REPRISE_TERM_WITH = 4,
    REPRISE_TERM_WITHOUT = 5,
    REPRISE_TERM_ANY = 6 ///< Of neighbouring terms of this kind, the entity has at least one.
};
/// The most terms in a group.
#define REPRISE_MAX_TERMS 16

/// One component that a group asks about.
typedef struct reprise_term {
    uint32_t kind;
    reprise_type type;
} reprise_term;

/// The kinds of access. Those marked "named" need a name; those marked "untyped" take no type.
enum {
    REPRISE_ACCESS_READ = 0,           ///< Any entity's component.
    REPRISE_ACCESS_WRITE = 1,          ///< The same, for reading and writing.
    REPRISE_ACCESS_GROUP = 2,          ///< The entities that match `terms`. Untyped.
    REPRISE_ACCESS_READ_RESOURCE = 3,  ///< The world's one value of the type.
    REPRISE_ACCESS_WRITE_RESOURCE = 4, ///< The same, for reading and writing.
    REPRISE_ACCESS_LOCAL = 5,          ///< Private state, kept in the world. Named.
    REPRISE_ACCESS_RANDOM = 6,         ///< A local `reprise_random`, from the seed and the name. Named and untyped.
    REPRISE_ACCESS_SETUP = 7,          ///< The match's set-up. A game has one such type.
    REPRISE_ACCESS_INPUT = 8,          ///< What players hold. A game has one such type, of at most 256 bytes.
    REPRISE_ACCESS_EVENTS = 9,         ///< Players' one-shot events, of at most 256 bytes.
    REPRISE_ACCESS_EMIT = 10,          ///< Sends messages.
    REPRISE_ACCESS_RECEIVE = 11,       ///< A queue, in the world, of every such message. Named.
    REPRISE_ACCESS_CUES = 12,          ///< Emits cues, of at most 96 bytes.
    REPRISE_ACCESS_VIEWS = 13,         ///< Marks entities for the application to follow. Untyped, as are all below.
    REPRISE_ACCESS_READ_ENTITIES = 14, ///< Reads which entities live, their parents and children, and clocks.
    REPRISE_ACCESS_ENTITIES = 15,      ///< The same, and creates, destroys and changes entities.
    REPRISE_ACCESS_READ_ACTORS = 16,   ///< Reads any actor's state and informs; includes `READ_ENTITIES`.
    REPRISE_ACCESS_ACTORS = 17,        ///< The same, and sends commands.
    REPRISE_ACCESS_POSSESSION = 18,    ///< Assigns controllers to actors.
    REPRISE_ACCESS_MACHINES = 19,      ///< Delivers events to the actors of the kind `kind_name`. Named.
    REPRISE_ACCESS_READ_GRAPHS = 20,   ///< Reads running graphs.
    REPRISE_ACCESS_GRAPHS = 21         ///< The same, and starts, stops and drives them.
};

/// One thing that callbacks may touch, as a field of a C++ system is. Functions that take an `access` mean its index
/// in the array that declared it.
typedef struct reprise_access {
    uint32_t kind;
    reprise_type type;
    const char* name;          ///< An identifier, under which saves store its state.
    const reprise_term* terms; ///< Only for `GROUP`.
    uint32_t term_count;
    const char* kind_name; ///< Only for `MACHINES`.
} reprise_access;

/// A system: callbacks, and what they may touch. It has at least one callback.
typedef struct reprise_system_desc {
    uint32_t struct_size;
    const char* name;
    const reprise_access* access;
    uint32_t access_count;
    reprise_callback initialize;      ///< Once, for a new world; not for one that is loaded or cloned.
    reprise_callback run;             ///< On every step.
    reprise_callback dispose;         ///< When the world ends, last system first.
    const reprise_handler* reactions; ///< Each is called as soon as its message is emitted.
    uint32_t reaction_count;
} reprise_system_desc;

/// Starts a game. Saves, replays and peers of a game with another name are refused.
///
/// Systems run in the order in which they are added. An addition that fails changes nothing. The game is complete once
/// a world, a replay, a sync test or a session has been made from it: then nothing more can be added.
REPRISE_API reprise_status reprise_game_create(const char* name, reprise_game** game);
/// The library calls `release(user)` once the game and everything made from it are destroyed, within the last
/// `reprise_destroy`. No callback of the game runs after that. `release` must not call the library.
REPRISE_API reprise_status reprise_game_on_release(reprise_game* game, void (*release)(void* user), void* user);
/// Appends a system.
REPRISE_API reprise_status reprise_game_add_system(reprise_game* game, const reprise_system_desc* desc);
/// Declares a component that is created but that no access names, such as one for the application alone.
REPRISE_API reprise_status reprise_game_declare(reprise_game* game, reprise_type component);
/// Declares that a system, or a local such as `Killer.living`, was renamed. Old files then load whole and play the
/// same. Declare changes in the order in which they were made.
REPRISE_API reprise_status reprise_game_renamed(reprise_game* game, const char* from, const char* to);
/// Declares that a component, a resource, a system, a local or an event was removed on purpose, so that loading may
/// throw its data away.
REPRISE_API reprise_status reprise_game_dropped(reprise_game* game, const char* name);
/// Adds content, which systems read with `reprise_content_find`: a value, or with `REPRISE_TYPE_NONE` any bytes. Saves,
/// replays and peers notice when it changes. Fails if the name is taken, is empty or starts with `#`.
REPRISE_API reprise_status reprise_game_add_content(reprise_game* game, const char* name, reprise_type type,
                                                    const void* value, uint32_t size);

// NOLINTEND(modernize-*,readability-identifier-naming)

#endif
