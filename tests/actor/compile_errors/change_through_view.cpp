// error: read-only|const
#include <reprise/actor/seat.hpp>

int hurry(reprise::actor::Seat seat) {
#ifdef MISTAKE
    seat.actor().commands()[0].due = 0;
#endif
    return seat.actor().commands()[0].due;
}
