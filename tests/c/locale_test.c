/* A host's locale changes nothing that a script computes. */
#include <locale.h>
#include <stdio.h>

#include "host_checks.h"

static void scripts_order_and_write_as_in_the_c_locale(void **state) {
    (void)state;
    static const char SCRIPT[] = "local function is_plain() return 'Z' < 'a' and tostring(1.5) == '1.5' end\n"
                                 "behavior 'b' { state = { at_load = is_plain(), in_tick = false },\n"
                                 "  tick = function(self) self.in_tick = is_plain() end }";
    char folder[] = "/tmp/gait-locale-XXXXXX", command[256];
    assert_non_null(mkdtemp(folder));
    (void)snprintf(command, sizeof command, "localedef -i de_DE -f ISO-8859-1 %s/de_DE", folder);
    assert_int_equal(system(command), 0); // NOLINT(cert-env33-c): a fixed command
    setenv("LOCPATH", folder, 1);
    assert_non_null(setlocale(LC_ALL, "de_DE"));
    (void)snprintf(command, sizeof command, "rm -r %s", folder);
    assert_int_equal(system(command), 0); // NOLINT(cert-env33-c)

    host game;
    assert_works(game, open_host(&game, (host_def){.script = SCRIPT}));
    const gait_character *character = gait_world_character(game.world, add_at(&game, 0, 0, 0));
    run_ticks(&game, 1);
    assert_true(gait_character_value(character, "b.at_load").integer);
    assert_true(gait_character_value(character, "b.in_tick").integer);
    assert_true(strcoll("Z", "a") > 0); /* and the host has its own back */
    close_host(&game);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(scripts_order_and_write_as_in_the_c_locale)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
