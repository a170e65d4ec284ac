#include "ai/run.hpp"

#include "fsm/memory.hpp"

namespace reprise::ai {

bool Control::send(const actor::Payload& command, actor::Options options) const {
    if (turn_->sends_first) {
        options.interrupt = actor::Interrupt::jump;
        options.priority = std::numeric_limits<std::int16_t>::max();
        options.replace = false;
    }
    return turn_->actors->send(turn_->actor, command, options);
}

namespace detail {
namespace {

Status success_if(bool holds) {
    return holds ? Status::success : Status::failure;
}

/// What a decorator makes of its child's status.
Status translated(Status status, Status for_success, Status for_failure) {
    return status == Status::running ? status : status == Status::success ? for_success : for_failure;
}

} // namespace

Run::Run(const Host& host, const Program& program, Memory& memory, Entity controller, Entity actor)
    : host_(&host), ops_(program.ops),
      memory_(&memory), turn_{host.access, &host.services->actors, &host.services->random, controller, actor},
      actor_(host.services->actors[actor]), clock_(actor_.clock()) {}

void Run::tick(const actor::Seat& seat) {
    seat_ = &seat;
    const bool resumes = memory_->runs(0);
    if (tick(0) != Status::running && resumes)
        tick(0);
}

void Run::stop() {
    displace(0);
    memory_->forget_all();
}

Tick Run::after(Tick ticks) const {
    return fsm::detail::later(clock_, ticks);
}

Status Run::tick_with_memory(std::uint32_t node) {
    const Status status = dispatch(node, !memory_->runs(node));
    if (status == Status::running)
        memory_->set_phase(node, Phase::running);
    else
        memory_->forget(node, ops_[node]);
    return status;
}

inline Status Run::dispatch(std::uint32_t node, bool fresh) {
    const Op& op = ops_[node];
    switch (op.kind) {
    case NodeKind::sequence: return tick_in_order(node, fresh, Status::success);
    case NodeKind::selector: return tick_in_order(node, fresh, Status::failure);
    case NodeKind::reactive_sequence: return tick_reactive(node, Status::success);
    case NodeKind::reactive_selector: return tick_reactive(node, Status::failure);
    case NodeKind::parallel: return tick_parallel(node);
    case NodeKind::utility: return tick_utility(node, fresh);
    case NodeKind::option: return tick(node + 1);
    case NodeKind::invert: return translated(tick(node + 1), Status::failure, Status::success);
    case NodeKind::always_succeed: return translated(tick(node + 1), Status::success, Status::success);
    case NodeKind::always_fail: return translated(tick(node + 1), Status::failure, Status::failure);
    case NodeKind::repeat: return tick_loop(node, Status::success);
    case NodeKind::retry: return tick_loop(node, Status::failure);
    case NodeKind::timeout: return tick_timeout(node, fresh);
    case NodeKind::cooldown: return tick_cooldown(node, fresh);
    case NodeKind::wait: return tick_wait(op, fresh);
    case NodeKind::chance: return success_if(Control(turn_).random().chance(op.amount));
    case NodeKind::send: return success_if(seat_->send(op.command, op.options));
    case NodeKind::in_state: return success_if(actor_.in(op.name));
    case NodeKind::leave: seat_->leave(); return Status::running;
    case NodeKind::informed: return success_if(was_informed(op));
    case NodeKind::await: return !fresh && was_informed(op) ? Status::success : Status::running;
    case NodeKind::condition: break; // `tick` answers it.
    case NodeKind::action: return tick_action(node, fresh);
    case NodeKind::set:
        working_ = node;
        make_way(Work::set);
        set_field(op);
        return Status::success;
    case NodeKind::compare: return success_if(compares(op));
    }
    return Status::failure;
}

Status Run::tick_in_order(std::uint32_t node, bool fresh, Status goes_on) {
    std::uint32_t child = node + 1;
    while (!fresh && child != ops_[node].end && !memory_->runs(child))
        child = ops_[child].end;
    for (; child != ops_[node].end; child = ops_[child].end)
        if (const Status status = tick(child); status != goes_on)
            return status;
    return goes_on;
}

Status Run::tick_reactive(std::uint32_t node, Status goes_on) {
    const std::uint32_t end = ops_[node].end;
    Incumbent incumbent{node, node + 1, incumbents_};
    while (incumbent.child != end && !memory_->runs(incumbent.child))
        incumbent.child = ops_[incumbent.child].end;
    Status status = goes_on;
    for (std::uint32_t child = node + 1; child != end && status == goes_on; child = ops_[child].end) {
        incumbents_ = child < incumbent.child && incumbent.child != end ? &incumbent : incumbent.outer;
        status = tick(child);
    }
    // Still in place only if an earlier child has decided the outcome.
    if (std::exchange(incumbents_, incumbent.outer) == &incumbent)
        give_up(incumbent);
    return status;
}

Status Run::tick_parallel(std::uint32_t node) {
    const Op& op = ops_[node];
    const auto met = [&](Policy policy, Phase phase) {
        for (std::uint32_t child = node + 1; child != op.end; child = ops_[child].end)
            if ((memory_->phase(child) == phase) == (policy == Policy::any))
                return policy == Policy::any;
        return policy == Policy::all;
    };

    Status outcome = Status::running;
    bool any_runs = false;
    for (std::uint32_t child = node + 1; child != op.end && outcome == Status::running; child = ops_[child].end) {
        if (memory_->phase(child) > Phase::running)
            continue;
        const Status status = tick(child);
        if (status == Status::running) {
            any_runs = true;
            continue;
        }
        const Phase phase = status == Status::success ? Phase::succeeded : Phase::failed;
        memory_->set_phase(child, phase);
        if (met(status == Status::success ? op.success : op.failure, phase))
            outcome = status;
    }
    if (outcome == Status::running && any_runs)
        return outcome;
    for (std::uint32_t child = node + 1; child != op.end; child = ops_[child].end)
        halt(child);
    return success_if(outcome == Status::success);
}

// A child that has ended starts again at once only if it started on an earlier tick, so every tick comes to an end.
Status Run::tick_loop(std::uint32_t node, Status goes_on) {
    const Op& op = ops_[node];
    for (bool resumed = true; resumed;) {
        resumed = memory_->runs(node + 1);
        if (const Status status = tick(node + 1); status != goes_on)
            return status;
        if (op.count == forever)
            continue;
        if (memory_->value(op) >= op.count - 1)
            return goes_on;
        memory_->set_value(op, memory_->value(op) + 1);
    }
    return Status::running;
}

Status Run::tick_timeout(std::uint32_t node, bool fresh) {
    const Op& op = ops_[node];
    if (fresh)
        memory_->set_value(op, after(op.count));
    if (clock_ < memory_->value(op))
        return tick(node + 1);
    halt(node + 1);
    return Status::failure;
}

Status Run::tick_cooldown(std::uint32_t node, bool fresh) {
    const Op& op = ops_[node];
    if (fresh && cools_down(op))
        return Status::failure;
    const Status status = tick(node + 1);
    const bool was_used = status == Status::success || (status == Status::failure && !fresh);
    memory_->set_value(op, was_used ? after(op.count) : 0);
    return status;
}

Status Run::tick_wait(const Op& op, bool fresh) {
    if (fresh)
        memory_->set_value(op,
                           after(op.up_to > op.count ? Control(turn_).random().between(op.count, op.up_to) : op.count));
    return clock_ < memory_->value(op) ? Status::running : Status::success;
}

Status Run::tick_action(std::uint32_t node, bool fresh) {
    const Op& op = ops_[node];
    if (fresh) {
        memory_->set_value(op, clock_);
        memory_->reset_data(op);
    }
    Turn turn = turn_;
    working_ = node;
    if (incumbents_ != nullptr && op.leaf.start != nullptr)
        make_way(Work::action_starts);
    turn.takes_over = incumbents_ != nullptr ? this : nullptr;
    turn.elapsed = clock_ - memory_->value(op);
    Status status = Status::failure;
    call_leaf([&] {
        if (fresh && op.leaf.start != nullptr)
            op.leaf.start(turn, memory_->data(op));
        status = op.leaf.update(turn, memory_->data(op));
    });
    if (op.data_at != 0)
        fsm::detail::make_canonical(*op.leaf.type, memory_->data(op));
    return status;
}

bool Run::was_informed(const Op& op) const {
    const std::span<const actor::Inform> informs = actor_.informs();
    return std::any_of(informs.begin(), informs.end(),
                       [&](const actor::Inform& inform) { return inform.payload.type_id() == op.inform; });
}

bool Run::compares(const Op& op) const {
    const int order = op.key.compare(host_->read_blackboard(turn_), op.operand.data());
    return order < 0 ? op.comparison.below : order > 0 ? op.comparison.above : op.comparison.equal;
}

void Run::set_field(const Op& op) const {
    using reprise::detail::offset_by;
    const std::size_t size = op.key.type->size;
    if (std::memcmp(offset_by(host_->read_blackboard(turn_), op.key.offset), op.operand.data(), size) != 0)
        std::memcpy(offset_by(host_->write_blackboard(turn_), op.key.offset), op.operand.data(), size);
}

void Run::halt(std::uint32_t node) {
    const Op& op = ops_[node];
    if (!memory_->runs(node))
        return memory_->set_phase(node, Phase::idle);
    for (std::uint32_t child = node + 1; child != op.end; child = ops_[child].end)
        halt(child);
    if (op.leaf.halt != nullptr) {
        Turn turn = turn_;
        turn.elapsed = std::max(clock_ - memory_->value(op), 0); // A dead actor's clock is 0.
        call_leaf([&] { op.leaf.halt(turn, memory_->data(op)); });
    }
    if (op.kind == NodeKind::cooldown)
        memory_->set_value(op, after(op.count));
    memory_->forget(node, op);
}

} // namespace detail
} // namespace reprise::ai
