#include <charconv>

#include "core/internal/content_hash.hpp"
#include "script/nodes/common.hpp"

// Frame data. Each window becomes a state, and each component that it holds another, so they end as all states do.
namespace reprise::script::detail {
namespace {

/// The words of a timeline's data. A plain timeline has only its length and the entities that it has hit. One that can
/// be steered or that attaches entities also has its playhead, and then one word for each window that attaches.
namespace timeline_word {
constexpr std::size_t length = 0, targets = 1, frame = targets + limits::timeline_targets, fraction = frame + 1,
                      attached = fraction + 1;
} // namespace timeline_word

constexpr Fixed fastest_timeline = 64;

/// The keyframes of one field, in rising order.
struct KeyframeTrack {
    struct Key {
        Tick frame = 0;
        Expression value = no_expression;
    };
    FieldPath path;
    std::vector<Key> keys;

    /// Fixed numbers and vectors move in a straight line to the next keyframe, and other values jump when it comes.
    [[nodiscard]] Datum value_at(Run& run, Fixed time) const {
        const auto next = std::upper_bound(keys.begin() + 1, keys.end(), time,
                                           [](Fixed moment, const Key& key) { return moment < key.frame; });
        const Key& last = next[-1];
        const Datum from = evaluate(run, last.value);
        if (next == keys.end() || time <= last.frame || (path.value != ValueType::fixed && !is_vector(*path.value)))
            return from;
        const Datum to = evaluate(run, next->value);
        const Fixed share = (time - last.frame) / (next->frame - last.frame);
        const auto lane = [&](std::int64_t a, std::int64_t b) {
            return lerp(Fixed::from_raw(a), Fixed::from_raw(b), share).raw();
        };
        return {lane(from.x, to.x), lane(from.y, to.y), lane(from.z, to.z)};
    }

    void write(Run& run, void* component, Fixed time) const {
        const Datum value = value_at(run, time);
        Runtime& runtime = run.runtime();
        if (!field_holds(path, value) ||
            !store_field(path, component, value, runtime.world.content(), runtime.spare_text))
            run.fault(format("a keyframe's value does not fit {}", path.name));
    }
};

/// Files cannot name this type. Its timeline begins and ends it.
struct TimelineWindow final : CompiledNode {
    static constexpr auto about = NodeSummary(Role::state, "Window", "", "", "");
    const Json* json = nullptr; ///< Only while the graph is compiled.
    std::size_t number = 0;     ///< From 1.
    Tick from = 0;
    Tick to = 0;
    bool rearms = false;
    Index timeline_output = no_index;
    std::vector<FieldSet> attached;
    std::vector<KeyframeTrack> tracks;
    /// The attached entity is kept in the timeline's data, since only a type that files can name is asked to `release`.
    std::size_t attached_word = 0;

    void compile(ItemReader& source) override {
        for (const Json& component : source.object.members(source.find("attach")))
            attached.push_back(source.component_fields(component));
        for (const Json& track : source.object.members(source.find("keyframes")))
            compile_track(source, track);
    }
    void compile_track(ItemReader& source, const Json& given) {
        const std::string_view text = given.key();
        const std::string_view component = text.substr(0, text.find('.'));
        const Json* attach = source.find("attach");
        if (attach == nullptr || attach->find(component) == nullptr)
            return source.report(format("window {} has keyframes for {}, but no such component under \"attach\"",
                                        number, json_quote(component)),
                                 &given);
        const Result<const Type*> root = source.loader.types.find("components", component);
        if (!root)
            return; // That was reported for `attach`.
        const Result<FieldPath> path = FieldPath::whole(**root).follow(text.substr(component.size()));
        if (!path || !path->value)
            return source.report(path ? format("{} is no single value", path->name) : path.error().text(), &given);
        source.compiler.spelling.rename_key(
            given, (*root)->stored_name + reprise::detail::stored_path(**root, text.substr(component.size())));
        source.compiler.spelling.note(&given, Spelling::Form::unordered);
        KeyframeTrack track{*path};
        for (const Json& key : source.object.members(&given)) {
            const std::string_view digits = key.key();
            Tick frame = -1;
            std::from_chars(digits.data(), digits.data() + digits.size(), frame);
            if (frame < from || frame > to || digits != format("{}", frame))
                source.report(format("the keyframe {} is not a frame of window {}, which lasts from {} to {}",
                                     json_quote(digits), number, from, to),
                              &key);
            track.keys.push_back({frame, source.compile(&key, {path->value, true, path->enumeration()}).start});
        }
        std::sort(track.keys.begin(), track.keys.end(), [](const auto& a, const auto& b) { return a.frame < b.frame; });
        if (!track.keys.empty())
            tracks.push_back(std::move(track));
    }

    [[nodiscard]] Entity attached_entity(const Run& run) const {
        return from_datum<Entity>({run.words(*parent)[attached_word], 0, 0});
    }
    void attach(Run& run, Fixed time) const {
        Runtime& runtime = run.runtime();
        run.current = this;
        Temporaries values(runtime.temporaries);
        for (const FieldSet& set : attached)
            build_value(run, values, set);
        for (const KeyframeTrack& track : tracks)
            track.write(run, values.of(*track.path.root), time);
        if (!run.active(*this)) // A game's function ended the state while the fields were evaluated.
            return;
        const Entity child = values.create(runtime.world, nullptr, 0);
        runtime.reach.entities.set_parent(child, run.entity());
        run.write_record(*this).open = true;
        run.write_words(*parent)[attached_word] = to_datum(child).x;
    }
    /// On the tick of its creation the entity has no components yet, and keeps the values that `attach` gave them.
    void animate(Run& run, Fixed time) const {
        run.current = this;
        const Entity child = attached_entity(run);
        for (const KeyframeTrack& track : tracks)
            if (void* component = run.runtime().world.write(child, *track.path.root))
                track.write(run, component, time);
    }

    void prepare(Run& run) const override {
        if (!attached.empty())
            attach(run, static_cast<Tick>(run.words(*parent)[timeline_word::frame]));
    }
    void begin(Run&, Owner& during) const override {
        if (timeline_output != no_index)
            during.pulse(*parent, timeline_output);
    }
    void end(Run& run) const override {
        run.runtime().reach.entities.destroy(attached_entity(run));
        run.write_words(*parent)[attached_word] = 0;
    }
};

bool is_same_json(const Json& a, const Json& b) {
    if (a.kind() != b.kind() || a.key() != b.key() || a.text() != b.text())
        return false;
    return a.kind() == Json::Kind::object ? std::ranges::is_permutation(a.items(), b.items(), is_same_json)
                                          : std::ranges::equal(a.items(), b.items(), is_same_json);
}

/// The name of a component that both windows hold on some frame, with different fields; or empty.
std::string_view contested_component(const TimelineWindow& a, const TimelineWindow& b) {
    const Json* first = a.json->find("hold");
    const Json* second = b.json->find("hold");
    if (first != nullptr && second != nullptr && a.from <= b.to && b.from <= a.to)
        for (const Json& held : first->items())
            if (const Json* rival = second->find(held.key()); rival != nullptr && !is_same_json(held, *rival))
                return held.key();
    return {};
}

/// `Record::due` is the tick after its start or its last seek, so it updates on every tick. The frame of a plain
/// timeline follows from that and the clock, so playing it writes nothing. Any other keeps a playhead in its data.
struct Timeline final : PollingState {
    static constexpr auto about =
        NodeSummary(Role::state, "Timeline",
                    "ticks:int windows?windows variable?variable=int target?entity=null rate?fixed=1 paused?bool=false "
                    "seek?int",
                    "Hit Seek -> OnTick OnHit",
                    "Frame data: opens each window's scope on its ticks, and passes on one Hit for each target.",
                    {.words = timeline_word::frame});
    static constexpr unsigned on_tick = port::first_output, on_hit = on_tick + 1;
    static constexpr unsigned seek_input = port::first_input + 1;
    std::vector<const TimelineWindow*> windows;
    Expression rate = no_expression;
    Expression paused = no_expression;
    Expression seek = no_expression;
    bool has_playhead = false;
    bool has_constant_length = false;
    std::string contest; ///< Says which windows hold one component at once, if any do.

    void declare(ItemReader& source) override {
        may_own = true;
        stored_words = timeline_word::attached;
        for (const Json& json : source.object.array(source.find("windows")))
            if (source.compiler.has_room_for_node(json))
                declare_window(source.compiler, json);
        has_playhead = stored_words != timeline_word::attached || source.find("rate") != nullptr ||
                       source.find("paused") != nullptr || source.find("seek") != nullptr;
        if (!has_playhead)
            stored_words = about.traits.words;
        data_size = stored_words * word_size;
    }
    void declare_window(Compiler& compiler, const Json& json) {
        const std::size_t number = windows.size() + 1;
        ObjectReader object(json, compiler.loader->errors,
                            format("node {}, window {}", json_quote(local_name(id)), number));
        auto& window = static_cast<TimelineWindow&>(
            compiler.add_node(node_types<TimelineWindow>()[0], json, unit, format("{}#{}", id, number)));
        windows.push_back(&window);
        window.json = &json;
        window.number = number;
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
        object.optional("keyframes");
        if (const Json* attach = object.optional("attach"); attach != nullptr && !attach->items().empty()) {
            window.opens = Opens::effect;
            window.attached_word = stored_words++;
        }
        for (const Json& held : object.members(object.optional("hold"))) {
            if (!compiler.has_room_for_node(held))
                return;
            // Saves know the node by its id, which must outlast a renaming of the component.
            const Result<const Type*> component = compiler.loader->types.find("components", held.key());
            CompiledNode& hold =
                compiler.add_node(*find_named(standard_nodes(), "HoldComponent"), held, unit,
                                  format("{}#{}", window.id, component ? (*component)->stored_name : held.key()));
            hold.parent = &window;
            window.links[port::during].push_back({&hold, port::begin, window.index, port::during});
        }
        object.reject_unknown_keys();
    }
    void compile(ItemReader& source) override {
        expressions = {source.expression("ticks", {ValueType::integer}),
                       source.expression("target", {ValueType::entity}, "null")};
        variable = source.written_variable(source.find("variable"), ValueType::integer);
        rate = source.expression("rate", {ValueType::fixed, true}, "1");
        paused = source.expression("paused", {ValueType::boolean, true}, "false");
        seek = source.expression("seek", {ValueType::integer});
    }

    // Files with these two mistakes must still load, so they are warnings here and faults in play.
    void check(ItemReader& source) override {
        const auto warn = [&](const std::string& mistake, const TimelineWindow& window) {
            source.program.warnings.push_back({format("node {}: {}", json_quote(local_name(id)), mistake),
                                               window.json->location(), Severity::warning});
        };
        for (std::size_t later = 0; later < windows.size() && contest.empty(); ++later) {
            for (std::size_t earlier = 0; earlier < later && contest.empty(); ++earlier) {
                const TimelineWindow& a = *windows[earlier];
                const TimelineWindow& b = *windows[later];
                if (const std::string_view component = contested_component(a, b); !component.empty()) {
                    contest = format("windows {} and {} both hold {} on frame {}, but an entity has only one; "
                                     "use \"attach\" to have both at once",
                                     a.number, b.number, json_quote(component), std::max(a.from, b.from));
                    warn(contest, b);
                }
            }
        }
        const Op* length = &source.program.code.ops[expressions[0]];
        has_constant_length = length->operation == Operation::constant && length[1].operation == Operation::end;
        for (const TimelineWindow* window : windows)
            if (has_constant_length && window->to >= length->value)
                warn(past_the_end(*window, length->value), *window);
        check_seek_links(source);
    }
    [[nodiscard]] static std::string past_the_end(const TimelineWindow& window, std::int64_t length) {
        return format("window {} {} frame {}, but the timeline has only {} frames, counted from 0", window.number,
                      window.from >= length ? "opens on" : "lasts to", window.from >= length ? window.from : window.to,
                      length);
    }
    /// The graph's first timeline checks the links of all, so that each link is looked at once.
    void check_seek_links(ItemReader& source) const {
        const auto& nodes = source.program.nodes;
        for (std::size_t earlier = index; earlier-- > 0;)
            if (nodes[earlier]->as<Timeline>() != nullptr)
                return;
        for (const auto& node : nodes)
            for (const std::vector<Link>& output : node->links)
                for (const Link& link : output)
                    if (const auto* timeline = link.input == seek_input ? link.to->as<Timeline>() : nullptr)
                        if (ItemReader item = source.compiler.node_item(*timeline); item.find("seek") == nullptr)
                            item.report("its input Seek needs the property \"seek\", the frame to go to");
    }

    void prepare(Run& run) const override {
        const std::int64_t length = std::clamp<std::int64_t>(evaluate(run, *this).x, 0, never);
        run.write_words(*this)[timeline_word::length] = length;
        PollingState::prepare(run);
        if (!contest.empty())
            run.fault(contest);
        // A computed length may cut a window short, since the file has no other way to say "until the end".
        for (const TimelineWindow* window : windows)
            if ((has_constant_length ? window->to : window->from) >= length)
                return run.fault(past_the_end(*window, length));
    }
    void begin(Run& run, Owner& during) const override {
        show(run, during, frame_of(run));
        end_tick(run, during);
    }
    void update(Run& run) const override {
        Owner during = Owner::during(run, *this);
        show(run, during, frame_of(run));
        if (has_playhead && !during.closed && run.record(*this).due <= run.now())
            advance(run, during);
        end_tick(run, during);
    }
    void end_tick(Run& run, Owner& during) const {
        if (has_playhead && !during.closed)
            animate(run);
        if (!during.closed)
            during.pulse(*this, on_tick);
    }

    [[nodiscard]] std::int64_t frame_of(const Run& run) const {
        return has_playhead ? run.words(*this)[timeline_word::frame]
                            : std::int64_t{run.now()} + 1 - run.record(*this).due;
    }
    /// Closes and opens windows to fit `frame`, but closes none that opened after the frame `spared_after`. Returns
    /// whether one opened. A window's pulse may seek, which leaves nothing to do here.
    bool show(Run& run, Owner& during, std::int64_t frame, std::int64_t spared_after = never) const {
        if (frame >= run.words(*this)[timeline_word::length]) {
            finish(run, *this);
            return false;
        }
        write_result(run, *this, to_datum(frame));
        const auto is_current = [&] { return !during.closed && frame_of(run) == frame; };
        for (const TimelineWindow* window : windows)
            if ((frame < window->from || (window->to < frame && window->from <= spared_after)) && run.active(*window) &&
                is_current())
                finish(run, *window);
        bool opened = false;
        for (const TimelineWindow* window : windows) {
            if (frame < window->from || window->to < frame || run.active(*window) || !is_current())
                continue;
            if (window->rearms)
                std::fill_n(run.write_words(*this) + timeline_word::targets, limits::timeline_targets, 0);
            begin_state(run, *window, during);
            opened = true;
        }
        return opened;
    }

    /// Moves the playhead frame by frame, so that a fast timeline misses neither a window nor the frame on which it is
    /// to pause. A window that opens stays open for the rest of the tick, since the systems that follow must see it.
    void advance(Run& run, Owner& during) const {
        if (is_paused(run))
            return;
        const std::int64_t first = frame_of(run);
        Fixed ahead = Fixed::from_raw(run.words(*this)[timeline_word::fraction]) + rate_of(run);
        if (ceil(ahead) - ahead < Fixed::ratio(1, 1 << 20)) // Three ticks at a rate of a third make a whole frame.
            ahead = ceil(ahead);
        bool opened = false;
        for (std::int64_t frame = first + 1; ahead >= 1; ++frame, ahead -= 1) {
            if (opened && frame >= run.words(*this)[timeline_word::length])
                return;
            put_playhead(run, frame);
            opened = show(run, during, frame, first) || opened;
            if (during.closed || run.record(*this).due > run.now() || is_paused(run))
                return;
        }
        run.write_words(*this)[timeline_word::fraction] = ahead.raw();
    }
    [[nodiscard]] bool is_paused(Run& run) const {
        run.current = this;
        return evaluate(run, paused).x != 0;
    }
    [[nodiscard]] Fixed rate_of(Run& run) const {
        const auto value = from_datum<Fixed>(evaluate(run, rate));
        if (value < 0 || value > fastest_timeline)
            run.fault(
                format("a timeline's rate is from 0 to {}, not {}", to_string(fastest_timeline), to_string(value)));
        return clamp(value, 0, fastest_timeline);
    }
    void put_playhead(Run& run, std::int64_t frame) const {
        run.write_words(*this)[timeline_word::frame] = frame;
        run.write_words(*this)[timeline_word::fraction] = 0;
    }
    void animate(Run& run) const {
        const Fixed time =
            static_cast<Tick>(frame_of(run)) + Fixed::from_raw(run.words(*this)[timeline_word::fraction]);
        for (const TimelineWindow* window : windows)
            if (!window->tracks.empty() && run.active(*window))
                window->animate(run, time);
    }

    void receive(Run& run, unsigned input, Owner&) const override {
        if (input == seek_input)
            take_seek(run);
        else
            take_hit(run);
    }
    void take_seek(Run& run) const {
        run.current = this;
        const std::int64_t wanted = evaluate(run, seek).x;
        if (!run.active(*this))
            return;
        if (wanted < 0)
            run.fault(format("a timeline cannot seek to frame {}", wanted));
        const std::int64_t frame = std::clamp<std::int64_t>(wanted, 0, never);
        put_playhead(run, frame);
        run.write_record(*this).due = run.after(1); // The frame lasts for this tick, as frame 0 does.
        Owner during = Owner::during(run, *this);
        show(run, during, frame);
        if (!during.closed)
            animate(run);
    }
    void take_hit(Run& run) const {
        const std::int64_t victim = evaluate(run, *this, 1).x;
        const std::int64_t* first = run.words(*this) + timeline_word::targets;
        const std::int64_t* last = first + limits::timeline_targets;
        if (!run.active(*this) || victim == 0 || std::find(first, last, victim) != last)
            return;
        const std::int64_t* unused = std::find(first, last, 0);
        if (unused == last)
            return run.fault(
                format("a timeline remembers {} targets, so this hit was dropped", limits::timeline_targets));
        (run.write_words(*this) + timeline_word::targets)[unused - first] = victim;
        Owner::during(run, *this).pulse(*this, on_hit);
    }

    bool restore(const RestoredState& state) const override {
        const auto is_below = [&](std::size_t word, std::int64_t limit) {
            return state.words[word] >= 0 && state.words[word] < limit;
        };
        return state.first_word_within(0, never) &&
               (!has_playhead || (is_below(timeline_word::frame, state.words[timeline_word::length]) &&
                                  is_below(timeline_word::fraction, Fixed(1).raw())));
    }
    void release(Runtime& runtime, Entity, const StoredState& stored) const override {
        for (std::size_t word = timeline_word::attached; word < stored.numbers.size(); ++word)
            runtime.reach.entities.destroy(from_datum<Entity>({stored.numbers[word], 0, 0}));
    }
};

} // namespace

std::vector<NodeType> timeline_nodes() {
    return node_types<Timeline>();
}

} // namespace reprise::script::detail
