/* Arrays that are taken together and released together. */
#pragma once

#include <glib.h>

#include <ratebench/error.h>

/* Start from {error}. */
typedef struct rb_pool {
    rb_error *error;
    GSList *arrays;
    rb_status status; /* RB_OK until memory runs out; from then on every request gives NULL */
} rb_pool;

/* Takes over an array from malloc. NULL stands for a failure that the error already describes. */
void *rb_adopt(rb_pool *pool, void *array);
void *rb_take_items(rb_pool *pool, size_t count, size_t size);
/* Zeroed doubles. */
double *rb_take(rb_pool *pool, size_t count);
void rb_pool_clear(rb_pool *pool);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(rb_pool, rb_pool_clear)
