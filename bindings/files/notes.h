#pragma once

#include <lua.h>

#include "adapters/common/notes.h"

/* Pushes a list of { kind = "read", "left out" or "warning", text }, and frees the notes. */
void gait_push_notes(lua_State *L, gait_notes *notes);
