#ifndef REPRISE_CAPI_BASE_H
#define REPRISE_CAPI_BASE_H

#include <stdint.h>

// NOLINTBEGIN(modernize-*,readability-identifier-naming)

// Rules for the whole interface:
// - Functions and callbacks use the platform's C calling convention (cdecl).
// - Text is UTF-8 and ends with a zero. Descriptions, values and text that are passed in are copied.
// - A value is passed as its type, its address and its size, which must be the type's. A null address with size 0
//   stands for the type's default value.
// - A structure that starts with `struct_size` may grow: set that to its `sizeof`, and whatever you do not use to 0.
//   The structures in one array have one size. All other structures never change.
// - Results are written through pointers, which must not be null unless a comment allows it. After `REPRISE_NO` or an
//   error they are 0 or null.
// - "The thread's buffer" holds a result until that thread next calls a function that uses the buffer.

#ifdef __cplusplus
#define REPRISE_C_LINKAGE extern "C"
#else
#define REPRISE_C_LINKAGE extern
#endif

/// Marks a function of the library.
#if defined(_WIN32) && defined(REPRISE_C_BUILDING)
#define REPRISE_API REPRISE_C_LINKAGE __declspec(dllexport)
#elif defined(_WIN32)
#define REPRISE_API REPRISE_C_LINKAGE __declspec(dllimport)
#else
#define REPRISE_API REPRISE_C_LINKAGE __attribute__((visibility("default")))
#endif

/// The version of these headers. A library serves every program of its major version and a minor one up to its own.
#define REPRISE_C_VERSION_MAJOR 1
#define REPRISE_C_VERSION_MINOR 2

/// What a function or a callback returns. Errors are negative, and later versions may add more.
typedef int32_t reprise_status;
enum {
    REPRISE_OK = 0,              ///< Success, or the answer yes.
    REPRISE_NO = 1,              ///< Not an error: the answer is no, or there is no result.
    REPRISE_ERROR_ARGUMENT = -1, ///< A null pointer, a wrong size or type, a number out of range, a bad description.
    REPRISE_ERROR_HANDLE = -2,   ///< A handle is null, stale or of another kind.
    REPRISE_ERROR_NOT_NOW = -3,  ///< The call is not allowed now, or not from here.
    REPRISE_ERROR_ACCESS = -4,   ///< The running callback has not declared this access.
    REPRISE_ERROR_FAILED = -5,   ///< A file, a schedule, a socket or the like was refused; or a callback failed.
    REPRISE_ERROR_DESYNC = -6,   ///< Two states that should be equal are not.
    REPRISE_ERROR_VERSION = -7,  ///< The program needs another version of the library.
    REPRISE_ERROR_MEMORY = -8,   ///< Memory ran out.
    REPRISE_ERROR_FAULT = -9     ///< A tick of a sync test or of a replay that is being verified had a fault.
};

/// Time in a world: a count of steps.
typedef int32_t reprise_tick;
/// A name as a number; see `reprise_name_id`. It identifies content, input commands and the types in events.
typedef uint64_t reprise_id;

/// A handle to an entity. All zero is the null handle. It is unique only within one timeline.
typedef struct reprise_entity {
    uint32_t index;
    uint32_t generation;
} reprise_entity;

// A handle such as `reprise_world*` is a number, not an address. Every use is checked, so one that has been
// destroyed gives `REPRISE_ERROR_HANDLE`. One thread at a time may use a handle, unless its type says otherwise.

/// A game's name, systems and content. Once it is complete, any number of threads may use it.
typedef struct reprise_game reprise_game;
/// Everything that affects play.
typedef struct reprise_world reprise_world;
/// Everything that enters a world on one tick.
typedef struct reprise_input reprise_input;
/// Access to a world. A callback gets one that lasts while it runs, and `reprise_world_context` gives one for reading.
typedef struct reprise_context reprise_context;

/// The library's version of this interface: the major one times 65536, plus the minor one.
REPRISE_API uint32_t reprise_version(void);
/// Fails unless the library serves a program that was made with this version. Call it first.
REPRISE_API reprise_status reprise_check_version(uint32_t major, uint32_t minor);
/// The release of Reprise, such as `1.2.0`.
REPRISE_API const char* reprise_release_name(void);

/// The cause of this thread's latest error, one problem to a line. It lasts until the next error, and is never null.
REPRISE_API const char* reprise_error_message(void);
/// Makes `message` this thread's latest error, and gives `REPRISE_ERROR_FAILED` for a callback to return.
REPRISE_API reprise_status reprise_fail(const char* message);

/// Destroys a handle of any kind. Null is allowed. Handles may be destroyed in any order and on any thread, since each
/// keeps what it needs. Fails for a handle that is in use or borrowed, and within a callback of the simulation.
REPRISE_API reprise_status reprise_destroy(void* handle);

/// The stable id of a name: its 64-bit FNV-1a hash. 0 for null.
REPRISE_API reprise_id reprise_name_id(const char* name);

// NOLINTEND(modernize-*,readability-identifier-naming)

#endif
