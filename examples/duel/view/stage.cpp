#include "view/stage.hpp"

#include "rules/boxes.hpp"

namespace duel {
namespace {

constexpr float horizon = 432;

void draw_ridge(Canvas& canvas, std::initializer_list<Point> peaks, Color color) {
    for (const Point peak : peaks) {
        const float half_width = (horizon - peak.y) * 1.7F;
        canvas.polygon({peak, {peak.x + half_width, horizon + 2}, {peak.x - half_width, horizon + 2}}, color);
    }
}

void draw_box(Canvas& canvas, const std::optional<Box>& box, Color color) {
    if (!box)
        return;
    const Point corner = on_screen(to_point({box->min.x, box->max.y}));
    canvas.rectangle(corner, to_point(box->size()) * zoom, color.faded(0.12F));
    canvas.outline(corner, to_point(box->size()) * zoom, color, 2);
}

} // namespace

void draw_stage(Canvas& canvas) {
    constexpr float margin = 20; // So that a shake uncovers nothing.
    constexpr float width = screen_size.x + 2 * margin;
    canvas.gradient({-margin, -margin}, {width, margin + 260}, {0x191735}, {0x43305c});
    canvas.gradient({-margin, 260}, {width, horizon - 260}, {0x43305c}, {0x94566c});
    RandomGenerator stars(7);
    for (int count = 0; count < 50; ++count)
        canvas.rectangle(to_point({stars.between(0, 960), stars.between(0, 270)}), {2, 2}, colors::paper.faded(0.3F));
    canvas.circle({screen_middle, 345}, 112, Color{0xffb8a8, 0.07F});
    canvas.circle({screen_middle, 345}, 88, {0xa8667a});
    draw_ridge(canvas, {{70, 290}, {270, 335}, {690, 320}, {900, 275}}, {0x513761});
    draw_ridge(canvas, {{-10, 345}, {180, 365}, {420, 392}, {580, 380}, {800, 352}}, {0x382a4e});

    canvas.gradient({-margin, horizon}, {width, screen_size.y + margin - horizon}, {0x5c4150}, {0x2b2135});
    for (int plank = -9; plank <= 9; ++plank) {
        const auto offset = static_cast<float>(plank);
        canvas.line({screen_middle + offset * 56, horizon}, {screen_middle + offset * 92, screen_size.y}, 1.5F,
                    colors::ink.faded(0.3F));
    }
    canvas.rectangle({-margin, horizon}, {width, 3}, {0x241b30});
}

void draw_boxes(Canvas& canvas, const World& world) {
    world.each<Fighter>([&](Entity, const Fighter& fighter) {
        const Boxes boxes = boxes_of(world, fighter.player);
        draw_box(canvas, boxes.push, colors::paper.faded(0.6F));
        for (const std::optional<Box>& hurt : boxes.hurt)
            draw_box(canvas, hurt, colors::green);
        draw_box(canvas, boxes.hit, colors::red);
    });
    world.each<Projectile, Body>([&](Entity, const Projectile& projectile, const Body& body) {
        draw_box(canvas, box_of(projectile, body), colors::red);
    });
}

} // namespace duel
