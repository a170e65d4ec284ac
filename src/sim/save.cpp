#include "ecs/internal/snapshot.hpp"
#include "sim/container.hpp"
#include "sim/file_header.hpp"

namespace reprise {

std::string save(const Game& game, const World& world) {
    using namespace detail;
    ChunkWriter writer;
    std::string bytes = writer.preamble(FileKind::save);
    bytes += writer.chunk(ChunkKind::header, write_header(game, world));
    bytes += writer.chunk(ChunkKind::state, write_snapshot(world));
    const std::string length = writer.length();
    return bytes.replace(ChunkWriter::length_offset, length.size(), length);
}

Result<Loaded> load(const Game& game, std::string_view bytes, const LoadOptions& options) {
    using namespace detail;
    const Result<ChunkFile> file = read_chunks(FileKind::save, bytes);
    REPRISE_TRY(file);
    std::vector<Diagnostic> warnings;
    const Result<FileHeader> header = read_header(game, file->chunks[0].payload, options, warnings);
    REPRISE_TRY(header);
    Result<World> world = load_state(game, *header, file->chunks[1].payload, options, &warnings);
    REPRISE_TRY(world);
    return Loaded{std::move(*world), std::move(warnings)};
}

} // namespace reprise
