#pragma once

#include <reprise/ecs/players.hpp>

#include "ecs/internal/world_reader.hpp"

namespace reprise::detail {

/// What a running system may do to a world without C++ types, for systems that are described at run time.
/// Nothing here is checked against what the system declared: its owner declares to the binder all that it will do.
class WorldWriter : public WorldReader {
public:
    WorldWriter() = default;
    explicit WorldWriter(WorldCore& core) : WorldReader(core), world_(&core) {}

    /// The entity's enabled component, journalled, or null.
    [[nodiscard]] void* write(Entity entity, const Type& type) const;

    /// These are the requests of `Entities`. `kind` is `remove`, `enable` or `disable`.
    [[nodiscard]] Entity create(std::span<const Part> parts) const;
    void add(Entity entity, const Part& part) const;
    void change(Change kind, Entity entity, const Type& type) const;

    /// The component that `Views::show` would add.
    [[nodiscard]] View next_view(const Type& kind, std::uint64_t key) const;
    /// As `Cues::emit`.
    void emit_cue(const Type& type, const void* cue, std::uint64_t key) const {
        detail::emit_cue(*world_, type, cue, key);
    }
    /// The input of the running step.
    [[nodiscard]] const TickInput& input() const { return current_input(*world_); }
    /// Reports a fault of the running system.
    void fault(std::string message) const;
    /// Adds to `World::notices`. It is for what a developer should know of, but is no mistake.
    void notice(std::string message) const;

    /// Calls `function` on behalf of a system, whose number is from `ReadBinder::system`. Its faults carry that
    /// system's name, and what it throws becomes one of them.
    template <class Function>
    void call_as(std::size_t system, const Function& function) const {
        call_as(
            system, [](const void* erased) { (*static_cast<const Function*>(erased))(); }, &function);
    }

private:
    void call_as(std::size_t system, void (*function)(const void* context), const void* context) const;

    WorldCore* world_ = nullptr;
};

} // namespace reprise::detail
