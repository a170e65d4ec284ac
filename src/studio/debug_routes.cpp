// The debugger's requests. tools/studio/src/debug/protocol.ts describes them.
#include <chrono>

#include <reprise/core/math.hpp>

#include "ecs/internal/control.hpp"
#include "studio/frame.hpp"

namespace reprise::studio {
namespace {

constexpr std::int64_t farthest_tick = reprise::detail::max_tick;

/// What one tab of the page has open.
struct Tab {
    Session session;
    const ServedGame* game = nullptr; ///< For a graph that runs alone, this is a game without hooks.
    std::vector<std::string> files;   ///< The names of the replay or the saves.
    std::uint64_t stamp = 0;          ///< Of the folder, when its content was last read.
    std::int64_t last_use = 0;
};

/// Long work is cut into slices, so that the page's other requests get their turn.
std::function<bool()> time_slice() {
    const auto end = std::chrono::steady_clock::now() + std::chrono::milliseconds(40);
    return [end] { return std::chrono::steady_clock::now() < end; };
}

/// Reads a request's members, and gathers what is wrong with them.
struct Members {
    explicit Members(const Json& request) : object(request, errors, "the request") {}
    Members(const Members&) = delete;

    [[nodiscard]] std::string text(std::string_view key) { return object.string(object.optional(key)).value_or(""); }
    [[nodiscard]] std::optional<Tick> tick(std::string_view key, std::int64_t least = -farthest_tick,
                                           std::int64_t most = farthest_tick) {
        const std::optional<std::int64_t> number = object.integer(object.optional(key), least, most);
        return number ? std::optional(static_cast<Tick>(*number)) : std::nullopt;
    }
    [[nodiscard]] std::vector<std::string> texts(std::string_view key) {
        std::vector<std::string> all;
        for (const Json& item : object.array(object.optional(key)))
            all.push_back(object.string(&item).value_or(""));
        return all;
    }
    [[nodiscard]] Result<> checked() {
        object.reject_unknown_keys();
        return errors.diagnostics.empty() ? Result<>() : fail(errors);
    }

    Error errors;
    ObjectReader object;
};

std::optional<space::Box> read_view(Members& members) {
    const Json* json = members.object.optional("view");
    const std::span<const Json> numbers = members.object.array(json);
    if (json != nullptr && numbers.size() != 4)
        members.object.report("a view is four numbers", json->location());
    if (numbers.size() != 4)
        return std::nullopt;
    const auto at = [&](std::size_t index) {
        return clamp(members.object.fixed(&numbers[index]).value_or(0), -space::coordinate_limit,
                     space::coordinate_limit);
    };
    return space::Box::between({at(0), at(1)}, {at(2), at(3)});
}

Result<JsonOutput> answer_frame(const Studio& /*studio*/, Tab& tab, Members& members) {
    constexpr std::int64_t longest_lanes = 20'000;
    FrameRequest request{.tick = members.tick("tick").value_or(-1),
                         .filter = members.text("filter"),
                         .page = static_cast<std::size_t>(members.tick("page", 0).value_or(0)),
                         .view = read_view(members),
                         .lanes_from = members.tick("lanesFrom").value_or(0)};
    request.lanes_to = members.tick("lanesTo", request.lanes_from, request.lanes_from + longest_lanes).value_or(-2);
    if (const std::string selected = members.text("selected"); !selected.empty()) {
        request.selected = selected == "world" ? Entity() : parse_entity(selected);
        if (!request.selected)
            return fail(json_quote(selected) + " is no entity, such as 3v1");
    }
    return members.checked().map([&] { return frame_json(tab.session, *tab.game, request); });
}

Result<JsonOutput> answer_find(const Studio& /*studio*/, Tab& tab, Members& members) {
    Session& session = tab.session;
    const Playback& run = session.playback();
    const Tick asked = members.tick("from").value_or(0);
    const Tick from = std::clamp(asked, run.first(), run.reached());
    const Tick wanted = std::clamp(members.tick("to").value_or(0), run.first(), session.last());
    std::vector<debug::Breakpoint> breakpoints;
    for (const Json& json : members.object.array(members.object.required("breakpoints"))) {
        Members own(json);
        breakpoints.push_back({own.text("condition"), own.text("graph"), own.text("node")});
        REPRISE_TRY(own.checked());
    }
    REPRISE_TRY(members.checked());
    // After an edit, the page may show a tick that the new run has not reached yet. The search then has to wait, but a
    // search over no ticks already reports mistakes in the breakpoints.
    if (asked > from && !session.finished()) {
        REPRISE_TRY(session.run().find(breakpoints, session.run().tick(), session.run().tick()));
        session.work(time_slice());
        return JsonOutput{{"reached", asked}, {"done", false}, {"hit", nullptr}};
    }
    if (from == run.reached() && wanted > from)
        session.work(time_slice());
    const Result<debug::Search> search =
        session.run().find(breakpoints, from, std::min(wanted, run.reached()), time_slice());
    REPRISE_TRY(search);
    const auto& [hit, reached] = *search;
    return JsonOutput{
        {"reached", reached},
        {"done", hit || reached == wanted || (wanted > from && reached >= session.last())},
        {"hit",
         hit ? JsonOutput{{"tick", hit->tick}, {"breakpoint", hit->breakpoint}, {"entity", owner_id(hit->entity)}}
             : JsonOutput()}};
}

JsonOutput graph_names_json(const Content& content) {
    std::vector<std::string_view> names;
    for (const Content::Item& item : content.items())
        if (item.as<script::Graph>() != nullptr)
            names.emplace_back(item.name);
    std::sort(names.begin(), names.end());
    return names;
}

JsonOutput comparison_json(const Session& session, const ServedGame& game) {
    if (session.other() == nullptr)
        return nullptr;
    const auto ending = [&](const Playback& playback) {
        return session.finished() ? summary_of(game, playback.frontier()) : "";
    };
    return {{"tick", or_null(session.first_difference())},
            {"changes", changes_json(session.first_changes())},
            {"otherTick", session.other()->reached()},
            {"otherEnding", ending(*session.other())},
            {"ending", ending(session.playback())}};
}

JsonOutput status_json(Tab& tab) {
    Session& session = tab.session;
    const Playback& run = session.playback();
    return {{"revision", session.revision()},
            {"first", run.first()},
            {"reached", run.reached()},
            {"last", session.run().last_tick()},
            {"finished", session.finished()},
            {"isDump", session.is_dump()},
            {"files", tab.files},
            {"lanesEnd", or_null(run.lanes().full_at())},
            {"graphs", graph_names_json(run.frontier().content())},
            {"warnings", diagnostic_list(session.run().warnings())},
            {"broken", diagnostic_list(session.broken().diagnostics)},
            {"comparison", comparison_json(session, *tab.game)}};
}

/// Changes whenever a file of the folder does, whichever program saved it.
std::uint64_t folder_stamp(const Studio& studio) {
    std::uint64_t stamp = studio.saves;
    for (const ContentFolder::File& file : studio.folder.list())
        stamp = reprise::detail::combine(stamp, reprise::detail::combine(name_id(file.name), file.stamp));
    return stamp;
}

/// Takes up edits of the content, and simulates for a while.
Result<JsonOutput> answer_work(const Studio& studio, Tab& tab, Members& members) {
    const bool accepts = members.object.boolean(members.object.optional("acceptEdit")).value_or(false);
    REPRISE_TRY(members.checked());
    if (accepts)
        tab.session.accept_edit();
    if (const std::uint64_t stamp = folder_stamp(studio); std::exchange(tab.stamp, stamp) != stamp)
        tab.session.reload();
    tab.session.work(time_slice());
    return status_json(tab);
}

Result<Tab> open_tab(Studio& studio, const Json& request) {
    constexpr Tick default_trial_ticks = 600;
    static const ServedGame no_game;
    Members members(request);
    const std::string kind = members.text("kind");
    const std::vector<std::string> paths = members.texts("paths");
    const std::optional<Tick> ticks = members.tick("ticks", 1, most_ticks);
    const std::optional<Tick> seed = members.tick("seed", 0);
    const std::vector<std::string> settings = members.texts("settings");
    REPRISE_TRY(members.checked());

    const ContentLoader load = [&studio] { return studio.load_content(); };
    const bool is_trial = kind == "graph" && paths.size() == 1;
    const ServedGame* game = is_trial ? &no_game : studio.game;
    std::vector<std::string> names;
    const auto as_tab = [&](Session session) { return Tab{std::move(session), game, names}; };
    if (is_trial)
        return open_trial(load, {studio.folder.files(), paths[0], ticks.value_or(default_trial_ticks), settings})
            .map(as_tab);
    if (game == nullptr)
        return fail("this needs the game's rules: run GAME studio in place of reprise studio");
    if (kind == "match")
        return game->new_match(load, ticks, seed).map(as_tab);
    if (kind != "files" && kind != "given")
        return fail("a run is a graph with one path, a match, files or what is given");

    // The page may name only files of the folder; the command line may name any.
    names = kind == "files" ? paths : game->files;
    if (names.empty() || names.size() > 2)
        return fail("the debugger opens a replay, a save, or the two saves of a desync dump");
    std::array<std::string, 2> bytes;
    std::vector<NamedBytes> files;
    for (const std::string& name : names) {
        Result<std::string> one = kind == "files" ? studio.folder.read(name) : read_file(name);
        REPRISE_TRY(one);
        files.push_back({name, bytes[files.size()] = std::move(*one)});
    }
    return open_files(game->game, game->buttons, load, files).map(as_tab);
}

/// All open tabs, by the numbers that the page calls sessions.
class Tabs {
public:
    Result<JsonOutput> open(Studio& studio, const Json& request) {
        constexpr std::size_t most = 8; // A page that is reloaded does not close its tab, so the least used one goes.
        const std::uint64_t stamp = folder_stamp(studio);
        Result<Tab> opened = open_tab(studio, request);
        REPRISE_TRY(opened);
        if (tabs_.size() == most)
            tabs_.erase(std::min_element(tabs_.begin(), tabs_.end(), [](const auto& one, const auto& other) {
                return one.second.last_use < other.second.last_use;
            }));
        const std::int64_t id = ++uses_;
        Tab& tab = tabs_.emplace(id, std::move(*opened)).first->second;
        tab.stamp = stamp;
        tab.last_use = id;
        tab.session.work(time_slice());
        return JsonOutput{{"session", id}, {"status", status_json(tab)}};
    }

    Result<JsonOutput> close(Studio& /*studio*/, const Json& request) {
        Members members(request);
        tabs_.erase(members.tick("session").value_or(0));
        return members.checked().map([] { return JsonOutput::object(); });
    }

    /// Answers a request about the tab that it names.
    Result<JsonOutput> ask(decltype(&answer_work) answer, Studio& studio, const Json& request) {
        Members members(request);
        const auto found = tabs_.find(members.tick("session").value_or(0));
        if (found == tabs_.end())
            return fail("this run is no longer open");
        found->second.last_use = ++uses_;
        return answer(studio, found->second, members);
    }

private:
    std::map<std::int64_t, Tab> tabs_;
    std::int64_t uses_ = 0;
};

} // namespace

Routes debug_routes() {
    const auto tabs = std::make_shared<Tabs>();
    return {{"debug/open", std::bind_front(&Tabs::open, tabs)},
            {"debug/close", std::bind_front(&Tabs::close, tabs)},
            {"debug/work", std::bind_front(&Tabs::ask, tabs, answer_work)},
            {"debug/frame", std::bind_front(&Tabs::ask, tabs, answer_frame)},
            {"debug/find", std::bind_front(&Tabs::ask, tabs, answer_find)}};
}

} // namespace reprise::studio
