#include "physics/scene.hpp"

#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>
#include <Jolt/Physics/StateRecorder.h>

#include <reprise/physics/simulation.hpp>

#include "physics/collector.hpp"
#include "physics/joints.hpp"

namespace reprise::physics {
namespace {

/// Appends to a string, which it keeps longer than needed until it ends, since Jolt writes a few bytes at a time.
class StateWriter final : public JPH::StateRecorder {
public:
    StateWriter(std::string& image, std::size_t from) : image_(&image), size_(from) {}
    ~StateWriter() override { image_->resize(size_); }

    void WriteBytes(const void* data, std::size_t count) override {
        if (size_ + count > image_->size()) [[unlikely]]
            image_->resize(size_ + count + 4096);
        char* to = image_->data() + size_;
        size_ += count;
        // Nearly all are vectors and single numbers, and a copy of a known size needs no call.
        if (count == 12)
            std::memcpy(to, data, 12);
        else if (count == 4)
            std::memcpy(to, data, 4);
        else if (count == 8)
            std::memcpy(to, data, 8);
        else
            std::memcpy(to, data, count);
    }
    void ReadBytes(void*, std::size_t) override {}
    [[nodiscard]] bool IsEOF() const override { return false; }
    [[nodiscard]] bool IsFailed() const override { return false; }
    [[nodiscard]] std::size_t size() const { return size_; }

private:
    std::string* image_;
    std::size_t size_;
};

/// Gives zeros past the end.
class StateReader final : public JPH::StateRecorder {
public:
    explicit StateReader(std::string_view bytes) : rest_(bytes) {}

    void ReadBytes(void* data, std::size_t count) override {
        if (count > rest_.size()) {
            failed_ = true;
            std::memset(data, 0, count);
            return;
        }
        std::memcpy(data, rest_.data(), count);
        rest_.remove_prefix(count);
    }
    void WriteBytes(const void*, std::size_t) override {}
    [[nodiscard]] bool IsEOF() const override { return failed_; }
    [[nodiscard]] bool IsFailed() const override { return failed_; }
    [[nodiscard]] std::size_t left() const { return rest_.size(); }

private:
    std::string_view rest_;
    bool failed_ = false;
};

class OnlyMovingBodies final : public JPH::StateRecorderFilter {
public:
    [[nodiscard]] bool ShouldSaveBody(const JPH::Body& body) const override { return !body.IsStatic(); }
};

JPH::EMotionType motion_type(Role role) {
    return role == Role::fixed     ? JPH::EMotionType::Static
           : role == Role::dynamic ? JPH::EMotionType::Dynamic
                                   : JPH::EMotionType::Kinematic;
}

JPH::BodyCreationSettings creation_settings(const BodyDesign& design, const Content& content) {
    JPH::RefConst<JPH::Shape> shape = make_shape(design.shape, content);
    if (design.role == Role::character) // Its position is at its feet.
        shape = new JPH::RotatedTranslatedShape({0, shape->GetLocalBounds().GetExtent().GetY(), 0},
                                                JPH::Quat::sIdentity(), shape);
    JPH::BodyCreationSettings settings;
    settings.SetShape(shape);
    settings.mMotionType = motion_type(design.role);
    settings.mObjectLayer = design.role == Role::fixed ? Scene::fixed_layer : Scene::moving_layer;
    settings.mIsSensor = design.has(BodyDesign::sensor);
    settings.mAllowSleeping = design.has(BodyDesign::can_sleep);
    settings.mFriction = design.friction;
    settings.mRestitution = design.restitution;
    settings.mLinearDamping = design.linear_damping;
    settings.mAngularDamping = design.angular_damping;
    settings.mGravityFactor = design.gravity_scale;
    if (design.role == Role::dynamic) {
        settings.mAllowedDOFs = static_cast<JPH::EAllowedDOFs>(design.flags & BodyDesign::free_axes);
        settings.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
        settings.mMassPropertiesOverride.mMass = design.mass;
    } else {
        // Jolt wants a mass for a kinematic body too, and cannot work one out for a mesh.
        settings.mOverrideMassProperties = JPH::EOverrideMassProperties::MassAndInertiaProvided;
        settings.mMassPropertiesOverride.SetMassAndInertiaOfSolidBox(JPH::Vec3::sOne(), 1);
    }
    return settings;
}

} // namespace

class Scene::Callbacks final : public JPH::GroupFilter,
                               public JPH::BroadPhaseLayerInterface,
                               public JPH::ObjectVsBroadPhaseLayerFilter,
                               public JPH::ContactListener {
public:
    explicit Callbacks(const Scene& scene) : scene_(&scene) { SetEmbedded(); }

    [[nodiscard]] bool CanCollide(const JPH::CollisionGroup& a, const JPH::CollisionGroup& b) const override {
        return scene_->can_collide(a.GetGroupID(), b.GetGroupID());
    }

    [[nodiscard]] JPH::uint GetNumBroadPhaseLayers() const override { return 2; }
    [[nodiscard]] JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer layer) const override {
        return JPH::BroadPhaseLayer(static_cast<JPH::BroadPhaseLayer::Type>(layer));
    }

    // Once the step is lost, searching stops. Otherwise a thousand bodies in one place would cost a million tests.
    [[nodiscard]] bool ShouldCollide(JPH::ObjectLayer, JPH::BroadPhaseLayer) const override { return !overflowed(); }
    [[nodiscard]] bool overflowed() const { return manifolds > scene_->capacity_.contacts; }

    void OnContactAdded(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold,
                        JPH::ContactSettings&) override {
        ++manifolds;
        findings->note(a, b, [&] {
            JPH::Vec3 sum = JPH::Vec3::sZero();
            for (const JPH::Vec3 offset : manifold.mRelativeContactPointsOn1)
                sum += offset;
            const JPH::Vec3 point =
                manifold.mBaseOffset + sum / static_cast<float>(manifold.mRelativeContactPointsOn1.size());
            const JPH::Vec3 normal = manifold.mWorldSpaceNormal;
            const float speed = (a.GetPointVelocity(point) - b.GetPointVelocity(point)).Dot(normal);
            return ContactBegan{{}, {}, to_fixed(point), to_fixed(normal), to_fixed(std::max(speed, 0.0F))};
        });
    }
    void OnContactPersisted(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold,
                            JPH::ContactSettings& settings) override {
        OnContactAdded(a, b, manifold, settings);
    }

    JPH::ObjectLayerPairFilter all_pairs;
    Findings* findings = nullptr;
    std::size_t manifolds = 0;

private:
    const Scene* scene_;
};

std::uint32_t jolt_version() {
    return JPH_VERSION_MAJOR << 16 | JPH_VERSION_MINOR << 8 | JPH_VERSION_PATCH;
}

Scene::Scene(Capacity room, const Content& content)
    : capacity_(room), content_(&content), callbacks_(std::make_unique<Callbacks>(*this)),
      temporary_(room.contacts * 1024 + room.bodies * 64 + (1U << 20)), jobs_(JPH::cMaxPhysicsJobs) {
    // Jolt sizes its pool of tree nodes by the number of bodies, and aborts when it is empty. A rewind and the step
    // after it can each replace every body before a tree is rebuilt, so the pool must be larger than usual.
    system_.Init(4 * room.bodies, 1, 2 * room.contacts, room.contacts, *callbacks_, *callbacks_, callbacks_->all_pairs);
    system_.SetContactListener(callbacks_.get());
    search_.attach(system_);
}

Scene::~Scene() = default;

Scene::Slot* Scene::find(Entity entity) {
    const auto found = slot_of_entity_.find(entity.bits());
    return found != slot_of_entity_.end() ? &slots_[found->second] : nullptr;
}

Scene::Slot* Scene::find(BodyId id) {
    Slot* slot = slot_of(id) < slots_.size() ? &slots_[slot_of(id)] : nullptr;
    return slot != nullptr && slot->body != nullptr && slot->record.id == id ? slot : nullptr;
}

bool Scene::can_collide(std::uint32_t slot, std::uint32_t other) const {
    return space::can_collide(slots_[slot].record.design.layers, slots_[other].record.design.layers) &&
           !std::binary_search(joined_.begin(), joined_.end(), std::pair(std::min(slot, other), std::max(slot, other)));
}

void Scene::clear_marks() {
    for (Slot& slot : slots_)
        slot.kept = slot.vacated = slot.fresh = slot.stirred = false;
    disturbed_.clear();
    first_free_ = 0;
}

void Scene::remove_unkept() {
    batch_.clear();
    for (Slot& slot : slots_) {
        if (slot.body == nullptr || slot.kept)
            continue;
        batch_.push_back(slot.body->GetID());
        if (!slot.body->IsSensor())
            disturbed_.push_back(slot.body->GetWorldSpaceBounds());
        slot_of_entity_.erase(slot.record.entity.bits());
        slot.body = nullptr;
        slot.vacated = true;
    }
    if (batch_.empty())
        return;
    bodies_changed_ = true;
    bodies().RemoveBodies(batch_.data(), static_cast<int>(batch_.size()));
    // Highest first, since Jolt finds a free id quickest if it was freed last, and slots are filled lowest first.
    std::sort(batch_.begin(), batch_.end(), [](JPH::BodyID a, JPH::BodyID b) { return a.GetIndex() > b.GetIndex(); });
    bodies().DestroyBodies(batch_.data(), static_cast<int>(batch_.size()));
    batch_.clear();
}

std::optional<BodyId> Scene::free_id() {
    while (first_free_ < slots_.size() && slots_[first_free_].body != nullptr)
        ++first_free_;
    if (first_free_ == max_bodies)
        return {};
    // Jolt forgets a body's contacts one step after it has gone, so only then may its id be used again.
    const bool shadowed = first_free_ < slots_.size() && slots_[first_free_].vacated;
    return shadowed ? slots_[first_free_].record.id ^ (1U << slot_bits) : first_free_;
}

Scene::Slot& Scene::add(const BodyRecord& record, JPH::Vec3 position, JPH::Quat rotation) {
    const std::uint32_t index = slot_of(record.id);
    if (index >= slots_.size())
        slots_.resize(index + 1);
    JPH::BodyCreationSettings settings = creation_settings(record.design, *content_);
    settings.mPosition = position;
    settings.mRotation = rotation;
    settings.mUserData = record.entity.bits();
    settings.mCollisionGroup = JPH::CollisionGroup(callbacks_.get(), index, 0);

    Slot& slot = slots_[index];
    slot = {.body = bodies().CreateBodyWithID(JPH::BodyID(record.id), settings), .record = record, .fresh = true};
    REPRISE_EXPECTS(slot.body != nullptr, "a scene has room for its bodies");
    slot.core_radius = 0.75F * slot.body->GetShape()->GetInnerRadius();
    slot_of_entity_[record.entity.bits()] = index;
    batch_.push_back(slot.body->GetID());
    if (record.design.role != Role::dynamic)
        disturbed_.push_back(slot.body->GetWorldSpaceBounds());
    bodies_changed_ = true;
    return slot;
}

void Scene::finish_adding() {
    if (!batch_.empty()) {
        const auto count = static_cast<int>(batch_.size());
        bodies().AddBodiesFinalize(batch_.data(), count, bodies().AddBodiesPrepare(batch_.data(), count),
                                   JPH::EActivation::Activate);
        // A step rebuilds only one tree, and none if nothing is awake.
        added_since_rebuild_ += batch_.size();
        if (added_since_rebuild_ > capacity_.bodies / 2) {
            system_.OptimizeBroadPhase();
            added_since_rebuild_ = 0;
        }
    }
    if (!std::exchange(bodies_changed_, false))
        return;
    roster_size_ = 0;
    moving_.clear();
    for (const Slot& slot : slots_)
        if (slot.body != nullptr && slot.record.design.role != Role::fixed)
            moving_.push_back(slot.record.id);
}

void Scene::wake(const Slot& slot) {
    if (!slot.body->IsStatic())
        bodies().ActivateBody(slot.body->GetID());
}

void Scene::wake_ends(const JointRecord& joint) {
    for (const BodyId id : {joint.body, joint.base})
        if (const Slot* slot = find(id))
            wake(*slot);
}

void Scene::set_joints(std::span<const JointRecord> records) {
    bool changed = false;
    const auto drop = [&](const LiveJoint& joint) {
        system_.RemoveConstraint(joint.constraint);
        wake_ends(joint.record);
        changed = true;
    };
    std::swap(joints_, earlier_joints_);
    auto earlier = earlier_joints_.begin();
    for (const JointRecord& record : records) {
        for (; earlier != earlier_joints_.end() && earlier->record.entity < record.entity; ++earlier)
            drop(*earlier);
        const Slot& body = *find(record.body);
        const Slot* base = find(record.base);
        const JointRecord* old = earlier != earlier_joints_.end() ? &earlier->record : nullptr;
        const bool lasts = old != nullptr && old->entity == record.entity && old->body == record.body &&
                           old->base == record.base && old->design == record.design && !body.fresh &&
                           (base == nullptr || !base->fresh);
        const bool differs = !lasts || old->motor != record.motor;
        if (lasts) {
            joints_.push_back({record, std::move(earlier++->constraint)});
        } else {
            JPH::Body& base_body = base != nullptr ? *base->body : JPH::Body::sFixedToWorld;
            joints_.push_back({record, make_joint(record, base_body, *body.body)});
            system_.AddConstraint(joints_.back().constraint);
        }
        if (differs)
            set_motor(*joints_.back().constraint, record);
        // A slow motor would otherwise fall asleep.
        if (differs || (record.motor.speed != 0 && record.motor.strength != 0))
            wake_ends(record);
        changed = changed || differs;
    }
    std::for_each(earlier, earlier_joints_.end(), drop);
    earlier_joints_.clear();
    if (!changed)
        return;

    roster_size_ = 0;
    joined_.clear();
    for (const JointRecord& record : records)
        if (record.design.collide == 0 && record.base != no_body)
            joined_.emplace_back(std::min(slot_of(record.body), slot_of(record.base)),
                                 std::max(slot_of(record.body), slot_of(record.base)));
    std::sort(joined_.begin(), joined_.end());
}

void Scene::teleport(Slot& slot, const Pose& pose) {
    disturbed_.push_back(slot.body->GetWorldSpaceBounds());
    bodies().SetPositionAndRotation(slot.body->GetID(), to_jolt(pose.position), to_jolt(pose.rotation),
                                    JPH::EActivation::Activate);
}

void Scene::wake_disturbed() {
    if (system_.GetNumActiveBodies(JPH::EBodyType::RigidBody) == moving_.size())
        return;
    auto waker = collector_of<JPH::CollideShapeBodyCollector>([&](const JPH::BodyID& id, auto&) {
        if (!(*this)[id].body->IsActive())
            bodies().ActivateBody(id);
    });
    const JPH::SpecifiedBroadPhaseLayerFilter tree(callbacks_->GetBroadPhaseLayer(moving_layer));
    for (JPH::AABox box : disturbed_) {
        box.ExpandBy(JPH::Vec3::sReplicate(2 * system_.GetPhysicsSettings().mSpeculativeContactDistance));
        search_.CollideAABox(box, waker, tree, {});
    }
}

bool Scene::update(float seconds, Findings& findings) {
    callbacks_->findings = &findings;
    callbacks_->manifolds = 0;
    return system_.Update(seconds, 1, &temporary_, &jobs_) == JPH::EPhysicsUpdateError::None &&
           !callbacks_->overflowed();
}

void Scene::read_back(Slot& slot) {
    const JPH::Body& body = *slot.body;
    slot.pose = {to_fixed(body.GetPosition()), to_fixed(body.GetRotation())};
    slot.velocity = {to_fixed(body.GetLinearVelocity()), to_fixed(body.GetAngularVelocity())};
}

bool Scene::restore(const SnapshotParts& parts, std::string_view bytes) {
    clear_marks();
    for (const BodyRecord& record : parts.bodies)
        if (Slot* slot = find(record.id))
            slot->kept = slot->record == record;
    remove_unkept();
    auto saved = parts.places.begin();
    for (const BodyRecord& record : parts.bodies) {
        // A body that can move need only be near its place, so that the search tree stays tight.
        const SavedPlace place =
            record.design.role != Role::fixed ? *saved++ : SavedPlace{record.design.position, record.design.rotation};
        if (find(record.id) == nullptr)
            add(record, to_jolt(place.centre), to_jolt(place.rotation));
    }
    finish_adding();
    set_joints(parts.joints);

    StateReader in(bytes.substr(parts.roster_size));
    if (!system_.RestoreState(in))
        return false;
    for (const LiveJoint& joint : joints_) {
        std::uint32_t size = 0;
        in.Read(size);
        const std::size_t before = in.left();
        joint.constraint->RestoreState(in);
        if (in.IsFailed() || before - in.left() != size)
            return false;
        set_motor(*joint.constraint, joint.record);
    }
    for (const BodyId id : moving_)
        read_back(slots_[slot_of(id)]);
    roster_size_ = parts.roster_size;
    return true;
}

void Scene::write_roster(std::string& image) {
    StateWriter out(image, 0);
    out.Write(SnapshotHeader{.jolt_version = jolt_version(),
                             .bodies = static_cast<std::uint32_t>(slot_of_entity_.size()),
                             .joints = static_cast<std::uint32_t>(joints_.size())});
    for (const Slot& slot : slots_)
        if (slot.body != nullptr)
            out.Write(slot.record);
    for (const LiveJoint& joint : joints_)
        out.Write(joint.record);
    roster_size_ = out.size();
}

std::size_t Scene::save(std::string& image) {
    const std::size_t same = roster_size_;
    if (same == 0)
        write_roster(image);
    StateWriter out(image, roster_size_);
    const OnlyMovingBodies filter;
    using Part = JPH::EStateRecorderState;
    system_.SaveState(out, Part::Global | Part::Bodies | Part::Contacts, &filter);
    // Jolt would name each joint by its place in a list whose order depends on ticks that were rewound.
    for (const LiveJoint& joint : joints_) {
        std::uint32_t size = 0;
        out.Write(size);
        const std::size_t start = out.size();
        joint.constraint->SaveState(out);
        size = static_cast<std::uint32_t>(out.size() - start);
        std::memcpy(&image[start - sizeof size], &size, sizeof size);
    }
    return same;
}

bool Scene::is_restorable(std::string_view image, SnapshotParts& parts) const {
    return read_jolt_state(image.substr(roster_size_), moving_, joints_.size(), parts);
}

} // namespace reprise::physics
