#pragma once

#include "script/loader.hpp"
#include "script/parser.hpp"

namespace reprise::script::detail {

class Compiler;

/// Reads one node, variable or link of a graph's file, and reports its problems under that item's name. After a problem
/// each function still returns something, so that the rest can be checked.
class ItemReader {
public:
    /// The item's member, or null. The functions below take null for a member that is left out.
    [[nodiscard]] const Json* find(std::string_view key) const { return json->find(key); }
    [[nodiscard]] std::optional<std::string> text(std::string_view key) { return object.string(find(key)); }
    void report(std::string_view message, const Json* at = nullptr) {
        object.report(message, (at != nullptr ? at : json)->location());
    }
    /// `; did you mean ...?`, unless there are too many errors to search for each.
    template <class Items>
    [[nodiscard]] std::string suggest(std::string_view word, const Items& items) const {
        return object.suggests() ? suggest_among(word, items) : "";
    }

    /// Reads those properties of a standard node whose type says all about them. A `bool`, `int` or `entity` becomes
    /// the next of its `expressions`, and a `variable` its `variable`. A `message`, `cue`, `command` or `component`
    /// gives the type of its `fields` and `captures`. With `only_reads`, its expressions must change nothing.
    void read_properties(CompiledNode& node, bool only_reads);
    /// Compiles an expression, or `otherwise` if it is left out.
    Compiled compile(const Json* given, const Wanted& wanted, std::string_view otherwise = {});
    [[nodiscard]] Expression expression(std::string_view key, const Wanted& wanted, std::string_view otherwise = {}) {
        return compile(find(key), wanted, otherwise).start;
    }

    /// The file that the item's member names, or null.
    [[nodiscard]] const Loader::File* file(std::string_view key);
    /// The type that a string names in a section of the catalogue, or null.
    [[nodiscard]] const Type* named_type(std::string_view section, const Json* name);
    [[nodiscard]] const Named* named_variable(const Json* name);
    /// A variable that the item writes, with aliases resolved; or `no_index`.
    [[nodiscard]] Index written_variable(const Json* name, std::optional<ValueType> type = {});
    /// The fields of `type` that the item's `store` copies to variables.
    [[nodiscard]] std::vector<Capture> captures(const Type& type);

    /// A path such as `Body.position`.
    [[nodiscard]] std::optional<FieldPath> component_path(const Json& given);
    /// Adds the value, or the values, that `given` has for the place `path`.
    void assign(FieldSet& set, const FieldPath& path, const Json& given);
    /// A member whose key names a component, and whose value has the fields.
    [[nodiscard]] FieldSet component_fields(const Json& member);

    Compiler& compiler;
    Loader& loader;
    Program& program;
    const Json* json;
    ObjectReader object;
    Index unit;

private:
    void assign_value(FieldSet& set, const FieldPath& path, const Json& given);
    [[nodiscard]] FieldSet field_set(const Type& type, const Json* given);
};

} // namespace reprise::script::detail
