/* The portable math against libm, and the suggestions in error messages. */
#include <float.h>
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "gait/base.h"
#include "gait/math.h"
#include "gait/vectors.h"

enum { SAMPLES = 20000 };

#define COUNT(array) (sizeof(array) / sizeof *(array))

typedef struct peers {
    const char *name;
    double (*ours)(double);
    double (*libm)(double);
} peers;

#define PEERS(function) ((peers){#function, gait_##function, function})

static double uniform(uint64_t *seed, double low, double high) {
    return low + (high - low) * gait_random(seed);
}

/* Spread evenly over the powers of two from -most to most. */
static double any_size(uint64_t *seed, double most) {
    return exp2(uniform(seed, -most, most));
}

/* Within so many units of relative precision. NaN matches NaN, and either zero matches the other. */
static bool is_near(double actual, double expected, double epsilons) {
    if (!isfinite(expected)) {
        return isnan(expected) ? isnan(actual) : actual == expected;
    }
    return fabs(actual - expected) <= epsilons * fmax(DBL_EPSILON * fabs(expected), DBL_TRUE_MIN);
}

static void compare(peers function, double x, double epsilons) {
    if (!is_near(function.ours(x), function.libm(x), epsilons)) {
        fail_msg("%s(%.17g) is %.17g, not %.17g", function.name, x, function.ours(x), function.libm(x));
    }
}

static void compare_between(peers function, double low, double high, double epsilons) {
    uint64_t seed = 1;
    for (int i = 0; i < SAMPLES; i++) {
        compare(function, uniform(&seed, low, high), epsilons);
    }
}

static void compare_pow(double base, double exponent, double epsilons) {
    double actual = gait_pow(base, exponent), expected = pow(base, exponent);
    if (!is_near(actual, expected, epsilons)) {
        fail_msg("pow(%.17g, %.17g) is %.17g, not %.17g", base, exponent, actual, expected);
    }
}

static void compare_atan2(double y, double x) {
    if (!is_near(gait_atan2(y, x), atan2(y, x), 3)) {
        fail_msg("atan2(%.17g, %.17g) is %.17g, not %.17g", y, x, gait_atan2(y, x), atan2(y, x));
    }
}

static void trigonometry_matches_libm(void **state) {
    (void)state;
    const double ranges[] = {1e-8, 1, 10, 1e3, 1e6};
    for (size_t i = 0; i < COUNT(ranges); i++) {
        compare_between(PEERS(sin), -ranges[i], ranges[i], 2);
        compare_between(PEERS(cos), -ranges[i], ranges[i], 2);
        compare_between(PEERS(tan), -ranges[i], ranges[i], 4);
    }
}

static void huge_angles_stay_on_the_circle(void **state) {
    (void)state;
    uint64_t seed = 2;
    for (int i = 0; i < SAMPLES; i++) {
        double angle = any_size(&seed, 1023);
        assert_true(is_near(hypot(gait_sin(angle), gait_cos(angle)), 1, 2));
        assert_true(fabs(gait_sin(angle) - sin(angle)) <= 2 * DBL_EPSILON * angle);
    }
}

static void inverse_trigonometry_matches_libm(void **state) {
    (void)state;
    compare_between(PEERS(asin), -1, 1, 4);
    compare_between(PEERS(acos), -1, 1, 4);
    compare_between(PEERS(acos), 1 - 1e-9, 1, 4);
    uint64_t seed = 3;
    for (int i = 0; i < SAMPLES; i++) {
        double y = uniform(&seed, -1, 1), x = uniform(&seed, -1, 1);
        compare_atan2(y, x);
        compare_atan2(y * any_size(&seed, 400), x);
    }
}

static void exponentials_and_logarithms_match_libm(void **state) {
    (void)state;
    compare_between(PEERS(exp), -1, 1, 2);
    compare_between(PEERS(exp), -750, 715, 2);
    const peers logarithms[] = {PEERS(log), PEERS(log2), PEERS(log10)};
    for (size_t i = 0; i < COUNT(logarithms); i++) {
        compare_between(logarithms[i], 0.5, 2, 3);
        uint64_t seed = 4;
        for (int j = 0; j < SAMPLES; j++) {
            compare(logarithms[i], any_size(&seed, 1070), 3);
        }
    }
}

/* The error grows with the exponent when it is whole, and with the result's logarithm when it is not. */
static void powers_match_libm(void **state) {
    (void)state;
    uint64_t seed = 5;
    for (int i = 0; i < SAMPLES; i++) {
        double base = any_size(&seed, 20), exponent = uniform(&seed, -30, 30), whole = round(exponent);
        compare_pow(base, exponent, 2 + 2 * fabs(exponent * log(base)));
        compare_pow(-base, whole, 1 + fabs(whole));
    }
}

static void whole_powers_and_their_logarithms_are_exact(void **state) {
    (void)state;
    for (int exponent = -1022; exponent <= 1023; exponent++) {
        assert_true(gait_pow(2, exponent) == ldexp(1, exponent));
        assert_true(gait_log2(ldexp(1, exponent)) == exponent);
    }
    double power = 1;
    for (int exponent = 0; exponent <= 22; exponent++) {
        assert_true(gait_pow(10, exponent) == power);
        assert_true(gait_log10(power) == exponent);
        assert_true(gait_log10(1 / power) == -exponent);
        power *= 10;
    }
    assert_true(gait_pow(49, 0.5) == 7);
}

static void special_values_match_libm(void **state) {
    (void)state;
    const double values[] = {0, 1, -1, 0.5, -0.5, 2, -2, 3, -3, DBL_TRUE_MIN, INFINITY, -INFINITY, NAN};
    const peers functions[] = {PEERS(sin), PEERS(cos), PEERS(tan),  PEERS(asin), PEERS(acos),
                               PEERS(exp), PEERS(log), PEERS(log2), PEERS(log10)};
    for (size_t i = 0; i < COUNT(values); i++) {
        for (size_t j = 0; j < COUNT(functions); j++) {
            compare(functions[j], values[i], 3);
        }
        for (size_t j = 0; j < COUNT(values); j++) {
            compare_atan2(values[i], values[j]);
            /* Unlike libm, gait_pow treats minus infinity like any negative base: it has no roots. */
            if (values[i] != -INFINITY || values[j] == floor(values[j])) {
                compare_pow(values[i], values[j], 400);
            }
        }
    }
}

static void headings_are_exact_at_right_angles(void **state) {
    (void)state;
    const gait_vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {-1, 0, 0}, {0, -1, 0}};
    const double yaws[] = {0, 90, 180, -90};
    for (int quarters = -40; quarters <= 40; quarters++) {
        int axis = (quarters + 40) % 4;
        gait_vec3 heading = gait_heading(quarters * 90.0);
        /* As bytes, because a negative zero would print and hash differently. */
        assert_memory_equal(&heading, &axes[axis], sizeof heading);
        assert_true(gait_yaw_of(heading) == yaws[axis]);
    }
    assert_true(gait_yaw_of(v3(5, 5, 9)) == 45);
    assert_true(gait_yaw_of(v3(0, 0, 1)) == 0);
}

static void headings_and_yaws_are_inverses(void **state) {
    (void)state;
    uint64_t seed = 6;
    for (int i = 0; i < SAMPLES; i++) {
        double degrees = uniform(&seed, -2000, 2000), wrapped = remainder(degrees, 360);
        gait_vec3 heading = gait_heading(degrees);
        assert_true(gait_wrap_degrees(degrees) == wrapped);
        assert_true(fabs(heading.x - cos(wrapped * GAIT_PI / 180)) < 1e-15);
        assert_true(fabs(heading.y - sin(wrapped * GAIT_PI / 180)) < 1e-15);
        assert_true(is_near(gait_yaw_of(heading), wrapped, 4));
    }
}

static void turns_go_the_short_way(void **state) {
    (void)state;
    assert_true(gait_wrap_degrees(-180) == 180);
    assert_true(gait_wrap_degrees(540) == 180);
    assert_true(gait_turn_toward(0, 90, 30) == 30);
    assert_true(gait_turn_toward(170, -170, 15) == -175);
    assert_true(gait_turn_toward(-170, 170, 5) == -175);
    assert_true(gait_turn_toward(10, 380.25, 45) == 20.25);
    assert_true(gait_turn_toward(10, 20, 0) == 10);
}

static void random_numbers_are_splitmix64(void **state) {
    (void)state;
    const uint64_t from_zero[] = {0xE220A8397B1DCDAFU, 0x6E789E6AA1B965F4U, 0x06C45D188009454FU};
    uint64_t seed = 0;
    for (size_t i = 0; i < COUNT(from_zero); i++) {
        assert_true(gait_random(&seed) == ldexp((double)(from_zero[i] >> 11), -53));
    }
}

static gait_error suggest(const char *wrong, const char *const *choices, size_t count) {
    gait_error error;
    gait_suggestion suggestion = {.wrong = wrong};
    assert_false(gait_fail(&error, "no %s", "field"));
    for (size_t i = 0; i < count; i++) {
        gait_suggestion_offer(&suggestion, choices[i]);
    }
    assert_false(gait_suggestion_append(&suggestion, &error));
    return error;
}

static void a_misspelling_gets_the_nearest_name(void **state) {
    (void)state;
    const char *const fields[] = {"stamina", "speeds", "speed", "max_walk_speed", "yaw"};
    const char *const cases[][2] = {
        {"stamnia", "no field; did you mean 'stamina'?"},
        {"STAMINA", "no field; did you mean 'stamina'?"},
        {"sped", "no field; did you mean 'speed'?"},
        {"ywa", "no field; did you mean 'yaw'?"},
        {"MaxWalkSpeed", "no field; did you mean 'max_walk_speed'?"},
        {"walk", "no field; did you mean 'max_walk_speed'?"},
        {"banana", "no field; the choices are stamina, speeds, speed, max_walk_speed, yaw"},
        {"", "no field; the choices are stamina, speeds, speed, max_walk_speed, yaw"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        gait_error error = suggest(cases[i][0], fields, COUNT(fields));
        assert_string_equal(error.message, cases[i][1]);
    }
}

static void a_list_of_choices_may_be_empty_or_cut_short(void **state) {
    (void)state;
    gait_error error = suggest("banana", NULL, 0);
    assert_string_equal(error.message, "no field; there are none");
    const char *many[100];
    for (size_t i = 0; i < COUNT(many); i++) {
        many[i] = "x";
    }
    error = suggest("banana", many, COUNT(many));
    assert_non_null(strstr(error.message, "x, x and more"));
}

static void long_text_is_cut_to_fit(void **state) {
    (void)state;
    gait_error error;
    char text[2 * sizeof error.message] = {0};
    memset(text, 'a', sizeof text - 1);
    const char *const choices[] = {text, text};
    error = suggest(text, choices, COUNT(choices));
    gait_error_append(&error, "more");
    assert_int_equal(strlen(error.message), sizeof error.message - 1);
    error = suggest("banana", choices, COUNT(choices));
    assert_non_null(strstr(error.message, "the choices are aaa"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(trigonometry_matches_libm),
        cmocka_unit_test(huge_angles_stay_on_the_circle),
        cmocka_unit_test(inverse_trigonometry_matches_libm),
        cmocka_unit_test(exponentials_and_logarithms_match_libm),
        cmocka_unit_test(powers_match_libm),
        cmocka_unit_test(whole_powers_and_their_logarithms_are_exact),
        cmocka_unit_test(special_values_match_libm),
        cmocka_unit_test(headings_are_exact_at_right_angles),
        cmocka_unit_test(headings_and_yaws_are_inverses),
        cmocka_unit_test(turns_go_the_short_way),
        cmocka_unit_test(random_numbers_are_splitmix64),
        cmocka_unit_test(a_misspelling_gets_the_nearest_name),
        cmocka_unit_test(a_list_of_choices_may_be_empty_or_cut_short),
        cmocka_unit_test(long_text_is_cut_to_fit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
