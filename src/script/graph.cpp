#include <algorithm>

#include "script/program.hpp"

namespace reprise::script {
namespace detail {
namespace {

Result<const VariableSpec*> variable_named(const Program& program, std::string_view name) {
    if (const VariableSpec* variable = program.find_variable(name_id(name)))
        return variable;
    return fail(format("there is no variable {}{}", json_quote(name),
                       suggest_among(name, std::span(program.variables).first(program.root_variables))),
                {program.name});
}

} // namespace

const VariableSpec* Program::find_variable(std::uint64_t id) const {
    for (std::size_t index = 0; index < root_variables; ++index)
        if (variables[index].id == id)
            return &variables[index];
    return nullptr;
}

std::string Program::refusal(const VariableSpec& variable, bool writes) const {
    if (variable.access == Access::none)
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
    return detail::variable_named(*program_, name).and_then([&](const detail::VariableSpec* variable) -> Result<> {
        if (variable->access == detail::Access::none)
            return fail(program_->refusal(*variable, false), {program_->name});
        if (variable->type != type)
            return fail(detail::format("variable {} is {}, not {}", json_quote(name), detail::name_of(variable->type),
                                       detail::name_of(type)),
                        {program_->name});
        return {};
    });
}

Result<Port> Graph::entry(std::string_view name) const {
    std::vector<std::string_view> names;
    for (const detail::CompiledNode* entry : program_->units[0].entries)
        if (!entry->name.empty())
            names.emplace_back(entry->name);
    if (std::find(names.begin(), names.end(), name) != names.end())
        return Port(name);
    return fail(detail::format("there is no entry {}{}", json_quote(name), detail::suggestion(name, names)),
                {program_->name});
}

Result<Setting> Graph::setting(std::string_view name, std::string_view value) const {
    return detail::variable_named(*program_, name)
        .and_then([&](const detail::VariableSpec* variable) -> Result<Setting> {
            if (std::string reason = program_->refusal(*variable, true); !reason.empty())
                return fail(std::move(reason), {program_->name});
            Setting setting{variable->id, variable->type};
            if (const Result<> read = detail::scan(setting.type, setting.bytes, value); !read)
                return fail(detail::format("variable {} is {}: {}", json_quote(name), detail::name_of(setting.type),
                                           read.error().text()),
                            {program_->name});
            return setting;
        });
}

// The nodes that a timeline makes for itself have a `#` in their ids, and do not count.
std::size_t Graph::size() const {
    return static_cast<std::size_t>(std::count_if(program_->nodes.begin(), program_->nodes.end(), [](const auto& node) {
        return node->id.find('#') == std::string::npos;
    }));
}

} // namespace reprise::script
