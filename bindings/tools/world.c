#include "tools/world.h"

#include <inttypes.h>
#include <stdio.h>

#include "files/level.h"
#include "files/level_tables.h"
#include "host/library.h"
#include "lua/tables.h"
#include "sim/history.h"
#include "sim/simulation.h"
#include "sim/values.h"
#include "tools/bodies.h"
#include "tools/profile.h"

typedef struct boxed_saved {
    gait_lua_tag tag;
    uint32_t host;
    gait_controller *controllers; /* after the state, in the same userdata */
    uint64_t state[];
} boxed_saved;

/* In Lua instructions, so that an endless loop around a slow call still ends soon. */
static void charge_per_character(lua_State *L, const gait_host *host) {
    gait_charge(L, 50 * (int64_t)gait_world_highest_number(host->world));
}

static int create(lua_State *L) {
    gait_vm *vm = gait_vm_of(L);
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_settop(L, 1);
    lua_getfield(L, 1, "level");
    lua_getfield(L, 1, "library");
    lua_getfield(L, 1, "body_channel");
    gait_scripts *scripts = gait_check_library(L, 3);
    gait_world_def def = {.level = gait_check_level(L, 2),
                          .library = scripts->library,
                          .body_channel = lua_tostring(L, 4),
                          .tick_rate = (int32_t)gait_get_integer(L, 1, "tick_rate", 60),
                          .seed = (uint64_t)gait_get_integer(L, 1, "seed", 1),
                          .threads = (uint32_t)gait_get_integer(L, 1, "threads", 1)};
    gait_error error;
    if (lua_getfield(L, 1, "prop_params") != LUA_TNIL &&
        !(def.prop_params = gait_read_params(L, -1, scripts, &error))) {
        return gait_return_error(L, &error);
    }
    lua_setfield(L, 1, "prop_block"); /* keeps it until the world has its copy */
    if (lua_getfield(L, 1, "prop_overrides") == LUA_TTABLE) {
        def.prop_overrides = gait_check_prop_overrides(L, lua_gettop(L), &def.prop_override_count);
        lua_setfield(L, 1, "override_block"); /* likewise */
    }
    lua_settop(L, 4);
    gait_host *host = gait_new_object(L, GAIT_LUA_WORLD, sizeof *host, 0);
    *host = (gait_host){.tag = host->tag,
                        .id = ++vm->host_count,
                        .older = vm->newest_host,
                        .scripts = scripts,
                        .dt = 1.0 / def.tick_rate};
    host->checks_rollback = gait_get_flag(L, 1, "check_rollback", false);
    host->world = gait_scripts_allow_threads(scripts, def.threads, &error) ? gait_world_create(&def, &error) : NULL;
    host->smoother = host->world ? gait_smoother_create(host->world, &error) : NULL;
    if (!host->smoother) {
        gait_world_destroy(host->world);
        host->world = NULL;
        return gait_return_error(L, &error);
    }
    vm->newest_host = host;
    lua_getfield(L, 1, "profiler");
    lua_newtable(L);
    const char *const kept[] = {"level", "library", "body_channel", "world", "profiler"};
    for (int i = 0; i < (int)GAIT_COUNT_OF(kept); i++) {
        lua_pushvalue(L, 2 + i);
        lua_setfield(L, -2, kept[i]);
    }
    host->objects = luaL_ref(L, LUA_REGISTRYINDEX);
    const gait_observer observer = gait_opt_profiler(L, 6);
    lua_settop(L, 5);
    const gait_fields params = scripts->report.params;
    const void *usual_gravity =
        (const uint8_t *)params.defaults + gait_find_field(params, "gravity_z", "parameter", NULL)->offset;
    const double gravity_z = gait_get_number(L, 1, "gravity_z", *(const double *)usual_gravity);
    if (!gait_world_observe_calls(host->world, observer, &error) ||
        !gait_choose_physics(host->world, gait_get_text(L, 1, "physics"), gravity_z, &error)) {
        return gait_return_error(L, &error);
    }
    return 1;
}

static int close_world(lua_State *L) {
    gait_host *host = gait_check_object(L, 1, GAIT_LUA_WORLD);
    if (!host->world) {
        return 0;
    }
    for (gait_host *other = gait_vm_of(L)->newest_host; other; other = other->older) {
        if (other->connection && (other == host || other->id == host->client_host)) { /* it needs both worlds */
            gait_connection_destroy(other->connection);
            other->connection = NULL;
        }
    }
    for (gait_host **link = &gait_vm_of(L)->newest_host; *link; link = &(*link)->older) {
        if (*link == host) {
            *link = host->older;
            break;
        }
    }
    gait_smoother_destroy(host->smoother);
    gait_world_destroy(host->world);
    host->world = NULL;
    gait_free(NULL, host->controllers.items);
    gait_free(NULL, host->inputs.items);
    luaL_unref(L, LUA_REGISTRYINDEX, host->objects);
    return 0;
}

static gait_character_def read_spawn(lua_State *L) {
    gait_character_def def = {.name = gait_get_text(L, 2, "name"),
                              .yaw = gait_get_number(L, 2, "yaw", 0),
                              .mode = gait_get_text(L, 2, "mode"),
                              .tree = gait_get_text(L, 2, "tree"),
                              .extras = {.takes_new_number = true, .up = gait_get_vec3(L, 2, "up")}};
    lua_getfield(L, 2, "at");
    def.position = gait_check_position(L, lua_gettop(L));
    if (lua_getfield(L, 2, "velocity") != LUA_TNIL) {
        def.velocity = gait_check_velocity(L, lua_gettop(L));
    }
    return def;
}

static int spawn(lua_State *L) {
    gait_host *host = gait_check_host(L, 1);
    luaL_checktype(L, 2, LUA_TTABLE);
    const uint32_t count = gait_world_highest_number(host->world);
    gait_charge(L, count / 64); /* on one spot, each meets all the others */
    gait_character_def def = read_spawn(L);
    gait_error error;
    lua_getfield(L, 2, "params");
    def.extras.param_block = gait_read_params(L, -1, host->scripts, &error);
    const bool ok =
        def.extras.param_block &&
        ((GAIT_RESERVE(NULL, host->controllers, count + 1) && GAIT_RESERVE(NULL, host->inputs, count + 1)) ||
         gait_fail_memory(&error));
    const gait_character_id id = ok ? gait_world_add_character(host->world, &def, &error) : (gait_character_id){0};
    if (!id.number) {
        return gait_return_error(L, &error);
    }
    host->controllers.items[id.number - 1] = (gait_controller){.yaw = def.yaw};
    lua_rawgeti(L, LUA_REGISTRYINDEX, host->objects);
    lua_getfield(L, 2, "methods");
    gait_push_new_hero(L, host->id, id);
    lua_pushvalue(L, -1);
    lua_rawseti(L, -3, id.number);
    return 1;
}

static int remove_character(lua_State *L) {
    const gait_host *host = gait_check_host(L, 1);
    gait_character *character = gait_check_reader(L, 2);
    luaL_argcheck(L, gait_character_world(character) == host->world, 2, "is of another world");
    const gait_character_id id = gait_character_id_of(character);
    gait_connection_leave(host->connection, id);
    gait_world_remove_character(host->world, id);
    return 0;
}

bool gait_host_step(gait_host *host, gait_error *error) {
    gait_world *world = host->world;
    gait_connection *connection = host->connection;
    if (!gait_smoother_before_step(host->smoother, error)) {
        return false;
    }
    const uint32_t count = gait_world_highest_number(world);
    for (uint32_t i = 0; i < count; i++) {
        host->inputs.items[i] = gait_controller_sample(&host->controllers.items[i], host->dt);
    }
    gait_world_set_inputs(world, host->inputs.items, count);
    const bool ok = connection ? gait_connection_step(connection, host->checks_rollback, error)
                               : (host->checks_rollback ? gait_world_step_checked : gait_world_step)(world, error);
    gait_smoother_after_step(host->smoother, connection);
    for (uint32_t i = 0; i < count; i++) {
        host->controllers.items[i].yaw += gait_character_status(gait_numbered_character(world, i + 1)).base_turn;
    }
    if (gait_world_warning(world) && !host->has_warned) { /* once: a loop would repeat it every tick */
        (void)fprintf(stderr, "warning: %s\n", gait_world_warning(world));
        (void)fflush(stderr);
        host->has_warned = true;
    }
    return ok;
}

static int step(lua_State *L) {
    gait_host *host = gait_check_host(L, 1);
    gait_budget *budget = &gait_vm_of(L)->budget;
    gait_error error;
    for (lua_Integer left = luaL_checkinteger(L, 2); left > 0; left--) {
        budget->left += budget->per_tick;
        if (!gait_host_step(host, &error)) {
            return gait_return_error(L, &error);
        }
    }
    lua_pushboolean(L, true);
    return 1;
}

static int tick(lua_State *L) {
    lua_pushinteger(L, gait_world_tick(gait_check_host(L, 1)->world));
    return 1;
}

static int hash(lua_State *L) {
    charge_per_character(L, gait_check_host(L, 1));
    char text[17];
    (void)snprintf(text, sizeof text, "%016" PRIx64, gait_world_hash(gait_check_host(L, 1)->world));
    lua_pushstring(L, text);
    return 1;
}

static int save(lua_State *L) {
    gait_host *host = gait_check_host(L, 1);
    charge_per_character(L, host);
    const size_t size = gait_world_saved_size(host->world), count = gait_world_highest_number(host->world);
    boxed_saved *saved = gait_new_object(L, GAIT_LUA_SAVED, sizeof *saved + size + count * sizeof(gait_controller), 0);
    saved->host = host->id;
    saved->controllers = (void *)((uint8_t *)saved->state + size);
    gait_world_save(host->world, (void *)saved->state);
    for (size_t i = 0; i < count; i++) {
        saved->controllers[i] = host->controllers.items[i];
    }
    return 1;
}

static int restore(lua_State *L) {
    gait_host *host = gait_check_host(L, 1);
    const boxed_saved *saved = gait_test_object(L, 2, GAIT_LUA_SAVED);
    gait_error error;
    if (!saved || saved->host != host->id) {
        gait_fail(&error, "restore takes what this scenario's save returned");
        return gait_return_error(L, &error);
    }
    if (!gait_world_restore(host->world, (const void *)saved->state, &error)) {
        return gait_return_error(L, &error);
    }
    for (uint32_t i = 0; i < gait_world_highest_number(host->world); i++) {
        host->controllers.items[i] = saved->controllers[i];
    }
    gait_world_take_events(host->world, NULL, NULL);
    lua_pushboolean(L, true);
    return 1;
}

/* Appends to the list on top of the stack. Argument 1 is the world. */
static void add_event(void *context, gait_character_id id, const gait_event *event) {
    lua_State *L = context;
    lua_createtable(L, 0, 4);
    gait_host *host = gait_check_host(L, 1);
    gait_set_integer(L, "character", event->prop ? event->prop : id.number);
    gait_set_text(L, "name", event->name);
    gait_set_integer(L, "tick", event->tick);
    host->keeps_gone_props = true;
    gait_push_payload(L, host->id, event->payload);
    host->keeps_gone_props = false;
    lua_setfield(L, -2, "payload");
    lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
}

static int take_events(lua_State *L) {
    gait_world *world = gait_check_host(L, 1)->world;
    lua_newtable(L);
    gait_world_take_events(world, add_event, L);
    return 1;
}

/* Anchors become their points and characters their names; an unset one is the value at the index `unset`. */
static void push_plain_value(lua_State *L, const gait_host *host, const gait_field *field, const void *stored,
                             int unset) {
    const gait_anchor *anchor = stored;
    const int32_t *id = stored;
    if (field->type == GAIT_ANCHOR && anchor->is_set) {
        gait_push_vec3(L, gait_world_anchor_point(host->world, *anchor));
    } else if (field->type == GAIT_CHARACTER && *id > 0 && (uint32_t)*id <= gait_world_highest_number(host->world)) {
        lua_pushstring(L, gait_world_name_at(host->world, (gait_anchor){.owner = -*id}));
    } else if (field->type == GAIT_ACTOR) {
        gait_push_actor(L, host->id, *(const gait_actor_id *)stored);
        if (lua_isnil(L, -1)) {
            lua_pushvalue(L, unset);
        } else {
            luaL_tolstring(L, -1, NULL);
        }
        lua_remove(L, -2);
    } else if (field->type == GAIT_ANCHOR || field->type == GAIT_CHARACTER) {
        lua_pushvalue(L, unset);
    } else {
        gait_push_value(L, host->id, field, stored);
    }
}

static void push_plain_field(lua_State *L, const gait_host *host, const gait_field *field, const uint8_t *block,
                             int unset) {
    if (!field->length) {
        push_plain_value(L, host, field, block + field->offset, unset);
        return;
    }
    lua_newtable(L);
    for (uint32_t i = 0; i < field->length; i++) {
        push_plain_value(L, host, field, block + field->offset + i * gait_type_size(field->type), unset);
        lua_rawseti(L, -2, i + 1);
    }
}

static void add_state(lua_State *L, const gait_host *host, const gait_scope *scope, gait_state_owner owner, int unset) {
    for (uint32_t i = 0; scope && i < scope->members.count; i++) {
        if (!scope->members.items[i].is_param) {
            luaL_getsubtable(L, -1, scope->name);
            if (scope->members.items[i].is_history) {
                gait_push_history_summary(L, owner.character, &scope->members.items[i]);
            } else {
                push_plain_field(L, host, &scope->members.items[i].field, owner.state, unset);
            }
            lua_setfield(L, -2, scope->members.items[i].name);
            lua_pop(L, 1);
        }
    }
}

void gait_push_state(lua_State *L, const gait_host *host, gait_state_owner owner, int unset) {
    lua_newtable(L);
    if (owner.prop) {
        owner.state = gait_prop_blocks_of(owner.prop).state;
        add_state(L, host, gait_find_prop_scope(host->scripts, gait_prop_status(owner.prop).kind), owner, unset);
    }
    for (uint32_t i = 0; !owner.prop && i < host->scripts->scopes.count; i++) {
        add_state(L, host, host->scripts->scopes.items[i], owner, unset);
    }
}

/* state_of(actor, unset?) */
static int state_of(lua_State *L) {
    gait_host *host = gait_check_host(L, 1);
    const gait_boxed_prop *boxed = gait_test_object(L, 2, GAIT_LUA_PROP);
    gait_state_owner owner = {.prop = boxed ? gait_resolve_prop(L, boxed->reference).prop : NULL};
    if (!owner.prop) {
        const gait_subject subject = gait_check_subject(L, 2);
        owner.character = subject.character;
        owner.state = subject.sight.state;
    }
    if (lua_isnoneornil(L, 3)) {
        lua_settop(L, 2);
        lua_pushboolean(L, false);
    }
    gait_push_state(L, host, owner, 3);
    return 1;
}

/* props({ name, kind, only_changed }) */
static int list_props(lua_State *L) {
    gait_host *host = gait_check_host(L, 1);
    host->viewer = 0;
    gait_push_found_props(L, host->id,
                          (gait_prop_filter){gait_get_text(L, 2, "name"), gait_get_text(L, 2, "kind"),
                                             gait_get_flag(L, 2, "only_changed", false)});
    return 1;
}

static int prop_with_id(lua_State *L) {
    gait_host *host = gait_check_host(L, 1);
    const lua_Integer id = luaL_checkinteger(L, 2);
    luaL_argcheck(L, id > GAIT_MAX_CHARACTERS, 2, "is no prop's id");
    host->viewer = 0;
    gait_push_actor(L, host->id, id);
    return 1;
}

static int prop_warnings(lua_State *L) {
    const gait_world *world = gait_check_host(L, 1)->world;
    lua_newtable(L);
    for (uint32_t i = 0; gait_world_prop_warning(world, i); i++) {
        lua_pushstring(L, gait_world_prop_warning(world, i));
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

/* add_prop(kind, options) */
static int add_prop(lua_State *L) {
    const gait_host *host = gait_check_host(L, 1);
    const gait_prop_def def = gait_check_prop_def(L, 2, host->scripts, (gait_prop_def){0});
    gait_error error;
    const gait_actor_id id = gait_world_add_prop(host->world, &def, &error);
    gait_check_outcome(L, id != 0, &error);
    gait_push_actor(L, host->id, id);
    return 1;
}

/* set_event_lister(function(id, name)), for a prop's `events`. */
static int set_event_lister(lua_State *L) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, gait_check_host(L, 1)->objects);
    lua_pushvalue(L, 2);
    lua_setfield(L, -2, "list_events");
    return 0;
}

void gait_open_world(lua_State *L) {
    static const luaL_Reg METHODS[] = {{"spawn", spawn},
                                       {"remove", remove_character},
                                       {"step", step},
                                       {"tick", tick},
                                       {"hash", hash},
                                       {"save", save},
                                       {"restore", restore},
                                       {"take_events", take_events},
                                       {"state_of", state_of},
                                       {"props", list_props},
                                       {"prop", prop_with_id},
                                       {"add_prop", add_prop},
                                       {"prop_warnings", prop_warnings},
                                       {"set_event_lister", set_event_lister},
                                       {"bodies", gait_list_bodies},
                                       {"close", close_world},
                                       {"__gc", close_world},
                                       {NULL, NULL}};
    gait_define_class(L, GAIT_LUA_WORLD, "world", METHODS);
    gait_define_type(L, GAIT_LUA_SAVED, "saved state", &(luaL_Reg){NULL, NULL}, 0);
    lua_pushcfunction(L, create);
    lua_setfield(L, -2, "world");
}
