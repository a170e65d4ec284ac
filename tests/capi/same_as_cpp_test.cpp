#include <reprise/actor.hpp>
#include <reprise/script.hpp>
#include <reprise/sim.hpp>

#include "capi/application.hpp"

// One game, written in C++ and again through the C interface.
namespace capi_test::same_as_cpp {

using namespace reprise;

enum class Mood : std::int16_t { calm = 0, angry = -3 };
REPRISE_ENUM(Mood, calm, angry);

// clang-format off
struct Limb { bool hurt = true; Fixed reach; };   REPRISE_FIELDS(Limb, hurt, reach);
struct Stick { std::int32_t value; };             REPRISE_FIELDS(Stick, value);
struct Move { std::int32_t value; };              REPRISE_FIELDS(Move, value);
// clang-format on

struct Beast {
    Mood mood = Mood::calm;
    std::array<Limb, 2> limbs;
    Vec3 place;
    Entity self;
    float glow = 0;
    double weight = 0;
    Ref<fsm::InstructionSet> kind;
};
REPRISE_FIELDS(Beast, mood, limbs, place, self, glow, weight, kind);

constexpr std::string_view graph = R"({"format": "reprise-graph/1",
    "nodes": [{"id": "in", "type": "Entry"}, {"id": "tire", "type": "Tire"}], "links": ["in.Out -> tire.Begin"]})";

void grow(Beast& beast, Entity entity, std::int64_t roll) {
    beast.mood = roll % 2 != 0 ? Mood::angry : Mood::calm;
    beast.limbs[1].reach += roll;
    beast.self = entity;
    beast.glow += 0.5F;
    beast.weight -= 0.25;
    beast.kind = Ref<fsm::InstructionSet>("beast");
}

namespace in_cpp {

struct Herd {
    Entities entities;
    actor::Possession possession;
    script::Scripts scripts;
    Group<Entity, Write<Beast>> beasts;
    Random random;
    Local<std::int32_t> heard;
    WriteResource<Limb> latest;
    Emitter<Limb> stretched;
    Receiver<Limb> inbox;

    void initialize() const {
        const Entity beast = entities.create(Beast{}, actor::Actor{}, fsm::Machine(Ref<fsm::InstructionSet>("beast")));
        possession.attach(entities.create(actor::Player{0}), beast);
        scripts.start(beast, Ref<script::Graph>("a.graph.json"));
    }

    void run() const {
        if (const std::optional<Limb> limb = inbox.pop()) {
            *latest = *limb;
            ++*heard;
        }
        for (auto [entity, beast] : beasts) {
            grow(beast, entity, random->between(std::int64_t{0}, std::int64_t{9}));
            stretched.emit(beast.limbs[0]);
            stretched.emit(beast.limbs[1]);
        }
    }
};
REPRISE_SYSTEM(Herd, entities, possession, scripts, beasts, random, heard, latest, stretched, inbox);

struct Beasts {
    using Commands = Messages<Move>;
    Local<std::int32_t> moves;
};
REPRISE_BUNDLE(Beasts, moves);
using Self = actor::Self<Beasts>;

struct Walking {
    std::int32_t value = 0;
    void on(Self self, Move move) {
        value += move.value;
        ++*self->moves;
    }
};
REPRISE_FIELDS(Walking, value);

struct Tire {
    std::int32_t value = 0;
    void update(script::Node&) { ++value; }
};
REPRISE_FIELDS(Tire, value);

void steer(actor::Seat seat, const Stick& held, const Stick& before) {
    seat.send(Move{held.value - before.value}, {.delay = 2});
}

Game game() {
    return {"test",
            Schedule().add<Herd, actor::PlayerControllers<Stick, steer>, actor::System<Beasts>, script::System>()};
}

Content content() {
    Content made;
    fsm::Builder<Self> states;
    states.state("walking", Walking{});
    must(states.add_to(made, "beast"));
    must(script::Library().state<Tire>({}).add_to(made));
    must(script::Graph::add_to(made, script::Files::in_memory({{"a.graph.json", std::string(graph)}}), "a.graph.json"));
    return made;
}

} // namespace in_cpp

struct SameAsCpp : testing::Test, Application {
    SameAsCpp() {
        add_herd();
        add_actors();
        add_graphs();
    }

    static reprise_type describe_beast(reprise_type limb) {
        const std::array<reprise_enumerator, 2> moods{{{"calm", 0}, {"angry", -3}}};
        reprise_type mood = 0;
        reprise_type limbs = 0;
        EXPECT_OK(reprise_type_enum("Mood", REPRISE_TYPE_INT16, moods.data(), 2, &mood));
        EXPECT_OK(reprise_type_array(limb, 2, &limbs));
        return structure("Beast", sizeof(Beast),
                         {{"mood", mood, offsetof(Beast, mood)},
                          {"limbs", limbs, offsetof(Beast, limbs)},
                          {"place", REPRISE_TYPE_VEC3, offsetof(Beast, place)},
                          {"self", REPRISE_TYPE_ENTITY, offsetof(Beast, self)},
                          {"glow", REPRISE_TYPE_FLOAT, offsetof(Beast, glow)},
                          {"weight", REPRISE_TYPE_DOUBLE, offsetof(Beast, weight)},
                          {"kind", REPRISE_TYPE_REF, offsetof(Beast, kind)}});
    }

    template <class T>
    static T& local(reprise_context* context, std::uint32_t access) {
        void* value = nullptr;
        EXPECT_OK(reprise_local_write(context, access, &value));
        return *static_cast<T*>(value);
    }

    void add_herd() {
        const Limb default_limb;
        const reprise_type limb = structure(
            "Limb", sizeof(Limb),
            {{"hurt", REPRISE_TYPE_BOOL, 0}, {"reach", REPRISE_TYPE_FIXED, offsetof(Limb, reach)}}, &default_limb);
        const reprise_type beast = describe_beast(limb);
        const auto initialize = [beast](reprise_context* context, Call) {
            const reprise_id kind = reprise_name_id("beast");
            const reprise_entity made =
                create(context, {{beast}, {REPRISE_TYPE_ACTOR}, {REPRISE_TYPE_MACHINE, 8, &kind}});
            EXPECT_OK(reprise_possession_attach(context, create(context, {{REPRISE_TYPE_PLAYER}}), made));
            EXPECT_OK(reprise_graph_start(context, made, reprise_name_id("a.graph.json"), nullptr));
        };
        const auto run = [limb](reprise_context* context, Call) {
            void* latest = nullptr;
            EXPECT_OK(reprise_resource_write(context, limb, &latest));
            if (reprise_message_pop(context, 3, latest, sizeof(Limb)) == REPRISE_OK)
                ++local<std::int32_t>(context, 2);
            for (reprise_span span{}; reprise_group_next(context, 0, &span) == REPRISE_OK;) {
                Beast& each = *static_cast<Beast*>(span.columns[0]);
                grow(each, std::bit_cast<Entity>(*span.entities),
                     reprise_random_between(&local<reprise_random>(context, 1), 0, 9));
                for (const Limb& stretched : each.limbs)
                    EXPECT_OK(reprise_message_emit(context, limb, &stretched, sizeof stretched));
            }
        };
        EXPECT_OK(add("Herd",
                      {group({{REPRISE_TERM_WRITE, beast}}),
                       {REPRISE_ACCESS_RANDOM, 0, "random"},
                       {REPRISE_ACCESS_LOCAL, REPRISE_TYPE_INT32, "heard"},
                       {REPRISE_ACCESS_RECEIVE, limb, "inbox"},
                       {REPRISE_ACCESS_WRITE_RESOURCE, limb},
                       {REPRISE_ACCESS_EMIT, limb},
                       {REPRISE_ACCESS_ENTITIES},
                       {REPRISE_ACCESS_POSSESSION},
                       {REPRISE_ACCESS_GRAPHS}},
                      {.initialize = callback(initialize), .run = callback(run)}));
    }

    void add_actors() {
        const reprise_type move = number("Move");
        const reprise_player_controllers_desc players{
            sizeof players, stick, nullptr, 0, callback([move](reprise_context* context, Call call) {
                const std::int32_t change = number_at(call.held) - number_at(call.held_before);
                const reprise_send_options later{sizeof later, 2};
                return reprise_actor_send(context, call.actor, move, &change, 4, &later);
            })};
        const reprise_access moves{REPRISE_ACCESS_LOCAL, REPRISE_TYPE_INT32, "moves"};
        const reprise_actors_desc kind{sizeof kind, "Beasts", &moves, 1, &move, 1};
        const reprise_handler on_move{move, callback([](reprise_context* context, Call call) {
                                          *static_cast<std::int32_t*>(call.data) += number_at(call.message);
                                          ++local<std::int32_t>(context, 0);
                                      })};
        const reprise_state_desc walking{.struct_size = sizeof walking,
                                         .name = "walking",
                                         .data_type = number("Walking"),
                                         .handlers = &on_move,
                                         .handler_count = 1};
        const reprise_instructions_desc set{sizeof set, "beast", "Beasts", &walking, 1};
        EXPECT_OK(reprise_game_add_player_controllers(game, &players));
        EXPECT_OK(reprise_game_add_actors(game, &kind));
        EXPECT_OK(reprise_game_add_instructions(game, &set));
    }

    void add_graphs() {
        const reprise_node_desc tire{
            .struct_size = sizeof tire,
            .type = number("Tire"),
            .name = "Tire",
            .update = callback([](reprise_context*, Call call) { ++*static_cast<std::int32_t*>(call.data); })};
        const reprise_library_desc library{.struct_size = sizeof library, .nodes = &tire, .node_count = 1};
        const reprise_file file{"a.graph.json", graph.data(), count_of(graph)};
        const reprise_sources sources{sizeof sources, nullptr, &file, 1};
        EXPECT_OK(reprise_game_add_library(game, &library));
        EXPECT_OK(reprise_game_add_graph(game, &sources, file.name));
        EXPECT_OK(reprise_game_add_graph_system(game));
    }

    void play_beside(World& twin) {
        TickInput held = twin.blank_input();
        for (std::int32_t tick = 0; tick < 12; ++tick) {
            held.held<Stick>(0).value = tick * tick;
            ASSERT_OK(reprise_input_set_held(input, 0, stick, held.held_data(0), 4));
            twin.step(held);
            step();
            std::uint64_t checksum = 0;
            ASSERT_OK(reprise_world_checksum(world, &checksum));
            ASSERT_EQ(digest_of(world), twin.digest());
            ASSERT_EQ(checksum, twin.checksum());
        }
        EXPECT_THAT(faults(), IsEmpty());
    }

    const reprise_type stick = number("Stick");
};

TEST_F(SameAsCpp, HashesAlikeAndOpensItsSaves) {
    World twin = must(World::create(in_cpp::game().schedule, {.seed = 4, .content = in_cpp::content()}));
    start({.seed = 4});
    play_beside(twin);
    EXPECT_EQ(twin.local<std::int32_t>("Herd.heard"), 11);

    const std::string from_cpp = save(in_cpp::game(), twin);
    Loaded from_c = must(load(in_cpp::game(), save_of(world), {.content = in_cpp::content()}));
    const char* warnings = nullptr;
    ASSERT_OK(reprise_destroy(world));
    ASSERT_OK(reprise_world_load(game, from_cpp.data(), from_cpp.size(), nullptr, &world, &warnings));
    EXPECT_STREQ(warnings, "");
    EXPECT_THAT(from_c.warnings, IsEmpty());
    EXPECT_EQ(digest_of(world), twin.digest());
    play_beside(from_c.world);
}

} // namespace capi_test::same_as_cpp
