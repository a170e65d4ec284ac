#include <atomic>
#include <thread>

#include "capi/application.hpp"
#include "support/allocations.hpp"

namespace capi_test::systems {

struct Systems : testing::Test, Application {
    /// Entities 0 to 3 with a `heat` of their index, the odd ones with a `tag`, and 2 and 3 with a `mass`.
    void add_four() {
        set_up({{REPRISE_ACCESS_ENTITIES},
                {REPRISE_ACCESS_READ, heat},
                {REPRISE_ACCESS_READ, tag},
                {REPRISE_ACCESS_READ, mass}},
               [this](Context context, Call) {
                   for (std::int32_t index = 0; index < 4; ++index) {
                       std::vector<reprise_part> parts{{heat, 4, &index}};
                       if (index % 2 != 0)
                           parts.push_back({tag});
                       if (index >= 2)
                           parts.push_back({mass, 4, &index});
                       create(context, parts);
                   }
               });
    }

    [[nodiscard]] std::int32_t heat_of(std::uint32_t index) const {
        const void* value = nullptr;
        EXPECT_GE(reprise_component_read(reader, {index, 1}, heat, &value), 0);
        return number_at(value);
    }

    const reprise_type heat = number("Heat");
    const reprise_type mass = number("Mass");
    const reprise_type tag = structure("Tag");
};

TEST_F(Systems, GroupsAndHostsQueriesFindTheSameEntities) {
    const std::vector<std::pair<std::vector<reprise_term>, std::vector<std::uint32_t>>> cases{
        {{{REPRISE_TERM_READ, heat}}, {0, 2, 3, 1}},
        {{{REPRISE_TERM_WITH, tag}, {REPRISE_TERM_MAYBE_READ, mass}}, {3, 1}},
        {{{REPRISE_TERM_WITHOUT, tag}}, {0, 2}},
        {{{REPRISE_TERM_ANY, tag}, {REPRISE_TERM_ANY, mass}}, {2, 3, 1}},
        {{{REPRISE_TERM_ANY, tag}, {REPRISE_TERM_READ, heat}, {REPRISE_TERM_ANY, mass}}, {3}}};
    const auto collect = [](const auto& next) {
        std::vector<std::uint32_t> found;
        for (reprise_span span{}; next(&span) == REPRISE_OK;)
            for (std::uint32_t row = 0; row < span.count; ++row)
                found.push_back(span.entities[row].index);
        return found;
    };
    Accesses groups;
    for (const auto& each : cases)
        groups.push_back(group(each.first));
    std::vector<std::vector<std::uint32_t>> seen;
    add_four();
    system("Look", groups, [&](Context context, Call) {
        for (std::uint32_t index = 0; index < cases.size(); ++index)
            seen.push_back(collect([&](reprise_span* span) { return reprise_group_next(context, index, span); }));
    });
    step();
    for (std::size_t index = 0; index < cases.size(); ++index) {
        const std::vector<reprise_term>& terms = cases[index].first;
        EXPECT_EQ(seen.at(index), cases[index].second);
        EXPECT_EQ(collect([&](reprise_span* span) {
                      return reprise_query_next(reader, terms.data(), count_of(terms), span);
                  }),
                  cases[index].second);
    }
}

TEST_F(Systems, EveryWayOfWritingRewinds) {
    add_four();
    const std::vector<reprise_term> terms{{REPRISE_TERM_WRITE, heat}, {REPRISE_TERM_MAYBE_WRITE, mass}};
    system("Warm", {group(terms)}, [&](Context context, Call call) {
        reprise_span span{};
        void* value = nullptr;
        while (call.tick == 0 && reprise_group_next(context, 0, &span) == REPRISE_OK)
            *static_cast<std::int32_t*>(span.columns[0]) += span.columns[1] != nullptr ? 20 : 10;
        if (call.tick == 1 && reprise_group_find(context, 0, {3, 1}, &span) == REPRISE_OK)
            *static_cast<std::int32_t*>(span.columns[0]) += 100;
        if (call.tick == 2 && reprise_component_write(context, {0, 1}, heat, &value) == REPRISE_OK)
            *static_cast<std::int32_t*>(value) += 1000;
    });
    start();
    std::vector<std::uint64_t> digests;
    for (int tick = 0; tick < 3; ++tick) {
        digests.push_back(digest_of(world));
        step();
    }
    EXPECT_THAT((std::array{heat_of(0), heat_of(1), heat_of(2), heat_of(3)}), ElementsAre(1010, 11, 22, 123));
    for (int tick = 2; tick >= 0; --tick) {
        ASSERT_OK(reprise_world_rewind(world, tick));
        EXPECT_EQ(digest_of(world), digests[tick]);
    }
}

TEST_F(Systems, ChangeStructureFamilyAndClocks) {
    add_four();
    reprise_handler removed{
        0, callback([&](Context context, Call call) {
            const void* value = nullptr;
            EXPECT_OK(reprise_component_read(context, *static_cast<const reprise_entity*>(call.message), mass, &value));
            return reprise_fault_report(context, std::to_string(number_at(value)).c_str());
        })};
    ASSERT_OK(reprise_type_removed(mass, &removed.message));
    ASSERT_OK(add("Mourn", {{REPRISE_ACCESS_READ, mass}}, {.reactions = &removed, .reaction_count = 1}));
    system("Change", {{REPRISE_ACCESS_ENTITIES}}, [&](Context context, Call) {
        const std::int32_t nine = 9;
        EXPECT_OK(reprise_entity_set_parent(context, {2, 1}, {0, 1}));
        EXPECT_OK(reprise_entity_set_parent(context, {1, 1}, {0, 1}));
        EXPECT_OK(reprise_entity_add(context, {0, 1}, heat, &nine, 4));
        EXPECT_OK(reprise_entity_disable(context, {1, 1}, heat));
        EXPECT_OK(reprise_entity_remove(context, {2, 1}, mass));
        EXPECT_OK(reprise_entity_freeze(context, {2, 1}, 5));
        EXPECT_OK(reprise_entity_destroy(context, {3, 1}));
        EXPECT_NO(reprise_entity_destroy(context, {3, 1}));
    });
    step();
    EXPECT_THAT(faults(), ElementsAre("Mourn: 2", "Mourn: 3"));
    std::vector<std::uint32_t> children;
    for (reprise_entity child{}; reprise_entity_next_child(reader, {0, 1}, &child) == REPRISE_OK;)
        children.push_back(child.index);
    EXPECT_THAT(children, ElementsAre(2, 1));
    EXPECT_THAT((std::array{heat_of(0), heat_of(1), heat_of(3)}), ElementsAre(9, -1, -1));
    EXPECT_OK(reprise_entity_disabled(reader, {1, 1}, heat));
    EXPECT_OK(reprise_entity_frozen(reader, {2, 1}));
    EXPECT_NO(reprise_entity_alive(reader, {3, 1}));
}

TEST_F(Systems, UndeclaredAccessAndBadValuesAreRefused) {
    add_four();
    const reprise_type unknown = number("Unknown");
    bool ran = false;
    system("Trespass", {{REPRISE_ACCESS_READ, heat}, {REPRISE_ACCESS_READ_RESOURCE, mass}}, [&](Context context, Call) {
        const void* read = nullptr;
        void* written = &written;
        reprise_span span{};
        EXPECT_REFUSED(reprise_component_write(context, {0, 1}, heat, &written), ACCESS, "ACCESS_WRITE of Heat");
        EXPECT_EQ(written, nullptr);
        EXPECT_REFUSED(reprise_component_read(context, {0, 1}, mass, &read), ACCESS, "ACCESS_READ of Mass");
        EXPECT_REFUSED(reprise_resource_write(context, mass, &written), ACCESS, "WRITE_RESOURCE of Mass");
        EXPECT_REFUSED(reprise_message_emit(context, heat, nullptr, 0), ACCESS, "EMIT of Heat");
        EXPECT_REFUSED(reprise_cue_emit(context, heat, nullptr, 0, 0), ACCESS, "CUES of Heat");
        EXPECT_REFUSED(reprise_entity_destroy(context, {0, 1}), ACCESS, "ACCESS_ENTITIES");
        EXPECT_REFUSED(reprise_entity_alive(context, {0, 1}), ACCESS, "READ_ENTITIES");
        EXPECT_REFUSED(reprise_group_next(context, 0, &span), ACCESS, "access[0] is REPRISE_ACCESS_READ, not");
        EXPECT_REFUSED(reprise_local_write(context, 2, &written), ACCESS, "no access[2]");
        EXPECT_REFUSED(reprise_query_next(context, nullptr, 0, &span), ACCESS, "a world's context");
        EXPECT_REFUSED(reprise_machine_pop(context), NOT_NOW, "an actor's states");
    });
    system("Fumble", {{REPRISE_ACCESS_ENTITIES}}, [&](Context context, Call) {
        const std::array<reprise_part, 2> twice{{{heat}, {heat}}};
        EXPECT_REFUSED(reprise_entity_add(context, {0, 1}, heat, &twice, 8), ARGUMENT, "Heat takes 4 bytes, not 8");
        EXPECT_REFUSED(reprise_entity_add(context, {0, 1}, heat, nullptr, 4), ARGUMENT, "the value is null");
        EXPECT_REFUSED(reprise_entity_add(context, {0, 1}, unknown, nullptr, 0), ARGUMENT, "reprise_game_declare");
        EXPECT_REFUSED(reprise_entity_create(context, twice.data(), 2, nullptr), ARGUMENT, "at most one Heat");
        ran = true;
    });
    step();
    std::uint32_t count = 0;
    EXPECT_OK(reprise_entity_count(reader, &count));
    EXPECT_TRUE(ran && count == 4);
    void* written = nullptr;
    EXPECT_REFUSED(reprise_component_write(reader, {0, 1}, heat, &written), NOT_NOW, "only reads");
}

TEST_F(Systems, ABadDescriptionIsRefusedAndChangesNothing) {
    const reprise_system_desc idle{.run = callback([](Context, Call) {})};
    const reprise_type other_heat = structure("Heat");
    EXPECT_REFUSED(add("A", {}, {}), ARGUMENT, "A: it would do nothing");
    EXPECT_REFUSED(add("A", {{REPRISE_ACCESS_READ, other_heat}, {99}}, idle), ARGUMENT, "A: access[1]: its kind");
    EXPECT_REFUSED(add("A", {{REPRISE_ACCESS_WRITE, tag}}, idle), ARGUMENT, "Tag is a tag");
    EXPECT_REFUSED(add("A", {{REPRISE_ACCESS_WRITE, REPRISE_TYPE_ACTOR}}, idle), ARGUMENT, "bytes are not shown");
    EXPECT_REFUSED(add("A", {{REPRISE_ACCESS_LOCAL, heat}}, idle), ARGUMENT, "its name is null");
    EXPECT_REFUSED(add("A", {{.kind = REPRISE_ACCESS_VIEWS, .kind_name = "B"}}, idle), ARGUMENT, "takes no kind_name");
    EXPECT_REFUSED(add("A", {{REPRISE_ACCESS_EMIT, REPRISE_TYPE_CREATED}}, idle), ARGUMENT, "only the library makes");
    EXPECT_OK(add("A", {{REPRISE_ACCESS_INPUT, heat}}, idle));
    EXPECT_REFUSED(add("A", {}, idle), ARGUMENT, "a system named A already");
    EXPECT_REFUSED(add("B", {{REPRISE_ACCESS_READ, other_heat}}, idle), ARGUMENT, "two different types named Heat");
    EXPECT_OK(add("B", {{REPRISE_ACCESS_INPUT, mass}}, idle));
    EXPECT_REFUSED(reprise_world_create(game, nullptr, &world), FAILED, "B reads input as Mass");
}

TEST_F(Systems, AFailureBecomesAFaultAndPlayGoesOn) {
    system("Own", {}, [](Context, Call) { return reprise_fail("no luck"); });
    system("PassedOn", {}, [](Context context, Call) { return reprise_entity_thaw(context, {}); });
    system("Silent", {}, [](Context, Call) { return -42; });
    step();
    EXPECT_THAT(faults(), ElementsAre("Own: run failed: no luck",
                                      "PassedOn: run failed: reprise_entity_thaw: the callback has not declared "
                                      "REPRISE_ACCESS_ENTITIES",
                                      "Silent: run failed: it returned -42"));
    ASSERT_OK(reprise_world_rewind(world, 0));
    EXPECT_THAT(faults(), IsEmpty());
}

TEST_F(Systems, AContextServesOnlyItsOwnCallback) {
    reprise_context* kept = nullptr;
    const reprise_handler heard{heat, callback([&](Context, Call) {
                                    EXPECT_REFUSED(reprise_fault_report(kept, "outer"), HANDLE,
                                                   "not that of the callback");
                                    return reprise_fail("heard");
                                })};
    ASSERT_OK(add("Hear", {}, {.reactions = &heard, .reaction_count = 1}));
    system("Keep", {{REPRISE_ACCESS_EMIT, heat}}, [&](Context context, Call) {
        EXPECT_EQ(reprise_fault_report(std::exchange(kept, context), "earlier"), REPRISE_ERROR_HANDLE);
        std::thread([&] { EXPECT_EQ(reprise_fault_report(context, "elsewhere"), REPRISE_ERROR_HANDLE); }).join();
        EXPECT_OK(reprise_message_emit(context, heat, nullptr, 0));
        EXPECT_OK(reprise_player_connected(context, 0));
        EXPECT_REFUSED(reprise_world_step(world, nullptr), NOT_NOW, "only its own context");
        EXPECT_REFUSED(reprise_destroy(world), NOT_NOW, "only its own context");
        EXPECT_REFUSED(reprise_entity_alive(reader, {}), NOT_NOW, "only its own context");
        std::thread([&] { EXPECT_REFUSED(reprise_destroy(world), NOT_NOW, "in use"); }).join();
    });
    step(2);
    EXPECT_THAT(faults(),
                testing::AllOf(testing::SizeIs(2), testing::Each("Hear: the reaction to Heat failed: heard")));
    EXPECT_REFUSED(reprise_player_connected(kept, 0), HANDLE, "not that of the callback");
}

TEST_F(Systems, CuesAndViewsFollowARollback) {
    system(
        "Spark",
        {{REPRISE_ACCESS_INPUT, heat}, {REPRISE_ACCESS_CUES, heat}, {REPRISE_ACCESS_VIEWS}, {REPRISE_ACCESS_ENTITIES}},
        [&](Context context, Call) {
            const void* held = nullptr;
            EXPECT_OK(reprise_player_held(context, 0, heat, &held));
            if (number_at(held) != 0) {
                EXPECT_OK(reprise_cue_emit(context, heat, held, 4, 5));
                EXPECT_OK(reprise_view_show(context, create(context, {}), tag, 6));
            }
        });
    start();
    for (const std::int32_t held : {8, 0}) {
        ASSERT_OK(reprise_world_rewind(world, 0));
        ASSERT_OK(reprise_input_set_held(input, 0, heat, &held, 4));
        step();
        const reprise_cue_event* cues = nullptr;
        const reprise_view_event* views = nullptr;
        std::uint32_t count = 0;
        ASSERT_OK(reprise_world_poll_cues(world, &cues, &count));
        ASSERT_EQ(count, 1U);
        EXPECT_EQ(cues->state, held != 0 ? REPRISE_CUE_PREDICTED : REPRISE_CUE_CANCELLED);
        EXPECT_TRUE(cues->key.type == reprise_type_id(heat) && cues->key.key == 5 && number_at(cues->cue) == 8);
        ASSERT_OK(reprise_world_poll_views(world, &views, &count));
        ASSERT_EQ(count, 1U);
        EXPECT_EQ(views->change, held != 0 ? REPRISE_VIEW_APPEARED : REPRISE_VIEW_VANISHED);
        EXPECT_TRUE(views->key.type == reprise_type_id(tag) && views->key.key == 6);
    }
}

TEST_F(Systems, ASteadyTickAllocatesNothing) {
    add_four();
    const std::vector<reprise_term> terms{{REPRISE_TERM_WRITE, heat}};
    system("Busy",
           {group(terms),
            {REPRISE_ACCESS_RECEIVE, heat, "inbox"},
            {REPRISE_ACCESS_EMIT, heat},
            {REPRISE_ACCESS_CUES, heat},
            {REPRISE_ACCESS_ENTITIES}},
           [&](Context context, Call) {
               std::int32_t message = 0;
               reprise_entity entity{};
               const reprise_part part{mass};
               while (reprise_message_pop(context, 1, &message, 4) == REPRISE_OK)
                   reprise_cue_emit(context, heat, &message, 4, 0);
               for (reprise_span span{}; reprise_group_next(context, 0, &span) == REPRISE_OK;)
                   reprise_message_emit(context, heat, span.columns[0], 4);
               reprise_entity_create(context, &part, 1, &entity);
               return reprise_entity_destroy(context, entity);
           });
    const auto play = [&] {
        const reprise_cue_event* cues = nullptr;
        std::uint32_t count = 0;
        for (int tick = 0; tick < 100; ++tick) {
            step();
            EXPECT_OK(reprise_world_poll_cues(world, &cues, &count));
        }
        return count;
    };
    play();
    const std::size_t before = reprise::test_support::allocation_count();
    EXPECT_EQ(play(), 8U);
    EXPECT_EQ(reprise::test_support::allocation_count(), before);
}

TEST_F(Systems, RunOnAHostsThreadsEvenIfItRepeatsAndForgetsJobs) {
    add_four();
    std::atomic<int> elsewhere = 0;
    const std::thread::id stepping = std::this_thread::get_id();
    ASSERT_OK(reprise_game_begin_schedule(game, REPRISE_ORDER_PARALLEL));
    for (const reprise_type type : {heat, mass}) {
        system(reprise_type_name(type), {{REPRISE_ACCESS_WRITE, type}}, [&, type](Context context, Call) {
            void* value = nullptr;
            EXPECT_OK(reprise_component_write(context, {2, 1}, type, &value));
            ++*static_cast<std::int32_t*>(value);
            elsewhere += std::this_thread::get_id() != stepping ? 1 : 0;
        });
    }
    EXPECT_REFUSED(reprise_world_create(game, nullptr, &world), NOT_NOW, "begun and not ended");
    ASSERT_OK(reprise_game_end_schedule(game));
    EXPECT_REFUSED(reprise_game_end_schedule(game), NOT_NOW, "no schedule");
    const reprise_executor_desc executor{sizeof executor, 0,
                                         [](std::uint32_t count, reprise_job job, void* batch, void*) {
                                             for (const std::uint32_t index : {1U, 1U, count})
                                                 std::thread(job, batch, index).join();
                                         }};
    ASSERT_OK(reprise_game_set_executor(game, &executor));
    step(3);
    const void* value = nullptr;
    ASSERT_OK(reprise_component_read(reader, {2, 1}, mass, &value));
    EXPECT_THAT((std::array{heat_of(2), number_at(value), elsewhere.load()}), ElementsAre(5, 5, 3));
}

TEST_F(Systems, DeclaredAccessDecidesWhatConflicts) {
    ASSERT_OK(reprise_game_begin_schedule(game, REPRISE_ORDER_PARALLEL));
    system("Writer", {{REPRISE_ACCESS_WRITE, heat}}, [](Context, Call) {});
    system("Reader", {{REPRISE_ACCESS_READ, heat}}, [](Context, Call) {});
    ASSERT_OK(reprise_game_end_schedule(game));
    EXPECT_REFUSED(reprise_world_create(game, nullptr, &world), FAILED, "Heat");
}

} // namespace capi_test::systems
