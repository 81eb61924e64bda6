#include "adapters/enet/screen.h"

#include <enet/enet.h>

_Static_assert((int)GAIT_NEW_PEER == (int)ENET_PROTOCOL_MAXIMUM_PEER_ID, "how ENet addresses a request to connect");

typedef struct command_rule {
    uint8_t size;
    uint8_t length_offset; /* of the length of the data that follows; 0 if none does */
    bool server_takes, client_takes;
} command_rule;

#define WITH_DATA(type) sizeof(type), offsetof(type, dataLength)

/* Nobody takes ENet's own disconnect, which anyone could forge. A server turns to reliable commands only for long
 * packets, once in 65,535 of them. */
static const command_rule RULES[ENET_PROTOCOL_COMMAND_MASK + 1] = {
    [ENET_PROTOCOL_COMMAND_ACKNOWLEDGE] = {sizeof(ENetProtocolAcknowledge), 0, true, true},
    [ENET_PROTOCOL_COMMAND_CONNECT] = {sizeof(ENetProtocolConnect), 0, true, false},
    [ENET_PROTOCOL_COMMAND_VERIFY_CONNECT] = {sizeof(ENetProtocolVerifyConnect), 0, false, true},
    [ENET_PROTOCOL_COMMAND_PING] = {sizeof(ENetProtocolPing), 0, true, true},
    [ENET_PROTOCOL_COMMAND_BANDWIDTH_LIMIT] = {sizeof(ENetProtocolBandwidthLimit), 0, true, true},
    [ENET_PROTOCOL_COMMAND_THROTTLE_CONFIGURE] = {sizeof(ENetProtocolThrottleConfigure), 0, true, true},
    [ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED] = {WITH_DATA(ENetProtocolSendUnsequenced), true, true},
    [ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE_FRAGMENT] = {WITH_DATA(ENetProtocolSendFragment), false, true},
    [ENET_PROTOCOL_COMMAND_SEND_FRAGMENT] = {WITH_DATA(ENetProtocolSendFragment), false, true},
};

static uint32_t big_endian_16(const uint8_t *bytes) {
    return (uint32_t)bytes[0] << 8 | bytes[1];
}

bool gait_screen_datagram(gait_bytes datagram, bool is_for_server, uint32_t *peer) {
    if (datagram.size < sizeof(ENetProtocolHeader) || datagram.size > ENET_HOST_DEFAULT_MTU) {
        return false;
    }
    const uint32_t header = big_endian_16(datagram.data);
    *peer = header & ENET_PROTOCOL_MAXIMUM_PEER_ID;
    size_t at = header & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME ? sizeof(ENetProtocolHeader)
                                                             : offsetof(ENetProtocolHeader, sentTime);
    int count = 0;
    for (; at < datagram.size && count < ENET_PROTOCOL_MAXIMUM_PACKET_COMMANDS; count++) {
        const int command = datagram.data[at] & ENET_PROTOCOL_COMMAND_MASK;
        const command_rule rule = RULES[command];
        if (!(is_for_server ? rule.server_takes : rule.client_takes) || at + rule.size > datagram.size ||
            (command == ENET_PROTOCOL_COMMAND_CONNECT) != (*peer == GAIT_NEW_PEER)) {
            return false;
        }
        at += rule.size + (rule.length_offset ? big_endian_16(datagram.data + at + rule.length_offset) : 0);
    }
    return count > 0 && at == datagram.size && !(header & ENET_PROTOCOL_HEADER_FLAG_COMPRESSED);
}
