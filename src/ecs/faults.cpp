#include <new>
#include <system_error>

#include "core/internal/format.hpp"
#include "ecs/world_core.hpp"

// How a broken rule or an exception becomes a fault, or stops the world.
namespace reprise {

void Faults::report(std::string_view message) const {
    world_->fault(std::string(message));
}

std::string Fault::text() const {
    return detail::format("{}, {}: {}", tick < 0 ? "set-up" : detail::format("tick {}", tick), system, message);
}

namespace detail {

void WorldCore::fault(std::string message) {
    fault_of(dispatcher.lane().system, std::move(message));
}

void WorldCore::fault_of(std::size_t system, std::string message) {
    constexpr std::size_t most_kept = 256;
    constexpr std::size_t most_in_a_tick = 16;
    if (Lane& lane = dispatcher.lane(); lane.backlog != nullptr) {
        if (lane.deferred_faults++ < most_in_a_tick)
            lane.backlog->push(
                [this, system, text = std::move(message)]() mutable { fault_of(system, std::move(text)); });
        return;
    }
    if (faults_.size() >= most_in_a_tick && faults_[faults_.size() - most_in_a_tick].tick == key_tick())
        return;
    if (faults_.size() == most_kept)
        faults_.erase(faults_.begin());
    faults_.push_back({key_tick(), systems[system].type->name, std::move(message)});
}

void RunningSystem::report(std::string message) const {
    world->fault(std::move(message));
}

bool WorldCore::stale_handle(Entity entity, std::string_view verb, std::string_view object) {
    fault(entity ? format("cannot {}{}: entity {} no longer exists", verb, object, to_string(entity))
                 : format("cannot {}{}: the handle is null", verb, object));
    return false;
}

void* Component::missing(Entity entity) const {
    if (world->expect_entity(entity, "access ", type->name)) {
        const Place& place = world->roster.place(entity.index);
        const std::string_view reason = place.table == 0 ? "gets its components when this system returns"
                                        : world->tables[place.table].slot_of(*this) != nullptr ? "has it disabled"
                                                                                               : "has none";
        world->fault(format("cannot access {}: entity {} {}", type->name, to_string(entity), reason));
    }
    return world->dispatcher.lane().stand_ins.emplace_back(*type).data();
}

#ifdef REPRISE_DETAIL_EXCEPTIONS
bool machine_has_failed() noexcept {
    try {
        throw;
    } catch (const std::bad_alloc&) {
        return true;
    } catch (const std::system_error&) {
        return true;
    } catch (const WorldStopped&) {
        return true;
    } catch (...) {
        return false;
    }
}

std::string fault_for_exception(std::string_view subject) {
    if (machine_has_failed())
        throw;
    try {
        throw;
    } catch (const BrokenPrecondition& broken) {
        return format("{} was cut short: {}", subject, broken.what());
    } catch (const std::exception& exception) {
        return format("{} threw an exception: {}", subject, exception.what());
    } catch (...) {
        return format("{} threw an exception", subject);
    }
}
#endif

void WorldCore::report_stop() const {
#ifdef REPRISE_DETAIL_EXCEPTIONS
    const auto stopped = [&](std::string_view reason, bool out_of_memory) {
        return WorldStopped(format("the world stopped at tick {}: {}", key_tick(), reason), out_of_memory);
    };
    try {
        std::rethrow_exception(stop_cause_);
    } catch (const std::bad_alloc&) {
        throw stopped("out of memory", true);
    } catch (const std::exception& exception) {
        throw stopped(exception.what(), false);
    } catch (...) {
        throw stopped("an exception of unknown type was thrown", false);
    }
#endif
}

} // namespace detail
} // namespace reprise
