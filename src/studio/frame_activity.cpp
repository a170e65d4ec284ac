#include <iterator>

#include "studio/frame.hpp"

namespace reprise::studio {
namespace {

using script::detail::InstanceView;
using script::detail::Pulse;

JsonOutput variable_json(const script::detail::VariableView& variable) {
    return json_record({{"name", variable.name},
                        {"type", script::detail::name_of(variable.type)},
                        {"value", variable.value},
                        {"writable", variable.writable}});
}

JsonOutput pulse_json(const Pulse& pulse) {
    const Pulse::Ends ends = pulse.ends();
    return {{"from", format("{}.{}", ends.from, ends.output)}, {"to", format("{}.{}", ends.to, ends.input)}};
}

/// Adds the entity's running instances, and those that ended on this tick, of which only the pulses are left.
void add_instances(const Frame& frame, Entity entity, JsonOutput& written) {
    constexpr std::size_t most_pulses = 500;
    std::vector<InstanceView> instances = script::detail::inspect(frame.world, entity);
    const std::size_t running = instances.size();
    std::map<std::uint32_t, std::vector<Pulse>> pulses;
    for (const Pulse& pulse : frame.activity.pulses) {
        if (pulse.instance.entity != entity)
            continue;
        std::vector<Pulse>& own = pulses[pulse.instance.serial];
        const auto is_its = [&](const InstanceView& instance) { return instance.serial == pulse.instance.serial; };
        if (own.empty() && std::none_of(instances.begin(), instances.end(), is_its))
            instances.push_back({pulse.ends().graph, pulse.instance.serial});
        if (own.size() < most_pulses)
            own.push_back(pulse);
    }
    for (std::size_t index = 0; index < instances.size(); ++index) {
        const InstanceView& instance = instances[index];
        written.push_back({{"entity", owner_id(entity)},
                           {"name", frame.name_of(entity)},
                           {"graph", instance.graph},
                           {"serial", instance.serial},
                           {"ended", index >= running},
                           {"active", json_list(instance.active, [](const auto& node) { return node.id; })},
                           {"pulses", json_list(pulses[instance.serial], pulse_json)},
                           {"variables", json_list(instance.variables, variable_json)}});
    }
}

/// Lists the commands that left the actor's buffer on this tick, and then those that still wait in it.
JsonOutput commands_json(const Frame& frame, Entity entity, const actor::Actor& actor, Tick clock) {
    const auto seen = frame.activity.commands.find(entity);
    const std::span<const actor::Command> waiting = actor.commands();
    std::vector<actor::Command> all;
    if (seen != frame.activity.commands.end())
        std::copy_if(seen->second.begin(), seen->second.end(), std::back_inserter(all),
                     [&](const actor::Command& one) { return !has_command(waiting, one); });
    const std::size_t taken = all.size();
    all.insert(all.end(), waiting.begin(), waiting.end());
    return json_list(all, [&](const actor::Command& command) {
        return JsonOutput{{"text", command.payload.text(frame.world.content())},
                          {"waits", static_cast<std::size_t>(&command - all.data()) >= taken},
                          {"dueIn", std::int64_t{command.due} - clock},
                          {"expiresIn", std::int64_t{command.expires} - clock},
                          {"priority", command.priority}};
    });
}

JsonOutput actor_json(const Frame& frame, Entity entity) {
    const fsm::detail::StoredMachine machine = frame.world.find<fsm::Machine>(entity)->to_shown(frame.world.content());
    const reprise::detail::Clock& own_clock = WorldReader(frame.world).clock(entity);
    const Tick clock = own_clock.read_on(frame.tick);
    const auto layer_json = [](const fsm::detail::StoredLayer& layer) {
        return json_list(layer.states, [](const fsm::detail::StoredState& state) { return state.name; });
    };
    const Tick entered = machine.stack.empty() ? clock : machine.stack.back().states.back().timer.entered;
    const actor::Actor* actor = frame.world.find<actor::Actor>(entity);
    return {{"entity", owner_id(entity)},
            {"name", frame.name_of(entity)},
            {"stack", json_list(machine.stack, layer_json)},
            {"ticksInState", std::max(clock - entered, 0)},
            {"frozen", own_clock.frozen_on(frame.tick)},
            {"commands", actor != nullptr ? commands_json(frame, entity, *actor, clock) : JsonOutput()}};
}

std::span<const Lanes::Span> spans_in_view(const Frame& frame, const Lanes::Lane& lane) {
    const auto begin = std::partition_point(lane.spans.begin(), lane.spans.end(), [&](const Lanes::Span& span) {
        return span.to < frame.request.lanes_from;
    });
    return {begin, std::partition_point(begin, lane.spans.end(),
                                        [&](const Lanes::Span& span) { return span.from <= frame.request.lanes_to; })};
}

JsonOutput lane_json(const Frame& frame, const Lanes::Lane& lane, bool is_other) {
    return {{"entity", owner_id(lane.entity)},
            {"name", frame.name_of(lane.entity)},
            {"graph", lane.graph},
            {"node", lane.node},
            {"isOther", is_other},
            {"spans", json_list(spans_in_view(frame, lane), [](const Lanes::Span& span) {
                 return JsonOutput::array({span.from, span.to, span.name});
             })}};
}

} // namespace

JsonOutput graphs_json(const Frame& frame) {
    JsonOutput written = JsonOutput::array();
    if (frame.selected)
        add_instances(frame, frame.selected, written);
    for (const Entity entity : frame.featured)
        if (entity != frame.selected)
            add_instances(frame, entity, written);
    return written;
}

JsonOutput actors_json(const Frame& frame) {
    std::vector<Entity> actors = frame.featured;
    std::erase_if(actors, [&](Entity entity) { return frame.world.find<fsm::Machine>(entity) == nullptr; });
    return json_list(actors, [&](Entity entity) { return actor_json(frame, entity); });
}

// The machines of all featured entities, each with the other run's beneath it, and then the selected entity's nodes.
JsonOutput lanes_json(const Frame& frame) {
    constexpr std::size_t most = 64;
    JsonOutput written = JsonOutput::array();
    for (const Entity entity : frame.featured)
        for (const Playback* playback : {&frame.session.playback(), frame.session.other()})
            if (playback != nullptr)
                for (const Lanes::Lane* lane : playback->lanes().of(entity))
                    if (lane->graph.empty())
                        written.push_back(lane_json(frame, *lane, playback == frame.session.other()));
    for (const Lanes::Lane* lane : frame.session.playback().lanes().of(frame.selected))
        if (!lane->graph.empty() && written.size() < most && !spans_in_view(frame, *lane).empty())
            written.push_back(lane_json(frame, *lane, false));
    return written;
}

JsonOutput log_json(const Frame& frame) {
    constexpr std::size_t most = 80;
    constexpr std::array<std::string_view, 3> kinds{"cue", "log", "fault"};
    const Playback& run = frame.session.playback();
    const std::span<const LogEntry> past = run.log(run.first(), frame.tick);
    return json_list(past.last(std::min(past.size(), most)), [&](const LogEntry& entry) {
        return JsonOutput{
            {"tick", entry.tick}, {"kind", kinds[static_cast<std::size_t>(entry.kind)]}, {"text", entry.text}};
    });
}

} // namespace reprise::studio
