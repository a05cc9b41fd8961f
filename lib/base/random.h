/* Seeded random streams. */
#pragma once

#include <gsl/gsl_rng.h>
#include <stdint.h>

#include <ratebench/recipe.h>

/* Streams for different purposes are unrelated, even under one seed. */
typedef enum rb_purpose { RB_FOR_PROBLEM, RB_FOR_METHOD, RB_FOR_CHECK } rb_purpose;

/* Released with gsl_rng_free. */
gsl_rng *rb_random_new(uint64_t seed, rb_purpose purpose);
