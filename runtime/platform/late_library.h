/* A shared library that is loaded on first use. Loading ODE, Recast, meshoptimizer and the C++ library that they bring
 * would slow every short run, and most runs need none of them. Other platforms than Linux do not have them, so there
 * they are linked in, and loading only sets the pointers; but on Windows, ODE is a DLL. */
#pragma once

#include "gait.h"

/* For a list of functions, X(name) X(name) ...: a struct's member that points to each, with the type that its header
 * gives it. */
#define GAIT_FUNCTION_POINTER(name) __typeof__(name) *name; // NOLINT(bugprone-macro-parentheses)

typedef struct gait_late_function {
    const char *name;
    void *pointer; /* the address of a function pointer, which loading sets */
    void (*linked)(void);
} gait_late_function;

typedef struct gait_late_library {
    const char *soname;
    const gait_late_function *functions;
    size_t function_count;
    bool is_loaded;
} gait_late_library;

#if defined(GAIT_LINKS_ALL_LIBRARIES)
#define GAIT_LATE_FUNCTION(symbol, function, pointer) {NULL, &(pointer), (void (*)(void))(function)},
#define GAIT_SONAME(library) NULL
#else
#define GAIT_LATE_FUNCTION(symbol, function, pointer) {symbol, &(pointer), NULL},
#define GAIT_SONAME(library) gait_##library##_soname
/* The build generates these: the names that linking with the libraries would have recorded. */
extern const char gait_meshoptimizer_soname[], gait_ode_soname[], gait_Recast_soname[];
#endif

/* Any thread may call it, any number of times. The library is never unloaded. The problem is the system's, and names
 * the file. */
bool gait_load_late_library(gait_late_library *library, gait_error *problem);
