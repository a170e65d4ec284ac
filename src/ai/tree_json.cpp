#include <reprise/core/text.hpp>

#include "ai/program.hpp"
#include "behaviour/internal/typed_json.hpp"
#include "core/internal/content_hash.hpp"

namespace reprise::ai {
namespace detail {
namespace {

using reprise::detail::read_value;

/// The one member of `json` whose key is among `keys`, and its index there. Otherwise null, and reported: `what` is
/// the name for such a key, and `others` are those that may stand beside it.
std::pair<const Json*, std::size_t> read_one_of(const Json& json, ObjectReader& object, std::string_view what,
                                                std::span<const std::string_view> keys,
                                                std::initializer_list<std::string_view> others) {
    std::pair<const Json*, std::size_t> found{};
    for (std::size_t index = 0; index < keys.size(); ++index) {
        const Json* member = object.optional(keys[index]);
        if (member != nullptr && found.first != nullptr) {
            object.report(
                format("{} and {} cannot stand together", json_quote(keys[found.second]), json_quote(keys[index])),
                member->key_location());
            return {};
        }
        if (member != nullptr)
            found = {member, index};
    }
    if (found.first != nullptr || json.kind() != Json::Kind::object)
        return found;

    // Of the keys that are not allowed here, it blames one that looks like a misspelling of a wanted key.
    const Json* unknown = nullptr;
    for (const Json& member : json.items())
        if (std::find(others.begin(), others.end(), member.key()) == others.end() &&
            (unknown == nullptr || !reprise::detail::suggestion(member.key(), keys).empty()))
            unknown = &member;
    if (unknown != nullptr)
        object.report(format("unknown {} {}{}", what, json_quote(unknown->key()),
                             reprise::detail::suggestion(unknown->key(), keys)),
                      unknown->key_location());
    else
        object.report(format("a key must name the {}, such as {}", what, json_quote(keys.front())), json.location());
    return {};
}

/// A number of ticks or times, or `"forever"`.
Tick read_count(const Json* json, ObjectReader& object, Tick otherwise) {
    // A number in quotes is refused as a number, and other text as a misspelt "forever".
    if (json != nullptr && json->kind() == Json::Kind::string && !Fixed::parse(json->text()))
        return object.choice(json, {"forever"}) ? forever : otherwise;
    return static_cast<Tick>(object.integer(json, 1, forever).value_or(otherwise));
}

/// Reads a tree's file. Without a catalogue it lets any type's name pass. Without a game it only checks: the nodes
/// that it gives cannot run.
class TreeReader {
public:
    TreeReader(const fsm::Catalogue* catalogue, const Vocabulary* vocabulary, const Content* content)
        : catalogue_(catalogue), vocabulary_(vocabulary), content_(content) {}

    Result<Node> read(const Json& json) {
        ObjectReader file(json, errors_);
        file.choice(file.optional("format"), {"reprise-tree/1"});
        file.string(file.optional("description"));
        const Json* blackboard = file.optional("blackboard");
        names_blackboard_ = blackboard != nullptr;
        blackboard_ = names_blackboard_ ? find("blackboards", *blackboard, file) : nullptr;
        const Json* root = file.required("root");
        Draft draft = root != nullptr ? Draft::of(read_node(*root)) : Draft{};
        draft.settings.dropped = reprise::detail::read_dropped(file);
        file.reject_unknown_keys();
        if (!errors_.diagnostics.empty())
            return fail(std::move(errors_));
        return Node(std::move(draft));
    }

private:
    Node read_node(const Json& json) {
        ObjectReader object(json, errors_);
        object.string(object.optional("description"));
        Draft draft{{.id = object.string(object.optional("id")).value_or(""),
                     .location = json.location(),
                     .was = object.string(object.optional("was")).value_or("")}};
        const auto [value, index] = read_one_of(
            json, object, "node", std::span(kinds_).first(static_cast<std::size_t>(NodeKind::option)),
            {"id", "was", "description", "fields", "ticks", "times", "success", "failure", "to", "up_to", "inertia"});
        if (value == nullptr)
            return Node(std::move(draft));

        draft.settings.kind = static_cast<NodeKind>(index);
        if (draft.settings.kind < NodeKind::wait)
            read_branch(draft, *value, object);
        else
            read_leaf(draft.settings, *value, object);
        object.reject_unknown_keys();
        return Node(std::move(draft));
    }

    void read_branch(Draft& draft, const Json& value, ObjectReader& object) {
        Settings& settings = draft.settings;
        if (settings.kind > NodeKind::utility)
            draft.children.push_back(read_node(value));
        else
            for (const Json& child : object.array(&value))
                if (nodes_++ <= max_nodes) // One too many is enough for the compiler to refuse the tree.
                    draft.children.push_back(settings.kind == NodeKind::utility ? read_option(child)
                                                                                : read_node(child));

        const auto read_policy = [&](std::string_view key, Policy& policy) {
            if (const auto index = object.choice(object.optional(key), {"any", "all"}))
                policy = static_cast<Policy>(*index);
        };
        switch (settings.kind) {
        case NodeKind::parallel:
            read_policy("success", settings.success);
            return read_policy("failure", settings.failure);
        case NodeKind::utility:
            settings.amount = object.fixed(object.optional("inertia")).value_or(0);
            settings.count = read_count(object.optional("every"), object, 1);
            settings.pick = static_cast<Pick>(object.choice(object.optional("pick"), {"best", "weighted"}).value_or(0));
            return;
        case NodeKind::repeat:
        case NodeKind::retry: settings.count = read_count(object.optional("times"), object, forever); return;
        case NodeKind::timeout:
        case NodeKind::cooldown: settings.count = read_count(object.required("ticks"), object, 1); return;
        default: return;
        }
    }

    void read_leaf(Settings& settings, const Json& value, ObjectReader& object) {
        switch (settings.kind) {
        case NodeKind::wait:
            settings.count = read_count(&value, object, 1);
            settings.up_to = read_count(object.optional("up_to"), object, settings.count);
            return;
        case NodeKind::chance: settings.amount = object.fixed(&value).value_or(0); return;
        case NodeKind::send: {
            const Type* type = find("commands", value, object);
            const Value command = read_value(type, object.optional("fields"), object, content_);
            if (command.type() != nullptr && actor::Payload::fits(*type))
                settings.command = {*type, command.data()};
            settings.message = type;
            for (const Field& field : type_of<actor::Options>().fields)
                fsm::read_fields(*field.type, offset_by(&settings.options, field.offset), object.optional(field.name),
                                 object, {});
            return;
        }
        case NodeKind::in_state: return read_state(settings, value, object);
        case NodeKind::leave:
            if (!object.boolean(&value).value_or(true))
                object.report(R"("leave" must be true)", value.location());
            return;
        case NodeKind::set:
            settings.key = read_key(value, object);
            if (settings.key.type != nullptr &&
                (settings.key.type->layout.has_container || settings.key.type->kind == Kind::text ||
                 settings.key.type->kind == Kind::list || settings.key.type->kind == Kind::array))
                object.report(format("{} cannot be set: it is or holds a container", json_quote(value.text())),
                              value.location());
            else if (const Json* operand = object.required("to"); settings.key.type != nullptr)
                settings.operand = read_value(settings.key.type, operand, object, content_);
            object.optional("to");
            return;
        case NodeKind::compare: return read_comparison(settings, value, object);
        case NodeKind::condition: settings.leaf = read_game_leaf("conditions", value, object); break;
        case NodeKind::action: settings.leaf = read_game_leaf("actions", value, object); break;
        default: settings.message = find("informs", value, object);
        }
        settings.name = value.text();
    }

    void read_state(Settings& settings, const Json& name, ObjectReader& object) const {
        settings.name = name.text();
        if (!object.string(&name) || content_ == nullptr)
            return;
        std::vector<std::string_view> states;
        for (const Content::Item& item : content_->items())
            if (const auto* set = content_->find(Ref<fsm::InstructionSet>(item.name)))
                for (const std::string_view state : set->states())
                    states.push_back(state);
        if (std::find(states.begin(), states.end(), settings.name) == states.end())
            object.report(format("no instruction set has a state {}{}", json_quote(settings.name),
                                 object.suggestion(settings.name, states)),
                          name.location());
    }

    void read_comparison(Settings& settings, const Json& path, ObjectReader& object) const {
        constexpr std::array<std::string_view, 6> names{"equals", "differs", "below", "at_most", "above", "at_least"};
        constexpr std::array<Comparison, 6> comparisons{{{false, true, false},
                                                         {true, false, true},
                                                         {true, false, false},
                                                         {true, true, false},
                                                         {false, false, true},
                                                         {false, true, true}}};
        settings.key = read_number_key(path, object);
        int found = 0;
        for (std::size_t index = 0; index < names.size(); ++index) {
            const Json* operand = object.optional(names[index]);
            found += operand != nullptr ? 1 : 0;
            if (operand != nullptr && settings.key.type != nullptr) {
                settings.comparison = comparisons[index];
                settings.operand = read_value(settings.key.type, operand, object, content_);
            }
        }
        if (found != 1)
            object.report(R"("compare" takes one of "equals", "differs", "below", "at_most", "above" and "at_least")",
                          path.key_location());
    }

    /// Null if it is unknown, or there is no catalogue.
    const Type* find(std::string_view section, const Json& name, ObjectReader& object) const {
        // Another builder's leaves may be in the content, but cannot run here.
        const bool is_actors = section == "commands" || section == "informs";
        const fsm::Catalogue* known = vocabulary_ != nullptr && !is_actors ? &vocabulary_->catalogue : catalogue_;
        return reprise::detail::read_type(known, section, &name, object);
    }

    /// A condition, action or input, with the node's `fields`.
    Leaf read_game_leaf(std::string_view section, const Json& name, ObjectReader& object) const {
        const auto value = std::make_shared<Value>(
            read_value(find(section, name, object), object.optional("fields"), object, content_));
        if (value->type() == nullptr)
            return {};
        Leaf leaf = std::find_if(vocabulary_->leaves.begin(), vocabulary_->leaves.end(), [&](const auto& known) {
                        return known.first == section && known.second.type == value->type();
                    })->second;
        leaf.value = std::shared_ptr<void>(value, value->data());
        return leaf;
    }

    /// The field that a JSON string names, such as `target.x`. Otherwise none, and the problem is reported.
    Key read_key(const Json& path, ObjectReader& object) const {
        if (!names_blackboard_)
            object.report(R"(to use the blackboard, the file must name its type under "blackboard")", path.location());
        if (!object.string(&path) || blackboard_ == nullptr)
            return {};
        const reprise::detail::FieldPlace whole{blackboard_};
        // An empty path would lead to the blackboard itself, which is not a field.
        const auto found = path.text().empty() ? whole.member("") : whole.follow(path.text());
        if (!found)
            object.report(found.error().text(), path.location());
        return found ? Key{*found, name_id(reprise::detail::stored_path(*blackboard_, path.text()))} : Key{};
    }

    /// The same for a field that must be a `bool`, an integer, a `Fixed` or an enumeration.
    Key read_number_key(const Json& path, ObjectReader& object) const {
        const Key key = read_key(path, object);
        if (key.type == nullptr || (key.type->kind <= Kind::enumeration && key.type->kind != Kind::floating))
            return key;
        object.report(format("{} is no bool, integer, Fixed or enumeration", json_quote(path.text())), path.location());
        return {};
    }

    Node read_option(const Json& json) {
        ObjectReader object(json, errors_);
        object.string(object.optional("description"));
        Draft draft{{.kind = NodeKind::option,
                     .amount = object.fixed(object.optional("weight")).value_or(1),
                     .id = object.string(object.required("name")).value_or(""),
                     .location = json.location(),
                     .was = object.string(object.optional("was")).value_or("")}};
        constexpr std::size_t most_considerations = 65536;
        for (const Json& consideration : object.array(object.optional("considerations"))) {
            if (considerations_ < most_considerations)
                draft.settings.factors.push_back(read_consideration(consideration));
            if (considerations_++ == most_considerations)
                object.report(format("a file has at most {} considerations", most_considerations),
                              consideration.location());
        }
        if (const Json* behaviour = object.required("do"))
            draft.children.push_back(read_node(*behaviour));
        object.reject_unknown_keys();
        return Node(std::move(draft));
    }

    Factor read_consideration(const Json& json) {
        constexpr std::array<std::string_view, 2> sources{"input", "key"};
        ObjectReader object(json, errors_);
        object.string(object.optional("description"));
        Factor factor{{.from = object.fixed(object.optional("from")).value_or(0),
                       .to = object.fixed(object.optional("to")).value_or(1)}};
        if (const Json* curve = object.optional("curve"))
            factor.consideration.curve = read_curve(*curve);
        const auto [source, index] = read_one_of(json, object, "source of a consideration", sources,
                                                 {"description", "from", "to", "curve", "fields"});
        if (source == nullptr)
            return factor;
        if (index == 0)
            factor.consideration.input = read_game_leaf("inputs", *source, object);
        else
            factor.key = read_number_key(*source, object);
        object.reject_unknown_keys();
        return factor;
    }

    Curve read_curve(const Json& json) {
        ObjectReader object(json, errors_);
        const auto number = [&](std::string_view key, Fixed otherwise) {
            return object.fixed(object.optional(key)).value_or(otherwise);
        };
        const Json* shape = object.required("shape");
        if (!object.choice(shape, {"linear", "polynomial", "logistic", "step", "piecewise"}))
            return {};

        Curve curve;
        if (shape->text() == "logistic") {
            const Fixed steepness = number("steepness", 10);
            curve = Curve::logistic(steepness, number("center", 0.5_fx));
        } else if (shape->text() == "step") {
            curve = Curve::step(number("threshold", 0.5_fx));
        } else if (shape->text() == "piecewise") {
            std::vector<Vec2> points;
            const Json* list = object.required("points");
            fsm::read_fields(type_of<std::vector<Vec2>>(), &points, list, object, {});
            if (Curve::usable(points))
                curve = Curve::piecewise(std::move(points));
            else if (list != nullptr)
                object.report("a curve needs points between 0 and 1, with x rising from each to the next",
                              list->location());
        } else {
            const bool is_linear = shape->text() == "linear";
            const auto exponent =
                object.integer(is_linear ? nullptr : object.required("exponent"), 1, Curve::max_exponent);
            const Fixed slope = number("slope", 1);
            const Fixed offset = number("offset", 0);
            curve = Curve::polynomial(static_cast<int>(exponent.value_or(1)), slope, offset,
                                      is_linear ? 0 : number("center", 0));
        }
        object.reject_unknown_keys();
        return curve;
    }

    const fsm::Catalogue* catalogue_;
    const Vocabulary* vocabulary_;
    const Content* content_;
    std::vector<std::string_view> kinds_ = reprise::detail::names_of(type_of<NodeKind>().enumerators);
    bool names_blackboard_ = false;
    const Type* blackboard_ = nullptr;
    std::size_t nodes_ = 0; ///< How many children of lists it has read.
    std::size_t considerations_ = 0;
    Error errors_;
};

} // namespace

Result<Ref<Tree>> load_tree(const Vocabulary& vocabulary, Content& content, std::string_view name,
                            std::string_view text) {
    const fsm::Catalogue catalogue = fsm::Catalogue::of(content);
    return Json::parse(text, name)
        .and_then([&](const Json& json) { return TreeReader(&catalogue, &vocabulary, &content).read(json); })
        .and_then([&](const Node& root) { return add_tree(vocabulary, content, name, root, decode_text(text)); });
}

} // namespace detail

Result<std::size_t> Tree::check(const Json& json, const fsm::Catalogue* catalogue) {
    return detail::TreeReader(catalogue, nullptr, nullptr)
        .read(json)
        .and_then([](const Node& root) { return detail::compile(root, nullptr, {}); })
        .map([](const detail::Program& program) { return program.ops.size(); });
}

} // namespace reprise::ai
