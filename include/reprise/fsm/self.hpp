#pragma once

#include <reprise/behaviour/detail/claim.hpp>
#include <reprise/behaviour/detail/turn.hpp>
#include <reprise/ecs/messages.hpp>
#include <reprise/fsm/machine.hpp>

namespace reprise::fsm {
namespace detail {

/// The part of a running machine that inline code reads.
struct Turn : reprise::detail::ContextTurn {
    const Payload* cause = nullptr;
    const Machine* current = nullptr;
    int requested = 0; ///< How many changes were asked for since the queue was last emptied.
};

template <class Context>
auto events_of() {
    if constexpr (requires { typename Context::Events; })
        return typename Context::Events{};
    else
        return Messages<>{};
}

template <class M, class... Listed>
constexpr bool is_listed(Messages<Listed...>) {
    return (std::is_same_v<M, Listed> || ...);
}

template <class... M>
void add_messages(Catalogue& catalogue, std::string_view section, Messages<M...>) {
    (reprise::detail::expect_payload<M>(), ...);
    catalogue.add<M...>(section);
}

} // namespace detail

/// What any handler can do with its machine. It lasts until the handler returns.
///
/// Changes are queued, and happen in order once the handler, or the transition that it is part of, has finished.
/// An unknown state, a `pop` with nothing suspended and a `push` past `max_suspended` are faults, and do nothing.
class Control {
public:
    explicit Control(detail::Turn& turn) : turn_(&turn) {}

    /// The machine's entity, to which this also converts. Null for a `Standalone`.
    [[nodiscard]] Entity entity() const { return turn_->entity; }
    operator Entity() const { return entity(); } // NOLINT(google-explicit-constructor)

    /// The innermost current state. In a transition function it is the one being left.
    [[nodiscard]] std::string_view state() const;
    /// Whether `name` is that state or one of its ancestors. A name that no instruction set has is a fault.
    [[nodiscard]] bool in(std::string_view name) const;
    /// During a change, the innermost states before and after it; otherwise empty.
    [[nodiscard]] std::string_view from() const;
    [[nodiscard]] std::string_view to() const;
    /// The message that is being handled, or whose handling led to this change; otherwise empty.
    [[nodiscard]] const Payload& cause() const { return *turn_->cause; }

    /// Ticks of the entity's clock since the handler's own state was entered, without those spent suspended.
    [[nodiscard]] Tick elapsed() const;
    /// Makes the handler's own state time out in `ticks`, or never if that is 0 or less. In a transition function it
    /// applies to the innermost next state.
    void set_timeout(Tick ticks) const;

    /// Goes to a state. If that is active already, it is left and entered again.
    void transit(std::string_view name) const;
    /// Suspends the current states, with their data and timers, and enters another.
    void push(std::string_view name) const;
    /// Leaves the current states and resumes those that were suspended last.
    void pop() const;
    /// Switches to another set. If that has the same active states, with the same classes and nesting, the machine
    /// stays where it is and no handler runs. Otherwise it leaves all its states and starts afresh.
    void use(Ref<InstructionSet> instructions) const;

protected:
    [[nodiscard]] detail::Turn& turn() const { return *turn_; }

private:
    [[nodiscard]] detail::Run& run() const;

    detail::Turn* turn_;
};

/// What the handlers of a plain machine take: `Control`, and the game's `Context` through `->`. In a world that is a
/// bundle. It lists the messages that its machines handle as `using Events = Messages<A, B>;`.
///
/// `get<T>()` gives the entity's own `T` through the context's `Write<T>` field, and is faster than looking it up
/// there. `get<const T>()` needs only a `Read<T>`, and journals nothing. If the entity has none, that is a fault, and
/// `get` returns a default value.
template <class Context>
class Self : public reprise::detail::BasicSelf<Control, Context> {
public:
    using Self::BasicSelf::BasicSelf;

    // The rest is no promise to users.
    using Access = Context;
    using Handled = decltype(detail::events_of<Context>());
    static void describe(Catalogue& catalogue) { detail::add_messages(catalogue, "events", Handled{}); }
    static std::string system_name() { return reprise::detail::system_name<Context>("fsm::System"); }
};

} // namespace reprise::fsm
