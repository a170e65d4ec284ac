#include "capi/context.hpp"

// Reading and writing what the world holds: components, resources, locals, the set-up and content.
namespace reprise::capi {
namespace {

using detail::Column;
using detail::Table;

/// The column of a term in a table, or null if the table has no such component.
Column* column_of(const Term& term, const Table& table) {
    return term.component != nullptr ? term.component->by_table[table.index] : nullptr;
}

/// Points `span` at one row of a table, or else at all its rows. The rows of terms that write are journalled.
void fill_span(reprise_span& span, std::span<const Term> terms, const Table& table, std::optional<std::uint32_t> row) {
    span.count = row ? 1 : table.entities->size();
    span.entities = static_cast<const reprise_entity*>(table.entities->read(row.value_or(0)));
    for (std::size_t index = 0; index < terms.size(); ++index) {
        Column* column = column_of(terms[index], table);
        // C has one array for the terms that read and those that write, so its pointers cannot be const.
        if (column != nullptr && terms[index].gives_column())
            span.columns[index] = !terms[index].writes() ? const_cast<void*>(column->read(row.value_or(0)))
                                  : row                  ? column->write(*row)
                                                         : column->write_all<std::byte>();
    }
}

/// Points `span` at the first table from `next` on that has entities and that `accepts` takes, if there is one.
template <class Accepts>
bool fill_next(reprise_span& span, std::span<const Term> terms, std::span<const Table* const> tables,
               std::uint32_t next, const Accepts& accepts) {
    for (; next < tables.size(); ++next) {
        if (tables[next]->entities->size() != 0 && accepts(*tables[next])) {
            fill_span(span, terms, *tables[next], {});
            span.cursor = next + 1;
            return true;
        }
    }
    return false;
}

/// Whether a table satisfies the terms. A group has a `detail::Query` for this, but reading cannot add one to a world.
bool satisfies(std::span<const Term> terms, const Table& table) {
    for (auto term = terms.begin(); term != terms.end(); ++term) {
        bool is_there = column_of(*term, table) != nullptr;
        while (term->kind == REPRISE_TERM_ANY && term + 1 != terms.end() && term[1].kind == REPRISE_TERM_ANY)
            is_there = column_of(*++term, table) != nullptr || is_there;
        if (!term->is_optional() && is_there == (term->kind == REPRISE_TERM_WITHOUT))
            return false;
    }
    return true;
}

/// A resource, a local or the set-up, for the application to read.
const void* named_cell(detail::WorldReader world, std::string_view name, const TypeEntry& type, std::string_view role) {
    const std::optional<detail::NamedValue> cell = world.find_value(name);
    if (!cell || cell->type != type.expect_readable().type)
        refuse_argument(format("the world has no {} {} of type {}", role, in_quotes(name), type.name()));
    return cell->value;
}

} // namespace

REPRISE_API reprise_status reprise_group_next(reprise_context* context, uint32_t access, reprise_span* span) {
    return guard(__func__, [&] {
        const std::uint32_t next = std::exchange(required(span, "span"), {}).cursor;
        const Bound& group = Context::of(context).permissions().at(access, REPRISE_ACCESS_GROUP);
        return fill_next(*span, group.terms, group.query->tables, next, [](const Table&) { return true; });
    });
}

REPRISE_API reprise_status reprise_group_find(reprise_context* context, uint32_t access, reprise_entity entity,
                                              reprise_span* span) {
    return guard(__func__, [&] {
        reprise_span& result = out(span, "span");
        const Bound& group = Context::of(context).permissions().at(access, REPRISE_ACCESS_GROUP);
        const detail::Place* place = group.query->find(from_c(entity));
        if (place != nullptr)
            fill_span(result, group.terms, *group.query->by_index[place->table], place->row);
        return place != nullptr;
    });
}

REPRISE_API reprise_status reprise_query_next(reprise_context* context, const reprise_term* terms, uint32_t term_count,
                                              reprise_span* span) {
    return guard(__func__, [&] {
        const std::uint32_t next = std::exchange(required(span, "span"), {}).cursor;
        const detail::WorldReader world(Context::of(context).world());
        expect_range(std::ssize(items_of(terms, term_count, "terms")), 0, REPRISE_MAX_TERMS, "the number of terms");
        std::array<Term, REPRISE_MAX_TERMS> storage;
        const std::span<Term> bound(storage.data(), term_count);
        for (std::size_t index = 0; index < bound.size(); ++index) {
            bound[index] = Term::read(terms[index]);
            if (bound[index].writes())
                refuse_argument(format("terms[{}] writes, and only systems change a world", index));
            bound[index].component = world.component(*bound[index].type->type);
        }
        return fill_next(*span, bound, world.tables(), next,
                         [&](const Table& table) { return satisfies(bound, table); });
    });
}

REPRISE_API reprise_status reprise_component_read(reprise_context* context, reprise_entity entity, reprise_type type,
                                                  const void** value) {
    return guard(__func__, [&] {
        put(value);
        const TypeEntry& component = value != nullptr ? type_entry(type).expect_readable() : type_entry(type);
        const auto [column, row] = Context::of(context).locate(from_c(entity), component, REPRISE_ACCESS_READ);
        if (column != nullptr)
            put(value, column->read(row));
        return column != nullptr;
    });
}

REPRISE_API reprise_status reprise_component_write(reprise_context* context, reprise_entity entity, reprise_type type,
                                                   void** value) {
    return guard(__func__, [&] {
        void*& result = out(value, "value");
        const TypeEntry& component = type_entry(type).expect_readable();
        const auto [column, row] = Context::of(context).locate(from_c(entity), component, REPRISE_ACCESS_WRITE);
        if (column != nullptr)
            result = column->write(row);
        return column != nullptr;
    });
}

REPRISE_API reprise_status reprise_resource_read(reprise_context* context, reprise_type type, const void** value) {
    return produce(__func__, value, "value", [&] {
        const Context from = Context::of(context);
        const TypeEntry& resource = type_entry(type);
        return from.is_outside() ? named_cell(from.reader, resource.name(), resource, "resource")
                                 : from.permissions().grant(REPRISE_ACCESS_READ_RESOURCE, resource).cell->read(0);
    });
}

REPRISE_API reprise_status reprise_resource_write(reprise_context* context, reprise_type type, void** value) {
    return produce(__func__, value, "value", [&] {
        const Grant& resource =
            Context::of(context).permissions().grant(REPRISE_ACCESS_WRITE_RESOURCE, type_entry(type));
        return resource.cell->write_all<std::byte>();
    });
}

REPRISE_API reprise_status reprise_local_read(reprise_context* context, uint32_t access, const void** value) {
    return produce(__func__, value, "value",
                   [&] { return Context::of(context).permissions().at(access, REPRISE_ACCESS_LOCAL).cell->read(0); });
}

REPRISE_API reprise_status reprise_local_write(reprise_context* context, uint32_t access, void** value) {
    return produce(__func__, value, "value", [&] {
        return Context::of(context).permissions().at(access, REPRISE_ACCESS_LOCAL).cell->write_all<std::byte>();
    });
}

REPRISE_API reprise_status reprise_local_find(reprise_context* context, const char* name, reprise_type type,
                                              const void** value) {
    return produce(__func__, value, "value", [&] {
        const detail::WorldReader world(Context::of(context).world());
        return named_cell(world, text_of(name, "name"), type_entry(type), "local");
    });
}

REPRISE_API reprise_status reprise_setup_read(reprise_context* context, reprise_type type, const void** value) {
    return produce(__func__, value, "value", [&] {
        const Context from = Context::of(context);
        return from.is_outside() ? named_cell(from.reader, detail::setup_name, type_entry(type), "set-up")
                                 : from.permissions().grant(REPRISE_ACCESS_SETUP, type_entry(type)).cell->read(0);
    });
}

REPRISE_API reprise_status reprise_content_find(reprise_context* context, reprise_id id, reprise_type type,
                                                const void** value, uint32_t* size) {
    return guard(__func__, [&] {
        put(size);
        const void*& result = out(value, "value");
        const Type* wanted = type != REPRISE_TYPE_NONE ? type_entry(type).type : nullptr;
        const GameContent* item = Context::of(context).content().find(ref_of<GameContent>(id));
        if (item == nullptr || item->type != wanted)
            return false;
        result = item->bytes.data();
        put(size, static_cast<std::uint32_t>(item->bytes.size()));
        return true;
    });
}

} // namespace reprise::capi
