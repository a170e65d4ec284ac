#include "debug/item.hpp"

#include <reprise/fsm/machine.hpp>

#include "core/format.hpp"
#include "core/reflect.hpp"
#include "script/inspect.hpp"

namespace reprise::debug {
namespace {

using reprise::detail::format;
using Shape = Item::Shape;

void add_child(Item& parent, std::string name, Item child) {
    child.name = std::move(name);
    parent.children.push_back(std::move(child));
}

Item entity_item(Entity entity) {
    return {.shape = entity ? Shape::entity : Shape::value, .text = to_string(entity)};
}

Item entities_item(std::span<const Entity> entities) {
    Item list{.shape = Shape::list};
    for (const Entity entity : entities)
        add_child(list, format("[{}]", list.children.size()), entity_item(entity));
    return list;
}

Item pad_item(input::Pad pad, const Lens& lens) {
    std::string text;
    for (const std::string& key : key_names(pad, lens.buttons))
        text += (text.empty() ? "" : "+") + key;
    return {.text = text.empty() ? "none" : text};
}

Item stored_value_item(const fsm::detail::StoredValue& value) {
    Item item{.shape = Shape::structure, .text = value.type};
    for (const fsm::detail::StoredField& field : value.fields)
        add_child(item, field.path, {.text = field.text});
    return item;
}

Item graphs_item(const World& world, Entity entity, const Lens& lens) {
    Item graphs{.shape = Shape::structure};
    for (const script::detail::InstanceView& instance : script::detail::inspect(world, entity)) {
        Item variables{.shape = Shape::structure};
        for (const script::detail::VariableView& variable : instance.variables) {
            const bool is_entity = variable.type == script::ValueType::entity && parse_entity(variable.value);
            if (variable.readable || lens.depth != Lens::Depth::outcome)
                variables.children.push_back(
                    {std::string(variable.name), is_entity ? Shape::entity : Shape::value, variable.value, {}, true});
        }
        std::string name(instance.graph);
        for (int number = 2; graphs.child(name) != nullptr; ++number)
            name = format("{}#{}", instance.graph, number);
        add_child(graphs, std::move(name), std::move(variables));
    }
    return graphs;
}

} // namespace

const Item* Item::child(std::string_view wanted, std::size_t hint) const {
    if (hint < children.size() && children[hint].name == wanted)
        return &children[hint];
    return shape == Shape::list && hint != 0 ? nullptr : reprise::detail::find_named(children, wanted);
}

const Item* Item::follow(std::string_view path) const {
    if (path.empty())
        return this;
    for (const Item& next : children)
        if (const std::optional<std::string_view> rest = after_step(path, next.name))
            if (const Item* found = next.follow(*rest))
                return found;
    return nullptr;
}

std::string Item::line() const {
    if (shape == Shape::value || shape == Shape::entity || (children.empty() && !text.empty()))
        return text;
    std::string inside;
    for (const Item& next : children)
        inside += (&next == children.data() ? "" : ", ") + (shape == Shape::list ? "" : next.name + ": ") + next.line();
    return (text.empty() ? "" : text + " ") + (shape == Shape::list ? "[" + inside + "]" : "{" + inside + "}");
}

std::optional<std::string_view> after_step(std::string_view path, std::string_view name) {
    if (path.starts_with('.'))
        path.remove_prefix(1);
    if (!path.starts_with(name))
        return std::nullopt;
    path.remove_prefix(name.size());
    return path.empty() || path.front() == '.' || path.front() == '[' ? std::optional(path) : std::nullopt;
}

std::string joined(std::string_view path, std::string_view name) {
    return format("{}{}{}", path, path.empty() || name.starts_with('[') ? "" : ".", name);
}

std::vector<std::string> key_names(input::Pad pad, std::span<const std::string> buttons) {
    constexpr std::array<std::string_view, 4> directions{"up", "down", "left", "right"};
    std::vector<std::string> names;
    for (std::size_t bit = 0; bit < 32; ++bit) {
        if ((pad.bits >> bit & 1U) == 0)
            continue;
        const std::size_t button = bit - directions.size();
        names.push_back(bit < directions.size()   ? std::string(directions[bit])
                        : button < buttons.size() ? buttons[button]
                                                  : format("button{}", button));
    }
    return names;
}

Item describe(const Type& type, const void* value, const Content& content, const Lens& lens) {
    using namespace reprise::detail;
    if (&type == &type_of<Entity>() && static_cast<const Entity*>(value)->bits() != 0 &&
        !*static_cast<const Entity*>(value))
        return {.text = to_text(type, value)}; // Null, but not the usual null.
    if (&type == &type_of<Entity>())
        return entity_item(*static_cast<const Entity*>(value));
    if (&type == &type_of<input::Pad>())
        return pad_item(*static_cast<const input::Pad*>(value), lens);
    if (&type == &type_of<fsm::detail::StoredValue>())
        return stored_value_item(*static_cast<const fsm::detail::StoredValue*>(value));
    if (type.stored.type != nullptr) {
        Item item = describe(*type.stored.type, stored_value(type, value, content).data(), content, lens);
        if (&type == &type_of<fsm::Machine>())
            item.children.insert(
                item.children.begin(),
                {"state", Shape::value, std::string(static_cast<const fsm::Machine*>(value)->state(content))});
        return item;
    }
    if (type.kind == Kind::text)
        return {.text = std::string(load_text(type, value))};
    if (type.kind == Kind::structure) {
        Item item{.shape = Shape::structure};
        for (const Field& field : type.fields)
            add_child(item, field.name, describe(*field.type, offset_by(value, field.offset), content, lens));
        return item;
    }
    if (type.kind != Kind::array && type.kind != Kind::list)
        return {.text = to_text(type, value)};
    Item list{.shape = Shape::list};
    const Elements elements(type, value);
    for (std::size_t index = 0; index < elements.size(); ++index)
        add_child(list, format("[{}]", index), describe(*type.element, elements[index], content, lens));
    return list;
}

Item describe(const World& world, Entity owner, const Part& part, const Lens& lens) {
    const bool shows_variables = part.type == &script::detail::instances_type() && lens.depth != Lens::Depth::exact;
    Item item =
        shows_variables ? graphs_item(world, owner, lens) : describe(*part.type, part.value, world.content(), lens);
    item.name = part.name;
    if (!part.enabled)
        item.text += "(disabled)";
    return item;
}

Item describe_facts(const World& world, Entity owner, const Lens& lens) {
    const reprise::detail::Roster& roster = WorldCore::of(world).roster;
    const bool is_exact = lens.depth == Lens::Depth::exact;
    const auto number = [](auto value) { return Item{.text = std::to_string(value)}; };
    Item facts{std::string(owner ? entity_facts : world_facts), Shape::structure};
    if (!owner) {
        add_child(facts, "players", number(world.players()));
        if (is_exact) {
            add_child(facts, "tick", number(world.tick()));
            add_child(facts, "free_handles", entities_item(roster.free_list()));
        }
        return facts;
    }
    const reprise::detail::Clock& clock = roster.clock(owner.index);
    std::vector<Entity> children;
    roster.each_child(owner.index, [&](std::uint32_t child) { children.push_back(roster.at(child)); });
    add_child(facts, "clock", describe(type_of<reprise::detail::Clock>(), &clock, world.content(), lens));
    add_child(facts, "frozen", {.text = clock.frozen_on(world.tick() - 1) ? "true" : "false"});
    add_child(facts, "parent", entity_item(roster.at(roster.family(owner.index).parent)));
    add_child(facts, "children", entities_item(children));
    if (is_exact)
        add_child(facts, "row", number(roster.place(owner.index).row));
    return facts;
}

std::optional<Item> describe(const World& world, Entity owner, const Lens& lens) {
    if (!exists(world, owner))
        return std::nullopt;
    Item item{.shape = Shape::structure};
    for (const Part& part : parts_of(world, owner))
        item.children.push_back(describe(world, owner, part, lens));
    item.children.push_back(describe_facts(world, owner, lens));
    return item;
}

} // namespace reprise::debug
