// A small game that uses most of the C interface. It prints the same on every machine and with every later library.
// It writes and removes `compat_c.replay` in the working folder.
#include <inttypes.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>

#include <reprise/capi.h>

#define COUNT(array) ((uint32_t)(sizeof(array) / sizeof *(array)))
#define MUST(call) must((call), __LINE__)
// The game has a fault on purpose, for which its checks fail.
#define DESPITE_FAULT(call) must(ignore_fault(call), __LINE__)
#define YES(call) (MUST(call) == REPRISE_OK)
#define CALLBACK_OF_GAME(name)                                                                                         \
    static reprise_status name(reprise_context* context, const reprise_call* call, void* user)
#define DONE return (void)context, (void)call, (void)user, REPRISE_OK

static reprise_status ignore_fault(reprise_status status) {
    return status == REPRISE_ERROR_FAULT ? REPRISE_OK : status;
}

static reprise_status must(reprise_status status, int line) {
    if (status < 0) {
        fprintf(stderr, "line %d: %s\n", line, reprise_error_message());
        exit(EXIT_FAILURE);
    }
    return status;
}

enum { TICKS = 90, CALM = 0, ANGRY = 5 };

// clang-format off
typedef struct { reprise_pad pad; } Controls;
typedef struct { int32_t health; uint8_t mood; float glow[2]; } Vitals;
typedef struct { reprise_vec2 position; Vitals vitals; reprise_entity rival; reprise_id weapon; int32_t player; } Fighter;
typedef struct { reprise_vec2 position, velocity; reprise_entity target; } Shot;
typedef struct { reprise_entity target; int32_t damage; } Hit;
typedef struct { int32_t damage, dealt; } Burn;
// clang-format on

static struct {
    reprise_type controls, fighter, shot, hit, burn, taunt, fire, fired, stun, bot, weapon, score, rules, bang;
} types;

static reprise_type structure(const char* name, size_t size, const reprise_field* fields, uint32_t count) {
    const reprise_struct_desc desc = {sizeof desc, (uint32_t)size, name, fields, count, NULL};
    reprise_type type;
    MUST(reprise_type_struct(&desc, &type));
    return type;
}

static reprise_type wrapper(const char* name, const char* field_name, reprise_type inner) {
    const reprise_field field = {field_name, inner, 0};
    return structure(name, reprise_type_size(inner), &field, 1);
}

static reprise_type describe_vitals(void) {
    const reprise_enumerator moods[] = {{"calm", CALM}, {"angry", ANGRY}};
    reprise_field fields[] = {{"health", REPRISE_TYPE_INT32, offsetof(Vitals, health)},
                              {"mood", REPRISE_TYPE_NONE, offsetof(Vitals, mood)},
                              {"glow", REPRISE_TYPE_NONE, offsetof(Vitals, glow)}};
    MUST(reprise_type_enum("Mood", REPRISE_TYPE_UINT8, moods, COUNT(moods), &fields[1].type));
    MUST(reprise_type_array(REPRISE_TYPE_FLOAT, 2, &fields[2].type));
    return structure("Vitals", sizeof(Vitals), fields, COUNT(fields));
}

static void describe_types(void) {
    const reprise_field fighter[] = {{"position", REPRISE_TYPE_VEC2, offsetof(Fighter, position)},
                                     {"vitals", describe_vitals(), offsetof(Fighter, vitals)},
                                     {"rival", REPRISE_TYPE_ENTITY, offsetof(Fighter, rival)},
                                     {"weapon", REPRISE_TYPE_REF, offsetof(Fighter, weapon)},
                                     {"player", REPRISE_TYPE_INT32, offsetof(Fighter, player)}};
    const reprise_field shot[] = {{"position", REPRISE_TYPE_VEC2, offsetof(Shot, position)},
                                  {"velocity", REPRISE_TYPE_VEC2, offsetof(Shot, velocity)},
                                  {"target", REPRISE_TYPE_ENTITY, offsetof(Shot, target)}};
    const reprise_field hit[] = {{"target", REPRISE_TYPE_ENTITY, offsetof(Hit, target)},
                                 {"damage", REPRISE_TYPE_INT32, offsetof(Hit, damage)}};
    const reprise_field burn[] = {{"damage", REPRISE_TYPE_INT32, offsetof(Burn, damage)},
                                  {"dealt", REPRISE_TYPE_INT32, offsetof(Burn, dealt)}};
    types.fighter = structure("Fighter", sizeof(Fighter), fighter, COUNT(fighter));
    types.shot = structure("Shot", sizeof(Shot), shot, COUNT(shot));
    types.hit = structure("Hit", sizeof(Hit), hit, COUNT(hit));
    types.burn = structure("Burn", sizeof(Burn), burn, COUNT(burn));
    types.fire = structure("Fire", 0, NULL, 0);
    types.fired = structure("Fired", 0, NULL, 0);
    types.stun = structure("Stun", 0, NULL, 0);
    types.taunt = structure("Taunt", 0, NULL, 0);
    types.controls = wrapper("Controls", "pad", REPRISE_TYPE_PAD);
    types.bot = wrapper("Bot", "shots", REPRISE_TYPE_INT32);
    types.weapon = wrapper("Weapon", "speed", REPRISE_TYPE_FIXED);
    types.score = wrapper("Score", "hits", REPRISE_TYPE_INT32);
    types.rules = wrapper("Rules", "health", REPRISE_TYPE_INT32);
    types.bang = wrapper("Bang", "damage", REPRISE_TYPE_INT32);
}

static const Fighter* read_fighter(reprise_context* context, reprise_entity entity) {
    const void* value;
    MUST(reprise_component_read(context, entity, types.fighter, &value));
    return value;
}

static Fighter* write_fighter(reprise_context* context, reprise_entity entity) {
    void* value;
    MUST(reprise_component_write(context, entity, types.fighter, &value));
    return value;
}

// Systems.

enum { ARENA_FIGHTERS };

CALLBACK_OF_GAME(set_up_arena) {
    const reprise_id instructions = reprise_name_id("fighter");
    const void* health;
    reprise_entity fighters[2];
    MUST(reprise_setup_read(context, types.rules, &health));
    for (int32_t player = 0; player < 2; ++player) {
        const Fighter fighter = {.position = {REPRISE_FIXED(8 * player), REPRISE_FIXED(6 * player)},
                                 .vitals = {*(const int32_t*)health, CALM, {0.5F, 0}},
                                 .rival = player == 0 ? (reprise_entity){0, 0} : fighters[0],
                                 .weapon = reprise_name_id("sling"),
                                 .player = player};
        const reprise_part parts[] = {{types.fighter, sizeof fighter, &fighter},
                                      {REPRISE_TYPE_READER, 0, NULL},
                                      {REPRISE_TYPE_ACTOR, 0, NULL},
                                      {REPRISE_TYPE_MACHINE, sizeof instructions, &instructions}};
        const reprise_part driver = {player == 0 ? REPRISE_TYPE_PLAYER : types.bot, 0, NULL};
        reprise_entity controller;
        MUST(reprise_entity_create(context, parts, COUNT(parts), &fighters[player]));
        MUST(reprise_entity_create(context, &driver, 1, &controller));
        MUST(reprise_possession_attach(context, controller, fighters[player]));
        MUST(reprise_graph_start(context, fighters[player], reprise_name_id("burning.graph.json"), NULL));
    }
    DONE;
}

CALLBACK_OF_GAME(pair_rivals) {
    const reprise_entity added = *(const reprise_entity*)call->message;
    const reprise_entity rival = read_fighter(context, added)->rival;
    if (rival.generation != 0)
        write_fighter(context, rival)->rival = added;
    DONE;
}

static int has_taunted(reprise_context* context, int32_t player) {
    uint32_t cursor = 0;
    int32_t sender;
    const void* event;
    while (YES(reprise_player_next_event(context, types.taunt, &cursor, &sender, &event)))
        if (sender == player)
            return 1;
    return 0;
}

CALLBACK_OF_GAME(read_commands) {
    const reprise_id list = reprise_name_id("commands.json");
    reprise_span span = {0};
    while (YES(reprise_group_next(context, ARENA_FIGHTERS, &span))) {
        Fighter* fighters = span.columns[0];
        for (uint32_t row = 0; row < span.count; ++row) {
            const reprise_entity entity = span.entities[row];
            const void* held;
            MUST(reprise_player_held(context, fighters[row].player, types.controls, &held));
            MUST(reprise_reader_update(context, entity, list, ((const Controls*)held)->pad, 0));
            if (YES(reprise_reader_take(context, entity, list, NULL, 0, NULL)))
                MUST(reprise_actor_send(context, entity, types.fire, NULL, 0, NULL));
            if (has_taunted(context, fighters[row].player))
                fighters[row].vitals.mood = ANGRY;
        }
    }
    DONE;
}

enum { FLIGHT_SHOTS, FLIGHT_RANDOM };

CALLBACK_OF_GAME(fly) {
    reprise_span span = {0};
    while (YES(reprise_group_next(context, FLIGHT_SHOTS, &span))) {
        Shot* shots = span.columns[0];
        for (uint32_t row = 0; row < span.count; ++row) {
            const reprise_vec2 goal = read_fighter(context, shots[row].target)->position;
            const reprise_vec2 gap = {goal.x - (shots[row].position.x += shots[row].velocity.x),
                                      goal.y - (shots[row].position.y += shots[row].velocity.y)};
            void* random;
            if (reprise_vec2_length(&gap) > REPRISE_FIXED(2))
                continue;
            MUST(reprise_local_write(context, FLIGHT_RANDOM, &random));
            const Hit hit = {shots[row].target, (int32_t)reprise_random_between(random, 3, 9)};
            MUST(reprise_message_emit(context, types.hit, &hit, sizeof hit));
            MUST(reprise_entity_destroy(context, span.entities[row]));
        }
    }
    DONE;
}

enum { DAMAGE_HITS, DAMAGE_TOTAL, DAMAGE_MACHINES };

CALLBACK_OF_GAME(deal_damage) {
    Hit hit;
    while (YES(reprise_message_pop(context, DAMAGE_HITS, &hit, sizeof hit))) {
        const reprise_value heat = {REPRISE_VALUE_INT, 0, {hit.damage}};
        reprise_instance burning;
        void* value;
        write_fighter(context, hit.target)->vitals.health -= hit.damage;
        MUST(reprise_resource_write(context, types.score, &value));
        ++*(int32_t*)value;
        MUST(reprise_local_write(context, DAMAGE_TOTAL, &value));
        *(int64_t*)value += hit.damage;
        MUST(reprise_cue_emit(context, types.bang, &hit.damage, sizeof hit.damage, hit.target.index));
        MUST(reprise_machine_deliver(context, DAMAGE_MACHINES, hit.target, types.stun, NULL, 0));
        MUST(reprise_graph_find(context, hit.target, reprise_name_id("burning.graph.json"), &burning));
        MUST(reprise_graph_set(context, &burning, "Heat", &heat));
        MUST(reprise_graph_pulse(context, &burning, "Ignite"));
        MUST(reprise_entity_freeze(context, hit.target, 2));
    }
    return call->tick == 40 && user == NULL ? reprise_fail("a fault on purpose") : REPRISE_OK;
}

// The actor, its controllers, and the graph's node and function.

CALLBACK_OF_GAME(shoot) {
    const Fighter* fighter = read_fighter(context, call->entity);
    const reprise_vec2 goal = read_fighter(context, fighter->rival)->position;
    Shot shot = {fighter->position, {goal.x - fighter->position.x, goal.y - fighter->position.y}, fighter->rival};
    const reprise_part part = {types.shot, sizeof shot, &shot};
    const void* speed;
    reprise_entity entity;
    MUST(reprise_content_find(context, fighter->weapon, types.weapon, &speed, NULL));
    reprise_vec2_clamp_length(&shot.velocity, *(const reprise_fixed*)speed, &shot.velocity);
    MUST(reprise_entity_create(context, &part, 1, &entity));
    MUST(reprise_view_show(context, entity, types.shot, (uint64_t)fighter->player));
    MUST(reprise_actor_inform(context, types.fired, NULL, 0));
    DONE;
}

CALLBACK_OF_GAME(steer) {
    const reprise_pad pressed = ((const Controls*)call->held)->pad & ~((const Controls*)call->held_before)->pad;
    const reprise_send_options patient = {.struct_size = sizeof patient, .expiry = 5};
    if ((pressed & REPRISE_PAD_BUTTON(3)) != 0)
        MUST(reprise_actor_send(context, call->actor, types.fire, NULL, 0, &patient));
    DONE;
}

CALLBACK_OF_GAME(decide) {
    if (YES(reprise_actor_next_inform(context, call->actor, types.fired, NULL, NULL)))
        ++*(int32_t*)call->data;
    if (call->tick % 25 == 3 && YES(reprise_machine_in(context, call->actor, "ready")))
        MUST(reprise_actor_send(context, call->actor, types.fire, NULL, 0, NULL));
    DONE;
}

CALLBACK_OF_GAME(burn) {
    Burn* data = call->data;
    Vitals* vitals = &write_fighter(context, call->entity)->vitals;
    vitals->health -= data->damage;
    vitals->glow[1] += 0.25F;
    MUST(reprise_node_sleep(context, 2));
    if ((data->dealt += data->damage) >= 6)
        MUST(reprise_node_finish(context));
    DONE;
}

CALLBACK_OF_GAME(third) {
    call->result->as.integer = call->arguments[0].as.integer / 3;
    DONE;
}

static void add_actors(reprise_game* game) {
    const reprise_access access[] = {{.kind = REPRISE_ACCESS_READ, .type = types.fighter},
                                     {.kind = REPRISE_ACCESS_ENTITIES},
                                     {.kind = REPRISE_ACCESS_VIEWS}};
    const reprise_actors_desc kind = {sizeof kind, "Fighters",   access, COUNT(access), &types.fire,
                                      1,           &types.fired, 1,      &types.stun,   1};
    const reprise_rule any[] = {{.message = types.stun, .step = REPRISE_STEP_PUSH, .target = "stunned"}};
    const reprise_rule ready[] = {{.message = types.fire, .target = "firing"}};
    const reprise_rule firing[] = {{.message = REPRISE_TYPE_TIMEOUT, .target = "ready"}};
    const reprise_rule stunned[] = {{.message = REPRISE_TYPE_TIMEOUT, .step = REPRISE_STEP_POP}};
    const reprise_state_desc states[] = {
        {sizeof *states, "active", .rules = any, .rule_count = 1},
        {sizeof *states, "ready", "active", .rules = ready, .rule_count = 1},
        {sizeof *states, "firing", "active", .timeout = 4, .enter = {shoot, NULL}, .rules = firing, .rule_count = 1},
        {sizeof *states, "stunned", .timeout = 3, .rules = stunned, .rule_count = 1}};
    const reprise_instructions_desc set = {sizeof set, "fighter", "Fighters", states, .state_count = COUNT(states)};
    const reprise_player_controllers_desc players = {sizeof players, types.controls, .steer = {steer, NULL}};
    const reprise_controllers_desc bots = {sizeof bots, types.bot, .decide = {decide, NULL}};
    MUST(reprise_game_add_player_controllers(game, &players));
    MUST(reprise_game_add_controllers(game, &bots));
    MUST(reprise_game_add_actors(game, &kind));
    MUST(reprise_game_add_instructions(game, &set));
}

static void add_graphs(reprise_game* game) {
    static const char graph[] = "{\"format\": \"reprise-graph/1\","
                                " \"variables\": [{\"name\": \"Heat\", \"type\": \"int\", \"access\": \"getset\"}],"
                                " \"nodes\": [{\"id\": \"ignite\", \"type\": \"Entry\", \"name\": \"Ignite\"},"
                                "             {\"id\": \"burn\", \"type\": \"Burning\", \"damage\": \"third(Heat)\"}],"
                                " \"links\": [\"ignite.Out -> burn.Begin\"]}";
    const reprise_access access = {.kind = REPRISE_ACCESS_WRITE, .type = types.fighter};
    const reprise_property damage = {"damage", "For each burn."};
    const uint32_t integer = REPRISE_VALUE_INT;
    const reprise_node_desc node = {sizeof node, types.burn,        "Burning",         "Hurts over time.",    &damage,
                                    1,           .access = &access, .access_count = 1, .update = {burn, NULL}};
    const reprise_function_desc function = {sizeof function,      integer, "third", NULL, &integer, 1,
                                            .call = {third, NULL}};
    const reprise_library_desc library = {sizeof library, .nodes = &node, .node_count = 1, .functions = &function,
                                          .function_count = 1};
    const reprise_file file = {"burning.graph.json", graph, sizeof graph - 1};
    const reprise_sources sources = {sizeof sources, NULL, &file, 1};
    MUST(reprise_game_add_library(game, &library));
    MUST(reprise_game_add_graph(game, &sources, file.name));
    MUST(reprise_game_add_graph_system(game));
}

static void add_arena(reprise_game* game) {
    const reprise_term terms[] = {{REPRISE_TERM_WRITE, types.fighter}, {REPRISE_TERM_WRITE, REPRISE_TYPE_READER}};
    const reprise_access access[] = {
        [ARENA_FIGHTERS] = {.kind = REPRISE_ACCESS_GROUP, .terms = terms, .term_count = COUNT(terms)},
        {.kind = REPRISE_ACCESS_SETUP, .type = types.rules},
        {.kind = REPRISE_ACCESS_INPUT, .type = types.controls},
        {.kind = REPRISE_ACCESS_EVENTS, .type = types.taunt},
        {.kind = REPRISE_ACCESS_ENTITIES},
        {.kind = REPRISE_ACCESS_POSSESSION},
        {.kind = REPRISE_ACCESS_ACTORS},
        {.kind = REPRISE_ACCESS_GRAPHS}};
    reprise_handler added = {REPRISE_TYPE_NONE, {pair_rivals, NULL}};
    const reprise_system_desc arena = {sizeof arena,
                                       "Arena",
                                       access,
                                       COUNT(access),
                                       {set_up_arena, NULL},
                                       {read_commands, NULL},
                                       .reactions = &added,
                                       .reaction_count = 1};
    MUST(reprise_type_added(types.fighter, &added.message));
    MUST(reprise_game_add_system(game, &arena));
}

static void add_combat(reprise_game* game) {
    const reprise_term shots = {REPRISE_TERM_WRITE, types.shot};
    const reprise_access flight[] = {[FLIGHT_SHOTS] = {.kind = REPRISE_ACCESS_GROUP, .terms = &shots, .term_count = 1},
                                     [FLIGHT_RANDOM] = {.kind = REPRISE_ACCESS_RANDOM, .name = "random"},
                                     {.kind = REPRISE_ACCESS_READ, .type = types.fighter},
                                     {.kind = REPRISE_ACCESS_EMIT, .type = types.hit},
                                     {.kind = REPRISE_ACCESS_ENTITIES}};
    const reprise_access damage[] = {
        [DAMAGE_HITS] = {.kind = REPRISE_ACCESS_RECEIVE, .type = types.hit, .name = "hits"},
        [DAMAGE_TOTAL] = {.kind = REPRISE_ACCESS_LOCAL, .type = REPRISE_TYPE_INT64, .name = "total"},
        [DAMAGE_MACHINES] = {.kind = REPRISE_ACCESS_MACHINES, .name = "machines", .kind_name = "Fighters"},
        {.kind = REPRISE_ACCESS_WRITE, .type = types.fighter},
        {.kind = REPRISE_ACCESS_WRITE_RESOURCE, .type = types.score},
        {.kind = REPRISE_ACCESS_CUES, .type = types.bang},
        {.kind = REPRISE_ACCESS_GRAPHS},
        {.kind = REPRISE_ACCESS_ENTITIES}};
    // Damage comes first, so that hits wait in its queue from one tick to the next.
    const reprise_system_desc systems[] = {
        {sizeof *systems, "Damage", damage, COUNT(damage), .run = {deal_damage, NULL}},
        {sizeof *systems, "Flight", flight, COUNT(flight), .run = {fly, NULL}}};
    MUST(reprise_game_begin_schedule(game, REPRISE_ORDER_AUTOMATIC));
    MUST(reprise_game_add_system(game, &systems[0]));
    MUST(reprise_game_add_system(game, &systems[1]));
    MUST(reprise_game_end_schedule(game));
}

static void say_released(void* name) {
    printf("%s is released\n", (const char*)name);
}

static reprise_game* make_game(void) {
    static char name[] = "slings";
    static const char commands[] = "{\"commands\": [{\"name\": \"fireball\", \"command\": \"D, DF, F, P\"}]}";
    const reprise_fixed speed = REPRISE_FIXED_RATIO(3, 2);
    reprise_game* game;
    MUST(reprise_game_create(name, &game));
    MUST(reprise_game_on_release(game, say_released, name));
    MUST(reprise_game_add_content(game, "sling", types.weapon, &speed, sizeof speed));
    MUST(reprise_game_add_commands(game, "commands.json", commands, sizeof commands - 1, NULL));
    add_arena(game);
    add_actors(game);
    add_graphs(game);
    add_combat(game);
    return game;
}

// The host.

static const int32_t starting_health = 100;

static reprise_world_options world_options(void) {
    const reprise_world_options options = {sizeof options,        2, 7, 8, types.rules, &starting_health,
                                           sizeof starting_health};
    return options;
}

static void write_input(reprise_input* input, reprise_tick tick) {
    const reprise_pad motion[] = {REPRISE_PAD_DOWN, REPRISE_PAD_DOWN | REPRISE_PAD_RIGHT, REPRISE_PAD_RIGHT,
                                  REPRISE_PAD_RIGHT | REPRISE_PAD_BUTTON(0)};
    MUST(reprise_input_clear_events(input));
    for (int32_t player = 0; player < 2; ++player) {
        const int32_t phase = (tick + 17 * player) % 30;
        const Controls controls = {phase < 4 ? motion[phase] : phase == 20 ? REPRISE_PAD_BUTTON(3) : 0};
        MUST(reprise_input_set_held(input, player, types.controls, &controls, sizeof controls));
    }
    if (tick == 33)
        MUST(reprise_input_add_event(input, 1, types.taunt, NULL, 0));
}

static uint64_t digest_of(reprise_world* world) {
    uint64_t digest;
    MUST(reprise_world_digest(world, &digest));
    return digest;
}

static const char* same(uint64_t a, uint64_t b) {
    return a == b ? "the same" : "DIFFERENT";
}

static void step_from(reprise_world* world, reprise_input* input, reprise_tick first) {
    for (reprise_tick tick = first; tick < TICKS; ++tick) {
        write_input(input, tick);
        MUST(reprise_world_step(world, input));
    }
}

static void print_reports(reprise_world* world) {
    const reprise_cue_event* cues;
    const reprise_view_event* views;
    uint32_t count;
    MUST(reprise_world_poll_cues(world, &cues, &count));
    for (uint32_t index = 0; index < count; ++index)
        if (cues[index].state == REPRISE_CUE_PREDICTED && cues[index].key.type == reprise_type_id(types.bang))
            printf("tick %" PRId32 ": bang of %" PRId32 "\n", cues[index].key.tick, *(const int32_t*)cues[index].cue);
    MUST(reprise_world_poll_views(world, &views, &count));
    for (uint32_t index = 0; index < count; ++index)
        if (views[index].change == REPRISE_VIEW_APPEARED)
            printf("tick %" PRId32 ": shot of player %" PRIu64 "\n", views[index].key.tick, views[index].key.key);
}

static void print_state(reprise_world* world) {
    const reprise_term fighters = {REPRISE_TERM_READ, types.fighter};
    const reprise_fault* faults;
    const void* hits;
    const void* total;
    uint32_t count;
    reprise_context* reader;
    reprise_span span = {0};
    MUST(reprise_world_context(world, &reader));
    while (YES(reprise_query_next(reader, &fighters, 1, &span))) {
        for (uint32_t row = 0; row < span.count; ++row) {
            const Vitals* vitals = &((const Fighter*)span.columns[0])[row].vitals;
            const char* state;
            reprise_instance burning;
            reprise_value heat;
            MUST(reprise_machine_state(reader, span.entities[row], &state));
            MUST(reprise_graph_find(reader, span.entities[row], reprise_name_id("burning.graph.json"), &burning));
            MUST(reprise_graph_get(reader, &burning, "Heat", &heat));
            printf("%s, %s, health %" PRId32 ", glow %d, heat %" PRId64 "\n", state,
                   vitals->mood == ANGRY ? "angry" : "calm", vitals->health, (int)(4 * vitals->glow[1]),
                   heat.as.integer);
        }
    }
    MUST(reprise_resource_read(reader, types.score, &hits));
    MUST(reprise_local_find(reader, "Damage.total", REPRISE_TYPE_INT64, &total));
    printf("%" PRId32 " hits for %" PRId64 "\n", *(const int32_t*)hits, *(const int64_t*)total);
    MUST(reprise_world_faults(world, &faults, &count));
    for (uint32_t index = 0; index < count; ++index)
        printf("fault at tick %" PRId32 " in %s\n", faults[index].tick, faults[index].system);
    printf("digest %016" PRIx64 "\n", digest_of(world));
}

static void play_back(reprise_game* game, const char* path, uint64_t digest) {
    static char bytes[1 << 16];
    FILE* file = fopen(path, "rb");
    const size_t size = file != NULL ? fread(bytes, 1, sizeof bytes, file) : 0;
    reprise_replay* replay;
    reprise_world* world;
    if (file != NULL)
        fclose(file);
    remove(path);
    MUST(reprise_replay_open(game, bytes, size, NULL, &replay, NULL));
    MUST(reprise_replay_world(replay, &world));
    DESPITE_FAULT(reprise_replay_verify(replay));
    MUST(reprise_replay_seek(replay, TICKS - 1));
    MUST(reprise_replay_step(replay));
    printf("replayed: %s\n", same(digest_of(world), digest));
    MUST(reprise_destroy(replay));
}

static uint64_t play_offline(reprise_game* game) {
    const char* const path = "compat_c.replay";
    const reprise_world_options options = world_options();
    reprise_world* world;
    reprise_world* loaded = NULL;
    reprise_input* input;
    reprise_recorder* recorder;
    MUST(reprise_world_create(game, &options, &world));
    MUST(reprise_input_create(world, &input));
    MUST(reprise_recorder_create(world, path, NULL, &recorder));
    for (reprise_tick tick = 0; tick < TICKS; ++tick) {
        if (tick == TICKS / 2) {
            const void* bytes;
            uint64_t size;
            MUST(reprise_world_save(world, &bytes, &size));
            MUST(reprise_world_load(game, bytes, size, NULL, &loaded, NULL));
        }
        write_input(input, tick);
        MUST(reprise_world_step(world, input));
        MUST(reprise_recorder_record(recorder, input, world));
        print_reports(world);
    }
    MUST(reprise_recorder_finish(recorder, world));
    MUST(reprise_destroy(recorder));
    print_state(world);

    const uint64_t digest = digest_of(world);
    MUST(reprise_world_rewind(world, TICKS - 8));
    step_from(world, input, TICKS - 8);
    printf("rewound: %s\n", same(digest_of(world), digest));
    step_from(loaded, input, TICKS / 2);
    printf("loaded: %s\n", same(digest_of(loaded), digest));
    play_back(game, path, digest);

    MUST(reprise_destroy(loaded));
    MUST(reprise_destroy(world));
    printf("stepping a destroyed world gives %d\n", (int)reprise_world_step(world, input));
    MUST(reprise_destroy(input));
    return digest;
}

static void test_sync(reprise_game* game, uint64_t digest) {
    const reprise_world_options options = world_options();
    reprise_sync_test* test;
    reprise_world* world;
    reprise_input* input;
    MUST(reprise_sync_test_create(game, &options, 4, &test));
    MUST(reprise_sync_test_world(test, &world));
    MUST(reprise_input_create(world, &input));
    for (reprise_tick tick = 0; tick < TICKS; ++tick) {
        write_input(input, tick);
        DESPITE_FAULT(reprise_sync_test_step(test, input));
    }
    DESPITE_FAULT(reprise_sync_test_compare_fully(test));
    printf("sync test: %s\n", same(digest_of(world), digest));
    MUST(reprise_destroy(input));
    MUST(reprise_destroy(test));
}

static reprise_status read_local_input(reprise_context* context, const reprise_call* call, void* ticks) {
    (void)context;
    write_input(call->input, (*(reprise_tick*)ticks)++);
    return REPRISE_OK;
}

static void play_online(reprise_game* game) {
    const reprise_conditions conditions = {sizeof conditions, 50000, 10000, 0.05, 0, 0};
    const reprise_match_options match = {sizeof match, TICKS, 7, types.rules, sizeof starting_health, &starting_health};
    reprise_network* network;
    reprise_transport* transports[2];
    reprise_session* sessions[2];
    reprise_session_info info[2] = {{.struct_size = sizeof *info}, {.struct_size = sizeof *info}};
    reprise_tick ticks[2] = {0, 0};
    uint64_t digests[2];
    MUST(reprise_network_create(&conditions, 3, &network));
    for (int side = 0; side < 2; ++side) {
        reprise_session_options options = {.struct_size = sizeof options};
        MUST(reprise_session_defaults(&options));
        options.key = "a shared secret";
        options.read_input = (reprise_callback){read_local_input, &ticks[side]};
        MUST(reprise_network_transport(network, (reprise_address)side + 1, &transports[side]));
        MUST(side == 0 ? reprise_session_host(game, &options, &sessions[side])
                       : reprise_session_join(game, &options, 1, &sessions[side]));
    }
    for (int frame = 0; frame < 3000 && (info[0].ending == 0 || info[1].ending == 0); ++frame) {
        reprise_time now;
        MUST(reprise_network_advance(network, 16667, &now));
        for (int side = 0; side < 2; ++side) {
            MUST(reprise_session_update(sessions[side], transports[side], now));
            MUST(reprise_session_get_info(sessions[side], &info[side]));
        }
        if (info[0].phase == REPRISE_PHASE_LOBBY && info[0].present_mask == 3 && info[0].ending == 0)
            MUST(reprise_session_start(sessions[0], &match));
    }
    for (int side = 0; side < 2; ++side) {
        reprise_world* world;
        MUST(reprise_session_world(sessions[side], &world));
        digests[side] = digest_of(world);
        printf("%s: %s at tick %" PRId32 "\n", side == 0 ? "host" : "guest",
               info[side].ending == REPRISE_ENDING_FINISHED ? "finished" : "DID NOT FINISH", info[side].confirmed_tick);
        MUST(reprise_destroy(sessions[side]));
        MUST(reprise_destroy(transports[side]));
    }
    printf("online: %s, %s rollbacks\n", same(digests[0], digests[1]),
           info[0].rollbacks + info[1].rollbacks != 0 ? "with" : "WITHOUT");
    MUST(reprise_destroy(network));
}

static void print_numbers(void) {
    const char* text;
    reprise_fixed number;
    MUST(reprise_fixed_parse("2.25", &number));
    MUST(reprise_fixed_text(reprise_fixed_multiply(reprise_fixed_sqrt(number), reprise_fixed_sin(number)), &text));
    printf("sqrt(2.25) * sin(2.25) = %s\n", text);
}

int main(void) {
    MUST(reprise_check_version(1, 0));
    describe_types();
    print_numbers();
    reprise_game* game = make_game();
    test_sync(game, play_offline(game));
    play_online(game);
    MUST(reprise_destroy(game));
    return EXIT_SUCCESS;
}
