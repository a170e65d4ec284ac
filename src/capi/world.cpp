#include "capi/world.hpp"

#include <reprise/sim/difference.hpp>

#include "ecs/internal/control.hpp"

namespace reprise::capi {
namespace {

WorldObject& changeable_world(reprise_world* handle) {
    auto& object = resolve<WorldObject>(handle);
    if (object.borrowed())
        refuse(REPRISE_ERROR_NOT_NOW, "the world is borrowed, and only its owner changes it");
    if (detail::is_disposed(*object.world))
        refuse(REPRISE_ERROR_NOT_NOW, "the world has been disposed of");
    return object;
}

reprise_cue_key key_to_c(const CueKey& key) {
    return {key.tick, key.occurrence, key.type, key.key};
}

static_assert(static_cast<int>(CueState::predicted) == REPRISE_CUE_PREDICTED &&
              static_cast<int>(CueState::confirmed) == REPRISE_CUE_CONFIRMED &&
              static_cast<int>(CueState::cancelled) == REPRISE_CUE_CANCELLED);
static_assert(static_cast<int>(ViewEvent::Change::vanished) == REPRISE_VIEW_VANISHED &&
              static_cast<int>(ViewEvent::Change::appeared) == REPRISE_VIEW_APPEARED &&
              static_cast<int>(ViewEvent::Change::rebound) == REPRISE_VIEW_REBOUND);

reprise_fault fault_to_c(const Fault& fault) {
    return {fault.tick, fault.system.c_str(), fault.message.c_str()};
}

} // namespace

Value setup_of(reprise_type type, const void* value, std::uint32_t size) {
    if (type == REPRISE_TYPE_NONE && value == nullptr)
        return {};
    return about("the set-up", [&] {
        const TypeEntry& described = type_entry(type).expect_plain();
        return Value(*described.type, described.value(value, size));
    });
}

WorldOptions world_options(const Definition& game, const reprise_world_options* given) {
    const reprise_world_options options = read_options(given);
    expect_range(options.players, 0, max_players, "the number of players");
    expect_range(options.history, 0, detail::max_history, "the history");
    WorldOptions made;
    made.players = std::max(options.players, 1);
    made.seed = options.seed;
    made.setup = setup_of(options.setup_type, options.setup, options.setup_size);
    made.content = game.content;
    made.history = options.history;
    return made;
}

void expect_ticks_left(const World& world) {
    if (world.tick() >= detail::max_tick)
        refuse(REPRISE_ERROR_NOT_NOW, format("a world runs for at most {} ticks", detail::max_tick));
}

REPRISE_API reprise_status reprise_world_create(reprise_game* game, const reprise_world_options* options,
                                                reprise_world** world) {
    return produce(__func__, world, "world", [&] {
        return make_from_game(game, [&](const SharedDefinition& definition) {
            return publish<WorldObject>(
                definition, accepted(World::create(definition->game.schedule, world_options(*definition, options))));
        });
    });
}

REPRISE_API reprise_status reprise_world_clone(reprise_world* world, reprise_tick history, reprise_world** clone) {
    return produce(__func__, clone, "clone", [&] {
        const auto& original = resolve<WorldObject>(world);
        expect_range(history, 0, detail::max_history, "the history");
        return publish<WorldObject>(original.game, original.world->clone(history));
    });
}

REPRISE_API reprise_status reprise_world_restore(reprise_world* world, reprise_world* other) {
    return guard(__func__, [&] {
        WorldObject& target = changeable_world(world);
        const auto& source = resolve<WorldObject>(other);
        target.world->restore(*source.world);
        target.game = source.game;
    });
}

REPRISE_API reprise_status reprise_world_step(reprise_world* world, reprise_input* input) {
    return guard(__func__, [&] {
        WorldObject& object = changeable_world(world);
        expect_ticks_left(*object.world);
        const StepInput step_input(input, *object.world);
        const InUse in_use(&object);
        object.world->step(*step_input);
    });
}

REPRISE_API reprise_status reprise_world_rewind(reprise_world* world, reprise_tick tick) {
    return guard(__func__, [&] { accepted(changeable_world(world).world->rewind(tick), REPRISE_ERROR_ARGUMENT); });
}

REPRISE_API reprise_status reprise_world_confirm(reprise_world* world, reprise_tick tick) {
    return guard(__func__, [&] { changeable_world(world).world->confirm(tick); });
}

REPRISE_API reprise_status reprise_world_dispose(reprise_world* world) {
    return guard(__func__, [&] {
        WorldObject& object = changeable_world(world);
        const InUse in_use(&object);
        object.world->dispose();
    });
}

REPRISE_API reprise_status reprise_world_get_info(reprise_world* world, reprise_world_info* info) {
    return guard(__func__, [&] {
        reprise_world_info& result = out_struct(info, "info");
        const World& source = *resolve<WorldObject>(world).world;
        result = {result.struct_size, source.players(),     source.seed(),
                  source.tick(),      source.oldest_tick(), source.lost_cues()};
    });
}

REPRISE_API reprise_status reprise_world_context(reprise_world* world, reprise_context** context) {
    return produce(__func__, context, "context", [&] { return resolve<WorldObject>(world).context.handle; });
}

REPRISE_API reprise_status reprise_world_checksum(reprise_world* world, uint64_t* checksum) {
    return produce(__func__, checksum, "checksum", [&] { return resolve<WorldObject>(world).world->checksum(); });
}

REPRISE_API reprise_status reprise_world_digest(reprise_world* world, uint64_t* digest) {
    return produce(__func__, digest, "digest", [&] { return resolve<WorldObject>(world).world->digest(); });
}

REPRISE_API reprise_status reprise_world_difference(reprise_world* left, reprise_world* right, const char** text) {
    return look_up(__func__, text, "text", [&] {
        const auto& first = resolve<WorldObject>(left);
        const auto& second = resolve<WorldObject>(right);
        if (first.game != second.game)
            refuse_argument("only worlds that were made from one game can be compared");
        const std::optional<Difference> difference = first_difference(*first.world, *second.world);
        return difference ? buffered(difference->text()).c_str() : nullptr;
    });
}

REPRISE_API reprise_status reprise_world_poll_cues(reprise_world* world, const reprise_cue_event** events,
                                                   uint32_t* count) {
    return produce_array(__func__, events, "events", count, [&] {
        auto& object = resolve<WorldObject>(world);
        return refill(object.cues, object.world->poll_cues(), [](const CueEvent& event) {
            return reprise_cue_event{key_to_c(event.key), static_cast<std::uint32_t>(event.state),
                                     static_cast<std::uint32_t>(event.type->size), event.data()};
        });
    });
}

REPRISE_API reprise_status reprise_world_poll_views(reprise_world* world, const reprise_view_event** events,
                                                    uint32_t* count) {
    return produce_array(__func__, events, "events", count, [&] {
        auto& object = resolve<WorldObject>(world);
        return refill(object.views, object.world->poll_views(), [](const ViewEvent& event) {
            return reprise_view_event{key_to_c(event.key), to_c(event.entity),
                                      static_cast<std::uint32_t>(event.change)};
        });
    });
}

REPRISE_API reprise_status reprise_world_faults(reprise_world* world, const reprise_fault** faults, uint32_t* count) {
    return produce_array(__func__, faults, "faults", count, [&] {
        auto& object = resolve<WorldObject>(world);
        return refill(object.faults, object.world->faults(), fault_to_c);
    });
}

REPRISE_API reprise_status reprise_world_notices(reprise_world* world, const reprise_fault** notices, uint32_t* count) {
    return produce_array(__func__, notices, "notices", count, [&] {
        auto& object = resolve<WorldObject>(world);
        return refill(object.notices, object.world->notices(), fault_to_c);
    });
}

REPRISE_API reprise_status reprise_world_fault_count(reprise_world* world, uint64_t* count) {
    return produce(__func__, count, "count", [&] { return resolve<WorldObject>(world).world->fault_count(); });
}

} // namespace reprise::capi
