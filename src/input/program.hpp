#pragma once

#include <map>

#include <reprise/input/commands.hpp>

#include "input/bytecode.hpp"

namespace reprise::input::detail {

inline constexpr std::uint32_t no_slot = 0xFFFFFFFF;
inline constexpr std::array<Facing, 2> both_facings{Facing::right, Facing::left};

/// One step in a forest of steps. Commands that begin alike share nodes, and so do mirror images: facing left,
/// `D, DF` is the same two nodes as `D, DB` facing right. A node comes after its parent.
struct Node {
    std::uint32_t address = 0;
    /// Where a reader keeps this step's `Progress`; none for a command's last step, which fires instead.
    std::uint32_t slot = no_slot;
    /// None for a first step.
    std::uint32_t parent_slot = no_slot;
    /// The buttons whose change can make it true.
    std::uint32_t buttons = 0;
    /// The entry that it fires, or else one of those that pass through it, which all reuse the same commands.
    std::uint16_t entry = 0;
    std::uint16_t window = 0;
    /// `Progress::ticks_left` on the tick that the step happens: one more than the longest window of its children.
    std::uint16_t lifetime = 0;
    std::uint16_t parent_lifetime = 0;
    bool strict = false;
    /// Under MUGEN's rules a step uses up the one before, and its entry's clock stands in for the rule of time.
    bool uses_up_parent = false;
    /// The children that may happen on the same tick.
    std::vector<std::uint32_t> followers;
};

/// One entry of the command file; its settings are in the `CommandSpec` of the same index.
struct Entry {
    CommandId command = 0;
    /// Sorted.
    std::vector<CommandId> reuses;
    std::vector<std::string> step_texts;
    /// For each facing, the node of each step.
    std::array<std::vector<std::uint32_t>, 2> paths;
    /// Under MUGEN's rules, a childless copy of the first step that lives for the command's `time`; otherwise none.
    std::uint32_t clock = no_slot;
};

struct Command {
    std::string name;
    /// The name in saves. It differs only for a name from a MUGEN file that is not UTF-8: see `stored_name`.
    std::string key;
    std::vector<std::uint16_t> entries;
};

/// Sets of nodes, one bit each, as the rows of a table.
class NodeSets {
public:
    NodeSets() = default;
    NodeSets(std::size_t rows, std::size_t nodes) : words_((nodes + 63) / 64), bits_(rows * words_) {}

    void insert(std::size_t row, std::size_t node) {
        bits_[row * words_ + node / 64] |= std::uint64_t{1} << (node % 64);
    }
    [[nodiscard]] const std::uint64_t* row(std::size_t index) const { return bits_.data() + index * words_; }
    [[nodiscard]] std::size_t words() const { return words_; }

    [[nodiscard]] static bool contains(const std::uint64_t* row, std::size_t node) {
        return ((row[node / 64] >> (node % 64)) & 1U) != 0;
    }

private:
    std::size_t words_ = 0;
    std::vector<std::uint64_t> bits_;
};

struct Program {
    CommandFile source;
    /// Tells this list from others; never 0. Checksums cover it.
    std::uint64_t fingerprint = 0;
    std::vector<Command> commands;
    /// By `Command::key`.
    std::map<std::string, CommandId, std::less<>> ids;
    std::vector<Entry> entries;
    /// The entries under MUGEN's rules that have progress to lose. They share no node with any other.
    std::vector<std::uint16_t> restarting;
    Bytecode bytecode;
    std::vector<Node> nodes;
    /// The node of each slot.
    std::vector<std::uint32_t> slots;
    /// The only nodes that a tick need look at: those of its movement or of a button that changed, for its facing.
    NodeSets by_movement;
    NodeSets by_button;
    NodeSets by_facing;

    /// Takes a command's name, its key, or the bytes of its name in a MUGEN file.
    [[nodiscard]] std::optional<CommandId> find(std::string_view name) const;
};

/// Compiles `file`. Fails if that finds errors, or if `errors` already holds some from reading it.
[[nodiscard]] Result<std::shared_ptr<const Program>> compile_program(CommandFile file, Error errors = {},
                                                                     const Location& buttons_location = {});

/// The text by which files of format 1 hash the list.
[[nodiscard]] std::string hashed_text(const Program& program);
/// A hash of that text without the blanks in commands, and without the order of groups.
[[nodiscard]] std::uint64_t content_hash(const Program& program);

/// The message for a `name` that `program` lacks.
[[nodiscard]] std::string unknown_command(const Program& program, std::string_view name);

/// The message for a list of `count` entries, which is over the limit.
[[nodiscard]] std::string too_many_commands(std::size_t count);

/// What `json` says, as far as it can be read. Problems are added to `errors`.
[[nodiscard]] CommandFile read_command_file(const Json& json, Error& errors);

} // namespace reprise::input::detail
