#include <reprise/core/diagnostics.hpp>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <stdexcept>

#include <reprise/core/text.hpp>

#include "core/internal/format.hpp"
#include "core/internal/reflect.hpp"

namespace reprise {
namespace {

// The optimal string alignment distance: insertions, deletions, replacements and swaps of neighbours each cost one.
// Only the last three rows of the usual table are kept.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> older(b.size() + 1);
    std::vector<std::size_t> above(b.size() + 1);
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), std::size_t{0});
    const auto same = [&](std::size_t i, std::size_t j) { return a[i - 1] == b[j - 1]; };
    for (std::size_t i = 1; i <= a.size(); ++i) {
        older.swap(above);
        above.swap(row);
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (same(i, j) ? 0 : 1)});
            if (i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j))
                row[j] = std::min(row[j], older[j - 2] + 1);
        }
    }
    return row.back();
}

} // namespace

std::string Diagnostic::text() const {
    std::string place = location.file;
    if (location.line != 0) {
        place += detail::format("{}{}", place.empty() ? "line " : ":", location.line);
        if (location.column != 0)
            place += detail::format(":{}", location.column);
    }
    return detail::format("{}{}{}{}", place, place.empty() ? "" : ": ",
                          severity == Severity::warning ? "warning: " : "", message);
}

std::string Error::text() const {
    std::string lines;
    for (const Diagnostic& diagnostic : diagnostics)
        lines += (lines.empty() ? "" : "\n") + diagnostic.text();
    return lines;
}

Failure fail(std::string message, Location location) {
    Error error;
    error.diagnostics.push_back({std::move(message), std::move(location)});
    return Failure(std::move(error));
}

Failure fail(Error error, std::string_view file) {
    for (Diagnostic& diagnostic : error.diagnostics)
        if (diagnostic.location.file.empty())
            diagnostic.location.file = file;
    return Failure(std::move(error));
}

std::string detail::suggestion(std::string_view word, std::span<const std::string_view> candidates) {
    constexpr std::size_t longest_word = 64;
    if (word.size() > longest_word)
        return {};
    // A candidate is near if about a third of the word, plus one letter, has to change, and something is left of it.
    std::size_t best_distance = word.size() / 3 + 2;
    std::string_view best;
    for (const std::string_view candidate : candidates) {
        if (std::max(word.size(), candidate.size()) - std::min(word.size(), candidate.size()) >= best_distance)
            continue;
        const std::size_t distance = edit_distance(lower_case(word), lower_case(candidate));
        if (distance < best_distance && distance < std::max(word.size(), candidate.size())) {
            best_distance = distance;
            best = candidate;
        }
    }
    return best.empty() ? std::string() : format("; did you mean {}?", in_quotes(best));
}

void detail::broken_precondition(const char* message, const char* file, int line) {
    std::fprintf(stderr, "%s:%d: broken precondition: %s\n", file, line, message);
    std::abort();
}

void detail::throw_error(const Error& error) {
#ifdef REPRISE_DETAIL_EXCEPTIONS
    throw std::runtime_error(error.text());
#else
    std::fprintf(stderr, "%s\n", error.text().c_str());
    std::abort();
#endif
}

Failure detail::passed_on(const Error& error) {
    return Failure(error);
}

} // namespace reprise
