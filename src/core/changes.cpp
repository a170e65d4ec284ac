#include "core/internal/changes.hpp"

#include <utility>

#include <reprise/core/fields.hpp>

#include "core/internal/format.hpp"
#include "core/internal/reflect.hpp"

namespace reprise::detail {

void apply_changes(Type& type, const std::vector<TypeChange>& changes) {
    for (Field& field : type.fields)
        field.stored_name = first_name(field.name, changes, changes.size());
    for (Enumerator& enumerator : type.enumerators)
        enumerator.stored_name = first_name(enumerator.name, changes, changes.size());
    bool has_first_name = false;
    for (std::size_t index = 0; index < changes.size(); ++index) {
        const TypeChange& change = changes[index];
        if (change.kind == TypeChange::Kind::was && !std::exchange(has_first_name, true))
            type.stored_name = change.from;
        else if (change.kind == TypeChange::Kind::dropped)
            type.dropped.emplace_back(first_name(change.from, changes, index));
        else if (change.kind == TypeChange::Kind::migrated)
            type.migrations.push_back({&change.old_type(), change.migrate});
    }
}

std::string with_argument_renamed(std::string name, std::string_view from, std::string_view to) {
    constexpr std::string_view before = "<, ";
    constexpr std::string_view after = ">,";
    for (std::size_t at = name.find('<'); at != std::string::npos; at = name.find_first_of(before, at + 1)) {
        const std::string_view rest = std::string_view(name).substr(at + 1);
        if (rest.starts_with(from) && rest.find_first_of(after, from.size()) == from.size()) {
            name = format("{}{}{}", name.substr(0, at + 1), to, rest.substr(from.size()));
            at += to.size();
        }
    }
    return name;
}

bool drops_or_migrates(const Type& type) {
    const Type& stored = stored_type(type);
    return !stored.dropped.empty() || !stored.migrations.empty() ||
           (stored.element != nullptr && drops_or_migrates(*stored.element)) ||
           std::any_of(stored.fields.begin(), stored.fields.end(),
                       [](const Field& field) { return drops_or_migrates(*field.type); });
}

bool restore_enumerator(const Type& type, void* value, std::string_view stored_name) {
    const Enumerator* named = find_stored(type.enumerators, stored_name);
    if (named != nullptr)
        std::memcpy(value, &named->value, type.size);
    return named != nullptr || was_dropped(type, stored_name);
}

std::string likely_new_name(const std::vector<std::string_view>& candidates) {
    return candidates.size() == 1 ? std::string(candidates.front()) : "NEW_NAME";
}

std::string no_place_in(const Type& type, std::string_view stored_name,
                        const std::function<bool(std::string_view)>& is_new) {
    const std::string_view what = type.kind == Kind::enumeration ? "value" : "field";
    const std::string name = in_quotes(stored_name);
    std::vector<std::string_view> candidates;
    std::string_view known_as;
    bool has_changes = type.name != type.stored_name || !type.dropped.empty() || !type.migrations.empty();
    const auto look_through = [&](const auto& members) {
        for (const auto& member : members) {
            has_changes = has_changes || member.name != member.stored_name;
            if (member.name == stored_name)
                known_as = member.stored_name;
            else if (is_new(member.stored_name))
                candidates.emplace_back(member.name);
        }
    };
    look_through(type.fields);
    look_through(type.enumerators);
    if (!known_as.empty())
        return format("the file has the {} {} of {}, which REPRISE_CHANGES says that files call {}: it was made before "
                      "that rename was declared",
                      what, name, type.name, in_quotes(known_as));
    // A type has only one list of changes, so a second line would not compile.
    const auto advice = [&](const std::string& entry) {
        return has_changes ? format("end its REPRISE_CHANGES with {};", entry)
                           : format("write REPRISE_CHANGES({}, {});", type.name, entry);
    };
    return format("{} no longer has the {} {}. If it was renamed, {} if it was dropped on purpose, {}", type.name, what,
                  name, advice(format("renamed({}, {})", name, in_quotes(likely_new_name(candidates)))),
                  advice(format("dropped({})", name)));
}

} // namespace reprise::detail
