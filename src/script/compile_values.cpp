#include <reprise/core/text.hpp>

#include "script/compiler.hpp"

namespace reprise::script::detail {

Compiled Compiler::expression(const Json* json, Item& source, const Wanted& wanted, std::string_view otherwise) {
    if (json == nullptr && otherwise.empty())
        return {};
    std::string text(json != nullptr ? std::string_view(json->text()) : otherwise);
    const Json::Kind kind = json != nullptr ? json->kind() : Json::Kind::string;
    const std::string label = json != nullptr && !json->key().empty() ? json_quote(json->key()) : "an item";
    std::vector<std::pair<std::size_t, const Json*>> parts{{0, json}}; // Where each JSON value starts in the text.
    if (kind == Json::Kind::number && wanted.type == ValueType::integer) {
        text = format("{}", source.object.integer(json, INT64_MIN, INT64_MAX).value_or(0));
    } else if (kind == Json::Kind::array && (json->items().size() == 2 || json->items().size() == 3)) {
        for (const Json& lane : json->items()) {
            text += text.empty() ? format("vec{}(", json->items().size()) : ", ";
            parts.emplace_back(text.size(), &lane);
            text += lane.text();
        }
        text += ")";
    } else if (kind == Json::Kind::array || kind == Json::Kind::object) {
        source.report(format("{} must be a number, a bool, a vector such as [1, 2], or an expression", label), json);
        return {};
    }
    std::vector<std::string_view> read;
    const bool records = uses_ != nullptr && source.unit == 0 && json != nullptr;
    const Names names{units_[source.unit].variables, loader_->registry.functions, &loader_->types,
                      records ? &read : nullptr, source.object.suggests()};
    const Result<Compiled> compiled = compile_expression(text, names, wanted, program_->code);
    for (const std::string_view word : read) {
        const auto at = static_cast<std::size_t>(word.data() - text.data());
        const auto part = std::find_if(parts.rbegin(), parts.rend(), [&](const auto& one) { return one.first <= at; });
        const std::string_view before = std::string_view(text).substr(part->first, at - part->first);
        uses_->push_back({std::string(word), part->second->location(), reprise::detail::character_count(before), true});
    }
    if (!compiled)
        source.report(format("{}, {}", label, compiled.error().text()), json);
    return compiled.value_or(Compiled{});
}

std::optional<FieldPath> Compiler::component_path(const Json& json, Item& source) {
    const std::optional<std::string> text = source.object.string(&json);
    if (!text)
        return {};
    const std::string_view whole = *text;
    const std::string_view component = whole.substr(0, whole.find('.'));
    const Result<FieldPath> path = loader_->types.find("components", component).and_then([&](const Type* type) {
        return FieldPath::whole(*type).follow(whole.substr(component.size()));
    });
    if (path)
        return *path;
    source.report(path.error().text(), &json);
    return {};
}

void Compiler::assign(FieldSet& set, const FieldPath& path, const Json& json, Item& source) {
    const auto assign_part = [&](const Result<FieldPath>& part, const Json& value) {
        if (part)
            assign(set, *part, value, source);
        else
            source.report(part.error().text(), &value);
    };
    const Type& type = *path.type;
    const std::span<const Json> items = json.items();
    const bool is_array = json.kind() == Json::Kind::array;
    if (json.kind() == Json::Kind::object && path.is_open()) {
        for (const Json& member : items)
            assign_part(member.key().empty() ? path.member("") : path.follow(member.key()), member);
    } else if (path.value) {
        assign_value(set, path, json, source);
    } else if (is_array && path.is_open() && items.size() == type.fields.size()) {
        for (std::size_t index = 0; index < items.size(); ++index)
            assign_part(path.member(type.fields[index].name), items[index]);
    } else if (is_array && type.kind == Kind::array) {
        for (std::size_t index = 0; index < items.size(); ++index)
            assign_part(path.element(index), items[index]);
    } else if (path.is_open() || type.kind == Kind::array) {
        source.report(format("{} takes an object of its fields, or an array of them all", path.name), &json);
    } else {
        Value literal = loader_->registry.only_checks ? Value() : Value(type);
        fsm::read_fields(type, literal.data(), &json, source.object, loader_->content);
        set.assignments.push_back({path, no_expression, std::move(literal)});
    }
}

void Compiler::assign_value(FieldSet& set, const FieldPath& path, const Json& json, Item& source) {
    const Type& type = *path.type;
    const Expression value =
        expression(&json, source, {path.value, false, type.kind == Kind::enumeration ? &type : nullptr}).start;
    set.assignments.push_back({path, value});
    const Op* op = &program_->code.ops[value];
    if (value == no_expression || op[1].operation != Operation::end)
        return;
    // A literal that the field cannot take is found now rather than in play.
    std::uint64_t trial = 0;
    if (op->operation == Operation::constant && path.value == ValueType::integer &&
        !reprise::detail::store_integer(type, &trial, static_cast<std::uint64_t>(op->value), op->value < 0))
        source.report(
            format("{} does not fit {}, which is {}", op->value, path.name, reprise::detail::name_with_range(type)),
            &json);
    if (op->operation == Operation::text && type.stored.type != nullptr)
        if (const Result<> found = type.stored.restore(&trial, &program_->code.texts.back(), loader_->content); !found)
            source.report(found.error().text(), &json);
}

FieldSet Compiler::field_set(const Type& type, const Json* json, Item& source) {
    FieldSet set{&type};
    if (json != nullptr)
        assign(set, FieldPath::whole(type), *json, source);
    return set;
}

std::vector<Capture> Compiler::captures(const Type& type, Item& source) {
    std::vector<Capture> all;
    for (const Json& member : source.object.members(source.find("store"))) {
        const Result<FieldPath> path = FieldPath::whole(type).follow(member.key());
        if (path && path->value)
            all.push_back({*path, written_variable(&member, source, path->value)});
        else
            source.report(path ? format("{} is no single value", path->name) : path.error().text(), &member);
    }
    return all;
}

} // namespace reprise::script::detail
