#pragma once

#include "core/internal/bytes.hpp"
#include "sim/field_hashes.hpp"

// The field hashes that a replay holds between its keyframes. Each is cut to 16 bits, and written only when it changes.
// A run of ticks has one block: the fields that are new, and then a sample for each tick that was hashed.
namespace reprise::detail {

/// From 1 to 65,535, or 0 for a field without values.
[[nodiscard]] constexpr std::uint16_t short_hash(std::uint64_t hash) {
    return static_cast<std::uint16_t>(hash == 0 ? 0 : hash % UINT16_MAX + 1);
}

class HashTrackWriter {
public:
    /// Lists the components of the game of `world`, so that a reader can tell one that no entity had from a new one.
    explicit HashTrackWriter(const World& world) { tree_.presence_leaves(world); }

    /// Returns the size of the world's state, in bytes.
    [[nodiscard]] Result<std::size_t> add_sample(const World& world);
    /// The block with all that was added since the last call.
    [[nodiscard]] std::string take_block();

private:
    FieldTree tree_;
    WorldHasher hasher_;
    FieldTree::Index nodes_written_ = 1;
    std::vector<std::uint16_t> latest_;
    ByteWriter changes_; ///< Of one sample; it is kept for its memory.
    ByteWriter samples_;
};

class HashTrackReader {
public:
    /// Reads the block of the ticks up to `last`, and adds its fields to `tree`, which has only those of earlier
    /// blocks. The block must outlive the reader.
    [[nodiscard]] Result<> add_block(std::string_view block, Tick last, FieldTree& tree);
    /// The short hashes that were recorded at `tick`, or null. It is quickest if the ticks are asked for in order.
    [[nodiscard]] const FieldHashes* at(Tick tick);

private:
    struct Sample {
        Tick tick = 0;
        std::string_view changes;
    };

    std::vector<Sample> samples_;
    std::size_t applied_ = 0; ///< How many samples `hashes_` holds the sum of.
    FieldHashes hashes_;
};

} // namespace reprise::detail
