#include "input/mugen.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "input/common.hpp"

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

    [[nodiscard]] bool is_button_press() const { return !held && !released && !is_direction && !key.empty(); }
    friend bool operator==(const MugenSymbol&, const MugenSymbol&) = default;
};

struct MugenStep {
    std::vector<MugenSymbol> symbols;
    bool strict = false;
    /// Whether the symbols are joined by `|` and not by `+`.
    bool either = false;
};

/// What a direction of MUGEN's is called here, or empty if `text` is none.
std::string_view native_direction(std::string_view text) {
    constexpr std::array<std::string_view, position_count> sides{"DL", "D", "DR", "L", "N", "R", "UL", "U", "UR"};
    for (std::size_t position = 0; position < sides.size(); ++position) {
        if (text == position_names[position])
            return position_names[position];
        if (text == sides[position])
            return absolute_names[position];
    }
    return {};
}

Failure unknown_key(std::string_view text) {
    if (text.empty())
        return fail("a direction or a button is missing");
    const std::string reversed(text.rbegin(), text.rend());
    if (!native_direction(reversed).empty())
        return fail(format("{} is no direction; did you mean {}?", quote(text), quote(reversed)));
    const std::string lower = lower_case(text);
    const auto position = find_position(text);
    const bool is_button = lower.size() == 1 && mugen_buttons.find(lower) != std::string_view::npos;
    if (position || is_button)
        return fail(format("{} is no key, since letter case matters; did you mean {}?", quote(text),
                           quote(position ? position_names[*position] : std::string_view(lower))));
    return fail(format("{} is no direction (B DB D DF F UF U UB N L DL UL R DR UR) or button (a b c x y z s d w m)",
                       quote(text)));
}

Result<MugenSymbol> read_mugen_symbol(std::string_view text, const MugenRemap& remap, bool& strict) {
    MugenSymbol symbol;
    for (text = without_blanks(text); text.find_first_of(">/~$") == 0; text = without_blanks(text)) {
        const char prefix = text[0];
        text = without_blanks(text.substr(1));
        strict = strict || prefix == '>';
        symbol.held = symbol.held || prefix == '/';
        symbol.released = symbol.released || prefix == '~';
        symbol.four_way = symbol.four_way || prefix == '$';
        if ((symbol.released || symbol.held) && symbol.charge == 0)
            symbol.charge = saturated_number(take_digits(text));
    }
    if (symbol.charge > max_command_ticks)
        return fail(format("a charge is at most {} ticks", max_command_ticks));
    // Whatever is held or released has been down for one tick.
    if (symbol.charge == 1)
        symbol.charge = 0;
    symbol.key = native_direction(text);
    symbol.is_direction = !symbol.key.empty();
    // A diagonal needs both of its directions with or without "$".
    symbol.four_way = symbol.four_way && symbol.is_direction && text.size() == 1;
    if (text.size() == 1 && mugen_buttons.find(text) != std::string_view::npos)
        symbol.key = remap[mugen_buttons.find(text)];
    else if (!symbol.is_direction)
        return unknown_key(text);
    return symbol;
}

/// Splits like `take_until`, but keeps an empty last part.
std::vector<std::string_view> split_all(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    while (text.find(separator) != std::string_view::npos)
        parts.push_back(take_until(text, separator));
    parts.push_back(text);
    return parts;
}

Result<MugenStep> read_mugen_step(std::string_view text, std::string_view command, const MugenRemap& remap) {
    const auto fail_at = [&](std::string_view part, std::string message) {
        const std::string_view before = command.substr(0, without_blanks(part).data() - command.data());
        return fail(std::move(message), {{}, 0, static_cast<std::uint32_t>(character_count(before) + 1)});
    };
    MugenStep step;
    step.either = text.find('|') != std::string_view::npos;
    if (step.either && text.find('+') != std::string_view::npos)
        return fail_at(text, R"(a step cannot have both "+" and "|")");
    for (const std::string_view part : split_all(text, step.either ? '|' : '+')) {
        Result<MugenSymbol> symbol = read_mugen_symbol(part, remap, step.strict);
        if (!symbol)
            return fail_at(part, symbol.error().text());
        // In "/x+y" both buttons are held.
        if (!step.either && !step.symbols.empty() && symbol->is_button_press()) {
            const MugenSymbol& last = step.symbols.back();
            symbol->held = last.held && !last.released && !last.is_direction;
        }
        step.symbols.push_back(std::move(*symbol));
    }
    return step;
}

std::string mugen_term(const MugenSymbol& symbol) {
    // A button that the remap took away is never pressed, so its term is one that is never true.
    if (symbol.key.empty())
        return "N & !N";
    if (symbol.held && symbol.released && symbol.charge == 0)
        return (symbol.is_direction && !symbol.four_way ? "!*" : "!") + symbol.key;
    const std::string_view edge = symbol.released ? "~" : symbol.held ? "*" : "";
    const std::string term = format("{}{}{}", symbol.four_way ? "@" : "", edge, symbol.key);
    return symbol.charge > 0 ? format("{}[{}]", term, symbol.charge) : term;
}

std::string join_distinct(const std::vector<std::string>& parts, std::string_view separator) {
    std::string joined;
    for (auto part = parts.begin(); part != parts.end(); ++part)
        if (!part->empty() && std::find(parts.begin(), part, *part) == part)
            joined.append(joined.empty() ? "" : separator).append(*part);
    return joined;
}

void append_step(const MugenStep& step, MugenCommand& command) {
    std::vector<std::string> chord;
    std::vector<std::string> terms(1);
    for (const MugenSymbol& symbol : step.symbols) {
        (symbol.is_button_press() && !step.either ? chord : terms).push_back(mugen_term(symbol));
        command.only_holds = command.only_holds && symbol.held;
    }
    terms[0] = join_distinct(chord, " + ");
    command.has_chord = command.has_chord || terms[0].find('+') != std::string::npos;
    command.text += format("{}{}{}", command.text.empty() ? "" : ", ", step.strict ? ">" : "",
                           join_distinct(terms, step.either ? " | " : " & "));
}

} // namespace

Result<MugenCommand> translate_mugen_command(std::string_view command, const MugenRemap& remap, bool auto_strict) {
    if (command.empty())
        return fail("the command is empty", {{}, 0, 1});
    if (character_count(command) > max_command_length)
        return fail(format("a command has at most {} characters", max_command_length), {{}, 0, max_command_length + 1});
    MugenCommand translated;
    std::vector<MugenSymbol> before;
    for (const std::string_view part : split_all(command, ',')) {
        Result<MugenStep> step = read_mugen_step(part, command, remap);
        REPRISE_TRY(step);
        // `F, F` becomes `F, >~F, >F`: the direction must be released in between, and nothing else may change.
        if (auto_strict && step->symbols == before && before.size() == 1 && before[0].is_direction) {
            const MugenSymbol& tap = before[0];
            append_step({{{tap.key, true, false, !tap.released, tap.four_way}}, true}, translated);
            step->strict = true;
        }
        append_step(*step, translated);
        before = std::move(step->symbols);
    }
    return translated;
}

} // namespace reprise::input::detail
