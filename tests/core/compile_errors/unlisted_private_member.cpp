// error: REPRISE_FIELDS_must_list_every_member_of<Health>|only 1 name provided
// GCC names the type in the note that follows its error. The other types must raise no false alarm.
#include <reprise/core/fields.hpp>

class Health {
    int current_ = 0;
#ifdef MISTAKE
    int maximum_ = 0;
#endif
    friend REPRISE_FIELDS(Health, current_);
};

struct Plain {
    int first = 0;
    int rest[2] = {};
};
REPRISE_FIELDS(Plain, first, rest);

struct Derived : Plain {};
REPRISE_FIELDS(Derived, first, rest);

struct Empty {};
struct Final final : Empty {
    alignas(16) char letter = 0;
};
REPRISE_FIELDS(Final, letter);
