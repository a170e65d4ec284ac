#include <reprise/input/controller.hpp>

#include <algorithm>

namespace reprise::input {
namespace {

constexpr Pad vertical_axis = keys::up | keys::down;
constexpr Pad horizontal_axis = keys::left | keys::right;

/// Which key counts while both keys of `axis` are held.
Pad socd_winner(Pad axis, Socd socd, Pad raw_before, Pad stick_before) {
    if (socd == Socd::neutral || socd == Socd::up)
        return socd == Socd::up ? axis & keys::up : keys::none;
    if (raw_before.all(axis))
        return stick_before & axis;
    if (!raw_before.any(axis))
        return keys::none;
    return axis & (socd == Socd::first ? raw_before : ~raw_before);
}

} // namespace

void VirtualController::update(Pad pad, Socd socd, Facing facing, bool frozen) {
    const Pad before = now().held();
    Pad held = pad & (keys::directions | keys::buttons);
    for (const Pad axis : {vertical_axis, horizontal_axis})
        if (pad.all(axis))
            held = (held & ~axis) | socd_winner(axis, socd, raw_directions_, before);
    raw_directions_ = pad & keys::directions;

    Frame frame;
    frame.held_ =
        held.bits | (facing == Facing::left ? Frame::facing_left_flag : 0) | (frozen ? Frame::frozen_flag : 0);
    frame.changed_ = held ^ before;
    frame.valid_ = held & ~before;
    history_.push_back(frame);
}

std::size_t VirtualController::first_within(std::size_t ticks) const {
    REPRISE_EXPECTS_OR_FAULT(ticks <= history_length, "a controller remembers only history_length ticks");
    return history_.size() - std::min<std::size_t>(ticks, history_.size());
}

bool VirtualController::pressed_within(Pad keys, std::size_t ticks) const {
    return std::any_of(history_.begin() + static_cast<std::ptrdiff_t>(first_within(ticks)), history_.end(),
                       [&](const Frame& frame) { return frame.pressed().any(keys); });
}

bool VirtualController::released_within(Pad keys, std::size_t ticks) const {
    return std::any_of(history_.begin() + static_cast<std::ptrdiff_t>(first_within(ticks)), history_.end(),
                       [&](const Frame& frame) { return frame.released().any(keys); });
}

bool VirtualController::held_for(Pad keys, std::size_t ticks) const {
    return std::all_of(history_.begin() + static_cast<std::ptrdiff_t>(first_within(ticks)), history_.end(),
                       [&](const Frame& frame) { return frame.held().all(keys); }) &&
           ticks <= history_.size();
}

bool VirtualController::take_press(Pad keys, std::size_t ticks) {
    bool found = false;
    for (std::size_t index = first_within(ticks); index < history_.size(); ++index) {
        found = found || history_[index].valid_.any(keys);
        history_[index].valid_ &= ~keys;
    }
    return found;
}

void VirtualController::invalidate_before(std::size_t ticks) {
    const std::size_t end = first_within(std::min(ticks, history_length));
    for (std::size_t index = 0; index < end; ++index)
        history_[index].valid_ = keys::none;
}

bool VirtualController::consistent() const {
    const auto is_clean = [](Pad pad) {
        return (keys::directions | keys::buttons).all(pad) && !pad.all(vertical_axis) && !pad.all(horizontal_axis);
    };
    Pad before = history_.size() == history_length ? history_[0].held() ^ history_[0].changed_ : keys::none;
    for (const Frame& frame : history_) {
        if (!is_clean(before) || frame.changed_ != (frame.held() ^ before) || !frame.pressed().all(frame.valid_))
            return false;
        before = frame.held();
    }
    return is_clean(before) && keys::directions.all(raw_directions_) && raw_directions_.all(now().stick());
}

} // namespace reprise::input

// controller.hpp declares this as compiled, so that games need not instantiate it.
template const reprise::Type& reprise::type_of<reprise::input::VirtualController>();
