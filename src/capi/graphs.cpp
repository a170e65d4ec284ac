#include <reprise/capi/graphs.h>

#include <deque>

#include <reprise/core/text.hpp>

#include "capi/context.hpp"
#include "ecs/internal/control.hpp"
#include "script/internal/inspect.hpp"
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

// Graphs: loading them, reading and driving their instances, and the library of an application's nodes and functions.
namespace reprise::capi {
namespace {

using script::Instance;
using script::ValueType;
using script::detail::CustomNode;
using script::detail::Datum;

ValueType value_type(std::uint32_t kind) {
    static_assert(static_cast<int>(ValueType::boolean) == REPRISE_VALUE_BOOL &&
                  static_cast<int>(ValueType::integer) == REPRISE_VALUE_INT &&
                  static_cast<int>(ValueType::fixed) == REPRISE_VALUE_FIXED &&
                  static_cast<int>(ValueType::vec2) == REPRISE_VALUE_VEC2 &&
                  static_cast<int>(ValueType::vec3) == REPRISE_VALUE_VEC3 &&
                  static_cast<int>(ValueType::text) == REPRISE_VALUE_TEXT &&
                  static_cast<int>(ValueType::entity) == REPRISE_VALUE_ENTITY);
    expect_range(kind, 0, REPRISE_VALUE_ENTITY, "a kind of value");
    return static_cast<ValueType>(kind);
}

reprise_value value_to_c(ValueType type, const Datum& datum) {
    reprise_value value{static_cast<std::uint32_t>(type)};
    value.as.vec3 = {datum.x, datum.y, datum.z};
    if (type == ValueType::text) {
        const auto text = script::detail::from_datum<std::string_view>(datum);
        value.as.vec3 = {};
        value.as.text = text.empty() ? "" : text.data();
        value.text_size = static_cast<std::uint32_t>(text.size());
    } else if (type == ValueType::entity) {
        value.as.entity = to_c(script::detail::from_datum<Entity>(datum));
    }
    return value;
}

/// Text is not copied.
Datum datum_of(const reprise_value& value) {
    switch (value_type(value.kind)) {
    case ValueType::boolean: return script::detail::to_datum(value.as.integer != 0);
    case ValueType::vec2: return {value.as.vec2.x, value.as.vec2.y, 0};
    case ValueType::vec3: return {value.as.vec3.x, value.as.vec3.y, value.as.vec3.z};
    case ValueType::text: return script::detail::to_datum(bytes_of(value.as.text, value.text_size, "the text"));
    case ValueType::entity: return script::detail::to_datum(from_c(value.as.entity));
    default: return script::detail::to_datum(value.as.integer);
    }
}

script::Files files_of(const reprise_sources* given) {
    const reprise_sources sources = read_struct(given, "sources");
    std::map<std::string, std::string> texts;
    for (const reprise_file& file : items_of(sources.files, sources.file_count, "files"))
        if (!texts.emplace(name_of(file.name, "a file's name"), decode_text(bytes_of(file.bytes, file.size, "a file")))
                 .second)
            refuse_argument(format("two files are named {}", in_quotes(file.name)));
    script::Files files =
        sources.folder != nullptr ? script::Files::in_folder(sources.folder) : script::Files::in_memory({});
    files.read = [texts = std::move(texts), read = files.read](const std::string& name) {
        const auto found = texts.find(name);
        return found != texts.end() ? Result<std::string>(found->second) : read(name);
    };
    return files;
}

template <class What>
reprise_status add_file(const char* function, reprise_game* game, const reprise_sources* sources, const char* name) {
    return add_to_game(function, game, [&](Addition& addition) {
        accepted(What::add_to(addition.game.content, files_of(sources), name_of(name, "the name")));
        addition.game.has_graphs = true;
    });
}

Instance instance_of(const reprise_instance* instance) {
    return std::bit_cast<Instance>(required(instance, "instance"));
}

script::ReadScripts graph_reader(const Context& context) {
    if (!context.is_outside())
        return context.with(REPRISE_ACCESS_READ_GRAPHS).read_scripts;
    if (!context.game->has_graph_system)
        refuse_argument("the game has no graph system");
    return script::ReadScripts(context.world());
}

const script::Scripts& graph_driver(reprise_context* context) {
    return Context::of(context).with(REPRISE_ACCESS_GRAPHS).scripts;
}

/// A variable's type, or nothing if the instance has ended. Refuses a use that the variable's `access` forbids.
std::optional<ValueType> variable_type(const Context& context, Instance instance, std::string_view name, bool writes) {
    const Ref<script::Graph> running = script::detail::graph_of(graph_reader(context), instance);
    const script::Graph* graph = context.content().find(running);
    if (graph == nullptr)
        return {};
    const std::optional<script::detail::VariableInfo> variable = script::detail::describe_variable(*graph, name);
    if (!variable || !variable->is_own)
        refuse_argument(graph->variable<bool>(name).error().text());
    if (const std::string& refusal = writes ? variable->write_refusal : variable->read_refusal; !refusal.empty())
        refuse(REPRISE_ERROR_ACCESS, format("{}: {}", running.to_stored(context.content()), refusal));
    return variable->type;
}

/// Calls `use` with a default value of the C++ type that stands for `type`.
template <class Use>
auto with_type(ValueType type, const Use& use) {
    switch (type) {
    case ValueType::boolean: return use(false);
    case ValueType::integer: return use(std::int64_t{});
    case ValueType::fixed: return use(Fixed());
    case ValueType::vec2: return use(Vec2{});
    case ValueType::vec3: return use(Vec3{});
    case ValueType::text: return use(std::string_view());
    default: return use(Entity{});
    }
}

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

/// The access of one node or function in one world.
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

/// Calls an application's function from an expression. A failure or a bad result is a fault, and gives zero.
struct FunctionCall {
    reprise_callback callback;
    std::string what;
    ValueType result;
    std::vector<ValueType> parameters;

    Datum operator()(const Datum* data, const void* erased) const {
        const auto& access = *static_cast<const GraphAccess*>(erased);
        std::array<reprise_value, most_parameters> arguments; // NOLINT(*-member-init)
        for (std::size_t index = 0; index < parameters.size(); ++index)
            arguments[index] = value_to_c(parameters[index], data[index]);
        reprise_value returned = value_to_c(result, {});
        if (invoke(callback, what, Context(access.permissions), {.arguments = arguments.data(), .result = &returned}) <
            0)
            return {};
        const bool is_text = result == ValueType::text;
        if (returned.kind != static_cast<std::uint32_t>(result) ||
            (is_text && returned.as.text == nullptr && returned.text_size != 0)) {
            access.permissions.report(format("{} gave another kind of result, or null text", what));
            return {};
        }
        if (is_text)
            return script::detail::to_datum(access.texts->keep(bytes_of(returned.as.text, returned.text_size, "text")));
        return datum_of(returned);
    }
};

/// Builds a library from its description. It refuses everything that would break a precondition of `script::Library`.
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
        const bool is_pure = (access.kinds & (writing_kinds() | private_effects)) == 0;
        script::detail::Untyped::add_function(library_, name, optional_text(desc.help),
                                              is_pure ? script::Purity::pure : script::Purity::impure,
                                              std::move(function));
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

REPRISE_API reprise_status reprise_game_add_graph(reprise_game* game, const reprise_sources* sources,
                                                  const char* name) {
    return add_file<script::Graph>(__func__, game, sources, name);
}

REPRISE_API reprise_status reprise_game_add_template(reprise_game* game, const reprise_sources* sources,
                                                     const char* name) {
    return add_file<script::Template>(__func__, game, sources, name);
}

REPRISE_API reprise_status reprise_game_add_graph_system(reprise_game* game) {
    return add_to_game(__func__, game, [&](Addition& addition) {
        addition.add_system(detail::system_type_of<script::System>());
        addition.game.has_graph_system = true;
    });
}

REPRISE_API reprise_status reprise_game_catalogue(reprise_game* game, const char** text) {
    return produce(__func__, text, "text", [&] {
        return buffered(script::Library::catalogue_json(resolve<GameObject>(game).definition->content)).c_str();
    });
}

REPRISE_API reprise_status reprise_graph_find(reprise_context* context, reprise_entity entity, reprise_id graph,
                                              reprise_instance* instance) {
    return look_up(__func__, instance, "instance", [&] {
        return graph_reader(Context::of(context)).find(from_c(entity), ref_of<script::Graph>(graph));
    });
}

REPRISE_API reprise_status reprise_graph_running(reprise_context* context, const reprise_instance* instance) {
    return guard(__func__, [&] { return graph_reader(Context::of(context)).running(instance_of(instance)); });
}

REPRISE_API reprise_status reprise_graph_active(reprise_context* context, const reprise_instance* instance,
                                                const char** ids) {
    return look_up(__func__, ids, "ids", [&]() -> const char* {
        const script::ReadScripts scripts = graph_reader(Context::of(context));
        if (!scripts.running(instance_of(instance)))
            return nullptr;
        std::string lines;
        for (const std::string_view id : scripts.active(instance_of(instance)))
            lines.append(lines.empty() ? "" : "\n").append(id);
        return buffered(std::move(lines)).c_str();
    });
}

REPRISE_API reprise_status reprise_graph_get(reprise_context* context, const reprise_instance* instance,
                                             const char* variable, reprise_value* value) {
    return guard(__func__, [&] {
        reprise_value& result = required(value, "value") = value_to_c(ValueType::boolean, {});
        const Context from = Context::of(context);
        const std::string_view name = text_of(variable, "variable");
        const std::optional<ValueType> type = variable_type(from, instance_of(instance), name, false);
        // The end of a tick releases the text that functions returned, but an application may read without stepping.
        if (from.is_outside())
            detail::clear_scratches(from.world());
        if (type)
            result = value_to_c(*type, with_type(*type, [&]<class T>(T) {
                return script::detail::to_datum(
                    graph_reader(from).get(instance_of(instance), script::Variable<T>(name)));
            }));
        return type.has_value();
    });
}

REPRISE_API reprise_status reprise_graph_start(reprise_context* context, reprise_entity entity, reprise_id graph,
                                               reprise_instance* instance) {
    return guard(__func__, [&] {
        put(instance);
        return put_found(instance, graph_driver(context).start(from_c(entity), ref_of<script::Graph>(graph)));
    });
}

REPRISE_API reprise_status reprise_graph_stop(reprise_context* context, const reprise_instance* instance) {
    return guard(__func__, [&] { return graph_driver(context).stop(instance_of(instance)); });
}

REPRISE_API reprise_status reprise_graph_stop_all(reprise_context* context, reprise_entity entity) {
    return guard(__func__, [&] { graph_driver(context).stop_all(from_c(entity)); });
}

REPRISE_API reprise_status reprise_graph_pulse(reprise_context* context, const reprise_instance* instance,
                                               const char* entry) {
    return guard(__func__, [&] { return graph_driver(context).pulse(instance_of(instance), text_of(entry, "entry")); });
}

REPRISE_API reprise_status reprise_graph_set(reprise_context* context, const reprise_instance* instance,
                                             const char* variable, const reprise_value* value) {
    return guard(__func__, [&] {
        const script::Scripts& scripts = graph_driver(context);
        const std::string_view name = text_of(variable, "variable");
        const Datum datum = datum_of(required(value, "value"));
        const std::optional<ValueType> type = variable_type(Context::of(context), instance_of(instance), name, true);
        if (!type)
            return false;
        if (*type != value_type(value->kind))
            refuse_argument(format("variable {} is {}, not {}", in_quotes(name), script::detail::name_of(*type),
                                   script::detail::name_of(value_type(value->kind))));
        if (*type == ValueType::text)
            expect_range(value->text_size, 0, script::max_text, "the size of a variable's text");
        return with_type(*type, [&]<class T>(T) {
            return scripts.set(instance_of(instance), script::Variable<T>(name), script::detail::from_datum<T>(datum));
        });
    });
}

REPRISE_API reprise_status reprise_graph_spawn(reprise_context* context, reprise_id from, uint64_t key,
                                               reprise_entity* entity) {
    return guard(__func__, [&] {
        put(entity);
        return put_found(entity, graph_driver(context).spawn(ref_of<script::Template>(from), key));
    });
}

REPRISE_API reprise_status reprise_game_add_library(reprise_game* game, const reprise_library_desc* desc) {
    return add_to_game(__func__, game, [&](Addition& addition) {
        Content content = addition.game.content;
        if (addition.game.has_graphs || content.only<script::Library>() != nullptr)
            refuse(REPRISE_ERROR_NOT_NOW, "a game has one library, which is added before any graph or template");
        accepted(LibraryReader(addition).read(read_struct(desc, "desc")).add_to(content));
        addition.game.content = std::move(content);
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
