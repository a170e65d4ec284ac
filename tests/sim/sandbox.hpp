#pragma once

#include <reprise/sim.hpp>

// A game whose input is a list of operations on the world.
namespace sandbox {

using namespace reprise;

struct Alpha {
    int value = 0;
};
REPRISE_FIELDS(Alpha, value);

struct Beta {
    std::uint8_t small = 0;
    double value = 0;
};
REPRISE_FIELDS(Beta, small, value);

struct Gamma {
    Vector<int> values;
};
REPRISE_FIELDS(Gamma, values);

struct Tag {};
REPRISE_FIELDS(Tag);

constexpr int component_count = 4;

enum class Verb : std::uint8_t {
    create,
    destroy,
    add,
    remove,
    enable,
    disable,
    set_parent,
    write,
    sweep,
    append,
    freeze,
    thaw,
    tally,
    send,
    receive,
};
REPRISE_ENUM(Verb, create, destroy, add, remove, enable, disable, set_parent, write, sweep, append, freeze, thaw, tally,
             send, receive);

struct Operation {
    Verb verb = Verb::create;
    Entity entity;
    Entity other;
    int component = 0; ///< In the order of their names; for `create`, a bit for each.
    int value = 0;
};
REPRISE_FIELDS(Operation, verb, entity, other, component, value);

struct Tallies {
    Map<int, int> counts;
};
REPRISE_FIELDS(Tallies, counts);

struct Operate {
    Events<Operation> operations;
    Entities entities;
    Write<Alpha> alphas;
    Write<Gamma> gammas;
    Group<Write<Alpha>, Maybe<Write<Beta>>, NoneOf<Tag>> swept;
    WriteResource<Tallies> tallies;
    Emitter<Gamma> outbox;
    Receiver<Gamma> inbox;
    Random random;

    void run() {
        for (auto [player, operation] : operations)
            apply(operation);
    }

    void create(const Operation& o) const {
        switch (o.component) {
        case 0: entities.create(); break;
        case 1: entities.create(Alpha{o.value}); break;
        case 3: entities.create(Beta{1, double(o.value)}, Alpha{o.value}); break;
        default: entities.create(Tag{}, Gamma{{o.value}}, Alpha{o.value});
        }
    }

    template <class T>
    void restructure(const Operation& o, T component) const {
        switch (o.verb) {
        case Verb::add: return entities.add(o.entity, std::move(component));
        case Verb::remove: return entities.remove<T>(o.entity);
        case Verb::enable: return entities.enable<T>(o.entity);
        default: return entities.disable<T>(o.entity);
        }
    }

    void apply(const Operation& o) const {
        switch (o.verb) {
        case Verb::create: return create(o);
        case Verb::destroy: entities.destroy(o.entity); return;
        case Verb::set_parent: return entities.set_parent(o.entity, o.other);
        case Verb::write: alphas[o.entity].value = o.value; return;
        case Verb::append: return gammas[o.entity].values.push_back(o.value);
        case Verb::freeze: return entities.freeze(o.entity, o.value % 6);
        case Verb::thaw: return entities.thaw(o.entity);
        case Verb::send: return outbox.emit({{o.value, 1}});
        case Verb::tally:
            random->next();
            if (++tallies->counts[o.value % 40] == 3)
                tallies->counts.erase(o.value % 40);
            return;
        case Verb::receive:
            if (const auto message = inbox.pop())
                tallies->counts[-1] += message->values[0];
            return;
        case Verb::sweep:
            for (auto [alpha, beta] : swept)
                alpha.value += beta != nullptr && ++beta->value > 500 ? 2 : 1;
            return;
        default: break;
        }
        switch (o.component) {
        case 0: return restructure(o, Alpha{o.value});
        case 1: return restructure(o, Beta{1, double(o.value)});
        case 2: return restructure(o, Gamma{{o.value}});
        default: return restructure(o, Tag{});
        }
    }
};
REPRISE_SYSTEM(Operate, operations, entities, alphas, gammas, swept, tallies, outbox, inbox, random);

inline Game game() {
    return {"sandbox", Schedule().add<Operate>()};
}

inline void step(World& world, const std::vector<Operation>& operations) {
    TickInput input = world.blank_input();
    for (const Operation& operation : operations)
        REPRISE_EXPECTS(input.add_event(0, operation), "too many operations");
    world.step(input);
}

} // namespace sandbox
