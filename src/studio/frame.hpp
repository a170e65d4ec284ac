#pragma once

#include <unordered_map>

#include "studio/studio.hpp"

// A frame is everything that the page shows of one tick. tools/studio/src/debug/protocol.ts describes its JSON.
namespace reprise::studio {

using debug::Change;
using debug::DebugShape;
using namespace debug::detail;

struct FrameRequest {
    Tick tick = 0;                  ///< If the run has not reached it, the nearest tick is shown.
    std::optional<Entity> selected; ///< Null for the world. Without one, the first featured entity.
    std::string filter;             ///< Words or a condition, for the list of entities.
    std::size_t page = 0;
    std::optional<space::Box> view;
    Tick lanes_from = 0;
    Tick lanes_to = 0;
};

[[nodiscard]] JsonOutput frame_json(Session& session, const ServedGame& game, const FrameRequest& request);

/// One tick, as the writers of the panels share it. The session's run is at that tick.
struct Frame {
    Session& session;
    const ServedGame& game;
    const FrameRequest& request;
    Tick tick;
    const World& world;
    const World* other; ///< At the same tick of the run that is compared, if there is one.
    const Activity& activity;
    std::vector<DebugShape> shapes;
    std::unordered_map<std::uint64_t, const DebugShape*> labels; ///< Each entity's first, by `Entity::bits`.
    Entity selected;
    /// The few entities whose states are shown without being asked for, and the selected one.
    std::vector<Entity> featured;

    /// Its label, or else its components.
    [[nodiscard]] std::string name_of(Entity owner) const;
    /// The current state of its machine; empty if it has none.
    [[nodiscard]] std::string_view state_of(Entity entity) const;
    [[nodiscard]] std::span<const std::string> buttons() const { return session.playback().buttons(); }
};

/// An array with what `convert` gives for each item.
template <class Items, class Convert>
[[nodiscard]] JsonOutput json_list(const Items& items, const Convert& convert) {
    JsonOutput list = JsonOutput::array();
    for (const auto& item : items)
        list.push_back(convert(item));
    return list;
}

/// A member for `json_record`. Its value is mutable so that it can be moved out of an initializer list.
struct JsonMember {
    std::string_view key;
    mutable JsonOutput value;
};
/// The object that `JsonOutput{{key, value}, ...}` gives. That form makes an array of each pair, and copies the members
/// as the object grows, which takes most of a frame's time. So the large and the frequent objects are made with this.
[[nodiscard]] JsonOutput json_record(std::initializer_list<JsonMember> members);

template <class T>
[[nodiscard]] JsonOutput or_null(const std::optional<T>& value) {
    return value ? JsonOutput(*value) : JsonOutput();
}

/// `3v1`, or `world` for the null entity.
[[nodiscard]] std::string owner_id(Entity owner);
/// The last line of the game's summary, since the page has room for one.
[[nodiscard]] std::string summary_of(const ServedGame& game, const World& world);

// frame_state.cpp
[[nodiscard]] JsonOutput entities_json(const Frame& frame);
/// `earlier` is the selected entity one tick before, if there was such a tick and it existed.
[[nodiscard]] JsonOutput fields_json(const Frame& frame, const std::optional<ValueTree>& earlier);
[[nodiscard]] JsonOutput changes_json(std::span<const Change> changes);

// frame_activity.cpp
[[nodiscard]] JsonOutput graphs_json(const Frame& frame);
[[nodiscard]] JsonOutput actors_json(const Frame& frame);
[[nodiscard]] JsonOutput lanes_json(const Frame& frame);
[[nodiscard]] JsonOutput log_json(const Frame& frame);

// frame_pads.cpp
[[nodiscard]] JsonOutput pads_json(const Frame& frame);

// frame_stage.cpp
[[nodiscard]] JsonOutput stage_json(const Frame& frame);

} // namespace reprise::studio
