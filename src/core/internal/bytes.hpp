#pragma once

#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

namespace reprise::detail {

/// Appends the primitives of Reprise's binary files.
struct ByteWriter {
    std::string bytes;

    /// Seven bits to a byte, lowest first.
    void number(std::uint64_t value) {
        for (; value >= 0x80; value >>= 7)
            bytes.push_back(static_cast<char>(value | 0x80));
        bytes.push_back(static_cast<char>(value));
    }
    /// The sign goes to the lowest bit, so that small negative numbers stay short.
    void signed_number(std::int64_t value) {
        number(static_cast<std::uint64_t>(value) << 1 ^ static_cast<std::uint64_t>(value >> 63));
    }
    void word(std::uint64_t value) { bytes.append(reinterpret_cast<const char*>(&value), sizeof value); }
    void text(std::string_view value) {
        number(value.size());
        bytes.append(value);
    }
};

/// Reads what a `ByteWriter` wrote. After the first problem every read gives zero, so callers check once at the end.
class ByteReader {
public:
    explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

    [[nodiscard]] bool ok() const { return problem_.empty(); }
    [[nodiscard]] const std::string& problem() const { return problem_; }
    [[nodiscard]] std::string_view rest() const { return rest_; }

    /// Goes on with `bytes`, such as what `rest` gave earlier, unless there has been a problem.
    void continue_at(std::string_view bytes) {
        if (ok())
            rest_ = bytes;
    }

    void refuse(std::string problem) {
        if (ok())
            problem_ = std::move(problem);
        rest_ = {};
    }

    std::string_view take(std::uint64_t size) {
        if (size > rest_.size()) {
            refuse("the data ends too early");
            return {};
        }
        const std::string_view taken = rest_.substr(0, static_cast<std::size_t>(size));
        rest_.remove_prefix(taken.size());
        return taken;
    }

    std::uint64_t number() {
        std::uint64_t value = 0;
        int shift = 0;
        for (; shift < 64 && !rest_.empty(); shift += 7) {
            const char byte = rest_.front();
            rest_.remove_prefix(1);
            value |= static_cast<std::uint64_t>(byte & 0x7f) << shift;
            if ((byte & 0x80) == 0)
                return value;
        }
        refuse(shift < 64 ? "the data ends too early" : "a number is too long");
        return 0;
    }

    std::uint64_t number_below(std::uint64_t limit) {
        const std::uint64_t value = number();
        if (value < limit)
            return value;
        refuse("a number is out of range");
        return 0;
    }

    /// How many items follow. Each takes a byte at least, which bounds the work that bad data can cause.
    std::size_t count() {
        const std::uint64_t value = number();
        if (value <= rest_.size())
            return static_cast<std::size_t>(value);
        refuse("the data ends too early");
        return 0;
    }

    std::int64_t signed_number() {
        const std::uint64_t folded = number();
        return static_cast<std::int64_t>(folded >> 1 ^ (0 - (folded & 1)));
    }

    std::uint64_t word() {
        std::uint64_t value = 0;
        if (const std::string_view bytes = take(sizeof value); !bytes.empty())
            std::memcpy(&value, bytes.data(), sizeof value);
        return value;
    }

    std::string_view text() { return take(number()); }

    void expect_end() {
        if (!rest_.empty())
            refuse("the data goes on after its end");
    }

private:
    std::string_view rest_;
    std::string problem_;
};

} // namespace reprise::detail
