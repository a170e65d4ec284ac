#pragma once

#include <functional>

#include <gmock/gmock.h>

#include <reprise/ecs.hpp>
#include <reprise/physics.hpp>

// A world in which a test acts as a system that runs before the simulation.
namespace physics_lab {
using namespace reprise;
using namespace reprise::physics;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

struct Tools {
    Entities entities;
    Forces forces;
    Queries queries;
    WriteResource<Settings> settings;
    Write<Body> bodies;
    Write<Pose> poses;
    Write<Velocity> velocities;
    Write<Joint> joints;
    Write<Character> characters;
};
REPRISE_BUNDLE(Tools, entities, forces, queries, settings, bodies, poses, velocities, joints, characters);

struct Notes {
    std::function<void(const Tools&)> action;
    std::vector<std::string> messages;
    std::vector<ContactBegan> contacts;
};

struct Link {
    Notes* notes;
    [[nodiscard]] static std::uint64_t content_hash() { return 1; }
};

struct Experiment {
    Immutable<Link> link;
    Tools tools;

    void run() {
        if (link->notes->action)
            link->notes->action(tools);
    }

    using Reactions = Messages<ContactBegan, ContactEnded, SensorEntered, SensorExited>;
    void react(const ContactBegan& m) {
        note("began", m.a, m.b);
        link->notes->contacts.push_back(m);
    }
    void react(const ContactEnded& m) { note("ended", m.a, m.b); }
    void react(const SensorEntered& m) { note("entered", m.sensor, m.visitor); }
    void react(const SensorExited& m) { note("exited", m.sensor, m.visitor); }
    void note(const std::string& what, Entity a, Entity b) const {
        link->notes->messages.push_back(what + " " + std::to_string(a.index) + " " + std::to_string(b.index));
    }
};
REPRISE_SYSTEM(Experiment, link, tools);

class Lab {
    static World make(Content content, Notes& linked) {
        must(content.add("link", Link{&linked}));
        return must(World::create(Schedule().add<Experiment>().add(simulation()), {.content = content, .history = 8}));
    }

public:
    explicit Lab(const Content& content = {}) : world(make(content, notes)) {}
    Lab(const Lab&) = delete;
    Lab& operator=(const Lab&) = delete;
    ~Lab() { EXPECT_EQ(faults(), ""); }

    /// Steps, with `action` before the simulation on each tick.
    void act(const std::function<void(const Tools&)>& action, int ticks = 1) {
        notes.action = action;
        for (int tick = 0; tick < ticks; ++tick)
            world.step();
    }
    void run(int ticks) { act({}, ticks); }

    /// Takes one tick.
    template <class... T>
    Entity add(T... components) {
        Entity entity;
        act([&](const Tools& tools) { entity = tools.entities.create(components...); });
        return entity;
    }
    Entity add_block(Vec3 half_size, Vec3 position, Quat rotation = {}) {
        return add(Body{.shape = Shape::box(half_size), .motion = Motion::fixed}, Pose{position, rotation});
    }
    /// Its top is at y = 0.
    Entity add_floor() { return add_block({50, 1, 50}, {0, -1, 0}); }
    void switch_gravity_off() {
        act([](const Tools& tools) { tools.settings->gravity = {}; });
    }

    [[nodiscard]] const Pose& pose(Entity entity) const { return *world.find<Pose>(entity); }
    [[nodiscard]] Vec3 position(Entity entity) const { return pose(entity).position; }
    [[nodiscard]] const Velocity& velocity(Entity entity) const { return *world.find<Velocity>(entity); }
    [[nodiscard]] bool asleep(Entity entity) {
        bool answer = false;
        act([&](const Tools& tools) { answer = tools.queries.asleep(entity); });
        return answer;
    }

    /// These give what has come since they were last called.
    [[nodiscard]] std::vector<std::string> messages() { return std::exchange(notes.messages, {}); }
    [[nodiscard]] std::string faults() {
        std::string text;
        for (const Fault& fault : world.faults())
            text += fault.tick >= seen_ ? fault.message + "\n" : "";
        seen_ = world.tick();
        return text;
    }

    Notes notes;
    World world;

private:
    Tick seen_ = 0;
};

inline auto about(double expected, double tolerance = 0.01) {
    return testing::ResultOf([](Fixed value) { return value.to_double(); }, testing::DoubleNear(expected, tolerance));
}

inline auto about(double x, double y, double z, double tolerance = 0.01) {
    return testing::FieldsAre(about(x, tolerance), about(y, tolerance), about(z, tolerance));
}

/// A body that nothing slows down.
inline Body undamped(Shape shape = {}) {
    return {.shape = shape, .linear_damping = 0, .angular_damping = 0};
}

} // namespace physics_lab
