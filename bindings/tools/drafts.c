#include "tools/drafts.h"

#include "gait/program.h"
#include "lua/tables.h"

#define DRAFT_TYPE "gait.draft"

/* The pointer there is NULL once the draft is closed. */
static gait_draft **check_draft(lua_State *L) {
    return (gait_draft **)luaL_checkudata(L, 1, DRAFT_TYPE);
}

gait_draft *gait_check_open_draft(lua_State *L) {
    gait_draft *draft = *check_draft(L);
    luaL_argcheck(L, draft, 1, "the draft is closed");
    return draft;
}

static int open_draft(lua_State *L) {
    const char *path = luaL_checkstring(L, 1);
    gait_draft **draft = (gait_draft **)lua_newuserdatauv(L, sizeof(gait_draft *), 0);
    *draft = NULL;
    luaL_setmetatable(L, DRAFT_TYPE);
    gait_error error;
    *draft = gait_draft_create(path, &error);
    return *draft ? 1 : gait_return_error(L, &error);
}

static int write_texts(lua_State *L) {
    gait_draft *draft = gait_check_open_draft(L);
    for (int i = 2; i <= lua_gettop(L); i++) {
        size_t size;
        const char *text = luaL_checklstring(L, i, &size);
        gait_draft_write(draft, text, size);
    }
    return 0;
}

static int discard(lua_State *L) {
    gait_draft **draft = check_draft(L);
    gait_draft_destroy(*draft);
    *draft = NULL;
    return 0;
}

static int publish(lua_State *L) {
    gait_error error;
    const bool ok = gait_draft_publish(gait_check_open_draft(L), lua_toboolean(L, 2), &error);
    discard(L);
    lua_pushboolean(L, true);
    return ok ? 1 : gait_return_error(L, &error);
}

void gait_open_drafts(lua_State *L) {
    static const luaL_Reg METHODS[] = {{"write", write_texts},

                                       {"publish", publish},   {"discard", discard}, {"__close", discard},
                                       {"__gc", discard},      {NULL, NULL}};
    gait_survive_file_size_limit();
    gait_register_userdata(L, DRAFT_TYPE, METHODS);
    lua_pushcfunction(L, open_draft);
    lua_setfield(L, -2, "open_draft");
}
