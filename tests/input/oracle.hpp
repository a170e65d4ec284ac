#pragma once

#include <algorithm>
#include <set>

#include <reprise/input.hpp>

// The rules of docs/input.md, word for word and without regard to cost. It shares no logic with the library: commands
// reach it as trees, never through the parser.
namespace reprise::input::testing {

struct Formula {
    enum Kind { press, release, hold, chord, not_held, negation, both, either };

    Kind kind = press;
    /// A position as a pad that faces right; used if there are no `buttons`.
    Pad position;
    /// A button, or the members of a group.
    std::vector<Pad> buttons;
    bool lenient = false;
    int charge = 0;
    std::vector<Formula> parts;
};

struct ModelStep {
    Formula formula;
    int window = 0;
    bool strict = false;
};

struct ModelCommand {
    CommandSpec spec;
    std::vector<ModelStep> steps;
};

class Oracle {
public:
    Oracle(const std::vector<ModelCommand>& commands, Socd socd) : commands_(&commands), socd_(socd) {}

    /// Returns the names that fire.
    std::set<std::string> update(const PadRun& tick) {
        ticks_.push_back(tick);
        sticks_.push_back(clean_axis(keys::up, keys::down) | clean_axis(keys::left, keys::right));
        std::set<std::string> names;
        for (std::size_t entry = 0; entry < commands_->size(); ++entry) {
            if (fires((*commands_)[entry], now())) {
                waiting_.push_back({entry, now()});
                names.insert((*commands_)[entry].spec.name);
            }
        }
        return names;
    }

    std::optional<std::string> take(const std::set<std::string>& allowed) {
        std::optional<Event> best;
        for (const Event& firing : waiting_) {
            const CommandSpec& spec = spec_of(firing);
            const int age = age_of(firing);
            if (allowed.count(spec.name) == 0 || age < spec.grace || age >= spec.grace + spec.buffer ||
                !fires((*commands_)[firing.entry], firing.tick))
                continue;
            if (!best || std::tuple(spec.priority, best->entry, firing.tick) >
                             std::tuple(spec_of(*best).priority, firing.entry, best->tick))
                best = firing;
        }
        if (!best)
            return std::nullopt;
        consumed_.push_back(*best);
        std::erase_if(waiting_, [&](const Event& it) { return it.entry == best->entry && it.tick <= best->tick; });
        return spec_of(*best).name;
    }

private:
    struct Event {
        std::size_t entry;
        int tick;
    };
    /// A command, as it is read for a firing on one tick.
    struct Reading {
        const ModelCommand& command;
        int fires_on;
    };

    [[nodiscard]] int now() const { return static_cast<int>(ticks_.size()) - 1; }
    [[nodiscard]] const CommandSpec& spec_of(const Event& event) const { return (*commands_)[event.entry].spec; }
    [[nodiscard]] bool down(Pad key, int tick) const { return tick >= 0 && ticks_[tick].pad.any(key); }
    [[nodiscard]] Pad stick(int tick) const { return tick >= 0 ? sticks_[tick] : keys::none; }

    [[nodiscard]] int went_down(Pad key, int tick) const {
        while (down(key, tick - 1))
            --tick;
        return tick;
    }

    [[nodiscard]] Pad clean_axis(Pad a, Pad b) const {
        if (!down(a, now()) || !down(b, now()))
            return ticks_.back().pad & (a | b);
        if (socd_ == Socd::neutral || socd_ == Socd::up)
            return socd_ == Socd::up && a == keys::up ? a : keys::none;
        if (went_down(a, now()) == went_down(b, now()))
            return keys::none;
        return (went_down(a, now()) > went_down(b, now())) == (socd_ == Socd::last) ? a : b;
    }

    [[nodiscard]] int age_of(const Event& firing) const {
        return static_cast<int>(std::count_if(ticks_.begin() + firing.tick, ticks_.end() - 1, [&](const PadRun& tick) {
            return !tick.frozen || spec_of(firing).ages_frozen;
        }));
    }

    [[nodiscard]] Pad seen_stick(const Reading& reading, int tick) const {
        const int facing_tick = reading.command.spec.facing == FacingRule::current ? reading.fires_on : tick;
        return tick >= 0 && ticks_[facing_tick].facing == Facing::left ? stick(tick).mirrored() : stick(tick);
    }

    template <class Held>
    static bool term_is_true(const Formula& term, int tick, bool changed, const Held& held) {
        const int last = term.kind == Formula::release ? tick - 1 : tick;
        for (int earlier = last; earlier > last - std::max(term.charge, 1); --earlier)
            if (!held(earlier))
                return false;
        return changed || term.kind == Formula::hold;
    }

    [[nodiscard]] bool chord_is_true(std::span<const Formula> members, int tick, int chord, Pad used,
                                     bool one_is_new) const {
        if (members.empty())
            return one_is_new;
        return std::any_of(members[0].buttons.begin(), members[0].buttons.end(), [&](Pad key) {
            return !used.any(key) && down(key, tick) && tick - went_down(key, tick) <= chord &&
                   chord_is_true(members.subspan(1), tick, chord, used | key, one_is_new || !down(key, tick - 1));
        });
    }

    [[nodiscard]] bool is_true(const Formula& formula, const Reading& reading, int tick) const {
        const auto part_is_true = [&](const Formula& part) { return is_true(part, reading, tick); };
        const std::vector<Pad>& buttons = formula.buttons;
        switch (formula.kind) {
        case Formula::both: return std::all_of(formula.parts.begin(), formula.parts.end(), part_is_true);
        case Formula::either: return std::any_of(formula.parts.begin(), formula.parts.end(), part_is_true);
        case Formula::negation: return !part_is_true(formula.parts[0]);
        case Formula::chord: return chord_is_true(formula.parts, tick, reading.command.spec.chord, {}, false);
        case Formula::not_held:
            if (!buttons.empty())
                return std::none_of(buttons.begin(), buttons.end(), [&](Pad key) { return down(key, tick); });
            return formula.position == keys::none ? stick(tick) != keys::none
                                                  : !seen_stick(reading, tick).all(formula.position);
        default: break;
        }
        if (!buttons.empty())
            return std::any_of(buttons.begin(), buttons.end(), [&](Pad key) {
                return term_is_true(formula, tick, down(key, tick) != down(key, tick - 1),
                                    [&](int at) { return down(key, at); });
            });
        return term_is_true(formula, tick, stick(tick) != stick(tick - 1), [&](int at) {
            const Pad seen = seen_stick(reading, at);
            return seen == formula.position || (formula.lenient && seen.any(formula.position));
        });
    }

    static void collect_ranks(const Formula& formula, std::set<int>& ranks) {
        if (formula.kind == Formula::both || formula.kind == Formula::either)
            for (const Formula& part : formula.parts)
                collect_ranks(part, ranks);
        else if (formula.kind == Formula::chord || (formula.kind <= Formula::release && !formula.buttons.empty()))
            ranks.insert(3);
        else if (formula.kind <= Formula::release)
            ranks.insert(formula.kind == Formula::release ? 0 : 1);
    }

    static std::set<int> ranks_of(const ModelStep& step) {
        std::set<int> ranks;
        collect_ranks(step.formula, ranks);
        return ranks.empty() ? std::set<int>{2} : ranks;
    }

    [[nodiscard]] bool is_used_up(const CommandSpec& spec, int tick) const {
        return std::any_of(consumed_.begin(), consumed_.end(), [&](const Event& event) {
            return spec_of(event).clears && tick <= event.tick &&
                   std::count(spec.reuses.begin(), spec.reuses.end(), spec_of(event).name) == 0;
        });
    }

    [[nodiscard]] bool changes_between(int first, int last) const {
        for (int tick = first + 1; tick < last; ++tick)
            if (stick(tick) != stick(tick - 1) || (ticks_[tick].pad ^ ticks_[tick - 1].pad).any(keys::buttons))
                return true;
        return false;
    }

    [[nodiscard]] bool step_fits(const Reading& reading, std::size_t index, int tick) const {
        const CommandSpec& spec = reading.command.spec;
        const ModelStep& step = reading.command.steps[index];
        if (!is_true(step.formula, reading, tick) || is_used_up(spec, tick))
            return false;
        if (index == 0)
            return !spec.time || reading.fires_on - tick <= *spec.time;
        const bool may_share = *ranks_of(step).begin() > *ranks_of(reading.command.steps[index - 1]).rbegin();
        for (int before = may_share ? tick : tick - 1; before >= std::max(tick - step.window, 0); --before)
            if (!(step.strict && changes_between(before, tick)) && step_fits(reading, index - 1, before))
                return true;
        return false;
    }

    [[nodiscard]] bool fires(const ModelCommand& command, int tick) const {
        return step_fits({command, tick}, command.steps.size() - 1, tick);
    }

    const std::vector<ModelCommand>* commands_;
    Socd socd_;
    std::vector<PadRun> ticks_;
    std::vector<Pad> sticks_;
    std::vector<Event> waiting_;
    std::vector<Event> consumed_;
};

} // namespace reprise::input::testing
