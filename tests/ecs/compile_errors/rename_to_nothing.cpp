// error: a name that this type lacks
#include <reprise/ecs.hpp>

struct Purse {
    int coins = 0;
};
REPRISE_FIELDS(Purse, coins);
#ifdef MISTAKE
REPRISE_CHANGES(Purse, renamed("coins", "gold"));
#else
REPRISE_CHANGES(Purse, renamed("gold", "coins"));
#endif

const reprise::Type& type = reprise::type_of<Purse>();
