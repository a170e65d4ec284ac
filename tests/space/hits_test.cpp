#include <gmock/gmock.h>

#include <reprise/sim/save.hpp>
#include <reprise/space.hpp>

#include "support/allocations.hpp"
#include "support/scripted.hpp"

namespace reprise::space::hits_test {

using testing::HasSubstr;

struct Hands {
    Entities entities;
    Write<Pose> poses;
    Write<HitShape> hit_shapes;
    Write<Mover> movers;
    Write<HurtShape> hurt_shapes;

    template <class Part>
    Entity attach(Entity owner, const Part& part) const {
        const Entity child = entities.create(part);
        entities.set_parent(child, owner);
        return child;
    }
};
REPRISE_BUNDLE(Hands, entities, poses, hit_shapes, movers, hurt_shapes);

struct Heard {
    Vector<HitLanded> hits;
};
REPRISE_FIELDS(Heard, hits);

struct Listen {
    Receiver<HitLanded> landed;
    WriteResource<Heard> heard;

    void run() const {
        heard->hits.clear();
        while (const std::optional<HitLanded> hit = landed.pop())
            heard->hits.push_back(*hit);
    }
};
REPRISE_SYSTEM(Listen, landed, heard);

using Hits = std::vector<HitLanded>;
using Action = std::function<void(Hands&)>;

constexpr Circle ball{{}, 1};

struct Ring : test_support::ScriptedWorld<Hands, HitSystem, Listen> {
    Hits step(const Action& action = {}) {
        tick(action);
        const Vector<HitLanded>& hits = world.resource<Heard>().hits;
        return {hits.begin(), hits.end()};
    }
    /// How many hits each of the next ticks has.
    std::string counts(int ticks) {
        std::string text;
        while (ticks-- > 0)
            text += std::to_string(step().size());
        return text;
    }
    /// The attacker at the origin, with no shape yet, and a target.
    explicit Ring(Vec2 place = {3, 0}, const Shape& body = ball) {
        step([&](Hands& hands) {
            attacker = hands.entities.create(Pose{});
            target = hands.entities.create(Pose{place}, HurtShape{body});
        });
    }

    Entity attacker;
    Entity target;
    Entity fist;
};

TEST(Hits, FollowTheOwnersFacingAndDoNotSweepAcrossATurn) {
    Ring ring({-10, 0});
    const auto begin = [&](Hands& hands) {
        hands.entities.create(Pose{}, HurtShape{ball});
        hands.attach(ring.attacker, HurtShape{ball, {10, 0}});
        ring.fist = hands.attach(ring.attacker, HitShape{ball, {10, 0}});
    };
    EXPECT_EQ(ring.step(begin), Hits{});
    EXPECT_EQ(ring.step([&](Hands& hands) { hands.poses[ring.attacker].mirrored = true; }),
              (Hits{{ring.attacker, ring.target, ring.fist, ring.target, {-10, 0}, 0}}));
    EXPECT_EQ(placed(ring.world, ring.fist, *ring.world.find<HitShape>(ring.fist)), Shape(ball.moved({-10, 0})));
    EXPECT_THAT(ring.faults(), testing::IsEmpty());
}

TEST(Hits, LandOnceForAGroupWhileAnyOfItsShapesLasts) {
    Ring ring;
    const auto replace_fist = [&](Hands& hands) {
        hands.entities.destroy(ring.fist);
        ring.fist = hands.attach(ring.attacker, HitShape{ball, {3, 0}});
    };
    EXPECT_EQ(ring.step(replace_fist).size(), 1U);
    EXPECT_EQ(ring.step(replace_fist).size(), 0U);
    EXPECT_EQ(ring.step([&](Hands& hands) {
                      hands.attach(ring.attacker, HitShape{ball, {3, 0}, 0, {}, 0, 1});
                  })
                  .size(),
              1U);
    EXPECT_EQ(ring.step([&](Hands& hands) { hands.entities.destroy(ring.fist); }).size(), 0U);
    EXPECT_EQ(ring.step(replace_fist).size(), 1U);
    EXPECT_EQ(ring.counts(3), "000");
}

TEST(Hits, PreferTheHurtShapesPriorityAndThenTheHitShapes) {
    Ring ring;
    Entity sweet;
    Entity shield;
    const auto strike = [&](Hands& hands, int group) {
        ring.fist = hands.attach(ring.attacker, HitShape{.shape = ball, .offset = {2, 0}, .group = group});
        sweet = hands.attach(ring.attacker, HitShape{.shape = ball, .offset = {4, 0}, .priority = 1, .group = group});
    };
    Hits hits = ring.step([&](Hands& hands) { strike(hands, 0); });
    ASSERT_EQ(hits.size(), 1U);
    EXPECT_EQ(hits[0].hit_shape, sweet);
    hits = ring.step([&](Hands& hands) {
        strike(hands, 1);
        shield = hands.attach(ring.target, HurtShape{.shape = ball, .offset = {-2, 0}, .priority = 1});
    });
    ASSERT_EQ(hits.size(), 1U);
    EXPECT_EQ(std::pair(hits[0].hit_shape, hits[0].hurt_shape), std::pair(ring.fist, shield));
}

TEST(Hits, SpareOtherLayersAndWhoeverIsNamed) {
    Ring ring(Vec2{});
    const auto count = [&](const HitShape& shape) {
        return ring.step([&](Hands& hands) { hands.entities.create(Pose{}, shape); }).size();
    };
    EXPECT_EQ(count({.shape = ball, .layers = {1, 2}}), 0U);
    EXPECT_EQ(count({.shape = ball, .spares = ring.target}), 0U);
    EXPECT_EQ(count({.shape = ball, .layers = {2, 1}}), 1U);
    ring.step([&](Hands& hands) { hands.hurt_shapes[ring.target].layers.collides_with = 2; });
    EXPECT_EQ(count({.shape = ball}), 0U);
}

TEST(Hits, CountNoTimeAndLandNothingWhileTheAttackerIsFrozen) {
    Ring ring;
    const auto begin = [&](Hands& hands) {
        hands.attach(ring.attacker, HitShape{.shape = ball, .offset = {3, 0}, .repeat = 3});
        hands.entities.freeze(ring.attacker, 4);
        hands.entities.freeze(ring.target, 20);
    };
    EXPECT_EQ(ring.step(begin).size(), 1U);
    EXPECT_EQ(ring.step([&](Hands& hands) { hands.entities.create(Pose{{3, 0}}, HurtShape{ball}); }).size(), 0U);
    EXPECT_EQ(ring.counts(9), "000101101");
}

TEST(Hits, AreSweptAlongASwingAndComeInTheOrderOfTime) {
    Ring ring({0, 9}, Circle{{}, 0.2_fx});
    Entity first;
    ring.step([&](Hands& hands) {
        first = hands.entities.create(Pose{{6, 6}}, HurtShape{ball});
        hands.entities.create(Pose{{0, -9}}, HurtShape{ball});
        ring.fist = hands.attach(ring.attacker, HitShape{Capsule{{}, {10, 0}, 0.3_fx}, {}, 350});
    });
    const Hits hits = ring.step([&](Hands& hands) { hands.hit_shapes[ring.fist].degrees = 160; });
    ASSERT_EQ(hits.size(), 2U);
    EXPECT_EQ(std::pair(hits[0].target, hits[1].target), std::pair(first, ring.target));
}

TEST(Hits, AreNotSweptAlongATeleport) {
    Ring ring({-9, 0});
    Entity runner;
    ring.step([&](Hands& hands) {
        hands.attach(ring.attacker, HitShape{.shape = ball, .repeat = 1});
        runner = hands.entities.create(Mover{.position = {-9, 0}}, HurtShape{ball});
    });
    const auto cross = [&](Fixed x, bool jumps) {
        return ring.step([&](Hands& hands) {
            hands.poses[ring.target].position.x = x;
            if (jumps)
                hands.poses[ring.target].teleported = true;
            hands.movers[runner].position.x = x;
            hands.movers[runner].moved.x = jumps ? 0 : x * 2;
        });
    };
    EXPECT_EQ(cross(9, true).size(), 0U);
    EXPECT_EQ(cross(-9, false).size(), 2U);
}

TEST(Hits, ThatHaveJustComeMeetATargetOnlyWhereItIsNow) {
    const std::array<std::function<void(Ring&, Hands&)>, 3> arrivals{
        [](Ring& ring, Hands& hands) {
            hands.attach(ring.attacker, HitShape{ball, {3, 0}});
        },
        [](Ring& ring, Hands& hands) { hands.poses[ring.attacker].mirrored = true; },
        [](Ring& ring, Hands& hands) {
            hands.poses[ring.attacker] = {.position = {6, 0}, .teleported = true};
        }};
    for (std::size_t index = 0; index < arrivals.size(); ++index) {
        for (const bool escapes : {false, true}) {
            Ring ring;
            ring.step([&](Hands& hands) { hands.attach(ring.attacker, HitShape{ball, {-3, 0}}); });
            const Hits hits = ring.step([&](Hands& hands) {
                arrivals[index](ring, hands);
                hands.poses[ring.target].position.y = escapes ? 9 : 1;
            });
            EXPECT_EQ(hits.size(), escapes ? 0U : 1U) << index;
        }
    }
}

TEST(Hits, MeetAShieldOnTheTickThatItGoesUp) {
    Ring ring({20, 0});
    ring.step([&](Hands& hands) { hands.attach(ring.attacker, HitShape{ball}); });
    Entity shield;
    const Hits hits = ring.step([&](Hands& hands) {
        hands.poses[ring.attacker].position.x = 40;
        shield = hands.attach(ring.target, HurtShape{.shape = Circle{{}, 2}, .priority = 1});
    });
    ASSERT_EQ(hits.size(), 1U);
    EXPECT_EQ(hits[0].hurt_shape, shield);
}

TEST(Hits, ReportAShapeWithoutAnOwner) {
    Ring ring;
    ring.step([](Hands& hands) { hands.entities.create(HitShape{ball}); });
    EXPECT_THAT(ring.faults(), testing::ElementsAre(HasSubstr("neither it nor an ancestor has a Pose")));
}

// The reference looks at 64 moments of the tick. No shape moves more than 1.8 against another between two of them, so
// a hit must be found if the shapes overlap at a moment, and must not be if they miss even when grown by 1.
TEST(Hits, AgreeWithASlowSearchAmongManyFastShapesAlsoAfterRewindsAndLoads) {
    RandomGenerator random(17);
    const auto place = [&] { return Vec2{random.between(-20_fx, 20_fx), random.between(-20_fx, 20_fx)}; };
    Ring ring({500, 500});
    std::vector<Entity> all;
    std::vector<Vec2> from;
    ring.step([&](Hands& hands) {
        for (int count = 0; count < 12; ++count) {
            from.push_back(place());
            all.push_back(
                hands.entities.create(Pose{from.back()}, HurtShape{ball}, HitShape{.shape = ball, .repeat = 1}));
        }
    });
    const Game game{"ring", Schedule().add<test_support::Scripted<Hands>, HitSystem, Listen>()};
    std::size_t total = 0;
    for (int tick = 0; tick < 10; ++tick) {
        std::vector<Vec2> to(all.size());
        std::generate(to.begin(), to.end(), place);
        const Action go = [&](Hands& hands) {
            for (std::size_t index = 0; index < all.size(); ++index)
                hands.poses[all[index]].position = to[index];
        };
        const Hits hits = ring.step(go);
        must(ring.world.rewind(ring.world.tick() - 1));
        if (tick % 2 == 0)
            ring.world.restore(must(load(game, save(game, ring.world), {ring.world.content()})).world);
        EXPECT_EQ(ring.step(go), hits);
        for (std::size_t a = 0; a < all.size(); ++a) {
            for (std::size_t b = 0; b < all.size(); ++b) {
                Fixed nearest = 99;
                for (int moment = 0; moment <= 64 && a != b; ++moment)
                    nearest = min(nearest, length(lerp(from[a] - from[b], to[a] - to[b], Fixed::ratio(moment, 64))));
                const auto found = std::count_if(hits.begin(), hits.end(), [&](const HitLanded& hit) {
                    return hit.attacker == all[a] && hit.target == all[b];
                });
                EXPECT_GE(found, nearest < 2 ? 1 : 0);
                EXPECT_LE(found, nearest < 3 ? 1 : 0);
            }
        }
        total += hits.size();
        from = to;
    }
    EXPECT_GT(total, 50U);
}

TEST(Hits, AllocateNothingOnASteadyTick) {
    Ring ring;
    ring.step([&](Hands& hands) {
        hands.attach(ring.attacker, HitShape{.shape = ball, .offset = {3, 0}, .repeat = 1});
    });
    ring.counts(40);
    const TickInput input = ring.world.blank_input();
    const std::size_t before = test_support::allocation_count();
    ring.world.step(input);
    EXPECT_EQ(test_support::allocation_count(), before);
    EXPECT_EQ(ring.world.resource<Heard>().hits.size(), 1U);
}

} // namespace reprise::space::hits_test
