#include <charconv>

#include <reprise/ecs.hpp>
#include <reprise/script.hpp>

#include "actions.hpp"
#include "content_file.hpp"
#include "output.hpp"

namespace reprise::tool {
namespace {

struct Trial {
    Ref<script::Graph> graph;
    std::vector<std::pair<Tick, script::Setting>> settings;
};

/// Starts the one instance, and writes its variables.
struct TrialHost {
    Immutable<Trial> trial;
    CurrentTick tick;
    Entities entities;
    script::Scripts scripts;
    Local<script::Instance> instance;

    void initialize() const { *instance = scripts.start(entities.create(), trial->graph); }
    void run() const {
        for (const auto& [when, setting] : trial->settings)
            if (when == *tick)
                scripts.set(instance.read(), setting);
    }
};
REPRISE_SYSTEM(TrialHost, trial, tick, entities, scripts, instance);

Result<> add_setting(Trial& trial, const script::Graph& graph, std::string_view text) {
    const std::size_t colon = text.find(':');
    const std::size_t equals = text.find('=');
    Tick tick = -1;
    const auto problem = [&](const std::string& cause) { return fail("--set " + json_quote(text) + ": " + cause); };
    if (equals == std::string_view::npos || colon > equals ||
        std::from_chars(text.data(), text.data() + colon, tick).ptr != text.data() + colon || tick < 0)
        return problem("expected TICK:VARIABLE=VALUE");
    const Result<script::Setting> setting =
        graph.setting(text.substr(colon + 1, equals - colon - 1), text.substr(equals + 1));
    if (!setting)
        return problem(setting.error().diagnostics[0].message);
    trial.settings.emplace_back(tick, *setting);
    return {};
}

/// Only what is confirmed, so that the lines come from the last simulation of each tick.
void print_logs(World& world, ProgressLine& progress) {
    for (const CueEvent& cue : world.poll_cues()) {
        if (const auto* logged = cue.as<script::Logged>(); logged != nullptr && cue.state == CueState::confirmed) {
            progress.hide();
            print(std::to_string(cue.key.tick) + " " + logged->text() + "\n");
        }
    }
}

void run_trial(World& world, Tick ticks, Tick rollback) {
    ProgressLine progress(static_cast<std::uint64_t>(ticks));
    for (Tick tick = 0; tick < ticks; ++tick) {
        world.step();
        if (world.rewind(world.oldest_tick()) && rollback != 0)
            while (world.tick() <= tick)
                world.step();
        const std::span<const Fault> faults = world.faults();
        for (auto fault =
                 std::partition_point(faults.begin(), faults.end(), [&](const Fault& f) { return f.tick < tick; });
             fault != faults.end(); ++fault) {
            progress.hide();
            print_diagnostics(
                std::array{Diagnostic{"tick " + std::to_string(tick) + ": " + fault->message, {}, Severity::warning}});
        }
        print_logs(world, progress);
        progress.show(static_cast<std::uint64_t>(tick));
    }
    world.confirm(world.tick());
    print_logs(world, progress);
    progress.hide();
}

} // namespace

Result<> graph_run(const GraphRun& run) {
    WorldOptions options{.history = run.rollback};
    const ContentFile where = locate(run.path, run.content);
    const Result<Ref<script::Graph>> graph = script::Graph::add_to(options.content, where.files, where.name);
    if (!graph)
        return fail(graph.error());
    Trial trial{*graph};
    for (const std::string& setting : run.settings)
        if (Result<> added = add_setting(trial, options.content[*graph], setting); !added)
            return added;
    return options.content.add("the trial", std::move(trial))
        .and_then([&](Ref<Trial>) { return World::create(Schedule().add<TrialHost, script::System>(), options); })
        .map([&](World world) { run_trial(world, run.ticks, run.rollback); });
}

} // namespace reprise::tool
