#include <bit>

#include "fsm/run.hpp"

namespace reprise::fsm::detail {
namespace {

/// Up to 64 neighbouring machines with the same instructions, to be taken state by state.
class Batch {
public:
    /// Takes the first of `machines`, and as many after it as belong with it.
    explicit Batch(std::span<const Machine> machines) {
        const std::size_t most = std::min(machines.size(), states_.size());
        const Ref<InstructionSet> instructions = machines[0].instructions();
        for (; size_ < most && machines[size_].instructions() == instructions; ++size_)
            states_[slot_of(size_)] = static_cast<StateIndex>(Memory::state(machines[size_]) + 1); // `no_state` is 0.
        left_ = ~std::uint64_t{0} >> (states_.size() - size_);
    }
    [[nodiscard]] std::size_t size() const { return size_; }

    /// The first row that is left and all that were in its state, as bits; 0 when none is left.
    [[nodiscard]] std::uint64_t take_rows() {
        if ((left_ & (left_ - 1)) == 0)
            return std::exchange(left_, 0);
        // Compares four states at a time. Each is below 0x8000, so adding 0x7fff sets its top bit unless it is 0.
        static_assert(max_states < 0x8000);
        constexpr std::uint64_t lanes = 0x0001000100010001;
        const std::uint64_t wanted = lanes * states_[slot_of(static_cast<std::size_t>(std::countr_zero(left_)))];
        std::uint64_t others = 0;
        for (std::size_t word = 0; word < 16; ++word) {
            std::uint64_t four = 0;
            std::memcpy(&four, &states_[4 * word], sizeof four);
            others |= (((four ^ wanted) + lanes * 0x7fff) >> 15 & lanes) << word;
        }
        return std::exchange(left_, left_ & others) & ~others;
    }

private:
    /// Row `16 * lane + word` lies in that lane of that word, so a comparison leaves its bit in the right place.
    static std::size_t slot_of(std::size_t row) { return row % 16 * 4 + row / 16; }

    std::array<StateIndex, 64> states_{};
    std::size_t size_ = 0;
    std::uint64_t left_ = 0;
};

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

// Calling a different action for each machine in turn would cost a mispredicted jump each time, which is several times
// what a small action costs. So the machines of a batch that are in one state go together.
void act_all(const Host& host, const MachineGroup& group) {
    Run run(host);
    const ClockReader clocks(*host.world);
    for (const auto [entities, machines] : group.spans()) {
        run.columns = {};
        for (std::size_t first = 0; first < machines.size();) {
            Batch batch(machines.subspan(first));
            while (std::uint64_t rows = batch.take_rows()) {
                for (; rows != 0; rows &= rows - 1) {
                    const std::size_t row = first + static_cast<std::size_t>(std::countr_zero(rows));
                    const Tick clock = clocks.running_time(entities[row]);
                    if (clock >= 0 && run.open({entities[row], &machines[row], clock, static_cast<std::uint32_t>(row)}))
                        [[likely]]
                        run.act();
                }
            }
            first += batch.size();
        }
    }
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
