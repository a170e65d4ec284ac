#include "core/internal/plain_value.hpp"

#include "core/internal/canonical_bytes.hpp"
#include "core/internal/format.hpp"
#include "core/internal/reflect.hpp"

namespace reprise::detail {
namespace {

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

StoredValue Payload::to_stored(const Content& content, Names names) const {
    if (type_id_ == 0)
        return {};
    const Type* type = content.payload_type(type_id_);
    return type != nullptr ? store_value(*type, data(), content, names) : StoredValue{text(content)};
}

Result<Payload> Payload::from_stored(const StoredValue& stored, const Content& content) {
    if (stored.type.empty())
        return Payload();
    const Type* type = content.payload_type(name_id(stored.type));
    if (type == nullptr)
        return fail(format("the content knows no message, command or inform {0}. If it was renamed, write "
                           "REPRISE_CHANGES(NEW_NAME, was({0}));",
                           json_quote(stored.type)));
    Payload payload(*type, nullptr);
    return restore_value(*type, payload.bytes_.data(), stored, content).map([&] { return payload; });
}

void Payload::write_canonical(CanonicalBytes& out) const {
    out.append_payload(type_id_, data());
}

} // namespace reprise::detail
