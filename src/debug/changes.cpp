#include <iterator>

#include "core/internal/field_path.hpp"
#include "debug/internal/playback.hpp"
#include "debug/internal/trees.hpp"

namespace reprise::debug::detail {
namespace {

std::optional<std::string> component_names(const World& world, Entity entity) {
    std::string names;
    for (const NamedValue& value : WorldReader(world).values_of(entity))
        names.append(names.empty() ? "" : ", ").append(value.name);
    return exists(world, entity) ? std::optional(names.empty() ? "alive" : names) : std::nullopt;
}

/// Most entities do not differ, and their facts are far cheaper to compare than their trees.
bool have_equal_facts(const World& left, const World& right, Entity entity) {
    const EntityFacts one = EntityFacts::of(left, entity);
    const EntityFacts other = EntityFacts::of(right, entity);
    return reprise::detail::equal_members(type_of<EntityFacts>(), &one, &other);
}

} // namespace

// The world differ compares the values. Running graphs and facts are compared here as trees, because the debugger shows
// them in another form than the world keeps them in.
std::vector<Change> changes_of(std::span<const Entity> owners, const World& left, const World& right,
                               std::span<const std::string> buttons, std::size_t most) {
    const Depth depth = left.content().build_hash() == right.content().build_hash() ? Depth::exact : Depth::outcome;
    std::vector<Change> changes;
    const auto add = [&](Change change) {
        changes.push_back(std::move(change));
        return changes.size() < most;
    };
    const auto add_found = [&](const reprise::detail::WorldChange& found) {
        if (found.name == reprise::detail::entity_facts)
            return add({found.owner, "", component_names(left, found.owner), component_names(right, found.owner)});
        return add({found.owner, reprise::detail::join_path(found.name, found.field), found.left, found.right});
    };
    const auto compare_trees = [&](Entity owner, const std::optional<ValueTree>& one,
                                   const std::optional<ValueTree>& other) {
        each_difference(pointer_to(one), pointer_to(other), one ? one->name : other->name,
                        [&](const std::string& path, const ValueTree* first, const ValueTree* second) {
                            return add({owner, path, line_of(first), line_of(second)});
                        });
    };
    // An edited graph can compute other variables from equal bytes, and equal variables from other bytes.
    const auto compare_graphs = [&](Entity owner, const NamedValue* one, const NamedValue* other) {
        if (depth == Depth::exact || (one != nullptr ? one : other)->type != &script::detail::instances_type())
            return false;
        const auto tree_in = [&](const World& world, const NamedValue* value) {
            return value != nullptr ? std::optional(value_tree(world, owner, *value, depth, buttons)) : std::nullopt;
        };
        if (one == nullptr || other == nullptr || one->enabled != other->enabled ||
            !reprise::detail::equal_members(*one->type, one->value, other->value) ||
            !script::detail::runs_equal_graphs(one->value, left.content(), right.content()))
            compare_trees(owner, tree_in(left, one), tree_in(right, other));
        return true;
    };
    const reprise::detail::WorldDiffer differ{WorldReader(left), WorldReader(right), add_found,
                                              tree_options(left.content(), buttons), compare_graphs};
    for (auto owner = owners.begin(); owner != owners.end() && changes.size() < most; ++owner) {
        differ.compare_values(*owner);
        if (!*owner || (exists(left, *owner) && exists(right, *owner) && !have_equal_facts(left, right, *owner)))
            compare_trees(*owner, facts_tree(left, *owner, depth), facts_tree(right, *owner, depth));
    }
    changes.resize(std::min(changes.size(), most));
    return changes;
}

std::vector<Change> changes_between(const Playback& left, const Playback& right, const World& world, std::size_t most) {
    const std::vector<Entity> lefts = entities_of(left.cursor());
    const std::vector<Entity> rights = entities_of(world);
    std::vector<Entity> owners;
    std::set_union(lefts.begin(), lefts.end(), rights.begin(), rights.end(), std::back_inserter(owners));
    owners.emplace_back();
    std::vector<Change> changes = changes_of(owners, left.cursor(), world, right.buttons(), most);

    // Of the two ticks' logs, only the first entries that differ are listed.
    const std::span<const LogEntry> left_log = left.log(left.cursor().tick() - 1, left.cursor().tick() - 1);
    const std::span<const LogEntry> right_log = right.log(world.tick() - 1, world.tick() - 1);
    const auto text_at = [](std::span<const LogEntry> log, std::size_t index) {
        return index < log.size() ? std::optional(log[index].text) : std::nullopt;
    };
    for (std::size_t index = 0; index < std::max(left_log.size(), right_log.size()) && changes.size() < most; ++index) {
        if (text_at(left_log, index) != text_at(right_log, index)) {
            changes.push_back({{}, "(log)", text_at(left_log, index), text_at(right_log, index)});
            break;
        }
    }
    return changes;
}

} // namespace reprise::debug::detail
