#include <reprise/ai/agent.hpp>

#include "ai/program.hpp"
#include "core/internal/content_hash.hpp"
#include "core/internal/digester.hpp"

// A tree is hashed as it was compiled, so one from a file and one from code are treated alike, and the form of the file
// cannot count. The game's functions cannot be hashed, only the described values that they belong to. Saves hold the
// result, so what goes into it may never change.
namespace reprise::ai {
namespace detail {
namespace {

using reprise::detail::Digester;
using reprise::detail::hash_settings;

void hash_node(const Op& op, Digester& out, const Content& content) {
    const auto add = [&](auto... numbers) { (out.number(static_cast<std::uint64_t>(numbers)), ...); };
    out.text(name_of(op.kind));
    out.text(op.stored_id);
    out.text(op.stored_name);
    add(op.end, op.count, op.up_to, op.amount.raw());
    add(op.pick == Pick::best, op.success == Policy::all, op.failure == Policy::all);
    add(hash_settings(op.leaf.type, op.leaf.value.get(), content));
    if (op.kind == NodeKind::send) {
        const Type* command = op.message != nullptr ? op.message : content.payload_type(op.command.type_id());
        add(command != nullptr ? hash_settings(command, op.command.data(), content)
                               : hash_settings(&type_of<actor::Payload>(), &op.command, content),
            hash_settings(&type_of<actor::Options>(), &op.options, content));
    }
    if (op.operand.type() != nullptr)
        add(op.key.stored_id, reprise::detail::hash_value(*op.operand.type(), op.operand.data(), content),
            op.comparison.below, op.comparison.equal, op.comparison.above);
    add(op.factors.size());
    for (const auto& [consideration, key] : op.factors)
        add(key.stored_id, hash_settings(consideration.input.type, consideration.input.value.get(), content),
            consideration.from.raw(), consideration.to.raw(),
            hash_settings(&type_of<Curve>(), &consideration.curve, content));
}

void hash_build_of(const Leaf& leaf, Digester& out, const Content& content) {
    out.number(reprise::detail::hash_shape(leaf.type));
    out.number((leaf.start != nullptr ? 1U : 0U) + (leaf.halt != nullptr ? 2U : 0U) + (leaf.has_state ? 4U : 0U));
    if (leaf.type != nullptr)
        out.number(reprise::detail::hash_value(*leaf.type, leaf.value.get(), content));
}

} // namespace
} // namespace detail

reprise::detail::ItemFacts Tree::item_facts(const Content& content) const {
    detail::Digester play(content);
    detail::Digester build(content);
    std::vector<std::uint64_t> parts;
    for (const detail::Op& op : program_->ops) {
        detail::hash_node(op, play, content);
        build.text(op.id);
        detail::hash_build_of(op.leaf, build, content);
        for (const detail::Factor& factor : op.factors)
            detail::hash_build_of(factor.consideration.input, build, content);
        parts.push_back(detail::node_part(op.id));
    }
    return {play.finish(), build.finish(), std::move(parts), {program_->tag, &type_of<Agent>, program_->system}};
}

} // namespace reprise::ai
