#pragma once

#include <reprise/core/hash.hpp>
#include <reprise/core/random.hpp>
#include <reprise/input.hpp>

namespace reprise::input {

/// Uses a list that loaded in every way, on a pad drawn from `seed`, and aborts if a promise is broken.
inline void exercise(const CommandList& commands, std::string_view seed) {
    const std::string json = to_json(commands.source());
    const Result<CommandList> again = CommandList::parse(json);
    REPRISE_EXPECTS(again && again->disassemble() == commands.disassemble(), "its JSON must load as the same list");

    RandomGenerator random(hash_bytes(seed));
    Reader reader;
    std::vector<PadRun> trace;
    PadRun run{1};
    for (int tick = 0; tick < 48; ++tick) {
        run.pad.bits ^= static_cast<std::uint32_t>(random.next() & random.next() & 0x3FFU);
        run.facing = random.below(8) == 0 ? Facing::left : Facing::right;
        run.frozen = random.below(4) == 0;
        trace.push_back(run);
        reader.update(commands, run.pad, run.facing, run.frozen);
        if (random.below(4) == 0)
            reader.take(commands);
    }
    const Result<Reader> loaded = Reader::load(reader.save(commands), *again);
    REPRISE_EXPECTS(loaded && *loaded == reader, "a reader must load as it was saved");
    if (commands.size() > 0)
        REPRISE_EXPECTS(!explain(commands, trace, 0).empty(), "there is always an explanation");
}

} // namespace reprise::input
