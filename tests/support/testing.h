/* cmocka, with comparisons of doubles that fail on NaN. */
#pragma once

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#define TEST(name) static void name(__attribute__((unused)) void **state)

#define assert_near(actual, expected, absolute)                                                              \
    check_range(#actual, (actual), (expected) - (absolute), (expected) + (absolute), __FILE__, __LINE__)
#define assert_close(actual, expected, relative) assert_near(actual, expected, fabs(expected) * (relative))
#define assert_at_most(actual, limit) check_range(#actual, (actual), -INFINITY, (limit), __FILE__, __LINE__)

static inline void check_range(const char *what, double value, double low, double high, const char *file,
                               int line) {
    if (!(low <= value && value <= high)) {
        print_error("%s is %.17g, outside [%.17g, %.17g]\n", what, value, low, high);
        _fail(file, line);
    }
}
