/* A vector of the instruction set being compiled for, and a loop that serves every batch width. */
#pragma once

#include <sleef.h>
#include <string.h>

#include "kernels/kernels.h"

#if defined(__AVX512F__)
#define VECTOR 8
#define vector_log1p Sleef_log1pd8_u10avx512f
#elif defined(__AVX2__)
#define VECTOR 4
#define vector_log1p Sleef_log1pd4_u10avx2
#else
#define VECTOR 2
#define vector_log1p Sleef_log1pd2_u10
#endif

#define INLINE static inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 16") for

typedef double vector __attribute__((vector_size(VECTOR * 8)));
/* For memory alone: sums of this type would be copied from register to register in every loop. */
typedef double stored_vector __attribute__((vector_size(VECTOR * 8), aligned(8), may_alias));
typedef uint64_t bits __attribute__((vector_size(VECTOR * 8)));

INLINE vector splat(double value) {
    return value - (vector){0};
}

/* where_less is a < b ? yes : no. Like it, smaller and larger give b where either is NaN. */
#if VECTOR == 8
#define where_less(a, b, yes, no) _mm512_mask_blend_pd(_mm512_cmp_pd_mask(a, b, _CMP_LT_OQ), no, yes)
#define smaller _mm512_min_pd
#define larger _mm512_max_pd
#elif VECTOR == 4
#define where_less(a, b, yes, no) _mm256_blendv_pd(no, yes, _mm256_cmp_pd(a, b, _CMP_LT_OQ))
#define smaller _mm256_min_pd
#define larger _mm256_max_pd
#else
INLINE vector where_less(vector a, vector b, vector yes, vector no) {
    return (vector)(((bits)(a < b) & (bits)yes) | (~(bits)(a < b) & (bits)no));
}

INLINE vector smaller(vector a, vector b) {
    return where_less(a, b, a, b);
}

INLINE vector larger(vector a, vector b) {
    return where_less(b, a, a, b);
}
#endif

/* Where a loaded value is `shared` by several instructions, GCC would rather load it again in each. */
INLINE vector in_register(vector a, bool shared) {
#if VECTOR > 2
    if (shared) {
        __asm__("" : "+v"(a));
    }
#endif
    (void)shared;
    return a;
}

INLINE vector magnitude(vector a) {
    return (vector)((bits)a & ~(bits)splat(-0.0));
}

INLINE double total(vector a) {
#if VECTOR == 8
    return _mm512_reduce_add_pd(a);
#elif VECTOR == 4
    return (a[0] + a[2]) + (a[1] + a[3]);
#else
    return a[0] + a[1];
#endif
}

INLINE bool any_positive(vector a) {
#if VECTOR == 8
    return _mm512_cmp_pd_mask(splat(0), a, _CMP_LT_OQ);
#else
    return total(larger(a, splat(0))) > 0;
#endif
}

/* One of the log₂ VECTOR stages that transpose a tile. Stage 0 deals out single entries, and the others
 * pairs. */
enum { STAGES = VECTOR / 4 + 1 };

INLINE vector alternate(vector a, vector b, size_t stage, bool second) {
#if VECTOR == 8
    return stage == 0 ? (second ? _mm512_unpackhi_pd(a, b) : _mm512_unpacklo_pd(a, b))
                      : (second ? _mm512_shuffle_f64x2(a, b, 0xDD) : _mm512_shuffle_f64x2(a, b, 0x88));
#elif VECTOR == 4
    return stage == 0 ? (second ? _mm256_unpackhi_pd(a, b) : _mm256_unpacklo_pd(a, b))
                      : (second ? _mm256_permute2f128_pd(a, b, 0x31) : _mm256_permute2f128_pd(a, b, 0x20));
#else
    (void)stage;
    return (vector){a[second], b[second]};
#endif
}

/* Entry i is the total of vector i. It overwrites them. */
INLINE vector totals_of(vector a[VECTOR]) {
    UNROLLED(size_t stage = 0; stage < STAGES; stage++) {
        UNROLLED(size_t i = 0; i < VECTOR / 2; i++) {
            a[i] = alternate(a[2 * i], a[2 * i + 1], stage, false) +
                   alternate(a[2 * i], a[2 * i + 1], stage, true);
        }
    }
    return a[0];
}

/* The first n numbers of a vector; the rest read as 0. */
INLINE vector get(const double *from, size_t n) {
    if (n == VECTOR) {
        return *(const stored_vector *)from;
    }
#if VECTOR == 8
    return _mm512_maskz_loadu_pd((1U << n) - 1, from);
#else
    return (vector) {
        from[0], n > 1 ? from[1] : 0,
#if VECTOR == 4
            n > 2 ? from[2] : 0
#endif
    };
#endif
}

INLINE void put(double *to, size_t n, vector value) {
    if (n == VECTOR) {
        *(stored_vector *)to = value;
        return;
    }
#if VECTOR == 8
    _mm512_mask_storeu_pd(to, (1U << n) - 1, value);
#else
    UNROLLED(size_t k = 0; k < VECTOR - 1; k++) {
        if (k < n) {
            to[k] = value[k];
        }
    }
#endif
}

/* A batch is walked as one flat array, SLOTS vectors at a time. That is a whole number of coordinates at
 * every width, so slot v always meets the same lanes. BODY sees v, the offset `at`, and the count n. */
enum { SLOTS = VECTOR == 2 ? 8 : 4 };

#define WALK(count, BODY)                                                                                    \
    do {                                                                                                     \
        size_t base = 0, length = (count);                                                                   \
        for (; base + SLOTS * VECTOR <= length; base += SLOTS * VECTOR) {                                    \
            UNROLLED(size_t v = 0; v < SLOTS; v++) {                                                         \
                const size_t at = base + v * VECTOR, n = VECTOR;                                             \
                BODY;                                                                                        \
            }                                                                                                \
        }                                                                                                    \
        UNROLLED(size_t v = 0; v < SLOTS; v++) {                                                             \
            const size_t at = base + v * VECTOR;                                                             \
            if (at < length) {                                                                               \
                const size_t n = width > 1 || length - at > VECTOR ? VECTOR : length - at;                   \
                BODY;                                                                                        \
            }                                                                                                \
        }                                                                                                    \
    } while (0)

/* The lanes' numbers as slot v meets them. */
INLINE vector per_lane(const rb_lanes *lanes, size_t v, size_t width) {
    return width == 1 ? splat((*lanes)[0]) : get((const double *)lanes + v * VECTOR % width, VECTOR);
}

/* Numbers that all lanes share, one for each coordinate, as slot v of a walk meets them. */
INLINE vector per_coordinate(const double *numbers, size_t base, size_t v, size_t n, size_t width) {
    return width == 1 ? get(numbers + base + v * VECTOR, n)
                      : splat(numbers[base / width + v * VECTOR / width]);
}

/* Whether slot v meets other coordinates than the slot before it. */
INLINE bool starts_coordinate(size_t v, size_t width) {
    return v * VECTOR % width == 0;
}

/* Goes over the vectors that hold a number for each lane, and takes vector v of some lanes. */
#define EACH_VECTOR(v) UNROLLED(size_t v = 0; (v)*VECTOR < width; (v)++)
#define OF(lanes) (((stored_vector *)&(lanes))[v])

/* Adds up the slots of each lane. */
INLINE void fold(rb_lanes *out, vector slots[SLOTS], size_t width) {
    size_t vectors = width == 1 ? 1 : width / VECTOR;
    UNROLLED(size_t v = vectors; v < SLOTS; v++) {
        slots[v % vectors] += slots[v];
    }
    UNROLLED(size_t v = 0; v < vectors; v++) {
        put((double *)out + v * VECTOR, VECTOR, width == 1 ? splat(total(slots[0])) : slots[v]);
    }
}

/* Calls an inline function with its last argument, the width, as a constant. */
#define AT_WIDTH(function, ...)                                                                              \
    (width == 16  ? function(__VA_ARGS__, 16)                                                                \
     : width == 8 ? function(__VA_ARGS__, 8)                                                                 \
                  : function(__VA_ARGS__, 1))
