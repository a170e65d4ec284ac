// The bot. It holds the same controls as a player, and is in the world, so it rolls back and costs no input.
#include "parts.hpp"

namespace brawl {
namespace {

struct Bots {
    Group<Entity, Read<Fighter>, Read<space::Mover>, Write<Bot>, Write<nav::Seeker>> bots;
    Group<Entity, Read<Fighter>, Read<space::Mover>> rivals;
    fsm::Machines<FighterSelf> machines;
    Input<Controls> players;
    Immutable<space::Stage> stage;
    Random random;
    CurrentTick tick;

    void run() const {
        for (auto [entity, fighter, mover, bot, seeker] : bots) {
            const auto rival = nearest_rival(entity, mover.position);
            if (!is_left_to_bot(players, fighter) || !machines.in(entity, "alive")) {
                seeker.stop();
                continue;
            }
            if (rival)
                seeker.go_to(rival->second, 30);
            const nav::Steering way = seeker.steer(mover.position, nav::Jumper::footing(mover));
            if (*tick < bot.busy_until)
                continue;
            if (machines.in(entity, "hanging"))
                bot.held = {{}, random->chance(0.05_fx) ? buttons::jump : input::Pad{}};
            else if (!mover.ground && !stage->cast({mover.position + Vec2{0, 1}, {0, -1}}))
                bot.held = recover(fighter, mover, bot.held);
            else if (!rival || !fight(bot, mover, rival->first, rival->second - mover.position))
                bot.held = travel(way, mover, bot.held, rival ? rival->second - mover.position : Vec2{});
        }
    }

    [[nodiscard]] std::optional<std::pair<Entity, Vec2>> nearest_rival(Entity self, Vec2 from) const {
        std::optional<std::pair<Entity, Vec2>> nearest;
        for (const auto [entity, fighter, mover] : rivals)
            if (entity != self && machines.in(entity, "alive") &&
                (!nearest || distance(from, mover.position) < distance(from, nearest->second)))
                nearest = {entity, mover.position};
        return nearest;
    }

    void hold(Bot& bot, Tick ticks, const Controls& controls) const { bot = {controls, *tick + ticks}; }

    /// A jump is held while it rises fast, for its full height, and is then let go for the next press.
    static input::Pad jump_if(bool wanted, const space::Mover& mover, const Controls& before) {
        return (before.pad.any(buttons::jump) ? mover.velocity.y > 3 : wanted) ? buttons::jump : input::Pad{};
    }

    /// Over the void it heads for the middle, with its air jump and then its recovery move.
    [[nodiscard]] Controls recover(const Fighter& fighter, const space::Mover& mover, const Controls& before) const {
        const Vec2 home = (*stage)["return"].position;
        const bool is_sinking = mover.velocity.y < 0 && mover.position.y < (*stage)["start1"].position.y - 25;
        const bool lunges = is_sinking && !fighter.has_air_jump && !before.pad.any(buttons::special);
        return {{sign(home.x - mover.position.x), 0},
                lunges ? buttons::special : jump_if(is_sinking && fighter.has_air_jump, mover, before)};
    }

    static Controls travel(const nav::Steering& way, const space::Mover& mover, const Controls& before, Vec2 to_rival) {
        // The map does not know the lift, so the bot leaves it by dropping, and reaches it by jumping from beneath.
        if (way.drop || (mover.ground.entity && to_rival.y < -30))
            return {{0, before.stick.y < 0 ? 0 : -1}};
        const bool is_beneath = abs(to_rival.x) < 60 && to_rival.y > 60 && way.x == 0 && mover.velocity.y <= 0;
        const Fixed push = sign(way.x) * clamp(abs(way.x) / run_speed, 0.3_fx, 1); // Less would be in the dead zone.
        return {{push, 0}, jump_if(way.jump || is_beneath, mover, before)};
    }

    /// Returns false if the rival is out of reach. It lets go between two actions, so that the next can be a flick.
    bool fight(Bot& bot, const space::Mover& mover, Entity rival, Vec2 to_rival) const {
        if (abs(to_rival.x) > 58 || abs(to_rival.y) > 66)
            return false;
        const Vec2 toward{to_rival.x < 0 ? -1 : 1, 0};
        if (bot.held.stick != Vec2{} || bot.held.pad != input::Pad{})
            hold(bot, random->between(1, 9), {});
        else if (mover.ground && machines.in(rival, "attacking") && random->chance(0.4_fx))
            hold(bot, 20, {{}, buttons::shield});
        else if (random->chance(0.2_fx))
            hold(bot, 14, {{sign((*stage)["return"].position.x - mover.position.x), 0}, buttons::jump});
        else if (abs(to_rival.y) > 30)
            hold(bot, 4, {{0, sign(to_rival.y) * 0.6_fx}, buttons::attack});
        else if (mover.ground && random->chance(0.35_fx))
            hold(bot, random->between(4, 30), {toward, buttons::attack});
        else
            hold(bot, 4, {random->chance(0.7_fx) ? toward * 0.6_fx : Vec2{}, buttons::attack});
        return true;
    }
};
REPRISE_SYSTEM(Bots, bots, rivals, machines, players, stage, random, tick);

} // namespace

Result<> add_bot_content(Content& content) {
    // A fighter takes some ticks to reach its air speed, so the links assume a lower one.
    const Result<nav::Graph> graph = nav::graph_of(content[island], {.mover = mover_at({}),
                                                                     .run_speed = run_speed,
                                                                     .air_speed = air_speed * 0.7_fx,
                                                                     .jump_speed = jump_speed,
                                                                     .air_jumps = 1,
                                                                     .air_jump_speed = air_jump_speed,
                                                                     .gravity = gravity,
                                                                     .fall_speed = fall_speed});
    REPRISE_TRY(graph);
    REPRISE_TRY(nav::Map::add_to(content, "ways", *graph));
    return {};
}

void schedule_bots(Schedule& schedule) {
    schedule.add<Bots, nav::System>();
}

} // namespace brawl
