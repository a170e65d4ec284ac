#pragma once

#include <set>

#include "sim/hash_track.hpp"
#include "sim/replay_index.hpp"

namespace reprise::detail {

/// Compares a world with what a replay holds for its tick: a digest, field hashes, a keyframe, or nothing.
///
/// Equal digests settle it. Different ones need not mean different play, since the game may have gained or lost a
/// field, so the fields that both versions have decide wherever the replay has them. Where it has only a digest, that
/// counts unless the two versions may differ in what they hold.
class RecordedStates {
public:
    struct Verdict {
        enum class Is : std::uint8_t { unknown, identical, alike, different };
        Is is = Is::unknown; ///< `alike` is equal in all that both have, and `identical` in the digest too.
        std::vector<FieldTree::Index> fields; ///< Those that differ. It is empty if only a digest tells.
    };

    /// `index` must outlive it. `start` is a world of today's game.
    [[nodiscard]] static Result<RecordedStates> of(const ReplayIndex& index, const World& start, bool content_changed);

    [[nodiscard]] Result<Verdict> compare(const World& world);
    /// The first of `fields` that differs at this keyframe, or else any other, with its entity and values.
    [[nodiscard]] std::optional<Difference> explain(const ReplayIndex::Keyframe& keyframe, const World& world,
                                                    std::span<const FieldTree::Index> fields);
    [[nodiscard]] std::string name(FieldTree::Index field, const World& world) const {
        return field_name(tree_, field, world);
    }
    /// The fields that only one side had in the comparisons so far. A whole component or structure counts as one.
    [[nodiscard]] std::vector<std::string> not_compared(const World& world) const;

private:
    /// What is known of one node of the tree.
    struct Facts {
        bool recorded = false;  ///< The recording's game had it.
        bool simulated = false; ///< Today's game has it.
        bool shared = false;    ///< It, or something within it, has been compared.
    };

    RecordedStates(const ReplayIndex& index, bool content_changed)
        : index_(&index), content_changed_(content_changed) {}

    void note(const FieldHashes& hashes, bool Facts::*side);
    Result<> note_keyframes();
    [[nodiscard]] std::vector<FieldTree::Index> differing(const FieldHashes& recorded, const FieldHashes& simulated);
    [[nodiscard]] bool explains_digest(const FieldHashes& simulated) const;

    const ReplayIndex* index_;
    bool content_changed_;
    FieldTree tree_;
    WorldHasher hasher_;
    HashTrackReader track_;
    std::vector<Facts> facts_;
    std::set<FieldTree::Index> one_sided_;
    bool has_noted_keyframes_ = false;
    bool digests_differ_anyway_ = false;
};

} // namespace reprise::detail
