#include "core/internal/decoder.hpp"

#include <algorithm>

#include <reprise/core/codec.hpp>

#include "core/internal/changes.hpp"
#include "core/internal/field_path.hpp"
#include "core/internal/float_modes.hpp"
#include "core/internal/format.hpp"
#include "core/internal/reflect.hpp"
#include "core/internal/validity.hpp"

namespace reprise::detail {
namespace {

constexpr int deepest_type = 64;
constexpr std::size_t longest_name = 1024; // A name is met again with each value of its type.

bool is_integer_kind(Kind kind) {
    return kind == Kind::boolean || kind == Kind::signed_integer || kind == Kind::unsigned_integer;
}

bool is_sequence_kind(Kind kind) {
    return kind == Kind::array || kind == Kind::list;
}

bool converts(Kind from, Kind to) {
    return from == to || (is_integer_kind(from) && (is_integer_kind(to) || to == Kind::fixed)) ||
           (is_sequence_kind(from) && is_sequence_kind(to));
}

std::string_view kind_in_words(Kind kind) {
    constexpr std::array<std::string_view, 10> words{"a bool",   "an integer",     "an integer", "a float",
                                                     "a Fixed",  "an enumeration", "text",       "a structure",
                                                     "an array", "a list"};
    return words[static_cast<std::size_t>(kind)];
}

} // namespace

Decoder::Decoder(std::string_view bytes, const Content& content) : ByteReader(bytes), content_(&content) {
    for (std::size_t left = count(); left > 0 && ok(); --left)
        read_schema_entry();
}

// An entry may refer only to earlier ones, so a schema has no cycle, and its depth bounds the recursion of reading.
void Decoder::read_schema_entry() {
    Written written{.kind = static_cast<Kind>(number_below(static_cast<std::uint64_t>(Kind::list) + 1))};
    const auto add_part = [&](std::string_view name) {
        written.parts.push_back({name, static_cast<std::size_t>(number_below(schema_.size()))});
        if (ok())
            written.depth = std::max(written.depth, schema_[written.parts.back().type].depth + 1);
    };
    if (written.kind == Kind::structure || written.kind == Kind::enumeration) {
        written.name = text();
        for (std::size_t left = count(); left > 0 && ok(); --left) {
            if (written.kind == Kind::structure)
                add_part(text());
            else
                written.parts.push_back({text()});
        }
    } else if (is_sequence_kind(written.kind)) {
        add_part({});
    }
    std::vector<std::string_view> names = names_of(written.parts);
    std::sort(names.begin(), names.end());
    if (written.kind == Kind::structure && std::adjacent_find(names.begin(), names.end()) != names.end())
        refuse("a structure has two fields of one name");
    if (std::any_of(names.begin(), names.end(), [](std::string_view name) { return name.size() > longest_name; }))
        refuse(format("a name is longer than {} bytes", longest_name));
    if (written.depth > deepest_type)
        refuse(format("types are nested more than {} deep", deepest_type));
    schema_.push_back(std::move(written));
}

Decoder::Written& Decoder::type() {
    const auto index = static_cast<std::size_t>(number_below(schema_.size()));
    return ok() ? schema_[index] : placeholder_;
}

void Decoder::value(Written& written, const Type& described, void* at, std::string_view owner) {
    if (!ok())
        return;
    read(written, described, at);
    if (!ok())
        problem_path_ = join_path(owner, problem_path_);
}

Result<> Decoder::result() const {
    if (ok())
        return {};
    return fail(problem_path_.empty() ? problem() : format("{}: {}", problem_path_, problem()));
}

void Decoder::read(Written& written, const Type& described, void* at) {
    if (described.stored.type != nullptr)
        return read_stored(written, described, at);
    if (!converts(written.kind, described.kind)) {
        for (const Migration& migration : described.migrations)
            if (applies(migration, written, described))
                return migrate(written, migration, at);
        return refuse(format("it was stored as {}, which does not convert to {}; a migration in REPRISE_CHANGES can "
                             "convert it",
                             kind_in_words(written.kind), described.name));
    }
    switch (written.kind) {
    case Kind::floating: {
        const StandardFloatModes modes;
        const volatile auto number = std::bit_cast<double>(word()); // Volatile, to be narrowed under these modes.
        if (described.size == sizeof(float))
            *static_cast<volatile float*>(at) = static_cast<float>(number);
        else
            *static_cast<double*>(at) = number;
        return;
    }
    case Kind::fixed: *static_cast<Fixed*>(at) = Fixed::from_raw(signed_number()); return;
    case Kind::text: return store_text(described, at, text());
    case Kind::enumeration: return read_enumeration(written, described, at);
    case Kind::structure: return read_structure(written, described, at);
    case Kind::array:
    case Kind::list: return read_elements(written, described, at);
    default: return read_integer(written, described, at);
    }
}

void Decoder::read_stored(Written& written, const Type& described, void* at) {
    Value stored(*described.stored.type);
    read(written, *stored.type(), stored.data());
    if (!ok())
        return;
    if (const Result<> restored = described.stored.restore(at, stored.data(), *content_); !restored)
        refuse(restored.error().text());
}

void Decoder::read_integer(const Written& written, const Type& described, void* at) {
    const bool is_signed = written.kind == Kind::signed_integer;
    const std::uint64_t bits = is_signed ? static_cast<std::uint64_t>(signed_number()) : number();
    const bool negative = is_signed && static_cast<std::int64_t>(bits) < 0;
    if (described.kind != Kind::fixed) {
        if (store_integer(described, at, bits, negative))
            return;
    } else if (std::int32_t whole = 0; store_integer(type_of<std::int32_t>(), &whole, bits, negative)) {
        *static_cast<Fixed*>(at) = whole;
        return;
    }
    refuse(format("{}{} does not fit {}", negative ? "-" : "", negative ? 0 - bits : bits, name_with_range(described)));
}

// An enumeration is written as its place among the names in the schema, from 1; or as 0 and a number without a name.
void Decoder::read_enumeration(Written& written, const Type& described, void* at) {
    const std::string_view start = rest();
    const auto index = static_cast<std::size_t>(number_below(written.parts.size() + 1));
    if (index == 0) {
        const std::int64_t unnamed = signed_number();
        const bool negative = unnamed < 0 && has_sign(described);
        if (!store_integer(described, at, static_cast<std::uint64_t>(unnamed), negative))
            refuse(format("{} does not fit {}", unnamed, described.name));
        return;
    }
    const std::string_view name = written.parts[index - 1].name;
    if (restore_enumerator(described, at, name))
        return;
    for (const Migration& migration : described.migrations) {
        if (find_stored(migration.old->enumerators, name) != nullptr) {
            continue_at(start);
            return migrate(written, migration, at);
        }
    }
    refuse(
        no_place_in(described, name, [&](std::string_view own) { return find_named(written.parts, own) == nullptr; }));
}

// This looks at shapes alone. Whether a number fits, or an enumerator still exists, is seen when it is read.
bool Decoder::has_place(const Written& written, const Type& described) const {
    const Type& today = stored_type(described);
    const auto& migrations = today.migrations;
    if (std::any_of(migrations.begin(), migrations.end(),
                    [&](const auto& one) { return applies(one, written, today); }))
        return true;
    if (!converts(written.kind, today.kind))
        return false;
    if (is_sequence_kind(written.kind))
        return has_place(type_of_part(written.parts[0]), *today.element);
    const auto is_kept = [&](const Written::Part& part) {
        return has_field_for(part, today) || was_dropped(today, part.name);
    };
    return written.kind != Kind::structure || std::all_of(written.parts.begin(), written.parts.end(), is_kept);
}

bool Decoder::has_field_for(const Written::Part& part, const Type& described) const {
    const Field* field = find_stored(described.fields, part.name);
    return field != nullptr && has_place(type_of_part(part), *field->type);
}

// Files hold no version of a type, so a migration knows its files by their shape: they have all that its old type has,
// and today's type has no place for some of that.
bool Decoder::applies(const Migration& migration, const Written& written, const Type& described) const {
    const Type& old = stored_type(*migration.old);
    if (written.kind != Kind::structure || old.kind != Kind::structure)
        return !converts(written.kind, described.kind) && has_place(written, old);
    bool is_needed = described.kind != Kind::structure;
    for (const Field& field : old.fields) {
        const Written::Part* part = find_named(written.parts, field.stored_name);
        if (part == nullptr || !has_field_for(*part, old))
            return false;
        is_needed = is_needed || !has_field_for(*part, described);
    }
    return is_needed;
}

// The old type of a structure lists only the fields that its migration needs, so any others are passed over.
void Decoder::migrate(Written& written, const Migration& migration, void* at) {
    Value old(*migration.old);
    if (written.kind == Kind::structure && migration.old->stored.type == nullptr && !written.parts.empty())
        for (const Written::Part& part : written.parts)
            read_field(schema_[part.type], find_stored(migration.old->fields, part.name), old.data());
    else
        read(written, *migration.old, old.data());
    if (!ok())
        return;
    if (const Result<> migrated = migration.run(old.data(), at); !migrated)
        refuse(migrated.error().text());
}

void Decoder::match_fields(Written& written, const Type& described) {
    written.matched = &described;
    written.matches.clear();
    written.migrations.clear();
    for (const Migration& migration : described.migrations)
        if (applies(migration, written, described))
            written.migrations.push_back(&migration);
    for (const Written::Part& part : written.parts) {
        const auto takes_it = [&](const Migration* one) { return find_stored(one->old->fields, part.name) != nullptr; };
        const bool migrates = std::any_of(written.migrations.begin(), written.migrations.end(), takes_it);
        const bool only_migrates = migrates && !has_field_for(part, described);
        written.matches.push_back(only_migrates ? nullptr : find_stored(described.fields, part.name));
        if (written.matches.back() == nullptr && !migrates && !was_dropped(described, part.name))
            return refuse(no_place_in(described, part.name,
                                      [&](std::string_view own) { return find_named(written.parts, own) == nullptr; }));
    }
}

void Decoder::read_structure(Written& written, const Type& described, void* at) {
    if (written.matched != &described)
        match_fields(written, described);
    const std::string_view start = rest();
    if (written.parts.empty())
        number(); // An empty structure takes one byte.
    for (std::size_t index = 0; index < written.parts.size() && ok(); ++index)
        read_field(schema_[written.parts[index].type], written.matches[index], at);
    // It is a copy, since reading the old value may match `written` with the old type.
    for (const Migration* migration : std::vector(written.migrations)) {
        continue_at(start);
        migrate(written, *migration, at);
    }
}

/// Skips the value if `field` is null.
void Decoder::read_field(Written& written, const Field* field, void* owner) {
    if (field == nullptr || !ok())
        return skip(written);
    read(written, *field->type, offset_by(owner, field->offset));
    if (!ok())
        problem_path_ = join_path(field->name, problem_path_);
}

void Decoder::read_elements(const Written& written, const Type& described, void* at) {
    const std::size_t length = count();
    if (described.kind == Kind::list)
        described.list.clear(at);
    for (std::size_t index = 0; index < length; ++index) {
        void* element = described.kind == Kind::list ? described.list.append(at)
                        : index < described.length   ? offset_by(at, index * described.element->size)
                                                     : nullptr;
        if (element == nullptr)
            return refuse(format("it has {} elements, and there is room for only {}", length, index));
        read(schema_[written.parts[0].type], *described.element, element);
        if (!ok()) {
            problem_path_ = join_path(index_step(index), problem_path_);
            return;
        }
    }
    if (described.list.settle != nullptr && !described.list.settle(at))
        refuse("it has a key twice");
}

void Decoder::skip(const Written& written) {
    switch (written.kind) {
    case Kind::floating: word(); return;
    case Kind::text: text(); return;
    case Kind::enumeration:
        if (number() == 0)
            number();
        return;
    case Kind::structure:
        if (written.parts.empty())
            number();
        for (std::size_t index = 0; index < written.parts.size() && ok(); ++index)
            skip(schema_[written.parts[index].type]);
        return;
    case Kind::array:
    case Kind::list:
        for (std::size_t left = count(); left > 0 && ok(); --left)
            skip(schema_[written.parts[0].type]);
        return;
    default: number();
    }
}

Result<> decode_value(const Type& type, void* value, std::string_view bytes, const Content& content) {
    Decoder decoder(bytes, content);
    decoder.value(decoder.type(), type, value, type.name);
    decoder.expect_end();
    return decoder.result();
}

} // namespace reprise::detail
