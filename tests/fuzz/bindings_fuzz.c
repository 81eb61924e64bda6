/* Calls with odd arguments, from a script's callbacks in a running world. They may fail, but must leave a sound state.
 *
 * An input is text. Its first letter chooses the hero's place. Each further line lasts a tick, and is a callback's name
 * in bindings.lua and the Lua to run there, or "host" and an action. New lines come from bindings.grammar. */
#include <stdlib.h>
#include <string.h>

#include "gait/math.h"
#include "gait/system.h"
#include "stage.h"
#include "world/world.h"

enum { MOST_LINES = 12, MOST_RUNS_OF_A_LINE = 20, CLOSING_TICKS = 3, PROBING_TREE = 3 };
enum { MOST_ALTERNATIVES = 1024, DEEPEST_EXPANSION = 12, SEEDS = 32 };

#define SHARE_OF_WRONG_TYPES 0.06

static gait_bytes take_line(gait_bytes *text) {
    const uint8_t *end = memchr(text->data, '\n', text->size);
    const gait_bytes line = take_bytes(text, end ? (uint32_t)(end - text->data) : text->size);
    take_byte(text);
    return line;
}

static bool take_word(gait_bytes *line, const char *word) {
    const uint32_t length = (uint32_t)strlen(word);
    const bool is_there = line->size >= length && memcmp(line->data, word, length) == 0 &&
                          (line->size == length || line->data[length] == ' ');
    take_bytes(line, is_there ? length + 1 : 0);
    return is_there;
}

static void put_text(seed *into, const char *text, size_t length) {
    const size_t room = sizeof into->data - into->size;
    put_bytes(into, (gait_bytes){(const uint8_t *)text, (uint32_t)(length < room ? length : room)});
}

/* Making inputs ---------------------------------------------------------------------------------------------------- */

static struct { const char *name, *text; } alternatives[MOST_ALTERNATIVES];
static size_t alternative_count;

static void load_grammar(void) {
    size_t size;
    char *text = gait_read_file(NULL, "tests/fuzz/bindings.grammar", 1 << 20, &size, &last_error);
    EXPECT(text);
    for (char *row = strtok(text, "\n"); row; row = strtok(NULL, "\n")) {
        for (char *end = *row == '#' ? NULL : strchr(row, ' '); end; alternative_count++) {
            EXPECT(alternative_count < MOST_ALTERNATIVES);
            const char *start = end + (end[1] == '|' ? 3 : 1);
            *end = '\0';
            alternatives[alternative_count].name = row;
            alternatives[alternative_count].text = start;
            end = strstr(start, " | ");
        }
    }
}

static uint32_t draw(uint64_t *random, uint32_t count) {
    return (uint32_t)(gait_random(random) * count);
}

static bool is_among(const char *name, const char *const *names) {
    return *names && (strcmp(name, *names) == 0 || is_among(name, names + 1));
}

static void expand(seed *into, const char *name, uint64_t *random, int depth) {
    static const char *const VALUES[] = {"number", "vector", "text",    "flag",    "tag",     "mode", "param",
                                         "target", "button", "section", "payload", "ability", "list", NULL};
    if (is_among(name, VALUES) && gait_random(random) < SHARE_OF_WRONG_TYPES) {
        name = "any";
    }
    const char *text = NULL;
    for (uint32_t i = 0, seen = 0; i < alternative_count; i++) {
        if (strcmp(alternatives[i].name, name) == 0 && draw(random, ++seen) == 0) {
            text = alternatives[i].text;
        }
    }
    EXPECT(text);
    for (text = depth < DEEPEST_EXPANSION ? text : "nil"; *text;) {
        const size_t length = strcspn(text + 1, *text == '<' ? ">" : "<");
        if (*text == '<') {
            char inner[32] = {0};
            EXPECT(length < sizeof inner);
            expand(into, memcpy(inner, text + 1, length), random, depth + 1);
        } else {
            put_text(into, text, length + 1);
        }
        text += length + (*text == '<' ? 2 : 1);
    }
}

static void put_new_line(seed *into, uint64_t *random) {
    expand(into, "line", random, 0);
    put_text(into, "\n", 1);
}

/* Drops some lines and adds some. Changes to single bytes would nearly all be errors of syntax. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned int first_random) {
    uint64_t random = first_random;
    gait_bytes old = {data, (uint32_t)size};
    gait_bytes first = take_line(&old);
    const uint32_t place = draw(&random, 8) ? take_byte(&first) : draw(&random, STAGE_PLACES);
    seed made = {.data = {'0' + place % STAGE_PLACES, '\n'}, .size = 2};
    for (int count = 0; old.size > 0 && count < MOST_LINES - 1; count++) {
        const gait_bytes line = take_line(&old);
        if (draw(&random, 6) == 0) {
            put_new_line(&made, &random);
        }
        if (draw(&random, 4) != 0) {
            put_text(&made, (const char *)line.data, line.size);
            put_text(&made, "\n", 1);
        }
    }
    put_new_line(&made, &random);
    size = made.size < most ? made.size : most;
    memcpy(data, made.data, size);
    return size;
}

/* Running them ----------------------------------------------------------------------------------------------------- */

static gait_bytes current_line;
static int runs_left;
static uint64_t line_runs;

/* place:run_line(globals, self, c, ...) */
static int run_line(lua_State *L) {
    gait_bytes code = current_line;
    if (runs_left == 0 || !take_word(&code, luaL_checkstring(L, 1))) {
        return 0;
    }
    runs_left--;
    lua_pushliteral(L, "return (function(self, c, found) local _ ");
    lua_pushlstring(L, (const char *)code.data, code.size);
    lua_pushliteral(L, "\nend)(...)");
    lua_concat(L, 3);
    if (luaL_loadbufferx(L, lua_tostring(L, -1), lua_rawlen(L, -1), "=line", "t") != LUA_OK) {
        return 0;
    }
    line_runs++;
    lua_pushvalue(L, 2);
    lua_setupvalue(L, -2, 1);
    lua_replace(L, 2);
    lua_pop(L, 1);
    lua_call(L, lua_gettop(L) - 2, 1);
    return 1;
}

static void act_as_host(gait_world *world, gait_bytes action, void **saved) {
    const gait_library *library = stage_scripts->library;
    for (uint32_t i = 0; i < library->button_count; i++) {
        hero_of(world)->next_input.buttons ^= (uint64_t)take_word(&action, library->buttons[i]) << i;
    }
    if (take_word(&action, "vacate") && !gait_is_vacated(gait_character_at(world, 1))) {
        gait_world_vacate(gait_character_at(world, 1));
    } else if (take_word(&action, "save") && !*saved) {
        *saved = malloc(gait_world_saved_size(world));
        EXPECT(*saved);
        gait_world_save(world, *saved);
    } else if (take_word(&action, "restore") && *saved) {
        EXPECT(gait_world_restore(world, *saved, &last_error));
    }
}

/* The hero's tick comes first, and the bystander has the runs that it leaves. */
static void tick(gait_world *world, gait_bytes line) {
    current_line = line;
    runs_left = line.size > 0 ? MOST_RUNS_OF_A_LINE : 0;
    (void)gait_world_step(world, &last_error);
    expect_sound(hero_of(world));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    gait_bytes input = {data, (uint32_t)size};
    gait_bytes first = take_line(&input);
    gait_world *world = open_stage_with_tree(take_byte(&first), PROBING_TREE);
    hero_of(world)->next_input.forward = GAIT_AXIS_STEPS;
    void *saved = NULL;
    for (int count = 0; input.size > 0 && count < MOST_LINES; count++) {
        gait_bytes line = take_line(&input);
        if (take_word(&line, "host")) {
            act_as_host(world, line, &saved);
        }
        tick(world, line);
    }
    for (int count = 0; count < CLOSING_TICKS; count++) {
        tick(world, (gait_bytes){0});
    }
    if (!gait_is_vacated(gait_character_at(world, 1))) {
        expect_sound(gait_character_at(world, 1));
    }
    free(saved);
    gait_world_destroy(world);
    return 0;
}

int LLVMFuzzerInitialize(int *argc, char ***argv) {
    (void)argc, (void)argv;
    load_stage("tests/fuzz/bindings.lua");
    load_grammar();
    lua_State *L = stage_scripts->vm->L;
    lua_getglobal(L, "string");
    lua_pushcfunction(L, run_line);
    lua_setfield(L, -2, "run_line");
    lua_pop(L, 1);

    static const char TRIAL[] = "0\ntask c:steer(1)\nbehavior c:set_mode 'probing'\nmode c:stop()";
    LLVMFuzzerTestOneInput((const uint8_t *)TRIAL, strlen(TRIAL));
    EXPECT(line_runs >= 3);
    for (uint64_t random = 0, i = 0; i < SEEDS; i++) {
        seed made = {.data = {'0' + i % STAGE_PLACES, '\n'}, .size = 2};
        for (int count = 0; count < MOST_LINES / 2; count++) {
            put_new_line(&made, &random);
        }
        save_seed(&made);
    }
    return 0;
}
