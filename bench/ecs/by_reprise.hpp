#pragma once

#include <reprise/ecs.hpp>

#include "workload.hpp"

// Each case is a world with history off, and each run is a whole step of it.
namespace ecs_bench::by_reprise {

using namespace reprise;

struct Handles {
    Vector<Entity> all;
};
REPRISE_FIELDS(Handles, all);

struct Crowd {
    Entities entities;
    WriteResource<Handles> handles;

    void create() const {
        handles->all.resize(entity_count);
        Entity* const all = handles->all.data();
        for (std::uint32_t index = 0; index < entity_count; ++index)
            all[index] = entities.create(position_of(index), velocity_of(index));
    }
    [[nodiscard]] const Vector<Entity>& all() const { return handles.read().all; }
};
REPRISE_BUNDLE(Crowd, entities, handles);

struct Iterate {
    Crowd crowd;
    Group<Write<Position>, Read<Velocity>> moving;

    void initialize() const { crowd.create(); }
    void run() const {
        moving.each([](Position& position, const Velocity& velocity) { position.value += velocity.value; });
    }
};
REPRISE_SYSTEM(Iterate, crowd, moving);

struct Lookup {
    Crowd crowd;
    Local<Handles> wanted;
    Write<Position> positions;

    void initialize() const {
        crowd.create();
        for (const std::uint32_t index : shuffled_indices())
            wanted->all.push_back(crowd.all()[index]);
    }
    void run() const {
        Vec2 sum;
        for (const Entity entity : wanted.read().all)
            sum += positions.read()[entity].value;
        positions[crowd.all()[0]].value = sum;
    }
};
REPRISE_SYSTEM(Lookup, crowd, wanted, positions);

struct CreateDestroy {
    Crowd crowd;

    void run() const {
        if (crowd.entities.count() == 0)
            return crowd.create();
        for (const Entity entity : crowd.all())
            crowd.entities.destroy(entity);
    }
};
REPRISE_SYSTEM(CreateDestroy, crowd);

struct AddRemove {
    Crowd crowd;
    Read<Health> healths;

    void initialize() const { crowd.create(); }
    void run() const {
        if (healths.has(crowd.all()[0]))
            for (const Entity entity : crowd.all())
                crowd.entities.remove<Health>(entity);
        else
            for (const Entity entity : crowd.all())
                crowd.entities.add(entity, full_health);
    }
};
REPRISE_SYSTEM(AddRemove, crowd, healths);

template <class System>
class Case {
public:
    void run() { world_.step(); }

    [[nodiscard]] std::uint64_t result() const {
        REPRISE_EXPECTS(world_.faults().empty(), "the benchmark must cause no fault");
        Tally tally;
        world_.each<Position, Velocity>([&](Entity, const Position& position, const Velocity& velocity) {
            tally.add(position.value, velocity.value);
        });
        world_.each<Position, Health>([&](Entity, const Position& position, const Health& health) {
            tally.add(position.value, {health.current, health.maximum});
        });
        return tally.sum;
    }

private:
    World world_ = World::create(Schedule().add<System>().template declare<Position, Velocity>()).value();
};

} // namespace ecs_bench::by_reprise
