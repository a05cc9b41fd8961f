/* Michelot (1986), after the first pass of Condat (2016). The level (Σ kept − sum)/count of any subset is
 * at most the true one, so entries under it can be dropped for good. */
#include "constraints/threshold.h"

#include <math.h>
#include <stdbool.h>

static double largest_of(const double *values, size_t count) {
    double largest = -INFINITY;
    bool unordered = false;
    for (size_t j = 0; j < count; j++) {
        largest = values[j] > largest ? values[j] : largest;
        unordered |= isnan(values[j]);
    }
    return unordered ? NAN : largest;
}

rb_threshold rb_find_threshold(double *values, size_t count, double sum) {
    double largest = largest_of(values, count);
    if (!isfinite(largest)) {
        return (rb_threshold){NAN, NAN};
    }
    double shift = fabs(largest) > 2 * sum ? largest : 0;
    double level = largest - shift - sum, total = -sum;
    size_t kept = 0;
    for (size_t j = 0; j < count; j++) {
        double value = values[j] - shift;
        if (value >= level && value * kept >= total) {
            values[kept++] = value;
            total += value;
        }
    }
    do {
        level = total / kept;
        count = kept;
        kept = 0;
        total = -sum;
        for (size_t j = 0; j < count; j++) {
            double value = values[j];
            values[kept] = value;
            total += value >= level ? value : 0;
            kept += value >= level;
        }
    } while (kept > 0 && kept < count);
    return (rb_threshold){shift, level};
}
