#pragma once

#include <reprise/core/content.hpp>

#include "core/internal/bytes.hpp"

namespace reprise::detail {

/// Hashes logical content. Files store the result, so what it feeds the hash may never change; see docs/formats.md.
class Digester {
public:
    explicit Digester(const Content& content) : content_(&content) {}

    void number(std::uint64_t value);
    void text(std::string_view value);
    /// A value's type adds nothing to its content.
    void type(const Type&) {}
    void value(const Type& described, const void* at);
    [[nodiscard]] std::uint64_t finish() const;

private:
    void fold_full_pieces();

    const Content* content_;
    ByteWriter pending_;
    std::uint64_t so_far_ = 0;
};

} // namespace reprise::detail
