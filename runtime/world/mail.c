#include "world/mail.h"

#include "logic/tree.h"
#include "world/tick.h"

enum { MOST_MAIL_ROUNDS = 8, MOST_LETTERS = 65536 };

/* In the order of the senders' ids. What a receiver sends on hearing one is delivered in a later round. */
bool gait_deliver_mail(gait_world *world) {
    const bool had_mail = world->has_mail;
    for (int round = 0; world->has_mail; round++) {
        world->has_mail = false;
        for (uint32_t i = 0; i < world->characters.count; i++) {
            gait_character *sender = world->characters.items[i];
            for (uint32_t index = 0; index < sender->outbox.records.count; index++) {
                gait_event letter = gait_event_at(&sender->outbox, index);
                if (round == MOST_MAIL_ROUNDS || sender->outbox.records.count > MOST_LETTERS) {
                    gait_actor_fail(&sender->actor, "characters keep sending '%s' to each other within one tick",
                                    letter.name);
                    break;
                }
                gait_send_event(&world->characters.items[letter.tick - 1]->actor, letter.name, letter.payload);
            }
            gait_keep_first_events(&sender->outbox, 0);
        }
        for (uint32_t i = 0; i < world->characters.count; i++) {
            if (!gait_is_vacated(world->characters.items[i])) {
                gait_world_focus(world->characters.items[i]);
                gait_finish_changes(world->characters.items[i]);
            }
        }
        world->is_published = false;
    }
    return had_mail;
}

void gait_world_post(gait_character *sender, int32_t receiver, const char *tag, gait_bytes payload) {
    sender->world->has_mail = true;
    if (!gait_log_event(sender->actor.allocator, &sender->outbox, (gait_event){receiver, tag, payload})) {
        gait_actor_fail(&sender->actor, "out of memory for events");
    }
}
