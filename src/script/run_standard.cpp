#include <reprise/core/math.hpp>

#include "script/run.hpp"

namespace reprise::script::detail {
namespace {

/// For integers and fixed-point numbers alike.
std::int64_t stepped_toward(std::int64_t from, std::int64_t to, std::int64_t step) {
    const auto gap = static_cast<std::uint64_t>(std::max(from, to)) - static_cast<std::uint64_t>(std::min(from, to));
    step = std::max<std::int64_t>(step, 0);
    return gap <= static_cast<std::uint64_t>(step) ? to : from < to ? from + step : from - step;
}

} // namespace

bool Run::owns_active(Scope scope) const {
    return std::any_of(records(), records() + program_->states.size(),
                       [&](const Record& state) { return state.phase == Phase::active && state.owner == scope; });
}

void Run::advance_sequence(const NodeSpec& node) {
    const Owner during(*this, node.while_scope(), node.unit);
    const auto steps = static_cast<std::int64_t>(detail(node).outputs.size() - port::first_output);
    while (!during.closed && !owns_active(node.inner_scope())) {
        if (data(node)[0] == steps)
            return end(node, Outcome::finished);
        close_inner(node);
        open_inner(node, port::first_output + static_cast<unsigned>(write_data(node)[0]++));
    }
}

// A pulse further out in the same step may yet begin another state, and will check again.
void Run::check_sequence(const Owner& owner) {
    if (owner.closed || owner.scope % 2 == 0 || program_->node_of(owner.scope).kind != NodeKind::sequence)
        return;
    for (const Owner* outer = owner.outer; outer != nullptr; outer = outer->outer)
        if (outer->instance == bytes_ && outer->scope == owner.scope && !outer->closed)
            return;
    advance_sequence(program_->node_of(owner.scope));
}

void Run::branch_at_random(const NodeSpec& node, Owner& owner) {
    constexpr std::int64_t heaviest = Fixed(1 << 24).raw(); // So that the sum fits.
    std::array<std::uint64_t, limits::branches> sums{};
    std::uint64_t total = 0;
    std::size_t count = 0;
    for (const Expression weight : detail(node).weights)
        sums[count++] = total += static_cast<std::uint64_t>(std::clamp<std::int64_t>(evaluate(weight).x, 0, heaviest));
    if (total == 0)
        return;
    const std::uint64_t drawn = runtime_->reach.random->below(total);
    pulse(node, static_cast<unsigned>(std::upper_bound(sums.data(), sums.data() + count, drawn) - sums.data()), owner);
}

void Run::try_cooldown(const NodeSpec& node, unsigned input, Owner& owner) {
    if (input != 0) {
        write(node.variable, {});
        return;
    }
    const bool ready = read(node.variable).x <= clock_;
    if (ready)
        write(node.variable, to_datum(after(evaluate(node, 0).x)));
    pulse(node, ready ? 0 : 1, owner);
}

void Run::move_toward(const NodeSpec& node) {
    const VariableSpec& variable = program_->variables[node.variable];
    const Datum target = evaluate(node, 0);
    const Datum speed = evaluate(node, 1);
    const Datum from = read_beneath(variable);
    const Datum to =
        is_vector(variable.type)
            ? to_datum(reprise::move_toward(from_datum<Vec3>(from), from_datum<Vec3>(target), from_datum<Fixed>(speed)))
            : to_datum(stepped_toward(from.x, target.x, speed.x));
    write(node.variable, to);
    if (to == target)
        end(node, Outcome::finished);
}

void Run::step_timeline(const NodeSpec& node) {
    const std::int64_t frame = std::int64_t{clock_} + 1 - record(node).due;
    if (frame >= data(node)[0])
        return end(node, Outcome::finished);
    if (node.variable != no_index)
        write(node.variable, to_datum(frame));
    Owner during(*this, node.while_scope(), node.unit);
    const std::vector<Index>& windows = detail(node).members;
    for (const Index window : windows)
        if (!during.closed && program_->details[window].to < frame)
            end(program_->nodes[window], Outcome::finished);
    for (const Index window : windows) {
        if (during.closed || program_->details[window].from != frame)
            continue;
        if (program_->details[window].flag)
            std::fill_n(write_data(node) + 1, limits::timeline_targets, 0);
        begin(program_->nodes[window], during);
    }
    if (!during.closed)
        pulse(node, port::first_output, during);
}

void Run::hit(const NodeSpec& node) {
    const std::int64_t target = evaluate(node, 1).x;
    const std::int64_t* first = data(node) + 1;
    const std::int64_t* last = first + limits::timeline_targets;
    if (!active(node) || target == 0 || std::find(first, last, target) != last)
        return;
    const std::int64_t* unused = std::find(first, last, 0);
    if (unused == last)
        return fault(format("a timeline remembers {} targets, so this hit was dropped", limits::timeline_targets));
    write_data(node)[unused - data(node)] = target;
    Owner during(*this, node.while_scope(), node.unit);
    pulse(node, port::first_output + 1, during);
}

} // namespace reprise::script::detail
