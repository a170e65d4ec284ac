#include "capi/actors.hpp"

// Kinds of actor, and their commands and informs.
namespace reprise::capi {
namespace {

class ActorSystem {
public:
    ActorSystem(const ActorKind& kind, detail::Binder& binder) : machines_(kind, binder, "stage.game") {
        binder.inject(turns_);
    }

    void run() const { machines_.services.take_turns(machines_.environment(), turns_); }

private:
    MachineAccess machines_;
    actor::detail::TurnAccess turns_;
};

const TypeEntry& expect_payload(const TypeEntry& type) {
    return type.expect_structure(fsm::Payload::max_bytes, "a command, inform or event");
}

ActorKind read_kind(Addition& addition, const std::string& name, const reprise_actors_desc& desc) {
    ActorKind kind{name,
                   AccessList::read(addition, desc.access, desc.access_count, kinds_of(REPRISE_ACCESS_READ_ACTORS),
                                    kinds_of(REPRISE_ACCESS_MACHINES), "a state reaches other actors by commands")};
    const auto list = [&](std::string_view section, const reprise_type* types, std::uint32_t count) {
        for (const reprise_type type : items_of(types, count, section))
            kind.messages.add(section, *expect_payload(addition.type(type)).type);
    };
    list("commands", desc.commands, desc.command_count);
    list("informs", desc.informs, desc.inform_count);
    list("events", desc.events, desc.event_count);
    return kind;
}

actor::Options send_options(const reprise_send_options* given) {
    static_assert(static_cast<int>(actor::Interrupt::jump) == REPRISE_INTERRUPT_JUMP &&
                  static_cast<int>(actor::Interrupt::flush) == REPRISE_INTERRUPT_FLUSH);
    const reprise_send_options options = read_options(given);
    expect_range(options.priority, INT16_MIN, INT16_MAX, "the priority");
    expect_range(options.interrupt, 0, REPRISE_INTERRUPT_FLUSH, "the interrupt");
    return {options.delay, options.expiry, static_cast<std::int16_t>(options.priority),
            static_cast<actor::Interrupt>(options.interrupt), flag_of(options.replace, "replace")};
}

/// The callback's seat if it is a controller that drives `actor`, and otherwise null.
const actor::Seat* seat_for(const Context& context, Entity actor) {
    return context.role.seat != nullptr && context.role.seat->actor().entity() == actor ? context.role.seat : nullptr;
}

/// A state may send to its own actor. Any other receiver needs `REPRISE_ACCESS_ACTORS`.
const actor::Actors& sender_for(const Context& context, Entity actor) {
    if (context.role.turn != nullptr && context.role.turn->entity == actor)
        return MachineAccess::of(*context.role.turn).services.actors;
    return context.with(REPRISE_ACCESS_ACTORS).actors;
}

template <class Copy>
bool next_inform(reprise_context* context, reprise_entity actor, reprise_type type, std::uint32_t* cursor,
                 Copy* inform) {
    const std::uint32_t first = cursor != nullptr ? *cursor : 0;
    put(cursor);
    put(inform);
    const Context from = Context::reading(context, REPRISE_ACCESS_READ_ACTORS);
    const reprise_id wanted = type != REPRISE_TYPE_NONE ? type_entry(type).type->id : 0;
    const Entity entity = from_c(actor);
    const auto* found = from.find<actor::Actor>(entity);
    if (found == nullptr || from.entities().frozen(entity))
        return false;
    const std::span<const actor::Inform> informs = found->informs(from.entities().clock(entity) - 1);
    for (std::uint32_t index = first; index < informs.size(); ++index) {
        if (wanted == 0 || informs[index].payload.type_id() == wanted) {
            const auto whole = std::bit_cast<reprise_large_payload>(fsm::Payload(informs[index].payload));
            if constexpr (std::is_same_v<Copy, reprise_large_payload>)
                put(inform, whole);
            else if (inform != nullptr)
                *inform = short_payload(whole);
            put(cursor, index + 1);
            return true;
        }
    }
    return false;
}

} // namespace

bool is_short_actor_message(const Type& type, std::uint32_t size) {
    return size == sizeof(reprise_actor_message) &&
           (&type == &type_of<actor::Executed>() || &type == &type_of<actor::Ignored>() ||
            &type == &type_of<actor::Informed>());
}

reprise_payload short_payload(const reprise_large_payload& payload) {
    reprise_payload start{};
    if (payload.size > sizeof start.value)
        refuse_argument(format("a command or an inform of {} bytes takes a reprise_large_payload", payload.size));
    std::memcpy(&start, &payload, sizeof start);
    return start;
}

fsm::Payload ActorKind::payload(std::string_view section, reprise_type type, const void* value,
                                std::uint32_t size) const {
    const TypeEntry& described = type_entry(type);
    if (messages.find(section, described.type->id) != described.type)
        refuse_argument(format("{} does not list {} among its {}", name, described.name(), section));
    return {*described.type, described.value(value, size)};
}

MachineAccess::MachineAccess(const ActorKind& its_kind, detail::Binder& binder, const std::string& within)
    : kind(&its_kind), permissions(its_kind.access, binder, within) {
    binder.inject(world);
    binder.inject(services);
}

fsm::detail::Environment MachineAccess::environment() const {
    fsm::detail::Environment made = fsm::detail::environment_of<MachineAccess>(world, *this);
    made.tag = kind;
    return made;
}

fsm::detail::Turn& turn_of(const Context& context) {
    if (context.role.turn == nullptr)
        refuse(REPRISE_ERROR_NOT_NOW, "this is for the callbacks of an actor's states");
    return *context.role.turn;
}

REPRISE_API reprise_status reprise_game_add_actors(reprise_game* game, const reprise_actors_desc* desc) {
    return add_to_game(__func__, game, [&](Addition& addition) {
        const reprise_actors_desc given = read_struct(desc, "desc");
        const std::string name = name_of(given.name, "the name");
        const ActorKind& kind = addition.game.keep(about(name, [&] { return read_kind(addition, name, given); }));
        addition.add_system(system_type_for<ActorSystem>(format("reprise.Actors<{}>", name), kind));
        addition.game.actor_kinds.emplace(name, &kind);
    });
}

REPRISE_API reprise_status reprise_actor_send(reprise_context* context, reprise_entity actor, reprise_type type,
                                              const void* command, uint32_t size, const reprise_send_options* options) {
    return guard(__func__, [&] {
        const Context from = Context::of(context);
        const TypeEntry& described = expect_payload(type_entry(type));
        // An actor knows its commands by name, so another type of the same name would be misread.
        const auto known = from.game->types.find(described.name());
        if (known == from.game->types.end() || known->second != &described)
            refuse_argument(format("no kind of actor lists this {} among its commands", described.name()));
        const fsm::Payload payload(*described.type, described.value(command, size));
        const actor::Seat* seat = seat_for(from, from_c(actor));
        return seat != nullptr ? seat->send(payload, send_options(options))
                               : sender_for(from, from_c(actor)).send(from_c(actor), payload, send_options(options));
    });
}

REPRISE_API reprise_status reprise_actor_flush(reprise_context* context, reprise_entity actor) {
    return guard(__func__, [&] {
        const Context from = Context::of(context);
        if (const actor::Seat* seat = seat_for(from, from_c(actor)))
            seat->flush();
        else
            sender_for(from, from_c(actor)).flush(from_c(actor));
    });
}

REPRISE_API reprise_status reprise_actor_inform(reprise_context* context, reprise_type type, const void* inform,
                                                uint32_t size) {
    return guard(__func__, [&] {
        const fsm::detail::Turn& turn = turn_of(Context::of(context));
        const MachineAccess& machines = MachineAccess::of(turn);
        machines.services.inform(turn.entity, machines.kind->payload("informs", type, inform, size));
    });
}

REPRISE_API reprise_status reprise_actor_next_inform(reprise_context* context, reprise_entity actor, reprise_type type,
                                                     uint32_t* cursor, reprise_payload* inform) {
    return guard(__func__, [&] { return next_inform(context, actor, type, cursor, inform); });
}

REPRISE_API reprise_status reprise_actor_next_large_inform(reprise_context* context, reprise_entity actor,
                                                           reprise_type type, uint32_t* cursor,
                                                           reprise_large_payload* inform) {
    return guard(__func__, [&] { return next_inform(context, actor, type, cursor, inform); });
}

} // namespace reprise::capi
