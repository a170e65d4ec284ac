#include <reprise/core/text.hpp>

#include <algorithm>

#include "script/compiler.hpp"

namespace reprise::script::detail {

void CompiledNode::link(Index output, CompiledNode& to, Index input, ItemReader& source) {
    if (to.role == Role::machine_state)
        return source.report(machine_link_rule);
    links[output].push_back({&to, input, index, output});
    may_own = may_own || output >= port::during;
}

void Compiler::read_links(Index unit) {
    const Json* links = units[unit].file->json.find("links");
    if (links == nullptr || links->kind() != Json::Kind::array)
        return;
    for (const Json& json : links->items()) {
        ItemReader link = item(units[unit].file->json, unit, "link " + json_quote(json.text()));
        link.json = &json;
        const std::size_t arrow = json.text().find("->");
        if (json.kind() != Json::Kind::string || arrow == std::string::npos) {
            link.report(R"(a link is text such as "start.Out -> delay.Begin")");
            continue;
        }
        const std::string_view text = json.text();
        const std::optional<LinkEnd> from = read_end(text.substr(0, arrow), true, link);
        const std::optional<LinkEnd> to = read_end(text.substr(arrow + 2), false, link);
        if (from && to)
            from->node->link(from->port, *to->node, to->port, link);
    }
}

std::optional<Compiler::LinkEnd> Compiler::read_end(std::string_view text, bool is_output, ItemReader& link) {
    text = trim(text);
    const std::size_t dot = text.rfind('.');
    if (dot == std::string_view::npos) {
        link.report(format("expected NODE.PORT, not {}", json_quote(text)));
        return {};
    }
    const std::string_view id = text.substr(0, dot);
    const std::string_view name = text.substr(dot + 1);
    const auto& known = units[link.unit].nodes;
    const auto found = known.find(id);
    std::vector<std::string_view> names;
    if (found == known.end()) {
        if (link.object.suggests())
            for (const auto& node : known)
                names.emplace_back(node.first);
        link.report(format("there is no node {}{}", json_quote(id), suggestion(id, names)));
        return {};
    }
    CompiledNode* node = found->second;
    if (node == nullptr)
        return {};
    spelling.rename(*link.json, id, local_name(node->stored_id));
    const std::vector<std::string>& ports = is_output ? node->outputs : node->inputs;
    if (const auto port = std::find(ports.begin(), ports.end(), name); port != ports.end())
        return LinkEnd{node, static_cast<Index>(port - ports.begin())};
    if (node->ports_unknown)
        return {};
    if (link.object.suggests())
        names.assign(ports.begin(), ports.end());
    std::string hint = suggestion(name, names);
    if (hint.empty())
        for (const std::string_view port : names)
            hint += (hint.empty() ? "; it has " : ", ") + json_quote(port);
    link.report(
        format("node {} has no {} {}{}", json_quote(id), is_output ? "output" : "input", json_quote(name), hint));
    return {};
}

// Actions that pulse one another in a circle would never stop. This is a depth-first search over the links between
// actions, in which a link back to a node on the path is a cycle. It keeps its own stack, since a chain can be long.
void Compiler::check_immediate_cycles() {
    enum class Mark : std::uint8_t { unseen, on_path, finished };
    struct Step {
        Index node;
        std::vector<Index> next;
    };
    std::vector<Mark> marks(program->nodes.size());
    std::vector<Step> path;
    const auto enter = [&](Index node) {
        if (program->nodes[node]->role != Role::action || marks[node] != Mark::unseen)
            return;
        marks[node] = Mark::on_path;
        path.push_back({node});
        for (const std::vector<Link>& links : program->nodes[node]->links)
            for (const Link& link : links)
                if (link.input == 0) // Another input, such as a cooldown's Reset, pulses nothing.
                    path.back().next.push_back(link.to->index);
    };
    for (const std::unique_ptr<CompiledNode>& first : program->nodes) {
        for (enter(first->index); !path.empty();) {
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
                    cycle.append(local_name(program->nodes[step.node]->id)).append(" -> ");
            const CompiledNode& node = *program->nodes[next];
            node_item(node).report(
                format("these links form a cycle with no state in it: {}{}", cycle, local_name(node.id)));
            marks[next] = Mark::finished;
        }
    }
}

} // namespace reprise::script::detail
