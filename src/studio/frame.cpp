#include "studio/frame.hpp"

#include <reprise/core/text.hpp>
#include <reprise/fsm/machine.hpp>

namespace reprise::studio {
namespace {

/// The first few entities that the game labels. If it labels none, the first few that have states to show.
std::vector<Entity> featured_entities(const Frame& frame) {
    constexpr std::size_t most = 4;
    std::vector<Entity> featured;
    const auto offer = [&](Entity entity) {
        if (featured.size() < most && entity && std::count(featured.begin(), featured.end(), entity) == 0)
            featured.push_back(entity);
    };
    for (const DebugShape& shape : frame.shapes)
        if (std::holds_alternative<DebugShape::Label>(shape.figure))
            offer(shape.entity);
    if (!featured.empty())
        return featured;
    for (const Entity entity : entities_of(frame.world))
        if (featured.size() < most && (frame.world.find<fsm::Machine>(entity) != nullptr ||
                                       !script::detail::inspect(frame.world, entity).empty() ||
                                       !frame.session.playback().lanes().of(entity).empty()))
            offer(entity);
    return featured;
}

} // namespace

// The game's own components say more than the library's, so those are named only if it has no others.
std::string Frame::name_of(Entity owner) const {
    if (!owner)
        return "World";
    if (const auto label = labels.find(owner.bits()); label != labels.end())
        return std::get<DebugShape::Label>(label->second->figure).text;
    constexpr std::string_view library = "reprise.";
    std::string own;
    std::string others;
    for (const NamedValue& part :
         WorldReader(exists(world, owner) || other == nullptr ? world : *other).values_of(owner)) {
        const bool is_own = !part.name.starts_with(library);
        std::string& names = is_own ? own : others;
        names.append(names.empty() ? "" : ", ").append(part.name.substr(is_own ? 0 : library.size()));
    }
    return !own.empty() ? own : !others.empty() && others != "Graphs" ? others : "Entity";
}

std::string_view Frame::state_of(Entity entity) const {
    const fsm::Machine* machine = entity ? world.find<fsm::Machine>(entity) : nullptr;
    return machine != nullptr ? machine->state(world.content()) : std::string_view();
}

JsonOutput json_record(std::initializer_list<JsonMember> members) {
    JsonOutput::object_t object;
    object.reserve(members.size());
    for (const JsonMember& member : members)
        object.emplace_back(member.key, std::move(member.value));
    return JsonOutput(std::move(object));
}

std::string owner_id(Entity owner) {
    return owner ? to_string(owner) : "world";
}

std::string summary_of(const ServedGame& game, const World& world) {
    const std::string whole = game.summary ? game.summary(world) : "";
    const std::string_view text = trim(whole);
    return std::string(text.substr(text.rfind('\n') + 1));
}

JsonOutput frame_json(Session& session, const ServedGame& game, const FrameRequest& request) {
    constexpr std::size_t most_changes = 200;
    Playback& run = session.playback();
    const Tick tick = std::clamp(request.tick, run.first(), run.reached());
    const std::optional<ValueTree> earlier =
        tick > run.first() && request.selected
            ? owner_tree(run.at(tick - 1), *request.selected, session.depth(), run.buttons())
            : std::nullopt;
    Activity activity;
    const World& world = run.watch(tick, activity);
    const std::vector<Change> changes =
        session.other() != nullptr ? session.changes_at(tick, most_changes + 1) : std::vector<Change>();
    const World* other = session.other() != nullptr ? &session.other()->cursor() : nullptr;

    Frame frame{session, game, request, tick, world, other, activity};
    if (game.shapes)
        frame.shapes = game.shapes(world);
    for (const DebugShape& shape : frame.shapes)
        if (std::holds_alternative<DebugShape::Label>(shape.figure))
            frame.labels.emplace(shape.entity.bits(), &shape);
    frame.featured = featured_entities(frame);
    frame.selected = request.selected.value_or(!changes.empty()         ? changes.front().owner
                                               : frame.featured.empty() ? Entity()
                                                                        : frame.featured.front());
    if (frame.selected && std::count(frame.featured.begin(), frame.featured.end(), frame.selected) == 0)
        frame.featured.insert(frame.featured.begin(), frame.selected);

    return json_record({{"tick", tick},
                        {"summary", summary_of(game, world)},
                        {"entities", entities_json(frame)},
                        {"selected", fields_json(frame, earlier)},
                        {"changes", changes_json(std::span(changes).first(std::min(changes.size(), most_changes)))},
                        {"moreChanges", changes.size() > most_changes},
                        {"graphs", graphs_json(frame)},
                        {"actors", actors_json(frame)},
                        {"pads", pads_json(frame)},
                        {"lanes", lanes_json(frame)},
                        {"log", log_json(frame)},
                        {"stage", stage_json(frame)}});
}

} // namespace reprise::studio
