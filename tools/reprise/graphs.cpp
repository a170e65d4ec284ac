#include <reprise/ecs.hpp>
#include <reprise/script.hpp>

#include "actions.hpp"
#include "content_file.hpp"
#include "output.hpp"
#include "script/trial.hpp"

namespace reprise::tool {
namespace {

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
    std::vector<script::detail::TimedSetting> settings;
    for (const std::string& text : run.settings) {
        const auto setting = script::detail::TimedSetting::parse(options.content[*graph], text);
        if (!setting)
            return fail("--set " + setting.error().text());
        settings.push_back(*setting);
    }
    return script::detail::start_trial(std::move(options), *graph, std::move(settings)).map([&](World world) {
        run_trial(world, run.ticks, run.rollback);
    });
}

} // namespace reprise::tool
