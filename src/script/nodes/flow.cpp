#include "fsm/internal/state_names.hpp"
#include "script/nodes/common.hpp"

// The nodes that choose where a pulse goes, or which scope is open.
namespace reprise::script::detail {
namespace {

void add_numbered_outputs(CompiledNode& node, std::string_view stem, std::size_t count) {
    for (std::size_t number = 1; number <= count; ++number)
        node.outputs.push_back(format("{}{}", stem, number));
}

struct Branch final : CompiledNode {
    static constexpr auto about =
        NodeSummary(Role::action, "Branch", "condition:bool", "True False", "Pulses True or False.");

    void laid_out(Program&) override { shortcut = Shortcut::branch; }
    void receive(Run& run, unsigned, Owner& owner) const override {
        owner.pulse(*this, evaluate(run, *this).x != 0 ? 0 : 1);
    }
};

struct RandomBranch final : CompiledNode {
    static constexpr auto about = NodeSummary(Role::action, "RandomBranch", "weights:weights", "",
                                              "Pulses one of Out1, Out2, ..., by their weights.");
    std::vector<Expression> weights;

    void declare(ItemReader& source) override {
        const Json* given = source.find("weights");
        const std::size_t count = source.object.array(given).size();
        if (given != nullptr && (count == 0 || count > limits::branches))
            source.report(format("there are from 1 to {} weights", limits::branches), given);
        add_numbered_outputs(*this, "Out", std::min(count, limits::branches));
    }
    void compile(ItemReader& source) override {
        if (const Json* given = source.find("weights"); given != nullptr && given->items().size() <= limits::branches)
            for (const Json& weight : given->items())
                weights.push_back(source.compile(&weight, {ValueType::fixed}).start);
    }

    // It draws a number below the total, and takes the first output whose running sum is above that.
    void receive(Run& run, unsigned, Owner& owner) const override {
        constexpr std::int64_t heaviest = Fixed(1 << 24).raw(); // The sum of all weights must fit.
        std::array<std::uint64_t, limits::branches> sums{};
        std::uint64_t total = 0;
        std::uint64_t* last = sums.data();
        for (const Expression weight : weights)
            *last++ = total +=
                static_cast<std::uint64_t>(std::clamp<std::int64_t>(evaluate(run, weight).x, 0, heaviest));
        if (total == 0)
            return;
        const std::uint64_t drawn = run.runtime().reach.random->below(total);
        owner.pulse(*this, static_cast<unsigned>(std::upper_bound(sums.data(), last, drawn) - sums.data()));
    }
};

struct ForEach final : CompiledNode {
    static constexpr auto about = NodeSummary(
        Role::action, "ForEach", "with:components without?components variable:variable=entity where?bool=true",
        "Each Done", "Puts each matching entity in the variable, and pulses Each.");
    static constexpr unsigned each = 0, done = 1;
    std::vector<const Type*> with;
    std::vector<const Type*> without;

    void compile(ItemReader& source) override {
        for (const auto& [key, types] : {std::pair("with", &with), std::pair("without", &without)})
            for (const Json& given : source.object.array(source.find(key)))
                types->push_back(source.named_type("components", &given));
        source.read_properties(*this, false);
    }

    // No table changes during the loop, since structural changes wait until the running system returns.
    void receive(Run& run, unsigned, Owner& owner) const override {
        const reprise::detail::WorldReader& world = run.runtime().world;
        for (const reprise::detail::Table* table : world.tables()) {
            const auto has = [&](const Type* kind) {
                return world.component(*kind)->by_table[table->index] != nullptr;
            };
            if (!std::all_of(with.begin(), with.end(), has) || std::any_of(without.begin(), without.end(), has))
                continue;
            for (const Entity entity : std::span(table->entities->rows<Entity>(), table->entities->size())) {
                if (owner.over || !run.runtime().alive(entity))
                    continue;
                write_result(run, *this, to_datum(entity));
                if (evaluate(run, *this).x != 0)
                    owner.pulse(*this, each);
            }
        }
        owner.pulse(*this, done);
    }
};

/// Its one word is the value of the condition for which its inner scope is open.
struct Switch : PollingState {
    static constexpr auto about =
        NodeSummary(Role::state, "Switch", "condition:bool", "WhileTrue WhileFalse",
                    "Keeps the scope open that fits the condition.", {.words = 1, .opens = Opens::inner_scope});

    void update(Run& run) const override {
        const std::int64_t holds = evaluate(run, *this).x;
        if (run.record(*this).open && holds == run.words(*this)[0])
            return;
        const Owner during = Owner::during(run, *this);
        if (run.record(*this).open)
            close_inner(run, *this);
        if (during.closed)
            return;
        run.write_words(*this)[0] = holds;
        open_inner(run, *this, port::first_output + (holds != 0 ? 0 : 1));
    }
    bool restore(const RestoredState& state) const override { return state.first_word_within(0, 1); }
};

/// A `Switch` on `in_state(of, state)`.
struct OnActorState final : Switch {
    static constexpr auto about =
        NodeSummary(Role::state, "OnActorState", "state:name of?entity=self", "WhileIn WhileOut",
                    "Keeps the scope open that fits an actor's state.", {.words = 1, .opens = Opens::inner_scope});

    void compile(ItemReader& source) override {
        Code& code = source.program.code;
        const std::string_view state = code.texts.emplace_back(source.text("state").value_or(""));
        if (const Json* given = source.find("state"))
            source.compiler.spelling.rename(*given, fsm::detail::stored_state_name(state, source.loader.content));
        Switch::compile(source);
        if (expressions[0] == no_expression)
            return;
        // The call goes in place of the end of `of`, which was compiled last.
        code.ops.back() = {Operation::text, static_cast<std::uint32_t>(state.size()), to_datum(state).x};
        code.ops.insert(code.ops.end(), {{Operation::in_state}, {}});
    }
};

/// Its one word counts the steps that it has opened.
struct Sequence final : CompiledNode {
    static constexpr auto about = NodeSummary(Role::state, "Sequence", "steps:count", "",
                                              "Opens the scopes Step1, Step2, ..., each until its states have ended.",
                                              {.words = 1, .opens = Opens::inner_scope});
    std::int64_t steps = 0;

    void declare(ItemReader& source) override {
        steps = source.object.integer(source.find("steps"), 1, limits::branches).value_or(0);
        add_numbered_outputs(*this, "Step", static_cast<std::size_t>(steps));
    }

    void begin(Run& run, Owner&) const override { advance(run); }
    // If a pulse of the same step is under way further out, it may yet begin another state, and it will check again.
    void inner_state_ended(Run& run, const Owner& inner) const override {
        for (const Owner* outer = inner.outer; outer != nullptr; outer = outer->outer)
            if (outer->is_in(run) && outer->scope == inner.scope && !outer->closed)
                return;
        advance(run);
    }
    /// Opens one step after another until one of them has an active state.
    void advance(Run& run) const {
        const auto is_in_step = [&](const Record& state) {
            return state.phase == Phase::active && state.owner == inner_scope();
        };
        const Owner during = Owner::during(run, *this);
        const std::span<const Record> records = run.records();
        while (!during.closed && std::none_of(records.begin(), records.end(), is_in_step)) {
            if (run.words(*this)[0] == steps)
                return finish(run, *this);
            close_inner(run, *this);
            open_inner(run, *this, port::first_output + static_cast<unsigned>(run.write_words(*this)[0]++));
        }
    }
    bool restore(const RestoredState& state) const override { return state.first_word_within(1, steps); }
};

} // namespace

std::vector<NodeType> flow_nodes() {
    return node_types<Branch, RandomBranch, ForEach, Switch, OnActorState, Sequence>();
}

} // namespace reprise::script::detail
