/* Numbers, JSON and CSV cells as text. A trace writes dozens of these on every tick. */
#include "tools/formatting.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "lua/vec3.h"

enum { NUMBER_SIZE = 32, FIRST_CAPACITY = 256, DEEPEST_JSON = 100 };

/* The arguments of encode_json, and then its text so far. */
enum { VALUE = 1, QUOTE, INDENTS, TEXT };

__extension__ typedef unsigned __int128 wide;

/* Writes whole / 10^decimals, without trailing zeros. */
static size_t format_decimal(bool is_negative, uint64_t whole, int decimals, char digits[NUMBER_SIZE]) {
    for (; decimals > 0 && whole % 10 == 0; decimals--) {
        whole /= 10;
    }
    char backward[NUMBER_SIZE], *start = backward + NUMBER_SIZE;
    for (int place = 0; whole > 0 || place <= decimals; place++, whole /= 10) {
        if (place == decimals && place > 0) {
            *--start = '.';
        }
        *--start = (char)('0' + whole % 10);
    }
    if (is_negative) {
        *--start = '-';
    }
    const size_t length = (size_t)(backward + NUMBER_SIZE - start);
    memcpy(digits, start, length);
    return length;
}

/* What the loop in format_double gives, ten times as fast, for the sizes that %g writes with no exponent. The number
 * is mantissa / 2^shift, so its decimal digits and their rounding error are exact in 128 bits. */
static size_t format_ordinary(double number, char digits[NUMBER_SIZE]) {
    int exponent;
    const uint64_t mantissa = (uint64_t)(frexp(fabs(number), &exponent) * 0x1p53);
    const int shift = 53 - exponent;
    const wide one = (wide)1 << shift;
    wide scale = 1; /* 10^decimals; also the distance to the next double, in the units of `error` */
    for (int decimals = 0;; decimals++, scale *= 10) {
        const wide scaled = mantissa * scale, rest = scaled & (one - 1);
        const uint64_t whole = (uint64_t)(scaled >> shift);
        const bool rounds_up = 2 * rest + whole % 2 > one;
        const wide error = rounds_up ? one - rest : rest;
        const bool reads_back = 2 * error + mantissa % 2 <= scale;
        if (whole >= (uint64_t)1e16 || (reads_back && (whole >= (uint64_t)1e14 || error == 0))) {
            return format_decimal(number < 0, whole + rounds_up, decimals, digits);
        }
    }
}

static size_t format_double(double number, char digits[NUMBER_SIZE]) {
    if (number == 0) {
        return signbit(number) ? (size_t)snprintf(digits, NUMBER_SIZE, "-0.0") : format_decimal(false, 0, 0, digits);
    }
    if (fabs(number) >= 1e-4 && fabs(number) < 1e15) {
        return format_ordinary(number, digits);
    }
    int length = 0;
    for (int precision = 15; precision <= 17; precision++) {
        length = snprintf(digits, NUMBER_SIZE, "%.*g", precision, number);
        if (precision == 17 || strtod(digits, NULL) == number) {
            break;
        }
    }
    return (size_t)length;
}

static size_t format_number(lua_State *L, int index, char digits[NUMBER_SIZE]) {
    return lua_isinteger(L, index) ? (size_t)snprintf(digits, NUMBER_SIZE, "%lld", (long long)lua_tointeger(L, index))
                                   : format_double(luaL_checknumber(L, index), digits);
}

static int exact_number(lua_State *L) {
    char digits[NUMBER_SIZE];
    lua_pushlstring(L, digits, format_number(L, 1, digits));
    return 1;
}

/* Printable ASCII, without any of `except`. */
static bool is_plain(const char *text, size_t size, const char *except) {
    for (size_t i = 0; i < size; i++) {
        if ((unsigned char)text[i] < ' ' || (unsigned char)text[i] > '~') {
            return false;
        }
    }
    return strcspn(text, except) == size;
}

static int is_plain_text(lua_State *L) {
    size_t size;
    const char *text = luaL_checklstring(L, 1, &size);
    lua_pushboolean(L, is_plain(text, size, ""));
    return 1;
}

static int csv_cell(lua_State *L) {
    const char *text = luaL_checkstring(L, 1);
    const char first = text[strspn(text, " ")];
    const bool is_quoted = strpbrk(text, "\",;\t\n");
    luaL_Buffer cell;
    luaL_buffinit(L, &cell);
    luaL_addstring(&cell, is_quoted ? "\"" : "");
    luaL_addstring(&cell, first && strchr("=+-@\t\n", first) ? "'" : ""); /* or a spreadsheet takes it for a formula */
    luaL_addgsub(&cell, text, "\"", "\"\"");
    luaL_addstring(&cell, is_quoted ? "\"" : "");
    luaL_pushresult(&cell);
    return 1;
}

/* JSON ------------------------------------------------------------------------------------------------------------- */

/* A luaL_Buffer must stay on top of the stack, which the walk through the tables needs. */
typedef struct writer {
    lua_State *L;
    char *text;
    size_t size, capacity;
    bool indents;
} writer;

static void put_bytes(writer *out, const char *bytes, size_t size) {
    if (out->size + size > out->capacity) {
        out->capacity = 2 * (out->size + size);
        out->text = memcpy(lua_newuserdatauv(out->L, out->capacity, 0), out->text, out->size);
        lua_replace(out->L, TEXT);
    }
    memcpy(out->text + out->size, bytes, size);
    out->size += size;
}

static void put(writer *out, const char *text) {
    put_bytes(out, text, strlen(text));
}

static void put_string(writer *out, int index) {
    size_t size;
    const char *text = lua_tolstring(out->L, index, &size);
    if (is_plain(text, size, "\"\\")) {
        put(out, "\"");
        put_bytes(out, text, size);
        put(out, "\"");
        return;
    }
    lua_pushvalue(out->L, QUOTE);
    lua_pushvalue(out->L, index);
    lua_call(out->L, 1, 1);
    put(out, lua_tostring(out->L, -1));
    lua_pop(out->L, 1);
}

static void put_line_break(writer *out, int depth) {
    for (int i = 0; out->indents && i <= depth; i++) {
        put(out, i == 0 ? "\n" : "  ");
    }
}

static void put_vector(writer *out, gait_vec3 vector) {
    const double components[] = {vector.x, vector.y, vector.z};
    for (int i = 0; i < 3; i++) {
        char digits[NUMBER_SIZE];
        put(out, i == 0 ? "[" : ",");
        put_bytes(out, digits, format_double(components[i], digits));
    }
    put(out, "]");
}

static void put_value(writer *out, int depth);

typedef struct member {
    const char *name;
    int slot; /* on the stack: its name, and then its value */
} member;

static int by_name(const void *a, const void *b) {
    return strcmp(((const member *)a)->name, ((const member *)b)->name);
}

static void put_members(writer *out, int table, int count, int depth) { // NOLINT(misc-no-recursion)
    lua_State *L = out->L;
    luaL_checkstack(L, 2 * count + LUA_MINSTACK, "too many keys for JSON");
    member *members = lua_newuserdatauv(L, (size_t)count * sizeof *members, 0), *next = members;
    for (lua_pushnil(L); lua_next(L, table); next++) {
        next->slot = lua_gettop(L) - 1;
        next->name = luaL_tolstring(L, next->slot, NULL);
        lua_pushvalue(L, next->slot);
        lua_copy(L, -2, next->slot);
        lua_remove(L, -2);
    }
    qsort(members, (size_t)count, sizeof *members, by_name);
    for (int i = 0; i < count; i++) {
        put(out, i > 0 ? "," : "");
        put_line_break(out, depth);
        put_string(out, members[i].slot);
        put(out, out->indents ? ": " : ":");
        lua_pushvalue(L, members[i].slot + 1);
        put_value(out, depth);
    }
    lua_settop(L, table);
}

static void put_table(writer *out, int depth) { // NOLINT(misc-no-recursion)
    lua_State *L = out->L;
    const int table = lua_gettop(L);
    luaL_argcheck(L, depth < DEEPEST_JSON, VALUE, "is nested too deeply for JSON");
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    int count = 0;
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
        count++;
    }
    const bool is_list =
        count > 0 ? lua_rawlen(L, table) == (size_t)count : luaL_getmetafield(L, table, "is_list") != LUA_TNIL;
    lua_settop(L, table);
    put(out, is_list ? "[" : "{");
    for (int i = 1; is_list && i <= count; i++) {
        put(out, i > 1 ? "," : "");
        put_line_break(out, depth + 1);
        lua_rawgeti(L, table, i);
        put_value(out, depth + 1);
    }
    if (count > 0 && !is_list) {
        put_members(out, table, count, depth + 1);
    }
    put_line_break(out, count > 0 ? depth : -1);
    put(out, is_list ? "]" : "}");
}

/* Pops it. */
static void put_value(writer *out, int depth) { // NOLINT(misc-no-recursion): DEEPEST_JSON bounds it
    lua_State *L = out->L;
    const int index = lua_gettop(L), type = lua_type(L, index);
    char digits[NUMBER_SIZE];
    gait_vec3 vector;
    gait_error unused;
    if (type == LUA_TNUMBER && isfinite(lua_tonumber(L, index))) {
        put_bytes(out, digits, format_number(L, index, digits));
    } else if (type == LUA_TSTRING) {
        put_string(out, index);
    } else if (type == LUA_TBOOLEAN) {
        put(out, lua_toboolean(L, index) ? "true" : "false");
    } else if (type == LUA_TTABLE) {
        put_table(out, depth);
    } else if (type == LUA_TUSERDATA && gait_read_vec3(L, index, &vector, &unused)) {
        put_vector(out, vector);
    } else {
        put(out, "null");
    }
    lua_settop(L, index - 1);
}

static int encode_json(lua_State *L) {
    char first[FIRST_CAPACITY];
    writer out = {L, first, 0, sizeof first, lua_toboolean(L, INDENTS)};
    lua_settop(L, TEXT);
    lua_pushvalue(L, VALUE);
    put_value(&out, 0);
    lua_pushlstring(L, out.text, out.size);
    return 1;
}

void gait_open_formatting(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {{"exact_number", exact_number},
                                         {"encode_json", encode_json},
                                         {"is_plain_text", is_plain_text},
                                         {"csv_cell", csv_cell},
                                         {NULL, NULL}};
    luaL_setfuncs(L, FUNCTIONS, 0);
}
