// A pyramid of crates, and players who throw more crates at it. Nothing here saves or restores anything.
#pragma once

#include <reprise/ecs.hpp>
#include <reprise/physics.hpp>

namespace crates {
using namespace reprise;
using namespace reprise::physics;

struct Hands {
    bool throws = false;
    Fixed aim; ///< Sideways, in metres a second.
};
REPRISE_FIELDS(Hands, throws, aim);

struct Thrown {};
REPRISE_FIELDS(Thrown);

struct Score {
    int hard_hits = 0;
    int fallen = 0;
};
REPRISE_FIELDS(Score, hard_hits, fallen);

struct Build {
    Entities entities;

    void initialize() {
        entities.create(Body{.shape = Shape::box({4, 0.5_fx, 2}), .motion = Motion::fixed}, Pose{{0, -0.5_fx, 0}});
        entities.create(Body{.shape = Shape::box({200, 5, 200}), .motion = Motion::fixed, .sensor = true},
                        Pose{{0, -10, 0}});
        for (int row = 0; row < 4; ++row)
            for (int place = 0; place < 4 - row; ++place)
                entities.create(Body{.mass = 10}, Pose{{(2 * place + row - 3) * 0.55_fx, row + 0.5_fx, 0}});
    }
};
REPRISE_SYSTEM(Build, entities);

struct Throw {
    Input<Hands> hands;
    Entities entities;
    Forces forces;

    void run() {
        for (int player = 0; player < hands.count(); ++player) {
            if (!hands[player].throws)
                continue;
            const Entity crate = entities.create(Body{.mass = 40}, Pose{{2 * player, 1.5_fx, 8}}, Thrown{});
            forces.add_impulse(crate, Vec3{clamp(hands[player].aim, -20, 20), 3, -14} * 40);
        }
    }
};
REPRISE_SYSTEM(Throw, hands, entities, forces);

struct Referee {
    Entities entities;
    Read<Thrown> thrown;
    WriteResource<Score> score;

    using Reactions = Messages<ContactBegan, SensorEntered>;
    void react(const ContactBegan& contact) { score->hard_hits += contact.speed > 5 ? 1 : 0; }
    void react(const SensorEntered& fall) {
        score->fallen += thrown.has(fall.visitor) ? 0 : 1;
        entities.destroy(fall.visitor);
    }
};
REPRISE_SYSTEM(Referee, entities, thrown, score);

inline Schedule rules() {
    return Schedule().add<Build, Throw>().add(physics::simulation()).add<Referee>();
}

} // namespace crates
