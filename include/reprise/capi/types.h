#ifndef REPRISE_CAPI_TYPES_H
#define REPRISE_CAPI_TYPES_H

#include <reprise/capi/base.h>

// NOLINTBEGIN(modernize-*,readability-identifier-naming)

/// A described type. It lasts as long as the process and serves every game and thread. Equal descriptions give equal
/// numbers; the numbers themselves differ between runs, so keep none in a world.
typedef uint32_t reprise_type;
enum {
    REPRISE_TYPE_NONE = 0,
    REPRISE_TYPE_BOOL = 1, ///< One byte, which is 0 or 1.
    REPRISE_TYPE_INT8 = 2,
    REPRISE_TYPE_INT16 = 3,
    REPRISE_TYPE_INT32 = 4,
    REPRISE_TYPE_INT64 = 5,
    REPRISE_TYPE_UINT8 = 6,
    REPRISE_TYPE_UINT16 = 7,
    REPRISE_TYPE_UINT32 = 8,
    REPRISE_TYPE_UINT64 = 9,
    REPRISE_TYPE_FLOAT = 10, ///< docs/determinism.md says what is safe.
    REPRISE_TYPE_DOUBLE = 11,
    REPRISE_TYPE_FIXED = 12,    ///< `reprise_fixed`
    REPRISE_TYPE_VEC2 = 13,     ///< `reprise_vec2`
    REPRISE_TYPE_VEC3 = 14,     ///< `reprise_vec3`
    REPRISE_TYPE_ENTITY = 15,   ///< `reprise_entity`
    REPRISE_TYPE_REF = 16,      ///< The `reprise_id` of a piece of content, or 0. Files store the name.
    REPRISE_TYPE_RANDOM = 17,   ///< `reprise_random`
    REPRISE_TYPE_PAD = 18,      ///< `reprise_pad`
    REPRISE_TYPE_INSTANCE = 19, ///< `reprise_instance`
    REPRISE_TYPE_PLAYER = 20,   ///< A component, which is an `int32_t`: the player that a controller follows.

    // Components of the library. They can be added, removed and named in terms, but their bytes cannot be read and no
    // structure can hold one. They are added with their default value, unless noted.
    REPRISE_TYPE_READER = 32, ///< One player's input commands.
    REPRISE_TYPE_ACTOR = 33,  ///< An actor's commands and informs.
    REPRISE_TYPE_MACHINE =
        34,                 ///< An actor's state. It is added with the `reprise_id` of its instructions as its value.
    REPRISE_TYPE_VIEW = 35, ///< Only `reprise_view_show` adds it. Removing it makes the view vanish.

    // Messages and cues that only the library sends.
    REPRISE_TYPE_CREATED = 48,       ///< `reprise_entity`: it now has the components that it was created with.
    REPRISE_TYPE_DESTROYED = 49,     ///< `reprise_entity`: it is about to go, and a reaction can still read it.
    REPRISE_TYPE_STATE_CHANGED = 50, ///< `reprise_state_changed`
    // The next three may also be read as a `reprise_large_actor_message`.
    REPRISE_TYPE_EXECUTED = 51, ///< `reprise_actor_message`: a state has handled this command.
    REPRISE_TYPE_IGNORED = 52,  ///< `reprise_actor_message`: none did before its expiry.
    REPRISE_TYPE_INFORMED = 53, ///< `reprise_actor_message`: the actor has given this inform.
    REPRISE_TYPE_TIMEOUT = 54,  ///< Has no fields. It is sent to a state, not to the world.
    REPRISE_TYPE_LOGGED = 55    ///< The cue of a graph's `Log` node. Read it with `reprise_type_text`.
};

/// One member of a structure. Its name is an identifier.
typedef struct reprise_field {
    const char* name;
    reprise_type type;
    uint32_t offset;
} reprise_field;

/// A structure, whose members are naturally aligned. Bytes that are neither a field nor the padding between fields
/// are refused, since they would not be saved.
typedef struct reprise_struct_desc {
    uint32_t struct_size;
    uint32_t size; ///< Up to 16 MiB. Without fields it is a tag, whose size is 0 or 1, here and wherever it is passed.
    const char* name; ///< Files identify the type by it. It does not start with `reprise.`.
    const reprise_field* fields;
    uint32_t field_count;
    const void* defaults; ///< `size` bytes: its default value. If null, each field has the default of its type.
} reprise_struct_desc;

/// One named value of an enumeration.
typedef struct reprise_enumerator {
    const char* name;
    int64_t value;
} reprise_enumerator;

/// Describes a structure. It hashes and saves as a C++ one with the same names does. Types nest at most 32 deep.
REPRISE_API reprise_status reprise_type_struct(const reprise_struct_desc* desc, reprise_type* type);
/// Describes an enumeration that is stored as the type `integer`. Files store its values by name. Its default is 0.
/// It may hold a value that has no name, but online input that does is sent as the first of `values`.
REPRISE_API reprise_status reprise_type_enum(const char* name, reprise_type integer, const reprise_enumerator* values,
                                             uint32_t count, reprise_type* type);
/// Describes `type`, a structure or an enumeration, as having had a field or a value called `name` that was removed on
/// purpose. Use the result in its place: loading then throws that data away, and otherwise refuses the file.
REPRISE_API reprise_status reprise_type_dropped(reprise_type type, const char* name, reprise_type* result);
/// Describes an `int32_t` from `least` to `most`, such as an index. A save or a peer that gives another value is
/// refused. Its default is the value nearest to 0. Files and digests treat it as a plain integer.
REPRISE_API reprise_status reprise_type_ranged(int32_t least, int32_t most, reprise_type* type);
/// Describes an array of at least one element.
REPRISE_API reprise_status reprise_type_array(reprise_type element, uint32_t length, reprise_type* type);
/// The types of the messages that the library sends when an entity has just got `component`, and when it is about to
/// lose it. Each message is a `reprise_entity`.
REPRISE_API reprise_status reprise_type_added(reprise_type component, reprise_type* type);
REPRISE_API reprise_status reprise_type_removed(reprise_type component, reprise_type* type);

/// The type's name, which lasts as long as the process; the id of that name; and its size. Null or 0 for no type.
REPRISE_API const char* reprise_type_name(reprise_type type);
REPRISE_API reprise_id reprise_type_id(reprise_type type);
REPRISE_API uint32_t reprise_type_size(reprise_type type);
/// A value as one line of readable text, such as `{x: 1.5, y: -2}`, in the thread's buffer.
REPRISE_API reprise_status reprise_type_text(reprise_type type, const void* value, uint32_t size, const char** text);

// NOLINTEND(modernize-*,readability-identifier-naming)

#endif
