#include <reprise/capi/files.h>

#include <reprise/sim.hpp>

#include "capi/world.hpp"

// Saves, replays and the sync test.
namespace reprise::capi {
namespace {

struct RecorderObject : Object {
    using Handle = reprise_recorder;
    static constexpr std::string_view kind = "recorder";

    RecorderObject(const WorldObject& world, Recorder started)
        : Object(kind), game(world.game), players(world.world->players()), recorder(std::move(started)) {}

    [[nodiscard]] const World& recorded(reprise_world* handle) const {
        const auto& world = resolve<WorldObject>(handle);
        if (world.game != game || world.world->players() != players)
            refuse_argument("the world has another game or number of players than the one that is being recorded");
        return *world.world;
    }

    SharedDefinition game;
    int players;
    Recorder recorder;
};

struct ReplayObject : Object {
    using Handle = reprise_replay;
    static constexpr std::string_view kind = "replay";

    ReplayObject(const SharedDefinition& definition, Replay opened)
        : Object(kind), world(definition, *this), replay(std::move(opened)) {
        world.object.world = &replay.world();
    }

    Lent<WorldObject> world;
    Replay replay;
};

struct SyncTestObject : Object {
    using Handle = reprise_sync_test;
    static constexpr std::string_view kind = "sync test";

    SyncTestObject(const SharedDefinition& definition, SyncTest started)
        : Object(kind), world(definition, *this), test(std::move(started)) {
        // The application can only read and poll a borrowed world, and polling changes no state that the test compares.
        world.object.world = const_cast<World*>(&test.world());
    }

    void expect_no_failure() const {
        if (test.stopped()) {
            // A finding that is no comparison has nothing on the right.
            const char* const after = test.failed_after_loading() ? " after loading" : " after rewinding";
            refuse(REPRISE_ERROR_DESYNC, test.failure()->text() + (test.failure()->right.empty() ? "" : after));
        }
        if (!test.faults().empty())
            refuse(REPRISE_ERROR_FAULT, test.faults().text());
    }

    Lent<WorldObject> world;
    SyncTest test;
};

LoadOptions load_options(const Definition& game, const reprise_load_options* given) {
    const reprise_load_options options = read_options(given, offsetof(reprise_load_options, live_edit));
    LoadOptions made;
    made.content = game.content;
    made.history = options.history;
    made.accept_other_content = flag_of(options.accept_other_content, "accept_other_content");
    made.live_edit = flag_of(options.live_edit, "live_edit");
    return made;
}

} // namespace

REPRISE_API reprise_status reprise_game_set_check(reprise_game* game, const reprise_callback* check) {
    return guard(__func__, [&] {
        Definition& definition = Addition(game).game;
        const reprise_callback callback = required_callback(required(check, "check"), "check");
        definition.game.check = [callback, &definition](const World& world) -> Result<> {
            const Outcome outcome = ask_about(world, definition, callback);
            if (outcome.status == REPRISE_OK)
                return {};
            return fail(outcome.failed() ? outcome.failure : "the game's check refused it");
        };
    });
}

REPRISE_API reprise_status reprise_world_save(reprise_world* world, const void** bytes, uint64_t* size) {
    return produce_array(__func__, bytes, "bytes", size, [&]() -> std::string_view {
        const auto& object = resolve<WorldObject>(world);
        return buffered(save(object.game->game, *object.world));
    });
}

REPRISE_API reprise_status reprise_world_load(reprise_game* game, const void* bytes, uint64_t size,
                                              const reprise_load_options* options, reprise_world** world,
                                              const char** warnings) {
    put(warnings);
    return produce(__func__, world, "world", [&] {
        return make_from_game(game, [&](const SharedDefinition& definition) {
            Loaded loaded =
                accepted(load(definition->game, bytes_of(bytes, size, "bytes"), load_options(*definition, options)));
            put_warnings(warnings, loaded.warnings);
            return publish<WorldObject>(definition, std::move(loaded.world));
        });
    });
}

REPRISE_API reprise_status reprise_recorder_create(reprise_world* world, const char* path,
                                                   const reprise_record_options* options, reprise_recorder** recorder) {
    return produce(__func__, recorder, "recorder", [&] {
        const auto& object = resolve<WorldObject>(world);
        const reprise_record_options given = read_options(options);
        RecordOptions chosen;
        chosen.digest_every = given.digest_every != 0 ? given.digest_every : chosen.digest_every;
        chosen.keyframe_every = given.keyframe_every != 0 ? given.keyframe_every : chosen.keyframe_every;
        return publish<RecorderObject>(
            object, accepted(Recorder::start(object.game->game, *object.world, text_of(path, "path"), chosen)));
    });
}

REPRISE_API reprise_status reprise_recorder_record(reprise_recorder* recorder, reprise_input* input,
                                                   reprise_world* world) {
    return guard(__func__, [&] {
        auto& object = resolve<RecorderObject>(recorder);
        const World& recorded = object.recorded(world);
        accepted(object.recorder.record(*StepInput(input, recorded), recorded));
    });
}

REPRISE_API reprise_status reprise_recorder_finish(reprise_recorder* recorder, reprise_world* world) {
    return guard(__func__, [&] {
        auto& object = resolve<RecorderObject>(recorder);
        accepted(object.recorder.finish(object.recorded(world)));
    });
}

REPRISE_API reprise_status reprise_replay_open(reprise_game* game, const void* bytes, uint64_t size,
                                               const reprise_load_options* options, reprise_replay** replay,
                                               const char** warnings) {
    put(warnings);
    return produce(__func__, replay, "replay", [&] {
        return make_from_game(game, [&](const SharedDefinition& definition) {
            Replay opened = accepted(Replay::open(definition->game, std::string(bytes_of(bytes, size, "bytes")),
                                                  load_options(*definition, options)));
            put_warnings(warnings, opened.warnings());
            return publish<ReplayObject>(definition, std::move(opened));
        });
    });
}

REPRISE_API reprise_status reprise_replay_world(reprise_replay* replay, reprise_world** world) {
    return produce(__func__, world, "world", [&] { return resolve<ReplayObject>(replay).world.handle; });
}

REPRISE_API reprise_status reprise_replay_range(reprise_replay* replay, reprise_tick* first, reprise_tick* last) {
    return guard(__func__, [&] {
        reprise_tick& start = out(first, "first");
        reprise_tick& end = out(last, "last");
        const Replay& source = resolve<ReplayObject>(replay).replay;
        start = source.first_tick();
        end = source.last_tick();
    });
}

REPRISE_API reprise_status reprise_replay_step(reprise_replay* replay) {
    return guard(__func__, [&] {
        auto& object = resolve<ReplayObject>(replay);
        if (object.replay.world().tick() >= object.replay.last_tick())
            return false;
        const InUse in_use(&object);
        accepted(object.replay.step());
        return true;
    });
}

REPRISE_API reprise_status reprise_replay_input(reprise_replay* replay, reprise_input* input) {
    return guard(__func__, [&] {
        Replay& source = resolve<ReplayObject>(replay).replay;
        const auto& target = resolve<InputObject>(input);
        static_cast<void>(target.read_for(source.world()));
        target.write() = source.input();
    });
}

REPRISE_API reprise_status reprise_replay_seek(reprise_replay* replay, reprise_tick tick) {
    return guard(__func__, [&] {
        auto& object = resolve<ReplayObject>(replay);
        expect_range(tick, object.replay.first_tick(), object.replay.last_tick(), "a tick of this replay");
        const InUse in_use(&object);
        accepted(object.replay.seek(tick));
    });
}

REPRISE_API reprise_status reprise_replay_verify(reprise_replay* replay) {
    return guard(__func__, [&] {
        auto& object = resolve<ReplayObject>(replay);
        const InUse in_use(&object);
        const std::optional<Replay::Mismatch> mismatch = accepted(object.replay.verify());
        if (mismatch)
            refuse(mismatch->plays_differently() ? REPRISE_ERROR_DESYNC : REPRISE_ERROR_FAULT, mismatch->text());
    });
}

REPRISE_API reprise_status reprise_sync_test_create(reprise_game* game, const reprise_world_options* options,
                                                    reprise_tick depth, reprise_sync_test** test) {
    return produce(__func__, test, "test", [&] {
        return make_from_game(game, [&](const SharedDefinition& definition) {
            return publish<SyncTestObject>(
                definition, accepted(SyncTest::start(definition->game, world_options(*definition, options), depth)));
        });
    });
}

REPRISE_API reprise_status reprise_sync_test_world(reprise_sync_test* test, reprise_world** world) {
    return produce(__func__, world, "world", [&] { return resolve<SyncTestObject>(test).world.handle; });
}

REPRISE_API reprise_status reprise_sync_test_step(reprise_sync_test* test, reprise_input* input) {
    return guard(__func__, [&] {
        auto& object = resolve<SyncTestObject>(test);
        expect_ticks_left(object.test.world());
        const StepInput step_input(input, object.test.world());
        const InUse in_use(&object);
        object.test.step(*step_input);
        object.expect_no_failure();
    });
}

REPRISE_API reprise_status reprise_sync_test_compare_fully(reprise_sync_test* test) {
    return guard(__func__, [&] {
        auto& object = resolve<SyncTestObject>(test);
        const InUse in_use(&object);
        object.test.compare_fully();
        object.expect_no_failure();
    });
}

} // namespace reprise::capi
