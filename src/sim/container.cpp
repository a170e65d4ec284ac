#include "sim/container.hpp"

#include <reprise/core/hash.hpp>

#include "core/internal/bytes.hpp"
#include "core/internal/format.hpp"

namespace reprise::detail {
namespace {

constexpr std::uint32_t container_version = 2;
constexpr std::size_t preamble_size = 20;

std::string_view magic_of(FileKind kind) {
    return kind == FileKind::save ? "RPRSSAVE" : "RPRSPLAY";
}

std::string_view noun_of(FileKind kind) {
    return kind == FileKind::save ? "save" : "replay";
}

// Gives the file without its chunks.
Result<ChunkFile> read_preamble(FileKind kind, std::string_view bytes) {
    const std::optional<FileKind> found = kind_of_file(bytes);
    if (bytes.empty())
        return fail("the file is empty");
    if (found && found != kind)
        return fail(format("this is a {}, not a {}", noun_of(*found), noun_of(kind)));
    if (!found && !magic_of(kind).starts_with(bytes))
        return fail(format("this is no Reprise {}", noun_of(kind)));
    if (bytes.size() < preamble_size)
        return fail(format("the {} is truncated: it has only {} bytes", noun_of(kind), bytes.size()));

    std::uint32_t version = 0;
    std::memcpy(&version, bytes.data() + magic_of(kind).size(), sizeof version);
    if (version > container_version)
        return fail(format("the {} has format version {}, from a newer Reprise; this one reads up to version {}",
                           noun_of(kind), version, container_version));
    const std::uint64_t length = ByteReader(bytes.substr(ChunkWriter::length_offset)).word();
    if (version == 0 || (length == 0 && kind == FileKind::save))
        return fail(format("the {} is corrupt: its first bytes are damaged", noun_of(kind)));
    if (length > bytes.size())
        return fail(format("the {} is truncated: it has {} of {} bytes", noun_of(kind), bytes.size(), length));
    if (length != 0 && length < bytes.size())
        return fail(format("the {} is corrupt: it has {} bytes, not {}", noun_of(kind), bytes.size(), length));
    return ChunkFile{.version = version, .finished = length != 0};
}

} // namespace

std::string ChunkWriter::preamble(FileKind kind) {
    std::string bytes(magic_of(kind));
    bytes.append(reinterpret_cast<const char*>(&container_version), sizeof container_version);
    chain_ = hash_bytes(bytes);
    bytes += length();
    length_ = bytes.size();
    return bytes;
}

std::string ChunkWriter::chunk(ChunkKind kind, std::string_view payload) {
    ByteWriter writer{std::string(1, static_cast<char>(kind))};
    writer.text(payload);
    chain_ = hash_bytes(writer.bytes, chain_);
    writer.word(chain_);
    length_ += writer.bytes.size();
    return std::move(writer.bytes);
}

std::string ChunkWriter::length() const {
    ByteWriter writer;
    writer.word(length_);
    return writer.bytes;
}

std::optional<FileKind> kind_of_file(std::string_view bytes) {
    for (const FileKind kind : {FileKind::save, FileKind::replay})
        if (bytes.starts_with(magic_of(kind)))
            return kind;
    return {};
}

Result<ChunkFile> read_chunks(FileKind kind, std::string_view bytes) {
    Result<ChunkFile> preamble = read_preamble(kind, bytes);
    REPRISE_TRY(preamble);
    ChunkFile file = std::move(*preamble);
    std::uint64_t chain = hash_bytes(bytes.substr(0, ChunkWriter::length_offset));
    for (ByteReader reader(bytes.substr(preamble_size)); !reader.rest().empty();) {
        const std::string_view start = reader.rest();
        const Chunk chunk{static_cast<ChunkKind>(reader.take(1)[0]), reader.text()};
        chain = hash_bytes(start.substr(0, start.size() - reader.rest().size()), chain);
        const bool matches = reader.word() == chain;
        if (!reader.ok() && !file.finished)
            break;
        if (!reader.ok() || !matches)
            return fail(format("the {} is corrupt: the checksum fails for the part that starts at byte {}",
                               noun_of(kind), bytes.size() - start.size()));
        file.chunks.push_back(chunk);
    }
    if (file.chunks.size() < 2 || file.chunks[0].kind != ChunkKind::header || file.chunks[1].kind != ChunkKind::state)
        return fail(format("the {} is truncated: it has no starting state", noun_of(kind)));
    return file;
}

Failure malformed(std::string_view cause) {
    return fail(format("the file is corrupt: {}", cause));
}

} // namespace reprise::detail
