#pragma once

#include <reprise/capi/world.h>

#include "capi/context.hpp"

namespace reprise::capi {

struct WorldObject;

/// The context that reads a world. It has a handle of its own, so that destroying it by mistake leaves the world alone.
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
    /// A borrowed world. Its owner sets `world` before it gives out the handle.
    WorldObject(SharedDefinition definition, Object& owner) : Object(kind, &owner), game(std::move(definition)) {}

    SharedDefinition game;
    std::optional<World> owned;
    World* world = nullptr;
    Lent<WorldContextObject> context{*this, *this};

    // The arrays that the application got last, which must outlive the call.
    std::vector<reprise_cue_event> cues;
    std::vector<reprise_view_event> views;
    std::vector<reprise_fault> faults;
    std::vector<reprise_fault> notices;
};

struct InputObject : Object {
    using Handle = reprise_input;
    static constexpr std::string_view kind = "input";

    explicit InputObject(TickInput made) : Object(kind), owned(std::move(made)), input(&*owned), writable(&*owned) {}
    /// A borrowed input, which a session points at its own input while a callback runs.
    InputObject() : Object(kind) {}

    [[nodiscard]] bool borrowed() const override { return !owned; }
    [[nodiscard]] const TickInput& read() const;
    [[nodiscard]] TickInput& write() const;
    /// Refuses the input unless it has the format of the world's input.
    [[nodiscard]] const TickInput& read_for(const World& world) const;

    std::optional<TickInput> owned;
    const TickInput* input = nullptr;
    TickInput* writable = nullptr;
};

/// The input for one step of `world`, which is marked as in use meanwhile. A null handle gives blank input.
class StepInput {
public:
    StepInput(reprise_input* handle, const World& world)
        : object_(handle != nullptr ? &resolve<InputObject>(handle) : nullptr),
          input_(object_ != nullptr ? &object_->read_for(world) : &detail::WorldReader(world).blank_input()),
          in_use_(object_) {}

    [[nodiscard]] const TickInput& operator*() const { return *input_; }

private:
    InputObject* object_;
    const TickInput* input_;
    InUse in_use_;
};

/// Checks a set-up that the application passes. Without a type, the value is empty.
[[nodiscard]] Value setup_of(reprise_type type, const void* value, std::uint32_t size);
[[nodiscard]] WorldOptions world_options(const Definition& game, const reprise_world_options* given);
/// Refuses a world that has reached the last possible tick.
void expect_ticks_left(const World& world);

} // namespace reprise::capi
