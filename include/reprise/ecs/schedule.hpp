#pragma once

#include <optional>

#include <reprise/ecs/executor.hpp>
#include <reprise/ecs/system.hpp>

namespace reprise {

class Profile;

namespace detail {

struct Untyped;
class Dispatcher;
class Plan;
class StoredNames;

struct ScheduleChange {
    std::string from;
    std::optional<std::string> to; ///< Nothing if it was dropped.
};

} // namespace detail

/// A game's rules: systems and further schedules. Worlds learn all other types from the systems' fields.
///
/// The result is always that of running the systems one by one, in the order in which they were added. A schedule's
/// kind only says which of its members an executor may run at once.
class Schedule {
public:
    /// A sequence: each member begins when the one before it has ended.
    Schedule();
    Schedule(const Schedule& other);
    Schedule(Schedule&& other) noexcept;
    Schedule& operator=(const Schedule& other);
    Schedule& operator=(Schedule&& other) noexcept;
    ~Schedule();

    /// A schedule whose members overlap wherever their fields do not conflict.
    [[nodiscard]] static Schedule automatic();
    /// A schedule whose members all overlap. `World::create` refuses it if two of them conflict.
    [[nodiscard]] static Schedule parallel();

    /// Appends systems.
    template <class... Systems>
    Schedule& add() {
        (add_one<Systems>(), ...);
        return *this;
    }
    /// Appends a schedule as one member, with the components and changes that it declares. Its executor and profile are
    /// ignored.
    Schedule& add(Schedule inner);

    /// Declares components that systems create but that no system's field names, such as those for the application
    /// alone.
    template <class... Components>
    Schedule& declare() {
        (append(detail::world_type_of<Components>()), ...);
        return *this;
    }

    /// Declares that a system, a bundle or a local, such as `Killer.living`, was renamed or moved. Old files then load
    /// whole, and random streams stay the same. Declare changes in the order in which they were made. For a component
    /// or a resource, see `REPRISE_CHANGES`.
    Schedule& renamed(std::string_view from, std::string_view to);
    /// Declares that a component, a resource, a system, a local or an event was removed on purpose, so that loading may
    /// throw its data away.
    Schedule& dropped(std::string_view name);

    /// Gives threads to every world that is made from this schedule from now on, including those of a load, a replay, a
    /// sync test, a session or a clone. With null, a world uses only the thread that steps it. Work also stays on that
    /// thread if it recently took less than `least_nanoseconds`, since waking a thread would cost more than it saves.
    Schedule& run_on(std::shared_ptr<Executor> executor, std::int64_t least_nanoseconds = 100'000);
    /// Whether `run_on` has given it an executor.
    [[nodiscard]] bool has_executor() const { return executor_ != nullptr; }
    /// Makes the worlds that are made from this schedule from now on record their steps in `profile`, unless it is
    /// null.
    Schedule& report_to(std::shared_ptr<Profile> profile);

private:
    friend class detail::Dispatcher;
    friend class detail::Plan;
    friend class detail::StoredNames;
    friend class detail::WorldCore;
    friend struct detail::Untyped;

    enum class Order : std::uint8_t { sequence, automatic, parallel };
    struct Nested {
        Order order;
        std::size_t first;
        std::size_t end;
    };

    template <class S>
    void add_one() {
        constexpr bool is_system = requires {
            reprise_system(detail::Tag<S>{});
        };
        static_assert(is_system, "this is no system: list its fields with REPRISE_SYSTEM");
        if constexpr (is_system)
            append(detail::outline_of<S>());
    }
    void append(const detail::SystemOutline& system);
    void append(const Type& component);

    /// The kind of the smallest schedule that holds both systems.
    [[nodiscard]] Order order_between(std::size_t earlier, std::size_t later) const;

    Order order_ = Order::sequence;
    std::vector<detail::SystemType> systems_; ///< With those of nested schedules.
    std::vector<Nested> nested_;              ///< Each comes before those that hold it.
    std::vector<const Type*> components_;
    std::vector<detail::ScheduleChange> changes_;
    std::shared_ptr<Executor> executor_;
    std::int64_t least_nanoseconds_ = 0;
    std::shared_ptr<Profile> profile_;
};

} // namespace reprise
