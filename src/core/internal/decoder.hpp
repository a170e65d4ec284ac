#pragma once

#include <reprise/core/content.hpp>

#include "core/internal/bytes.hpp"

namespace reprise::detail {

/// Reads what an `Encoder` wrote into today's types, matching by name.
class Decoder : public ByteReader {
public:
    /// A type as the writer knew it.
    struct Written {
        struct Part {
            std::string_view name;
            std::size_t type = 0;
        };
        Kind kind = Kind::boolean;
        std::string_view name;
        std::vector<Part> parts; ///< Fields, enumerators, or the one element.
        int depth = 1;

        // Today's field for each part, kept since a column repeats one type many times.
        const Type* matched = nullptr;
        std::vector<const Field*> matches;
    };

    /// Reads the schema. `bytes` must outlive the decoder.
    Decoder(std::string_view bytes, const Content& content);

    /// Reads what `Encoder::type` wrote.
    Written& type();
    /// Reads a value into the `described` at `at`, which holds its default. `owner` starts the path in a problem.
    void value(Written& written, const Type& described, void* at, std::string_view owner);
    void skip(const Written& written);

    /// The problem so far, if any, with the path of the field that it was found in.
    [[nodiscard]] Result<> result() const;
    /// The fields that were skipped because today's types lack them, as `Type.field`.
    [[nodiscard]] const std::vector<std::string>& dropped() const { return dropped_; }

private:
    void read_schema_entry();
    void read(Written& written, const Type& described, void* at);
    void read_stored(Written& written, const Type& described, void* at);
    void read_integer(const Written& written, const Type& described, void* at);
    void read_enumeration(const Written& written, const Type& described, void* at);
    void read_structure(Written& written, const Type& described, void* at);
    void read_elements(const Written& written, const Type& described, void* at);

    const Content* content_;
    std::vector<Written> schema_;
    Written placeholder_; ///< What `type` gives once reading has failed.
    std::string problem_path_;
    std::vector<std::string> dropped_;
};

} // namespace reprise::detail
