#include <reprise/ecs.hpp>
#include <reprise/input/reader.hpp>

#include "capi/actors.hpp"

namespace reprise::capi {
namespace {

/// What a declaration of one kind must give, and which other kinds come with it.
struct AccessRule {
    std::string_view name;
    bool writes = false; ///< The binder's answer for the C++ field that the kind stands for.
    bool is_typed = false;
    bool is_named = false;
    AccessKinds includes = 0;
};

constexpr AccessKinds sees_actors = kinds_of(REPRISE_ACCESS_READ_ACTORS, REPRISE_ACCESS_READ_ENTITIES);

using detail::may_write;
using AnyType = Vec2; // Whether a field writes does not depend on what it holds.

/// Indexed by the `REPRISE_ACCESS_` constants.
constexpr auto access_rules = std::to_array<AccessRule>({
    {"READ", may_write<Read<AnyType>>, true},
    {"WRITE", may_write<Write<AnyType>>, true},
    {"GROUP"}, // A term that writes counts as `WRITE`.
    {"READ_RESOURCE", may_write<ReadResource<AnyType>>, true},
    {"WRITE_RESOURCE", may_write<WriteResource<AnyType>>, true},
    {"LOCAL", may_write<Local<AnyType>>, true, true},
    {"RANDOM", may_write<Random>, false, true},
    {"SETUP", may_write<Setup<AnyType>>, true},
    {"INPUT", may_write<Input<AnyType>>, true},
    {"EVENTS", may_write<Events<AnyType>>, true},
    {"EMIT", may_write<Emitter<AnyType>>, true},
    {"RECEIVE", may_write<Receiver<AnyType>>, true, true},
    {"CUES", may_write<Cues<AnyType>>, true},
    {"VIEWS", may_write<Views>},
    {"READ_ENTITIES", may_write<ReadEntities>},
    {"ENTITIES", may_write<Entities>, false, false, kinds_of(REPRISE_ACCESS_READ_ENTITIES)},
    {"READ_ACTORS", may_write<actor::detail::ViewAccess>, false, false, sees_actors},
    {"ACTORS", may_write<actor::Actors>, false, false, sees_actors},
    {"POSSESSION", may_write<actor::Possession>},
    {"MACHINES", may_write<Write<fsm::Machine>>, false, true},
    {"READ_GRAPHS", may_write<script::ReadScripts>},
    {"GRAPHS", may_write<script::Scripts>, false, false, kinds_of(REPRISE_ACCESS_READ_GRAPHS)},
});
static_assert(access_rules.size() == REPRISE_ACCESS_GRAPHS + 1);

std::string access_name(std::uint32_t kind) {
    return format("REPRISE_ACCESS_{}", access_rules[kind].name);
}

void expect_writable(const TypeEntry& component) {
    if (component.is_tag())
        refuse_argument(format("{} is a tag, which has nothing to write", component.name()));
    if (component.type != &type_of<input::Reader>())
        component.expect_readable();
}

void check_type(std::uint32_t kind, const TypeEntry& type) {
    switch (kind) {
    case REPRISE_ACCESS_READ: type.expect_component(); break;
    case REPRISE_ACCESS_WRITE: expect_writable(type.expect_component()); break;
    case REPRISE_ACCESS_INPUT:
    case REPRISE_ACCESS_EVENTS: type.expect_at_most(TickInput::max_bytes, "input"); break;
    case REPRISE_ACCESS_CUES: type.expect_at_most(CueEvent::max_bytes, "a cue"); break;
    case REPRISE_ACCESS_RECEIVE: type.expect_readable(); break;
    default: type.expect_plain();
    }
}

// A receiver keeps its messages in a `Queue` of bytes, since their type is known only at run time. The queue is
// described as a list of messages, so hashes and files cannot tell it from the `Queue<M>` of a C++ receiver.

detail::Runs waiting_messages(const void* message, const void* queue) {
    const ByteQueue& bytes = *static_cast<const ByteQueue*>(queue);
    return {detail::Run{bytes.data(), bytes.size() / static_cast<const Type*>(message)->size}};
}

void* append_message(const void* message, void* queue) {
    // Bytes that were taken stay until they are half of the vector, so twice this must fit a container.
    constexpr std::size_t most_bytes = std::size_t{1} << 29U;
    const Type& type = *static_cast<const Type*>(message);
    ByteQueue& bytes = *static_cast<ByteQueue*>(queue);
    if (bytes.size() / type.size >= Receiver<Created>::capacity || bytes.size() + type.size > most_bytes)
        return nullptr;
    const std::size_t end = bytes.items.size();
    bytes.items.resize(end + type.size);
    void* added = &bytes.items[end];
    type.lifetime.construct(added);
    return added;
}

bool push_message(const void* type, void* queue, const void* message) {
    void* added = append_message(type, queue);
    if (added != nullptr)
        std::memcpy(added, message, static_cast<const Type*>(type)->size);
    return added != nullptr;
}

Type queue_type(const Type& message) {
    Type type = type_of<ByteQueue>();
    type.name = "list<" + message.name + ">";
    type.element = &message;
    type.list.runs = {&waiting_messages, &message};
    type.list.append = {&append_message, &message};
    return detail::completed(std::move(type));
}

Declared read_declared(Addition& addition, const reprise_access& access) {
    expect_range(access.kind, 0, access_rules.size() - 1, "its kind");
    const AccessRule& rule = access_rules[access.kind];
    Declared declared{access.kind};
    if (rule.is_typed)
        check_type(access.kind, *(declared.type = &addition.type(access.type)));
    else if (access.type != REPRISE_TYPE_NONE)
        refuse_argument(format("{} takes no type", access_name(access.kind)));
    if (rule.is_named || access.name != nullptr)
        declared.name = identifier_of(access.name, "its name");

    if (access.kind == REPRISE_ACCESS_GROUP)
        expect_range(access.term_count, 0, REPRISE_MAX_TERMS, "its number of terms");
    else if (access.term_count != 0)
        refuse_argument(format("{} takes no terms", access_name(access.kind)));
    for (const reprise_term& term : items_of(access.terms, access.term_count, "terms")) {
        addition.type(term.type);
        declared.terms.push_back(Term::read(term));
    }

    if (access.kind == REPRISE_ACCESS_MACHINES)
        declared.kind_name = name_of(access.kind_name, "its kind_name");
    else if (access.kind_name != nullptr)
        refuse_argument(format("{} takes no kind_name", access_name(access.kind)));
    if (access.kind == REPRISE_ACCESS_RECEIVE)
        declared.queue = std::make_shared<const Type>(queue_type(*declared.type->type));
    return declared;
}

AccessKinds kinds_within(const Declared& declared) {
    AccessKinds kinds = kinds_of(declared.kind) | access_rules[declared.kind].includes;
    for (const Term& term : declared.terms)
        kinds |= term.writes() ? kinds_of(REPRISE_ACCESS_WRITE) : 0;
    return kinds;
}

using detail::Access;
using detail::Binder;

/// A field whose binding calls a function. The binder names state after the field that declares it.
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

AccessKinds writing_kinds() {
    AccessKinds kinds = 0;
    for (std::uint32_t kind = 0; kind < access_rules.size(); ++kind)
        kinds |= access_rules[kind].writes ? kinds_of(kind) : 0;
    return kinds;
}

Term Term::read(const reprise_term& term) {
    expect_range(term.kind, 0, REPRISE_TERM_ANY, "a term's kind");
    const Term checked{term.kind, &type_entry(term.type).expect_component()};
    if (checked.writes())
        expect_writable(*checked.type);
    return checked;
}

AccessList AccessList::read(Addition& addition, const reprise_access* access, std::uint32_t count, AccessKinds given,
                            AccessKinds barred, std::string_view why) {
    AccessList list{&addition.game, {}, given};
    if ((given & kinds_of(REPRISE_ACCESS_READ_ACTORS)) != 0)
        list.kinds |= sees_actors;
    std::set<std::string> names;
    for (const reprise_access& each : items_of(access, count, "access")) {
        about(format("access[{}]", list.declared.size()), [&] {
            const Declared& added = list.declared.emplace_back(read_declared(addition, each));
            if ((kinds_within(added) & barred) != 0)
                refuse_argument(format("this {} is not allowed, since {}", access_name(added.kind), why));
            if (!added.name.empty() && !names.insert(added.name).second)
                refuse_argument(format("another access is named {}", added.name));
            list.kinds |= kinds_within(added);
        });
    }
    return list;
}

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
    bind_within(binder, within, [&] {
        binder.inject(faults_);
        if (has(REPRISE_ACCESS_READ_ENTITIES))
            binder.inject(read_entities);
        if (has(REPRISE_ACCESS_READ_ACTORS))
            declare_as<actor::detail::ViewAccess>(binder);
        if (has(REPRISE_ACCESS_READ_GRAPHS)) {
            binder.demand(list->game->has_graph_system,
                          "uses graphs, but reprise_game_add_graph_system was not called");
            binder.inject(read_scripts);
        }
        for (const Declared& access : list->declared)
            bind_within(binder, access.name, [&] { bind(bound_.emplace_back(Bound{&access}), binder); });
    });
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
        bound.cell = &binder.queue(*declared.type->type, *declared.queue, {&push_message, declared.type->type});
        return;
    case REPRISE_ACCESS_CUES: break;
    case REPRISE_ACCESS_VIEWS: return declare_as<Views>(binder);
    case REPRISE_ACCESS_ENTITIES: return binder.inject(entities);
    case REPRISE_ACCESS_ACTORS: return binder.inject(actors);
    case REPRISE_ACCESS_POSSESSION: return binder.inject(possession);
    case REPRISE_ACCESS_GRAPHS: return binder.inject(scripts);
    case REPRISE_ACCESS_MACHINES: {
        const auto kind = list->game->actor_kinds.find(declared.kind_name);
        const bool is_known = kind != list->game->actor_kinds.end();
        binder.demand(is_known, format("names the kind of actor {}, which the game lacks", declared.kind_name));
        if (is_known)
            bound.machines = std::make_shared<const MachineAccess>(*kind->second, binder, "access.game");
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

/// Each term that is not optional becomes a clause of the query. Neighbouring `ANY` terms share one clause.
void Permissions::bind_group(Bound& bound, Binder& binder) {
    std::vector<detail::Query::Clause> clauses;
    bool follows_any = false;
    for (const Term& term : bound.declared->terms) {
        const detail::Component& component = term.is_filter() ? binder.component(*term.type->type, Access::read)
                                                              : bind_component(*term.type, term.writes(), binder);
        bound.terms.push_back({term.kind, term.type, &component});
        if (term.kind == REPRISE_TERM_ANY && follows_any)
            clauses.back().components.push_back(&component);
        else if (!term.is_optional())
            clauses.push_back({{&component}, term.kind != REPRISE_TERM_WITHOUT});
        follows_any = term.kind == REPRISE_TERM_ANY;
    }
    bound.query = &binder.query(std::move(clauses));
}

void Permissions::report(std::string_view message) const {
    if (world.is_running())
        faults_.report(message);
}

const Permissions& Permissions::expect(std::uint32_t kind) const {
    if (!has(kind))
        refuse(REPRISE_ERROR_ACCESS, format("the callback has not declared {}", access_name(kind)));
    return *this;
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
