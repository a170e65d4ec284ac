#pragma once

#include <reprise/capi/world.h>
#include <reprise/ecs/world.hpp>

#include "capi/handles.hpp"

namespace reprise::capi {

struct InputObject : Object {
    using Handle = reprise_input;
    static constexpr std::string_view kind = "input";

    explicit InputObject(TickInput made) : Object(kind), owned(std::move(made)), input(&*owned), writable(&*owned) {}
    /// One that a session points at its own input while a callback runs.
    InputObject() : Object(kind) {}

    [[nodiscard]] bool borrowed() const override { return !owned; }
    [[nodiscard]] const TickInput& read() const;
    [[nodiscard]] TickInput& write() const;
    /// Refuses it unless it has the format of the world's input.
    [[nodiscard]] const TickInput& read_for(const World& world) const;

    std::optional<TickInput> owned;
    const TickInput* input = nullptr;
    TickInput* writable = nullptr;
};

/// Input for one step of `world`, which nothing else can touch meanwhile. A null handle gives blank input.
class StepInput {
public:
    StepInput(reprise_input* handle, const World& world);
    [[nodiscard]] const TickInput& operator*() const { return *input_; }

private:
    InputObject* object_;
    const TickInput* input_;
    InUse in_use_;
};

} // namespace reprise::capi
