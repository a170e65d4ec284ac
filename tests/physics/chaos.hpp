#pragma once

#include <reprise/ecs.hpp>
#include <reprise/physics.hpp>
#include <reprise/sim.hpp>

#include "physics/snapshot.hpp"

// A game whose input picks, at random, any of the things that a game can do to its bodies. Its floor is of tiles and
// its bodies start on a grid, so that exact ties are common.
namespace physics_chaos {
using namespace reprise;
using namespace reprise::physics;

/// Overwrites a number after the tick's step, as a crafted save could.
struct Damage {
    std::uint8_t target = 0; ///< 0 is none.
    std::uint32_t place = 0;
    std::uint64_t value = 0;
};
REPRISE_FIELDS(Damage, target, place, value);

struct Whim {
    std::uint32_t seed = 0; ///< With 0 the game does nothing.
    Damage damage;
};
REPRISE_FIELDS(Whim, seed, damage);

/// All that the game has been told.
struct Heard {
    std::uint64_t hash = 0;
    std::uint32_t messages = 0;
    std::uint32_t sleepers = 0;

    void add(std::uint64_t value) { hash = detail::combine(hash, value); }
    void add(Entity a, Entity b = {}, Vec3 v = {}) {
        add(a.bits() + 3 * b.bits());
        for (const Fixed part : {v.x, v.y, v.z})
            add(static_cast<std::uint64_t>(part.raw()));
    }
};
REPRISE_FIELDS(Heard, hash, messages, sleepers);

struct Toy {};
REPRISE_FIELDS(Toy);

inline Content content() {
    const std::vector<Vec3> corners{{-40, -1, -40}, {-40, -1, 40}, {40, -1, 40}, {40, -1, -40}, {0, -2, 0}};
    const std::vector<Geometry::Triangle> bowl{{0, 1, 4}, {1, 2, 4}, {2, 3, 4}, {3, 0, 4}};
    const std::vector<Vec3> wedge{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 0, 1}};
    const std::vector<Geometry::Part> hammer{{Shape::capsule(0.2_fx, 1.5_fx), {}}, {{}, {{0, 0.75_fx, 0}}}};
    Content all;
    must(all.add("bowl", must(Geometry::mesh(corners, bowl))));
    must(all.add("wedge", must(Geometry::hull(wedge))));
    must(all.add("hammer", must(Geometry::compound(hammer))));
    return all;
}

struct Meddle {
    Input<Whim> whims;
    Entities entities;
    Forces forces;
    Queries queries;
    WriteResource<Settings> settings;
    WriteResource<Heard> heard;
    Group<Entity, AllOf<Toy>> toys;
    Group<Entity, AllOf<Joint>> ties;
    Write<Body> bodies;
    Write<Pose> poses;
    Write<Velocity> velocities;
    Write<Joint> joints;
    Write<Character> characters;

    void initialize() {
        entities.create(Body{.shape = Shape::of(Ref<Geometry>("bowl")), .motion = Motion::fixed}, Pose{});
        for (int tile = 0; tile < 16; ++tile)
            entities.create(Body{.shape = Shape::box({1, 0.5_fx, 1}), .motion = Motion::fixed},
                            Pose{{tile / 4 * 2 - 3, -0.5_fx, tile % 4 * 2 - 3}});
        entities.create(Body{.shape = Shape::sphere(2), .motion = Motion::fixed, .sensor = true}, Pose{});
        RandomGenerator random(1);
        for (int index = 0; index < 10; ++index)
            spawn(random);
    }

    void run() {
        RandomGenerator random(whims[0].seed);
        const Vec3 above = spot(random) + Vec3{0, 5, 0};
        for (const auto& hit : {queries.cast(above, {0, -20, 0}), queries.sweep({}, {above}, {0, -20, 0})})
            if (hit)
                heard->add(hit->entity, {}, hit->point + hit->normal);
        for (const auto [toy] : toys)
            heard->sleepers += queries.asleep(toy) ? 1 : 0;
        if (whims[0].seed != 0)
            meddle(random);
    }

    static int below(RandomGenerator& random, std::size_t count) { return static_cast<int>(random.next() % count); }
    static Vec3 spot(RandomGenerator& random) {
        return {below(random, 7) - 3, below(random, 3) + 0.5_fx, below(random, 7) - 3};
    }
    static Vec3 push(RandomGenerator& random) { return spot(random) * 2; }
    static Shape shape(RandomGenerator& random) {
        const std::array all{Shape{},
                             Shape{},
                             Shape::sphere(0.4_fx),
                             Shape::capsule(0.3_fx, 1),
                             Shape::cylinder(0.5_fx, 1),
                             Shape::of(Ref<Geometry>("wedge")),
                             Shape::of(Ref<Geometry>("hammer"))};
        return all[below(random, all.size())];
    }
    template <class Members>
    static Entity one_of(const Members& group, RandomGenerator& random) {
        int left = below(random, group.size() + 1);
        for (const auto [entity] : group)
            if (left-- == 0)
                return entity;
        return {};
    }

    void spawn(RandomGenerator& random) const {
        const int kind = below(random, 10);
        const Pose pose{spot(random)};
        if (kind < 2)
            entities.create(Character{.walk = push(random) / 4}, pose, Velocity{}, Toy{});
        else
            entities.create(Body{.shape = shape(random),
                                 .motion = kind == 2 ? Motion::kinematic : Motion::dynamic,
                                 .restitution = kind == 3 ? 0.5_fx : 0,
                                 .locks = kind == 4 ? Locks::planar() : Locks{},
                                 .bullet = kind == 5},
                            pose, Toy{});
    }

    void meddle(RandomGenerator& random) const {
        const Entity toy = one_of(toys, random);
        const Entity other = one_of(toys, random);
        const Entity tie = one_of(ties, random);
        const int deed = below(random, 18);
        if (deed < 3 || !toy)
            return spawn(random);
        if (Character* character = deed > 5 ? characters.find(toy) : nullptr) {
            character->walk = push(random) / 3;
            velocities[toy].linear.y = deed % 2 * 4;
            return;
        }
        switch (deed) {
        case 3:
        case 4: entities.destroy(toy); break;
        case 5: poses[toy] = {spot(random)}; break;
        case 6: bodies[toy].shape = shape(random); break;
        case 7: bodies[toy].motion = static_cast<Motion>(below(random, 3)); break;
        case 8: bodies[toy].sensor = !bodies[toy].sensor; break;
        case 9: entities.add(toy, Velocity{{0, -90, 0}}); break;
        case 10: forces.add_impulse(toy, push(random), poses.read()[toy].position + Vec3{0, 0.1_fx, 0}); break;
        case 11:
            if (bodies.read()[toy].motion == Motion::kinematic)
                forces.move_to(toy, {poses.read()[toy].position + push(random) / 60});
            forces.add_force(toy, push(random) * 20);
            break;
        case 12:
        case 13:
        case 14:
            if (other != toy) {
                const Joint joint{.kind = static_cast<JointKind>(below(random, 6)),
                                  .body = toy,
                                  .base = other,
                                  .lower = 0,
                                  .upper = 1};
                entities.create(
                    joint.at(poses.read()[toy].position, poses.read()[toy], other ? poses.read()[other] : Pose{}));
            }
            break;
        case 15:
            if (Joint* joint = joints.find(tie)) {
                joint->motor_speed = below(random, 3) - 1;
                joint->motor_strength = below(random, 2) * 20;
                joint->upper = 1 + below(random, 2);
            }
            break;
        case 16: entities.destroy(tie); break;
        default: settings->substeps = 1 + below(random, 2);
        }
    }

    using Reactions = Messages<ContactBegan, ContactEnded, SensorEntered, SensorExited>;
    void react(const ContactBegan& m) { hear(m.a, m.b, m.point + m.normal * m.speed); }
    void react(const ContactEnded& m) { hear(m.a, m.b); }
    void react(const SensorEntered& m) { hear(m.sensor, m.visitor); }
    void react(const SensorExited& m) { hear(m.sensor, m.visitor); }
    void hear(Entity a, Entity b, Vec3 v = {}) const {
        heard->add(a, b, v);
        ++heard->messages;
    }
};
REPRISE_SYSTEM(Meddle, whims, entities, forces, queries, settings, heard, toys, ties, bodies, poses, velocities, joints,
               characters);

enum Target : std::uint8_t { none, snapshot_word, snapshot_size, a_body, a_motion, a_joint, a_character, the_settings };

struct Sabotage {
    Input<Whim> whims;
    WriteResource<Snapshot> snapshot;
    WriteResource<Settings> settings;
    Forces forces;
    Group<Entity, Write<Body>, Write<Pose>, Write<Velocity>> bodies;
    Group<Write<Joint>> joints;
    Group<Write<Character>, Write<Pose>, Write<Velocity>> characters;

    void run() {
        const Damage& damage = whims[0].damage;
        const Fixed number = Fixed::from_raw(static_cast<std::int64_t>(damage.value));
        const auto spoil = [&](std::initializer_list<Fixed*> fields) {
            *fields.begin()[damage.place % fields.size()] = number;
        };
        auto hit = [&, row = 0U]() mutable { return (damage.place >> (8 + row++ % 16) & 1) != 0; };
        const std::size_t size = snapshot.read().bytes.size();
        if (damage.target == snapshot_word && size > 4)
            std::memcpy(snapshot->bytes.data() + damage.place % (size - 3), &damage.value, 4);
        if (damage.target == snapshot_size)
            snapshot->bytes.resize(damage.place % (size + 64));
        if (damage.target == the_settings) {
            settings->gravity.y = number;
            settings->ticks_per_second = damage.place % 2 == 0 ? 1 : 1000;
        }
        for (auto [entity, b, p, v] : bodies) {
            if (damage.target == a_body && hit())
                spoil({&b.shape.half_size.x, &b.shape.half_size.y, &b.mass, &b.friction, &b.restitution,
                       &b.linear_damping, &b.gravity_scale});
            if (damage.target == a_motion && hit()) {
                Vec3 amount{1, 1, 1};
                Vec3 point = p.position;
                spoil({&p.position.x, &p.rotation.x, &p.rotation.w, &v.linear.y, &v.angular.z, &amount.x, &point.y});
                forces.add_impulse(entity, amount, point);
                forces.move_to(entity, {point});
            }
        }
        for (auto [j] : joints)
            if (damage.target == a_joint && hit())
                spoil({&j.anchor.x, &j.base_anchor.y, &j.axis.z, &j.rest.w, &j.lower, &j.upper, &j.swing,
                       &j.spring_frequency, &j.spring_damping, &j.motor_speed, &j.motor_strength});
        for (auto [c, p, v] : characters)
            if (damage.target == a_character && hit())
                spoil({&c.radius, &c.height, &c.mass, &c.strength, &c.max_slope, &c.step_height, &c.walk.x,
                       &p.position.y, &p.rotation.x, &v.linear.y});
    }
};
REPRISE_SYSTEM(Sabotage, whims, snapshot, settings, forces, bodies, joints, characters);

inline Game game() {
    return {"chaos", Schedule().add<Meddle>().add(simulation()).add<Sabotage>()};
}

inline void step(World& world, const Whim& whim) {
    TickInput input = world.blank_input();
    input.held<Whim>(0) = whim;
    world.step(input);
}

/// Busy for 100 ticks, and then quiet for 60, so that bodies fall asleep.
inline Whim whim_at(Tick tick, std::uint32_t seed) {
    return {tick % 160 < 100 ? seed * 100'000 + static_cast<std::uint32_t>(tick) : 0};
}

inline World played(Tick ticks, std::uint32_t seed, Tick history = 8) {
    World world = must(World::create(game().schedule, {.content = content(), .history = history}));
    while (world.tick() < ticks)
        step(world, whim_at(world.tick(), seed));
    return world;
}

inline World reloaded(const World& world) {
    return std::move(must(load(game(), save(game(), world), {.content = world.content(), .history = 8})).world);
}

} // namespace physics_chaos
