#pragma once

#include <array>
#include <map>
#include <memory>

#include <reprise/sim/difference.hpp>

// A state as one hash for each field, over all entities and elements that have the field. Two versions of a game can
// compare these for the fields that they share, which they cannot do with a digest. All of it is worked out from a
// snapshot's bytes and schema, so it needs neither version's types. docs/formats.md has the definition.
namespace reprise::detail {

/// The fields that have been met so far, as a tree of stored names. A leaf stands for the values of one sort at its
/// parent's path, so a field whose type has changed to another sort is another leaf.
class FieldTree {
public:
    using Index = std::uint32_t;
    /// Files store these numbers.
    enum class Sort : std::uint8_t {
        branch,
        presence, ///< Which entities have a component, and whether it is enabled.
        length,
        number,
        floating,
        enumerator,
        text,
        variable,   ///< A graph's variable, which a snapshot leaves out while it has its initial value.
        graph_hash, ///< Says which text a running graph has, and not what it did.
    };
    static constexpr std::size_t sorts = 9;
    static constexpr Index root = 0;
    /// A few bytes of a crafted schema can describe any number of fields.
    static constexpr Index most_nodes = 1 << 18;
    /// The name of the branch for the elements of a list.
    static constexpr std::string_view elements = "[]";

    struct Node {
        Index parent = root;
        Sort sort = Sort::branch;
        int depth = 0;
        std::string name; ///< Of a branch.
        std::map<std::string, Index, std::less<>> branches;
        std::array<Index, sorts> leaves{};
    };

    /// These two add the node if it is new.
    Index branch(Index parent, std::string_view name);
    Index leaf(Index parent, Sort sort) {
        const Index known = nodes_[parent].leaves[static_cast<std::size_t>(sort)];
        return known != root ? known : add_leaf(parent, sort);
    }
    /// The leaves that say which entities exist, and which have each component that the game of `world` declares.
    std::vector<Index> presence_leaves(const World& world);

    [[nodiscard]] Index size() const { return static_cast<Index>(nodes_.size()); }
    [[nodiscard]] const Node& operator[](Index index) const { return nodes_[index]; }

private:
    Index add_leaf(Index parent, Sort sort);

    std::vector<Node> nodes_{1};
};

/// By a leaf's index. It is 0 for a field that has no values, as is any index beyond the end.
using FieldHashes = std::vector<std::uint64_t>;

/// Any bytes are safe to pass.
[[nodiscard]] Result<FieldHashes> hash_fields(std::string_view snapshot, FieldTree& tree);

/// Hashes the fields of a world, tick after tick. It leaves out what the digest does, such as a physics engine's
/// caches.
class WorldHasher {
public:
    WorldHasher();
    WorldHasher(WorldHasher&& other) noexcept;
    WorldHasher& operator=(WorldHasher&& other) noexcept;
    ~WorldHasher();

    /// `tree` is the same in every call.
    [[nodiscard]] Result<FieldHashes> hash(const World& world, FieldTree& tree);
    /// The state that was hashed last, and the size of its values.
    [[nodiscard]] std::string snapshot() const;
    [[nodiscard]] std::size_t size() const;

private:
    struct Kept;
    std::unique_ptr<Kept> kept_;
};

/// A node's path under the names that the game of `world` has today, such as `Bag.items[].count`.
[[nodiscard]] std::string field_name(const FieldTree& tree, FieldTree::Index node, const World& world);

/// False for a field that the game of `world` saves but never compares, such as a physics engine's caches.
[[nodiscard]] bool is_digested(const FieldTree& tree, FieldTree::Index node, const World& world);

/// The first value of one leaf that differs between two snapshots, which `hash_fields` has accepted.
[[nodiscard]] std::optional<Difference> leaf_difference(std::string_view left, std::string_view right, FieldTree& tree,
                                                        FieldTree::Index leaf, const World& world);

} // namespace reprise::detail
