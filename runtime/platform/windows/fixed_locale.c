/* The functions through which a host's locale would reach Lua, Jansson, and MinGW's printf and strtod. Each DLL is
 * linked with this file itself, so its calls come here and not to the C library that it shares with the host. */
#include <locale.h>
#include <string.h>

static struct lconv *fixed_conventions(void) {
    static struct lconv conventions = {.decimal_point = ".", .thousands_sep = "", .grouping = ""};
    return &conventions;
}

static int fixed_upper(int character) {
    return character >= 'a' && character <= 'z' ? character - 'a' + 'A' : character;
}

static int fixed_lower(int character) {
    return character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : character;
}

static int fixed_order(const char *a, const char *b) {
    return strcmp(a, b);
}

/* A call into a DLL names either the function or a pointer to it. */
#define IN_PLACE_OF(name, function)                                                                                    \
    __typeof__(function) function##_by_name __asm__(name) __attribute__((alias(#function), used));                     \
    __typeof__(function) *const function##_by_pointer __asm__("__imp_" name) __attribute__((used)) = function

IN_PLACE_OF("localeconv", fixed_conventions);
IN_PLACE_OF("toupper", fixed_upper);
IN_PLACE_OF("tolower", fixed_lower);
IN_PLACE_OF("strcoll", fixed_order);
