#include "script/nodes/common.hpp"

// The nodes that wait, or that count ticks of the entity's clock.
namespace reprise::script::detail {
namespace {

struct Wait final : CompiledNode {
    static constexpr auto about = NodeSummary(Role::state, "Wait", "ticks:int", "", "Finishes after so many ticks.");

    void laid_out(Program&) override {
        if (formula && !may_own && links[port::on_begin].empty())
            shortcut = Shortcut::wait;
    }

    void prepare(Run& run) const override { run.write_record(*this).due = run.after(evaluate(run, *this).x); }
    void begin(Run& run, Owner&) const override {
        if (run.record(*this).due <= run.now())
            finish(run, *this);
    }
    void update(Run& run) const override { finish(run, *this); }
};

struct WaitUntil final : PollingState {
    static constexpr auto about =
        NodeSummary(Role::state, "WaitUntil", "condition:bool", "", "Finishes once the condition holds.");

    void update(Run& run) const override {
        if (evaluate(run, *this).x != 0)
            finish(run, *this);
    }
};

struct Repeat final : CompiledNode {
    static constexpr auto about = NodeSummary(Role::state, "Repeat", "every:int count?int=0", "OnRepeat",
                                              "Pulses every so many ticks, count times or without end.", {.words = 2});
    /// Its words. `left` is 0 if it has no end.
    static constexpr std::size_t period = 0, left = 1;

    void prepare(Run& run) const override {
        std::int64_t* words = run.write_words(*this);
        words[period] = std::clamp<std::int64_t>(evaluate(run, *this).x, 1, never);
        words[left] = std::max<std::int64_t>(evaluate(run, *this, 1).x, 0);
        run.write_record(*this).due = run.after(words[period]);
    }
    void update(Run& run) const override {
        std::int64_t* words = run.write_words(*this);
        const bool is_last = words[left] == 1;
        words[left] -= words[left] > 1 ? 1 : 0;
        run.write_record(*this).due = run.after(words[period]);
        Owner during = Owner::during(run, *this);
        during.pulse(*this, port::first_output);
        if (is_last && !during.closed)
            finish(run, *this);
    }
    bool restore(const RestoredState& state) const override {
        return state.first_word_within(1, never) && state.words[left] >= 0;
    }
};

/// It keeps the tick on which it is ready in a variable and is no state, so leaving a scope does not cut it short.
struct Cooldown final : CompiledNode {
    static constexpr auto about = NodeSummary(Role::action, "Cooldown", "ticks:int", "Reset -> Ready Cooling",
                                              "Pulses Ready at most once in so many ticks.");
    static constexpr unsigned reset = 1;

    void declare(ItemReader& source) override {
        variable = source.compiler.add_variable({.type = ValueType::integer, .name = id + "#ready"}, unit);
    }
    void receive(Run& run, unsigned input, Owner& owner) const override {
        if (input == reset)
            return write_result(run, *this, {});
        const bool ready = read_variable(run, variable).x <= run.now();
        if (ready)
            write_result(run, *this, to_datum(run.after(evaluate(run, *this).x)));
        owner.pulse(*this, ready ? 0 : 1);
    }
};

} // namespace

std::vector<NodeType> time_nodes() {
    return node_types<Wait, WaitUntil, Repeat, Cooldown>();
}

} // namespace reprise::script::detail
