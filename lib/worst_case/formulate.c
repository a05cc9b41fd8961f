/* Places, slopes and values come from a convex function if and only if cᵢ ≥ cⱼ + eⱼ·(zᵢ − zⱼ) for each pair.
 * A function with curvature between q and 1 is q‖x‖²/2 plus 1 − q times the Moreau envelope of a convex one,
 * so the same inequalities describe it, with
 *
 *     g = q·x + (1 − q)·e,   z = x − e,   f = q‖x‖²/2 + (1 − q)(c + ‖e‖²/2).
 *
 * At x* all of these are 0, so the inequality with j = * is c ≥ 0. */
#include "worst_case/formulate.h"

#include <cblas.h>
#include <math.h>

static const char STAR[] = "x*";

/* How far out the points lie on a few quadratics: long steps can make that 1e10 and more. */
static void guess_lengths(const rb_transcript *transcript, double *lengths, double *values) {
    size_t n = transcript->order;
    bool convex = transcript->terms.family != RB_SMOOTH_CLASS;
    for (size_t b = 0; b < n; b++) {
        lengths[b] = 1;
    }
    for (int quarters = 1; quarters <= 4 && transcript->terms.family != RB_LIPSCHITZ_CLASS; quarters++) {
        const rb_answer *f = transcript->f.items, *h = transcript->h.items;
        memset(values, 0, n * sizeof(double));
        values[0] = convex;
        for (size_t b = convex; b < n; b++) {
            bool of_f = f < transcript->f.items + transcript->f.count && f->basis == b;
            const double *from = (of_f ? f++ : h++)->from;
            double x = from ? !convex + cblas_ddot(b, from, 1, values, 1) : 0;
            values[b] = of_f ? quarters * x / 4 : 0;
            lengths[b] = fmax(lengths[b], fabs(x));
        }
    }
}

static rb_site site_of_f(rb_formulation *out, const rb_answer *answer) {
    rb_builder *build = &out->build;
    rb_site site = {.answer = answer, .name = answer->name};
    if (out->transcript->terms.family == RB_SMOOTH_CLASS) {
        site.e = rb_add_vector(build, 0.5, answer->x, 0.5, answer->g);
        site.z = rb_add_vector(build, 0.5, answer->x, -0.5, answer->g);
    } else {
        site.e = rb_add_basis_vector(build, answer->basis);
        site.z =
            rb_add_vector(build, 1, answer->x, out->transcript->terms.family == RB_LIPSCHITZ_CLASS ? 0 : -1,
                          rb_vector_at(build, site.e));
    }
    return site;
}

static void add_pair(rb_builder *build, const rb_site *i, const rb_site *j, bool core, rb_label label) {
    label.i = i ? i->name : STAR;
    label.j = j->name;
    rb_begin_row(build, (rb_sdp_row){.u = j->e, .v = i ? i->z : 0, .w = j->z, .core = core, .label = label});
    rb_add_term(build, j->c, 1);
    if (i) {
        rb_add_term(build, i->c, -1);
    }
}

/* Most proofs need only the pairs of neighbours and the pairs with x*. */
static void add_convexity(rb_builder *build, rb_site *sites, size_t count, bool with_star, rb_label label) {
    for (size_t i = 0; i < count; i++) {
        double size = rb_vector_length(build, sites[i].e) * rb_vector_length(build, sites[i].z);
        rb_label bound = {label.inequality, sites[i].name, STAR, label.factor};
        sites[i].c = rb_add_variable(build, size, with_star ? bound : (rb_label){0});
    }
    for (size_t j = 0; j < count; j++) {
        if (with_star) {
            add_pair(build, NULL, &sites[j], true, label);
        }
        for (size_t i = 0; i < count; i++) {
            if (i != j) {
                add_pair(build, &sites[i], &sites[j], i + 1 == j || j + 1 == i, label);
            }
        }
    }
}

static void add_norm_row(rb_builder *build, uint32_t vector, double limit, rb_label label) {
    rb_begin_row(build, (rb_sdp_row){.u = vector, .v = vector, .limit = limit, .core = true, .label = label});
}

void rb_begin_value_row(rb_formulation *out, const rb_site *site, double sign, rb_sdp_row row) {
    rb_builder *build = &out->build;
    const rb_terms *terms = &out->transcript->terms;
    double q = terms->q;
    size_t norm = 0;
    if (q < 0) { /* f = 2c + ‖g‖²/2 − ‖z‖² */
        const double *z = rb_vector_at(build, site->z);
        row.u = rb_add_vector(build, M_SQRT1_2, site->answer->g, 1, z);
        row.v = rb_add_vector(build, sign * M_SQRT1_2, site->answer->g, -sign, z);
    } else if (terms->family != RB_LIPSCHITZ_CLASS) {
        row.u = site->e;
        row.v = rb_add_multiple(build, sign * (1 - q) / 2, site->e);
    }
    if (q > 0) { /* a row has one product, so a variable stands for ‖x‖² */
        uint32_t x = rb_add_vector(build, 1, site->answer->x, 0, NULL);
        norm = rb_add_variable(build, pow(rb_vector_length(build, x), 2), (rb_label){0});
        rb_begin_row(build, (rb_sdp_row){.u = x, .w = x, .core = true});
        rb_add_term(build, norm, 1);
    }
    rb_begin_row(build, row);
    rb_add_term(build, site->c, sign * (1 - q));
    if (q > 0) {
        rb_add_term(build, norm, sign * q / 2);
    }
}

/* Without convexity, f* = 0 asks only that f − ‖g‖²/2 = 2c − ‖z‖² ≥ 0 (Drori and Shamir 2020). */
static void add_floor(rb_formulation *out) {
    double factor = 1 / rb_value_unit(&out->transcript->terms);
    for (const rb_site *site = out->f; site < out->f + out->transcript->f.count; site++) {
        add_norm_row(&out->build, site->z, 0, (rb_label){"floor", site->name, NULL, factor});
        rb_add_term(&out->build, site->c, -2);
        out->program.variables[site->c].label = (rb_label){"floor", site->name, NULL, factor / 2};
    }
    rb_begin_value_row(out, out->f, 1,
                       (rb_sdp_row){.limit = 1, .core = true, .label = {"start", .factor = factor}});
}

/* ‖zᵢ − zⱼ‖² ≤ 1 for x₀, x* and the vertices, as zᵢ·(zᵢ − 2zⱼ) + aⱼ ≤ 1 with a variable aⱼ ≥ ‖zⱼ‖². */
static void add_diameter(rb_formulation *out, double factor) {
    rb_builder *build = &out->build;
    const rb_site start = {.name = "x0", .z = rb_add_basis_vector(build, 0)};
    add_norm_row(build, start.z, 1, (rb_label){"diameter", STAR, start.name, factor});
    for (size_t j = 0; j < out->transcript->h.count; j++) {
        const rb_site *site = &out->h[j];
        size_t norm = rb_add_variable(build, 1, (rb_label){0});
        uint32_t twice = rb_add_multiple(build, 2, site->z);
        add_norm_row(build, site->z, 0, (rb_label){0});
        rb_add_term(build, norm, -1);
        rb_begin_row(build,
                     (rb_sdp_row){.limit = 1, .core = true, .label = {"diameter", STAR, site->name, factor}});
        rb_add_term(build, norm, 1);
        for (size_t i = 0; i <= j; i++) {
            const rb_site *other = i ? &out->h[i - 1] : &start;
            rb_begin_row(build, (rb_sdp_row){.u = other->z,
                                             .v = other->z,
                                             .w = twice,
                                             .limit = 1,
                                             .core = i == j,
                                             .label = {"diameter", other->name, site->name, factor}});
            rb_add_term(build, norm, 1);
        }
    }
}

/* On a set, h(x) is ∇f(x*)·(x − x*). As nothing bounds that gradient, these numbers are as free as the values
 * of a prox term, and the two classes share their inequalities. */
static void add_second_part(rb_formulation *out) {
    const rb_transcript *transcript = out->transcript;
    for (size_t i = 0; i < transcript->h.count; i++) {
        const rb_answer *answer = &transcript->h.items[i];
        out->h[i] = (rb_site){.answer = answer, .name = answer->name};
        out->h[i].z = rb_add_vector(&out->build, 1, answer->x, 0, NULL);
        out->h[i].e = rb_add_vector(&out->build, 1, answer->g, 0, NULL);
    }
    rb_label label = {transcript->terms.family == RB_COMPOSITE_CLASS ? "term" : "set",
                      .factor = 1 / rb_value_unit(&transcript->terms)};
    add_convexity(&out->build, out->h, transcript->h.count, true, label);
}

static void state_class(rb_formulation *out) {
    const rb_transcript *transcript = out->transcript;
    const rb_terms *terms = &transcript->terms;
    rb_builder *build = &out->build;
    double area = terms->length * terms->length;
    for (size_t i = 0; i < transcript->f.count; i++) {
        out->f[i] = site_of_f(out, &transcript->f.items[i]);
    }
    /* With μ = β the class is one function, and the pairs say nothing about it. */
    rb_label pair = {terms->q < 1 ? "pair" : NULL, .factor = 1 / ((1 - terms->q) * rb_value_unit(terms))};
    add_convexity(build, out->f, transcript->f.count, terms->family != RB_SMOOTH_CLASS, pair);
    add_second_part(out);
    if (terms->family == RB_SMOOTH_CLASS) {
        add_floor(out);
    } else if (transcript->uses_vertices) {
        add_diameter(out, 1 / area);
    } else {
        add_norm_row(build, rb_add_basis_vector(build, 0), 1, (rb_label){"start", .factor = 1 / area});
    }
    for (size_t i = 0; terms->family == RB_LIPSCHITZ_CLASS && i < transcript->f.count; i++) {
        add_norm_row(build, out->f[i].e, 1,
                     (rb_label){"gradient", out->f[i].name, NULL, 1 / (terms->facts.G * terms->facts.G)});
    }
}

rb_status rb_formulate(const rb_transcript *transcript, rb_formulation *out, rb_pool *pool) {
    size_t f = transcript->f.count, h = transcript->h.count, points = f + h + transcript->terms.horizon + 2;
    size_t rows = f * f + h * h + (transcript->uses_vertices ? h * h : 0) + 4 * points;
    *out = (rb_formulation){.transcript = transcript,
                            .build = {&out->program},
                            .f = rb_take_items(pool, f, sizeof(rb_site)),
                            .h = rb_take_items(pool, h, sizeof(rb_site))};
    double *values = rb_take(pool, transcript->order);
    if (!rb_builder_start(&out->build, transcript->order, points, rows, 2 * rows + points * h, pool)) {
        return pool->error->status;
    }
    guess_lengths(transcript, out->program.lengths, values);
    state_class(out);
    return rb_state_metric(out, pool->error);
}
