// Two runners race for coins.
#include <algorithm>

#include <reprise/harness.hpp>
#include <reprise/script.hpp>

#include "content_folder.hpp"
#include "terminal.hpp"

using namespace reprise;

namespace {

// The state. It lives in the world, so it rewinds and saves by itself.

constexpr int width = 24;
constexpr int height = 10;

/// What a player holds.
struct Controls {
    Vec2 stick;
};
REPRISE_FIELDS(Controls, stick);

/// A save or a peer can put any value into the state. Loading refuses a `Ranged` that is out of its range.
struct Runner {
    Ranged<0, max_players - 1> player;
    Vec2 position;
    Ranged<0, 1'000'000> score;
};
REPRISE_FIELDS(Runner, player, position, score);

struct Coin {
    Vec2 position;
    script::Instance life;
};
REPRISE_FIELDS(Coin, position, life);

/// Refuses a save or a peer's state that breaks what the code below assumes. Add to it as your state grows.
Result<> check_state(const World& world) {
    const auto is_on_field = [](Vec2 at) { return at.x >= 0 && at.x <= width && at.y >= 0 && at.y <= height; };
    for (const auto [entity, runner] : world.group<Runner>())
        if (runner.player >= world.players() || !is_on_field(runner.position))
            return fail("a runner has no player, or is off the field");
    for (const auto [entity, coin] : world.group<Coin>())
        if (!is_on_field(coin.position))
            return fail("a coin is off the field");
    return {};
}

// The content.

constexpr const char* coin_file = "coin.graph.json";

/// A save holds a graph's variables too, so this trusts none to be in range.
int worth(const script::ReadScripts& scripts, const Coin& coin) {
    return std::clamp(scripts.get(coin.life, script::Variable<int>("Worth")), 0, 9);
}

Result<Content> load_content(const std::string& folder) {
    Content content;
    for (const char* file : {coin_file})
        REPRISE_TRY(script::Graph::add_to(content, script::Files::in_folder(folder), file));
    return content;
}

// The rules. A system's fields say what it may touch.

Vec2 home(int player) {
    return {player % 2 == 0 ? 6 : width - 6, height / 2};
}

struct Running {
    Entities entities;
    Input<Controls> input;
    Group<Write<Runner>> runners;

    void initialize() {
        for (int player = 0; player < input.count(); ++player)
            entities.create(Runner{player, home(player)});
    }

    void run() {
        for (auto [runner] : runners) {
            const Fixed speed = 0.125_fx;
            const Vec2 to = runner.position + clamp_length(input[runner.player].stick, 1) * speed;
            runner.position = {std::clamp<Fixed>(to.x, 0, width), std::clamp<Fixed>(to.y, 0, height)};
        }
    }
};
REPRISE_SYSTEM(Running, entities, input, runners);

struct Collecting {
    Entities entities;
    script::Scripts scripts;
    Random random;
    Group<Entity, Read<Coin>> coins;
    Group<Write<Runner>> runners;

    void run() {
        if (coins.empty()) {
            const Entity entity = entities.create();
            const Vec2 position{random->between(0, width), random->between(0, height)};
            entities.add(entity, Coin{position, scripts.start(entity, Ref<script::Graph>(coin_file))});
        }
        for (auto [entity, coin] : coins) {
            for (auto [runner] : runners) {
                if (distance(runner.position, coin.position) < 1) {
                    runner.score = runner.score + worth(scripts, coin);
                    entities.destroy(entity);
                }
            }
        }
    }
};
REPRISE_SYSTEM(Collecting, entities, scripts, random, coins, runners);

// Outside the world. These only read it, and give input.

/// Runs for a coin unless a rival is nearer to it, and otherwise goes home.
void bot(const World& world, int player, TickInput& input) {
    for (const auto [entity, self] : world.group<Runner>()) {
        if (self.player != player)
            continue;
        Vec2 goal = home(player);
        for (const auto [target, coin] : world.group<Coin>()) {
            bool is_nearest = true;
            for (const auto [other, rival] : world.group<Runner>())
                if (distance(rival.position, coin.position) < distance(self.position, coin.position))
                    is_nearest = false;
            if (is_nearest)
                goal = coin.position;
        }
        if (distance(self.position, goal) > 0.5_fx)
            input.held<Controls>(player).stick = normalize(goal - self.position);
    }
}

/// A terminal does not tell when a key is let go, so the stick stays where the last key put it.
void press(char key, int player, TickInput& input) {
    Vec2& stick = input.held<Controls>(player).stick;
    switch (key) {
    case 'w': stick = {0, -1}; break;
    case 'a': stick = {-1, 0}; break;
    case 's': stick = {0, 1}; break;
    case 'd': stick = {1, 0}; break;
    case 'x': stick = {}; break;
    default: break;
    }
}

std::string draw(const World& world) {
    // A character is about twice as high as it is wide.
    std::vector<std::string> rows(height + 1, std::string(2 * width + 1, ' '));
    const auto put = [&](Vec2 place, int symbol) {
        rows.at(round(place.y).to_int()).at(round(place.x * 2).to_int()) = static_cast<char>(symbol);
    };
    for (const auto [entity, coin] : world.group<Coin>())
        put(coin.position, '0' + worth(script::ReadScripts(world), coin));
    std::string status;
    world.each<Runner>([&](Entity, const Runner& runner) {
        const char name = static_cast<char>('A' + runner.player);
        put(runner.position, name);
        status += std::string(1, name) + ": " + std::to_string(runner.score) + "   ";
    });

    const std::string wall = '+' + std::string(rows[0].size(), '-') + "+\n";
    std::string picture = wall;
    for (const std::string& row : rows)
        picture += "|" + row + "|\n";
    return picture + wall + status;
}

/// What the studio's debugger draws. Its y points up, and the terminal's down.
std::vector<harness::DebugShape> debug_shapes(const World& world) {
    const auto disc = [](Vec2 place) { return space::Circle{{place.x, height - place.y}, 0.5_fx}; };
    std::vector<harness::DebugShape> shapes{{space::Box{{0, 0}, {width, height}}, "field", 0x667080}};
    for (const auto [entity, runner] : world.group<Runner>())
        shapes.push_back({disc(runner.position), "runners", 0x66aaff, entity});
    for (const auto [entity, coin] : world.group<Coin>())
        shapes.push_back({disc(coin.position), "coins", 0xffcc44, entity});
    return shapes;
}

harness::Program make_program() {
    harness::Program program;
    program.game.name = "My Game";
    program.game.schedule.add<Running, Collecting, script::System>();
    program.game.check = check_state;
    program.players = 2;
    program.content_folder = content_folder;
    program.load_content = load_content;
    program.bot = bot;
    program.window = [](harness::Match& match) { return play_in_terminal(match, press, draw); };
    program.draws_in_terminal = true;
    program.summary = draw;
    program.debug_shapes = debug_shapes;
    return program;
}

} // namespace

int main(int argc, char** argv) {
    return harness::run(make_program(), argc, argv);
}
