#include "sim/recorded_states.hpp"

#include "ecs/internal/snapshot.hpp"

namespace reprise::detail {
namespace {

std::uint64_t hash_at(const FieldHashes& hashes, FieldTree::Index index) {
    return index < hashes.size() ? hashes[index] : 0;
}

} // namespace

Result<RecordedStates> RecordedStates::of(const ReplayIndex& index, const World& start, bool content_changed) {
    RecordedStates states(index, content_changed);
    for (const ReplayIndex::Run& run : index.runs)
        if (!run.field_hashes.empty())
            REPRISE_TRY(states.track_.add_block(run.field_hashes, run.to, states.tree_));
    states.facts_.resize(states.tree_.size(), {.recorded = true});
    const std::vector<FieldTree::Index> declared = states.tree_.presence_leaves(start);
    states.facts_.resize(states.tree_.size());
    for (const FieldTree::Index leaf : declared)
        states.facts_[leaf].simulated = true;
    states.facts_[declared.front()].recorded = true; // Every game has entities.
    // What was dropped may have lived only between two keyframes, where nothing else shows it.
    states.digests_differ_anyway_ = declares_drops(start);
    return states;
}

void RecordedStates::note(const FieldHashes& hashes, bool Facts::*side) {
    facts_.resize(tree_.size());
    for (std::size_t index = 0; index < hashes.size(); ++index)
        if (hashes[index] != 0)
            facts_[index].*side = true;
}

// A replay of version 1 lists no fields, so only its keyframes, and the states whose digests agree, tell which it had.
Result<> RecordedStates::note_keyframes() {
    if (std::exchange(has_noted_keyframes_, true))
        return {};
    for (const ReplayIndex::Keyframe& keyframe : index_->keyframes) {
        const Result<FieldHashes> hashes = hash_fields(keyframe.snapshot, tree_);
        if (!hashes)
            return malformed(hashes.error().text());
        note(*hashes, &Facts::recorded);
    }
    return {};
}

// A field that has values on one side alone was added or dropped, or else its owner differs too: the presence of a
// component, or the length of a list. So only those two, and a graph's variables, can differ by having no values.
std::vector<FieldTree::Index> RecordedStates::differing(const FieldHashes& recorded, const FieldHashes& simulated) {
    std::vector<FieldTree::Index> fields;
    std::vector<FieldTree::Index> left_out;
    for (FieldTree::Index index = 0; index < tree_.size(); ++index) {
        const std::uint64_t then = hash_at(recorded, index);
        const std::uint64_t now = hash_at(simulated, index);
        const FieldTree::Sort sort = tree_[index].sort;
        if ((then == 0 && now == 0) || sort == FieldTree::Sort::graph_hash)
            continue;
        const bool both_know = facts_[index].recorded && facts_[index].simulated;
        const bool is_shared = (then != 0 && now != 0) || (sort == FieldTree::Sort::presence && both_know) ||
                               (sort == FieldTree::Sort::variable && (both_know || !content_changed_));
        if (!is_shared) {
            left_out.push_back(index);
            continue;
        }
        if (then != now)
            fields.push_back(index);
        for (FieldTree::Index node = index; !facts_[node].shared; node = tree_[node].parent)
            facts_[node].shared = true;
    }
    if (fields.empty())
        one_sided_.insert(left_out.begin(), left_out.end());
    return fields;
}

/// Whether today's state holds something that would change the digest even if the play were the same.
bool RecordedStates::explains_digest(const FieldHashes& simulated) const {
    for (FieldTree::Index index = 0; index < simulated.size(); ++index)
        if (simulated[index] != 0 &&
            (!facts_[index].recorded || (content_changed_ && tree_[index].sort == FieldTree::Sort::graph_hash)))
            return true;
    return false;
}

Result<RecordedStates::Verdict> RecordedStates::compare(const World& world) {
    using Is = Verdict::Is;
    const std::optional<std::uint64_t> digest = index_->digest_at(world.tick());
    if (digest && *digest == world.digest()) {
        if (index_->runs.front().field_hashes.empty())
            REPRISE_TRY(hasher_.hash(world, tree_).map([&](const FieldHashes& same) { note(same, &Facts::recorded); }));
        return Verdict{Is::identical};
    }
    const ReplayIndex::Keyframe* keyframe = index_->keyframe_at(world.tick());
    const FieldHashes* sample = track_.at(world.tick());
    if (keyframe == nullptr && sample == nullptr && (!digest || digests_differ_anyway_))
        return Verdict{};

    if (digest)
        REPRISE_TRY(note_keyframes());
    Result<FieldHashes> hashed = hasher_.hash(world, tree_);
    REPRISE_TRY(hashed);
    FieldHashes& simulated = *hashed;
    note(simulated, &Facts::simulated);
    Verdict verdict;
    if (keyframe != nullptr) {
        const Result<FieldHashes> recorded = hash_fields(keyframe->snapshot, tree_);
        if (!recorded)
            return malformed(recorded.error().text());
        note(*recorded, &Facts::recorded);
        verdict.fields = differing(*recorded, simulated);
    } else if (sample != nullptr) {
        std::transform(simulated.begin(), simulated.end(), simulated.begin(), short_hash);
        verdict.fields = differing(*sample, simulated);
    } else {
        return Verdict{explains_digest(simulated) ? Is::unknown : Is::different};
    }
    verdict.is = verdict.fields.empty() ? Is::alike : Is::different;
    digests_differ_anyway_ = digests_differ_anyway_ || (digest && verdict.is == Is::alike);
    return verdict;
}

std::optional<Difference> RecordedStates::explain(const ReplayIndex::Keyframe& keyframe, const World& world,
                                                  std::span<const FieldTree::Index> fields) {
    const Result<Verdict> verdict = compare(world);
    if (!verdict || verdict->fields.empty())
        return {};
    const auto lasting =
        std::find_first_of(fields.begin(), fields.end(), verdict->fields.begin(), verdict->fields.end());
    return leaf_difference(keyframe.snapshot, hasher_.snapshot(), tree_,
                           lasting != fields.end() ? *lasting : verdict->fields.front(), world);
}

std::vector<std::string> RecordedStates::not_compared(const World& world) const {
    std::set<FieldTree::Index> outermost;
    for (FieldTree::Index node : one_sided_) {
        if (facts_[node].shared)
            continue;
        while (tree_[node].parent != FieldTree::root && !facts_[tree_[node].parent].shared)
            node = tree_[node].parent;
        outermost.insert(node);
    }
    std::set<std::string> names;
    for (const FieldTree::Index node : outermost)
        if (is_digested(tree_, node, world))
            names.insert(name(node, world));
    return {names.begin(), names.end()};
}

} // namespace reprise::detail
