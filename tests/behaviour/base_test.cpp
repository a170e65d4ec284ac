#include <bit>

#include <gmock/gmock.h>

#include <reprise/ecs/detail/guarded.hpp>
#include <reprise/fsm.hpp>
#include <reprise/sim.hpp>

#include "fsm/test_match.hpp"

namespace reprise::base_test {

struct Padded {
    bool flag = false;
    float level = 0;
    int steps = 0;
};
REPRISE_FIELDS(Padded, flag, level, steps);

struct Slot : testing::Test {
    Slot() { slot.place(3); }
    [[nodiscard]] Padded& value(std::uint8_t* bytes) const { return *static_cast<Padded*>(slot.in(bytes)); }

    Padded initial{.steps = 7};
    detail::StateSlot slot{type_of<Padded>(), &initial};
    alignas(8) std::array<std::uint8_t, 24> first{};
    alignas(8) std::array<std::uint8_t, 24> second{};
};

TEST_F(Slot, GivesEqualValuesEqualBytes) {
    EXPECT_EQ(slot.offset(), 8U);
    EXPECT_EQ(slot.end(), 20U);
    slot.construct(first.data());
    slot.construct(second.data());
    value(first.data()).level = std::bit_cast<float>(0x7fc00001U);
    value(second.data()).level = std::bit_cast<float>(0xffc12345U);
    second[9] = 0xaa; // Padding.
    slot.make_canonical(first.data());
    slot.make_canonical(second.data());
    EXPECT_EQ(first, second);
    EXPECT_EQ(value(second.data()).steps, 7);
}

TEST_F(Slot, FillsWhatAFileLacksFromItsInitialValue) {
    slot.construct(first.data());
    value(first.data()) = {true, 1.5F, 9};
    detail::StoredValue stored = slot.to_stored(first.data(), {});
    std::erase_if(stored.fields, [](const detail::StoredField& field) { return field.path == "steps"; });
    ASSERT_TRUE(slot.from_stored(second.data(), stored, {}));
    EXPECT_TRUE(value(second.data()).flag);
    EXPECT_EQ(value(second.data()).level, 1.5F);
    EXPECT_EQ(value(second.data()).steps, 7);

    stored.fields.push_back({"steps", "many"});
    EXPECT_FALSE(slot.from_stored(second.data(), stored, {}));
}

TEST(GuardedCall, ReportsWhatEveryPeerMeetsAndPassesOnTheRest) {
    struct Sink {
        std::string* text;
        void report(std::string_view fault) const { *text += fault; }
    };
    std::string text;
    EXPECT_TRUE(detail::guarded(Sink{&text}, [] {}));
    EXPECT_THROW(detail::guarded(Sink{&text}, [] { throw std::bad_alloc(); }), std::bad_alloc);
    EXPECT_FALSE(detail::guarded(
        Sink{&text}, [] { throw std::runtime_error("slipped"); }, "a hook"));
    EXPECT_EQ(text, "a hook threw an exception: slipped");
}

TEST(TicksAfter, StaysBetweenZeroAndNever) {
    EXPECT_EQ(detail::ticks_after(5, 3), 8);
    EXPECT_EQ(detail::ticks_after(5, INT64_MAX), detail::never);
    EXPECT_EQ(detail::ticks_after(5, INT64_MIN), 0);
}

struct Steps {
    int taken = 0;
};
REPRISE_FIELDS(Steps, taken);

struct Walker {
    Write<Steps> steps;
    Random random;
};
REPRISE_BUNDLE(Walker, steps, random);
using Self = fsm::Self<Walker>;

struct Meddler {
    Entities entities;
    Group<Entity, Write<fsm::Machine>> machines;
};
REPRISE_BUNDLE(Meddler, entities, machines);

Content walkers() {
    const auto step = [](Self self) { self.get<Steps>().taken += self->random->between(1, 9); };
    fsm::Builder<Self> states;
    states.state("awake").timeout(23, fsm::push("asleep"));
    states.state("left", step).in("awake").timeout(3, "right");
    states.state("right", step).in("awake").timeout(5, "left");
    states.state("asleep").timeout(4, fsm::pop());
    states.transition("left", "right", [](Self self) { self.set_timeout(self->random->between(0, 6)); });
    Content content;
    must(states.add_to(content, "walker"));
    return content;
}

void lose_wake_tick(fsm::Machine& machine) {
    const std::vector<Field>& fields = type_of<fsm::Machine>().fields;
    const auto wake = std::find_if(fields.begin(), fields.end(),
                                   [](const Field& field) { return field.type == &type_of<detail::WakeTick>(); });
    ASSERT_NE(wake, fields.end());
    ::new (reinterpret_cast<std::byte*>(&machine) + wake->offset) detail::WakeTick();
}

TEST(WakeTick, LosingItChangesNoResultAndNoHash) {
    using Match = test_support::TestMatch<Meddler, fsm::System<Walker>>;
    const Content content = walkers();
    Match kept(content);
    Match lost(content);
    RandomGenerator random(5);
    for (int tick = 0; tick < 200; ++tick) {
        const std::uint64_t frozen = random.next() & random.next() & random.next();
        const std::uint64_t forgetful = random.next();
        const auto script = [&](const Meddler& meddler, std::uint64_t losers) {
            if (tick < 20)
                meddler.entities.create(fsm::Machine(Ref<fsm::InstructionSet>("walker")), Steps{});
            for (const auto [entity, machine] : meddler.machines) {
                if ((frozen >> entity.index & 1) != 0)
                    meddler.entities.freeze(entity, 2); // So that some end the tick without their wake-up tick.
                if ((losers >> entity.index & 1) != 0)
                    lose_wake_tick(machine);
            }
        };
        kept.step([&](const Meddler& meddler) { script(meddler, 0); });
        lost.step([&](const Meddler& meddler) { script(meddler, forgetful); });
        ASSERT_EQ(kept.world.digest(), lost.world.digest()) << tick;
        ASSERT_EQ(kept.world.checksum(), lost.world.checksum()) << tick;
    }
    EXPECT_GT(lost.world.find<Steps>(Entity{0, 1})->taken, 200);
    EXPECT_EQ(lost.faults(), "");
}

} // namespace reprise::base_test
