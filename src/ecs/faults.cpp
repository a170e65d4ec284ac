#include <algorithm>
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

std::span<const Fault> FaultLog::collect(const World& world, Tick until) {
    const detail::WorldCore& core = detail::WorldCore::of(world);
    const detail::FaultLedger& ledger = core.faults_;
    // The faults of `dispose` carry the tick that would have come next.
    until = std::clamp(until, std::max(ledger.horizon(), 0), world.tick() + (core.is_disposed() ? 1 : 0));
    if (until <= next_)
        return {};
    const std::uint64_t total = ledger.count_before(until);
    count_ += total - (next_ >= ledger.horizon() ? ledger.count_before(next_) : std::min(before_next_, total));
    const std::size_t known = first_.size();
    for (const Fault& fault : ledger.since(next_)) {
        if (fault.tick >= until || first_.size() == most_kept)
            break;
        first_.push_back(fault);
    }
    next_ = until;
    before_next_ = total;
    return first().subspan(known);
}

std::string FaultLog::text() const {
    if (empty())
        return "no faults";
    std::string lines = detail::format("{} {}:", count_, count_ == 1 ? "fault" : "faults");
    for (const Fault& fault : first_)
        lines += "\n  " + fault.text();
    return count_ > first_.size() ? lines + detail::format("\n  and {} more", count_ - first_.size()) : lines;
}

namespace detail {

void WorldCore::fault(std::string message) {
    fault_of(dispatcher.lane().system, std::move(message));
}

void WorldCore::fault_of(std::size_t system, std::string message) {
    Lane& lane = dispatcher.lane();
    if (lane.backlog == nullptr)
        faults_.add(key_tick(), systems[system].type->name, std::move(message), oldest_tick_);
    else if (lane.deferred_faults++ < FaultLedger::most_in_a_tick)
        lane.backlog->push([this, system, text = std::move(message)]() mutable { fault_of(system, std::move(text)); });
    else
        unlisted_faults_.fetch_add(1, std::memory_order_relaxed);
}

void WorldCore::notice_of(std::size_t system, std::string message) {
    if (Backlog* backlog = dispatcher.lane().backlog)
        backlog->push([this, system, text = std::move(message)]() mutable { notice_of(system, std::move(text)); });
    else
        notices_.add(key_tick(), systems[system].type->name, std::move(message), oldest_tick_);
}

void WorldCore::take_reports_of(const WorldCore& other) {
    faults_ = other.faults_.summary();
    notices_ = other.notices_.summary();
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
