// Births, deaths and orders between three systems, and a rewind that brings a victim back.
#include <cstdio>

#include <reprise/ecs.hpp>

using namespace reprise;

namespace {

struct Health {
    Fixed current;
};
REPRISE_FIELDS(Health, current);

struct Died {
    Entity entity;
};
REPRISE_FIELDS(Died, entity);

struct KillOrder {
    int victims = 1;
};
REPRISE_FIELDS(KillOrder, victims);

/// Peoples the world, and passes on what the player orders.
struct Tyrant {
    Entities entities;
    Events<KillOrder> wishes;
    Emitter<KillOrder> orders;

    void initialize() {
        for (int count = 0; count < 4; ++count)
            entities.create(Health{10});
    }
    void run() {
        for (auto [player, wish] : wishes)
            orders.emit(wish);
    }
};
REPRISE_SYSTEM(Tyrant, entities, wishes, orders);

/// Knows who lives by reacting at once, and works through its queue of orders on its own turn.
struct Killer {
    using Reactions = Messages<Added<Health>, Died>;

    Local<Set<Entity>> living;
    Receiver<KillOrder> orders;
    Write<Health> health;

    void react(const Added<Health>& birth) { living->insert(birth.entity); }
    void react(const Died& death) { living->erase(death.entity); }

    void run() {
        const Entity* victim = living.read().begin();
        while (const auto order = orders.pop())
            for (int count = 0; count < order->victims && victim != living.read().end(); ++count)
                health[*victim++].current = 0;
    }
};
REPRISE_SYSTEM(Killer, living, orders, health);

struct Death {
    Entities entities;
    Emitter<Died> died;
    Group<Entity, Read<Health>> mortals;

    void run() {
        for (auto [entity, health] : mortals) {
            if (health.current <= 0) {
                died.emit({entity});
                entities.destroy(entity);
            }
        }
    }
};
REPRISE_SYSTEM(Death, entities, died, mortals);

void print_living(const char* when, const World& world) {
    std::printf("%s:", when);
    for (const Entity entity : world.local<Set<Entity>>("Killer.living"))
        std::printf(" %s", to_string(entity).c_str());
    std::printf("\n");
}

Result<> play() {
    Result<World> world = World::create(Schedule().add<Tyrant, Killer, Death>(), {.history = 8});
    if (!world)
        return fail(world.error());
    print_living("at the start", *world);

    for (const int victims : {3, 1}) {
        TickInput input = world->blank_input();
        if (Result<> added = input.add_event(0, KillOrder{victims}); !added)
            return added;
        world->step(input);
        print_living(victims == 1 ? "after an order to kill one" : "after an order to kill three", *world);

        if (Result<> rewound = world->rewind(0); !rewound)
            return rewound;
        print_living("rewound", *world);
    }
    return {};
}

} // namespace

int main() {
    const Result<> played = play();
    if (!played)
        std::fprintf(stderr, "%s\n", played.error().text().c_str());
    return played ? 0 : 1;
}
