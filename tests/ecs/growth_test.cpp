#include "ecs/components.hpp"
#include "ecs/internal/world_reader.hpp"

namespace ecs_fixture::growth_test {

template <int Number>
struct Status {
    int left = 0;
    static std::string reprise_name() { return "Status" + std::to_string(Number); }
    friend REPRISE_FIELDS(Status, left);
};
constexpr auto statuses = std::make_integer_sequence<int, 14>();

/// Entities wander through the combinations of their statuses, and the input decides how.
struct Afflict {
    Entities entities;
    Random random;
    Input<Armour> input;
    Group<Entity, Write<Armour>> all;

    void initialize() {
        for (int count = 0; count < 40; ++count)
            entities.create(Armour{});
    }
    void run() {
        for (const auto [entity, armour] : all) {
            armour.value = armour.value / 2 + random->between(0, 99);
            change(entity, (armour.value + input[0].value) % 56, statuses);
        }
    }
    template <int... Number>
    void change(Entity entity, int choice, std::integer_sequence<int, Number...>) const {
        ((choice == Number ? entities.add(entity, Status<Number>{choice}) : void()), ...);
        ((choice == Number + 14 ? entities.remove<Status<Number>>(entity) : void()), ...);
    }
};
REPRISE_SYSTEM(Afflict, entities, random, input, all);

template <int... Number>
World afflicted_world(Tick history, std::integer_sequence<int, Number...>) {
    return World::create(Schedule().add<Afflict>().declare<Status<Number>...>(), {.history = history}).value();
}

TEST(Tables, AreFreedWithoutATraceOnceTheyAreEmptyInAllOfHistory) {
    World plain = afflicted_world(0, statuses);
    World rewound = afflicted_world(8, statuses);
    TickInput guess = rewound.blank_input();
    guess.held<Armour>(0).value = 5;
    std::size_t most = 0;
    for (Tick tick = 0; tick < 700; ++tick) {
        if (tick % 10 == 0) {
            for (int ahead = 0; ahead < 8; ++ahead)
                rewound.step(guess);
            ASSERT_TRUE(rewound.rewind(tick));
        }
        plain.step();
        rewound.step();
        // Not on every tick, so that some tables are freed with rows that were hashed and have since gone.
        if (tick % 97 == 0) {
            ASSERT_EQ(rewound.checksum(), plain.checksum()) << tick;
            ASSERT_EQ(rewound.checksum(), rewound.clone().checksum()) << tick;
        }
        most = std::max(most, detail::WorldReader(rewound).tables().size());
    }
    EXPECT_EQ(rewound.digest(), plain.digest());
    EXPECT_LT(most, 600U) << "thousands of combinations came and went";
}

struct Access {
    Entities entities;
};
REPRISE_BUNDLE(Access, entities);

// If it were quadratic, this would take many minutes.
TEST(Parents, ADeepChainIsBuiltFromPiecesThatHaveChildren) {
    ScriptedWorld<Access> game;
    Entity top;
    Entity bottom;
    game.tick([&](Access& access) {
        top = bottom = access.entities.create();
        for (int pair = 0; pair < 200'000; ++pair) {
            const Entity upper = access.entities.create();
            const Entity lower = access.entities.create();
            access.entities.set_parent(lower, upper);
            access.entities.set_parent(upper, std::exchange(bottom, lower));
        }
    });
    EXPECT_THAT(game.faults(), IsEmpty());
    game.tick([&](Access& access) { access.entities.set_parent(top, bottom); });
    EXPECT_THAT(game.faults(), ElementsAre(HasSubstr("that would be a cycle")));
}

TEST(Parents, ExactlyTheCyclesAreRefused) {
    constexpr std::uint32_t count = 12;
    ScriptedWorld<Access> game;
    game.tick([](Access& access) {
        for (std::uint32_t made = 0; made < count; ++made)
            access.entities.create();
    });
    RandomGenerator random(3);
    for (int round = 0; round < 1000; ++round) {
        const Entity child{random.between(0U, count - 1), 1};
        const Entity parent{random.between(0U, count - 1), 1};
        const Entity before = game.world.entities().parent(child);
        Entity above = parent;
        while (above && above != child)
            above = game.world.entities().parent(above);
        game.tick([&](Access& access) { access.entities.set_parent(child, parent); });
        ASSERT_EQ(game.world.entities().parent(child), above ? before : parent);
    }
}

} // namespace ecs_fixture::growth_test
