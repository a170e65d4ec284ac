#include "capi/access.hpp"

#include <set>

#include <reprise/ecs/cues.hpp>
#include <reprise/ecs/tick_input.hpp>
#include <reprise/input/reader.hpp>

namespace reprise::capi {
namespace {

struct AccessRule {
    std::string_view name;
    bool is_typed = false;
    bool is_named = false;
    AccessKinds includes = 0;
};

constexpr AccessKinds sees_actors = kinds_of(REPRISE_ACCESS_READ_ACTORS, REPRISE_ACCESS_READ_ENTITIES);

/// By kind.
constexpr auto access_rules = std::to_array<AccessRule>({
    {"READ", true},
    {"WRITE", true},
    {"GROUP"},
    {"READ_RESOURCE", true},
    {"WRITE_RESOURCE", true},
    {"LOCAL", true, true},
    {"RANDOM", false, true},
    {"SETUP", true},
    {"INPUT", true},
    {"EVENTS", true},
    {"EMIT", true},
    {"RECEIVE", true, true},
    {"CUES", true},
    {"VIEWS"},
    {"READ_ENTITIES"},
    {"ENTITIES", false, false, kinds_of(REPRISE_ACCESS_READ_ENTITIES)},
    {"READ_ACTORS", false, false, sees_actors},
    {"ACTORS", false, false, sees_actors},
    {"POSSESSION"},
    {"MACHINES", false, true},
    {"READ_GRAPHS"},
    {"GRAPHS", false, false, kinds_of(REPRISE_ACCESS_READ_GRAPHS)},
});
static_assert(access_rules.size() == REPRISE_ACCESS_GRAPHS + 1);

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
        declared.queue = std::make_shared<const MessageQueue>(*declared.type->type);
    return declared;
}

AccessKinds kinds_within(const Declared& declared) {
    AccessKinds kinds = kinds_of(declared.kind) | access_rules[declared.kind].includes;
    for (const Term& term : declared.terms)
        kinds |= term.writes() ? kinds_of(REPRISE_ACCESS_WRITE) : 0;
    return kinds;
}

} // namespace

std::string access_name(std::uint32_t kind) {
    return format("REPRISE_ACCESS_{}", access_rules[kind].name);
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

} // namespace reprise::capi
