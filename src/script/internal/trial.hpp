#pragma once

#include <reprise/script/scripts.hpp>

// One graph, run alone on one entity: for `reprise graph run` and the studio.
namespace reprise::script::detail {

/// A write to a variable, before the graph's turn on a tick.
struct TimedSetting {
    Tick tick = 0;
    std::uint64_t variable = 0;
    ValueType type = ValueType::boolean;
    std::array<std::uint8_t, max_text + 1> bytes{};

    /// Reads `TICK:VARIABLE=VALUE`. A failure's message starts with the text in quotes.
    [[nodiscard]] static Result<TimedSetting> parse(const Graph& graph, std::string_view text);
    void apply(const Scripts& scripts, Instance instance) const;
};

/// The world of a trial, before its first tick. Precondition: `graph` is in the content of `options`.
[[nodiscard]] Result<World> start_trial(WorldOptions options, Ref<Graph> graph, std::vector<TimedSetting> settings);

} // namespace reprise::script::detail
