#pragma once

#include <reprise/fsm/detail/hooks.hpp>

namespace reprise::fsm {

/// Where a declared transition leads: a state's name, `push(name)` or `pop()`. Like a `std::string_view`, it does not
/// own the name, so do not store it.
class Target {
public:
    /// Converts, so that a call can say `"idle"`.
    constexpr Target(const char* name) : state_(name) {}      // NOLINT(google-explicit-constructor)
    constexpr Target(std::string_view name) : state_(name) {} // NOLINT(google-explicit-constructor)

private:
    template <class>
    friend class StateBuilder;
    friend constexpr Target push(std::string_view name);
    friend constexpr Target pop();
    constexpr Target(std::string_view name, detail::Step step) : state_(name), step_(step) {}

    std::string_view state_;
    detail::Step step_ = detail::Step::transit;
};

/// See `Control::push`.
constexpr Target push(std::string_view name) {
    return {name, detail::Step::push};
}
/// See `Control::pop`.
constexpr Target pop() {
    return {{}, detail::Step::pop};
}

/// Configures one state. It is valid until its `Builder` is moved or destroyed.
template <class SelfType>
class StateBuilder {
public:
    /// Nests it in another state.
    StateBuilder in(std::string_view parent) const {
        state().parent = parent;
        return *this;
    }
    /// Makes the state the initial one among its siblings, in place of the first.
    StateBuilder initial() const {
        state().initial = true;
        return *this;
    }

    /// Says that the state was renamed. Saves, digests and the content's hash go on using its `first_name`.
    StateBuilder was(std::string_view first_name) const {
        state().was = first_name;
        return *this;
    }

    /// Sends it `Timeout` `ticks` ticks after each entry.
    StateBuilder timeout(Tick ticks) const {
        state().timeout = ticks;
        return *this;
    }
    /// The same, and goes to `target` then.
    StateBuilder timeout(Tick ticks, const Target& target) const { return timeout(ticks).template on<Timeout>(target); }

    /// Goes to `target` on a message. Of several such rules, the first that applies is taken.
    template <class M>
    StateBuilder on(const Target& target) const {
        return add_rule<M>(target, {});
    }
    /// The same, if `guard(self)` or `guard(self, message)` is true.
    template <class M, class Guard>
    StateBuilder on(const Target& target, Guard guard) const {
        return add_rule<M>(target, detail::method_of<SelfType, M>(std::move(guard)));
    }
    /// Goes to `target` on any tick when `guard(self)` is true, before acting.
    template <class Guard>
    StateBuilder when(const Target& target, Guard guard) const {
        draft_->add_rule(index_, nullptr, target.step_, target.state_, detail::method_of<SelfType>(std::move(guard)));
        return *this;
    }

private:
    template <class>
    friend class Builder;
    StateBuilder(detail::Draft& draft, std::size_t index) : draft_(&draft), index_(index) {}

    [[nodiscard]] detail::DraftState& state() const { return draft_->states[index_]; }

    template <class M>
    StateBuilder add_rule(const Target& target, const detail::Method& guard) const {
        static_assert(std::is_same_v<M, Timeout> || detail::is_listed<M>(typename SelfType::Handled{}),
                      "the context does not list this message");
        draft_->add_rule(index_, &type_of<M>(), target.step_, target.state_, guard);
        return *this;
    }

    detail::Draft* draft_;
    std::size_t index_;
};

/// Declares an instruction set whose functions all take a `SelfType`, such as `Self<Context>`.
///
/// A function is anything callable as const. A state class is a described structure of plain data, with any of
/// `enter`, `exit`, `update`, `suspend` and `resume`, which take `(Self)`, and `on(Self, const M&)`, which may return
/// false to let the message bubble up. Its fields live in the machine; a const handler leaves them unjournalled.
template <class SelfType>
class Builder {
public:
    /// Has no states.
    Builder() { detail::set_self<SelfType>(draft_, typename SelfType::Handled{}); }

    /// Adds a state that does the default action.
    StateBuilder<SelfType> state(std::string_view name) { return {draft_, draft_.add_state(name)}; }
    /// Adds a state with an action or a state class. The class's fields start as a copy of `what` on each entry.
    template <class What>
    StateBuilder<SelfType> state(std::string_view name, What what) {
        const std::size_t added = draft_.add_state(name);
        if constexpr (Described<What>)
            draft_.set_class(added, detail::class_of<SelfType, What>(), &what);
        else
            detail::Draft::set(draft_.states[added].behaviour.update, detail::action_of<SelfType>(std::move(what)));
        return {draft_, added};
    }

    /// Sets what runs on the way between two states, after the exits and before the entries. `from` and `to` also
    /// match the states nested in them. The innermost `from` wins, then the innermost `to`.
    template <class F>
    Builder& transition(std::string_view from, std::string_view to, F function) {
        draft_.add_pair(from, to, detail::method_of<SelfType>(std::move(function)));
        return *this;
    }
    /// Sets the action of innermost states that have none. The default does nothing.
    template <class F>
    Builder& default_action(F function) {
        detail::Draft::set(draft_.default_action, detail::action_of<SelfType>(std::move(function)));
        return *this;
    }
    /// Sets the transition function of pairs that have none. The default does nothing.
    template <class F>
    Builder& default_transition(F function) {
        detail::Draft::set(draft_.default_transition, detail::method_of<SelfType>(std::move(function)));
        return *this;
    }

    /// Says that a state, given by its first name, was removed, moved or given another class on purpose. A saved
    /// machine that is in it starts afresh, where it would otherwise be refused.
    Builder& dropped(std::string_view first_name) {
        draft_.add_dropped(first_name);
        return *this;
    }

    /// Lets files name these state classes.
    template <class... S>
    Builder& state_types() {
        (draft_.add_class(detail::class_of<SelfType, S>()), ...);
        return *this;
    }
    /// Lets files name these described structures, which have `bool operator()(Self) const`.
    template <class... G>
    Builder& guard_types() {
        return add_functions<G...>("guards");
    }
    /// Lets files name these described structures, which have `void operator()(Self) const`, as transition functions.
    template <class... E>
    Builder& effect_types() {
        return add_functions<E...>("effects");
    }
    /// What files may name.
    [[nodiscard]] const Catalogue& catalogue() const { return draft_.catalogue; }

    /// Adds the set to `content`, or fails with every problem in it.
    Result<Ref<InstructionSet>> add_to(Content& content, std::string_view name) const {
        return detail::add_draft(draft_, content, name);
    }
    /// The same, with the states of a machine's JSON `text` after any that were declared here.
    Result<Ref<InstructionSet>> add_to(Content& content, std::string_view name, std::string_view text) const {
        return detail::load_draft(draft_, content, name, text);
    }

private:
    template <class... F>
    Builder& add_functions([[maybe_unused]] const char* section) {
        (draft_.add_function(section, type_of<F>(), &detail::call_function<SelfType, F>), ...);
        return *this;
    }

    detail::Draft draft_;
};

} // namespace reprise::fsm
