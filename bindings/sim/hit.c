#include "sim/hit.h"

#include "lua/tables.h"
#include "sim/host.h"
#include "sim/line.h"
#include "sim/values.h"

typedef struct boxed_hit {
    gait_lua_tag tag;
    uint32_t host;
    gait_vec3 point, normal, surface_normal;
    gait_anchor anchor;
    double distance;
    bool is_walkable;
} boxed_hit;

typedef struct boxed_anchor {
    gait_lua_tag tag;
    uint32_t host;
    gait_anchor anchor;
} boxed_anchor;

typedef enum member {
    POINT,
    NAME,
    VELOCITY,
    MASS,
    SURFACE,
    DATA,
    PROP,
    LENGTH, /* these three in the order of gait_line_field */
    CLOSED,
    ALONG,
    NORMAL,
    SURFACE_NORMAL,
    DISTANCE,
    WALKABLE,
    ANCHOR,
    CHARACTER,
    CENTER,
    FROM,
    TO
} member;

/* An anchor has those up to "along". */
static const char *const MEMBER_NAMES[] = {
    "point",  "name",           "velocity", "mass",     "surface", "data",      "prop",   "length", "closed", "along",
    "normal", "surface_normal", "distance", "walkable", "anchor",  "character", "center", "from",   "to"};

void gait_push_hit(lua_State *L, uint32_t host, const gait_surface_hit *hit) {
    if (!hit->found) {
        lua_pushnil(L);
        return;
    }
    boxed_hit *boxed = gait_new_plain_object(L, GAIT_LUA_HIT, sizeof *boxed);
    *boxed = (boxed_hit){boxed->tag,         host,          hit->point,   hit->normal, hit->detail.surface_normal,
                         hit->detail.anchor, hit->distance, hit->walkable};
}

void gait_push_anchor(lua_State *L, uint32_t host, gait_anchor anchor) {
    if (!anchor.is_set) {
        lua_pushnil(L);
        return;
    }
    boxed_anchor *boxed = gait_new_plain_object(L, GAIT_LUA_ANCHOR, sizeof *boxed);
    *boxed = (boxed_anchor){boxed->tag, host, anchor};
}

bool gait_to_anchor(lua_State *L, int index, gait_anchor *anchor) {
    const boxed_anchor *boxed = gait_test_object(L, index, GAIT_LUA_ANCHOR);
    const boxed_hit *hit = gait_test_object(L, index, GAIT_LUA_HIT);
    gait_vec3 point;
    if (boxed || hit) {
        *anchor = boxed ? boxed->anchor : hit->anchor;
    } else if (lua_isnil(L, index)) {
        *anchor = (gait_anchor){0};
    } else if (gait_read_vec3(L, index, &point, &(gait_error){""})) {
        *anchor = (gait_anchor){point, 0, 1};
    } else {
        return false;
    }
    return true;
}

uint32_t gait_check_anchored(lua_State *L, int index, gait_anchor *anchor) {
    const boxed_hit *hit = gait_test_object(L, index, GAIT_LUA_HIT);
    const boxed_anchor *boxed = hit ? NULL : gait_check_object(L, index, GAIT_LUA_ANCHOR);
    *anchor = hit ? hit->anchor : boxed->anchor;
    return hit ? hit->host : boxed->host;
}

static int has_tag(lua_State *L) {
    const boxed_hit *boxed = gait_check_object(L, 1, GAIT_LUA_HIT);
    const gait_names tags = gait_world_solid(gait_world_of(L, boxed->host), boxed->anchor.owner).tags;
    lua_pushboolean(L, gait_tags_include(tags, gait_check_text(L, 2)));
    return 1;
}

/* Pushes a method and returns -1, or returns the member. */
static int look_up(lua_State *L, const char *where) {
    lua_pushvalue(L, 2);
    int type = lua_rawget(L, lua_upvalueindex(1));
    if (type == LUA_TNIL) {
        gait_raise_no_field(L, 2, lua_upvalueindex(1), where);
    }
    return type == LUA_TFUNCTION ? -1 : (int)lua_tointeger(L, -1);
}

static void push_solid_point(lua_State *L, const boxed_hit *hit, member wanted) {
    const gait_world *world = gait_world_of(L, hit->host);
    const gait_solid_report solid = gait_world_solid(world, hit->anchor.owner);
    if (solid.chunk && (wanted == CENTER || solid.is_line)) {
        const gait_vec3 local = wanted == CENTER ? box_center(solid.bounds) : solid.line[wanted == TO];
        gait_push_vec3(L, gait_world_anchor_point(world, (gait_anchor){local, hit->anchor.owner, 1}));
    } else {
        lua_pushnil(L);
    }
}

static void push_surface(lua_State *L, gait_surface_def surface) {
    lua_createtable(L, 0, 4);
    gait_set_number(L, "friction", surface.friction);
    gait_set_number(L, "speed", surface.speed);
    gait_set_vec3(L, "conveyor", surface.conveyor);
    gait_set_number(L, "bounce", surface.bounce);
}

static void push_of_solid(lua_State *L, uint32_t host, gait_anchor anchor, member wanted) {
    const gait_world *world = gait_world_of(L, host);
    const gait_solid_report solid = gait_world_solid(world, anchor.owner);
    if (wanted == NAME) {
        lua_pushstring(L, gait_world_name_at(world, anchor));
    } else if (wanted == VELOCITY) {
        gait_push_vec3(L, gait_world_anchor_velocity(world, anchor));
    } else if (wanted == SURFACE) {
        push_surface(L, gait_world_surface_at(world, anchor));
    } else if (wanted == DATA) {
        gait_push_data(L, host, anchor.owner);
    } else if (wanted == PROP) {
        gait_push_actor(L, host, solid.prop);
    } else if (wanted >= LENGTH) {
        gait_push_of_line(L, world, anchor, (gait_line_field)(wanted - LENGTH));
    } else if (solid.body) {
        lua_pushnumber(L, gait_level_body(gait_world_level(world), solid.body - 1).traits.mass);
    } else {
        lua_pushnil(L);
    }
}

/* For a hit or an anchor. */
static int add_impulse(lua_State *L) {
    gait_anchor anchor;
    if (gait_check_anchored(L, 1, &anchor)) {
        gait_raise_text(L, "in a scenario, push a body through s:assembly");
    }
    gait_charge(L, 100);
    gait_error error;
    return gait_check_outcome(L, gait_actor_push_body(gait_running_actor(L), anchor, gait_check_vec3(L, 2), &error),
                              &error);
}

static int get_of_hit(lua_State *L) {
    const boxed_hit *hit = lua_touserdata(L, 1);
    const int wanted = look_up(L, "a hit");
    if (wanted == POINT || wanted == NORMAL || wanted == SURFACE_NORMAL) {
        gait_push_vec3(L, wanted == POINT ? hit->point : wanted == NORMAL ? hit->normal : hit->surface_normal);
    } else if (wanted == DISTANCE) {
        lua_pushnumber(L, hit->distance);
    } else if (wanted == WALKABLE) {
        lua_pushboolean(L, hit->is_walkable);
    } else if (wanted == ANCHOR) {
        gait_push_anchor(L, hit->host, hit->anchor);
    } else if (wanted == CHARACTER) {
        gait_push_character(L, hit->host, hit->anchor.owner < 0 ? -hit->anchor.owner : 0);
    } else if (wanted >= NAME && wanted <= ALONG) {
        push_of_solid(L, hit->host, hit->anchor, (member)wanted);
    } else if (wanted >= 0) {
        push_solid_point(L, hit, (member)wanted);
    }
    return 1;
}

static bool read_quickly(lua_State *L, const void *object, const gait_slot *wanted, gait_slot *result) {
    const boxed_hit *hit = object;
    switch (wanted->type == GAIT_SLOT_INTEGER ? wanted->integer : -1) {
    case POINT:
        return gait_set_slot_vec3(L, result, hit->point);
    case NORMAL:
        return gait_set_slot_vec3(L, result, hit->normal);
    case DISTANCE:
        return gait_set_slot_number(result, hit->distance);
    default:
        return false;
    }
}

static int get_of_anchor(lua_State *L) {
    const boxed_anchor *boxed = lua_touserdata(L, 1);
    const int wanted = look_up(L, "an anchor");
    if (wanted == POINT) {
        gait_push_vec3(L, gait_world_anchor_point(gait_world_of(L, boxed->host), boxed->anchor));
    } else if (wanted >= 0) {
        push_of_solid(L, boxed->host, boxed->anchor, (member)wanted);
    }
    return 1;
}

static int anchors_are_equal(lua_State *L) {
    const boxed_anchor *a = gait_test_object(L, 1, GAIT_LUA_ANCHOR), *b = gait_test_object(L, 2, GAIT_LUA_ANCHOR);
    lua_pushboolean(L, a && b && a->anchor.owner == b->anchor.owner &&
                           v3_is_zero(v3_sub(a->anchor.local, b->anchor.local)));
    return 1;
}

/* anchor + offset: another point that moves with the same solid. */
static int move_anchor(lua_State *L) {
    const boxed_anchor *boxed = gait_check_object(L, 1, GAIT_LUA_ANCHOR);
    const gait_world *world = gait_world_of(L, boxed->host);
    const gait_vec3 point = v3_add(gait_world_anchor_point(world, boxed->anchor), gait_check_position(L, 2));
    luaL_argcheck(L, v3_length(point) <= GAIT_FARTHEST_PLACE, 2, "an anchor must be within 100 km");
    gait_push_anchor(L, boxed->host, gait_world_anchor(world, boxed->anchor.owner, point));
    return 1;
}

static int to_string(lua_State *L) {
    luaL_getmetafield(L, 1, "__name");
    lua_pushliteral(L, " at ");
    lua_getfield(L, 1, "point");
    luaL_tolstring(L, -1, NULL);
    lua_remove(L, -2);
    lua_concat(L, 3);
    return 1;
}

static void push_members(lua_State *L, size_t count) {
    lua_newtable(L);
    for (size_t i = 0; i < count; i++) {
        lua_pushinteger(L, (lua_Integer)i);
        lua_setfield(L, -2, MEMBER_NAMES[i]);
    }
    lua_pushcfunction(L, add_impulse);
    lua_setfield(L, -2, "add_impulse");
    luaL_setfuncs(L, gait_line_methods, 0);
}

void gait_open_hit(lua_State *L) {
    static const luaL_Reg OF_HIT[] = {{"__index", get_of_hit}, {"__tostring", to_string}, {NULL, NULL}};
    static const luaL_Reg OF_ANCHOR[] = {{"__index", get_of_anchor},
                                         {"__add", move_anchor},
                                         {"__eq", anchors_are_equal},
                                         {"__tostring", to_string},
                                         {NULL, NULL}};
    push_members(L, GAIT_COUNT_OF(MEMBER_NAMES));
    lua_pushcfunction(L, has_tag);
    lua_setfield(L, -2, "has_tag");
    gait_define_type(L, GAIT_LUA_HIT, "hit", OF_HIT, 1);
    gait_add_shortcuts(L, GAIT_LUA_HIT, (gait_shortcuts){.read = read_quickly});
    push_members(L, ALONG + 1);
    gait_define_type(L, GAIT_LUA_ANCHOR, "anchor", OF_ANCHOR, 1);
}
