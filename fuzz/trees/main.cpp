#include <reprise/actor.hpp>
#include <reprise/ai.hpp>
#include <reprise/core/codec.hpp>
#include <reprise/ecs.hpp>

namespace reprise::fuzz_trees {

struct Ring {};
REPRISE_FIELDS(Ring);

struct Bell {
    using Commands = Messages<Ring>;
    using Informs = Messages<Ring>;
    CurrentTick tick;
};
REPRISE_BUNDLE(Bell, tick);

struct Ears {
    using Blackboard = Vec2;
    CurrentTick tick;
};
REPRISE_BUNDLE(Ears, tick);
using Self = ai::Self<Ears>;

struct Work {
    std::uint8_t left = 0;
    ai::Status update(Self) { return left-- == 0 ? ai::Status::success : ai::Status::running; }
    void halt(Self self) const { self.send(Ring{}); }
};
REPRISE_FIELDS(Work, left);

struct Belfry {
    Entities entities;
    actor::Possession possession;

    void initialize() {
        const Entity bell = entities.create(actor::Actor{}, fsm::Machine(Ref<fsm::InstructionSet>("bell")),
                                            ai::Agent(Ref<ai::Tree>("tree")), Vec2{});
        possession.attach(bell, bell);
    }
};
REPRISE_SYSTEM(Belfry, entities, possession);

Content bell_content() {
    fsm::Builder<actor::Self<Bell>> states;
    states.state("hanging").on<Ring>("hanging");
    states.default_transition([](actor::Self<Bell> self) { self.inform(Ring{}); });
    Content content;
    states.add_to(content, "bell").value();
    return content;
}

} // namespace reprise::fuzz_trees

// Reads the bytes as a tree. If it loads, it must pass `check` too, and its agent must survive its stored form.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace reprise;
    using namespace reprise::fuzz_trees;
    const std::string_view text(reinterpret_cast<const char*>(data), size);
    Content content = bell_content();
    const bool passes = Json::parse(text).and_then([](const Json& json) { return ai::Tree::check(json); }).has_value();
    if (!ai::Builder<Self>().action_types<Work>().add_to(content, "tree", text))
        return 0;
    REPRISE_EXPECTS(passes, "a tree that loads passes the check");

    const Schedule schedule = Schedule().add<Belfry, ai::Controllers<Ears>, actor::System<Bell>>();
    for (World world = World::create(schedule, {.content = content}).value(); world.tick() < 12; world.step())
        world.each<ai::Agent>([&](Entity, const ai::Agent& agent) {
            const Result<ai::Agent> copy = decode<ai::Agent>(encode(agent, content), content);
            REPRISE_EXPECTS(copy && digest(*copy, content) == digest(agent, content), "an agent can be saved");
        });
    return 0;
}
