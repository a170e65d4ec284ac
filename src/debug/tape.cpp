#include "debug/internal/tape.hpp"

#include <algorithm>
#include <cstring>

namespace reprise::debug::detail {
namespace {

std::size_t held_size(const TickInput& input) {
    return input.format().held != nullptr ? input.format().held->size : 0;
}

} // namespace

void Tape::append(const TickInput& input) {
    for (int player = 0; player < input.format().players; ++player) {
        const auto* held = static_cast<const std::byte*>(input.held_data(player));
        players_.push_back(static_cast<std::byte>(input.connected(player)));
        players_.insert(players_.end(), held, held + held_size(input));
    }
    for (const TickInput::Event& event : input.events())
        events_.push_back({end_, event});
    ++end_;
}

void Tape::read(Tick tick, TickInput& input) const {
    REPRISE_EXPECTS(tick >= first_ && tick < end_, "the tape does not hold this tick");
    const std::size_t stride = 1 + held_size(input);
    const std::byte* at = players_.data() + stride * input.format().players * (tick - first_);
    for (int player = 0; player < input.format().players; ++player, at += stride) {
        input.set_connected(player, *at != std::byte{});
        std::memcpy(input.held_data(player), at + 1, stride - 1);
    }
    input.clear_events();
    auto timed = std::partition_point(events_.begin(), events_.end(),
                                      [&](const TimedEvent& earlier) { return earlier.tick < tick; });
    for (; timed != events_.end() && timed->tick == tick; ++timed) {
        const Result<> added = input.add_event(timed->event.player, *timed->event.type, timed->event.payload.data());
        REPRISE_EXPECTS(added.has_value(), "this input is for another kind of world");
    }
}

} // namespace reprise::debug::detail
