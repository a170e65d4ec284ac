#include "capi/context.hpp"

// Reading and writing what the world holds: components, resources, locals, the set-up and content.
namespace reprise::capi {
namespace {

using detail::Column;
using detail::Table;

/// Empties a span, and gives where it stood.
std::uint32_t restart(reprise_span& span) {
    return std::exchange(span, {}).cursor;
}

void fill_rows(reprise_span& span, const Table& table, std::uint32_t first, std::uint32_t count) {
    span.count = count;
    span.entities = static_cast<const reprise_entity*>(table.entities->read(first));
}

void* readable(const Column& column, std::uint32_t row) {
    return const_cast<void*>(column.read(row)); // One array serves the terms that read and those that write.
}

/// Shows one row, or else all.
void fill_group(reprise_span& span, const Bound& group, const Table& table, std::optional<std::uint32_t> row) {
    fill_rows(span, table, row.value_or(0), row ? 1 : table.entities->size());
    for (std::size_t index = 0; index < group.components.size(); ++index) {
        const Term& term = group.declared->terms[index];
        Column* column = group.components[index]->by_table[table.index];
        if (column != nullptr && term.gives_column())
            span.columns[index] = !term.writes() ? readable(*column, row.value_or(0))
                                  : row          ? column->write(*row)
                                                 : column->write_all<std::byte>();
    }
}

/// An application's terms, which no world has bound.
class LooseQuery {
public:
    LooseQuery(detail::WorldReader world, std::span<const reprise_term> terms) : size_(terms.size()) {
        expect_range(std::ssize(terms), 0, REPRISE_MAX_TERMS, "the number of terms");
        for (std::size_t index = 0; index < size_; ++index) {
            terms_[index] = Term::read(terms[index]);
            if (terms_[index].writes())
                refuse_argument(format("terms[{}] writes, and only systems change a world", index));
            components_[index] = world.component(*terms_[index].type->type);
        }
    }

    [[nodiscard]] bool accepts(const Table& table) const {
        for (std::size_t index = 0; index < size_; ++index) {
            const Term& term = terms_[index];
            bool is_there = column(index, table) != nullptr;
            while (term.kind == REPRISE_TERM_ANY && index + 1 < size_ && terms_[index + 1].kind == REPRISE_TERM_ANY)
                is_there = column(++index, table) != nullptr || is_there;
            if (!term.is_optional() && is_there == (term.kind == REPRISE_TERM_WITHOUT))
                return false;
        }
        return true;
    }

    void fill(reprise_span& span, const Table& table) const {
        fill_rows(span, table, 0, table.entities->size());
        for (std::size_t index = 0; index < size_; ++index)
            if (column(index, table) != nullptr && terms_[index].gives_column())
                span.columns[index] = readable(*column(index, table), 0);
    }

private:
    [[nodiscard]] const Column* column(std::size_t term, const Table& table) const {
        return components_[term] != nullptr ? components_[term]->by_table[table.index] : nullptr;
    }

    std::array<Term, REPRISE_MAX_TERMS> terms_;
    std::array<const detail::Component*, REPRISE_MAX_TERMS> components_{};
    std::size_t size_;
};

const void* named_cell(const Context& context, std::string_view name, const TypeEntry& type, std::string_view role) {
    const std::optional<detail::NamedValue> cell = context.reader.find_value(name);
    if (!cell || cell->type != type.expect_readable().type)
        refuse_argument(format("the world has no {} {} of type {}", role, in_quotes(name), type.name()));
    return cell->value;
}

} // namespace

REPRISE_API reprise_status reprise_group_next(reprise_context* context, uint32_t access, reprise_span* span) {
    return guard(__func__, [&] {
        std::uint32_t next = restart(required(span, "span"));
        const Bound& group = Context::of(context).permissions().at(access, REPRISE_ACCESS_GROUP);
        for (const std::vector<const Table*>& tables = group.query->tables; next < tables.size(); ++next) {
            if (tables[next]->entities->size() != 0) {
                fill_group(*span, group, *tables[next], {});
                span->cursor = next + 1;
                return true;
            }
        }
        return false;
    });
}

REPRISE_API reprise_status reprise_group_find(reprise_context* context, uint32_t access, reprise_entity entity,
                                              reprise_span* span) {
    return guard(__func__, [&] {
        reprise_span& result = out(span, "span");
        const Bound& group = Context::of(context).permissions().at(access, REPRISE_ACCESS_GROUP);
        const detail::Place* place = group.query->find(from_c(entity));
        if (place != nullptr)
            fill_group(result, group, *group.query->by_index[place->table], place->row);
        return place != nullptr;
    });
}

REPRISE_API reprise_status reprise_query_next(reprise_context* context, const reprise_term* terms, uint32_t term_count,
                                              reprise_span* span) {
    return guard(__func__, [&] {
        std::uint32_t next = restart(required(span, "span"));
        const detail::WorldReader world(Context::of(context).world());
        const LooseQuery query(world, items_of(terms, term_count, "terms"));
        for (const std::span<const Table* const> tables = world.tables(); next < tables.size(); ++next) {
            if (tables[next]->entities->size() != 0 && query.accepts(*tables[next])) {
                query.fill(*span, *tables[next]);
                span->cursor = next + 1;
                return true;
            }
        }
        return false;
    });
}

REPRISE_API reprise_status reprise_component_read(reprise_context* context, reprise_entity entity, reprise_type type,
                                                  const void** value) {
    return guard(__func__, [&] {
        const OptionalOut result(value);
        const TypeEntry& component = result.wanted() ? type_entry(type).expect_readable() : type_entry(type);
        const auto [column, row] = Context::of(context).locate(from_c(entity), component, REPRISE_ACCESS_READ);
        if (column != nullptr)
            result.set(column->read(row));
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
        return from.is_outside() ? named_cell(from, resource.name(), resource, "resource")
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
        const Context from = Context::of(context);
        static_cast<void>(from.world());
        return named_cell(from, text_of(name, "name"), type_entry(type), "local");
    });
}

REPRISE_API reprise_status reprise_setup_read(reprise_context* context, reprise_type type, const void** value) {
    return produce(__func__, value, "value", [&] {
        const Context from = Context::of(context);
        return from.is_outside() ? named_cell(from, detail::setup_name, type_entry(type), "set-up")
                                 : from.permissions().grant(REPRISE_ACCESS_SETUP, type_entry(type)).cell->read(0);
    });
}

REPRISE_API reprise_status reprise_content_find(reprise_context* context, reprise_id id, reprise_type type,
                                                const void** value, uint32_t* size) {
    return guard(__func__, [&] {
        const OptionalOut length(size);
        const void*& result = out(value, "value");
        const Type* wanted = type != REPRISE_TYPE_NONE ? type_entry(type).type : nullptr;
        const GameContent* item = Context::of(context).content().find(ref_of<GameContent>(id));
        if (item == nullptr || item->type != wanted)
            return false;
        result = item->bytes.data();
        length.set(static_cast<std::uint32_t>(item->bytes.size()));
        return true;
    });
}

} // namespace reprise::capi
