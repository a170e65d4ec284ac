#include <algorithm>

#include "script/program.hpp"

namespace reprise::script {
namespace detail {

Result<const VariableSpec*> Program::variable_named(std::string_view wanted) const {
    if (const VariableSpec* variable = find_variable(name_id(wanted)))
        return variable;
    return fail(format("there is no variable {}{}", json_quote(wanted),
                       suggest_among(wanted, std::span(variables).first(root_variables))));
}

const VariableSpec* Program::find_variable(std::uint64_t id) const {
    for (std::size_t index = 0; index < root_variables; ++index)
        if (variables[index].id == id)
            return &variables[index];
    return nullptr;
}

bool Program::drops(std::string_view stored_name) const {
    return std::find(dropped.begin(), dropped.end(), stored_name) != dropped.end();
}

std::string Program::refusal(const VariableSpec& variable, bool writes) const {
    if (variable.access == Access::none || !is_own(variable))
        return format("variable {} is private", json_quote(variable.name));
    if (variable.access == (writes ? Access::get : Access::set))
        return format("variable {} can only be {} from outside", json_quote(variable.name),
                      writes ? "read" : "written");
    if (writes && variables[resolved(variable)].source == Source::expression)
        return format("variable {} is computed, so it cannot be written", json_quote(variable.name));
    return {};
}

} // namespace detail

Result<> Graph::expect_variable(std::string_view name, ValueType type) const {
    const Result<const detail::VariableSpec*> found = program_->variable_named(name);
    if (!found)
        return fail(found.error().text(), {program_->name});
    if ((*found)->access == detail::Access::none)
        return fail(program_->refusal(**found, false), {program_->name});
    if ((*found)->type != type)
        return fail((*found)->mismatch(type), {program_->name});
    return {};
}

reprise::detail::ItemFacts Graph::item_facts(const Content&) const {
    std::uint64_t names = 0;
    for (const detail::VariableSpec& variable : program_->variables)
        names = reprise::detail::combine(names, variable.id);
    for (const std::unique_ptr<detail::CompiledNode>& node : program_->nodes)
        names = hash_bytes(node->id, reprise::detail::combine(names, node->name_id));
    return {program_->hash, names};
}

const std::vector<Diagnostic>& Graph::warnings() const {
    return program_->warnings;
}

// The nodes that a timeline makes for itself have a `#` in their ids, and do not count.
std::size_t Graph::size() const {
    return static_cast<std::size_t>(std::count_if(program_->nodes.begin(), program_->nodes.end(), [](const auto& node) {
        return node->id.find('#') == std::string::npos;
    }));
}

} // namespace reprise::script
