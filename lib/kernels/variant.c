/* The kernels for one instruction set, which the build names in VARIANT. */
#include <glib.h>

#include "kernels/apart.h"
#include "kernels/descent.h"
#include "kernels/losses.h"
#include "kernels/points.h"
#include "kernels/samples.h"

const rb_kernels G_PASTE(rb_kernels_, VARIANT) = {
    .name = G_STRINGIFY(VARIANT),
    .combine = combine,
    .dot = dot,
    .norm1 = norm1,
    .soft_threshold = soft_threshold,
    .softmax = softmax,
    .take_apart = take_apart,
    .put_together = put_together,
    .times = times,
    .add_times = add_times,
    .diagonal = diagonal,
    .rows = rows,
    .row_add = row_add,
    .row_dot = row_dot,
    .slopes = slopes,
    .descend = descend,
    .note = note,
};
