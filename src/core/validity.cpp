#include "core/internal/validity.hpp"

#include <algorithm>

#include "core/internal/field_path.hpp"
#include "core/internal/format.hpp"
#include "core/internal/reflect.hpp"

namespace reprise::detail {
namespace {

/// On failure, `path` leads from `value` to the part that was refused.
Result<> admit_part(const Type& type, void* value, const Content& content, std::string& path) {
    if (!has_parts(type)) {
        if (is_possible_number(type, value))
            return {};
        return fail(format("{} is an impossible value for {}", to_text(type, value), name_with_range(type)));
    }
    const Parts parts(type, value);
    for (std::size_t index = 0; index < parts.size(); ++index) {
        if (Result<> part = admit_part(parts.type(index), const_cast<void*>(parts[index]), content, path); !part) {
            path = join_path(parts.name(index), path);
            return part;
        }
    }
    if (type.stored.type == nullptr)
        return {};
    const Value form = stored_value(type, value, content);
    return is_stored_as_name(type) ? store_name(type, value, *form.as<std::string>(), content)
                                   : type.stored.restore(value, form.data(), content);
}

} // namespace

IntegerRange integer_range(const Type& type) {
    const bool is_signed = has_sign(type);
    const std::size_t bits = type.kind == Kind::boolean ? 1 : 8 * type.size - (is_signed ? 1 : 0);
    const std::int64_t most = bits < 63 ? (std::int64_t{1} << bits) - 1 : INT64_MAX;
    return {std::max(is_signed ? -most - 1 : 0, type.least), std::min(most, type.most)};
}

bool store_integer(const Type& type, void* value, std::uint64_t bits, bool negative) {
    const auto number = static_cast<std::int64_t>(bits);
    const auto [least, most] = integer_range(type);
    const bool is_beyond_int64 = number < 0 && !negative;
    if (is_beyond_int64 ? has_sign(type) || type.size < sizeof bits : number < least || number > most)
        return false;
    std::memcpy(value, &bits, type.size);
    return true;
}

bool is_possible_number(const Type& type, const void* value) {
    if (type.kind == Kind::floating)
        return (load_float_bits(type, value) & double_exponent_bits) != double_exponent_bits;
    if (type.kind == Kind::enumeration)
        return enumerator_of(type, value) != nullptr;
    const std::uint64_t bits = load_integer(type, value);
    std::uint64_t unused = 0;
    return store_integer(type, &unused, bits, has_sign(type) && static_cast<std::int64_t>(bits) < 0);
}

Result<> store_enumerator(const Type& type, void* value, std::string_view name) {
    const Enumerator* named = find_named(type.enumerators, name);
    if (named == nullptr)
        return fail(
            format("{} has no value {}{}", type.name, in_quotes(name), suggestion(name, names_of(type.enumerators))));
    std::memcpy(value, &named->value, type.size);
    return {};
}

Result<> store_name(const Type& type, void* value, const std::string& name, const Content& content) {
    // Saves write `#` and an id for a `Ref` to content that was never added. Code that follows such a `Ref` throws.
    if (name.starts_with('#'))
        return fail(format("the content has no {}", in_quotes(name)));
    return type.stored.restore(value, &name, content);
}

Result<> admit_value(const Type& type, void* value, const Content& content) {
    std::string path;
    const Result<> admitted = admit_part(type, value, content, path);
    return admitted ? admitted : fail(format("{}: {}", join_path(type.name, path), admitted.error().text()));
}

} // namespace reprise::detail
