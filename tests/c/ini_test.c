#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "gait/base.h"
#include "gait/ini.h"
#include "gait/math.h"
#include "gait/system.h"

#define SAMPLE "[S]\n+Key=(A=1,B=(\"x\",y))\nOther=2\n"
#define SAMPLE_READ "2 S +Key {A:<1> B:{<x> <y> } } \n3 S =Other <2> \n"
#define NOT_TEXT "a.ini: not a text file in UTF-8 or UTF-16; UTF-16 needs its byte-order mark"

// NOLINTNEXTLINE(misc-no-recursion): as deep as the value
static void describe_value(const gait_ini_value *value, gait_error *out) {
    gait_error_append(out, "%s%s%s%s", value->name, *value->name ? ":" : "", value->is_group ? "{" : "<", value->text);
    for (const gait_ini_value *item = value->first_item; item; item = item->next_item) {
        describe_value(item, out);
    }
    gait_error_append(out, "%s", value->is_group ? "} " : "> ");
}

/* One line for each entry, or the error. */
static gait_error describe(const char *bytes, size_t size) {
    gait_error out = {""};
    gait_ini *ini =
        gait_ini_create_from_bytes(NULL, "a.ini", (gait_bytes){(const uint8_t *)bytes, (uint32_t)size}, &out);
    for (uint32_t i = 0; i < gait_ini_entry_count(ini); i++) {
        const gait_ini_entry entry = gait_ini_entry_at(ini, i);
        gait_error_append(&out, "%u %s %c%s ", entry.line, entry.section, entry.operation, entry.key);
        if (!entry.problem) {
            describe_value(entry.value, &out);
        }
        gait_error_append(&out, "%s\n", entry.problem ? entry.problem : "");
    }
    gait_ini_destroy(ini);
    return out;
}

static void expect_bytes(const char *bytes, size_t size, const char *expected) {
    gait_error described = describe(bytes, size);
    assert_string_equal(described.message, expected);
}

#define EXPECT(literal, expected) expect_bytes(literal, sizeof(literal) - 1, expected)

static void reads_sections_operators_and_nested_values(void **state) {
    (void)state;
    EXPECT(SAMPLE, SAMPLE_READ);
    EXPECT("", "");
    EXPECT("A=1\n[S]\n-B=\n.C=()\n!D\n[T]\n!E=ClearArray",
           "1  =A <1> \n3 S -B <> \n4 S .C {} \n5 S !D <> \n7 T !E <ClearArray> \n");
}

static void ignores_spacing_comments_and_line_ends(void **state) {
    (void)state;
    EXPECT(" [ S ] ; note\n\t+ Key = ( A = 1 , B = ( \"x\" , y , ) ) ; note\nOther = 2 // note\n# A=1\n;B=2",
           SAMPLE_READ);
    EXPECT("\xEF\xBB\xBF[S]\r\n+Key=(A=1,B=(\"x\",y))\r\nOther=2\r\n", SAMPLE_READ);
    EXPECT("[S]\r+Key=(A=1,B=(\"x\",y))\rOther=2\xC2\xA0", SAMPLE_READ);
}

static void keeps_punctuation_that_belongs_to_a_value(void **state) {
    (void)state;
    EXPECT("A=\"a;b,(\\\"c\\\\\"", "1  =A <a;b,(\"c\\> \n");
    EXPECT("A=x://y#z,(=)", "1  =A <x://y#z,(=)> \n");
    EXPECT("A=(T=NSLOCTEXT(\"a)\", \"b\"),U=1)", "1  =A {T:<NSLOCTEXT(\"a)\", \"b\")> U:<1> } \n");
}

static void reads_a_group_in_quotes(void **state) {
    (void)state;
    EXPECT("A=\"(X=1,Y=\\\"a,b\\\")\" ; note", "1  =A {X:<1> Y:<a,b> } \n");
}

static void continues_a_line_only_inside_parentheses(void **state) {
    (void)state;
    EXPECT("A=(X=1, \\\n  Y=2)\nB=C:\\\nD=1", "1  =A {X:<1> Y:<2> } \n3  =B <C:\\> \n4  =D <1> \n");
}

static void a_malformed_value_spoils_only_its_own_entry(void **state) {
    (void)state;
    EXPECT("A=(X=1\nB=\"x\nC\nD=(1))\nE=(\"a\" b)\n=1\nF=1",
           "1  =A a closing ')' is missing\n2  =B the closing quote is missing\n3  =C expected Key=Value\n"
           "4  =D there is more text after the value\n5  =E a ',' is missing between two items\n"
           "6  = expected Key=Value\n7  =F <1> \n");
}

static void reads_utf16_in_both_orders_by_its_mark(void **state) {
    (void)state;
    EXPECT("\xFF\xFEK\0=\0\xE9\0\xAC\x20\x3D\xD8\x00\xDE", "1  =K <\xC3\xA9\xE2\x82\xAC\xF0\x9F\x98\x80> \n");
    EXPECT("\xFE\xFF\0K\0=\0\xE9\0\r\0\n\0L\0=", "1  =K <\xC3\xA9> \n2  =L <> \n");
    EXPECT("\xFF\xFE", "");
    EXPECT("\xFF\xFE\xAC\x20\xAC\x20\xAC\x20\xAC\x20",
           "1  =\xE2\x82\xAC\xE2\x82\xAC\xE2\x82\xAC\xE2\x82\xAC expected Key=Value\n");
}

static void passes_the_bytes_of_a_code_page_through(void **state) {
    (void)state;
    EXPECT("; caf\xE9\r\n[H\xE9ros]\r\nK=\xE9", "3 H\xE9ros =K <\xE9> \n");
}

static void refuses_what_is_not_an_ini_file(void **state) {
    (void)state;
    EXPECT("\xFF\xFEK\0=", "a.ini: the file ends in the middle of a UTF-16 character");
    EXPECT("\xFF\xFEK\0=\0\x3D\xD8", "a.ini: the file ends in the middle of a UTF-16 character");
    EXPECT("\xFF\xFE\r\0\n\0\r\0\x3D\xD8K\0", "a.ini:3: half of a UTF-16 character is missing");
    EXPECT("Key=\0x", NOT_TEXT);
    EXPECT("K\0=\0x\0", NOT_TEXT);
    EXPECT("\0K\0=\0x", NOT_TEXT);
    EXPECT("\xFF\xFE\0\0K\0\0\0", NOT_TEXT); /* UTF-32 */
    EXPECT("\n[S\nA=1", "a.ini:2: the section's closing ']' is missing");
}

static void names_its_limits(void **state) {
    (void)state;
    char nested[2 + GAIT_INI_MAX_DEPTH + 1] = "A=";
    memset(nested + 2, '(', GAIT_INI_MAX_DEPTH + 1);
    expect_bytes(nested, sizeof nested - 1, "1  =A a closing ')' is missing\n");
    expect_bytes(nested, sizeof nested, "a.ini:1: parentheses nest deeper than the limit of 64");

    static char large[GAIT_MAX_SCRIPT_BYTES + 1];
    memset(large, '\n', sizeof large);
    expect_bytes(large, sizeof large - 1, "");
    expect_bytes(large, sizeof large, "a.ini: the file is over the limit of 4 MiB");
}

static void random_punctuation_gives_entries_or_a_message(void **state) {
    (void)state;
    static const char alphabet[] = "[]()(),,==\"'\\;#/+! \n\raK\xFF";
    uint64_t seed = 1;
    for (int round = 0; round < 20000; round++) {
        char text[32] = "K=";
        for (size_t i = 2; i < sizeof text; i++) {
            text[i] = alphabet[(size_t)(gait_random(&seed) * (double)(sizeof alphabet - 1))];
        }
        gait_error described = describe(text, sizeof text);
        assert_true(strncmp(described.message, "1  =K ", 6) == 0 || strncmp(described.message, "a.ini:", 6) == 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_sections_operators_and_nested_values),
        cmocka_unit_test(ignores_spacing_comments_and_line_ends),
        cmocka_unit_test(keeps_punctuation_that_belongs_to_a_value),
        cmocka_unit_test(reads_a_group_in_quotes),
        cmocka_unit_test(continues_a_line_only_inside_parentheses),
        cmocka_unit_test(a_malformed_value_spoils_only_its_own_entry),
        cmocka_unit_test(reads_utf16_in_both_orders_by_its_mark),
        cmocka_unit_test(passes_the_bytes_of_a_code_page_through),
        cmocka_unit_test(refuses_what_is_not_an_ini_file),
        cmocka_unit_test(names_its_limits),
        cmocka_unit_test(random_punctuation_gives_entries_or_a_message),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
