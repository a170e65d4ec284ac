#include "capi/context.hpp"

namespace reprise::capi {
namespace {

/// An application's value on its way into the world.
class NewComponent {
public:
    detail::Part part(const Context& context, reprise_type number, const void* value, std::uint32_t size) {
        const TypeEntry& type = type_entry(number).expect_component();
        if (number == REPRISE_TYPE_VIEW)
            refuse_argument("only reprise_view_show adds a view");
        if (context.reader.component(*type.type) == nullptr)
            refuse_argument(
                format("no access names the component {}; declare it with reprise_game_declare", type.name()));
        type_ = type.type;
        if (number == REPRISE_TYPE_MACHINE) {
            instructions_ = instructions_of(context, value, size);
            return {type_, this, &make_machine};
        }
        value_ = type.is_opaque() && value == nullptr && size == 0 ? nullptr : type.value(value, size);
        return {type_, this, &make};
    }

private:
    static Ref<fsm::InstructionSet> instructions_of(const Context& context, const void* value, std::uint32_t size) {
        reprise_id id = 0;
        if (value == nullptr || size != sizeof id)
            refuse_argument("the value of a machine is the reprise_id of its instructions");
        std::memcpy(&id, value, sizeof id);
        if (context.content().find(ref_of<fsm::InstructionSet>(id)) == nullptr)
            refuse_argument(format("the game has no instruction set with the id {}", to_hex(id)));
        return ref_of<fsm::InstructionSet>(id);
    }

    static void make_machine(void* at, void* from) {
        ::new (at) fsm::Machine(static_cast<const NewComponent*>(from)->instructions_);
    }

    static void make(void* at, void* from) {
        const auto& component = *static_cast<const NewComponent*>(from);
        if (component.value_ != nullptr)
            std::memcpy(at, component.value_, component.type_->size);
        else
            component.type_->lifetime.construct(at);
    }

    const Type* type_ = nullptr;
    const void* value_ = nullptr;
    Ref<fsm::InstructionSet> instructions_;
};

const Entities& entities_of(reprise_context* context) {
    return Context::of(context).with(REPRISE_ACCESS_ENTITIES).entities;
}

reprise_status request(const char* function, detail::Change change, reprise_context* context, reprise_entity entity,
                       reprise_type type) {
    return guard(function, [&] {
        const Permissions& permissions = Context::of(context).with(REPRISE_ACCESS_ENTITIES);
        permissions.world.change(change, from_c(entity), *type_entry(type).expect_component().type);
    });
}

} // namespace

REPRISE_API reprise_status reprise_entity_alive(reprise_context* context, reprise_entity entity) {
    return guard(__func__, [&] { return Context::of(context).entities().alive(from_c(entity)); });
}

REPRISE_API reprise_status reprise_entity_count(reprise_context* context, uint32_t* count) {
    return produce(__func__, count, "count",
                   [&] { return static_cast<std::uint32_t>(Context::of(context).entities().count()); });
}

REPRISE_API reprise_status reprise_entity_parent(reprise_context* context, reprise_entity entity,
                                                 reprise_entity* parent) {
    return guard(__func__, [&] {
        reprise_entity& result = out(parent, "parent");
        return give(Context::of(context).entities().parent(from_c(entity)), result);
    });
}

REPRISE_API reprise_status reprise_entity_next_child(reprise_context* context, reprise_entity parent,
                                                     reprise_entity* child) {
    return guard(__func__, [&] {
        const Entity previous = from_c(std::exchange(required(child, "child"), {}));
        const Context from = Context::of(context);
        const ReadEntities entities = from.entities();
        if (!previous)
            return give(*entities.children(from_c(parent)).begin(), *child);
        if (!from_c(parent) || entities.parent(previous) != from_c(parent))
            refuse_argument(format("entity {} is no child of {}", to_string(previous), to_string(from_c(parent))));
        return give(from.reader.next_sibling(previous), *child);
    });
}

REPRISE_API reprise_status reprise_entity_clock(reprise_context* context, reprise_entity entity, reprise_tick* clock) {
    return produce(__func__, clock, "clock", [&] { return Context::of(context).entities().clock(from_c(entity)); });
}

REPRISE_API reprise_status reprise_entity_frozen(reprise_context* context, reprise_entity entity) {
    return guard(__func__, [&] { return Context::of(context).entities().frozen(from_c(entity)); });
}

REPRISE_API reprise_status reprise_entity_disabled(reprise_context* context, reprise_entity entity, reprise_type type) {
    return guard(__func__, [&] {
        const Context from = Context::of(context);
        from.expect_reader(REPRISE_ACCESS_READ_ENTITIES);
        return from.reader.is_disabled(from_c(entity), *type_entry(type).type);
    });
}

REPRISE_API reprise_status reprise_entity_create(reprise_context* context, const reprise_part* parts,
                                                 uint32_t part_count, reprise_entity* entity) {
    return guard(__func__, [&] {
        constexpr std::size_t most_parts = 64;
        const OptionalOut result(entity);
        const Context from = Context::of(context);
        const Permissions& permissions = from.with(REPRISE_ACCESS_ENTITIES);
        expect_range(part_count, 0, most_parts, "the number of parts");
        std::array<NewComponent, most_parts> components;
        std::array<detail::Part, most_parts> erased; // NOLINT(*-member-init)
        std::size_t count = 0;
        for (const reprise_part& part : items_of(parts, part_count, "parts")) {
            erased[count] = components[count].part(from, part.type, part.value, part.size);
            if (std::any_of(parts, &part, [&](const reprise_part& earlier) { return earlier.type == part.type; }))
                refuse_argument(format("an entity has at most one {}", type_entry(part.type).name()));
            ++count;
        }
        const Entity created = permissions.world.create({erased.data(), count});
        result.set(to_c(created));
        return static_cast<bool>(created);
    });
}

REPRISE_API reprise_status reprise_entity_destroy(reprise_context* context, reprise_entity entity) {
    return guard(__func__, [&] { return entities_of(context).destroy(from_c(entity)); });
}

REPRISE_API reprise_status reprise_entity_add(reprise_context* context, reprise_entity entity, reprise_type type,
                                              const void* value, uint32_t size) {
    return guard(__func__, [&] {
        const Context from = Context::of(context);
        const Permissions& permissions = from.with(REPRISE_ACCESS_ENTITIES);
        NewComponent component;
        permissions.world.add(from_c(entity), component.part(from, type, value, size));
    });
}

REPRISE_API reprise_status reprise_entity_remove(reprise_context* context, reprise_entity entity, reprise_type type) {
    return request(__func__, detail::Change::remove, context, entity, type);
}

REPRISE_API reprise_status reprise_entity_enable(reprise_context* context, reprise_entity entity, reprise_type type) {
    return request(__func__, detail::Change::enable, context, entity, type);
}

REPRISE_API reprise_status reprise_entity_disable(reprise_context* context, reprise_entity entity, reprise_type type) {
    return request(__func__, detail::Change::disable, context, entity, type);
}

REPRISE_API reprise_status reprise_entity_set_parent(reprise_context* context, reprise_entity child,
                                                     reprise_entity parent) {
    return guard(__func__, [&] { entities_of(context).set_parent(from_c(child), from_c(parent)); });
}

REPRISE_API reprise_status reprise_entity_freeze(reprise_context* context, reprise_entity entity, reprise_tick ticks) {
    return guard(__func__, [&] { entities_of(context).freeze(from_c(entity), ticks); });
}

REPRISE_API reprise_status reprise_entity_thaw(reprise_context* context, reprise_entity entity) {
    return guard(__func__, [&] { entities_of(context).thaw(from_c(entity)); });
}

} // namespace reprise::capi
