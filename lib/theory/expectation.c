/* A comparison in expectation, from its values under several seeds. */
#include <ratebench/bound.h>

#include <gsl/gsl_cdf.h>
#include <math.h>

/* Welford's update, on the difference of the two sides. */
void rb_sample_add(rb_sample *sample, const rb_comparison *comparison) {
    rb_comparison *mean = &sample->mean;
    double difference = comparison->small - comparison->large, before = mean->small - mean->large;
    sample->count++;
    mean->T = comparison->T;
    mean->at_least = comparison->at_least;
    mean->small += (comparison->small - mean->small) / sample->count;
    mean->large += (comparison->large - mean->large) / sample->count;
    mean->below = fmax(mean->below, comparison->below);
    mean->above = fmax(mean->above, comparison->above);
    mean->floor = fmax(mean->floor, comparison->floor);
    sample->spread += (difference - before) * (difference - (mean->small - mean->large));
}

rb_comparison rb_sample_result(const rb_sample *sample) {
    rb_comparison result = sample->mean;
    double freedom = sample->count - 1, error = sqrt(fmax(sample->spread, 0) / freedom / sample->count);
    result.above += freedom > 0 ? error * gsl_cdf_tdist_Qinv(0.005, freedom) : INFINITY;
    /* Seeds that happen to agree have no spread. But all n can miss a share 1 − α^(1/n) of the runs. */
    double unseen = fabs(result.small) * (1 - pow(0.001, 1 / sample->count));
    result.below += freedom > 0 ? fmax(error * gsl_cdf_tdist_Qinv(0.0005, freedom), unseen) : INFINITY;
    return result;
}
