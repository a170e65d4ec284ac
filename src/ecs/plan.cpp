#include "ecs/plan.hpp"

#include "core/internal/format.hpp"
#include "ecs/world_core.hpp"

namespace reprise::detail {

Plan::Plan(WorldCore& world) : world_(&world), waits_(world.systems.size()) {
    for (std::size_t system = 0; system < world.systems.size(); ++system) {
        footprints_.emplace_back(world, system);
        if (world.systems[system].type->run != nullptr)
            runners_.push_back(system);
    }
    find_waits(*world.schedule);
    lay_out();
}

bool Plan::is_needed(const Schedule& schedule) {
    const auto has = [&](Schedule::Order order) {
        return schedule.order_ == order || std::any_of(schedule.nested_.begin(), schedule.nested_.end(),
                                                       [&](const auto& inner) { return inner.order == order; });
    };
    return has(Schedule::Order::parallel) || (schedule.executor_ != nullptr && has(Schedule::Order::automatic));
}

const std::string& Plan::name_of(std::size_t system) const {
    return world_->systems[system].type->name;
}

// Compares each system with the earlier ones. `follows[a][b]` records that `a` already runs after `b`, directly or
// through others, so that no wait is added twice. Two members of a parallel schedule never wait for each other: a
// conflict between them is an error.
void Plan::find_waits(const Schedule& schedule) {
    std::vector<std::vector<bool>> follows(waits_.size(), std::vector<bool>(waits_.size()));
    for (auto later = runners_.begin(); later != runners_.end(); ++later) {
        std::vector<bool>& precedes = follows[*later];
        // The nearest goes first, because a wait for it may imply the waits for earlier ones.
        for (auto earlier = std::make_reverse_iterator(later); earlier != runners_.rend(); ++earlier) {
            const Schedule::Order order = schedule.order_between(*earlier, *later);
            if (precedes[*earlier] && order != Schedule::Order::parallel)
                continue;
            std::optional<std::string> reason = order == Schedule::Order::sequence
                                                    ? "they are in a sequence"
                                                    : footprints_[*earlier].conflict_with(footprints_[*later]);
            if (reason && order == Schedule::Order::parallel) {
                refusals_.push_back(
                    {format("{} and {} cannot run in parallel: {}", name_of(*earlier), name_of(*later), *reason)});
            } else if (reason) {
                waits_[*later].push_back({*earlier, std::move(*reason)});
                precedes[*earlier] = true;
                for (std::size_t system = 0; system < *earlier; ++system)
                    precedes[system] = precedes[system] || follows[*earlier][system];
            }
        }
    }
}

// A system's level is one more than the highest level that it waits for. There is one exception, which saves a round of
// synchronisation: a system that waits for just one other, for which nobody else waits, joins that one's job.
void Plan::lay_out() {
    struct Spot {
        std::size_t level = 0;
        std::size_t job = 0;
        std::size_t followers = 0;
    };
    std::vector<Spot> spots(waits_.size());
    for (const std::vector<Wait>& waits : waits_)
        for (const Wait& wait : waits)
            ++spots[wait.earlier].followers;
    const auto loops = [&](std::size_t system) { return world_->systems[system].declared.has_parallel_loop; };

    std::vector<Stage> levels;
    for (const std::size_t system : runners_) {
        const std::vector<Wait>& waits = waits_[system];
        Spot& spot = spots[system];
        if (waits.size() == 1 && spots[waits[0].earlier].followers == 1 && !loops(waits[0].earlier) && !loops(system)) {
            spot.level = spots[waits[0].earlier].level;
            spot.job = spots[waits[0].earlier].job;
        } else {
            for (const Wait& wait : waits)
                spot.level = std::max(spot.level, spots[wait.earlier].level + 1);
            levels.resize(std::max(levels.size(), spot.level + 1));
            spot.job = levels[spot.level].size();
            levels[spot.level].emplace_back();
        }
        levels[spot.level][spot.job].push_back(system);
    }

    // Jobs do not nest, so a parallel loop has the threads only in a stage of its own.
    for (Stage& level : levels) {
        Stage together;
        for (Job& job : level)
            (loops(job.front()) ? stages_.emplace_back() : together).push_back(std::move(job));
        if (!together.empty())
            stages_.push_back(std::move(together));
    }
}

bool Plan::overlaps() const {
    return std::any_of(stages_.begin(), stages_.end(), [](const Stage& stage) { return stage.size() > 1; });
}

std::string Plan::text() const {
    std::string text;
    for (std::size_t stage = 0; stage < stages_.size(); ++stage) {
        for (std::size_t job = 0; job < stages_[stage].size(); ++job) {
            text += format("stage {}, job {}\n", stage + 1, job + 1);
            for (const std::size_t system : stages_[stage][job]) {
                const bool loops = world_->systems[system].declared.has_parallel_loop;
                text += format("  {}{}\n", name_of(system), loops ? ", with all threads for its loop" : "");
                for (const Wait& wait : waits_[system])
                    text += format("    after {}: {}\n", name_of(wait.earlier), wait.reason);
            }
        }
    }
    return text;
}

} // namespace reprise::detail
