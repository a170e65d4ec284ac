#include "view/figure.hpp"

#include <utility>

#include "rules/boxes.hpp"

namespace duel {
namespace {

/// Where a limb of two equal bones bends. One that has to reach further stretches.
Point joint_between(Point root, Point end, float bone, float side) {
    const Point span = end - root;
    const float length = std::max(span.length(), 1.0F);
    const float bulge = std::sqrt(std::max(bone * bone - length * length / 4, 0.0F));
    return mix(root, end, 0.5F) + Point{-span.y, span.x} * (side * bulge / length);
}

/// Draws in a pose's own coordinates.
struct Brush {
    Canvas* canvas;
    Point origin;
    float direction;
    Color cloth;
    Color skin;

    [[nodiscard]] Point place(Point point) const { return on_screen(origin + Point{point.x * direction, point.y}); }

    void stroke(Point from, float from_radius, Point to, float to_radius, Color color) const {
        canvas->capsule(place(from), from_radius * zoom, place(to), to_radius * zoom, color);
    }
    void dot(Point center, float radius, Color color) const { canvas->circle(place(center), radius * zoom, color); }

    /// Calls `part` to draw a larger dark shape, and then itself within that.
    template <class Part>
    void outlined(float shade, Part part) const {
        part(1.7F, colors::ink, colors::ink);
        part(0.0F, mix(cloth, colors::ink, shade), mix(skin, colors::ink, shade));
    }

    void arm(Point shoulder, Point hand, float shade) const {
        const Point elbow = joint_between(shoulder, hand, 25, -1);
        outlined(shade, [&](float edge, Color sleeve, Color bare) {
            stroke(elbow, 6 + edge, hand, 5 + edge, bare);
            stroke(shoulder, 8 + edge, elbow, 6.5F + edge, sleeve);
            dot(hand, 8 + edge, edge > 0 ? sleeve : mix(colors::paper, colors::ink, shade));
        });
    }

    void leg(Point hip, Point foot, float shade) const {
        const Point knee = joint_between(hip, foot, 37, 1);
        const Point shin = (foot - knee) * (1 / std::max((foot - knee).length(), 1.0F));
        const Point toes = foot + (foot.y < 8 && shin.y < -0.3F ? Point{11, 0} : Point{-shin.y, shin.x} * 7 + shin * 6);
        outlined(shade, [&](float edge, Color trousers, Color bare) {
            stroke(foot, 5.5F + edge, toes, 4.5F + edge, bare);
            stroke(hip, 11.5F + edge, knee, 9 + edge, trousers);
            stroke(knee, 9 + edge, foot - shin * 7, 7 + edge, trousers);
        });
    }

    void trunk(Point hip, Point neck, float flutter) const {
        const Point up = (neck - hip) * (1 / std::max((neck - hip).length(), 1.0F));
        const Point ahead{up.y, -up.x};
        const Point head = neck + up * 17 + ahead * 2;
        outlined(0.05F,
                 [&](float edge, Color jacket, Color) { stroke(hip, 13 + edge, neck - up * 12, 17 + edge, jacket); });
        stroke(hip + up * 9 - ahead * 12, 3, hip + up * 9 + ahead * 12, 3, colors::ink);
        stroke(head + up * 5 - ahead * 12, 2.5F, head + up * flutter - ahead * 30, 1.2F, cloth);
        outlined(0, [&](float edge, Color, Color face) { dot(head, 13 + edge, face); });
        stroke(head + up * 9 - ahead * 6, 5.5F, head + up * 11 + ahead * 4, 4, colors::ink);
        stroke(head + up * 5 - ahead * 11, 2.4F, head + up * 5 + ahead * 11, 2.4F, cloth);
        dot(head - up + ahead * 7, 1.9F, colors::ink);
    }
};

} // namespace

void Figure::update(const World& world) {
    // An active hit box is always shown in full.
    const bool is_striking = boxes_of(world, player_).hit.has_value();
    const bool has_jumped_in_time = std::exchange(tick_, world.tick()) + 1 != world.tick();
    pose_ = blend(pose_, pose_of(world, player_), is_striking || has_jumped_in_time ? 1 : 0.45F);
}

void Figure::draw(Canvas& canvas, const World& world) const {
    const Fighter& fighter = fighter_of(world, player_);
    const bool is_shaken = world.entities().frozen(fighter_entity(world, player_)) && fighter.frame == 0;
    const float flash = is_shaken && fighter.status != Status::blocking ? 0.4F : 0;
    const float tremble = !is_shaken ? 0 : world.tick() % 2 == 0 ? 2.0F : -2.0F;
    const Point origin = to_point(body_of(world, player_).position) + Point{tremble, 0};
    const Brush brush{&canvas, origin, static_cast<float>(forward(fighter.facing)),
                      mix(colors::players[player_], colors::paper, flash), mix(Color{0xf0bd94}, colors::paper, flash)};

    const Point shoulder = mix(pose_.neck, pose_.hip, 0.14F);
    canvas.ellipse(on_screen({origin.x, -2}), Point{54, 8} * (200 / (200 + origin.y)), colors::ink.faded(0.4F));
    brush.arm(shoulder, pose_.rear_hand, 0.25F);
    brush.leg(pose_.hip, pose_.rear_foot, 0.3F);
    brush.leg(pose_.hip, pose_.lead_foot, 0.1F);
    brush.trunk(pose_.hip, pose_.neck, 4 * std::sin(static_cast<float>(world.tick()) / 7));
    brush.arm(shoulder, pose_.lead_hand, 0);
}

} // namespace duel
