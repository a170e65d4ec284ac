// Systems that between them use every kind of field, and whose results all depend on their order.
#pragma once

#include <stdexcept>

#include <reprise/ecs.hpp>

namespace menagerie {
using namespace reprise;

inline std::string numbered(const char* name, int number) {
    return name + std::to_string(number);
}

inline void fold(std::uint64_t& sum, std::uint64_t value) {
    sum = (sum ^ sum >> 29) * 0x9e3779b97f4a7c15 + value + 1;
}

template <int N>
struct Level {
    std::uint64_t value = N;
    static std::string reprise_name() { return numbered("Level", N); }
    friend REPRISE_FIELDS(Level, value);
};

template <int N>
struct Tally {
    std::uint64_t sum = 0;
    static std::string reprise_name() { return numbered("Tally", N); }
    friend REPRISE_FIELDS(Tally, sum);
};

template <int N>
struct Note {
    std::uint64_t value = 0;
    static std::string reprise_name() { return numbered("Note", N); }
    friend REPRISE_FIELDS(Note, value);
};

struct Trail {
    Vector<std::uint64_t> steps;
};
REPRISE_FIELDS(Trail, steps);

struct Beep {
    std::uint64_t pitch = 0;
};
REPRISE_FIELDS(Beep, pitch);

struct Lever {
    std::uint8_t pull = 0;
};
REPRISE_FIELDS(Lever, pull);

struct Populate {
    Entities entities;
    Input<Lever> levers;

    void initialize() const {
        for (std::uint64_t count = 0; count < 30; ++count) {
            entities.create(Level<0>{count}, Level<1>{}, Trail{});
            entities.create(Level<1>{count}, Level<2>{}, Trail{{count}});
            entities.create(Level<0>{}, Level<2>{count});
        }
    }
};
REPRISE_SYSTEM(Populate, entities, levers);

template <int N>
struct Mix {
    Group<Write<Level<N>>, Maybe<Read<Level<(N + 1) % 3>>>> rows;
    Input<Lever> levers;
    Cues<Beep> beeps;

    void run() const {
        for (const auto [level, other] : rows) {
            fold(level.value, other != nullptr ? other->value : levers[0].pull);
            if (level.value % 41 == 0)
                beeps.emit({level.value});
        }
    }
    static std::string reprise_name() { return numbered("Mix", N); }
    friend REPRISE_SYSTEM(Mix, rows, levers, beeps);
};

template <int N>
struct Count {
    Group<Entity, Read<Level<N>>> rows;
    Read<Trail> trails;
    WriteResource<Tally<N>> tally;
    Faults faults;

    void run() const {
        for (const auto [entity, level] : rows) {
            fold(tally->sum, level.value % 23 == 0 ? trails[entity].steps.size() : level.value);
            if (tally->sum % 19 == 0)
                faults.report(std::to_string(tally->sum));
            if (tally->sum % 301 == 0)
                throw std::runtime_error("lost count");
        }
    }
    static std::string reprise_name() { return numbered("Count", N); }
    friend REPRISE_SYSTEM(Count, rows, trails, tally, faults);
};

template <int N>
struct Ping {
    Random random;
    Emitter<Note<N % 2>> notes;
    Cues<Beep> beeps;

    void run() const {
        notes.emit({random->next()});
        beeps.emit({N});
    }
    static std::string reprise_name() { return numbered("Ping", N); }
    friend REPRISE_SYSTEM(Ping, random, notes, beeps);
};

struct Echo {
    WriteResource<Tally<0>> tally;
    Emitter<Note<2>> notes;

    void react(const Note<0>& note) const {
        fold(tally->sum, note.value);
        notes.emit({tally->sum});
    }
};
REPRISE_SYSTEM(Echo, tally, notes);

/// Writes nothing, so two threads can be in its reaction at once.
struct Heckle {
    Cues<Beep> beeps;
    Faults faults;

    void react(const Note<1>& note) const {
        beeps.emit({note.value});
        if (note.value % 3 == 0)
            faults.report("boo");
    }
};
REPRISE_SYSTEM(Heckle, beeps, faults);

/// Its loop begins within whatever set it off.
struct Ripple {
    ParallelLoop loop;
    Group<Write<Level<2>>> rows;
    Cues<Beep> beeps;

    void react(const Note<2>& note) const {
        const auto ripple = [](Level<2>& level, std::uint64_t by, const Cues<Beep>& sounds) {
            fold(level.value, by);
            if (level.value % 97 == 0)
                sounds.emit({level.value});
        };
        loop.each(rows, ripple, note.value, beeps);
    }
};
REPRISE_SYSTEM(Ripple, loop, rows, beeps);

template <int N>
struct Inbox {
    Receiver<Note<N>> notes;
    Local<Vector<std::uint64_t>> kept;

    void run() const {
        while (const auto note = notes.pop())
            kept->insert(0, note->value + kept->size());
        kept->resize(std::min<std::size_t>(kept->size(), 9));
    }
    static std::string reprise_name() { return numbered("Inbox", N); }
    friend REPRISE_SYSTEM(Inbox, notes, kept);
};

struct Churn {
    Entities entities;
    Group<Entity, AllOf<Level<1>>> rows;
    Views views;
    Random random;

    void run() const {
        for (const auto [entity] : rows)
            if (const std::uint64_t lot = random->below(90); lot == 0)
                entities.destroy(entity);
            else if (lot == 1)
                entities.add(entity, Level<0>{});
            else if (lot == 2)
                entities.freeze(entity, 2);
        views.show<Trail>(entities.create(Level<1>{random->next()}, Trail{{1, 2}}));
    }
};
REPRISE_SYSTEM(Churn, entities, rows, views, random);

struct Census {
    WriteResource<Tally<3>> tally;
    void react(const Created& birth) const { fold(tally->sum, birth.entity.bits()); }
};
REPRISE_SYSTEM(Census, tally);

/// Sees no entity, yet depends on those that come and go.
struct Clerk {
    ReadResource<Tally<3>> births;
    Local<std::uint64_t> sum;
    void run() const { fold(*sum, births->sum); }
};
REPRISE_SYSTEM(Clerk, births, sum);

struct Mourner {
    Receiver<Destroyed> deaths;
    Local<std::uint64_t> sum;

    void run() const {
        fold(*sum, deaths.size());
        deaths.clear();
    }
};
REPRISE_SYSTEM(Mourner, deaths, sum);

struct Watch {
    ReadEntities entities;
    Local<std::uint64_t> sum;
    void run() const { fold(*sum, entities.count()); }
};
REPRISE_SYSTEM(Watch, entities, sum);

struct Fill {
    Scratch<std::vector<std::uint64_t>> board;
    ReadResource<Tally<0>> tally;
    void run() const { board->push_back(tally->sum); }
};
REPRISE_SYSTEM(Fill, board, tally);

template <int N>
struct Peek {
    Scratch<const std::vector<std::uint64_t>> board;
    Local<std::uint64_t> sum;
    void run() const { fold(*sum, board->empty() ? 0 : board->back()); }
    static std::string reprise_name() { return numbered("Peek", N); }
    friend REPRISE_SYSTEM(Peek, board, sum);
};

struct Prune {
    Group<Write<Trail>> rows;

    void run() const {
        for (const auto [trail] : rows)
            if (trail.steps.size() > 5)
                trail.steps = {trail.steps[3]};
            else if (!trail.steps.empty())
                ++trail.steps[0];
    }
};
REPRISE_SYSTEM(Prune, rows);

struct Wander {
    ParallelLoop loop;
    Group<Entity, Write<Trail>, Maybe<Read<Level<0>>>> rows;
    Read<Level<2>> levels;
    Emitter<Note<0>> notes;
    Entities entities;

    static void step(Entity entity, Trail& trail, const Level<0>* own, const Read<Level<2>>& others,
                     Deferred<Emitter<Note<0>>> later_notes, Deferred<Entities> later_entities) {
        std::uint64_t lot = own != nullptr ? own->value : others[entity].value;
        fold(lot, trail.steps.empty() ? entity.bits() : trail.steps.back());
        trail.steps.push_back(lot);
        trail.steps.front() += lot;
        if (lot % 61 == 0)
            later_notes.emit({lot});
        if (lot % 67 == 0)
            later_entities.create(Level<0>{lot}, trail);
        if (lot % 71 == 0)
            later_entities.destroy(entity);
        if (lot % 73 == 0)
            throw std::runtime_error("stumbled");
    }
    void run() const { loop.each(rows, &step, levels, notes, entities); }
};
REPRISE_SYSTEM(Wander, loop, rows, levels, notes, entities);

} // namespace menagerie
