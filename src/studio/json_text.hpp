#pragma once

#include <reprise/core/json.hpp>

// Writes answers. Every value that these take is JSON text already.
namespace reprise::studio {

[[nodiscard]] std::string json_object(std::initializer_list<std::pair<std::string_view, std::string_view>> members);

template <class Items, class Print>
[[nodiscard]] std::string json_array(const Items& items, const Print& print_item) {
    std::string text = "[";
    for (const auto& item : items)
        text.append(text.size() == 1 ? "" : ",").append(print_item(item));
    return text + "]";
}

[[nodiscard]] inline std::string json_bool(bool value) {
    return value ? "true" : "false";
}

/// An array of objects with `message`, `file`, `line`, `column` and `severity`.
[[nodiscard]] std::string diagnostics_json(std::span<const Diagnostic> diagnostics);

} // namespace reprise::studio
