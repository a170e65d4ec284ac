#pragma once

#include <span>
#include <tuple>

#include <reprise/ecs/detail/rows.hpp>

namespace reprise::detail {

/// What `World::group` gives. It is its own iterator, and needs no query, so reading binds nothing to the world.
template <class... T>
class WorldRows {
public:
    /// A component that the world does not know is null.
    WorldRows(std::span<const Table* const> tables, std::array<const Component*, sizeof...(T)> components)
        : tables_(tables), components_(components) {
        find_table();
    }

    [[nodiscard]] WorldRows begin() const { return *this; }
    [[nodiscard]] EndOfRows end() const { return {}; }

    std::tuple<Entity, const T&...> operator*() const { return row(std::index_sequence_for<T...>{}); }
    WorldRows& operator++() {
        ++row_;
        find_table();
        return *this;
    }
    bool operator==(EndOfRows) const { return tables_.empty(); }

private:
    void find_table() {
        for (; !tables_.empty() && (row_ == tables_[0]->entities->size() || !fits(*tables_[0])); row_ = 0)
            tables_ = tables_.subspan(1);
    }
    [[nodiscard]] bool fits(const Table& table) const {
        for (const Component* component : components_)
            if (component == nullptr || component->by_table[table.index] == nullptr)
                return false;
        return true;
    }
    template <std::size_t... Index>
    [[nodiscard]] std::tuple<Entity, const T&...> row(std::index_sequence<Index...>) const {
        const Table& table = *tables_[0];
        return {table.entities->rows<Entity>()[row_],
                components_[Index]->by_table[table.index]->template rows<T>()[row_]...};
    }

    std::span<const Table* const> tables_;
    std::array<const Component*, sizeof...(T)> components_;
    std::uint32_t row_ = 0;
};

} // namespace reprise::detail
