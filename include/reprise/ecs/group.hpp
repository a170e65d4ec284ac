#pragma once

#include <reprise/ecs/detail/rows.hpp>

namespace reprise {

/// A system's field: the entities that match all `Terms`, in an order that depends on the world's logical state alone.
///
///     Group<Entity, Write<Position>, Read<Velocity>, NoneOf<Asleep>> moving;
///     for (auto [entity, position, velocity] : moving) ...
///
/// Iterating journals each `Write` column whole. To change a few of many entities, iterate with `Read` and write
/// through a `Write<T>` field.
template <class... Terms>
class Group : public detail::Injectable {
    static_assert(sizeof...(Terms) > 0, "a group needs a term");
    using Rows = detail::Rows<typename detail::FindGivers<detail::Givers<>, 0, Terms...>::type, sizeof...(Terms)>;

public:
    /// A tuple with one item for each term that gives one.
    using Row = typename Rows::Row;

    /// Iterates by entity, giving a `Row` for each.
    [[nodiscard]] auto begin() const { return typename Rows::RowCursor(rows_); }
    [[nodiscard]] detail::EndOfRows end() const { return {}; }

    /// Calls `visit` with each row's items. This loop vectorises like one over arrays.
    template <class Visit>
    void each(Visit visit) const {
        rows_.each(visit);
    }

    /// Iterates by table, giving a tuple of equally long `std::span`s. An absent `Maybe` gives an empty one.
    [[nodiscard]] auto spans() const { return typename Rows::Tables{&rows_}; }

    /// The entity's row, if it is in the group. Journals only that row.
    [[nodiscard]] std::optional<Row> find(Entity entity) const { return rows_.find(entity); }
    /// Whether the entity is in the group.
    [[nodiscard]] bool contains(Entity entity) const { return rows_.query->find(entity) != nullptr; }

    /// How many entities are in the group.
    [[nodiscard]] std::size_t size() const {
        std::size_t total = 0;
        for (const detail::Table* table : rows_.query->tables)
            total += table->entities->size();
        return total;
    }
    [[nodiscard]] bool empty() const { return size() == 0; }

private:
    friend class detail::Binder;
    void bind(detail::BinderFor<(detail::Term<Terms>::writes || ...)>& binder) {
        detail::Clauses clauses;
        rows_.components = {detail::Term<Terms>::bind(binder, clauses)...};
        rows_.query = &clauses.query(binder);
    }

    Rows rows_;
};

} // namespace reprise
