#include "script/nodes/common.hpp"

// Frame data. Each window becomes a state, and each component that it holds another, so they end as all states do.
namespace reprise::script::detail {
namespace {

/// Files cannot name this type. Its timeline begins and ends it.
struct TimelineWindow final : CompiledNode {
    static constexpr auto about = NodeSummary(Role::state, "Window", "", "", "");
    Tick from = 0;
    Tick to = 0;
    bool rearms = false;
    Index timeline_output = no_index;

    void compile(ItemReader&) override {} // Its timeline has read it.
    void begin(Run&, Owner& during) const override {
        if (timeline_output != no_index)
            during.pulse(*parent, timeline_output);
    }
};

/// Its first word is its length, and the others are the entities that it has hit. `Record::due` stays at the tick after
/// its start, so it updates on every tick, and the frame follows from the clock.
struct Timeline final : PollingState {
    static constexpr auto about =
        NodeSummary(Role::state, "Timeline", "ticks:int windows?windows variable?variable=int target?entity=null",
                    "Hit -> OnTick OnHit",
                    "Frame data: opens each window's scope on its ticks, and passes on one Hit for each target.",
                    {.words = 1 + limits::timeline_targets});
    static constexpr unsigned on_tick = port::first_output, on_hit = on_tick + 1;
    std::vector<const TimelineWindow*> windows;

    void declare(ItemReader& source) override {
        may_own = true;
        for (const Json& json : source.object.array(source.find("windows")))
            if (source.compiler.has_room_for_node(json))
                declare_window(source.compiler, json);
    }
    void declare_window(Compiler& compiler, const Json& json) {
        const std::size_t number = windows.size() + 1;
        ObjectReader object(json, compiler.loader->errors,
                            format("node {}, window {}", json_quote(local_name(id)), number));
        auto& window = static_cast<TimelineWindow&>(
            compiler.add_node(node_types<TimelineWindow>()[0], json, unit, format("{}#{}", id, number)));
        windows.push_back(&window);
        window.parent = this;
        window.may_own = true;
        window.from = static_cast<Tick>(object.integer(object.required("from"), 0, never - 1).value_or(0));
        window.to =
            static_cast<Tick>(object.integer(object.optional("to"), window.from, never - 1).value_or(window.from));
        window.rearms = object.boolean(object.optional("rearm")).value_or(false);
        if (const std::optional<std::string> given = object.string(object.optional("name"))) {
            window.name = *given;
            window.timeline_output = port_named(outputs, *given);
            if (window.timeline_output <= on_hit)
                object.report(format("a timeline has a port {} already", json_quote(*given)), json.location());
        }
        for (const Json& held : object.members(object.optional("hold"))) {
            if (!compiler.has_room_for_node(held))
                return;
            CompiledNode& hold = compiler.add_node(*find_named(standard_nodes(), "HoldComponent"), held, unit,
                                                   format("{}#{}", window.id, held.key()));
            hold.parent = &window;
            window.links[port::during].push_back({&hold, port::begin, window.index, port::during});
        }
        object.reject_unknown_keys();
    }
    void compile(ItemReader& source) override { source.read_properties(*this, false); } // They are not polled.

    void prepare(Run& run) const override {
        run.write_words(*this)[0] = std::clamp<std::int64_t>(evaluate(run, *this).x, 0, never);
        PollingState::prepare(run);
    }
    void update(Run& run) const override {
        const std::int64_t frame = std::int64_t{run.now()} + 1 - run.record(*this).due;
        if (frame >= run.words(*this)[0])
            return finish(run, *this);
        write_result(run, *this, to_datum(frame));
        Owner during = Owner::during(run, *this);
        for (const TimelineWindow* window : windows)
            if (!during.closed && window->to < frame)
                finish(run, *window);
        for (const TimelineWindow* window : windows) {
            if (during.closed || window->from != frame)
                continue;
            if (window->rearms)
                std::fill_n(run.write_words(*this) + 1, limits::timeline_targets, 0);
            begin_state(run, *window, during);
        }
        if (!during.closed)
            during.pulse(*this, on_tick);
    }
    // The input `Hit`.
    void receive(Run& run, unsigned, Owner&) const override {
        const std::int64_t victim = evaluate(run, *this, 1).x;
        const std::int64_t* first = run.words(*this) + 1;
        const std::int64_t* last = first + limits::timeline_targets;
        if (!run.active(*this) || victim == 0 || std::find(first, last, victim) != last)
            return;
        const std::int64_t* unused = std::find(first, last, 0);
        if (unused == last)
            return run.fault(
                format("a timeline remembers {} targets, so this hit was dropped", limits::timeline_targets));
        run.write_words(*this)[1 + (unused - first)] = victim;
        Owner::during(run, *this).pulse(*this, on_hit);
    }
    bool restore(const RestoredState& state) const override { return state.first_word_within(0, never); }
};

} // namespace

std::vector<NodeType> timeline_nodes() {
    return node_types<Timeline>();
}

} // namespace reprise::script::detail
