#ifndef REPRISE_CAPI_ACTORS_H
#define REPRISE_CAPI_ACTORS_H

#include <reprise/capi/game.h>

// NOLINTBEGIN(modernize-*,readability-identifier-naming)

// Controllers decide and actors execute; docs/actor.md and docs/fsm.md have the rules. An actor is an entity with a
// `REPRISE_TYPE_ACTOR` and a `REPRISE_TYPE_MACHINE`. Commands, informs and events are structures of at most 128 bytes.

/// A command or an inform of at most 48 bytes. Copying a larger one into it is refused.
typedef struct reprise_payload {
    reprise_id type;
    uint64_t value[6]; ///< Its bytes.
} reprise_payload;

/// A command or an inform of any size.
typedef struct reprise_large_payload {
    reprise_id type;
    uint64_t value[16];
    uint64_t size; ///< Of its type.
} reprise_large_payload;

/// The message about a command or an inform of at most 48 bytes. The next structure starts with the same bytes.
typedef struct reprise_actor_message {
    reprise_entity actor;
    reprise_payload payload;
} reprise_actor_message;

/// The same for any size.
typedef struct reprise_large_actor_message {
    reprise_entity actor;
    reprise_large_payload payload;
} reprise_large_actor_message;

/// The message that is sent when a machine has started, or has finished a transition, a push or a pop.
typedef struct reprise_state_changed {
    reprise_entity entity;
    reprise_id from; ///< The id of the innermost state's name; 0 at the start.
    reprise_id to;
} reprise_state_changed;

/// A kind of actor: what its states may touch, and the messages that it knows.
typedef struct reprise_actors_desc {
    uint32_t struct_size;
    const char* name;
    const reprise_access* access; ///< States have `READ_ACTORS` besides, and may send to their own actor.
    uint32_t access_count;
    const reprise_type* commands;
    uint32_t command_count;
    const reprise_type* informs;
    uint32_t inform_count;
    const reprise_type* events; ///< For `reprise_machine_deliver`.
    uint32_t event_count;
} reprise_actors_desc;

/// How a rule changes the state: it goes to another, suspends the current states and enters another, or resumes the
/// suspended states.
enum { REPRISE_STEP_TRANSIT = 0, REPRISE_STEP_PUSH = 1, REPRISE_STEP_POP = 2 };

/// A declared transition. Of several, the first that applies is taken.
typedef struct reprise_rule {
    reprise_type message; ///< A command, an event or `REPRISE_TYPE_TIMEOUT`. With none it is tried on every tick.
    uint32_t step;
    const char* target;     ///< Not for a pop.
    reprise_callback guard; ///< If there is one, it must return `REPRISE_OK`.
} reprise_rule;

/// One state. Everything but its name is optional.
typedef struct reprise_state_desc {
    uint32_t struct_size;
    const char* name;
    const char* parent;     ///< The state that it is nested in.
    uint32_t initial;       ///< 1 makes it the initial state among its siblings, in place of the first.
    reprise_tick timeout;   ///< It is sent `REPRISE_TYPE_TIMEOUT` this many ticks after each entry.
    reprise_type data_type; ///< A structure that lives in the machine. Its callbacks get it, except for guards.
    uint32_t data_size;
    const void* data; ///< The value that the data has on each entry.
    reprise_callback enter;
    reprise_callback exit;
    reprise_callback update;
    reprise_callback suspend;
    reprise_callback resume;
    const reprise_handler* handlers; ///< They come before the rules. One that returns `REPRISE_NO` lets it bubble up.
    uint32_t handler_count;
    const reprise_rule* rules;
    uint32_t rule_count;
} reprise_state_desc;

/// What runs on the way between two states, after the exits and before the entries.
typedef struct reprise_transition {
    const char* from;
    const char* to;
    reprise_callback callback;
} reprise_transition;

/// An instruction set: the states of one kind of actor.
typedef struct reprise_instructions_desc {
    uint32_t struct_size;
    const char* name;      ///< In the content.
    const char* kind_name; ///< Of a kind that has been added.
    const reprise_state_desc* states;
    uint32_t state_count;
    const reprise_transition* transitions;
    uint32_t transition_count;
    reprise_callback default_action;     ///< Of innermost states without an `update`.
    reprise_callback default_transition; ///< Of pairs without a transition.
} reprise_instructions_desc;

/// A kind of controller: all entities that have `component`, which holds each controller's state. Its callbacks have
/// `READ_ACTORS`, and may send to their actor, flush it and detach themselves.
typedef struct reprise_controllers_desc {
    uint32_t struct_size;
    reprise_type component;
    const reprise_access* access; ///< Its senses: they change nothing but their own locals and cues.
    uint32_t access_count;
    uint32_t decides_while_frozen; ///< 0 or 1.
    reprise_callback decide;       ///< On each tick that it drives an actor that is not frozen.
    reprise_callback possessed;    ///< Optional: before that, when it gains or regains an actor.
    reprise_callback released;     ///< Optional: when it loses one, also by being destroyed or removed.
} reprise_controllers_desc;

/// The controllers with a `REPRISE_TYPE_PLAYER`, which have the access of any controller.
typedef struct reprise_player_controllers_desc {
    uint32_t struct_size;
    reprise_type held; ///< The game's type of `INPUT`. A disconnected player holds its default.
    const reprise_access* access;
    uint32_t access_count;
    /// It is called on each tick, even while the actor is frozen. A controller that takes over an actor sees each held
    /// button as newly pressed, and one that loses an actor sees each as released.
    reprise_callback steer;
} reprise_player_controllers_desc;

/// Appends the system that gives each actor of a kind its turn. Controllers go before it.
REPRISE_API reprise_status reprise_game_add_actors(reprise_game* game, const reprise_actors_desc* desc);
/// Adds an instruction set to the content, or fails with every problem in it.
REPRISE_API reprise_status reprise_game_add_instructions(reprise_game* game, const reprise_instructions_desc* desc);
/// Appends the system that gives each controller of a kind its turn.
REPRISE_API reprise_status reprise_game_add_controllers(reprise_game* game, const reprise_controllers_desc* desc);
/// Appends the system that gives players' controllers their turn.
REPRISE_API reprise_status reprise_game_add_player_controllers(reprise_game* game,
                                                               const reprise_player_controllers_desc* desc);

/// How a command affects those that wait. `JUMP` goes before them, and `FLUSH` also drops every command that was sent
/// before it.
enum { REPRISE_INTERRUPT_NONE = 0, REPRISE_INTERRUPT_JUMP = 1, REPRISE_INTERRUPT_FLUSH = 2 };

/// How a command is queued. Ticks count the actor's own clock. Null stands for all zero.
typedef struct reprise_send_options {
    uint32_t struct_size;
    reprise_tick delay;  ///< It is not offered until this many ticks from now.
    reprise_tick expiry; ///< While no state handles it, it is offered again on this many further ticks.
    int32_t priority;    ///< Higher ones go first. It fits 16 bits.
    uint32_t interrupt;
    uint32_t replace; ///< 1 drops any waiting command of the same type.
} reprise_send_options;

/// Queues a command; `REPRISE_NO` if it was dropped. Needs `ACTORS`, unless it is the callback's own actor.
REPRISE_API reprise_status reprise_actor_send(reprise_context* context, reprise_entity actor, reprise_type type,
                                              const void* command, uint32_t size, const reprise_send_options* options);
/// Drops the commands that wait. It needs the same access.
REPRISE_API reprise_status reprise_actor_flush(reprise_context* context, reprise_entity actor);
/// For a state's callback: sends an inform to the actor's controller and to the world.
REPRISE_API reprise_status reprise_actor_inform(reprise_context* context, reprise_type type, const void* inform,
                                                uint32_t size);
/// Copies the next inform of the actor's last tick that has this type, or any type for `REPRISE_TYPE_NONE`;
/// `REPRISE_NO` after the last. Set `cursor` to 0 to begin. Needs `READ_ACTORS`. With a null `cursor` it gives the
/// first; `inform` may be null too.
REPRISE_API reprise_status reprise_actor_next_inform(reprise_context* context, reprise_entity actor, reprise_type type,
                                                     uint32_t* cursor, reprise_payload* inform);
/// The same for informs of any size.
REPRISE_API reprise_status reprise_actor_next_large_inform(reprise_context* context, reprise_entity actor,
                                                           reprise_type type, uint32_t* cursor,
                                                           reprise_large_payload* inform);

// These read any machine, and need `READ_ACTORS`. They give `REPRISE_NO` if the entity has no machine, or it has not
// started.

/// The name of the innermost current state, which lasts as long as the world.
REPRISE_API reprise_status reprise_machine_state(reprise_context* context, reprise_entity entity, const char** state);
/// Whether `state` is the current state or one of its ancestors. A name that no instruction set has is a fault within a
/// step, and elsewhere `REPRISE_ERROR_ARGUMENT`.
REPRISE_API reprise_status reprise_machine_in(reprise_context* context, reprise_entity entity, const char* state);
/// The data of the innermost current state with this type of data. It is a pointer into the world, and lasts at most
/// until the machine next runs.
REPRISE_API reprise_status reprise_machine_data(reprise_context* context, reprise_entity entity, reprise_type type,
                                                const void** data);

// These are for a state's callbacks. Changes happen in order once it has returned; an unknown state is a fault.

/// `transit` goes to a state. `push` suspends the current states and enters another. `pop` resumes the states that were
/// suspended last.
REPRISE_API reprise_status reprise_machine_transit(reprise_context* context, const char* state);
REPRISE_API reprise_status reprise_machine_push(reprise_context* context, const char* state);
REPRISE_API reprise_status reprise_machine_pop(reprise_context* context);
/// Switches to another instruction set of the same kind of actor.
REPRISE_API reprise_status reprise_machine_use(reprise_context* context, reprise_id instructions);
/// Makes the callback's own state time out in `ticks`, or never if that is 0 or less.
REPRISE_API reprise_status reprise_machine_set_timeout(reprise_context* context, reprise_tick ticks);
/// Ticks of the entity's clock since that state was entered, without those spent suspended.
REPRISE_API reprise_status reprise_machine_elapsed(reprise_context* context, reprise_tick* ticks);
/// During a change, the innermost states before and after it; empty where there is none.
REPRISE_API reprise_status reprise_machine_change(reprise_context* context, const char** from, const char** to);

/// Offers an event to an actor's states at once, through a `MACHINES` access. `REPRISE_NO` if none handled it, or if it
/// had to be queued behind a running callback of that machine.
REPRISE_API reprise_status reprise_machine_deliver(reprise_context* context, uint32_t access, reprise_entity entity,
                                                   reprise_type type, const void* event, uint32_t size);

// These need `POSSESSION`. Changes take effect just before the first controller's or actor's turn of a tick.

/// Both make `controller` drive `actor`. `attach` replaces the present driver. `push` suspends it until `controller` is
/// detached.
REPRISE_API reprise_status reprise_possession_attach(reprise_context* context, reprise_entity controller,
                                                     reprise_entity actor);
REPRISE_API reprise_status reprise_possession_push(reprise_context* context, reprise_entity controller,
                                                   reprise_entity actor);
/// Takes `controller` off its actor's stack.
REPRISE_API reprise_status reprise_possession_detach(reprise_context* context, reprise_entity controller);
/// Puts each of two controllers where the other is.
REPRISE_API reprise_status reprise_possession_swap(reprise_context* context, reprise_entity first,
                                                   reprise_entity second);
/// The controller that drives an actor, and the actor that a controller drives; `REPRISE_NO` if there is none. Only for
/// a callback.
REPRISE_API reprise_status reprise_possession_controller_of(reprise_context* context, reprise_entity actor,
                                                            reprise_entity* controller);
REPRISE_API reprise_status reprise_possession_actor_of(reprise_context* context, reprise_entity controller,
                                                       reprise_entity* actor);

// NOLINTEND(modernize-*,readability-identifier-naming)

#endif
