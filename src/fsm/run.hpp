#pragma once

#include <optional>

#include <reprise/fsm/detail/host.hpp>

#include "ecs/world_core.hpp"
#include "fsm/memory.hpp"

namespace reprise::fsm::detail {

/// The engine: drives one machine after another, and holds what is true of one only while it is in a call.
class Run : public Turn {
public:
    explicit Run(const Host& host);
    Run(const Run&) = delete;
    Run& operator=(const Run&) = delete;
    ~Run() { host_->activity->innermost = outer_; }

    /// Turns to a machine; clear `columns` first if it is in another table than the last.
    /// False if its instructions are missing or are for another `Self`.
    [[nodiscard]] bool open(const Subject& subject) {
        entity = subject.entity;
        machine_ = subject.machine;
        clock_ = subject.clock;
        row = subject.row;
        if (machine_->instructions() != instructions_) [[unlikely]]
            look_up_instructions();
        return program_ != nullptr;
    }
    void set_clock(Tick clock) { clock_ = clock; }
    /// The call that this machine is in already, if any.
    [[nodiscard]] static Run* running(const Host& host, const Machine* machine);

    /// Enters the initial state, unless it has started.
    void start();
    /// Leaves every state, so that it would start afresh.
    void stop();
    /// One tick.
    void act() {
        // `due` is 0 before the start, so no shortcut is looked up for a machine without a state.
        if (clock_ < Memory::due(*machine_)) [[likely]] {
            const Program::Shortcut& shortcut = program_->shortcuts[Memory::state(*machine_)];
            if (shortcut.call != nullptr) [[likely]] {
                shortcut.call(*this, shortcut.closure, nullptr);
                if (requested_ != 0) [[unlikely]]
                    settle();
                return;
            }
        }
        act_in_full();
    }
    /// Offers a message, then makes the changes that it asked for. Precondition: it has started.
    bool deliver(const Payload& message);

    void request(Request request);
    /// Checks `name` and makes it the request's state.
    void request(Request request, std::string_view name);
    /// Makes all requested changes.
    void settle();

    void fault(std::string_view problem) const;
    [[nodiscard]] bool serves(const Host& host) const { return host.tag == host_->tag; }
    [[nodiscard]] const Program& program() const { return *program_; }

private:
    friend class fsm::Control;

    /// What is known only while states are being left and entered.
    struct Change {
        const State* from = nullptr;
        const State* to = nullptr;
        std::size_t base = 0;
        std::optional<Tick> timeout; ///< From the transition function.
        bool on_the_way = false;
    };

    void look_up_instructions();
    [[nodiscard]] Machine& writable() const;
    [[nodiscard]] const State& leaf() const { return program_->states[Memory::state(*machine_)]; }
    [[nodiscard]] std::size_t base() const {
        return change_ != nullptr ? change_->base : Memory::bytes(*machine_).size() - leaf().end;
    }
    [[nodiscard]] Timer timer_for(Tick timeout) const { return {clock_, timeout > 0 ? later(clock_, timeout) : never}; }

    bool call(const Hook& hook, const State& state);
    void act_in_full();
    void end_timeouts();
    bool follow_rules(const State& state, std::uint64_t message);
    bool offer(const State& state, const Payload& message);
    bool bubble(const Payload& message);

    void carry_out(const Request& request);
    void begin(const State* from, const State* to, Change& change);
    void finish();
    void leave_down_to(std::size_t kept);
    void enter_from(std::size_t kept);
    void enter_initial();
    void transit(const State& target, const Hook* effect);
    void push(const State& target);
    void pop();
    void leave_all();
    void use(Ref<InstructionSet> instructions);

    const Machine* machine_ = nullptr;
    Tick clock_ = 0;
    int requested_ = 0; ///< Since it last settled.
    Ref<InstructionSet> instructions_;
    const Program* program_ = nullptr;
    const Program* coming_ = nullptr; ///< What a queued `use` asks for.
    const State* handling_ = nullptr; ///< The state whose handler is running; null means the innermost.
    Change* change_ = nullptr;
    const Host* host_;
    Run* outer_;
};

/// Reads entities' clocks in a loop.
class ClockReader {
public:
    explicit ClockReader(const WorldAccess& world)
        : roster_(&world.clocks.core().roster), now_(world.clocks.core().now.tick) {}

    /// Negative while it is frozen. Precondition: the entity exists.
    [[nodiscard]] Tick running_time(Entity entity) const {
        const reprise::detail::Clock& clock = roster_->clock(entity.index);
        if (clock.frozen_until == 0) [[likely]]
            return now_ - clock.origin;
        return clock.frozen_on(now_) ? -1 : clock.read_on(now_);
    }

private:
    const reprise::detail::Roster* roster_;
    Tick now_;
};

} // namespace reprise::fsm::detail
