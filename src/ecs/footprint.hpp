#pragma once

#include <optional>

#include "ecs/channel.hpp"

namespace reprise::detail {

/// One thing that a system's field can touch.
struct Use {
    /// Those that explain a conflict best come first.
    enum class Of : std::uint8_t { data, queue, scratch, entities, everything };

    Of of = Of::data;
    const void* thing = nullptr;
    Access access = Access::read;
    std::string name;  ///< Of the data or the queue.
    std::string field; ///< Such as `Killer.living`.
};

/// What a system's own fields and reactions declare.
struct Declared {
    struct Emission {
        const Channel* channel;
        std::string field;
    };

    std::vector<Use> uses;
    std::vector<Emission> emissions;
    bool has_parallel_loop = false;
};

/// All that a system's turn can touch: through its own fields, the queues of the messages that it can set off, and the
/// fields of the systems that react to those.
class Footprint {
public:
    Footprint(WorldCore& world, std::size_t system);

    /// Whether it can leave structural changes to apply.
    [[nodiscard]] bool restructures() const { return restructures_; }
    /// Why the two cannot overlap, if they cannot.
    [[nodiscard]] std::optional<std::string> conflict_with(const Footprint& other) const;

private:
    struct Reached {
        Use use;
        std::string route; ///< The messages that lead to it, if any.
    };
    struct Visit {
        std::size_t system;
        std::string route;
    };

    void reach(const Use& use, const std::string& route);
    void follow(const Channel& channel, const std::string& field, const std::string& route, std::vector<Visit>& visits);

    std::vector<Reached> reached_; ///< Each thing once.
    bool restructures_ = false;
};

} // namespace reprise::detail
