#include "capi/actors.hpp"

// What systems send: messages to each other, and cues, views and faults to the application.
namespace reprise::capi {

REPRISE_API reprise_status reprise_message_emit(reprise_context* context, reprise_type type, const void* message,
                                                uint32_t size) {
    return guard(__func__, [&] {
        const Grant& grant = Context::of(context).permissions().grant(REPRISE_ACCESS_EMIT, type_entry(type));
        detail::emit(*grant.channel, grant.type->value(message, size));
    });
}

REPRISE_API reprise_status reprise_message_pop(reprise_context* context, uint32_t access, void* message,
                                               uint32_t size) {
    return guard(__func__, [&] {
        const Bound& receiver = Context::of(context).permissions().at(access, REPRISE_ACCESS_RECEIVE);
        const TypeEntry& type = *receiver.declared->type;
        const bool is_short = is_short_actor_message(*type.type, size);
        if (!is_short)
            type.expect_size(size);
        if (message == nullptr && size != 0)
            refuse_null("message");
        const ByteQueue& waiting = *receiver.cell->rows<ByteQueue>();
        if (waiting.size() == 0)
            return false;
        if (is_short) {
            reprise_large_actor_message whole{};
            std::memcpy(&whole, waiting.data(), sizeof whole);
            *static_cast<reprise_actor_message*>(message) = {whole.actor, short_payload(whole.payload)};
        } else if (size != 0) {
            std::memcpy(message, waiting.data(), size);
        }
        // `pop_front` takes the message's last byte, and closes the gap if that is due.
        ByteQueue& queue = *receiver.cell->write_all<ByteQueue>();
        queue.taken += type.type->size - 1;
        queue.pop_front();
        return true;
    });
}

REPRISE_API reprise_status reprise_cue_emit(reprise_context* context, reprise_type type, const void* cue, uint32_t size,
                                            uint64_t key) {
    return guard(__func__, [&] {
        const Permissions& permissions = Context::of(context).permissions();
        const TypeEntry& declared = *permissions.grant(REPRISE_ACCESS_CUES, type_entry(type)).type;
        permissions.world.emit_cue(*declared.type, declared.value(cue, size), key);
    });
}

REPRISE_API reprise_status reprise_view_show(reprise_context* context, reprise_entity entity, reprise_type kind,
                                             uint64_t key) {
    return guard(__func__, [&] {
        const detail::WorldWriter world = Context::of(context).with(REPRISE_ACCESS_VIEWS).world;
        View view = world.next_view(*type_entry(kind).type, key);
        world.add(from_c(entity), detail::part_of(view));
    });
}

REPRISE_API reprise_status reprise_fault_report(reprise_context* context, const char* message) {
    return guard(__func__, [&] { Context::of(context).permissions().report(text_of(message, "message")); });
}

} // namespace reprise::capi
