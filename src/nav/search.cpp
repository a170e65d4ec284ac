#include "nav/search.hpp"

#include <algorithm>

namespace reprise::nav::detail {

std::uint64_t Search::key_of(const Network& network, const Closure& closure, std::span<const Node> sources, Node goal) {
    using reprise::detail::combine;
    std::uint64_t key = combine(combine(network.hash(), closure.hash), goal);
    for (const Node source : sources)
        key = combine(key, source);
    return key;
}

void Search::begin(const std::shared_ptr<const Network>& network, const Closure& closure, std::span<const Node> sources,
                   Node goal) {
    if (++round_ == 0) {
        visits_.clear();
        round_ = 1;
    }
    visits_.resize(std::max(visits_.size(), network->node_count()));
    heap_.clear();
    heap_.reserve(network->node_count());
    closure_.areas.reserve(closure.areas.capacity());
    closure_ = closure;
    network_ = network;
    goal_ = goal;
    key_ = key_of(*network, closure, sources, goal);
    expansions_ = 0;
    for (const Node source : sources)
        offer(source, 0, no_node, [] { return std::int64_t{0}; });
}

bool Search::completes_within(std::int64_t limit) {
    while (!heap_.empty() && expansions_ < limit) {
        ++expansions_;
        if (const Node node = take_best(); node == goal_)
            heap_.clear();
        else
            network_->expand(node, *this);
    }
    return heap_.empty() && expansions_ <= limit;
}

void Search::put(std::size_t place, const Candidate& candidate) {
    heap_[place] = candidate;
    visits_[candidate.node].place = static_cast<std::uint32_t>(place);
}

void Search::open(const Candidate& candidate, std::uint32_t way) {
    std::size_t place = has_reached(candidate.node) ? visits_[candidate.node].place : not_open;
    if (place == not_open) {
        place = heap_.size();
        heap_.emplace_back();
    }
    visits_[candidate.node] = {candidate.cost, way, round_};
    for (; place > 0 && candidate.precedes(heap_[(place - 1) / 2]); place = (place - 1) / 2)
        put(place, heap_[(place - 1) / 2]);
    put(place, candidate);
}

Node Search::take_best() {
    const Node best = heap_.front().node;
    const Candidate last = heap_.back();
    heap_.pop_back();
    std::size_t place = 0;
    for (std::size_t child = 1; child < heap_.size(); child = 2 * place + 1) {
        if (child + 1 < heap_.size() && heap_[child + 1].precedes(heap_[child]))
            ++child;
        if (!heap_[child].precedes(last))
            break;
        put(place, heap_[child]);
        place = child;
    }
    if (!heap_.empty())
        put(place, last);
    visits_[best].place = not_open;
    return best;
}

} // namespace reprise::nav::detail
