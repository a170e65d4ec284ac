#pragma once

#include <compare>

#include <reprise/state/vector.hpp>

namespace reprise {

/// Text that can live in a world, under the rules of `Vector`. It has no terminating zero.
class String {
public:
    String() = default;
    /// Holds a copy of `text`.
    String(std::string_view text) { append(text); }              // NOLINT(google-explicit-constructor)
    String(const char* text) : String(std::string_view(text)) {} // NOLINT(google-explicit-constructor)

    /// The text, until the string next changes.
    [[nodiscard]] std::string_view view() const { return {letters_.data(), letters_.size()}; }

    /// These behave as in `std::string`.
    [[nodiscard]] const char* data() const { return letters_.data(); }
    [[nodiscard]] std::size_t size() const { return letters_.size(); }
    [[nodiscard]] bool empty() const { return letters_.empty(); }
    [[nodiscard]] char& back() { return letters_.back(); }
    void push_back(char letter) { letters_.push_back(letter); }
    void clear() { letters_.clear(); }
    String& operator+=(std::string_view text) {
        append(text);
        return *this;
    }

    /// Compares bytes as unsigned numbers.
    friend bool operator==(const String& a, const String& b) { return a.view() == b.view(); }
    friend std::strong_ordering operator<=>(const String& a, const String& b) { return a.view() <=> b.view(); }

private:
    void append(std::string_view text);

    Vector<char> letters_;
};

template <>
struct detail::Describe<String> {
    static constexpr bool rewinds = true;
    static Type type();
};

} // namespace reprise
