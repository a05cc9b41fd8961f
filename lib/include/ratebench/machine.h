/* What decides the last bits of a result. */
#pragma once

typedef struct rb_machine {
    char processor[49];
    const char *kernels, *blas, *gsl, *sleef;
} rb_machine;

rb_machine rb_this_machine(void);
