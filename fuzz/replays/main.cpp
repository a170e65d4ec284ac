#include <reprise/core/files.hpp>

#include "file_support/samples.hpp"
#include "support/temporary_folder.hpp"

using namespace reprise;

static std::string recorded_game() {
    const test_support::TemporaryFolder folder;
    World world = samples::new_world();
    Recorder recorder = Recorder::start(beacons::game(), world, folder / "sample", {15, 30}).value();
    samples::play(world, 30, [&](const TickInput& input) { static_cast<void>(recorder.record(input, world)); });
    REPRISE_EXPECTS(recorder.finish(world), "the sample must be recorded");
    return read_file(folder / "sample").value();
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t max_size,
                                               unsigned seed) {
    static const std::string sample = recorded_game();
    return samples::mutate(sample, data, size, max_size, seed);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const Game game = beacons::game();
    static const LoadOptions options{beacons::content(), 4, true};
    const std::string bytes(reinterpret_cast<const char*>(data), size);
    static_cast<void>(Replay::open(game, bytes, options));
    Result<Replay> replay = Replay::open(game, samples::resealed(detail::FileKind::replay, bytes), options);
    if (!replay)
        return 0;
    static_cast<void>(replay->verify());
    for (const Tick tick : {replay->last_tick(), replay->first_tick() + 1})
        if (replay->seek(tick))
            REPRISE_EXPECTS(replay->world().tick() == tick, "a seek must arrive where it was sent");
    return 0;
}
