// error: its name must be enter
#include <reprise/fsm/builder.hpp>

using namespace reprise;

struct Knock {};
REPRISE_FIELDS(Knock);

struct Door {
    using Events = Messages<Knock>;
};
using Self = fsm::Self<Door>;

struct Open {
#ifdef MISTAKE
    void on_enter(Self) const {}
#else
    void on_enter(Self) const {}
    void enter(Self self) const {
        on_enter(self);
    }
#endif
};
REPRISE_FIELDS(Open);

void build(fsm::Builder<Self>& states) {
    states.state("open", Open{});
}
