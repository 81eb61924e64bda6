/* Debian compiles liblua5.4.a for programs, so it expects the standard streams' variables to lie in its own module.
 * The linker sends it to these copies, and so libgait-lua can be a shared library, or part of one. */
#include <stdio.h>

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
extern FILE *__real_stdin, *__real_stdout, *__real_stderr;
__attribute__((used)) FILE *__wrap_stdin, *__wrap_stdout, *__wrap_stderr;

/* The earliest priority, so as to come before a host's own constructors. */
__attribute__((constructor(101))) static void copy_streams(void) {
    __wrap_stdin = __real_stdin;
    __wrap_stdout = __real_stdout;
    __wrap_stderr = __real_stderr;
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
