#include <reprise/ai/controllers.hpp>
#include <reprise/behaviour/detail/wake_tick.hpp>
#include <reprise/core/math.hpp>

#include "ai/memory.hpp"
#include "ai/takeover.hpp"

namespace reprise::ai {
namespace detail {
namespace {

using reprise::detail::guarded;
using reprise::detail::has_sign;
using reprise::detail::load_integer;

Status success_if(bool holds) {
    return holds ? Status::success : Status::failure;
}

/// What a decorator makes of its child's status.
Status translated(Status status, Status for_success, Status for_failure) {
    return status == Status::running ? status : status == Status::success ? for_success : for_failure;
}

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

/// The engine, and the driver of agents' life cycle. A tick walks the tree from its root, and resumes at the nodes
/// that `Memory` marks as running. It works on a copy of that memory, and writes it back only if it has changed, so
/// that an agent which goes on waiting is neither journalled nor rehashed.
class Run : public Turn {
public:
    explicit Run(const Environment& environment) : environment_(&environment), services_(environment.services) {
        access = environment.access;
        random = &services_->random;
    }

    // See `actor::detail::LifeCycle`.
    void enter_table() {
        Turn::enter_table();
        blackboard_column = nullptr;
    }
    static void prefetch(const Agent& agent) { Memory::prefetch(agent); }
    static bool drives_while_frozen() { return false; }

    bool open(const Agent& agent) {
        const Ref<Tree> tree = agent.tree();
        if (tree != recent_[0].first && tree != recent_[1].first)
            recent_ = {{{tree, Program::of(tree, *services_->content)}, recent_[0]}};
        agent_ = &agent;
        program_ = recent_[tree == recent_[0].first ? 0 : 1].second;
        memory_.reset();
        return program_ == nullptr || program_->tag == environment_->tag;
    }

    void lose(const actor::Seat& held) {
        if (!take(held))
            return;
        displace(0);
        memory_->forget_all();
    }

    void gain(const actor::Seat& held) {
        if (take(held))
            return memory_->forget_all(); // The agent may be a copy of one that was running.
        services_->faults.report(
            format("the content has no tree {}", json_quote(agent_->tree().to_stored(*services_->content))));
        held.leave();
    }

    // A root that ends starts again on the same tick, unless it had only just started.
    void drive(const actor::Seat& held) {
        if (!take(held))
            return;
        const bool resumes = memory_->runs(0);
        if (tick(0) != Status::running && resumes)
            tick(0);
    }

    void close() {
        if (memory_ && !memory_->equals(*agent_))
            memory_->copy_to(state<Agent>(services_->agents));
    }

    /// Halts the children that reactive nodes are about to give up for the running leaf.
    void make_way(Work work) {
        for (Incumbent* incumbent = incumbents_; incumbent != nullptr; incumbent = incumbent->outer) {
            if (!memory_->runs(incumbent->child))
                continue;
            if (takes_over(ops_, incumbent->reactive, working_, work))
                give_up(*incumbent);
            else if (work != Work::action_starts && !incumbent->before)
                incumbent->before.emplace(*environment_->blackboard->type, read_blackboard());
        }
    }

private:
    /// A reactive node's running child, while an earlier child has its tick.
    struct Incumbent {
        std::uint32_t reactive;
        std::uint32_t child;
        Incumbent* outer;
        std::optional<BlackboardCopy> before; ///< From the moment at which an earlier child first wrote to it.
    };

    /// Turns to the seat's actor. False if the agent has no tree.
    bool take(const actor::Seat& held) {
        if (program_ == nullptr)
            return false;
        if (!memory_)
            memory_.emplace(*agent_, *program_, services_->workspace->words);
        ops_ = program_->ops;
        seat = &held;
        now = held.actor().clock();
        return true;
    }

    const void* read_blackboard() {
        const void* missing =
            blackboard_column == nullptr ? locate(*environment_->blackboard, blackboard_column) : nullptr;
        return missing != nullptr ? missing : blackboard_column->read(row);
    }

    void* write_blackboard() {
        void* missing = blackboard_column == nullptr ? locate(*environment_->blackboard, blackboard_column) : nullptr;
        return missing != nullptr ? missing : blackboard_column->write(row);
    }

    // The nodes. `fresh` means that the node starts on this tick, and `goes_on` is the status of a child after which
    // its parent continues.

    /// Conditions are the most common nodes, and remember nothing, so they take a short way.
    Status tick(std::uint32_t node) {
        const Op& op = ops_[node];
        if (op.kind != NodeKind::condition)
            return tick_with_memory(node);
        Status status = Status::failure;
        guarded(services_->faults, [&] { status = op.leaf.update(*this, op.leaf.value.get()); });
        return status;
    }

    Status tick_with_memory(std::uint32_t node) {
        const Status status = dispatch(node, !memory_->runs(node));
        if (status == Status::running)
            memory_->set_phase(node, Phase::running);
        else
            memory_->forget(node, ops_[node]);
        return status;
    }

    Status dispatch(std::uint32_t node, bool fresh) {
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
        case NodeKind::chance: return success_if((*random)->chance(op.amount));
        case NodeKind::send: return success_if(seat->send(op.command, op.options));
        case NodeKind::in_state: return success_if(seat->actor().in(op.name));
        case NodeKind::leave: seat->leave(); return Status::running;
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

    Status tick_in_order(std::uint32_t node, bool fresh, Status goes_on) {
        std::uint32_t child = node + 1;
        while (!fresh && child != ops_[node].end && !memory_->runs(child))
            child = ops_[child].end;
        for (; child != ops_[node].end; child = ops_[child].end)
            if (const Status status = tick(child); status != goes_on)
                return status;
        return goes_on;
    }

    Status tick_reactive(std::uint32_t node, Status goes_on) {
        const std::uint32_t end = ops_[node].end;
        Incumbent incumbent{node, node + 1, incumbents_};
        while (incumbent.child != end && !memory_->runs(incumbent.child))
            incumbent.child = ops_[incumbent.child].end;
        Status status = goes_on;
        for (std::uint32_t child = node + 1; child != end && status == goes_on; child = ops_[child].end) {
            incumbents_ = child < incumbent.child && incumbent.child != end ? &incumbent : incumbent.outer;
            status = tick(child);
        }
        // The incumbent is still on the list only if an earlier child has decided the outcome, so that it was not
        // reached.
        if (std::exchange(incumbents_, incumbent.outer) == &incumbent)
            give_up(incumbent);
        return status;
    }

    // A child that has ended keeps its result as its phase, until the parallel node itself ends.
    Status tick_parallel(std::uint32_t node) {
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
    Status tick_loop(std::uint32_t node, Status goes_on) {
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

    Status tick_timeout(std::uint32_t node, bool fresh) {
        const Op& op = ops_[node];
        if (fresh)
            memory_->set_value(op, after(op.count));
        if (now < memory_->value(op))
            return tick(node + 1);
        halt(node + 1);
        return Status::failure;
    }

    // A cooldown's value is the tick on which it is over.
    Status tick_cooldown(std::uint32_t node, bool fresh) {
        const Op& op = ops_[node];
        if (fresh && cools_down(op))
            return Status::failure;
        const Status status = tick(node + 1);
        const bool was_used = status == Status::success || (status == Status::failure && !fresh);
        memory_->set_value(op, was_used ? after(op.count) : 0);
        return status;
    }

    Status tick_wait(const Op& op, bool fresh) {
        if (fresh)
            memory_->set_value(op, after(op.up_to > op.count ? (*random)->between(op.count, op.up_to) : op.count));
        return now < memory_->value(op) ? Status::running : Status::success;
    }

    // An action's value is the tick on which it started.
    Status tick_action(std::uint32_t node, bool fresh) {
        const Op& op = ops_[node];
        if (fresh) {
            memory_->set_value(op, now);
            if (!op.data.empty())
                op.data.construct(memory_->write_bytes());
        }
        working_ = node;
        if (incumbents_ != nullptr && op.leaf.start != nullptr)
            make_way(Work::action_starts);
        may_take_over = incumbents_ != nullptr;
        elapsed = now - memory_->value(op);
        Status status = Status::failure;
        guarded(services_->faults, [&] {
            if (fresh && op.leaf.start != nullptr)
                op.leaf.start(*this, memory_->object(op));
            status = op.leaf.update(*this, memory_->object(op));
        });
        may_take_over = false;
        elapsed = 0;
        if (!op.data.empty())
            op.data.make_canonical(memory_->write_bytes());
        return status;
    }

    [[nodiscard]] bool was_informed(const Op& op) const {
        const std::span<const actor::Inform> informs = seat->actor().informs();
        return std::any_of(informs.begin(), informs.end(),
                           [&](const actor::Inform& inform) { return inform.payload.type_id() == op.inform; });
    }

    bool compares(const Op& op) {
        // Flipping the sign bit puts signed numbers in the order of unsigned ones.
        const std::uint64_t bias = has_sign(*op.key.type) ? std::uint64_t{1} << 63 : 0;
        const std::uint64_t left = load_integer(*op.key.type, offset_by(read_blackboard(), op.key.offset)) + bias;
        const std::uint64_t right = load_integer(*op.key.type, op.operand.data()) + bias;
        return left < right ? op.comparison.below : left > right ? op.comparison.above : op.comparison.equal;
    }

    /// A number on the blackboard, clamped to the range of `Fixed`.
    Fixed measure(const Key& key) {
        const auto number =
            static_cast<std::int64_t>(load_integer(*key.type, offset_by(read_blackboard(), key.offset)));
        if (key.type->kind == Kind::fixed)
            return Fixed::from_raw(number);
        return number < 0 && !has_sign(*key.type) ? INT32_MAX : std::clamp<std::int64_t>(number, INT32_MIN, INT32_MAX);
    }

    void set_field(const Op& op) {
        const std::size_t size = op.key.type->size;
        if (std::memcmp(offset_by(read_blackboard(), op.key.offset), op.operand.data(), size) != 0)
            std::memcpy(offset_by(write_blackboard(), op.key.offset), op.operand.data(), size);
    }

    // A utility node's value is the tick on which it scores its options again. An option's value is 1 while it is the
    // one that was chosen last.
    Status tick_utility(std::uint32_t node, bool fresh) {
        const Op& op = ops_[node];
        const bool reconsiders = fresh || now >= memory_->value(op);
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

    std::uint32_t pick_option(std::uint32_t node) {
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
                // Reservoir sampling: each option replaces the pick with the probability of its share of the total so
                // far.
                const auto share = static_cast<std::uint64_t>(points.raw());
                if (share != 0 && (*random)->below(total += share) < share)
                    best = option;
            } else if (points > highest || (incumbent && points == highest)) {
                best = option;
                highest = points;
            }
        }
        return best;
    }

    Fixed score(std::uint32_t option) {
        Fixed points = cools_down(ops_[option + 1]) ? 0 : ops_[option].amount;
        for (const auto& [consideration, key] : ops_[option].factors) {
            if (points == 0)
                break;
            const Leaf& input = consideration.input;
            std::optional<Fixed> measured;
            if (key.type != nullptr)
                measured = measure(key);
            else
                guarded(services_->faults, [&] { measured = input.measure(*this, input.value.get()); });
            points *=
                measured ? consideration.curve(progress(*measured, consideration.from, consideration.to)) : Fixed();
        }
        return points;
    }

    // Halting. See takeover.hpp for when it happens.

    /// Stops a node and those within it, innermost first, if it is running.
    void halt(std::uint32_t node) {
        const Op& op = ops_[node];
        if (!memory_->runs(node))
            return memory_->set_phase(node, Phase::idle);
        for (std::uint32_t child = node + 1; child != op.end; child = ops_[child].end)
            halt(child);
        if (op.leaf.halt != nullptr) {
            // This may happen in the middle of another action, which must find the turn as it was.
            // The clock of a dead actor reads 0, which is before the action's start.
            const Tick outer_elapsed = std::exchange(elapsed, std::max(now - memory_->value(op), 0));
            const bool outer_may_take_over = std::exchange(may_take_over, false);
            guarded(services_->faults, [&] { op.leaf.halt(*this, memory_->object(op)); });
            elapsed = outer_elapsed;
            may_take_over = outer_may_take_over;
        }
        if (op.kind == NodeKind::cooldown)
            memory_->set_value(op, after(op.count));
        memory_->forget(node, op);
    }

    /// Displaces the incumbent, and keeps what its successor has written to the blackboard.
    void give_up(Incumbent& incumbent) {
        if (!incumbent.before || !memory_->runs(incumbent.child))
            return displace(incumbent.child);
        const BlackboardCopy after(*environment_->blackboard->type, read_blackboard());
        displace(incumbent.child);
        after.redo_changes(*incumbent.before, write_blackboard());
    }

    /// Halts a node that has not had this tick. Its successor may have sent commands already, so its own go first.
    void displace(std::uint32_t node) {
        if (memory_->phase(node) == Phase::idle)
            return;
        sends_first = true;
        halt(node);
        sends_first = false;
    }

    [[nodiscard]] bool cools_down(const Op& op) const {
        return op.kind == NodeKind::cooldown && now < memory_->value(op);
    }
    /// The reading of the actor's clock `ticks` ticks from now.
    [[nodiscard]] Tick after(Tick ticks) const { return reprise::detail::ticks_after(now, ticks); }

    const Environment* environment_;
    const Services* services_;
    std::array<std::pair<Ref<Tree>, const Program*>, 2> recent_{}; ///< Two, since kinds of agent often alternate.
    const Agent* agent_ = nullptr;
    const Program* program_ = nullptr; ///< Null if the content lacks the agent's tree.
    std::span<const Op> ops_;
    std::optional<Memory> memory_;    ///< Loaded by the first step of the turn that needs it.
    Incumbent* incumbents_ = nullptr; ///< The innermost.
    std::uint32_t working_ = 0;       ///< The leaf that `make_way` is for.
};

} // namespace

void before_write(Turn& turn) {
    static_cast<Run&>(turn).make_way(Work::action_writes);
}

void take_turns(const Environment& environment) {
    Run run(environment);
    environment.services->controllers.take_turns(run);
}

void dismiss(const Environment& environment, Entity controller) {
    Run run(environment);
    environment.services->controllers.dismiss(controller, run);
}

} // namespace detail

bool Control::send(const actor::Payload& command, actor::Options options) const {
    if (turn_->sends_first) {
        options.interrupt = actor::Interrupt::jump;
        options.priority = std::numeric_limits<std::int16_t>::max();
        options.replace = false;
    }
    return turn_->seat->send(command, options);
}

} // namespace reprise::ai
