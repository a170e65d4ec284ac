#include "view/flourishes.hpp"

#include "rules/boxes.hpp"

namespace duel {
namespace {

constexpr int spark_ticks = 14;
constexpr int combo_ticks = 70;

support::Beep sound_of(const Effect& effect) {
    const float weight = std::min(static_cast<float>(effect.damage) / 100, 1.5F);
    switch (effect.kind) {
    case EffectKind::swing: return {500 - 200 * weight, 200, 0.08F, 0.8F, 0.05F};
    case EffectKind::landing: return {110, 50, 0.07F, 0.2F, 0.12F};
    case EffectKind::hit: return {260 - 100 * weight, 50, 0.1F + 0.12F * weight, 0.35F, 0.35F};
    case EffectKind::block: return {900, 600, 0.06F, 0.3F, 0.15F};
    case EffectKind::grab: return {180, 360, 0.1F, 0.2F, 0.2F};
    case EffectKind::clash: return {1200, 1500, 0.15F, 0.2F, 0.1F};
    case EffectKind::knockout: break;
    }
    return {220, 30, 0.9F, 0.3F, 0.45F};
}

void draw_spark(Canvas& canvas, const Effect& effect, float progress) {
    const Point center = on_screen(to_point(effect.position));
    if (effect.kind == EffectKind::landing) {
        for (const float side : {-1.0F, 1.0F})
            canvas.circle(center + Point{side * (25 + 35 * progress), -8 * progress}, 5 + 7 * progress,
                          colors::paper.faded(0.3F * (1 - progress)));
        return;
    }
    const bool hurts = effect.kind == EffectKind::hit || effect.kind == EffectKind::knockout;
    const Color color = hurts ? colors::gold : effect.kind == EffectKind::block ? colors::blue : colors::paper;
    const float size =
        effect.kind == EffectKind::knockout ? 130 : 38 + std::min(static_cast<float>(effect.damage) / 3, 50.0F);
    for (int ray = 0; ray < 10; ++ray) {
        const Point reach =
            support::heading(static_cast<float>(ray) * 0.628F + center.x) * (ray % 2 == 0 ? size : size * 0.65F);
        canvas.capsule(center + reach * (0.1F + 0.8F * progress), 0.7F + 4 * (1 - progress),
                       center + reach * (0.6F + 0.4F * progress), 0.7F, color.faded(1 - progress * progress));
    }
    canvas.circle(center, 1 + size * 0.25F * (1 - progress), colors::paper.faded(1 - progress));
}

void draw_fireball(Canvas& canvas, const Projectile& projectile, Point center, float age) {
    const Color color = mix(colors::players[projectile.player], colors::paper, 0.2F);
    const float back = static_cast<float>(-forward(projectile.facing)) * std::min(age / 8, 1.0F);
    canvas.circle(center, 34 + 3 * std::sin(age / 2), color.faded(0.25F));
    for (const float lane : {-1.0F, 0.0F, 1.0F})
        canvas.capsule(center + Point{0, lane * 10}, 13,
                       center + Point{back * (72 - 18 * lane * lane + 9 * std::sin(age + lane * 2)), lane * 17}, 1.5F,
                       color.faded(0.7F));
    canvas.circle(center, 24, color);
    canvas.circle(center - Point{back * 4, 0}, 15, colors::paper);
}

} // namespace

void Flourishes::update(World& world) {
    for (auto& [key, spark] : sparks_)
        ++spark.age;
    std::erase_if(sparks_, [](const auto& item) { return item.second.age >= combo_ticks; });
    for (const CueEvent& cue : world.poll_cues()) {
        const Effect* effect = cue.as<Effect>();
        if (cue.state == CueState::cancelled)
            sparks_.erase(cue.key);
        if (cue.state == CueState::predicted && effect != nullptr) {
            sparks_[cue.key] = {*effect};
            speaker_.play(sound_of(*effect));
        }
    }

    for (auto& [key, fireball] : fireballs_)
        ++fireball.age;
    for (const ViewEvent& view : world.poll_views()) {
        if (view.change == ViewEvent::Change::vanished)
            fireballs_.erase(view.key);
        else
            fireballs_[view.key].entity = view.entity;
    }
}

void Flourishes::draw(Canvas& canvas, const World& world) const {
    for (const auto& [key, fireball] : fireballs_) {
        const auto* projectile = world.find<Projectile>(fireball.entity);
        const auto* body = world.find<Body>(fireball.entity);
        if (projectile != nullptr && body != nullptr)
            draw_fireball(canvas, *projectile, on_screen(to_point(box_of(*projectile, *body).center())),
                          static_cast<float>(fireball.age));
    }

    std::array<const Spark*, 2> combos{};
    for (const auto& [key, spark] : sparks_) {
        if (spark.age < spark_ticks && spark.effect.kind != EffectKind::swing)
            draw_spark(canvas, spark.effect, static_cast<float>(spark.age) / spark_ticks);
        if (spark.effect.combo > 1)
            combos[spark.effect.player] = &spark;
    }
    for (const Spark* combo : combos)
        if (combo != nullptr)
            label(canvas, {combo->effect.player == 0 ? 210 : screen_size.x - 210, 112},
                  std::to_string(combo->effect.combo) + " hits", combo->age < 4 ? 5 : 4, colors::gold, Align::center);
}

Point Flourishes::shake() const {
    Point shift;
    for (const auto& [key, spark] : sparks_) {
        const float strength = spark.effect.kind == EffectKind::knockout                           ? 9.0F
                               : spark.effect.kind == EffectKind::hit && spark.effect.damage >= 80 ? 4.0F
                                                                                                   : 0.0F;
        const auto age = static_cast<float>(spark.age);
        shift = shift + support::heading(age * 2.4F) * (strength * std::max(1 - age / spark_ticks, 0.0F));
    }
    return shift;
}

} // namespace duel
