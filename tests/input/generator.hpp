#pragma once

#include <reprise/core/random.hpp>

#include "input/oracle.hpp"

namespace reprise::input::testing {

/// Random commands, each both as text and as a tree, and random pads that often fire them.
class Generator {
public:
    explicit Generator(std::uint64_t seed) : random_(seed) {}

    int below(int count) { return static_cast<int>(random_.below(count)); }
    bool one_in(int count) { return below(count) == 0; }

    /// Fills `models` too.
    CommandFile file(std::vector<ModelCommand>& models) {
        CommandFile file{static_cast<Socd>(below(4))};
        file.groups.push_back({"G", {"MP", "LK"}});
        for (int count = 2 + below(10); count > 0; --count)
            models.push_back(command(models));
        for (ModelCommand& model : models) {
            if (one_in(4))
                model.spec.reuses.push_back(models[random_.below(models.size())].spec.name);
            file.commands.push_back(model.spec);
        }
        return file;
    }

    PadRun next_tick(PadRun tick) {
        if (one_in(3))
            tick.pad.bits ^= one_in(3) ? static_cast<std::uint32_t>(below(16)) : 1U << below(4);
        while (one_in(4))
            tick.pad.bits ^= button(below(4)).bits;
        if (one_in(12))
            tick.facing = tick.facing == Facing::left ? Facing::right : Facing::left;
        tick.frozen = one_in(tick.frozen ? 4 : 12) != tick.frozen;
        return tick;
    }

private:
    ModelCommand command(const std::vector<ModelCommand>& earlier) {
        ModelCommand model;
        CommandSpec& spec = model.spec;
        spec.window = below(10);
        spec.chord = below(4);
        spec.facing = one_in(3) ? FacingRule::at_input : FacingRule::current;
        // Commands that begin alike share the matcher's state.
        if (!earlier.empty() && one_in(2) && earlier.back().steps.size() < 4)
            model = earlier.back();
        spec.name = "c" + std::to_string(below(8));
        spec.clears = one_in(3);
        spec.priority = below(3);
        spec.time = one_in(3) ? std::optional(below(12)) : std::nullopt;
        spec.buffer = 1 + below(one_in(2) ? 3 : 12);
        spec.grace = one_in(2) ? below(9) : 0;
        spec.ages_frozen = one_in(3);
        if (!model.steps.empty() && one_in(2)) {
            model.steps.pop_back();
            spec.command.resize(model.steps.empty() ? 0 : spec.command.rfind(','));
        }
        for (int count = 1 + below(model.steps.empty() ? 3 : 1); count > 0; --count) {
            text_ = model.steps.empty() ? "" : ", ";
            ModelStep step;
            step.strict = one_in(5);
            text_ += step.strict ? ">" : "";
            windows_allowed_ = !model.steps.empty();
            window_.reset();
            step.formula = formula(2);
            step.window = window_.value_or(spec.window);
            model.steps.push_back(step);
            spec.command += text_;
        }
        return model;
    }

    Formula formula(int depth) {
        if (windows_allowed_ && one_in(6)) {
            const int window = below(14);
            window_ = std::max(window_.value_or(0), window);
            text_ += std::to_string(window);
        }
        if (depth == 0 || !one_in(3))
            return term();
        Formula whole{static_cast<Formula::Kind>(Formula::negation + below(3))};
        text_ += whole.kind == Formula::negation ? "!(" : "(";
        whole.parts.push_back(formula(depth - 1));
        while (whole.kind != Formula::negation && (whole.parts.size() < 2 || one_in(4))) {
            text_ += whole.kind == Formula::both ? " & " : "|";
            whole.parts.push_back(formula(depth - 1));
        }
        text_ += ")";
        return whole;
    }

    Formula term() {
        if (one_in(8))
            return chord();
        Formula term{one_in(8) ? Formula::not_held : static_cast<Formula::Kind>(below(3))};
        term.lenient = term.kind != Formula::not_held && one_in(2);
        text_ += term.lenient ? "@" : "";
        text_ += std::array{"", "~", "*", "", "!"}[term.kind];
        if (one_in(3)) {
            name_button(term, below(6));
        } else {
            const int digit = below(9);
            term.position = std::array{keys::down_left, keys::down,    keys::down_right, keys::left,    keys::none,
                                       keys::right,     keys::up_left, keys::up,         keys::up_right}[digit];
            text_ += one_in(4) ? "<" + std::to_string(digit + 1) + ">"
                               : std::array{"DB", "d", "dF", "B", "N", "F", "UB", "U", "uf"}[digit];
        }
        if ((term.kind == Formula::hold || term.kind == Formula::release) && one_in(3)) {
            term.charge = 1 + below(6);
            text_ += "[" + std::to_string(term.charge) + "]";
        }
        return term;
    }

    /// Always one that can be pressed: two different names, and sometimes `P` before them.
    Formula chord() {
        Formula chord{Formula::chord};
        const int first = below(6);
        std::vector<int> names{first, (first + 1 + below(5)) % 6};
        if (one_in(3))
            names.insert(names.begin(), 4);
        for (const int name : names) {
            text_ += chord.parts.empty() ? "" : "+";
            name_button(chord.parts.emplace_back(), name);
        }
        return chord;
    }

    void name_button(Formula& term, int index) {
        text_ += std::array{"LP", "mp", "HP", "LK", "P", "G"}[index];
        if (index < 4)
            term.buttons = {button(index)};
        else
            term.buttons = index == 4 ? std::vector{keys::lp, keys::mp, keys::hp} : std::vector{keys::mp, keys::lk};
    }

    RandomGenerator random_;
    std::string text_;
    bool windows_allowed_ = false;
    std::optional<int> window_;
};

} // namespace reprise::input::testing
