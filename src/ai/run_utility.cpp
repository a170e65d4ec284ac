#include <reprise/core/math.hpp>

#include "ai/run.hpp"

namespace reprise::ai::detail {
namespace {

/// How far `input` has got from `from` to `to`, between 0 and 1. The differences may need all 64 bits.
Fixed progress(Fixed input, Fixed from, Fixed to) {
    const auto gap = [](Fixed a, Fixed b) {
        return static_cast<std::uint64_t>(max(a, b).raw()) - static_cast<std::uint64_t>(min(a, b).raw());
    };
    const std::uint64_t whole = gap(from, to);
    const std::uint64_t part = gap(from, clamp(input, min(from, to), max(from, to)));
    if (part == 0)
        return 0;
    const std::uint64_t excess = whole >> 63;
    return Fixed::ratio(static_cast<std::int64_t>(part >> excess), static_cast<std::int64_t>(whole >> excess));
}

} // namespace

Status Run::tick_utility(std::uint32_t node, bool fresh) {
    const Op& op = ops_[node];
    const bool reconsiders = fresh || clock_ >= memory_->value(op);
    if (reconsiders && op.count > 1)
        memory_->set_value(op, after(op.count));
    const std::uint32_t best = reconsiders ? pick_option(node) : op.end;

    std::uint32_t chosen = op.end;
    for (std::uint32_t option = node + 1; option != op.end; option = ops_[option].end) {
        if (reconsiders ? option == best : memory_->runs(option))
            chosen = option;
        else
            displace(option);
        memory_->set_value(ops_[option], option == chosen ? 1 : 0);
    }
    return chosen != op.end ? tick(chosen) : Status::failure;
}

std::uint32_t Run::pick_option(std::uint32_t node) const {
    const Op& op = ops_[node];
    std::uint32_t best = op.end;
    Fixed highest;
    std::uint64_t total = 0;
    for (std::uint32_t option = node + 1; option != op.end; option = ops_[option].end) {
        Fixed points = score(option);
        const bool incumbent = points > 0 && memory_->value(ops_[option]) != 0;
        if (incumbent)
            points += op.amount;
        if (op.pick == Pick::weighted) {
            // Each takes over by its share of the total so far, which leaves all with their share of the whole.
            const auto share = static_cast<std::uint64_t>(points.raw());
            if (share != 0 && Control(turn_).random().below(total += share) < share)
                best = option;
        } else if (points > highest || (incumbent && points == highest)) {
            best = option;
            highest = points;
        }
    }
    return best;
}

Fixed Run::score(std::uint32_t option) const {
    Fixed points = cools_down(ops_[option + 1]) ? 0 : ops_[option].amount;
    for (const auto& [consideration, key] : ops_[option].factors) {
        if (points == 0)
            break;
        const Leaf& input = consideration.input;
        std::optional<Fixed> measured;
        if (key.type != nullptr)
            measured = key.measure(host_->read_blackboard(turn_));
        else
            call_leaf([&] { measured = input.measure(turn_, input.value.get()); });
        points *= measured ? consideration.curve(progress(*measured, consideration.from, consideration.to)) : Fixed();
    }
    return points;
}

} // namespace reprise::ai::detail
