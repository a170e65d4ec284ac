#pragma once

#include <span>

#include <reprise/ecs/components.hpp>

namespace reprise {

/// A group's term: `Maybe<Read<T>>` or `Maybe<Write<T>>` requires nothing, and gives a pointer that may be null.
template <class Term>
struct Maybe;

/// A group's term: requires all of these components, and gives nothing.
template <class... T>
struct AllOf;

/// A group's term: requires at least one of these components, and gives nothing.
template <class... T>
struct AnyOf;

/// A group's term: requires that none of these components is there, and gives nothing.
template <class... T>
struct NoneOf;

namespace detail {

/// What a group's terms ask of a table, as they are bound.
class Clauses {
public:
    Clauses();
    Clauses(const Clauses&) = delete;
    Clauses& operator=(const Clauses&) = delete;
    ~Clauses();

    void add(std::initializer_list<const Component*> components, bool wanted);
    [[nodiscard]] const Query& query(ReadBinder& binder);

private:
    std::vector<Query::Clause> all_;
};

/// What a term asks of a table (`bind`), and how it reaches a table's rows (`base`), or one row (`one`).
template <class T>
struct Term {
    static_assert(sizeof(Tag<T>) == 0, "a group's terms are Entity, Read<T>, Write<T>, Maybe<Read<T>>, "
                                       "Maybe<Write<T>>, AllOf<T...>, AnyOf<T...> and NoneOf<T...>");
};

template <>
struct Term<Entity> {
    static constexpr bool gives = true;
    static constexpr bool writes = false;
    using Element = const Entity;
    using Item = Entity;

    static const Component* bind(ReadBinder&, Clauses&) { return nullptr; }
    static Element* base(const Component*, const Table& table) { return table.entities->rows<Entity>(); }
    static Item one(const Component*, const Table& table, std::uint32_t row) { return base(nullptr, table)[row]; }
    static Item item(Element* rows, std::size_t row) { return rows[row]; }
};

template <class T, Access Mode>
struct ComponentTerm {
    static constexpr bool gives = true;
    static constexpr bool writes = Mode == Access::write;
    using Element = std::conditional_t<writes, T, const T>;
    using Item = Element&;

    static const Component* declare(BinderFor<writes>& binder) {
        static_assert(Mode == Access::read || !std::is_empty_v<T>, "a tag has nothing to write: use AllOf");
        if constexpr (writes)
            return &binder.component(world_type_of<T>(), Mode);
        else
            return &binder.read_component(world_type_of<T>());
    }
    static const Component* bind(BinderFor<writes>& binder, Clauses& clauses) {
        const Component* component = declare(binder);
        clauses.add({component}, true);
        return component;
    }
    static Element* base(const Component* component, const Table& table) {
        if constexpr (writes)
            return component->by_table[table.index]->write_all<T>();
        else
            return component->by_table[table.index]->rows<T>();
    }
    static Item one(const Component* component, const Table& table, std::uint32_t row) {
        if constexpr (writes)
            return component->by_table[table.index]->write<T>(row);
        else
            return base(component, table)[row];
    }
    static Item item(Element* rows, std::size_t row) { return rows[row]; }
};

template <class T>
struct Term<Read<T>> : ComponentTerm<T, Access::read> {};
template <class T>
struct Term<Write<T>> : ComponentTerm<T, Access::write> {};

template <class Inner>
struct Term<Maybe<Inner>> {
    static constexpr bool gives = true;
    static constexpr bool writes = Term<Inner>::writes;
    using Element = typename Term<Inner>::Element;
    using Item = Element*;

    static const Component* bind(BinderFor<writes>& binder, Clauses&) { return Term<Inner>::declare(binder); }
    static Element* base(const Component* component, const Table& table) {
        return component->by_table[table.index] != nullptr ? Term<Inner>::base(component, table) : nullptr;
    }
    static Item one(const Component* component, const Table& table, std::uint32_t row) {
        return component->by_table[table.index] != nullptr ? &Term<Inner>::one(component, table, row) : nullptr;
    }
    static Item item(Element* rows, std::size_t row) { return rows != nullptr ? rows + row : nullptr; }
};

template <bool Wanted, class... T>
struct FilterTerm {
    static constexpr bool gives = false;
    static constexpr bool writes = false;
    static const Component* bind(ReadBinder& binder, Clauses& clauses) {
        clauses.add({&binder.read_component(world_type_of<T>())...}, Wanted);
        return nullptr;
    }
};

template <class... T>
struct Term<AnyOf<T...>> : FilterTerm<true, T...> {};
template <class... T>
struct Term<NoneOf<T...>> : FilterTerm<false, T...> {};
template <class... T>
struct Term<AllOf<T...>> {
    static constexpr bool gives = false;
    static constexpr bool writes = false;
    static const Component* bind(ReadBinder& binder, Clauses& clauses) {
        (FilterTerm<true, T>::bind(binder, clauses), ...);
        return nullptr;
    }
};

/// A term that gives something, with its place among all of a group's terms.
template <std::size_t Index, class T>
struct Giver : Term<T> {
    static constexpr std::size_t index = Index;
};

template <class... G>
struct Givers {};

template <class Found, std::size_t Index, class... Terms>
struct FindGivers {
    using type = Found;
};
template <class... G, std::size_t Index, class First, class... Rest>
struct FindGivers<Givers<G...>, Index, First, Rest...>
    : FindGivers<std::conditional_t<Term<First>::gives, Givers<G..., Giver<Index, First>>, Givers<G...>>, Index + 1,
                 Rest...> {};

} // namespace detail
} // namespace reprise
