#ifndef REPRISE_CAPI_COMMANDS_H
#define REPRISE_CAPI_COMMANDS_H

#include <reprise/capi/base.h>

// NOLINTBEGIN(modernize-*,readability-identifier-naming)

// Input commands, such as a quarter circle and a punch; docs/input.md has their language and rules. An entity's
// `REPRISE_TYPE_READER` follows one pad. Functions that change it need `WRITE` of that type, and the others `READ`.
// `list` is the id of a list's name in the content, and a command is the id of its name in that list.
// An entity without a reader, an unknown list or command, and a list other than the reader's first are errors.

/// A set of keys. Directions are absolute.
typedef uint32_t reprise_pad;
enum { REPRISE_PAD_UP = 1, REPRISE_PAD_DOWN = 2, REPRISE_PAD_LEFT = 4, REPRISE_PAD_RIGHT = 8 };
/// One of the list's 24 buttons. By default they are `LP MP HP LK MK HK START SELECT MISC1 MISC2`.
#define REPRISE_PAD_BUTTON(index) (UINT32_C(16) << (index))

/// The circumstances of a tick, as bits. Without them the player faces right and is not in hitstop.
enum { REPRISE_READER_FACING_LEFT = 1, REPRISE_READER_FROZEN = 2 };

/// One tick of a pad, after opposite directions were cleaned.
typedef struct reprise_pad_frame {
    reprise_pad held;
    reprise_pad pressed;
    reprise_pad released;
    uint32_t flags; ///< Those of `reprise_reader_update`.
} reprise_pad_frame;

/// An analog stick as one of eight sectors, or no key within `dead_zone` of the centre. `y` grows upwards.
REPRISE_API reprise_pad reprise_pad_from_analog(int32_t x, int32_t y, uint32_t dead_zone);

/// Compiles the `size` bytes of a command file into the content: JSON or MUGEN's, whatever its `name`.
/// `warnings`, which may be null, gets what was skipped, in the thread's buffer.
REPRISE_API reprise_status reprise_game_add_commands(reprise_game* game, const char* name, const void* text,
                                                     uint32_t size, const char** warnings);

/// Advances the reader by one tick. Call it on every tick, frozen or not.
REPRISE_API reprise_status reprise_reader_update(reprise_context* context, reprise_entity entity, reprise_id list,
                                                 reprise_pad pad, uint32_t flags);
/// Consumes the available command of highest priority among the `allowed`, or among all if that is null;
/// `REPRISE_NO` if there is none. `command` may be null.
REPRISE_API reprise_status reprise_reader_take(reprise_context* context, reprise_entity entity, reprise_id list,
                                               const reprise_id* allowed, uint32_t allowed_count, reprise_id* command);
/// The same, but the command is not consumed.
REPRISE_API reprise_status reprise_reader_best(reprise_context* context, reprise_entity entity, reprise_id list,
                                               const reprise_id* allowed, uint32_t allowed_count, reprise_id* command);
/// Whether the command fired on this tick, and has not been consumed.
REPRISE_API reprise_status reprise_reader_fired(reprise_context* context, reprise_entity entity, reprise_id list,
                                                reprise_id command);
/// Whether one of `keys` has an unused press within the last `ticks`, up to 32. If so, all such presses are used up.
REPRISE_API reprise_status reprise_reader_take_press(reprise_context* context, reprise_entity entity, reprise_pad keys,
                                                     uint32_t ticks);
/// Forgets every waiting command and every motion under way. Charges keep counting.
REPRISE_API reprise_status reprise_reader_clear(reprise_context* context, reprise_entity entity);
/// The pad as it was `ticks_ago`; `REPRISE_NO` beyond the 32 ticks that are remembered.
REPRISE_API reprise_status reprise_reader_frame(reprise_context* context, reprise_entity entity, uint32_t ticks_ago,
                                                reprise_pad_frame* frame);

// NOLINTEND(modernize-*,readability-identifier-naming)

#endif
