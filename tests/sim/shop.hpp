#pragma once

#include <reprise/fsm.hpp>
#include <reprise/script.hpp>
#include <reprise/sim.hpp>

// One game as it grows through seven versions. `shop::game<1>()` is the first, and each later one keeps the changes of
// those before it:
//
//   2 adds a field, a component, a resource, a system with a random stream, and a field of a state
//   3 renames a field, an enumerator, a component, a system and a bundle
//   4 drops a field and a component
//   5 migrates a field to another type
//   6 reformats its content
//   7 changes a rule, which first matters on `rule_change_tick`
namespace shop {
using namespace reprise;

constexpr Tick rule_change_tick = 137;
constexpr Ref<fsm::InstructionSet> door("door.machine.json");
constexpr Ref<script::Graph> bell("bell.graph.json");

struct Controls {
    bool buy = false;
};
REPRISE_FIELDS(Controls, buy);

namespace v1 {
enum class Mood : std::uint8_t { calm, cross };
REPRISE_ENUM(Mood, calm, cross);

struct Purse {
    int gold = 100;
    int debt = 0;
    Mood mood = Mood::calm;
};
REPRISE_FIELDS(Purse, gold, debt, mood);

struct Legs {
    int steps = 0;
};
REPRISE_FIELDS(Legs, steps);

struct Hat {};
REPRISE_FIELDS(Hat);

struct Hinges {
    Random rust;
};
REPRISE_BUNDLE(Hinges, rust);

struct Open {
    int creak = 0;
    void update(fsm::Self<Hinges> self) { creak += self->rust->between(0, 9); }
};
REPRISE_FIELDS(Open, creak);
} // namespace v1

namespace v2 {
struct Purse {
    int gold = 100;
    int debt = 0;
    v1::Mood mood = v1::Mood::calm;
    int visits = 0;
};
REPRISE_FIELDS(Purse, gold, debt, mood, visits);

struct Badge {
    int shine = 0;
};
REPRISE_FIELDS(Badge, shine);

struct Weather {
    int rain = 0;
};
REPRISE_FIELDS(Weather, rain);

struct Forecast {
    Random random;
    WriteResource<Weather> weather;
    void run() { weather->rain = random->between(0, 100); }
};
REPRISE_SYSTEM(Forecast, random, weather);

template <class Context>
struct Open {
    int creak = 0;
    int swings = 0;
    void update(fsm::Self<Context> self) {
        creak += self->rust->between(0, 9);
        ++swings;
    }
    friend REPRISE_FIELDS(Open, creak, swings);
};
} // namespace v2

namespace v3 {
enum class Mood : std::uint8_t { angry, calm };
REPRISE_ENUM(Mood, angry, calm);
REPRISE_CHANGES(Mood, renamed("cross", "angry"));

struct Account {
    int coins = 100;
    int debt = 0;
    Mood mood = Mood::calm;
    int visits = 0;
};
REPRISE_FIELDS(Account, coins, debt, mood, visits);
REPRISE_CHANGES(Account, was("Purse"), renamed("gold", "coins"));

struct Joints {
    Random rust;
};
REPRISE_BUNDLE(Joints, rust);
} // namespace v3

namespace v4 {
struct Account {
    int coins = 100;
    v3::Mood mood = v3::Mood::calm;
    int visits = 0;
};
REPRISE_FIELDS(Account, coins, mood, visits);
REPRISE_CHANGES(Account, was("Purse"), renamed("gold", "coins"), dropped("debt"));
} // namespace v4

namespace v5 {
struct Legs {
    Vec2 place;
};
REPRISE_FIELDS(Legs, place);

inline void from_steps(const v1::Legs& old, Legs& legs) {
    legs.place = {old.steps, 0};
}
REPRISE_CHANGES(Legs, migrated<from_steps>());
} // namespace v5

template <int Version>
using Money =
    std::tuple_element_t<(Version < 4 ? Version : 4) - 1, std::tuple<v1::Purse, v2::Purse, v3::Account, v4::Account>>;
template <int Version>
using Legs = std::conditional_t<(Version < 5), v1::Legs, v5::Legs>;
template <int Version>
using Context = std::conditional_t<(Version < 3), v1::Hinges, v3::Joints>;

template <class T>
auto& cash(T& money) {
    if constexpr (requires { money.gold; })
        return money.gold;
    else
        return money.coins;
}

template <int Version>
struct Trade {
    Entities entities;
    script::Scripts scripts;
    Random random;
    CurrentTick tick;
    Input<Controls> input;
    Group<Entity, Write<Money<Version>>, Write<Legs<Version>>> customers;

    void initialize() {
        const Entity shop = entities.create(fsm::Machine(door));
        scripts.start(shop, bell);
        if constexpr (Version >= 2)
            entities.add(shop, v2::Badge{3});
    }
    void run() {
        for (auto [entity, money, legs] : customers) {
            const int price = input[0].buy ? random->between(1, 9) : 0;
            cash(money) -= price + (Version >= 7 && *tick >= rule_change_tick ? 1 : 0);
            if (cash(money) < 50)
                money.mood = decltype(money.mood){Version < 3 ? 1 : 0};
            if (cash(money) < -200)
                entities.destroy(entity);
            if constexpr (Version < 4)
                money.debt += price;
            if constexpr (Version >= 2)
                ++money.visits;
            if constexpr (Version < 5)
                ++legs.steps;
            else
                legs.place.x += 1;
        }
        if (*tick % 20 != 0)
            return;
        const Entity customer = entities.create(Money<Version>{}, Legs<Version>{});
        if constexpr (Version < 4)
            entities.add(customer, v1::Hat{});
    }
    static std::string reprise_name() { return Version < 3 ? "Trade" : "Commerce"; }
    friend REPRISE_SYSTEM(Trade, entities, scripts, random, tick, input, customers);
};

template <int Version>
Game game() {
    Schedule schedule;
    schedule.add<Trade<Version>, fsm::System<Context<Version>>, script::System>();
    if constexpr (Version < 4)
        schedule.declare<v1::Hat>();
    if constexpr (Version >= 2)
        schedule.add<v2::Forecast>().template declare<v2::Badge>();
    if constexpr (Version >= 3)
        schedule.renamed("Trade", "Commerce").renamed("Hinges", "Joints");
    if constexpr (Version >= 4)
        schedule.dropped("Hat");
    return {"shop", schedule};
}

/// `rings` is how many ticks the bell takes, and `spare` a number that the match never reads.
template <int Version>
Content content(int rings = 7, int spare = 1) {
    std::string machine = R"({"initial": "shut", "states": [
        {"name": "shut", "timeout": 11, "transitions": [{"on": "timeout", "to": "open"}]},
        {"name": "open", "type": "Open", "timeout": 12, "transitions": [{"on": "timeout", "to": "shut"}]}]})";
    std::string graph =
        R"({"variables": [{"name": "Rings", "type": "int"}, {"name": "Spare", "type": "int", "value": )" +
        std::to_string(spare) + R"(}],
        "nodes": [{"id": "start", "type": "Entry"}, {"id": "wait", "type": "Wait", "ticks": )" +
        std::to_string(rings) + R"(},
                  {"id": "ring", "type": "SetVar", "variable": "Rings", "value": "Rings + 1"}],
        "links": ["start.Out -> wait.Begin", "wait.OnFinished -> ring.In", "ring.Out -> wait.Begin"]})";
    if constexpr (Version >= 6) {
        for (std::string* text : {&machine, &graph})
            text->replace(0, 1, "{\r\n\r\n  // A comment.\r\n\t\"description\": \"Tidied up.\",\r\n");
    }
    Content made;
    fsm::Builder<fsm::Self<Context<Version>>> types;
    types.template state_types<std::conditional_t<(Version < 2), v1::Open, v2::Open<Context<Version>>>>();
    must(types.add_to(made, "door.machine.json", machine));
    must(script::Graph::add_to(made, script::Files::in_memory({{"bell.graph.json", graph}}), "bell.graph.json"));
    return made;
}

} // namespace shop
