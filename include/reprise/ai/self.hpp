#pragma once

#include <reprise/actor/seat.hpp>
#include <reprise/behaviour/detail/claim.hpp>
#include <reprise/behaviour/detail/turn.hpp>

namespace reprise::ai {

/// The result of a node's turn.
enum class Status : std::uint8_t { success, failure, running };

namespace detail {

/// The part of a running tree that inline code reads. Its entity is the controller, and its clock the actor's.
struct Turn : reprise::detail::ContextTurn {
    const actor::Seat* seat = nullptr;
    const Random* random = nullptr;
    reprise::detail::Column* blackboard_column = nullptr;
    Tick elapsed = 0;
    bool sends_first = false;   ///< The running leaf is being halted because another takes over.
    bool may_take_over = false; ///< If the running action writes to the blackboard, it may displace another action.
};

void before_write(Turn& turn);

template <class Senses>
concept HasBlackboard = requires {
    typename Senses::Blackboard;
};

template <class Senses>
struct Access {
    Senses senses;
    friend REPRISE_BUNDLE(Access, senses);
};
template <HasBlackboard Senses>
struct Access<Senses> {
    Senses senses;
    Write<typename Senses::Blackboard> blackboards;
    friend REPRISE_BUNDLE(Access, senses, blackboards);
};

} // namespace detail

/// What any leaf can do. It lasts until the leaf returns.
class Control {
public:
    explicit Control(detail::Turn& turn) : turn_(&turn) {}

    /// The actor, read-only. In `halt` it may be dead.
    [[nodiscard]] actor::ActorView actor() const { return turn_->seat->actor(); }
    /// The entity that has the `Agent`.
    [[nodiscard]] Entity controller() const { return turn_->entity; }
    /// Ticks of the actor's clock since this action started; 0 in a condition or an input.
    [[nodiscard]] Tick elapsed() const { return turn_->elapsed; }
    /// The system's own generator, which is in the world.
    [[nodiscard]] RandomGenerator& random() const { return **turn_->random; }

    /// Sends the actor a command, as `actor::Actors` does. When an action is halted because something else has taken
    /// over, what it sends goes before its successor's commands.
    bool send(const actor::Payload& command, actor::Options options = {}) const;

protected:
    [[nodiscard]] detail::Turn& turn() const { return *turn_; }

private:
    detail::Turn* turn_;
};

/// What a game's leaves take: `Control`, and `Senses` through `->`. That is a read-only bundle. With
/// `using Blackboard = B;` in it, each agent's entity also has a component `B`, which its leaves share.
///
/// `get<const T>()` gives the controller's own `T` through a `Read<T>` field of the senses, as in `fsm::Self`.
template <class Senses>
class Self : public reprise::detail::BasicSelf<Control, const detail::Access<Senses>, &detail::Access<Senses>::senses> {
public:
    using Self::BasicSelf::BasicSelf;

    /// The agent's blackboard, to read.
    [[nodiscard]] const auto& blackboard() const { return own_blackboard<const typename Senses::Blackboard>(); }
    /// The agent's blackboard, to change. This journals it.
    [[nodiscard]] auto& write_blackboard() const {
        if (this->turn().may_take_over) [[unlikely]]
            detail::before_write(this->turn());
        return own_blackboard<typename Senses::Blackboard>();
    }

    // The rest is no promise to users.
    static std::string system_name() { return reprise::detail::system_name<Senses>("ai::Controllers"); }
    static void describe([[maybe_unused]] fsm::Catalogue& catalogue) {
        if constexpr (detail::HasBlackboard<Senses>)
            catalogue.add<typename Senses::Blackboard>("blackboards");
    }

private:
    template <class B>
    [[nodiscard]] B& own_blackboard() const {
        return this->turn().template own<B>(this->access().blackboards, this->turn().blackboard_column);
    }
};

} // namespace reprise::ai
