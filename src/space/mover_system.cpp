#include <reprise/space/mover_system.hpp>

#include <algorithm>
#include <optional>

#include "core/internal/fault_scope.hpp"
#include "core/internal/format.hpp"
#include "space/mover_body.hpp"
#include "space/stage_index.hpp"

namespace reprise::space {
namespace stages {
namespace {

/// The stage of a mover that names none; null if there are several.
const Stage* usual_stage(const Content& content, const Stage& empty) {
    const bool has_stage = std::any_of(content.items().begin(), content.items().end(),
                                       [](const Content::Item& item) { return item.as<Stage>() != nullptr; });
    return has_stage ? content.only<Stage>() : &empty;
}

/// Why a mover cannot be moved in the stage that was found for it, or null.
const char* hindrance_to(const Mover& mover, const Stage* stage) {
    if (stage != nullptr)
        return flaw_in(mover);
    return mover.stage ? "a Mover's `stage` is not in the content"
                       : "the content has several stages, so each Mover must name its own in `stage`";
}

/// All that a move can touch, if platforms take the mover no further than `carried`.
Box reach_of(const Mover& mover, Fixed carried) {
    const Box body = bounds(mover.shape());
    const Fixed own = (rough_length(mover.velocity) + rough_length(body.size())) * 3;
    return widened(body, own + carried + (mover.step_height + mover.snap_distance + mover.ledge_reach) * 2 + 1);
}

} // namespace
} // namespace stages

void MoverSystem::run() {
    Workspace& work = *workspace;
    Fixed fastest;
    for (auto [entity, platform] : platforms) {
        platform.moved = entities.frozen(entity) ? Vec2{} : platform.velocity;
        platform.position += platform.moved;
        if (!detail::is_sound(platform.shape))
            continue;
        work.platforms.push_back({platform.shape.moved(platform.position), platform.moved, platform.material, entity});
        fastest = max(fastest, stages::rough_length(platform.moved));
    }
    // Platforms push in this order, which must not depend on what other components they have.
    std::sort(work.platforms.begin(), work.platforms.end(),
              [](const Obstacle& a, const Obstacle& b) { return a.entity < b.entity; });
    work.grid.clear();
    for (std::size_t at = 0; at < work.platforms.size(); ++at)
        work.grid.insert(at, bounds(work.platforms[at].shape));
    work.grid.build();

    std::optional<const Stage*> usual;
    for (auto [entity, mover] : movers) {
        if (!mover.stage && !usual)
            usual = stages::usual_stage(*content, work.empty_stage);
        const Stage* stage = mover.stage ? content->find(mover.stage) : *usual;
        if (const char* hindrance = stages::hindrance_to(mover, stage)) {
            detail::report_mistake(detail::format("entity {} was not moved: {}", entity.index, hindrance));
            mover.moved = {};
            continue;
        }
        // A push along a slope can take a mover several times as far as the platform went.
        work.grid.query(stages::reach_of(mover, fastest * 8), work.found);
        work.nearby.clear();
        for (const Grid::Id at : work.found)
            if (const Obstacle& platform = work.platforms[static_cast<std::size_t>(at)]; platform.entity != entity)
                work.nearby.push_back(platform);
        if (!entities.frozen(entity)) {
            move(mover, *stage, work.nearby);
            continue;
        }
        Mover held = mover;
        held.velocity = {};
        held.drop_through = false;
        move(held, *stage, work.nearby);
        held.velocity = mover.velocity;
        held.drop_through = mover.drop_through;
        if (dot(held.velocity, held.up) > stages::hair) { // It was launched, and leaves the ground when it thaws.
            held.ground = {};
            held.ledge = {};
        }
        mover = held;
    }
}

} // namespace reprise::space
