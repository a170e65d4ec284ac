#include "capi/types.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include <reprise/script/values.hpp>

#include "capi/actors.hpp"
#include "capi/type_table.hpp"
#include "core/internal/validity.hpp"

namespace reprise::capi {
namespace {

constexpr std::uint32_t largest_type = 16U << 20U;

std::unique_ptr<TypeEntry> start_type(Kind kind, std::string name, std::size_t size) {
    auto type = std::make_unique<TypeEntry>();
    type->described.kind = kind;
    type->described.name = std::move(name);
    type->described.size = size;
    type->defaults.resize(size);
    return type;
}

void add_part(TypeEntry& whole, const TypeEntry& part) {
    constexpr int deepest = 32;
    if (part.depth == deepest)
        refuse_argument(format("types nest at most {} deep", deepest));
    whole.parts.push_back(&part);
    whole.depth = std::max(whole.depth, part.depth + 1);
    whole.has_limits = whole.has_limits || part.has_limits;
    whole.alignment = std::max(whole.alignment, part.alignment);
}

void place_default(TypeEntry& whole, const TypeEntry& part, std::size_t offset) {
    std::copy(part.defaults.begin(), part.defaults.end(), whole.defaults.data() + offset);
}

void add_field(TypeEntry& whole, const reprise_field& field) {
    const TypeEntry& part = type_entry(field.type).expect_plain();
    if (std::uint64_t{field.offset} + part.type->size > whole.described.size)
        refuse_argument(format("its {} bytes at offset {} do not fit a size of {}", part.type->size, field.offset,
                               whole.described.size));
    if (field.offset % part.alignment != 0)
        refuse_argument(format("offset {} is no multiple of its alignment, {}", field.offset, part.alignment));
    add_part(whole, part);
    place_default(whole, part, field.offset);
    whole.described.fields.push_back({field.name, part.type, field.offset});
}

/// A gap that is wider than padding is a member that the description forgot.
void expect_fields_to_fill(const TypeEntry& whole) {
    const std::vector<Field>& fields = whole.described.fields;
    std::vector<std::size_t> order(fields.size());
    std::iota(order.begin(), order.end(), std::size_t{0});
    std::stable_sort(order.begin(), order.end(), [&](auto a, auto b) { return fields[a].offset < fields[b].offset; });
    std::size_t end = 0;
    const auto expect_padding = [&](std::size_t until, std::size_t alignment) {
        if (until - end >= alignment)
            refuse_argument(format("bytes {} to {} belong to no field, so they would not be saved", end, until - 1));
    };
    for (const std::size_t index : order) {
        if (fields[index].offset < end)
            refuse_argument(format("field {} overlaps another", fields[index].name));
        expect_padding(fields[index].offset, whole.parts[index]->alignment);
        end = fields[index].offset + fields[index].type->size;
    }
    expect_padding(whole.described.size, whole.alignment);
    if (whole.described.size % whole.alignment != 0)
        refuse_argument(format("size {} is no multiple of its alignment, {}", whole.described.size, whole.alignment));
}

reprise_type struct_type(const std::string& name, const reprise_struct_desc& desc) {
    expect_range(desc.size, 0, desc.field_count == 0 ? 1 : largest_type,
                 desc.field_count == 0 ? "without fields, the size" : "the size");
    auto type = start_type(Kind::structure, name, desc.field_count == 0 ? 1 : desc.size);
    std::set<std::string> names;
    for (const reprise_field& field : items_of(desc.fields, desc.field_count, "fields")) {
        if (!names.insert(identifier_of(field.name, "a field's name")).second)
            refuse_argument(format("two fields are named {}", field.name));
        about(format("field {}", field.name), [&] { add_field(*type, field); });
    }
    if (desc.field_count != 0) {
        expect_fields_to_fill(*type);
        if (desc.defaults != nullptr)
            std::memcpy(type->defaults.data(), desc.defaults, desc.size);
    }
    return intern_type(std::move(type));
}

reprise_type enum_type(const std::string& name, const TypeEntry& integer, std::span<const reprise_enumerator> values) {
    const Kind kind = integer.type->kind;
    if ((kind != Kind::signed_integer && kind != Kind::unsigned_integer) || integer.has_limits)
        refuse_argument(format("an enumeration is stored as a plain integer, not as {}", integer.name()));
    auto type = start_type(Kind::enumeration, name, integer.type->size);
    type->described.element = integer.type;
    add_part(*type, integer);
    std::set<std::string> names;
    for (const reprise_enumerator& value : values) {
        if (!names.insert(identifier_of(value.name, "a value's name")).second)
            refuse_argument(format("two values are named {}", value.name));
        // A 64-bit integer of either sign takes any 64 bits, since C passes them all as `int64_t`.
        const auto [least, most] = detail::integer_range(*integer.type);
        if (integer.type->size < sizeof value.value && (value.value < least || value.value > most))
            refuse_argument(format("{} is {}, which does not fit {}", value.name, value.value, integer.name()));
        type->described.enumerators.push_back({value.name, value.value});
    }
    return intern_type(std::move(type));
}

reprise_type ranged_type(std::int32_t least, std::int32_t most) {
    expect_range(most, least, INT32_MAX, "most");
    const TypeEntry& plain = type_entry(REPRISE_TYPE_INT32);
    auto type = start_type(Kind::signed_integer, plain.name(), sizeof least);
    type->described.least = least;
    type->described.most = most;
    type->alignment = plain.alignment;
    type->has_limits = true;
    const std::int32_t nearest = std::clamp(0, least, most);
    std::memcpy(type->defaults.data(), &nearest, sizeof nearest);
    return intern_type(std::move(type));
}

/// Such as `.items[2] is from 0 to 1, not 4`; empty if the value is within its limits.
std::string broken_limit(const TypeEntry& described, const void* value) {
    const Type& type = *described.type;
    if (!described.has_limits)
        return {};
    if (!detail::has_parts(type)) {
        const auto [least, most] = detail::integer_range(type);
        const auto number = static_cast<std::int64_t>(detail::load_integer(type, value));
        return detail::is_possible_number(type, value) ? "" : format(" is from {} to {}, not {}", least, most, number);
    }
    const bool is_array = type.kind == Kind::array;
    const detail::Parts parts(type, value);
    for (std::size_t index = 0; index < parts.size(); ++index)
        if (const std::string broken = broken_limit(*described.parts[is_array ? 0 : index], parts[index]);
            !broken.empty())
            return (is_array ? "" : ".") + parts.name(index) + broken;
    return {};
}

/// Null also when memory runs out on the first use of types.
const TypeEntry* known_type(reprise_type type) noexcept {
    const TypeEntry* found = nullptr;
    guard("reprise_type", [&] { found = find_type(type); });
    return found;
}

} // namespace

const TypeEntry& TypeEntry::expect_plain() const {
    if (origin != Origin::game)
        refuse_argument(format("only the library makes a {}", name()));
    return *this;
}

const TypeEntry& TypeEntry::expect_readable() const {
    if (is_opaque())
        refuse_argument(format("{} is a component of the library, whose bytes are not shown", name()));
    return *this;
}

const TypeEntry& TypeEntry::expect_component() const {
    if (origin == Origin::message)
        refuse_argument(format("{} is a message of the library, and no component", name()));
    return *this;
}

const TypeEntry& TypeEntry::expect_structure(std::size_t most_bytes, std::string_view role) const {
    if (type->kind != Kind::structure || type->stored.type != nullptr)
        refuse_argument(format("{} is a structure, and {} is none", role, name()));
    return expect_at_most(most_bytes, role);
}

const TypeEntry& TypeEntry::expect_at_most(std::size_t bytes, std::string_view role) const {
    if (expect_plain().type->size > bytes)
        refuse_argument(format("{} takes at most {} bytes, and {} takes {}", role, bytes, name(), type->size));
    return *this;
}

void TypeEntry::expect_within_limits(const void* value) const {
    if (const std::string broken = broken_limit(*this, value); !broken.empty())
        refuse_argument(name() + broken);
}

void TypeEntry::expect_size(std::uint32_t size) const {
    if (size != expect_readable().type->size && !(size == 0 && is_tag()))
        refuse_argument(format("{} takes {} bytes, not {}", name(), type->size, size));
}

const void* TypeEntry::value(const void* given, std::uint32_t size) const {
    if (given == nullptr && size == 0)
        return expect_readable().defaults.data();
    expect_size(size);
    if (is_tag())
        return defaults.data();
    if (given == nullptr)
        refuse_null("the value");
    if (has_limits)
        expect_within_limits(given);
    return given;
}

const TypeEntry& type_entry(reprise_type type) {
    const TypeEntry* found = find_type(type);
    if (found == nullptr)
        refuse_argument(type == REPRISE_TYPE_NONE ? "no type is given" : format("{} is the number of no type", type));
    return *found;
}

reprise_type array_type(reprise_type element, std::uint32_t length) {
    const TypeEntry& part = type_entry(element).expect_plain();
    expect_range(length, 1, static_cast<std::int64_t>(largest_type / part.type->size), "the length");
    auto type = start_type(Kind::array, format("{}[{}]", part.name(), length), length * part.type->size);
    type->described.element = part.type;
    type->described.length = length;
    add_part(*type, part);
    for (std::size_t index = 0; index < length; ++index)
        place_default(*type, part, index * part.type->size);
    return intern_type(std::move(type));
}

reprise_type message_about(std::string_view what, reprise_type component) {
    const TypeEntry& subject = type_entry(component).expect_component();
    auto type = start_type(Kind::structure, format("reprise.{}<{}>", what, subject.name()), sizeof(Entity));
    add_field(*type, {"entity", REPRISE_TYPE_ENTITY, 0});
    type->origin = TypeEntry::Origin::message;
    type->subject = &subject;
    return intern_type(std::move(type));
}

REPRISE_API reprise_status reprise_type_struct(const reprise_struct_desc* desc, reprise_type* type) {
    return produce(__func__, type, "type", [&] {
        const reprise_struct_desc given = read_struct(desc, "desc");
        const std::string name = own_name(given.name);
        return about(name, [&] { return struct_type(name, given); });
    });
}

REPRISE_API reprise_status reprise_type_enum(const char* name, reprise_type integer, const reprise_enumerator* values,
                                             uint32_t count, reprise_type* type) {
    return produce(__func__, type, "type", [&] {
        const std::string own = own_name(name);
        return about(own, [&] { return enum_type(own, type_entry(integer), items_of(values, count, "values")); });
    });
}

REPRISE_API reprise_status reprise_type_ranged(int32_t least, int32_t most, reprise_type* type) {
    return produce(__func__, type, "type", [&] { return ranged_type(least, most); });
}

REPRISE_API reprise_status reprise_type_array(reprise_type element, uint32_t length, reprise_type* type) {
    return produce(__func__, type, "type", [&] { return array_type(element, length); });
}

REPRISE_API reprise_status reprise_type_added(reprise_type component, reprise_type* type) {
    return produce(__func__, type, "type", [&] { return message_about("Added", component); });
}

REPRISE_API reprise_status reprise_type_removed(reprise_type component, reprise_type* type) {
    return produce(__func__, type, "type", [&] { return message_about("Removed", component); });
}

REPRISE_API const char* reprise_type_name(reprise_type type) {
    const TypeEntry* found = known_type(type);
    return found != nullptr ? found->name().c_str() : nullptr;
}

REPRISE_API reprise_id reprise_type_id(reprise_type type) {
    const TypeEntry* found = known_type(type);
    return found != nullptr ? found->type->id : 0;
}

REPRISE_API uint32_t reprise_type_size(reprise_type type) {
    const TypeEntry* found = known_type(type);
    if (type == REPRISE_TYPE_MACHINE)
        return sizeof(reprise_id);
    return found != nullptr ? static_cast<std::uint32_t>(found->defaults.size()) : 0;
}

REPRISE_API reprise_status reprise_type_text(reprise_type type, const void* value, uint32_t size, const char** text) {
    return guard(__func__, [&] {
        const char*& result = out(text, "text");
        const TypeEntry& described = type_entry(type);
        reprise_large_actor_message widened{};
        const bool is_short = value != nullptr && is_short_actor_message(*described.type, size);
        if (is_short)
            std::memcpy(&widened, value, size);
        const void* bytes = is_short ? &widened : described.value(value, size);
        if (type != REPRISE_TYPE_LOGGED) {
            result = buffered(to_text(*described.type, bytes)).c_str();
            return;
        }
        const auto& logged = *static_cast<const script::Logged*>(bytes);
        expect_range(static_cast<int>(logged.type), 0, static_cast<int>(script::ValueType::entity), "its kind");
        result = buffered(logged.text()).c_str();
    });
}

} // namespace reprise::capi
