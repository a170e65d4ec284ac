#include "bout.hpp"
#include "online/picks.hpp"

namespace duel::test::characters_test {

TEST(Characters, APickDecidesWhoFights) {
    EXPECT_EQ(character_names(own_content()), (Names{"fighter", "grappler"}));
    Bout bout(with_picks({}, Names{"grappler", ""}, own_content()).value());
    EXPECT_EQ(bout.fighter(0).health, 1150);
    EXPECT_EQ(bout.fighter(1).health, 1000);
    bout.play("40 right, 16", "40 left").play(fireball + ", 90");
    EXPECT_EQ(bout.moves[0], Names{"bear hug"});
    EXPECT_EQ(bout.damage(1), 210);
}

TEST(Characters, AnUnknownPickIsRefused) {
    EXPECT_EQ(with_picks({}, Names{"", "commands"}, own_content()).error().text(),
              "player 2 picked none of the characters: fighter grappler");
}

} // namespace duel::test::characters_test
