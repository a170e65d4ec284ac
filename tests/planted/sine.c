// A game in C that calls the C library's sine in a system, and also between steps, where it may.
#include <math.h>
#include <stdio.h>

#include <reprise/capi.h>

static volatile double angle = 0.5;
static int calls_sine = 0;

static reprise_status swell(reprise_context* context, const reprise_call* call, void* user) {
    (void)context, (void)call, (void)user;
    if (calls_sine)
        angle = sin(angle);
    return REPRISE_OK;
}

int main(void) {
    const reprise_system_desc system = {.struct_size = sizeof system, .name = "Swell", .run = {swell}};
    reprise_game* game = NULL;
    reprise_sync_test* test = NULL;
    reprise_status status = REPRISE_OK;
    if (reprise_game_create("sea", &game) < 0 || reprise_game_add_system(game, &system) < 0 ||
        reprise_sync_test_create(game, NULL, 2, &test) < 0)
        return 2;
    for (int tick = 0; tick < 10 && status >= 0; ++tick) {
        angle = cos(angle);
        calls_sine = tick == 3;
        status = reprise_sync_test_step(test, NULL);
    }
    puts(status < 0 ? reprise_error_message() : "passed");
    reprise_destroy(test);
    reprise_destroy(game);
    return 0;
}
