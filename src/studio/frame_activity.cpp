#include <iterator>

#include "core/format.hpp"
#include "script/datum.hpp"
#include "studio/frame.hpp"

namespace reprise::studio {
namespace {

using reprise::detail::format;
using script::detail::InstanceView;
using script::detail::Pulse;

std::string variable_json(const script::detail::VariableView& variable) {
    return json_object({{"name", json_quote(variable.name)},
                        {"type", json_quote(script::detail::name_of(variable.type))},
                        {"value", json_quote(variable.value)},
                        {"writable", json_bool(variable.writable)}});
}

std::string pulse_json(const Pulse& pulse) {
    const Pulse::Ends ends = pulse.ends();
    return json_object({{"from", json_quote(format("{}.{}", ends.from, ends.output))},
                        {"to", json_quote(format("{}.{}", ends.to, ends.input))}});
}

/// Those that run, and those that ended on this tick, of which only the pulses are left.
void add_instances(const Frame& frame, Entity entity, std::vector<std::string>& written) {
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
        written.push_back(
            json_object({{"entity", owner_json(entity)},
                         {"name", json_quote(frame.name_of(entity))},
                         {"graph", json_quote(instance.graph)},
                         {"serial", std::to_string(instance.serial)},
                         {"ended", json_bool(index >= running)},
                         {"active", json_array(instance.active, [](const auto& node) { return json_quote(node.id); })},
                         {"pulses", json_array(pulses[instance.serial], pulse_json)},
                         {"variables", json_array(instance.variables, variable_json)}}));
    }
}

std::string commands_json(const Frame& frame, Entity entity, const actor::Actor& actor, Tick clock) {
    const auto seen = frame.activity.commands.find(entity);
    const std::span<const actor::Command> waiting = actor.commands();
    std::vector<actor::Command> all;
    if (seen != frame.activity.commands.end())
        std::copy_if(seen->second.begin(), seen->second.end(), std::back_inserter(all), [&](const actor::Command& one) {
            return std::none_of(waiting.begin(), waiting.end(),
                                [&](const actor::Command& other) { return same_command(one, other); });
        });
    const std::size_t left = all.size();
    all.insert(all.end(), waiting.begin(), waiting.end());
    return json_array(all, [&](const actor::Command& command) {
        return json_object({{"text", json_quote(command.payload.text(frame.world.content()))},
                            {"waits", json_bool(static_cast<std::size_t>(&command - all.data()) >= left)},
                            {"dueIn", std::to_string(std::int64_t{command.due} - clock)},
                            {"expiresIn", std::to_string(std::int64_t{command.expires} - clock)},
                            {"priority", std::to_string(command.priority)}});
    });
}

std::string actor_json(const Frame& frame, Entity entity) {
    const fsm::detail::StoredMachine machine = frame.world.find<fsm::Machine>(entity)->to_stored(frame.world.content());
    const reprise::detail::Clock& own_clock = WorldCore::of(frame.world).roster.clock(entity.index);
    const Tick clock = own_clock.read_on(frame.tick);
    const auto layer_json = [](const fsm::detail::StoredLayer& layer) {
        return json_array(layer.states, [](const fsm::detail::StoredState& state) { return json_quote(state.name); });
    };
    const Tick entered = machine.stack.empty() ? clock : machine.stack.back().states.back().timer.entered;
    const actor::Actor* actor = frame.world.find<actor::Actor>(entity);
    return json_object({{"entity", owner_json(entity)},
                        {"name", json_quote(frame.name_of(entity))},
                        {"stack", json_array(machine.stack, layer_json)},
                        {"ticksInState", std::to_string(std::max(clock - entered, 0))},
                        {"frozen", json_bool(own_clock.frozen_on(frame.tick))},
                        {"commands", actor != nullptr ? commands_json(frame, entity, *actor, clock) : "null"}});
}

std::span<const Lanes::Span> spans_shown(const Frame& frame, const Lanes::Lane& lane) {
    const auto begin = std::partition_point(lane.spans.begin(), lane.spans.end(), [&](const Lanes::Span& span) {
        return span.to < frame.request.lanes_from;
    });
    return {begin, std::partition_point(begin, lane.spans.end(),
                                        [&](const Lanes::Span& span) { return span.from <= frame.request.lanes_to; })};
}

std::string lane_json(const Frame& frame, const Lanes::Lane& lane, bool is_other) {
    return json_object({{"entity", owner_json(lane.entity)},
                        {"name", json_quote(frame.name_of(lane.entity))},
                        {"graph", json_quote(lane.graph)},
                        {"node", json_quote(lane.node)},
                        {"isOther", json_bool(is_other)},
                        {"spans", json_array(spans_shown(frame, lane), [](const Lanes::Span& span) {
                             return format("[{},{},{}]", span.from, span.to, json_quote(span.name));
                         })}});
}

} // namespace

std::string graphs_json(const Frame& frame) {
    std::vector<std::string> written;
    if (frame.selected)
        add_instances(frame, frame.selected, written);
    for (const Entity entity : frame.featured)
        if (entity != frame.selected)
            add_instances(frame, entity, written);
    return json_array(written, std::identity());
}

std::string actors_json(const Frame& frame) {
    std::vector<Entity> actors = frame.featured;
    std::erase_if(actors, [&](Entity entity) { return frame.world.find<fsm::Machine>(entity) == nullptr; });
    return json_array(actors, [&](Entity entity) { return actor_json(frame, entity); });
}

// The machines of all featured entities, each with the other run's beneath it, and then the selected entity's nodes.
std::string lanes_json(const Frame& frame) {
    constexpr std::size_t most = 64;
    std::vector<std::string> written;
    for (const Entity entity : frame.featured)
        for (const Playback* playback : {&frame.session.run(), frame.session.other()})
            if (playback != nullptr)
                for (const Lanes::Lane* lane : playback->lanes().of(entity))
                    if (lane->graph.empty())
                        written.push_back(lane_json(frame, *lane, playback == frame.session.other()));
    for (const Lanes::Lane* lane : frame.session.run().lanes().of(frame.selected))
        if (!lane->graph.empty() && written.size() < most && !spans_shown(frame, *lane).empty())
            written.push_back(lane_json(frame, *lane, false));
    return json_array(written, std::identity());
}

std::string log_json(const Frame& frame) {
    constexpr std::size_t most = 80;
    constexpr std::array<std::string_view, 3> kinds{"cue", "log", "fault"};
    const Playback& run = frame.session.run();
    const std::span<const LogEntry> past = run.log(run.first(), frame.tick);
    return json_array(past.last(std::min(past.size(), most)), [&](const LogEntry& entry) {
        return json_object({{"tick", std::to_string(entry.tick)},
                            {"kind", json_quote(kinds[static_cast<std::size_t>(entry.kind)])},
                            {"text", json_quote(entry.text)}});
    });
}

} // namespace reprise::studio
