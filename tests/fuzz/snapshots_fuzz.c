/* Snapshots, into a receiver whose bodies are played back or steered under a character's feet.
 *
 * An input is a choice of physics, then steps. Few changes to a packet's bits leave its length right, so a step can
 * also code a full snapshot of any values. */
#include "adapters/ode/ode_physics.h"
#include "gait/math.h"
#include "net/snapshots/remote.h"
#include "net/snapshots/sender.h"
#include "stage.h"
#include "world/assemblies.h"

enum { PACKET_STEP, TICK_STEP, FORGERY_STEP, STEP_KINDS };
enum { ON_A_CRATE = 6, SEED_TICKS = 14, SEED_CHANGES = 3, FORGERY_SEEDS = 16, CHARACTERS = 3 };

static const gait_vec3 ON_THE_LIFT = {-600, 0, 25};

typedef struct observer {
    gait_world *world;
    gait_receiver *receiver;
    seed *made; /* or NULL */
} observer;

static gait_world *open_with_physics(bool has_dynamics) {
    gait_world *world = open_stage(ON_A_CRATE);
    gait_physics *physics = has_dynamics ? gait_ode_physics(NULL, &world->scene, -980, &last_error)
                                         : gait_kinematic_physics(NULL, stage_level, &last_error);
    EXPECT(physics && gait_world_set_physics(world, physics, &last_error));
    return world;
}

static observer open_observer(bool has_dynamics) {
    gait_world *world = open_with_physics(has_dynamics);
    const gait_receiver_def def = {NULL,      stage_level, stage_scripts->library, gait_default_snapshot_settings(),
                                   TICK_RATE, world};
    const observer self = {world, gait_receiver_create(&def, &last_error), NULL};
    EXPECT(self.receiver);
    return self;
}

static void close_observer(observer *self) {
    gait_receiver_destroy(self->receiver);
    gait_world_destroy(self->world);
}

static void look_at_replicas(const observer *self, bool is_smoothed) {
    int64_t tick;
    for (uint32_t i = 0; i < stage_level->bodies.count; i++) {
        gait_body_replica body;
        if (gait_remote_body(self->receiver, i, is_smoothed, &body, &tick)) {
            EXPECT(v3_is_finite(body.position) && isfinite(body.rotation.w));
        }
        EXPECT(v3_is_finite(gait_body_state(self->world, i).transform.position));
    }
    for (uint32_t i = 0; i < gait_body_chunk_count(stage_level) + CHARACTERS; i++) {
        EXPECT(gait_newest_snapshots(self->receiver, i).tier < GAIT_TIERS);
    }
    for (int32_t id = 1; id <= CHARACTERS; id++) {
        gait_character_replica other;
        if (gait_remote_character(self->receiver, id, is_smoothed, &other, &tick)) {
            EXPECT(gait_number_in(other.identity) == (uint32_t)id);
            EXPECT(v3_is_finite(other.position) && isfinite(other.yaw));
            EXPECT((uint32_t)other.mode < stage_scripts->library->mode_count);
            EXPECT((uint32_t)other.montage <= stage_scripts->library->montages.all.count);
        }
    }
}

static gait_bytes play(observer *self) {
    const gait_bytes acknowledgement = gait_receiver_tick(self->receiver, self->world->tick);
    gait_drive_remote_bodies(self->receiver, self->world);
    EXPECT(gait_world_step(self->world, &last_error));
    expect_sound(hero_of(self->world));
    look_at_replicas(self, false);
    look_at_replicas(self, true);
    return acknowledgement;
}

static void forge(observer *self, gait_bytes *input) {
    const uint32_t tick = take_byte(input), shape = take_byte(input);
    const gait_chunk_heading heading = {.index = shape % (gait_body_chunk_count(stage_level) + CHARACTERS),
                                        .tier = shape / 16 % (GAIT_TIERS + 1),
                                        .is_kept = true};
    const gait_item_chunk chunk = gait_chunk_at(stage_level, (uint32_t)heading.index);
    const int32_t *newest = gait_newest_snapshots(self->receiver, (uint32_t)heading.index).later;
    int32_t values[GAIT_MOST_CHUNK_VALUES] = {0};
    if (newest) {
        memcpy(values, newest, gait_chunk_values(chunk) * sizeof *values);
    }
    for (uint32_t left = take_byte(input) % 8; left > 0; left--) {
        const size_t place = take_byte(input) % gait_chunk_values(chunk);
        values[place] = (int32_t)take_number(input, 4);
    }
    uint8_t buffer[2 * GAIT_ROOM_FOR_CHUNK];
    gait_bits bits = gait_begin_packet(buffer, sizeof buffer, GAIT_PACKET_SNAPSHOT);
    gait_put_bits(&bits, tick, 16); /* the sequence */
    gait_put_count(&bits, tick < 208 ? tick : UINT64_C(1) << (tick - 207));
    gait_put_chunk(&bits, &GAIT_FRESH_CONTEXT,
                   &(gait_items){&chunk, values, gait_all_items(chunk), .heading = heading});
    gait_put_bits(&bits, 0, 1);
    EXPECT(gait_receiver_receive(self->receiver, gait_end_packet(&bits)));
}

static bool record_packet(void *context, gait_bytes packet) {
    const observer *self = context;
    put_number(self->made, PACKET_STEP, 1);
    put_packet(self->made, packet);
    return gait_receiver_receive(self->receiver, packet);
}

/* A real server's characters play among bodies that settle, and one rides the lift. A forgery follows. */
static void make_seed(gait_sync_mode sync_mode, bool has_dynamics) {
    seed made = {.data = {has_dynamics}, .size = 1};
    observer self = open_observer(has_dynamics);
    self.made = &made;
    gait_source source = {.world = open_with_physics(true), .settings = gait_default_snapshot_settings()};
    for (int tier = 0; tier < GAIT_TIERS; tier++) {
        source.settings.tiers[tier].sync_mode = sync_mode;
    }
    EXPECT(gait_world_spawn(source.world, &(gait_spawn_def){.position = ON_THE_LIFT}, &last_error));
    EXPECT(gait_source_capture(&source, &last_error));
    gait_sender *sender = gait_sender_create(&source, 0, &last_error);
    for (int tick = 0; tick < SEED_TICKS; tick++) {
        hero_of(source.world)->next_input = lively_input(sync_mode, tick);
        EXPECT(sender && gait_world_step(source.world, &last_error) && gait_source_capture(&source, &last_error));
        EXPECT(gait_sender_send(sender, record_packet, &self));
        put_number(&made, TICK_STEP, 1);
        (void)gait_sender_receive(sender, play(&self));
    }
    gait_character_replica rider;
    EXPECT(gait_remote_character(self.receiver, CHARACTERS, false, &rider, &(int64_t){0}) && rider.carrier);
    static const uint8_t FORGERY[] = {SEED_TICKS + 2, 0, 1, 1, 0, 1, 0, 0};
    put_number(&made, FORGERY_STEP, 1);
    put_bytes(&made, (gait_bytes){FORGERY, sizeof FORGERY});
    forge(&self, &(gait_bytes){FORGERY, sizeof FORGERY});
    EXPECT(gait_newest_snapshots(self.receiver, 0).later_tick == FORGERY[0]); /* or the format has changed */
    save_seed(&made);
    gait_sender_destroy(sender);
    gait_source_free(&source);
    gait_world_destroy(source.world);
    close_observer(&self);
}

static void make_forgery_seed(uint64_t random) {
    seed made = {.data = {(uint8_t)random}, .size = 1};
    for (uint32_t tick = 1; tick <= 2; tick++) {
        put_number(&made, FORGERY_STEP, 1);
        put_number(&made, tick, 1);
        put_number(&made, (uint32_t)(gait_random(&random) * 256), 1);
        put_number(&made, SEED_CHANGES, 1);
        for (int i = 0; i < SEED_CHANGES; i++) {
            put_number(&made, (uint32_t)(gait_random(&random) * (1 << 20)), 5); /* a place and a modest value */
        }
        put_number(&made, TICK_STEP, 1);
    }
    save_seed(&made);
}

int LLVMFuzzerInitialize(int *argc, char ***argv) {
    (void)argc, (void)argv;
    load_stage("tests/fuzz/stage.lua");
    for (gait_sync_mode mode = GAIT_SYNC_FULL_ONLY; mode <= GAIT_SYNC_ACKED_DELTA; mode++) {
        make_seed(mode, false);
        make_seed(mode, true);
    }
    for (uint64_t i = 0; i < FORGERY_SEEDS; i++) {
        make_forgery_seed(i);
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    gait_bytes input = {data, (uint32_t)size};
    observer self = open_observer(take_byte(&input) % 2);
    while (input.size > 0 && self.world->tick < MOST_TICKS / 2) {
        const uint32_t step = take_byte(&input) % STEP_KINDS;
        if (step == PACKET_STEP) {
            (void)gait_receiver_receive(self.receiver, take_packet(&input));
        } else if (step == TICK_STEP) {
            play(&self);
        } else {
            forge(&self, &input);
        }
    }
    play(&self);
    play(&self);
    close_observer(&self);
    return 0;
}
