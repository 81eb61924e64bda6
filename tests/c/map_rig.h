/* Small maps as text, and loading them, for the tests of the .map reader. */
#pragma once

#include "gait/files.h"

#include "scene/level.h"

#define STANDARD " 0 0 0 1 1\n"
#define VALVE " [ 1 0 -0 0 ] [ 0 -1 0 0 ] 0 1 1\n"

/* From (0, 0, 0) to (64, 32, 16) in map units. */
#define WALLS_AND_BOTTOM(rest)                                                                                         \
    "( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) " rest "( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 ) " rest "( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) " rest  \
    "( 64 32 0 ) ( 65 32 0 ) ( 64 32 1 ) " rest "( 64 32 0 ) ( 64 32 1 ) ( 64 33 0 ) " rest
#define TOP(rest) "( 0 0 16 ) ( 0 1 16 ) ( 1 0 16 ) " rest
#define BRUSH_WITH(rest) "{\n" WALLS_AND_BOTTOM(rest) TOP(rest) "}\n"
#define BRUSH(texture) BRUSH_WITH(texture STANDARD)
#define ENTITY(class_name, contents) "{\n\"classname\" \"" class_name "\"\n" contents "}\n"
#define WORLD(contents) ENTITY("worldspawn", contents)
#define BLOCK_AND(face) WORLD("{\n" WALLS_AND_BOTTOM("a" STANDARD) face "}\n")

/* NULL on failure. The others fail the test. */
gait_level *try_to_load(const char *path, gait_file_placement placement, gait_solid_def def, gait_error *error);
gait_level *load_as(const char *path, gait_file_placement placement, gait_solid_def def);
gait_level *load(const char *path);
gait_level *load_text(const char *text);

void expect_point(gait_vec3 found, double x, double y, double z);
void expect_error(const char *path, const char *message);
/* Destroys `variant`. */
void expect_same_level(gait_level *variant, const gait_level *level);
/* With other line ends, a byte-order mark, tabs, blank lines and in upper case. */
void expect_same_however_saved(const char *path);
