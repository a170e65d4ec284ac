#include "capi/context.hpp"

// Questions about entities, and requests to create, change and destroy them.
namespace reprise::capi {
namespace {

/// A component that the application passes, which the world copies through a `detail::Part` that points here.
struct NewComponent {
    detail::Part read(const Context& context, reprise_type number, const void* given, std::uint32_t size) {
        const TypeEntry& entry = type_entry(number).expect_component();
        if (number == REPRISE_TYPE_VIEW)
            refuse_argument("only reprise_view_show adds a view");
        if (context.reader.component(*entry.type) == nullptr)
            refuse_argument(
                format("no access names the component {}; declare it with reprise_game_declare", entry.name()));
        type = entry.type;
        if (number != REPRISE_TYPE_MACHINE) {
            value = entry.is_opaque() && given == nullptr && size == 0 ? nullptr : entry.value(given, size);
            return {type, this, &construct};
        }
        if (given == nullptr || size != sizeof instructions)
            refuse_argument("the value of a machine is the reprise_id of its instructions");
        std::memcpy(&instructions, given, size);
        if (context.content().find(ref_of<fsm::InstructionSet>(instructions)) == nullptr)
            refuse_argument(format("the game has no instruction set with the id {}", to_hex(instructions)));
        return {type, this, &construct};
    }

    static void construct(void* at, void* from) {
        const auto& component = *static_cast<const NewComponent*>(from);
        if (component.instructions != 0)
            ::new (at) fsm::Machine(ref_of<fsm::InstructionSet>(component.instructions));
        else if (component.value != nullptr)
            std::memcpy(at, component.value, component.type->size);
        else
            component.type->lifetime.construct(at);
    }

    const Type* type = nullptr;
    const void* value = nullptr; ///< Null for a component of the library, which starts with its default value.
    reprise_id instructions = 0; ///< Only for a machine.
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
    return look_up(__func__, parent, "parent", [&] { return Context::of(context).entities().parent(from_c(entity)); });
}

REPRISE_API reprise_status reprise_entity_next_child(reprise_context* context, reprise_entity parent,
                                                     reprise_entity* child) {
    return guard(__func__, [&] {
        const Entity previous = from_c(std::exchange(required(child, "child"), {}));
        const Context from = Context::of(context);
        const ReadEntities entities = from.entities();
        if (!previous)
            return put_found(child, *entities.children(from_c(parent)).begin());
        if (!from_c(parent) || entities.parent(previous) != from_c(parent))
            refuse_argument(format("entity {} is no child of {}", to_string(previous), to_string(from_c(parent))));
        return put_found(child, from.reader.next_sibling(previous));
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
        const Context from = Context::reading(context, REPRISE_ACCESS_READ_ENTITIES);
        return from.reader.is_disabled(from_c(entity), *type_entry(type).type);
    });
}

REPRISE_API reprise_status reprise_entity_create(reprise_context* context, const reprise_part* parts,
                                                 uint32_t part_count, reprise_entity* entity) {
    return guard(__func__, [&] {
        constexpr std::size_t most_parts = 64;
        put(entity);
        const Context from = Context::of(context);
        const Permissions& permissions = from.with(REPRISE_ACCESS_ENTITIES);
        expect_range(part_count, 0, most_parts, "the number of parts");
        std::array<NewComponent, most_parts> components;
        std::array<detail::Part, most_parts> erased; // NOLINT(*-member-init)
        std::size_t count = 0;
        for (const reprise_part& part : items_of(parts, part_count, "parts")) {
            erased[count] = components[count].read(from, part.type, part.value, part.size);
            if (std::any_of(parts, &part, [&](const reprise_part& earlier) { return earlier.type == part.type; }))
                refuse_argument(format("an entity has at most one {}", type_entry(part.type).name()));
            ++count;
        }
        return put_found(entity, permissions.world.create({erased.data(), count}));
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
        permissions.world.add(from_c(entity), component.read(from, type, value, size));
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
