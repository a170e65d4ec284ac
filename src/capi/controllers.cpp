#include <reprise/actor/detail/life_cycle.hpp>
#include <reprise/actor/player.hpp>

#include "capi/actors.hpp"

// Controllers, and possession, which assigns them to actors.
namespace reprise::capi {
namespace {

AccessList read_senses(Addition& addition, const reprise_access* access, std::uint32_t count) {
    return AccessList::read(addition, access, count, kinds_of(REPRISE_ACCESS_READ_ACTORS), writing_kinds(),
                            "a controller only reads the world, and changes its actor by sending commands");
}

/// What `actor::detail::LifeCycle` is in C++: it gives a turn to each controller that has a component of one type, and
/// a last turn to one that loses it. For each turn it calls `System::act(turn, column, row)`.
template <class System>
class ControllerRows {
public:
    ControllerRows(const Type& kind, detail::Access access, const Type& removed, const AccessList& senses,
                   detail::Binder& binder)
        : senses_(senses, binder, "senses"), component_(&binder.component(kind, access)),
          query_(&binder.query(
              {{{component_}}, {{&binder.component(type_of<actor::Controller>(), detail::Access::read)}}})) {
        binder.inject(seats_);
        binder.reaction(removed, [](void* system, const void* message) {
            const auto& self = *static_cast<const System*>(system);
            self.rows.dismiss(self, *static_cast<const Entity*>(message));
        });
    }

    void take_turns(const System& system) const {
        for (const detail::Table* table : query_->tables)
            for (std::uint32_t row = 0; row < table->entities->size(); ++row)
                system.act(seats_.take_turn(table->entities->rows<Entity>()[row]), *component_->by_table[table->index],
                           row);
    }

    void call(const reprise_callback& callback, std::string_view what, const actor::Seat& seat,
              reprise_call details) const {
        details.entity = to_c(seat.controller());
        details.actor = to_c(seat.actor().entity());
        invoke(callback, what, Context(senses_, {.seat = &seat}), details);
    }

    [[nodiscard]] const TickInput& input() const { return senses_.world.input(); }

private:
    void dismiss(const System& system, Entity controller) const {
        if (const auto [column, row] = component_->find(controller); column != nullptr)
            system.act({.released = seats_.dismiss(controller)}, *column, row);
    }

    Permissions senses_;
    const detail::Component* component_;
    const detail::Query* query_;
    actor::Seats seats_;
};

struct ControllerKind {
    const TypeEntry* component;
    const TypeEntry* removed;
    AccessList senses;
    bool decides_while_frozen;
    reprise_callback decide;
    reprise_callback possessed;
    reprise_callback released;
};

struct ControllerSystem {
    ControllerSystem(const ControllerKind& its_kind, detail::Binder& binder)
        : kind(&its_kind),
          rows(*kind->component->type, kind->component->is_tag() ? detail::Access::read : detail::Access::write,
               *kind->removed->type, kind->senses, binder) {}

    void run() const { rows.take_turns(*this); }

    /// One controller's callbacks, as the steps of the life cycle that all controllers share.
    struct Driver {
        void call(const reprise_callback& callback, std::string_view what, const actor::Seat& seat) const {
            if (is_set(callback))
                system.rows.call(callback, what, seat,
                                 {.data = system.kind->component->is_tag() ? nullptr : states.write(row)});
        }
        void lose(const actor::Seat& seat) const { call(system.kind->released, "released", seat); }
        void gain(const actor::Seat& seat) const { call(system.kind->possessed, "possessed", seat); }
        void drive(const actor::Seat& seat) const { call(system.kind->decide, "decide", seat); }
        [[nodiscard]] bool drives_while_frozen() const { return system.kind->decides_while_frozen; }

        const ControllerSystem& system;
        detail::Column& states;
        std::uint32_t row;
    };

    void act(const actor::Seats::Turn& turn, detail::Column& states, std::uint32_t row) const {
        const Driver driver{*this, states, row};
        actor::detail::run_life_cycle(turn, driver);
    }

    const ControllerKind* kind;
    ControllerRows<ControllerSystem> rows;
};

struct PlayerKind {
    const TypeEntry* held;
    const TypeEntry* held_by_all;
    const TypeEntry* removed;
    AccessList senses;
    reprise_callback steer;
};

struct PlayerSystem {
    PlayerSystem(const PlayerKind& its_kind, detail::Binder& binder)
        : kind(&its_kind),
          rows(type_of<actor::Player>(), detail::Access::read, *kind->removed->type, kind->senses, binder) {
        binder.held_input(*kind->held->type);
        bind_within(binder, "before", [&] { before = &binder.local(*kind->held_by_all->type); });
    }

    void run() const {
        rows.take_turns(*this);
        for (int player = 0; player < rows.input().format().players; ++player)
            std::memcpy(before->write_all<std::byte>() + offset_of(player), held(player), kind->held->type->size);
    }

    /// A controller that takes over an actor sees each held button as newly pressed, and one that loses an actor sees
    /// each as released.
    struct Driver {
        void steer(const actor::Seat& seat, const void* now) const {
            system.rows.call(system.kind->steer, "steer", seat,
                             {.player = player, .held = now, .held_before = earlier});
        }
        void lose(const actor::Seat& seat) const { steer(seat, system.nothing()); }
        void gain(const actor::Seat&) { earlier = system.nothing(); }
        void drive(const actor::Seat& seat) const { steer(seat, system.held(player)); }
        [[nodiscard]] static bool drives_while_frozen() { return true; }

        const PlayerSystem& system;
        int player;
        const void* earlier;
    };

    void act(const actor::Seats::Turn& turn, const detail::Column& players, std::uint32_t row) const {
        const int player = players.rows<actor::Player>()[row].index;
        if (player < 0 || player >= rows.input().format().players)
            return;
        Driver driver{*this, player, before->rows<std::byte>() + offset_of(player)};
        actor::detail::run_life_cycle(turn, driver);
    }

    [[nodiscard]] std::size_t offset_of(int player) const {
        return static_cast<std::size_t>(player) * kind->held->type->size;
    }
    [[nodiscard]] const void* nothing() const { return kind->held->defaults.data(); }
    [[nodiscard]] const void* held(int player) const {
        return rows.input().connected(player) ? rows.input().held_data(player) : nothing();
    }

    const PlayerKind* kind;
    ControllerRows<PlayerSystem> rows;
    detail::Column* before = nullptr;
};

const actor::Possession& possession_of(reprise_context* context) {
    return Context::of(context).with(REPRISE_ACCESS_POSSESSION).possession;
}

} // namespace

REPRISE_API reprise_status reprise_game_add_controllers(reprise_game* game, const reprise_controllers_desc* desc) {
    return add_to_game(__func__, game, [&](Addition& addition) {
        const reprise_controllers_desc given = read_struct(desc, "desc");
        const TypeEntry& component = addition.type(given.component).expect_plain();
        const ControllerKind& kind = addition.game.keep(about(component.name(), [&] {
            return ControllerKind{&component,
                                  &addition.type(message_about("Removed", given.component)),
                                  read_senses(addition, given.access, given.access_count),
                                  flag_of(given.decides_while_frozen, "decides_while_frozen"),
                                  required_callback(given.decide, "decide"),
                                  given.possessed,
                                  given.released};
        }));
        addition.add_system(
            system_type_for<ControllerSystem>(format("reprise.Controllers<{}>", component.name()), kind));
    });
}

REPRISE_API reprise_status reprise_game_add_player_controllers(reprise_game* game,
                                                               const reprise_player_controllers_desc* desc) {
    return add_to_game(__func__, game, [&](Addition& addition) {
        const reprise_player_controllers_desc given = read_struct(desc, "desc");
        const PlayerKind& kind = addition.game.keep(PlayerKind{
            &addition.type(given.held).expect_at_most(TickInput::max_bytes, "input"),
            &addition.type(array_type(given.held, max_players)),
            &addition.type(message_about("Removed", REPRISE_TYPE_PLAYER)),
            read_senses(addition, given.access, given.access_count), required_callback(given.steer, "steer")});
        addition.add_system(system_type_for<PlayerSystem>("reprise.PlayerControllers", kind));
    });
}

REPRISE_API reprise_status reprise_possession_attach(reprise_context* context, reprise_entity controller,
                                                     reprise_entity actor) {
    return guard(__func__, [&] { possession_of(context).attach(from_c(controller), from_c(actor)); });
}

REPRISE_API reprise_status reprise_possession_push(reprise_context* context, reprise_entity controller,
                                                   reprise_entity actor) {
    return guard(__func__, [&] { possession_of(context).push(from_c(controller), from_c(actor)); });
}

REPRISE_API reprise_status reprise_possession_detach(reprise_context* context, reprise_entity controller) {
    return guard(__func__, [&] {
        const actor::Seat* seat = Context::of(context).role.seat;
        if (seat != nullptr && seat->controller() == from_c(controller))
            seat->leave();
        else
            possession_of(context).detach(from_c(controller));
    });
}

REPRISE_API reprise_status reprise_possession_swap(reprise_context* context, reprise_entity first,
                                                   reprise_entity second) {
    return guard(__func__, [&] { possession_of(context).swap(from_c(first), from_c(second)); });
}

REPRISE_API reprise_status reprise_possession_controller_of(reprise_context* context, reprise_entity actor,
                                                            reprise_entity* controller) {
    return look_up(__func__, controller, "controller",
                   [&] { return possession_of(context).controller_of(from_c(actor)); });
}

REPRISE_API reprise_status reprise_possession_actor_of(reprise_context* context, reprise_entity controller,
                                                       reprise_entity* actor) {
    return look_up(__func__, actor, "actor", [&] { return possession_of(context).actor_of(from_c(controller)); });
}

} // namespace reprise::capi
