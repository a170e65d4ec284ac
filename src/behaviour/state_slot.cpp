#include <reprise/behaviour/detail/state_slot.hpp>
#include <reprise/core/value.hpp>

#include "core/internal/canonical_bytes.hpp"
#include "core/internal/plain_value.hpp"

namespace reprise::detail {

StateSlot::StateSlot(const Type& type, const void* initial) : type_(&type), initial_(type.size) {
    REPRISE_EXPECTS(!type.layout.has_container, "the fields of a state, an action or a node hold no container");
    Value value = initial != nullptr ? Value(type, initial) : Value(type);
    detail::make_canonical(type, value.data());
    std::memcpy(initial_.data(), value.data(), type.size);
}

std::size_t StateSlot::place(std::size_t offset) {
    constexpr std::size_t alignment = 8;
    offset_ = (offset + alignment - 1) / alignment * alignment;
    return end();
}

void StateSlot::make_canonical(std::uint8_t* bytes) const {
    detail::make_canonical(*type_, in(bytes));
}

void StateSlot::write_canonical(const std::uint8_t* bytes, CanonicalBytes& out) const {
    out.append(*type_, in(bytes));
}

StoredValue StateSlot::to_stored(const std::uint8_t* bytes, const Content& content, Names names) const {
    return store_value(*type_, in(bytes), content, names);
}

Result<> StateSlot::from_stored(std::uint8_t* bytes, const StoredValue& stored, const Content& content) const {
    construct(bytes);
    return restore_value(*type_, in(bytes), stored, content);
}

} // namespace reprise::detail
