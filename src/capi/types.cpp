#include <mutex>
#include <numeric>
#include <set>

#include <reprise/actor/player.hpp>
#include <reprise/capi/graphs.h>
#include <reprise/input/reader.hpp>

#include "capi/actors.hpp"
#include "core/internal/changes.hpp"
#include "core/internal/validity.hpp"

// Describing types at run time. Each description is checked, built into the same `Type` that `type_of` gives for a C++
// type, and interned, so that equal descriptions share one entry and types can be compared by address.
namespace reprise::capi {
namespace {

constexpr std::uint32_t largest_type = 16U << 20U;

/// A `Ref` to content of any type, which files store exactly as they store a typed one.
struct AnyRef {
    ContentId id = 0;

    [[nodiscard]] std::string to_stored(const Content& content) const {
        return detail::stored_content_name(id, content);
    }
    static Result<AnyRef> from_stored(const std::string& name, const Content& content) {
        const Content::Item* item = content.item(name_id(name));
        return detail::restored_content_id(name, item != nullptr ? item->tag : nullptr, content)
            .map([](ContentId found) { return AnyRef{found}; });
    }
    static std::string reprise_name() { return "Ref"; }
};
REPRISE_FIELDS(AnyRef, id);

/// The process's types by number: the library's own, and from `first_described` on those that applications describe.
class TypeTable {
public:
    static TypeTable& get() {
        static auto* const table = new TypeTable();
        return *table;
    }

    [[nodiscard]] const TypeEntry* find(reprise_type type) const {
        const std::atomic<const TypeEntry*>* slot = slots_.find(type);
        return slot != nullptr ? slot->load(std::memory_order_acquire) : nullptr;
    }

    /// Returns the number of the type that has this description, adding `type` if there is none.
    reprise_type intern(std::string description, std::unique_ptr<TypeEntry> type) {
        const std::scoped_lock lock(mutex_);
        if (const auto known = described_.find(description); known != described_.end())
            return known->second;
        const auto number = static_cast<reprise_type>(first_described + described_.size());
        if (number == decltype(slots_)::capacity)
            refuse(REPRISE_ERROR_MEMORY, format("{} types have been described already", described_.size()));
        std::atomic<const TypeEntry*>& slot = slots_.make(number);
        described_.emplace(std::move(description), number);
        slot.store(type.release(), std::memory_order_release);
        return number;
    }

private:
    static constexpr reprise_type first_described = 256;
    using Origin = TypeEntry::Origin;

    TypeTable() {
        add<bool>(REPRISE_TYPE_BOOL);
        add<std::int8_t>(REPRISE_TYPE_INT8);
        add<std::int16_t>(REPRISE_TYPE_INT16);
        add<std::int32_t>(REPRISE_TYPE_INT32);
        add<std::int64_t>(REPRISE_TYPE_INT64);
        add<std::uint8_t>(REPRISE_TYPE_UINT8);
        add<std::uint16_t>(REPRISE_TYPE_UINT16);
        add<std::uint32_t>(REPRISE_TYPE_UINT32);
        add<std::uint64_t>(REPRISE_TYPE_UINT64);
        add<float>(REPRISE_TYPE_FLOAT);
        add<double>(REPRISE_TYPE_DOUBLE);
        add<Fixed, reprise_fixed>(REPRISE_TYPE_FIXED);
        add<Vec2, reprise_vec2>(REPRISE_TYPE_VEC2);
        add<Vec3, reprise_vec3>(REPRISE_TYPE_VEC3);
        add<Entity, reprise_entity>(REPRISE_TYPE_ENTITY);
        add<AnyRef, reprise_id>(REPRISE_TYPE_REF);
        add<RandomGenerator, reprise_random>(REPRISE_TYPE_RANDOM);
        add<input::Pad, std::uint32_t>(REPRISE_TYPE_PAD);
        add<script::Instance, reprise_instance>(REPRISE_TYPE_INSTANCE);
        add<actor::Player, std::int32_t>(REPRISE_TYPE_PLAYER);
        add<input::Reader>(REPRISE_TYPE_READER, Origin::opaque);
        add<actor::Actor>(REPRISE_TYPE_ACTOR, Origin::opaque);
        add<fsm::Machine>(REPRISE_TYPE_MACHINE, Origin::opaque);
        add<View>(REPRISE_TYPE_VIEW, Origin::opaque);
        add<Created, reprise_entity>(REPRISE_TYPE_CREATED, Origin::message);
        add<Destroyed, reprise_entity>(REPRISE_TYPE_DESTROYED, Origin::message);
        add<fsm::StateChanged, reprise_state_changed>(REPRISE_TYPE_STATE_CHANGED, Origin::message);
        add<actor::Executed, reprise_large_actor_message>(REPRISE_TYPE_EXECUTED, Origin::message);
        add<actor::Ignored, reprise_large_actor_message>(REPRISE_TYPE_IGNORED, Origin::message);
        add<actor::Informed, reprise_large_actor_message>(REPRISE_TYPE_INFORMED, Origin::message);
        add<fsm::Timeout>(REPRISE_TYPE_TIMEOUT, Origin::message);
        add<script::Logged>(REPRISE_TYPE_LOGGED, Origin::message);
    }

    template <class T, class InC = T>
    void add(reprise_type number, Origin origin = Origin::game) {
        static_assert(sizeof(T) == sizeof(InC), "C programs see these bytes as an InC");
        static_assert(alignof(T) == alignof(InC), "C programs place these bytes as an InC");
        TypeEntry type{&type_of<T>(), origin, alignof(T)};
        if (!type.is_opaque()) {
            type.has_limits = type.type->kind == Kind::boolean;
            type.defaults.resize(type.type->size);
            type.type->lifetime.construct(type.defaults.data());
        }
        slots_.make(number).store(new TypeEntry(std::move(type)));
    }

    Slots<std::atomic<const TypeEntry*>> slots_;
    std::mutex mutex_;
    std::map<std::string, reprise_type> described_;
};

void copy_described(const void* type, void* at, const void* from) {
    std::memcpy(at, from, static_cast<const TypeEntry*>(type)->defaults.size());
}

void construct_described(const void* type, void* at) {
    copy_described(type, at, static_cast<const TypeEntry*>(type)->defaults.data());
}

/// A text that is equal for two types exactly if they are equal. It is unambiguous because names have no line ends.
/// Parts are already interned, so their addresses stand for them.
std::string description_of(const TypeEntry& type) {
    const Type& described = type.described;
    std::string text = format("{}\n{} {} {} {}\n", described.name, static_cast<int>(described.kind), described.size,
                              described.least, described.most);
    for (const TypeEntry* part : type.parts)
        text += format("{} ", reinterpret_cast<std::uintptr_t>(part));
    text += format("{}\n", reinterpret_cast<std::uintptr_t>(type.subject));
    for (const Field& field : described.fields)
        text += format("{} {} ", field.name, field.offset);
    for (const Enumerator& enumerator : described.enumerators)
        text += format("{} {} ", enumerator.name, enumerator.value);
    for (const std::string& name : described.dropped)
        text += format("-{} ", name);
    return text + "\n" + to_hex(hash_bytes({reinterpret_cast<const char*>(type.defaults.data()), described.size}));
}

/// Describes the first number that breaks its limits, as in `.items[2] is from 0 to 1, not 4`. Empty if none does.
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

void expect_within_limits(const TypeEntry& type, const void* value) {
    if (const std::string broken = broken_limit(type, value); !broken.empty())
        refuse_argument(type.name() + broken);
}

/// Completes a type whose `described` has its name, kind, size and parts, and returns its number.
reprise_type intern_type(std::unique_ptr<TypeEntry> type) {
    type->described.lifetime.construct = {&construct_described, type.get()};
    type->described.lifetime.copy = {&copy_described, type.get()};
    type->described = detail::completed(std::move(type->described));
    type->type = &type->described;
    // Padding is cleared, so that whatever the caller had there does not make this another type.
    for (std::size_t index = 0; index < type->defaults.size(); ++index)
        type->defaults[index] &= type->described.layout.mask[index];
    expect_within_limits(*type, type->defaults.data());
    std::string description = description_of(*type);
    return TypeTable::get().intern(std::move(description), std::move(type));
}

std::unique_ptr<TypeEntry> start_type(Kind kind, std::string name, std::size_t size) {
    auto type = std::make_unique<TypeEntry>();
    type->described.kind = kind;
    type->described.name = std::move(name);
    type->described.size = size;
    type->defaults.resize(size);
    return type;
}

/// Adds the type of a field or an element, whose default value then stands `count` times in a row from `offset`.
void add_part(TypeEntry& whole, const TypeEntry& part, std::size_t offset = 0, std::size_t count = 1) {
    constexpr int deepest = 32;
    if (part.depth == deepest)
        refuse_argument(format("types nest at most {} deep", deepest));
    whole.parts.push_back(&part);
    whole.depth = std::max(whole.depth, part.depth + 1);
    whole.has_limits = whole.has_limits || part.has_limits;
    whole.alignment = std::max(whole.alignment, part.alignment);
    for (std::byte* at = whole.defaults.data() + offset; count != 0; --count)
        at = std::copy(part.defaults.begin(), part.defaults.end(), at);
}

void add_field(TypeEntry& whole, const reprise_field& field) {
    const TypeEntry& part = type_entry(field.type).expect_plain();
    if (std::uint64_t{field.offset} + part.type->size > whole.described.size)
        refuse_argument(format("its {} bytes at offset {} do not fit a size of {}", part.type->size, field.offset,
                               whole.described.size));
    if (field.offset % part.alignment != 0)
        refuse_argument(format("offset {} is no multiple of its alignment, {}", field.offset, part.alignment));
    add_part(whole, part, field.offset);
    whole.described.fields.push_back({field.name, part.type, field.offset});
}

/// Refuses fields that overlap, and gaps that are wider than padding: those are members that the description left out.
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

reprise_type with_dropped(const TypeEntry& whole, const std::string& name) {
    const Type& described = *whole.expect_plain().type;
    if (&described != &whole.described || (described.kind != Kind::structure && described.kind != Kind::enumeration))
        refuse_argument(format("{} is no structure or enumeration of the game's own", whole.name()));
    if (detail::find_stored(described.fields, name) != nullptr ||
        detail::find_stored(described.enumerators, name) != nullptr)
        refuse_argument(format("{} still has {}, so that was not dropped", whole.name(), name));
    auto type = std::make_unique<TypeEntry>(whole);
    type->described.dropped.push_back(name);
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

/// Returns null for an unknown type, and also if memory runs out while the table is first built.
const TypeEntry* known_type(reprise_type type) noexcept {
    const TypeEntry* found = nullptr;
    guard("reprise_type", [&] { found = TypeTable::get().find(type); });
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
        expect_within_limits(*this, given);
    return given;
}

const TypeEntry& type_entry(reprise_type type) {
    const TypeEntry* found = TypeTable::get().find(type);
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
    add_part(*type, part, 0, length);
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

REPRISE_API reprise_status reprise_type_dropped(reprise_type type, const char* name, reprise_type* result) {
    return produce(__func__, result, "result",
                   [&] { return with_dropped(type_entry(type), identifier_of(name, "the name")); });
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
    return produce(__func__, text, "text", [&] {
        const TypeEntry& described = type_entry(type);
        reprise_large_actor_message widened{};
        const bool is_short = value != nullptr && is_short_actor_message(*described.type, size);
        if (is_short)
            std::memcpy(&widened, value, size);
        const void* bytes = is_short ? &widened : described.value(value, size);
        if (type != REPRISE_TYPE_LOGGED)
            return buffered(to_text(*described.type, bytes)).c_str();
        const auto& logged = *static_cast<const script::Logged*>(bytes);
        expect_range(static_cast<int>(logged.type), 0, static_cast<int>(script::ValueType::entity), "its kind");
        return buffered(logged.text()).c_str();
    });
}

} // namespace reprise::capi
