#pragma once

#include <optional>
#include <unordered_map>

#include "physics/jolt.hpp"

#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Collision/GroupFilter.h>
#include <Jolt/Physics/Constraints/TwoBodyConstraint.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include "physics/ordered_search.hpp"
#include "physics/snapshot.hpp"
#include "physics/touches.hpp"

namespace reprise::physics {

/// What a scene has room for. No result depends on it: a step that runs out of room is made again in a larger scene.
struct Capacity {
    std::uint32_t bodies = 256;
    std::uint32_t contacts = 1024;

    friend bool operator==(Capacity, Capacity) = default;
};

/// The pairs that a step finds.
struct Findings {
    PairTracker contacts;
    PairTracker overlaps;

    /// Notes that two bodies touch. `describe` gives a `ContactBegan` from `a` to `b`, and is called only for a new
    /// pair.
    template <class Describe>
    void note(const JPH::Body& a, const JPH::Body& b, Describe describe) {
        const bool a_first = a.IsSensor() != b.IsSensor() ? a.IsSensor() : a.GetUserData() < b.GetUserData();
        const Pair pair{Entity::from_bits((a_first ? a : b).GetUserData()),
                        Entity::from_bits((a_first ? b : a).GetUserData())};
        PairTracker& tracker = a.IsSensor() || b.IsSensor() ? overlaps : contacts;
        if (tracker.find_again(pair))
            return;
        const ContactBegan found = describe();
        tracker.add({pair.a, pair.b, found.point, a_first ? found.normal : -found.normal, found.speed});
    }
};

/// A live Jolt system, with the records that its bodies and joints were built from.
class Scene {
public:
    struct Slot {
        JPH::Body* body = nullptr; ///< Null if the slot is free.
        BodyRecord record;
        float core_radius = 0; ///< Of a ball well inside the body. A body that moves less cannot skip a wall.
        /// What the last step gave the components. If they hold anything else, the game has written it.
        Pose pose;
        Velocity velocity;

        // These last for one step, or one restore.
        bool kept = false;    ///< It is still wanted as it is.
        bool vacated = false; ///< A body has left this slot, and Jolt still has contacts under its id.
        bool fresh = false;   ///< Its body has just been built.
        bool stirred = false; ///< It was awake, so Jolt looked for its contacts.
    };

    Scene(Capacity room, const Content& content);
    Scene(const Scene&) = delete;
    Scene& operator=(const Scene&) = delete;
    ~Scene();

    /// Makes everything as a sound snapshot has it, building only what differs. If this fails, the scene is useless.
    [[nodiscard]] bool restore(const SnapshotParts& parts, std::string_view bytes);
    /// Writes a snapshot to `image`, which holds the last one. Returns how many of its first bytes were left as they
    /// were.
    std::size_t save(std::string& image);
    /// Whether `restore` could take what `save` has just written. Sets `parts.contacts`.
    [[nodiscard]] bool is_restorable(std::string_view image, SnapshotParts& parts) const;

    // The bodies change in this order: `clear_marks`, setting `Slot::kept`, `remove_unkept`, `add`, `finish_adding`.
    void clear_marks();
    void remove_unkept();
    /// The id for a new body in the lowest free slot, or nothing if all slots are taken.
    [[nodiscard]] std::optional<BodyId> free_id();
    Slot& add(const BodyRecord& record, JPH::Vec3 position, JPH::Quat rotation);
    void finish_adding();
    /// `records` are in the order of their entities. Wakes the bodies of every joint that comes, goes or changes.
    void set_joints(std::span<const JointRecord> records);

    void teleport(Slot& slot, const Pose& pose);
    void wake(const Slot& slot);
    /// Wakes what lies next to a place where a body has come, gone or been teleported since `clear_marks`.
    void wake_disturbed();
    /// Runs one of Jolt's steps. Returns false if its contacts did not fit.
    [[nodiscard]] bool update(float seconds, Findings& findings);
    /// Sets the slot's `pose` and `velocity` from its body.
    static void read_back(Slot& slot);

    [[nodiscard]] Slot* find(Entity entity);
    [[nodiscard]] Slot& operator[](JPH::BodyID id) { return slots_[id.GetIndex()]; }
    [[nodiscard]] std::span<Slot> slots() { return slots_; }
    /// The bodies that are not fixed, by slot.
    [[nodiscard]] std::span<const BodyId> moving() const { return moving_; }
    /// Whether their layers and joints let two bodies touch.
    [[nodiscard]] bool can_collide(std::uint32_t slot, std::uint32_t other) const;

    [[nodiscard]] Capacity capacity() const { return capacity_; }
    [[nodiscard]] JPH::PhysicsSystem& system() { return system_; }
    [[nodiscard]] JPH::BodyInterface& bodies() { return system_.GetBodyInterfaceNoLock(); }
    [[nodiscard]] JPH::TempAllocator& temporary_memory() { return temporary_; }

    /// Fixed bodies have a search tree of their own, which is seldom rebuilt.
    static constexpr JPH::ObjectLayer fixed_layer = 0;
    static constexpr JPH::ObjectLayer moving_layer = 1;

private:
    struct LiveJoint {
        JointRecord record;
        JPH::Ref<JPH::TwoBodyConstraint> constraint;
    };

    /// Answers Jolt's questions, and hears its reports.
    class Callbacks;

    [[nodiscard]] Slot* find(BodyId id);
    void wake_ends(const JointRecord& joint);
    void write_roster(std::string& image);

    Capacity capacity_;
    const Content* content_;
    std::unique_ptr<Callbacks> callbacks_; ///< The system and its bodies refer to it until they end.
    JPH::PhysicsSystem system_;
    OrderedSearch search_;
    JPH::TempAllocatorImplWithMallocFallback temporary_;
    JPH::JobSystemSingleThreaded jobs_;

    std::vector<Slot> slots_;
    std::unordered_map<std::uint64_t, std::uint32_t> slot_of_entity_;
    std::vector<BodyId> moving_;
    std::vector<LiveJoint> joints_;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> joined_; ///< Slots that do not collide, in order.
    std::size_t roster_size_ = 0; ///< How much of the last snapshot is records that are still true.

    std::uint32_t first_free_ = 0;
    bool bodies_changed_ = false;
    std::size_t added_since_rebuild_ = 0;
    std::vector<JPH::BodyID> batch_;
    std::vector<JPH::AABox> disturbed_;
    std::vector<LiveJoint> earlier_joints_;
};

} // namespace reprise::physics
