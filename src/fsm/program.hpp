#pragma once

#include <algorithm>

#include <reprise/fsm/detail/draft.hpp>

#include "core/internal/format.hpp"
#include "core/internal/reflect.hpp"

namespace reprise::fsm::detail {

using reprise::detail::format;
using reprise::detail::never;
using reprise::detail::ticks_after;

/// A declared state, with its place among the others.
struct State : DraftState {
    std::uint64_t id = 0; ///< Of today's name.
    StateIndex index = 0;
    StateIndex leaf = 0;            ///< Where entering it ends: itself, or an initial state within it.
    std::vector<const State*> path; ///< From the outermost state to itself.
    std::vector<std::pair<const State*, Hook>> pairs; ///< The transition functions from it.
    std::size_t timer_at = 0; ///< Within a layer, for a state with children. Its data comes next.
    std::size_t end = 0;      ///< Of its data, rounded up to 8 bytes. For a leaf it is the size of the layer.

    [[nodiscard]] const std::string& stored_name() const { return was.empty() ? name : was; }
    [[nodiscard]] bool is_leaf() const { return leaf == index; }
    [[nodiscard]] bool within(const State& other) const {
        return other.path.size() <= path.size() && path[other.path.size() - 1] == &other;
    }
};

/// A compiled instruction set. It points into itself, so it never moves.
struct Program {
    const void* tag = nullptr;
    /// By state: the one call that makes up a tick in a leaf with no data, no `when` rule and no action around it. In
    /// other states `call` is null.
    std::vector<Hook> shortcuts;
    std::vector<State> states;
    std::vector<const State*> by_id;
    const State* initial = nullptr; ///< Outermost.
    Hook default_transition;
    Catalogue catalogue;
    std::vector<const State*> renamed;
    std::vector<std::string> dropped;
    reprise::detail::NameFunction system = nullptr; ///< See `Runner`.

    /// Null if the content has no such set.
    [[nodiscard]] static const Program* of(Ref<InstructionSet> ref, const Content& content) {
        const InstructionSet* set = content.find(ref);
        return set != nullptr ? set->program_.get() : nullptr;
    }

    [[nodiscard]] const State* find(std::uint64_t id) const {
        const auto found =
            std::partition_point(by_id.begin(), by_id.end(), [&](const State* state) { return state->id < id; });
        return found != by_id.end() && (*found)->id == id ? *found : nullptr;
    }
    /// The state that saves know by this name, or null.
    [[nodiscard]] const State* find_stored(std::string_view stored_name) const;
    /// `there is no state "NAME"`, with a suggestion.
    [[nodiscard]] std::string no_such_state(std::string_view name) const;
};

/// Fails with every problem in the draft, after any that `errors` holds already.
[[nodiscard]] Result<InstructionSet> compile(Draft draft, Error errors = {});

} // namespace reprise::fsm::detail
