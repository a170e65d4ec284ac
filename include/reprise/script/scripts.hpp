#pragma once

#include <reprise/ecs/world.hpp>
#include <reprise/script/graph.hpp>

namespace reprise::script {
namespace detail {

class Runtime;
struct TimedSetting;

/// The field through which `System` binds all that the content's graphs can touch.
class Driver : public reprise::detail::Injectable {
public:
    void run() const;
    [[nodiscard]] Runtime& runtime() const { return *runtime_; }

private:
    friend class reprise::detail::Binder;
    void bind(reprise::detail::Binder& binder);

    Runtime* runtime_ = nullptr;
};

} // namespace detail

/// A handle to one running graph. It may be kept in the world, and finds nothing once the instance has ended.
struct Instance {
    Entity entity;
    std::uint32_t serial = 0; ///< Counts the entity's instances from 1.

    /// Whether the handle is not null. Its instance may still have ended.
    explicit operator bool() const { return serial != 0; }
    friend bool operator==(Instance, Instance) = default;
    static std::string reprise_name() { return "reprise.Instance"; }
};
REPRISE_FIELDS(Instance, entity, serial);

/// A system's field, or the application's view of a world: reads instances. Reading changes nothing.
class ReadScripts : public reprise::detail::Injectable {
public:
    ReadScripts() = default;
    /// For use outside systems. It lasts until the world is restored or ends. Precondition: the world has a
    /// `script::System`.
    explicit ReadScripts(const World& world);

    /// The entity's oldest instance of `graph`, or null. If the content has no such graph, that is a fault in a system,
    /// and elsewhere this throws a `std::runtime_error`.
    [[nodiscard]] Instance find(Entity entity, Ref<Graph> graph) const;
    /// True from `start` until it ends.
    [[nodiscard]] bool running(Instance instance) const;
    /// The ids of its active states, in file order; `push/delay` for one in a subgraph. For tools: it allocates.
    [[nodiscard]] std::vector<std::string_view> active(Instance instance) const;

    /// The variable's value, with its overrides; zero if the instance has ended. Text stays valid only until
    /// the variable changes, a graph starts or ends, or the system returns. Outside systems it stays valid until the
    /// world next changes. If the variable is not a `T` or its `access` forbids reading, the result is zero, and in a
    /// system that is a fault.
    template <class T>
    [[nodiscard]] T get(Instance instance, Variable<T> variable) const {
        return detail::from_datum<T>(read(instance, variable.id(), detail::value_type_of<T>()));
    }

protected:
    friend class detail::Runtime;
    friend class reprise::detail::Binder;
    void bind(reprise::detail::LocalBinder& binder);

    detail::Runtime* runtime_ = nullptr;

private:
    [[nodiscard]] detail::Datum read(Instance instance, std::uint64_t variable, ValueType type) const;
};

/// A system's field: starts, stops and drives graphs. Calls on an instance that has ended do nothing, and return false.
class Scripts : public ReadScripts {
public:
    /// The most instances on one entity.
    static constexpr std::size_t max_instances = 64;

    /// Starts an instance on a living entity, even a newly created one. Its variables can be set at once, and its
    /// entries are pulsed on the entity's next turn in `script::System`. Returns null for a dead entity. It also
    /// returns null, with a fault, for an unknown graph or past `max_instances`.
    Instance start(Entity entity, Ref<Graph> graph) const;
    /// Ends the instance now, with all that it holds.
    bool stop(Instance instance) const;
    /// Ends all instances of the entity, newest first.
    void stop_all(Entity entity) const;
    /// Pulses a named entry now. If the instance has not had its first turn, it starts first. An unknown entry is a
    /// fault.
    bool pulse(Instance instance, Port entry) const;

    /// Writes the base value, to which overrides still apply. It is a fault if the variable is not a `T`, or if its
    /// `access` forbids writing.
    template <class T>
    bool set(Instance instance, Variable<T> variable, const std::type_identity_t<T>& value) const {
        return write(instance, variable.id(), detail::value_type_of<T>(), detail::to_datum(value));
    }

    /// Creates an entity from a template, and starts its graphs. `key` is that of its view, if it has one.
    Entity spawn(Ref<Template> from, std::uint64_t key = 0) const;

private:
    friend struct detail::TimedSetting;
    friend class reprise::detail::Binder;
    void bind(reprise::detail::Binder& binder);
    [[nodiscard]] bool write(Instance instance, std::uint64_t variable, ValueType type, detail::Datum value) const;
};

/// Gives every entity's graphs their turn. A schedule that uses graphs has it once, usually after the actors.
struct System {
    detail::Driver graphs;

    void run() const { graphs.run(); }
    static std::string reprise_name() { return "reprise.Scripts"; }
};
REPRISE_SYSTEM(System, graphs);

} // namespace reprise::script
