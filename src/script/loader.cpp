#include "script/loader.hpp"

#include <algorithm>

#include <reprise/core/text.hpp>

#include "core/internal/content_hash.hpp"
#include "core/internal/paths.hpp"
#include "script/compiler.hpp"

namespace reprise::script {
namespace detail {
namespace {

/// Graphs share a variable of entity scope by its stored name, so one that lacks the other's `was` would go its own
/// way.
Result<> check_shared_names(const Program& program, const Content& content) {
    for (const Index index : program.shared) {
        const VariableSpec& own = program.variables[index];
        for (const Content::Item& item : content.items()) {
            const auto* graph = item.as<Graph>();
            for (const Index other : graph != nullptr ? graph->program().shared : std::span<const Index>()) {
                const VariableSpec& twin = graph->program().variables[other];
                if (own.id == twin.id && own.type == twin.type && own.stored_id != twin.stored_id)
                    return fail(format(R"(variable {} has entity scope, so it needs the same "was" as in {}: )"
                                       "its first name is {} here, and {} there",
                                       json_quote(own.name), json_quote(item.name),
                                       json_quote(local_name(own.stored_name)),
                                       json_quote(local_name(twin.stored_name))));
            }
        }
    }
    return {};
}

template <class T>
Result<Ref<T>> add_file(Content& content, const Files& files, std::string_view path) {
    const Result<std::string> name = Loader::resolve("", path);
    REPRISE_TRY(name);
    Loader loader(content, files);
    REPRISE_TRY(loader.file(*name));
    loader.want(*loader.file(*name), std::is_same_v<T, Graph>);
    return loader.finish().map([&](Content loaded) {
        content = std::move(loaded);
        return Ref<T>(*name);
    });
}

} // namespace

Loader::Loader(Content original, const Files& files)
    : content(std::move(original)), registry(Registry::of(content)), types(registry.types), files_(&files) {
    const Catalogue all = Catalogue::of(content);
    for (const Catalogue::Entry& entry : all.entries())
        if (entry.section == "commands")
            types.add(entry.section, *entry.type);
}

Result<std::string> Loader::resolve(std::string_view from, std::string_view path) {
    const auto leaves = [&] { return fail(format("{} is outside the content folder", json_quote(path))); };
    if (path.starts_with('/') || path.find(':') != std::string_view::npos)
        return leaves();
    if (path.find_first_of(std::string_view("\\\0", 2)) != std::string_view::npos)
        return fail(format("{} is no path; its parts are separated by /", json_quote(path)));
    const auto cut_last_part = [](std::string& text) {
        text.erase(text.find('/') != std::string::npos ? text.rfind('/') : 0);
    };
    std::string name(from);
    cut_last_part(name);
    for (std::string_view rest = path; !rest.empty();) {
        const std::string_view part = rest.substr(0, rest.find('/'));
        rest.remove_prefix(std::min(rest.size(), part.size() + 1));
        if (part == ".." && name.empty())
            return leaves();
        if (part == "..")
            cut_last_part(name);
        else if (!part.empty() && part != ".")
            name.append(name.empty() ? "" : "/").append(part);
    }
    if (name.empty())
        return fail(format("{} names no file", json_quote(path)));
    return name;
}

const Result<Loader::File>& Loader::file(const std::string& name) {
    if (const auto known = read_.find(name); known != read_.end())
        return known->second;
    Result<File> parsed =
        files_->read(name)
            .and_then([&](const std::string& text) { return Json::parse(text, files_->prefix + name); })
            .map([&](const Json& json) {
                return File{name, json, Spelling().version_1_text(json)};
            });
    return read_.emplace(name, std::move(parsed)).first->second;
}

const Loader::File* Loader::referred(const File& from, const Json* path, ObjectReader& object) {
    const std::optional<std::string> text = object.string(path);
    if (!text)
        return nullptr;
    const Result<std::string> resolved = resolve(from.name, *text);
    if (resolved && file(*resolved))
        return &*file(*resolved);
    object.report((resolved ? file(*resolved).error() : resolved.error()).text(), path->location());
    return nullptr;
}

const Program* Loader::graph(const File& source) {
    if (const Graph* known = content.find(Ref<Graph>(source.name)))
        return &known->program();
    if (Compiler compiler(*this); !broken_.contains(&source) && compiler.compile(source)) {
        const Result<> added =
            content.add(source.name, Graph(compiler.program), compiler.version_1_text).and_then([&](Ref<Graph>) {
                return check_shared_names(*compiler.program, content);
            });
        if (added)
            return compiler.program.get();
        errors.diagnostics.push_back({added.error().text(), source.json.location()});
    }
    broken_.insert(&source);
    return nullptr;
}

void Loader::read_template(const File& source) {
    ObjectReader object(source.json, errors);
    object.choice(object.optional("format"), {"reprise-entity/1"});
    object.string(object.optional("description"));
    Template result;
    for (const Json& component : object.members(object.required("components"))) {
        const Result<const Type*> type = types.find("components", component.key());
        if (!type) {
            object.report(type.error().text(), component.key_location());
            continue;
        }
        void* value = registry.only_checks ? nullptr : result.components.emplace_back(**type).data();
        reprise::detail::read_fields(**type, value, &component, object, content, &result.warnings);
    }
    for (const Json& path : object.array(object.optional("graphs"))) {
        if (const File* started = referred(source, &path, object)) {
            result.graphs.emplace_back(started->name);
            want(*started, true);
        }
    }
    result.view = types.find("components", object.optional("view"), object);
    object.reject_unknown_keys();
    if (const Result<Ref<Template>> added = content.add(source.name, std::move(result), source.version_1_text); !added)
        object.report(added.error().text(), source.json.location());
}

Result<Content> Loader::finish() {
    for (std::size_t next = 0; next != wanted_.size();) {
        const auto [source, is_graph] = wanted_[next++];
        if (is_graph)
            graph(*source);
        else if (content.find(Ref<Template>(source->name)) == nullptr)
            read_template(*source);
    }
    if (errors.diagnostics.empty())
        return std::move(content);
    // A subgraph that is used twice has its errors found twice.
    std::set<std::string> seen;
    std::erase_if(errors.diagnostics, [&](const Diagnostic& problem) { return !seen.insert(problem.text()).second; });
    std::stable_sort(errors.diagnostics.begin(), errors.diagnostics.end(),
                     [](const Diagnostic& a, const Diagnostic& b) {
                         return std::tie(a.location.file, a.location.line) < std::tie(b.location.file, b.location.line);
                     });
    return fail(std::move(errors));
}

} // namespace detail

Files Files::in_folder(const std::string& folder) {
    const std::string prefix = folder.empty() || folder.ends_with('/') ? folder : folder + "/";
    const auto read = [prefix](const std::string& name) -> Result<std::string> {
        const std::filesystem::path root = reprise::detail::real_path(reprise::detail::to_path(prefix + "."));
        const std::filesystem::path file = reprise::detail::real_path(reprise::detail::to_path(prefix + name));
        if (!file.empty() && !reprise::detail::is_within(root, file))
            return fail("a link leads out of the content folder", {prefix + name});
        return read_text(prefix + name);
    };
    return {read, prefix};
}

Files Files::in_memory(std::vector<std::pair<std::string, std::string>> files) {
    return {[all = std::move(files)](const std::string& name) -> Result<std::string> {
        for (const auto& [known, text] : all)
            if (known == name)
                return text;
        return fail("there is no such file", {name});
    }};
}

Result<Ref<Graph>> Graph::add_to(Content& content, const Files& files, std::string_view name) {
    return detail::add_file<Graph>(content, files, name);
}

Result<Ref<Template>> Template::add_to(Content& content, const Files& files, std::string_view name) {
    return detail::add_file<Template>(content, files, name);
}

reprise::detail::ItemFacts Template::item_facts(const Content& content) const {
    using reprise::detail::combine;
    std::uint64_t hash = combine(1, view != nullptr ? view->id : 0);
    for (const Ref<Graph> graph : graphs)
        hash = combine(hash, graph.id());
    for (const Value& component : components) // An entity gets them all at once, so their order means nothing.
        hash += reprise::detail::hash_settings(component.type(), component.data(), content);
    return {hash};
}

} // namespace reprise::script
