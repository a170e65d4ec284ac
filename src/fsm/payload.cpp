#include <reprise/fsm/compact_payload.hpp>
#include <reprise/state/detail/heap.hpp>

#include "core/internal/canonical_bytes.hpp"

namespace reprise::fsm {

// The block is never written again, so it needs no journal of its own.
void CompactPayload::take_large(const Payload& payload) {
    size_ = 0; // If the allocation throws, this must not seem to own a block.
    const Payload* copy = ::new (reprise::detail::allocate_block(sizeof payload, nullptr).data) Payload(payload);
    bytes_ = {};
    std::memcpy(bytes_.data(), static_cast<const void*>(&copy), sizeof(void*));
    size_ = payload.size();
}

void CompactPayload::release_large() {
    reprise::detail::release_block(const_cast<Payload*>(large()));
    size_ = 0;
}

reprise::detail::StoredValue CompactPayload::to_stored(const Content& content) const {
    return Payload(*this).to_stored(content);
}

reprise::detail::StoredValue CompactPayload::to_shown(const Content& content) const {
    return Payload(*this).to_shown(content);
}

Result<CompactPayload> CompactPayload::from_stored(const reprise::detail::StoredValue& stored, const Content& content) {
    return Payload::from_stored(stored, content).map([](const Payload& payload) { return CompactPayload(payload); });
}

void CompactPayload::write_canonical(reprise::detail::CanonicalBytes& out) const {
    out.append_payload(type_id_, data());
}

} // namespace reprise::fsm

// The header declares this as compiled, so that games need not instantiate it.
template const reprise::Type& reprise::type_of<reprise::fsm::CompactPayload>();
