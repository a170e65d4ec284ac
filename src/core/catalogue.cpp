#include "core/internal/catalogue_json.hpp"

#include <algorithm>

#include "core/internal/format.hpp"
#include "core/internal/reflect.hpp"

namespace reprise::detail {
namespace {

constexpr std::string_view catalogue_format = "reprise-catalogue/1";

JsonOutput shape_json(const Type& type);

/// A graph gives a part with a stored form as one literal, and no path enters it, so a checker must know which it is.
JsonOutput part_json(const Type& type) {
    JsonOutput shape = shape_json(type);
    if (type.stored.type != nullptr && shape.contains("fields"))
        shape["stored"] = true;
    return shape;
}

/// A plain scalar is the name of its type, and anything else is an object.
JsonOutput shape_json(const Type& type) {
    if (type.stored.type != nullptr)
        return shape_json(*type.stored.type);
    switch (type.kind) {
    case Kind::structure: {
        JsonOutput fields = JsonOutput::object();
        for (const Field& field : type.fields)
            fields[field.name] = part_json(*field.type);
        return {{"name", type.name}, {"fields", std::move(fields)}};
    }
    case Kind::enumeration: return {{"name", type.name}, {"values", names_of(type.enumerators)}};
    case Kind::array: return {{"items", part_json(*type.element)}, {"length", type.length}};
    case Kind::list: return {{"items", shape_json(*type.element)}};
    default:
        if (is_ranged(type))
            return {{"name", type.name}, {"least", type.least}, {"most", type.most}};
        return type.name;
    }
}

/// Makes descriptions with just enough in them for `read_fields` to check a file.
struct ShapeReader {
    Error& errors;
    std::vector<std::shared_ptr<const Type>>& owned;

    /// A copy under the name that files use, which for a type with a stored form is not that of its shape.
    const Type& read_entry(const Json& json, ObjectReader& outer) {
        Type type = read(json, outer);
        type.name = json.key();
        type.lifetime = {};
        return keep(std::move(type));
    }

    const Type& read(const Json& json, ObjectReader& outer) {
        if (json.kind() == Json::Kind::string)
            return read_one_of<bool, std::int8_t, std::int16_t, std::int32_t, std::int64_t, std::uint8_t, std::uint16_t,
                               std::uint32_t, std::uint64_t, float, double, Fixed, std::string>(json, outer);
        ObjectReader object(json, errors, "catalogue");
        Type type{.name = object.string(object.optional("name")).value_or("")};
        if (const Json* items = object.optional("items")) {
            type.element = &read(*items, object);
            constexpr std::int64_t longest_array = 1 << 24;
            const auto length = object.integer(object.optional("length"), 0, longest_array);
            type.kind = length ? Kind::array : Kind::list;
            type.length = static_cast<std::size_t>(length.value_or(0));
            type.name = length ? format("{}[{}]", type.element->name, *length) : "a list";
        } else if (const Json* values = object.optional("values")) {
            type.kind = Kind::enumeration;
            for (const Json& value : object.array(values))
                type.enumerators.push_back({object.string(&value).value_or("")});
        } else if (const Json* least = object.optional("least")) {
            type = type_of<std::int32_t>();
            type.least = object.integer(least, INT32_MIN, INT32_MAX).value_or(0);
            type.most = object.integer(object.required("most"), type.least, INT32_MAX).value_or(0);
        } else {
            for (const Json& field : object.members(object.required("fields")))
                type.fields.push_back({field.key(), &read(field, object)});
            if (object.boolean(object.optional("stored")).value_or(false))
                type.stored.type = &keep(type);
        }
        object.reject_unknown_keys();
        return keep(std::move(type));
    }

    template <class... T>
    static const Type& read_one_of(const Json& json, ObjectReader& object) {
        return *std::array{&type_of<T>()...}[object.choice(&json, {type_of<T>().name...}).value_or(0)];
    }

    const Type& keep(Type type) {
        type.id = name_id(type.name);
        return *owned.emplace_back(std::make_shared<const Type>(std::move(type)));
    }
};

} // namespace

JsonOutput catalogue_json(const Catalogue& catalogue) {
    JsonOutput sections = JsonOutput::object();
    for (const Catalogue::Entry& entry : catalogue.entries())
        sections[entry.section][entry.type->name] = shape_json(*entry.type);
    return {{"format", catalogue_format}, {"catalogue", std::move(sections)}};
}

std::string Catalogue::to_json() const {
    return json_text(catalogue_json(*this), 2) + "\n";
}

Result<Catalogue> Catalogue::from_json(const Json& json) {
    Error errors;
    Catalogue catalogue;
    ShapeReader shapes{errors, catalogue.parsed_};
    ObjectReader file(json, errors);
    file.choice(file.optional("format"), {catalogue_format});
    for (const Json& section : file.members(file.required("catalogue"))) {
        for (const Json& entry : file.members(&section)) {
            if (catalogue.find(section.key(), name_id(entry.key())) == nullptr)
                catalogue.add(section.key(), shapes.read_entry(entry, file));
            else
                file.report(format("{} has the same id as another name", json_quote(entry.key())), entry.location());
        }
    }
    file.optional("nodes"); // These two are read by `script::Library`.
    file.optional("functions");
    file.reject_unknown_keys();
    if (!errors.diagnostics.empty())
        return fail(std::move(errors));
    return catalogue;
}

Catalogue Catalogue::of(const Content& content) {
    Catalogue all;
    for (const Content::Item& item : content.items())
        if (item.catalogue != nullptr)
            all.add(*item.catalogue);
    return all;
}

Catalogue& Catalogue::add(std::string_view section, const Type& type) {
    if (const Type* known = find(section, type.id)) {
        REPRISE_EXPECTS(known == &type, "two types in a catalogue's section have one name; give one a reprise_name()");
        return *this;
    }
    const auto place = std::partition_point(entries_.begin(), entries_.end(), [&](const Entry& entry) {
        return entry.section != section ? entry.section < section : entry.type->name < type.name;
    });
    entries_.insert(place, {std::string(section), &type});
    return *this;
}

Catalogue& Catalogue::add(const Catalogue& other) {
    if (&other == this)
        return *this;
    for (const Entry& entry : other.entries_)
        add(entry.section, *entry.type);
    unlisted_.insert(unlisted_.end(), other.unlisted_.begin(), other.unlisted_.end());
    parsed_.insert(parsed_.end(), other.parsed_.begin(), other.parsed_.end());
    return *this;
}

const Type* Catalogue::find(std::string_view section, std::uint64_t id) const {
    for (const Entry& entry : entries_)
        if (entry.type->id == id && entry.section == section)
            return entry.type;
    return nullptr;
}

Result<const Type*> Catalogue::find(std::string_view section, std::string_view name) const {
    std::vector<std::string_view> names;
    for (const Entry& entry : entries_) {
        if (entry.section != section)
            continue;
        if (entry.type->name == name)
            return entry.type;
        names.push_back(entry.type->name);
    }
    return fail(format("there is no {} among the game's {}{}", json_quote(name), section, suggestion(name, names)));
}

const Type* Catalogue::find(std::string_view section, const Json* name, ObjectReader& object) const {
    const std::optional<std::string> text = object.string(name);
    if (!text)
        return nullptr;
    const Result<const Type*> type = find(section, *text);
    if (!type)
        object.report(type.error().text(), name->location());
    return type.value_or(nullptr);
}

} // namespace reprise::detail
