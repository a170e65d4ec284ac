#pragma once

#include <span>
#include <string_view>

namespace reprise::studio {

/// The web app that the build embeds, in pieces that every compiler accepts. All are empty if it was not built.
struct EmbeddedPage {
    std::span<const std::string_view> script;
    std::span<const std::string_view> style;
    std::string_view why_missing;
};

extern const EmbeddedPage embedded_page;

} // namespace reprise::studio
