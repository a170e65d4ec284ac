// The jumper, wholly in C99: an actor that stands, moves and jumps, driven by a player.
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>

#include <reprise/capi.h>

#define COUNT(array) ((uint32_t)(sizeof(array) / sizeof *(array)))
/// Passes an error on. From a callback, that makes it a fault.
#define TRY(call)                                                                                                      \
    do {                                                                                                               \
        const reprise_status tried = (call);                                                                           \
        if (tried < 0)                                                                                                 \
            return tried;                                                                                              \
    } while (0)

// clang-format off
typedef struct { int32_t stick; uint8_t jump; } Pad;
typedef struct { int32_t x, y, speed, health; } Body;
typedef struct { int32_t speed; } Move;
typedef struct { int32_t amount; } Hurt;
typedef struct { int32_t x; } Landed;
typedef struct { int32_t health; } TookDamage;
typedef struct { int32_t rise; } Jumping;
// clang-format on

static struct { reprise_type pad, body, move, jump, hurt, jumped, landed, took_damage, jumping; } types;

static reprise_status describe(reprise_type* type, const char* name, size_t size, const reprise_field* fields,
                               uint32_t count) {
    const reprise_struct_desc desc = {sizeof desc, (uint32_t)size, name, fields, count};
    return reprise_type_struct(&desc, type);
}

static reprise_status describe_number(reprise_type* type, const char* name, const char* field_name) {
    const reprise_field field = {field_name, REPRISE_TYPE_INT32, 0};
    return describe(type, name, sizeof(int32_t), &field, 1);
}

static reprise_status describe_types(void) {
    const reprise_field pad[] = {{"stick", REPRISE_TYPE_INT32, offsetof(Pad, stick)},
                                 {"jump", REPRISE_TYPE_BOOL, offsetof(Pad, jump)}};
    const reprise_field body[] = {{"x", REPRISE_TYPE_INT32, offsetof(Body, x)},
                                  {"y", REPRISE_TYPE_INT32, offsetof(Body, y)},
                                  {"speed", REPRISE_TYPE_INT32, offsetof(Body, speed)},
                                  {"health", REPRISE_TYPE_INT32, offsetof(Body, health)}};
    TRY(describe(&types.pad, "Pad", sizeof(Pad), pad, COUNT(pad)));
    TRY(describe(&types.body, "Body", sizeof(Body), body, COUNT(body)));
    TRY(describe(&types.jump, "Jump", 0, NULL, 0));
    TRY(describe(&types.jumped, "Jumped", 0, NULL, 0));
    TRY(describe_number(&types.move, "Move", "speed"));
    TRY(describe_number(&types.hurt, "Hurt", "amount"));
    TRY(describe_number(&types.landed, "Landed", "x"));
    TRY(describe_number(&types.took_damage, "TookDamage", "health"));
    return describe_number(&types.jumping, "Jumping", "rise");
}

// The actor's states.

static reprise_status own_body(reprise_context* context, const reprise_call* call, Body** body) {
    void* found = NULL;
    TRY(reprise_component_write(context, call->entity, types.body, &found));
    *body = found;
    return found != NULL ? REPRISE_OK : reprise_fail("a jumper needs a Body");
}

static reprise_status walk(reprise_context* context, const reprise_call* call, void* user) {
    Body* body = NULL;
    TRY(own_body(context, call, &body));
    body->x += body->speed;
    return REPRISE_OK;
}

static reprise_status on_move(reprise_context* context, const reprise_call* call, void* user) {
    Body* body = NULL;
    TRY(own_body(context, call, &body));
    body->speed = ((const Move*)call->message)->speed;
    return REPRISE_OK;
}

static reprise_status on_hurt(reprise_context* context, const reprise_call* call, void* user) {
    Body* body = NULL;
    TRY(own_body(context, call, &body));
    body->health -= ((const Hurt*)call->message)->amount;
    return reprise_actor_inform(context, types.took_damage, &(TookDamage){body->health}, sizeof(TookDamage));
}

static reprise_status is_moving(reprise_context* context, const reprise_call* call, void* user) {
    const void* body = NULL;
    TRY(reprise_component_read(context, call->entity, types.body, &body));
    return body != NULL && ((const Body*)body)->speed != 0 ? REPRISE_OK : REPRISE_NO;
}

static reprise_status is_still(reprise_context* context, const reprise_call* call, void* user) {
    const reprise_status moving = is_moving(context, call, user);
    TRY(moving);
    return moving == REPRISE_OK ? REPRISE_NO : REPRISE_OK;
}

static reprise_status take_off(reprise_context* context, const reprise_call* call, void* user) {
    return reprise_actor_inform(context, types.jumped, NULL, 0);
}

static reprise_status fly(reprise_context* context, const reprise_call* call, void* user) {
    Jumping* jumping = call->data;
    Body* body = NULL;
    TRY(own_body(context, call, &body));
    body->y += jumping->rise--;
    return body->y == 0 ? reprise_machine_transit(context, "idle") : REPRISE_OK;
}

static reprise_status land(reprise_context* context, const reprise_call* call, void* user) {
    Body* body = NULL;
    TRY(own_body(context, call, &body));
    return reprise_actor_inform(context, types.landed, &(Landed){body->x}, sizeof(Landed));
}

static reprise_status add_jumpers(reprise_game* game) {
    const reprise_access access[] = {{REPRISE_ACCESS_WRITE, types.body}};
    const reprise_type commands[] = {types.move, types.jump, types.hurt};
    const reprise_type informs[] = {types.jumped, types.landed, types.took_damage};
    const reprise_actors_desc kind = {sizeof kind, "Jumper",        access,  COUNT(access),
                                      commands,    COUNT(commands), informs, COUNT(informs)};

    const reprise_handler alive[] = {{types.move, {on_move}}, {types.hurt, {on_hurt}}};
    const reprise_rule idle[] = {{types.jump, .target = "jumping"}, {.target = "moving", .guard = {is_moving}}};
    const reprise_rule moving[] = {{types.jump, .target = "jumping"}, {.target = "idle", .guard = {is_still}}};
    const reprise_state_desc states[] = {
        {sizeof *states, "alive", .update = {walk}, .handlers = alive, .handler_count = COUNT(alive)},
        {sizeof *states, "idle", "alive", .rules = idle, .rule_count = COUNT(idle)},
        {sizeof *states, "moving", "alive", .rules = moving, .rule_count = COUNT(moving)},
        {sizeof *states, "jumping", "alive", .data_type = types.jumping, .data = &(Jumping){2},
         .data_size = sizeof(Jumping), .enter = {take_off}, .update = {fly}, .exit = {land}}};
    const reprise_instructions_desc instructions = {sizeof instructions, "jumper", "Jumper", states, COUNT(states)};

    TRY(reprise_game_add_actors(game, &kind));
    return reprise_game_add_instructions(game, &instructions);
}

// The player's controller, and the level.

static reprise_status steer(reprise_context* context, const reprise_call* call, void* user) {
    const Pad* pad = call->held;
    const Pad* before = call->held_before;
    const reprise_send_options buffered = {sizeof buffered, .expiry = 3}; // Pressed just before landing, it counts.
    if (pad->stick != before->stick)
        TRY(reprise_actor_send(context, call->actor, types.move, &(Move){pad->stick}, sizeof(Move), NULL));
    if (pad->jump && !before->jump)
        TRY(reprise_actor_send(context, call->actor, types.jump, NULL, 0, &buffered));
    if (reprise_actor_next_inform(context, call->actor, types.took_damage, NULL, NULL) == REPRISE_OK)
        TRY(reprise_actor_send(context, call->actor, types.move, &(Move){0}, sizeof(Move), NULL));
    return REPRISE_OK;
}

static reprise_status set_up_level(reprise_context* context, const reprise_call* call, void* user) {
    const reprise_id instructions = reprise_name_id("jumper");
    const reprise_part jumper[] = {{REPRISE_TYPE_ACTOR},
                                   {REPRISE_TYPE_MACHINE, sizeof instructions, &instructions},
                                   {types.body, sizeof(Body), &(Body){.health = 10}}};
    reprise_entity actor;
    reprise_entity controller;
    TRY(reprise_entity_create(context, jumper, COUNT(jumper), &actor));
    TRY(reprise_entity_create(context, &(reprise_part){REPRISE_TYPE_PLAYER}, 1, &controller));
    return reprise_possession_attach(context, controller, actor);
}

static reprise_status prick_with_spikes(reprise_context* context, const reprise_call* call, void* user) {
    const reprise_actor_message* told = call->message;
    const Landed* landed = (const void*)told->payload.value;
    if (told->payload.type != reprise_type_id(types.landed) || landed->x <= 10)
        return REPRISE_OK;
    return reprise_actor_send(context, told->actor, types.hurt, &(Hurt){3}, sizeof(Hurt), NULL);
}

static reprise_status define_game(reprise_game* game) {
    const reprise_access access[] = {{REPRISE_ACCESS_ENTITIES}, {REPRISE_ACCESS_POSSESSION}, {REPRISE_ACCESS_ACTORS}};
    const reprise_handler spikes = {REPRISE_TYPE_INFORMED, {prick_with_spikes}};
    const reprise_system_desc level = {
        sizeof level, "Level", access, COUNT(access), {set_up_level}, .reactions = &spikes, .reaction_count = 1};
    const reprise_player_controllers_desc players = {sizeof players, types.pad, .steer = {steer}};
    TRY(reprise_game_add_system(game, &level));
    TRY(reprise_game_add_player_controllers(game, &players));
    return add_jumpers(game);
}

// The host.

static reprise_status print_informs(reprise_context* reader, reprise_entity actor) {
    const reprise_type informs[] = {types.jumped, types.landed, types.took_damage};
    reprise_payload inform;
    for (uint32_t index = 0; index < COUNT(informs); ++index) {
        const reprise_type type = informs[index];
        const char* fields = "";
        if (reprise_actor_next_inform(reader, actor, type, NULL, &inform) != REPRISE_OK)
            continue;
        if (type != types.jumped)
            TRY(reprise_type_text(type, inform.value, reprise_type_size(type), &fields));
        printf(": %s%s%s", reprise_type_name(type), *fields != '\0' ? " " : "", fields);
    }
    return REPRISE_OK;
}

static reprise_status print_jumpers(reprise_context* reader, reprise_tick tick) {
    const reprise_term bodies = {REPRISE_TERM_READ, types.body};
    reprise_span span = {0};
    while (reprise_query_next(reader, &bodies, 1, &span) == REPRISE_OK) {
        for (uint32_t row = 0; row < span.count; ++row) {
            const Body* body = (const Body*)span.columns[0] + row;
            const char* state = NULL;
            TRY(reprise_machine_state(reader, span.entities[row], &state));
            printf("%2d %s at %d,%d", (int)tick, state, (int)body->x, (int)body->y);
            TRY(print_informs(reader, span.entities[row]));
            printf("\n");
        }
    }
    return REPRISE_OK;
}

typedef struct {
    reprise_game* game;
    reprise_world* world;
    reprise_input* input;
} Host;

static reprise_status play(Host* host) {
    reprise_context* reader = NULL;
    TRY(reprise_check_version(REPRISE_C_VERSION_MAJOR, REPRISE_C_VERSION_MINOR));
    TRY(describe_types());
    TRY(reprise_game_create("jumper", &host->game));
    TRY(define_game(host->game));
    TRY(reprise_world_create(host->game, NULL, &host->world));
    TRY(reprise_input_create(host->world, &host->input));
    TRY(reprise_world_context(host->world, &reader));
    for (reprise_tick tick = 0; tick < 14; ++tick) {
        const Pad pad = {.stick = tick >= 1 ? 1 : 0, .jump = tick == 2 || tick == 5};
        TRY(reprise_input_set_held(host->input, 0, types.pad, &pad, sizeof pad));
        TRY(reprise_world_step(host->world, host->input));
        TRY(print_jumpers(reader, tick));
    }
    return REPRISE_OK;
}

int main(void) {
    Host host = {NULL};
    const reprise_status status = play(&host);
    if (status < 0)
        fprintf(stderr, "%s\n", reprise_error_message());
    reprise_destroy(host.input);
    reprise_destroy(host.world);
    reprise_destroy(host.game);
    return status < 0 ? EXIT_FAILURE : EXIT_SUCCESS;
}
