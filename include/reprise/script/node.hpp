#pragma once

#include <reprise/script/values.hpp>

namespace reprise::script {
namespace detail {
class GameNode;
}

/// What the editor and `reprise check` are told of a game's node.
struct NodeInfo {
    /// A field of the node's structure that a graph may give.
    struct Property {
        std::string name;
        std::string help;
    };

    std::string help;
    /// A state's other fields are its data. If an action lists no properties, all its fields are properties.
    std::vector<Property> properties;
    /// Its outputs, besides those of every state. If an action lists none, it has `Out`, which is pulsed after it.
    std::vector<std::string> outputs;
};

/// The properties of an action that has none.
struct NoProperties {
    static std::string reprise_name() { return "reprise.NoProperties"; }
};
REPRISE_FIELDS(NoProperties);

/// What a game's node sees of its graph. Calls take effect when the node's function returns, pulses first. Calls
/// from `end` are ignored.
class Node {
public:
    /// The most pulses that one call may request. Further ones are dropped, and that is a fault.
    static constexpr std::size_t max_pulses = 16;

    /// The entity that runs the graph.
    [[nodiscard]] Entity entity() const { return entity_; }
    /// That entity's clock.
    [[nodiscard]] Tick clock() const { return clock_; }

    /// Pulses one of the node's own outputs. An unknown one is a fault.
    void pulse(Port output) {
        if (pulse_count_++ < max_pulses)
            pulses_[pulse_count_ - 1] = output.id();
    }
    /// Ends the state, which pulses `OnFinished`.
    void finish() { request_ = Request::finish; }
    /// Ends the state, which pulses `OnAborted`.
    void abort() { request_ = Request::abort; }
    /// Delays the state's next `update` until `ticks` ticks from now. The state costs nothing until then.
    void sleep(Tick ticks) { sleep_ = ticks; }

private:
    friend class detail::GameNode;
    enum class Request : std::uint8_t { none, finish, abort };

    Node(Entity entity, Tick clock) : entity_(entity), clock_(clock) {}

    Entity entity_;
    Tick clock_;
    Tick sleep_ = 1;
    Request request_ = Request::none;
    std::size_t pulse_count_ = 0;
    std::array<std::uint64_t, max_pulses> pulses_{};
};

} // namespace reprise::script
