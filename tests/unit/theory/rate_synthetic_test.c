/* Seeded curves of known kind, with transients, noise, oscillation and floors. */
#include "support/testing.h"

#include <gsl/gsl_randist.h>
#include <stdio.h>
#include <stdlib.h>

#include <ratebench/rate.h>

#include "base/random.h"

enum { CURVES = 1000, MOST_POINTS = 4000 };

typedef struct specimen {
    rb_rate_kind kind;
    double T, scale, slope, pace;
    double level, last_step;           /* of a stall, and of a finite curve */
    int transient, ripple, floor_kind; /* which form of each; 0 is none */
    double onset, excess;              /* the transient's length and size */
    double amplitude, cycles, phase;   /* of the ripple */
    double noise, memory, floor;       /* memory is the noise's lag-one correlation */
    double t[MOST_POINTS], y[MOST_POINTS];
    size_t count;
} specimen;

static double log_uniform(gsl_rng *random, double low, double high) {
    return exp(gsl_ran_flat(random, log(low), log(high)));
}

static int pick(gsl_rng *random, int choices) {
    return (int)gsl_rng_uniform_int(random, choices);
}

/* Every step; evenly thinned; every step to 20 and then 20 a decade; or 13 to 40 horizons. */
static void draw_steps(specimen *s, gsl_rng *random) {
    int layout = pick(random, 4);
    s->T = round(log_uniform(random, 200, layout == 0 ? MOST_POINTS : 1e6));
    double stride = layout == 0 ? 1 : ceil(s->T / log_uniform(random, 100, 2000));
    double ratio = layout == 2 ? pow(10, 0.05) : pow(s->T, 1 / gsl_ran_flat(random, 13, 40));
    double t = layout < 2 ? stride : 1;
    for (s->count = 0; t <= s->T; s->count++) {
        s->t[s->count] = t;
        t = layout < 2 ? t + stride : fmax(t + 1, round(t * ratio));
    }
    s->T = s->t[s->count - 1];
}

static void draw_trend(specimen *s, gsl_rng *random) {
    static const rb_rate_kind kinds[] = {RB_POWER,  RB_POWER,  RB_POWER,  RB_POWER,   RB_POWER,
                                         RB_LINEAR, RB_LINEAR, RB_FINITE, RB_STALLED, RB_DIVERGED};
    s->kind = kinds[pick(random, 10)];
    s->scale = log_uniform(random, 1e-3, 1e3);
    s->slope = -log_uniform(random, 0.3, 4);
    s->pace = log_uniform(random, 8, 100) / s->T;
    s->level = pow(s->T / log_uniform(random, 20, 100), fmax(s->slope, -1.2));
    s->last_step = s->t[(size_t)(gsl_ran_flat(random, 0.1, 0.7) * s->count)];
    s->transient = pick(random, 5);
    s->onset = log_uniform(random, 1, s->T / 50);
    s->excess = log_uniform(random, 0.3, 10);
}

static double trend(const specimen *s, double t) {
    switch (s->kind) {
    case RB_POWER:
        return pow(t, s->slope);
    case RB_LINEAR:
        return exp(-s->pace * t);
    case RB_FINITE:
        return t < s->last_step + s->onset ? pow(t, fmax(s->slope, -1)) : 0;
    case RB_STALLED:
        return s->level + (s->slope < -2 ? exp(-10 * s->pace * t) : pow(t, fmin(s->slope, -1.2)));
    default:
        return pow(t, s->slope) + 1e-3 * exp(2 * s->pace * t);
    }
}

static double with_transient(const specimen *s, double t) {
    switch (s->transient) {
    case 1:
        return trend(s, t + s->onset);
    case 2:
        return trend(s, t) * (1 + s->excess * exp(-t / s->onset));
    case 3:
        return trend(s, t) * (1 + s->onset / t);
    case 4:
        return trend(s, fmax(t, s->onset));
    default:
        return trend(s, t);
    }
}

static void draw_disturbances(specimen *s, gsl_rng *random) {
    s->ripple = pick(random, 5);
    s->amplitude = gsl_ran_flat(random, 0.05, 0.4);
    s->cycles = log_uniform(random, 5, 50);
    s->phase = gsl_ran_flat(random, 0, 2 * M_PI);
    s->noise = pick(random, 4) ? log_uniform(random, 0.003, 0.2) : 0;
    s->memory = pick(random, 2) ? gsl_ran_flat(random, 0, 0.8) : 0;
    s->floor_kind = pick(random, 5);
    s->floor = s->floor_kind ? s->scale * with_transient(s, s->t[0]) * log_uniform(random, 1e-17, 1e-14) : 0;
}

/* Periodic in t, periodic in log t, or from one point to the next. */
static double ripple(const specimen *s, size_t i) {
    const double turns[] = {s->t[i] / s->T * s->cycles, log(s->t[i]) / log(s->T) * s->cycles, i / 2.0};
    return s->ripple < 2 ? 1 : 1 + s->amplitude * sin(2 * M_PI * turns[s->ripple - 2] + s->phase);
}

/* The floor clips the curve, or adds noise of one sign or of both. Only the last kind is declared. */
static double with_floor(const specimen *s, double y, gsl_rng *random) {
    double error = s->floor * gsl_ran_flat(random, -1, 1);
    return s->floor_kind == 1 ? fmax(y, s->floor) : y + (s->floor_kind == 2 ? fabs(error) : error);
}

static rb_curve draw(specimen *s, gsl_rng *random) {
    draw_steps(s, random);
    draw_trend(s, random);
    draw_disturbances(s, random);
    double noise = gsl_ran_gaussian(random, s->noise);
    for (size_t i = 0; i < s->count; i++) {
        noise = s->memory * noise + gsl_ran_gaussian(random, s->noise * sqrt(1 - s->memory * s->memory));
        s->y[i] = with_floor(s, s->scale * with_transient(s, s->t[i]) * ripple(s, i) * exp(noise), random);
    }
    return (rb_curve){s->t, s->y, s->count, s->floor_kind == 4 ? s->floor : 0};
}

static void check_seed(uint64_t seed) {
    static specimen s;
    gsl_rng *random = rb_random_new(seed, RB_FOR_CHECK);
    double right = 0, wrong = 0, powers = 0, covered = 0, narrow = 0;
    for (int i = 0; i < CURVES; i++) {
        rb_curve curve = draw(&s, random);
        rb_rate rate = rb_fit_rate(&curve);
        right += rate.kind == s.kind;
        wrong += rate.kind != s.kind && rate.kind != RB_UNCLEAR;
        if (rate.kind == RB_POWER && s.kind == RB_POWER) {
            powers++;
            covered += rate.slope_low <= s.slope && s.slope <= rate.slope_high;
            narrow += rate.slope_high - rate.slope_low < 0.2 * fabs(s.slope);
        }
    }
    gsl_rng_free(random);
    printf("seed %d: right %.1f%%, wrong %.1f%%, covered %.1f%%, within 10%% of the slope %.1f%%\n",
           (int)seed, 100 * right / CURVES, 100 * wrong / CURVES, 100 * covered / powers,
           100 * narrow / powers);
    assert_at_most(0.95, right / CURVES);
    assert_at_most(wrong / CURVES, 0.009);
    assert_at_most(0.9, covered / powers);
    assert_at_most(0.6, narrow / powers);
}

TEST(kinds_are_right_and_intervals_are_honest_and_narrow) {
    for (uint64_t seed = 101; seed <= 105; seed++) {
        check_seed(seed);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(kinds_are_right_and_intervals_are_honest_and_narrow)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
