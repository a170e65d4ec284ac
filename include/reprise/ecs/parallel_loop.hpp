#pragma once

#include <reprise/ecs/cues.hpp>
#include <reprise/ecs/detail/loop_work.hpp>
#include <reprise/ecs/faults.hpp>
#include <reprise/ecs/players.hpp>
#include <reprise/ecs/resources.hpp>

namespace reprise {

/// A system's field: spreads the rows of a group over the executor's threads. The result is the same without one.
///
///     loop.each(living, [](Entity entity, Health& health, Fixed damage, Deferred<Emitter<Died>> deaths) {
///         if ((health.current -= damage) <= 0)
///             deaths.emit({entity});
///     }, poison->damage, died);
class ParallelLoop : public detail::Injectable {
public:
    /// Calls `body` with each row's items and then with `shared`, and returns when the deferred calls have run.
    ///
    /// `body` captures nothing, so it changes only its own row. It gets a plain value as const; a field that only
    /// reads, `Cues` and `Faults` as they are; and any other field as a `Deferred`. If it throws, that is a fault, and
    /// the other rows go on.
    template <class... Terms, class Body, class... Shared>
    void each(const Group<Terms...>& group, Body body, const Shared&... shared) const {
        using Work = detail::LoopWork<typename Group<Terms...>::Row, Body, Shared...>;
        constexpr bool captures = !std::is_empty_v<Body> && !std::is_pointer_v<Body>;
        static_assert(!captures, "a parallel loop's body may capture nothing: pass what it needs after it");
        static_assert(!(detail::is_loophole<Shared> || ...),
                      "a parallel loop shares no pointer, std::ref, system or writable span: pass fields or values");
        static_assert(!(detail::sees_any_written<Shared, Terms...> || ...),
                      "a parallel loop cannot read other rows of a component that it writes");
        static_assert(Work::fits, "a parallel loop's body takes the row's items, then what is shared: const, or a "
                                  "Deferred for a field that can write");
        if constexpr (Work::fits)
            Work(*world_, body, shared...).run(group.spans());
    }

private:
    friend class detail::Binder;
    void bind(detail::LocalBinder& binder) { world_ = &binder.parallel_loop(); }

    detail::WorldCore* world_ = nullptr;
};

} // namespace reprise
