#include <set>

#include <reprise/core/changes.hpp>
#include <reprise/sim/save.hpp>

#include "ai/rig.hpp"

// What becomes of hashes and saves while a game's trees and timelines change.
namespace reprise::growth_test {

using namespace ai_rig;

std::uint64_t hash_of(const Node& root) {
    return content_with(root).item(tree.id())->hash;
}

Result<Loaded> loaded(const Rig& rig, const LoadOptions& options) {
    return load(rig.game, save(rig.game, rig.world), options);
}

TEST(TreeHash, IsTheSameForCodeAndForAnyFormOfAFile) {
    const Node root = ai::sequence({ai::send(jumper::Move{2}), ai::timeout(5, passes('a', 3)), ai::chance(0.5_fx)});
    const Content file = content_with(std::string_view(R"({"description": "x", "root": {"sequence": [ // A remark.
        {"fields": {"speed": 2.0}, "send": "Move", "description": "y"},

        {"ticks": 5, "timeout": {"action": "Probe", "fields": {"ticks": 3}}}, {"chance": 5e-1}]}})"));
    EXPECT_EQ(file.item(tree.id())->hash, hash_of(root));
    EXPECT_EQ(to_hex(hash_of(root)), "05945810eadc3610") << "saves hold this";

    Content without_actors;
    must(leaves().add_to(without_actors, "tree", root));
    EXPECT_EQ(without_actors.item(tree.id())->hash, hash_of(root));
}

TEST(TreeHash, FollowsAllThatIsDeclared) {
    const auto option = [](Fixed weight, Fixed to, const ai::Curve& curve) {
        return ai::utility({{"a", weight, {leaves().consider(Now{}, 0, to, curve)}, ai::wait(1)}});
    };
    const std::vector<Node> trees{ai::wait(1),
                                  ai::wait(1, 2),
                                  ai::wait(2),
                                  ai::wait(1).id("a"),
                                  passes('a'),
                                  passes('b'),
                                  during(0, 1),
                                  ai::chance(0),
                                  ai::chance(1),
                                  ai::send(jumper::Move{}),
                                  ai::send(jumper::Move{1}),
                                  ai::send(jumper::Jump{}),
                                  ai::send(jumper::Jump{}, {.delay = 1}),
                                  ai::in_state("idle"),
                                  ai::in_state("moving"),
                                  ai::await<jumper::Landed>(),
                                  ai::await<jumper::Jumped>(),
                                  ai::parallel({ai::wait(1)}),
                                  ai::parallel({ai::wait(1)}, ai::Policy::any),
                                  option(1, 1, {}),
                                  option(2, 1, {}),
                                  option(1, 2, {}),
                                  option(1, 1, ai::Curve::step())};
    std::set<std::uint64_t> hashes;
    for (const Node& root : trees)
        hashes.insert(hash_of(root));
    const std::array files{R"({"set": "level", "to": 0})", R"({"set": "level", "to": 1})",
                           R"({"set": "seen[1]", "to": 1})", R"({"compare": "level", "below": 1})",
                           R"({"compare": "level", "above": 1})"};
    for (const char* root : files)
        hashes.insert(
            content_with(R"({"blackboard": "Notes", "root": )" + std::string(root) + "}").item(tree.id())->hash);
    EXPECT_EQ(hashes.size(), trees.size() + files.size());
}

TEST(TreeHash, ATypeThatItDoesNotUseLeavesSavesValid) {
    Rig rig(passes('a', 9));
    Content later = jumper::make_content();
    must(ai::Builder<Self>().action_types<Probe>().add_to(later, "tree", passes('a', 9)));
    must(later.add("more types", fsm::Catalogue().add<During>("own")));
    EXPECT_EQ(error_of(loaded(rig, {later})), "no error");
    EXPECT_NE(later.build_hash(), rig.world.content().build_hash());
}

TEST(TreeRename, LeavesSavesAndPlayAsTheyWere) {
    const auto pick = [](const char* name, const char* was, const Node& node) {
        return ai::utility({{name, 1, {}, node, was}});
    };
    Rig rig(ai::sequence({ai::wait(1), pick("work", "", ai::sequence({ai::wait(1), ai::wait(4), passes('a', 2)}))})
                .id("day"));
    rig.play(4);
    const Content in_code =
        content_with(ai::sequence({ai::wait(1), pick("toil", "work",
                                                     ai::sequence({ai::wait(1).id("yawn").was("work/sequence/wait"),
                                                                   ai::wait(4), passes('a', 2)}))})
                         .id("shift")
                         .was("day"));
    const Content in_file =
        content_with(std::string_view(R"({"root": {"id": "shift", "was": "day", "sequence": [{"wait": 1},
        {"utility": [{"name": "toil", "was": "work", "do": {"sequence": [
            {"wait": 1}, {"wait": 4}, {"action": "Probe", "fields": {"ticks": 2}}]}}]}]}})"));
    for (const Content& later : {in_code, in_file}) {
        World world = must(loaded(rig, {later})).world;
        const ai::Agent& agent = *world.find<ai::Agent>(rig.controller);
        EXPECT_EQ(agent.chosen(later), "toil");
        EXPECT_EQ(agent.to_shown(later).nodes.front().id, "shift");
        World original = rig.world.clone();
        for (int tick = 0; tick < 15; ++tick, world.step(), original.step())
            ASSERT_EQ(world.digest(), original.digest());
    }
}

TEST(TreeDrop, IsRefusedUnlessDeclaredOrALiveEdit) {
    Rig rig(ai::sequence({ai::cooldown(50, ai::wait(1)).id("shout"), ai::timeout(99, ai::wait(50)).id("nap")}));
    rig.play(5);
    const auto running_in = [&](const Node& root, bool live_edit = false) -> std::string {
        const Result<Loaded> later = loaded(rig, {content_with(root), 0, true, live_edit});
        if (!later)
            return later.error().text();
        return std::to_string(later->world.find<ai::Agent>(rig.controller)->running(later->world.content()).size());
    };
    const Node no_shout = ai::sequence({ai::timeout(99, ai::wait(50)).id("nap")});
    EXPECT_THAT(running_in(no_shout), HasSubstr(R"(no node "shout". If it was renamed, give it "was": "shout")"));
    EXPECT_EQ(running_in(no_shout.dropped("shout")), "3") << "it goes on";

    const Node no_nap = ai::sequence({ai::cooldown(50, ai::wait(1)).id("shout")});
    EXPECT_THAT(running_in(no_nap), HasSubstr(R"("dropped": ["nap"])"));
    EXPECT_EQ(running_in(no_nap.dropped("nap")), "0") << "it starts afresh";
    EXPECT_EQ(running_in(no_nap, true), "0");
    const std::string_view file = R"({"dropped": ["nap", "shout"], "root": {"sequence": [{"wait": 1}]}})";
    EXPECT_EQ(error_of(loaded(rig, {content_with(file), 0, true})), "no error");
}

// clang-format off
struct Go { int pace = 0; int style = 4; };   REPRISE_FIELDS(Go, pace, style);
REPRISE_CHANGES(Go, was("Move"), renamed("speed", "pace"));
struct Arrived {};                            REPRISE_FIELDS(Arrived);
REPRISE_CHANGES(Arrived, was("Landed"));
struct Walker { using Commands = Messages<Go>; using Informs = Messages<Arrived>; Write<jumper::Body> bodies; };
REPRISE_BUNDLE(Walker, bodies);
// clang-format on

/// Like the jumper, with later names. It arrives whenever it is told to go.
Content with_walker() {
    using WalkerSelf = actor::Self<Walker>;
    fsm::Builder<WalkerSelf> states;
    states.state("resting").was("idle").on<Go>("resting");
    states.default_transition([](WalkerSelf self) { self.inform(Arrived{}); });
    Content content;
    must(states.add_to(content, "jumper"));
    return content;
}

TEST(MessageRename, LeavesTheHashesOfTreesAndTimelinesAndTheyStillHearIt) {
    Content before = content_with(std::string_view(
        R"({"root": {"sequence": [{"in_state": "idle"}, {"send": "Move", "fields": {"speed": 2}}, {"await": "Landed"}, {"leave": true}]}})"));
    const auto scene = must(actor::Timeline::add_to(
        before, "scene", R"({"steps": [{"send": "Move", "fields": {"speed": 2}}, {"await": "Landed"}]})"));
    Content after = with_walker();
    must(leaves().add_to(
        after, "tree",
        R"({"root": {"sequence": [{"in_state": "resting"}, {"send": "Go", "fields": {"pace": 2}}, {"await": "Arrived"}, {"leave": true}]}})"));
    must(actor::Timeline::add_to(after, "scene",
                                 R"({"description": "x", "steps": [{"fields": {"pace": 2.0}, "send": "Go"},

        {"await": "Arrived", "description": "y"}]})"));
    EXPECT_EQ(after.item(tree.id())->hash, before.item(tree.id())->hash);
    EXPECT_EQ(after.item(scene.id())->hash, before.item(scene.id())->hash);
    EXPECT_EQ(to_hex(after.item(scene.id())->hash), "d4fc7d3ddd2a7639") << "saves hold this";

    test_support::TestMatch<Hands, ai::Controllers<Eyes>, actor::Controllers<actor::Cutscene>, actor::System<Walker>>
        match(after);
    std::array<Entity, 2> controllers;
    match.step([&](const Hands& hands) {
        controllers = {hands.entities.create(ai::Agent(tree), Notes{}), hands.entities.create(actor::Cutscene{scene})};
        for (const Entity controller : controllers)
            hands.possession.attach(controller, hands.spawn());
    });
    match.steps(5);
    for (const Entity controller : controllers)
        EXPECT_FALSE(match.world.find<actor::Controller>(controller)->attached());
}

TEST(TimelineHash, FollowsEveryStep) {
    const std::array steps{R"({"wait": 1})",
                           R"({"wait": 2})",
                           R"({"send": "Move"})",
                           R"({"send": "Jump"})",
                           R"({"send": "Move", "fields": {"speed": 1}})",
                           R"({"send": "Move", "delay": 1})",
                           R"({"await": "Landed"})",
                           R"({"await": "Jumped"})"};
    std::set<std::uint64_t> hashes;
    for (const char* step : steps) {
        Content content = jumper::make_content();
        must(actor::Timeline::add_to(content, "scene", R"({"steps": [)" + std::string(step) + "]}"));
        hashes.insert(content.hash());
    }
    EXPECT_EQ(hashes.size(), steps.size());
}

} // namespace reprise::growth_test
