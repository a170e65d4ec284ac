// Compiles a command file, so that a tick does as little as possible.
//
// The parser turns each command into steps, and the assembler turns each step's condition into bytecode, once for each
// facing. The steps then go into a forest, much as words go into a trie: two commands share a node for as long as their
// steps, windows and flags are equal. Every node but a command's last gets a slot, in which a reader keeps its
// progress. Finally, tables list for each stick movement, button and facing the nodes that it can make true, so the
// matcher evaluates only those.
#include <algorithm>
#include <tuple>

#include <reprise/core/hash.hpp>

#include "input/assembler.hpp"
#include "input/common.hpp"
#include "input/mugen.hpp"
#include "input/program.hpp"

namespace reprise::input::detail {
namespace {

/// Builds the forest of steps and the tables that say which nodes a tick can affect.
class ForestBuilder {
public:
    explicit ForestBuilder(Program& program) : program_(&program), assembler_(program.bytecode) {}

    void add_entry(std::uint16_t index, std::span<const Step> steps) {
        Entry& entry = program_->entries[index];
        const CommandSpec& spec = program_->source.commands[index];
        // Taking a command with `clears` erases the progress of the entries that do not reuse it. So entries may share
        // nodes only if their `reuses` are equal, which makes them a family. MUGEN's rules erase the progress of single
        // entries, so each of those is a family of its own, numbered above all the others.
        const bool restarts = spec.rules == MatchRules::mugen && steps.size() > 1;
        const std::size_t family =
            restarts ? max_commands + index : families_.try_emplace(entry.reuses, families_.size()).first->second;
        for (const Facing facing : both_facings) {
            std::vector<std::uint32_t>& path = entry.paths[static_cast<std::size_t>(facing)];
            for (const Step& step : steps) {
                const Routine routine = assembler_.assemble(step.condition, spec, facing);
                const bool last = &step == &steps.back();
                const Key key{path.empty() ? no_slot : path.back(),
                              routine.address,
                              static_cast<std::uint16_t>(path.empty() ? 0 : step.window.value_or(spec.window)),
                              step.strict,
                              step.shares_tick,
                              last,
                              last ? index : family};
                const auto [known, is_new] =
                    nodes_.try_emplace(key, static_cast<std::uint32_t>(program_->nodes.size()));
                if (is_new)
                    add_node(key, routine, index);
                path.push_back(known->second);
            }
        }
        for (const Step& step : steps)
            entry.step_texts.push_back(step.text);
        if (restarts)
            program_->restarting.push_back(index);
        if (restarts && spec.time)
            entry.clock = add_clock(entry.paths[0].front(), *spec.time);
    }

    void finish() {
        Program& program = *program_;
        const std::size_t count = program.nodes.size();
        program.by_movement = NodeSets(movement_count, count);
        program.by_button = NodeSets(pad_bits, count);
        program.by_facing = NodeSets(both_facings.size(), count);
        for (std::size_t index = 0; index < count; ++index) {
            Node& node = program.nodes[index];
            if (node.parent_slot != no_slot)
                node.parent_lifetime = program.nodes[program.slots[node.parent_slot]].lifetime;
            for (std::size_t movement = 0; movement < movement_count; ++movement)
                if (movements_[index][movement])
                    program.by_movement.insert(movement, index);
            for (std::size_t bit = 0; bit < pad_bits; ++bit)
                if (((node.buttons >> bit) & 1U) != 0)
                    program.by_button.insert(bit, index);
            // Both mirror images advance on every tick; the facing decides only which of them may fire.
            for (std::size_t facing = 0; facing < both_facings.size(); ++facing)
                if (node.slot != no_slot || program.entries[node.entry].paths[facing].back() == index)
                    program.by_facing.insert(facing, index);
        }
    }

private:
    /// Steps with equal keys share one node.
    struct Key {
        std::uint32_t parent;
        std::uint32_t address;
        std::uint16_t window;
        bool strict;
        bool shares_tick;
        bool last;
        /// The entry for a last step, otherwise the family.
        std::size_t owner;

        friend auto operator<=>(const Key&, const Key&) = default;
    };

    void add_node(const Key& key, const Routine& routine, std::uint16_t entry) {
        const auto index = static_cast<std::uint32_t>(program_->nodes.size());
        Node node;
        node.address = key.address;
        node.buttons = static_cast<std::uint32_t>(routine.buttons);
        node.entry = entry;
        node.window = key.window;
        node.strict = key.strict;
        if (!key.last) {
            node.slot = static_cast<std::uint32_t>(program_->slots.size());
            program_->slots.push_back(index);
        }
        if (key.parent != no_slot) {
            Node& parent = program_->nodes[key.parent];
            node.parent_slot = parent.slot;
            node.uses_up_parent = program_->source.commands[entry].rules == MatchRules::mugen;
            parent.lifetime = std::max(parent.lifetime, static_cast<std::uint16_t>(key.window + 1));
            if (key.shares_tick)
                parent.followers.push_back(index);
        }
        program_->nodes.push_back(std::move(node));
        movements_.push_back(routine.movements);
    }

    /// MUGEN's `time` counts from the latest tick on which the first step was true. A copy of that step whose progress
    /// lasts for `time` ticks measures this.
    std::uint32_t add_clock(std::uint32_t first_step, int time) {
        const auto index = static_cast<std::uint32_t>(program_->nodes.size());
        Node clock = program_->nodes[first_step];
        clock.followers.clear();
        clock.lifetime = static_cast<std::uint16_t>(time + 1);
        clock.slot = static_cast<std::uint32_t>(program_->slots.size());
        program_->slots.push_back(index);
        program_->nodes.push_back(std::move(clock));
        movements_.push_back(Movements(movements_[first_step]));
        return index;
    }

    Program* program_;
    Assembler assembler_;
    std::map<std::vector<CommandId>, std::size_t> families_;
    std::map<Key, std::uint32_t> nodes_;
    std::vector<Movements> movements_;
};

void report_entry(const CommandSpec& spec, std::string_view cause, Error& errors) {
    errors.diagnostics.push_back({format("command {}{}", quote(spec.name), cause), spec.location});
}

void check_settings(const CommandSpec& spec, Error& errors) {
    const auto check = [&](std::string_view key, int value, int least, int most) {
        if (value < least || value > most)
            report_entry(spec, format(": \"{}\" must be from {} to {}, not {}", key, least, most, value), errors);
    };
    check("window", spec.window, 0, max_window);
    check("time", spec.time.value_or(0), 0, max_command_ticks);
    check("buffer", spec.buffer, 1, max_command_ticks);
    check("grace", spec.grace, 0, max_grace);
    check("chord", spec.chord, 0, max_command_ticks);
    if (spec.rules == MatchRules::mugen && spec.facing != FacingRule::at_input)
        report_entry(spec, R"(: "rules": "mugen" needs "facing": "at-input")", errors);
    if (spec.rules != MatchRules::mugen && !spec.shared)
        report_entry(spec, R"(: "shared" needs "rules": "mugen")", errors);
    if (!is_printable_name(spec.name))
        report_entry(spec, ": a name must not be empty or hold control characters", errors);
}

void number_commands(Program& program) {
    for (const CommandSpec& spec : program.source.commands) {
        const std::string key = spec.rules == MatchRules::mugen ? stored_name(spec.name) : spec.name;
        const auto [known, is_new] = program.ids.try_emplace(key, static_cast<CommandId>(program.ids.size()));
        if (is_new)
            program.commands.push_back({spec.name, key, {}});
        program.commands[known->second].entries.push_back(static_cast<std::uint16_t>(program.entries.size()));
        program.entries.push_back({known->second});
    }
}

std::vector<CommandId> resolve_reuses(const Program& program, const CommandSpec& spec, Error& errors) {
    std::vector<CommandId> ids;
    for (const std::string& name : spec.reuses) {
        if (const auto found = program.find(name))
            ids.push_back(*found);
        else if (errors.diagnostics.size() < ObjectReader::max_errors)
            report_entry(spec,
                         ": \"reuses\": " + (reprise::detail::is_worth_suggesting(errors)
                                                 ? unknown_command(program, name)
                                                 : "there is no command " + quote(name)),
                         errors);
    }
    std::sort(ids.begin(), ids.end());
    return ids;
}

Failure in_file_order(Error errors) {
    std::stable_sort(
        errors.diagnostics.begin(), errors.diagnostics.end(), [](const Diagnostic& a, const Diagnostic& b) {
            return std::tie(a.location.line, a.location.column) < std::tie(b.location.line, b.location.column);
        });
    return fail(std::move(errors));
}

} // namespace

std::optional<CommandId> Program::find(std::string_view name) const {
    auto found = ids.find(name);
    // `stored_name` allocates and a game may look names up on every tick, so it is called only if it can differ.
    if (found == ids.end() && (name.find('\\') != std::string_view::npos || !reprise::detail::is_utf8(name)))
        found = ids.find(stored_name(name));
    return found != ids.end() ? std::optional(found->second) : std::nullopt;
}

std::string too_many_commands(std::size_t count) {
    return format("there are {} commands; the limit is {}", count, max_commands);
}

std::string unknown_command(const Program& program, std::string_view name) {
    std::vector<std::string_view> names;
    names.reserve(program.commands.size());
    for (const Command& command : program.commands)
        if (is_printable_name(command.name))
            names.emplace_back(command.name);
    return "there is no command " + quote(name) + suggestion(name, names);
}

Result<std::shared_ptr<const Program>> compile_program(CommandFile file, Error errors,
                                                       const Location& buttons_location) {
    if (file.commands.size() > max_commands) {
        errors.diagnostics.push_back({too_many_commands(file.commands.size()), file.commands[max_commands].location});
        return in_file_order(std::move(errors));
    }
    auto program = std::make_shared<Program>();
    program->source = std::move(file);
    const Vocabulary vocabulary(program->source, errors, buttons_location);
    number_commands(*program);

    ForestBuilder forest(*program);
    for (std::size_t index = 0; index < program->entries.size(); ++index) {
        const CommandSpec& spec = program->source.commands[index];
        check_settings(spec, errors);
        program->entries[index].reuses = resolve_reuses(*program, spec, errors);
        Result<std::vector<Step>> steps = parse_command(spec.command, vocabulary);
        if (!steps) {
            const Diagnostic& cause = steps.error().diagnostics[0];
            report_entry(spec, format(", column {}: {}", cause.location.column, cause.message), errors);
        } else if (errors.diagnostics.empty()) {
            if (spec.rules == MatchRules::mugen)
                apply_mugen_rules(*steps, vocabulary.buttons());
            forest.add_entry(static_cast<std::uint16_t>(index), *steps);
        }
    }
    if (!errors.diagnostics.empty())
        return in_file_order(std::move(errors));
    forest.finish();
    // The lowest bit is set, because 0 marks a reader that has no list yet.
    program->fingerprint = hash_bytes(hashed_text(*program)) | 1U;
    return program;
}

} // namespace reprise::input::detail
