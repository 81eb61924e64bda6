#include "world/mail.h"

enum { MOST_MAIL_ROUNDS = 8, MOST_LETTERS = 65536 };

static void empty_outbox(const gait_world *world, gait_actor *sender, bool is_last_round) {
    for (uint32_t index = 0; index < sender->outbox.records.count; index++) {
        const gait_event letter = gait_event_at(&sender->outbox, index);
        if (is_last_round || sender->outbox.records.count > MOST_LETTERS) {
            gait_actor_fail(sender, "characters keep sending '%s' to each other within one tick", letter.name);
            break;
        }
        gait_actor *receiver = world->rosters[letter.tick >> 32]->items[(uint32_t)letter.tick - 1];
        if (!*receiver->is_gone) {
            receiver->letter_count++;
            gait_deliver(receiver, letter.name, letter.payload);
        }
    }
    gait_keep_first_events(&sender->outbox, 0);
}

/* In the order of the senders' kinds and ids. What a receiver sends on hearing one is delivered in a later round. */
bool gait_deliver_mail(gait_world *world) {
    const bool had_mail = world->has_mail;
    for (int round = 0; world->has_mail; round++) {
        world->has_mail = false;
        for (gait_actor *sender = NULL; (sender = gait_next_actor(world, sender));) {
            empty_outbox(world, sender, round == MOST_MAIL_ROUNDS);
        }
        for (gait_actor *actor = NULL; (actor = gait_next_actor(world, actor));) {
            if (!*actor->is_gone && (*actor->tick <= world->tick || world->is_stage)) {
                gait_scene_seek(&world->scene, *actor->tick);
                gait_finish_actor(actor);
            }
        }
        world->is_published = false;
    }
    return had_mail;
}

void gait_world_post(gait_actor *sender, const gait_actor *receiver, const char *tag, gait_bytes payload) {
    const int64_t address = (int64_t)receiver->roster->index << 32 | receiver->id;
    sender->roster->home->world->has_mail = true;
    if (!gait_log_event(sender->allocator, &sender->outbox, (gait_event){address, tag, payload})) {
        gait_actor_fail(sender, "out of memory for events");
    }
}
