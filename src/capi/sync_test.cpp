#include <reprise/capi/files.h>
#include <reprise/sim.hpp>

#include "capi/input.hpp"
#include "capi/world.hpp"

namespace reprise::capi {
namespace {

struct SyncTestObject : Object {
    using Handle = reprise_sync_test;
    static constexpr std::string_view kind = "sync test";

    SyncTestObject(const SharedDefinition& definition, SyncTest started)
        : Object(kind), world(definition, *this), test(std::move(started)) {
        world.object.world = const_cast<World*>(&test.world()); // To be polled, which the test does not notice.
    }

    void expect_no_failure() const {
        if (test.failure())
            refuse(REPRISE_ERROR_DESYNC, format("{} after {}", test.failure()->text(),
                                                test.failed_after_loading() ? "loading" : "rewinding"));
    }

    Lent<WorldObject> world;
    SyncTest test;
};

} // namespace

REPRISE_API reprise_status reprise_sync_test_create(reprise_game* game, const reprise_world_options* options,
                                                    reprise_tick depth, reprise_sync_test** test) {
    return produce(__func__, test, "test", [&] {
        return make_from_game(game, [&](const SharedDefinition& definition) {
            return std::make_unique<SyncTestObject>(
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
