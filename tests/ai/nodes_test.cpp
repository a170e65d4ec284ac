#include <set>

#include "ai/rig.hpp"

namespace reprise::ai_nodes_test {

using namespace ai_rig;
using ai::Policy;

std::string run_once(const Node& node, Tick ticks) {
    return Rig(once(node)).play(ticks);
}

TEST(Nodes, SequenceAndSelectorResumeAtTheRunningChild) {
    EXPECT_EQ(run_once(ai::sequence({passes('a'), passes('b', 2), passes('c')}), 3), "+aa+b||b+ccS");
    EXPECT_EQ(run_once(ai::sequence({fails('a', 1), passes('b')}), 2), "+a|aF");
    EXPECT_EQ(run_once(ai::selector({fails('a'), passes('b', 1), passes('c')}), 2), "+aa+b|bS");
    EXPECT_EQ(run_once(ai::selector({fails('a', 1), fails('b')}), 2), "+a|a+bbF");
}

TEST(Nodes, ReactiveFormsLookAgainOnEveryTick) {
    EXPECT_EQ(run_once(ai::reactive_sequence({during(0, 1), passes('a', 9)}), 3), "+a||-aF");
    EXPECT_EQ(run_once(ai::reactive_sequence({passes('a'), passes('b', 1)}), 2), "+aa+b|+aabS");
    EXPECT_EQ(run_once(ai::reactive_selector({ai::sequence({during(2, 2), passes('a', 1)}), passes('b', 9)}), 4),
              "+b||-b+a|aS");
}

TEST(Nodes, ParallelEndsAsItsPoliciesSay) {
    const std::vector<Node> children{passes('a', 1), fails('b', 2), passes('c', 3)};
    EXPECT_EQ(run_once(ai::parallel(children), 3), "+a+b+c|a|b-cF");
    EXPECT_EQ(run_once(ai::parallel(children, Policy::any), 2), "+a+b+c|a-b-cS");
    EXPECT_EQ(run_once(ai::parallel(children, Policy::all, Policy::all), 4), "+a+b+c|a|b|cF");
    EXPECT_EQ(run_once(ai::parallel({fails('a'), passes('b', 1)}, Policy::any, Policy::all), 2), "+aa+b|bS");
    EXPECT_EQ(Rig(ai::parallel({passes('a'), passes('b', 1)})).play(2), "+aa+b|b+aa+b");
}

TEST(Nodes, DecoratorsChangeTheEnd) {
    EXPECT_EQ(run_once(ai::invert(passes('a', 1)), 2), "+a|aF");
    EXPECT_EQ(run_once(ai::invert(fails('a')), 1), "+aaS");
    EXPECT_EQ(run_once(ai::always_succeed(fails('a', 1)), 2), "+a|aS");
    EXPECT_EQ(run_once(ai::always_fail(passes('a', 1)), 2), "+a|aF");
}

TEST(Nodes, LoopsStartTheirChildAtMostOnceOnATick) {
    EXPECT_EQ(run_once(ai::repeat(3, passes('a')), 3), "+aa|+aa|+aaS");
    EXPECT_EQ(run_once(ai::repeat(2, passes('a', 2)), 5), "+a||a+a||aS");
    EXPECT_EQ(run_once(ai::repeat(ai::forever, ai::sequence({during(0, 1), passes('a')})), 3), "+aa|+aa|F");
    EXPECT_EQ(run_once(ai::retry(2, fails('a')), 2), "+aa|+aaF");
    EXPECT_EQ(run_once(ai::retry(ai::forever, during(2, 2)), 3), "||S");
    EXPECT_EQ(Rig(ai::sequence({passes('a'), ai::wait(2)})).play(5), "+aa||+aa||+aa");
}

TEST(Nodes, TimeoutHaltsItsChild) {
    EXPECT_EQ(run_once(ai::timeout(2, passes('a', 2)), 3), "+a||-aF");
    EXPECT_EQ(run_once(ai::timeout(2, passes('a', 1)), 2), "+a|aS");
}

TEST(Nodes, CooldownStartsWhenItsChildWasUsed) {
    EXPECT_EQ(Rig(ai::cooldown(3, passes('a'))).play(5), "+aa|||+aa|");
    EXPECT_EQ(Rig(ai::cooldown(3, fails('a'))).play(2), "+aa|+aa");
    EXPECT_EQ(Rig(ai::cooldown(2, fails('a', 1))).play(4), "+a|a||+a");
    EXPECT_EQ(Rig(ai::timeout(1, ai::cooldown(2, passes('a', 9)))).play(4), "+a|-a||+a");
}

TEST(Nodes, TimesCountTheActorsClock) {
    Rig rig(once(ai::wait(3)));
    rig.step([&](const Hands& hands) { hands.entities.freeze(rig.actor, 4); });
    EXPECT_EQ(rig.play(8), "||||||S");
}

TEST(Nodes, ActionsKnowHowLongTheyHaveRun) {
    const Node count = leaves().action([](Self self) {
        journal += std::to_string(self.elapsed());
        return self.elapsed() == 2 ? Status::success : Status::running;
    });
    EXPECT_EQ(Rig(ai::sequence({ai::wait(1), count})).play(5), "|0|1|2|0");
}

TEST(Nodes, RandomWaitsAndChancesCoverTheirRange) {
    const std::string waits = Rig(ai::sequence({passes('a'), ai::wait(2, 4)})).play(200);
    std::set<std::size_t> gaps;
    for (std::size_t at = 0, next = 0; (next = waits.find('+', at + 1)) != std::string::npos; at = next)
        gaps.insert(next - at - 3);
    EXPECT_EQ(gaps, (std::set<std::size_t>{2, 3, 4}));

    const std::string hits = Rig(ai::sequence({ai::chance(0.25_fx), passes('a')})).play(800);
    EXPECT_NEAR(static_cast<double>(std::count(hits.begin(), hits.end(), '+')), 200, 50);
}

TEST(Nodes, HearTheActor) {
    using jumper::Jump;
    using jumper::Landed;
    EXPECT_EQ(run_once(ai::sequence({ai::send(Jump{}), ai::await<Landed>()}), 6), "|||||S");
    EXPECT_EQ(run_once(ai::sequence({ai::send(Jump{}), ai::await<Landed>(), ai::await<Landed>()}), 8), "|||||||");
    EXPECT_EQ(run_once(ai::sequence({ai::send(Jump{}), ai::retry(9, ai::informed<Landed>())}), 6), "|||||S");
    EXPECT_EQ(run_once(ai::sequence({ai::send(Jump{}), ai::retry(9, ai::in_state("jumping"))}), 2), "|S");
}

TEST(Nodes, SendFailsForACommandThatTheActorLacks) {
    Rig rig(once(ai::send(jumper::Landed{})));
    EXPECT_EQ(journal, "F");
    EXPECT_THAT(rig.faults(), HasSubstr("no such command"));
}

TEST(Nodes, MistakesInCodeAreAllReported) {
    struct OtherSenses {};
    const Node foreign = ai::Builder<ai::Self<OtherSenses>>().condition([](auto) { return true; });
    Content content;
    const Node root = ai::sequence({ai::selector({}), ai::wait(0).id("x"), ai::wait(3, 2).id("x"), ai::chance(2),
                                    foreign, ai::utility({{"", -1, {leaves().consider(Now{}, 1, 1)}, ai::leave()}})});
    EXPECT_EQ(error_of(leaves().add_to(content, "tree", root)),
              R"(tree: selector "root/selector": it is empty
tree: wait "x": ticks and times are at least 1
tree: wait "x": another node has this id
tree: wait "x": its longest time is below its shortest
tree: chance "root/chance": a probability is from 0 to 1
tree: condition "root/condition": it was made by a builder for another Self
tree: an option needs a name
tree: option "root/utility/option": a weight or an inertia is from 0 to 1000000
tree: option "root/utility/option": a consideration's range is empty)");
    EXPECT_TRUE(content.items().empty());

    EXPECT_TRUE(leaves().add_to(content, "full", ai::sequence(std::vector(ai::max_nodes - 1, ai::leave()))));
    EXPECT_EQ(error_of(leaves().add_to(content, "over", ai::sequence(std::vector(ai::max_nodes, ai::leave())))),
              "over: a tree has at most 4096 nodes");
}

TEST(Nodes, AMissingTreeIsOneFault) {
    Rig rig(jumper::make_content());
    rig.play(3);
    EXPECT_EQ(rig.world.faults().size(), 1U);
    EXPECT_THAT(rig.faults(), HasSubstr("the content has no tree"));
    EXPECT_FALSE(rig.world.find<actor::Controller>(rig.controller)->attached());
}

} // namespace reprise::ai_nodes_test
