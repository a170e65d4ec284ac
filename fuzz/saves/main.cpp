#include "file_support/samples.hpp"

using namespace reprise;

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t max_size,
                                               unsigned seed) {
    static const std::string sample = samples::saved_game();
    return samples::mutate(sample, data, size, max_size, seed);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const Game game = beacons::game();
    static const LoadOptions options{beacons::content(), 8, true};
    const std::string_view bytes(reinterpret_cast<const char*>(data), size);
    static_cast<void>(load(game, bytes, options));
    Result<Loaded> loaded = load(game, samples::resealed(detail::FileKind::save, bytes), options);
    if (!loaded)
        return 0;

    World& world = loaded->world;
    const std::uint64_t digest = world.digest();
    const Result<Loaded> again = load(game, save(game, world), options);
    REPRISE_EXPECTS(again && again->world.digest() == digest && again->world.checksum() == world.checksum(),
                    "what loads must save and load the same");
    if (world.players() < 2)
        return 0;
    samples::play(world, 4, [&](const TickInput&) { static_cast<void>(world.poll_views()); });
    REPRISE_EXPECTS(world.rewind(world.oldest_tick()) && world.digest() == digest, "what loads must rewind");
    return 0;
}
