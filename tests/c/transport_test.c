/* The UDP transport: seals, the handshake and bad input, on loopback sockets that each test opens. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>
#include <sodium.h>

#include "adapters/enet/caller.h"
#include "adapters/enet/listener.h"
#include "gait/system.h"
#include "net/protocol.h"

enum { LONG_PACKET = 9000 };

#define PATIENCE 5.0 /* seconds */
#define TEXT(literal) ((gait_bytes){(const uint8_t *)(literal), sizeof(literal) - 1})

static const gait_bytes MOVE = {(const uint8_t *)"a move", 6};

typedef struct rig {
    gait_endpoint_def def;
    gait_listener *listener;
    gait_caller caller;
    gait_error error;
    uint32_t slot;
    uint32_t news[GAIT_NEWS_TIMED_OUT + 1]; /* how many of each kind */
    gait_bytes received;                    /* by the caller, in the last turn */
} rig;

static gait_shared_key key_from(gait_bytes secret) {
    gait_shared_key key;
    gait_error error;
    assert_true(gait_derive_key(secret, &key, &error));
    return key;
}

static void listen_on_loopback(rig *test, double timeout) {
    *test = (rig){.def = {.host = "127.0.0.1",
                          .key = key_from(TEXT("a secret of some length")),
                          .terms = {GAIT_PROTOCOL_VERSION, 1, 2, 3},
                          .timeout = timeout,
                          .largest_packet = LONG_PACKET}};
    test->listener = gait_listen(&test->def, 2, &test->error);
    assert_non_null(test->listener);
    test->def.port = gait_listener_address(test->listener).port;
}

static void serve_for(rig *test, double seconds) {
    const double deadline = gait_clock_seconds() + seconds;
    for (gait_news news; (news = gait_listener_next(test->listener, deadline)).kind != GAIT_NEWS_NONE;) {
        test->news[news.kind]++;
        if (news.kind == GAIT_NEWS_REQUEST) {
            test->slot = news.slot;
            gait_listener_answer(test->listener, news.slot, 0);
        } else if (news.kind == GAIT_NEWS_PACKET) {
            assert_int_equal(news.packet.size, MOVE.size);
            assert_memory_equal(news.packet.data, MOVE.data, MOVE.size);
        }
    }
}

static bool take_turns(rig *test) {
    serve_for(test, 0.002);
    return gait_caller_receive(&test->caller, 0, &test->received, &test->error);
}

#define AWAIT(step, condition)                                                                                         \
    for (const double limit = gait_clock_seconds() + PATIENCE; !(condition); (step)) {                                 \
        assert_true(gait_clock_seconds() < limit);                                                                     \
    }

static bool call(rig *test) {
    assert_true(gait_caller_open(&test->caller, &test->def, 0, &test->error));
    AWAIT(take_turns(test), test->caller.is_admitted || test->caller.has_ended)
    return test->caller.is_admitted;
}

static void join(rig *test) {
    listen_on_loopback(test, PATIENCE);
    assert_true(call(test));
}

static void close_rig(rig *test) {
    gait_caller_close(&test->caller);
    gait_listener_close(test->listener);
}

static gait_wire_counts dropped(const rig *test) {
    return gait_listener_counts_of(test->listener).dropped;
}

static void assert_still_plays(rig *test) {
    const uint32_t before = test->news[GAIT_NEWS_PACKET];
    AWAIT((gait_caller_send(&test->caller, MOVE), take_turns(test)), test->news[GAIT_NEWS_PACKET] > before)
    assert_int_equal(test->news[GAIT_NEWS_LEFT] + test->news[GAIT_NEWS_TIMED_OUT], 0);
}

static void send_datagram(const rig *test, ENetSocket from, const void *bytes, size_t size) {
    const ENetAddress to = gait_listener_address(test->listener);
    assert_int_equal(enet_socket_send(from, &to, &(ENetBuffer){.data = (void *)bytes, .dataLength = size}, 1), size);
}

static ENetSocket open_stranger(void) {
    const ENetSocket stranger = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    ENetAddress address = {0};
    assert_int_equal(enet_address_set_host_ip(&address, "127.0.0.1"), 0);
    assert_int_equal(enet_socket_bind(stranger, &address), 0);
    return stranger;
}

static void a_seal_opens_once_and_only_at_the_other_end(void **state) {
    (void)state;
    const gait_shared_key key = key_from(TEXT("a secret of some length")),
                          other = key_from(TEXT("another long secret"));
    const gait_nonces nonces = {{1}, {2}};
    gait_seal client = gait_begin_seal(&key, &nonces, false), server = gait_begin_seal(&key, &nonces, true);
    gait_seal wrong[] = {client, gait_begin_seal(&other, &nonces, true),
                         gait_begin_seal(&key, &(gait_nonces){{9}, {2}}, true),
                         gait_begin_seal(&key, &(gait_nonces){{1}, {9}}, true)};
    uint8_t sealed[6 + GAIT_SEAL_OVERHEAD], opened[6];
    gait_seal_message(&client, MOVE, sealed);
    for (size_t i = 0; i < GAIT_COUNT_OF(wrong); i++) {
        assert_int_equal(gait_open_message(&wrong[i], GAIT_BODY(sealed), opened), GAIT_FORGED);
    }
    for (uint32_t bit = 0; bit < 8 * sizeof sealed; bit++) {
        assert_int_equal(gait_open_message(&server, (gait_bytes){sealed, bit / 8}, opened), GAIT_FORGED);
        sealed[bit / 8] ^= 1 << bit % 8;
        assert_int_equal(gait_open_message(&server, GAIT_BODY(sealed), opened), GAIT_FORGED);
        sealed[bit / 8] ^= 1 << bit % 8;
    }
    assert_int_equal(gait_open_message(&server, GAIT_BODY(sealed), opened), GAIT_OPENED);
    assert_memory_equal(opened, MOVE.data, MOVE.size);
    assert_int_equal(gait_open_message(&server, GAIT_BODY(sealed), opened), GAIT_REPLAYED);
}

static void messages_may_be_overtaken_within_the_window(void **state) {
    (void)state;
    const gait_shared_key key = {0};
    gait_seal client = gait_begin_seal(&key, &(gait_nonces){0}, false),
              server = gait_begin_seal(&key, &(gait_nonces){0}, true);
    uint8_t sealed[2 * GAIT_REPLAY_WINDOW][6 + GAIT_SEAL_OVERHEAD], opened[6];
    for (int i = 0; i < 2 * GAIT_REPLAY_WINDOW; i++) {
        gait_seal_message(&client, MOVE, sealed[i]);
    }
    for (int i = 2 * GAIT_REPLAY_WINDOW - 1; i >= 0; i--) {
        assert_int_equal(gait_open_message(&server, GAIT_BODY(sealed[i]), opened),
                         i >= GAIT_REPLAY_WINDOW ? GAIT_OPENED : GAIT_REPLAYED);
        assert_int_equal(gait_open_message(&server, GAIT_BODY(sealed[i]), opened), GAIT_REPLAYED);
    }
}

static void packets_go_both_ways_and_a_long_one_in_fragments(void **state) {
    (void)state;
    rig test;
    join(&test);
    assert_still_plays(&test);
    static uint8_t correction[LONG_PACKET];
    randombytes_buf(correction, sizeof correction);
    gait_listener_send(test.listener, test.slot, GAIT_BODY(correction));
    AWAIT(take_turns(&test), test.received.size > 0)
    assert_int_equal(test.received.size, sizeof correction);
    assert_memory_equal(test.received.data, correction, sizeof correction);
    gait_caller_close(&test.caller);
    AWAIT(serve_for(&test, 0.002), test.news[GAIT_NEWS_LEFT] == 1)
    close_rig(&test);
}

static void a_refusal_names_every_difference(void **state) {
    (void)state;
    rig test;
    listen_on_loopback(&test, PATIENCE);
    test.def.terms.level = test.def.terms.scripts = 9;
    assert_false(call(&test));
    assert_non_null(strstr(test.error.message, "the level differs; the scripts differ"));
    gait_caller_close(&test.caller);
    test.def.terms.version = 999;
    assert_false(call(&test));
    assert_non_null(strstr(test.error.message, "the protocol version differs"));
    assert_non_null(strstr(test.error.message, "999 here"));
    assert_int_equal(test.news[GAIT_NEWS_REQUEST], 0);
    close_rig(&test);
}

static void replayed_forged_and_oversized_messages_are_counted(void **state) {
    (void)state;
    rig test;
    join(&test);
    gait_line *line = test.caller.wire.lines;
    uint8_t message[7] = {GAIT_MESSAGE_GAME}, sealed[sizeof message + GAIT_SEAL_OVERHEAD];
    memcpy(message + 1, MOVE.data, MOVE.size);
    gait_seal_message(&line->seal, GAIT_BODY(message), sealed);
    gait_send_plain(line, GAIT_MESSAGE_SEALED, GAIT_BODY(sealed));
    gait_send_plain(line, GAIT_MESSAGE_SEALED, GAIT_BODY(sealed));
    sealed[0] ^= 0x40;
    gait_send_plain(line, GAIT_MESSAGE_SEALED, GAIT_BODY(sealed));
    gait_send_plain(line, GAIT_MESSAGE_GAME, MOVE);
    gait_send_plain(line, GAIT_MESSAGE_GOODBYE, MOVE);
    gait_send_plain(line, GAIT_MESSAGE_SEALED, MOVE);
    static const uint8_t OVERSIZED[GAIT_LARGEST_MOVES_PACKET + 1];
    gait_caller_send(&test.caller, GAIT_BODY(OVERSIZED));
    AWAIT(take_turns(&test), dropped(&test).malformed == 2)
    assert_int_equal(test.news[GAIT_NEWS_PACKET], 1);
    assert_int_equal(dropped(&test).replayed, 1);
    assert_int_equal(dropped(&test).unauthenticated, 3);
    assert_still_plays(&test);
    close_rig(&test);
}

static void enet_never_sees_what_it_would_have_to_keep(void **state) {
    (void)state;
    rig test;
    join(&test);
    ENetPeer *peer = test.caller.wire.lines->peer;
    const uint8_t high = (uint8_t)(peer->outgoingSessionID << 4), low = (uint8_t)peer->outgoingPeerID;
    const uint8_t out_of_order[] = {high, low, ENET_PROTOCOL_COMMAND_SEND_RELIABLE, 0, 0, 9, 0, 0};
    const uint8_t fragment[2 + sizeof(ENetProtocolSendFragment)] = {high, low, ENET_PROTOCOL_COMMAND_SEND_FRAGMENT};
    const uint8_t disconnect[2 + sizeof(ENetProtocolDisconnect)] = {high, low, ENET_PROTOCOL_COMMAND_DISCONNECT};
    send_datagram(&test, test.caller.wire.host->socket, out_of_order, sizeof out_of_order);
    send_datagram(&test, test.caller.wire.host->socket, fragment, sizeof fragment);
    send_datagram(&test, test.caller.wire.host->socket, disconnect, sizeof disconnect);
    AWAIT(take_turns(&test), dropped(&test).malformed == 3)
    assert_still_plays(&test);
    close_rig(&test);
}

static void random_datagrams_of_any_size_are_counted(void **state) {
    (void)state;
    rig test;
    join(&test);
    const ENetSocket stranger = open_stranger();
    static uint8_t noise[LONG_PACKET];
    uint64_t sent = 0;
    for (size_t size = 1; size < sizeof noise; size += 1 + size / 40) {
        randombytes_buf_deterministic(noise, size, (const uint8_t[randombytes_SEEDBYTES]){(uint8_t)sent});
        send_datagram(&test, sent++ % 2 ? stranger : test.caller.wire.host->socket, noise, size);
        AWAIT(serve_for(&test, 0), dropped(&test).malformed + dropped(&test).unauthenticated == sent)
    }
    assert_still_plays(&test);
    enet_socket_destroy(stranger);
    close_rig(&test);
}

static void a_flood_is_cut_short_and_others_still_join(void **state) {
    (void)state;
    enum { FLOOD = 2000 };
    rig test;
    join(&test);
    for (int i = 0; i < FLOOD; i++) {
        gait_caller_send(&test.caller, MOVE);
        serve_for(&test, 0);
    }
    assert_true(dropped(&test).flooded > FLOOD / 2);
    assert_true(test.news[GAIT_NEWS_PACKET] < FLOOD / 2);
    rig other = {.def = test.def, .listener = test.listener};
    assert_true(call(&other));
    assert_still_plays(&other);
    gait_caller_close(&other.caller);
    close_rig(&test);
}

static void what_a_stall_held_up_is_no_flood(void **state) {
    (void)state;
    enum { HELD_UP = 2 * 100 }; /* two seconds of an honest client's datagrams */
    rig test;
    join(&test);
    for (int i = 0; i < HELD_UP; i++) {
        gait_caller_send(&test.caller, MOVE);
    }
    AWAIT(serve_for(&test, 0), test.news[GAIT_NEWS_PACKET] + dropped(&test).flooded >= HELD_UP)
    assert_int_equal(dropped(&test).flooded, 0);
    assert_int_equal(test.news[GAIT_NEWS_PACKET], HELD_UP);
    close_rig(&test);
}

static void unfinished_handshakes_give_their_slots_back(void **state) {
    (void)state;
    rig test;
    listen_on_loopback(&test, 0.3);
    const ENetSocket stranger = open_stranger();
    const uint32_t slot_count = gait_listener_slot_count(test.listener);
    for (uint32_t i = 0; i < slot_count; i++) {
        uint8_t request[2 + sizeof(ENetProtocolConnect)] = {0x0F, 0xFF, ENET_PROTOCOL_COMMAND_CONNECT};
        request[2 + offsetof(ENetProtocolConnect, channelCount) + 3] = 1;
        request[2 + offsetof(ENetProtocolConnect, connectID)] = (uint8_t)i;
        send_datagram(&test, stranger, request, sizeof request);
    }
    AWAIT(serve_for(&test, 0.01), gait_listener_counts_of(test.listener).unfinished == slot_count)
    assert_true(call(&test));
    enet_socket_destroy(stranger);
    close_rig(&test);
}

static void silence_ends_a_connection_at_either_end(void **state) {
    (void)state;
    rig test;
    listen_on_loopback(&test, 0.3);
    assert_true(call(&test));
    AWAIT(serve_for(&test, 0.01), test.news[GAIT_NEWS_TIMED_OUT] == 1)
    gait_caller_close(&test.caller);
    assert_true(gait_caller_open(&test.caller, &test.def, 0, &test.error));
    AWAIT(gait_caller_receive(&test.caller, gait_clock_seconds() + 0.01, &test.received, &test.error),
          test.caller.has_ended)
    assert_non_null(strstr(test.error.message, "does not answer"));
    close_rig(&test);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_seal_opens_once_and_only_at_the_other_end),
        cmocka_unit_test(messages_may_be_overtaken_within_the_window),
        cmocka_unit_test(packets_go_both_ways_and_a_long_one_in_fragments),
        cmocka_unit_test(a_refusal_names_every_difference),
        cmocka_unit_test(replayed_forged_and_oversized_messages_are_counted),
        cmocka_unit_test(enet_never_sees_what_it_would_have_to_keep),
        cmocka_unit_test(random_datagrams_of_any_size_are_counted),
        cmocka_unit_test(a_flood_is_cut_short_and_others_still_join),
        cmocka_unit_test(what_a_stall_held_up_is_no_flood),
        cmocka_unit_test(unfinished_handshakes_give_their_slots_back),
        cmocka_unit_test(silence_ends_a_connection_at_either_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
