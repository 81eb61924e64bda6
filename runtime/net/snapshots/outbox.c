#include "net/snapshots/outbox.h"

enum { CHECKSUM_AND_END = 6 }; /* bytes */

static void begin_packet(gait_outbox *outbox, int64_t tick) {
    outbox->bits = gait_begin_packet(outbox->packet, sizeof outbox->packet, GAIT_PACKET_SNAPSHOT);
    outbox->so_far = GAIT_FRESH_CONTEXT;
    gait_put_bits(&outbox->bits, outbox->sequence, 16);
    gait_put_count(&outbox->bits, (uint64_t)tick);
}

bool gait_outbox_flush(gait_outbox *outbox) {
    if (!outbox->bits.data) {
        return true;
    }
    gait_put_bits(&outbox->bits, 0, 1);
    const gait_bytes packet = gait_end_packet(&outbox->bits);
    outbox->bits.data = NULL;
    outbox->sequence++;
    outbox->flushed_bytes += packet.size;
    return outbox->sink(outbox->context, packet);
}

/* A chunk that spills over is taken back, and written again in the next packet. */
uint64_t gait_outbox_add(gait_outbox *outbox, int64_t tick, const gait_items *items) {
    gait_bits *bits = &outbox->bits;
    for (int attempt = 0; attempt < 2; attempt++) {
        if (!bits->data) {
            begin_packet(outbox, tick);
        }
        const size_t start = bits->position;
        outbox->put_chunk(bits, &outbox->so_far, items);
        if (bits->position / 8 + CHECKSUM_AND_END <= GAIT_LARGEST_SNAPSHOT_PACKET) {
            return bits->position - start;
        }
        bits->position = start;
        bits->data[start / 8] &= (uint8_t)((1U << start % 8) - 1);
        if (!gait_outbox_flush(outbox)) {
            break;
        }
    }
    return 0;
}

void gait_outbox_acknowledge(gait_outbox *outbox, uint16_t newest, uint32_t received) {
    const uint16_t behind = (uint16_t)(outbox->sequence - 1 - newest);
    for (uint64_t back = 0; back < 32 && behind + back < GAIT_PACKETS_REMEMBERED; back++) {
        const uint64_t sequence = outbox->sequence - 1 - behind - back;
        if (received >> back & 1) {
            outbox->arrivals[sequence % GAIT_PACKETS_REMEMBERED] = sequence;
            outbox->newest_arrival = sequence > outbox->newest_arrival ? sequence : outbox->newest_arrival;
        }
    }
}
