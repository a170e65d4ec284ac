#pragma once

#include <memory>

#include <reprise/core/detail/inline_value.hpp>
#include <reprise/core/value.hpp>
#include <reprise/ecs/detail/binder.hpp>

namespace reprise {

/// Names a cue or a view in a way that survives rollback.
struct CueKey {
    Tick tick = 0;                ///< When it was made; -1 in `initialize`.
    std::uint32_t occurrence = 0; ///< Numbers the cues or views that share a tick, type and key, from 0.
    std::uint64_t type = 0;       ///< The `id` of its type.
    std::uint64_t key = 0;        ///< The key that the game gave to `emit` or `show`.

    /// Whether its type is `T`.
    template <class T>
    [[nodiscard]] bool is() const {
        return type == type_of<T>().id;
    }
    friend auto operator<=>(const CueKey&, const CueKey&) = default;
};
REPRISE_FIELDS(CueKey, tick, occurrence, type, key);

/// A cue is reported as predicted, and later as either confirmed or cancelled.
enum class CueState : std::uint8_t { predicted, confirmed, cancelled };

/// What `World::poll_cues` reports.
struct CueEvent {
    /// The largest cue that a game can emit, in bytes.
    static constexpr std::size_t max_bytes = 96;

    CueState state = CueState::predicted;
    CueKey key;
    const Type* type = nullptr;
    detail::InlineValue<max_bytes, 16> payload{}; ///< The cue from the latest simulation of its tick.
    std::shared_ptr<const Value> large;           ///< Used in place of `payload` for the cue of a graph's `Log`.

    /// The cue's bytes.
    [[nodiscard]] const void* data() const { return large != nullptr ? large->data() : payload.data(); }
    /// The cue, or null if it is not a `C`.
    template <class C>
    [[nodiscard]] const C* as() const {
        return type == &type_of<C>() ? static_cast<const C*>(data()) : nullptr;
    }
};

namespace detail {

void emit_cue(WorldCore& world, const Type& type, const void* cue, std::uint64_t key);

} // namespace detail

/// A system's field: tells the application of something outside the simulation, such as a sound or a spark.
template <class C>
class Cues : public detail::StatelessField {
    static_assert(std::is_trivially_copyable_v<C> && sizeof(C) <= CueEvent::max_bytes,
                  "a cue is plain data of at most 96 bytes, with no Vector, String, Set or Map");

public:
    /// A tick that is simulated again and emits the same type and `key` has emitted the same cue. Choose a key that a
    /// rollback does not change, such as the player who caused it.
    void emit(const C& cue, std::uint64_t key = 0) const {
        detail::emit_cue(*world_, detail::world_type_of<C>(), &cue, key);
    }
};

/// The component that `Views::show` adds. Removing or disabling it makes the entity vanish for the application.
struct View {
    CueKey key;
    static std::string reprise_name() { return "reprise.View"; }
};
REPRISE_FIELDS(View, key);

/// What `World::poll_views` reports.
struct ViewEvent {
    /// `rebound`: after a rollback the same view belongs to another handle.
    enum class Change : std::uint8_t { vanished, appeared, rebound };

    Change change = Change::appeared;
    CueKey key;
    Entity entity; ///< Its handle now; if it has vanished, the last that was reported.
};

/// A system's field: marks the entities that an application should follow, with a sprite or a model.
class Views : public detail::Injectable {
public:
    /// Requests a `View` for the entity. `Kind` is any described type that tells the application what to make, usually
    /// one of the entity's components; `key` is chosen as for a cue.
    template <class Kind>
    void show(Entity entity, std::uint64_t key = 0) const {
        show(entity, type_of<Kind>(), key);
    }

private:
    friend class detail::Binder;
    void bind(detail::Binder& binder) { world_ = &binder.entities(detail::Access::write); }
    void show(Entity entity, const Type& kind, std::uint64_t key) const;

    detail::WorldCore* world_ = nullptr;
};

} // namespace reprise
