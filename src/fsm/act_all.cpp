#include <reprise/fsm/detail/batch.hpp>

#include "behaviour/internal/running_time.hpp"
#include "fsm/internal/run.hpp"
#include "fsm/memory.hpp"

namespace reprise::fsm::detail {
namespace {

/// A batch of machines with the same instructions, which it hands out state by state.
class BatchQueue {
public:
    /// Takes the machine in row `first`, and as many after it as belong with it.
    void gather(std::span<const Entity> entities, std::span<const Machine> machines, std::size_t first,
                const reprise::detail::WorldReader& world) {
        const Batch rows{&entities[first], &machines[first], clocks_.data(), static_cast<std::uint32_t>(first)};
        const std::size_t most = std::min(machines.size() - first, states_.size());
        const Ref<InstructionSet> instructions = rows.machines->instructions();
        const reprise::detail::Clock* clocks = world.clocks();
        const Tick tick = world.tick();
        std::size_t index = 0;
        for (; index < most && rows.machines[index].instructions() == instructions; ++index) {
            states_[index] = Memory::state(rows.machines[index]);
            clocks_[index] = running_time(clocks[rows.entities[index].index], tick);
        }
        rows_ = rows;
        size_ = index;
        left_ = ~std::uint64_t{0} >> (states_.size() - size_);
    }
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] const Batch& rows() const { return rows_; }

    /// The first row that is left and all that were in its state; 0 when none is left.
    [[nodiscard]] std::uint64_t take_rows() {
        if ((left_ & (left_ - 1)) == 0)
            return std::exchange(left_, 0);
        // Four 16-bit states are compared at a time, as the lanes of one word. After the XOR a lane is 0 if its state
        // is the wanted one. Adding 0x7fff to its low 15 bits then sets the lane's top bit exactly if it is not.
        static_assert(max_states < 0x7fff);
        constexpr std::uint64_t lanes = 0x0001000100010001;
        constexpr std::uint64_t lanes_to_top = 0x0001000200040008; // As a factor, gathers the lanes' bits at 48 to 51.
        const std::uint64_t wanted = lanes * states_[static_cast<std::size_t>(std::countr_zero(left_))];
        std::uint64_t others = 0;
        for (std::size_t index = 0; index < states_.size(); index += 4) {
            std::uint64_t four = 0;
            std::memcpy(&four, &states_[index], sizeof four);
            const std::uint64_t differing = (((four ^ wanted) & lanes * 0x7fff) + lanes * 0x7fff) >> 15 & lanes;
            others |= differing * lanes_to_top >> 48 << index;
        }
        return std::exchange(left_, left_ & others) & ~others;
    }

private:
    std::array<StateIndex, 64> states_{};
    std::array<Tick, 64> clocks_{};
    Batch rows_;
    std::size_t size_ = 0;
    std::uint64_t left_ = 0;
};

/// Gives each of `rows` its tick. A sweep takes as many as it can, and the rest go one by one.
void act_together(Run& run, const Batch& batch, std::uint64_t rows) {
    while (rows != 0) {
        const auto index = static_cast<std::uint32_t>(std::countr_zero(rows));
        const Tick clock = batch.clocks[index];
        if (clock < 0 || !run.open(batch.machines[index], batch.entities[index], batch.first_row + index, clock)) {
            rows &= rows - 1;
        } else if (const Hook* shortcut = run.shortcut()) {
            if (!run.guarded([&] { rows = shortcut->sweep(run, shortcut->closure.get(), batch, rows); }))
                rows &= ~std::uint64_t{1} << (run.row - batch.first_row); // Go on after the one that threw.
            run.settle();
        } else {
            run.act();
            rows &= rows - 1;
        }
    }
}

} // namespace

// Calling a different action for each machine in turn would cost a mispredicted jump each time, which is several times
// what a small action costs. So the machines of a batch that are in one state go together.
void act_all(const Environment& environment, const MachineGroup& group) {
    Run run(environment);
    const reprise::detail::WorldReader world(environment.world->entities);
    BatchQueue batch;
    for (const auto [entities, machines] : group.spans()) {
        run.enter_table();
        for (std::size_t first = 0; first < machines.size(); first += batch.size()) {
            batch.gather(entities, machines, first, world);
            while (const std::uint64_t rows = batch.take_rows())
                act_together(run, batch.rows(), rows);
        }
    }
}

} // namespace reprise::fsm::detail

// The headers declare these as compiled, so that games need not instantiate them.
template void reprise::detail::bind_field<reprise::fsm::detail::WorldAccess>(reprise::detail::Binder&, void*);
template void reprise::detail::bind_field<reprise::fsm::detail::MachineGroup>(reprise::detail::Binder&, void*);
