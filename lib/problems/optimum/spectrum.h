/* The eigenvalues and eigenvectors of AᵀA/n. */
#pragma once

#include <ratebench/data.h>

#include "problems/optimum/pool.h"

typedef struct rb_spectrum {
    size_t rank, dimension;
    double *values;  /* the `rank` positive eigenvalues, falling */
    double *vectors; /* one after another */
    double least;    /* a lower bound on the last of the values; 0 where the rank is 0 */
    /* False for singular data whose columns differ so much in scale that the rounding of the long ones can
     * pass for the short ones. Only the top of the spectrum is right then. */
    bool is_accurate;
} rb_spectrum;

/* Whether the data is small enough for rb_spectrum_take. */
bool rb_spectrum_is_affordable(const rb_data *data);

rb_status rb_spectrum_take(rb_pool *pool, const rb_data *data, rb_spectrum *spectrum);

/* The coordinates of x along the eigenvectors. */
void rb_spectrum_analyse(const rb_spectrum *spectrum, const double *x, double *coordinates);
/* x += factor · the point with these coordinates. */
void rb_spectrum_add(const rb_spectrum *spectrum, double factor, const double *coordinates, double *x);

/* The largest eigenvalue, for data of any size: never too small by more than rounding. */
rb_status rb_largest_eigenvalue(const rb_data *data, double *value, rb_error *error);
