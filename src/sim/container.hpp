#pragma once

#include "sim/internal/files.hpp"

// The envelope of saves and replays: a preamble, then checksummed chunks. docs/formats.md has the layout.
namespace reprise::detail {

enum class ChunkKind : char { header = 'H', state = 'S', ticks = 'T' };

struct Chunk {
    ChunkKind kind;
    std::string_view payload;
};

/// Each chunk ends with a hash that continues from the previous chunk's, so a reader notices a chunk that is damaged,
/// missing or out of order.
class ChunkWriter {
public:
    static constexpr long length_offset = 12;

    /// What a file starts with. Its length is 0, which stands for "still being written".
    [[nodiscard]] std::string preamble(FileKind kind);
    [[nodiscard]] std::string chunk(ChunkKind kind, std::string_view payload);
    /// What to write at `length_offset` to finish the file.
    [[nodiscard]] std::string length() const;

private:
    std::uint64_t chain_ = 0;
    std::uint64_t length_ = 0;
};

struct ChunkFile {
    std::vector<Chunk> chunks;
    std::uint32_t version = 0;
    bool finished = true;
};

/// Checks the envelope. Only an unfinished replay may end within a chunk.
[[nodiscard]] Result<ChunkFile> read_chunks(FileKind kind, std::string_view bytes);

/// For a file whose checksums hold but whose content makes no sense.
[[nodiscard]] Failure malformed(std::string_view cause);

} // namespace reprise::detail
