/* What two clients send, into a server where they stand close together: moves, and acknowledgements of snapshots.
 *
 * An input is a choice of stage and of sync mode, then steps, whose first byte also says which client it is. Few
 * changes to a packet's bits leave its ticks near the server's, so a step can also code moves that are early or late.
 */
#include "net/client.h"
#include "net/link.h"
#include "net/server.h"
#include "stage.h"

enum { PACKET_STEP, TICK_STEP, MOVES_STEP, STEP_KINDS };
enum { CLIENTS = 2, SYNC_MODES = 3, SEED_TICKS = 16, REWIND_TICKS = TICK_RATE / 2 };

static const gait_link_conditions SEED_LINK = {.rtt_ms = 70};

/* A real client, while a seed is made. */
typedef struct player {
    const gait_world *clock;
    gait_world *world;
    gait_net_client *client;
    gait_link up, down;
} player;

typedef struct server {
    gait_world *world;
    gait_net_def def;
    gait_net_server *net;
    player *players; /* or NULL */
} server;

static double seconds_in(const gait_world *world) {
    return (double)world->tick / TICK_RATE;
}

static gait_character_id id_of(const gait_world *world, uint32_t client) {
    return gait_world_character_id(world, client + 1);
}

static void send_down(void *context, gait_character_id id, gait_bytes packet) {
    const server *self = context;
    gait_bits bits;
    const gait_packet_kind kind = gait_open_packet(packet, &bits);
    EXPECT(kind != 0 && id.number <= CLIENTS);
    EXPECT(kind != GAIT_PACKET_SNAPSHOT || packet.size <= GAIT_LARGEST_SNAPSHOT_PACKET);
    EXPECT(!self->players ||
           gait_link_send(&self->players[id.number - 1].down, &SEED_LINK, seconds_in(self->world), packet));
}

static void open_server(server *self, uint32_t choice, uint32_t sync_mode) {
    *self = (server){.world = open_stage(choice), .def = gait_default_net_def()};
    add_companion(self->world);
    for (int tier = 0; tier < GAIT_TIERS; tier++) {
        self->def.tiers[tier].sync_mode = (gait_sync_mode)(sync_mode % SYNC_MODES);
    }
    self->def.send = send_down;
    self->def.context = self;
    self->net = gait_net_server_create(self->world, &self->def, &last_error);
    for (uint32_t i = 0; i < CLIENTS; i++) {
        EXPECT(self->net && gait_net_server_add_client(self->net, id_of(self->world, i), &last_error));
    }
}

static void close_server(server *self) {
    gait_net_server_destroy(self->net);
    gait_world_destroy(self->world);
}

static void serve(server *self) {
    const gait_peer_counts before = gait_net_server_counts(self->net);
    const int64_t tick = self->world->tick + 1;
    EXPECT(gait_net_server_step(self->net, &last_error));
    const gait_peer_counts after = gait_net_server_counts(self->net);
    EXPECT(after.rewinds - before.rewinds <= 1 && after.replayed - before.replayed <= REWIND_TICKS);
    EXPECT(gait_net_server_final_tick(self->net) >= tick - REWIND_TICKS);
    for (uint32_t i = 0; i < self->world->characters.count; i++) {
        const gait_character *character = gait_character_at(self->world, i);
        expect_sound(character);
        EXPECT(character->state->tick == tick);
        gait_vec3 seen;
        EXPECT(i == 0 ||
               (gait_net_server_position_seen(self->net, id_of(self->world, 0), id_of(self->world, i), &seen) &&
                v3_is_finite(seen)));
    }
    gait_world_take_events(self->world, NULL, NULL);
}

static void forge_moves(server *self, uint32_t client, gait_bytes *input) {
    const int64_t first_tick = self->world->tick + (int8_t)take_byte(input);
    const uint32_t shape = take_byte(input), style = take_byte(input);
    gait_moves moves = {.correction = shape % 8, .first_tick = first_tick > 0 ? first_tick : 0, .count = shape / 8};
    moves.foresight = take_byte(input);
    for (uint32_t i = 0; i < moves.count; i++) {
        moves.inputs[i] = lively_input(style, moves.first_tick + i);
    }
    uint8_t buffer[GAIT_LARGEST_MOVES_PACKET];
    gait_net_server_receive(self->net, id_of(self->world, client), gait_write_moves(&moves, buffer));
}

static void take_step(server *self, gait_bytes *input) {
    const uint32_t step = take_byte(input), client = step / STEP_KINDS % CLIENTS;
    if (step % STEP_KINDS == PACKET_STEP) {
        gait_net_server_receive(self->net, id_of(self->world, client), take_packet(input));
    } else if (step % STEP_KINDS == TICK_STEP) {
        serve(self);
    } else {
        forge_moves(self, client, input);
    }
}

/* Seeds -------------------------------------------------------------------------------------------------------------*/

static void send_up(void *context, gait_character_id id, gait_bytes packet) {
    (void)id;
    player *own = context;
    EXPECT(gait_link_send(&own->up, &SEED_LINK, seconds_in(own->clock), packet));
}

static void open_player(server *self, uint32_t client, uint32_t choice) {
    player *own = &self->players[client];
    *own = (player){.clock = self->world, .world = open_stage(choice)};
    gait_world_remove_character(own->world, id_of(own->world, 1));
    gait_net_def def = self->def;
    def.send = send_up;
    def.context = own;
    own->client = gait_net_client_create(own->world, id_of(own->world, 0), &def, &last_error);
    EXPECT(own->client);
}

static void close_player(player *own) {
    gait_link_free(&own->up);
    gait_link_free(&own->down);
    gait_net_client_destroy(own->client);
    gait_world_destroy(own->world);
}

static void play_and_record(server *self, uint32_t client, uint32_t style, seed *made) {
    player *own = &self->players[client];
    for (gait_bytes packet; (packet = gait_link_receive(&own->down, seconds_in(self->world))).size > 0;) {
        EXPECT(gait_net_client_receive(own->client, packet, &last_error));
    }
    hero_of(own->world)->next_input = lively_input(style, own->world->tick);
    EXPECT(gait_net_client_step(own->client, &last_error));
    for (gait_bytes packet; (packet = gait_link_receive(&own->up, seconds_in(self->world))).size > 0;) {
        put_number(made, PACKET_STEP + STEP_KINDS * client, 1);
        put_packet(made, packet);
        gait_net_server_receive(self->net, id_of(self->world, client), packet);
    }
}

/* Real clients join and play. Their first moves are late, so the server rewinds. */
static void make_packet_seed(uint32_t choice) {
    seed made = {.data = {(uint8_t)choice, (uint8_t)choice}, .size = 2};
    server self;
    player players[CLIENTS];
    open_server(&self, choice, choice);
    self.players = players;
    for (uint32_t i = 0; i < CLIENTS; i++) {
        open_player(&self, i, choice);
    }
    for (int tick = 0; tick < SEED_TICKS; tick++) {
        for (uint32_t i = 0; i < CLIENTS; i++) {
            play_and_record(&self, i, choice + i, &made);
        }
        put_number(&made, TICK_STEP, 1);
        serve(&self);
    }
    const gait_peer_counts counts = gait_net_server_counts(self.net);
    EXPECT(counts.malformed == 0 && counts.rewinds > 0);
    save_seed(&made);
    for (uint32_t i = 0; i < CLIENTS; i++) {
        EXPECT(gait_net_client_counts(players[i].client).malformed == 0 &&
               players[i].client->prediction.neighbors.count > 0);
        close_player(&players[i]);
    }
    close_server(&self);
}

/* A client is silent until the server has given up on its first moves, and then sends them all. */
static void make_late_seed(uint32_t choice) {
    seed made = {.data = {(uint8_t)choice, (uint8_t)choice}, .size = 2};
    for (int tick = 0; tick < REWIND_TICKS + 2; tick++) {
        put_number(&made, TICK_STEP, 1);
    }
    const uint8_t moves[] = {MOVES_STEP, (uint8_t)-REWIND_TICKS, 1 + 8 * 31, (uint8_t)choice, 10, TICK_STEP};
    put_bytes(&made, (gait_bytes){moves, sizeof moves});
    server self;
    open_server(&self, choice, choice);
    for (gait_bytes steps = {made.data + 2, made.size - 2}; steps.size > 0;) {
        take_step(&self, &steps);
    }
    EXPECT(gait_net_server_counts(self.net).replayed == REWIND_TICKS);
    save_seed(&made);
    close_server(&self);
}

int LLVMFuzzerInitialize(int *argc, char ***argv) {
    (void)argc, (void)argv;
    load_stage("tests/fuzz/stage.lua");
    for (uint32_t choice = 0; choice < STAGE_CHOICES; choice += 2) {
        make_packet_seed(choice + choice / STAGE_PLACES % 2);
    }
    for (uint32_t choice = 0; choice < STAGE_CHOICES; choice += STAGE_PLACES + 1) {
        make_late_seed(choice);
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    gait_bytes input = {data, (uint32_t)size};
    server self;
    const uint32_t choice = take_byte(&input);
    open_server(&self, choice, take_byte(&input));
    while (input.size > 0 && self.world->tick + (int64_t)gait_net_server_counts(self.net).replayed < MOST_TICKS) {
        take_step(&self, &input);
    }
    serve(&self);
    close_server(&self);
    return 0;
}
