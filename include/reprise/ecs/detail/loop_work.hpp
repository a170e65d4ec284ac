#pragma once

#include <reprise/ecs/detail/guarded.hpp>
#include <reprise/ecs/detail/loop_arguments.hpp>

namespace reprise::detail {

/// Processes the rows `[from, to)` of a loop.
using LoopSlice = void (*)(const void* work, std::size_t from, std::size_t to, Backlog& backlog);

/// Processes all rows, and then runs the actions that they deferred.
void run_loop(WorldCore& world, std::size_t rows, LoopSlice slice, const void* work);

template <class Row, class Body, class... Shared>
class LoopWork;

/// One call of a parallel loop. It numbers the rows of all of a group's tables in one run.
template <class... Item, class Body, class... Shared>
class LoopWork<std::tuple<Item...>, Body, Shared...> {
public:
    static constexpr bool fits = std::is_invocable_v<const Body&, Item..., Given<Shared>&...>;

    LoopWork(WorldCore& world, Body body, const Shared&... shared) : world_(&world), body_(body), shared_(shared...) {}

    /// Entering a table journals it, so that is done here, before any job begins.
    template <class Tables>
    void run(const Tables& tables) {
        std::size_t rows = 0;
        for (auto table = tables.begin(); table != tables.end(); ++table) {
            const auto starts = [&](const auto&... column) { return Starts{this->start_of(column)...}; };
            pieces_.push_back({rows, rows + table.size(), std::apply(starts, *table)});
            rows += table.size();
        }
        run_loop(*world_, rows, slice, this);
    }

private:
    using Starts = std::array<const void*, sizeof...(Item)>;
    struct Piece {
        std::size_t from;
        std::size_t to;
        Starts starts;
    };

    template <class T>
    [[nodiscard]] const void* start_of(std::span<T> column) const {
        if constexpr (!std::is_const_v<T>) {
            const auto lie_outside = [&](const Shared&... shared) {
                return (!overlap(reached_through(shared), std::as_bytes(column)) && ...);
            };
            REPRISE_EXPECTS(
                std::apply(lie_outside, shared_),
                "a parallel loop cannot share a value or a span within the rows that it writes: pass a copy");
        }
        return column.data();
    }

    template <class T>
    static T item(const void* start, std::size_t row) {
        auto* column = static_cast<std::remove_pointer_t<std::remove_reference_t<T>>*>(const_cast<void*>(start));
        if constexpr (std::is_pointer_v<T>)
            return column != nullptr ? column + row : nullptr;
        else
            return column[row];
    }

    template <std::size_t... Term>
    void sweep([[maybe_unused]] Starts starts, std::size_t from, std::size_t to, std::index_sequence<Term...>,
               Given<Shared>... given) const {
        // A throw ends one row, so the result does not depend on where a job ends.
        for (std::size_t row = from; row < to; ++row)
            guarded(RunningSystem{world_}, [&] { body_(item<Item>(starts[Term], row)..., given...); });
    }

    static void slice(const void* work, std::size_t from, std::size_t to, [[maybe_unused]] Backlog& backlog) {
        const LoopWork& self = *static_cast<const LoopWork*>(work);
        for (const Piece& piece : self.pieces_) {
            const auto sweep_piece = [&](const Shared&... shared) {
                self.sweep(piece.starts, (std::max)(from, piece.from) - piece.from,
                           (std::min)(to, piece.to) - piece.from, std::index_sequence_for<Item...>{},
                           give(shared, backlog)...);
            };
            if (piece.from < to && from < piece.to)
                std::apply(sweep_piece, self.shared_);
        }
    }

    WorldCore* world_;
    Body body_;
    std::tuple<Kept<Shared>...> shared_;
    Vector<Piece> pieces_;
};

} // namespace reprise::detail
