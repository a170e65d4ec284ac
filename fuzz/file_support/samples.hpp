#pragma once

#include "core/internal/bytes.hpp"
#include "sim/container.hpp"
#include "support/beacons.hpp"

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t max_size);

// What the fuzzers of saves, replays and state transfers share.
namespace samples {

using namespace reprise;

inline World new_world() {
    return World::create(beacons::game().schedule, {2, 7, {}, beacons::content()}).value();
}

/// Simulates `ticks`, and calls `after(input)` after each.
template <class After>
void play(World& world, Tick ticks, After after) {
    RandomGenerator random(1);
    for (TickInput input = world.blank_input(); ticks > 0; --ticks, input.clear_events()) {
        beacons::fidget(random, 0, input);
        input.held<beacons::Controls>(1).fire = ticks % 7 == 1;
        world.step(input);
        after(input);
    }
}

inline std::string saved_game() {
    World world = new_world();
    play(world, 40, [](const TickInput&) {});
    return save(beacons::game(), world);
}

/// Mutates an input, or now and then a valid sample, so that no corpus has to be kept up with the formats.
inline std::size_t mutate(std::string_view sample, std::uint8_t* data, std::size_t size, std::size_t max_size,
                          unsigned seed) {
    if (size < 20 || seed % 100 == 0)
        size = sample.copy(reinterpret_cast<char*>(data), max_size);
    return LLVMFuzzerMutate(data, size, max_size);
}

/// The chunks of a damaged file under checksums that hold, so that the damage reaches the code behind them.
inline std::string resealed(detail::FileKind kind, std::string_view bytes) {
    detail::ChunkWriter writer;
    std::string sealed = writer.preamble(kind);
    detail::ByteReader reader(bytes);
    for (reader.take(sealed.size()); !reader.rest().empty(); reader.word()) {
        const auto chunk = static_cast<detail::ChunkKind>(reader.take(1)[0]);
        const std::uint64_t length = reader.number();
        sealed += writer.chunk(chunk, reader.take(std::min<std::uint64_t>(length, reader.rest().size())));
    }
    return sealed.replace(detail::ChunkWriter::length_offset, writer.length().size(), writer.length());
}

} // namespace samples
