#include <cfenv>
#include <limits>
#include <numeric>

#include <gmock/gmock.h>

#include "support/scripted.hpp"
#include "support/thread_executor.hpp"
#include "threads/menagerie.hpp"

namespace loop_test {
using namespace menagerie;
using testing::ElementsAre;

struct Heat {
    float degrees = 0;
};
REPRISE_FIELDS(Heat, degrees);

struct Letter {
    std::string text;
};
REPRISE_FIELDS(Letter, text);

struct Heard {
    Vector<String> texts;
};
REPRISE_FIELDS(Heard, texts);

struct Listener {
    WriteResource<Heard> heard;
    void react(const Letter& letter) const { heard->texts.push_back(String(letter.text)); }
};
REPRISE_SYSTEM(Listener, heard);

struct Access {
    ParallelLoop loop;
    Entities entities;
    Group<Entity, Write<Level<0>>> rows;
    Group<Write<Heat>> heats;
    Group<Write<Trail>> trails;
    Write<Level<1>> others;
    Emitter<Letter> letters;
    ReadResource<Heard> heard;
    Cues<Beep> beeps;
};
REPRISE_BUNDLE(Access, loop, entities, rows, heats, trails, others, letters, heard, beeps);

constexpr std::uint64_t row_count = 300;

/// Rows whose values count up in the order of a group, over two tables. With 0 threads there is no executor.
class Loop : public testing::TestWithParam<std::size_t> {
protected:
    void SetUp() override {
        Schedule schedule = Schedule().add<test_support::Scripted<Access>, Listener>();
        // New threads inherit this, as a job system's might have it.
        std::fesetround(FE_UPWARD);
        if (GetParam() != 0)
            test_support::run_on_threads(schedule, GetParam());
        std::fesetround(FE_TONEAREST);
        WorldOptions options{.history = 2};
        options.content.add("script", script_).value();
        world = World::create(schedule, std::move(options)).value();
        tick([](Access& access) {
            for (std::uint64_t row = 0; row < row_count; ++row)
                if (row < 100)
                    access.entities.create(Level<0>{row}, Heat{1});
                else
                    access.entities.create(Level<0>{row});
        });
    }

    void tick(std::function<void(Access&)> action) {
        *script_.next = std::move(action);
        world->step();
    }

    [[nodiscard]] std::vector<std::uint64_t> values() const {
        std::vector<std::uint64_t> found;
        world->each<Level<0>>([&](Entity, const Level<0>& level) { found.push_back(level.value); });
        return found;
    }

    std::optional<World> world;

private:
    test_support::Script<Access> script_;
};
INSTANTIATE_TEST_SUITE_P(Threads, Loop, testing::Values(0, 1, 3));

TEST_P(Loop, VisitsEachRowOnceAndRewinds) {
    std::vector<std::uint64_t> expected = values();
    const std::uint64_t before = world->digest();
    tick([](Access& access) {
        const Level<0>& last = std::get<1>(*access.rows.find(Entity{row_count - 1, 1}));
        access.loop.each(
            access.rows, [](Entity, Level<0>& level, const Level<0>& by) { level.value += by.value; }, last);
    });
    std::iota(expected.begin(), expected.end(), row_count - 1);
    EXPECT_EQ(values(), expected);
    EXPECT_TRUE(world->rewind(1));
    EXPECT_EQ(world->digest(), before);
}

TEST_P(Loop, EmitsAtTheJoinInRowOrder) {
    tick([](Access& access) {
        const auto write = [](Entity, Level<0>& level, const auto& letters, const auto& heard, const auto& beeps) {
            letters.emit({std::to_string(level.value)});
            beeps.emit({level.value + heard->texts.size()});
        };
        access.loop.each(access.rows, write, access.letters, access.heard, access.beeps);
        EXPECT_EQ(access.heard->texts.size(), row_count);
    });
    const std::span<const CueEvent> cues = world->poll_cues();
    ASSERT_EQ(cues.size(), row_count);
    for (std::uint64_t row = 0; row < row_count; ++row) {
        EXPECT_EQ(world->resource<Heard>().texts[row].view(), std::to_string(row));
        EXPECT_EQ(cues[row].as<Beep>()->pitch, row);
    }
}

TEST_P(Loop, ChangesEntitiesInRowOrder) {
    tick([](Access& access) {
        const auto change = [](Entity entity, Level<0>& level, Deferred<Entities> entities) {
            if (level.value % 100 == 7)
                entities.create(Level<1>{level.value});
            if (level.value == 1)
                entities.destroy(entity);
            if (level.value == 2)
                entities.add(entity, Level<1>{entities.read().count()});
            if (level.value == 3)
                entities.remove<Heat>(entity);
        };
        access.loop.each(access.rows, change, access.entities);
    });
    for (std::uint32_t made = 0; made < 3; ++made)
        EXPECT_EQ(world->find<Level<1>>({static_cast<std::uint32_t>(row_count) + made, 1})->value, made * 100 + 7);
    EXPECT_FALSE(world->entities().alive({1, 1}));
    EXPECT_EQ(world->find<Level<1>>({2, 1})->value, row_count);
    EXPECT_EQ(world->find<Heat>({3, 1}), nullptr);
}

TEST_P(Loop, DefersAnyFieldThatWrites) {
    Entity target;
    tick([&](Access& access) { target = access.entities.create(Level<1>{0}); });
    tick([&](Access& access) {
        const auto hit = [](Entity, Level<0>& level, Entity whom, Deferred<Write<Level<1>>> others) {
            others.later([whom, by = level.value](const Write<Level<1>>& all) { fold(all[whom].value, by); });
        };
        access.loop.each(access.rows, hit, target, access.others);
    });
    std::uint64_t expected = 0;
    for (std::uint64_t row = 0; row < row_count; ++row)
        fold(expected, row);
    EXPECT_EQ(world->find<Level<1>>(target)->value, expected);
}

TEST_P(Loop, WhatAnActionDefersComesStraightAfterIt) {
    tick([](Access& access) {
        const auto spawn = [](Entity, Level<0>&, Deferred<Entities> entities, Deferred<Emitter<Letter>> letters) {
            entities.later([letters](const Entities& now) { letters.emit({to_string(now.create(Level<1>{}))}); });
            letters.emit({"next"});
        };
        access.loop.each(access.rows, spawn, access.entities, access.letters);
    });
    const Vector<String>& texts = world->resource<Heard>().texts;
    ASSERT_EQ(texts.size(), 2 * row_count);
    for (std::size_t row = 0; row < row_count; ++row) {
        EXPECT_EQ(texts[2 * row].view(), std::to_string(row_count + row) + "v1");
        EXPECT_EQ(texts[2 * row + 1].view(), "next");
    }
}

struct Echo {
    Deferred<Emitter<Letter>> letters;

    void operator()(const Emitter<Letter>& now) const {
        now.emit({"echo"});
        letters.later(*this);
        letters.later(*this);
    }
};

TEST_P(Loop, AnEndlessChainOfDeferredActionsIsAFault) {
    tick([](Access& access) {
        const auto start = [](Entity, Level<0>& level, Deferred<Emitter<Letter>> letters) {
            if (level.value < 2)
                letters.later(Echo{letters});
        };
        access.loop.each(access.rows, start, access.letters);
    });
    EXPECT_EQ(world->resource<Heard>().texts.size(), 2 * 64);
    ASSERT_EQ(world->faults().size(), 2);
    EXPECT_THAT(world->faults().front().message, testing::HasSubstr("nested 64 deep"));
}

TEST_P(Loop, AThrowEndsOneRowAndFaultsComeInRowOrder) {
    tick([](Access& access) {
        const auto fail = [](Entity entity, Level<0>& level, const Read<Level<1>>& absent, const auto& entities) {
            if (level.value == 5 || level.value == 250)
                throw std::runtime_error(std::to_string(level.value));
            if (level.value == 200)
                entities.later([](const Entities&) { throw 1; });
            level.value = level.value == 120 ? absent[entity].value : 1;
        };
        access.loop.each(access.rows, fail, access.others.read(), access.entities);
    });
    std::vector<std::string> messages;
    for (const Fault& fault : world->faults())
        messages.push_back(fault.message);
    EXPECT_THAT(messages, ElementsAre("it threw an exception: 5", "cannot access Level1: entity 120v1 has none",
                                      "it threw an exception", "it threw an exception: 250"));
    EXPECT_THAT(values(), testing::Contains(1).Times(row_count - 2));
}

TEST_P(Loop, EveryFaultIsCounted) {
    tick([](Access& access) {
        const auto fail = [](Entity entity, Level<0>& level, const Read<Level<1>>& absent) {
            for (int time = 0; time < 5; ++time)
                level.value = absent[entity].value;
        };
        access.loop.each(access.rows, fail, access.others.read());
    });
    EXPECT_EQ(world->faults().size(), 16U);
    EXPECT_EQ(world->fault_count(), std::uint64_t{5} * row_count);
}

TEST_P(Loop, RoundsToNearestOnEveryThread) {
    tick([](Access& access) {
        access.loop.each(
            access.heats, [](Heat& heat, float by) { heat.degrees += by; }, std::numeric_limits<float>::min());
    });
    world->each<Heat>([](Entity, const Heat& heat) { EXPECT_EQ(heat.degrees, 1.0F); });
}

TEST(LoopDeathTest, RefusesAnEmitterThatWasSmuggledIn) {
    struct Smuggled {
        const Emitter<Letter>* letters;
    };
    const auto smuggle = [](Access& access) {
        access.loop.each(
            access.heats, [](Heat&, Smuggled smuggled) { smuggled.letters->emit({}); }, Smuggled{&access.letters});
    };
    test_support::ScriptedWorld<Access> scripted;
    scripted.tick([](Access& access) { access.entities.create(Heat{}); });
    EXPECT_DEATH(scripted.tick(smuggle), "only through a Deferred");
}

TEST(LoopDeathTest, RefusesToShareAContainerThatItWrites) {
    test_support::ScriptedWorld<Access> scripted;
    scripted.tick([](Access& access) { access.entities.create(Trail{}); });
    const auto follow = [](Access& access) {
        const auto [leader] = *access.trails.begin();
        access.loop.each(
            access.trails, [](Trail&, const Vector<std::uint64_t>&) {}, leader.steps);
    };
    EXPECT_DEATH(scripted.tick(follow), "pass a copy");
}

TEST(LoopDeathTest, RefusesASpanOfTheRowsThatItWrites) {
    test_support::ScriptedWorld<Access> scripted;
    scripted.tick([](Access& access) { access.entities.create(Heat{}); });
    const auto share = [](Access& access, std::span<const Heat> shared) {
        access.loop.each(
            access.heats, [](Heat& heat, std::span<const Heat> all) { heat = all.front(); }, shared);
    };
    const std::array<Heat, 1> copy{};
    scripted.tick([&](Access& access) { share(access, copy); });
    EXPECT_DEATH(scripted.tick([&](Access& access) { share(access, std::get<0>(*access.heats.spans().begin())); }),
                 "pass a copy");
}

static_assert(detail::is_loophole<std::reference_wrapper<const Heat>>);

} // namespace loop_test
