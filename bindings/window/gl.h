/* OpenGL 3.3, linked directly. */
#pragma once

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>

#include "gait.h"

/* The sources go without a #version line. Returns 0 on failure. */
GLuint gait_link_shaders(const char *vertex_source, const char *fragment_source, gait_error *error);
/* Describes one member of the vertices in the bound buffer. Bytes are read as shares of 255. */
void gait_vertex_member(GLuint location, GLint count, GLenum type, size_t stride, size_t offset);
/* OpenGL takes an offset into a buffer in the form of a pointer. */
const void *gait_buffer_offset(size_t offset);
