/* A gait_locale pointer is the system's handle itself. */
#include <locale.h>

#include "gait/base.h"
#include "gait/system.h"

gait_locale *gait_c_locale_create(gait_error *error) {
    const locale_t locale = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!locale) {
        gait_fail_memory(error);
    }
    return (gait_locale *)locale;
}

void gait_c_locale_destroy(gait_locale *locale) {
    if (locale) {
        freelocale((locale_t)locale);
    }
}

gait_locale *gait_use_locale(gait_locale *locale) {
    return (gait_locale *)uselocale((locale_t)locale);
}
