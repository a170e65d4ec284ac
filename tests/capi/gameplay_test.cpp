#include "capi/application.hpp"

// Input commands, actors and graphs.
namespace capi_test::gameplay {

constexpr reprise_entity first{0, 1};

struct Commands : testing::Test, Application {
    reprise_status add_list(const char* name, std::string_view text) const {
        return reprise_game_add_commands(game, name, text.data(), count_of(text), nullptr);
    }
};

TEST_F(Commands, AreMatchedByNameAndFacing) {
    EXPECT_REFUSED(add_list("bad.json", R"({"commands": [{"name": "x", "command": "D, ?"}]})"), FAILED, "bad.json:1:");
    ASSERT_OK(add_list("other.json", R"({"commands": [{"name": "kick", "command": "K"}]})"));
    ASSERT_OK(add_list("moves.json", R"({"commands": [{"name": "jab", "command": "P"},
                                                      {"name": "ball", "command": "D, DF, F, P", "priority": 1}]})"));
    const reprise_id list = reprise_name_id("moves.json");
    const reprise_id jab = reprise_name_id("jab");
    const std::array<reprise_pad, 4> pads{REPRISE_PAD_DOWN, REPRISE_PAD_DOWN | REPRISE_PAD_LEFT, REPRISE_PAD_LEFT,
                                          REPRISE_PAD_BUTTON(0)};
    set_up({{REPRISE_ACCESS_ENTITIES}}, [](Context context, Call) { create(context, {{REPRISE_TYPE_READER}}); });
    reprise_id taken = 0;
    system("Read", {{REPRISE_ACCESS_WRITE, REPRISE_TYPE_READER}}, [&](Context context, Call call) {
        EXPECT_OK(reprise_reader_update(context, first, list, pads.at(call.tick), REPRISE_READER_FACING_LEFT));
        EXPECT_REFUSED(reprise_reader_update(context, first, reprise_name_id("other.json"), 0, 0), ARGUMENT,
                       "another command list");
        EXPECT_REFUSED(reprise_reader_take_press(context, first, 1, 33), ARGUMENT, "from 0 to 32");
        EXPECT_REFUSED(reprise_reader_fired(context, first, list, 7), ARGUMENT, "no command with the id");
        return reprise_reader_take(context, first, list, &jab, 1, &taken);
    });
    step(4);
    EXPECT_EQ(taken, jab);
    EXPECT_OK(reprise_reader_best(reader, first, list, nullptr, 0, &taken));
    EXPECT_EQ(taken, reprise_name_id("ball"));
    reprise_pad_frame frame{};
    ASSERT_OK(reprise_reader_frame(reader, first, 1, &frame));
    EXPECT_TRUE(frame.held == REPRISE_PAD_LEFT && frame.released == REPRISE_PAD_DOWN &&
                frame.flags == REPRISE_READER_FACING_LEFT);
    EXPECT_NO(reprise_reader_frame(reader, first, 4, &frame));
}

struct Actors : testing::Test, Application {
    Actors() {
        const reprise_actors_desc kind{sizeof kind, "Doors", nullptr, 0, &push, 1, &creak, 1};
        add_kind = [this, kind] { EXPECT_OK(reprise_game_add_actors(game, &kind)); };
    }

    reprise_status add_states(std::vector<reprise_state_desc> states, reprise_callback transition = {}) const {
        for (reprise_state_desc& state : states)
            state.struct_size = sizeof state;
        const reprise_instructions_desc desc{sizeof desc, "door", "Doors", states.data(), count_of(states),
                                             nullptr,     0,      {},      transition};
        return reprise_game_add_instructions(game, &desc);
    }

    static reprise_entity create_door(Context context) {
        const reprise_id door = reprise_name_id("door");
        return create(context, {{REPRISE_TYPE_ACTOR}, {REPRISE_TYPE_MACHINE, sizeof door, &door}});
    }

    const reprise_type push = number("Push");
    const reprise_type creak = number("Creak");
    std::function<void()> add_kind;
    std::vector<std::string> log;
};

TEST_F(Actors, BadStatesAreRefused) {
    EXPECT_REFUSED(add_states({{.name = "shut"}}), ARGUMENT, "no kind of actor \"Doors\"");
    add_kind();
    const reprise_rule lost{.target = "shot"};
    const reprise_rule deaf{.message = creak, .target = "shut"};
    EXPECT_REFUSED(add_states({}), ARGUMENT, "from 1 to");
    EXPECT_REFUSED(add_states({{.name = "shut", .rules = &lost, .rule_count = 1}}), ARGUMENT, "did you mean \"shut\"");
    EXPECT_REFUSED(add_states({{.name = "shut", .rules = &deaf, .rule_count = 1}}), ARGUMENT, "Creak as neither");
    for (const reprise_access& writes : std::initializer_list<reprise_access>{{REPRISE_ACCESS_WRITE, push},
                                                                              {REPRISE_ACCESS_WRITE_RESOURCE, push},
                                                                              {REPRISE_ACCESS_EMIT, push},
                                                                              {REPRISE_ACCESS_VIEWS},
                                                                              {REPRISE_ACCESS_ENTITIES},
                                                                              {REPRISE_ACCESS_ACTORS},
                                                                              {REPRISE_ACCESS_POSSESSION},
                                                                              {REPRISE_ACCESS_GRAPHS}}) {
        const reprise_controllers_desc meddler{sizeof meddler, creak, &writes, 1, 0, callback([](Context, Call) {})};
        EXPECT_REFUSED(reprise_game_add_controllers(game, &meddler), ARGUMENT, "a controller only reads");
    }
}

TEST_F(Actors, ALargeInformNeedsALargePayload) {
    reprise_type numbers = 0;
    ASSERT_OK(reprise_type_array(REPRISE_TYPE_INT64, 16, &numbers));
    const reprise_type hit = structure("Hit", 128, {{"values", numbers, 0}});
    const std::array<reprise_type, 2> informs{creak, hit};
    set_up({{REPRISE_ACCESS_ENTITIES}}, [](Context context, Call) { create_door(context); });
    const reprise_actors_desc kind{sizeof kind, "Doors", nullptr, 0, &push, 1, informs.data(), 2};
    ASSERT_OK(reprise_game_add_actors(game, &kind));
    ASSERT_OK(add_states({{.name = "shut", .update = callback([&](Context context, Call) {
                                               const std::array<std::int64_t, 16> value{5, 0, 0, 0, 0, 0, 0, 0,
                                                                                        0, 0, 0, 0, 0, 0, 0, 7};
                                               EXPECT_OK(reprise_actor_inform(context, creak, value.data(), 4));
                                               EXPECT_OK(reprise_actor_inform(context, hit, value.data(), 128));
                                           })}}));
    system("Listen", {{REPRISE_ACCESS_RECEIVE, REPRISE_TYPE_INFORMED, "told"}}, [&](Context context, Call) {
        reprise_actor_message small{};
        reprise_large_actor_message large{};
        EXPECT_OK(reprise_message_pop(context, 0, &small, sizeof small));
        const char* text = nullptr;
        EXPECT_OK(reprise_type_text(REPRISE_TYPE_INFORMED, &small, sizeof small, &text));
        EXPECT_REFUSED(reprise_message_pop(context, 0, &small, sizeof small), ARGUMENT, "reprise_large_payload");
        EXPECT_OK(reprise_message_pop(context, 0, &large, sizeof large));
        log.push_back(std::to_string(small.payload.value[0]) + std::to_string(large.payload.value[15]));
    });
    step();
    EXPECT_THAT(log, ElementsAre("57"));
    reprise_payload small{};
    reprise_large_payload large{};
    EXPECT_OK(reprise_actor_next_inform(reader, first, creak, nullptr, &small));
    EXPECT_REFUSED(reprise_actor_next_inform(reader, first, hit, nullptr, &small), ARGUMENT, "reprise_large_payload");
    EXPECT_OK(reprise_actor_next_large_inform(reader, first, hit, nullptr, &large));
    EXPECT_TRUE(large.size == 128 && large.value[15] == 7);
}

TEST_F(Actors, AnApplicationThatRunsOutOfMemoryStopsTheWorld) {
    set_up({{REPRISE_ACCESS_ENTITIES}}, [](Context context, Call) { create_door(context); });
    add_kind();
    ASSERT_OK(add_states({{.name = "shut", .update = callback([](Context, Call) { return REPRISE_ERROR_MEMORY; })}}));
    start();
    EXPECT_REFUSED(reprise_world_step(world, input), MEMORY, "the world stopped at tick 0: out of memory");
    std::uint64_t digest = 0;
    EXPECT_REFUSED(reprise_world_digest(world, &digest), MEMORY, "the world stopped");
}

TEST_F(Actors, StatesBubbleKeepDataAndTimeOut) {
    set_up({{REPRISE_ACCESS_ENTITIES}}, [](Context context, Call) { create_door(context); });
    system("Shove", {{REPRISE_ACCESS_ACTORS}}, [&](Context context, Call call) {
        EXPECT_REFUSED(reprise_actor_send(context, first, structure("Push"), nullptr, 0, nullptr), ARGUMENT,
                       "this Push");
        return call.tick < 3 ? reprise_actor_send(context, first, push, &call.tick, 4, nullptr) : REPRISE_OK;
    });
    add_kind();
    const reprise_handler outer{push, callback([&](Context context, Call call) {
                                    log.push_back("outer " + std::to_string(number_at(call.message)));
                                    EXPECT_REFUSED(reprise_actor_inform(context, push, nullptr, 0), ARGUMENT,
                                                   "its informs");
                                    EXPECT_REFUSED(reprise_actor_flush(context, {5, 1}), ACCESS, "ACCESS_ACTORS");
                                    return reprise_machine_set_timeout(context, 2);
                                })};
    const reprise_handler inner{push, callback([](Context, Call call) {
                                    ++*static_cast<std::int32_t*>(call.data);
                                    return number_at(call.message) == 2 ? REPRISE_NO : REPRISE_OK;
                                })};
    const reprise_rule give_way{REPRISE_TYPE_TIMEOUT, REPRISE_STEP_TRANSIT, "open"};
    const std::int32_t ten = 10;
    ASSERT_OK(add_states({{.name = "shut", .handlers = &outer, .handler_count = 1, .rules = &give_way, .rule_count = 1},
                          {.name = "locked",
                           .parent = "shut",
                           .data_type = creak,
                           .data_size = 4,
                           .data = &ten,
                           .handlers = &inner,
                           .handler_count = 1},
                          {.name = "open", .enter = callback([](Context, Call) { return reprise_fail("stuck"); })}},
                         callback([&](Context context, Call call) {
                             const char* from = nullptr;
                             const char* to = nullptr;
                             EXPECT_OK(reprise_machine_change(context, &from, &to));
                             log.push_back(std::string(from) + " to " + to + " at " + std::to_string(call.clock));
                         })));
    step(3);
    const void* data = nullptr;
    EXPECT_OK(reprise_machine_data(reader, first, creak, &data));
    EXPECT_EQ(number_at(data), 13);
    step(2);
    EXPECT_OK(reprise_machine_in(reader, first, "open"));
    EXPECT_THAT(log, testing::IsSupersetOf({"outer 2", "locked to open at 4"}));
    EXPECT_THAT(faults(), ElementsAre("reprise.Actors<Doors>: enter in state \"open\" failed: stuck"));
}

TEST_F(Actors, ControllersTakeTurnsLeaveAndAreDismissed) {
    const reprise_type bot = number("Bot");
    system("Stage", {{REPRISE_ACCESS_ENTITIES}, {REPRISE_ACCESS_POSSESSION}}, [&](Context context, Call call) {
        if (call.tick == 0)
            create_door(context);
        if (call.tick <= 1)
            return reprise_possession_push(context, create(context, {{bot, 4, &call.tick}}), first);
        return call.tick == 3 ? reprise_entity_destroy(context, {1, 1}) : REPRISE_OK;
    });
    const auto noting = [&](const char* what) {
        return callback(
            [this, what](Context, Call call) { log.push_back(what + std::to_string(number_at(call.data))); });
    };
    const reprise_callback decide = callback([](Context context, Call call) {
        return number_at(call.data) == 1 ? reprise_possession_detach(context, call.entity) : REPRISE_OK;
    });
    const reprise_controllers_desc bots{sizeof bots, bot, nullptr, 0, 0, decide, noting("+"), noting("-")};
    ASSERT_OK(reprise_game_add_controllers(game, &bots));
    add_kind();
    ASSERT_OK(add_states({{.name = "shut"}}));
    step(4);
    EXPECT_THAT(log, ElementsAre("+0", "-0", "+1", "+0", "-1", "-0"));
    EXPECT_THAT(faults(), IsEmpty());
}

struct Graphs : testing::Test, Application {
    reprise_status add_library(std::vector<reprise_node_desc> nodes,
                               std::vector<reprise_function_desc> functions = {}) const {
        for (reprise_node_desc& node : nodes)
            node.struct_size = sizeof node;
        for (reprise_function_desc& function : functions)
            function.struct_size = sizeof function;
        const reprise_library_desc desc{
            sizeof desc,        &label, 1, nullptr, 0, nullptr, 0, nodes.data(), count_of(nodes), functions.data(),
            count_of(functions)};
        return reprise_game_add_library(game, &desc);
    }

    reprise_status add_graph(std::string_view text) const {
        const reprise_file file{"a.graph.json", text.data(), count_of(text)};
        const reprise_sources sources{sizeof sources, nullptr, &file, 1};
        return reprise_game_add_graph(game, &sources, file.name);
    }

    const reprise_type label = number("Label");
    const reprise_callback nothing = callback([](Context, Call) {});
};

TEST_F(Graphs, ABadLibraryOrGraphIsRefused) {
    const reprise_property absent{"absent"};
    const char* const repeated = "OnEnd";
    EXPECT_REFUSED(add_library({{.name = "Wait"}}), ARGUMENT, "node Wait: another node");
    EXPECT_REFUSED(add_library({{.name = "two words"}}), ARGUMENT, "\"two words\"");
    EXPECT_REFUSED(add_library({{.name = "A", .act = nothing, .end = nothing}}), ARGUMENT, "cannot be both");
    EXPECT_REFUSED(add_library({{.name = "A", .properties = &absent, .property_count = 1}}), ARGUMENT, "no field");
    EXPECT_REFUSED(add_library({{.name = "A", .outputs = &repeated, .output_count = 1}}), ARGUMENT, "two outputs");
    EXPECT_REFUSED(
        add_library({{.type = structure("Keyed", 1, {{"id", REPRISE_TYPE_BOOL, 0}}), .name = "A", .act = nothing}}),
        ARGUMENT, "key of every node");
    EXPECT_REFUSED(add_library({}, {{.name = "min", .call = nothing}}), ARGUMENT, "another function");
    const reprise_access random{.kind = REPRISE_ACCESS_RANDOM, .name = "random"};
    ASSERT_OK(add_library({}, {{.name = "roll", .access = &random, .access_count = 1, .call = nothing}}));
    EXPECT_REFUSED(add_library({}), NOT_NOW, "one library");
    EXPECT_REFUSED(add_graph(R"json({"format": "reprise-graph/1", "nodes": [],
                                     "variables": [{"name": "A", "type": "bool", "expression": "roll()"}]})json"),
                   FAILED, "roll");
    system("Drive", {{REPRISE_ACCESS_GRAPHS}}, [](Context, Call) {});
    EXPECT_REFUSED(reprise_world_create(game, nullptr, &world), FAILED, "reprise_game_add_graph_system");
}

TEST_F(Graphs, RunAGamesActionsStatesAndFunctions) {
    std::string log;
    const auto noting = [&](const char* what) { return callback([&log, what](Context, Call) { log += what; }); };
    const char* const output = "Big";
    const std::uint32_t text = REPRISE_VALUE_TEXT;
    std::string shouted;
    ASSERT_OK(add_library({{.type = label,
                            .name = "Weigh",
                            .outputs = &output,
                            .output_count = 1,
                            .act = callback([](Context context, Call call) {
                                return number_at(call.data) == 7 ? reprise_node_pulse(context, "Big") : REPRISE_OK;
                            })},
                           {.name = "Hum", .begin = noting("begin "), .end = noting("end")}},
                          {{.result = text,
                            .name = "shout",
                            .parameters = &text,
                            .parameter_count = 1,
                            .call = callback([&](Context, Call call) {
                                shouted = std::string(call.arguments->as.text, call.arguments->text_size) + "!";
                                call.result->as.text = shouted.data();
                                call.result->text_size = count_of(shouted);
                            })}}));
    ASSERT_OK(add_graph(R"json({"format": "reprise-graph/1",
        "variables": [{"name": "Word", "type": "string", "access": "getset"}, {"name": "Secret", "type": "int", "access": "private"},
                      {"name": "Loud", "type": "string", "access": "get", "expression": "shout(shout(Word))"}],
        "nodes": [{"id": "in", "type": "Entry"}, {"id": "weigh", "type": "Weigh", "value": "3 + 4"}, {"id": "hum", "type": "Hum"}],
        "links": ["in.Out -> weigh.In", "weigh.Big -> hum.Begin"]})json"));
    reprise_instance instance{};
    system("Drive", {{REPRISE_ACCESS_GRAPHS}, {REPRISE_ACCESS_ENTITIES}}, [&](Context context, Call call) {
        if (call.tick != 0)
            return reprise_graph_stop(context, &instance);
        reprise_value word{REPRISE_VALUE_INT, 2};
        EXPECT_OK(reprise_graph_start(context, create(context, {}), reprise_name_id("a.graph.json"), &instance));
        EXPECT_REFUSED(reprise_graph_set(context, &instance, "Word", &word), ARGUMENT, "is string, not int");
        word.kind = REPRISE_VALUE_TEXT;
        word.as.text = "hiss";
        EXPECT_REFUSED(reprise_graph_set(context, &instance, "Loud", &word), ACCESS, "can only be read");
        return reprise_graph_set(context, &instance, "Word", &word);
    });
    ASSERT_OK(reprise_game_add_graph_system(game));
    step();
    reprise_value value{};
    const char* active = nullptr;
    ASSERT_OK(reprise_graph_get(reader, &instance, "Loud", &value));
    EXPECT_EQ(std::string_view(value.as.text, value.text_size), "hi!!");
    const char* const earlier = value.as.text;
    ASSERT_OK(reprise_graph_get(reader, &instance, "Loud", &value));
    EXPECT_TRUE(value.as.text == earlier) << "each read took more memory";
    EXPECT_REFUSED(reprise_graph_get(reader, &instance, "Secret", &value), ACCESS, "private");
    EXPECT_REFUSED(reprise_graph_get(reader, &instance, "Lout", &value), ARGUMENT, "did you mean \"Loud\"");
    ASSERT_OK(reprise_graph_active(reader, &instance, &active));
    EXPECT_STREQ(active, "hum");
    step();
    EXPECT_NO(reprise_graph_get(reader, &instance, "Loud", &value));
    EXPECT_EQ(log, "begin end");
    EXPECT_THAT(faults(), IsEmpty());
}

TEST_F(Graphs, ASubgraphsVariableIsUnknown) {
    constexpr std::string_view outer = R"({"format": "reprise-graph/1",
        "nodes": [{"id": "push", "type": "Subgraph", "graph": "b.graph.json"}]})";
    constexpr std::string_view inner = R"({"format": "reprise-graph/1", "nodes": [],
        "variables": [{"name": "Force", "type": "int", "access": "getset"}]})";
    const reprise_file files[]{{"a.graph.json", outer.data(), count_of(outer)},
                               {"b.graph.json", inner.data(), count_of(inner)}};
    const reprise_sources sources{sizeof sources, nullptr, files, 2};
    ASSERT_OK(reprise_game_add_graph(game, &sources, "a.graph.json"));
    reprise_instance instance{};
    reprise_value value{REPRISE_VALUE_INT};
    system("Drive", {{REPRISE_ACCESS_GRAPHS}, {REPRISE_ACCESS_ENTITIES}}, [&](Context context, Call) {
        EXPECT_OK(reprise_graph_start(context, create(context, {}), reprise_name_id("a.graph.json"), &instance));
        EXPECT_REFUSED(reprise_graph_set(context, &instance, "push/Force", &value), ARGUMENT, "push/Force");
    });
    ASSERT_OK(reprise_game_add_graph_system(game));
    step();
    EXPECT_REFUSED(reprise_graph_get(reader, &instance, "push/Force", &value), ARGUMENT, "push/Force");
}

} // namespace capi_test::gameplay
