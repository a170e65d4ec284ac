#pragma once

#include <reprise/core/content.hpp>

#include "core/internal/bytes.hpp"

namespace reprise::detail {

/// Writes described values after a schema that names their types and fields; docs/formats.md has the layout.
class Encoder : public ByteWriter {
public:
    /// With `digested_only`, a value that digests leave out is written as an empty structure.
    explicit Encoder(const Content& content, bool digested_only = false)
        : content_(&content), digested_only_(digested_only) {}

    /// Writes which type the values that follow have, adding it to the schema.
    void type(const Type& described) { number(schema_index(described)); }
    void value(const Type& described, const void* at);
    /// Forgets the values but keeps the schema, which saves most of the work of writing a small state again.
    void restart(const Content& content) {
        content_ = &content;
        bytes.clear();
    }
    [[nodiscard]] std::size_t schema_entries() const { return types_.size(); }
    /// The schema, and then all that was written.
    [[nodiscard]] std::string finish() const;

private:
    std::size_t schema_index(const Type& described);

    const Content* content_;
    bool digested_only_;
    std::vector<const Type*> types_;
    ByteWriter schema_;
};

} // namespace reprise::detail
