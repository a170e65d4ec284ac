// What guards make of what they perceive: sentries by a tree from a file, and hounds by utility.
#include <reprise/ai.hpp>
#include <reprise/core/math.hpp>

#include "gate/rules/parts.hpp"

namespace gate {
namespace {

struct Watching {
    using Blackboard = Suspicion;
    Read<Perceived> perceived;
    Read<Body> bodies;
    Read<Guard> guards;
    CurrentTick tick;
};
REPRISE_BUNDLE(Watching, perceived, bodies, guards, tick);
using Mind = ai::Self<Watching>;

const Perceived& perceived_by(Mind mind) {
    return mind->perceived[mind.actor()];
}

struct SeesIntruder {
    Tick memory = 0; ///< It still holds for so many ticks after he was lost from sight.
    bool operator()(Mind mind) const { return *mind->tick - perceived_by(mind).intruder.when <= memory; }
};
REPRISE_FIELDS(SeesIntruder, memory);

struct HearsNoise {
    bool operator()(Mind mind) const { return perceived_by(mind).noise.when == *mind->tick; }
};
REPRISE_FIELDS(HearsNoise);

/// Keeps after the place where the intruder was last seen.
struct Pursue {
    ai::Status update(Mind mind) const {
        mind.send(Notice{perceived_by(mind).intruder.where});
        return ai::Status::running;
    }
};
REPRISE_FIELDS(Pursue);

/// Runs to the last noise, and succeeds on finding nothing there.
struct Investigate {
    ai::Status update(Mind mind) const {
        // The first notice only wakes a guard who dozes.
        if (mind.elapsed() < 2)
            mind.send(Notice{perceived_by(mind).noise.where});
        else if (!mind.actor().in("chase"))
            return ai::Status::failure;
        else if (mind->bodies[mind.actor()].position == mind->guards[mind.actor()].destination) {
            ++mind.write_blackboard().false_alarms;
            return ai::Status::success;
        }
        return ai::Status::running;
    }
};
REPRISE_FIELDS(Investigate);

/// Sweeps his view to one side and the other. However that ends, he is left looking ahead again.
struct LookAround {
    Tick ticks = 90;
    Fixed sweep = 1.4_fx; ///< In radians.
    Vec2 ahead;

    void start(Mind mind) { ahead = mind->bodies[mind.actor()].facing; }
    ai::Status update(Mind mind) const {
        const bool done = mind.elapsed() >= ticks || !mind.actor().in("chase");
        mind.send(Face{done ? ahead : rotate(ahead, sweep * sin(two_pi * mind.elapsed() / ticks))});
        return done ? ai::Status::success : ai::Status::running;
    }
    void halt(Mind mind) const { mind.send(Face{ahead}); }
};
REPRISE_FIELDS(LookAround, ticks, sweep, ahead);

/// A hound weighs things up: a fresh noise beside him counts for more than a glimpse far off, until he has been fooled
/// too often.
ai::Node hound(const ai::Builder<Mind>& leaves) {
    using ai::Curve;
    const auto freshness = [&](Trace Perceived::*trace, Tick lasts, const Curve& curve) {
        return leaves.consider([=](Mind mind) { return Fixed(*mind->tick - (perceived_by(mind).*trace).when); }, lasts,
                               0, curve);
    };
    const auto nearness = [&](Trace Perceived::*trace, const Curve& curve) {
        const auto gap = [=](Mind mind) {
            return distance((perceived_by(mind).*trace).where, mind->bodies[mind.actor()].position);
        };
        return leaves.consider(gap, wide_perception, 0, curve);
    };
    const ai::Consideration trust =
        leaves.consider([](Mind mind) { return Fixed(mind.blackboard().false_alarms); }, 4, 0);
    const ai::Node look_around = leaves.action(LookAround{});
    return ai::utility(
        {{"pursue",
          1,
          {freshness(&Perceived::intruder, 20, Curve::linear()),
           nearness(&Perceived::intruder, Curve::linear(0.6_fx, 0.4_fx))},
          leaves.action(Pursue{})},
         {"investigate",
          0.8_fx,
          {freshness(&Perceived::noise, chase_ticks, Curve::piecewise({{0, 0}, {0.1_fx, 0.3_fx}, {1, 1}})),
           nearness(&Perceived::noise, Curve::logistic(4, 0.2_fx)), trust},
          ai::sequence({leaves.action(Investigate{}), look_around, ai::wait(ai::forever)})},
         {"watch", 0.001_fx, {}, ai::sequence({ai::await<Arrived>(), look_around})}},
        {.inertia = 0.02_fx});
}

} // namespace

Result<> add_minds(Content& content, std::string_view sentry_text) {
    ai::Builder<Mind> leaves;
    leaves.condition_types<SeesIntruder, HearsNoise>().action_types<Pursue, Investigate, LookAround>();
    must(leaves.add_to(content, "hound", hound(leaves)));
    return leaves.add_to(content, sentry_file, sentry_text).map([](auto) {});
}

void schedule_minds(Schedule& schedule) {
    schedule.add<ai::Controllers<Watching>>();
}

} // namespace gate
