#pragma once

#include <reprise/ecs.hpp>

#include "workload.hpp"

namespace rollback {

using namespace reprise;

struct Handles {
    Vector<Entity> all;
};
REPRISE_FIELDS(Handles, all);

struct Populate {
    Entities entities;
    WriteResource<Handles> handles;

    void initialize() {
        for (std::uint32_t index = 0; index < entity_count; ++index)
            handles->all.push_back(entities.create(Position{starting_value(index, 1)},
                                                   Velocity{starting_value(index, 2)}, Health{100, 100},
                                                   Aim{starting_value(index, 3)}));
    }
};
REPRISE_SYSTEM(Populate, entities, handles);

struct MoveEach {
    Input<Push> input;
    Group<Write<Position>, Read<Velocity>> moving;

    void run() {
        moving.each(
            [push = input[0]](Position& position, const Velocity& velocity) { move(position, velocity, push); });
    }
};
REPRISE_SYSTEM(MoveEach, input, moving);

struct MoveInRangeFor {
    Input<Push> input;
    Group<Write<Position>, Read<Velocity>> moving;

    void run() {
        const Push push = input[0];
        for (auto [position, velocity] : moving)
            move(position, velocity, push);
    }
};
REPRISE_SYSTEM(MoveInRangeFor, input, moving);

struct ShoveSome {
    Input<Push> input;
    ReadResource<Handles> handles;
    Local<Picker> saved_picker;
    Write<Position> positions;

    void run() {
        const Push push = input[0];
        const Entity* all = handles->all.data();
        Picker picker = saved_picker.read();
        picker.stir(push);
        for (std::uint32_t count = 0; count < sparse_writes; ++count)
            shove(positions[all[picker.next()]], push);
        *saved_picker = picker;
    }
};
REPRISE_SYSTEM(ShoveSome, input, handles, saved_picker, positions);

/// The same game in a world.
class WorldGame {
public:
    template <class System>
    static WorldGame with(Tick history) {
        const auto schedule = Schedule().add<Populate, System>().template declare<Velocity, Health, Aim>();
        return WorldGame(World::create(schedule, {.history = history}).value());
    }

    void step(Push push) {
        input_.held<Push>(0) = push;
        world_.step(input_);
    }

    std::uint64_t roll_back(std::uint32_t round, bool with_checksums) {
        std::uint64_t checksums = 0;
        const Result<> rewound = world_.rewind(0);
        REPRISE_EXPECTS(rewound.has_value(), "history must reach back to the start");
        for (int tick = 0; tick < depth; ++tick) {
            step(push_of(round, tick));
            if (with_checksums)
                checksums += world_.checksum();
        }
        return checksums;
    }

    [[nodiscard]] std::uint64_t checksum() const { return world_.checksum(); }
    [[nodiscard]] std::uint64_t checksum_from_scratch() const { return world_.clone().checksum(); }
    [[nodiscard]] Vec2 position(std::uint32_t index) const {
        return world_.find<Position>(world_.resource<Handles>().all[index])->value;
    }

private:
    explicit WorldGame(World world) : world_(std::move(world)), input_(world_.blank_input()) {}

    World world_;
    TickInput input_;
};

} // namespace rollback
