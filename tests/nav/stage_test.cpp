#include <reprise/nav/stage.hpp>

#include "nav/reference.hpp"

namespace reprise::nav::stage_test {

using namespace reference;

std::vector<std::string> picture_of(const Tiles& tiles) {
    std::vector<std::string> picture;
    for (int row = tiles.rows(); row-- > 0;) {
        picture.emplace_back();
        for (int column = 0; column < tiles.columns(); ++column)
            picture.back() += "#.23456789"[tiles.cost(column, row)];
    }
    return picture;
}

TEST(Stage, ATileMapGivesItsOwnTilesWithCostsByTag) {
    space::StageBuilder builder;
    builder.tiles({"#...", "#./.", "##.."}, {16, 16}, {-32, 8}).box({{16, 8}, {32, 40}}, {.layers = 0, .tags = 2});
    const Tiles tiles = must(tiles_of(must(builder.build()), {.grounds = {{1, 9}, {2, 4}}}));
    EXPECT_THAT(picture_of(tiles), ElementsAre("#...", "#.#4", "##.4"));
    EXPECT_EQ(tiles.box(0, 0), (space::Box{{-32, 8}, {-16, 24}}));
}

TEST(Stage, AnyShapeMakesWallsEvenAChainBetweenTiles) {
    space::StageBuilder builder;
    builder.chain({{1, 0}, {1, 2}}).chain({{3, 3}, {5, 3}}).capsule({4, 1}, {4, 1}, 0.5_fx);
    const space::Stage stage = must(builder.build());
    EXPECT_THAT(error_of(tiles_of(stage)), HasSubstr("need a tile_size"));
    EXPECT_THAT(error_of(tiles_of(stage, {.tile_size = 0})), HasSubstr("wide, not 0"));
    EXPECT_THAT(picture_of(must(tiles_of(stage, {1, space::Box{{0, 0}, {6, 4}}}))),
                ElementsAre("...##.", "......", ".#.##.", ".#.##."));
}

/// It jumps 2.6 tiles of 16 high, and about 3.5 far.
Jumper hero(int air_jumps = 0, int up = 1) {
    space::Mover mover;
    mover.body = space::Box::between({-6, 0}, {6, 14 * up});
    mover.up = {0, up};
    return {mover, 3, 2.5_fx, 8, static_cast<std::uint8_t>(air_jumps), 7, 0.7_fx, 9};
}

space::Stage stage_of(const std::vector<std::string_view>& rows) {
    return must(space::StageBuilder().tiles(rows, {16, 16}).build());
}

/// A character that a real seeker steers through the stage.
struct Runner {
    Runner(space::Stage ground, const Jumper& abilities, const Graph& graph)
        : stage(std::move(ground)), jumper(abilities), bureau(content_with(graph)) {}

    /// Gives the kinds of travel that it used, and `?` for each time that it lost its path.
    std::string run(Vec2 from, Vec2 to) {
        mover = jumper.mover;
        mover.position = from;
        space::move(mover, stage);
        const Entity entity = bureau.ask(from, to);
        std::string story;
        for (int tick = 0; tick < 900 && bureau.seeker(entity).is_under_way(); ++tick) {
            bureau.tick([&](Hands& hands) {
                Seeker& seeker = hands.seekers[entity];
                jumper.apply(seeker.steer(mover.position, Jumper::footing(mover)), mover);
                space::move(mover, stage);
                const char now = seeker.path().empty() ? '?' : "wjfd"[static_cast<int>(seeker.path().front().travel)];
                if (seeker.is_under_way() && now != 'w' && !story.ends_with(now))
                    story += now;
            });
        }
        return bureau.seeker(entity).trip() == Trip::arrived ? story : story + " and did not arrive";
    }

    space::Stage stage;
    Jumper jumper;
    Bureau bureau;
    space::Mover mover;
};

TEST(Stage, ACharacterWalksJumpsFallsAndDropsToItsGoal) {
    const space::Stage stage = stage_of({"            ###    ", //
                                         "                   ", //
                                         "         --        ", //
                                         "                   ", //
                                         "  /###  ####       ", //
                                         "######  ###########"});
    Runner runner(stage, hero(), must(graph_of(stage, hero())));
    EXPECT_EQ(runner.run({12, 16}, {84, 32}), "");
    EXPECT_EQ(runner.run({12, 16}, {216, 96}), "j");
    EXPECT_LT(distance(runner.mover.position, {216, 96}), 0.1_fx);
    EXPECT_EQ(runner.run({216, 96}, {290, 16}), "f");
    EXPECT_EQ(runner.run({156, 64}, {156, 32}), "d");
}

TEST(Stage, LinksFollowTheCharactersJumpAndSize) {
    const auto connects = [](const std::vector<std::string_view>& rows, const Jumper& jumper, Vec2 from, Vec2 to) {
        return content_with(must(graph_of(stage_of(rows), jumper)))[level].connects(from, to);
    };
    const std::vector<std::string_view> cliff{"   ##", "   ##", "   ##", "   ##", "#####"};
    EXPECT_FALSE(connects(cliff, hero(), {8, 16}, {70, 80}));
    EXPECT_TRUE(connects(cliff, hero(), {70, 80}, {8, 16}));
    EXPECT_TRUE(connects(cliff, hero(1), {8, 16}, {70, 80}));

    EXPECT_TRUE(connects({"##  ##"}, hero(), {8, 16}, {90, 16}));
    EXPECT_FALSE(connects({"##     ##"}, hero(), {8, 16}, {138, 16}));
    EXPECT_TRUE(connects({"##     ##"}, hero(1), {8, 16}, {138, 16}));

    const std::vector<std::string_view> tunnel{"  ##  ", "  ##  ", "  ##  ", "      ", "######"};
    Jumper tall = hero();
    tall.mover.body = space::Box{{-6, 0}, {6, 17}};
    EXPECT_TRUE(connects(tunnel, hero(), {8, 16}, {90, 16}));
    EXPECT_FALSE(connects(tunnel, tall, {8, 16}, {90, 16}));
}

TEST(Stage, EveryLinkCanBeMadeByTheMover) {
    RandomGenerator random(7);
    std::map<Travel, int> made;
    for (int round = 0; round < 4; ++round) {
        SCOPED_TRACE(round);
        const int up = round % 4 == 3 ? -1 : 1;
        Jumper jumper = hero(round % 2, up);
        if (round % 4 == 2)
            jumper.mover.body = space::Capsule{{0, 6}, {0, 12}, 6};
        space::StageBuilder builder;
        builder.polygon({{0, -9 * up}, {150, -9 * up}, {150, 20 * up}, {90, 0}, {0, 0}});
        for (int part = 0; part < 4; ++part) {
            const Vec2 left{random.between(0_fx, 130_fx), (24 * part + random.between(25, 35)) * up};
            const Vec2 right = left + Vec2{random.between(4_fx, 40_fx), random.between(-1, 1) * 3};
            if (part % 2 == 0)
                builder.chain({left, right}, {.one_way = {0, up}});
            else
                builder.polygon({left, right, {left.x, left.y - 12 * up}});
        }
        const space::Stage stage = must(builder.build());
        const Graph graph = must(graph_of(stage, jumper));
        for (const Link& link : graph.links) {
            if (link.travel == Travel::walk && !random.chance(0.1_fx))
                continue;
            // A graph of this link alone leaves the seeker no other way.
            const Vec2 from = graph.nodes[link.from];
            const Vec2 to = graph.nodes[link.to];
            Runner runner(stage, jumper, {{from, to}, {{0, 1, link.travel, link.cost, link.air_jumps}}, up});
            const std::array<const char*, 4> stories{"", "j", "f", "d"};
            ASSERT_EQ(runner.run(from, to), stories[static_cast<int>(link.travel)]) << from << " to " << to;
            ASSERT_LT(distance(runner.mover.position, to), 0.05_fx) << from << " to " << to;
            ++made[link.travel];
        }
    }
    for (const Travel travel : {Travel::walk, Travel::jump, Travel::fall, Travel::drop})
        EXPECT_GT(made[travel], 5);
}

TEST(Stage, AJumperThatCannotMoveIsRefused) {
    const space::Stage stage = stage_of({"###"});
    Jumper jumper = hero();
    jumper.gravity = -1;
    EXPECT_THAT(error_of(graph_of(stage, jumper)), HasSubstr("gravity must be above 0"));
    jumper = hero();
    jumper.mover.up = {};
    EXPECT_THAT(error_of(graph_of(stage, jumper)), HasSubstr("points along y"));
    EXPECT_THAT(error_of(graph_of(space::Stage(), hero())), HasSubstr("no ground"));
}

} // namespace reprise::nav::stage_test
