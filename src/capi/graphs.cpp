#include <reprise/core/text.hpp>
#include <reprise/script/library.hpp>

#include "capi/context.hpp"
#include "capi/graph_values.hpp"
#include "ecs/internal/control.hpp"
#include "script/internal/inspect.hpp"

// Loading graphs, and driving them.
namespace reprise::capi {
namespace {

using script::Instance;
using script::ValueType;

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
    return guard(function, [&] {
        Definition& definition = Addition(game).game;
        accepted(What::add_to(definition.content, files_of(sources), name_of(name, "the name")));
        definition.has_graphs = true;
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

/// The type of a variable that the outside may use in this way; nothing if the instance has ended.
std::optional<ValueType> variable_type(const Context& context, Instance instance, std::string_view name, bool writes) {
    const Ref<script::Graph> running = script::detail::graph_of(graph_reader(context), instance);
    const script::Graph* graph = context.content().find(running);
    if (graph == nullptr)
        return {};
    const std::optional<script::detail::VariableInfo> variable = script::detail::describe_variable(*graph, name);
    if (!variable)
        refuse_argument(graph->variable<bool>(name).error().text());
    if (const std::string& refusal = writes ? variable->write_refusal : variable->read_refusal; !refusal.empty())
        refuse(REPRISE_ERROR_ACCESS, format("{}: {}", running.to_stored(context.content()), refusal));
    return variable->type;
}

/// Calls `use` with a default value of the C++ type.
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

bool give_instance(Instance instance, const OptionalOut<reprise_instance>& result) {
    result.set(std::bit_cast<reprise_instance>(instance));
    return static_cast<bool>(instance);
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
    return guard(__func__, [&] {
        Addition addition(game);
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
    return guard(__func__, [&] {
        const OptionalOut result(&required(instance, "instance"));
        return give_instance(graph_reader(Context::of(context)).find(from_c(entity), ref_of<script::Graph>(graph)),
                             result);
    });
}

REPRISE_API reprise_status reprise_graph_running(reprise_context* context, const reprise_instance* instance) {
    return guard(__func__, [&] { return graph_reader(Context::of(context)).running(instance_of(instance)); });
}

REPRISE_API reprise_status reprise_graph_active(reprise_context* context, const reprise_instance* instance,
                                                const char** ids) {
    return guard(__func__, [&] {
        const char*& result = out(ids, "ids");
        const script::ReadScripts scripts = graph_reader(Context::of(context));
        if (!scripts.running(instance_of(instance)))
            return false;
        std::string lines;
        for (const std::string_view id : scripts.active(instance_of(instance)))
            lines.append(lines.empty() ? "" : "\n").append(id);
        result = buffered(std::move(lines)).c_str();
        return true;
    });
}

REPRISE_API reprise_status reprise_graph_get(reprise_context* context, const reprise_instance* instance,
                                             const char* variable, reprise_value* value) {
    return guard(__func__, [&] {
        reprise_value& result = required(value, "value") = to_c(ValueType::boolean, {});
        const Context from = Context::of(context);
        const std::string_view name = text_of(variable, "variable");
        const std::optional<ValueType> type = variable_type(from, instance_of(instance), name, false);
        // No tick may come to release the text that functions returned for the last read.
        if (from.is_outside())
            detail::clear_scratches(from.world());
        if (type)
            result = to_c(*type, with_type(*type, [&]<class T>(T) {
                return script::detail::to_datum(
                    graph_reader(from).get(instance_of(instance), script::Variable<T>(name)));
            }));
        return type.has_value();
    });
}

REPRISE_API reprise_status reprise_graph_start(reprise_context* context, reprise_entity entity, reprise_id graph,
                                               reprise_instance* instance) {
    return guard(__func__, [&] {
        const OptionalOut result(instance);
        return give_instance(graph_driver(context).start(from_c(entity), ref_of<script::Graph>(graph)), result);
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
        const script::detail::Datum datum = from_c(required(value, "value"));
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
        const OptionalOut result(entity);
        const Entity spawned = graph_driver(context).spawn(ref_of<script::Template>(from), key);
        result.set(to_c(spawned));
        return static_cast<bool>(spawned);
    });
}

} // namespace reprise::capi
