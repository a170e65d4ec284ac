#include "script/item_reader.hpp"

#include <reprise/core/text.hpp>

#include "core/internal/content_hash.hpp"
#include "core/internal/validity.hpp"
#include "script/compiler.hpp"

namespace reprise::script::detail {

namespace {

std::optional<ValueType> value_type_named(std::string_view name) {
    const auto index = std::find(type_names.begin(), type_names.end(), name) - type_names.begin();
    return index != std::ssize(type_names) ? std::optional(static_cast<ValueType>(index)) : std::nullopt;
}

/// Whether the operations from `first` on may change the world, so that it matters when they are evaluated.
bool has_effect(const Code& code, std::size_t first, std::span<const GameFunction> functions) {
    return std::any_of(code.ops.begin() + static_cast<std::ptrdiff_t>(first), code.ops.end(), [&](const Op& op) {
        return op.operation == Operation::random_unit || op.operation == Operation::random_between ||
               (op.operation == Operation::call && !functions[static_cast<std::size_t>(op.value)].pure);
    });
}

} // namespace

void CompiledNode::compile(ItemReader& source) {
    source.read_properties(*this, false);
}

void ItemReader::read_properties(CompiledNode& node, bool only_reads) {
    std::size_t count = 0;
    for (const NodeType::Property& property : find_named(standard_nodes(), node.type)->properties) {
        const Json* given = find(property.name);
        const std::string& kind = property.type;
        if (const std::optional<ValueType> type = value_type_named(kind)) {
            node.expressions.at(count++) = compile(given, {type, only_reads}, property.otherwise).start;
        } else if (kind == "variable") {
            node.variable = written_variable(given, value_type_named(property.otherwise));
        } else if (kind == "message" || kind == "cue" || kind == "command" || kind == "component") {
            if (const Type* named = named_type(kind + "s", given))
                node.fields = field_set(*named, find("fields"));
        } else if (kind == "captures" && node.fields.type != nullptr) {
            node.captures = captures(*node.fields.type);
        }
    }
}

// Any JSON value is first turned into the text of an expression, so that one parser checks them all.
Compiled ItemReader::compile(const Json* given, const Wanted& wanted, std::string_view otherwise) {
    if (given == nullptr && otherwise.empty())
        return {};
    std::string text(given != nullptr ? std::string_view(given->text()) : otherwise);
    const Json::Kind kind = given != nullptr ? given->kind() : Json::Kind::string;
    const std::string label = given != nullptr && !given->key().empty() ? json_quote(given->key()) : "an item";
    std::vector<std::pair<std::size_t, const Json*>> parts{{0, given}}; // Where each JSON value starts in the text.
    if (kind == Json::Kind::number && wanted.type == ValueType::integer) {
        text = format("{}", object.integer(given, INT64_MIN, INT64_MAX).value_or(0));
    } else if (kind == Json::Kind::array && (given->items().size() == 2 || given->items().size() == 3)) {
        for (const Json& lane : given->items()) {
            text += text.empty() ? format("vec{}(", given->items().size()) : ", ";
            parts.emplace_back(text.size(), &lane);
            text += lane.text();
        }
        text += ")";
    } else if (kind == Json::Kind::array || kind == Json::Kind::object) {
        report(format("{} must be a number, a bool, a vector such as [1, 2], or an expression", label), given);
        return {};
    }
    std::vector<std::string_view> read;
    const bool records = compiler.uses != nullptr && unit == 0 && given != nullptr;
    std::vector<StoredName> stored;
    const Names names{compiler.units[unit].variables,
                      loader.registry.functions,
                      &loader.types,
                      records ? &read : nullptr,
                      object.suggests(),
                      nullptr,
                      &stored,
                      &loader.content};
    const Result<Compiled> compiled = compile_expression(text, names, wanted, program.code);
    // The JSON value that holds a part of the text, and the offset of that part within it.
    const auto locate = [&](std::string_view word) {
        const auto at = static_cast<std::size_t>(word.data() - text.data());
        const auto part = std::find_if(parts.rbegin(), parts.rend(), [&](const auto& one) { return one.first <= at; });
        return std::pair(part->second, at - part->first);
    };
    for (const std::string_view word : read) {
        const auto [holder, offset] = locate(word);
        const std::string_view before(word.data() - offset, offset);
        compiler.uses->push_back(
            {std::string(word), holder->location(), reprise::detail::character_count(before), true});
    }
    for (const StoredName& name : stored)
        if (const auto [holder, offset] = locate(name.written); holder != nullptr && offset < holder->text().size())
            compiler.spelling.rename(*holder, std::string_view(holder->text()).substr(offset, name.written.size()),
                                     name.stored);
    for (const auto& part : parts)
        compiler.spelling.note(part.second, Spelling::Form::expression);
    if (!compiled)
        report(format("{}, {}", label, compiled.error().text()), given);
    return compiled.value_or(Compiled{});
}

const Loader::File* ItemReader::file(std::string_view key) {
    return loader.referred(*compiler.units[unit].file, find(key), object);
}

const Type* ItemReader::named_type(std::string_view section, const Json* name) {
    const Type* type = loader.types.find(section, name, object);
    if (type != nullptr)
        compiler.spelling.rename(*name, type->stored_name);
    return type;
}

const Named* ItemReader::named_variable(const Json* name) {
    const std::optional<std::string> text = object.string(name);
    if (!text)
        return nullptr;
    const std::vector<Named>& known = compiler.units[unit].variables;
    const Named* found = find_named(known, *text);
    if (found == nullptr) {
        report(format("there is no variable {}{}", json_quote(*text), suggest(*text, known)), name);
        return nullptr;
    }
    compiler.spelling.rename(*name, found->stored_name);
    if (compiler.uses != nullptr && unit == 0)
        compiler.uses->push_back({*text, name->location()});
    return found;
}

Index ItemReader::written_variable(const Json* name, std::optional<ValueType> type) {
    const Named* named = named_variable(name);
    if (named == nullptr)
        return no_index;
    const Index variable = program.resolved(named->index);
    if (program.variables[variable].source == Source::expression)
        report(format("variable {} is read-only: it is computed by an expression or a bind", json_quote(named->name)),
               name);
    if (type && named->type != type)
        report(
            format("variable {} is {}, but must be {}", json_quote(named->name), name_of(named->type), name_of(*type)),
            name);
    return variable;
}

std::optional<FieldPath> ItemReader::component_path(const Json& given) {
    const std::optional<std::string> text = object.string(&given);
    if (!text)
        return {};
    const std::string_view whole = *text;
    const std::string_view component = whole.substr(0, whole.find('.'));
    const Result<FieldPath> path = loader.types.find("components", component).and_then([&](const Type* type) {
        return FieldPath::whole(*type).follow(whole.substr(component.size()));
    });
    if (!path) {
        report(path.error().text(), &given);
        return {};
    }
    compiler.spelling.rename(given, path->root->stored_name +
                                        reprise::detail::stored_path(*path->root, whole.substr(component.size())));
    return *path;
}

// Takes objects and arrays apart until it reaches single values, which are expressions, or containers, which are not.
void ItemReader::assign(FieldSet& set, const FieldPath& path, const Json& given) {
    const auto assign_part = [&](const Result<FieldPath>& part, const Json& value) {
        if (part)
            assign(set, *part, value);
        else
            report(part.error().text(), &value);
    };
    const Type& type = *path.type;
    const std::span<const Json> items = given.items();
    const bool is_array = given.kind() == Json::Kind::array;
    reprise::detail::validate_literal(type, given, program.warnings);
    if (given.kind() == Json::Kind::object && path.is_open()) {
        const std::size_t first_op = program.code.ops.size();
        bool may_overlap = false;
        for (const Json& member : items) {
            assign_part(member.key().empty() ? path.member("") : path.follow(member.key()), member);
            compiler.spelling.rename_key(member, reprise::detail::stored_path(type, member.key()));
            may_overlap = may_overlap || member.key().find_first_of(".[") != std::string::npos;
        }
        if (!may_overlap && !has_effect(program.code, first_op, loader.registry.functions))
            compiler.spelling.note(&given, Spelling::Form::unordered);
    } else if (path.value) {
        assign_value(set, path, given);
    } else if (is_array && path.is_open() && items.size() == type.fields.size()) {
        for (std::size_t index = 0; index < items.size(); ++index)
            assign_part(path.member(type.fields[index].name), items[index]);
    } else if (is_array && type.kind == Kind::array) {
        for (std::size_t index = 0; index < items.size(); ++index)
            assign_part(path.follow(reprise::detail::index_step(index)), items[index]);
    } else if (path.is_open() || type.kind == Kind::array) {
        report(format("{} takes an object of its fields, or an array of them all", path.name), &given);
    } else {
        Value literal = loader.registry.only_checks ? Value() : Value(type);
        reprise::detail::read_fields(type, literal.data(), &given, object, loader.content, &program.warnings);
        set.assignments.push_back({path, no_expression, std::move(literal)});
    }
}

void ItemReader::assign_value(FieldSet& set, const FieldPath& path, const Json& given) {
    const Type& type = *path.type;
    const Expression value = compile(&given, {path.value, false, path.enumeration()}).start;
    set.assignments.push_back({path, value});
    const Op* op = &program.code.ops[value];
    if (value == no_expression || op[1].operation != Operation::end)
        return;
    // A literal that the field cannot take is found now rather than in play.
    std::uint64_t trial = 0;
    if (op->operation == Operation::constant && path.value == ValueType::integer &&
        !reprise::detail::store_integer(type, &trial, static_cast<std::uint64_t>(op->value), op->value < 0))
        report(format("{} does not fit {}, which is {}", op->value, path.name, reprise::detail::name_with_range(type)),
               &given);
    if (op->operation == Operation::text && reprise::detail::is_stored_as_name(type))
        if (const auto found = reprise::detail::store_name(type, &trial, program.code.texts.back(), loader.content);
            !found)
            report(found.error().text(), &given);
}

FieldSet ItemReader::field_set(const Type& type, const Json* given) {
    FieldSet set{&type};
    if (given != nullptr)
        assign(set, FieldPath::whole(type), *given);
    return set;
}

FieldSet ItemReader::component_fields(const Json& member) {
    const Result<const Type*> type = loader.types.find("components", member.key());
    if (type)
        compiler.spelling.rename_key(member, (*type)->stored_name);
    else
        report(type.error().text(), &member);
    return type ? field_set(**type, &member) : FieldSet{};
}

std::vector<Capture> ItemReader::captures(const Type& type) {
    std::vector<Capture> all;
    for (const Json& member : object.members(find("store"))) {
        const Result<FieldPath> path = FieldPath::whole(type).follow(member.key());
        compiler.spelling.rename_key(member, reprise::detail::stored_path(type, member.key()));
        if (path && path->value)
            all.push_back({*path, written_variable(&member, path->value)});
        else
            report(path ? format("{} is no single value", path->name) : path.error().text(), &member);
    }
    return all;
}

} // namespace reprise::script::detail
