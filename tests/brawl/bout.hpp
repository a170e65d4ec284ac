#pragma once

#include <gtest/gtest.h>

#include <reprise/sim/save.hpp>

#include "brawl/rules/game.hpp"
#include "brawl/rules/parts.hpp"
#include "support/scripted.hpp"

namespace brawl::tests {

/// What a test may change between ticks.
struct Stagehands {
    Entities entities;
    Write<Fighter> fighters;
    Write<space::Mover> movers;
    Write<space::Pose> poses;
    Write<space::HitShape> hit_shapes;
    Write<space::HurtShape> hurt_shapes;
    Write<Strike> strikes;
    Write<Bot> bots;
};
REPRISE_BUNDLE(Stagehands, entities, fighters, movers, poses, hit_shapes, hurt_shapes, strikes, bots);

/// A match, with a last system that does what the test asks.
class Bout {
public:
    explicit Bout(int players = 2, std::uint64_t seed = 0, Rules rules = {})
        : world(must(World::create(make_game().schedule.add<test_support::Scripted<Stagehands>>(),
                                   {players, seed, rules, content()}))) {}

    static const Content& content() {
        static const Content loaded = [] {
            Content all = must(load_content(default_content_folder()));
            must(all.add("script", test_support::Script<Stagehands>{}));
            return all;
        }();
        return loaded;
    }

    Bout& hold(int player, const Controls& controls) {
        input.held<Controls>(player) = controls;
        return *this;
    }

    Bout& run(int ticks) {
        while (ticks-- > 0) {
            world.step(input);
            for (const CueEvent& event : world.poll_cues())
                if (const auto* effect = event.as<Effect>(); event.state == CueState::predicted)
                    ++heard_[static_cast<std::size_t>(effect->what)][effect->player];
        }
        EXPECT_TRUE(world.faults().empty()) << world.faults().front().text();
        return *this;
    }

    /// Runs a tick, at whose end `action` changes the world.
    Bout& arrange(std::function<void(Stagehands&)> action) {
        auto& next = *content().only<test_support::Script<Stagehands>>()->next;
        next = std::move(action);
        run(1);
        next = nullptr;
        return *this;
    }

    Bout& put(int player, Vec2 position, int percent = 0) {
        return arrange([&](Stagehands& stage) {
            stage.movers[entity(player)] = mover_at(position);
            stage.fighters[entity(player)].percent = percent;
        });
    }

    [[nodiscard]] Entity entity(int player) const {
        for (const auto [found, one] : world.group<Fighter>())
            if (one.player == player)
                return found;
        return {};
    }
    [[nodiscard]] const Fighter& fighter(int player) const { return *world.find<Fighter>(entity(player)); }
    [[nodiscard]] const space::Mover& mover(int player) const { return *world.find<space::Mover>(entity(player)); }
    [[nodiscard]] std::string_view state(int player) const {
        return world.find<fsm::Machine>(entity(player))->state(world.content());
    }
    /// How often that has happened to the player.
    [[nodiscard]] int count(Happening what, int player) const { return heard_[static_cast<std::size_t>(what)][player]; }

    World world;
    TickInput input = world.blank_input();

private:
    std::array<std::array<int, seats>, 5> heard_{};
};

// Places on the island.
constexpr Fixed floor_height = -620;
constexpr Fixed shelf_height = -528;
constexpr Fixed lift_height = -492;
constexpr Fixed west_edge = 400;

} // namespace brawl::tests
