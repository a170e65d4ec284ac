#pragma once

#include "netplay/messages.hpp"

// Explaining a desync. When a checksum in a packet differs, the guest stops and sends its checksums of all ticks that
// it can still rewind to. The host finds the first that differs from its own, and answers with its saved state at that
// tick. The guest sends its own state in return, and both compare the two to name the first field that differs.
namespace reprise::netplay::detail {

/// A guest's checksums of all that it can still rewind to.
[[nodiscard]] message::Checksums list_checksums(const Timeline& timeline, std::uint32_t epoch);

/// The host's answer: the first tick whose checksums differ, and its state there. Nothing if all are equal.
[[nodiscard]] std::optional<message::Dump> find_divergence(const message::Checksums& guest, Timeline& timeline);

/// Names the first difference between the two states, and writes them to the options' folder.
[[nodiscard]] Result<> compare_states(const Options& options, std::string_view host, std::string_view guest,
                                      Desync& desync);

/// The report for people.
[[nodiscard]] std::string report_of(const Desync& desync);

} // namespace reprise::netplay::detail
