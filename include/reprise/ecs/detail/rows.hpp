#pragma once

#include <optional>
#include <tuple>

#include <reprise/ecs/terms.hpp>

namespace reprise::detail {

struct EndOfRows {};

/// One term's rows in one table.
template <class G>
struct Base {
    typename G::Element* first = nullptr;
};

template <class Found, std::size_t TermCount>
class Rows;

/// Walks a query's tables for the terms that give something.
template <class... G, std::size_t TermCount>
class Rows<Givers<G...>, TermCount> {
public:
    using Row = std::tuple<typename G::Item...>;
    using Spans = std::tuple<std::span<typename G::Element>...>;

    /// Stands on one table that has rows, or at the end. Entering a table journals its written columns.
    class TableCursor : public Base<G>... {
    public:
        explicit TableCursor(const Rows& rows)
            : rows_(&rows), next_(rows.query->tables.data()), end_(next_ + rows.query->tables.size()) {
            ++*this;
        }

        TableCursor& operator++() {
            for (size_ = 0; size_ == 0 && next_ != end_; ++next_) {
                size_ = (*next_)->entities->size();
                if (size_ != 0)
                    ((Base<G>::first = G::base(rows_->components[G::index], **next_)), ...);
            }
            return *this;
        }
        Spans operator*() const { return {std::span(Base<G>::first, Base<G>::first != nullptr ? size_ : 0)...}; }
        bool operator==(EndOfRows) const { return size_ == 0; }
        [[nodiscard]] std::size_t size() const { return size_; }

    private:
        const Rows* rows_;
        const Table* const* next_;
        const Table* const* end_;
        std::size_t size_ = 0;
    };

    class RowCursor {
    public:
        explicit RowCursor(const Rows& rows) : table_(rows) {}

        RowCursor& operator++() {
            if (++row_ == table_.size()) [[unlikely]] {
                ++table_;
                row_ = 0;
            }
            return *this;
        }
        Row operator*() const { return {G::item(table_.Base<G>::first, row_)...}; }
        bool operator==(EndOfRows end) const { return table_ == end; }

    private:
        TableCursor table_;
        std::size_t row_ = 0;
    };

    struct Tables {
        const Rows* rows;
        [[nodiscard]] TableCursor begin() const { return TableCursor(*rows); }
        [[nodiscard]] EndOfRows end() const { return {}; }
    };

    template <class Visit>
    void each(Visit& visit) const {
#if defined(REPRISE_DETAIL_AVX2) && defined(__OPTIMIZE__) && !defined(__AVX2__)
        if (has_avx2())
            return each_with_avx2(std::move(visit));
#endif
        each_table(visit);
    }

    [[nodiscard]] std::optional<Row> find(Entity entity) const {
        const Place* place = query->find(entity);
        if (place == nullptr)
            return {};
        return Row{G::one(components[G::index], *query->by_index[place->table], place->row)...};
    }

    const Query* query = nullptr;
    std::array<const Component*, TermCount> components{};

private:
#ifdef REPRISE_DETAIL_AVX2
    // By value, so that the compiler sees that no row overlaps what `visit` has captured.
    template <class Visit>
    REPRISE_DETAIL_AVX2 void each_with_avx2(Visit visit) const {
        each_table(visit);
    }
#endif
    template <class Visit>
    REPRISE_DETAIL_ALWAYS_INLINE void each_table(Visit& visit) const {
        for (TableCursor table(*this); table != EndOfRows{}; ++table)
            sweep(visit, table.size(), table.Base<G>::first...);
    }
    template <class Visit>
    REPRISE_DETAIL_ALWAYS_INLINE static void sweep(Visit& visit, std::size_t size, typename G::Element*... rows) {
        for (std::size_t row = 0; row < size; ++row)
            visit(G::item(rows, row)...);
    }
};

} // namespace reprise::detail
