#include "script/instances.hpp"

#include <reprise/core/codec.hpp>
#include <reprise/script/scripts.hpp>

#include "core/canonical_bytes.hpp"
#include "fsm/plain_value.hpp"

namespace reprise::script::detail {
namespace {

bool has_inner_scope(NodeKind kind) {
    return kind == NodeKind::switch_on || kind == NodeKind::on_actor_state || kind == NodeKind::subgraph ||
           kind == NodeKind::machine || kind == NodeKind::sequence || kind == NodeKind::button_held;
}

/// The value of `Record::open` between ticks.
bool is_open_at_rest(NodeKind kind, std::int64_t first_number) {
    if (kind == NodeKind::button_held)
        return first_number != 0;
    return has_inner_scope(kind) || kind == NodeKind::override_variable || kind == NodeKind::spawn ||
           kind == NodeKind::hold_component || kind == NodeKind::hold_cue || kind == NodeKind::run_graph ||
           kind == NodeKind::custom_state;
}

/// How many words at the start of its data a file knows as plain numbers.
std::size_t number_count(const NodeSpec& node) {
    if (node.kind == NodeKind::machine || node.kind == NodeKind::custom_state)
        return 0;
    return node.kind == NodeKind::override_variable ? 1 : node.data_size / 8;
}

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

StoredState store_state(const NodeSpec& node, const Program& program, const InstanceState& instance,
                        const Content& content) {
    const NodeDetail& detail = program.details[node.index];
    const Record& record = instance.records()[node.slot];
    const std::uint8_t* data = instance.bytes.data() + node.data;
    const auto* words = reinterpret_cast<const std::int64_t*>(data);
    StoredState stored{detail.id,
                       detail.type,
                       record.owner != instance_scope ? program.details[program.node_of(record.owner).index].id : "",
                       record.owner % 2 == 1,
                       record.due,
                       {words, words + number_count(node)}};
    while (!stored.numbers.empty() && stored.numbers.back() == 0)
        stored.numbers.pop_back();
    if (node.kind == NodeKind::machine)
        stored.text = program.details[static_cast<std::size_t>(words[0])].name;
    if (node.kind == NodeKind::override_variable)
        stored.text = print(detail.value_type, instance.load(program, detail.value_type, node.data + 8));
    if (node.kind == NodeKind::hold_component)
        stored.text = detail.fields[0].type->name;
    if (node.kind == NodeKind::custom_state)
        stored.data = fsm::detail::store_value(*detail.custom->type, data, content);
    return stored;
}

StoredInstance store_instance(const InstanceState& instance, const Content& content) {
    const Program& program = content[instance.graph].program();
    StoredInstance stored{program.name, program.hash, instance.serial, instance.status() != Status::pending};
    for (const VariableSpec& variable : program.variables) {
        if (variable.source != Source::own)
            continue;
        const Datum value = instance.load(program, variable.type, variable.at);
        const Datum initial = variable.initial_value();
        if (variable.type == ValueType::text ? text_of(value) != text_of(initial) : value != initial)
            stored.variables.push_back({variable.name, variable.type, print(variable.type, value)});
    }
    for (const Index node : program.states)
        if (instance.records()[program.nodes[node].slot].phase == Phase::active)
            stored.states.push_back(store_state(program.nodes[node], program, instance, content));
    return stored;
}

/// Fills in an instance's bytes, and refuses whatever no run could have left there.
class InstanceRestorer {
public:
    InstanceRestorer(const Program& program, InstanceState& instance, const Content& content)
        : program_(&program), instance_(&instance), bytes_(instance.bytes.data()), content_(&content) {}

    Result<> restore(const StoredInstance& stored) {
        *bytes_ = static_cast<std::uint8_t>(stored.started ? Status::running : Status::pending);
        for (const StoredVariable& variable : stored.variables)
            if (!restore_variable(variable))
                return fail(format("variable {} does not fit the graph", json_quote(variable.name)));
        for (const StoredState& state : stored.states)
            if (!stored.started || !restore_state(state))
                return fail(format("the state of node {} does not fit the graph", json_quote(state.node)));
        for (const Index node : program_->states)
            if (records()[program_->nodes[node].slot].phase == Phase::active && !is_owned(program_->nodes[node]))
                return fail(format("node {} has no owner that is open", json_quote(program_->details[node].id)));
        return {};
    }

    bool restore_variable(const StoredVariable& stored) {
        const VariableSpec* variable = find_named(program_->variables, stored.name);
        return variable != nullptr && variable->source == Source::own && variable->type == stored.type &&
               restore_value(stored.type, variable->at, stored.value);
    }

private:
    [[nodiscard]] Record* records() const { return reinterpret_cast<Record*>(bytes_ + records_offset); }

    bool restore_value(ValueType type, std::uint32_t at, std::string_view text) {
        ValueBytes value{};
        return scan(type, value, text) && instance_->store(*program_, type, at, load(type, value.data()));
    }

    [[nodiscard]] const NodeSpec* state_named(std::string_view id) const {
        for (const Index node : program_->states)
            if (program_->details[node].id == id)
                return &program_->nodes[node];
        return nullptr;
    }

    bool restore_state(const StoredState& stored) {
        const NodeSpec* node = state_named(stored.node);
        const NodeSpec* owner = state_named(stored.owner);
        if (node == nullptr || records()[node->slot].phase != Phase::idle || stored.due < 0 ||
            stored.type != program_->details[node->index].type || stored.numbers.size() > number_count(*node) ||
            (owner == nullptr && (!stored.owner.empty() || stored.inner)))
            return false;
        std::copy(stored.numbers.begin(), stored.numbers.end(), reinterpret_cast<std::int64_t*>(bytes_ + node->data));
        const Scope scope = owner == nullptr ? instance_scope
                            : stored.inner   ? owner->inner_scope()
                                             : owner->while_scope();
        records()[node->slot] = {Phase::active,
                                 is_open_at_rest(node->kind, stored.numbers.empty() ? 0 : stored.numbers[0]), scope,
                                 stored.due};
        return restore_data(*node, stored);
    }

    bool restore_data(const NodeSpec& node, const StoredState& stored) {
        const NodeDetail& detail = program_->details[node.index];
        auto* words = reinterpret_cast<std::int64_t*>(bytes_ + node.data);
        const auto first_within = [&](std::int64_t least, std::size_t most) {
            return words[0] >= least && words[0] <= static_cast<std::int64_t>(most);
        };
        switch (node.kind) {
        case NodeKind::repeat: return first_within(1, never) && words[1] >= 0;
        case NodeKind::switch_on:
        case NodeKind::on_actor_state: return first_within(0, 1);
        case NodeKind::sequence: return first_within(1, detail.outputs.size() - port::first_output);
        case NodeKind::button_held:
        case NodeKind::timeline: return first_within(0, never);
        case NodeKind::override_variable: return restore_value(detail.value_type, node.data + 8, stored.text);
        case NodeKind::machine:
            for (const Index state : detail.members) {
                words[0] = state;
                if (program_->details[state].name == stored.text)
                    return true;
            }
            return false;
        case NodeKind::custom_state:
            detail.custom->type->lifetime.construct(words);
            return fsm::detail::restore_value(*detail.custom->type, words, stored.data, *content_).has_value();
        default: return true;
        }
    }

    [[nodiscard]] bool is_owned(const NodeSpec& node) const {
        const NodeSpec* state = &node;
        for (std::size_t steps = 0; steps <= program_->states.size(); ++steps) {
            const Scope scope = records()[state->slot].owner;
            if (scope == instance_scope)
                return state->unit == 0;
            const NodeSpec& owner = program_->node_of(scope);
            const Record& record = records()[owner.slot];
            const bool inner = scope == owner.inner_scope();
            if (record.phase != Phase::active || !(inner ? has_inner_scope(owner.kind) && record.open : owner.owns) ||
                state->unit != (inner && owner.kind == NodeKind::subgraph ? owner.partner : owner.unit))
                return false;
            state = &owner;
        }
        return false;
    }

    const Program* program_;
    InstanceState* instance_;
    std::uint8_t* bytes_;
    const Content* content_;
};

/// Keeps what it can of the variables in a new instance; those of subgraphs reset, as they do at any end.
std::string keep_variables(const StoredInstance& stored, InstanceRestorer& restorer) {
    std::string lost;
    for (const StoredVariable& variable : stored.variables)
        if (variable.name.find('/') == std::string::npos && !restorer.restore_variable(variable))
            lost += (lost.empty() ? ", without the values of " : ", ") + json_quote(variable.name);
    return lost;
}

Result<> restore_instance(Instances& instances, std::vector<Change>& changes, const StoredInstance& stored,
                          const Content& content) {
    const Graph* graph = content.find(Ref<Graph>(stored.graph));
    if (graph == nullptr) {
        changes.push_back({format("graph {} is gone, so its instance ended", json_quote(stored.graph)), stored.states});
        return {};
    }
    instances.add(graph->program(), stored.serial);
    InstanceRestorer restorer(graph->program(), instances.all.back(), content);
    if (stored.hash == graph->program().hash)
        return restorer.restore(stored);
    changes.push_back({format("graph {} has changed, so its instance restarted{}", json_quote(stored.graph),
                              keep_variables(stored, restorer)),
                       stored.states});
    return {};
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
        const std::string_view name = variable.name;
        if (find_shared(variable.id, variable.type) != shared.size())
            continue;
        shared.push_back({variable.id, variable.type, {}, name.substr(name.rfind('/') + 1)});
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
    StoredInstances stored{last_serial};
    for (const InstanceState& instance : all)
        stored.instances.push_back(store_instance(instance, content));
    for (const SharedVariable& variable : shared)
        stored.shared.push_back(
            {std::string(variable.name.view()), variable.type, print(variable.type, variable.load())});
    if (!changes.empty())
        stored.changes = decode<std::vector<Change>>(changes.view()).value_or(std::vector<Change>());
    return stored;
}

void Instances::write_canonical(reprise::detail::CanonicalBytes& out) const {
    out.append_plain(wake, last_serial, static_cast<std::uint32_t>(all.size()));
    for (const InstanceState& instance : all) {
        out.append_plain(instance.graph, instance.serial);
        // Only the game's own nodes have data whose layout is the compiler's choice.
        const Program& program = out.content()[instance.graph].program();
        std::size_t done = 0;
        for (const Index index : program.custom_states) {
            const NodeSpec& node = program.nodes[index];
            out.append_raw(instance.bytes.data() + done, node.data - done);
            out.append(*program.details[index].custom->type, instance.bytes.data() + node.data);
            done = node.data + node.data_size;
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
    Instances result{never, stored.last_serial};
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
    for (const InstanceState& instance : std::as_const(result.all))
        result.wake = std::min(result.wake, wake_of(instance, content[instance.graph].program()));
    if (!pending.empty()) {
        result.changes = std::string_view(encode(pending));
        result.wake = 0;
    }
    return result;
}

} // namespace reprise::script::detail
