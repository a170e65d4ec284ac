#pragma once

#include <cstring>
#include <span>

#include <reprise/state/vector.hpp>

#include "physics/records.hpp"

namespace reprise::physics {

struct StoredSnapshot {
    std::string bytes;

    static std::string reprise_name() { return "reprise.physics.StoredSnapshot"; }
};
REPRISE_FIELDS(StoredSnapshot, bytes);

/// A resource: Jolt's whole state after the last step, from which a `Scene` can be built with nothing else but the
/// content. Its bytes are a `SnapshotHeader`, the `BodyRecord`s by slot, the `JointRecord`s by entity, what Jolt's
/// `SaveState` writes for bodies and contacts, and each joint's saved state after its size.
///
/// Saves hold it, so that a loaded world goes on exactly. Neither hash covers it, since its layout is Jolt's. Whatever
/// it changes in play shows in the poses and velocities, which they do cover.
struct Snapshot {
    Vector<char> bytes;

    /// Makes the bytes equal `image`, whose first `same` bytes they have already. Journals nothing else.
    void assign(std::string_view image, std::size_t same);
    [[nodiscard]] std::string_view view() const { return {bytes.data(), bytes.size()}; }

    [[nodiscard]] StoredSnapshot to_stored(const Content& content) const;
    [[nodiscard]] StoredSnapshot to_shown(const Content& content) const;
    /// Takes any bytes. `read_snapshot` judges them when they are needed.
    static Result<Snapshot> from_stored(const StoredSnapshot& stored, const Content& content);
    void write_canonical(detail::CanonicalBytes&) const {}

    static std::string reprise_name() { return "reprise.physics.Snapshot"; }
};
REPRISE_FIELDS(Snapshot, bytes);

struct SnapshotHeader {
    /// Raise this when a record or the order of the parts changes.
    static constexpr std::uint32_t current_layout = 1;

    std::uint32_t layout = current_layout;
    std::uint32_t jolt_version = 0;
    std::uint32_t bodies = 0;
    std::uint32_t joints = 0;
};

/// The version of Jolt that this was built with, as 0x050500.
[[nodiscard]] std::uint32_t jolt_version();

/// The most that a coordinate of a body's centre, and of its velocities, can be in a sound snapshot.
inline constexpr float farthest_centre = 1e6F;
inline constexpr float fastest = 1e9F;

/// Where a body that can move is, as Jolt saves that.
struct SavedPlace {
    Floats3 centre{};
    Floats4 rotation{};
};

enum class Verdict : std::uint8_t {
    empty,
    sound,
    foreign, ///< Another version of Jolt or of Reprise wrote it.
    damaged,
};

/// A sound snapshot, taken apart.
struct SnapshotParts {
    std::vector<BodyRecord> bodies;
    std::vector<JointRecord> joints;
    std::vector<SavedPlace> places; ///< Of the bodies that are not fixed, in their order.
    std::size_t roster_size = 0;    ///< The bytes before Jolt's own.
    std::size_t contacts = 0;       ///< The number of manifolds or of pairs, whichever is greater.

    // Working memory of the checks.
    std::vector<BodyId> moving;
    std::vector<Entity> entities;
};

/// Checks every byte that Jolt would trust. `parts` keeps its memory from call to call.
[[nodiscard]] Verdict read_snapshot(std::string_view bytes, const Content& content, SnapshotParts& parts);

/// The same for Jolt's own bytes alone, given the ids of the bodies that can move. Sets `places` and `contacts`.
[[nodiscard]] bool read_jolt_state(std::string_view bytes, std::span<const BodyId> moving, std::size_t joints,
                                   SnapshotParts& parts);

} // namespace reprise::physics

template <>
struct reprise::detail::Describe<reprise::physics::Snapshot> {
    static constexpr bool rewinds = true;
    static Type type();
};
