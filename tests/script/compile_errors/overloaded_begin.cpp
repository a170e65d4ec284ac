// error: begin, update and end are public, and take
#include <reprise/script/library.hpp>

using namespace reprise;

struct Burn {
    void begin(int) const {}
#ifdef MISTAKE
    void begin(script::Node&, int) const {}
#else
    void begin(script::Node&) const {}
#endif
};
REPRISE_FIELDS(Burn);

void add(script::Library& library) {
    library.state<Burn>({});
}
