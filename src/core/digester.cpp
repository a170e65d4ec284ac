#include "core/internal/digester.hpp"

#include <reprise/core/codec.hpp>

#include "core/internal/reflect.hpp"

namespace reprise::detail {

// The stream is hashed in pieces of a fixed size, each seeded with the hash so far. That bounds the buffer, and the
// result does not depend on how the writes were split.
void Digester::fold_full_pieces() {
    constexpr std::size_t piece = 4096;
    std::size_t done = 0;
    for (; pending_.bytes.size() - done >= piece; done += piece)
        so_far_ = hash_bytes(std::string_view(pending_.bytes).substr(done, piece), so_far_);
    if (done != 0)
        pending_.bytes.erase(0, done);
}

void Digester::number(std::uint64_t value) {
    pending_.word(value);
    fold_full_pieces();
}

void Digester::text(std::string_view value) {
    pending_.word(value.size());
    pending_.bytes.append(value);
    fold_full_pieces();
}

void Digester::value(const Type& described, const void* at) {
    if (!described.digested)
        return;
    if (described.stored.type != nullptr)
        return value(*described.stored.type, stored_value(described, at, *content_).data());
    switch (described.kind) {
    case Kind::boolean: return number(load_integer(described, at) != 0 ? 1 : 0); // A save holds 0 or 1 too.
    case Kind::floating: return number(load_float_bits(described, at));
    case Kind::text: return text(load_text(described, at));
    case Kind::enumeration: {
        const Enumerator* named = enumerator_of(described, at);
        return number(named != nullptr ? name_id(named->stored_name) : load_integer(described, at));
    }
    case Kind::structure:
        for (const std::size_t index : described.fields_by_name)
            value(*described.fields[index].type, offset_by(at, described.fields[index].offset));
        return;
    case Kind::array:
    case Kind::list: {
        const Parts elements(described, at);
        number(elements.size());
        for (std::size_t index = 0; index < elements.size(); ++index)
            value(*described.element, elements[index]);
        return;
    }
    default: return number(load_integer(described, at));
    }
}

std::uint64_t Digester::finish() const {
    return hash_bytes(pending_.bytes, so_far_);
}

std::uint64_t digest_value(const Type& type, const void* value, const Content& content) {
    Digester digester(content);
    digester.value(type, value);
    return digester.finish();
}

} // namespace reprise::detail
