#include <reprise/script/move_to.hpp>

#include <reprise/ecs/components.hpp>
#include <reprise/nav/seeker.hpp>

// It is added as a game's node is, so that games without it keep their catalogues and gain no component.
namespace reprise::script {
namespace travel {

struct MoveTo {
    using Access = Write<nav::Seeker>;

    Vec2 to;
    Fixed within;
    std::uint32_t order = 0; ///< The seeker's count of orders after this one.

    void begin(Node& node, const Access& seekers) {
        nav::Seeker& seeker = seekers[node.entity()]; // If there is none, that is a fault.
        seeker.go_to(to, within);
        order = seeker.orders();
    }

    void update(Node& node, const Access& seekers) const {
        const nav::Seeker* seeker = own_seeker(node, seekers);
        if (seeker != nullptr && seeker->is_under_way())
            return;
        if (seeker != nullptr && seeker->trip() == nav::Trip::arrived)
            return node.finish();
        if (seeker != nullptr && seeker->trip() == nav::Trip::no_path)
            node.pulse("OnNoPath");
        node.abort();
    }

    void end(Node& node, const Access& seekers) const {
        if (const nav::Seeker* seeker = own_seeker(node, seekers); seeker != nullptr && seeker->is_under_way())
            seekers[node.entity()].stop();
    }

    /// The entity's seeker, if this is still its latest order.
    [[nodiscard]] const nav::Seeker* own_seeker(const Node& node, const Access& seekers) const {
        const nav::Seeker* seeker = seekers.read().find(node.entity());
        return seeker != nullptr && seeker->orders() == order ? seeker : nullptr;
    }
};
REPRISE_FIELDS(MoveTo, to, within, order);

} // namespace travel

Library& add_move_to(Library& library) {
    return library.state<travel::MoveTo>(
        {.help = "Sends the entity's seeker to a place, and finishes when it arrives.",
         .properties = {{"to", "The goal, as it is when the state begins."}, {"within", "How near is near enough."}},
         .outputs = {"OnNoPath"}});
}

} // namespace reprise::script
