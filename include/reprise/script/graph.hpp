#pragma once

#include <functional>

#include <reprise/core/content.hpp>
#include <reprise/core/value.hpp>
#include <reprise/script/values.hpp>

namespace reprise::script {
namespace detail {
struct Program;
}

/// A handle to a variable of type `T`. It holds the name as a number, so it outlasts a reload of the graph.
template <class T>
class Variable {
public:
    /// Makes a handle that names no variable.
    constexpr Variable() = default;
    /// A wrong name or type is a fault when the handle is used. `Graph::variable` checks at once.
    constexpr explicit Variable(std::string_view name) : id_(name_id(name)) {}

    /// `name_id` of the name.
    [[nodiscard]] constexpr std::uint64_t id() const { return id_; }

private:
    std::uint64_t id_ = 0;
};

/// Where graphs and templates are read from. A name is a path within the content folder, with `/` between its parts.
struct Files {
    std::function<Result<std::string>(const std::string& name)> read;
    std::string prefix; ///< Goes before a name in messages.

    /// The files in a folder. A symbolic link may not lead out of it.
    [[nodiscard]] static Files in_folder(const std::string& folder);
    /// Files that are given as pairs of name and text.
    [[nodiscard]] static Files in_memory(std::vector<std::pair<std::string, std::string>> files);
};

/// A compiled graph, with its subgraphs. It is content: immutable, and shared by all its instances.
class Graph {
public:
    explicit Graph(std::shared_ptr<const detail::Program> program) : program_(std::move(program)) {}

    /// Compiles the file `name`, and adds it to `content` under that name, with the templates and graphs that it refers
    /// to. Items that `content` already has are kept. On failure it reports every error, and leaves `content` as it
    /// was.
    ///
    /// First add whatever the graph names: the game's `Library`, its command list, and its actors' instruction sets.
    static Result<Ref<Graph>> add_to(Content& content, const Files& files, std::string_view name);

    /// Fails unless the graph has such a variable of type `T` that is not private.
    template <class T>
    [[nodiscard]] Result<Variable<T>> variable(std::string_view name) const {
        return expect_variable(name, detail::value_type_of<T>()).map([&] { return Variable<T>(name); });
    }

    /// The number of its nodes, including those of its subgraphs.
    [[nodiscard]] std::size_t size() const;
    /// The mistakes that did not stop it from loading. Each is also a fault when it shows in play.
    [[nodiscard]] const std::vector<Diagnostic>& warnings() const;

    // The rest is no promise to users.
    [[nodiscard]] const detail::Program& program() const { return *program_; }
    /// For `Content`.
    [[nodiscard]] reprise::detail::ItemFacts item_facts(const Content& content) const;

private:
    [[nodiscard]] Result<> expect_variable(std::string_view name, ValueType type) const;

    std::shared_ptr<const detail::Program> program_;
};

/// What an entity is made of, from a `*.entity.json` file.
struct Template {
    std::vector<Value> components;
    std::vector<Ref<Graph>> graphs;   ///< They are started on the entity in this order.
    const Type* view = nullptr;       ///< If set, the entity is a view of this kind, which the application draws.
    std::vector<Diagnostic> warnings; ///< The mistakes that did not stop it from loading, such as an inside-out box.

    /// Reads the file `name` and adds it to `content`, as `Graph::add_to` does.
    static Result<Ref<Template>> add_to(Content& content, const Files& files, std::string_view name);

    // The rest is no promise to users.
    /// For `Content`.
    [[nodiscard]] reprise::detail::ItemFacts item_facts(const Content& content) const;
};

} // namespace reprise::script
