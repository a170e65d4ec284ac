#include <reprise/core/detail/catalogue.hpp>

#include <algorithm>

#include "core/format.hpp"

namespace reprise::detail {

std::span<const Catalogue::Entry> Catalogue::entries() const {
    return entries_;
}

Catalogue Catalogue::of(const Content& content) {
    Catalogue all;
    for (const Content::Item& item : content.items())
        if (item.catalogue != nullptr)
            all.add(*item.catalogue);
    return all;
}

Catalogue& Catalogue::add(std::string_view section, const Type& type) {
    if (const Type* known = find(section, type.id)) {
        REPRISE_EXPECTS(known == &type, "two types in a catalogue's section have one name; give one a reprise_name()");
        return *this;
    }
    const auto place = std::partition_point(entries_.begin(), entries_.end(), [&](const Entry& entry) {
        return entry.section != section ? entry.section < section : entry.type->name < type.name;
    });
    entries_.insert(place, {std::string(section), &type});
    return *this;
}

Catalogue& Catalogue::add(const Catalogue& other) {
    if (&other == this)
        return *this;
    for (const Entry& entry : other.entries_)
        add(entry.section, *entry.type);
    unlisted_.insert(unlisted_.end(), other.unlisted_.begin(), other.unlisted_.end());
    parsed_.insert(parsed_.end(), other.parsed_.begin(), other.parsed_.end());
    return *this;
}

const Type* Catalogue::find(std::string_view section, std::uint64_t id) const {
    for (const Entry& entry : entries_)
        if (entry.type->id == id && entry.section == section)
            return entry.type;
    return nullptr;
}

Result<const Type*> Catalogue::find(std::string_view section, std::string_view name) const {
    if (const Type* type = find(section, name_id(name)))
        return type;
    std::vector<std::string_view> names;
    for (const Entry& entry : entries_)
        if (entry.section == section)
            names.push_back(entry.type->name);
    return fail(format("there is no {} among the game's {}{}", json_quote(name), section, suggestion(name, names)));
}

const Type* Catalogue::find(std::string_view section, const Json* name, ObjectReader& object) const {
    const std::optional<std::string> text = object.string(name);
    if (!text)
        return nullptr;
    const Result<const Type*> type = find(section, *text);
    if (!type)
        object.report(type.error().text(), name->location());
    return type.value_or(nullptr);
}

} // namespace reprise::detail
