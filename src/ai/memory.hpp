#pragma once

#include <reprise/ai/agent.hpp>

#include "ai/program.hpp"

namespace reprise::ai::detail {

/// A working copy of what an agent remembers: a `Phase` for each node, then the nodes' values and the actions' data.
///
/// Every byte that is not in use is zero, and the agent's own copy drops the zeros at the end, except within a running
/// action's data. So its bytes follow from its stored form and the program alone, which the checksum relies on.
class Memory {
public:
    Memory(const Agent& agent, const Program& program, std::vector<std::uint64_t>& words)
        : program_(&program), size_(program.memory_size) {
        words.assign((size_ + 7) / 8, 0);
        bytes_ = reinterpret_cast<std::uint8_t*>(words.data());
        std::copy_n(agent.bytes_.data(), std::min(agent.bytes_.size(), size_), bytes_);
    }

    /// Starts to load an agent's memory, which lies apart from its neighbours'.
    static void prefetch(const Agent& agent);

    /// One byte of an agent's memory, without a copy.
    template <class Byte>
    [[nodiscard]] static Byte peek(const Agent& agent, std::size_t at) {
        return static_cast<Byte>(at < agent.bytes_.size() ? agent.bytes_[at] : 0);
    }

    [[nodiscard]] Phase phase(std::uint32_t node) const { return static_cast<Phase>(bytes_[node]); }
    [[nodiscard]] bool runs(std::uint32_t node) const { return phase(node) == Phase::running; }
    void set_phase(std::uint32_t node, Phase to) {
        if (phase(node) != to)
            write_bytes()[node] = static_cast<std::uint8_t>(to);
    }

    [[nodiscard]] Tick value(const Op& op) const {
        Tick number = 0;
        if (op.value_at != 0)
            std::memcpy(&number, bytes_ + op.value_at, sizeof number);
        return number;
    }
    /// Precondition: the node has a value.
    void set_value(const Op& op, Tick number) {
        if (value(op) != number)
            std::memcpy(write_bytes() + op.value_at, &number, sizeof number);
    }

    /// For the slots of actions.
    [[nodiscard]] const std::uint8_t* bytes() const { return bytes_; }
    [[nodiscard]] std::uint8_t* write_bytes() {
        written_ = true;
        return bytes_;
    }
    /// The object that an action's members are called on.
    [[nodiscard]] void* object(const Op& op) {
        return op.data.empty() ? op.leaf.value.get() : op.data.in(write_bytes());
    }

    /// Whether a node's value outlasts its running.
    [[nodiscard]] static bool lasts(const Op& op) {
        return op.kind == NodeKind::cooldown || op.kind == NodeKind::option;
    }
    /// Makes a node idle.
    void forget(std::uint32_t node, const Op& op) {
        set_phase(node, Phase::idle);
        if (op.value_at != 0 && !lasts(op))
            set_value(op, 0);
        if (!op.data.empty())
            op.data.clear(write_bytes());
    }
    void forget_all() { std::memset(write_bytes(), 0, size_); }

    /// Precondition: it was made from this agent.
    [[nodiscard]] bool equals(const Agent& agent) const {
        if (!written_)
            return true;
        const std::span<const std::uint8_t> now = used();
        return std::equal(now.begin(), now.end(), agent.bytes_.begin(), agent.bytes_.end());
    }
    void copy_to(Agent& agent) const {
        agent.bytes_.reserve(size_);
        agent.bytes_.assign(used());
    }

private:
    /// The bytes without the zeros at the end.
    [[nodiscard]] std::span<const std::uint8_t> used() const {
        std::size_t least = 0;
        for (const std::uint32_t node : program_->with_data)
            if (runs(node))
                least = program_->ops[node].data.end();
        std::size_t size = size_;
        while (size != least && bytes_[size - 1] == 0)
            --size;
        return {bytes_, size};
    }

    const Program* program_;
    std::uint8_t* bytes_ = nullptr;
    std::size_t size_;
    bool written_ = false; ///< Spares the comparison on most ticks, on which an agent only goes on waiting.
};

inline void Memory::prefetch([[maybe_unused]] const Agent& agent) {
#ifdef __GNUC__
    __builtin_prefetch(agent.bytes_.data());
    __builtin_prefetch(agent.bytes_.end());
#endif
}

} // namespace reprise::ai::detail
