#include <reprise/ecs.hpp>
#include <reprise/script.hpp>

#include "actions.hpp"
#include "content_file.hpp"
#include "harness/internal/process.hpp"
#include "harness/internal/report.hpp"
#include "output.hpp"
#include "script/internal/trial.hpp"

namespace reprise::tool {
namespace {

using harness::detail::JsonOutput;

/// Runs the graph, and prints its log or keeps it for the report.
class GraphTrial {
public:
    GraphTrial(const GraphRun& run, World world) : run_(&run), world_(std::move(world)) {}

    /// After every tick it rewinds as far as the history reaches, which is `rollback` ticks, and simulates those again.
    int run() {
        look();
        for (Tick tick = 0; tick < run_->ticks; ++tick) {
            world_.step();
            if (world_.rewind(world_.oldest_tick()) && run_->rollback != 0)
                while (world_.tick() <= tick)
                    world_.step();
            look();
            progress_.show(tick, run_->ticks);
        }
        world_.confirm(world_.tick());
        look();
        progress_.erase();
        return finish();
    }

private:
    // It takes only confirmed cues, so that the lines come from the last simulation of each tick.
    void look() {
        if (const std::span<const Fault> faults = faults_.collect(world_); !faults.empty()) {
            progress_.erase();
            harness::detail::print_faults(faults);
        }
        for (const CueEvent& cue : world_.poll_cues()) {
            const auto* logged = cue.as<script::Logged>();
            if (logged == nullptr || cue.state != CueState::confirmed)
                continue;
            progress_.erase();
            if (run_->json)
                log_.push_back({{"tick", cue.key.tick}, {"value", logged->text()}});
            else
                print(std::to_string(cue.key.tick) + " " + logged->text() + "\n");
        }
    }

    int finish() {
        harness::detail::Report report;
        report.set("ticks", world_.tick());
        report.set("log", std::move(log_));
        report.check_faults(faults_);
        if (run_->json)
            return report.print(true);
        // Standard output holds the log alone.
        std::cerr << report.lines();
        return report.is_ok() ? 0 : harness::detail::exit_check_failed;
    }

    const GraphRun* run_;
    World world_;
    FaultLog faults_;
    JsonOutput log_ = JsonOutput::array();
    Progress progress_;
};

} // namespace

Result<int> graph_run(const GraphRun& run) {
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
        return GraphTrial(run, std::move(world)).run();
    });
}

} // namespace reprise::tool
