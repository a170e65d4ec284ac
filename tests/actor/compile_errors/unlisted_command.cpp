// error: a message that its context lists
#include <reprise/actor/system.hpp>
#include <reprise/fsm/builder.hpp>

using namespace reprise;

struct Jump {};
REPRISE_FIELDS(Jump);
struct Duck {};
REPRISE_FIELDS(Duck);

struct Jumper {
#ifdef MISTAKE
    using Commands = Messages<Jump>;
#else
    using Commands = Messages<Jump, Duck>;
#endif
    CurrentTick tick;
};
REPRISE_BUNDLE(Jumper, tick);

struct Idle {
    void on(actor::Self<Jumper>, Jump) {}
    void on(actor::Self<Jumper>, const Duck&) {}
};
REPRISE_FIELDS(Idle);

void declare(fsm::Builder<actor::Self<Jumper>>& states) {
    states.state("idle", Idle{});
}
