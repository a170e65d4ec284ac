#include <charconv>
#include <filesystem>

#include <reprise/ecs.hpp>
#include <reprise/script.hpp>

#include "actions.hpp"
#include "catalogue.hpp"
#include "output.hpp"

namespace reprise::tool {
namespace {

/// A file as the content knows it.
struct ContentFile {
    script::Files files;
    std::string name;
};

std::string generic_text(const std::filesystem::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

/// Without a `folder`, the file's own is the content folder.
ContentFile locate(const std::string& path, const std::string& folder) {
    namespace fs = std::filesystem;
    const fs::path file(std::u8string(path.begin(), path.end()));
    if (folder.empty())
        return {script::Files::in_folder(generic_text(file.parent_path())), generic_text(file.filename())};
    std::error_code ignored;
    return {script::Files::in_folder(folder),
            generic_text(fs::proximate(file, std::u8string(folder.begin(), folder.end()), ignored))};
}

/// `add` loads the file, and gives its summary.
template <class Add>
Result<Checked> check_script_file(const SourceFile& file, const Add& add) {
    const std::string nearest = nearest_catalogue(file.path);
    const std::string catalogue = file.catalogue.empty() ? nearest : file.catalogue;
    const std::string folder = file.content.empty() ? nearest.substr(0, nearest.find_last_of("/\\") + 1) : file.content;
    Content content;
    if (!catalogue.empty()) {
        const Result<> added =
            Json::load(catalogue).and_then(script::Library::from_json).and_then([&](const script::Library& library) {
                return library.add_to(content);
            });
        if (!added)
            return fail(added.error());
    }
    const ContentFile where = locate(file.path, folder);
    return add(content, where).map([](const std::string& summary) { return Checked{summary}; });
}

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

Result<Checked> check_graph(const SourceFile& file) {
    return check_script_file(file, [](Content& content, const ContentFile& where) {
        return script::Graph::add_to(content, where.files, where.name).map([&](Ref<script::Graph> graph) {
            return counted(content[graph].size(), "node");
        });
    });
}

Result<Checked> check_template(const SourceFile& file) {
    return check_script_file(file, [](Content& content, const ContentFile& where) {
        return script::Template::add_to(content, where.files, where.name).map([&](Ref<script::Template> entity) {
            return "an entity with " + counted(content[entity].graphs.size(), "graph");
        });
    });
}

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
