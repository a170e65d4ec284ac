// Jolt's `RestoreState` trusts its bytes: it indexes by the ids in them, loops by their counts, and lets a NaN into its
// search tree. A snapshot may come from a file or a peer, so this walks it first in the layout of Jolt 5.5. What passes
// names only bodies that exist, has counts that fit Jolt's arrays, and has only finite numbers.
#include "physics/snapshot.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include <reprise/physics/simulation.hpp>

#include "core/internal/format.hpp"

namespace reprise::physics {
namespace {

class SnapshotReader {
public:
    explicit SnapshotReader(std::string_view bytes) : rest_(bytes) {}

    /// Once a demand has failed, every read gives zeros.
    void demand(bool holds) {
        if (!holds) {
            ok_ = false;
            rest_ = {};
        }
    }
    [[nodiscard]] bool ok() const { return ok_; }
    [[nodiscard]] std::string_view rest() const { return rest_; }

    std::string_view bytes(std::size_t size) {
        demand(size <= rest_.size());
        const std::string_view taken = rest_.substr(0, size);
        rest_.remove_prefix(taken.size());
        return taken;
    }

    template <class T>
    [[nodiscard]] T peek() const {
        return SnapshotReader(rest_).read<T>();
    }

    template <class T>
    T read() {
        T value{};
        if (const std::string_view from = bytes(sizeof value); ok_)
            std::memcpy(&value, from.data(), sizeof value);
        return value;
    }

    void flag() { demand(read<std::uint8_t>() <= 1); }

    /// Skips floats, which by default must be small enough to square. Their bits are compared, which also refuses a
    /// NaN.
    void floats(std::size_t count, float limit = 1e18F) {
        const auto most = std::bit_cast<std::uint32_t>(limit);
        const std::string_view from = bytes(count * sizeof(float));
        if (!ok_)
            return;
        std::uint32_t excess = 0;
        for (std::size_t at = 0; at < count * sizeof(float); at += sizeof(float)) {
            std::uint32_t bits = 0;
            std::memcpy(&bits, from.data() + at, sizeof bits);
            excess |= most - (bits & 0x7fffffffU);
        }
        demand(excess >> 31 == 0);
    }

private:
    std::string_view rest_;
    bool ok_ = true;
};

template <std::size_t Size>
bool is_unit(const std::array<float, Size>& parts) {
    float square = 0;
    for (const float part : parts)
        square += part * part;
    return std::abs(square - 1) < 0.01F;
}

void read_bodies_state(SnapshotReader& in, std::span<const BodyId> moving, SnapshotParts& parts) {
    in.demand(in.read<std::uint32_t>() == moving.size());
    parts.places.clear();
    for (const BodyId id : moving) {
        in.demand(in.read<BodyId>() == id);
        in.flag(); // Awake.
        parts.places.push_back(in.peek<SavedPlace>());
        in.floats(3, farthest_centre);
        in.demand(is_unit(in.read<Floats4>()));
        in.floats(3 + 3, fastest);
        in.floats(3 + 3 + 12 + 1); // Force, torque, and the three spheres and the timer of the test for sleep.
        in.flag();                 // May sleep.
    }
}

// The ids in these are only keys of hash tables, so an id of no body does no harm.
void read_contacts_state(SnapshotReader& in, SnapshotParts& parts) {
    const auto pairs = in.read<std::uint32_t>();
    std::size_t manifolds = 0;
    for (std::uint32_t pair = 0; pair < pairs && in.ok(); ++pair) {
        in.bytes(2 * sizeof(BodyId));
        in.floats(3 + 3); // The relative position and rotation.
        for (auto left = in.read<std::uint32_t>(); left > 0 && in.ok(); --left, ++manifolds) {
            in.bytes(4 * sizeof(BodyId)); // Two bodies, and a part of each.
            const auto points = in.read<std::uint16_t>();
            in.demand(points >= 1 && points <= 4);
            in.demand(is_unit(in.read<Floats3>()));
            in.floats(points * std::size_t{3 + 3 + 3}); // Its place on each body, and the last impulses.
        }
    }
    in.demand(in.read<std::uint32_t>() == 0); // Jolt's own continuous collision is not used.
    parts.contacts = std::max<std::size_t>(pairs, manifolds);
}

void read_roster(SnapshotReader& in, const SnapshotHeader& header, const Content& content, SnapshotParts& parts) {
    parts.bodies.clear();
    for (std::uint32_t index = 0; index < header.bodies && in.ok(); ++index) {
        const auto body = in.read<BodyRecord>();
        in.demand(body.id >> 31 == 0 && slot_of(body.id) < max_bodies && problem_of(body.design, content) == nullptr);
        in.demand(index == 0 || slot_of(parts.bodies.back().id) < slot_of(body.id));
        parts.bodies.push_back(body);
    }
    const auto exists = [&](BodyId id) {
        const auto found = std::partition_point(parts.bodies.begin(), parts.bodies.end(),
                                                [&](const BodyRecord& body) { return slot_of(body.id) < slot_of(id); });
        return found != parts.bodies.end() && found->id == id;
    };
    parts.joints.clear();
    for (std::uint32_t index = 0; index < header.joints && in.ok(); ++index) {
        const auto joint = in.read<JointRecord>();
        in.demand(problem_of(joint) == nullptr && joint.body != joint.base && exists(joint.body) &&
                  (joint.base == no_body || exists(joint.base)));
        in.demand(index == 0 || parts.joints.back().entity.index < joint.entity.index);
        parts.joints.push_back(joint);
    }
}

} // namespace

bool read_jolt_state(std::string_view bytes, std::span<const BodyId> moving, std::size_t joints, SnapshotParts& parts) {
    SnapshotReader in(bytes);
    constexpr std::uint8_t global_bodies_and_contacts = 7;
    in.demand(in.read<std::uint8_t>() == global_bodies_and_contacts);
    const auto last_step = in.read<float>(); // Jolt divides by it.
    in.demand(last_step == 0 || (last_step >= 1e-5F && last_step <= 1));
    in.floats(3); // Gravity.
    read_bodies_state(in, moving, parts);
    read_contacts_state(in, parts);
    for (std::size_t index = 0; index < joints && in.ok(); ++index) {
        // A flag, then impulses and the motor's settings. Those include an enumeration, which is set again before use.
        const auto size = in.read<std::uint32_t>();
        in.demand(size % sizeof(float) == 1 && size < 1024 && in.read<std::uint8_t>() == 1);
        in.floats(size / sizeof(float));
    }
    return in.ok() && in.rest().empty();
}

Verdict read_snapshot(std::string_view bytes, const Content& content, SnapshotParts& parts) {
    if (bytes.empty())
        return Verdict::empty;
    SnapshotReader in(bytes);
    const auto header = in.read<SnapshotHeader>();
    if (in.ok() && (header.layout != SnapshotHeader::current_layout || header.jolt_version != jolt_version()))
        return Verdict::foreign;
    read_roster(in, header, content, parts);
    parts.roster_size = bytes.size() - in.rest().size();

    parts.moving.clear();
    parts.entities.clear();
    for (const BodyRecord& body : parts.bodies) {
        parts.entities.push_back(body.entity);
        if (body.design.role != Role::fixed)
            parts.moving.push_back(body.id);
    }
    std::sort(parts.entities.begin(), parts.entities.end());
    in.demand(std::adjacent_find(parts.entities.begin(), parts.entities.end()) == parts.entities.end());
    const bool sound = in.ok() && read_jolt_state(in.rest(), parts.moving, parts.joints.size(), parts) &&
                       parts.contacts <= static_cast<std::size_t>(decltype(Settings::max_contacts)(INT32_MAX));
    return sound ? Verdict::sound : Verdict::damaged;
}

void Snapshot::assign(std::string_view image, std::size_t same) {
    bytes.resize(same);
    bytes.resize(image.size()); // This journals all the new bytes.
    if (same < image.size())
        std::memcpy(&bytes[same], image.data() + same, image.size() - same);
}

StoredSnapshot Snapshot::to_stored(const Content&) const {
    return {std::string(view())};
}

StoredSnapshot Snapshot::to_shown(const Content&) const {
    return {detail::format("{} bytes with the hash {}", bytes.size(), to_hex(hash_bytes(view())))};
}

Result<Snapshot> Snapshot::from_stored(const StoredSnapshot& stored, const Content&) {
    Snapshot snapshot;
    snapshot.bytes.assign(stored.bytes);
    return snapshot;
}

} // namespace reprise::physics

reprise::Type reprise::detail::Describe<reprise::physics::Snapshot>::type() {
    using physics::Snapshot;
    Type described = DescribeStructure<Snapshot, decltype(reprise_fields(Tag<Snapshot>{}, nullptr))>::type();
    described.digested = false;
    return described;
}
