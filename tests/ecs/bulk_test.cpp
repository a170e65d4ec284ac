// The paths that only many entities at once take.
#include <reprise/core/random.hpp>

#include "components.hpp"
#include "support/allocations.hpp"

namespace bulk_test {
using namespace ecs_fixture;

struct Mote {
    float height = 0;
    float speed = 0;
};
REPRISE_FIELDS(Mote, height, speed);

struct Access {
    Entities entities;
    Group<Entity> all;
    Group<Write<Armour>, Write<Mote>> motes;
    Read<Bag> bags;
    Read<Cursed> cursed;
};
REPRISE_BUNDLE(Access, entities, all, motes, bags, cursed);

/// Runs of like requests, some on the same entity twice. With `apart`, a request that does nothing ends each batch.
void churn(const Access& access, std::uint64_t seed, bool apart) {
    const Entities& entities = access.entities;
    RandomGenerator random(seed);
    std::vector<Entity> known{entities.create()};
    for (const auto [entity] : access.all)
        known.push_back(entity);
    for (int run = 0; run < 8; ++run) {
        const std::uint64_t kind = run == 0 ? 0 : random.below(10);
        std::size_t at = random.below(known.size());
        for (std::uint64_t left = random.below(run % 4 == 0 && kind < 8 ? 700 : 40); left > 0; --left) {
            at = (random.below(8) == 0 ? random.below(known.size()) : at + random.below(2)) % known.size();
            const Entity entity = known[at];
            const int value = random.between(0, 999);
            switch (kind) {
            case 0: known.push_back(entities.create(Armour{value}, Mote{1, static_cast<float>(value)})); break;
            case 1: known.push_back(entities.create(Cursed{}, Bag{{String(std::to_string(value))}})); break;
            case 2: entities.add(entity, Bag{{String(std::to_string(value))}}); break;
            case 3: entities.remove<Bag>(entity); break;
            case 4: entities.disable<Armour>(entity); break;
            case 5: entities.enable<Armour>(entity); break;
            case 6: entities.add<Cursed>(entity); break;
            case 8: entities.set_parent(known.back(), at + 1 < known.size() ? entity : Entity{}); break;
            default: entities.destroy(entity);
            }
            if (apart)
                entities.set_parent(known.front(), {});
        }
    }
}

TEST(Bulk, BatchesDoWhatSingleRequestsDo) {
    for (const Tick history : {0, 4}) {
        ScriptedWorld<Access> together({.history = history});
        ScriptedWorld<Access> apart({.history = 0});
        for (std::uint64_t seed = 0; seed < 12; ++seed) {
            if (history != 0) {
                together.tick([&](Access& access) { churn(access, seed + 100, false); });
                ASSERT_NE(together.world.checksum(), apart.world.checksum());
                ASSERT_TRUE(together.world.rewind(apart.world.tick()));
            }
            together.tick([&](Access& access) { churn(access, seed, false); });
            apart.tick([&](Access& access) { churn(access, seed, true); });
            ASSERT_EQ(together.world.digest(), apart.world.digest()) << seed;
            if (seed >= 6) {
                ASSERT_EQ(together.world.checksum(), apart.world.clone().checksum()) << seed;
            }
        }
        EXPECT_GT(together.world.entities().count(), 1000U);
    }
}

void scatter(const Access& access, int count) {
    for (int index = 0; index < count; ++index)
        access.entities.create(Armour{index}, Mote{static_cast<float>(index) / 3, 1 / static_cast<float>(index + 1)});
}

// In an optimised build `each` takes the widest vectors that the CPU has, and a range-for does not.
TEST(Bulk, EachGivesTheBitsOfARangeFor) {
    const auto fall = [](Armour& armour, Mote& mote) {
        mote.height = mote.height * 0.999F + mote.speed / 7;
        armour.value = armour.value * 3 + 1;
    };
    ScriptedWorld<Access> swept;
    ScriptedWorld<Access> looped;
    for (int tick = 0; tick < 8; ++tick) {
        swept.tick([&](Access& access) {
            scatter(access, 37 * tick);
            access.motes.each(fall);
        });
        looped.tick([&](Access& access) {
            scatter(access, 37 * tick);
            for (auto [armour, mote] : access.motes)
                fall(armour, mote);
        });
        ASSERT_EQ(swept.world.digest(), looped.world.digest());
    }
}

struct Rusting {
    Entities entities;
    Group<Write<Armour>> armours;
    CurrentTick tick;

    void initialize() const {
        for (int index = 0; index < 10'000; ++index)
            entities.create(Armour{index});
    }
    void run() const {
        if (*tick % 1200 < 20)
            armours.each([](Armour& armour) { --armour.value; });
    }
};
REPRISE_SYSTEM(Rusting, entities, armours, tick);

template <class Work>
std::size_t allocations_of(Work work) {
    const std::size_t before = test_support::allocation_count();
    work();
    return test_support::allocation_count() - before;
}

TEST(Bulk, AWorldGivesBackTheHistoryOfABurst) {
    World world = World::create(Schedule().add<Rusting>(), {.history = 8}).value();
    const auto allocations_until = [&](Tick end) {
        return allocations_of([&] {
            while (world.tick() < end)
                world.step();
        });
    };
    EXPECT_GT(allocations_until(10), 0U);
    EXPECT_EQ(allocations_until(1200), 0U);
    EXPECT_GT(allocations_until(1210), 0U) << "the next burst should find its pages gone";
}

TEST(Bulk, AConfirmedStepJournalsNothing) {
    World world = World::create(Schedule().add<Rusting>(), {.history = 8}).value();
    World plain = world.clone(8);
    const TickInput input = world.blank_input();
    world.step_confirmed(input);
    plain.step_confirmed(input);
    EXPECT_EQ(allocations_of([&] { world.step_confirmed(input); }), 0U);
    EXPECT_GT(allocations_of([&] { plain.step(input); }), 0U);
    EXPECT_EQ(world.oldest_tick(), 2);
    EXPECT_EQ(world.checksum(), plain.checksum());

    for (int round = 0; round < 3; ++round) {
        world.step(input);
        world.step(input);
        ASSERT_TRUE(world.rewind(plain.tick()));
        world.step_confirmed(input);
        EXPECT_FALSE(world.rewind(plain.tick()));
        plain.step(input);
        EXPECT_EQ(world.checksum(), plain.checksum());
    }
}

} // namespace bulk_test
