/* The inner loops. variant.c is compiled once for each instruction set, and the best is chosen at run time.
 * Arrays hold `d` coordinates of `width` lanes each, with the lanes innermost. */
#pragma once

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

#include <ratebench/data.h>

#include "kernels/draws.h"

/* For a function that runs at every step. It too is compiled for each instruction set, together with all that
 * it calls in any file, except what is marked RB_OUT_OF_LINE. */
#if defined(__x86_64__) && !defined(__clang__)
#define RB_LANEWISE __attribute__((flatten, target_clones("avx512f", "avx2", "default")))
#else
#define RB_LANEWISE
#endif
#define RB_OUT_OF_LINE __attribute__((noinline))

/* What is accumulated along a run. After rb_kernels.note at step t, sums cover steps 0 .. t − 1. */
typedef struct rb_totals {
    _Alignas(64) rb_lanes gap; /* at xₜ, as is grad2 */
    rb_lanes grad2;
    rb_lanes gap_best, gap_sum, gap_by_step, gap_by_time, grad2_best, grad2_max;
    rb_lanes step_min, step_max, step_sum, step_sum2;
    rb_lanes descent; /* the largest η‖gₜ‖² / 2(fₜ − fₜ₊₁), with rounding allowed for */
    rb_lanes rise;    /* the largest fₜ₊₁ − fₜ */
    rb_lanes target;  /* a gap that is to be reported once it is reached */
    rb_lanes alive;   /* 1 or 0 */
} rb_totals;

typedef struct rb_note {
    double t, steps;      /* several steps, all of one size, may have been taken since the last note */
    const rb_lanes *step; /* the one that led to xₜ */
    const rb_lanes *f;    /* NULL where xₜ was not evaluated */
    const double *x, *g;
    double *x_sum;
    double reference;        /* gap = f − reference */
    double f_noise, x_noise; /* rounding errors of one value and of one step */
} rb_note;

enum { RB_ROUND = 4 };

typedef struct rb_sampled {
    _Alignas(64) rb_lanes slope;
    size_t row;
} rb_sampled;

/* Stochastic gradient descent at the point α·(v + Σ owedᵢ·a[rowsᵢ]), summed over i < done. */
typedef struct rb_descent {
    _Alignas(64) rb_lanes alpha;
    rb_lanes owed[RB_ROUND], products[RB_ROUND];
    double overlaps[RB_ROUND][RB_ROUND];
    size_t rows[RB_ROUND], done, batch;
    double *v;
    rb_sampled *sampled; /* room for a batch */
    bool in_rounds;      /* needs dense rows in batches of one, and that nothing else writes to v */
} rb_descent;

typedef struct rb_kernels {
    const char *name;
    /* out = a·x + b·y; a NULL coefficient is 1. */
    void (*combine)(double *out, const rb_lanes *a, const double *x, const rb_lanes *b, const double *y,
                    size_t d, size_t width);
    void (*dot)(rb_lanes *out, const double *x, const double *y, size_t d, size_t width);
    void (*norm1)(rb_lanes *out, const double *x, size_t d, size_t width);
    void (*soft_threshold)(double *x, const rb_lanes *threshold, size_t d, size_t width);
    /* x −= largest, its largest coordinate, and then out = exp(x/temperature)/sum, which adds up to 1. out
     * may be x. */
    void (*softmax)(double *out, rb_lanes *largest, rb_lanes *sum, double *x, double temperature, size_t d,
                    size_t width);
    /* Copies the lanes to points that lie `stride` apart, padded with zeros, and back. */
    void (*take_apart)(double *points, size_t stride, const rb_batch *x);
    void (*put_together)(rb_batch *x, const double *points, size_t stride);
    /* z = A·x and g += Aᵀ·w for `count` rows from `first`. Above width 1, dense rows need no padding. */
    void (*times)(double *z, const rb_data *data, size_t first, size_t count, const double *x, size_t points,
                  size_t width);
    void (*add_times)(double *g, const rb_data *data, size_t first, size_t count, const double *w,
                      size_t points, size_t width);
    /* f = ½Σ curvatureⱼxⱼ²; g may be NULL. */
    void (*diagonal)(rb_lanes *f, double *g, const double *curvature, const double *x, size_t d,
                     size_t width);
    /* f += Σ loss and g += Σ ∇loss over rows first .. end − 1; g may be NULL. For dense rows at width 1, x
     * and g hold `points` points in turn, each padded like a row. Otherwise `points` is 1. */
    void (*rows)(const rb_model *model, size_t first, size_t end, rb_lanes *f, double *g, const double *x,
                 size_t points, size_t width);
    /* x += push·aᵢ */
    void (*row_add)(double *x, const rb_lanes *push, const rb_data *data, size_t row, size_t width);
    /* z = aᵢ·x */
    void (*row_dot)(rb_lanes *z, const rb_data *data, size_t row, const double *x, size_t width);
    /* Replaces each z by the derivative of the row's loss there. */
    void (*slopes)(rb_lanes *z, const rb_model *model, size_t row, size_t width);
    /* Takes steps of one size. */
    void (*descend)(rb_descent *x, const rb_model *model, const rb_lanes *step, rb_draws *draws,
                    uint64_t steps, size_t width);
    /* Returns whether a live lane has reached its target or overflowed. */
    bool (*note)(rb_totals *totals, const rb_note *note, size_t d, size_t width);
} rb_kernels;

extern const rb_kernels rb_kernels_avx512, rb_kernels_avx2, rb_kernels_portable;

/* The best variant that this processor can run. It can also run those that are listed after it. */
static inline const rb_kernels *rb_kernel(void) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512dq")) {
        return &rb_kernels_avx512;
    }
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) {
        return &rb_kernels_avx2;
    }
#endif
    return &rb_kernels_portable;
}

/* A count of doubles, rounded up to whole cache lines. */
static inline size_t rb_padded(size_t count) {
    return (count + 7) / 8 * 8;
}

/* Whether this thread rounds subnormal numbers to 0, which some processors are very slow over. */
#ifdef __x86_64__
#define rb_flushes_subnormals() (_MM_GET_FLUSH_ZERO_MODE() == _MM_FLUSH_ZERO_ON)
#define rb_flush_subnormals(on) _MM_SET_FLUSH_ZERO_MODE((on) ? _MM_FLUSH_ZERO_ON : _MM_FLUSH_ZERO_OFF)
#define rb_pause() _mm_pause() /* within a busy wait */
#else
#define rb_pause() (void)0
#define rb_flushes_subnormals() false
#define rb_flush_subnormals(on) (void)(on)
#endif
