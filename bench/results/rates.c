#include "results/rates.h"

#include <math.h>

#include "results/csv.h"

void csv_rate(GString *row, const rb_rate *rate) {
    const double cells[] = {rate->slope,  rate->slope_low, rate->slope_high,
                            rate->factor, rate->from,      rate->to};
    csv_plain(row, rb_rate_kind_name(rate->kind));
    for (size_t i = 0; i < G_N_ELEMENTS(cells); i++) {
        csv_number(row, cells[i]);
    }
}

char *describe_rate(const rb_rate *rate) {
    GString *text = g_string_new(rb_rate_kind_name(rate->kind));
    if (rate->kind == RB_POWER) {
        /* Rounded outwards, so that the interval shown holds the one that is judged. */
        g_string_append_printf(text, ", slope %.3f [%.3f, %.3f]", rate->slope,
                               floor(1e3 * rate->slope_low + 1e-6) / 1e3,
                               ceil(1e3 * rate->slope_high - 1e-6) / 1e3);
    } else if (rate->kind == RB_LINEAR) {
        int nines = (int)fmin(-log10(1 - rate->factor), 12);
        g_string_append_printf(text, ", factor %.*g a step", 4 + nines, rate->factor);
    }
    if (rate->from < rate->to) {
        g_string_append_printf(text, ", T = %.10g to %.10g", rate->from, rate->to);
    } else if (rate->from == rate->to) {
        g_string_append_printf(text, ", by T = %.10g", rate->to);
    }
    if (rate->reason) {
        g_string_append_printf(text, ": %s", rate->reason);
    }
    return g_string_free(text, FALSE);
}
