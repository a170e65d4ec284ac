#include <reprise/input/analog_stick.hpp>

namespace reprise::input {

void AnalogStick::update(Vec2 position, bool frozen, const FlickRules& rules) {
    constexpr std::uint8_t too_late = 255;
    const Vec2 cut = clamp_length(position, 1);
    const Fixed reach = length(cut);
    position_ = reach > rules.dead_zone ? cut : Vec2{};
    // Cutting rounds down, so the rim is judged before it: a rim of 1 can then be reached.
    const bool is_at_rim = length(position) >= rules.rim;
    const std::array<Fixed, 4> along{cut.y, -cut.y, -cut.x, cut.x};
    for (std::size_t direction = 0; direction < along.size(); ++direction) {
        std::uint8_t& away = away_[direction];
        std::uint8_t& available = available_[direction];
        if (available > 0 && !frozen)
            --available;
        if (along[direction] <= rules.dead_zone)
            away = 0;
        else if (away != too_late)
            ++away;
        // Five eighths take in the diagonals, and leave out a thumb that only rolls along the rim.
        if (away == 0 || away == too_late || away > rules.ticks || !is_at_rim || along[direction] * 8 < reach * 5)
            continue;
        away = too_late;
        available = rules.buffer;
        available_[direction ^ 1U] = 0; // The player has changed their mind.
    }
}

Pad AnalogStick::held() const {
    const auto axis = [](Fixed value) { return (clamp(value, -1, 1) * (1 << 24)).to_int(); };
    return from_analog(axis(position_.x), axis(position_.y), 0);
}

Pad AnalogStick::flicked() const {
    Pad directions;
    for (std::size_t direction = 0; direction < available_.size(); ++direction)
        if (available_[direction] > 0)
            directions |= Pad{1U << direction};
    return directions;
}

bool AnalogStick::take_flick(Pad directions) {
    const bool had_one = flicked().any(directions);
    for (std::size_t direction = 0; direction < available_.size(); ++direction)
        if (directions.any(Pad{1U << direction}))
            available_[direction] = 0;
    return had_one;
}

} // namespace reprise::input
