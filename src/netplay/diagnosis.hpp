#pragma once

#include "netplay/messages.hpp"

namespace reprise::netplay::detail {

/// A guest's checksums of all that it can still rewind to.
[[nodiscard]] message::Checksums list_checksums(const Timeline& timeline, std::uint32_t epoch);

/// The host's answer: where they part, and its state there. Nothing if they do not.
[[nodiscard]] std::optional<message::Dump> find_divergence(const message::Checksums& guest, Timeline& timeline);

/// Names the first difference between the two states, and writes them to the options' folder.
[[nodiscard]] Result<> compare_states(const Options& options, std::string_view host, std::string_view guest,
                                      Desync& desync);

/// The report for people.
[[nodiscard]] std::string report_of(const Desync& desync);

} // namespace reprise::netplay::detail
