#include <set>

#include <reprise/core/random.hpp>

#include "capi/application.hpp"

// Calls every function with arguments that a careless application might pass. Memory that it passes is always readable.
namespace capi_test::misuse {

class Arguments {
public:
    /// With nothing to choose from, every argument is zero.
    template <class T>
    T make() {
        if (!is_armed)
            return T{};
        if constexpr (std::is_same_v<T, reprise_entity>)
            return {pick<std::uint32_t>({0, 0, 1, 2, 0xffffffff}), pick<std::uint32_t>({1, 1, 1, 0, 2})};
        else if constexpr (std::is_same_v<T, const char*>)
            return pick<const char*>({nullptr, "", "idle", "idle", "Count", "All.local", "\xff\n"});
        else if constexpr (std::is_same_v<T, std::uint32_t>)
            return pick(words);
        else if constexpr (std::is_same_v<T, std::uint64_t>)
            return pick<T>(
                {0, 1, 40, reprise_name_id("set"), reprise_name_id("moves.json"), reprise_name_id("a.graph.json")});
        else if constexpr (std::is_arithmetic_v<T>)
            return pick<T>(
                {0, 0, 1, 9, static_cast<T>(-1), std::numeric_limits<T>::lowest(), std::numeric_limits<T>::max()});
        else if constexpr (std::is_function_v<std::remove_pointer_t<T>>)
            return nullptr;
        else
            return random_.below(12) != 0 ? pointer(static_cast<T>(nullptr)) : nullptr;
    }

    /// Gives the status, or 0 if the function has none.
    template <class Result, class... Parameters>
    reprise_status call(Result (*function)(Parameters...)) {
        used_ = 0;
        std::tuple<Parameters...> arguments{make<Parameters>()...};
        if constexpr (std::is_same_v<Result, reprise_status>)
            return std::apply(function, arguments);
        else
            return std::apply(function, arguments), REPRISE_OK;
    }

    bool is_armed = false;
    reprise_context* context = nullptr;
    reprise_input* input = nullptr;
    reprise_instance instance{};
    /// Sizes, counts, indices and types. An array of any of these lengths fits the memory below.
    std::vector<std::uint32_t> words{0, 0, 0, 1, 2, 3, 4, 4, 4, 4, 4, 4, 4, 4, 5, 8, 33, 32, 34, 35, 48, 55, 16, 20};

private:
    template <class T>
    T pick(const std::vector<T>& choices) {
        return choices[random_.below(choices.size())];
    }

    reprise_context* pointer(reprise_context*) { return context; }
    reprise_input* pointer(reprise_input*) { return input; }
    const reprise_instance* pointer(const reprise_instance*) { return &instance; }
    const reprise_send_options* pointer(const reprise_send_options*) {
        options_ = {sizeof options_, make<reprise_tick>(), make<reprise_tick>(), 0, pick<std::uint32_t>({0, 1, 2, 3})};
        return &options_;
    }
    template <class T>
    T* pointer(T*) {
        std::vector<std::uint64_t>& zeros = memory_.at(used_++);
        zeros.assign(1024, 0);
        return static_cast<T*>(static_cast<void*>(zeros.data()));
    }

    reprise::RandomGenerator random_{1};
    std::array<std::vector<std::uint64_t>, 8> memory_;
    std::size_t used_ = 0;
    reprise_send_options options_{};
};

struct Function {
    std::string_view name;
    reprise_status (*call)(Arguments&);
    bool has_status;
    bool reaches_world;
};

template <class Result, class... Parameters>
constexpr bool has_status(Result (*)(Parameters...)) {
    return std::is_same_v<Result, reprise_status>;
}

template <class Result, class... Parameters>
constexpr bool reaches_world(Result (*)(Parameters...)) {
    return ((std::is_same_v<Parameters, reprise_context*> || std::is_same_v<Parameters, reprise_input*>) || ...);
}

const std::vector<Function>& functions() {
    static const std::vector<Function> all{
#define FUNCTION(name)                                                                                                 \
    {#name, [](Arguments& arguments) { return arguments.call(name); }, has_status(name), reaches_world(name)},
#include "functions.inc"
#undef FUNCTION
    };
    return all;
}

TEST(Misuse, EveryFunctionRefusesAllZerosUnderItsOwnName) {
    ASSERT_GT(functions().size(), 150U);
    Arguments zeros;
    for (const Function& function : functions()) {
        const reprise_status status = function.call(zeros);
        if (!function.has_status || function.name == "reprise_destroy" || function.name == "reprise_fail")
            continue;
        EXPECT_LT(status, 0) << function.name;
        EXPECT_THAT(reprise_error_message(), testing::StartsWith(std::string(function.name) + ": "));
    }
}

struct CarelessApplication : testing::Test, Application {
    void call_everything(reprise_context* context) {
        if (std::exchange(is_calling, true))
            return;
        arguments.context = context;
        for (const Function& function : functions()) {
            if (!function.reaches_world)
                continue;
            const reprise_status status = function.call(arguments);
            // The last two would come from an exception that no check foresaw.
            if (status > REPRISE_NO || status <= REPRISE_ERROR_MEMORY || status == REPRISE_ERROR_FAILED)
                ADD_FAILURE() << function.name << " gave " << status << ": " << reprise_error_message();
            if (status == REPRISE_OK)
                succeeded.insert(function.name);
        }
        is_calling = false;
    }

    void add_everything() {
        const reprise_callback careless = callback([this](Context context, Call) { call_everything(context); });
        const std::vector<reprise_term> terms{{REPRISE_TERM_MAYBE_WRITE, thing},
                                              {REPRISE_TERM_MAYBE_READ, REPRISE_TYPE_ACTOR}};
        Accesses access{group(terms),
                        {REPRISE_ACCESS_LOCAL, thing, "local"},
                        {REPRISE_ACCESS_RECEIVE, thing, "inbox"},
                        {REPRISE_ACCESS_WRITE, REPRISE_TYPE_READER}};
        for (const std::uint32_t kind : {REPRISE_ACCESS_WRITE_RESOURCE, REPRISE_ACCESS_SETUP, REPRISE_ACCESS_INPUT,
                                         REPRISE_ACCESS_EVENTS, REPRISE_ACCESS_EMIT, REPRISE_ACCESS_CUES})
            access.push_back({kind, thing});
        for (const std::uint32_t kind : {REPRISE_ACCESS_VIEWS, REPRISE_ACCESS_ENTITIES, REPRISE_ACCESS_ACTORS,
                                         REPRISE_ACCESS_POSSESSION, REPRISE_ACCESS_GRAPHS})
            access.push_back({kind});

        const reprise_player_controllers_desc players{sizeof players, thing, nullptr, 0, careless};
        const reprise_actors_desc kind{sizeof kind, "Kind", access.data(), count_of(access), &thing, 1, &thing, 1,
                                       &thing,      1};
        const reprise_state_desc state{
            .struct_size = sizeof state, .name = "idle", .data_type = thing, .update = careless};
        const reprise_instructions_desc set{sizeof set, "set", "Kind", &state, 1};
        ASSERT_OK(reprise_game_add_player_controllers(game, &players));
        ASSERT_OK(reprise_game_add_actors(game, &kind));
        ASSERT_OK(reprise_game_add_instructions(game, &set));

        access.insert(access.begin() + 4, {REPRISE_ACCESS_MACHINES, 0, "machines", nullptr, 0, "Kind"});
        const reprise_node_desc node{.struct_size = sizeof node,
                                     .type = thing,
                                     .name = "Fumble",
                                     .access = access.data(),
                                     .access_count = count_of(access),
                                     .update = careless,
                                     .end = careless};
        const reprise_library_desc library{.struct_size = sizeof library, .nodes = &node, .node_count = 1};
        constexpr std::string_view moves = R"({"commands": [{"name": "idle", "command": "U"}]})";
        constexpr std::string_view graph = R"({"format": "reprise-graph/1",
            "variables": [{"name": "Count", "type": "bool", "access": "getset"}],
            "nodes": [{"id": "in", "type": "Entry"}, {"id": "a", "type": "Fumble"}], "links": ["in.Out -> a.Begin"]})";
        const reprise_file file{"a.graph.json", graph.data(), count_of(graph)};
        const reprise_sources sources{sizeof sources, nullptr, &file, 1};
        ASSERT_OK(reprise_game_add_commands(game, "moves.json", moves.data(), count_of(moves), nullptr));
        ASSERT_OK(reprise_game_add_library(game, &library));
        ASSERT_OK(reprise_game_add_graph(game, &sources, file.name));
        ASSERT_OK(reprise_game_add_graph_system(game));
        ASSERT_OK(add("All", access,
                      {.initialize = callback([this](Context context, Call) { populate(context); }), .run = careless}));
    }

    void populate(Context context) {
        const reprise_id set = reprise_name_id("set");
        const reprise_entity hero =
            create(context, {{thing}, {REPRISE_TYPE_READER}, {REPRISE_TYPE_ACTOR}, {REPRISE_TYPE_MACHINE, 8, &set}});
        EXPECT_OK(reprise_possession_attach(context, create(context, {{REPRISE_TYPE_PLAYER}}), hero));
        EXPECT_OK(reprise_graph_start(context, hero, reprise_name_id("a.graph.json"), &arguments.instance));
    }

    const reprise_type thing = number("Thing");
    Arguments arguments;
    std::set<std::string_view> succeeded;
    bool is_calling = false;
};

TEST_F(CarelessApplication, NeverAbortsAndLeavesAWorldThatRewindsAndSaves) {
    add_everything();
    arguments.is_armed = true;
    arguments.words.insert(arguments.words.end(), 12, thing);
    for (int round = 0; round < 100; ++round) {
        ASSERT_OK(reprise_destroy(world));
        ASSERT_OK(reprise_destroy(input));
        start();
        arguments.input = input;
        const std::uint64_t at_start = digest_of(world);
        step(2);
        call_everything(reader);

        const std::string saved = save_of(world);
        reprise_world* loaded = nullptr;
        ASSERT_OK(reprise_world_load(game, saved.data(), saved.size(), nullptr, &loaded, nullptr));
        EXPECT_EQ(digest_of(loaded), digest_of(world));
        ASSERT_OK(reprise_destroy(loaded));
        ASSERT_OK(reprise_world_rewind(world, 0));
        ASSERT_EQ(digest_of(world), at_start);
    }
    EXPECT_THAT(succeeded,
                testing::IsSupersetOf({"reprise_entity_add", "reprise_actor_send", "reprise_actor_inform",
                                       "reprise_machine_transit", "reprise_node_finish", "reprise_graph_set"}));
}

} // namespace capi_test::misuse
