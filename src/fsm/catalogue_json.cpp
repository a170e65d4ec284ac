#include <reprise/fsm/catalogue.hpp>

#include "fsm/plain_value.hpp"

namespace reprise::fsm {
namespace {

using detail::format;

template <class... T>
std::array<const Type*, sizeof...(T)> types_of() {
    return {&type_of<T>()...};
}

std::string shape_json(const Type& type) {
    if (type.stored.type != nullptr)
        return shape_json(*type.stored.type);
    std::string parts;
    const auto add = [&](const std::string& part) { parts += (parts.empty() ? "" : ", ") + part; };
    switch (type.kind) {
    case Kind::structure:
        for (const Field& field : type.fields)
            add(format("{}: {}", json_quote(field.name), shape_json(*field.type)));
        return format(R"({{"name": {}, "fields": {{{}}}}})", json_quote(type.name), parts);
    case Kind::enumeration:
        for (const Enumerator& enumerator : type.enumerators)
            add(json_quote(enumerator.name));
        return format(R"({{"name": {}, "values": [{}]}})", json_quote(type.name), parts);
    case Kind::array: return format(R"({{"items": {}, "length": {}}})", shape_json(*type.element), type.length);
    case Kind::list: return format(R"({{"items": {}}})", shape_json(*type.element));
    default:
        return !reprise::detail::is_ranged(type)
                   ? json_quote(type.name)
                   : format(R"({{"name": {}, "least": {}, "most": {}}})", json_quote(type.name), type.least, type.most);
    }
}

/// Makes descriptions with just enough in them for `read_fields` to check a file.
class ShapeReader {
public:
    ShapeReader(Error& errors, std::vector<std::shared_ptr<const Type>>& owned) : errors_(&errors), owned_(&owned) {}

    /// A copy under the name that files use, which for a type with a stored form is not that of its shape.
    const Type& read_entry(const Json& json, ObjectReader& outer) {
        Type type = read(json, outer);
        type.name = json.key();
        type.lifetime = {};
        return keep(std::move(type));
    }

private:
    const Type& read(const Json& json, ObjectReader& outer) {
        if (json.kind() == Json::Kind::string)
            return read_scalar(json, outer);
        ObjectReader object(json, *errors_, "catalogue");
        Type type{.name = object.string(object.optional("name")).value_or("")};
        if (const Json* items = object.optional("items")) {
            type.element = &read(*items, object);
            const auto length = object.integer(object.optional("length"), 0, 1 << 24);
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
        }
        object.reject_unknown_keys();
        return keep(std::move(type));
    }

    static const Type& read_scalar(const Json& json, ObjectReader& object) {
        const auto scalars = types_of<bool, std::int8_t, std::int16_t, std::int32_t, std::int64_t, std::uint8_t,
                                      std::uint16_t, std::uint32_t, std::uint64_t, float, double, Fixed, std::string>();
        std::vector<std::string_view> names;
        names.reserve(scalars.size());
        for (const Type* scalar : scalars)
            names.push_back(scalar->name);
        return *scalars[object.choice(&json, names).value_or(0)];
    }

    const Type& keep(Type type) {
        type.id = name_id(type.name);
        return *owned_->emplace_back(std::make_shared<const Type>(std::move(type)));
    }

    Error* errors_;
    std::vector<std::shared_ptr<const Type>>* owned_;
};

} // namespace

std::string Catalogue::to_json() const {
    std::string text = "{\n  \"format\": \"reprise-catalogue/1\",\n  \"catalogue\": {";
    for (std::size_t index = 0; index < entries_.size(); ++index) {
        const Entry& entry = entries_[index];
        if (index != 0 && entry.section == entries_[index - 1].section)
            text += ",";
        else
            text += format("{}\n    {}: {{", index != 0 ? "\n    }," : "", json_quote(entry.section));
        text += format("\n      {}: {}", json_quote(entry.type->name), shape_json(*entry.type));
    }
    return text + (entries_.empty() ? "" : "\n    }") + "\n  }\n}\n";
}

Result<Catalogue> Catalogue::from_json(const Json& json) {
    Error errors;
    Catalogue catalogue;
    ShapeReader shapes(errors, catalogue.parsed_);
    ObjectReader file(json, errors);
    file.choice(file.optional("format"), {"reprise-catalogue/1"});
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

} // namespace reprise::fsm
