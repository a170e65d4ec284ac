#pragma once

#include <reprise/ecs/world.hpp>
#include <reprise/script/graph.hpp>

// One graph, run alone on one entity: for `reprise graph run` and the studio.
namespace reprise::script::detail {

/// A write to a variable, before the graph's turn on a tick.
struct TimedSetting {
    Tick tick = 0;
    Setting setting;

    /// Reads `TICK:VARIABLE=VALUE`. A failure's message starts with the text in quotes.
    [[nodiscard]] static Result<TimedSetting> parse(const Graph& graph, std::string_view text);
};

/// The world of a trial, before its first tick. Precondition: `graph` is in the content of `options`.
[[nodiscard]] Result<World> start_trial(WorldOptions options, Ref<Graph> graph, std::vector<TimedSetting> settings);

} // namespace reprise::script::detail
