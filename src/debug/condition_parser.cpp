#include <reprise/core/json.hpp>
#include <reprise/core/text.hpp>

#include <reprise/fsm/machine.hpp>

#include "core/format.hpp"
#include "core/reflect.hpp"
#include "debug/condition.hpp"
#include "script/inspect.hpp"

namespace reprise::debug {
namespace {

using reprise::detail::format;
using reprise::detail::suggestion;

/// Where `word` last stands outside quotes.
std::size_t find_unquoted(std::string_view text, std::string_view word) {
    std::size_t found = std::string_view::npos;
    char quote = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (quote == 0 && text.substr(at).starts_with(word))
            found = at;
        if (text[at] == quote)
            quote = 0;
        else if (quote == 0 && (text[at] == '\'' || text[at] == '"'))
            quote = text[at];
    }
    return found;
}

std::string_view first_step(std::string_view path) {
    path.remove_prefix(path.starts_with('.') ? 1 : 0);
    return path.substr(0, path.find_first_of(".[", 1));
}

/// Takes the test and its value off the end of a term, and leaves the field.
Result<std::string_view> split_test(std::string_view text, Condition::Term& term) {
    using Test = Condition::Test;
    constexpr std::string_view changes = " changes";
    // Each comes before those that are a part of it, and `<` after `>`, since a type's name may have both.
    constexpr std::array<std::pair<std::string_view, Test>, 7> signs{{{"==", Test::equal},
                                                                      {"!=", Test::unequal},
                                                                      {"<=", Test::at_most},
                                                                      {">=", Test::at_least},
                                                                      {"=", Test::equal},
                                                                      {">", Test::greater},
                                                                      {"<", Test::less}}};
    if (text.ends_with(changes)) {
        term.test = Test::changes;
        return trim(text.substr(0, text.size() - changes.size()));
    }
    const std::size_t name_end = find_unquoted(text, ">.");
    const std::size_t from = name_end == std::string_view::npos ? 0 : name_end + 1;
    for (const auto& [sign, test] : signs) {
        const std::size_t at = find_unquoted(text, sign);
        if (at == std::string_view::npos || at < from)
            continue;
        std::string_view value = trim(text.substr(at + sign.size()));
        if (value.empty())
            return fail(format("a value must follow {}", sign));
        if (value.front() == '\'' || value.front() == '"') {
            if (value.find(value.front(), 1) != value.size() - 1)
                return fail(format("the quotes in {} do not enclose it", json_quote(value)));
            value = value.substr(1, value.size() - 2);
        } else if (value.front() != '(' && value.find(' ') != std::string_view::npos) {
            return fail(format("{} is not one value; join comparisons with \"and\"", json_quote(value)));
        }
        term.test = test;
        term.value = value;
        return trim(text.substr(0, at));
    }
    return text;
}

/// Finds the longest name that `field` starts with, and gives its type; null for the facts, which have none.
Result<const Type*> split_part(std::string_view field, const World& world, Condition::Term& term) {
    WorldCore& core = WorldCore::of(world);
    if ((term.owner = parse_entity(first_step(field))))
        field.remove_prefix(first_step(field).size());
    const bool names_entity = term.owner.has_value();
    const Type* found = nullptr;
    std::vector<std::string_view> names;
    const auto offer = [&](std::string_view name, const Type* type, bool is_of_world) {
        if (is_of_world && names_entity)
            return;
        names.push_back(name);
        const std::optional<std::string_view> rest = after_step(field, name);
        if (!rest || name.size() <= term.part.size())
            return;
        found = type;
        term.part = name;
        term.path = *rest;
        if (!names_entity)
            term.owner = is_of_world ? std::optional(Entity()) : std::nullopt;
    };
    offer(entity_facts, nullptr, false);
    offer(world_facts, nullptr, true);
    for (const reprise::detail::Cell& cell : core.cells)
        offer(cell.name, cell.type, true);
    for (const reprise::detail::Component& component : core.tables.components())
        offer(component.type->name, component.type, false);
    if (!term.part.empty())
        return found;
    const std::string word(first_step(field));
    const std::string hint = suggestion(word, names);
    return fail(format("there is no component{} {}{}", names_entity ? "" : " or resource", json_quote(word),
                       hint.empty() ? suggestion("reprise." + word, names) : hint));
}

/// The type at the end of `path`; null where only the content or the state knows.
Result<const Type*> type_at(const Type& type, std::string_view path) {
    if (&type == &script::detail::instances_type() || &type == &type_of<fsm::detail::StoredValue>() ||
        (&type == &type_of<fsm::Machine>() && path == ".state"))
        return nullptr;
    if (type.stored.type != nullptr)
        return type_at(*type.stored.type, path);
    if (path.empty())
        return &type;
    const std::string_view step = first_step(path);
    if (std::size_t index = 0; (type.kind == Kind::array || type.kind == Kind::list) && step.starts_with('[') &&
                               step.ends_with(']') && parse_number(step.substr(1, step.size() - 2), index))
        return type_at(*type.element, *after_step(path, step));
    std::vector<std::string_view> names;
    for (const Field& field : type.fields) {
        if (const std::optional<std::string_view> rest = after_step(path, field.name))
            return type_at(*field.type, *rest);
        names.emplace_back(field.name);
    }
    return fail(format("{} has no field {}{}", type.name, json_quote(step), suggestion(step, names)));
}

Result<> check_value(const Condition::Term& term, const Type* type) {
    using Test = Condition::Test;
    if (term.test == Test::holds || term.test == Test::changes)
        return {};
    const bool orders = term.test != Test::equal && term.test != Test::unequal;
    const Kind kind = type != nullptr ? type->kind : Kind::text;
    const bool is_number =
        kind == Kind::signed_integer || kind == Kind::unsigned_integer || kind == Kind::floating || kind == Kind::fixed;
    if (orders && type != nullptr && !is_number)
        return fail(format("{}{} is no number", term.part, term.path));
    if (double number = 0; (orders || is_number) && !parse_number(term.value, number))
        return fail(format("{} is no number", json_quote(term.value)));
    if (kind == Kind::enumeration || kind == Kind::boolean) {
        Value value(*type);
        return from_text(*type, value.data(), term.value);
    }
    if (kind == Kind::structure && type != &type_of<Entity>() && type != &type_of<input::Pad>())
        return fail(format("{}{} has fields; compare one of them", term.part, term.path));
    return {};
}

Result<Condition::Term> parse_term(std::string_view text, const World& world) {
    if (text.empty())
        return fail("expected a field, such as Health.current < 10");
    Condition::Term term;
    return split_test(text, term)
        .and_then([&](std::string_view field) { return split_part(field, world, term); })
        .and_then([&](const Type* type) { return type != nullptr ? type_at(*type, term.path) : nullptr; })
        .and_then([&](const Type* type) { return check_value(term, type); })
        .map([&] { return term; });
}

} // namespace

Result<Condition> Condition::parse(std::string_view text, const World& world) {
    constexpr std::size_t longest = 1000;
    if (text.size() > longest)
        return fail(format("a condition has at most {} characters", longest));
    Condition condition;
    for (bool is_first = false; !is_first;) {
        const std::string_view joint =
            find_unquoted(text, "&&") + 1 > find_unquoted(text, " and ") + 1 ? "&&" : " and ";
        const std::size_t at = find_unquoted(text, joint);
        is_first = at == std::string_view::npos;
        Result<Term> term = parse_term(trim(is_first ? text : text.substr(at + joint.size())), world);
        if (!term)
            return fail(std::move(term.error()));
        condition.terms_.insert(condition.terms_.begin(), std::move(*term));
        text = text.substr(0, at);
    }
    return condition;
}

} // namespace reprise::debug
