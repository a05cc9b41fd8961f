/* The program maximises variables that rows hold under the metric: one for each point of a mean, and one for
 * all the points of a minimum. */
#include <math.h>

#include "worst_case/formulate.h"

typedef enum finding { STATED, UNBOUNDED, INEXPRESSIBLE } finding;

/* Whether the class bounds h at x. It does at a proximal step's result, and at a mixture of vertices. */
static finding second_part_at(const rb_transcript *transcript, const double *x) {
    if (!rb_has_second_part(&transcript->terms) || rb_answer_at(&transcript->h, x, transcript->order)) {
        return STATED;
    }
    if (!transcript->uses_vertices) {
        return x == transcript->iterates[0] || x == transcript->mean ? UNBOUNDED : INEXPRESSIBLE;
    }
    double share = x[0];
    bool inside = x[0] >= -1e-12;
    for (size_t i = 0; i < transcript->h.count; i++) {
        share += x[transcript->h.items[i].basis];
        inside &= x[transcript->h.items[i].basis] >= -1e-12;
    }
    for (size_t i = 0; i < transcript->f.count; i++) {
        inside &= x[transcript->f.items[i].basis] == 0;
    }
    return !inside || fabs(share - 1) > 1e-9 ? INEXPRESSIBLE : x[0] > 1e-12 ? UNBOUNDED : STATED;
}

static void subtract_second_part(rb_formulation *out, const double *x) {
    const rb_transcript *transcript = out->transcript;
    const rb_answer *result = rb_answer_at(&transcript->h, x, transcript->order);
    for (const rb_site *site = out->h; site < out->h + transcript->h.count; site++) {
        double share = transcript->uses_vertices ? x[site->answer->basis] : site->answer == result;
        if (share > 0) {
            rb_add_term(&out->build, site->c, -share);
        }
    }
}

static double subtract_norm(rb_formulation *out, const double *vector, rb_sdp_row row) {
    row.u = row.w = rb_add_vector(&out->build, 1, vector, 0, NULL);
    rb_begin_row(&out->build, row);
    return pow(rb_vector_length(&out->build, row.u), 2);
}

/* Begins a row with minus the metric at x, and returns a guess at its size. */
static double add_metric_row(rb_formulation *out, const double *x, rb_label label) {
    const rb_transcript *transcript = out->transcript;
    rb_sdp_row row = {.core = true, .label = label};
    if (transcript->terms.aim == RB_AIM_DIST2) {
        return subtract_norm(out, x, row);
    }
    const rb_site *site = &out->f[rb_answer_at(&transcript->f, x, transcript->order) - transcript->f.items];
    row.label.i = site->name;
    if (transcript->terms.aim >= RB_AIM_GRAD2) {
        return subtract_norm(out, site->answer->g, row);
    }
    rb_begin_value_row(out, site, -1, row);
    subtract_second_part(out, x);
    return out->program.variables[site->c].size;
}

static const char *plainly_unbounded(const rb_terms *terms) {
    if (terms->aim == RB_AIM_DIST2 && terms->family == RB_SMOOTH_CLASS) {
        return "the class smooth bounds the first gap, and not the distance to a minimiser";
    }
    if ((terms->aim == RB_AIM_GRAD2 || terms->aim == RB_AIM_GRAD2_BEST) && rb_has_second_part(terms)) {
        return "in this class the gradient need not vanish at the minimiser, and may be of any size there";
    }
    return NULL;
}

rb_status rb_state_metric(rb_formulation *out, rb_error *error) {
    const rb_transcript *transcript = out->transcript;
    const rb_terms *terms = &transcript->terms;
    bool best = terms->aim == RB_AIM_GAP_BEST || terms->aim == RB_AIM_GRAD2_BEST;
    rb_label label = {best ? "best" : NULL, .factor = 1 / rb_metric_unit(terms)};
    size_t variable = 0, stated = 0, unbounded = 0;
    out->unbounded = plainly_unbounded(terms);
    for (uint64_t t = 0; !out->unbounded && t <= terms->horizon; t++) {
        const double *x = rb_point_read(transcript, t);
        if (!x) {
            continue;
        }
        finding found = terms->aim == RB_AIM_DIST2 ? STATED : second_part_at(transcript, x);
        if (found == INEXPRESSIBLE) {
            return rb_fail(
                error, RB_BAD_INPUT,
                "there is no exact worst case, because x%u is neither the result of a proximal step "
                "nor a mixture of vertices, so the objective may be infinite there",
                (unsigned)t);
        }
        unbounded += found == UNBOUNDED;
        if (found == STATED) {
            if (stated++ == 0 || !best) {
                variable = rb_add_variable(&out->build, INFINITY, (rb_label){0});
            }
            rb_unknown *unknown = &out->program.variables[variable];
            unknown->gain = terms->aim == RB_AIM_GAP_MEAN ? 1.0 / terms->horizon : 1;
            unknown->size = fmin(unknown->size, add_metric_row(out, x, label));
            rb_add_term(&out->build, variable, 1);
        }
    }
    if (unbounded && !(best && stated)) {
        out->unbounded =
            "the metric reads x0, or a mixture with x0, where this class allows a gap of any size";
    }
    return RB_OK;
}
