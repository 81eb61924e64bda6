#include "tools/soak.h"

#include "files/level.h"
#include "lua/tables.h"
#include "tools/world.h"

#define SURVEY_TYPE "gait.survey"
#define AUDIT_TYPE "gait.audit"

/* Its user value keeps the level alive. */
typedef struct boxed_survey {
    gait_survey *survey;
} boxed_survey;

/* Its user value keeps the survey alive, and being younger it is finalized first. */
typedef struct boxed_audit {
    gait_audit *audit;
    uint32_t host;
} boxed_audit;

static void *new_holder(lua_State *L, size_t size, const char *type) {
    void *block = lua_newuserdatauv(L, size, 1);
    luaL_setmetatable(L, type);
    lua_pushvalue(L, 1);
    lua_setiuservalue(L, -2, 1);
    return block;
}

static int new_survey(lua_State *L) {
    const gait_level *level = gait_check_level(L, 1);
    boxed_survey *boxed = new_holder(L, sizeof *boxed, SURVEY_TYPE);
    gait_error error;
    boxed->survey = gait_survey_create(NULL, level, &error);
    return boxed->survey ? 1 : gait_return_error(L, &error);
}

static int collect_survey(lua_State *L) {
    gait_survey_destroy(((boxed_survey *)luaL_checkudata(L, 1, SURVEY_TYPE))->survey);
    return 0;
}

static int pick_spot(lua_State *L) {
    const boxed_survey *boxed = luaL_checkudata(L, 1, SURVEY_TYPE);
    gait_vec3 feet;
    if (!gait_survey_pick_spot(boxed->survey, gait_check_finite(L, 2), gait_check_finite(L, 3), &gait_vm_of(L)->random,
                               &feet)) {
        return 0;
    }
    gait_push_vec3(L, feet);
    return 1;
}

static int new_audit(lua_State *L) {
    const boxed_survey *survey = luaL_checkudata(L, 1, SURVEY_TYPE);
    const gait_host *host = gait_check_host(L, 2);
    boxed_audit *boxed = new_holder(L, sizeof *boxed, AUDIT_TYPE);
    gait_error error;
    *boxed = (boxed_audit){gait_audit_create(survey->survey, host->world, &error), host->id};
    if (!boxed->audit) {
        gait_raise(L, &error);
    }
    return 1;
}

static int collect_audit(lua_State *L) {
    gait_audit_destroy(((boxed_audit *)luaL_checkudata(L, 1, AUDIT_TYPE))->audit);
    return 0;
}

static int step(lua_State *L) {
    boxed_audit *boxed = luaL_checkudata(L, 1, AUDIT_TYPE);
    gait_host *host = gait_find_host(L, boxed->host);
    gait_budget *budget = &gait_vm_of(L)->budget;
    gait_error error;
    gait_audit_use_connection(boxed->audit, host->connection);
    for (lua_Integer left = luaL_checkinteger(L, 2); left > 0; left--) {
        budget->left += budget->per_tick;
        gait_finding finding;
        if (!gait_audit_before_tick(boxed->audit, &error) || !gait_host_step(host, &error) ||
            !gait_audit_after_tick(boxed->audit, &finding, &error)) {
            return gait_return_error(L, &error);
        }
        if (finding.kind) {
            gait_describe_finding(&finding, host->world, &error);
            int count = gait_return_error(L, &error);
            lua_pushstring(L, gait_finding_name(finding.kind));
            lua_pushinteger(L, finding.character);
            return count + 2;
        }
    }
    lua_pushboolean(L, true);
    return 1;
}

static int totals(lua_State *L) {
    const boxed_audit *boxed = luaL_checkudata(L, 1, AUDIT_TYPE);
    const gait_names modes = gait_find_host(L, boxed->host)->scripts->report.modes;
    const gait_audit_report report = gait_audit_status(boxed->audit);
    lua_newtable(L);
    lua_pushnumber(L, report.deepest);
    lua_setfield(L, -2, "deepest");
    lua_pushinteger(L, report.crushed_ticks);
    lua_setfield(L, -2, "crushed_ticks");
    lua_newtable(L);
    for (uint32_t i = 0; i < modes.count; i++) {
        lua_pushinteger(L, report.ticks_in_mode[i]);
        lua_setfield(L, -2, modes.items[i]);
    }
    lua_setfield(L, -2, "ticks_in_mode");
    return 1;
}

void gait_open_soak(lua_State *L) {
    static const luaL_Reg SURVEY_METHODS[] = {
        {"pick_spot", pick_spot}, {"audit", new_audit}, {"__gc", collect_survey}, {NULL, NULL}};
    static const luaL_Reg AUDIT_METHODS[] = {{"step", step}, {"totals", totals}, {"__gc", collect_audit}, {NULL, NULL}};
    gait_register_userdata(L, SURVEY_TYPE, SURVEY_METHODS);
    gait_register_userdata(L, AUDIT_TYPE, AUDIT_METHODS);
    lua_pushcfunction(L, new_survey);
    lua_setfield(L, -2, "survey");
}
