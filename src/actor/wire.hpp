#pragma once

#include <reprise/actor/remote.hpp>

// A command's fields as a `RemoteCommand` carries them. Each number is an entry: a 4-byte hash of its path, a length,
// and that many little-endian bytes. Neither direction allocates, unless a field has a stored form.
namespace reprise::actor::detail {

using Wire = decltype(RemoteCommand::fields);

/// False if they do not fit.
[[nodiscard]] bool write_wire(const Type& type, const void* value, Wire& wire);
/// A field that `wire` lacks keeps its default. Any bytes are safe to pass.
[[nodiscard]] Result<Payload> read_wire(const Type& type, const Wire& wire, const Content& content);

} // namespace reprise::actor::detail
