#pragma once

#include <reprise/fsm/catalogue.hpp>

namespace reprise::ai {
namespace detail {
struct Program;
}

/// The most nodes on a path from the root to a leaf. An option of a utility node counts as one.
inline constexpr std::size_t max_nesting = 32;
/// The most nodes in one tree.
inline constexpr std::size_t max_nodes = 4096;

/// A compiled tree. A `Builder` puts it into the content, where any number of agents share it.
class Tree {
public:
    explicit Tree(std::shared_ptr<const detail::Program> program) : program_(std::move(program)) {}

    // The rest is no promise to users.
    /// Finds every problem that a tree's file shows without its game, and gives the number of nodes. With a catalogue,
    /// that includes the names of leaves, commands, informs and fields.
    [[nodiscard]] static Result<std::size_t>(check)(const Json& json, const fsm::Catalogue* catalogue = nullptr);
    /// For `Content`.
    [[nodiscard]] reprise::detail::ItemFacts item_facts(const Content& content) const;

private:
    friend struct detail::Program;
    std::shared_ptr<const detail::Program> program_;
};

} // namespace reprise::ai
