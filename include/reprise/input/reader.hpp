#pragma once

#include <concepts>
#include <cstdint>
#include <optional>

#include <reprise/core/stored.hpp>
#include <reprise/input/commands.hpp>
#include <reprise/input/controller.hpp>
#include <reprise/input/saved_reader.hpp>
#include <reprise/state/vector.hpp>

namespace reprise::input {

namespace detail {

/// The latest completion of one step: a countdown of the ticks in which a next step may follow, and the ticks from the
/// first step to this one. Both are zero once the countdown has run out.
struct Progress {
    std::uint16_t ticks_left = 0;
    std::uint16_t duration = 0;

    friend bool operator==(Progress, Progress) = default;
};
REPRISE_FIELDS(Progress, ticks_left, duration);

/// See `SavedFiring`.
struct Firing {
    CommandId command = 0;
    std::uint16_t entry = 0;
    std::uint16_t age = 0;
    std::uint16_t duration = 0;
    std::uint32_t ticks_ago = 0;

    friend bool operator==(const Firing&, const Firing&) = default;
};
REPRISE_FIELDS(Firing, command, entry, age, duration, ticks_ago);

} // namespace detail

/// One player's input: the history, the motions under way, and the commands that wait to be taken.
/// Outside a world, a copy is a snapshot. In a world, use it directly as a component.
///
///     reader.update(commands, pad, facing, in_hitstop);
///     if (const auto move = reader.take(commands, allowed_now))
///         start(*move);
///
/// Precondition of every function that takes a `CommandList`: it is the one that this reader was first updated with.
class Reader {
public:
    /// Advances by one tick. Call it on every tick, frozen (hitstop) or not.
    void update(const CommandList& commands, Pad pad, Facing facing = Facing::right, bool frozen = false);

    /// Whether it may be used with `commands`: it is new, or was first updated with that list.
    [[nodiscard]] bool fits(const CommandList& commands) const;

    /// The pad's history, to query keys without a command.
    [[nodiscard]] const VirtualController& controller() const { return controller_; }
    /// See `VirtualController::take_press`. Commands are not affected.
    bool take_press(Pad keys, std::size_t ticks) { return controller_.take_press(keys, ticks); }

    /// Whether `id` fired on this tick, and has been neither consumed nor withdrawn since.
    [[nodiscard]] bool fired(CommandId id) const;
    /// Calls `visit(id)` once for each command that `fired`, in the order of ids. It must not change this reader.
    template <std::invocable<CommandId> Visit>
    void for_each_fired(Visit&& visit) const {
        std::optional<CommandId> last;
        for (const detail::Firing& firing : firings_) {
            if (firing.ticks_ago == 0 && firing.command != last) {
                last = firing.command;
                visit(firing.command);
            }
        }
    }

    /// Whether a firing of `id` can be consumed now.
    [[nodiscard]] bool available(const CommandList& commands, CommandId id) const;
    /// The available command of highest priority (the earlier in the file on a tie) among those that are `allowed`:
    /// a `CommandSet`, or any predicate on a `CommandId`.
    template <std::predicate<CommandId> Allowed>
    [[nodiscard]] std::optional<CommandId> best(const CommandList& commands, const Allowed& allowed) const {
        const detail::Firing* firing = choose(commands, filter(allowed));
        return firing != nullptr ? std::optional(firing->command) : std::nullopt;
    }
    /// Consumes the `best` command, and returns it.
    template <std::predicate<CommandId> Allowed>
    std::optional<CommandId> take(const CommandList& commands, const Allowed& allowed) {
        return consume_chosen(commands, choose(commands, filter(allowed)));
    }
    /// As above, with every command allowed.
    std::optional<CommandId> take(const CommandList& commands);
    /// Consumes `id` if it is available, and says whether it was.
    bool consume(const CommandList& commands, CommandId id);
    /// Forgets every waiting firing and every motion under way, as after a knockdown. Charges keep counting.
    void clear();

    /// This reader in a form that does not depend on how the list was compiled.
    [[nodiscard]] SavedReader save(const CommandList& commands) const;
    /// Restores a saved reader. It fails if the saved state does not fit `commands`.
    [[nodiscard]] static Result<Reader> load(const SavedReader& saved, const CommandList& commands);
    /// See `HasStoredForm`. Precondition: `content` holds this reader's command list, under any name.
    [[nodiscard]] SavedReader to_stored(const Content& content) const;
    /// See `HasStoredForm`.
    [[nodiscard]] static Result<Reader> from_stored(const SavedReader& saved, const Content& content);

    friend bool operator==(const Reader&, const Reader&) = default;

private:
    struct Filter {
        const void* predicate;
        bool (*allows)(const void* predicate, CommandId id);
    };
    template <class Allowed>
    static Filter filter(const Allowed& allowed) {
        return {&allowed, [](const void* it, CommandId id) -> bool { return (*static_cast<const Allowed*>(it))(id); }};
    }

    void bind(const detail::Program& program);
    [[nodiscard]] const detail::Program& program_of(const CommandList& commands) const;
    [[nodiscard]] const detail::Firing* choose(const CommandList& commands, Filter allowed) const;
    std::optional<CommandId> consume_chosen(const CommandList& commands, const detail::Firing* chosen);

    /// The fingerprint of the command list; 0 before the first update.
    std::uint64_t list_ = 0;
    VirtualController controller_;
    std::uint32_t quiet_ticks_ = 0;
    Vector<std::uint16_t> holds_;
    Vector<detail::Progress> progress_;
    /// By command, then by entry, then oldest first.
    Vector<detail::Firing> firings_;

    friend REPRISE_FIELDS(Reader, list_, controller_, quiet_ticks_, holds_, progress_, firings_);
};

} // namespace reprise::input

REPRISE_DETAIL_COMPILED_TYPE(reprise::input::Reader);
