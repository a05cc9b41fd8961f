/* Descends from many points, in search of a local minimum that is not global. */
#include <cblas.h>

#include "problems/analytic.h"
#include "theory/inequalities.h"

enum { LONGEST_DESCENT = 1000 };

static void swap(rb_sample *x, rb_sample *y) {
    rb_sample kept = *x;
    *x = *y;
    *y = kept;
}

/* Moves probe->a downhill, and returns whether it came to rest. Steps are short, so as to stay in one basin.
 */
static bool descend(rb_probe *probe) {
    rb_sample *here = &probe->a, *next = &probe->b;
    double eta = INFINITY, rest = 1e-7 * probe->slope;
    for (int t = 0; t < LONGEST_DESCENT && here->slope > rest; t++) {
        eta = fmin(eta, 0.05 * probe->length / here->slope);
        rb_probe_place(probe, next, here->x, -eta, here->g);
        double moved = rb_distance(here->x, next->x, probe->d);
        if (!(moved > DBL_EPSILON * probe->length)) {
            return false;
        }
        if (next->f <= here->f - moved * moved / (4 * eta) + 4 * DBL_EPSILON * fabs(here->f)) {
            swap(here, next);
            eta *= 1.5;
        } else {
            eta /= 2;
        }
    }
    return here->slope <= rest;
}

static bool falls_either_way(rb_probe *probe, double radius, const double *direction) {
    for (int sign = -1; sign <= 1; sign += 2) {
        rb_probe_place(probe, &probe->b, probe->a.x, sign * radius, direction);
        if (!(probe->b.f >= probe->a.f - probe->a.f_noise)) {
            return true;
        }
    }
    return false;
}

/* Whether probe->a is a local minimum, from which f rises towards the lower point probe->c. A convex function
 * falls that way, so it can raise no false alarm. */
static bool is_trapped(rb_probe *probe) {
    double radius = 1e-4 * probe->length;
    rb_probe_curvature(probe, radius);
    bool escapes = falls_either_way(probe, radius, probe->direction);
    for (int k = 0; k < 50 && !escapes; k++) {
        escapes = falls_either_way(probe, radius, rb_probe_direction(probe));
    }
    for (size_t j = 0; j < probe->d; j++) {
        probe->direction[j] = probe->c.x[j] - probe->a.x[j];
    }
    double distance = cblas_dnrm2((int)probe->d, probe->direction, 1);
    rb_probe_place(probe, &probe->b, probe->a.x, fmin(0.5, radius / distance), probe->direction);
    return !escapes && probe->b.f > probe->a.f + probe->a.f_noise + probe->b.f_noise;
}

void rb_search_local_minima(rb_probe *probe) {
    rb_sample *lowest = &probe->c;
    rb_probe_place(probe, lowest, rb_probe_landmark(probe, 1), 0, NULL);
    size_t descents = rb_probe_afford(probe, LONGEST_DESCENT, 4, 40);
    for (size_t k = 0; k < descents; k++) {
        double distance = k ? probe->length * rb_probe_magnitude(probe, -1, 0.5) : 0;
        const double *direction = rb_probe_direction(probe);
        rb_probe_place(probe, &probe->a, rb_probe_landmark(probe, k), distance, direction);
        bool at_rest = descend(probe);
        double above = probe->a.f - lowest->f;
        /* An unfinished descent to a global minimum may end this much too high. */
        double unfinished = 1e-5 * probe->slope * probe->length + probe->a.f_noise + lowest->f_noise;
        bool trapped = at_rest && above > unfinished && is_trapped(probe);
        rb_probe_place(probe, &probe->b, lowest->x, 0, NULL);
        rb_probe_judge(probe, (rb_instance){trapped || !isfinite(probe->a.f) ? above : 0, 0, unfinished,
                                            "f at the local minimum x, less f(y),", .of_pair = true});
        if (!(lowest->f <= probe->a.f)) {
            swap(lowest, &probe->a);
        }
    }
}
