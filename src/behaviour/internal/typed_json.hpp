#pragma once

#include <reprise/core/detail/catalogue.hpp>
#include <reprise/core/value.hpp>

#include "core/internal/plain_value.hpp"

// The files of machines, timelines and trees name a game's type and give some of its fields. They are read with a game,
// or only checked with its catalogue, or checked with neither. Every problem is reported to `object`.
namespace reprise::detail {

/// The type that `name` names, or null. Without a catalogue, any string passes and gives null.
inline const Type* read_type(const Catalogue* catalogue, std::string_view section, const Json* name,
                             ObjectReader& object) {
    if (catalogue != nullptr)
        return catalogue->find(section, name, object);
    object.string(name);
    return nullptr;
}

/// A `type` with `fields`. It is empty if the fields can only be checked: without a type, without content, or for a
/// type that is known only from a catalogue's file.
inline Value read_value(const Type* type, const Json* fields, ObjectReader& object, const Content* content) {
    const Content none;
    Value value = type != nullptr && content != nullptr && type->lifetime.construct != nullptr ? Value(*type) : Value();
    if (type == nullptr)
        expect_fields(fields, object);
    else
        read_fields(*type, value.data(), fields, object, content != nullptr ? *content : none);
    return value;
}

/// The id of `type`, or of `name` if there is no catalogue to find the type in.
inline std::uint64_t type_id_of(const Type* type, const Json& name) {
    return type != nullptr ? type->id : name_id(name.text());
}

/// The names under a file's key `dropped`.
inline std::vector<std::string> read_dropped(ObjectReader& file) {
    std::vector<std::string> names;
    for (const Json& name : file.array(file.optional("dropped")))
        names.push_back(file.string(&name).value_or(""));
    return names;
}

} // namespace reprise::detail
