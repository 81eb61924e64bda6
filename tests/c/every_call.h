/* Every function of the public headers, as every_call.lua lists them for the build. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { MOST_PARAMETERS = 10 };

typedef enum parameter_form {
    FORM_VALUE,
    FORM_INTEGER, /* or an enum */
    FORM_POINTER, /* to what a host can fill in itself */
    FORM_OBJECT,  /* a pointer to what only Gait can make */
    FORM_FUNCTION,
} parameter_form;

typedef struct parameter {
    const char *type, *name;
    size_t size;
    parameter_form form;
} parameter;

typedef struct public_call {
    const char *name;
    /* Takes the address of each argument. False if the function has an `error`, and gave false or NULL. */
    bool (*make)(void *const *arguments);
    int parameter_count;
    parameter parameters[MOST_PARAMETERS];
} public_call;

/* It ends with one that has no name. */
extern const public_call public_calls[];
