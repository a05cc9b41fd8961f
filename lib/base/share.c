#include "base/share.h"

#include <glib.h>

#include "kernels/kernels.h"

void rb_share(int threads, size_t parts, rb_part_task *task, void *context) {
    if (threads <= 1 || parts == 1) {
        for (size_t part = 0; part < parts; part++) {
            task(context, part);
        }
        return;
    }
    bool flushes = rb_flushes_subnormals();
#pragma omp parallel num_threads(MIN((size_t)threads, parts))
    {
        bool before = rb_flushes_subnormals();
        rb_flush_subnormals(flushes);
#pragma omp for schedule(static) nowait
        for (size_t part = 0; part < parts; part++) {
            task(context, part);
        }
        rb_flush_subnormals(before);
    }
}
