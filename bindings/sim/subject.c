#include "sim/subject.h"

#include "sim/host.h"

static void push_reference(lua_State *L, gait_reference reference) {
    gait_boxed_character *boxed = gait_new_object(L, GAIT_LUA_CHARACTER, sizeof *boxed, reference.host ? 1 : 0);
    boxed->reference = reference;
}

gait_actor *gait_check_running(lua_State *L) {
    const gait_scripts *scripts = gait_vm_of(L)->scripts;
    if (!scripts || !scripts->frame.actor) {
        gait_raise_text(L, "a character can be used only inside a callback");
    }
    return scripts->frame.actor;
}

void gait_push_running_character(lua_State *L) {
    push_reference(L, (gait_reference){0});
}

void gait_push_character(lua_State *L, uint32_t host, int32_t number) {
    if (number == 0) {
        lua_pushnil(L);
    } else if (host) {
        lua_rawgeti(L, LUA_REGISTRYINDEX, gait_find_host(L, host)->objects);
        lua_rawgeti(L, -1, number);
        lua_remove(L, -2);
    } else {
        const bool is_running = gait_actor_id_of(gait_check_running(L)) == number;
        push_reference(L, (gait_reference){.id.number = is_running ? 0 : (uint32_t)number});
    }
}

void gait_push_new_hero(lua_State *L, uint32_t host, gait_character_id id) {
    push_reference(L, (gait_reference){host, id});
    lua_insert(L, -2);
    lua_setiuservalue(L, -2, 1);
}

bool gait_to_character_number(lua_State *L, int index, int32_t *number) {
    const gait_boxed_character *boxed = gait_test_object(L, index, GAIT_LUA_CHARACTER);
    if (boxed || lua_isnil(L, index)) {
        *number = boxed ? (int32_t)gait_character_id_of(gait_resolve(L, boxed->reference).sight.character).number : 0;
    }
    return boxed || lua_isnil(L, index);
}

static _Noreturn void raise_gone(lua_State *L) {
    gait_raise_text(L, "this character is gone: it was spawned after the state that was restored");
}

/* A scenario never gives a removed hero's number to another. */
const char *gait_name_of_reference(lua_State *L, gait_reference reference) {
    if (!reference.host) {
        const gait_sight sight = gait_resolve(L, reference).sight;
        return gait_sight_property(&sight, GAIT_PROPERTY_NAME).text;
    }
    const gait_world *world = gait_find_host(L, reference.host)->world;
    const gait_character_id present = gait_world_character_id(world, reference.id.number);
    const char *name = gait_world_name_at(world, (gait_anchor){.owner = -(int32_t)reference.id.number});
    if (!name || (present.number && present.generation != reference.id.generation)) {
        raise_gone(L);
    }
    return name;
}

static gait_subject resolve_hero(lua_State *L, gait_reference reference) {
    const gait_host *host = gait_find_host(L, reference.host);
    gait_character *hero = gait_world_character(host->world, reference.id);
    if (!hero) {
        gait_raise_text(L, "the character '%s' was removed", gait_name_of_reference(L, reference));
    }
    return (gait_subject){gait_character_sight(hero), hero, host->scripts, reference.host};
}

gait_subject gait_resolve_other(lua_State *L, gait_reference reference) {
    if (reference.host) {
        return resolve_hero(L, reference);
    }
    const gait_actor *running = gait_check_running(L);
    gait_scripts *scripts = gait_vm_of(L)->scripts;
    if (reference.id.number == 0) { /* in a prop's callback */
        return (gait_subject){scripts->frame.sight, NULL, scripts, 0};
    }
    const gait_sight other = gait_actor_sight_of(running, reference.id.number);
    if (!other.character) {
        raise_gone(L);
    }
    return (gait_subject){other, NULL, scripts, 0};
}

gait_world *gait_world_of(lua_State *L, uint32_t host) {
    return host ? gait_find_host(L, host)->world : gait_actor_world(gait_check_running(L));
}

void gait_require_writable(lua_State *L, const gait_subject *subject) {
    if (!subject->character) {
        gait_raise_text(
            L, "another character is read-only; it takes send, launch, add_impulse, teleport, ride and dismount");
    }
    if (!subject->host && subject->scripts->frame.read_only) {
        gait_raise_text(L, "%s may not write: it only looks, and returns its answer",
                        subject->scripts->frame.read_only);
    }
    if (!subject->host) {
        gait_prepare_to_write(subject->scripts);
    }
}

gait_actor *gait_running_actor(lua_State *L) {
    gait_scripts *scripts = gait_vm_of(L)->scripts;
    if (!scripts) {
        return NULL;
    }
    if (scripts->frame.read_only) {
        gait_raise_text(L, "%s may not write: it only looks, and returns its answer", scripts->frame.read_only);
    }
    gait_prepare_to_write(scripts);
    return scripts->frame.actor;
}

gait_character *gait_check_reader(lua_State *L, int index) {
    gait_character *character = gait_check_subject(L, index).character;
    if (!character) {
        gait_raise_text(L, "only a character itself can do this; of another, read the fields");
    }
    return character;
}

gait_character *gait_check_writer(lua_State *L) {
    gait_scripts *scripts = gait_scripts_running(L, gait_check_reference(L, 1));
    if (scripts && !scripts->frame.read_only) {
        gait_prepare_to_write(scripts);
        return scripts->frame.character;
    }
    const gait_subject subject = gait_check_subject(L, 1);
    gait_require_writable(L, &subject);
    return subject.character;
}

/* A script's error names its own line. */
void gait_raise_failure(lua_State *L, const gait_character *character, const gait_error *error) {
    if (gait_character_last_failure(character) == GAIT_CALLBACK_FAILED) {
        lua_pushstring(L, error->message);
        lua_error(L);
    }
    gait_raise(L, error);
}
