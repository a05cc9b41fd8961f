/* Seeded random streams. */
#pragma once

#include <gsl/gsl_rng.h>
#include <stdint.h>

#include <ratebench/recipe.h>

/* Streams for different purposes are unrelated, even under one seed. */
typedef enum rb_purpose { RB_FOR_PROBLEM, RB_FOR_METHOD, RB_FOR_CHECK } rb_purpose;

/* GSL keeps 32 bits of a seed, and takes 0 to mean 4357. */
static inline uint32_t rb_stream_seed(uint64_t seed, rb_purpose purpose) {
    return 1 + seed + (uint64_t)purpose * (RB_LARGEST_SEED + 1);
}

/* Released with gsl_rng_free. */
gsl_rng *rb_random_new(uint64_t seed, rb_purpose purpose);
