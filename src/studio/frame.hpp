#pragma once

#include <unordered_map>

#include "debug/session.hpp"
#include "studio/json_text.hpp"

// All that the page shows of one tick. tools/studio/src/debug/protocol.ts describes the JSON.
namespace reprise::studio {

using namespace debug;

struct FrameRequest {
    Tick tick = 0;                  ///< The nearest that has been reached is shown.
    std::optional<Entity> selected; ///< Null for the world. Without one, the first featured entity.
    std::string filter;             ///< Words or a condition, for the list of entities.
    std::size_t page = 0;
    std::optional<space::Box> view;
    Tick lanes_from = 0;
    Tick lanes_to = 0;
};

[[nodiscard]] std::string frame_json(Session& session, const FrameRequest& request);

/// One tick, as the panels' writers share it.
struct Frame {
    Session& session;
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
    /// Of its machine; empty if it has none.
    [[nodiscard]] std::string_view state_of(Entity entity) const;
};

/// `"3v1"`, or `"world"` for the null entity.
[[nodiscard]] std::string owner_json(Entity owner);
[[nodiscard]] std::string optional_json(const std::optional<std::string>& text);
/// The last line of the game's summary, since the page has room for one.
[[nodiscard]] std::string summary_of(const Session& session, const World& world);
[[nodiscard]] std::vector<DebugShape> shapes_of(const Session& session, const World& world);

// frame_state.cpp
[[nodiscard]] std::string entities_json(const Frame& frame);
/// `earlier` is the selected entity one tick before, if there was such a tick and it existed.
[[nodiscard]] std::string fields_json(const Frame& frame, const std::optional<Item>& earlier);
[[nodiscard]] std::string changes_json(std::span<const Change> changes);

// frame_activity.cpp
[[nodiscard]] std::string graphs_json(const Frame& frame);
[[nodiscard]] std::string actors_json(const Frame& frame);
[[nodiscard]] std::string lanes_json(const Frame& frame);
[[nodiscard]] std::string log_json(const Frame& frame);

// frame_pads.cpp
[[nodiscard]] std::string pads_json(const Frame& frame);

// frame_stage.cpp
[[nodiscard]] std::string stage_json(const Frame& frame);

} // namespace reprise::studio
