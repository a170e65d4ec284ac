// The debugger's requests. tools/studio/src/debug/protocol.ts describes them.
#include <chrono>

#include <reprise/core/math.hpp>

#include "sim/container.hpp"
#include "studio/frame.hpp"
#include "studio/studio.hpp"

namespace reprise::studio {
namespace {

constexpr std::int64_t farthest_tick = WorldCore::last_tick;

/// Long work is cut into slices, so that the page's other requests get their turn.
HasTime time_slice() {
    const auto end = std::chrono::steady_clock::now() + std::chrono::milliseconds(40);
    return [end] { return std::chrono::steady_clock::now() < end; };
}

/// Reads a request's members, and gathers what is wrong with them.
class Members {
public:
    explicit Members(const Json& request) : object_(request, errors_, "the request") {}
    Members(const Members&) = delete;
    Members& operator=(const Members&) = delete;

    [[nodiscard]] ObjectReader& object() { return object_; }
    [[nodiscard]] std::string text(std::string_view key) { return object_.string(object_.optional(key)).value_or(""); }
    [[nodiscard]] std::optional<Tick> tick(std::string_view key, std::int64_t least = -farthest_tick,
                                           std::int64_t most = farthest_tick) {
        const std::optional<std::int64_t> number = object_.integer(object_.optional(key), least, most);
        return number ? std::optional(static_cast<Tick>(*number)) : std::nullopt;
    }
    [[nodiscard]] std::vector<std::string> texts(std::string_view key) {
        std::vector<std::string> all;
        for (const Json& item : object_.array(object_.optional(key)))
            all.push_back(object_.string(&item).value_or(""));
        return all;
    }
    [[nodiscard]] Result<> checked() {
        object_.reject_unknown_keys();
        return errors_.diagnostics.empty() ? Result<>() : fail(errors_);
    }

private:
    Error errors_;
    ObjectReader object_;
};

std::optional<space::Box> read_view(Members& members) {
    const Json* json = members.object().optional("view");
    const std::span<const Json> numbers = members.object().array(json);
    if (json != nullptr && numbers.size() != 4)
        members.object().report("a view is four numbers", json->location());
    if (numbers.size() != 4)
        return std::nullopt;
    const auto at = [&](std::size_t index) {
        return clamp(members.object().fixed(&numbers[index]).value_or(0), -space::coordinate_limit,
                     space::coordinate_limit);
    };
    return space::Box::between({at(0), at(1)}, {at(2), at(3)});
}

Result<std::string> answer_frame(Session& session, Members& members) {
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
    return members.checked().map([&] { return frame_json(session, request); });
}

Result<Breakpoint> read_breakpoint(const Json& json, const World& world) {
    Members members(json);
    const std::string condition = members.text("condition");
    const NodeBreakpoint node{members.text("graph"), members.text("node")};
    if (Result<> checked = members.checked(); !checked)
        return fail(std::move(checked.error()));
    if (node.graph.empty())
        return Condition::parse(condition, world).map([](Condition parsed) { return Breakpoint(std::move(parsed)); });
    const script::Graph* graph = world.content().find(Ref<script::Graph>(node.graph));
    if (graph == nullptr || !script::detail::has_node(*graph, node.node))
        return fail("there is no node " + json_quote(node.node), {node.graph});
    return node;
}

Result<std::string> answer_find(Session& session, Members& members) {
    Playback& run = session.run();
    const Tick asked = members.tick("from").value_or(0);
    const Tick from = std::clamp(asked, run.first(), run.reached());
    const Tick wanted = std::clamp(members.tick("to").value_or(0), run.first(), std::max(session.last(), run.first()));
    std::vector<Breakpoint> breakpoints;
    for (const Json& json : members.object().array(members.object().required("breakpoints"))) {
        Result<Breakpoint> breakpoint = read_breakpoint(json, run.frontier());
        if (!breakpoint)
            return fail(std::move(breakpoint.error()));
        breakpoints.push_back(std::move(*breakpoint));
    }
    if (Result<> checked = members.checked(); !checked)
        return fail(std::move(checked.error()));
    // After an edit the cursor stands where the run has not yet got to again.
    if (asked > from && !session.finished()) {
        session.work(time_slice());
        return json_object({{"reached", std::to_string(asked)}, {"done", json_bool(false)}, {"hit", "null"}});
    }
    if (from == run.reached() && wanted > from)
        session.work(time_slice());
    const Searched searched =
        search(run, breakpoints, from, std::min(wanted, run.reached()), session.lens(), time_slice());
    const std::optional<Hit>& hit = searched.hit;
    return json_object({{"reached", std::to_string(searched.reached)},
                        {"done", json_bool(hit || searched.reached == wanted ||
                                           (wanted > from && searched.reached >= session.last()))},
                        {"hit", !hit ? "null"
                                     : json_object({{"tick", std::to_string(hit->tick)},
                                                    {"breakpoint", std::to_string(hit->breakpoint)},
                                                    {"entity", owner_json(hit->entity)}})}});
}

std::string graph_names_json(const Content& content) {
    std::vector<std::string_view> names;
    for (const Content::Item& item : content.items())
        if (content.find(Ref<script::Graph>(item.name)) != nullptr)
            names.emplace_back(item.name);
    std::sort(names.begin(), names.end());
    return json_array(names, json_quote);
}

std::string comparison_json(Session& session) {
    if (session.other() == nullptr)
        return "null";
    const auto ending = [&](const Playback& playback) {
        return json_quote(session.finished() ? summary_of(session, playback.frontier()) : "");
    };
    const std::optional<Tick> tick = session.first_difference();
    return json_object({{"tick", tick ? std::to_string(*tick) : "null"},
                        {"changes", changes_json(session.first_changes())},
                        {"otherTick", std::to_string(session.other()->reached())},
                        {"otherEnding", ending(*session.other())},
                        {"ending", ending(session.run())}});
}

std::string status_json(Session& session) {
    const Playback& run = session.run();
    const std::optional<Tick> lanes_end = run.lanes().full_at();
    return json_object({{"revision", std::to_string(session.revision())},
                        {"first", std::to_string(run.first())},
                        {"reached", std::to_string(run.reached())},
                        {"last", std::to_string(session.known_last())},
                        {"finished", json_bool(session.finished())},
                        {"isDump", json_bool(session.is_dump())},
                        {"files", json_array(session.files(), json_quote)},
                        {"lanesEnd", lanes_end ? std::to_string(*lanes_end) : "null"},
                        {"graphs", graph_names_json(run.frontier().content())},
                        {"warnings", diagnostics_json(session.warnings())},
                        {"broken", diagnostics_json(session.broken().diagnostics)},
                        {"comparison", comparison_json(session)}});
}

/// The sessions of all tabs.
class Sessions {
public:
    explicit Sessions(Studio& studio) : studio_(&studio) {}

    Result<std::string> open(const Json& request) {
        constexpr std::size_t most = 8; // A page that is reloaded closes none.
        const std::uint64_t stamp = folder_stamp();
        Members members(request);
        Result<Subject> subject = read_subject(members);
        if (!subject)
            return fail(std::move(subject.error()));
        if (open_.size() == most)
            open_.erase(std::min_element(open_.begin(), open_.end(), [](const auto& one, const auto& other) {
                return one.second.last_use < other.second.last_use;
            }));
        const std::int64_t id = ++uses_;
        open_[id] = {std::make_unique<Session>(std::move(*subject)), stamp, id};
        open_[id].session->work(time_slice());
        return json_object({{"session", std::to_string(id)}, {"status", status_json(*open_[id].session)}});
    }

    Result<std::string> close(const Json& request) {
        Members members(request);
        open_.erase(members.tick("session").value_or(0));
        return members.checked().map([] { return std::string("{}"); });
    }

    /// Takes up edits, whichever program saved them, and simulates for a while.
    Result<std::string> work(const Json& request) {
        Members members(request);
        return find(members).and_then([&](Open* open) {
            const bool accepts = members.object().boolean(members.object().optional("acceptEdit")).value_or(false);
            return members.checked().map([&] {
                if (accepts)
                    open->session->accept_edit();
                if (const std::uint64_t stamp = folder_stamp(); std::exchange(open->stamp, stamp) != stamp)
                    open->session->reload();
                open->session->work(time_slice());
                return status_json(*open->session);
            });
        });
    }

    Result<std::string> ask(const Json& request, Result<std::string> (*answer)(Session&, Members&)) {
        Members members(request);
        return find(members).and_then([&](Open* open) { return answer(*open->session, members); });
    }

private:
    struct Open {
        std::unique_ptr<Session> session;
        std::uint64_t stamp = 0; ///< Of the folder, when its content was last read.
        std::int64_t last_use = 0;
    };

    [[nodiscard]] std::uint64_t folder_stamp() const {
        std::uint64_t stamp = studio_->saves;
        for (const ContentFolder::File& file : studio_->folder.list())
            stamp = reprise::detail::combine(stamp, reprise::detail::combine(name_id(file.name), file.stamp));
        return stamp;
    }

    Result<Open*> find(Members& members) {
        const auto found = open_.find(members.tick("session").value_or(0));
        if (found == open_.end())
            return fail("this run is no longer open");
        found->second.last_use = ++uses_;
        return &found->second;
    }

    Result<Subject> read_subject(Members& members) const {
        const ContentLoader load = [studio = studio_] {
            return studio->game != nullptr ? studio->load_content() : Content();
        };
        const std::string kind = members.text("kind");
        const std::vector<std::string> paths = members.texts("paths");
        const std::optional<Tick> ticks = members.tick("ticks", 1, most_ticks);
        const std::optional<Tick> seed = members.tick("seed", 0);
        const std::vector<std::string> settings = members.texts("settings");
        if (Result<> checked = members.checked(); !checked)
            return fail(std::move(checked.error()));
        if (kind == "graph" && paths.size() == 1)
            return trial_subject(load, {studio_->folder.files(), paths[0], ticks.value_or(600), settings});
        if (studio_->game == nullptr)
            return fail("this needs the game's rules: run GAME studio in place of reprise studio");
        if (kind == "match")
            return studio_->game->new_match(load, ticks, seed);
        if (kind == "files")
            return files_subject(load, paths, [&](const std::string& name) { return studio_->folder.read(name); });
        if (kind != "given")
            return fail("a run is a graph with one path, a match, files or what is given");
        return files_subject(load, studio_->game->files, [](const std::string& path) { return read_file(path); });
    }

    template <class Read>
    Result<Subject> files_subject(const ContentLoader& load, std::span<const std::string> names,
                                  const Read& read) const {
        if (names.empty() || names.size() > 2)
            return fail("the debugger opens a replay, a save, or the two saves of a desync dump");
        std::array<std::string, 2> bytes;
        std::vector<NamedBytes> files;
        for (const std::string& name : names) {
            Result<std::string> one = read(name);
            if (!one)
                return fail(std::move(one.error()));
            files.push_back({name, bytes[files.size()] = std::move(*one)});
        }
        if (files.size() == 1 && reprise::detail::kind_of_file(bytes[0]) != reprise::detail::FileKind::save)
            return replay_subject(studio_->game->debuggee, load, files[0]);
        return saves_subject(studio_->game->debuggee, load, files);
    }

    Studio* studio_;
    std::map<std::int64_t, Open> open_;
    std::int64_t uses_ = 0;
};

} // namespace

void add_debug_routes(Routes& routes, Studio& studio) {
    const auto sessions = std::make_shared<Sessions>(studio);
    routes.add_text("debug/open", [sessions](const Json& request) { return sessions->open(request); });
    routes.add_text("debug/close", [sessions](const Json& request) { return sessions->close(request); });
    routes.add_text("debug/work", [sessions](const Json& request) { return sessions->work(request); });
    routes.add_text("debug/frame", [sessions](const Json& request) { return sessions->ask(request, answer_frame); });
    routes.add_text("debug/find", [sessions](const Json& request) { return sessions->ask(request, answer_find); });
}

} // namespace reprise::studio
