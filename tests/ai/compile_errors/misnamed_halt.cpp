// error: its name must be halt
#include <reprise/ai/builder.hpp>

using namespace reprise;

struct Eyes {
    CurrentTick tick;
};
REPRISE_BUNDLE(Eyes, tick);
using Self = ai::Self<Eyes>;

struct Chase {
    ai::Status update(Self) const { return ai::Status::running; }
#ifdef MISTAKE
    void on_exit(Self) const {}
#else
    void halt(Self) const {}
#endif
};
REPRISE_FIELDS(Chase);

ai::Node chase = ai::Builder<Self>().action(Chase{});
