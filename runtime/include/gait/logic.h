/* A character's tags, abilities, machines, events and timers. Changes work as those in gait/character.h do. */
#ifndef GAIT_LOGIC_H
#define GAIT_LOGIC_H

#include "gait/character.h"
#include "gait/definitions.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { GAIT_MAX_TAG_NODES = 256 }; /* on a character, with their parents */

/* Tags --------------------------------------------------------------------------------------------------------------*/

bool gait_character_has_tag(const gait_character *character, const char *tag);
/* These two fail for what is not a tag. */
bool gait_sight_has_tag(const gait_sight *sight, const char *tag, bool is_exact, bool *has, gait_error *error);
bool gait_sight_passes(const gait_sight *sight, const gait_tag_filter *filter, bool *passes, gait_error *error);
/* Fills `tags`, the mode's first, and returns their number. */
uint32_t gait_sight_tags(const gait_sight *sight, const char *tags[GAIT_MAX_TAG_NODES + 1]);
/* With `seconds` 0 the tag stays until removed. */
bool gait_character_add_tag(gait_character *character, const char *tag, double seconds, gait_error *error);
/* One count of a tag that was added. The second also tells whether there was one. */
bool gait_character_remove_tag(gait_character *character, const char *tag, gait_error *error);
bool gait_character_take_tag(gait_character *character, const char *tag, bool *was_there, gait_error *error);

/* Abilities, machines and trees -------------------------------------------------------------------------------------*/

typedef struct gait_ability_report {
    bool is_active;
    double cooldown_left; /* seconds */
} gait_ability_report;

/* When the ability is denied, the error gives the reason. */
bool gait_character_activate(gait_character *character, const char *ability, gait_error *error);
bool gait_character_end_ability(gait_character *character, const char *ability, bool *was_active, gait_error *error);
bool gait_character_ability(const gait_character *character, const char *ability, gait_ability_report *report,
                            gait_error *error);
/* Likewise when the machine denies it. */
bool gait_character_try_transition(gait_character *character, const char *machine, const char *state,
                                   gait_error *error);
const char *gait_sight_machine_state(const gait_sight *sight, const char *machine, gait_error *error);
/* Fills `names` with those of its tree's active states that have one, from the root down, and returns their number. */
uint32_t gait_sight_active_states(const gait_sight *sight, const char *names[GAIT_DEEPEST_TREE]);

/* Events ------------------------------------------------------------------------------------------------------------*/

/* An event for the host, and for the character's scripts. The payload is at most 1 KiB. */
bool gait_character_emit(gait_character *character, const char *name, const gait_entry *payload, uint32_t count,
                         gait_error *error);
/* The same, and for the character's state tree. */
bool gait_character_send(gait_character *character, const char *tag, const gait_entry *payload, uint32_t count,
                         gait_error *error);
/* These two take a payload that you wrote, which may nest. A `receiver` other than 0 is the number of another
 * character, who gets the event once all have ticked. */
bool gait_character_emit_bytes(gait_character *character, const char *name, gait_bytes payload, gait_error *error);
bool gait_character_send_bytes(gait_character *character, uint32_t receiver, const char *tag, gait_bytes payload,
                               gait_error *error);
/* It is sent an event of that name then. Setting it again replaces it, and 0 seconds only cancels it. */
bool gait_character_set_timer(gait_character *character, const char *name, double seconds, gait_error *error);

#ifdef __cplusplus
}
#endif

#endif
