#include "components.hpp"

namespace messages_test {
using namespace ecs_fixture;

struct Shout {
    String words;
    int echoes = 0;
};
REPRISE_FIELDS(Shout, words, echoes);

struct Diary {
    Vector<String> lines;
};
REPRISE_FIELDS(Diary, lines);

struct Access {
    Entities entities;
    Emitter<Shout> shouts;
    Receiver<Shout> first;
    Receiver<Shout> second;
    Receiver<Removed<Armour>> losses;
    ReadResource<Diary> diary;
};
REPRISE_BUNDLE(Access, entities, shouts, first, second, losses, diary);

struct Witness {
    using Reactions = Messages<Shout, Created, Destroyed, Added<Armour>, Removed<Armour>>;

    WriteResource<Diary> diary;
    Read<Armour> armour;

    void note(const std::string& line) { diary->lines.push_back(String(line)); }
    void react(const Shout& shout) { note(std::string(shout.words.view())); }
    void react(const Created& message) { note("created " + to_string(message.entity)); }
    void react(const Destroyed& message) { note("destroyed " + to_string(message.entity)); }
    void react(const Added<Armour>& message) { note("added " + std::to_string(armour[message.entity].value)); }
    void react(const Removed<Armour>& message) { note("removed " + std::to_string(armour[message.entity].value)); }
};
REPRISE_SYSTEM(Witness, diary, armour);

struct Echo {
    Emitter<Shout> shouts;

    void react(const Shout& shout) {
        if (shout.words == "boom")
            throw std::runtime_error("too loud");
        for (int echo = 0; echo < shout.echoes; ++echo)
            shouts.emit(shout);
    }
};
REPRISE_SYSTEM(Echo, shouts);

struct Hydra {
    Entities entities;

    void react(const Added<Cursed>&) {
        entities.create(Cursed{});
        entities.create(Cursed{});
    }
};
REPRISE_SYSTEM(Hydra, entities);

struct MessagesTest : testing::Test, ScriptedWorld<Access, Witness, Echo> {
    [[nodiscard]] std::vector<std::string_view> diary() const {
        std::vector<std::string_view> lines;
        for (const String& line : world.resource<Diary>().lines)
            lines.push_back(line.view());
        return lines;
    }
};

TEST_F(MessagesTest, AReactionRunsAtOnce) {
    tick([](Access& a) {
        a.shouts.emit({"hello"});
        EXPECT_THAT(a.diary->lines, ElementsAre("hello"));
    });
}

TEST_F(MessagesTest, EachReceiverKeepsItsOwnUntilPoppedAndRewinds) {
    tick([](Access& a) {
        for (const char* words : {"a", "b", "c"})
            a.shouts.emit({words});
    });
    world.step();
    for (int timeline = 0; timeline < 2; ++timeline) {
        tick([](Access& a) {
            for (const char* words : {"a", "b", "c"})
                EXPECT_EQ(a.first.pop()->words, words);
            EXPECT_FALSE(a.first.pop());
            EXPECT_EQ(a.second.size(), 3U);
            a.second.clear();
            EXPECT_TRUE(a.second.empty());
        });
        ASSERT_TRUE(world.rewind(2));
    }
}

TEST_F(MessagesTest, BuiltInMessagesComeWhileTheComponentCanBeRead) {
    tick([](Access& a) {
        const Entity parent = a.entities.create(Armour{1});
        const Entity child = a.entities.create();
        a.entities.add(child, Armour{2});
        a.entities.add(child, Armour{3});
        a.entities.remove<Armour>(child);
        a.entities.set_parent(child, parent);
        a.entities.destroy(parent);
    });
    EXPECT_THAT(diary(), ElementsAre("created 0v1", "added 1", "created 1v1", "added 2", "removed 3", "destroyed 1v1",
                                     "destroyed 0v1", "removed 1"));
    tick([](Access& a) { EXPECT_EQ(a.losses.size(), 2U); });
    ASSERT_TRUE(world.rewind(0));
    EXPECT_THAT(diary(), IsEmpty());
    EXPECT_THAT(faults(), IsEmpty());
}

TEST_F(MessagesTest, EndlessRecursionIsAFaultEvenIfItBranches) {
    tick([](Access& a) {
        a.shouts.emit({"again", 2});
        a.shouts.emit({"calm"});
    });
    EXPECT_THAT(faults(), ElementsAre(HasSubstr("Echo: reactions to Shout are nested 64 deep")));
    EXPECT_EQ(diary().size(), 65U);
    EXPECT_EQ(diary().back(), "calm");
}

TEST_F(MessagesTest, AnExceptionIsAFaultAndTheTickIsCompleted) {
    tick([](Access& a) {
        a.shouts.emit({"boom"});
        a.entities.create();
        throw 1;
    });
    EXPECT_THAT(faults(), ElementsAre("tick 0, Echo: it threw an exception: too loud",
                                      "tick 0, Scripted: it threw an exception"));
    EXPECT_THAT(diary(), ElementsAre("boom", "created 0v1"));
}

TEST(Messages, EndlessStructuralAnswersAreAFault) {
    ScriptedWorld<Access, Hydra> lair(WorldOptions{});
    lair.tick([](Access& a) { a.entities.create(Cursed{}); });
    ASSERT_EQ(lair.faults().size(), 16U);
    EXPECT_THAT(lair.faults()[0], HasSubstr("Hydra: reactions keep changing entities"));
    EXPECT_LT(lair.world.entities().count(), 70'000U);
}

struct Flood {
    Emitter<Cursed> out;
    Receiver<Cursed> in;
};
REPRISE_BUNDLE(Flood, out, in);

TEST(Messages, AFullQueueDropsTheNewestAndIsAFault) {
    ScriptedWorld<Flood> flooded(WorldOptions{});
    flooded.tick([](Flood& flood) {
        for (std::size_t count = 0; count <= Receiver<Cursed>::capacity; ++count)
            flood.out.emit({});
        EXPECT_EQ(flood.in.size(), Receiver<Cursed>::capacity);
    });
    EXPECT_THAT(flooded.faults(), ElementsAre(HasSubstr("Scripted.access.in is full")));
}

} // namespace messages_test
