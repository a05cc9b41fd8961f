/* Errors are for bad input and a failing machine. Divergence and violated bounds are results. */
#pragma once

#include <stddef.h>

/* The values are the program's exit codes. */
typedef enum rb_status { RB_OK = 0, RB_BAD_INPUT = 2, RB_FAILURE = 3 } rb_status;

typedef struct rb_error {
    rb_status status;
    char message[2048];
} rb_error;

/* Fills in the error and returns `status`. */
rb_status rb_fail(rb_error *error, rb_status status, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Puts "PLACE: " before the message and returns the error's status. */
rb_status rb_fail_in(rb_error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Fails with "unknown WHAT 'NAME'", the nearest of the NULL-terminated `choices`, and all of them. */
rb_status rb_fail_unknown(rb_error *error, const char *what, const char *name, const char *const *choices);

/* Zeroed memory aligned to 64 bytes, released with free(). On failure, NULL and the amount needed. */
void *rb_allocate(size_t count, size_t size, rb_error *error);
