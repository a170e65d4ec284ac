#include "input/mugen_command.hpp"

#include <algorithm>

#include "input/common.hpp"
#include "input/vocabulary.hpp"

namespace reprise::input::detail {
namespace {

struct MugenSymbol {
    /// A position, a button, or empty for a button that the remap took away.
    std::string key;
    bool is_direction = false;
    bool held = false;
    bool released = false;
    bool four_way = false;
    std::int64_t charge = 0;

    [[nodiscard]] bool is_plain() const { return !held && !released && !four_way; }
};

struct MugenStep {
    std::vector<MugenSymbol> symbols;
    bool strict = false;

    [[nodiscard]] bool all(bool MugenSymbol::*flag, bool value) const {
        return std::all_of(symbols.begin(), symbols.end(), [&](const MugenSymbol& it) { return it.*flag == value; });
    }
};

Result<MugenSymbol> read_mugen_symbol(std::string_view text, const MugenRemap& remap, bool& strict) {
    MugenSymbol symbol;
    for (text = without_blanks(text); text.find_first_of(">/~$") == 0; text = without_blanks(text)) {
        const char prefix = text[0];
        text = without_blanks(text.substr(1));
        strict = strict || prefix == '>';
        symbol.held = symbol.held || prefix == '/';
        symbol.released = symbol.released || prefix == '~';
        symbol.four_way = symbol.four_way || prefix == '$';
        if (symbol.released && symbol.charge == 0)
            symbol.charge = saturated_number(take_digits(text));
    }
    if (symbol.held && symbol.released)
        return fail(R"("/" and "~" exclude each other)");
    if (symbol.charge > max_command_ticks)
        return fail(format("a charge is at most {} ticks", max_command_ticks));
    symbol.is_direction =
        text != "N" && std::find(position_names.begin(), position_names.end(), text) != position_names.end();
    // A diagonal needs both of its directions with or without "$".
    symbol.four_way = symbol.four_way && symbol.is_direction && text.size() == 1;
    if (symbol.is_direction)
        symbol.key = text;
    else if (text.size() == 1 && mugen_buttons.find(text) != std::string_view::npos)
        symbol.key = remap[mugen_buttons.find(text)];
    else if (text.empty())
        return fail("a direction or a button is missing");
    else if (const auto meant = find_position(std::string(text.rbegin(), text.rend()));
             meant && *meant != neutral_position)
        return fail(format("{} is no direction; did you mean \"{}\"?", quote(text), position_names[*meant]));
    else
        return fail(format("{} is no direction (B DB D DF F UF U UB) or button (a b c x y z s d w)", quote(text)));
    return symbol;
}

/// Splits like `take_until`, but keeps an empty last part.
std::vector<std::string_view> split_all(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    const bool ends_empty = text.empty() || text.back() == separator;
    while (!text.empty())
        parts.push_back(take_until(text, separator));
    if (ends_empty)
        parts.push_back(text);
    return parts;
}

Result<MugenStep> read_mugen_step(std::string_view text, std::string_view command, const MugenRemap& remap) {
    MugenStep step;
    for (const std::string_view part : split_all(text, '+')) {
        Result<MugenSymbol> symbol = read_mugen_symbol(part, remap, step.strict);
        if (!symbol) {
            const std::string_view before = command.substr(0, without_blanks(part).data() - command.data());
            return fail(symbol.error().text(), {{}, 0, static_cast<std::uint32_t>(character_count(before) + 1)});
        }
        // In "/x+y" the prefix covers both buttons.
        if (!step.symbols.empty() && !step.symbols.back().is_direction && !symbol->is_direction && symbol->is_plain()) {
            symbol->held = step.symbols.back().held;
            symbol->released = step.symbols.back().released;
            symbol->charge = step.symbols.back().charge;
        }
        step.symbols.push_back(std::move(*symbol));
    }
    return step;
}

std::string mugen_term(const MugenSymbol& symbol) {
    if (symbol.key.empty())
        return "N & !N";
    std::string term =
        format("{}{}{}{}", symbol.four_way ? "@" : "", symbol.held ? "*" : "", symbol.released ? "~" : "", symbol.key);
    if (symbol.charge > 0)
        term += format("[{}]", symbol.charge);
    // Sliding from D to DF does not let go of "$D".
    return symbol.four_way && symbol.released ? term + " & !" + symbol.key : term;
}

std::string join_distinct(const std::vector<std::string>& parts, std::string_view separator) {
    std::string joined;
    for (auto part = parts.begin(); part != parts.end(); ++part)
        if (!part->empty() && std::find(parts.begin(), part, *part) == part)
            joined.append(joined.empty() ? "" : separator).append(*part);
    return joined;
}

std::string mugen_step_text(const MugenStep& step, const MugenStep* before) {
    std::vector<std::string> chord;
    std::vector<std::string> factors(1);
    for (const MugenSymbol& symbol : step.symbols)
        (symbol.is_plain() && !symbol.is_direction && !symbol.key.empty() ? chord : factors)
            .push_back(mugen_term(symbol));
    factors[0] = join_distinct(chord, " + ");
    // "/D, a" is a press while down is still held.
    if (before != nullptr && !chord.empty() && step.all(&MugenSymbol::is_direction, false))
        for (const MugenSymbol& symbol : before->symbols)
            if (symbol.held)
                factors.push_back(mugen_term(symbol));

    const auto lone_direction = [](const MugenStep& it) {
        const MugenSymbol& symbol = it.symbols[0];
        return it.symbols.size() == 1 && symbol.is_direction && symbol.is_plain() ? symbol.key : std::string();
    };
    if (before != nullptr && !lone_direction(step).empty() && lone_direction(step) == lone_direction(*before))
        return format(">~{0}, >{0}", step.symbols[0].key);
    return (step.strict ? ">" : "") + join_distinct(factors, " & ");
}

} // namespace

Result<MugenCommand> translate_mugen_command(std::string_view command, const MugenRemap& remap) {
    if (command.empty())
        return fail("the command is empty", {{}, 0, 1});
    if (character_count(command) > max_command_length)
        return fail(format("a command has at most {} characters", max_command_length), {{}, 0, max_command_length + 1});
    MugenCommand translated;
    MugenStep before;
    for (const std::string_view part : split_all(command, ',')) {
        Result<MugenStep> step = read_mugen_step(part, command, remap);
        if (!step)
            return fail(std::move(step.error()));
        const bool first = before.symbols.empty();
        translated.text += (first ? "" : ", ") + mugen_step_text(*step, first ? nullptr : &before);
        translated.only_holds = translated.only_holds && step->all(&MugenSymbol::held, true);
        before = std::move(*step);
    }
    return translated;
}

} // namespace reprise::input::detail
