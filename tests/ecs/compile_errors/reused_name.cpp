// error: reuses the name of one that was renamed or dropped
#include <reprise/ecs.hpp>

struct Purse {
    int debt = 0;
};
REPRISE_FIELDS(Purse, debt);
#ifdef MISTAKE
REPRISE_CHANGES(Purse, dropped("debt"));
#else
REPRISE_CHANGES(Purse, dropped("debt"), renamed("second_debt", "debt"));
#endif

const reprise::Type& type = reprise::type_of<Purse>();
