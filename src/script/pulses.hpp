#pragma once

#include "script/run.hpp"

namespace reprise::script::detail {

/// The scope on whose behalf pulses travel. The states that they begin belong to it.
///
/// A pulse can end the very state that sent it, and can even begin that state again. The rest of the pulse must still
/// find its scope closed, which the records cannot tell it. So all owners on the call stack form a list, and closing a
/// scope marks those that stand for it. A node keeps an owner across a pulse to learn whether it has ended meanwhile.
class Owner {
public:
    Owner(Run& run, Scope owning, Index in_unit)
        : outer(std::exchange(run.runtime().owners, this)), scope(owning), unit(in_unit),
          closed(run.status() == Status::done), over(closed), run_(&run) {}
    Owner(const Owner&) = delete;
    Owner& operator=(const Owner&) = delete;
    ~Owner() { run_->runtime().owners = outer; }

    /// The scope that a state belongs to, its `While`, and its inner scope.
    [[nodiscard]] static Owner of(Run& run, const CompiledNode& state) {
        return {run, run.record(state).owner, state.unit};
    }
    [[nodiscard]] static Owner during(Run& run, const CompiledNode& state) {
        return {run, state.while_scope(), state.unit};
    }
    [[nodiscard]] static Owner inner(Run& run, const CompiledNode& state) {
        return {run, state.inner_scope(), state.inner_unit};
    }

    /// Follows the links of an output in file order, depth first.
    void pulse(const CompiledNode& node, unsigned output) {
        if (const std::vector<Link>& links = node.links[output]; !links.empty())
            follow(links.data(), links.data() + links.size());
    }
    /// Pulses a unit's entries that have this name.
    void pulse_entries(const Unit& of, std::uint64_t name);
    /// To be called when a state of this scope has ended and pulsed, since a `Sequence` waits for that.
    void state_has_ended() const {
        if (is_inner(scope) && !closed)
            run_->program().node_of(scope).inner_state_ended(*run_, *this);
    }
    [[nodiscard]] bool is_in(const Run& run) const { return run_->bytes() == run.bytes(); }

    Owner* outer;
    Scope scope;
    Index unit;
    bool closed; ///< No state can begin, but actions still run.
    bool over;   ///< Its instance or subgraph has ended, so nothing more runs.

private:
    void follow(const Link* next, const Link* end);

    Run* run_;
};

/// An instance's turn: it starts, or updates its states that are due, in file order.
void update_states(Run& run);

} // namespace reprise::script::detail
