#include <reprise/core/json.hpp>
#include <reprise/fsm/compact_payload.hpp>
#include <reprise/state/detail/heap.hpp>

#include "core/canonical_bytes.hpp"
#include "fsm/plain_value.hpp"

namespace reprise::fsm {
namespace {

// As in the digest, a type that the content does not know counts by its id alone.
void append_payload(reprise::detail::CanonicalBytes& out, std::uint64_t type_id, const void* value) {
    out.append_plain(type_id);
    if (const Type* type = out.type_with_id(type_id, detail::find_type))
        out.append(*type, value);
}

} // namespace

Payload::Payload(const Type& type, const void* value) : Payload() {
    type_id_ = type.id;
    size_ = type.size;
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

void Payload::write_canonical(reprise::detail::CanonicalBytes& out) const {
    append_payload(out, type_id_, data());
}

// The block is never written again, so it needs no journal of its own.
void CompactPayload::take_large(const Payload& payload) {
    const Payload* copy = ::new (reprise::detail::allocate_block(sizeof payload, nullptr).data) Payload(payload);
    bytes_ = {};
    std::memcpy(bytes_.data(), static_cast<const void*>(&copy), sizeof(void*));
    type_id_ = payload.type_id_;
    size_ = static_cast<std::uint8_t>(payload.size_);
}

void CompactPayload::release_large() {
    reprise::detail::release_block(const_cast<Payload*>(large()));
    size_ = 0;
}

detail::StoredValue CompactPayload::to_stored(const Content& content) const {
    return Payload(*this).to_stored(content);
}

Result<CompactPayload> CompactPayload::from_stored(const detail::StoredValue& stored, const Content& content) {
    return Payload::from_stored(stored, content).map([](const Payload& payload) { return CompactPayload(payload); });
}

void CompactPayload::write_canonical(reprise::detail::CanonicalBytes& out) const {
    append_payload(out, type_id_, data());
}

} // namespace reprise::fsm
