#include "input/number.h"

#include <stdlib.h>

#include "support/input_files.h"

static void assert_as_strtod(const char *text) {
    double value = 0, expected = strtod(text, NULL);
    if (!number_read(text, '.', &value) || value != expected || signbit(value) != signbit(expected)) {
        fail_msg("%s reads as %a, not %a", text, value, expected);
    }
}

TEST(edge_cases_round_as_strtod_does) {
    static const char *const texts[] = {"-0",
                                        "+1.",
                                        ".5E1",
                                        "9007199254740993",
                                        "9007199254740995",
                                        "1e23",
                                        "8.5e-323",
                                        "1e-999",
                                        "1e999",
                                        "0e999999999999",
                                        "1e4294967296",
                                        "18446744073709551617",
                                        "9999999999999999999",
                                        "1.7976931348623158e308",
                                        "9999999999999999999e275",
                                        "0.00000000000000000000000012345",
                                        "1.00000000000000011102230246251565404236316680908203126",
                                        "-Inf"};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        assert_as_strtod(texts[i]);
    }
}

TEST(decimals_next_to_the_midpoint_of_two_doubles_round_as_strtod_does) {
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    for (int trial = 0; trial < 200000; trial++) {
        int reach = trial % 2 ? 60 : 1000;
        double low = ldexp(g_rand_double_range(random, 1, 2), g_rand_int_range(random, -reach, reach));
        long double midpoint = ((long double)low + nextafter(low, INFINITY)) / 2;
        char text[64];
        snprintf(text, sizeof text, "%.*Lg", trial % 3 ? 19 : g_rand_int_range(random, 1, 22), midpoint);
        assert_as_strtod(text);
    }
}

TEST(near_numbers_are_not_numbers) {
    static const char *const texts[] = {"",    ".",   "-",     "e5",       "1e",    "1e+",   "1.5x", "0x10",
                                        "--1", "1,5", "0,123", "1,23,456", "1.2.3", "12 34", "5%",   "info"};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        double value = 0;
        assert_false(number_read(texts[i], '.', &value));
        assert_true(isnan(value));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(edge_cases_round_as_strtod_does),
        cmocka_unit_test(decimals_next_to_the_midpoint_of_two_doubles_round_as_strtod_does),
        cmocka_unit_test(near_numbers_are_not_numbers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
