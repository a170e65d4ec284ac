#include <reprise/ai/controllers.hpp>

#include "ai/memory.hpp"
#include "core/internal/canonical_bytes.hpp"
#include "core/internal/content_edit.hpp"
#include "core/internal/fault_scope.hpp"
#include "core/internal/plain_value.hpp"

namespace reprise::ai {
namespace detail {
namespace {

using reprise::detail::Names;

/// Succeeds if the state of the node that saves know as `id` may be lost. A node that was dropped takes those with it
/// that are named after it. `if_renamed` is the first advice otherwise.
Result<> accept_loss(const Program& program, std::string_view id, std::string_view problem,
                     std::string_view if_renamed = {}) {
    for (const std::string& dropped : program.dropped)
        if (id == dropped || id.starts_with(dropped + "/"))
            return {};
    return reprise::detail::ContentEdit::lose(
        problem, "agents forgot it, and restarted if it was running",
        format(R"({0}To let agents forget it, write "dropped": [{1}], or .dropped({1}) in C++)", if_renamed,
               json_quote(id)));
}

Result<> restore_node(Memory& memory, const Program& program, std::uint32_t node, const StoredNode& stored,
                      const Content& content) {
    const Op& op = program.ops[node];
    const bool runs = stored.phase == Phase::running;
    const bool may_have_value = op.value_at != 0 && (runs || Memory::lasts(op));
    const Tick most = !may_have_value ? 0 : op.kind == NodeKind::option ? 1 : forever;
    if (stored.value < 0 || stored.value > most || stored.phase > Phase::failed || memory.phase(node) != Phase::idle)
        return fail(format("the state of node {} makes no sense", json_quote(op.id)));
    memory.set_phase(node, stored.phase);
    if (may_have_value)
        memory.set_value(op, stored.value);
    if (runs && !op.data.empty())
        return op.data.from_stored(memory.write_bytes(), stored.data, content);
    // An action that has lost its last field must have declared that too.
    if (op.leaf.type != nullptr && !stored.data.fields.empty())
        return reprise::detail::restore_value(*op.leaf.type, Value(*op.leaf.type).data(), stored.data, content);
    return {};
}

/// Whether a node and its children are as a tick could have left them.
bool is_consistent(const Memory& memory, const Program& program, std::uint32_t node) {
    const Op& op = program.ops[node];
    int running = 0;
    int ended = 0;
    int chosen = 0;
    for (std::uint32_t child = node + 1; child != op.end; child = program.ops[child].end) {
        running += memory.runs(child) ? 1 : 0;
        ended += memory.phase(child) > Phase::running ? 1 : 0;
        chosen += op.kind == NodeKind::utility ? memory.value(program.ops[child]) : 0;
    }
    if (chosen > 1 || (node == 0 && memory.phase(node) > Phase::running))
        return false;
    if (!memory.runs(node))
        return running + ended == 0;
    switch (op.kind) {
    case NodeKind::parallel: return running != 0;
    case NodeKind::repeat:
    case NodeKind::retry: return ended == 0;
    case NodeKind::option: return running == 1 && memory.value(op) == 1;
    case NodeKind::wait:
    case NodeKind::leave:
    case NodeKind::await:
    case NodeKind::action: return true;
    default: return running == 1 && ended == 0;
    }
}

/// Leaves the agent as it is, which is at its start, if a running node has no place and may be lost.
Result<> restore_nodes(Agent& agent, const Program& program, const StoredAgent& stored, const Content& content) {
    std::vector<std::uint64_t> words;
    Memory memory(agent, program, words);
    bool restarts = false;
    for (const StoredNode& node : stored.nodes) {
        const auto op = std::find_if(program.ops.begin(), program.ops.end(),
                                     [&](const Op& each) { return each.stored_id == node.id; });
        if (op == program.ops.end()) {
            const std::string id = json_quote(node.id);
            REPRISE_TRY(accept_loss(program, node.id, format("the tree has no node {}", id),
                                    format(R"(If it was renamed, give it "was": {0}, or .was({0}) in C++. )", id)));
        } else if (node.kind != name_of(op->kind) || (!node.data.type.empty() && node.data.type != op->stored_name)) {
            REPRISE_TRY(
                accept_loss(program, node.id, format("node {} is no longer of the same kind", json_quote(op->id))));
        } else {
            REPRISE_TRY(
                restore_node(memory, program, static_cast<std::uint32_t>(op - program.ops.begin()), node, content));
            continue;
        }
        restarts = restarts || node.phase == Phase::running;
    }
    if (restarts)
        return {};
    for (std::uint32_t node = 0; node < program.ops.size(); ++node)
        if (const Op& op = program.ops[node]; !is_consistent(memory, program, node))
            return accept_loss(program, op.stored_id,
                               format("what was running in node {} does not fit it", json_quote(op.id)));
    memory.copy_to(agent);
    return {};
}

/// Calls `visit(memory, node, op)` for each node of the agent's tree.
template <class Visit>
void each_node(const Agent& agent, const Content& content, const Visit& visit) {
    if (const Program* program = Program::of(agent.tree(), content)) {
        std::vector<std::uint64_t> words;
        const Memory memory(agent, *program, words);
        for (std::uint32_t node = 0; node < program->ops.size(); ++node)
            visit(memory, node, program->ops[node]);
    }
}

StoredAgent store_agent(const Agent& agent, const Content& content, Names names) {
    StoredAgent stored{agent.tree()};
    each_node(agent, content, [&](const Memory& memory, std::uint32_t node, const Op& op) {
        if (memory.phase(node) == Phase::idle && memory.value(op) == 0)
            return;
        stored.nodes.push_back({names == Names::stored ? op.stored_id : op.id, std::string(name_of(op.kind)),
                                memory.phase(node), memory.value(op)});
        if (memory.runs(node) && !op.data.empty())
            stored.nodes.back().data = op.data.to_stored(memory.bytes(), content, names);
    });
    std::sort(stored.nodes.begin(), stored.nodes.end(), [](const auto& a, const auto& b) { return a.id < b.id; });
    return stored;
}

void report_unknown_node(const Program& program, std::string_view id, std::string_view tree) {
    std::vector<std::string_view> ids;
    ids.reserve(program.ops.size());
    for (const Op& op : program.ops)
        ids.emplace_back(op.id);
    reprise::detail::report_mistake(format("tree {}: there is no node {}{}", json_quote(tree), json_quote(id),
                                           reprise::detail::suggestion(id, ids)));
}

} // namespace
} // namespace detail

Agent::Agent(const Agent& other) = default;
Agent::Agent(Agent&& other) noexcept = default;
Agent& Agent::operator=(const Agent& other) = default;
Agent& Agent::operator=(Agent&& other) noexcept = default;
Agent::~Agent() = default;

std::vector<std::string_view> Agent::running(const Content& content) const {
    std::vector<std::string_view> ids;
    detail::each_node(*this, content, [&](const detail::Memory& memory, std::uint32_t node, const detail::Op& op) {
        if (memory.runs(node))
            ids.push_back(op.id);
    });
    return ids;
}

bool Agent::running(std::string_view id, const Content& content) const {
    const detail::Program* program = detail::Program::of(tree_, content);
    if (program == nullptr)
        return false;
    if (const std::uint32_t node = program->find(id); node != program->ops.size())
        return detail::Memory::peek<detail::Phase>(*this, node) == detail::Phase::running;
    if (!content.has_part(detail::node_part(id)))
        detail::report_unknown_node(*program, id, tree_.to_stored(content));
    return false;
}

std::string_view Agent::chosen(const Content& content) const {
    if (const detail::Program* program = detail::Program::of(tree_, content))
        for (const detail::Op& op : program->ops)
            if (op.kind == detail::NodeKind::option && detail::Memory::peek<std::uint8_t>(*this, op.value_at) != 0)
                return op.id;
    return {};
}

detail::StoredAgent Agent::to_stored(const Content& content) const {
    return detail::store_agent(*this, content, reprise::detail::Names::stored);
}

detail::StoredAgent Agent::to_shown(const Content& content) const {
    return detail::store_agent(*this, content, reprise::detail::Names::current);
}

void Agent::write_canonical(reprise::detail::CanonicalBytes& out) const {
    out.append_plain(tree_);
    const detail::Program* program = bytes_.empty() ? nullptr : detail::Program::of(tree_, out.content());
    if (program == nullptr)
        return;
    // Phases and values come first, and have the same layout on every platform.
    const std::vector<std::uint32_t>& with_data = program->with_data;
    const auto plain = static_cast<std::uint32_t>(
        with_data.empty() ? bytes_.size() : std::min(bytes_.size(), program->ops[with_data[0]].data.offset()));
    out.append_plain(plain);
    out.append_raw(bytes_.data(), plain);
    for (const std::uint32_t node : with_data)
        if (detail::Memory::peek<detail::Phase>(*this, node) == detail::Phase::running)
            program->ops[node].data.write_canonical(bytes_.data(), out);
}

Result<Agent> Agent::from_stored(const detail::StoredAgent& stored, const Content& content) {
    Agent agent(stored.tree);
    if (stored.nodes.empty())
        return agent;
    const detail::Program* program = detail::Program::of(stored.tree, content);
    if (program == nullptr)
        return fail("an agent that has started has no tree");
    if (Result<> restored = detail::restore_nodes(agent, *program, stored, content); !restored)
        return fail(std::move(restored.error()), stored.tree.to_stored(content));
    return agent;
}

} // namespace reprise::ai

// The headers declare these as compiled, so that games need not instantiate them.
template const reprise::Type& reprise::type_of<reprise::ai::Agent>();
template void reprise::detail::bind_field<reprise::ai::detail::Services>(reprise::detail::Binder&, void*);
