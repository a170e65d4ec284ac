// error: std::vector and std::string would not roll back
#include <reprise/ecs.hpp>

using namespace reprise;

struct Bag {
#ifdef MISTAKE
    std::vector<int> items;
#else
    Vector<int> items;
#endif
};
REPRISE_FIELDS(Bag, items);

const Schedule schedule = Schedule().declare<Bag>();
