#include "script/internal/trial.hpp"

#include <reprise/ecs.hpp>

#include "core/internal/parse_integer.hpp"
#include "script/program.hpp"

namespace reprise::script::detail {
namespace {

struct Trial {
    Ref<Graph> graph;
    std::vector<TimedSetting> settings;

    [[nodiscard]] std::uint64_t content_hash() const {
        std::uint64_t hash = graph.id();
        for (const TimedSetting& setting : settings)
            hash = hash_bytes(format("{} {} {}", setting.tick, setting.variable,
                                     print(setting.type, load(setting.type, setting.bytes.data()))),
                              hash);
        return hash;
    }
};

/// Starts the one instance, and writes its variables.
struct TrialDriver {
    Immutable<Trial> trial;
    CurrentTick tick;
    Entities entities;
    Scripts scripts;
    Local<Instance> instance;

    void initialize() const { *instance = scripts.start(entities.create(), trial->graph); }
    void run() const {
        for (const TimedSetting& setting : trial->settings)
            if (setting.tick == *tick)
                setting.apply(scripts, instance.read());
    }
};
REPRISE_SYSTEM(TrialDriver, trial, tick, entities, scripts, instance);

} // namespace

Result<TimedSetting> TimedSetting::parse(const Graph& graph, std::string_view text) {
    const std::size_t colon = text.find(':');
    const std::size_t equals = text.find('=');
    const Tick tick = reprise::detail::parse_integer<Tick>(text.substr(0, colon)).value_or(-1);
    const auto problem = [&](const std::string& cause) { return fail(json_quote(text) + ": " + cause); };
    if (equals == std::string_view::npos || colon > equals || tick < 0)
        return problem("expected TICK:VARIABLE=VALUE");
    const Result<const VariableSpec*> found =
        graph.program().variable_named(text.substr(colon + 1, equals - colon - 1));
    if (const std::string refusal = found ? graph.program().refusal(**found, true) : found.error().text();
        !refusal.empty())
        return problem(refusal);
    const VariableSpec& variable = **found;
    TimedSetting setting{tick, variable.id, variable.type};
    if (const Result<> read = scan(variable.type, setting.bytes, text.substr(equals + 1)); !read)
        return problem(
            format("variable {} is {}: {}", json_quote(variable.name), name_of(variable.type), read.error().text()));
    return setting;
}

void TimedSetting::apply(const Scripts& scripts, Instance instance) const {
    static_cast<void>(scripts.write(instance, variable, type, load(type, bytes.data())));
}

Result<World> start_trial(WorldOptions options, Ref<Graph> graph, std::vector<TimedSetting> settings) {
    return options.content.add("the trial", Trial{graph, std::move(settings)}).and_then([&](Ref<Trial>) {
        return World::create(Schedule().add<TrialDriver, System>(), std::move(options));
    });
}

} // namespace reprise::script::detail
