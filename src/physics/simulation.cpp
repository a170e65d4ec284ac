// The system: it gathers and checks the components, has `Step` move the engine's scene, and writes the results to the
// world. Nothing is written until the step has succeeded, and messages go last, so their reactions see a finished tick.
#include <reprise/physics/simulation.hpp>

#include <reprise/ecs.hpp>

#include "core/internal/format.hpp"
#include "ecs/internal/world_writer.hpp"
#include "physics/engine.hpp"
#include "physics/step.hpp"

namespace reprise::physics {
namespace {

/// The system's field for what lies outside the world's state.
class EngineField : public detail::Injectable {
public:
    Engine* operator->() const { return engine_; }
    [[nodiscard]] detail::WorldWriter world() const { return detail::WorldWriter(*world_); }

private:
    friend class detail::Binder;
    void bind(detail::LocalBinder& binder) {
        engine_ = &Engine::of(binder);
        world_ = &binder.world_without_state();
    }

    Engine* engine_ = nullptr;
    detail::WorldCore* world_ = nullptr;
};

struct Simulate {
    EngineField engine;
    Scratch<Step> step;
    ReadContent content;
    Entities entities;
    Faults faults;
    ReadResource<Settings> settings;
    WriteResource<Snapshot> snapshot;
    WriteResource<Touches> touches;
    WriteResource<Pushes> pushes;
    Group<Entity, Read<Body>, Maybe<Read<Pose>>, Maybe<Read<Velocity>>> bodies;
    Group<Entity, Read<Character>, Maybe<Read<Pose>>, Maybe<Read<Velocity>>> walkers;
    Group<Entity, Read<Joint>> joints;
    Write<Pose> poses;
    Write<Velocity> velocities;
    Write<Character> characters;
    Emitter<ContactEnded> ended;
    Emitter<SensorExited> exited;
    Emitter<ContactBegan> began;
    Emitter<SensorEntered> entered;

    static std::string reprise_name() { return "reprise.physics.Simulate"; }

    void run() {
        gather_bodies();
        gather_joints();
        check_pushes();
        const bool moved = simulate();
        if (!pushes.read().waiting.empty())
            pushes->waiting.clear();
        if (moved)
            send_messages();
    }

    void leave_out(const char* what, Entity entity, const char* problem) const {
        faults.report(detail::format("the {} of entity {} is left out: {}", what, to_string(entity), problem));
    }

    void want(const char* what, const Wanted& wanted) const {
        const char* problem = wanted.pose == nullptr ? "the entity has no Pose" : problem_of(wanted.design, *content);
        if (problem == nullptr && wanted.design.role != Role::fixed)
            problem = problem_of(*wanted.pose);
        if (problem == nullptr)
            step->bodies.push_back(wanted);
        else
            leave_out(what, wanted.entity, problem);
    }

    void gather_bodies() const {
        static constexpr Pose nowhere;
        step->clear();
        for (const auto [entity, body, pose, velocity] : bodies)
            want("Body", {entity, design_of(body, pose != nullptr ? *pose : nowhere), pose, velocity});
        for (const auto [entity, character, pose, velocity] : walkers) {
            if (const char* problem = bodies.contains(entity) ? "the entity also has a Body" : problem_of(character))
                leave_out("Character", entity, problem);
            else
                want("Character", {entity, design_of(character), pose, velocity, &character});
        }
    }

    void gather_joints() const {
        for (const auto [entity, joint] : joints) {
            const JointRecord record = record_of(entity, joint);
            const char* problem = !joint.body                ? "its body is null"
                                  : joint.body == joint.base ? "its body and its base are the same"
                                                             : problem_of(record);
            if (problem != nullptr)
                leave_out("Joint", entity, problem);
            else if (bodies.contains(joint.body) && (!joint.base || bodies.contains(joint.base)))
                step->joints.push_back({record, joint.body, joint.base});
        }
        std::sort(step->joints.begin(), step->joints.end(),
                  [](const WantedJoint& a, const WantedJoint& b) { return a.record.entity < b.record.entity; });
    }

    void check_pushes() const {
        for (const Push& push : pushes.read().waiting) {
            const bool moves = push.kind == PushKind::move_to;
            const auto row = moves ? bodies.find(push.entity) : std::nullopt;
            const char* problem = row && std::get<1>(*row).motion != Motion::kinematic ? "the body is not kinematic"
                                                                                       : problem_of(push.place);
            if (problem != nullptr)
                leave_out(moves ? "move_to" : "push", push.entity, problem);
        }
    }

    /// Returns whether anything could move.
    [[nodiscard]] bool simulate() const {
        const auto limit = static_cast<std::size_t>(settings->max_contacts);
        do {
            Scene& scene = engine->scene(snapshot.read(), *content, step->bodies.size());
            const Verdict verdict = engine->verdict();
            engine->begin_change();
            if (!step->run(scene, *settings, pushes.read().waiting, touches.read()))
                continue;
            const Engine::Saved saved = engine->save();
            if (saved.restorable && saved.contacts > limit)
                break;
            report(verdict);
            write_components(scene);
            write_snapshot(saved);
            return true;
        } while (engine->grow(limit));
        engine->discard();
        faults.report(
            detail::format("nothing moves, since there are over {} contacts (Settings::max_contacts)", limit));
        return false;
    }

    void report(Verdict verdict) const {
        if (verdict == Verdict::damaged)
            faults.report(
                "Jolt's snapshot is damaged, or names missing content; the bodies go on from their components");
        if (verdict == Verdict::foreign)
            engine.world().notice("another version wrote Jolt's snapshot; the bodies go on from their components");
        if (step->bodies.size() > max_bodies)
            faults.report(detail::format("{} bodies are left out, since a world has at most {}",
                                         step->bodies.size() - max_bodies, max_bodies));
    }

    void write_components(Scene& scene) const {
        auto next_walk = step->walks.begin();
        for (const Wanted& wanted : step->bodies) {
            if (wanted.id == no_body || wanted.design.role == Role::fixed)
                continue;
            const Scene::Slot& slot = scene[JPH::BodyID(wanted.id)];
            Velocity velocity = slot.velocity;
            if (wanted.unstable) {
                faults.report(detail::format("the body of entity {} has become unstable, and is stopped where it was",
                                             to_string(wanted.entity)));
                velocity = {};
            } else if (slot.pose != *wanted.pose) {
                poses[wanted.entity] = slot.pose;
            }
            if (const Character* character = wanted.character) {
                const Walked& walked = *next_walk++;
                velocity = {walked.velocity};
                if (character->ground != walked.ground)
                    characters[wanted.entity].ground = walked.ground;
            }
            if (wanted.velocity == nullptr) {
                entities.add(wanted.entity, velocity);
                // A disabled one would stay so, and the body would start from rest on every tick.
                entities.enable<Velocity>(wanted.entity);
            } else if (velocity != *wanted.velocity) {
                velocities[wanted.entity] = velocity;
            }
        }
    }

    void write_snapshot(const Engine::Saved& saved) const {
        if (!saved.restorable) {
            // No other world could go on from these bytes, so this one must not either.
            faults.report("Jolt's numbers have overflowed; the bodies go on from their components");
            snapshot->bytes.clear();
            engine->discard();
        } else if (snapshot.read().view().substr(saved.same) != saved.image.substr(saved.same)) {
            snapshot->assign(saved.image, saved.same);
        }
    }

    void send_messages() const {
        auto& [contacts, overlaps] = step->findings;
        if (contacts.changed())
            contacts.store(touches->contacts);
        if (overlaps.changed())
            overlaps.store(touches->overlaps);
        for (const auto [a, b] : contacts.ended)
            ended.emit({a, b});
        for (const auto [sensor, visitor] : overlaps.ended)
            exited.emit({sensor, visitor});
        for (const ContactBegan& contact : contacts.begun)
            began.emit(contact);
        for (const ContactBegan& overlap : overlaps.begun)
            entered.emit({overlap.a, overlap.b});
    }
};
REPRISE_SYSTEM(Simulate, engine, step, content, entities, faults, settings, snapshot, touches, pushes, bodies, walkers,
               joints, poses, velocities, characters, ended, exited, began, entered);

} // namespace

Schedule simulation() {
    return Schedule().add<Simulate>();
}

} // namespace reprise::physics
