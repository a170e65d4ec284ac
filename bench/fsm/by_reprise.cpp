#include <reprise/fsm.hpp>

#include "guards.hpp"

namespace reprise::bench {

REPRISE_FIELDS(Guard, x, y, energy, alertness, dice);

namespace {

struct Watch {
    Write<Guard> guards;
};
REPRISE_BUNDLE(Watch, guards);
using Self = fsm::Self<Watch>;

/// Creates the guards, and before their first tick sends each to its state.
struct Muster {
    Immutable<std::vector<Recruit>> recruits;
    Entities entities;
    CurrentTick tick;
    Group<Entity, Read<Guard>> all;
    fsm::Machines<Self> machines;

    void initialize() {
        for (const Recruit& recruit : *recruits)
            entities.create(fsm::Machine(Ref<fsm::InstructionSet>("guard")), recruit.guard);
    }
    void run() {
        constexpr std::array<std::string_view, 3> names{"idle", "patrol", "chase"};
        if (*tick == 0)
            for (const auto [entity, guard] : all)
                machines.transit(entity, names[static_cast<std::size_t>((*recruits)[entity.index].duty)]);
    }
};
REPRISE_SYSTEM(Muster, recruits, entities, tick, all, machines);

World make_world(const std::vector<Recruit>& recruits) {
    fsm::Builder<Self> states;
    states.state("idle", [](Self self) { self.get<Guard>().doze(); }).on<fsm::Timeout>("patrol");
    states.state("patrol", [](Self self) { self.get<Guard>().walk(); }).on<fsm::Timeout>("chase");
    states.state("chase", [](Self self) { self.get<Guard>().run(); }).on<fsm::Timeout>("idle");
    states.default_transition([](Self self) { self.set_timeout(self.get<Guard>().next_timeout()); });
    Content content;
    states.add_to(content, "guard").value();
    content.add("recruits", recruits, "never saved").value();
    return World::create(Schedule().add<Muster, fsm::System<Watch>>(), {.content = content}).value();
}

class ByReprise final : public Contestant {
public:
    explicit ByReprise(const std::vector<Recruit>& recruits) : world_(make_world(recruits)) {}

    void tick() override { world_.step(); }

    [[nodiscard]] std::vector<Guard> guards() const override {
        std::vector<Guard> all;
        world_.each<Guard>([&](Entity, const Guard& guard) { all.push_back(guard); });
        return all;
    }

private:
    World world_;
};

} // namespace

std::unique_ptr<Contestant> by_reprise(const std::vector<Recruit>& recruits) {
    return std::make_unique<ByReprise>(recruits);
}

} // namespace reprise::bench
