#include <reprise/ai/controllers.hpp>

#include "ai/memory.hpp"
#include "core/internal/canonical_bytes.hpp"

namespace reprise::ai {
namespace detail {
namespace {

Result<> restore_node(Memory& memory, const Program& program, const StoredNode& stored, const Content& content) {
    const std::uint32_t node = program.find(stored.id);
    if (node == program.ops.size())
        return fail(format("the tree has no node {}", json_quote(stored.id)));
    const Op& op = program.ops[node];
    if (stored.kind != name_of(op.kind) || (!stored.data.type.empty() && stored.data.type != op.name))
        return fail(format("node {} is no longer of the same kind", json_quote(op.id)));

    const bool runs = stored.phase == Phase::running;
    const bool may_have_value = op.value_at != 0 && (runs || Memory::lasts(op));
    const Tick most = !may_have_value ? 0 : op.kind == NodeKind::option ? 1 : forever;
    if (stored.value < 0 || stored.value > most || stored.phase > Phase::failed || memory.phase(node) != Phase::idle)
        return fail(format("the state of node {} makes no sense", json_quote(op.id)));
    memory.set_phase(node, stored.phase);
    if (may_have_value)
        memory.set_value(op, stored.value);
    return runs && !op.data.empty() ? op.data.from_stored(memory.write_bytes(), stored.data, content) : Result<>();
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

Result<> restore_nodes(Agent& agent, const Program& program, const StoredAgent& stored, const Content& content) {
    std::vector<std::uint64_t> words;
    Memory memory(agent, program, words);
    for (const StoredNode& node : stored.nodes)
        REPRISE_TRY(restore_node(memory, program, node, content));
    for (std::uint32_t node = 0; node < program.ops.size(); ++node)
        if (!is_consistent(memory, program, node))
            return fail(format("what was running in node {} does not fit it", json_quote(program.ops[node].id)));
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
    const std::uint32_t node = program != nullptr ? program->find(id) : 0;
    return program != nullptr && node != program->ops.size() &&
           detail::Memory::peek<detail::Phase>(*this, node) == detail::Phase::running;
}

std::string_view Agent::chosen(const Content& content) const {
    if (const detail::Program* program = detail::Program::of(tree_, content))
        for (const detail::Op& op : program->ops)
            if (op.kind == detail::NodeKind::option && detail::Memory::peek<std::uint8_t>(*this, op.value_at) != 0)
                return op.id;
    return {};
}

detail::StoredAgent Agent::to_stored(const Content& content) const {
    detail::StoredAgent stored{tree_};
    detail::each_node(*this, content, [&](const detail::Memory& memory, std::uint32_t node, const detail::Op& op) {
        if (memory.phase(node) == detail::Phase::idle && memory.value(op) == 0)
            return;
        stored.nodes.push_back({op.id, std::string(name_of(op.kind)), memory.phase(node), memory.value(op)});
        if (memory.runs(node) && !op.data.empty())
            stored.nodes.back().data = op.data.to_stored(memory.bytes(), content);
    });
    std::sort(stored.nodes.begin(), stored.nodes.end(), [](const auto& a, const auto& b) { return a.id < b.id; });
    return stored;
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
