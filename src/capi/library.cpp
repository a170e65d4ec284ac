#include <reprise/script/library.hpp>

#include <deque>
#include <set>

#include "capi/context.hpp"
#include "capi/graph_values.hpp"
#include "script/internal/untyped_library.hpp"

struct reprise::script::detail::Untyped {
    static void add_type(Library& library, std::string_view section, const Type& type) {
        library.types_.add(section, type);
    }
    static void add_message(Library& library, const Type& type) {
        const auto react = [](const void* message_type, void* system, const void* message) {
            hear(system, *static_cast<const Type*>(message_type), message);
        };
        library.add_message({&type, {react, &type}});
    }
    static void add_node(Library& library, const std::string& name, NodeInfo info, CustomNode node) {
        library.add_node(name, std::move(info), std::move(node));
    }
    static void add_function(Library& library, const std::string& name, std::string_view help, Purity purity,
                             GameFunction function) {
        library.add_function(name, help, purity, std::move(function));
    }
};

// Turns an application's nodes and functions into a library.
namespace reprise::capi {
namespace {

using script::detail::CustomNode;
using script::detail::Datum;

constexpr std::size_t most_parameters = 16;

/// Keeps the text that functions return until the tick ends.
class ReturnedTexts {
public:
    std::string_view keep(std::string_view text) {
        if (used_ == texts_.size())
            texts_.emplace_back();
        return texts_[used_++].assign(text);
    }
    void clear() { used_ = 0; }

private:
    std::deque<std::string> texts_;
    std::size_t used_ = 0;
};

struct GraphAccess {
    GraphAccess(const AccessList& list, detail::Binder& binder, const char* name) : permissions(list, binder, name) {
        binder.inject(texts);
    }

    Permissions permissions;
    Scratch<ReturnedTexts> texts;
};

script::detail::MakeAccess access_maker(const AccessList& list) {
    const auto make = [](const void* context, detail::Binder& binder, const char* name) -> std::shared_ptr<void> {
        return std::make_shared<GraphAccess>(*static_cast<const AccessList*>(context), binder, name);
    };
    return {make, &list};
}

CustomNode::Hook node_hook(const reprise_callback& callback, std::string what) {
    if (!is_set(callback))
        return {};
    return [callback, what = std::move(what)](void* data, script::Node& node, const void* access) {
        invoke(callback, what, Context(static_cast<const GraphAccess*>(access)->permissions, {.node = &node}),
               {.clock = node.clock(), .entity = to_c(node.entity()), .data = data});
    };
}

struct FunctionCall {
    reprise_callback callback;
    std::string what;
    script::ValueType result;
    std::vector<script::ValueType> parameters;

    Datum operator()(const Datum* data, const void* erased) const {
        const auto& access = *static_cast<const GraphAccess*>(erased);
        std::array<reprise_value, most_parameters> arguments; // NOLINT(*-member-init)
        for (std::size_t index = 0; index < parameters.size(); ++index)
            arguments[index] = to_c(parameters[index], data[index]);
        reprise_value returned = to_c(result, {});
        if (invoke(callback, what, Context(access.permissions), {.arguments = arguments.data(), .result = &returned}) <
            0)
            return {};
        const bool is_text = result == script::ValueType::text;
        if (returned.kind != static_cast<std::uint32_t>(result) ||
            (is_text && returned.as.text == nullptr && returned.text_size != 0)) {
            if (access.permissions.world.is_running())
                access.permissions.faults.report(format("{} gave another kind of result, or null text", what));
            return {};
        }
        if (is_text)
            return script::detail::to_datum(access.texts->keep(bytes_of(returned.as.text, returned.text_size, "text")));
        return from_c(returned);
    }
};

class LibraryReader {
public:
    explicit LibraryReader(Addition& addition) : addition_(&addition) {}

    script::Library read(const reprise_library_desc& desc) && {
        using script::detail::Untyped;
        for (const reprise_type type : items_of(desc.components, desc.component_count, "components")) {
            const TypeEntry& component = addition_->type(type);
            if (type != REPRISE_TYPE_READER)
                component.expect_structure(SIZE_MAX, "a graph's component");
            Untyped::add_type(library_, "components", *component.type);
        }
        for (const reprise_type type : items_of(desc.messages, desc.message_count, "messages"))
            Untyped::add_message(library_, *addition_->type(type).expect_structure(SIZE_MAX, "a graph's message").type);
        for (const reprise_type type : items_of(desc.cues, desc.cue_count, "cues"))
            Untyped::add_type(library_, "cues",
                              *addition_->type(type).expect_structure(CueEvent::max_bytes, "a graph's cue").type);
        for (const reprise_node_desc& node : read_structs(desc.nodes, desc.node_count, "nodes")) {
            const std::string name = identifier_of(node.name, "a node's name");
            about("node " + name, [&] { add_node(name, node); });
        }
        for (const reprise_function_desc& function : read_structs(desc.functions, desc.function_count, "functions")) {
            const std::string name = identifier_of(function.name, "a function's name");
            about("function " + name, [&] { add_function(name, function); });
        }
        return std::move(library_);
    }

private:
    static script::NodeInfo read_info(const reprise_node_desc& desc, const Type& type) {
        script::NodeInfo info{std::string(optional_text(desc.help))};
        for (const reprise_property& property : items_of(desc.properties, desc.property_count, "properties"))
            info.properties.push_back(
                {identifier_of(property.name, "a property's name"), std::string(optional_text(property.help))});
        if (is_set(desc.act) && info.properties.empty())
            for (const Field& field : type.fields)
                info.properties.push_back({field.name});
        std::set<std::string> keys{"id", "type", "store", "description"};
        for (const script::NodeInfo::Property& property : info.properties) {
            if (detail::find_named(type.fields, property.name) == nullptr)
                refuse_argument(format("the property {} is no field of {}", property.name, type.name));
            if (!keys.insert(property.name).second)
                refuse_argument(format("the property {} is repeated, or is a key of every node", property.name));
        }
        for (const char* output : items_of(desc.outputs, desc.output_count, "outputs"))
            info.outputs.push_back(identifier_of(output, "an output's name"));
        return info;
    }

    void add_node(const std::string& name, const reprise_node_desc& desc) {
        if (!node_names_.insert(name).second || script::detail::is_standard_node(name))
            refuse_argument("another node has this name");
        const bool is_state = is_set(desc.begin) || is_set(desc.update) || is_set(desc.end);
        if (is_state && is_set(desc.act))
            refuse_argument("an action has act, and a state has begin, update and end; it cannot be both");
        CustomNode node;
        node.type =
            desc.type != REPRISE_TYPE_NONE
                ? addition_->type(desc.type).expect_structure(script::detail::max_node_bytes, "a node's type").type
                : &type_of<script::NoProperties>();
        node.is_state = !is_set(desc.act);
        node.info = read_info(desc, *node.type);
        std::set<std::string> outputs;
        for (const std::string& output : script::detail::outputs_of(node))
            if (!outputs.insert(output).second)
                refuse_argument(format("it has two outputs named {}", output));
        node.make_access =
            access_maker(addition_->game.keep(AccessList::read(*addition_, desc.access, desc.access_count)));
        node.begin =
            node.is_state ? node_hook(desc.begin, "begin of node " + name) : node_hook(desc.act, "node " + name);
        node.update = node_hook(desc.update, "update of node " + name);
        node.end = node_hook(desc.end, "end of node " + name);
        script::NodeInfo info = node.info;
        script::detail::Untyped::add_node(library_, name, std::move(info), std::move(node));
    }

    void add_function(const std::string& name, const reprise_function_desc& desc) {
        if (!function_names_.insert(name).second || script::detail::is_standard_function(name))
            refuse_argument("another function has this name");
        expect_range(desc.parameter_count, 0, most_parameters, "the number of parameters");
        script::detail::GameFunction function;
        function.result = value_type(desc.result);
        for (const std::uint32_t kind : items_of(desc.parameters, desc.parameter_count, "parameters"))
            function.parameters.push_back(value_type(kind));
        const AccessList& access = addition_->game.keep(AccessList::read(*addition_, desc.access, desc.access_count));
        function.make_access = access_maker(access);
        function.call = FunctionCall{required_callback(desc.call, "call"), "function " + name, function.result,
                                     function.parameters};
        script::detail::Untyped::add_function(
            library_, name, optional_text(desc.help),
            (access.kinds & has_effects) != 0 ? script::Purity::impure : script::Purity::pure, std::move(function));
    }

    Addition* addition_;
    script::Library library_;
    std::set<std::string> node_names_;
    std::set<std::string> function_names_;
};

script::Node& node_of(reprise_context* context) {
    script::Node* node = Context::of(context).role.node;
    if (node == nullptr)
        refuse(REPRISE_ERROR_NOT_NOW, "this is for the callbacks of a graph's nodes");
    return *node;
}

} // namespace

REPRISE_API reprise_status reprise_game_add_library(reprise_game* game, const reprise_library_desc* desc) {
    return guard(__func__, [&] {
        Addition addition(game);
        Content content = addition.game.content;
        if (addition.game.has_graphs || content.only<script::Library>() != nullptr)
            refuse(REPRISE_ERROR_NOT_NOW, "a game has one library, which is added before any graph or template");
        accepted(LibraryReader(addition).read(read_struct(desc, "desc")).add_to(content));
        addition.game.content = std::move(content);
        addition.commit();
    });
}

REPRISE_API reprise_status reprise_node_pulse(reprise_context* context, const char* output) {
    return guard(__func__, [&] { node_of(context).pulse(text_of(output, "output")); });
}

REPRISE_API reprise_status reprise_node_finish(reprise_context* context) {
    return guard(__func__, [&] { node_of(context).finish(); });
}

REPRISE_API reprise_status reprise_node_abort(reprise_context* context) {
    return guard(__func__, [&] { node_of(context).abort(); });
}

REPRISE_API reprise_status reprise_node_sleep(reprise_context* context, reprise_tick ticks) {
    return guard(__func__, [&] { node_of(context).sleep(ticks); });
}

} // namespace reprise::capi
