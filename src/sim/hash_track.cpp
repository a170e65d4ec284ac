#include "sim/hash_track.hpp"

#include "sim/container.hpp"

namespace reprise::detail {
namespace {

/// Calls `change(index, hash)` for each entry of a sample. Returns whether all were sound.
template <class Change>
bool each_change(std::string_view changes, std::size_t fields, const Change& change) {
    ByteReader in(changes);
    for (std::size_t index = 0; !in.rest().empty();) {
        index += static_cast<std::size_t>(in.number_below(fields - index));
        std::uint16_t hash = 0;
        in.take(sizeof hash).copy(reinterpret_cast<char*>(&hash), sizeof hash);
        if (in.ok())
            change(index, hash);
    }
    return in.ok();
}

} // namespace

Result<std::size_t> HashTrackWriter::add_sample(const World& world) {
    const Result<FieldHashes> hashes = hasher_.hash(world, tree_);
    REPRISE_TRY(hashes);
    latest_.resize(tree_.size());
    changes_.bytes.clear();
    std::size_t previous = 0;
    for (std::size_t index = 0; index < hashes->size(); ++index) {
        const std::uint16_t hash = short_hash((*hashes)[index]);
        if (std::exchange(latest_[index], hash) == hash)
            continue;
        changes_.number(index - std::exchange(previous, index));
        changes_.bytes.append(reinterpret_cast<const char*>(&hash), sizeof hash);
    }
    samples_.number(static_cast<std::uint64_t>(world.tick()));
    samples_.text(changes_.bytes);
    return hasher_.size();
}

std::string HashTrackWriter::take_block() {
    ByteWriter block;
    block.number(tree_.size() - nodes_written_);
    for (; nodes_written_ < tree_.size(); ++nodes_written_) {
        const FieldTree::Node& node = tree_[nodes_written_];
        block.number(node.parent);
        block.number(static_cast<std::uint64_t>(node.sort));
        if (node.sort == FieldTree::Sort::branch)
            block.text(node.name);
    }
    return block.bytes + std::exchange(samples_.bytes, {});
}

Result<> HashTrackReader::add_block(std::string_view block, Tick last, FieldTree& tree) {
    constexpr int deepest = 80; // A schema is at most 64 deep, and a stored value adds a few levels.
    ByteReader in(block);
    for (std::size_t left = in.count(); left > 0 && in.ok(); --left) {
        const FieldTree::Index next = tree.size();
        const auto parent = static_cast<FieldTree::Index>(in.number_below(next));
        const auto sort = static_cast<FieldTree::Sort>(in.number_below(FieldTree::sorts));
        const FieldTree::Index added =
            sort == FieldTree::Sort::branch ? tree.branch(parent, in.text()) : tree.leaf(parent, sort);
        if (added != next || tree[added].depth > deepest || added >= FieldTree::most_nodes)
            in.refuse("a field is listed twice, or they are too deep or too many");
    }
    hashes_.resize(tree.size());
    while (!in.rest().empty()) {
        const Sample sample{static_cast<Tick>(in.number_below(static_cast<std::uint64_t>(last) + 1)), in.text()};
        if ((!samples_.empty() && sample.tick <= samples_.back().tick) ||
            !each_change(sample.changes, hashes_.size(), [](std::size_t, std::uint16_t) {}))
            in.refuse("a sample is out of order, or names no field");
        samples_.push_back(sample);
    }
    return in.ok() ? Result<>() : malformed("its field hashes cannot be read: " + in.problem());
}

const FieldHashes* HashTrackReader::at(Tick tick) {
    const auto found = std::partition_point(samples_.begin(), samples_.end(),
                                            [&](const Sample& sample) { return sample.tick < tick; });
    if (found == samples_.end() || found->tick != tick)
        return nullptr;
    const auto wanted = static_cast<std::size_t>(found - samples_.begin()) + 1;
    if (wanted < applied_) {
        applied_ = 0;
        hashes_.assign(hashes_.size(), 0);
    }
    for (; applied_ < wanted; ++applied_)
        each_change(samples_[applied_].changes, hashes_.size(),
                    [&](std::size_t index, std::uint16_t hash) { hashes_[index] = hash; });
    return &hashes_;
}

} // namespace reprise::detail
