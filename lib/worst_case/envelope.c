/* An active-set method in the manner of Wolfe's for the nearest point of a polytope. */
#include "worst_case/envelope.h"

#include <float.h>
#include <glib.h>
#include <math.h>
#include <stdbool.h>

/* The points that have weight. Q·R holds their differences from the first, and is valid for `factored`. */
typedef struct support {
    const rb_hull *hull;
    const double *x;
    size_t size, factored, room;
    size_t *members;
    wide *alpha, *target, *Q, *R;
    wide *gradient, c; /* x − Σαz, and Σαc */
} support;

static size_t room_for(const rb_hull *hull) {
    return MIN(hull->count, hull->dimension + 2);
}

size_t rb_envelope_scratch(const rb_hull *hull) {
    return room_for(hull) * (room_for(hull) + hull->dimension + 3);
}

static wide dot(const wide *a, const wide *b, size_t count) {
    wide sum = 0;
    for (size_t j = 0; j < count; j++) {
        sum += a[j] * b[j];
    }
    return sum;
}

static const wide *point(const support *s, size_t k) {
    return s->hull->z + s->members[k] * s->hull->dimension;
}

/* Gram-Schmidt, twice. A dependent point gets a tiny pivot, so that its target lies far off in the direction
 * that leaves Σαz as it is. */
static void factor_column(support *s, size_t k) {
    size_t d = s->hull->dimension;
    wide *q = s->Q + k * d, *r = s->R + k * s->room;
    for (size_t j = 0; j < d; j++) {
        q[j] = point(s, k)[j] - point(s, 0)[j];
    }
    wide length = sqrtl(dot(q, q, d));
    memset(r, 0, k * sizeof *r);
    for (int pass = 0; pass < 2; pass++) {
        for (size_t l = 1; l < k; l++) {
            wide share = dot(q, s->Q + l * d, d);
            r[l] += share;
            for (size_t j = 0; j < d; j++) {
                q[j] -= share * s->Q[l * d + j];
            }
        }
    }
    r[k] = fmaxl(sqrtl(dot(q, q, d)), fmaxl(1e-17L * length, DBL_MIN));
    for (size_t j = 0; j < d; j++) {
        q[j] /= r[k];
    }
}

/* The best weights that add up to 1, whatever their signs: R·α = Qᵀ(x − z₀) − R⁻ᵀ(c − c₀). */
static void find_target(support *s) {
    size_t d = s->hull->dimension;
    wide *t = s->target;
    for (; s->factored < s->size; s->factored++) {
        factor_column(s, s->factored);
    }
    for (size_t k = 1; k < s->size; k++) {
        const wide *r = s->R + k * s->room;
        t[k] = (s->hull->c[s->members[0]] - s->hull->c[s->members[k]] - dot(r + 1, t + 1, k - 1)) / r[k];
    }
    for (size_t k = 1; k < s->size; k++) {
        for (size_t j = 0; j < d; j++) {
            t[k] += s->Q[k * d + j] * (s->x[j] - point(s, 0)[j]);
        }
    }
    t[0] = 1;
    for (size_t k = s->size - 1; k > 0; k--) {
        t[k] /= s->R[k * s->room + k];
        t[0] -= t[k];
        for (size_t l = 1; l < k; l++) {
            t[l] -= s->R[k * s->room + l] * t[k];
        }
    }
}

/* Moves towards the target until a weight reaches 0, and drops that point. False if the target is reached. */
static bool advance(support *s) {
    size_t blocking = s->size;
    wide step = 1;
    for (size_t k = 0; k < s->size; k++) {
        if (s->target[k] < 0 && s->alpha[k] <= step * (s->alpha[k] - s->target[k])) {
            step = s->alpha[k] / (s->alpha[k] - s->target[k]);
            blocking = k;
        }
    }
    for (size_t k = 0; k < s->size; k++) {
        s->alpha[k] = fmaxl(s->alpha[k] + step * (s->target[k] - s->alpha[k]), 0);
    }
    if (blocking == s->size) {
        return false;
    }
    s->size--;
    memmove(s->members + blocking, s->members + blocking + 1, (s->size - blocking) * sizeof(size_t));
    memmove(s->alpha + blocking, s->alpha + blocking + 1, (s->size - blocking) * sizeof(wide));
    s->factored = MAX(blocking, 1);
    return true;
}

static wide evaluate(support *s) {
    size_t d = s->hull->dimension;
    s->c = 0;
    for (size_t j = 0; j < d; j++) {
        s->gradient[j] = s->x[j];
    }
    for (size_t k = 0; k < s->size; k++) {
        s->c += s->alpha[k] * s->hull->c[s->members[k]];
        for (size_t j = 0; j < d; j++) {
            s->gradient[j] -= s->alpha[k] * point(s, k)[j];
        }
    }
    return dot(s->gradient, s->gradient, d) / 2 + s->c;
}

/* The point towards which the objective falls fastest, by more than rounding; `count` if there is none. */
static size_t entering(const support *s) {
    size_t d = s->hull->dimension, best = s->hull->count;
    wide least = 0;
    for (size_t i = 0; i < s->hull->count; i++) {
        wide slope = s->hull->c[i] - s->c, size = fabsl(s->hull->c[i]) + fabsl(s->c);
        for (size_t j = 0; j < d; j++) {
            wide along = s->hull->z[i * d + j] - s->x[j] + s->gradient[j];
            slope -= s->gradient[j] * along;
            size += fabs(s->x[j]) * (fabsl(along) + fabsl(s->gradient[j]));
        }
        bool wins = slope < least && slope < -4 * LDBL_EPSILON * size;
        for (size_t k = 0; wins && k < s->size; k++) {
            wins = s->members[k] != i;
        }
        if (wins) {
            least = slope;
            best = i;
        }
    }
    return best;
}

static size_t best_vertex(support *s) {
    size_t best = 0;
    wide least = INFINITY;
    for (s->members[0] = 0; s->members[0] < s->hull->count; s->members[0]++) {
        wide value = evaluate(s);
        if (value < least) {
            least = value;
            best = s->members[0];
        }
    }
    return best;
}

wide rb_envelope(const rb_hull *hull, const double *x, wide *gradient, wide *scratch) {
    size_t room = room_for(hull);
    support s = {.hull = hull, .x = x, .size = 1, .factored = 1, .room = room, .gradient = gradient};
    s.members = (size_t *)scratch;
    s.alpha = scratch + room;
    s.target = s.alpha + room;
    s.R = s.target + room;
    s.Q = s.R + room * room;
    s.alpha[0] = 1;
    s.members[0] = best_vertex(&s);
    wide value = evaluate(&s);
    for (size_t round = 0; round < 100 + 20 * hull->count && s.size < room; round++) {
        size_t newcomer = entering(&s);
        if (newcomer == hull->count) {
            break;
        }
        s.members[s.size] = newcomer;
        s.alpha[s.size++] = 0;
        do {
            find_target(&s);
        } while (advance(&s));
        value = evaluate(&s);
        if (s.members[s.size - 1] != newcomer) { /* only rounding made it look useful */
            break;
        }
    }
    return value;
}
