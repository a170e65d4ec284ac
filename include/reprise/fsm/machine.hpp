#pragma once

#include <reprise/behaviour/detail/wake_tick.hpp>
#include <reprise/fsm/instruction_set.hpp>
#include <reprise/fsm/payload.hpp>
#include <reprise/state/vector.hpp>

namespace reprise::fsm {
namespace detail {

struct Batch;
struct Memory;
class Run;
struct WaitingChange;

using StateIndex = std::uint16_t;
inline constexpr StateIndex no_state = 0xffff;

/// When a state was entered and when it times out, on its entity's clock.
struct Timer {
    Tick entered = 0;
    Tick deadline = reprise::detail::never;
    static std::string reprise_name() { return "reprise.Timer"; }
};
REPRISE_FIELDS(Timer, entered, deadline);

struct StoredState {
    std::string name;
    Timer timer;
    reprise::detail::StoredValue data;
    static std::string reprise_name() { return "reprise.StoredState"; }
};
REPRISE_FIELDS(StoredState, name, timer, data);

struct StoredLayer {
    std::vector<StoredState> states; ///< Outermost first.
    Tick suspended_at = 0;
    static std::string reprise_name() { return "reprise.StoredLayer"; }
};
REPRISE_FIELDS(StoredLayer, states, suspended_at);

struct StoredMachine {
    Ref<InstructionSet> instructions;
    std::vector<StoredLayer> stack; ///< The running layer is last.
    static std::string reprise_name() { return "reprise.StoredMachine"; }
};
REPRISE_FIELDS(StoredMachine, instructions, stack);

} // namespace detail

/// The component that holds the current state of one state machine. It enters its initial state when it is first run.
class Machine {
public:
    /// Has no instructions, and does nothing.
    Machine() = default;
    /// Follows `instructions`.
    explicit Machine(Ref<InstructionSet> instructions) : instructions_(instructions) {}
    Machine(const Machine& other);
    Machine(Machine&& other) noexcept;
    Machine& operator=(const Machine& other);
    Machine& operator=(Machine&& other) noexcept;
    ~Machine();

    /// Its present instruction set.
    [[nodiscard]] Ref<InstructionSet> instructions() const { return instructions_; }
    /// The name of the innermost current state; empty before it has started.
    [[nodiscard]] std::string_view state(const Content& content) const;
    /// Whether `name` is the current state or one of its ancestors. If no instruction set in `content` has such a
    /// state, that is a fault within a tick, and elsewhere this throws a `std::runtime_error`.
    [[nodiscard]] bool in(std::string_view name, const Content& content) const;
    /// How many states wait for a `pop`.
    [[nodiscard]] std::size_t suspended() const { return suspended_; }

    /// The data of the innermost current state of class `S`, or null. A class without fields has none.
    template <class S>
    [[nodiscard]] const S* data(const Content& content) const {
        return static_cast<const S*>(data(type_of<S>(), content));
    }
    /// The same for a class that is known only at run time.
    [[nodiscard]] const void* data(const Type& type, const Content& content) const;

    /// See `HasStoredForm`. These name every active state with its timer and fields, which also suits a debugger.
    [[nodiscard]] detail::StoredMachine to_stored(const Content& content) const;
    [[nodiscard]] detail::StoredMachine to_shown(const Content& content) const;
    static Result<Machine> from_stored(const detail::StoredMachine& stored, const Content& content);
    static std::string reprise_name() { return "reprise.Machine"; }
    /// For the checksum.
    void write_canonical(reprise::detail::CanonicalBytes& out) const;

private:
    friend struct detail::Batch;
    friend struct detail::Memory;
    friend class detail::Run;

    Ref<InstructionSet> instructions_;
    detail::StateIndex state_ = detail::no_state;
    std::uint16_t suspended_ = 0;
    reprise::detail::WakeTick wake_; ///< For the timers of the current states. Due before the start.
    detail::Timer timer_;            ///< Of the innermost current state.
    Vector<std::uint8_t> bytes_;     ///< Empty for a flat machine without data.

    friend REPRISE_FIELDS(Machine, instructions_, state_, suspended_, wake_, timer_, bytes_);
};

/// What a state is sent when its timeout ends. It does not bubble up.
struct Timeout {
    static std::string reprise_name() { return "reprise.Timeout"; }
};
REPRISE_FIELDS(Timeout);

/// A world's message: a machine has started, or has finished a transition, a push or a pop.
struct StateChanged {
    Entity entity;
    std::uint64_t from = 0; ///< `name_id` of the innermost state; 0 at the start.
    std::uint64_t to = 0;
    static std::string reprise_name() { return "reprise.StateChanged"; }

    // The rest is no promise to users.
    using WhileInReceiver = detail::WaitingChange;
};
REPRISE_FIELDS(StateChanged, entity, from, to);

namespace detail {

/// Gives files the first names of renamed states. `StateChanged` itself has no stored form, since graphs could not
/// read its fields then.
struct WaitingChange {
    StateChanged change;

    WaitingChange() = default;
    WaitingChange(const StateChanged& message) : change(message) {}
    operator const StateChanged&() const { return change; }

    [[nodiscard]] StateChanged to_stored(const Content& content) const;
    [[nodiscard]] StateChanged to_shown(const Content& /*content*/) const { return change; }
    static Result<WaitingChange> from_stored(const StateChanged& stored, const Content& content);
    static std::string reprise_name() { return StateChanged::reprise_name(); }
};
REPRISE_FIELDS(WaitingChange, change);

} // namespace detail

} // namespace reprise::fsm

REPRISE_DETAIL_COMPILED_TYPE(reprise::fsm::Machine);
REPRISE_DETAIL_COMPILED_TYPE(reprise::fsm::Timeout);
REPRISE_DETAIL_COMPILED_TYPE(reprise::fsm::StateChanged);
