#pragma once

#include <algorithm>

#include "input/program.hpp"

namespace reprise::bench {

/// The usual design: keep the history, and on each tick search it backwards for every command.
/// It skips ticks on which no key changed and leaves a command at its first impossible step. It has only what the
/// benchmark's list needs: windows and same-tick order, for a player who faces right.
class HistorySearch {
public:
    explicit HistorySearch(const input::CommandList& commands) : program_(&commands.program()) {
        for (const input::detail::Entry& entry : program_->entries) {
            std::vector<Step>& steps = commands_.emplace_back();
            const std::vector<std::uint32_t>* followers = nullptr;
            for (const std::uint32_t index : entry.paths[0]) {
                const input::detail::Node& node = program_->nodes[index];
                const bool shares_tick =
                    followers != nullptr && std::count(followers->begin(), followers->end(), index) > 0;
                steps.push_back({node.address, shares_tick ? 0 : 1, node.window});
                followers = &node.followers;
            }
        }
    }

    template <class Visit>
    void update(input::Pad pad, Visit&& fired) {
        const input::Frame before = controller_.now();
        controller_.update(pad);
        ++tick_;
        history_[static_cast<std::size_t>(tick_) % history_.size()] =
            input::detail::signals_of_tick(before, controller_.now(), nullptr);
        if (before.held() == controller_.now().held())
            return;
        for (std::size_t id = 0; id < commands_.size(); ++id)
            if (ends_on(commands_[id].data(), &commands_[id].back(), tick_))
                fired(static_cast<input::CommandId>(id));
    }

private:
    struct Step {
        std::uint32_t address;
        int least_gap;
        int most_gap;
    };

    [[nodiscard]] bool ends_on(const Step* first, const Step* step, int tick) const {
        const input::detail::TickSignals& signals = history_[static_cast<std::size_t>(tick) % history_.size()];
        if ((signals.pressed | signals.released) == 0 || !program_->bytecode.evaluate(step->address, signals))
            return false;
        if (step == first)
            return true;
        for (int earlier = tick - step->least_gap; earlier >= std::max(tick - step->most_gap, 0); --earlier)
            if (ends_on(first, step - 1, earlier))
                return true;
        return false;
    }

    const input::detail::Program* program_;
    std::vector<std::vector<Step>> commands_;
    input::VirtualController controller_;
    std::array<input::detail::TickSignals, 64> history_{};
    int tick_ = -1;
};

} // namespace reprise::bench
