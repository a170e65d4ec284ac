#include <reprise/core/fields.hpp>

#include <algorithm>
#include <memory>
#include <numeric>

#include <reprise/core/hash.hpp>
#include <reprise/core/ranged.hpp>

namespace reprise::detail {
namespace {

/// Appends a piece, or extends the last one if both are raw bytes and they touch.
void add_piece(std::vector<Layout::Piece>& pieces, const Layout::Piece& piece) {
    Layout::Piece* last = pieces.empty() ? nullptr : &pieces.back();
    if (last != nullptr && last->type == nullptr && piece.type == nullptr && last->offset + last->size == piece.offset)
        last->size += piece.size;
    else
        pieces.push_back(piece);
}

/// Copies the layout of a field or an element into that of its owner, moved by `offset`.
void place_within(Layout& layout, const Type& part, std::size_t offset) {
    layout.unpadded_size += part.layout.unpadded_size;
    if ((part.kind == Kind::structure || part.kind == Kind::array) && part.stored.write_canonical == nullptr)
        for (const Layout::Piece& piece : part.layout.pieces)
            add_piece(layout.pieces, {offset + piece.offset, piece.size, piece.type});
    else
        add_piece(layout.pieces, {offset, part.size, part.layout.packed ? nullptr : &part});

    std::copy(part.layout.mask.begin(), part.layout.mask.end(), layout.mask.data() + offset);
    for (const Layout::Part& number : part.layout.floats)
        layout.floats.push_back({offset + number.offset, number.type});
    // A description cannot point to itself while it is being built, so its owner adds it.
    if (part.kind == Kind::floating)
        layout.floats.push_back({offset, &part});
    if (part.layout.has_container || part.kind == Kind::list || part.kind == Kind::text)
        layout.has_container = true;
}

// A checksum hashes every changed value on every tick, so the walk over a type's fields is done once, here. It flattens
// nested structures and arrays into pieces: runs of bytes that can be hashed as they are, and between them the floats,
// containers and payloads that need more work. A type that comes out as one run without padding is "packed", and a
// whole column of it is hashed in one call.
Layout layout_of(const Type& type) {
    const bool is_scalar = type.kind <= Kind::enumeration;
    Layout layout{.mask = std::vector(type.size, is_scalar ? std::byte{0xff} : std::byte{0}),
                  .unpadded_size = is_scalar ? type.size : 0};
    for (const Field& field : type.fields)
        place_within(layout, *field.type, field.offset);
    for (std::size_t index = 0; index < type.length; ++index)
        place_within(layout, *type.element, index * type.element->size);
    const bool is_one_piece =
        layout.pieces.size() == 1 && layout.pieces[0].type == nullptr && layout.pieces[0].size == type.size;
    layout.packed = is_scalar ? type.kind != Kind::floating : is_one_piece && type.stored.write_canonical == nullptr;
    return layout;
}

} // namespace

Type completed(Type type) {
    const auto keep_name = [](auto& named) {
        if (named.stored_name.empty())
            named.stored_name = named.name;
    };
    keep_name(type);
    std::for_each(type.fields.begin(), type.fields.end(), keep_name);
    std::for_each(type.enumerators.begin(), type.enumerators.end(), keep_name);
    type.id = name_id(type.stored_name);
    type.layout = layout_of(type);
    type.fields_by_name.resize(type.fields.size());
    std::iota(type.fields_by_name.begin(), type.fields_by_name.end(), std::size_t{0});
    const auto name = [&](std::size_t index) -> const std::string& { return type.fields[index].stored_name; };
    std::sort(type.fields_by_name.begin(), type.fields_by_name.end(),
              [&](std::size_t a, std::size_t b) { return name(a) < name(b); });
    const auto twin = std::adjacent_find(type.fields_by_name.begin(), type.fields_by_name.end(),
                                         [&](std::size_t a, std::size_t b) { return name(a) == name(b); });
    REPRISE_EXPECTS(twin == type.fields_by_name.end(), "two members' names differ only by a final underscore");
    return type;
}

std::vector<std::string> split_names(std::string_view names) {
    std::vector<std::string> split;
    while (!names.empty())
        split.emplace_back(take_name(names));
    return split;
}

std::string template_name(std::string_view name, std::string_view argument) {
    return std::string(name).append("<").append(argument).append(">");
}

const Type& kept(Type (*describe)()) {
    // It is never deleted, because a static world may be destroyed after any static that could own the description.
    return *new Type(completed(describe()));
}

Type plain_type(const Basics& basics, Kind kind, std::string_view name) {
    return {.name = std::string(name),
            .kind = kind,
            .size = basics.size,
            .lifetime = {basics.construct, basics.copy, basics.destroy}};
}

Type number_type(const Basics& basics, Kind kind) {
    const std::string stem = kind == Kind::floating ? "float" : kind == Kind::signed_integer ? "int" : "uint";
    return plain_type(basics, kind, kind == Kind::boolean ? "bool" : stem + std::to_string(8 * basics.size));
}

Type ranged_type(const Basics& basics, std::int32_t least, std::int32_t most) {
    Type type = number_type(basics, Kind::signed_integer);
    type.least = least;
    type.most = most;
    return type;
}

Type enumeration_type(const Basics& basics, const char* name, const char* value_names, const Type& beneath,
                      std::initializer_list<std::int64_t> values) {
    Type type = plain_type(basics, Kind::enumeration, name);
    type.element = &beneath;
    for (std::string& value_name : split_names(value_names))
        type.enumerators.push_back({std::move(value_name), values.begin()[type.enumerators.size()]});
    return type;
}

Type structure_type(const Basics& basics, const Outline& outline, std::initializer_list<TypeFunction> members) {
    Type type = plain_type(basics, Kind::structure, outline.own_name != nullptr ? outline.own_name() : outline.name);
    type.lifetime.default_initialise = outline.default_initialise;
    if (outline.stored != nullptr)
        type.stored = outline.stored();
    if (outline.with_first_names != nullptr)
        type.stored_name = outline.with_first_names(type.name);
    type.validate = outline.validate;
    if (outline.locate == nullptr)
        return type;

    // Offsets are taken from a sample, which is on the heap since a resource may be larger than a stack.
    std::vector<std::byte> room(basics.size + basics.alignment);
    void* sample = room.data();
    std::size_t space = room.size();
    basics.construct(std::align(basics.alignment, basics.size, sample, space));
    std::vector<const void*> addresses(members.size());
    outline.locate(sample, addresses.data());
    for (std::string& name : split_names(outline.member_names)) {
        const std::size_t index = type.fields.size();
        const auto offset = static_cast<const char*>(addresses[index]) - static_cast<const char*>(sample);
        type.fields.push_back({std::move(name), &members.begin()[index](), static_cast<std::size_t>(offset)});
    }
    if (basics.destroy != nullptr)
        basics.destroy(sample);
    return type;
}

Type array_type(const Basics& basics, const Type& element, std::size_t length) {
    Type type = plain_type(basics, Kind::array, element.name + "[" + std::to_string(length) + "]");
    type.element = &element;
    type.length = length;
    return type;
}

Type list_type(const Basics& basics, Kind kind, const Type& element, const ListAccess& access) {
    Type type = plain_type(basics, kind, kind == Kind::text ? "text" : "list<" + element.name + ">");
    type.element = &element;
    type.list = access;
    return type;
}

Type Describe<Fixed>::type() {
    return basic_type<Fixed>(Kind::fixed, "Fixed");
}

Type Describe<std::string>::type() {
    return sequence_type<std::string, char>(Kind::text);
}

} // namespace reprise::detail
