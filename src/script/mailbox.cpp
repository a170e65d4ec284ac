#include "script/mailbox.hpp"

#include <set>

#include "script/run.hpp"

namespace reprise::script::detail {

void Mailbox::bind(Binder& binder, const MessageType& message) {
    Audience& audience = audiences_.emplace_back(Audience{message.type, &binder.channel(*message.type)});
    std::set<std::size_t> addressees;
    for (const Content::Item& item : binder.content().items()) {
        const Graph* graph = binder.content().find(Ref<Graph>(item.name));
        for (const Listener& listener : graph != nullptr ? graph->program().listeners : std::vector<Listener>()) {
            if (listener.message == message.type && listener.addressee)
                addressees.insert(*listener.addressee);
            else if (listener.message == message.type)
                audience.everyone = true;
        }
    }
    audience.addressees.assign(addressees.begin(), addressees.end());
    if (audience.everyone || !addressees.empty())
        binder.reaction(*message.type, message.react);
}

const Mailbox::Audience& Mailbox::audience_of(const Type& type) const {
    const auto found =
        std::find_if(audiences_.begin(), audiences_.end(), [&](const Audience& known) { return known.type == &type; });
    REPRISE_EXPECTS(found != audiences_.end(), "a graph runs with the library that it was compiled with");
    return *found;
}

void Mailbox::emit(const Type& type, const void* message) const {
    reprise::detail::emit(*audience_of(type).channel, message);
}

void Mailbox::post(const Type& type, const void* message) {
    waiting_.push_back({&audience_of(type), bytes_.size()});
    const auto* bytes = static_cast<const std::byte*>(message);
    bytes_.insert(bytes_.end(), bytes, bytes + type.size);
}

void Mailbox::deliver_all(Runtime& runtime) {
    constexpr std::size_t most_messages = 65536;
    for (std::size_t next = 0; next != waiting_.size() && next != most_messages;)
        deliver(runtime, waiting_[next++]);
    if (waiting_.size() > most_messages)
        runtime.world.fault(
            format("graphs keep answering messages with messages; those after {} were dropped", most_messages));
    waiting_.clear();
    bytes_.clear();
}

void Mailbox::find_recipients(Runtime& runtime, Entity entity, const Type& type) {
    if (const Instances* instances = runtime.find(entity))
        for (const InstanceState& instance : instances->all)
            for (const Listener& listener : runtime.program_of(instance.graph).listeners)
                if (listener.message == &type && instance.records()[listener.node->slot].phase == Phase::active)
                    recipients_.push_back({{entity, instance.serial}, listener.node});
}

// The recipients are listed before any of them runs, so that a state does not hear the message that began it. If all
// listeners go by a field, only the entities that the message names are visited, each of them once.
void Mailbox::deliver(Runtime& runtime, Waiting message) {
    const Audience& audience = *message.audience;
    recipients_.clear();
    if (audience.everyone) {
        runtime.each_entity([&](Entity entity) { find_recipients(runtime, entity, *audience.type); });
    } else {
        const auto addressee = [&](std::size_t offset) {
            Entity entity;
            std::memcpy(static_cast<void*>(&entity), &bytes_[message.offset + offset], sizeof entity);
            return entity;
        };
        for (auto at = audience.addressees.begin(); at != audience.addressees.end(); ++at)
            if (std::none_of(audience.addressees.begin(), at,
                             [&](std::size_t other) { return addressee(other) == addressee(*at); }))
                find_recipients(runtime, addressee(*at), *audience.type);
    }
    for (const InstanceNode recipient : recipients_)
        if (std::optional<Run> run = Run::find(runtime, recipient.instance))
            recipient.node->hear(*run, &bytes_[message.offset]);
}

} // namespace reprise::script::detail
