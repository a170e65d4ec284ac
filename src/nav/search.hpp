#pragma once

#include "nav/network.hpp"

namespace reprise::nav::detail {

/// A* that can pause. With no goal it is Dijkstra's algorithm, and visits all that it can reach.
///
/// The next node to be expanded is the one with the lowest cost plus estimate; of equals, the one with the highest cost
/// so far, which is the nearest to the goal; and of those, the one with the lowest number. A node keeps the first of
/// equally cheap ways to it. So the result, and the number of expansions that it takes, follow from the question alone,
/// wherever the search paused and whichever questions came before.
class Search {
public:
    /// Names a question.
    [[nodiscard]] static std::uint64_t key_of(const Network& network, const Closure& closure,
                                              std::span<const Node> sources, Node goal);

    void begin(const std::shared_ptr<const Network>& network, const Closure& closure, std::span<const Node> sources,
               Node goal);
    /// Goes on until it has made `limit` expansions since it began. Says whether it needs no more than that, which is
    /// false even for a search that is complete, if it took more.
    bool completes_within(std::int64_t limit);

    [[nodiscard]] bool answers(std::uint64_t key) const { return network_ != nullptr && key_ == key; }
    [[nodiscard]] std::uint64_t key() const { return key_; }
    [[nodiscard]] std::int64_t expansions() const { return expansions_; }
    [[nodiscard]] const Network& network() const { return *network_; }
    [[nodiscard]] const Closure& closure() const { return closure_; }
    [[nodiscard]] Node goal() const { return goal_; }

    [[nodiscard]] bool has_reached(Node node) const { return visits_[node].round == round_; }
    [[nodiscard]] std::int64_t cost(Node node) const { return visits_[node].cost; }
    /// What the network said of the step that led to the node, or `no_node` for a source.
    [[nodiscard]] std::uint32_t via(Node node) const { return visits_[node].via; }

    /// Tells of a way to `node`. `estimate()` is at most the cost from there to the goal.
    template <class Estimate>
    void offer(Node node, std::int64_t way_cost, std::uint32_t way, Estimate estimate) {
        if (!has_reached(node) || way_cost < cost(node))
            open({way_cost + (goal_ != no_node ? estimate() : 0), way_cost, node}, way);
    }

private:
    static constexpr std::uint32_t not_open = UINT32_MAX;

    struct Visit {
        std::int64_t cost = 0;
        std::uint32_t via = no_node;
        std::uint32_t round = 0;        ///< The rest is valid if this is `round_`, so a new search clears nothing.
        std::uint32_t place = not_open; ///< In the heap.
    };
    struct Candidate {
        std::int64_t total = 0;
        std::int64_t cost = 0;
        Node node = 0;

        [[nodiscard]] bool precedes(const Candidate& other) const {
            return total != other.total ? total < other.total
                                        : (cost != other.cost ? cost > other.cost : node < other.node);
        }
    };

    void open(const Candidate& candidate, std::uint32_t way);
    [[nodiscard]] Node take_best();
    void put(std::size_t place, const Candidate& candidate);

    std::shared_ptr<const Network> network_;
    Closure closure_;
    Node goal_ = no_node;
    std::uint64_t key_ = 0;
    std::int64_t expansions_ = 0;
    std::uint32_t round_ = 0;
    std::vector<Visit> visits_;
    std::vector<Candidate> heap_; ///< Holds a node at most once, so it never outgrows what `begin` reserves.
};

} // namespace reprise::nav::detail
