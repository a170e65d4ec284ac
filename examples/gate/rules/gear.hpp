// The intruder's two graphs: how he moves, and his sling.
#pragma once

#include <reprise/ecs/schedule.hpp>
#include <reprise/script/scripts.hpp>

#include "gate/rules/state.hpp"

namespace gate {

inline constexpr const char* movement_file = "movement.graph.json";
inline constexpr const char* sling_file = "sling.graph.json";

inline constexpr Ref<script::Graph> movement_graph(movement_file);
inline constexpr Ref<script::Graph> sling_graph(sling_file);

inline constexpr script::Variable<Vec2> movement_target("Target");
inline constexpr script::Variable<Vec2> movement_velocity("Velocity");
inline constexpr script::Variable<Vec2> sling_aim("Aim");
inline constexpr script::Variable<int> sling_ammo("Ammo");

/// What a sling's graph shows.
struct Sling {
    int ammo = 0;
    int capacity = 0;
    Fixed charge; ///< From 0 to 1.
    Fixed range;
};

[[nodiscard]] Sling sling_of(const World& world, Entity intruder);

/// Starts both graphs afresh.
void equip(const script::Scripts& scripts, Entity intruder);

[[nodiscard]] Result<> add_gear(Content& content, const std::string& folder);
/// Schedule it after the intruders, so that a command takes effect on its own tick.
void schedule_gear(Schedule& schedule);

} // namespace gate
