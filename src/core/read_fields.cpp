#include <reprise/core/detail/catalogue.hpp>

#include "core/internal/field_path.hpp"
#include "core/internal/format.hpp"
#include "core/internal/reflect.hpp"
#include "core/internal/validity.hpp"

namespace reprise::detail {
namespace {

/// Walks a type and its JSON together. A null `value` means that it only checks, as for a type from a catalogue file.
struct FieldReader {
    ObjectReader& object;
    const Content& content;
    std::vector<Diagnostic>* warnings;

    void read(const Type& type, void* value, const Json& json) {
        if (type.stored.type != nullptr)
            return read_stored(type, value, json);
        std::uint64_t unused = 0;
        void* scalar = value != nullptr ? value : &unused;
        switch (type.kind) {
        case Kind::structure: read_structure(type, value, json); return warn_if_invalid(type, value, json);
        case Kind::array:
        case Kind::list: return read_elements(type, value, json);
        case Kind::enumeration:
            if (const auto index = object.choice(&json, names_of(type.enumerators)))
                std::memcpy(scalar, &type.enumerators[*index].value, type.size);
            return;
        case Kind::text:
            if (const auto text = object.string(&json); text && value != nullptr)
                store_text(type, value, *text);
            return;
        case Kind::boolean: return put(type, scalar, object.boolean(&json));
        case Kind::fixed: return put(type, scalar, object.fixed(&json));
        case Kind::floating:
            if (json.kind() != Json::Kind::number || !from_text(type, scalar, json.text()))
                object.report(format("{} must be a {}", json_quote(json.key()), type.name), json.location());
            return;
        default:
            const auto [least, most] = integer_range(type);
            return put(type, scalar, object.integer(&json, least, most));
        }
    }

    static void* part(void* value, std::size_t offset) { return value != nullptr ? offset_by(value, offset) : nullptr; }

    template <class T>
    static void put(const Type& type, void* to, const std::optional<T>& value) {
        if (value)
            std::memcpy(to, &*value, std::min(type.size, sizeof(T)));
    }

    void read_stored(const Type& type, void* value, const Json& json) {
        if (value == nullptr)
            return read(*type.stored.type, nullptr, json);
        Value form = stored_value(type, value, content);
        read(*form.type(), form.data(), json);
        const Result<> restored = type.stored.restore(value, form.data(), content).and_then([&] {
            return type.validate != nullptr ? type.validate(value) : Result<>();
        });
        if (!restored)
            object.report(restored.error().text(), json.location());
    }

    // A plain structure can hold any numbers, and files that rely on that must load.
    void warn_if_invalid(const Type& type, const void* value, const Json& json) const {
        if (type.validate != nullptr && value != nullptr && warnings != nullptr)
            if (const Result<> valid = type.validate(value); !valid)
                warnings->push_back({valid.error().text(), json.location(), Severity::warning});
    }

    bool has_length(const Type& type, const Json& json, std::size_t length) {
        if (json.items().size() != length)
            object.report(format("{} takes {} items, not {}", type.name, length, json.items().size()), json.location());
        return json.items().size() == length;
    }

    void read_structure(const Type& type, void* value, const Json& json) {
        if (json.kind() == Json::Kind::array) {
            if (has_length(type, json, type.fields.size()))
                for (std::size_t index = 0; index < type.fields.size(); ++index)
                    read(*type.fields[index].type, part(value, type.fields[index].offset), json.items()[index]);
            return;
        }
        for (const Json& member : object.members(&json)) {
            if (const Result<FieldPlace> field = FieldPlace{&type}.member(member.key()))
                read(*field->type, part(value, field->offset), member);
            else
                object.report(field.error().text(), member.key_location());
        }
    }

    void read_elements(const Type& type, void* value, const Json& json) {
        const std::span<const Json> items = object.array(&json);
        if (json.kind() != Json::Kind::array || (type.kind == Kind::array && !has_length(type, json, type.length)))
            return;
        const bool grows = type.kind == Kind::list && value != nullptr;
        if (grows)
            type.list.clear(value);
        for (std::size_t index = 0; index < items.size(); ++index) {
            void* element = grows ? type.list.append(value) : part(value, index * type.element->size);
            if (grows && element == nullptr)
                return object.report(format("there is room for only {} items", index), json.location());
            read(*type.element, element, items[index]);
        }
        if (grows && type.list.settle != nullptr && !type.list.settle(value))
            object.report("a key is there twice", json.location());
    }
};

bool gives_every_number(const Type& type, const Json& json) {
    if (type.kind != Kind::structure)
        return json.kind() == Json::Kind::number;
    if (json.items().size() != type.fields.size())
        return false;
    for (std::size_t index = 0; index < type.fields.size(); ++index) {
        const Field& field = type.fields[index];
        const Json* part = json.kind() == Json::Kind::array ? &json.items()[index] : json.find(field.name);
        if (part == nullptr || !gives_every_number(*field.type, *part))
            return false;
    }
    return true;
}

} // namespace

void validate_literal(const Type& type, const Json& json, std::vector<Diagnostic>& warnings) {
    if (type.validate == nullptr || type.stored.type != nullptr || !gives_every_number(type, json))
        return;
    Error unheard; // The caller reads the same numbers, and reports those that do not fit.
    ObjectReader object(json, unheard);
    read_fields(type, Value(type).data(), &json, object, {}, &warnings);
}

void read_fields(const Type& type, void* value, const Json* json, ObjectReader& object, const Content& content,
                 std::vector<Diagnostic>* warnings) {
    if (json != nullptr)
        FieldReader{object, content, warnings}.read(type, value, *json);
}

} // namespace reprise::detail
