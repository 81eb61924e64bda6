/* What a client sends, into a server's peer and sender: moves, and acknowledgements of snapshots.
 * An input is a choice of stage and of sync mode, then steps. An even byte is followed by a packet; an odd one ticks.
 */
#include "net/client.h"
#include "net/server.h"
#include "net/snapshots/receiver.h"
#include "net/snapshots/sender.h"
#include "stage.h"

enum { PACKET_STEP, TICK_STEP, SYNC_MODES = 3, SEED_TICKS = 16 };

typedef struct server {
    gait_world *world;
    gait_peer *peer;
    gait_source source;
    gait_sender *sender;
    gait_client *client; /* these two hear it, while a seed is made */
    gait_receiver *receiver;
} server;

static void open_server(server *self, uint32_t choice, uint32_t sync_mode) {
    *self = (server){.world = open_stage(choice)};
    self->source = (gait_source){.world = self->world, .settings = gait_default_snapshot_settings()};
    for (int tier = 0; tier < GAIT_TIERS; tier++) {
        self->source.settings.tiers[tier].sync_mode = (gait_sync_mode)(sync_mode % SYNC_MODES);
    }
    self->peer = gait_peer_create(&(gait_peer_def){.character = hero_of(self->world)}, &last_error);
    EXPECT(self->peer && gait_source_capture(&self->source, &last_error));
    self->sender = gait_sender_create(&self->source, hero_of(self->world)->actor.id, &last_error);
    EXPECT(self->sender);
}

static void close_server(server *self) {
    gait_sender_destroy(self->sender);
    gait_source_free(&self->source);
    gait_peer_destroy(self->peer);
    gait_world_destroy(self->world);
}

static void hear(server *self, gait_bytes packet) {
    if (!gait_sender_receive(self->sender, packet)) {
        gait_peer_receive(self->peer, packet);
    }
}

static bool send_snapshot(void *context, gait_bytes packet) {
    const server *self = context;
    EXPECT(packet.size > 0 && packet.size <= GAIT_LARGEST_SNAPSHOT_PACKET);
    EXPECT(!self->receiver || gait_receiver_receive(self->receiver, packet));
    return true;
}

static void serve(server *self) {
    const gait_character *hero = hero_of(self->world);
    EXPECT(gait_serve_tick(self->world, &self->peer, 1, &last_error));
    expect_sound(hero);
    EXPECT(hero->state->tick <= self->world->tick + (int64_t)(GAIT_MOST_LEAD * TICK_RATE));
    EXPECT(gait_source_capture(&self->source, &last_error) && gait_sender_send(self->sender, send_snapshot, self));
    EXPECT(v3_is_finite(gait_position_seen_by(self->sender, hero->state->tick, hero->actor.id + 1)));
    const gait_bytes answer = gait_peer_send(self->peer);
    EXPECT(!self->client || !answer.size || gait_client_receive(self->client, answer, &last_error));
}

static void record_packet(server *self, seed *made, gait_bytes packet) {
    if (packet.size > 0) {
        put_number(made, PACKET_STEP, 1);
        put_packet(made, packet);
        hear(self, packet);
    }
}

/* A real client plays. It starts a little to one side, so the server has to correct it. */
static void make_seed(uint32_t choice) {
    seed made = {.data = {(uint8_t)choice, (uint8_t)choice}, .size = 2};
    server self;
    open_server(&self, choice, choice);
    gait_world *world = open_stage(choice);
    gait_character *hero = hero_of(world);
    hero->state->position.y -= 5;
    self.client = gait_client_create(&(gait_client_def){.character = hero}, &last_error);
    self.receiver = gait_receiver_create(
        &(gait_receiver_def){NULL, stage_level, stage_scripts->library, self.source.settings, TICK_RATE}, &last_error);
    EXPECT(self.client && self.receiver);
    for (int tick = 0; tick < SEED_TICKS; tick++) {
        hero->next_input = lively_input(choice, tick);
        gait_client_prepare(self.client);
        EXPECT(gait_world_step(world, &last_error));
        gait_client_record(self.client);
        record_packet(&self, &made, gait_client_send(self.client));
        record_packet(&self, &made, gait_receiver_tick(self.receiver, hero->state->tick));
        put_number(&made, TICK_STEP, 1);
        serve(&self);
    }
    EXPECT(gait_peer_counts_of(self.peer).malformed == 0 && hero_of(self.world)->state->tick > SEED_TICKS / 2);
    save_seed(&made);
    gait_receiver_destroy(self.receiver);
    gait_client_destroy(self.client);
    gait_world_destroy(world);
    close_server(&self);
}

int LLVMFuzzerInitialize(int *argc, char ***argv) {
    (void)argc, (void)argv;
    load_stage("tests/fuzz/stage.lua");
    for (uint32_t choice = 0; choice < STAGE_CHOICES; choice += 2) {
        make_seed(choice + choice / STAGE_PLACES % 2);
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    gait_bytes input = {data, (uint32_t)size};
    server self;
    const uint32_t choice = take_byte(&input);
    open_server(&self, choice, take_byte(&input));
    while (input.size > 0 && self.world->tick < MOST_TICKS) {
        if (take_byte(&input) % 2 == PACKET_STEP) {
            hear(&self, take_packet(&input));
        } else {
            serve(&self);
        }
    }
    serve(&self);
    close_server(&self);
    return 0;
}
