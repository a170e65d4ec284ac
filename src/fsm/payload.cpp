#include <reprise/core/json.hpp>

#include "core/canonical_bytes.hpp"
#include "fsm/plain_value.hpp"

namespace reprise::fsm {

Payload::Payload(const Type& type, const void* value) : type_id_(type.id) {
    REPRISE_EXPECTS(fits(type), "a payload is a structure of at most 128 bytes, without containers");
    if (value != nullptr)
        std::memcpy(bytes_.data(), value, type.size);
    else
        type.lifetime.construct(bytes_.data());
    detail::make_canonical(type, bytes_.data());
}

bool Payload::fits(const Type& type) {
    return type.kind == Kind::structure && type.size <= max_bytes && !type.layout.has_container &&
           type.lifetime.construct != nullptr;
}

std::string Payload::text(const Content& content) const {
    const Type* type = detail::find_type(content, type_id_);
    if (type == nullptr)
        return type_id_ == 0 ? "nothing" : "#" + to_hex(type_id_);
    return type->fields.empty() ? type->name : type->name + " " + to_text(*type, data());
}

detail::StoredValue Payload::to_stored(const Content& content) const {
    if (type_id_ == 0)
        return {};
    const Type* type = detail::find_type(content, type_id_);
    return type != nullptr ? detail::store_value(*type, data(), content) : detail::StoredValue{text(content)};
}

Result<Payload> Payload::from_stored(const detail::StoredValue& stored, const Content& content) {
    if (stored.type.empty())
        return Payload();
    const Type* type = detail::find_type(content, name_id(stored.type));
    if (type == nullptr)
        return fail(detail::format("the content knows no message, command or inform {}", json_quote(stored.type)));
    Payload payload(*type, nullptr);
    return detail::restore_value(*type, payload.bytes_.data(), stored, content).map([&] { return payload; });
}

// As in the digest, a type that the content does not know counts by its id alone.
void Payload::write_canonical(reprise::detail::CanonicalBytes& out) const {
    out.append_plain(type_id_);
    if (const Type* type = out.type_with_id(type_id_, detail::find_type))
        out.append(*type, data());
}

} // namespace reprise::fsm
