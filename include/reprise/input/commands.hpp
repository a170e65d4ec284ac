#pragma once

#include <bitset>
#include <initializer_list>
#include <memory>

#include <reprise/core/content.hpp>
#include <reprise/input/command_file.hpp>

namespace reprise {
class Json;
}

namespace reprise::input {

namespace detail {
struct Program;
}

/// A command's name as a number: names count from 0 in the order in which they first appear in their list.
/// An id changes when the file is reordered, so a world should not keep one.
using CommandId = std::uint16_t;

/// A set of commands, such as those allowed in the air. Build it once, beside the list.
class CommandSet {
public:
    /// The empty set.
    CommandSet() = default;
    /// The set of `ids`.
    CommandSet(std::initializer_list<CommandId> ids);

    /// Adds `id`. Precondition: `id < max_commands`.
    void insert(CommandId id);
    /// Removes `id`, if it is in the set.
    void erase(CommandId id);
    /// Whether `id` is in the set.
    [[nodiscard]] bool contains(CommandId id) const { return id < max_commands && ids_[id]; }
    /// The same as `contains`, so that a set can be passed as a predicate.
    bool operator()(CommandId id) const { return contains(id); }

    /// The union.
    friend CommandSet operator|(CommandSet a, const CommandSet& b) {
        a.ids_ |= b.ids_;
        return a;
    }
    /// The intersection.
    friend CommandSet operator&(CommandSet a, const CommandSet& b) {
        a.ids_ &= b.ids_;
        return a;
    }

private:
    std::bitset<max_commands> ids_;
};

/// Compiled commands. Immutable: copies share one program, and any number of readers and threads may use it.
/// Loading reports every error, not only the first.
class CommandList {
public:
    /// Loads the file at `path`: JSON or a MUGEN file, whatever its name.
    [[nodiscard]] static Result<CommandList> load(std::string_view path);
    /// As `load`, for the bytes of a file.
    [[nodiscard]] static Result<CommandList> parse(std::string_view text, std::string_view file = {});
    /// As `load`, for JSON that is already parsed, such as a part of a larger file.
    [[nodiscard]] static Result<CommandList> from_json(const Json& json);
    /// Compiles a list that a game put together or changed.
    [[nodiscard]] static Result<CommandList> compile(CommandFile file);

    /// Adds it to `content`, where a world's readers look for it. Saves detect any change to its commands.
    Result<Ref<CommandList>> add_to(Content& content, std::string_view name) const;

    /// The number of different names.
    [[nodiscard]] std::size_t size() const;
    /// Precondition: `id < size()`.
    [[nodiscard]] const std::string& name(CommandId id) const;
    /// The command with exactly this name. A name in a MUGEN file that is not UTF-8 is found by its bytes too.
    [[nodiscard]] std::optional<CommandId> find(std::string_view name) const;
    /// As `find`, with an error that suggests the nearest name.
    [[nodiscard]] Result<CommandId> id(std::string_view name) const;
    /// The set of `names`; fails if one is unknown.
    [[nodiscard]] Result<CommandSet> set(std::initializer_list<std::string_view> names) const;

    /// What this was compiled from, with its button names and warnings.
    [[nodiscard]] const CommandFile& source() const;

    // The rest is no promise to users.
    /// The bytecode and the matcher's graph of steps, as text for people.
    [[nodiscard]] std::string disassemble() const;
    /// For `Content`.
    [[nodiscard]] reprise::detail::ItemFacts item_facts(const Content& content) const;
    [[nodiscard]] const detail::Program& program() const { return *program_; }

private:
    explicit CommandList(std::shared_ptr<const detail::Program> program) : program_(std::move(program)) {}

    std::shared_ptr<const detail::Program> program_;
};

} // namespace reprise::input
