#include "script/temporaries.hpp"

#include "core/internal/reflect.hpp"

namespace reprise::script::detail {

Temporaries::Temporaries(Stack& stack, std::span<const Value> initial) : stack_(&stack), first_(stack.used) {
    for (const Value& value : initial)
        of(*value.type(), value.data());
}

Temporaries::~Temporaries() {
    while (stack_->used > first_) {
        Slot& slot = stack_->slots[--stack_->used];
        reprise::detail::destroy_value(*slot.type, slot.memory.data());
    }
}

void* Temporaries::of(const Type& type, const void* from) {
    std::deque<Slot>& slots = stack_->slots;
    for (std::size_t index = first_; index < stack_->used; ++index)
        if (slots[index].type == &type)
            return slots[index].memory.data();
    if (stack_->used == slots.size())
        slots.emplace_back();
    Slot& slot = slots[stack_->used++];
    slot.type = &type;
    slot.memory.resize(type.size / sizeof(Slot::Chunk) + 1);
    if (from != nullptr)
        type.lifetime.copy(slot.memory.data(), from);
    else
        type.lifetime.construct(slot.memory.data());
    return slot.memory.data();
}

Entity Temporaries::create(const reprise::detail::WorldWriter& world, const Type* view, std::uint64_t key) {
    if (view != nullptr)
        *static_cast<View*>(of(type_of<View>())) = world.next_view(*view, key);
    stack_->parts.clear();
    for (std::size_t index = 0; index < stack_->used - first_; ++index)
        stack_->parts.push_back(part(index));
    return world.create(stack_->parts);
}

reprise::detail::Part Temporaries::part(std::size_t index) const {
    Slot& slot = stack_->slots[first_ + index];
    return {slot.type, &slot, [](void* to, void* from) {
                const Slot& original = *static_cast<const Slot*>(from);
                original.type->lifetime.copy(to, original.memory.data());
            }};
}

} // namespace reprise::script::detail
