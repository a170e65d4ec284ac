#pragma once

#include "netplay/messages.hpp"

namespace reprise::netplay::detail {

/// What a machine says of its library, game and content. Fails if the game's schedule does.
[[nodiscard]] Result<message::Join> identify(const Options& options);

/// What differs between a guest and its host, in words for the guest; empty if nothing does.
[[nodiscard]] std::string mismatch(const message::Join& guest, const message::Join& host, const Content& content);

} // namespace reprise::netplay::detail
