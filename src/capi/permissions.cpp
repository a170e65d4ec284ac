#include "capi/permissions.hpp"

#include "capi/actors.hpp"

namespace reprise::capi {
namespace {

using detail::Access;
using detail::Binder;

struct BindingStep : detail::Injectable {
    const std::function<void()>* work = nullptr;
    void bind(Binder&) const { (*work)(); }
};

struct NamedStep {
    BindingStep step;
};

template <class Field>
void declare_as(Binder& binder) {
    Field field;
    binder.inject(field);
}

} // namespace

void bind_within(Binder& binder, const std::string& name, const std::function<void()>& bind) {
    if (name.empty())
        return bind();
    NamedStep named{{{}, &bind}};
    binder.inject_members(named, detail::Listed<&NamedStep::step>{"", name.c_str()});
}

void declare_subject(const TypeEntry& message, Binder& binder) {
    if (message.subject != nullptr)
        binder.component(*message.subject->type, Access::read);
}

Permissions::Permissions(const AccessList& declared, Binder& binder, const std::string& within)
    : list(&declared), world(binder.world_without_state()) {
    bind_within(binder, within, [&] { bind_all(binder); });
}

void Permissions::bind_all(Binder& binder) {
    binder.inject(faults);
    if (has(REPRISE_ACCESS_READ_ENTITIES))
        binder.inject(read_entities);
    if (has(REPRISE_ACCESS_READ_ACTORS))
        declare_as<actor::detail::ViewAccess>(binder);
    if (has(REPRISE_ACCESS_READ_GRAPHS)) {
        binder.demand(list->game->has_graph_system, "uses graphs, but reprise_game_add_graph_system was not called");
        binder.inject(read_scripts);
    }
    for (const Declared& declared : list->declared)
        bind_within(binder, declared.name, [&] { bind(bound_.emplace_back(Bound{&declared}), binder); });
}

void Permissions::bind(Bound& bound, Binder& binder) {
    const Declared& declared = *bound.declared;
    Grant grant{declared.type, kinds_of(declared.kind)};
    switch (declared.kind) {
    case REPRISE_ACCESS_READ:
    case REPRISE_ACCESS_WRITE: bind_component(*declared.type, declared.kind == REPRISE_ACCESS_WRITE, binder); return;
    case REPRISE_ACCESS_GROUP: return bind_group(bound, binder);
    case REPRISE_ACCESS_READ_RESOURCE: grant.cell = &binder.resource(*declared.type->type, Access::read); break;
    case REPRISE_ACCESS_WRITE_RESOURCE:
        grant.kinds |= kinds_of(REPRISE_ACCESS_READ_RESOURCE);
        grant.cell = &binder.resource(*declared.type->type, Access::write);
        break;
    case REPRISE_ACCESS_LOCAL: bound.cell = &binder.local(*declared.type->type); return;
    case REPRISE_ACCESS_RANDOM: bound.cell = &binder.random(); return;
    case REPRISE_ACCESS_SETUP: grant.cell = const_cast<detail::Column*>(&binder.setup(*declared.type->type)); break;
    case REPRISE_ACCESS_INPUT: binder.held_input(*declared.type->type); break;
    case REPRISE_ACCESS_EVENTS: binder.event(*declared.type->type); break;
    case REPRISE_ACCESS_EMIT: grant.channel = &binder.channel(*declared.type->type); break;
    case REPRISE_ACCESS_RECEIVE:
        declare_subject(*declared.type, binder);
        bound.cell = &binder.queue(*declared.type->type, declared.queue->type(), declared.queue->pusher());
        return;
    case REPRISE_ACCESS_CUES: break;
    case REPRISE_ACCESS_VIEWS: return declare_as<Views>(binder);
    case REPRISE_ACCESS_ENTITIES: return binder.inject(entities);
    case REPRISE_ACCESS_ACTORS: return binder.inject(actors);
    case REPRISE_ACCESS_POSSESSION: return binder.inject(possession);
    case REPRISE_ACCESS_GRAPHS: return binder.inject(scripts);
    case REPRISE_ACCESS_MACHINES: {
        const ActorKind* kind = list->game->actor_kind(declared.kind_name);
        binder.demand(kind != nullptr, format("names the kind of actor {}, which the game lacks", declared.kind_name));
        if (kind != nullptr)
            bound.machines = std::make_shared<const MachineAccess>(*kind, binder, "access.game");
        return;
    }
    default: return;
    }
    grants_.push_back(grant);
}

const detail::Component& Permissions::bind_component(const TypeEntry& type, bool writes, Binder& binder) {
    const detail::Component& component = binder.component(*type.type, writes ? Access::write : Access::read);
    grants_.push_back(
        {&type, kinds_of(REPRISE_ACCESS_READ) | (writes ? kinds_of(REPRISE_ACCESS_WRITE) : 0), &component});
    return component;
}

void Permissions::bind_group(Bound& bound, Binder& binder) {
    std::vector<detail::Query::Clause> clauses;
    bool follows_any = false;
    for (const Term& term : bound.declared->terms) {
        const detail::Component& component = term.is_filter() ? binder.component(*term.type->type, Access::read)
                                                              : bind_component(*term.type, term.writes(), binder);
        bound.components.push_back(&component);
        if (term.kind == REPRISE_TERM_ANY && follows_any)
            clauses.back().components.push_back(&component);
        else if (!term.is_optional())
            clauses.push_back({{&component}, term.kind != REPRISE_TERM_WITHOUT});
        follows_any = term.kind == REPRISE_TERM_ANY;
    }
    bound.query = &binder.query(std::move(clauses));
}

void Permissions::expect(std::uint32_t kind) const {
    if (!has(kind))
        refuse(REPRISE_ERROR_ACCESS, format("the callback has not declared {}", access_name(kind)));
}

const Grant& Permissions::grant(std::uint32_t kind, const TypeEntry& type) const {
    for (const Grant& each : grants_)
        if (each.type == &type && (each.kinds & kinds_of(kind)) != 0)
            return each;
    refuse(REPRISE_ERROR_ACCESS, format("the callback has not declared {} of {}", access_name(kind), type.name()));
}

const Bound& Permissions::at(std::uint32_t index, std::uint32_t kind) const {
    if (index >= bound_.size())
        refuse(REPRISE_ERROR_ACCESS, format("there is no access[{}]: the callback has {}", index, bound_.size()));
    const std::uint32_t found = bound_[index].declared->kind;
    if (found != kind && !(kind == REPRISE_ACCESS_LOCAL && found == REPRISE_ACCESS_RANDOM))
        refuse(REPRISE_ERROR_ACCESS, format("access[{}] is {}, not {}", index, access_name(found), access_name(kind)));
    return bound_[index];
}

} // namespace reprise::capi
