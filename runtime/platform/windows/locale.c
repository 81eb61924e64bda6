/* The C library that MinGW links has no locale for each thread, so there is nothing to switch. The programs never leave
 * the C locale, and the DLLs have fixed_locale.c. */
#include "gait/system.h"

struct gait_locale {
    char unused;
};

gait_locale *gait_c_locale_create(gait_error *error) {
    (void)error;
    static gait_locale only;
    return &only;
}

void gait_c_locale_destroy(gait_locale *locale) {
    (void)locale;
}

gait_locale *gait_use_locale(gait_locale *locale) {
    return locale;
}
