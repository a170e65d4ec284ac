#pragma once

#include <reprise/ecs/detail/binder.hpp>
#include <reprise/ecs/tick_input.hpp>

namespace reprise {
namespace detail {

/// The input of the running step; blank in `initialize` and `dispose`.
[[nodiscard]] const TickInput& current_input(const WorldCore& world);

template <class T>
const Type& input_type_of() {
    static_assert(std::is_trivially_copyable_v<T> && sizeof(T) <= TickInput::max_bytes,
                  "held input and events are plain data of at most 256 bytes, with no Vector, String, Set or Map");
    return world_type_of<T>();
}

} // namespace detail

/// A system's field: who is playing. Players count from 0.
class Players : public detail::StatelessField {
public:
    /// The number of player slots, which is fixed for a match.
    [[nodiscard]] int count() const { return detail::current_input(*world_).format().players; }
    /// Whether the player is in the match on this tick. False for a slot that does not exist.
    [[nodiscard]] bool connected(int player) const {
        return player >= 0 && player < count() && detail::current_input(*world_).connected(player);
    }
};

/// A system's field: `Players`, and what each of them holds on this tick. A game has one such `Held` type.
template <class Held>
class Input : public Players {
public:
    /// The player's held input, or a default `Held` for a slot that does not exist.
    [[nodiscard]] const Held& operator[](int player) const {
        static const Held nothing{};
        return player >= 0 && player < count() ? detail::current_input(*world_).template held<Held>(player) : nothing;
    }

private:
    friend class detail::Binder;
    void bind(detail::ReadBinder& binder) {
        Players::bind(binder);
        binder.held_input(detail::input_type_of<Held>());
    }
};

/// A system's field: this tick's one-shot events of type `E`, by player: `for (auto [player, event] : events)`.
template <class E>
class Events : public detail::StatelessField {
public:
    /// What iterating gives.
    struct Item {
        int player;
        const E& event;
    };

    /// Skips the events of other types.
    class Iterator {
    public:
        /// Starts at the first `E` in `rest`.
        explicit Iterator(std::span<const TickInput::Event> rest) : rest_(rest) {
            while (!rest_.empty() && rest_.front().type != &type_of<E>())
                rest_ = rest_.subspan(1);
        }
        Item operator*() const {
            return {rest_.front().player, *reinterpret_cast<const E*>(rest_.front().payload.data())};
        }
        Iterator& operator++() { return *this = Iterator(rest_.subspan(1)); }
        bool operator==(const Iterator& other) const { return rest_.size() == other.rest_.size(); }

    private:
        std::span<const TickInput::Event> rest_;
    };

    [[nodiscard]] Iterator begin() const { return Iterator(detail::current_input(*world_).events()); }
    [[nodiscard]] Iterator end() const { return Iterator({}); }

private:
    friend class detail::Binder;
    void bind(detail::ReadBinder& binder) {
        StatelessField::bind(binder);
        binder.event(detail::input_type_of<E>());
    }
};

} // namespace reprise
