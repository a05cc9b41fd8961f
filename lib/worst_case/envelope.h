/* The Moreau envelope of the convex hull of points (zᵢ, cᵢ): the least of ‖x − Σαᵢzᵢ‖²/2 + Σαᵢcᵢ over the
 * simplex. It is convex and 1-smooth, whatever the points. */
#pragma once

#include <stddef.h>

/* The points of a worst case are nearly dependent, so doubles would leave the gradient with 8 digits. */
typedef long double wide;

typedef struct rb_hull {
    size_t count, dimension;
    wide *z; /* by rows */
    wide *c;
} rb_hull;

/* In wide numbers. */
size_t rb_envelope_scratch(const rb_hull *hull);

/* Returns the value at x, and writes the gradient. */
wide rb_envelope(const rb_hull *hull, const double *x, wide *gradient, wide *scratch);
