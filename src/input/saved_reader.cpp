#include <algorithm>
#include <tuple>

#include <reprise/core/content.hpp>
#include <reprise/input/reader.hpp>

#include "input/common.hpp"
#include "input/program.hpp"

namespace reprise::input {
namespace {

/// An entry keeps at most one firing for each facing and each age up to `grace`, and one more from this tick.
constexpr std::size_t most_firings_of_entry = 2 * (max_grace + 1) + 1;

/// The longest that the steps of `path` up to `step` can take.
std::uint32_t longest_duration(const detail::Program& program, std::span<const std::uint32_t> path, std::size_t step) {
    std::uint32_t ticks = 0;
    for (const std::uint32_t node : path.first(step))
        ticks += program.nodes[node].window;
    return ticks;
}

std::vector<detail::SavedStep> save_steps(const detail::Program& program, std::uint16_t entry,
                                          const Vector<detail::Progress>& progress) {
    std::vector<detail::SavedStep> steps;
    if (const std::uint32_t index = program.entries[entry].clock; index != detail::no_slot) {
        const detail::Node& clock = program.nodes[index];
        if (const std::uint32_t left = progress[clock.slot].ticks_left; left != 0)
            steps.push_back({0, Facing::right, clock.lifetime - left, 0});
    }
    // An `at-input` entry has the same path for both facings, so it is saved once.
    const bool has_two_paths = program.source.commands[entry].facing == FacingRule::current;
    for (const Facing facing : std::span(detail::both_facings).first(has_two_paths ? 2 : 1)) {
        const std::vector<std::uint32_t>& path = program.entries[entry].paths[static_cast<std::size_t>(facing)];
        for (std::uint32_t step = 1; step < path.size(); ++step) {
            const detail::Node& node = program.nodes[path[step - 1]];
            const std::uint32_t ticks_ago = node.lifetime - progress[node.slot].ticks_left;
            // A shared node may live on for another command's sake.
            if (ticks_ago <= program.nodes[path[step]].window)
                steps.push_back({step, facing, ticks_ago, progress[node.slot].duration});
        }
    }
    return steps;
}

Result<> load_steps(const detail::Program& program, std::uint16_t entry, std::span<const detail::SavedStep> steps,
                    Vector<detail::Progress>& progress) {
    for (const detail::SavedStep& saved : steps) {
        if (const std::uint32_t index = program.entries[entry].clock; saved.step == 0 && index != detail::no_slot) {
            const detail::Node& clock = program.nodes[index];
            if (saved.ticks_ago >= clock.lifetime - 1U)
                return fail("its time is over");
            progress[clock.slot] = {static_cast<std::uint16_t>(clock.lifetime - saved.ticks_ago), 0};
            continue;
        }
        const std::vector<std::uint32_t>& path = program.entries[entry].paths[saved.facing == Facing::left ? 1 : 0];
        if (saved.step == 0 || saved.step >= path.size())
            return fail(detail::format("it cannot be waiting after step {} of {}", saved.step, path.size()));
        if (saved.ticks_ago > program.nodes[path[saved.step]].window ||
            saved.duration > longest_duration(program, path, saved.step))
            return fail(detail::format("step {} is outside its windows", saved.step));
        const detail::Node& node = program.nodes[path[saved.step - 1]];
        progress[node.slot] = {static_cast<std::uint16_t>(node.lifetime - saved.ticks_ago),
                               static_cast<std::uint16_t>(saved.duration)};
    }
    return {};
}

Result<> load_firings(const detail::Program& program, std::uint16_t entry, std::span<const detail::SavedFiring> saved,
                      Vector<detail::Firing>& firings) {
    const CommandSpec& spec = program.source.commands[entry];
    const std::vector<std::uint32_t>& path = program.entries[entry].paths[0];
    if (saved.size() > most_firings_of_entry)
        return fail("it has too many firings");
    const detail::SavedFiring* earlier = nullptr;
    for (const detail::SavedFiring& firing : saved) {
        if (firing.age >= static_cast<std::uint32_t>(spec.grace + spec.buffer) || firing.age > firing.ticks_ago ||
            firing.duration > longest_duration(program, path, path.size()))
            return fail("a firing is outside its buffer or its windows");
        if (earlier != nullptr && (firing.ticks_ago >= earlier->ticks_ago || firing.age > earlier->age))
            return fail("its firings are out of order");
        firings.push_back({program.entries[entry].command, entry, static_cast<std::uint16_t>(firing.age),
                           static_cast<std::uint16_t>(firing.duration), firing.ticks_ago});
        earlier = &firing;
    }
    return {};
}

std::vector<std::string> timer_names(const detail::Program& program) {
    std::vector<std::string> names;
    names.reserve(program.bytecode.timers.size());
    for (const detail::Signals signals : program.bytecode.timers)
        names.push_back(detail::signal_names(signals, program.source.buttons));
    return names;
}

/// Release 0.1 translated MUGEN files less strictly, so its saves may hold progress that does not fit an unchanged
/// file. That progress is left out, as if the player had not begun the motion.
bool is_translated(const CommandSpec& spec) {
    return spec.rules == MatchRules::mugen;
}

Failure refuse_saved(std::string_view cause) {
    return fail(detail::format("the saved input does not fit the command list: {}", cause));
}

/// The timer of an `at-input` charge that watches the sides of the screen in `keys` while the player has `facing`.
std::optional<std::size_t> relative_timer(const detail::Program& program, std::string_view keys, Facing facing) {
    for (std::size_t timer = 0; timer < program.bytecode.timers.size(); ++timer) {
        const auto seen = static_cast<detail::Positions>(program.bytecode.timers[timer] >> detail::relative_shift);
        const detail::Signals sides = facing == Facing::left ? detail::mirror(seen) : seen;
        if (seen != 0 && detail::signal_names(sides << detail::absolute_shift, {}) == keys)
            return timer;
    }
    return std::nullopt;
}

Result<> load_holds(const detail::Program& program, std::span<const detail::SavedHold> saved, Facing facing,
                    Vector<std::uint16_t>& holds) {
    const std::vector<std::string> timers = timer_names(program);
    const Facing other = facing == Facing::left ? Facing::right : Facing::left;
    for (const detail::SavedHold& hold : saved) {
        // A save of release 0.1 counts a MUGEN charge for both sides of the screen. The side that the player faces is
        // kept.
        const auto found = std::find(timers.begin(), timers.end(), hold.keys);
        const std::optional<std::size_t> timer = found != timers.end()
                                                     ? std::optional(static_cast<std::size_t>(found - timers.begin()))
                                                     : relative_timer(program, hold.keys, facing);
        const bool is_known =
            timer || relative_timer(program, hold.keys, other) ||
            std::any_of(program.source.commands.begin(), program.source.commands.end(), is_translated);
        if (!is_known || hold.ticks > detail::longest_hold)
            return refuse_saved(detail::format("{} cannot have a charge of {}", detail::quote(hold.keys), hold.ticks));
        if (timer)
            holds[*timer] = static_cast<std::uint16_t>(hold.ticks);
    }
    return {};
}

} // namespace

SavedReader Reader::save(const CommandList& commands) const {
    const detail::Program& program = program_of(commands);
    SavedReader saved{{}, controller_, quiet_ticks_};
    if (list_ == 0)
        return saved;
    for (std::string& name : timer_names(program))
        saved.holds.push_back({std::move(name), holds_[saved.holds.size()]});
    std::sort(saved.holds.begin(), saved.holds.end(),
              [](const detail::SavedHold& a, const detail::SavedHold& b) { return a.keys < b.keys; });

    const detail::Firing* firing = firings_.begin();
    for (const detail::Command& command : program.commands) {
        for (std::uint32_t alternative = 0; alternative < command.entries.size(); ++alternative) {
            const std::uint16_t entry = command.entries[alternative];
            detail::SavedCommand state{command.key, alternative, save_steps(program, entry, progress_)};
            for (; firing != firings_.end() && firing->entry == entry; ++firing)
                state.firings.push_back({firing->age, firing->ticks_ago, firing->duration});
            if (!state.steps.empty() || !state.firings.empty())
                saved.commands.push_back(std::move(state));
        }
    }
    return saved;
}

Result<Reader> Reader::load(const SavedReader& saved, const CommandList& commands) {
    const detail::Program& program = commands.program();
    if (!saved.controller.consistent() || saved.quiet_ticks > max_window)
        return fail("the saved input's history is damaged");
    Reader reader;
    if (saved.controller.history().empty())
        return saved.commands.empty() ? Result<Reader>(reader) : fail("the saved input has commands but no history");
    reader.bind(program);
    reader.controller_ = saved.controller;
    reader.quiet_ticks_ = saved.quiet_ticks;

    REPRISE_TRY(load_holds(program, saved.holds, saved.controller.now().facing(), reader.holds_));

    std::vector<bool> seen(program.entries.size());
    for (const detail::SavedCommand& state : saved.commands) {
        const std::optional<CommandId> id = commands.find(state.name);
        if (!id)
            return refuse_saved(detail::unknown_command(program, state.name));
        const std::string subject = "command " + detail::quote(state.name) + ": ";
        const std::vector<std::uint16_t>& entries = program.commands[*id].entries;
        if (state.alternative >= entries.size() || seen[entries[state.alternative]])
            return refuse_saved(subject + detail::format("alternative {} is unknown or repeated", state.alternative));
        const std::uint16_t entry = entries[state.alternative];
        seen[entry] = true;
        const Result<> stepped = load_steps(program, entry, state.steps, reader.progress_);
        const Result<> fired = load_firings(program, entry, state.firings, reader.firings_);
        if ((!stepped || !fired) && !is_translated(program.source.commands[entry]))
            return refuse_saved(subject + (stepped ? fired : stepped).error().text());
    }
    std::sort(reader.firings_.begin(), reader.firings_.end(), [](const detail::Firing& a, const detail::Firing& b) {
        return std::tie(a.command, a.entry, b.ticks_ago) < std::tie(b.command, b.entry, a.ticks_ago); // Oldest first.
    });
    return reader;
}

SavedReader Reader::to_stored(const Content& content) const {
    for (const Content::Item& item : content.items()) {
        const CommandList* commands = content.find(Ref<CommandList>(item.name));
        if (commands != nullptr && commands->program().fingerprint == list_) {
            SavedReader saved = save(*commands);
            saved.list = item.name;
            return saved;
        }
    }
    REPRISE_EXPECTS(list_ == 0, "to save a Reader, add its CommandList to the content");
    return {};
}

Result<Reader> Reader::from_stored(const SavedReader& saved, const Content& content) {
    if (saved.list.empty() && saved.controller.history().empty() && saved.commands.empty())
        return Reader();
    const CommandList* commands = content.find(Ref<CommandList>(saved.list));
    if (commands == nullptr)
        return fail("the content has no command list " + detail::quote(saved.list));
    return load(saved, *commands);
}

} // namespace reprise::input
