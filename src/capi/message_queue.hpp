#pragma once

#include <reprise/core/type.hpp>

namespace reprise::capi {

/// A receiver's queue for a type that is known only at run time. Hashes and files cannot tell it from a `Queue<M>`.
class MessageQueue {
public:
    explicit MessageQueue(const Type& message);
    MessageQueue(const MessageQueue&) = delete;
    MessageQueue& operator=(const MessageQueue&) = delete;

    /// The type of the cell that holds the messages.
    [[nodiscard]] const Type& type() const { return type_; }
    /// Adds a message to a cell, and says whether there was room.
    [[nodiscard]] detail::Callback<bool(void* queue, const void* message)> pusher() const;
    [[nodiscard]] static bool empty(const void* queue);
    /// Precondition of both: it is not empty.
    void peek(const void* queue, void* message) const;
    void pop(void* queue, void* message) const;

private:
    Type type_;
};

} // namespace reprise::capi
