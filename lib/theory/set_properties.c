/* The sampled properties of a constraint. */
#include "problems/analytic.h"
#include "theory/inequalities.h"

/* Draws a pair from well inside the set to well outside, and leaves its projections in place of gradients.
 * Returns their rounding error. */
static double draw_projections(rb_probe *probe) {
    const rb_constraint *set = probe->problem->constraint;
    const double *origin = probe->problem->start;
    double size = set->reach;
    rb_sample *samples[] = {&probe->a, &probe->b};
    for (size_t k = 0; k < 2; k++) {
        double distance = set->reach * rb_probe_magnitude(probe, -2, 1.5);
        const double *direction = rb_probe_direction(probe);
        for (size_t j = 0; j < probe->d; j++) {
            samples[k]->x[j] = samples[k]->g[j] = origin[j] + distance * direction[j];
        }
        set->type->project(set, samples[k]->g, probe->spare);
        origin = samples[k]->x;
        size += distance;
    }
    return 64 * DBL_EPSILON * sqrt((double)probe->d) * size;
}

void rb_search_projection(rb_probe *probe) {
    const rb_sample *x = &probe->a, *y = &probe->b;
    for (size_t k = rb_probe_afford(probe, 2, 20, 2000); k > 0; k--) {
        double noise = draw_projections(probe);
        rb_probe_judge(probe,
                       (rb_instance){rb_distance(x->g, y->g, probe->d), rb_distance(x->x, y->x, probe->d),
                                     noise, "|P(x) - P(y)|", "|x - y|", .of_pair = true});
    }
}

/* A point belongs to the set if it is its own projection. */
void rb_search_convex_set(rb_probe *probe) {
    const rb_constraint *set = probe->problem->constraint;
    rb_sample *x = &probe->a, *y = &probe->b, *middle = &probe->c;
    for (size_t k = rb_probe_afford(probe, 2, 20, 2000); k > 0; k--) {
        double noise = draw_projections(probe);
        for (size_t j = 0; j < probe->d; j++) {
            x->x[j] = x->g[j];
            y->x[j] = y->g[j];
            middle->x[j] = middle->g[j] = (x->x[j] + y->x[j]) / 2;
        }
        set->type->project(set, middle->g, probe->spare);
        rb_probe_judge(probe, (rb_instance){rb_distance(middle->x, middle->g, probe->d), 0, noise,
                                            "the distance from (x + y)/2 to the set", .of_pair = true});
    }
}
