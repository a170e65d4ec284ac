// error: its name must be released
#include <reprise/actor/controller.hpp>

using namespace reprise;

struct Bot {
    void decide(actor::Seat) {}
#ifdef MISTAKE
    void onReleased(actor::Seat) {}
#else
    void released(actor::Seat) {}
#endif
};
REPRISE_FIELDS(Bot);

void run(actor::Controllers<Bot>& system) {
    system.run();
}
