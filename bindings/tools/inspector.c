/* Tells a function of the tools all that happens within a tick: native steps, gates, callbacks and scripts' lines. Of a
 * tick that runs more than once, it tells only of the first time. */
#include "tools/inspector.h"

#include <stdio.h>

#include "lua/tables.h"
#include "sim/callbacks.h"
#include "sim/host.h"
#include "sim/members.h"
#include "sim/simulation.h"
#include "sim/values.h"
#include "tools/world.h"

#define INSPECTOR_TYPE "gait.inspector"

enum { MOST_WORLDS = 2, MOST_ARGUMENTS = 8, LINE_CHARGE = 5 /* instructions, since the hook's own count restarts */ };

typedef struct inspector {
    gait_vm *tools;
    gait_scripts *scripts;
    uint32_t hosts[MOST_WORLDS]; /* a world, and its simulated server or 0 */
    int handler;                 /* registry references */
    int self;
    gait_actor *actor; /* that the handler is being told of, or NULL */
    gait_watcher outer_of_tools, outer_of_scripts;
    bool is_open, is_observing, is_listening, is_busy, watches_scenario;
} inspector;

static gait_value property_of(gait_actor *actor, gait_property property) {
    gait_sight sight = gait_character_sight(gait_actor_character(actor));
    sight.is_other = property == GAIT_PROPERTY_VELOCITY; /* so it is in the frame, also between callbacks */
    return gait_sight_property(&sight, property);
}

/* Pushes the handler and its first two arguments. */
static lua_State *begin_telling(inspector *self, const char *kind, gait_actor *actor) {
    lua_State *L = self->tools->L;
    if (self->is_busy || !lua_checkstack(L, MOST_ARGUMENTS + 2)) {
        return NULL;
    }
    self->actor = actor;
    lua_rawgeti(L, LUA_REGISTRYINDEX, self->handler);
    lua_pushstring(L, kind);
    lua_pushinteger(L, gait_actor_character(actor) ? property_of(actor, GAIT_PROPERTY_ID).integer
                                                   : gait_actor_id_of(actor));
    return L;
}

static lua_State *begin_if_new(inspector *self, const char *kind, gait_actor *actor) {
    return self->is_listening && !gait_actor_is_repeating(actor) ? begin_telling(self, kind, actor) : NULL;
}

/* No error can pass through a tick, so one in the handler ends the listening. */
static void tell(inspector *self, int further_arguments) {
    lua_State *L = self->tools->L;
    const gait_budget outer = gait_begin_budget(self->tools, INT64_MAX / 2, 0);
    self->is_busy = true;
    if (lua_pcall(L, 2 + further_arguments, 0, 0) != LUA_OK) {
        (void)fprintf(stderr, "gait: %s\n", lua_tostring(L, -1));
        (void)fflush(stderr);
        lua_pop(L, 1);
        self->is_listening = false;
    }
    self->is_busy = false;
    self->actor = NULL;
    gait_end_budget(self->tools, outer);
}

static void on_remark(void *context, gait_actor *actor, const gait_remark *remark) {
    static const char *const KINDS[] = {"step", "mode", "jump", "ability", "state"};
    lua_State *L = begin_if_new(context, KINDS[remark->kind], actor);
    if (L) {
        lua_pushstring(L, remark->name);
        lua_pushstring(L, remark->owner);
        lua_pushstring(L, remark->gate);
        lua_pushstring(L, remark->reason);
        tell(context, 4);
    }
}

static void around_call(void *context, const gait_call_site *site, void (*run)(void *job), void *job) {
    lua_State *L = begin_if_new(context, "call", site->actor);
    if (L) {
        lua_pushstring(L, gait_call_name(site->kind));
        lua_pushstring(L, site->title);
        tell(context, 2);
    }
    run(job);
    L = begin_if_new(context, "return", site->actor);
    if (L) {
        lua_pushboolean(L, site->call->verdict == GAIT_NO);
        lua_pushboolean(L, site->call->answer != 0);
        tell(context, 2);
    }
}

static bool is_designers(lua_State *L, int level, lua_Debug *frame) {
    return lua_getstack(L, level, frame) && lua_getinfo(L, "Sl", frame) && frame->source[0] == '@';
}

static int depth_of(lua_State *L) {
    lua_Debug frame;
    int depth = 0;
    for (int level = 0; lua_getstack(L, level, &frame); level++) {
        depth += is_designers(L, level, &frame);
    }
    return depth;
}

/* Lua reports no new line when a function returns into the middle of its caller's. */
static void on_hook(void *context, lua_State *running, lua_Debug *where) {
    inspector *self = context;
    const bool is_return = where->event != LUA_HOOKLINE, is_scenario = gait_vm_of(running) == self->tools;
    lua_Debug frame;
    if (self->is_busy || !is_designers(running, 0, &frame) || (is_return && !is_designers(running, 1, &frame))) {
        return;
    }
    const int depth = depth_of(running);
    lua_State *L = begin_if_new(self, is_return ? "back" : "line", is_scenario ? NULL : self->scripts->frame.actor);
    if (L) {
        lua_pushstring(L, frame.source + 1);
        lua_pushinteger(L, frame.currentline);
        lua_pushinteger(L, depth);
        tell(self, 3);
        gait_charge_later(is_scenario ? self->tools : NULL, LINE_CHARGE);
    }
}

static void on_text(void *context, const char *kind, const char *text) {
    inspector *self = context;
    lua_State *L = begin_telling(self, kind, self->scripts->frame.actor);
    if (L) {
        lua_pushstring(L, text);
        tell(self, 1);
    }
}

static void observe(const inspector *self, gait_observer observer) {
    for (const gait_host *host = self->tools->newest_host; host; host = host->older) {
        if (host->id == self->hosts[0] || host->id == self->hosts[1]) {
            gait_world_observe_calls(host->world, observer, NULL);
        }
    }
}

static inspector *check_inspector(lua_State *L) {
    inspector *self = luaL_checkudata(L, 1, INSPECTOR_TYPE);
    luaL_argcheck(L, self->is_open, 1, "is closed");
    return self;
}

/* Between ticks. While it does not listen, it hears only prints and errors, and ticks are as quick as ever. */
static int listen(lua_State *L) {
    inspector *self = check_inspector(L);
    const bool listens = self->is_observing = self->is_listening = lua_toboolean(L, 2);
    observe(self, listens ? (gait_observer){around_call, self, on_remark} : (gait_observer){0});
    gait_watch(self->tools, (gait_watcher){listens && self->watches_scenario ? on_hook : NULL, NULL, self});
    if (self->scripts->vm) {
        gait_watch(self->scripts->vm, (gait_watcher){listens ? on_hook : NULL, on_text, self});
    }
    return 0;
}

static int push_field(lua_State *L, const inspector *self, const char *name) {
    gait_error error;
    const gait_field *field = gait_find_field(self->scripts->report.state, name, "field", &error);
    if (!field || !gait_actor_character(self->actor)) {
        return field ? 0 : gait_return_error(L, &error);
    }
    const uint8_t *stored =
        (const uint8_t *)gait_character_sight(gait_actor_character(self->actor)).state + field->offset;
    lua_createtable(L, (int)field->length, 0);
    for (uint32_t i = 0; i == 0 || i < field->length; i++, stored += gait_type_size(field->type)) {
        const gait_anchor *anchor = (const void *)stored;
        if (field->type == GAIT_ANCHOR && anchor->is_set) {
            gait_push_vec3(L, anchor->local);
        } else if (field->type == GAIT_ANCHOR) {
            lua_pushnil(L);
        } else if (field->type == GAIT_ACTOR || field->type == GAIT_CHARACTER) {
            lua_pushinteger(L, field->type == GAIT_ACTOR ? *(const gait_actor_id *)stored : *(const int32_t *)stored);
        } else {
            gait_push_value(L, 0, field, stored);
        }
        if (field->length) {
            lua_rawseti(L, -2, i + 1);
        }
    }
    return 1;
}

/* A property or a field of the character that the handler is being told of. Outside it, this only checks the name. */
static int read_field(lua_State *L) {
    inspector *self = check_inspector(L);
    const char *name = luaL_checkstring(L, 2);
    gait_actor *actor = gait_actor_character(self->actor) ? self->actor : NULL;
    for (const gait_accessor *accessor = gait_character_accessors; accessor->name; accessor++) {
        if (!accessor->get && strcmp(accessor->name, name) == 0) {
            if (actor) {
                gait_push_plain(L, self->hosts[0], property_of(actor, accessor->property));
            }
            return actor != NULL;
        }
    }
    return push_field(L, self, name);
}

static gait_actor *check_actor(lua_State *L) {
    gait_actor *actor = check_inspector(L)->actor;
    luaL_argcheck(L, actor, 1, "is not telling of an actor");
    return actor;
}

/* Of the actor that the handler is being told of, in the world that is running it. */
static int read_state(lua_State *L) {
    gait_actor *actor = check_actor(L);
    gait_state_owner owner = {gait_actor_prop(actor), gait_actor_character(actor), NULL};
    owner.state = owner.character ? gait_character_sight(gait_actor_character(actor)).state : NULL;
    luaL_checkany(L, 2);
    gait_push_state(L, gait_find_host(L, check_inspector(L)->hosts[0]), owner, 2);
    return 1;
}

/* That actor's tick, whether it is a prop, and over a link the end that is running it. */
static int whereabouts(lua_State *L) {
    gait_actor *actor = check_actor(L);
    const inspector *self = check_inspector(L);
    gait_world *world = gait_actor_world(actor);
    const bool is_prop = !gait_actor_character(actor);
    lua_pushinteger(L, is_prop ? gait_world_tick(world) : property_of(actor, GAIT_PROPERTY_TICK).integer);
    lua_pushboolean(L, is_prop);
    if (!self->hosts[1] || world == gait_find_host(L, self->hosts[0])->world) {
        lua_pushnil(L);
    } else if (world == gait_find_host(L, self->hosts[1])->world) {
        lua_pushliteral(L, "the server");
    } else { /* a client's world has only its own character */
        lua_pushfstring(L, "the client of %s", gait_world_name_at(world, (gait_anchor){.owner = -1}));
    }
    return 3;
}

/* As a library's `report`, from within the handler. Whatever that runs may only look. */
static int ask(lua_State *L) {
    gait_scripts *scripts = check_inspector(L)->scripts;
    const char *question = luaL_checkstring(L, 2), *argument = lua_tostring(L, 3),
               *read_only = scripts->frame.read_only;
    luaL_argcheck(L, scripts->vm, 1, "has no scripts");
    const gait_budget outer = gait_begin_budget(scripts->vm, INT64_MAX / 2, 0);
    scripts->frame.read_only = "the console";
    const int results = gait_ask_loader(L, scripts, question, argument);
    scripts->frame.read_only = read_only;
    gait_end_budget(scripts->vm, outer);
    return results;
}

static int close_inspector(lua_State *L) {
    inspector *self = luaL_checkudata(L, 1, INSPECTOR_TYPE);
    if (self->is_open) {
        self->is_open = false;
        if (self->is_observing) {
            observe(self, (gait_observer){0});
        }
        gait_watch(self->tools, self->outer_of_tools);
        if (self->scripts->vm) {
            gait_watch(self->scripts->vm, self->outer_of_scripts);
        }
        luaL_unref(L, LUA_REGISTRYINDEX, self->handler);
        luaL_unref(L, LUA_REGISTRYINDEX, self->self);
    }
    return 0;
}

/* inspector(handler, world, server?, watches_scenario?). Close the later of two first, and each before its world. */
static int create(lua_State *L) {
    luaL_checktype(L, 1, LUA_TFUNCTION);
    const gait_host *host = gait_check_host(L, 2), *server = lua_isnoneornil(L, 3) ? NULL : gait_check_host(L, 3);
    const bool watches_scenario = lua_toboolean(L, 4);
    inspector *self = lua_newuserdatauv(L, sizeof *self, 0);
    *self = (inspector){gait_vm_of(L),
                        host->scripts,
                        {host->id, server ? server->id : 0},
                        .is_open = true,
                        .watches_scenario = watches_scenario};
    luaL_setmetatable(L, INSPECTOR_TYPE);
    lua_pushvalue(L, 1);
    self->handler = luaL_ref(L, LUA_REGISTRYINDEX);
    lua_pushvalue(L, -1);
    self->self = luaL_ref(L, LUA_REGISTRYINDEX);
    self->outer_of_tools = gait_watch(self->tools, (gait_watcher){0});
    if (host->scripts->vm) {
        self->outer_of_scripts = gait_watch(host->scripts->vm, (gait_watcher){NULL, on_text, self});
    }
    return 1;
}

void gait_open_inspector(lua_State *L) {
    static const luaL_Reg METHODS[] = {{"listen", listen},
                                       {"read", read_field},
                                       {"ask", ask},
                                       {"state", read_state},
                                       {"whereabouts", whereabouts},
                                       {"close", close_inspector},
                                       {"__close", close_inspector},
                                       {NULL, NULL}};
    gait_register_userdata(L, INSPECTOR_TYPE, METHODS);
    lua_pushcfunction(L, create);
    lua_setfield(L, -2, "inspector");
}
