#pragma once

#include <memory>

#include <reprise/ecs/detail/binder.hpp>

#include "physics/scene.hpp"

namespace reprise::physics {

/// A world's live Jolt system. It is only a cache of the world's `Snapshot`: it remembers the bytes that its scene
/// stands for, and restores the scene whenever the world has others, as after a rewind, a load or a clone.
class Engine {
public:
    /// The world's one engine, for a field that is being bound. Refuses the schedule if Jolt cannot start.
    [[nodiscard]] static Engine& of(detail::LocalBinder& binder);

    /// The scene that `snapshot` describes, with room for `bodies`. It is empty unless the snapshot is sound.
    [[nodiscard]] Scene& scene(const Snapshot& snapshot, const Content& content, std::size_t bodies = 0);
    /// What the last call of `scene` made of its snapshot.
    [[nodiscard]] Verdict verdict() const { return verdict_; }

    /// Says that the scene is about to differ from every snapshot, until `save`.
    void begin_change() { in_line_ = false; }
    struct Saved {
        std::string_view image;
        std::size_t same = 0; ///< How many of its first bytes are those of the snapshot before.
        std::size_t contacts = 0;
        bool restorable = false;
    };
    /// The scene's snapshot. The caller must store it in the world, or else call `discard`.
    [[nodiscard]] Saved save();
    /// Forgets the scene.
    void discard() { scene_.reset(); }
    /// Makes the next scene hold more contacts, unless this one holds twice `limit` already.
    [[nodiscard]] bool grow(std::size_t limit);

    /// The world calls this after each tick. Only between ticks can it get a snapshot that the engine did not write.
    void clear() { compared_ = false; }

private:
    void restore(std::string_view bytes, const Content& content, std::size_t bodies);

    std::unique_ptr<Scene> scene_;
    Capacity capacity_;
    std::string image_;
    SnapshotParts parts_;
    Verdict verdict_ = Verdict::empty;
    bool in_line_ = false;  ///< The scene is what `image_` describes.
    bool compared_ = false; ///< `image_` is the world's snapshot.
};

} // namespace reprise::physics
