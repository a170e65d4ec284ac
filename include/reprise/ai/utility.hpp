#pragma once

#include <reprise/ai/curve.hpp>
#include <reprise/ai/nodes.hpp>

namespace reprise::ai {

/// One reason for an option, from `Builder::consider`. Its input counts as 0 at `from` and 1 at `to`, and then goes
/// through the curve. `to` may be below `from`.
struct Consideration {
    detail::Leaf input;
    Fixed from = 0;
    Fixed to = 1;
    Curve curve;
};

/// One behaviour that a utility node can pick. Its score is its weight times all its considerations.
struct Option {
    std::string name; ///< Its node's id.
    Fixed weight = 1; ///< From 0 to `max_weight`.
    std::vector<Consideration> considerations;
    Node behaviour;    ///< If this is a `cooldown`, the option scores 0 while it cools down.
    std::string was{}; ///< Its first name, if it was renamed. See `Node::was`.
};

/// The highest weight, and the highest inertia.
inline constexpr Fixed max_weight = 1'000'000;

/// Which option a utility node takes.
enum class Pick : std::uint8_t {
    best,     ///< The highest score. A tie goes to the option that was chosen last, and otherwise to the first.
    weighted, ///< A random option, with a probability proportional to its score.
};

/// How a utility node picks an option, and how readily it changes to another.
struct Choice {
    Fixed inertia = 0; ///< Added to the score of the option that was chosen last, unless that is 0.
    Tick every = 1;    ///< While an option runs, the scores are taken again after this many ticks.
    Pick pick = Pick::best;
};

/// Picks an option and runs it, halting the option that ran before. It ends with the status of the option, and fails if
/// all options score 0.
///
/// As the root of a tree it makes a utility controller; it can also stand anywhere within one.
[[nodiscard]] Node utility(std::vector<Option> options, Choice choice = {});

} // namespace reprise::ai
