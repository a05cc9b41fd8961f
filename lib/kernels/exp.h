/* The exponential of a vector with no positive entry. It is inline because a call to SLEEF's would save and
 * restore every vector register in the middle of the hottest loops. */
#pragma once

#include <glib.h>
#include <math.h>

#include "kernels/simd.h"

/* 2^(k/16) for a whole k in the low bits of each entry. */
INLINE vector power_of_two(bits k) {
    static const _Alignas(64) double roots[16] = {
        1.0,
        1.0442737824274138,
        1.0905077326652577,
        1.1387886347566916,
        1.189207115002721,
        1.241857812073484,
        1.2968395546510096,
        1.3542555469368927,
        1.4142135623730951,
        1.4768261459394993,
        1.5422108254079407,
        1.6104903319492543,
        1.681792830507429,
        1.7562521603732995,
        1.8340080864093424,
        1.9152065613971474,
    };
#if VECTOR == 8
    vector root = _mm512_permutex2var_pd(get(roots, 8), (__m512i)k, get(roots + 8, 8));
#else
    vector root;
    UNROLLED(size_t i = 0; i < VECTOR; i++) {
        root[i] = roots[k[i] & 15];
    }
#endif
    return (vector)((bits)root + (k >> 4 << 52));
}

/* exp(x) = 2^(k/16)·exp(r), where |r| ≤ ln(2)/32 and seven terms of Taylor's series give exp(r) − 1. The
 * error is about one unit in the last place. A result under 4e-308 is 0. */
INLINE vector exp_of_negative(vector x) {
    const double rounder = 0x1.8p52, ln2_head = 0x1.62e42fee00000p-1, ln2_tail = 0x1.a39ef35793c76p-33;
    vector shifted = x * (16 / M_LN2) + rounder, k = shifted - rounder;
    vector r = x - k * (ln2_head / 16) - k * (ln2_tail / 16), r2 = r * r;
    vector series = (1.0 / 720 + r * (1.0 / 5040)) * r2 + (1.0 / 24 + r * (1.0 / 120));
    series = (series * r2 + (1.0 / 2 + r * (1.0 / 6))) * r2 + r;
    vector scale = power_of_two((bits)shifted);
    return where_less(x, splat(-708), splat(0), scale * series + scale);
}

/* The first n numbers, and then −∞. */
INLINE vector get_exponents(const double *from, size_t n) {
    static const double places[] = {0, 1, 2, 3, 4, 5, 6, 7};
    vector filled = where_less(get(places, VECTOR), splat(n), get(from, n), splat(-INFINITY));
    return n == VECTOR ? get(from, n) : filled;
}

INLINE void softmax_at(double *out, rb_lanes *largest, rb_lanes *sum, double *x, double temperature, size_t d,
                       size_t width) {
    vector top[SLOTS], part[SLOTS] = {0};
    UNROLLED(size_t v = 0; v < SLOTS; v++) {
        top[v] = splat(-INFINITY);
    }
    WALK(d * width, top[v] = larger(get_exponents(x + at, n), top[v]));
    *largest = rb_all(-INFINITY);
    for (size_t i = 0; i < (size_t)SLOTS * VECTOR; i++) {
        (*largest)[i % width] = MAX(top[i / VECTOR][i % VECTOR], (*largest)[i % width]);
    }
    WALK(d * width, {
        vector exponent = get_exponents(x + at, n) - per_lane(largest, v, width);
        vector weight = exp_of_negative(exponent / temperature);
        put(x + at, n, exponent);
        put(out + at, n, weight);
        part[v] += weight;
    });
    fold(sum, part, width);
    WALK(d * width, put(out + at, n, get(out + at, n) / per_lane(sum, v, width)));
}

static void softmax(double *out, rb_lanes *largest, rb_lanes *sum, double *x, double temperature, size_t d,
                    size_t width) {
    AT_WIDTH(softmax_at, out, largest, sum, x, temperature, d);
}
