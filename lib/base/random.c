#include "base/random.h"

gsl_rng *rb_random_new(uint64_t seed, rb_purpose purpose) {
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    /* GSL keeps 32 bits of a seed, and takes 0 to mean 4357. */
    gsl_rng_set(random, 1 + seed + (uint64_t)purpose * (RB_LARGEST_SEED + 1));
    return random;
}
