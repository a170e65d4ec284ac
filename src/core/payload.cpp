#include "core/internal/plain_value.hpp"

#include <algorithm>

#include "core/internal/canonical_bytes.hpp"
#include "core/internal/field_path.hpp"
#include "core/internal/format.hpp"
#include "core/internal/reflect.hpp"
#include "core/internal/value_tree.hpp"

namespace reprise::detail {
namespace {

/// Lists each number and text within a value, and the length of each list. Digests cover the result, so fields go in
/// the order of their names, which does not change when members are reordered.
void flatten(const Type& type, const void* value, std::string path, const Content& content,
             std::vector<StoredField>& fields) {
    if (type.stored.type != nullptr)
        return flatten(*type.stored.type, stored_value(type, value, content).data(), std::move(path), content, fields);
    if (!has_parts(type))
        return fields.push_back({std::move(path), tree_of(type, value, {}).text});
    const Parts parts(type, value);
    if (type.kind == Kind::list)
        fields.push_back({path, std::to_string(parts.size())});
    for (std::size_t turn = 0; turn < parts.size(); ++turn) {
        const std::size_t index = type.kind == Kind::structure ? type.fields_by_name[turn] : turn;
        flatten(parts.type(index), parts[index], join_path(path, parts.name(index)), content, fields);
    }
}

/// Walks today's type, and looks up each path in what was stored. So a field that was added keeps its default, and one
/// that was removed is ignored.
struct Restorer {
    const StoredValue& stored;
    const Content& content;
    std::size_t elements_left = stored.fields.size(); ///< Bounds the lengths of all lists by the size of the file.

    Result<> read(const Type& type, void* value, const std::string& path) {
        if (type.stored.type != nullptr) {
            Value form = stored_value(type, value, content);
            REPRISE_TRY(read(*form.type(), form.data(), path));
            return named(path, type.stored.restore(value, form.data(), content));
        }
        if (type.kind == Kind::structure || type.kind == Kind::array) {
            const Parts parts(type, value);
            for (std::size_t index = 0; index < parts.size(); ++index)
                REPRISE_TRY(
                    read(parts.type(index), const_cast<void*>(parts[index]), join_path(path, parts.name(index))));
            return {};
        }
        const auto found = std::find_if(stored.fields.begin(), stored.fields.end(),
                                        [&](const StoredField& field) { return field.path == path; });
        if (found == stored.fields.end())
            return {};
        if (type.kind == Kind::list)
            return read_list(type, value, path, found->text);
        if (type.kind == Kind::enumeration && from_text(*type.element, value, found->text))
            return {}; // A value that has no enumerator is stored as its number.
        return named(path, from_text(type, value, found->text));
    }

    Result<> read_list(const Type& type, void* value, const std::string& path, const std::string& length) {
        std::uint32_t count = 0;
        REPRISE_TRY(named(path, from_text(type_of<std::uint32_t>(), &count, length)));
        type.list.clear(value);
        for (std::uint32_t index = 0; index < count; ++index) {
            void* element = elements_left-- != 0 ? type.list.append(value) : nullptr;
            if (element == nullptr)
                return named(path, fail("it has too many elements"));
            REPRISE_TRY(read(*type.element, element, path + index_step(index)));
        }
        return {};
    }

    [[nodiscard]] Result<> named(const std::string& path, const Result<>& result) const {
        return result ? result : fail(format("{}.{}: {}", stored.type, path, result.error().text()));
    }
};

const Type& expect_fit(const Type& type) {
    REPRISE_EXPECTS(Payload::fits(type), "a payload is a structure of at most 128 bytes, without containers");
    return type;
}

} // namespace

void make_canonical(const Type& type, void* value) {
    if (type.layout.packed)
        return;
    auto* bytes = static_cast<std::byte*>(value);
    for (std::size_t index = 0; index < type.size; ++index)
        bytes[index] &= type.layout.mask[index];
    constexpr std::uint32_t float_nan = 0x7fc00000;
    for (const auto& number : type.layout.floats) {
        if (load_float_bits(*number.type, bytes + number.offset) != double_nan_bits)
            continue;
        if (number.type->size == sizeof float_nan)
            std::memcpy(bytes + number.offset, &float_nan, sizeof float_nan);
        else
            std::memcpy(bytes + number.offset, &double_nan_bits, sizeof double_nan_bits);
    }
}

StoredValue store_value(const Type& type, const void* value, const Content& content) {
    StoredValue stored{type.name};
    flatten(type, value, {}, content, stored.fields);
    return stored;
}

Result<> restore_value(const Type& type, void* value, const StoredValue& stored, const Content& content) {
    return Restorer{stored, content}.read(type, value, {}).map([&] { make_canonical(type, value); });
}

Payload::Payload(const Type& type, const void* value) : InlineValue(expect_fit(type), value) {
    make_canonical(type, bytes_.data());
}

bool Payload::fits(const Type& type) {
    return type.kind == Kind::structure && type.size <= max_bytes && !type.layout.has_container &&
           type.lifetime.construct != nullptr;
}

std::string Payload::text(const Content& content) const {
    const Type* type = content.payload_type(type_id_);
    if (type == nullptr)
        return type_id_ == 0 ? "nothing" : "#" + to_hex(type_id_);
    return type->fields.empty() ? type->name : type->name + " " + to_text(*type, data());
}

StoredValue Payload::to_stored(const Content& content) const {
    if (type_id_ == 0)
        return {};
    const Type* type = content.payload_type(type_id_);
    return type != nullptr ? store_value(*type, data(), content) : StoredValue{text(content)};
}

Result<Payload> Payload::from_stored(const StoredValue& stored, const Content& content) {
    if (stored.type.empty())
        return Payload();
    const Type* type = content.payload_type(name_id(stored.type));
    if (type == nullptr)
        return fail(format("the content knows no message, command or inform {}", json_quote(stored.type)));
    Payload payload(*type, nullptr);
    return restore_value(*type, payload.bytes_.data(), stored, content).map([&] { return payload; });
}

void Payload::write_canonical(CanonicalBytes& out) const {
    out.append_payload(type_id_, data());
}

} // namespace reprise::detail
