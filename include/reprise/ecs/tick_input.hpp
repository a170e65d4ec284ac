#pragma once

#include <memory>
#include <span>

#include <reprise/core/detail/inline_value.hpp>
#include <reprise/ecs/entity.hpp>

namespace reprise {

/// The most players that a world can have.
inline constexpr int max_players = 8;

/// The types that a world's systems take as input.
struct InputFormat {
    int players = 0;
    const Type* held = nullptr;      ///< Null if no system has an `Input` field.
    std::vector<const Type*> events; ///< By name.
};

/// Everything that enters a world on one tick. `World::blank_input` gives one; reuse it, so that no tick allocates.
/// Precondition everywhere: `player` counts from 0 and is below the number of players.
class TickInput {
public:
    /// The most events of one player on one tick.
    static constexpr std::size_t max_events = 16;
    /// The largest held state, and the largest event, in bytes.
    static constexpr std::size_t max_bytes = 256;

    /// Something that one player did once.
    struct Event {
        int player = 0;
        const Type* type = nullptr;
        detail::InlineValue<max_bytes, 16> payload{};
    };

    /// Default held state and no events, with every player connected.
    explicit TickInput(std::shared_ptr<const InputFormat> format);

    /// The types that it can hold.
    [[nodiscard]] const InputFormat& format() const { return *format_; }

    /// The player's held state. Precondition: `T` is the format's type.
    template <class T>
    [[nodiscard]] const T& held(int player) const {
        expect_held(type_of<T>());
        return *static_cast<const T*>(held_data(player));
    }
    template <class T>
    [[nodiscard]] T& held(int player) {
        expect_held(type_of<T>());
        return *static_cast<T*>(held_data(player));
    }
    /// The same, as untyped bytes.
    [[nodiscard]] const void* held_data(int player) const { return players_[checked(player)].held.data(); }
    [[nodiscard]] void* held_data(int player) { return players_[checked(player)].held.data(); }

    /// Whether the player is in the match on this tick.
    [[nodiscard]] bool connected(int player) const { return players_[checked(player)].connected; }
    void set_connected(int player, bool connected) { players_[checked(player)].connected = connected; }

    /// Adds an event. Fails if no system reads such events, or if the player already has `max_events`.
    template <class E>
    Result<> add_event(int player, const E& event) {
        return add_event(player, type_of<E>(), &event);
    }
    /// The same, for a type that is known only at run time.
    Result<> add_event(int player, const Type& type, const void* event);
    /// The events, sorted by player and then in the order in which they were added.
    [[nodiscard]] std::span<const Event> events() const;
    /// Call it after each step: held state carries over to the next tick, and events must not.
    void clear_events() { events_.clear(); }

private:
    struct Player {
        detail::InlineValue<max_bytes, 16> held{};
        bool connected = true;
    };

    [[nodiscard]] std::size_t checked(int player) const {
        REPRISE_EXPECTS_OR_FAULT(player >= 0 && player < format_->players, "there is no such player");
        return static_cast<std::size_t>(player);
    }
    void expect_held(const Type& type) const {
        REPRISE_EXPECTS(&type == format_->held, "this is not the type of the game's held input");
    }

    std::shared_ptr<const InputFormat> format_;
    std::vector<Player> players_;
    std::vector<Event> events_;
};

} // namespace reprise
