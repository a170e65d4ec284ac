#include <reprise/core/files.hpp>

#include "capi/application.hpp"
#include "support/temporary_folder.hpp"

namespace capi_test::worlds {

/// A game that adds what the players hold, and `leak`, which is outside the world, to a resource.
struct Adder : Application {
    Adder() {
        system("Add", {{REPRISE_ACCESS_INPUT, held}, {REPRISE_ACCESS_WRITE_RESOURCE, sum}},
               [this](Context context, Call) {
                   void* total = nullptr;
                   const void* value = nullptr;
                   EXPECT_OK(reprise_resource_write(context, sum, &total));
                   for (std::int32_t player = 0; reprise_player_held(context, player, held, &value) == REPRISE_OK;
                        ++player)
                       *static_cast<std::int32_t*>(total) += number_at(value) + leak;
               });
    }

    [[nodiscard]] std::int32_t sum_in(reprise_context* context) const {
        const void* value = nullptr;
        EXPECT_OK(reprise_resource_read(context, sum, &value));
        return number_at(value);
    }

    const reprise_type held = number("Held");
    const reprise_type sum = number("Sum");
    std::int32_t leak = 0;
};

struct Worlds : testing::Test, Adder {};

TEST_F(Worlds, BadHandlesAreToldApart) {
    start();
    reprise_world* gone = nullptr;
    reprise_world* successor = nullptr;
    ASSERT_OK(reprise_world_clone(world, 0, &gone));
    ASSERT_OK(reprise_destroy(gone));
    ASSERT_OK(reprise_world_clone(world, 0, &successor));
    keep(successor);
    EXPECT_REFUSED(reprise_world_step(gone, nullptr), HANDLE, "the world has been destroyed");
    EXPECT_REFUSED(reprise_destroy(gone), HANDLE, "has been destroyed");
    EXPECT_REFUSED(reprise_world_step(nullptr, nullptr), HANDLE, "reprise_world_step: the world is null");
    EXPECT_REFUSED(reprise_world_step(reinterpret_cast<reprise_world*>(game), nullptr), HANDLE, "game, not world");
    EXPECT_REFUSED(reprise_world_step(reinterpret_cast<reprise_world*>(&gone), nullptr), HANDLE, "never was one");
}

TEST_F(Worlds, DestroyingItsContextLeavesTheWorld) {
    start();
    EXPECT_REFUSED(reprise_destroy(reader), ARGUMENT, "the world's context is borrowed");
    EXPECT_OK(reprise_world_step(world, nullptr));
}

TEST(ExitDeathTest, AHandlerAtExitStillGetsItsErrors) {
    const auto fail_at_length = [] { return reprise_fail(std::string(200, 'x').c_str()); };
    const auto end = [&] {
        fail_at_length();
        std::ignore = std::atexit([] {
            // It would get the message's memory, if that had been freed.
            const std::string other(200, 'y');
            reprise_fail("late");
            std::_Exit(other == std::string(200, 'y') && std::string_view(reprise_error_message()) == "late" ? 0 : 1);
        });
        std::exit(2); // NOLINT(concurrency-mt-unsafe): there is one thread.
    };
    EXPECT_EXIT(end(), testing::ExitedWithCode(0), "");
}

TEST_F(Worlds, CallsAtTheWrongTimeOrWithForeignInputAreRefused) {
    step(20);
    EXPECT_REFUSED(reprise_game_declare(game, sum), NOT_NOW, "the game is complete");
    EXPECT_REFUSED(reprise_world_rewind(world, 3), ARGUMENT, "from tick 4 to 20");
    EXPECT_REFUSED(reprise_input_set_held(input, 1, held, nullptr, 0), ARGUMENT, "the player is from 0 to 0, not 1");
    EXPECT_REFUSED(reprise_input_set_held(input, 0, sum, nullptr, 0), ARGUMENT, "players hold a Held");
    EXPECT_REFUSED(reprise_input_add_event(input, 0, sum, nullptr, 0), ARGUMENT, "EVENTS of Sum");
    Adder pair;
    pair.start({.players = 2});
    Application other;
    other.start();
    const char* text = nullptr;
    EXPECT_REFUSED(reprise_world_step(world, pair.input), ARGUMENT, "for 2 players");
    EXPECT_REFUSED(reprise_world_step(world, other.input), ARGUMENT, "another game");
    EXPECT_REFUSED(reprise_world_difference(world, other.world, &text), ARGUMENT, "one game");
    ASSERT_OK(reprise_world_dispose(world));
    EXPECT_REFUSED(reprise_world_step(world, nullptr), NOT_NOW, "disposed");
    EXPECT_EQ(sum_in(reader), 0);
}

TEST_F(Worlds, TheGameIsReleasedAfterAllThatWasMadeFromIt) {
    std::string log;
    ASSERT_OK(add("Last", {}, {.dispose = callback([&](Context, Call) { log += "disposed, "; })}));
    ASSERT_OK(reprise_game_on_release(
        game, [](void* text) { *static_cast<std::string*>(text) += "released"; }, &log));
    start();
    ASSERT_OK(reprise_destroy(game));
    step();
    EXPECT_EQ(log, "");
    ASSERT_OK(reprise_destroy(world));
    EXPECT_EQ(log, "disposed, released");
}

TEST_F(Worlds, CloneDifferAndRestore) {
    start();
    reprise_world* earlier = nullptr;
    ASSERT_OK(reprise_world_clone(world, 0, &earlier));
    keep(earlier);
    leak = 3;
    step();
    const char* text = nullptr;
    ASSERT_OK(reprise_world_difference(world, earlier, &text));
    EXPECT_THAT(text, HasSubstr("Sum.value: 3 against 0"));
    ASSERT_OK(reprise_world_restore(world, earlier));
    EXPECT_NO(reprise_world_difference(world, earlier, &text));
    EXPECT_EQ(sum_in(reader), 0);
}

TEST_F(Worlds, LoadingHeedsContentAndTheGamesCheck) {
    ASSERT_OK(reprise_game_add_content(game, "level", REPRISE_TYPE_NONE, "old", 3));
    leak = 1;
    step(2);
    const std::string early = save_of(world);
    step(2);
    const std::string late = save_of(world);

    Adder edited;
    ASSERT_OK(reprise_game_add_content(edited.game, "level", REPRISE_TYPE_NONE, "new", 3));
    const reprise_callback check = edited.callback(
        [&](Context context, Call) { return sum_in(context) <= 2 ? REPRISE_OK : reprise_fail("too much"); });
    ASSERT_OK(reprise_game_set_check(edited.game, &check));
    const reprise_load_options anyway{sizeof anyway, 0, 1};
    const char* warnings = nullptr;
    const auto load = [&](std::string_view bytes, const reprise_load_options* options) {
        return reprise_world_load(edited.game, bytes.data(), bytes.size(), options, &edited.world, &warnings);
    };
    EXPECT_REFUSED(load(early, nullptr), FAILED, "level");
    EXPECT_REFUSED(load(late, &anyway), FAILED, "too much");
    EXPECT_EQ(load(std::string_view(early).substr(0, 30), &anyway), REPRISE_ERROR_FAILED);
    ASSERT_OK(load(early, &anyway));
    EXPECT_THAT(warnings, HasSubstr("level"));
}

TEST_F(Worlds, TheSyncTestNamesStateThatDoesNotRollBack) {
    reprise_sync_test* test = nullptr;
    reprise_world* borrowed = nullptr;
    ASSERT_OK(reprise_sync_test_create(game, nullptr, 2, &test));
    ASSERT_OK(reprise_sync_test_world(test, &borrowed));
    EXPECT_OK(reprise_sync_test_step(test, nullptr));
    leak = 1;
    EXPECT_REFUSED(reprise_sync_test_step(test, nullptr), DESYNC, "tick 0, system Add, Sum.value: 0 against 1");
    EXPECT_REFUSED(reprise_world_step(borrowed, nullptr), NOT_NOW, "borrowed");
    EXPECT_REFUSED(reprise_destroy(borrowed), ARGUMENT, "borrowed");
    ASSERT_OK(reprise_destroy(test));
    EXPECT_REFUSED(reprise_world_step(borrowed, nullptr), HANDLE, "destroyed");
}

TEST_F(Worlds, AReplayGivesItsInputAndNoticesOtherRules) {
    const reprise::test_support::TemporaryFolder folder;
    start();
    const reprise_record_options options{sizeof options, 4, 8};
    reprise_recorder* recorder = nullptr;
    ASSERT_OK(reprise_recorder_create(world, (folder / "a.replay").c_str(), &options, &recorder));
    keep(recorder);
    for (std::int32_t tick = 0; tick < 10; ++tick) {
        ASSERT_OK(reprise_input_set_held(input, 0, held, &tick, 4));
        step();
        ASSERT_OK(reprise_recorder_record(recorder, input, world));
    }
    ASSERT_OK(reprise_recorder_finish(recorder, world));

    const std::string bytes = reprise::read_file(folder / "a.replay").value();
    reprise_replay* replay = nullptr;
    const void* value = nullptr;
    ASSERT_OK(reprise_replay_open(game, bytes.data(), bytes.size(), nullptr, &replay, nullptr));
    keep(replay);
    ASSERT_OK(reprise_replay_seek(replay, 6));
    ASSERT_OK(reprise_replay_input(replay, input));
    ASSERT_OK(reprise_input_held(input, 0, held, &value));
    EXPECT_EQ(number_at(value), 5);
    EXPECT_OK(reprise_replay_verify(replay));
    EXPECT_NO(reprise_replay_step(replay));
    ASSERT_OK(reprise_replay_seek(replay, 0));
    leak = 1;
    EXPECT_REFUSED(reprise_replay_verify(replay), DESYNC, "on tick 0, in Sum.value");
}

TEST_F(Worlds, AFaultFailsTheSyncTestAndAReplay) {
    const reprise::test_support::TemporaryFolder folder;
    bool trips = false;
    system("Trip", {}, [&](Context context, Call) {
        for (int time = 0; trips && time < 20; ++time)
            EXPECT_OK(reprise_fault_report(context, "tripped"));
    });
    start();
    reprise_recorder* recorder = nullptr;
    ASSERT_OK(reprise_recorder_create(world, (folder / "a.replay").c_str(), nullptr, &recorder));
    keep(recorder);
    step();
    ASSERT_OK(reprise_recorder_record(recorder, input, world));
    ASSERT_OK(reprise_recorder_finish(recorder, world));

    trips = true;
    const std::string bytes = reprise::read_file(folder / "a.replay").value();
    reprise_replay* replay = nullptr;
    ASSERT_OK(reprise_replay_open(game, bytes.data(), bytes.size(), nullptr, &replay, nullptr));
    keep(replay);
    EXPECT_REFUSED(reprise_replay_verify(replay), FAULT, "20 faults:\n  tick 0, Trip: tripped");

    reprise_sync_test* test = nullptr;
    ASSERT_OK(reprise_sync_test_create(game, nullptr, 4, &test));
    keep(test);
    EXPECT_REFUSED(reprise_sync_test_step(test, nullptr), FAULT, "20 faults:\n  tick 0, Trip: tripped");
    EXPECT_REFUSED(reprise_sync_test_step(test, nullptr), FAULT, "40 faults:");
    EXPECT_REFUSED(reprise_sync_test_compare_fully(test), FAULT, "40 faults:");

    step();
    std::uint64_t count = 0;
    EXPECT_OK(reprise_world_fault_count(world, &count));
    EXPECT_EQ(count, 20U);
}

TEST(Changes, ASaveLoadsOnceItsLostDataIsDeclared) {
    Application first;
    const reprise_type purse =
        structure("Purse", 8, {{"gold", REPRISE_TYPE_INT32, 0}, {"debt", REPRISE_TYPE_INT32, 4}});
    first.system("Pay",
                 {{REPRISE_ACCESS_WRITE_RESOURCE, purse},
                  {REPRISE_ACCESS_WRITE_RESOURCE, number("Hat")},
                  {.kind = REPRISE_ACCESS_LOCAL, .type = REPRISE_TYPE_INT32, .name = "paid"}},
                 [&](Context context, Call) {
                     void* value = nullptr;
                     EXPECT_OK(reprise_resource_write(context, purse, &value));
                     *static_cast<std::int32_t*>(value) = 7;
                 });
    first.step();
    const std::string bytes = save_of(first.world);

    const reprise_type smaller = structure("Purse", 4, {{"gold", REPRISE_TYPE_INT32, 0}});
    reprise_type declared = 0;
    EXPECT_REFUSED(reprise_type_dropped(smaller, "gold", &declared), ARGUMENT, "Purse still has gold");
    EXPECT_REFUSED(reprise_type_dropped(REPRISE_TYPE_VEC2, "z", &declared), ARGUMENT, "of the game's own");
    ASSERT_OK(reprise_type_dropped(smaller, "debt", &declared));
    // The options of version 1.1 end before `live_edit`.
    const reprise_load_options old{offsetof(reprise_load_options, live_edit), 0, 0, 99};
    const auto load_with = [&](Application& next, reprise_type type, bool renames, bool drops) {
        next.system("Earn",
                    {{REPRISE_ACCESS_WRITE_RESOURCE, type},
                     {.kind = REPRISE_ACCESS_LOCAL, .type = REPRISE_TYPE_INT32, .name = "paid"}},
                    [](Context, Call) {});
        EXPECT_OK(renames ? reprise_game_renamed(next.game, "Pay", "Earn") : REPRISE_OK);
        EXPECT_OK(drops ? reprise_game_dropped(next.game, "Hat") : REPRISE_OK);
        return reprise_world_load(next.game, bytes.data(), bytes.size(), &old, &next.world, nullptr);
    };
    std::array<Application, 4> next;
    EXPECT_REFUSED(load_with(next[0], smaller, true, true), FAILED, "debt");
    EXPECT_REFUSED(load_with(next[1], declared, false, true), FAILED, "Pay");
    EXPECT_REFUSED(load_with(next[2], declared, true, false), FAILED, "Hat");
    ASSERT_OK(load_with(next[3], declared, true, true));
    const void* value = nullptr;
    ASSERT_OK(reprise_world_context(next[3].world, &next[3].reader));
    ASSERT_OK(reprise_resource_read(next[3].reader, declared, &value));
    EXPECT_EQ(number_at(value), 7);
}

/// A host and a guest. With no transports, the test carries their packets.
struct Online : Worlds {
    void open(reprise_address host_address, reprise_session_options options) {
        options.read_input = callback([this](Context, Call call) {
            const std::int32_t one = 1;
            lent = call.input;
            EXPECT_REFUSED(reprise_session_leave(sessions[side]), NOT_NOW, "the session is in use");
            return reprise_input_set_held(call.input, call.player, held, &one, 4);
        });
        ASSERT_OK(reprise_session_host(game, &options, sessions.data()));
        ASSERT_OK(reprise_session_join(game, &options, host_address, &sessions[1]));
        keep(sessions[0]);
        keep(sessions[1]);
    }

    static reprise_session_options defaults() {
        reprise_session_options options{sizeof options};
        EXPECT_OK(reprise_session_defaults(&options));
        options.timeout = options.patience = 3'600'000'000; // Time here runs far ahead of a loaded machine's sockets.
        return options;
    }

    void carry() {
        const reprise_packet* packets = nullptr;
        std::uint32_t count = 0;
        ASSERT_OK(reprise_session_outgoing(sessions[side], &packets, &count));
        for (std::uint32_t index = 0; index < count; ++index) {
            const reprise_packet arrived{static_cast<reprise_address>(side) + 1, packets[index].bytes,
                                         packets[index].size};
            ASSERT_OK(reprise_session_receive(sessions[1 - side], &arrived, now));
        }
    }

    /// Until both have had such an event.
    void play_until(std::uint32_t kind) {
        std::array<bool, 2> seen{};
        for (int frame = 0; frame < 100'000 && !(seen[0] && seen[1]); ++frame, now += 16'667) {
            for (side = 0; side < 2; ++side) {
                const reprise_session_event* events = nullptr;
                std::uint32_t count = 0;
                if (reprise_session_update(sessions[side], transports[side], now) != REPRISE_OK)
                    errors.emplace_back(reprise_error_message());
                ASSERT_OK(reprise_session_events(sessions[side], &events, &count));
                for (const reprise_session_event& event : std::span(events, count)) {
                    seen[side] = seen[side] || event.kind == kind;
                    if (event.kind == REPRISE_SESSION_FAULT)
                        fault_texts.emplace_back(event.text);
                    if (event.kind == REPRISE_SESSION_MESSAGE)
                        messages.emplace_back(event.text, event.text_size);
                }
                if (transports[side] == nullptr)
                    carry();
            }
        }
        ASSERT_TRUE(seen[0] && seen[1]);
    }

    /// The sum that both end with.
    std::int32_t play_match(reprise_tick ticks) {
        play_until(REPRISE_SESSION_JOINED);
        const reprise_match_options match{sizeof match, ticks};
        EXPECT_OK(reprise_session_send(sessions[1], -1, "a\0b", 3));
        EXPECT_OK(reprise_session_start(sessions[0], &match));
        play_until(REPRISE_SESSION_ENDED);
        std::array<reprise_world*, 2> played{};
        EXPECT_OK(reprise_session_world(sessions[0], played.data()));
        EXPECT_OK(reprise_session_world(sessions[1], &played[1]));
        EXPECT_EQ(digest_of(played[0]), digest_of(played[1]));
        EXPECT_THAT(messages, ElementsAre(std::string("a\0b", 3)));
        EXPECT_OK(reprise_world_context(played[1], &reader));
        return sum_in(reader);
    }

    std::array<reprise_session*, 2> sessions{};
    std::array<reprise_transport*, 2> transports{};
    int side = 0;
    reprise_time now = 0;
    reprise_input* lent = nullptr;
    std::vector<std::string> messages;
    std::vector<std::string> fault_texts;
    std::vector<std::string> errors;
};

TEST_F(Online, OverAHostsOwnTransportWithEveryCallback) {
    reprise_session_options options = defaults();
    int guesses = 0;
    std::int32_t confirmed = 0;
    options.delay = 0;
    options.predict =
        callback([&](Context, Call call) { guesses += call.player == 1 - side && call.ticks_ahead > 0 ? 1 : 0; });
    options.finished = callback([&](Context context, Call) { return sum_in(context) >= 40 ? REPRISE_OK : REPRISE_NO; });
    options.confirmed = callback([&](Context, Call call) {
        EXPECT_REFUSED(reprise_input_clear_events(call.input), NOT_NOW, "cannot be changed");
        ++confirmed;
        return call.tick == 5 ? reprise_fail("oops") : REPRISE_OK;
    });
    open(1, options);
    EXPECT_NO(reprise_session_world(sessions[0], &world));
    EXPECT_EQ(play_match(0), 40);
    EXPECT_EQ(confirmed, 40);
    EXPECT_GT(guesses, 0);
    EXPECT_THAT(errors, ElementsAre(HasSubstr("confirmed failed: oops"), HasSubstr("confirmed failed: oops")));
    EXPECT_REFUSED(reprise_input_clear_events(lent), NOT_NOW, "only in the callback");
    EXPECT_REFUSED(reprise_session_update(sessions[0], nullptr, 0), ARGUMENT, "the clock went back");
    const reprise_packet packet{.reserved = 1};
    EXPECT_REFUSED(reprise_session_receive(sessions[0], &packet, now), ARGUMENT, "reserved");
}

TEST_F(Online, ReportsTheFaultsOfConfirmedTicks) {
    system("Trip", {}, [](Context context, Call) { return reprise_fault_report(context, "tripped"); });
    open(1, defaults());
    play_match(30);
    std::uint64_t count = 0;
    EXPECT_OK(reprise_session_fault_count(sessions[1], &count));
    EXPECT_EQ(count, 30U);
    ASSERT_EQ(fault_texts.size(), 2 * 16U);
    EXPECT_EQ(fault_texts[0], "tick 0, Trip: tripped");
}

TEST_F(Online, OverUdp) {
    std::uint16_t port = 0;
    reprise_address address = 0;
    ASSERT_OK(reprise_udp_listen("127.0.0.1", 0, transports.data(), &port));
    ASSERT_OK(reprise_udp_open("127.0.0.1", &transports[1]));
    keep(transports[0]);
    keep(transports[1]);
    ASSERT_OK(reprise_udp_resolve(("127.0.0.1:" + std::to_string(port)).c_str(), &address));
    open(address, defaults());
    EXPECT_EQ(play_match(30), 2 * (30 - 2));
    EXPECT_THAT(errors, IsEmpty());
}

} // namespace capi_test::worlds
