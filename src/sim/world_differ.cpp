#include "sim/internal/world_differ.hpp"

#include "core/internal/format.hpp"
#include "core/internal/reflect.hpp"
#include "state/internal/heap.hpp"

namespace reprise {
namespace detail {
namespace {

using TextOrAbsent = std::optional<std::string>;

/// The values of one name in the two worlds. One of them may be null.
struct ValuePair {
    const NamedValue* left;
    const NamedValue* right;

    [[nodiscard]] const NamedValue& either() const { return left != nullptr ? *left : *right; }
    /// Whether they can differ only in what they hold.
    [[nodiscard]] bool is_alike() const {
        return left != nullptr && right != nullptr && left->enabled == right->enabled && left->type == right->type;
    }
};

bool compare_texts(const WorldDiffer& differ, Entity owner, std::string field, TextOrAbsent left, TextOrAbsent right) {
    return left == right || differ.visit({owner, owner ? entity_facts : world_facts, std::move(field), std::move(left),
                                          std::move(right)});
}

DifferenceVisitor reporter(const WorldDiffer& differ, Entity owner, std::string_view name) {
    return [&differ, owner, name](const std::string& path, const ValueTree* left, const ValueTree* right) {
        const auto line = [](const ValueTree* tree) { return tree != nullptr ? tree->line() : TextOrAbsent(); };
        return differ.visit({owner, name, path, line(left), line(right)});
    };
}

std::optional<ValueTree> printed(const NamedValue* value, TreeOptions options, const Content& content) {
    if (value == nullptr)
        return {};
    options.content = &content;
    ValueTree tree = tree_of(*value->type, value->value, options);
    if (!value->enabled)
        tree.text += "(disabled)";
    return tree;
}

TextOrAbsent presence_of(const NamedValue* value) {
    return value != nullptr ? TextOrAbsent(value->enabled ? "present" : "disabled") : std::nullopt;
}

bool compare_pair(const WorldDiffer& differ, Entity owner, ValuePair pair) {
    const NamedValue& value = pair.either();
    if ((differ.compares_itself && differ.compares_itself(owner, pair.left, pair.right)) ||
        (pair.is_alike() && equal_members(*value.type, pair.left->value, pair.right->value)))
        return true;
    const DifferenceVisitor report = reporter(differ, owner, value.name);
    if (differ.printing) {
        const std::optional<ValueTree> left = printed(pair.left, *differ.printing, differ.left.content());
        const std::optional<ValueTree> right = printed(pair.right, *differ.printing, differ.right.content());
        return each_difference(left ? &*left : nullptr, right ? &*right : nullptr, {}, report);
    }
    if (!pair.is_alike())
        return differ.visit({owner, value.name, {}, presence_of(pair.left), presence_of(pair.right)});
    return each_difference(*value.type, pair.left->value, pair.right->value, differ.left.content(), {}, report);
}

} // namespace

bool WorldDiffer::compare_values(Entity owner) const {
    if (owner && !(left.exists(owner) && right.exists(owner))) {
        const auto life = [&](WorldReader world) { return world.exists(owner) ? "alive" : TextOrAbsent(); };
        return compare_texts(*this, owner, {}, life(left), life(right));
    }
    const std::vector<NamedValue> lefts = left.values_of(owner);
    const std::vector<NamedValue> rights = right.values_of(owner);
    std::vector<ValuePair> pairs;
    pairs.reserve(lefts.size());
    for (const NamedValue& value : lefts)
        pairs.push_back({&value, find_named(rights, value.name)});
    for (const NamedValue& value : rights)
        if (find_named(lefts, value.name) == nullptr)
            pairs.push_back({nullptr, &value});
    // A missing component is the likelier cause of the other differences, so an exact comparison reports it first.
    if (!printing)
        std::stable_partition(pairs.begin(), pairs.end(), [](ValuePair pair) { return !pair.is_alike(); });
    return std::all_of(pairs.begin(), pairs.end(), [&](ValuePair pair) { return compare_pair(*this, owner, pair); });
}

bool WorldDiffer::compare(Entity owner) const {
    if (!compare_values(owner))
        return false;
    if (!left.exists(owner) || !right.exists(owner))
        return true;
    const auto compare_link = [&](const char* name, Entity first, Entity second) {
        return first == second || compare_texts(*this, owner, name, to_string(first), to_string(second));
    };
    return each_difference(type_of<Clock>(), &left.clock(owner), &right.clock(owner), left.content(), "clock",
                           reporter(*this, owner, entity_facts)) &&
           compare_link("parent", left.parent(owner), right.parent(owner)) &&
           compare_link("next_sibling", left.next_sibling(owner), right.next_sibling(owner));
}

bool WorldDiffer::compare_all() const {
    if (!compare_texts(*this, {}, "players", std::to_string(left.players()), std::to_string(right.players())))
        return false;
    for (std::uint32_t index = 0; index < std::max(left.indices(), right.indices()); ++index) {
        const Entity first = left.at(index);
        const Entity second = right.at(index);
        if ((first && !compare(first)) || (second && second != first && !compare(second)))
            return false;
    }
    return compare({});
}

bool WorldDiffer::compare_order() const {
    for (std::uint32_t index = 0; index < left.indices(); ++index) {
        const Entity entity = left.at(index);
        if (right.exists(entity) && !compare_texts(*this, entity, "row", std::to_string(left.place(entity).row),
                                                   std::to_string(right.place(entity).row)))
            return false;
    }
    // The lists are stacks, so the handle that comes next is at the end.
    const std::span<const Entity> lefts = left.free_handles();
    const std::span<const Entity> rights = right.free_handles();
    const auto [a, b] = std::mismatch(lefts.rbegin(), lefts.rend(), rights.rbegin(), rights.rend());
    return compare_texts(*this, {}, format("free_handles[{}]", a - lefts.rbegin()),
                         a != lefts.rend() ? to_string(*a) : TextOrAbsent(),
                         b != rights.rend() ? to_string(*b) : TextOrAbsent());
}

std::optional<Difference> state_difference(WorldReader left, WorldReader right) {
    const HeapScope ordinary_heap(nullptr);
    const auto is_same = [](const NamedValue& a, const NamedValue& b) { return a.name == b.name && a.type == b.type; };
    const std::vector<NamedValue> lefts = left.values_of({});
    const std::vector<NamedValue> rights = right.values_of({});
    REPRISE_EXPECTS(std::equal(lefts.begin(), lefts.end(), rights.begin(), rights.end(), is_same),
                    "only worlds of one game can be compared");
    std::optional<Difference> found;
    const auto keep_first = [&](const WorldChange& change) {
        found = {0, {}, change.owner, std::string(change.name), change.field};
        found->left = change.left.value_or("absent");
        found->right = change.right.value_or("absent");
        // Another entity may have taken the index, which says more than that this one is absent.
        if (change.name == entity_facts && !change.right && right.at(change.owner.index))
            found->right = "replaced by " + to_string(right.at(change.owner.index));
        return false;
    };
    if (const WorldDiffer differ{left, right, keep_first}; differ.compare_all())
        differ.compare_order();
    return found;
}

} // namespace detail

std::optional<Difference> first_difference(const World& left, const World& right) {
    std::optional<Difference> found = state_difference(detail::WorldReader(left), detail::WorldReader(right));
    if (!found && left.tick() != right.tick())
        found = Difference{0, {}, {}, "(world)", "tick", std::to_string(left.tick()), std::to_string(right.tick())};
    if (found)
        found->tick = std::min(left.tick(), right.tick()) - 1;
    return found;
}

std::string Difference::text() const {
    std::string place = tick < 0 ? "set-up" : detail::format("tick {}", tick);
    if (!system.empty())
        place += ", system " + system;
    if (entity)
        place += ", entity " + to_string(entity);
    const bool needs_dot = !field.empty() && field.front() != '[';
    return detail::format("{}, {}{}{}: {}{}{}", place, component, needs_dot ? "." : "", field, left,
                          right.empty() ? "" : " against ", right);
}

} // namespace reprise
