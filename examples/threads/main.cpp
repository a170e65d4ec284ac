// Systems that overlap, and a loop on several threads, with the same result as on one.
#include <cstdio>

#include <reprise/ecs.hpp>
#include <reprise/ecs/tbb_executor.hpp>

using namespace reprise;

struct Health {
    int current = 0;
};
REPRISE_FIELDS(Health, current);

struct Died {
    Entity entity;
};
REPRISE_FIELDS(Died, entity);

struct Weather {
    int wind = 0;
};
REPRISE_FIELDS(Weather, wind);

struct Populate {
    Entities entities;

    void initialize() const {
        for (int index = 0; index < 10'000; ++index)
            entities.create(Health{1 + index % 100});
    }
};
REPRISE_SYSTEM(Populate, entities);

struct Poison {
    ParallelLoop loop;
    Group<Entity, Write<Health>> living;
    ReadResource<Weather> weather;
    Emitter<Died> died;

    void run() const {
        const auto sicken = [](Entity entity, Health& health, int damage, Deferred<Emitter<Died>> deaths) {
            if ((health.current -= damage) <= 0)
                deaths.emit({entity});
        };
        loop.each(living, sicken, 1 + weather->wind, died);
    }
};
REPRISE_SYSTEM(Poison, loop, living, weather, died);

struct Bury {
    Receiver<Died> deaths;
    Entities entities;

    void run() const {
        while (const auto death = deaths.pop())
            entities.destroy(death->entity);
    }
};
REPRISE_SYSTEM(Bury, deaths, entities);

struct Blow {
    WriteResource<Weather> weather;
    Random random;

    void run() const { weather->wind = random->between(0, 3); }
};
REPRISE_SYSTEM(Blow, weather, random);

int main() {
    Schedule schedule = Schedule::automatic().add<Populate, Poison, Bury, Blow>();
    World alone = must(World::create(schedule));
    World shared = must(World::create(schedule.run_on(make_tbb_executor(4))));
    for (int tick = 0; tick < 20; ++tick) {
        alone.step();
        shared.step();
    }
    std::printf("%s", shared.plan().c_str());
    std::printf("%zu live, and the digests are %s\n", shared.entities().count(),
                alone.digest() == shared.digest() ? "equal" : "different");
    std::puts(World::create(Schedule::parallel().add<Poison, Blow>()).error().text().c_str());
}
