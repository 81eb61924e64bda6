#include "sim/callbacks.h"

#include <inttypes.h>
#include <stdio.h>

#include "sim/lists.h"
#include "sim/values.h"
#include "sim/view.h"

enum { INSTRUCTION_LIMIT = 1000000 };

#define CALLBACK_LINE "\n  during "

typedef struct gait_script_definition {
    gait_scripts *scripts;
    uint32_t index; /* among its definitions */
    const char *title;
    gait_slot functions[GAIT_CALL_KINDS]; /* nil for those that it lacks */
    gait_slot self, subject;              /* the second is `c` or `p` */
    int handed_on;                        /* in the registry: what can_enter last returned */
    gait_answers answers;
} script_definition;

static const struct {
    const char *name;
    bool is_read_only;
    bool takes_objects; /* making them can fail */
} KINDS[GAIT_CALL_KINDS] = {
    [GAIT_CAN_ENTER] = {"can_enter", true, false},
    [GAIT_ENTER] = {"enter", false, true},
    [GAIT_TICK] = {"tick", false, false},
    [GAIT_EXIT] = {"exit", false, true},
    [GAIT_ON_EVENT] = {"on_event", false, true},
    [GAIT_CAN_JUMP] = {"can_jump", false, false},
    [GAIT_ON_START] = {"on_start", false, false},
    [GAIT_ON_NOTIFY] = {"on_notify", false, true},
    [GAIT_ON_END] = {"on_end", false, true},
    [GAIT_CAN_ACTIVATE] = {"can_activate", true, false},
    [GAIT_ON_ACTIVATE] = {"on_activate", false, false},
    [GAIT_CONDITION] = {"condition", true, true},
    [GAIT_UTILITY] = {"utility", true, false},
    [GAIT_SHOULD_CORRECT] = {"should_correct", true, true},
    [GAIT_AFTER_MOVE] = {"after_move", false, false},
};

/* Those after `self` and the subject, for the kinds that take objects. */
static int push_arguments(lua_State *L, const script_definition *definition, const gait_call *call) {
    switch (call->kind) {
    case GAIT_ENTER:
        if (call->flag && definition->functions[GAIT_CAN_ENTER].type != GAIT_SLOT_NIL) {
            lua_rawgeti(L, LUA_REGISTRYINDEX, definition->handed_on);
            return 1;
        }
        lua_pushstring(L, call->name);
        return 1;
    case GAIT_EXIT:
    case GAIT_ON_NOTIFY:
        lua_pushstring(L, call->name);
        lua_pushstring(L, call->phase);
        return 2;
    case GAIT_ON_END:
        lua_pushboolean(L, call->flag);
        return 1;
    case GAIT_CONDITION:
    case GAIT_SHOULD_CORRECT:
        if (call->event) {
            gait_push_payload(L, 0, call->event->payload);
        }
        return call->event != NULL;
    case GAIT_ON_EVENT:
        lua_pushstring(L, call->event->name);
        gait_push_payload(L, 0, call->event->payload);
        return 2;
    default:
        return 0;
    }
}

/* The function has returned, so there is no line to blame. The loader looks for the result in its source. */
static _Noreturn void raise_bad_result(lua_State *L, const script_definition *definition, gait_call_kind kind,
                                       int result, const char *problem) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, definition->scripts->locate_result_ref);
    gait_push_slot(L, &definition->functions[kind]);
    lua_pushvalue(L, result);
    lua_call(L, 2, 1);
    gait_raise_text(L, "%s: %s of %s %s", lua_tostring(L, -1), KINDS[kind].name, definition->title, problem);
}

static void take_answer(lua_State *L, const script_definition *definition, gait_call *call, int result) {
    const gait_answers *answers = &definition->answers;
    gait_error error;
    const char *name = lua_type(L, result) == LUA_TSTRING ? lua_tostring(L, result) : "";
    const gait_names names = answers->names.count ? answers->names : definition->scripts->report.modes;
    const int32_t index = gait_find_name(names.items, names.count, name, answers->what, &error);
    if (index < 0 && lua_type(L, result) != LUA_TSTRING) {
        const char *given = gait_describe_value(L, result), *choices = strchr(error.message, ';');
        raise_bad_result(
            L, definition, call->kind, result,
            lua_pushfstring(L, "must return a %s's name or nothing, not %s%s", answers->what, given, choices));
    }
    if (index < 0) {
        raise_bad_result(L, definition, call->kind, result,
                         lua_pushfstring(L, "returned a name, but there is %s", error.message));
    }
    call->answer = index + 1;
}

static void take_result(lua_State *L, const script_definition *definition, gait_call *call) {
    const int result = lua_gettop(L);
    call->verdict = lua_isnil(L, result) ? GAIT_NO_OPINION : lua_toboolean(L, result) ? GAIT_YES : GAIT_NO;
    if (call->kind == GAIT_CAN_ENTER && call->verdict != GAIT_NO) {
        lua_rawseti(L, LUA_REGISTRYINDEX, definition->handed_on);
    } else if (call->kind == GAIT_UTILITY) {
        call->score = lua_tonumber(L, result);
        if (lua_type(L, result) != LUA_TNUMBER || !isfinite(call->score)) {
            call->score = 0;
            raise_bad_result(L, definition, call->kind, result,
                             lua_pushfstring(L, "must return a finite number, not %s", gait_describe_value(L, result)));
        }
    } else if ((definition->answers.kinds >> call->kind & 1) &&
               (call->verdict == GAIT_YES || (call->task && call->verdict))) {
        take_answer(L, definition, call, result); /* `false` passes as nothing, but not from a task */
    }
}

typedef struct invocation {
    const script_definition *definition;
    gait_call *call;
} invocation;

static inline void push_callback(lua_State *L, const script_definition *definition, gait_call_kind kind) {
    gait_push_slot(L, &definition->functions[kind]);
    gait_push_slot(L, &definition->self);
    gait_push_slot(L, &definition->subject);
}

static int invoke_with_objects(lua_State *L) {
    const invocation *job = lua_touserdata(L, 1);
    push_callback(L, job->definition, job->call->kind);
    lua_call(L, 2 + push_arguments(L, job->definition, job->call), 1);
    return 1;
}

static int take_result_safely(lua_State *L) {
    const invocation *job = lua_touserdata(L, 1);
    take_result(L, job->definition, job->call);
    return 0;
}

/* Gives Lua's status. `handler` is the place on the stack of the function that explains errors. */
static int invoke(lua_State *L, const script_definition *definition, gait_call *call, int handler) {
    invocation job = {definition, call};
    int argument_count = 1;
    if (KINDS[call->kind].takes_objects) {
        lua_pushcfunction(L, invoke_with_objects);
        lua_pushlightuserdata(L, &job);
    } else {
        push_callback(L, definition, call->kind);
        argument_count = 2;
        if (call->kind == GAIT_TICK || call->kind == GAIT_AFTER_MOVE) {
            gait_set_slot_number(gait_thread_of(L)->top++, call->dt);
            argument_count++;
        }
    }
    const int status = lua_pcall(L, argument_count, 1, handler);
    if (status != LUA_OK) {
        return status;
    }
    const uint8_t result = gait_slot_at(L, -1)->type;
    if (call->kind != GAIT_UTILITY && (result == GAIT_SLOT_NIL || (result == GAIT_SLOT_FALSE && !call->task))) {
        call->verdict = result == GAIT_SLOT_NIL ? GAIT_NO_OPINION : GAIT_NO;
        return LUA_OK;
    }
    lua_pushcfunction(L, take_result_safely);
    lua_pushlightuserdata(L, &job);
    lua_pushvalue(L, -3);
    return lua_pcall(L, 2, 0, handler);
}

static void report(const script_definition *definition, gait_actor *actor, gait_call_kind kind, int status) {
    lua_State *L = definition->scripts->vm->L;
    if (status != LUA_ERRMEM && lua_type(L, -1) == LUA_TSTRING) {
        const gait_frame *frame = &definition->scripts->frame;
        const char *message = lua_tostring(L, -1);
        const char *name = frame->character ? gait_sight_property(&frame->sight, GAIT_PROPERTY_NAME).text : NULL;
        if (strstr(message, CALLBACK_LINE)) { /* from one that this one set off */
            gait_actor_fail(actor, "%s", message);
        } else {
            gait_actor_fail(actor, "%s" CALLBACK_LINE "%s of %s%s%s, on tick %" PRId64, message, KINDS[kind].name,
                            definition->title, name ? ", for " : "", name ? name : "", gait_tick_of_frame(frame));
        }
        return;
    }
    lua_Debug function;
    gait_push_slot(L, &definition->functions[kind]);
    lua_getinfo(L, ">S", &function);
    gait_actor_fail(actor, "%s:%d: %s of %s is over the limit of %d MiB of memory", function.source + 1,
                    function.linedefined, KINDS[kind].name, definition->title,
                    (int)(definition->scripts->vm->memory_limit >> 20));
}

/* After an error the actor is as it was before the call. */
static void call_script(void *user, gait_actor *actor, gait_call *call) {
    const script_definition *definition = user;
    const uint32_t thread = gait_actor_thread(actor);
    if (thread > 0) {
        definition = definition->scripts->twins.items[thread - 1]->definitions.items[definition->index];
    }
    gait_scripts *scripts = definition->scripts;
    lua_State *L = scripts->vm->L;
    const gait_frame outer = scripts->frame;
    if (outer.depth == GAIT_DEEPEST_CALLBACK || !lua_checkstack(L, 8)) {
        gait_actor_fail(actor, "%s of %s: callbacks call each other over %d deep", KINDS[call->kind].name,
                        definition->title, GAIT_DEEPEST_CALLBACK);
        return;
    }
    const bool is_read_only = KINDS[call->kind].is_read_only;
    const gait_checkpoint checkpoint = gait_actor_checkpoint(actor, NULL);
    gait_character *character = gait_actor_character(actor);
    scripts->frame = (gait_frame){actor,
                                  character,
                                  gait_character_sight(character),
                                  is_read_only ? KINDS[call->kind].name : NULL,
                                  call->task,
                                  outer.depth + 1,
                                  NULL};
    gait_budget outer_budget =
        outer.depth == 0 ? gait_begin_budget(scripts->vm, INSTRUCTION_LIMIT, 0) : (gait_budget){0};

    gait_locale *outer_locale = gait_use_locale(scripts->vm->locale);
    const int top = gait_height_of_stack(L);
    gait_push_slot(L, &scripts->explain);
    const int status = invoke(L, definition, call, top + 1);
    if (status != LUA_OK) {
        report(definition, actor, call->kind, status);
        gait_actor_rewind(actor, checkpoint, scripts->frame.backup);
        call->verdict = GAIT_NO;
        call->has_failed = true;
    }
    gait_thread_of(L)->top -= gait_height_of_stack(L) - top; /* nothing there is to be closed */
    if (outer.depth == 0) {
        gait_end_budget(scripts->vm, outer_budget);
    }
    gait_use_locale(outer_locale);
    scripts->frame = outer;
}

gait_callbacks gait_check_callbacks(lua_State *L, int index, const gait_scope *scope, const gait_answers *answers) {
    gait_scripts *scripts = gait_vm_of(L)->scripts;
    script_definition *definition = gait_arena_allocate(&scripts->arena, 1, sizeof *definition);
    if (!definition || !GAIT_PUSH(&scripts->lists, scripts->definitions, definition)) {
        gait_raise_text(L, "out of memory");
    }
    *definition = (script_definition){.scripts = scripts,
                                      .index = scripts->definitions.count - 1,
                                      .title = scope->last_title ? scope->last_title : scope->title,
                                      .answers = answers ? *answers : (gait_answers){.kinds = 0}};
    definition->subject = scope->prop ? scripts->running_prop : scripts->running_character;
    gait_push_self(L, scope);
    definition->self = gait_keep_value(L);
    lua_pushboolean(L, false);
    definition->handed_on = luaL_ref(L, LUA_REGISTRYINDEX);
    gait_callbacks callbacks = {.call = call_script, .context = definition, .title = definition->title};
    for (int kind = 0; kind < GAIT_CALL_KINDS; kind++) {
        if (lua_getfield(L, index, KINDS[kind].name) == LUA_TFUNCTION) {
            definition->functions[kind] = gait_keep_value(L);
            callbacks.kinds |= 1U << kind;
        } else {
            lua_pop(L, 1);
        }
    }
    if (lua_getfield(L, index, "listens_for") == LUA_TTABLE) {
        callbacks.listens_for = gait_get_names(L, index, "listens_for");
    }
    lua_pop(L, 1);
    return callbacks;
}

const char *gait_call_name(gait_call_kind kind) {
    return KINDS[kind].name;
}

void gait_locate_callback(const gait_call_site *site, char *place, size_t size) {
    const script_definition *definition = site->context;
    lua_State *L = definition->scripts->vm->L;
    lua_Debug function;
    if (lua_checkstack(L, 1)) {
        gait_push_slot(L, &definition->functions[site->kind]);
        lua_getinfo(L, ">S", &function);
        (void)snprintf(place, size, "%s:%d", function.source + 1, function.linedefined);
    }
}
