#include "fsm/run.hpp"

namespace reprise::fsm::detail {
namespace {

bool open_or_report(Run& run, const Host& host, const Subject& subject) {
    if (subject.machine == nullptr) {
        host.world->faults.report(format("entity {} has no machine", to_string(subject.entity)));
        return false;
    }
    if (run.open(subject))
        return true;
    if (!subject.machine->instructions())
        run.fault("it has no instructions");
    else if (host.content->find(subject.machine->instructions()) != nullptr)
        run.fault("its instructions were built for another Self");
    return false;
}

void enqueue(Run& run, const Request& request, std::string_view state) {
    if (request.step == Step::transit || request.step == Step::push)
        run.request(request, state);
    else
        run.request(request);
}

} // namespace

Subject subject_of(const WorldAccess& world, Entity entity) {
    return {entity, world.machines.read().find(entity), world.clocks.clock(entity)};
}

void act(const Host& host, const Subject& subject) {
    if (const Run* busy = subject.machine != nullptr ? Run::running(host, subject.machine) : nullptr)
        return busy->fault("it cannot act from within one of its own handlers");
    if (Run run(host); open_or_report(run, host, subject))
        run.act();
}

bool perform(const Host& host, const Subject& subject, const Request& request, std::string_view state) {
    if (Run* busy = subject.machine != nullptr ? Run::running(host, subject.machine) : nullptr) {
        if (busy->serves(host))
            enqueue(*busy, request, state);
        else
            busy->fault("its instructions were built for another Self");
        return false;
    }
    Run run(host);
    if (!open_or_report(run, host, subject))
        return false;
    run.start();
    if (request.step == Step::deliver)
        return run.deliver(request.cause);
    enqueue(run, request, state);
    run.settle();
    return false;
}

} // namespace reprise::fsm::detail
