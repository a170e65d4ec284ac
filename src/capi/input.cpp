#include "capi/world.hpp"

// A tick's input, as an application writes it and as systems read it.
namespace reprise::capi {
namespace {

int checked_player(const TickInput& input, std::int32_t player) {
    expect_range(player, 0, input.format().players - 1, "the player");
    return player;
}

const TypeEntry& held_type(const TickInput& input, reprise_type number) {
    const TypeEntry& type = type_entry(number);
    if (const Type* held = input.format().held; held != type.type)
        refuse_argument(held == nullptr ? "no access of the game is REPRISE_ACCESS_INPUT"
                                        : format("players hold a {}, not this {}", held->name, type.name()));
    return type;
}

/// The body of the functions that page through events. `source()` returns the events and the type to look for.
template <class Source>
reprise_status next_event(const char* function, std::uint32_t* cursor, std::int32_t* player, const void** event,
                          const Source& source) {
    return guard(function, [&] {
        out(player, "player");
        out(event, "event");
        const std::uint32_t first = std::exchange(required(cursor, "cursor"), 0);
        const auto [events, type] = source();
        for (std::uint32_t index = first; index < events.size(); ++index) {
            if (events[index].type == type) {
                *cursor = index + 1;
                *player = events[index].player;
                *event = events[index].payload.data();
                return true;
            }
        }
        return false;
    });
}

} // namespace

const TickInput& InputObject::read() const {
    if (input == nullptr)
        refuse(REPRISE_ERROR_NOT_NOW, "a session's input can be used only in the callback that is given it");
    return *input;
}

TickInput& InputObject::write() const {
    if (&read() != writable)
        refuse(REPRISE_ERROR_NOT_NOW, "confirmed input cannot be changed");
    return *writable;
}

const TickInput& InputObject::read_for(const World& world) const {
    const InputFormat& given = read().format();
    const InputFormat& wanted = detail::WorldReader(world).blank_input().format();
    if (given.players != wanted.players)
        refuse_argument(format("the input is for {} players, and the world has {}", given.players, wanted.players));
    if (given.held != wanted.held || given.events != wanted.events)
        refuse_argument("the input is for a world of another game");
    return *input;
}

REPRISE_API reprise_status reprise_input_create(reprise_world* world, reprise_input** input) {
    return produce(__func__, input, "input",
                   [&] { return publish<InputObject>(resolve<WorldObject>(world).world->blank_input()); });
}

REPRISE_API reprise_status reprise_input_set_held(reprise_input* input, int32_t player, reprise_type type,
                                                  const void* held, uint32_t size) {
    return guard(__func__, [&] {
        TickInput& target = resolve<InputObject>(input).write();
        const TypeEntry& described = held_type(target, type);
        std::memmove(target.held_data(checked_player(target, player)), described.value(held, size),
                     described.type->size);
    });
}

REPRISE_API reprise_status reprise_input_held(reprise_input* input, int32_t player, reprise_type type,
                                              const void** held) {
    return produce(__func__, held, "held", [&] {
        const TickInput& source = resolve<InputObject>(input).read();
        held_type(source, type);
        return source.held_data(checked_player(source, player));
    });
}

REPRISE_API reprise_status reprise_input_set_connected(reprise_input* input, int32_t player, uint32_t connected) {
    return guard(__func__, [&] {
        TickInput& target = resolve<InputObject>(input).write();
        target.set_connected(checked_player(target, player), flag_of(connected, "connected"));
    });
}

REPRISE_API reprise_status reprise_input_connected(reprise_input* input, int32_t player) {
    return guard(__func__, [&] {
        const TickInput& source = resolve<InputObject>(input).read();
        return source.connected(checked_player(source, player));
    });
}

REPRISE_API reprise_status reprise_input_add_event(reprise_input* input, int32_t player, reprise_type type,
                                                   const void* event, uint32_t size) {
    return guard(__func__, [&] {
        TickInput& target = resolve<InputObject>(input).write();
        const TypeEntry& described = type_entry(type);
        const std::vector<const Type*>& known = target.format().events;
        if (std::find(known.begin(), known.end(), described.type) == known.end())
            refuse_argument(format("no access of the game is REPRISE_ACCESS_EVENTS of {}", described.name()));
        accepted(target.add_event(checked_player(target, player), *described.type, described.value(event, size)));
    });
}

REPRISE_API reprise_status reprise_input_next_event(reprise_input* input, reprise_type type, uint32_t* cursor,
                                                    int32_t* player, const void** event) {
    return next_event(__func__, cursor, player, event, [&] {
        return std::pair{resolve<InputObject>(input).read().events(), type_entry(type).type};
    });
}

REPRISE_API reprise_status reprise_input_clear_events(reprise_input* input) {
    return guard(__func__, [&] { resolve<InputObject>(input).write().clear_events(); });
}

REPRISE_API reprise_status reprise_player_count(reprise_context* context, int32_t* count) {
    return produce(__func__, count, "count", [&] { return Context::of(context).reader.players(); });
}

REPRISE_API reprise_status reprise_player_connected(reprise_context* context, int32_t player) {
    return guard(__func__, [&] {
        const TickInput& input = Context::of(context).permissions().world.input();
        return player >= 0 && player < input.format().players && input.connected(player);
    });
}

REPRISE_API reprise_status reprise_player_held(reprise_context* context, int32_t player, reprise_type type,
                                               const void** held) {
    return produce(__func__, held, "held", [&] {
        const Permissions& permissions = Context::of(context).permissions();
        static_cast<void>(permissions.grant(REPRISE_ACCESS_INPUT, type_entry(type)));
        const TickInput& input = permissions.world.input();
        return input.held_data(checked_player(input, player));
    });
}

REPRISE_API reprise_status reprise_player_next_event(reprise_context* context, reprise_type type, uint32_t* cursor,
                                                     int32_t* player, const void** event) {
    return next_event(__func__, cursor, player, event, [&] {
        const Permissions& permissions = Context::of(context).permissions();
        const Grant& grant = permissions.grant(REPRISE_ACCESS_EVENTS, type_entry(type));
        return std::pair{permissions.world.input().events(), grant.type->type};
    });
}

} // namespace reprise::capi
