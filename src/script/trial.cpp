#include "script/internal/trial.hpp"

#include <charconv>

#include <reprise/core/json.hpp>
#include <reprise/ecs.hpp>
#include <reprise/script/scripts.hpp>

namespace reprise::script::detail {
namespace {

struct Trial {
    Ref<Graph> graph;
    std::vector<TimedSetting> settings;
};

/// Starts the one instance, and writes its variables.
struct TrialHost {
    Immutable<Trial> trial;
    CurrentTick tick;
    Entities entities;
    Scripts scripts;
    Local<Instance> instance;

    void initialize() const { *instance = scripts.start(entities.create(), trial->graph); }
    void run() const {
        for (const auto& [when, setting] : trial->settings)
            if (when == *tick)
                scripts.set(instance.read(), setting);
    }
};
REPRISE_SYSTEM(TrialHost, trial, tick, entities, scripts, instance);

} // namespace

Result<TimedSetting> TimedSetting::parse(const Graph& graph, std::string_view text) {
    const std::size_t colon = text.find(':');
    const std::size_t equals = text.find('=');
    Tick tick = -1;
    const auto problem = [&](const std::string& cause) { return fail(json_quote(text) + ": " + cause); };
    if (equals == std::string_view::npos || colon > equals ||
        std::from_chars(text.data(), text.data() + colon, tick).ptr != text.data() + colon || tick < 0)
        return problem("expected TICK:VARIABLE=VALUE");
    const Result<Setting> setting = graph.setting(text.substr(colon + 1, equals - colon - 1), text.substr(equals + 1));
    if (!setting)
        return problem(setting.error().diagnostics[0].message);
    return TimedSetting{tick, *setting};
}

Result<World> start_trial(WorldOptions options, Ref<Graph> graph, std::vector<TimedSetting> settings) {
    return options.content.add("the trial", Trial{graph, std::move(settings)}).and_then([&](Ref<Trial>) {
        return World::create(Schedule().add<TrialHost, System>(), std::move(options));
    });
}

} // namespace reprise::script::detail
