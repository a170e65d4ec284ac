#include "capi/message_queue.hpp"

#include <reprise/ecs/messages.hpp>

namespace reprise::capi {
namespace {

using ByteQueue = detail::Queue<std::uint8_t>;

const Type& message_of(const void* context) {
    return *static_cast<const Type*>(context);
}

detail::Runs waiting_messages(const void* message, const void* queue) {
    const ByteQueue& bytes = *static_cast<const ByteQueue*>(queue);
    return {detail::Run{bytes.data(), bytes.size() / message_of(message).size}};
}

void* append_message(const void* message, void* queue) {
    constexpr std::size_t most_bytes = std::size_t{1} << 29U; // With those already taken, still within a container.
    const Type& type = message_of(message);
    ByteQueue& bytes = *static_cast<ByteQueue*>(queue);
    if (bytes.size() / type.size >= Receiver<Created>::capacity || bytes.size() + type.size > most_bytes)
        return nullptr;
    const std::size_t end = bytes.items.size();
    bytes.items.resize(end + type.size);
    void* added = &bytes.items[end];
    type.lifetime.construct(added);
    return added;
}

bool push_message(const void* type, void* queue, const void* message) {
    void* added = append_message(type, queue);
    if (added != nullptr)
        std::memcpy(added, message, message_of(type).size);
    return added != nullptr;
}

} // namespace

MessageQueue::MessageQueue(const Type& message) : type_(type_of<ByteQueue>()) {
    type_.name = "list<" + message.name + ">";
    type_.element = &message;
    type_.list.runs = {&waiting_messages, &message};
    type_.list.append = {&append_message, &message};
    type_ = detail::completed(std::move(type_));
}

detail::Callback<bool(void*, const void*)> MessageQueue::pusher() const {
    return {&push_message, type_.element};
}

bool MessageQueue::empty(const void* queue) {
    return static_cast<const ByteQueue*>(queue)->size() == 0;
}

void MessageQueue::peek(const void* queue, void* message) const {
    std::memcpy(message, static_cast<const ByteQueue*>(queue)->data(), type_.element->size);
}

void MessageQueue::pop(void* queue, void* message) const {
    ByteQueue& bytes = *static_cast<ByteQueue*>(queue);
    if (message != nullptr)
        peek(queue, message);
    bytes.taken += type_.element->size - 1;
    bytes.pop_front();
}

} // namespace reprise::capi
