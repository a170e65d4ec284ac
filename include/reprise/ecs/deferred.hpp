#pragma once

#include <reprise/ecs/detail/backlog.hpp>
#include <reprise/ecs/entities.hpp>
#include <reprise/ecs/messages.hpp>

namespace reprise {

/// What the body of a `ParallelLoop` gets in place of a field that can change something. Its calls take effect when the
/// loop ends, on the system's thread, in the order of the rows.
template <class Field>
class Deferred {
    static constexpr bool is_entities = std::is_same_v<Field, Entities>;

public:
    /// The loop makes these.
    Deferred(const Field& field, detail::Backlog& backlog) : field_(&field), backlog_(&backlog) {}

    /// Calls `action(field)` when the loop ends. It must capture the body's variables by value. If `action` itself uses
    /// a `Deferred`, those calls run as soon as `action` returns.
    template <class Action>
    void later(Action action) const {
        backlog_->push([field = field_, action = std::move(action)]() mutable { action(*field); });
    }

    /// For an `Emitter`: emits a copy when the loop ends.
    template <class F = Field>
    void emit(typename F::Message message) const {
        later([message = std::move(message)](const F& emitter) { emitter.emit(message); });
    }

    /// For `Entities`: makes the request when the loop ends. A new entity has no handle before that; to use it, create
    /// it in `later`.
    template <class... T>
    void create(T... components) const requires is_entities {
        later([... parts = std::move(components)](const Field& entities) mutable {
            entities.create(std::move(parts)...);
        });
    }
    void destroy(Entity entity) const requires is_entities {
        later([entity](const Field& entities) { entities.destroy(entity); });
    }
    template <class T>
    void add(Entity entity, T component = {}) const requires is_entities {
        later([entity, part = std::move(component)](const Field& entities) mutable {
            entities.add(entity, std::move(part));
        });
    }
    template <class T>
    void remove(Entity entity) const requires is_entities {
        later([entity](const Field& entities) { entities.template remove<T>(entity); });
    }
    /// For `Entities`: asks about them as they were when the loop began.
    [[nodiscard]] const ReadEntities& read() const requires is_entities { return *field_; }

private:
    const Field* field_;
    detail::Backlog* backlog_;
};

} // namespace reprise
