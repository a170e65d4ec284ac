#include "view/input_display.hpp"

namespace duel {
namespace {

void draw_stick(Canvas& canvas, Point center, input::Pad pad, Color color) {
    const auto held = [&](input::Pad key) { return pad.any(key) ? 1.0F : 0.0F; };
    const Point stick{held(input::keys::right) - held(input::keys::left),
                      held(input::keys::down) - held(input::keys::up)};
    if (!pad.any(input::keys::directions))
        return canvas.circle(center, 2, color);
    const Point along = stick * (1 / stick.length());
    const Point across{-along.y, along.x};
    canvas.line(center - along * 6, center, 3.5F, color);
    canvas.polygon({center + along * 8, center + across * 6, center - across * 6}, color);
}

} // namespace

void InputDisplay::update(const World& world) {
    const input::Pad pad = pad_of(world, player_);
    if (runs_.empty() || runs_.back().pad != pad)
        runs_.push_back({pad});
    runs_.back().ticks = std::min(runs_.back().ticks + 1, 99);
}

void InputDisplay::draw(Canvas& canvas) const {
    constexpr std::array names{"LP", "MP", "HP", "LK", "MK", "HK"};
    constexpr std::array strengths{colors::blue, colors::gold, colors::red};
    const float inward = player_ == 0 ? 1 : -1;
    Point row{screen_middle - inward * 442, 104};
    float opacity = 1;
    for (auto run = runs_.rbegin(); run != runs_.rend(); ++run, row.y += 20, opacity -= 0.075F) {
        canvas.text(row - Point{0, 7}, std::to_string(run->ticks), 2, colors::paper.faded(opacity * 0.5F),
                    Align::center);
        draw_stick(canvas, row + Point{inward * 26, 0}, run->pad, colors::paper.faded(opacity));
        Point next = row + Point{inward * 52, -7};
        for (std::size_t button = 0; button < names.size(); ++button) {
            if (run->pad.any(input::button(button))) {
                canvas.text(next, names[button], 2, strengths[button % 3].faded(opacity), Align::center);
                next.x += inward * 28;
            }
        }
    }
}

} // namespace duel
