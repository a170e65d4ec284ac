#include "view/pose.hpp"

#include <algorithm>

#include "rules/boxes.hpp"

namespace duel {
namespace poses {

// clang-format off
//                         hip         neck        lead hand   rear hand   lead foot  rear foot
constexpr Pose standing  {{ -2,  68}, {  5, 116}, { 34, 100}, { 36, 122}, { 25,  5}, {-27,  5}};
constexpr Pose crouching {{-10,  30}, { 10,  73}, { 38,  58}, { 41,  79}, { 25,  5}, {-24,  5}};
constexpr Pose jumping   {{ -6,  66}, {  5, 111}, { 30,  96}, { 35, 116}, { 14, 36}, {-16, 30}};
constexpr Pose dashing   {{  0,  60}, { 26, 102}, { 48,  92}, { -8,  76}, { 32,  5}, {-52, 14}};
constexpr Pose hopping   {{ -8,  76}, {-12, 123}, { 18, 118}, {  8, 106}, { 30, 18}, {-22, 12}};
constexpr Pose gathering {{ -8,  60}, {-12, 107}, {-22,  80}, {-30,  88}, { 30,  5}, {-34,  5}};
constexpr Pose casting   {{  6,  56}, { 22, 101}, { 68, 102}, { 66,  86}, { 38,  5}, {-48,  5}};
constexpr Pose soaring   {{  4,  76}, { 16, 124}, { 44, 176}, { -4,  88}, { 22, 44}, { -8,  4}};
constexpr Pose rushing   {{  6,  76}, {-24, 114}, { 10, 112}, {-52,  92}, { 86, 80}, { -8, 42}};
constexpr Pose grabbing  {{  2,  66}, { 16, 112}, { 58, 112}, { 54,  96}, { 30,  5}, {-30,  5}};
constexpr Pose heaving   {{  4,  64}, { 18, 110}, { 58, 140}, { 52, 126}, { 34,  5}, {-36,  5}};
constexpr Pose flung     {{  0,  52}, {-40,  78}, {-14, 112}, {-62,  44}, { 58, 76}, { 56, 34}};
constexpr Pose lying     {{  0,  13}, {-48,  15}, {-12,   8}, {-84,   8}, { 60,  6}, { 72,  6}};
constexpr Pose cheering  {{  0,  76}, {  1, 124}, { 26, 172}, {-16,  82}, { 18,  5}, {-18,  5}};
// clang-format on

float frames(Tick ticks) {
    return static_cast<float>(ticks);
}

/// 1 during the active frames, rising before them and falling after.
float extension(const Move& move, const Fighter& fighter, const Reach& reach) {
    const Tick frame = fighter.frame;
    if (fighter.recovery > 0)
        return std::min(frames(fighter.busy) / (frames(fighter.recovery) * 0.6F), 1.0F);
    if (move.graph)
        return reach.attack != nullptr ? 1.0F : -0.15F;
    if (frame < move.startup)
        return std::max(1 - frames(move.startup - frame) / 3, -0.15F);
    return 1;
}

Pose striking(Pose pose, const Move& move, const Reach& reach) {
    const Box box = move.attack ? move.attack->box : reach.attack != nullptr ? reach.attack->box : Box{};
    const bool is_upward = box.size().y > box.size().x;
    const Point target =
        to_point(is_upward ? Vec2{box.center().x + 6, box.max.y - 14} : Vec2{box.max.x - 9, box.center().y});
    if (move.look == "kick") {
        pose.hip = pose.hip + Point{std::max(target.x - 76 - pose.hip.x, 0.0F), std::max(target.y - 70, 0.0F) / 5};
        pose.neck = pose.hip + Point{-20, 43};
        pose.lead_hand = pose.neck + Point{30, -8};
        pose.rear_hand = pose.neck + Point{-24, -26};
        pose.rear_foot.x = pose.hip.x - 22;
        pose.lead_foot = target;
        return pose;
    }
    const Point lean{std::max(target.x - 58 - pose.neck.x, 0.0F), is_upward ? 28.0F : 0.0F};
    pose.hip = pose.hip + Point{lean.x * 0.6F, lean.y};
    pose.neck = pose.neck + lean;
    pose.lead_hand = pose.rear_hand = pose.neck + Point{12, -18};
    (move.look == "jab" ? pose.lead_hand : pose.rear_hand) = target;
    return pose;
}

Pose performing(const Pose& rest, const Move& move, const Fighter& fighter, const Reach& reach) {
    const float share = extension(move, fighter, reach);
    const bool winds_up = share < 0;
    if (move.look == "cast")
        return winds_up ? gathering : blend(rest, casting, share);
    if (move.look == "uppercut")
        return winds_up ? crouching : blend(jumping, soaring, share);
    if (move.look == "rush")
        return winds_up ? gathering : blend(rest, rushing, share);
    if (move.look == "grab")
        return blend(rest, grabbing, share);
    if (move.kind == MoveKind::dash)
        return blend(rest, move.look == "backdash" ? hopping : dashing, share);
    return blend(rest, striking(rest, move, reach), share);
}

Pose shifted(Pose pose, Point hip, Point neck, Point hands) {
    return {pose.hip + hip,         pose.neck + neck, pose.lead_hand + hands,
            pose.rear_hand + hands, pose.lead_foot,   pose.rear_foot};
}

Pose guarding(Pose pose) {
    pose = shifted(pose, {-5, -2}, {-11, -4}, {});
    pose.lead_hand = pose.neck + Point{25, 24};
    pose.rear_hand = pose.neck + Point{22, 8};
    return pose;
}

/// The feet follow the distance walked, so that they do not skate.
Pose walking(float distance) {
    const Point stride = support::heading(distance / 15);
    Pose pose = standing;
    pose.lead_foot = {14 + 16 * stride.x, 5 + 8 * std::max(-stride.y, 0.0F)};
    pose.rear_foot = {-16 - 16 * stride.x, 5 + 8 * std::max(stride.y, 0.0F)};
    return pose;
}

} // namespace poses

Pose blend(const Pose& from, const Pose& to, float share) {
    Pose pose;
    for (const auto joint :
         {&Pose::hip, &Pose::neck, &Pose::lead_hand, &Pose::rear_hand, &Pose::lead_foot, &Pose::rear_foot})
        pose.*joint = mix(from.*joint, to.*joint, share);
    return pose;
}

Pose pose_of(const World& world, int player) {
    using namespace poses;
    const Fighter& fighter = fighter_of(world, player);
    const std::string_view state = state_of(world, player);
    const Pose& rest = fighter.stance == Stance::standing    ? standing
                       : fighter.stance == Stance::crouching ? crouching
                                                             : jumping;

    if (const Move* move = world.content().find(fighter.move); move != nullptr && state == "performing")
        return performing(rest, *move, fighter, reach_of(world, player));
    if (state == "walking")
        return walking(to_point(oriented(body_of(world, player).position, fighter.facing)).x);
    if (state == "jump_squat" || state == "landing")
        return blend(standing, crouching, 0.6F);
    if (state == "hitstun" || state == "held")
        return shifted(rest, {-6, 0}, {-28, -3}, {-26, -22});
    if (state == "blockstun" || state == "breaking")
        return guarding(rest);
    if (state == "throwing")
        return fighter.frame < 10 ? grabbing : fighter.busy > 6 ? heaving : standing;
    if (state == "falling")
        return flung;
    if (state == "lying" || state == "defeated")
        return lying;
    if (state == "rising")
        return blend(lying, crouching, std::min(frames(fighter.frame) / 10, 1.0F));
    const Point breath{0, 1.8F * std::sin(frames(fighter.frame) / 9)};
    return shifted(state == "victory" ? cheering : rest, breath, breath, breath * 1.5F);
}

} // namespace duel
