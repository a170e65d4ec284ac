#pragma once

#include <functional>

#include <reprise/physics/contacts.hpp>
#include <reprise/state/vector.hpp>

namespace reprise::physics {

struct Pair {
    Entity a;
    Entity b;

    friend constexpr bool operator==(Pair, Pair) = default;
    friend constexpr bool operator<(Pair left, Pair right) {
        return left.a.bits() != right.a.bits() ? left.a.bits() < right.a.bits() : left.b.bits() < right.b.bits();
    }
    static std::string reprise_name() { return "reprise.physics.Pair"; }
};
REPRISE_FIELDS(Pair, a, b);

/// A resource: the pairs that have begun to touch and not yet ended, in order. Jolt's own list would not do: it forgets
/// a pair that falls asleep, and is lost with a snapshot that cannot be used.
struct Touches {
    Vector<Pair> contacts;
    Vector<Pair> overlaps; ///< The sensor comes first.

    static std::string reprise_name() { return "reprise.physics.Touches"; }
};
REPRISE_FIELDS(Touches, contacts, overlaps);

/// Compares the pairs that a step finds, in any order and any number of times, with those that were known before it.
class PairTracker {
public:
    void start(const Vector<Pair>& known);
    /// Whether the pair was known. If not, the caller must `add` it.
    [[nodiscard]] bool find_again(Pair pair);
    void add(const ContactBegan& contact) { begun.push_back(contact); }

    /// Sorts `begun`, and lists in `ended` the known pairs that were not found although the step looked for them.
    void finish(const std::function<bool(Pair)>& was_examined);
    [[nodiscard]] bool changed() const { return !begun.empty() || !ended.empty(); }
    /// Writes the pairs that touch after the step.
    void store(Vector<Pair>& known);

    std::vector<ContactBegan> begun;
    std::vector<Pair> ended;

private:
    std::span<const Pair> known_;
    std::vector<std::uint8_t> lasts_; ///< For each known pair.
    std::vector<Pair> merged_;
};

} // namespace reprise::physics
