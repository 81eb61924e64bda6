#include "movement/modifiers.h"

#include <string.h>

#include "core/slots.h"
#include "gait/base.h"

#define GAIT_DESCRIBED gait_modifier
static const gait_field FIELDS[] = {GAIT_MODIFIER_FIELDS(GAIT_DESCRIBE)};

uint32_t gait_declare_modifiers(gait_table *state) {
    const uint32_t offset =
        gait_table_add_struct(state, "modifiers", GAIT_STRUCT(gait_modifier, FIELDS), GAIT_MAX_MODIFIERS);
    gait_table_mark_slots(state, offset, sizeof(gait_modifier), offsetof(gait_state, modifier_count));
    return offset;
}

static gait_modifier *modifiers_of(const gait_character *character) {
    return (void *)(character->actor.block + character->library->modifiers_offset);
}

static void remove_at(gait_character *character, int index) {
    gait_remove_slot(modifiers_of(character), &character->state->modifier_count, index, sizeof(gait_modifier));
    gait_character_refresh(character);
}

bool gait_add_modifier(gait_character *character, gait_modifier modifier, gait_error *error) {
    const gait_field *field = &character->library->params.fields.items[modifier.param];
    if (!gait_can_be_modified(field)) {
        return gait_fail(error, "parameter '%s' cannot be modified: it is not a number or a boolean", field->name);
    }
    if (field->offset <= offsetof(gait_params, crouched_half_height)) {
        return gait_fail(error, "parameter '%s' cannot be modified: a larger capsule might not fit", field->name);
    }
    if (modifier.sets && field->low < field->high && (modifier.set < field->low || modifier.set > field->high)) {
        return gait_fail(error, "'set' for parameter '%s' must be from %.10g to %.10g, not %g", field->name, field->low,
                         field->high, modifier.set);
    }
    gait_modifier *modifiers = modifiers_of(character);
    int at = 0;
    while (at < character->state->modifier_count &&
           !(modifier.name && modifiers[at].name == modifier.name && modifiers[at].param == modifier.param)) {
        at++;
    }
    if (at == GAIT_MAX_MODIFIERS) {
        return gait_fail(error, "over the limit of %d modifiers at once; give one a name, and it replaces itself",
                         GAIT_MAX_MODIFIERS);
    }
    character->state->modifier_count += at == character->state->modifier_count;
    modifiers[at] = modifier;
    gait_character_refresh(character);
    return true;
}

bool gait_remove_modifiers(gait_character *character, gait_name name) {
    const int32_t count = character->state->modifier_count;
    for (int i = count - 1; i >= 0; i--) {
        if (modifiers_of(character)[i].name == name) {
            remove_at(character, i);
        }
    }
    return character->state->modifier_count < count;
}

void gait_age_modifiers(gait_character *character) {
    for (int i = character->state->modifier_count - 1; i >= 0; i--) {
        gait_modifier *modifier = &modifiers_of(character)[i];
        if (modifier->ticks_left > 0 && --modifier->ticks_left == 0) {
            remove_at(character, i);
        }
    }
}

static double modified_value(const gait_character *character, int32_t param, double base) {
    double sum = 0, product = 1;
    for (int i = 0; i < character->state->modifier_count; i++) {
        const gait_modifier *modifier = &modifiers_of(character)[i];
        if (modifier->param == param) {
            base = modifier->sets ? modifier->set : base;
            sum += modifier->add;
            product *= modifier->multiply;
        }
    }
    const gait_field *field = &character->library->params.fields.items[param];
    bool has_range = field->low < field->high;
    return gait_clamp((base + sum) * product, has_range ? field->low : -1e15, has_range ? field->high : 1e15);
}

const gait_params *gait_apply_modifiers(gait_character *character) {
    const gait_table *table = &character->library->params;
    memcpy(character->modified_params, character->base_params, table->defaults.count);
    for (int i = 0; i < character->state->modifier_count; i++) {
        int32_t param = modifiers_of(character)[i].param;
        const gait_field *field = &table->fields.items[param];
        const void *base = (const uint8_t *)character->base_params + field->offset;
        void *modified = (uint8_t *)character->modified_params + field->offset;
        if (field->type == GAIT_NUMBER) {
            *(double *)modified = modified_value(character, param, *(const double *)base);
        } else if (field->type == GAIT_INTEGER) {
            *(int64_t *)modified =
                (int64_t)floor(modified_value(character, param, (double)*(const int64_t *)base) + 0.5);
        } else {
            *(bool *)modified = modified_value(character, param, *(const bool *)base) > 0;
        }
    }
    return character->modified_params;
}
