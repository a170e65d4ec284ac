#include "debug/changes.hpp"

#include <iterator>

#include "core/reflect.hpp"
#include "script/inspect.hpp"

namespace reprise::debug {
namespace {

bool equal_members(const Type& type, const void* left, const void* right) {
    using namespace reprise::detail;
    if (type.kind == Kind::structure)
        return std::all_of(type.fields.begin(), type.fields.end(), [&](const Field& field) {
            return equal_members(*field.type, offset_by(left, field.offset), offset_by(right, field.offset));
        });
    if (type.kind != Kind::array && type.kind != Kind::list && type.kind != Kind::text)
        return std::memcmp(left, right, type.size) == 0;
    const Elements lefts(type, left);
    const Elements rights(type, right);
    bool equal = lefts.size() == rights.size();
    for (std::size_t index = 0; equal && index < lefts.size(); ++index)
        equal = equal_members(*type.element, lefts[index], rights[index]);
    return equal;
}

/// Saves describing most parts. A changed graph can compute other values from equal bytes.
bool plainly_equal(const Part& left, const Part& right, const Content& left_content, const Content& right_content) {
    return left.type == right.type && left.enabled == right.enabled &&
           equal_members(*left.type, left.value, right.value) &&
           (left.type != &script::detail::instances_type() ||
            script::detail::runs_equal_graphs(left.value, left_content, right_content));
}

bool facts_plainly_equal(const World& left, const World& right, Entity entity) {
    const reprise::detail::Roster& lefts = WorldCore::of(left).roster;
    const reprise::detail::Roster& rights = WorldCore::of(right).roster;
    const reprise::detail::Family& family = lefts.family(entity.index);
    return family.first_child == reprise::detail::Family::none &&
           equal_members(type_of<reprise::detail::Family>(), &family, &rights.family(entity.index)) &&
           equal_members(type_of<reprise::detail::Clock>(), &lefts.clock(entity.index), &rights.clock(entity.index)) &&
           lefts.place(entity.index).row == rights.place(entity.index).row;
}

void compare_items(const Item* left, const Item* right, Entity owner, const std::string& path,
                   std::vector<Change>& changes) {
    const auto line_of = [](const Item* item) { return item != nullptr ? std::optional(item->line()) : std::nullopt; };
    if (left == nullptr || right == nullptr || left->text != right->text) {
        if (differ(left, right))
            changes.push_back({owner, path, line_of(left), line_of(right)});
        return;
    }
    for (std::size_t index = 0; index < left->children.size(); ++index) {
        const Item& child = left->children[index];
        compare_items(&child, right->child(child.name, index), owner, joined(path, child.name), changes);
    }
    for (std::size_t index = 0; index < right->children.size(); ++index)
        if (const Item& child = right->children[index]; left->child(child.name, index) == nullptr)
            compare_items(nullptr, &child, owner, joined(path, child.name), changes);
}

std::optional<std::string> presence(const World& world, Entity entity) {
    if (!exists(world, entity))
        return std::nullopt;
    std::string names;
    for (const Part& part : parts_of(world, entity))
        names.append(names.empty() ? "" : ", ").append(part.name);
    return names.empty() ? "alive" : names;
}

} // namespace

bool differ(const Item* left, const Item* right) {
    if (left == nullptr || right == nullptr)
        return left != right && !(left != nullptr ? left : right)->may_be_absent;
    if (left->text != right->text)
        return true;
    for (std::size_t index = 0; index < left->children.size(); ++index)
        if (const Item& child = left->children[index]; differ(&child, right->child(child.name, index)))
            return true;
    for (std::size_t index = 0; index < right->children.size(); ++index)
        if (const Item& child = right->children[index]; !child.may_be_absent && !left->child(child.name, index))
            return true;
    return false;
}

void add_changes(const World& left, const World& right, Entity owner, const Lens& lens, std::vector<Change>& changes) {
    if (!exists(left, owner) || !exists(right, owner)) {
        if (exists(left, owner) || exists(right, owner))
            changes.push_back({owner, "", presence(left, owner), presence(right, owner)});
        return;
    }
    const auto compare = [&](const Part* own, const Part* other) {
        const Item first = own != nullptr ? describe(left, owner, *own, lens) : Item();
        const Item second = other != nullptr ? describe(right, owner, *other, lens) : Item();
        compare_items(own != nullptr ? &first : nullptr, other != nullptr ? &second : nullptr, owner,
                      own != nullptr ? first.name : second.name, changes);
    };
    const std::vector<Part> lefts = parts_of(left, owner);
    const std::vector<Part> rights = parts_of(right, owner);
    for (const Part& part : lefts)
        if (const Part* other = reprise::detail::find_named(rights, part.name);
            other == nullptr || !plainly_equal(part, *other, left.content(), right.content()))
            compare(&part, other);
    for (const Part& part : rights)
        if (reprise::detail::find_named(lefts, part.name) == nullptr)
            compare(nullptr, &part);
    if (owner && facts_plainly_equal(left, right, owner))
        return;
    const Item facts = describe_facts(left, owner, lens);
    const Item other_facts = describe_facts(right, owner, lens);
    compare_items(&facts, &other_facts, owner, facts.name, changes);
}

std::vector<Change> changes_between(const World& left, const World& right, const Lens& lens, std::size_t most) {
    const std::vector<Entity> lefts = entities_of(left);
    const std::vector<Entity> rights = entities_of(right);
    std::vector<Entity> owners;
    std::set_union(lefts.begin(), lefts.end(), rights.begin(), rights.end(), std::back_inserter(owners));
    owners.emplace_back();
    std::vector<Change> changes;
    for (auto owner = owners.begin(); owner != owners.end() && changes.size() < most; ++owner)
        add_changes(left, right, *owner, lens, changes);
    changes.resize(std::min(changes.size(), most));
    return changes;
}

} // namespace reprise::debug
