#include <reprise/core/text.hpp>

#include "fsm/program.hpp"

namespace reprise::fsm {
namespace detail {
namespace {

struct Arrow {
    const State* from;
    const State* to; ///< Null for a pop.
    std::string label;
};

std::vector<Arrow> arrows_of(const Program& program) {
    std::vector<Arrow> arrows;
    for (const State& state : program.states) {
        for (const Rule& rule : state.rules) {
            const char* note = rule.step == Step::push ? " (push)" : rule.step == Step::pop ? " (pop)" : "";
            arrows.push_back(
                {&state, rule.step == Step::pop ? nullptr : program.find(rule.target_id), rule.label + note});
        }
        for (const auto& pair : state.pairs)
            if (std::none_of(arrows.begin(), arrows.end(),
                             [&](const Arrow& arrow) { return arrow.from == &state && arrow.to == pair.first; }))
                arrows.push_back({&state, pair.first, {}});
    }
    return arrows;
}

/// Whether the state is the initial one among its siblings.
bool is_entered_first(const Program& program, const State& state) {
    return state.path.size() == 1 ? &state == program.initial : state.path[state.path.size() - 2]->leaf == state.leaf;
}

// Mermaid cannot quote text, so each unsafe character is written as a numeric entity.
std::string mermaid_text(std::string_view text) {
    std::string escaped;
    for (const char letter : reprise::detail::valid_utf8(text)) {
        const auto code = static_cast<unsigned char>(letter);
        const bool is_letter = (code | 0x20) >= 'a' && (code | 0x20) <= 'z';
        const bool safe = is_letter || (code >= '0' && code <= '9') || code >= 0x80 ||
                          std::string_view(" .()/").find(letter) != std::string_view::npos;
        // "direction LR" is an instruction wherever it stands in a line.
        const bool ends_keyword = letter == ' ' && lower_case(escaped).ends_with("direction");
        escaped += safe && !ends_keyword ? std::string(1, letter) : format("#{};", static_cast<int>(code));
    }
    return escaped;
}

std::string dot_text(std::string_view text) {
    std::string escaped = "\"";
    for (const char letter : reprise::detail::valid_utf8(text)) {
        if (letter == '"' || letter == '\\')
            escaped += '\\';
        escaped += letter == '&' ? "&amp;" : static_cast<unsigned char>(letter) < 0x20 ? " " : std::string(1, letter);
    }
    return escaped + '"';
}

std::string mermaid_states(const Program& program, const std::string& parent, const std::string& indent) {
    std::string text;
    for (const State& state : program.states) {
        if (state.parent != parent)
            continue;
        text += format("{}state \"{}\" as s{}\n", indent, mermaid_text(state.name), state.index);
        if (!state.is_leaf())
            text += format("{0}state s{1} {{\n{2}{0}}}\n", indent, state.index,
                           mermaid_states(program, state.name, indent + "    "));
        if (is_entered_first(program, state))
            text += format("{}[*] --> s{}\n", indent, state.index);
    }
    return text;
}

// A state with children is a cluster, and the dot that marks its start stands for it.
std::string dot_states(const Program& program, const std::string& parent, const std::string& start,
                       const std::string& indent) {
    std::string text = format("{}{} [shape=point];\n", indent, start);
    for (const State& state : program.states) {
        if (state.parent != parent)
            continue;
        const std::string node = format("s{}", state.index);
        if (state.is_leaf())
            text += format("{}{} [label={}];\n", indent, node, dot_text(state.name));
        else
            text += format("{0}subgraph cluster_{1} {{\n{0}    label={2};\n{3}{0}}}\n", indent, node,
                           dot_text(state.name), dot_states(program, state.name, node, indent + "    "));
        if (is_entered_first(program, state))
            text += format("{}{} -> {};\n", indent, start, node);
    }
    return text;
}

} // namespace
} // namespace detail

std::string InstructionSet::to_mermaid() const {
    using detail::format;
    std::string text = "stateDiagram-v2\n" + detail::mermaid_states(*program_, {}, "    ");
    for (const detail::Arrow& arrow : detail::arrows_of(*program_))
        text += format("    s{} --> {}{}{}\n", arrow.from->index,
                       arrow.to != nullptr ? format("s{}", arrow.to->index) : "[*]", arrow.label.empty() ? "" : " : ",
                       detail::mermaid_text(arrow.label));
    return text;
}

std::string InstructionSet::to_dot() const {
    using detail::format;
    std::string text = "digraph {\n    compound=true;\n    node [shape=box, style=rounded];\n" +
                       detail::dot_states(*program_, {}, "start", "    ");
    bool pops = false;
    for (const detail::Arrow& arrow : detail::arrows_of(*program_)) {
        pops = pops || arrow.to == nullptr;
        const bool leaves_cluster = !arrow.from->is_leaf() && (arrow.to == nullptr || !arrow.to->within(*arrow.from));
        text += format("    s{} -> {} [label={}{}];\n", arrow.from->index,
                       arrow.to != nullptr ? format("s{}", arrow.to->index) : "resume", detail::dot_text(arrow.label),
                       leaves_cluster ? format(", ltail=cluster_s{}", arrow.from->index) : "");
    }
    return text + (pops ? "    resume [shape=circle, label=\"H\"];\n" : "") + "}\n";
}

} // namespace reprise::fsm
