#include "input/vocabulary.hpp"

#include <algorithm>
#include <bit>

#include "input/common.hpp"

namespace reprise::input::detail {
namespace {

bool is_name(std::string_view text) {
    for (std::size_t at = 0; at < text.size(); ++at)
        if (blank_length(text.substr(at)) > 0 || !(starts_name(text[at]) || (at > 0 && is_digit(text[at]))))
            return false;
    return !text.empty();
}

} // namespace

Positions related_positions(Positions exact, bool (Pad::*test)(Pad) const) {
    const Pad directions = stick_at(std::countr_zero(exact));
    if (directions == keys::none)
        return exact;
    unsigned related = 0;
    for (int position = 0; position < position_count; ++position)
        related |= (stick_at(position).*test)(directions) ? 1U << position : 0;
    return static_cast<Positions>(related);
}

std::optional<int> find_name(std::span<const std::string_view> names, std::string_view name) {
    const std::string wanted = lower_case(name);
    for (std::size_t index = 0; index < names.size(); ++index)
        if (lower_case(names[index]) == wanted)
            return static_cast<int>(index);
    return std::nullopt;
}

Vocabulary::Vocabulary(const CommandFile& file, Error& errors, const Location& buttons_location) {
    if (file.buttons.size() > max_buttons)
        errors.diagnostics.push_back(
            {format("there are {} buttons; the limit is {}", file.buttons.size(), max_buttons), buttons_location});
    for (std::size_t index = 0; index < std::min(file.buttons.size(), max_buttons); ++index)
        add("button", file.buttons[index], button(index), buttons_location, errors);

    const auto present = [&](std::string_view a, std::string_view b, std::string_view c) {
        return find(a).value_or(keys::none) | find(b).value_or(keys::none) | find(c).value_or(keys::none);
    };
    const std::array<std::pair<std::string, Pad>, 2> usual{
        {{"P", present("LP", "MP", "HP")}, {"K", present("LK", "MK", "HK")}}};
    for (const ButtonGroup& group : file.groups) {
        const auto report = [&](const std::string& cause) {
            errors.diagnostics.push_back({format("group {}: {}", quote(group.name), cause), group.location});
        };
        Pad members;
        for (const std::string& name : group.buttons) {
            members |= find(name).value_or(keys::none);
            if (!find(name))
                report("unknown button " + quote(name) + hint(name));
        }
        if (group.buttons.empty())
            report("it has no buttons");
        add("group", group.name, members, group.location, errors);
    }
    for (const auto& [name, members] : usual)
        if (members != keys::none && !find(name))
            add("group", name, members, {}, errors);
}

void Vocabulary::add(std::string_view kind, const std::string& name, Pad buttons, const Location& location,
                     Error& errors) {
    buttons_ |= buttons;
    std::string_view cause;
    if (!is_name(name))
        cause = "a name starts with a letter, and holds only letters, digits and _";
    else if (find_position(name))
        cause = "it is named like a stick position";
    else if (find_direction(name) != keys::none)
        cause = "it is named like a direction";
    else if (!buttons_by_lower_name_.emplace(lower_case(name), buttons).second)
        cause = "the name is taken; letter case does not matter";
    else
        names_.push_back(name);
    if (!cause.empty())
        errors.diagnostics.push_back({format("{} {}: {}", kind, quote(name), cause), location});
}

std::optional<Pad> Vocabulary::find(std::string_view name) const {
    const auto found = buttons_by_lower_name_.find(lower_case(name));
    return found != buttons_by_lower_name_.end() ? std::optional(found->second) : std::nullopt;
}

std::string Vocabulary::hint(std::string_view name) const {
    const std::string reversed(name.rbegin(), name.rend());
    if (const auto position = find_position(reversed))
        return format("; did you mean \"{}\"?", position_names[*position]);
    std::vector<std::string_view> candidates(position_names.begin(), position_names.end());
    candidates.insert(candidates.end(), names_.begin(), names_.end());
    return suggestion(name, candidates);
}

} // namespace reprise::input::detail
