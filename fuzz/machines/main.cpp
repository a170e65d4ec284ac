#include <reprise/actor.hpp>
#include <reprise/core/codec.hpp>

namespace reprise::fuzz_machines {

struct Poke {
    int strength = 0;
};
REPRISE_FIELDS(Poke, strength);

struct Context {
    using Events = Messages<Poke>;
};
using Self = fsm::Self<Context>;

struct Count {
    bool odd = false;
    std::array<std::uint16_t, 2> counts{};

    void enter(Self self) const { self.set_timeout(counts[1]); }
    void update(Self) { odd = ++counts[0] % 2 != 0; }
};
REPRISE_FIELDS(Count, odd, counts);

struct Older {
    Tick than = 0;
    bool operator()(Self self) const { return self.elapsed() > than; }
};
REPRISE_FIELDS(Older, than);

struct Detour {
    std::string via;
    void operator()(Self self) const { self.push(via); }
};
REPRISE_FIELDS(Detour, via);

/// Runs a machine, which must come back from its stored form on every tick.
void exercise(const Content& content, Ref<fsm::InstructionSet> instructions) {
    Context context;
    fsm::Standalone machine(content, instructions, context);
    for (int tick = 0; tick < 12; ++tick) {
        if (tick % 3 == 1)
            machine.deliver(Poke{tick});
        machine.act();
        const std::string bytes = encode(machine.machine(), content);
        const Result<fsm::Machine> copy = decode<fsm::Machine>(bytes, content);
        REPRISE_EXPECTS(copy && encode(*copy, content) == bytes, "a machine survives its stored form");
    }
    static_cast<void>(content[instructions].to_mermaid() + content[instructions].to_dot());
}

} // namespace reprise::fuzz_machines

// Reads the bytes as a machine, a timeline, a catalogue and a typed command.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace reprise;
    using namespace reprise::fuzz_machines;
    const std::string_view text(reinterpret_cast<const char*>(data), size);
    fsm::Builder<Self> types;
    types.state_types<Count>().guard_types<Older>().effect_types<Detour>();
    Content content;
    content.add("types", fsm::Catalogue().add<Poke>("commands").add<Poke>("informs")).value();

    if (const auto instructions = types.add_to(content, "machine", text))
        exercise(content, *instructions);
    static_cast<void>(actor::Timeline::add_to(content, "timeline", text));
    static_cast<void>(actor::parse_command(text, fsm::Catalogue::of(content)));
    if (const Result<Json> json = Json::parse(text)) {
        static_cast<void>(fsm::InstructionSet::check(*json).map(&fsm::InstructionSet::to_dot));
        static_cast<void>(fsm::Catalogue::from_json(*json).map(&fsm::Catalogue::to_json));
    }
    return 0;
}
