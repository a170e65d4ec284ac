#include "core/internal/encoder.hpp"

#include <algorithm>

#include <reprise/core/codec.hpp>

#include "core/internal/reflect.hpp"

namespace reprise::detail {
namespace {

struct LeftOut {};
REPRISE_FIELDS(LeftOut);

} // namespace

std::size_t Encoder::schema_index(const Type& described) {
    if (digested_only_ && !described.digested)
        return schema_index(type_of<LeftOut>());
    if (described.stored.type != nullptr)
        return schema_index(*described.stored.type);
    if (const auto known = std::find(types_.begin(), types_.end(), &described); known != types_.end())
        return static_cast<std::size_t>(known - types_.begin());

    // Parts come first, so that a reader meets no cycle.
    ByteWriter entry;
    entry.number(static_cast<std::uint64_t>(described.kind));
    if (described.kind == Kind::structure) {
        entry.text(described.stored_name);
        entry.number(described.fields.size());
        for (const Field& field : described.fields) {
            entry.text(field.stored_name);
            entry.number(schema_index(*field.type));
        }
    } else if (described.kind == Kind::enumeration) {
        entry.text(described.stored_name);
        entry.number(described.enumerators.size());
        for (const Enumerator& enumerator : described.enumerators)
            entry.text(enumerator.stored_name);
    } else if (described.kind == Kind::array || described.kind == Kind::list) {
        entry.number(schema_index(*described.element));
    }
    schema_.bytes += entry.bytes;
    types_.push_back(&described);
    return types_.size() - 1;
}

void Encoder::value(const Type& described, const void* at) {
    if (digested_only_ && !described.digested)
        return value(type_of<LeftOut>(), at);
    if (described.stored.type != nullptr)
        return value(*described.stored.type, stored_value(described, at, *content_).data());
    switch (described.kind) {
    case Kind::boolean: return number(load_integer(described, at) != 0 ? 1 : 0); // A C program can write any byte.
    case Kind::unsigned_integer: return number(load_integer(described, at));
    case Kind::signed_integer:
    case Kind::fixed: return signed_number(static_cast<std::int64_t>(load_integer(described, at)));
    case Kind::floating: return word(load_float_bits(described, at));
    case Kind::text: return text(load_text(described, at));
    case Kind::enumeration:
        if (const Enumerator* named = enumerator_of(described, at))
            return number(static_cast<std::uint64_t>(named - described.enumerators.data()) + 1);
        number(0);
        return signed_number(static_cast<std::int64_t>(load_integer(described, at)));
    case Kind::structure:
        if (described.fields.empty())
            number(0); // Every value takes a byte, so that a file's size bounds any count in it.
        for (const Field& field : described.fields)
            value(*field.type, offset_by(at, field.offset));
        return;
    case Kind::array:
    case Kind::list: break;
    }
    const Parts elements(described, at);
    number(elements.size());
    for (std::size_t index = 0; index < elements.size(); ++index)
        value(*described.element, elements[index]);
}

std::string Encoder::finish() const {
    ByteWriter whole;
    whole.number(types_.size());
    return whole.bytes + schema_.bytes + bytes;
}

std::string encode_value(const Type& type, const void* value, const Content& content) {
    Encoder encoder(content);
    encoder.type(type);
    encoder.value(type, value);
    return encoder.finish();
}

} // namespace reprise::detail
