#pragma once

#include <gtest/gtest.h>

#include <reprise/actor.hpp>
#include <reprise/sim/save.hpp>

#include "game.hpp"
#include "support/scripted.hpp"

namespace reprise::script_game {

using Lines = std::vector<std::string>;
using FileList = std::vector<std::pair<std::string, std::string>>;

/// A graph's text. It has the entry `start`; links are separated by commas.
inline std::string graph(const std::string& nodes, std::string_view links, const std::string& variables = {}) {
    std::string quoted;
    for (const char letter : links)
        quoted += letter == ',' ? std::string("\",\"") : std::string(1, letter == '\n' ? ' ' : letter);
    return R"({"variables": [)" + variables + R"(], "nodes": [{"id": "start", "type": "Entry"})" +
           (nodes.empty() ? "" : ", " + nodes) + R"(], "links": [)" + (links.empty() ? "" : '"' + quoted + '"') + "]}";
}

/// `Log` nodes that each print their id.
inline std::string logs(std::initializer_list<std::string> ids) {
    std::string nodes;
    for (const std::string& id : ids)
        nodes.append(R"(, {"id": ")").append(id).append(R"(", "type": "Log", "value": "')").append(id).append("'\"}");
    return nodes;
}

struct Controls {
    Entities entities;
    script::Scripts scripts;
    Emitter<Touched> touched;
    Write<Intent> intents;
    Write<input::Reader> readers;
};
REPRISE_BUNDLE(Controls, entities, scripts, touched, intents, readers);

inline constexpr Ref<script::Graph> main_graph("main");

/// The library, and the first of `files` with all that it refers to.
inline Result<Content> content_of(const FileList& files, Content content = {}) {
    return make_library()
        .add_to(content)
        .and_then([&] { return script::Graph::add_to(content, script::Files::in_memory(files), files[0].first); })
        .map([&](Ref<script::Graph>) { return content; });
}

/// The lines of the `Log` cues that were confirmed since the last call.
inline void append_logs(World& world, Lines& lines) {
    for (const CueEvent& cue : world.poll_cues())
        if (const auto* logged = cue.as<script::Logged>(); logged != nullptr && cue.state == CueState::confirmed)
            lines.push_back(std::to_string(cue.key.tick) + " " + logged->text());
}

/// A world in which `hero` has an instance of the graph `main`, which starts on tick 1. Every tick is checked against
/// a save.
class Stage {
public:
    explicit Stage(const std::string& main, FileList others = {}, Content content = {}, Schedule schedule = {})
        : game{"stage", schedule.add<test_support::Scripted<Controls>, script::System>()},
          world(World::create(game.schedule,
                              {.content = prepared(main, std::move(others), std::move(content)), .history = 16})
                    .value()) {
        tick([&](Controls& controls) { hero = controls.entities.create(Body{}, Health{}, Intent{}); });
    }

    static Content prepared(const std::string& main, FileList files = {}, Content content = {}) {
        files.insert(files.begin(), {"main", main});
        content.add("script", test_support::Script<Controls>{}).value();
        Result<Content> loaded = content_of(files, content);
        EXPECT_TRUE(loaded) << loaded.error().text();
        return loaded.value();
    }

    void tick(const std::function<void(Controls&)>& action = {}) {
        auto& next = *world.content().only<test_support::Script<Controls>>()->next;
        next = [&](Controls& controls) {
            if (world.tick() == 1)
                instance = controls.scripts.start(hero, main_graph);
            if (action)
                action(controls);
        };
        world.step();
        next = nullptr;
        const Result<Loaded> copy = load(game, save(game, world), {world.content()});
        ASSERT_TRUE(copy) << copy.error().text();
        EXPECT_EQ(copy->world.checksum(), world.checksum()) << "after tick " << world.tick() - 1;
    }

    Stage& run(int ticks) {
        while (ticks-- > 0)
            tick();
        return *this;
    }

    [[nodiscard]] Lines logged() {
        Lines lines;
        world.confirm(world.tick());
        append_logs(world, lines);
        return lines;
    }

    [[nodiscard]] std::string faults() const { return messages_of(world.faults()); }
    [[nodiscard]] std::string notices() const { return messages_of(world.notices()); }
    [[nodiscard]] static std::string messages_of(std::span<const Fault> reports) {
        std::string text;
        for (const Fault& report : reports)
            text += report.message + "\n";
        return text;
    }

    template <class T>
    [[nodiscard]] T get(std::string_view name) const {
        return script::ReadScripts(world).get(instance, script::Variable<T>(name));
    }

    Game game;
    World world;
    Entity hero;
    script::Instance instance;
};

inline testing::AssertionResult mentions(const std::string& text, std::string_view part) {
    if (text.find(part) != std::string::npos)
        return testing::AssertionSuccess();
    return testing::AssertionFailure() << "expected: " << part << "\nin: " << text;
}

} // namespace reprise::script_game
