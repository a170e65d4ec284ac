#include "capi/type_table.hpp"

#include <map>
#include <mutex>

#include <reprise/actor/player.hpp>
#include <reprise/capi/actors.h>
#include <reprise/capi/graphs.h>
#include <reprise/input/reader.hpp>
#include <reprise/script/scripts.hpp>

#include "capi/slots.hpp"

namespace reprise::capi {
namespace {

/// A `Ref` to content of any type, which files cannot tell from a typed one.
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
        static_assert(sizeof(T) == sizeof(InC), "hosts see these bytes as an InC");
        static_assert(alignof(T) == alignof(InC), "hosts place these bytes as an InC");
        add(number, {&type_of<T>(), origin, alignof(T)});
    }

    void add(reprise_type number, TypeEntry type) {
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

/// Equal exactly if the types are. Names hold no line end, and parts are unique already.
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
    return text + "\n" + to_hex(hash_bytes({reinterpret_cast<const char*>(type.defaults.data()), described.size}));
}

} // namespace

const TypeEntry* find_type(reprise_type type) {
    return TypeTable::get().find(type);
}

reprise_type intern_type(std::unique_ptr<TypeEntry> type) {
    type->described.lifetime.construct = {&construct_described, type.get()};
    type->described.lifetime.copy = {&copy_described, type.get()};
    type->described = detail::completed(std::move(type->described));
    type->type = &type->described;
    for (std::size_t index = 0; index < type->defaults.size(); ++index)
        type->defaults[index] &= type->described.layout.mask[index];
    type->expect_within_limits(type->defaults.data());
    std::string description = description_of(*type);
    return TypeTable::get().intern(std::move(description), std::move(type));
}

} // namespace reprise::capi
