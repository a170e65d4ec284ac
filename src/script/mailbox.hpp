#pragma once

#include <reprise/script/scripts.hpp>

#include "script/program.hpp"

namespace reprise::script::detail {

/// A node within one instance.
struct InstanceNode {
    Instance instance;
    const CompiledNode* node = nullptr;
};

/// Carries messages from graphs to the world, and from the world to the states that listen. A message waits here until
/// no graph is running, so that none is disturbed half way through a pulse or an ending.
class Mailbox {
public:
    /// Lets graphs emit this type of message, and subscribes to it if any graph of the content listens.
    void bind(reprise::detail::Binder& binder, const MessageType& message);

    void emit(const Type& type, const void* message) const;
    /// Keeps a copy for `deliver_all`.
    void post(const Type& type, const void* message);
    [[nodiscard]] bool has_mail() const { return !waiting_.empty(); }
    /// Delivers the waiting messages in order, and those that graphs emit in answer.
    void deliver_all(Runtime& runtime);

private:
    /// Who can hear one type of message.
    struct Audience {
        const Type* type = nullptr;
        reprise::detail::Channel* channel = nullptr;
        bool everyone = false;               ///< Some listener takes such messages whoever they are about.
        std::vector<std::size_t> addressees; ///< The offsets of the fields that the other listeners go by.
    };
    struct Waiting {
        const Audience* audience;
        std::size_t offset; ///< In `bytes_`.
    };

    [[nodiscard]] const Audience& audience_of(const Type& type) const;
    void find_recipients(Runtime& runtime, Entity entity, const Type& type);
    void deliver(Runtime& runtime, Waiting message);

    std::vector<Audience> audiences_;
    std::vector<Waiting> waiting_;
    std::vector<std::byte> bytes_;
    std::vector<InstanceNode> recipients_;
};

} // namespace reprise::script::detail
