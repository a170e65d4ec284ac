// error: handler must be named on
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
    void on_message(Self, const Knock&) const {}
#else
    void on(Self, const Knock&) const {}
#endif
};
REPRISE_FIELDS(Open);

void build(fsm::Builder<Self>& states) {
    states.state("open", Open{});
}
