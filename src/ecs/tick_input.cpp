#include <reprise/ecs/players.hpp>

#include "core/internal/format.hpp"
#include "ecs/world_core.hpp"

namespace reprise {

TickInput::TickInput(std::shared_ptr<const InputFormat> format)
    : format_(std::move(format)), players_(static_cast<std::size_t>(format_->players)) {
    if (format_->held != nullptr)
        for (Player& player : players_)
            player.held = {*format_->held, nullptr};
}

Result<> TickInput::add_event(int player, const Type& type, const void* event) {
    static_cast<void>(checked(player));
    if (std::find(format_->events.begin(), format_->events.end(), &type) == format_->events.end())
        return fail(detail::format("no system has an Events<{}> field", type.name));
    const auto is_own = [&](const Event& other) { return other.player == player; };
    if (static_cast<std::size_t>(std::count_if(events_.begin(), events_.end(), is_own)) == max_events)
        return fail(detail::format("a player has at most {} events on one tick", max_events));
    const auto is_later = [&](const Event& other) { return other.player > player; };
    events_.insert(std::find_if(events_.begin(), events_.end(), is_later), {player, &type, {type, event}});
    return {};
}

const TickInput& detail::current_input(const WorldCore& world) {
    return world.input();
}

std::span<const TickInput::Event> TickInput::events() const {
    return events_;
}

} // namespace reprise
