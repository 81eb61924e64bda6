#include "window/gl.h"

#include <SDL2/SDL.h>

#include "gait/base.h"
#include "gait/memory.h"

#define DEFINE_FUNCTION(type, name) type name;
GAIT_GL_FUNCTIONS(DEFINE_FUNCTION)

bool gait_load_gl(gait_error *error) {
#define LIST_FUNCTION(type, name) {#name, (void *)&(name)},
    static const struct {
        const char *name;
        void *pointer;
    } FUNCTIONS[] = {GAIT_GL_FUNCTIONS(LIST_FUNCTION)};
    for (size_t i = 0; i < GAIT_COUNT_OF(FUNCTIONS); i++) {
        void *address = SDL_GL_GetProcAddress(FUNCTIONS[i].name);
        if (!address) {
            return gait_fail(error, "the display offers no OpenGL 3.3 (it lacks %s)", FUNCTIONS[i].name);
        }
        memcpy(FUNCTIONS[i].pointer, (const void *)&address, sizeof address);
    }
    return true;
}

GLuint gait_link_shaders(const char *vertex_source, const char *fragment_source, gait_error *error) {
    const GLuint program = glCreateProgram();
    char log[512] = "";
    for (int stage = 0; stage < 2; stage++) {
        const GLuint shader = glCreateShader(stage ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        glShaderSource(shader, 2, (const char *[]){"#version 330 core\n", stage ? fragment_source : vertex_source},
                       NULL);
        glCompileShader(shader);
        if (!log[0]) {
            glGetShaderInfoLog(shader, sizeof log, NULL, log);
        }
        glAttachShader(program, shader);
        glDeleteShader(shader);
    }
    glLinkProgram(program);
    GLint is_linked;
    glGetProgramiv(program, GL_LINK_STATUS, &is_linked);
    return is_linked ? program : gait_fail(error, "the graphics driver refused a shader: %s", log);
}

const void *gait_buffer_offset(size_t offset) {
    return (const void *)offset; /* NOLINT(performance-no-int-to-ptr) */
}

void gait_vertex_member(GLuint location, GLint count, GLenum type, size_t stride, size_t offset) {
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, count, type, type == GL_UNSIGNED_BYTE, (GLsizei)stride, gait_buffer_offset(offset));
}
