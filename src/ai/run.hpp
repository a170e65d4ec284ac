#pragma once

#include <reprise/ai/controllers.hpp>

#include "ai/blackboard_copy.hpp"
#include "ai/memory.hpp"

namespace reprise::ai::detail {

/// One agent's turn.
class Run {
public:
    Run(const Host& host, const Program& program, Memory& memory, Entity controller, Entity actor);

    /// Gives the root its tick.
    void tick(const actor::Seat& seat);
    /// Halts all that runs, for an agent that has lost its actor.
    void stop();

    /// What a leaf is about to do.
    enum class Work : std::uint8_t { set, action_starts, action_writes };
    /// Halts the children that reactive nodes are about to give up for that leaf.
    void make_way(Work work);

private:
    /// A reactive node's running child, while an earlier child has its tick.
    struct Incumbent {
        std::uint32_t reactive;
        std::uint32_t child;
        Incumbent* outer;
        std::optional<BlackboardCopy> before; ///< From the moment at which an earlier child first wrote to it.
    };

    Status tick(std::uint32_t node) {
        const Op& op = ops_[node];
        if (op.kind != NodeKind::condition)
            return tick_with_memory(node);
        Status status = Status::failure;
        call_leaf([&] { status = op.leaf.update(turn_, op.leaf.value.get()); });
        return status;
    }
    /// A throw ends only the call, so that the tree's memory stays whole and other agents have their turns.
    template <class Call>
    void call_leaf(Call call) const {
        reprise::detail::catch_as_fault(host_->services->faults, call);
    }
    Status tick_with_memory(std::uint32_t node);
    Status dispatch(std::uint32_t node, bool fresh);
    Status tick_in_order(std::uint32_t node, bool fresh, Status goes_on);
    Status tick_reactive(std::uint32_t node, Status goes_on);
    Status tick_parallel(std::uint32_t node);
    Status tick_loop(std::uint32_t node, Status goes_on);
    Status tick_timeout(std::uint32_t node, bool fresh);
    Status tick_cooldown(std::uint32_t node, bool fresh);
    Status tick_wait(const Op& op, bool fresh);
    Status tick_action(std::uint32_t node, bool fresh);
    [[nodiscard]] bool was_informed(const Op& op) const;
    [[nodiscard]] bool compares(const Op& op) const;
    void set_field(const Op& op) const;

    Status tick_utility(std::uint32_t node, bool fresh);
    [[nodiscard]] std::uint32_t pick_option(std::uint32_t node) const;
    [[nodiscard]] Fixed score(std::uint32_t option) const;

    /// Stops a node and those within it, innermost first, if it is running.
    void halt(std::uint32_t node);
    /// Displaces it, and keeps what its successor has written to the blackboard.
    void give_up(Incumbent& incumbent);
    /// As `halt`, for one that has not had this tick, whose successor may have sent commands already.
    void displace(std::uint32_t node) {
        if (memory_->phase(node) == Phase::idle)
            return;
        turn_.sends_first = true;
        halt(node);
        turn_.sends_first = false;
    }

    [[nodiscard]] bool cools_down(const Op& op) const {
        return op.kind == NodeKind::cooldown && clock_ < memory_->value(op);
    }
    /// The reading of the actor's clock so many ticks from now.
    [[nodiscard]] Tick after(Tick ticks) const;

    const Host* host_;
    std::span<const Op> ops_;
    Memory* memory_;
    const actor::Seat* seat_ = nullptr;
    Incumbent* incumbents_ = nullptr; ///< The innermost.
    std::uint32_t working_ = 0;       ///< The leaf that `make_way` is for.
    Turn turn_;
    actor::ActorView actor_;
    Tick clock_;
};

} // namespace reprise::ai::detail
