/* assimp's OBJ reader passes over indented lines and numbers such as ".5", accepts cut-off lines and names no line in
 * its errors. So the text is checked here first, and assimp sees only the geometry. */
#pragma once

#include "gait.h"

/* The text of gait_read_text_file as nothing but "v x y z" and "f a b c ..." lines; the caller frees it. */
char *gait_reduce_obj_text(const char *path, const char *text, size_t *size, gait_error *error);
