#pragma once

#include <reprise/ecs/detail/guarded.hpp>
#include <reprise/fsm/detail/environment.hpp>

namespace reprise::fsm::detail {

struct State;

/// The engine. It drives one machine after another, and holds what is true of a machine only during a call into it.
///
/// Handlers never change a machine themselves. They queue requests, which `settle` carries out in order once the
/// handler has returned, so that each handler sees its machine in one piece. Runs nest when a handler drives another
/// machine, and all of them share the `CallStack` of their environment.
class Run : public Turn {
public:
    explicit Run(const Environment& environment);
    Run(const Run&) = delete;
    Run& operator=(const Run&) = delete;
    ~Run() { environment_->calls->innermost = outer_; }

    /// Turns to the machine of the turn's `entity`. False if its instructions are missing or are for another `Self`.
    [[nodiscard]] bool open(const Machine& machine) {
        current = &machine;
        if (machine.instructions() != instructions_) [[unlikely]]
            look_up_instructions();
        return program_ != nullptr;
    }
    /// The same for a row of the present table, whose entity's clock reads `clock`.
    [[nodiscard]] bool open(const Machine& machine, Entity owner, std::size_t in_row, Tick clock) {
        entity = owner;
        row = static_cast<std::uint32_t>(in_row);
        now = clock;
        return open(machine);
    }

    /// Enters the initial state, unless it has started.
    void start();
    /// Leaves every state, so that it would start afresh.
    void stop();
    /// One tick.
    void act() {
        const Hook* action = shortcut();
        if (action == nullptr) [[unlikely]]
            return act_in_full();
        guarded([&] { action->call(*this, action->closure.get(), nullptr); });
        if (requested != 0) [[unlikely]]
            settle();
    }
    /// The one call that makes up this tick, or null if it takes more.
    [[nodiscard]] const Hook* shortcut() const {
        // A machine that has not started is due, so `no_state` is never used as an index.
        if (current->wake_.is_due(now))
            return nullptr;
        const Hook& action = shortcuts_[current->state_];
        return action.call != nullptr ? &action : nullptr;
    }
    /// Offers a message, then makes the changes that it asked for. Precondition: it has started.
    bool deliver(const Payload& message);
    /// Makes all requested changes.
    void settle();

    /// Calls a handler, and says whether it returned.
    template <class Function>
    bool guarded(const Function& function) const {
        return reprise::detail::guarded(*this, function, "a handler");
    }
    /// Reports a fault of the present machine.
    void report(std::string_view problem) const;

private:
    friend class fsm::Control;
    friend bool perform(const Environment& environment, Entity entity, const Request& request, std::string_view state);
    friend void act(const Environment& environment, Entity entity);
    struct Change;

    [[nodiscard]] static Run* running(const Environment& environment, Entity entity);
    [[nodiscard]] bool open_or_report(Entity owner);
    void look_up_instructions();
    void follow(Ref<InstructionSet> instructions, const Program* program);
    [[nodiscard]] Machine& writable();
    [[nodiscard]] const State& leaf() const;
    [[nodiscard]] const State& handler_state() const;
    [[nodiscard]] std::size_t base() const;
    [[nodiscard]] Timer timer_for(Tick timeout) const;

    bool call(const Hook& hook, const State& state);
    void act_in_full();
    void end_timeouts();
    bool follow_rules(const State& state, std::uint64_t message);
    bool offer(const State& state, const Payload& message);
    bool bubble(const Payload& message);

    void enqueue(Request request);
    void request(Request request, std::string_view state);
    void carry_out(const Request& request);
    void finish();
    void leave_down_to(std::size_t kept);
    void enter_from(std::size_t kept);
    void enter_initial();
    void transit(const State& target, const Hook* effect);
    void push(const State& target);
    void pop();
    void leave_all();
    void use(Ref<InstructionSet> instructions);

    Ref<InstructionSet> instructions_;
    const Program* program_ = nullptr;
    const Hook* shortcuts_ = nullptr; ///< Those of `program_`.
    const Program* coming_ = nullptr; ///< What a queued `use` asks for.
    const State* handling_ = nullptr; ///< The state whose handler is running; null means the innermost.
    Change* change_ = nullptr;
    const Environment* environment_;
    Run* outer_;
};

} // namespace reprise::fsm::detail
