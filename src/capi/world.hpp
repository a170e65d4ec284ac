#pragma once

#include <reprise/capi/world.h>
#include <reprise/ecs/world.hpp>

#include "capi/definition.hpp"

namespace reprise::capi {

struct WorldObject;

/// It has a handle of its own, so that destroying it by mistake does not destroy the world.
struct WorldContextObject : Object {
    using Handle = reprise_context;
    static constexpr std::string_view kind = "world's context";

    WorldContextObject(Object& owner, const WorldObject& its_world) : Object(kind, &owner), world(&its_world) {}

    const WorldObject* world;
};

struct WorldObject : Object {
    using Handle = reprise_world;
    static constexpr std::string_view kind = "world";

    WorldObject(SharedDefinition definition, World made)
        : Object(kind), game(std::move(definition)), owned(std::move(made)), world(&*owned) {}
    /// Its owner sets `world` before it gives out the handle.
    WorldObject(SharedDefinition definition, Object& owner) : Object(kind, &owner), game(std::move(definition)) {}

    SharedDefinition game;
    std::optional<World> owned;
    World* world = nullptr;
    Lent<WorldContextObject> context{*this, *this};

    // The arrays that the application got last, which must outlive the call.
    std::vector<reprise_cue_event> cues;
    std::vector<reprise_view_event> views;
    std::vector<reprise_fault> faults;
};

/// Empty for no type.
[[nodiscard]] Value setup_of(reprise_type type, const void* value, std::uint32_t size);
[[nodiscard]] WorldOptions world_options(const Definition& game, const reprise_world_options* given);
/// Refuses a world that has run as long as one can.
void expect_ticks_left(const World& world);

} // namespace reprise::capi
