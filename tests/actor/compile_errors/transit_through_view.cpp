// error: no member named 'transit'
#include <reprise/actor/seat.hpp>

bool is_idle(reprise::actor::Seat seat) {
#ifdef MISTAKE
    seat.actor().transit("idle");
#endif
    return seat.actor().in("idle");
}
