#include <reprise/ecs.hpp>
#include <reprise/script.hpp>

#include "actions.hpp"
#include "content_file.hpp"
#include "output.hpp"
#include "script/internal/trial.hpp"

namespace reprise::tool {
namespace {

/// Prints only confirmed cues, so that the lines come from the last simulation of each tick.
void print_logs(World& world, Progress& progress) {
    for (const CueEvent& cue : world.poll_cues()) {
        if (const auto* logged = cue.as<script::Logged>(); logged != nullptr && cue.state == CueState::confirmed) {
            progress.erase();
            print(std::to_string(cue.key.tick) + " " + logged->text() + "\n");
        }
    }
}

/// After every tick it rewinds as far as the history reaches, which is `rollback` ticks, and simulates those again.
void run_trial(World& world, Tick ticks, Tick rollback) {
    Progress progress;
    for (Tick tick = 0; tick < ticks; ++tick) {
        world.step();
        if (world.rewind(world.oldest_tick()) && rollback != 0)
            while (world.tick() <= tick)
                world.step();
        const std::span<const Fault> faults = world.faults();
        for (auto fault =
                 std::partition_point(faults.begin(), faults.end(), [&](const Fault& f) { return f.tick < tick; });
             fault != faults.end(); ++fault) {
            progress.erase();
            print_warning("tick " + std::to_string(tick) + ": " + fault->message);
        }
        print_logs(world, progress);
        progress.show(tick, ticks);
    }
    world.confirm(world.tick());
    print_logs(world, progress);
}

} // namespace

Result<> graph_run(const GraphRun& run) {
    WorldOptions options{.history = run.rollback};
    const ContentFile where = locate(run.path, run.content);
    const Result<Ref<script::Graph>> graph = script::Graph::add_to(options.content, where.files, where.name);
    REPRISE_TRY(graph);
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
