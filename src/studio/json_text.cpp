#include "studio/json_text.hpp"

namespace reprise::studio {

std::string json_object(std::initializer_list<std::pair<std::string_view, std::string_view>> members) {
    std::string text = "{";
    for (const auto& [key, value] : members)
        text.append(text.size() == 1 ? "" : ",").append(json_quote(key)).append(":").append(value);
    return text + "}";
}

std::string diagnostics_json(std::span<const Diagnostic> diagnostics) {
    return json_array(diagnostics, [](const Diagnostic& diagnostic) {
        return json_object({{"message", json_quote(diagnostic.message)},
                            {"file", json_quote(diagnostic.location.file)},
                            {"line", std::to_string(diagnostic.location.line)},
                            {"column", std::to_string(diagnostic.location.column)},
                            {"severity", json_quote(diagnostic.severity == Severity::error ? "error" : "warning")}});
    });
}

} // namespace reprise::studio
