#include "script/instances.hpp"

#include <reprise/core/codec.hpp>
#include <reprise/script/scripts.hpp>

#include "core/internal/canonical_bytes.hpp"
#include "core/internal/changes.hpp"
#include "core/internal/content_edit.hpp"

namespace reprise::script::detail {
namespace {

using reprise::detail::ContentEdit;
using Naming = reprise::detail::Names;

std::size_t spill_offset(const Program& program, std::uint32_t at) {
    const auto number = std::lower_bound(program.texts.begin(), program.texts.end(), at) - program.texts.begin();
    return static_cast<std::size_t>(number) * sizeof(ValueBytes);
}

/// Stores a value that `spills`. The spill takes `room` bytes at once, so that no text in it ever moves.
bool store_spilled(std::uint8_t* variable, Vector<std::uint8_t>& spill, std::size_t room, std::size_t offset,
                   const Datum& value) {
    if (text_of(value).size() > max_text)
        return false;
    spill.resize(room);
    store(ValueType::text, spill.data() + offset, value);
    std::memset(variable, 0, size_of(ValueType::text));
    *variable = static_cast<std::uint8_t>(text_of(value).size());
    return true;
}

StoredState store_state(const CompiledNode& node, const Program& program, const InstanceState& instance,
                        const Content& content, Naming names) {
    const Record& record = instance.records()[node.slot];
    const bool is_stored = names == Naming::stored;
    const auto id_of = [&](const CompiledNode& one) { return is_stored ? one.stored_id : one.id; };
    StoredState stored{id_of(node), is_stored ? node.stored_type : node.type,
                       record.owner != instance_scope ? id_of(program.node_of(record.owner)) : "",
                       is_inner(record.owner), record.due};
    if (const CompiledNode* part = node.active_part(instance, program))
        stored.text = is_stored ? part->stored_name : part->name;
    stored.numbers.assign(instance.words(node), instance.words(node) + node.stored_words);
    while (!stored.numbers.empty() && stored.numbers.back() == 0)
        stored.numbers.pop_back();
    node.save(instance, content, stored);
    if (!node.game_data.empty())
        stored.data = node.game_data.to_stored(instance.bytes.data(), content, names);
    return stored;
}

StoredInstance store_instance(const InstanceState& instance, const Content& content, Naming names) {
    const Program& program = content[instance.graph].program();
    StoredInstance stored{program.name, program.version_1_hash, instance.serial, instance.status() != Status::pending};
    stored.play_hash = {program.hash};
    for (const VariableSpec& variable : program.variables) {
        if (variable.source != Source::own)
            continue;
        const Datum value = instance.load(program, variable.type, variable.at);
        const Datum initial = variable.initial_value();
        if (variable.type == ValueType::text ? text_of(value) != text_of(initial) : value != initial)
            stored.variables.push_back({names == Naming::stored ? variable.stored_name : variable.name, variable.type,
                                        print(variable.type, value)});
    }
    for (const CompiledNode* node : program.states)
        if (instance.records()[node->slot].phase == Phase::active)
            stored.states.push_back(store_state(*node, program, instance, content, names));
    return stored;
}

/// Fills in an instance's bytes, and refuses whatever no run could have left there.
struct InstanceRestorer {
    const Program& program;
    InstanceState& instance;
    const Content& content;

    [[nodiscard]] Result<> restore(const StoredInstance& stored) const {
        instance.bytes[0] = static_cast<std::uint8_t>(stored.started ? Status::running : Status::pending);
        for (const StoredVariable& variable : stored.variables)
            if (!restore_variable(variable))
                return fail(format("variable {} does not fit the graph", json_quote(variable.name)));
        for (const StoredState& state : stored.states)
            if (Result<> outcome; !stored.started || !restore_state(state, outcome))
                return fail(format("the state of node {} does not fit the graph{}", json_quote(state.node),
                                   outcome ? "" : ": " + outcome.error().text()));
        for (const CompiledNode* node : program.states)
            if (records()[node->slot].phase == Phase::active && !is_owned(node))
                return fail(format("node {} has no owner that is open", json_quote(node->id)));
        return {};
    }

    [[nodiscard]] bool restore_variable(const StoredVariable& stored) const {
        const VariableSpec* variable = place_for(stored);
        return variable != nullptr && instance.store_printed(program, stored.type, variable->at, stored.value);
    }

    [[nodiscard]] const VariableSpec* place_for(const StoredVariable& stored) const {
        const VariableSpec* variable = reprise::detail::find_stored(program.variables, stored.name);
        return variable != nullptr && variable->source == Source::own && variable->type == stored.type ? variable
                                                                                                       : nullptr;
    }

    [[nodiscard]] Record* records() const { return reinterpret_cast<Record*>(instance.bytes.data() + records_offset); }

    [[nodiscard]] const CompiledNode* state_named(std::string_view id) const {
        for (const CompiledNode* node : program.states)
            if (node->stored_id == id)
                return node;
        return nullptr;
    }

    [[nodiscard]] bool restore_state(const StoredState& stored, Result<>& outcome) const {
        const CompiledNode* node = state_named(stored.node);
        const CompiledNode* owner = state_named(stored.owner);
        if (node == nullptr || records()[node->slot].phase != Phase::idle || stored.due < 0 ||
            stored.type != node->stored_type || stored.numbers.size() > node->stored_words ||
            (owner == nullptr && (!stored.owner.empty() || stored.inner)))
            return false;
        auto* words = reinterpret_cast<std::int64_t*>(instance.bytes.data() + node->data);
        std::copy(stored.numbers.begin(), stored.numbers.end(), words);
        const Scope scope = owner == nullptr ? instance_scope
                            : stored.inner   ? owner->inner_scope()
                                             : owner->while_scope();
        records()[node->slot] = {Phase::active, node->opens != Opens::nothing, scope, stored.due};
        return node->restore({stored, content, instance, records()[node->slot], words, outcome});
    }

    /// Whether its chain of owners leads to the instance, through scopes that are open and that can hold such a state.
    /// A chain that is longer than the number of states is a cycle.
    [[nodiscard]] bool is_owned(const CompiledNode* state) const {
        for (std::size_t steps = 0; steps <= program.states.size(); ++steps) {
            const Scope scope = records()[state->slot].owner;
            if (scope == instance_scope)
                return state->unit == 0;
            const CompiledNode& owner = program.node_of(scope);
            const Record& record = records()[owner.slot];
            const bool fits = is_inner(scope)
                                  ? owner.opens == Opens::inner_scope && record.open && state->unit == owner.inner_unit
                                  : owner.may_own && state->unit == owner.unit;
            if (record.phase != Phase::active || !fits)
                return false;
            state = &owner;
        }
        return false;
    }
};

Result<> lose_variable(std::string_view name, std::string_view problem) {
    return ContentEdit::lose(
        problem, "its value was lost",
        format(R"(If it was renamed, give it "was": {}. If its value may be lost, write "dropped": [{}])",
               json_quote(local_name(name)), json_quote(name)));
}

/// Copies the variables that still fit into the restarted instance, and lists the others for the report. The variables
/// of subgraphs reset, as they do whenever a subgraph ends.
Result<std::string> keep_variables(const StoredInstance& stored, const InstanceRestorer& restorer) {
    std::string lost;
    for (const StoredVariable& variable : stored.variables) {
        const bool is_subgraphs = variable.name.find('/') != std::string::npos;
        if (is_subgraphs ? restorer.place_for(variable) != nullptr : restorer.restore_variable(variable))
            continue;
        // One that a node keeps for itself has a `#` in its name, and goes with its node.
        if (variable.name.find('#') == std::string::npos && !restorer.program.drops(variable.name))
            REPRISE_TRY(lose_variable(
                variable.name, format("graph {} has no place for the {} variable {}", json_quote(stored.graph),
                                      name_of(std::min(variable.type, ValueType::entity)), json_quote(variable.name))));
        if (!is_subgraphs)
            lost += (lost.empty() ? ", without the values of " : ", ") + json_quote(variable.name);
    }
    return lost;
}

/// A machine's state may stand for much play, so it is not lost to a rename that nobody declared.
Result<> expect_machine_states(const StoredInstance& stored, const Program& program) {
    for (const StoredState& machine : stored.states) {
        const auto is_its_state = [&](const std::unique_ptr<CompiledNode>& node) {
            return node->role == Role::machine_state && node->stored_name == machine.text && node->parent != nullptr &&
                   node->parent->stored_id == machine.node;
        };
        if (machine.type != "StateMachine" || std::any_of(program.nodes.begin(), program.nodes.end(), is_its_state))
            continue;
        const std::string name = machine.node.substr(0, machine.node.rfind('/') + 1) + machine.text;
        if (!program.drops(name))
            REPRISE_TRY(ContentEdit::lose(
                format("graph {} has no machine {} with a state {}", json_quote(stored.graph), json_quote(machine.node),
                       json_quote(machine.text)),
                "the instances that were in it restarted",
                format(R"(If the state was renamed, give it "was": {}; if the machine was, give that "was": {}. )"
                       R"(To restart the instances that are in it, write "dropped": [{}])",
                       json_quote(machine.text), json_quote(local_name(machine.node)), json_quote(name))));
    }
    return {};
}

/// The first graph for which `holds(program)` is true, or null. The entity's own are the likeliest, and are asked
/// first.
template <class Holds>
const Program* find_graph(const Instances& instances, const Content& content, const Holds& holds) {
    for (const InstanceState& instance : instances.all)
        if (const Program& program = content[instance.graph].program(); holds(program))
            return &program;
    for (const Content::Item& item : content.items())
        if (const auto* graph = item.as<Graph>(); graph != nullptr && holds(graph->program()))
            return &graph->program();
    return nullptr;
}

Result<> restore_instance(Instances& instances, std::vector<Change>& changes, const StoredInstance& stored,
                          const Content& content) {
    const Graph* graph = content.find(Ref<Graph>(stored.graph));
    if (graph == nullptr) {
        const std::string gone = format("graph {} is gone", json_quote(stored.graph));
        if (find_graph(instances, content, [&](const Program& other) { return other.drops(stored.graph); }) == nullptr)
            REPRISE_TRY(ContentEdit::lose(
                gone, "its instances ended",
                format(R"(To end its instances, write "dropped": [{}] in another graph)", json_quote(stored.graph))));
        changes.push_back({gone + ", so its instance ended", stored.states});
        return {};
    }
    instances.add(graph->program(), stored.serial);
    const InstanceRestorer restorer{graph->program(), instances.all.back(), content};
    if (stored.play_hash.value == graph->program().hash || stored.hash == graph->program().version_1_hash)
        return restorer.restore(stored);
    REPRISE_TRY(expect_machine_states(stored, graph->program()));
    const Result<std::string> lost = keep_variables(stored, restorer);
    REPRISE_TRY(lost);
    changes.push_back(
        {format("graph {} has changed, so its instance restarted{}", json_quote(stored.graph), *lost), stored.states});
    return {};
}

/// A declaration of a variable of entity scope in any graph, or null.
const VariableSpec* declaration_of(const SharedVariable& variable, const Instances& instances, const Content& content) {
    const VariableSpec* found = nullptr;
    find_graph(instances, content, [&](const Program& program) {
        for (const Index index : program.shared)
            if (const VariableSpec& each = program.variables[index];
                each.stored_id == variable.id && each.type == variable.type)
                found = &each;
        return found != nullptr;
    });
    return found;
}

/// Removes the variables of entity scope that no graph declares any more, where they may be lost.
Result<> remove_undeclared(Instances& instances, const Content& content) {
    for (std::size_t index = instances.shared.size(); index-- != 0;) {
        const SharedVariable& variable = std::as_const(instances.shared)[index];
        if (declaration_of(variable, instances, content) != nullptr)
            continue;
        const auto is_this = [&](std::string_view name) { return local_name(name) == variable.name.view(); };
        const auto drops_it = [&](const Program& program) {
            return std::any_of(program.dropped.begin(), program.dropped.end(), is_this);
        };
        if (find_graph(instances, content, drops_it) == nullptr)
            REPRISE_TRY(
                lose_variable(variable.name.view(), format("no graph has the {} variable {} of entity scope",
                                                           name_of(variable.type), json_quote(variable.name.view()))));
        instances.shared.erase(index);
    }
    return {};
}

StoredInstances store_instances(const Instances& instances, const Content& content, Naming names) {
    StoredInstances stored{instances.last_serial};
    for (const InstanceState& instance : instances.all)
        stored.instances.push_back(store_instance(instance, content, names));
    for (const SharedVariable& variable : instances.shared) {
        const VariableSpec* today = names == Naming::current ? declaration_of(variable, instances, content) : nullptr;
        stored.shared.push_back({std::string(today != nullptr ? local_name(today->name) : variable.name.view()),
                                 variable.type, print(variable.type, variable.load())});
    }
    if (!instances.changes.empty())
        stored.changes = decode<std::vector<Change>>(instances.changes.view()).value_or(std::vector<Change>());
    return stored;
}

Tick earliest_deadline(const Instances& instances, const Content& content) {
    Tick deadline = instances.changes.empty() ? never : 0;
    for (const InstanceState& instance : instances.all)
        deadline = std::min(deadline, next_deadline(instance, content[instance.graph].program()));
    return deadline;
}

} // namespace

Datum InstanceState::load(const Program& program, ValueType type, std::uint32_t at) const {
    const std::uint8_t* variable = bytes.data() + at;
    return detail::load(type, is_spilled(type, variable) ? spill.data() + spill_offset(program, at) : variable);
}

bool InstanceState::store(const Program& program, ValueType type, std::uint32_t at, const Datum& value) {
    std::uint8_t* variable = bytes.data() + at;
    if (!spills(type, value))
        return detail::store(type, variable, value);
    return store_spilled(variable, spill, program.texts.size() * sizeof(ValueBytes), spill_offset(program, at), value);
}

bool InstanceState::store_printed(const Program& program, ValueType type, std::uint32_t at, std::string_view text) {
    ValueBytes value{};
    return scan(type, value, text) && store(program, type, at, detail::load(type, value.data()));
}

bool SharedVariable::store(const Datum& value) {
    if (spills(type, value))
        return store_spilled(bytes.data(), spill, sizeof(ValueBytes), 0, value);
    detail::store(type, bytes.data(), value);
    if (!spill.empty())
        spill.clear();
    return true;
}

void Instances::add(const Program& program, std::uint32_t serial) {
    InstanceState instance{Ref<Graph>(program.name), serial};
    instance.bytes.assign(program.initial);
    for (const Index index : program.start_spilled)
        instance.store(program, ValueType::text, program.variables[index].at, program.variables[index].initial_value());
    all.push_back(std::move(instance));
    for (const Index index : program.shared) {
        const VariableSpec& variable = program.variables[index];
        if (find_shared(variable.stored_id, variable.type) != shared.size())
            continue;
        shared.push_back({variable.stored_id, variable.type, {}, local_name(variable.stored_name)});
        shared.back().store(variable.initial_value());
    }
}

std::size_t Instances::find_shared(std::uint64_t id, ValueType type) const {
    const auto matches = [&](const SharedVariable& variable) { return variable.id == id && variable.type == type; };
    return static_cast<std::size_t>(std::find_if(shared.begin(), shared.end(), matches) - shared.begin());
}

const InstanceState* Instances::find(std::uint32_t serial) const {
    for (const InstanceState& instance : all)
        if (instance.serial == serial && instance.status() != Status::done)
            return &instance;
    return nullptr;
}

StoredInstances Instances::to_stored(const Content& content) const {
    return store_instances(*this, content, Naming::stored);
}

StoredInstances Instances::to_shown(const Content& content) const {
    return store_instances(*this, content, Naming::current);
}

void Instances::write_canonical(reprise::detail::CanonicalBytes& out) const {
    out.append_plain(earliest_deadline(*this, out.content()), last_serial, static_cast<std::uint32_t>(all.size()));
    for (const InstanceState& instance : all) {
        out.append_plain(instance.graph, instance.serial);
        // Only the game's own nodes have data whose layout is the compiler's choice.
        const Program& program = out.content()[instance.graph].program();
        std::size_t done = 0;
        for (const CompiledNode* node : program.game_states) {
            out.append_raw(instance.bytes.data() + done, node->data - done);
            node->game_data.write_canonical(instance.bytes.data(), out);
            done = node->data + node->data_size;
        }
        out.append_raw(instance.bytes.data() + done, instance.bytes.size() - done);
        // The rest of the spill is left over from earlier texts, which a loaded world has never had.
        for (const std::uint32_t at : instance.spill.empty() ? std::span<const std::uint32_t>() : program.texts)
            if (is_spilled(ValueType::text, &instance.bytes[at]))
                out.append_raw(&instance.spill[spill_offset(program, at)], sizeof(ValueBytes));
    }
    out.append(type_of<Vector<SharedVariable>>(), &shared);
    out.append(type_of<String>(), &changes);
}

Result<Instances> Instances::from_stored(const StoredInstances& stored, const Content& content) {
    Instances result{reprise::detail::WakeTick::asleep(), stored.last_serial};
    for (const StoredVariable& variable : stored.shared) {
        SharedVariable restored{name_id(variable.name), variable.type, {}, std::string_view(variable.name)};
        ValueBytes value{};
        if (variable.type > ValueType::entity ||
            result.find_shared(restored.id, restored.type) != result.shared.size() ||
            !scan(variable.type, value, variable.value))
            return fail(format("the entity's variable {} makes no sense", json_quote(variable.name)));
        restored.store(load(variable.type, value.data()));
        result.shared.push_back(std::move(restored));
    }
    if (stored.instances.size() > Scripts::max_instances)
        return fail("an entity has too many instances");
    std::vector<Change> pending = stored.changes;
    std::uint32_t previous = 0;
    for (const StoredInstance& instance : stored.instances) {
        if (instance.serial <= std::exchange(previous, instance.serial) || instance.serial > stored.last_serial)
            return fail("an entity's instances are out of order");
        if (Result<> restored = restore_instance(result, pending, instance, content); !restored)
            return fail(std::move(restored.error()), instance.graph);
    }
    if (ContentEdit::may_differ())
        REPRISE_TRY(remove_undeclared(result, content));
    if (!pending.empty())
        result.changes = std::string_view(encode(pending));
    result.wake.wake_by(earliest_deadline(result, content));
    return result;
}

} // namespace reprise::script::detail
