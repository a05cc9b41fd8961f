#include "traces/precision.h"

#include <float.h>
#include <glib.h>
#include <math.h>
#include <stdbool.h>

/* Rounding leaves many cells of one length. Exact values, such as 0.5 and 0.25, are short or uneven. */
enum { ENOUGH_CELLS = 5, FEWEST_SIGNIFICANT = 5, FEWEST_DECIMALS = 4, FEWEST_TYPED = 7 };

static void count_digits(const char *text, int *significant, int *decimals) {
    bool fraction = false;
    *significant = *decimals = 0;
    for (; *text && *text != 'e' && *text != 'E'; text++) {
        if (g_ascii_isdigit(*text)) {
            *significant += *significant > 0 || *text != '0';
            *decimals += fraction;
        }
        fraction |= *text == '.' || *text == ',';
    }
    if (*text) {
        long exponent = strtol(text + 1, NULL, 10);
        *decimals -= (int)CLAMP(exponent, -999, 999);
    }
}

static void record(digit_record *digits, int count) {
    if (count > digits->most) {
        *digits = (digit_record){count};
    }
    digits->cells += count == digits->most;
}

void precision_add(precision *seen, const char *text, double value) {
    int significant = 0, decimals = 0, exponent = 0;
    count_digits(text, &significant, &decimals);
    record(&seen->significant, significant);
    record(&seen->decimals, decimals);
    double mantissa = ldexp(frexp(value, &exponent), FLT_MANT_DIG);
    if (mantissa != trunc(mantissa)) {
        seen->doubles++;
    } else if ((long)mantissa % 4 != 0) {
        seen->singles++;
    }
}

double precision_error(const precision *seen, double value) {
    double error = seen->doubles == 0 && seen->singles >= ENOUGH_CELLS ? FLT_EPSILON * fabs(value) : 0;
    int significant = seen->significant.most, decimals = seen->decimals.most;
    if (significant > DBL_DIG || !isfinite(value)) {
        return isfinite(value) ? error : 0;
    }
    if (seen->significant.cells >= ENOUGH_CELLS && significant >= FEWEST_SIGNIFICANT && value != 0) {
        error = fmax(error, pow(10, floor(log10(fabs(value))) + 1 - significant) / 2);
    }
    if (seen->decimals.cells >= ENOUGH_CELLS && decimals >= FEWEST_DECIMALS) {
        error = fmax(error, pow(10, -decimals) / 2);
    }
    return error;
}

double typed_error(const char *text) {
    int significant = 0, decimals = 0;
    count_digits(text, &significant, &decimals);
    return significant >= FEWEST_TYPED && decimals >= FEWEST_DECIMALS ? pow(10, -decimals) / 2 : 0;
}
