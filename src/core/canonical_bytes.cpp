#include "core/internal/canonical_bytes.hpp"

#include "core/internal/reflect.hpp"

namespace reprise::detail {
namespace {

/// The bits of a float, with every NaN as all ones. Without its sign, a NaN is any pattern above that of infinity.
template <class Bits, Bits Infinity>
Bits bits_with_one_nan(const void* number) {
    Bits bits = 0;
    std::memcpy(&bits, number, sizeof bits);
    return static_cast<Bits>(bits << 1) > static_cast<Bits>(Infinity << 1) ? ~Bits{0} : bits;
}

} // namespace

void CanonicalBytes::append(const Type& type, const void* values, std::size_t count) {
    if (type.layout.packed)
        return append_raw(values, count * type.size);
    for (std::size_t index = 0; index < count; ++index)
        append_one(type, offset_by(values, index * type.size));
}

void CanonicalBytes::append_one(const Type& type, const void* value) {
    if (type.stored.write_canonical != nullptr)
        return type.stored.write_canonical(value, *this);
    if (type.kind == Kind::floating)
        return append_float(type, value);
    if (type.kind == Kind::list || type.kind == Kind::text)
        return append_list(type, value);
    for (const Layout::Piece& piece : type.layout.pieces) {
        const void* part = offset_by(value, piece.offset);
        if (piece.type == nullptr)
            append_raw(part, piece.size);
        else if (piece.type->kind == Kind::floating)
            append_float(*piece.type, part);
        else
            append_one(*piece.type, part);
    }
}

inline void CanonicalBytes::append_float(const Type& type, const void* value) {
    if (type.size == sizeof(float))
        append_plain(bits_with_one_nan<std::uint32_t, 0x7f800000>(value));
    else
        append_plain(bits_with_one_nan<std::uint64_t, 0x7ff0000000000000>(value));
}

void CanonicalBytes::append_list(const Type& type, const void* list) {
    const Runs runs = type.list.runs(list);
    append_plain(std::uint64_t{runs[0].count + runs[1].count});
    for (const Run& run : runs)
        if (run.count != 0)
            append(*type.element, run.data, run.count);
}

} // namespace reprise::detail
