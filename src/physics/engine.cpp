#include "physics/engine.hpp"

#include <bit>

#include <reprise/ecs/resources.hpp>
#include <reprise/physics/simulation.hpp>

namespace reprise::physics {

Engine& Engine::of(detail::LocalBinder& binder) {
    if (const Result<> started = start_jolt(); !started)
        binder.demand(false, started.error().text());
    return *static_cast<Engine*>(binder.working_memory(detail::scratch_type_of<Engine>()));
}

Scene& Engine::scene(const Snapshot& snapshot, const Content& content, std::size_t bodies) {
    bodies = std::min(bodies, max_bodies);
    const bool fits = scene_ != nullptr && in_line_ && bodies <= scene_->capacity().bodies;
    if (!fits || (!compared_ && snapshot.view() != image_))
        restore(snapshot.view(), content, bodies);
    compared_ = true;
    return *scene_;
}

void Engine::restore(std::string_view bytes, const Content& content, std::size_t bodies) {
    // A change that was cut short may have left the scene in any state.
    const bool trusted = std::exchange(in_line_, false);
    verdict_ = read_snapshot(bytes, content, parts_);
    if (verdict_ == Verdict::sound) {
        if (!parts_.bodies.empty())
            bodies = std::max<std::size_t>(bodies, slot_of(parts_.bodies.back().id) + 1);
        capacity_.contacts =
            std::max(capacity_.contacts, std::bit_ceil(static_cast<std::uint32_t>(2 * parts_.contacts)));
    }
    capacity_.bodies = std::max(capacity_.bodies, std::bit_ceil(static_cast<std::uint32_t>(bodies)));

    const auto start_afresh = [&] {
        scene_.reset();
        scene_ = std::make_unique<Scene>(capacity_, content);
    };
    if (scene_ == nullptr || !trusted || scene_->capacity() != capacity_ || verdict_ != Verdict::sound)
        start_afresh();
    if (verdict_ == Verdict::sound && !scene_->restore(parts_, bytes)) {
        verdict_ = Verdict::damaged;
        start_afresh();
    }
    image_ = bytes;
    in_line_ = true;
}

Engine::Saved Engine::save() {
    const std::size_t same = scene_->save(image_);
    const bool restorable = scene_->is_restorable(image_, parts_);
    verdict_ = Verdict::sound;
    in_line_ = true;
    return {image_, same, parts_.contacts, restorable};
}

bool Engine::grow(std::size_t limit) {
    // With twice the room, running out proves that the limit is passed, however Jolt happened to pack its memory.
    if (capacity_.contacts >= 2 * limit)
        return false;
    capacity_.contacts = std::min(4 * capacity_.contacts, std::bit_ceil(static_cast<std::uint32_t>(2 * limit)));
    return true;
}

} // namespace reprise::physics
