#include "debug/field.hpp"

#include <reprise/core/json.hpp>
#include <reprise/fsm/machine.hpp>

#include "core/internal/reflect.hpp"
#include "script/internal/inspect.hpp"

namespace reprise::debug::detail {
namespace {

using reprise::detail::FieldPlace;
using script::ValueType;
using script::detail::Datum;
using script::detail::to_datum;

/// The step to a machine's current state, which is not one of its stored fields.
constexpr std::string_view state_step = ".state";

/// The start of `text` that consists of the letters of words and of `marks`.
std::string_view letters_and(std::string_view marks, std::string_view text) {
    const auto belongs = [&](char letter) {
        const bool is_beyond_ascii = static_cast<unsigned char>(letter) > 0x7f;
        return (letter >= '0' && letter <= '9') || (letter >= 'a' && letter <= 'z') ||
               (letter >= 'A' && letter <= 'Z') || letter == '_' || is_beyond_ascii ||
               marks.find(letter) != std::string_view::npos;
    };
    return text.substr(0, std::find_if_not(text.begin(), text.end(), belongs) - text.begin());
}

bool starts_with_name(std::string_view text, std::string_view name) {
    return text.starts_with(name) && first_word(text.substr(name.size())).empty();
}

} // namespace

std::string_view first_word(std::string_view text) {
    return letters_and("", text);
}

Result<WorldField> WorldField::parse(std::string_view source, const World& world) {
    WorldField field;
    std::string_view rest = source;
    const std::vector<std::string_view> names = field.find_root(rest, world);
    if (field.root == nullptr) {
        const std::string word(first_word(rest));
        const bool lacks_prefix = std::count(names.begin(), names.end(), "reprise." + word) != 0;
        return fail(format("there is no component{} {}{}", field.owner ? "" : " or resource", json_quote(word),
                           reprise::detail::suggestion(lacks_prefix ? "reprise." + word : word, names)));
    }
    field.text = source.substr(0, source.size() - rest.size());
    field.place_ = {field.root};
    if (field.root == &script::detail::instances_type())
        field.follow_graphs(rest, world.content());
    else
        REPRISE_TRY(field.follow_fields(rest));
    return field;
}

bool WorldField::starts(std::string_view source, const World& world) {
    WorldField field;
    field.find_root(source, world);
    return field.root != nullptr && source.starts_with('.');
}

// Takes the entity and the root's name off `source`, and returns the names that are valid there. Names may hold dots
// and brackets, as `Killer.living` and `Pool<int>` do, so the longest one that fits is meant.
std::vector<std::string_view> WorldField::find_root(std::string_view& source, const World& world) {
    const std::optional<Entity> entity = parse_entity(first_word(source));
    if (entity)
        source.remove_prefix(std::min(first_word(source).size() + 1, source.size()));
    owner = entity;
    std::vector<std::string_view> names;
    const auto offer = [&](std::string_view name, const Type* offered, std::optional<Entity> holder) {
        names.push_back(name);
        if (name.size() > root_name_.size() && starts_with_name(source, name)) {
            root_name_ = name;
            root = offered;
            owner = holder;
        }
    };
    offer(reprise::detail::entity_facts, &type_of<EntityFacts>(), entity);
    if (!entity) {
        offer(reprise::detail::world_facts, &type_of<WorldFacts>(), Entity());
        for (const NamedValue& value : WorldReader(world).values_of(Entity()))
            offer(value.name, value.type, Entity());
    }
    for (const Type* offered : WorldReader(world).component_types())
        offer(offered->name, offered, entity);
    source.remove_prefix(root_name_.size());
    return names;
}

Result<> WorldField::follow_fields(std::string_view source) {
    std::string_view path = letters_and(".[]", source);
    text += path;
    // Facts lie nowhere in memory, so their whole path goes through their tree.
    for (std::string_view rest = path; !rest.empty() && !is_facts(); path = rest) {
        const Result<FieldPlace> next = place_.step(rest);
        if (!next)
            break;
        place_ = *next;
    }
    rest_ = path;
    depth_ = path.empty() ? Depth::variables : Depth::exact;

    for (type = place_.type;;) {
        if (&reprise::detail::stored_type(*type) == &type_of<reprise::detail::StoredValue>()) {
            type = nullptr;
            return {};
        }
        if (type == &type_of<fsm::Machine>() && path == state_step) {
            type = &type_of<std::string>();
            break;
        }
        if (path.empty())
            break;
        const Result<FieldPlace> next = FieldPlace{type}.step(path, reprise::detail::Reach::stored);
        REPRISE_TRY(next);
        type = next->type;
    }
    seen_as = type == &type_of<input::Pad>() ? ValueType::text : script::detail::value_type_in(*type);
    return {};
}

// The path is `.GRAPH#2.VARIABLE`, where a graph's name is a file's and may hold anything. A name that the content
// lacks is not an error, since an edit may have taken it away; it can also be a stored field, which a desync dump
// shows.
void WorldField::follow_graphs(std::string_view source, const Content& content) {
    if (!source.starts_with('.'))
        return;
    const script::Graph* graph = nullptr;
    std::size_t end = 0;
    for (const Content::Item& item : content.items()) {
        if (item.as<script::Graph>() != nullptr && item.name.size() >= end &&
            starts_with_name(source.substr(1), item.name)) {
            graph = item.as<script::Graph>();
            end = 1 + item.name.size();
        }
    }
    end += letters_and(graph != nullptr ? "#" : "#./-[]", source.substr(end)).size();
    if (graph != nullptr && source.substr(end).starts_with('.')) {
        const std::string_view name = letters_and("/-", source.substr(end + 1));
        end += 1 + name.size();
        if (const std::optional<script::detail::VariableInfo> variable =
                script::detail::describe_variable(*graph, name))
            seen_as = variable->type;
    }
    rest_ = source.substr(0, end);
    text += rest_;
    depth_ = graph != nullptr ? Depth::variables : Depth::exact;
}

bool WorldField::is_facts() const {
    return root == &type_of<EntityFacts>() || root == &type_of<WorldFacts>();
}

// Gives the part that `place_` stands for.
std::optional<NamedValue> WorldField::find(const World& world, Entity holder, bool even_disabled) const {
    const WorldReader reader(world);
    NamedValue found{root_name_, place_.type};
    if (!holder) {
        found.value = reader.find_value(root_name_).value_or(NamedValue()).value;
    } else if (found.value = reader.find(holder, *root); even_disabled && found.value == nullptr) {
        const std::vector<NamedValue> values = reader.values_of(holder);
        if (const NamedValue* disabled = reprise::detail::find_named(values, root_name_))
            found = {root_name_, place_.type, disabled->value, place_.type != root};
    }
    if (found.value == nullptr)
        return std::nullopt;
    found.value = reprise::detail::offset_by(found.value, place_.offset);
    return found;
}

std::optional<std::string> WorldField::line(const World& world, Entity holder, std::span<const std::string> buttons,
                                            bool even_disabled) const {
    if (is_facts())
        return exists(world, holder) ? line_of(facts_tree(world, holder, depth_).follow(rest_)) : std::nullopt;
    const std::optional<NamedValue> part = find(world, holder, even_disabled);
    if (!part)
        return std::nullopt;
    if (part->type == &type_of<fsm::Machine>() && rest_ == state_step) // This saves storing the whole machine.
        return std::string(static_cast<const fsm::Machine*>(part->value)->state(world.content()));
    return line_of(value_tree(world, holder, *part, depth_, buttons).follow(rest_));
}

std::optional<Datum> WorldField::value(const World& world, Entity holder, std::span<const std::string> buttons,
                                       std::string& storage) const {
    const bool is_state = place_.type == &type_of<fsm::Machine>() && rest_ == state_step;
    if (is_state || (rest_.empty() && seen_as && type != &type_of<input::Pad>())) {
        const std::optional<NamedValue> part = find(world, holder, false);
        if (!part)
            return std::nullopt;
        return is_state ? to_datum(static_cast<const fsm::Machine*>(part->value)->state(world.content()))
                        : script::detail::load_value(*type, *seen_as, part->value, world.content());
    }
    // Anything else is read back from its line. A structure prints the names of a vector's lanes, and a graph does not.
    std::optional<std::string> printed = line(world, holder, buttons, false);
    if (!printed)
        return std::nullopt;
    storage = std::move(*printed);
    if (seen_as == ValueType::vec2 || seen_as == ValueType::vec3)
        std::erase_if(storage,
                      [](char letter) { return std::string_view("{}xyz:").find(letter) != std::string::npos; });
    const Result<Datum> scanned = script::detail::scan_datum(seen_as.value_or(ValueType::fixed), storage);
    return scanned ? std::optional(*scanned) : std::nullopt;
}

bool WorldField::is_set(const World& world, Entity holder) const {
    if (rest_.empty() && !is_facts() && seen_as != ValueType::boolean)
        return find(world, holder, false).has_value();
    return line(world, holder, {}, false).value_or("false") != "false";
}

} // namespace reprise::debug::detail
