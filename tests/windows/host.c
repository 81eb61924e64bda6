/* A host as Windows has them: it includes windows.h, takes its user's locale, and has no manifest. It loads a level and
 * a script from a folder whose name no old code page can spell, and prints what the script makes of some numbers. */
#include <windows.h>

#include <gait_lua.h>
#include <locale.h>
#include <stdio.h>

static void print(void *context, const char *text) {
    (void)context;
    (void)fputs(text, stdout);
}

static bool count_part(void *count, const gait_mesh_part *part, gait_error *error) {
    (void)error;
    *(unsigned *)count += part->triangle_count;
    return true;
}

int main(void) {
    if (!setlocale(LC_ALL, "German") || *localeconv()->decimal_point != ',' || GetACP() == CP_UTF8) {
        puts("this host is too much like Gait's own programs to prove anything");
        return 1;
    }
    gait_error error;
    gait_library *library = gait_library_create(NULL, &error);
    gait_lua_def scripts = gait_default_lua_def();
    scripts.scripts = (const char *[]){"größe 日本\\numbers.lua"};
    scripts.script_count = 1;
    scripts.print = print;
    gait_mesh_def mesh = gait_default_mesh_def();
    mesh.path = "größe 日本\\draco.gltf";
    unsigned count = 0;
    if (!library || !gait_lua_load(library, &scripts, &error) ||
        !gait_read_mesh(NULL, &mesh, count_part, &count, &error)) {
        puts(error.message);
        return 1;
    }
    printf("%u triangles\n", count);
    gait_library_destroy(library);
    return 0;
}
