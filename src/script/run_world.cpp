#include <reprise/input/reader.hpp>

#include "core/reflect.hpp"
#include "script/run.hpp"

namespace reprise::script::detail {

void Run::fill(void* value, const FieldSet& set) {
    for (const Assignment& assignment : set.assignments) {
        if (assignment.value != no_expression) {
            store_checked(assignment.path, value, evaluate(assignment.value));
            continue;
        }
        void* at = offset_by(value, assignment.path.offset);
        reprise::detail::replace_value(*assignment.path.type, at, assignment.literal.data());
    }
}

void* Run::build(Runtime::Temporaries& values, const FieldSet& set) {
    void* value = values.of(*set.type);
    fill(value, set);
    return value;
}

void Run::capture(const NodeSpec& node, const void* value) {
    for (const Capture& field : detail(node).captures)
        write(field.variable, load_field(field.path, value, content()));
}

void Run::act_on_world(const NodeSpec& node, Owner& owner) {
    Runtime& runtime = *runtime_;
    const NodeDetail& about = detail(node);
    if (node.kind == NodeKind::log) {
        Logged cue{entity_, about.value_type};
        if (!store(cue.type, cue.bytes.data(), evaluate(node, 0)))
            fault("the text is too long for a string");
        reprise::detail::emit_cue(*runtime.world, type_of<Logged>(), &cue, 0);
    } else if (node.kind == NodeKind::set_fields) {
        set_fields(node);
    } else if (node.kind == NodeKind::spawn_detached) {
        static_cast<void>(spawn(node));
    } else if (node.kind == NodeKind::destroy) {
        runtime.reach.entities.destroy(from_datum<Entity>(evaluate(node, 0)));
    } else if (node.kind == NodeKind::freeze) {
        const auto entity = from_datum<Entity>(evaluate(node, 0));
        runtime.reach.entities.freeze(entity,
                                      static_cast<Tick>(std::clamp<std::int64_t>(evaluate(node, 1).x, 0, never)));
    } else {
        Runtime::Temporaries values(runtime);
        const Type& type = *about.fields[0].type;
        const void* value = build(values, about.fields[0]);
        if (node.kind == NodeKind::emit_message)
            reprise::detail::emit(runtime.channel(type), value);
        else if (node.kind == NodeKind::emit_cue)
            reprise::detail::emit_cue(*runtime.world, type, value, from_datum<std::uint64_t>(evaluate(node, 0)));
        else
            runtime.reach.actors.send(from_datum<Entity>(evaluate(node, 0)), fsm::Payload(type, value));
    }
    pulse(node, 0, owner);
}

// All values are worked out before any is written.
void Run::set_fields(const NodeSpec& node) {
    const FieldSet& set = detail(node).fields[0];
    const auto entity = from_datum<Entity>(evaluate(node, 0));
    const void* before = runtime_->component(entity, *set.type);
    if (before == nullptr)
        return report_missing(entity, *set.type);
    if (set.assignments.empty())
        return;
    Runtime::Temporaries values(*runtime_);
    values.of(*set.type, before);
    const void* changed = build(values, set);
    void* component = runtime_->write_component(entity, *set.type);
    reprise::detail::replace_value(*set.type, component, changed);
}

Entity Run::spawn(const NodeSpec& node) {
    const Template& from = content()[detail(node).entity_template];
    if (!from.graphs.empty() && runtime_->is_crowded()) {
        fault(format("{} entities have graphs already, so no more are spawned", limits::spawned_with_graphs));
        if (node.variable != no_index)
            write(node.variable, to_datum(Entity{}));
        return {};
    }
    Runtime::Temporaries components(*runtime_);
    for (const Value& component : from.components)
        components.of(*component.type(), component.data());
    for (const FieldSet& set : detail(node).fields)
        static_cast<void>(build(components, set));
    const Entity entity = runtime_->spawn(from, components, from_datum<std::uint64_t>(evaluate(node, 0)));
    if (node.variable != no_index)
        write(node.variable, to_datum(entity));
    return entity;
}

void Run::start_in_world(const NodeSpec& node, Owner& during) {
    current_ = &node;
    const auto own = [&](Entity entity) {
        if (during.closed) { // A game's function ended it while its fields were read.
            runtime_->reach.entities.destroy(entity);
            return;
        }
        write_record(node).open = true;
        write_data(node)[0] = to_datum(entity).x;
    };
    if (node.kind == NodeKind::spawn) {
        own(spawn(node));
        if (!during.closed)
            pulse(node, port::first_output, during);
    } else if (node.kind == NodeKind::hold_cue) {
        Runtime::Temporaries values(*runtime_);
        static_cast<void>(build(values, detail(node).fields[0]));
        own(values.create(detail(node).fields[0].type, from_datum<std::uint64_t>(evaluate(node, 0))));
    } else if (node.kind == NodeKind::hold_component) {
        write_record(node).open = true;
        hold_component(node);
    } else if (node.kind == NodeKind::run_graph) {
        run_elsewhere(node);
    }
}

void Run::undo(const NodeSpec& node) {
    switch (node.kind) {
    case NodeKind::spawn:
    case NodeKind::hold_cue: runtime_->reach.entities.destroy(from_datum<Entity>({data(node)[0], 0, 0})); return;
    case NodeKind::hold_component: return release_component(*detail(node).fields[0].type);
    case NodeKind::custom_state:
        return end_game_state(*runtime_, entity_, detail(node).custom_index, *detail(node).custom, write_data(node));
    case NodeKind::run_graph:
        if (const InstanceState* other = runtime_->find(run_by(node));
            other != nullptr && other->graph == detail(node).graph)
            Run(*runtime_, run_by(node).entity, *other).silence_instance();
        return;
    default: return;
    }
}

void Run::hold_component(const NodeSpec& node) {
    Runtime::Temporaries values(*runtime_);
    static_cast<void>(build(values, detail(node).fields[0]));
    if (active(node))
        values.add_to(entity_);
}

// While another state holds the same component, it gets that one's fields in place of being removed.
void Run::release_component(const Type& type) {
    const Vector<InstanceState>& all = runtime_->find(entity_)->all;
    for (std::size_t index = all.size(); index-- > 0;) {
        Run other(*runtime_, entity_, all[index]);
        for (std::size_t slot = other.program_->states.size(); slot-- > 0;) {
            const NodeSpec& node = other.program_->nodes[other.program_->states[slot]];
            if (node.kind == NodeKind::hold_component && other.record(node).open &&
                other.detail(node).fields[0].type == &type)
                return other.hold_component(node);
        }
    }
    runtime_->world->structure.change(reprise::detail::Change::remove, entity_, type);
}

Instance Run::run_by(const NodeSpec& node) const {
    return {from_datum<Entity>({data(node)[0], 0, 0}), static_cast<std::uint32_t>(data(node)[1])};
}

void Run::run_elsewhere(const NodeSpec& node) {
    const Instance started = runtime_->start(from_datum<Entity>(evaluate(node, 0)), detail(node).graph);
    if (!started)
        return end(node, Outcome::aborted);
    write_record(node).open = true;
    write_data(node)[0] = to_datum(started.entity).x;
    write_data(node)[1] = started.serial;
    Run other(*runtime_, started.entity, *runtime_->find(started));
    for (const auto& [variable, value] : detail(node).settings)
        other.write(variable, evaluate(value));
    const bool has_components = runtime_->world->roster.place(started.entity.index).table != 0;
    if (has_components && !runtime_->reach.entities.frozen(started.entity))
        other.start();
}

void Run::for_each(const NodeSpec& node, Owner& owner) {
    reprise::detail::Tables& tables = runtime_->world->tables;
    const NodeDetail& about = detail(node);
    for (const reprise::detail::Table* table : tables.ordered()) {
        const auto has = [&](const Type* type) { return tables.component(*type)->by_table[table->index] != nullptr; };
        if (!std::all_of(about.with.begin(), about.with.end(), has) ||
            std::any_of(about.without.begin(), about.without.end(), has))
            continue;
        for (const Entity entity : std::span(table->entities->rows<Entity>(), table->entities->size())) {
            if (owner.over || !runtime_->alive(entity))
                continue;
            write(node.variable, to_datum(entity));
            if (evaluate(node, 0).x != 0)
                pulse(node, 0, owner);
        }
    }
    pulse(node, 1, owner);
}

void Run::hear(const NodeSpec& node, const void* message) {
    const std::optional<FieldPath>& addressee = detail(node).path;
    if (!active(node) || (addressee && from_datum<Entity>(load_field(*addressee, message, content())) != entity_))
        return;
    current_ = &node;
    capture(node, message);
    Owner during(*this, node.while_scope(), node.unit);
    if (evaluate(node, 0).x != 0)
        pulse(node, port::first_output, during);
}

bool Run::button_down(const NodeSpec& node) {
    const std::optional<FieldPath>& path = detail(node).path;
    const Datum value = evaluate(node, 0);
    if (!path)
        return value.x != 0;
    const void* component = runtime_->component(from_datum<Entity>(value), *path->root);
    if (component == nullptr) {
        report_missing(from_datum<Entity>(value), *path->root);
        return false;
    }
    const void* source = offset_by(component, path->offset);
    const input::Pad pad = path->type == &type_of<input::Pad>()
                               ? *static_cast<const input::Pad*>(source)
                               : static_cast<const input::Reader*>(source)->controller().now().held();
    return pad.any(detail(node).button);
}

void Run::poll_button(const NodeSpec& node) {
    if (evaluate(node, 1).x != 0)
        return end(node, Outcome::aborted);
    if (!button_down(node))
        return record(node).open ? end(node, Outcome::finished) : void();
    const std::int64_t ticks = ++write_data(node)[0];
    if (node.variable != no_index)
        write(node.variable, to_datum(ticks));
    if (ticks == 1)
        open_inner(node, port::first_output);
}

void Run::poll_command(const NodeSpec& node) {
    const NodeDetail& about = detail(node);
    const auto entity = from_datum<Entity>(evaluate(node, 0));
    const void* component = runtime_->component(entity, *about.path->root);
    if (component == nullptr)
        return report_missing(entity, *about.path->root);
    const auto& reader = *static_cast<const input::Reader*>(offset_by(component, about.path->offset));
    if (!(about.flag ? reader.available(*program_->commands, about.command) : reader.fired(about.command)))
        return;
    if (about.flag)
        static_cast<input::Reader*>(offset_by(runtime_->write_component(entity, *about.path->root), about.path->offset))
            ->consume(*program_->commands, about.command);
    Owner during(*this, node.while_scope(), node.unit);
    pulse(node, port::first_output, during);
}

} // namespace reprise::script::detail
