// Whatever a save holds, the game that `reprise new` makes refuses it or plays on.
#define main template_main // NOLINT(readability-identifier-naming)
#include "main.cpp"        // NOLINT(bugprone-suspicious-include)
#undef main

#include <random>

#include <gtest/gtest.h>

#include "core/internal/bytes.hpp"
#include "sim/container.hpp"

namespace crafted_save_test {

/// Does all that a window and the debugger do with a world.
void play_on(const harness::Program& program, World& world, int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
        static_cast<void>(program.summary(world));
        static_cast<void>(program.debug_shapes(world));
        TickInput input = world.blank_input();
        for (int player = 0; player < world.players(); ++player)
            program.bot(world, player, input);
        world.step(input);
    }
}

/// The file with another payload in one chunk, and checksums that fit.
std::string resealed(const detail::ChunkFile& file, std::size_t changed, std::string_view payload) {
    detail::ChunkWriter writer;
    std::string bytes = writer.preamble(detail::FileKind::save);
    for (std::size_t index = 0; index < file.chunks.size(); ++index)
        bytes += writer.chunk(file.chunks[index].kind, index == changed ? payload : file.chunks[index].payload);
    const std::string length = writer.length();
    return bytes.replace(detail::ChunkWriter::length_offset, length.size(), length);
}

/// Other payloads: with another byte at `at`, and with other numbers in place of the one that starts there.
std::vector<std::string> variants_at(std::string_view payload, std::size_t at, std::mt19937_64& random) {
    std::vector<std::string> variants{std::string(payload)};
    variants[0][at] = static_cast<char>(payload[at] ^ static_cast<char>(1 + random() % 127));
    detail::ByteReader reader(payload.substr(at));
    const std::uint64_t old = reader.number();
    // Signed numbers are stored with their sign in the lowest bit, so the second is the largest int.
    for (const std::uint64_t value : {old + 2, std::uint64_t{0xFFFF'FFFE}, std::uint64_t{random()} >> 1U}) {
        detail::ByteWriter writer{std::string(payload.substr(0, at))};
        writer.number(value);
        variants.push_back(writer.bytes + std::string(reader.rest()));
    }
    return variants;
}

/// Whether the byte is well within a name, whose change only makes the name unknown.
bool is_in_name(std::string_view payload, std::size_t at) {
    const std::string_view around = payload.substr(at - std::min<std::size_t>(at, 2), 3);
    return std::all_of(around.begin(), around.end(), [](char byte) { return byte >= 'a' && byte <= 'z'; });
}

struct Tally {
    int played = 0;
    int refused = 0;
};

Tally try_every_value(const harness::Program& program) {
    const LoadOptions options{load_content(TEMPLATE_CONTENT).value()};
    World world = World::create(program.game.schedule, {2, 1, {}, options.content}).value();
    // It stops just before a runner takes a coin, so that a changed score or worth comes into use.
    for (bool has_scored = false; !has_scored;) {
        World ahead = world.clone();
        play_on(program, ahead, 2);
        ahead.each<Runner>([&](Entity, const Runner& runner) { has_scored = has_scored || runner.score != 0; });
        play_on(program, world, has_scored ? 0 : 1);
    }
    const std::string original = save(program.game, world);
    const detail::ChunkFile file = detail::read_chunks(detail::FileKind::save, original).value();
    std::mt19937_64 random(16);
    Tally tally;
    for (std::size_t chunk = 0; chunk < file.chunks.size(); ++chunk) {
        const std::string_view payload = file.chunks[chunk].payload;
        for (std::size_t at = 0; at < payload.size(); ++at) {
            if (is_in_name(payload, at))
                continue;
            for (const std::string& variant : variants_at(payload, at, random)) {
                Result<Loaded> loaded = load(program.game, resealed(file, chunk, variant), options);
                ++(loaded ? tally.played : tally.refused);
                if (loaded)
                    play_on(program, loaded->world, 3);
            }
        }
    }
    return tally;
}

TEST(CraftedSave, IsRefusedOrPlaysOn) {
    const Tally tally = try_every_value(make_program());
    EXPECT_GT(tally.played, 50);
    EXPECT_GT(tally.refused, 50);
}

TEST(CraftedSave, WouldCrashTheGameWithoutItsCheck) {
    harness::Program program = make_program();
    program.game.check = nullptr;
    EXPECT_THROW(try_every_value(program), std::out_of_range);
}

} // namespace crafted_save_test
