#ifndef REPRISE_CAPI_GRAPHS_H
#define REPRISE_CAPI_GRAPHS_H

#include <reprise/capi/game.h>
#include <reprise/capi/math.h>

// NOLINTBEGIN(modernize-*,readability-identifier-naming)

// StateScript graphs; docs/script.md has the rules. A graph or a template is identified by the id of its file's name.

/// A handle to one running graph. It may be kept in the world, and finds nothing once that has ended.
typedef struct reprise_instance {
    reprise_entity entity;
    uint32_t serial; ///< 0 in the null handle.
} reprise_instance;

/// The kinds of a graph's values.
enum {
    REPRISE_VALUE_BOOL = 0,
    REPRISE_VALUE_INT = 1,
    REPRISE_VALUE_FIXED = 2,
    REPRISE_VALUE_VEC2 = 3,
    REPRISE_VALUE_VEC3 = 4,
    REPRISE_VALUE_TEXT = 5,
    REPRISE_VALUE_ENTITY = 6
};

/// The value of a variable, an argument or a result.
typedef struct reprise_value {
    uint32_t kind;
    uint32_t text_size; ///< In bytes. A variable keeps at most 255.
    union {
        int64_t integer; ///< Also a bool, as 0 or 1.
        reprise_fixed fixed;
        reprise_vec2 vec2;
        reprise_vec3 vec3;
        const char* text; ///< It need not end with a zero. A function's result is copied when it has returned.
        reprise_entity entity;
    } as;
} reprise_value;

/// A field of a node's structure that a graph may give.
typedef struct reprise_property {
    const char* name;
    const char* help; ///< Optional, as all help is.
} reprise_property;

/// A game's own node: an action, if it has `act`, or else a state.
typedef struct reprise_node_desc {
    uint32_t struct_size;
    reprise_type type; ///< A structure of at most 256 bytes, or none: its properties and a state's data.
    const char* name;
    const char* help;
    const reprise_property* properties; ///< If an action lists none, all its fields are properties.
    uint32_t property_count;
    const char* const* outputs; ///< Besides those of every state. An action that lists none has `Out`.
    uint32_t output_count;
    const reprise_access* access;
    uint32_t access_count;
    reprise_callback act;
    reprise_callback begin;
    reprise_callback update; ///< A state without it costs nothing while it waits.
    reprise_callback end;    ///< Follows every begin exactly once.
} reprise_node_desc;

/// A game's own function for expressions. If its callback fails, the result is zero.
typedef struct reprise_function_desc {
    uint32_t struct_size;
    uint32_t result; ///< A kind of value.
    const char* name;
    const char* help;
    const uint32_t* parameters; ///< Up to 16 kinds of value.
    uint32_t parameter_count;
    const reprise_access* access; ///< With any that changes something, it is refused wherever a graph only reads.
    uint32_t access_count;
    reprise_callback call;
} reprise_function_desc;

/// What a game adds to the standard nodes and functions, and the structures that its graphs may name.
typedef struct reprise_library_desc {
    uint32_t struct_size;
    const reprise_type* components; ///< Also `REPRISE_TYPE_READER`, for nodes that read input commands.
    uint32_t component_count;
    const reprise_type* messages;
    uint32_t message_count;
    const reprise_type* cues;
    uint32_t cue_count;
    const reprise_node_desc* nodes;
    uint32_t node_count;
    const reprise_function_desc* functions;
    uint32_t function_count;
} reprise_library_desc;

/// A file in memory, under its path within the content folder.
typedef struct reprise_file {
    const char* name;
    const void* bytes;
    uint32_t size;
} reprise_file;

/// Where graphs and templates are read from: `files` first, and then `folder`. Either may be left out.
typedef struct reprise_sources {
    uint32_t struct_size;
    const char* folder;
    const reprise_file* files;
    uint32_t file_count;
} reprise_sources;

/// Gives the game its one library, before any graph or template.
REPRISE_API reprise_status reprise_game_add_library(reprise_game* game, const reprise_library_desc* desc);
/// Compiles the file `name` into the content, with the graphs and templates that it refers to, or fails with every
/// error. Add first whatever else it names: command lists, instruction sets and content.
REPRISE_API reprise_status reprise_game_add_graph(reprise_game* game, const reprise_sources* sources, const char* name);
REPRISE_API reprise_status reprise_game_add_template(reprise_game* game, const reprise_sources* sources,
                                                     const char* name);
/// Appends the system that gives graphs their turn, usually after the actors.
REPRISE_API reprise_status reprise_game_add_graph_system(reprise_game* game);
/// The text of a `catalogue.json`, for `reprise check` and the studio, in the thread's buffer.
REPRISE_API reprise_status reprise_game_catalogue(reprise_game* game, const char** text);

// These need `READ_GRAPHS`. Here and below, an instance that has ended gives `REPRISE_NO`.

/// The entity's oldest instance of a graph. A graph that the content lacks is a fault within a step, and elsewhere
/// `REPRISE_ERROR_ARGUMENT`.
REPRISE_API reprise_status reprise_graph_find(reprise_context* context, reprise_entity entity, reprise_id graph,
                                              reprise_instance* instance);
/// Whether it runs.
REPRISE_API reprise_status reprise_graph_running(reprise_context* context, const reprise_instance* instance);
/// The ids of its active states, one to a line, in the thread's buffer. For tools: it allocates.
REPRISE_API reprise_status reprise_graph_active(reprise_context* context, const reprise_instance* instance,
                                                const char** ids);
/// A variable's value, with its overrides. Fails if the variable's `access` forbids reading. Copy its text, which lasts
/// only until the variable changes, a graph starts or ends, or the callback returns; for an application, until the
/// world next changes or this is called again.
REPRISE_API reprise_status reprise_graph_get(reprise_context* context, const reprise_instance* instance,
                                             const char* variable, reprise_value* value);

// These need `GRAPHS`.

/// A new instance on any living entity. Its entries are pulsed on the entity's next turn. `instance` may be null.
/// It gives `REPRISE_NO` for a dead entity. It also does so, with a fault, for an unknown graph or if the entity has
/// too many instances.
REPRISE_API reprise_status reprise_graph_start(reprise_context* context, reprise_entity entity, reprise_id graph,
                                               reprise_instance* instance);
/// These end one instance, or all instances of an entity, at once, and release everything that they hold.
REPRISE_API reprise_status reprise_graph_stop(reprise_context* context, const reprise_instance* instance);
REPRISE_API reprise_status reprise_graph_stop_all(reprise_context* context, reprise_entity entity);
/// Pulses a named entry now. An unknown one is a fault.
REPRISE_API reprise_status reprise_graph_pulse(reprise_context* context, const reprise_instance* instance,
                                               const char* entry);
/// Writes a variable's base value, to which overrides still apply. Fails if the variable's `access` forbids writing, or
/// if the value is of another kind.
REPRISE_API reprise_status reprise_graph_set(reprise_context* context, const reprise_instance* instance,
                                             const char* variable, const reprise_value* value);
/// Creates an entity from a template, and starts its graphs. `key` is that of its view. `entity` may be null.
/// `REPRISE_NO`, with a fault, for an unknown template.
REPRISE_API reprise_status reprise_graph_spawn(reprise_context* context, reprise_id from, uint64_t key,
                                               reprise_entity* entity);

// These are for a node's callbacks, and take effect when it returns, pulses first.

/// Pulses one of the node's own outputs. An unknown one is a fault.
REPRISE_API reprise_status reprise_node_pulse(reprise_context* context, const char* output);
/// These end a state, as completed or as aborted.
REPRISE_API reprise_status reprise_node_finish(reprise_context* context);
REPRISE_API reprise_status reprise_node_abort(reprise_context* context);
/// A state's next `update` comes in `ticks` ticks.
REPRISE_API reprise_status reprise_node_sleep(reprise_context* context, reprise_tick ticks);

// NOLINTEND(modernize-*,readability-identifier-naming)

#endif
