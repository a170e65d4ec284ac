#include <reprise/core/text.hpp>

#include <algorithm>

#include "script/compiler.hpp"

namespace reprise::script::detail {

void Compiler::read_links(Index unit) {
    const Json* links = units_[unit].json->find("links");
    if (links == nullptr || links->kind() != Json::Kind::array)
        return;
    for (const Json& json : links->items()) {
        Item link = item(*units_[unit].json, unit, "link", json.text());
        link.json = &json;
        const std::size_t arrow = json.text().find("->");
        if (json.kind() != Json::Kind::string || arrow == std::string::npos) {
            link.report(R"(a link is text such as "start.Out -> delay.Begin")");
            continue;
        }
        const std::string_view text = json.text();
        const std::optional<Link> from = read_end(text.substr(0, arrow), true, link);
        const std::optional<Link> to = read_end(text.substr(arrow + 2), false, link);
        if (!from || !to)
            continue;
        const bool lists_state =
            program_->nodes[from->node].kind == NodeKind::machine && from->input == port::first_output;
        if (lists_state != (program_->nodes[to->node].kind == NodeKind::machine_state))
            link.report("a StateMachine's States links to StateMachineState nodes, and nothing else does");
        else if (lists_state)
            join_machine(*from, *to, link);
        else
            nodes_[from->node].links[from->input].push_back(*to);
    }
}

std::optional<Link> Compiler::read_end(std::string_view text, bool is_output, Item& link) {
    text = trim(text);
    const std::size_t dot = text.rfind('.');
    if (dot == std::string_view::npos) {
        link.report(format("expected NODE.PORT, not {}", json_quote(text)));
        return {};
    }
    const std::string_view id = text.substr(0, dot);
    const std::string_view name = text.substr(dot + 1);
    const auto& known = units_[link.unit].nodes;
    const auto found = known.find(id);
    std::vector<std::string_view> names;
    if (found == known.end()) {
        if (link.object.suggests())
            for (const auto& node : known)
                names.emplace_back(node.first);
        link.report(format("there is no node {}{}", json_quote(id), suggestion(id, names)));
        return {};
    }
    if (found->second == no_index)
        return {};
    const NodeSpec& node = program_->nodes[found->second];
    const NodeDetail& detail = program_->details[found->second];
    const std::vector<std::string>& ports = is_output ? detail.outputs : detail.inputs;
    if (const auto port = std::find(ports.begin(), ports.end(), name); port != ports.end())
        return Link{node.index, static_cast<Index>(port - ports.begin())};
    if (node.kind == NodeKind::subgraph && node.partner == no_index)
        return {}; // Its file could not be read, so its ports are not known.
    if (link.object.suggests())
        names.assign(ports.begin(), ports.end());
    std::string hint = suggestion(name, names);
    if (hint.empty() && link.object.suggests())
        for (const std::string& port : ports)
            hint += (hint.empty() ? "; it has " : ", ") + json_quote(port);
    link.report(
        format("node {} has no {} {}{}", json_quote(id), is_output ? "output" : "input", json_quote(name), hint));
    return {};
}

void Compiler::join_machine(Link from, Link to, Item& link) {
    if (program_->nodes[to.node].partner != no_index)
        return link.report("this state belongs to a machine already");
    std::vector<Index>& states = program_->details[from.node].members;
    const std::string& name = program_->details[to.node].name;
    if (std::any_of(states.begin(), states.end(), [&](Index other) { return program_->details[other].name == name; }))
        return link.report(format("the machine has another state named {}", json_quote(name)));
    program_->nodes[to.node].partner = from.node;
    states.push_back(to.node);
}

void Compiler::check_machine(Index node) {
    const NodeDetail& machine = program_->details[node];
    std::vector<std::string_view> names;
    for (const Index state : machine.members) {
        names.emplace_back(program_->details[state].name);
        if (names.back() == machine.name)
            program_->nodes[node].partner = state;
    }
    Item source = node_item(node);
    if (program_->nodes[node].partner == no_index && source.find("initial") != nullptr)
        source.report(
            format("States links to no state named {}{}", json_quote(machine.name), suggestion(machine.name, names)),
            source.find("initial"));
}

// A file without machines may be meant as a subgraph of one that has them.
void Compiler::check_transition(Index node) {
    const std::string& name = program_->details[node].name;
    std::vector<std::string_view> names;
    for (Index unit = program_->nodes[node].unit; unit != no_index; unit = units_[unit].parent)
        for (const auto& [id, other] : units_[unit].nodes)
            if (other != no_index && program_->nodes[other].kind == NodeKind::machine)
                for (const Index state : program_->details[other].members)
                    names.emplace_back(program_->details[state].name);
    Item source = node_item(node);
    if (!names.empty() && source.find("to") != nullptr && std::find(names.begin(), names.end(), name) == names.end())
        source.report(format("no machine has a state {}{}", json_quote(name),
                             source.object.suggests() ? suggestion(name, names) : ""),
                      source.find("to"));
}

void Compiler::check_immediate_cycles() {
    enum class Mark : std::uint8_t { unseen, on_path, finished };
    struct Step {
        Index node;
        std::vector<Index> next;
    };
    std::vector<Mark> marks(nodes_.size());
    std::vector<Step> path;
    const auto enter = [&](Index node) {
        if (!is_action(program_->nodes[node].kind) || marks[node] != Mark::unseen)
            return;
        marks[node] = Mark::on_path;
        path.push_back({node});
        for (const std::vector<Link>& links : nodes_[node].links)
            for (const Link link : links)
                if (link.input == 0) // Another input, such as a cooldown's Reset, pulses nothing.
                    path.back().next.push_back(link.node);
    };
    const auto local_id = [&](Index node) {
        const std::string& id = program_->details[node].id;
        return id.substr(id.rfind('/') + 1);
    };
    for (const NodeSpec& first : program_->nodes) {
        for (enter(first.index); !path.empty();) {
            if (path.back().next.empty()) {
                marks[path.back().node] = Mark::finished;
                path.pop_back();
                continue;
            }
            const Index next = path.back().next.back();
            path.back().next.pop_back();
            if (marks[next] != Mark::on_path) {
                enter(next);
                continue;
            }
            std::string cycle;
            for (const Step& step : path)
                if (step.node == next || !cycle.empty())
                    cycle += local_id(step.node) + " -> ";
            node_item(next).report(format("these links form a cycle with no state in it: {}{}", cycle, local_id(next)));
            marks[next] = Mark::finished;
        }
    }
}

void Compiler::flatten_links() {
    for (NodeSpec& node : program_->nodes) {
        node.outputs = static_cast<std::uint32_t>(program_->outputs.size());
        const std::vector<std::vector<Link>>& outputs = nodes_[node.index].links;
        for (std::size_t output = 0; output < outputs.size(); ++output) {
            const auto from = static_cast<std::uint32_t>(program_->links.size());
            program_->links.insert(program_->links.end(), outputs[output].begin(), outputs[output].end());
            program_->outputs.push_back({from, static_cast<std::uint32_t>(program_->links.size())});
            node.owns = node.owns || (output >= port::during && !outputs[output].empty());
        }
        node.owns = node.owns || node.kind == NodeKind::machine || node.kind == NodeKind::timeline ||
                    node.kind == NodeKind::window;
    }
}

} // namespace reprise::script::detail
