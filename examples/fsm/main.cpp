// A door on its own, outside any world: a guard, a transition function, a timeout, and its diagram.
#include <cstdio>

#include <reprise/fsm.hpp>

using namespace reprise;

struct Knock {
    int times = 0;
};
REPRISE_FIELDS(Knock, times);

struct Door {
    using Events = Messages<Knock>;
    int visitors = 0;
};
using Self = fsm::Self<Door>;

int main() {
    fsm::Builder<Self> states;
    states.state("shut").on<Knock>("open", [](Self, Knock knock) { return knock.times == 3; });
    states.state("open", [](Self self) { std::printf("open for %d\n", self.elapsed()); }).timeout(3, "shut");
    states.transition("shut", "open", [](Self self) { std::printf("visitor %d\n", ++self->visitors); });

    Content content;
    const Ref<fsm::InstructionSet> instructions = must(states.add_to(content, "door"));

    Door door;
    fsm::Standalone machine(content, instructions, door);
    for (const int times : {2, 3})
        std::printf("%d knocks: %s\n", times, machine.deliver(Knock{times}) ? "heard" : "ignored");
    while (machine.in("open"))
        machine.act();
    std::printf("%s", content[instructions].to_mermaid().c_str());
}
