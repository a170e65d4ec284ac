#include "debug/internal/trees.hpp"

#include <reprise/fsm/machine.hpp>

#include "script/internal/inspect.hpp"

namespace reprise::debug::detail {
namespace {

using Shape = ValueTree::Shape;

std::string entity_text(Entity entity) {
    // A null handle with an index counts in the digest, so it must not read the same as the usual null.
    return entity || entity.bits() == 0 ? to_string(entity) : to_text(type_of<Entity>(), &entity);
}

std::string pad_text(input::Pad pad, std::span<const std::string> buttons) {
    std::string text;
    for (const std::string& key : key_names(pad, buttons))
        text += (text.empty() ? "" : "+") + key;
    return text.empty() ? "none" : text;
}

/// What `Machine::state` gives, read from the machine's tree. That needs no content, so one set of options serves for
/// the worlds before and after an edit.
std::string innermost_state(const ValueTree& machine) {
    const std::vector<ValueTree>& layers = machine.child("stack")->children;
    return layers.empty() ? "" : layers.back().child("states")->children.back().child("name")->text;
}

/// Each running graph by its name, with its variables. A second instance of one graph is `NAME#2`.
ValueTree graphs_tree(const World& world, Entity entity, Depth depth) {
    ValueTree graphs{.shape = Shape::structure};
    for (const script::detail::InstanceView& instance : script::detail::inspect(world, entity)) {
        ValueTree variables{.shape = Shape::structure};
        variables.children.reserve(instance.variables.size());
        for (const script::detail::VariableView& variable : instance.variables) {
            const Type* type = variable.type == script::ValueType::entity ? &type_of<Entity>() : nullptr;
            // An edit can add or remove a variable without changing the outcome.
            if (variable.readable || depth != Depth::outcome)
                variables.add(std::string(variable.name),
                              {.text = variable.value, .may_be_absent = true, .type = type});
        }
        std::string name(instance.graph);
        for (int number = 2; graphs.child(name) != nullptr; ++number)
            name = format("{}#{}", instance.graph, number);
        graphs.add(std::move(name), std::move(variables));
    }
    return graphs;
}

} // namespace

EntityFacts EntityFacts::of(const World& world, Entity entity) {
    const WorldReader reader(world);
    const reprise::detail::Clock& clock = reader.clock(entity);
    EntityFacts facts{clock, clock.frozen_on(world.tick() - 1), reader.parent(entity), {}, reader.place(entity).row};
    for (const Entity child : world.entities().children(entity))
        facts.children.push_back(child);
    return facts;
}

bool exists(const World& world, Entity owner) {
    return !owner || WorldReader(world).exists(owner);
}

std::vector<Entity> entities_of(const World& world) {
    const WorldReader reader(world);
    std::vector<Entity> entities;
    for (std::uint32_t index = 0; index < reader.indices(); ++index)
        if (const Entity entity = reader.at(index))
            entities.push_back(entity);
    return entities;
}

std::optional<Entity> parse_entity(std::string_view text) {
    const Result<script::detail::Datum> value = script::detail::scan_datum(script::ValueType::entity, text);
    const Entity entity = script::detail::from_datum<Entity>(value.value_or(script::detail::Datum{}));
    return entity ? std::optional(entity) : std::nullopt;
}

std::vector<std::string> key_names(input::Pad pad, std::span<const std::string> buttons) {
    constexpr std::array<std::string_view, 4> directions{"up", "down", "left", "right"};
    std::vector<std::string> names;
    for (std::uint32_t bits = pad.bits; bits != 0; bits &= bits - 1) {
        const auto bit = static_cast<std::size_t>(std::countr_zero(bits));
        const std::size_t button = bit - directions.size();
        names.push_back(bit < directions.size()   ? std::string(directions[bit])
                        : button < buttons.size() ? buttons[button]
                                                  : format("button{}", button));
    }
    return names;
}

reprise::detail::TreeOptions tree_options(const Content& content, std::span<const std::string> buttons) {
    const auto adjust = [buttons](const Type& type, const void* value, ValueTree& tree) {
        if (&type == &type_of<Entity>()) {
            tree = {.text = entity_text(*static_cast<const Entity*>(value)), .type = &type};
        } else if (&type == &type_of<input::Pad>()) {
            tree = {.text = pad_text(*static_cast<const input::Pad*>(value), buttons), .type = &type};
        } else if (&type == &type_of<reprise::detail::StoredValue>()) {
            const auto& stored = *static_cast<const reprise::detail::StoredValue*>(value);
            tree = {.shape = Shape::structure, .text = stored.type};
            for (const reprise::detail::StoredField& field : stored.fields)
                tree.add(field.path, {.text = field.text});
        } else if (&type == &type_of<fsm::Machine>()) {
            tree.children.insert(tree.children.begin(), {.name = "state", .text = innermost_state(tree)});
        }
    };
    return {.content = &content, .adjust = adjust};
}

ValueTree value_tree(const World& world, Entity owner, const NamedValue& value, Depth depth,
                     std::span<const std::string> buttons) {
    ValueTree tree = value.type == &script::detail::instances_type() && depth != Depth::exact
                         ? graphs_tree(world, owner, depth)
                         : tree_of(*value.type, value.value, tree_options(world.content(), buttons));
    tree.name = value.name;
    if (!value.enabled)
        tree.text += "(disabled)";
    return tree;
}

ValueTree facts_tree(const World& world, Entity owner, Depth depth) {
    const auto tree_of_facts = [&]<class Facts>(const Facts& facts, std::size_t fields_in_outcome) {
        ValueTree tree = value_tree(world, owner, {type_of<Facts>().name, &type_of<Facts>(), &facts}, depth, {});
        tree.children.resize(depth == Depth::exact ? tree.children.size() : fields_in_outcome);
        return tree;
    };
    constexpr std::size_t all_but_row = 4;
    constexpr std::size_t only_players = 1;
    if (owner)
        return tree_of_facts(EntityFacts::of(world, owner), all_but_row);
    const auto handles = depth == Depth::exact ? WorldReader(world).free_handles() : std::span<const Entity>();
    return tree_of_facts(WorldFacts{world.players(), world.tick(), {handles.begin(), handles.end()}}, only_players);
}

std::optional<ValueTree> owner_tree(const World& world, Entity owner, Depth depth,
                                    std::span<const std::string> buttons) {
    if (!exists(world, owner))
        return std::nullopt;
    ValueTree tree{.shape = Shape::structure};
    for (const NamedValue& value : WorldReader(world).values_of(owner))
        tree.children.push_back(value_tree(world, owner, value, depth, buttons));
    tree.children.push_back(facts_tree(world, owner, depth));
    return tree;
}

bool differ(const ValueTree* left, const ValueTree* right) {
    return !each_difference(left, right, {}, [](const auto&...) { return false; });
}

} // namespace reprise::debug::detail
