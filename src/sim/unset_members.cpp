#include "sim/unset_members.hpp"

#include <algorithm>
#include <memory>

#include "core/internal/format.hpp"
#include "core/internal/reflect.hpp"
#include "state/internal/heap.hpp"

namespace reprise::detail {
namespace {

using MemberSearch = UnsetMembers::Search;

bool is_filled_with(const void* value, std::size_t size, std::uint8_t filler) {
    const auto* bytes = static_cast<const std::uint8_t*>(value);
    return std::all_of(bytes, bytes + size, [&](std::uint8_t byte) { return byte == filler; });
}

bool holds_filler(const Type& type, const void* value) {
    // Clang makes a float a NaN, though not one that arithmetic gives.
    const std::uint8_t clang_filler = type.kind == Kind::floating ? 0xff : 0xaa;
    if (!is_filled_with(value, type.size, gcc_filler) && !is_filled_with(value, type.size, clang_filler))
        return false;
    return std::none_of(type.enumerators.begin(), type.enumerators.end(), [&](const Enumerator& named) {
        return static_cast<std::uint64_t>(named.value) == load_integer(type, value);
    });
}

/// Which fields of a structure `T value;` leaves as they were. It tries twice, since an initialiser may equal one
/// paint.
std::vector<bool> fields_without_initialiser(const Type& type) {
    std::vector<bool> untouched(type.fields.size(), type.lifetime.default_initialise != nullptr);
    if (type.lifetime.default_initialise == nullptr)
        return untouched;
    constexpr std::size_t alignment = 16;
    for (const std::uint8_t paint : {std::uint8_t{0x00}, std::uint8_t{0x5b}}) {
        std::vector<std::uint8_t> room(type.size + alignment, paint);
        void* sample = room.data();
        std::size_t space = room.size();
        type.lifetime.default_initialise(std::align(alignment, type.size, sample, space));
        for (std::size_t index = 0; index < type.fields.size(); ++index)
            if (const Field& field = type.fields[index];
                !is_filled_with(offset_by(sample, field.offset), field.type->size, paint))
                untouched[index] = false;
        destroy_value(type, sample);
    }
    return untouched;
}

std::optional<MemberSearch> plan_search(const Type& type, const Field* field, bool lacks_initialiser) {
    MemberSearch search{&type, field};
    const auto add = [&](std::optional<MemberSearch> part) {
        if (part)
            search.parts.push_back(std::move(*part));
    };
    if (type.kind == Kind::structure) {
        const std::vector<bool> untouched = fields_without_initialiser(type);
        for (std::size_t index = 0; index < type.fields.size(); ++index)
            add(plan_search(*type.fields[index].type, &type.fields[index], untouched[index]));
    } else if (type.kind == Kind::array || type.kind == Kind::list) {
        add(plan_search(*type.element, nullptr, lacks_initialiser && type.kind == Kind::array));
    } else if (type.kind != Kind::text && lacks_initialiser &&
               (type.size >= 4 || type.kind == Kind::boolean || type.kind == Kind::enumeration)) {
        return search;
    }
    return search.parts.empty() ? std::nullopt : std::optional(std::move(search));
}

/// A path such as `.items[2].count`, which is empty for the value itself.
std::optional<std::string> path_to_filler(const MemberSearch& search, const void* value) {
    const Type& type = *search.type;
    if (search.parts.empty())
        return holds_filler(type, value) ? std::optional(std::string()) : std::nullopt;
    if (type.kind == Kind::structure) {
        for (const MemberSearch& part : search.parts)
            if (const std::optional<std::string> path = path_to_filler(part, offset_by(value, part.field->offset)))
                return format(".{}{}", part.field->name, *path);
        return {};
    }
    std::size_t index = 0;
    for (const Run& run : type.kind == Kind::list ? type.list.runs(value) : Runs{Run{value, type.length}})
        for (std::size_t at = 0; at < run.count; ++at, ++index)
            if (const auto path = path_to_filler(search.parts.front(), offset_by(run.data, at * type.element->size)))
                return format("[{}]{}", index, *path);
    return {};
}

Difference unset_member(Entity owner, std::string_view name, const std::string& path) {
    return {.entity = owner,
            .component = std::string(name),
            .field = path.substr(path.starts_with('.') ? 1 : 0),
            .left = "it was never given a value; give the member an initialiser"};
}

} // namespace

const UnsetMembers::Search* UnsetMembers::search_for(const Type& type) {
    const auto [known, is_new] = searches_.try_emplace(&type);
    if (is_new) {
        const HeapScope ordinary_heap(nullptr);
        known->second = plan_search(type, nullptr, false);
    }
    return known->second ? &*known->second : nullptr;
}

std::optional<Difference> UnsetMembers::find_in_variable(const Type& type) {
    const Search* search = search_for(type);
    if (search == nullptr)
        return {};
    std::string path;
    for (; !search->parts.empty(); search = &search->parts.front())
        path += search->parts.front().field != nullptr ? "." + search->parts.front().field->name : "[]";
    Difference found = unset_member({}, type.name, path);
    found.left =
        "it has no initialiser, so the variable that went into the world may have had no value there; give the "
        "member an initialiser";
    return found;
}

std::optional<Difference> UnsetMembers::find(WorldReader world) {
    for (const Table* table : world.tables()) {
        for (const Table::Slot& slot : table->slots) {
            const Type& type = *slot.component->type;
            const Search* search = search_for(type);
            for (std::uint32_t row = 0; search != nullptr && row < table->entities->size(); ++row)
                if (const std::optional<std::string> path = path_to_filler(*search, slot.column->read(row)))
                    return unset_member(table->entities->rows<Entity>()[row], type.name, *path);
        }
    }
    for (const NamedValue& value : world.values_of({}))
        if (const Search* search = search_for(*value.type))
            if (const std::optional<std::string> path = path_to_filler(*search, value.value))
                return unset_member({}, value.name, *path);
    return {};
}

} // namespace reprise::detail
