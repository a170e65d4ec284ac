#pragma once

#include <reprise/core/value.hpp>
#include <reprise/ecs/cues.hpp>
#include <reprise/ecs/detail/world_rows.hpp>
#include <reprise/ecs/entities.hpp>
#include <reprise/ecs/faults.hpp>
#include <reprise/ecs/schedule.hpp>
#include <reprise/ecs/tick_input.hpp>

namespace reprise {

/// What a world starts from. Equal options and input give equal worlds; `history` does not affect play.
struct WorldOptions {
    int players = 1; ///< From 1 to `max_players`.
    std::uint64_t seed = 0;
    Value setup; ///< What `Setup<T>` fields read. If it is empty they get a default `T`.
    Content content;
    Tick history = 0; ///< How many ticks it can rewind, up to 1,000,000. With 0 it journals nothing.
};

/// Everything that affects play. An application steps it, rewinds it and reads it; only its systems change it.
///
/// One thread at a time may use a world. Pointers and spans from it last until it next changes. Precondition of every
/// function that changes it: it is not running its systems, and has not been disposed of.
class World {
public:
    /// Binds the systems and runs their `initialize`. Fails if the schedule or the options contradict themselves.
    [[nodiscard]] static Result<World> create(const Schedule& schedule, WorldOptions options = {});

    World(World&& other) noexcept;
    World& operator=(World&& other) noexcept;
    /// Calls `dispose`, unless the application has already called it.
    ~World();

    /// How many ticks have been simulated, which is also the number of the next tick.
    [[nodiscard]] Tick tick() const;
    /// Input in this world's format, with nothing held and no events.
    [[nodiscard]] TickInput blank_input() const;
    /// Simulates one tick. Precondition: `input` has this world's format. Throws `WorldStopped` if the machine fails.
    void step(const TickInput& input);
    /// Simulates one tick with blank input.
    void step();
    /// Does what `step` and then `confirm(tick())` do, but journals nothing. For catching up on input that is final.
    void step_confirmed(const TickInput& input);
    /// Runs the systems' `dispose`, last system first. Afterwards the world can only be read and polled.
    void dispose();
    /// Whether it has thrown `WorldStopped`. Then it can only be destroyed, or `restore`d from another world.
    [[nodiscard]] bool stopped() const;

    /// Restores the state from just before `tick` was simulated. No system runs. Fails unless `tick` is between
    /// `oldest_tick()` and `tick()`.
    Result<> rewind(Tick tick);
    /// The earliest tick that it can rewind to. Earlier ticks are confirmed.
    [[nodiscard]] Tick oldest_tick() const;
    /// Promises never to rewind to before `tick`, which frees that history and confirms its cues.
    void confirm(Tick tick);

    /// An independent world in the same state, with the same faults but no history and no cues. No system runs.
    [[nodiscard]] World clone(Tick history = 0) const;
    /// Takes the state and the faults of `other`, such as an earlier clone. History restarts, unconfirmed cues are
    /// cancelled, and `poll_views` reports the difference.
    void restore(const World& other);

    /// A hash of the state, which rehashes only what changed since the last call. Compare it only between equal
    /// versions of the library.
    [[nodiscard]] std::uint64_t checksum() const;
    /// A hash of the logical state, computed from all of it on each call. Files store this hash.
    [[nodiscard]] std::uint64_t digest() const;

    /// What the world was created with.
    [[nodiscard]] int players() const;
    [[nodiscard]] std::uint64_t seed() const;
    [[nodiscard]] const Content& content() const;
    /// The match's set-up. Precondition: a system has a `Setup<T>` field.
    template <class T>
    [[nodiscard]] const T& setup() const {
        return *static_cast<const T*>(cell("reprise.Setup", type_of<T>()));
    }

    /// Answers the questions that a system can ask about entities. Clocks have the values of the next tick.
    [[nodiscard]] ReadEntities entities() const;
    /// The entity's enabled `T`, or null.
    template <class T>
    [[nodiscard]] const T* find(Entity entity) const {
        const detail::Component* known = component(type_of<T>());
        const auto [column, row] = known != nullptr ? known->find(entity) : detail::Component::Found{};
        return column != nullptr ? column->template rows<T>() + row : nullptr;
    }
    /// The entities that have all of `T`, as a `Group<Entity, Read<T>...>` gives them to a range-for.
    template <class... T>
    [[nodiscard]] auto group() const {
        return detail::WorldRows<T...>(tables(), {component(type_of<T>())...});
    }
    /// Calls `visit(Entity, const T&...)` for each entity that has all of `T`.
    template <class... T, class Visit>
    void each(Visit visit) const {
        for (const detail::Table* table : tables())
            each_in(*table, visit, static_cast<const T*>(rows(*table, type_of<T>()))...);
    }
    /// The world's one `T`. Precondition: a system names this resource.
    template <class T>
    [[nodiscard]] const T& resource() const {
        return *static_cast<const T*>(cell(type_of<T>().name, type_of<T>()));
    }
    /// A system's private state, such as `Killer.living`. Precondition: that is a `Local<T>`.
    template <class T>
    [[nodiscard]] const T& local(std::string_view name) const {
        return *static_cast<const T*>(cell(name, type_of<T>()));
    }

    /// What has happened to cues since the last call.
    [[nodiscard]] std::span<const CueEvent> poll_cues();
    /// How many reports were dropped because nobody polled for more than 600 new ticks.
    [[nodiscard]] std::uint64_t lost_cues() const;
    /// How the entities with a `View` differ from those at the last call. Those that vanished come first. Call it
    /// after a rollback has caught up.
    [[nodiscard]] std::span<const ViewEvent> poll_views();
    /// The latest 256 faults of the present timeline, oldest first; at most 16 for one tick.
    [[nodiscard]] std::span<const Fault> faults() const;
    /// How many faults the present timeline has had, including those that `faults` leaves out.
    [[nodiscard]] std::uint64_t fault_count() const;
    /// What a developer should know of but fails no check, such as a graph that restarted after an edit. The list has
    /// the same form and limits as `faults`.
    [[nodiscard]] std::span<const Fault> notices() const;

    /// As text: which systems an executor runs at once, and what each of the others waits for.
    [[nodiscard]] std::string plan() const;
    /// Which fields keep two systems from overlapping; empty if none do. Fails if either name is unknown.
    [[nodiscard]] Result<std::string> conflict(std::string_view first, std::string_view second) const;

private:
    friend class detail::WorldCore;
    explicit World(std::unique_ptr<detail::WorldCore> core);

    [[nodiscard]] const detail::Component* component(const Type& type) const;
    [[nodiscard]] const void* cell(std::string_view name, const Type& type) const;
    [[nodiscard]] std::span<const detail::Table* const> tables() const;
    [[nodiscard]] const void* rows(const detail::Table& table, const Type& type) const;

    template <class Visit, class... T>
    static void each_in(const detail::Table& table, Visit& visit, const T*... columns) {
        if (((columns != nullptr) && ...))
            for (std::uint32_t row = 0; row < table.entities->size(); ++row)
                visit(table.entities->rows<Entity>()[row], columns[row]...);
    }

    std::unique_ptr<detail::WorldCore> core_;
};

} // namespace reprise
