#pragma once

#include <reprise/core/content.hpp>

#include "core/internal/bytes.hpp"

namespace reprise::detail {

/// Reads what an `Encoder` wrote into today's types, matching by stored name. What has no place there is a problem,
/// unless `REPRISE_CHANGES` drops or migrates it.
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

        // How a structure is read into today's type, kept since a column repeats one type many times.
        const Type* matched = nullptr;
        std::vector<const Field*> matches; ///< For each part; null for one that is dropped or only migrates.
        std::vector<const Migration*> migrations;
    };

    /// Reads the schema. `bytes` must outlive the decoder.
    Decoder(std::string_view bytes, const Content& content);

    /// Reads what `Encoder::type` wrote.
    Written& type();
    /// Reads a value into the `described` at `at`, which holds its default. `owner` starts the path in a problem.
    void value(Written& written, const Type& described, void* at, std::string_view owner);
    void skip(const Written& written);
    /// The type of a structure's field, or of an element.
    [[nodiscard]] const Written& type_of_part(const Written::Part& part) const { return schema_[part.type]; }

    /// The problem so far, if any, with the path of the field that it was found in.
    [[nodiscard]] Result<> result() const;

private:
    void read_schema_entry();
    void read(Written& written, const Type& described, void* at);
    void read_stored(Written& written, const Type& described, void* at);
    void read_integer(const Written& written, const Type& described, void* at);
    void read_enumeration(Written& written, const Type& described, void* at);
    void match_fields(Written& written, const Type& described);
    void read_structure(Written& written, const Type& described, void* at);
    void read_field(Written& written, const Field* field, void* owner);
    void migrate(Written& written, const Migration& migration, void* at);
    [[nodiscard]] bool has_place(const Written& written, const Type& described) const;
    [[nodiscard]] bool has_field_for(const Written::Part& part, const Type& described) const;
    [[nodiscard]] bool applies(const Migration& migration, const Written& written, const Type& described) const;
    void read_elements(const Written& written, const Type& described, void* at);

    const Content* content_;
    std::vector<Written> schema_;
    Written placeholder_; ///< What `type` gives once reading has failed.
    std::string problem_path_;
};

} // namespace reprise::detail
