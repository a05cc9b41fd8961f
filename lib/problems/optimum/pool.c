#include "problems/optimum/pool.h"

#include <stdlib.h>

void *rb_adopt(rb_pool *pool, void *array) {
    if (array) {
        pool->arrays = g_slist_prepend(pool->arrays, array);
    } else {
        pool->status = RB_FAILURE;
    }
    return array;
}

void *rb_take_items(rb_pool *pool, size_t count, size_t size) {
    return pool->status ? NULL : rb_adopt(pool, rb_allocate(count, size, pool->error));
}

double *rb_take(rb_pool *pool, size_t count) {
    return rb_take_items(pool, count, sizeof(double));
}

void rb_pool_clear(rb_pool *pool) {
    g_slist_free_full(g_steal_pointer(&pool->arrays), free);
}
