/* The inner loops. variant.c is compiled once for each instruction set, and the best is chosen at run time.
 * Arrays hold `d` coordinates of `width` lanes each, with the lanes innermost. */
#pragma once

#include <ratebench/data.h>

/* For a function whose time goes into arithmetic on rb_lanes: it too is compiled for each instruction set. */
#if defined(__x86_64__) && !defined(__clang__)
#define RB_LANEWISE __attribute__((target_clones("avx512f", "avx2", "default")))
#else
#define RB_LANEWISE
#endif

/* What is accumulated along a run. After rb_kernels.note at step t, sums cover steps 0 .. t − 1. */
typedef struct rb_totals {
    rb_lanes gap, grad2; /* at xₜ */
    rb_lanes gap_best, gap_sum, gap_by_step, gap_by_time, grad2_best, grad2_max;
    rb_lanes step_min, step_max, step_sum, step_sum2;
    rb_lanes descent; /* the largest η‖gₜ‖² / 2(fₜ − fₜ₊₁), with rounding allowed for */
    rb_lanes rise;    /* the largest fₜ₊₁ − fₜ */
    rb_lanes target;  /* a gap that is to be reported once it is reached */
    rb_lanes alive;   /* 1 or 0 */
} rb_totals;

typedef struct rb_note {
    double t;
    const rb_lanes *step; /* the one that led to xₜ */
    const rb_lanes *f;    /* NULL where xₜ was not evaluated */
    const double *x, *g;
    double *x_sum;
    double reference;        /* gap = f − reference */
    double f_noise, x_noise; /* rounding errors of one value and of one step */
} rb_note;

typedef struct rb_owed_row {
    rb_lanes push;
    size_t row;
} rb_owed_row;

typedef struct rb_kernels {
    const char *name;
    /* out = a·x + b·y; a NULL coefficient is 1. */
    void (*combine)(double *out, const rb_lanes *a, const double *x, const rb_lanes *b, const double *y,
                    size_t d, size_t width);
    void (*dot)(rb_lanes *out, const double *x, const double *y, size_t d, size_t width);
    void (*norm1)(rb_lanes *out, const double *x, size_t d, size_t width);
    void (*soft_threshold)(double *x, const rb_lanes *threshold, size_t d, size_t width);
    /* f = ½Σ curvatureⱼxⱼ²; g may be NULL. */
    void (*diagonal)(rb_lanes *f, double *g, const double *curvature, const double *x, size_t d,
                     size_t width);
    /* f = Σ loss and g += Σ ∇loss over rows first .. end − 1; g may be NULL. At width 1, x and g are padded
     * like a dense row. */
    void (*rows)(const rb_model *model, size_t first, size_t end, rb_lanes *f, double *g, const double *x,
                 size_t width);
    /* z = aᵢ·x, in one pass with adding to x the row that it is owed, if any. */
    void (*row_dot)(rb_lanes *z, const rb_data *data, size_t row, double *x, const rb_owed_row *owed,
                    size_t width);
    /* x += push·aᵢ */
    void (*row_add)(double *x, const rb_lanes *push, const rb_data *data, size_t row, size_t width);
    /* Replaces each z by the derivative of the loss there. */
    void (*slopes)(rb_lanes *z, rb_loss loss, double label, size_t width);
    /* Returns whether a live lane has reached its target or overflowed. */
    bool (*note)(rb_totals *totals, const rb_note *note, size_t d, size_t width);
} rb_kernels;

/* The variants that this processor can run, best first and NULL-terminated. The last is the portable one. */
const rb_kernels *const *rb_kernel_variants(void);

static inline const rb_kernels *rb_kernel(void) {
    return rb_kernel_variants()[0];
}

/* Makes this thread round subnormal numbers to 0, which some processors take a hundred times longer over.
 * The caller restores its floating-point environment. */
void rb_flush_subnormals(void);
