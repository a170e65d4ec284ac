#pragma once

#include "core/internal/bytes.hpp"
#include "sim/container.hpp"

namespace format_1 {
using namespace reprise;

/// The same replay as version 1 of the format has it, without field hashes.
inline std::string in_format_1(const std::string& replay) {
    detail::ByteWriter file{std::string("RPRSPLAY\1\0\0\0", 12)};
    std::uint64_t chain = hash_bytes(file.bytes);
    file.word(0);
    const detail::ChunkFile read = must(detail::read_chunks(detail::FileKind::replay, replay));
    for (const detail::Chunk& chunk : read.chunks) {
        detail::ByteWriter payload;
        detail::ByteReader in(chunk.payload);
        if (chunk.kind == detail::ChunkKind::ticks) {
            payload.number(in.number());
            payload.word(in.word());
            in.text();
        }
        detail::ByteWriter framed{std::string(1, static_cast<char>(chunk.kind))};
        framed.text(payload.bytes.append(in.rest()));
        framed.word(chain = hash_bytes(framed.bytes, chain));
        file.bytes += framed.bytes;
    }
    detail::ByteWriter length;
    length.word(file.bytes.size());
    return file.bytes.replace(detail::ChunkWriter::length_offset, length.bytes.size(), length.bytes);
}

} // namespace format_1
