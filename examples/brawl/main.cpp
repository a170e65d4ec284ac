// Brawl: a platform fighter for two to four players. See docs/brawl.md.
#include <reprise/debug.hpp>
#include <reprise/harness.hpp>
#include <reprise/nav.hpp>

#include "rules/game.hpp"
#include "view/play.hpp"

namespace brawl {
namespace {

std::vector<debug::DebugShape> debug_shapes(const World& world) {
    using Figure = debug::DebugShape;
    std::vector<Figure> shapes;
    debug::add_shapes(shapes, world.content()[island]);
    debug::add_shapes(shapes, world);
    debug::add_hit_shapes(shapes, world);
    for (const auto [entity, fighter, mover, seeker] : world.group<Fighter, space::Mover, nav::Seeker>()) {
        const std::string name = "P" + std::to_string(fighter.player + 1);
        shapes.push_back({Figure::Label{mover.position + Vec2{0, fighter_height}, name}, "names", 0xffffff, entity});
        Vec2 from = mover.position;
        for (const nav::Waypoint& to : seeker.path())
            shapes.push_back({Figure::Line{std::exchange(from, to.position), to.position}, "paths", 0xffcf4d, entity});
    }
    return shapes;
}

} // namespace
} // namespace brawl

int main(int argc, char** argv) {
    using namespace brawl;
    harness::Program program{.game = make_game(), .players = 2, .most_players = seats};
    program.buttons = {"attack", "special", "jump", "shield"};
    program.content_folder = default_content_folder();
    program.load_content = load_content;
    program.bot = [](const World&, int player, TickInput& input) { input.held<Controls>(player).autopilot = true; };
    program.finished = [](const World& world) { return world.resource<Outcome>().over; };
    program.summary = summary;
    program.debug_shapes = debug_shapes;
    program.window = play;
    return harness::run(program, argc, argv);
}
