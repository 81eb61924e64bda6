/* What a server sends, into a predicting client, which replays and plays on.
 *
 * An input is a choice of stage and of player, then steps. Few changes to a packet's bits leave a state that the client
 * takes, so a step can also change fields of a past state and send that as the next correction. */
#include <stdlib.h>
#include <string.h>

#include "core/text.h"
#include "gait/math.h"
#include "net/client.h"
#include "net/server.h"
#include "stage.h"
#include "world/sound_state.h"

enum { PACKET_STEP, TICK_STEP, FORGERY_STEP, STEP_KINDS };
enum { UNJUDGED = 224 }; /* a forgery's first byte, from which no change is undone */
enum { PAST_STATES = 4, SEED_TICKS = 8, SEED_CHANGES = 24, CLOSING_TICKS = 4 };

typedef struct player {
    gait_world *world;
    gait_character *hero;
    gait_client *client;
    uint32_t style;
    uint32_t ticks;
    uint64_t forgeries_taken;
    uint8_t *past; /* a ring of states */
} player;

static const gait_table *state_table(void) {
    return &stage_scripts->library->state;
}

static uint8_t *past_state(const player *self, uint32_t ticks_ago) {
    const uint32_t tick = ticks_ago < self->ticks ? self->ticks - ticks_ago : 0;
    return self->past + tick % PAST_STATES * state_table()->defaults.count;
}

static player open_player(uint32_t choice, uint32_t style) {
    player self = {
        .world = open_stage(choice), .style = style, .past = calloc(PAST_STATES, state_table()->defaults.count)};
    self.hero = hero_of(self.world);
    self.client = gait_client_create(&(gait_client_def){.character = self.hero}, &last_error);
    EXPECT(self.client && self.past);
    memcpy(past_state(&self, 0), self.hero->state, state_table()->defaults.count);
    return self;
}

static void close_player(player *self) {
    gait_client_destroy(self->client);
    gait_world_destroy(self->world);
    free(self->past);
}

/* A state at the edge of what is taken may play on to beyond it, so this asks for less than expect_sound. */
static void expect_finite(const gait_character *hero) {
    const gait_table *table = state_table();
    for (const gait_field *field = table->fields.items; field < table->fields.items + table->fields.count; field++) {
        const void *numbers = hero->actor.block + field->offset;
        const bool has_numbers = field->type == GAIT_NUMBER || field->type == GAIT_VEC3;
        for (size_t i = 0; has_numbers && i < gait_field_size(field) / sizeof(double); i++) {
            const double number = ((const double *)numbers)[i];
            EXPECT(isfinite(number) || gait_fail(&last_error, "%s is %g", field->name, number));
        }
    }
}

/* A script may well fail on a state that it did not make, so neither of these asks for success. */
static gait_bytes play(player *self) {
    self->hero->next_input = lively_input(self->style, self->ticks++);
    gait_client_prepare(self->client);
    (void)gait_world_step(self->world, &last_error);
    gait_client_record(self->client);
    expect_finite(self->hero);
    memcpy(past_state(self, 0), self->hero->state, state_table()->defaults.count);
    return gait_client_send(self->client);
}

static void hear(player *self, gait_bytes packet) {
    (void)gait_client_receive(self->client, packet, &last_error);
    expect_finite(self->hero);
    EXPECT(v3_is_finite(gait_client_take_shift(self->client)) && isfinite(gait_client_time_scale(self->client)));
}

static uint16_t key_of(const gait_field *field) {
    return (uint16_t)(gait_name_of(field->name) >> 8);
}

/* By the nearest hash of a name, so that a kept input still means the same field once others are added. */
static const gait_field *take_field(gait_bytes *input) {
    const uint16_t key = (uint16_t)take_number(input, 2);
    const gait_field *fields = state_table()->fields.items, *nearest = fields;
    static uint16_t keys[GAIT_MAX_STATE_BYTES];
    for (uint32_t i = 0; i < state_table()->fields.count; i++) {
        keys[i] = keys[i] ? keys[i] : key_of(&fields[i]);
        nearest = (keys[i] ^ key) < (keys[nearest - fields] ^ key) ? &fields[i] : nearest;
    }
    return nearest;
}

static double odd_number(uint32_t choice) {
    static const double SIZES[] = {0,   5e-324, 1e-160, 1e-9, 0.5,  1,    2,     11,
                                   360, 1e4,    2e6,    3e9,  9e11, 1e19, 1e160, 1.7e308};
    return (choice & 1 ? -1 : 1) * SIZES[choice / 2 % GAIT_COUNT_OF(SIZES)];
}

static uint64_t odd_integer(uint32_t choice, uint32_t size) {
    const uint64_t largest = (UINT64_C(1) << (8 * size - 1)) - 1;
    const uint64_t magnitude = choice < 192 ? choice / 2 : largest - (choice - 192) / 2 % 2;
    return choice & 1 ? ~magnitude : magnitude;
}

/* A change is a field, a place in it, and a value. It is undone if `judge` is given and would refuse the state. */
static void change_field(gait_bytes *input, uint8_t *state, const gait_character *judge) {
    const gait_field *field = take_field(input);
    const uint32_t place = take_byte(input), choice = take_byte(input);
    const uint32_t size = gait_type_size(field->type) < 8 ? (uint32_t)gait_type_size(field->type) : 8;
    const uint32_t offset = place * size % (uint32_t)gait_field_size(field);
    const bool is_number = field->type == GAIT_NUMBER || field->type == GAIT_VEC3 ||
                           (field->type == GAIT_BITS64 && place >= 128) || /* as in a task's memory */
                           (field->type == GAIT_ANCHOR && offset % sizeof(gait_anchor) < sizeof(gait_vec3));
    const double number = odd_number(choice);
    const uint64_t integer = field->type == GAIT_BOOLEAN ? choice % 2 : odd_integer(choice, size);
    uint8_t *value = state + field->offset + offset, old[8];
    memcpy(old, value, size);
    memcpy(value, is_number ? (const void *)&number : &integer, size);
    if (judge && !gait_is_state_sound(judge, (const void *)state, &(gait_error){""})) {
        memcpy(value, old, size);
    }
}

static void forge(player *self, gait_bytes *input) {
    const gait_table *table = state_table();
    const uint32_t shape = take_byte(input);
    uint8_t *state = malloc(table->defaults.count), *buffer = malloc(gait_largest_correction(stage_scripts->library));
    EXPECT(state && buffer);
    memcpy(state, past_state(self, shape % PAST_STATES), table->defaults.count);
    for (uint32_t left = shape / PAST_STATES % 32; left > 0 && input->size > 0; left--) {
        change_field(input, state, shape < UNJUDGED ? self->hero : NULL);
    }
    gait_bits bits = gait_begin_packet(buffer, gait_largest_correction(stage_scripts->library), GAIT_PACKET_CORRECTION);
    gait_put_count(&bits, (uint64_t)((const gait_state *)(void *)state)->tick & (2 * GAIT_LAST_TICK - 1));
    gait_put_signed(&bits, 0); /* the server's wait */
    gait_put_signed(&bits, 0); /* the client's lead */
    gait_put_count(&bits, self->forgeries_taken + 1);
    gait_put_state(&bits, table, table->defaults.items, state);
    gait_put_count(&bits, 0); /* states of evidence */
    gait_put_count(&bits, 0); /* the agreed tick */
    gait_put_events(&bits, &(gait_event_log){0});
    const uint64_t malformed = gait_client_counts_of(self->client).malformed;
    hear(self, gait_end_packet(&bits));
    self->forgeries_taken += gait_client_counts_of(self->client).malformed == malformed;
    free(buffer);
    free(state);
}

/* A real server corrects a client that started a little to one side. */
static void make_packet_seed(uint32_t choice) {
    seed made = {.data = {(uint8_t)choice, (uint8_t)choice}, .size = 2};
    player self = open_player(choice, choice);
    gait_world *world = open_stage(choice);
    hero_of(world)->state->position.y -= 5;
    gait_peer *peer = gait_peer_create(&(gait_peer_def){.character = hero_of(world)}, &last_error);
    EXPECT(peer);
    gait_bytes answer = {0};
    for (int tick = 0; tick < SEED_TICKS && made.size < sizeof made.data - LARGEST_PACKET; tick++) {
        put_number(&made, TICK_STEP, 1);
        gait_peer_receive(peer, play(&self));
        if (answer.size > 0) { /* a tick late, so that there is something to replay */
            put_number(&made, PACKET_STEP, 1);
            put_packet(&made, answer);
            hear(&self, answer);
        }
        EXPECT(gait_serve_tick(world, &peer, 1, &last_error));
        answer = gait_peer_send(peer);
    }
    EXPECT(gait_client_counts_of(self.client).corrections > 0);
    save_seed(&made);
    gait_peer_destroy(peer);
    gait_world_destroy(world);
    close_player(&self);
}

static void expect_forgeries_to_be_taken(void) {
    player self = open_player(0, 0);
    seed made = {.data = {PAST_STATES}, .size = 1};
    put_number(&made, key_of(gait_table_find(state_table(), "busy.amount")), 2);
    forge(&self, &(gait_bytes){made.data, made.size});
    EXPECT(gait_client_counts_of(self.client).corrections == 1); /* or the format of a correction has changed */
    close_player(&self);
}

static void make_forgery_seed(uint32_t choice) {
    seed made = {.data = {(uint8_t)choice, (uint8_t)choice}, .size = 2};
    for (uint32_t tick = 0; tick < 2 + choice % 4; tick++) {
        put_number(&made, TICK_STEP, 1);
    }
    put_number(&made, FORGERY_STEP, 1);
    put_number(&made, 1 + SEED_CHANGES * PAST_STATES, 1);
    for (uint64_t random = choice, i = 0; i < SEED_CHANGES; i++) {
        put_number(&made, (uint32_t)(gait_random(&random) * UINT32_MAX), 4);
    }
    save_seed(&made);
}

int LLVMFuzzerInitialize(int *argc, char ***argv) {
    (void)argc, (void)argv;
    load_stage("tests/fuzz/stage.lua");
    expect_forgeries_to_be_taken();
    for (uint32_t choice = 0; choice < STAGE_CHOICES; choice++) {
        make_forgery_seed(choice);
    }
    for (uint32_t choice = 0; choice < STAGE_CHOICES; choice += STAGE_PLACES) {
        make_packet_seed(choice);
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    gait_bytes input = {data, (uint32_t)size};
    const uint32_t choice = take_byte(&input);
    player self = open_player(choice, take_byte(&input));
    for (int steps = 0; input.size > 0 && steps < MOST_TICKS / 2; steps++) {
        const uint32_t step = take_byte(&input) % STEP_KINDS;
        if (step == PACKET_STEP) {
            hear(&self, take_packet(&input));
        } else if (step == TICK_STEP) {
            play(&self);
        } else {
            forge(&self, &input);
        }
    }
    for (int tick = 0; tick < CLOSING_TICKS; tick++) {
        play(&self);
    }
    close_player(&self);
    return 0;
}
