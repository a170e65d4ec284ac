#include "script/nodes/common.hpp"

// The nodes that create, change and destroy entities, and that run graphs on them.
namespace reprise::script::detail {
namespace {

Entity entity_in(std::int64_t word) {
    return from_datum<Entity>({word, 0, 0});
}

struct SetFields final : PlainAction {
    static constexpr auto about =
        NodeSummary(Role::action, "SetFields", "component:component fields:fields of?entity=self", "Out",
                    "Writes fields of a component.");

    // It works on a copy, so that every expression sees the component as it was.
    void act(Run& run) const override {
        const auto entity = from_datum<Entity>(evaluate(run, *this));
        const void* before = run.component(entity, *fields.type);
        if (before == nullptr || fields.assignments.empty())
            return;
        Temporaries values(run.runtime().temporaries);
        values.of(*fields.type, before);
        const void* changed = build_value(run, values, fields);
        reprise::detail::replace_value(*fields.type, run.runtime().world.write(entity, *fields.type), changed);
    }
};

struct HoldComponent final : CompiledNode {
    static constexpr auto about = NodeSummary(Role::state, "HoldComponent", "component:component fields?fields", "",
                                              "Gives the entity a component while active.", {.opens = Opens::effect});

    // One that belongs to a timeline's window is written as a member of `hold`.
    void compile(ItemReader& source) override {
        if (parent == nullptr)
            return source.read_properties(*this, false);
        fields = source.component_fields(*source.json);
    }

    void begin(Run& run, Owner&) const override {
        run.current = this;
        run.write_record(*this).open = true;
        give(run);
    }
    void give(Run& run) const {
        Temporaries values(run.runtime().temporaries);
        build_value(run, values, fields);
        if (run.active(*this))
            run.runtime().world.add(run.entity(), values.part(0));
    }
    // If another state of the entity holds the same component, the component stays and gets that state's fields.
    void end(Run& run) const override {
        const Vector<InstanceState>& all = run.runtime().find(run.entity())->all;
        for (std::size_t place = all.size(); place-- > 0;) {
            Run other(run.runtime(), run.entity(), all[place]);
            const std::vector<const CompiledNode*>& states = other.program().states;
            for (std::size_t left = states.size(); left-- > 0;)
                if (const auto* hold = states[left]->as<HoldComponent>();
                    hold != nullptr && other.record(*hold).open && hold->fields.type == fields.type)
                    return hold->give(other);
        }
        run.runtime().world.change(reprise::detail::Change::remove, run.entity(), *fields.type);
    }

    void save(const InstanceState&, const Content&, StoredState& stored) const override {
        stored.text = fields.type->stored_name;
    }
    void release(Runtime& runtime, Entity entity, const StoredState& stored) const override {
        const reprise::detail::Component* component = runtime.world.component_named(stored.text);
        if (component != nullptr && component->type != &type_of<Instances>())
            runtime.world.change(reprise::detail::Change::remove, entity, *component->type);
    }
};

/// A state that owns an entity, which is its one word, and destroys it when it ends.
struct EntityHolder : CompiledNode {
    void hold(Run& run, Entity entity, const Owner& during) const {
        if (during.closed) { // A game's function ended the state while its fields were evaluated.
            run.runtime().reach.entities.destroy(entity);
            return;
        }
        run.write_record(*this).open = true;
        run.write_words(*this)[0] = to_datum(entity).x;
    }
    void end(Run& run) const override { run.runtime().reach.entities.destroy(entity_in(run.words(*this)[0])); }
    void release(Runtime& runtime, Entity, const StoredState& stored) const override {
        runtime.reach.entities.destroy(entity_in(stored.numbers.empty() ? 0 : stored.numbers[0]));
    }
};

struct HoldCue final : EntityHolder {
    static constexpr auto about =
        NodeSummary(Role::state, "HoldCue", "cue:cue fields?fields key?int=0", "",
                    "Shows the application a cue, as a view, while active.", {.words = 1, .opens = Opens::effect});

    void begin(Run& run, Owner& during) const override {
        run.current = this;
        Temporaries values(run.runtime().temporaries);
        build_value(run, values, fields);
        const auto key = from_datum<std::uint64_t>(evaluate(run, *this));
        hold(run, values.create(run.runtime().world, fields.type, key), during);
    }
};

/// The properties of `Spawn` and `SpawnDetached`. The node's expression is the key of the entity's view.
struct Spawner {
    static constexpr std::string_view properties =
        "template:template components?component_fields variable?variable=entity key?int=0";
    Ref<Template> entity_template;
    std::vector<FieldSet> components;

    void compile(CompiledNode& node, ItemReader& source) {
        source.read_properties(node, false);
        if (const Loader::File* file = source.file("template")) {
            entity_template = Ref<Template>(file->name);
            source.loader.want(*file, false);
        }
        for (const Json& component : source.object.members(source.find("components")))
            components.push_back(source.component_fields(component));
    }

    Entity spawn(Run& run, const CompiledNode& node) const {
        Runtime& runtime = run.runtime();
        const Template& from = runtime.world.content()[entity_template];
        Entity entity;
        run.current = &node;
        if (!from.graphs.empty() && runtime.is_crowded()) {
            run.fault(format("{} entities have graphs already, so no more are spawned", limits::spawned_with_graphs));
        } else {
            Temporaries values(runtime.temporaries, from.components);
            for (const FieldSet& set : components)
                build_value(run, values, set);
            entity = runtime.spawn(from, values, from_datum<std::uint64_t>(evaluate(run, node)));
        }
        write_result(run, node, to_datum(entity));
        return entity;
    }
};

struct Spawn final : EntityHolder {
    static constexpr auto about =
        NodeSummary(Role::state, "Spawn", Spawner::properties, "OnSpawned",
                    "Creates an entity that ends with this state, and finishes if it dies first.",
                    {.words = 1, .opens = Opens::effect});
    Spawner spawner;

    void compile(ItemReader& source) override { spawner.compile(*this, source); }
    void prepare(Run& run) const override { run.write_record(*this).due = run.after(1); }
    void begin(Run& run, Owner& during) const override {
        hold(run, spawner.spawn(run, *this), during);
        if (!during.closed)
            during.pulse(*this, port::first_output);
    }
    void update(Run& run) const override {
        if (!run.runtime().alive(entity_in(run.words(*this)[0])))
            finish(run, *this);
    }
};

struct SpawnDetached final : PlainAction {
    static constexpr auto about = NodeSummary(Role::action, "SpawnDetached", Spawner::properties, "Out",
                                              "Creates an entity that lives on by itself.");
    Spawner spawner;

    void compile(ItemReader& source) override { spawner.compile(*this, source); }
    void act(Run& run) const override { spawner.spawn(run, *this); }
};

struct Destroy final : PlainAction {
    static constexpr auto about = NodeSummary(Role::action, "Destroy", "entity?entity=self", "Out",
                                              "Destroys an entity; by default the graph's own.");

    void act(Run& run) const override {
        run.runtime().reach.entities.destroy(from_datum<Entity>(evaluate(run, *this)));
    }
};

struct Freeze final : PlainAction {
    static constexpr auto about = NodeSummary(Role::action, "Freeze", "ticks:int entity?entity=self", "Out",
                                              "Stops an entity's clock from the next tick on.");

    void act(Run& run) const override {
        const auto entity = from_datum<Entity>(evaluate(run, *this, 1));
        run.runtime().reach.entities.freeze(entity, reprise::detail::ticks_after(0, evaluate(run, *this).x));
    }
};

/// Its two words are the entity and the serial number of the instance that it has started.
struct RunGraph final : PollingState {
    static constexpr auto about =
        NodeSummary(Role::state, "RunGraph", "graph:graph on:entity set?bindings", "",
                    "Runs a graph on an entity while active, and finishes if that ends first.",
                    {.words = 2, .opens = Opens::effect});
    Ref<Graph> graph;
    std::vector<std::pair<Index, Expression>> settings; ///< For the variables of that graph.

    static Instance instance_in(const std::int64_t* words) {
        return {entity_in(words[0]), static_cast<std::uint32_t>(words[1])};
    }

    void compile(ItemReader& source) override {
        source.read_properties(*this, false);
        Compiler& compiler = source.compiler;
        const Loader::File* file = source.file("graph");
        if (file == nullptr || compiler.contains_itself(source, file->name))
            return;
        const bool too_deep = source.loader.compiling.size() > limits::run_graph_depth;
        const Program* other = too_deep ? nullptr : source.loader.graph(*file);
        if (too_deep || (other != nullptr && other->run_depth == limits::run_graph_depth))
            return source.report(format("graphs run one another at most {} deep", limits::run_graph_depth));
        compiler.incomplete = compiler.incomplete || other == nullptr;
        if (other == nullptr)
            return;
        graph = Ref<Graph>(file->name);
        source.program.run_depth = std::max(source.program.run_depth, other->run_depth + 1);
        compiler.version_1_text += to_hex(other->version_1_hash);
        for (const Json& setting : source.object.members(source.find("set"))) {
            const VariableSpec* target = other->find_variable(reprise::name_id(setting.key()));
            const auto known = std::span(other->variables).first(other->root_variables);
            compiler.spelling.rename_key(setting, target != nullptr ? target->stored_name : setting.key());
            if (target == nullptr)
                source.report(format("the graph has no variable {}{}", json_quote(setting.key()),
                                     source.suggest(setting.key(), known)),
                              &setting);
            else if (const std::string refusal = other->refusal(*target, true); !refusal.empty())
                source.report(refusal, &setting);
            else
                settings.emplace_back(other->resolved(*target), source.compile(&setting, {target->type}).start);
        }
    }

    void begin(Run& run, Owner&) const override {
        Runtime& runtime = run.runtime();
        const Instance started = runtime.start(from_datum<Entity>(evaluate(run, *this)), graph);
        if (!started)
            return end_state(run, *this, Outcome::aborted);
        run.write_record(*this).open = true;
        run.write_words(*this)[0] = to_datum(started.entity).x;
        run.write_words(*this)[1] = started.serial;
        Run other(runtime, started.entity, *runtime.find(started));
        for (const auto& [target, expression] : settings)
            write_variable(other, target, evaluate(run, expression));
        // An entity that was created in this system has no components yet, so its graph waits for its first turn.
        const bool has_components = runtime.world.place(started.entity).table != 0;
        if (has_components && !runtime.reach.entities.frozen(started.entity))
            start_instance(other);
    }
    void update(Run& run) const override {
        if (run.runtime().find(instance_in(run.words(*this))) == nullptr)
            finish(run, *this);
    }
    void end(Run& run) const override {
        std::optional<Run> other = Run::find(run.runtime(), instance_in(run.words(*this)));
        if (other && &other->program() == &run.runtime().program_of(graph))
            deactivate_instance(*other);
    }
    void release(Runtime& runtime, Entity, const StoredState& stored) const override {
        const Instance started = stored.numbers.size() == 2 ? instance_in(stored.numbers.data()) : Instance{};
        if (std::optional<Run> other = Run::find(runtime, started))
            stop_instance(*other);
    }
};

} // namespace

std::vector<NodeType> entity_nodes() {
    return node_types<SetFields, HoldComponent, HoldCue, Spawn, SpawnDetached, Destroy, Freeze, RunGraph>();
}

} // namespace reprise::script::detail
