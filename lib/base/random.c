#include "base/random.h"

gsl_rng *rb_random_new(uint64_t seed, rb_purpose purpose) {
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    gsl_rng_set(random, rb_stream_seed(seed, purpose));
    return random;
}
