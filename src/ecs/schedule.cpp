#include <reprise/ecs/schedule.hpp>

#include <iterator>

namespace reprise {

detail::SystemType detail::system_type(const SystemOutline& outline) {
    return {outline.own_name != nullptr ? outline.own_name() : outline.name,
            outline.make,
            outline.destroy,
            outline.initialize,
            outline.run,
            outline.dispose};
}

Schedule::Schedule() = default;
Schedule::Schedule(const Schedule& other) = default;
Schedule::Schedule(Schedule&& other) noexcept = default;
Schedule& Schedule::operator=(const Schedule& other) = default;
Schedule& Schedule::operator=(Schedule&& other) noexcept = default;
Schedule::~Schedule() = default;

Schedule Schedule::automatic() {
    Schedule schedule;
    schedule.order_ = Order::automatic;
    return schedule;
}

Schedule Schedule::parallel() {
    Schedule schedule;
    schedule.order_ = Order::parallel;
    return schedule;
}

Schedule& Schedule::add(Schedule inner) {
    const std::size_t first = systems_.size();
    std::move(inner.systems_.begin(), inner.systems_.end(), std::back_inserter(systems_));
    for (const Nested& deeper : inner.nested_)
        nested_.push_back({deeper.order, first + deeper.first, first + deeper.end});
    nested_.push_back({inner.order_, first, systems_.size()});
    components_.insert(components_.end(), inner.components_.begin(), inner.components_.end());
    changes_.insert(changes_.end(), inner.changes_.begin(), inner.changes_.end());
    return *this;
}

Schedule& Schedule::renamed(std::string_view from, std::string_view to) {
    changes_.push_back({std::string(from), std::string(to)});
    return *this;
}

Schedule& Schedule::dropped(std::string_view name) {
    changes_.push_back({std::string(name), std::nullopt});
    return *this;
}

void Schedule::append(const detail::SystemOutline& system) {
    systems_.push_back(detail::system_type(system));
}

void Schedule::append(const Type& component) {
    components_.push_back(&component);
}

Schedule& Schedule::run_on(std::shared_ptr<Executor> executor, std::int64_t least_nanoseconds) {
    executor_ = std::move(executor);
    least_nanoseconds_ = least_nanoseconds;
    return *this;
}

Schedule& Schedule::report_to(std::shared_ptr<Profile> profile) {
    profile_ = std::move(profile);
    return *this;
}

Schedule::Order Schedule::order_between(std::size_t earlier, std::size_t later) const {
    for (const Nested& inner : nested_)
        if (inner.first <= earlier && later < inner.end)
            return inner.order;
    return order_;
}

} // namespace reprise
