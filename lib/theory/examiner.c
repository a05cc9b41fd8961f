#include <ratebench/bound.h>

#include <float.h>
#include <glib.h>

#include "methods/methods.h"
#include "run/settings.h"

enum { H, Q, R, V, THETA, A, S, TERMS };

const char *const rb_bound_terms[][2] = {
    [H] = {"h", "beta times the largest step so far"},
    [Q] = {"q", "mu/beta"},
    [R] = {"r", "(1 - sqrt(q))/(1 + sqrt(q))"},
    [V] = {"v", "the mean squared norm of the samples' gradients at the minimiser"},
    [THETA] = {"theta", "theta_(T-1), where theta_0 = 1 and theta_(t+1) = (1 + sqrt(1 + 4*theta_t^2))/2"},
    [A] = {"A", "item's weight A_T"},
    [S] = {"s", "s_T^2, where s_0 = 1 and s_(t+1) = s_t + 1/s_t"},
    [TERMS] = {NULL, NULL},
};

struct rb_examiner {
    rb_calculator *calculator;
    bool for_bounds, stochastic;
    const rb_facts *facts;
    const rb_point *point;
    double *measures[RB_MEASURES], *terms[TERMS], *gap0, *f0, *f_star;
    double floors[RB_MEASURES];
    uint32_t floors_known;
    struct recursion {
        double T, q, theta, A, s;
    } reached;
    GArray *milestones; /* states of the recursion at this q, rising by at least 5% in T */
};

rb_examiner *rb_examiner_new(bool for_bounds) {
    rb_examiner *examiner = g_new0(rb_examiner, 1);
    rb_calculator *calculator = examiner->calculator = rb_calculator_new();
    examiner->for_bounds = for_bounds;
    for (rb_measure measure = 0; measure < RB_MEASURES; measure++) {
        examiner->measures[measure] = rb_variable(calculator, rb_measures[measure].name);
    }
    for (size_t term = 0; term < TERMS; term++) {
        examiner->terms[term] = rb_variable(calculator, rb_bound_terms[term][0]);
    }
    examiner->gap0 = rb_variable(calculator, "gap0");
    examiner->f0 = rb_variable(calculator, "f0");
    examiner->f_star = rb_variable(calculator, "f_star");
    examiner->reached.q = -1;
    examiner->milestones = g_array_new(FALSE, FALSE, sizeof(struct recursion));
    return examiner;
}

void rb_examiner_free(rb_examiner *examiner) {
    if (examiner) {
        rb_calculator_free(examiner->calculator);
        g_array_unref(examiner->milestones);
        g_free(examiner);
    }
}

rb_calculator *rb_examiner_calculator(rb_examiner *examiner) {
    return examiner->calculator;
}

void rb_examine_run(rb_examiner *examiner, const rb_recipe *recipe, const rb_facts *facts,
                    rb_calculator *settings) {
    examiner->facts = facts;
    examiner->stochastic = recipe->method->flags & RB_STOCHASTIC;
    rb_recipe_bind(examiner->for_bounds ? &(rb_recipe){0} : recipe, facts, NAN, examiner->calculator);
    if (!examiner->for_bounds) {
        return;
    }
    double q = *examiner->terms[Q] = fmin(facts->mu / facts->beta, 1);
    *examiner->terms[R] = (1 - sqrt(q)) / (1 + sqrt(q));
    *examiner->terms[V] = facts->sample_noise;
    for (size_t i = RB_OWN; i < RB_SETTINGS; i++) {
        rb_error ignored;
        if (rb_setting_period(recipe, i)) {
            rb_recipe_bind(recipe, facts, NAN, settings);
            const rb_formula *formula = rb_setting_formula(recipe, i, 0, settings, &ignored);
            *rb_variable(examiner->calculator, recipe->method->settings[i].name) =
                rb_formula_uses(formula, "t") ? NAN : rb_evaluate(formula);
        }
    }
}

void rb_examine_point(rb_examiner *examiner, const rb_point *point) {
    examiner->point = point;
    examiner->floors_known = 0;
    for (rb_measure measure = 0; measure < RB_MEASURES; measure++) {
        *examiner->measures[measure] = point->of[measure];
    }
    if (examiner->for_bounds) {
        /* (1/β)·β need not be exactly 1. */
        double h = point->of[RB_STEP_MAX] * examiner->facts->beta, halves = round(2 * h) / 2;
        *examiner->terms[H] = fabs(h - halves) <= 1e-13 * halves ? halves : h;
    }
}

/* A stochastic run's ‖gₜ‖ is not seen, but a step of at most 1/μ keeps x where G holds. */
static const char *local_G_unmet(const rb_examiner *examiner) {
    const rb_facts *facts = examiner->facts;
    const double *of = examiner->point->of;
    if (examiner->stochastic) {
        return facts->mu * of[RB_STEP_MAX] <= 1 ? NULL : "mu*step <= 1, for G to hold along the run";
    }
    bool kept = fmax(of[RB_GRAD2_MAX], of[RB_GRAD2]) <= facts->G * facts->G * (1 + RB_TIGHT);
    return kept ? NULL : "every gradient of the run to stay within G";
}

const char *rb_bound_unmet(const rb_bound *bound, rb_examiner *examiner, bool whole_run) {
    for (const char *const *where = bound->where; *where; where++) {
        rb_error ignored;
        const rb_formula *condition = rb_compile(examiner->calculator, *where, &ignored);
        if (rb_formula_uses(condition, "T") != whole_run && rb_evaluate(condition) == 0) {
            return *where;
        }
    }
    bool local_G = bound->domain->bounded_gradient && examiner->facts->traits & RB_LOCAL_G;
    return whole_run && local_G ? local_G_unmet(examiner) : NULL;
}

/* Each run goes over the same steps, so it starts from the last milestone that an earlier one left. */
static void advance_recursions(rb_examiner *examiner) {
    struct recursion *at = &examiner->reached;
    GArray *milestones = examiner->milestones;
    double T = examiner->point->of[RB_T], q = *examiner->terms[Q];
    if (at->q != q) {
        *at = (struct recursion){.q = q, .s = 1};
        g_array_append_val(g_array_set_size(milestones, 0), *at);
    }
    const struct recursion *last = &g_array_index(milestones, struct recursion, milestones->len - 1),
                           *known = last;
    while (known->T > T) {
        known--;
    }
    *at = at->T > T || at->T < known->T ? *known : *at;
    for (; at->T < T; at->T++) {
        at->theta = rb_next_theta(at->theta);
        at->A = rb_next_item_weight(at->A, q);
        at->s += 1 / at->s;
    }
    if (T > 1.05 * last->T) {
        g_array_append_val(milestones, *at);
    }
    *examiner->terms[THETA] = at->theta;
    *examiner->terms[A] = at->A;
    *examiner->terms[S] = at->s * at->s;
}

/* Beside the measures' bits: one for gap0 and f0, and one for f_star. */
enum { START = 1U << RB_MEASURES, OPTIMUM = START << 1, MEASURES = START - 1 };

static uint32_t inputs_of(const rb_formula *formula) {
    bool reads_start = rb_formula_uses(formula, "gap0") || rb_formula_uses(formula, "f0");
    return rb_measures_in(formula) | (reads_start ? START : 0) |
           (rb_formula_uses(formula, "f_star") ? OPTIMUM : 0);
}

rb_inequality rb_inequality_of(const rb_formula *small, const rb_formula *large) {
    rb_inequality inequality = {small, large, inputs_of(small), inputs_of(large)};
    for (size_t term = THETA; term < TERMS; term++) {
        const char *name = rb_bound_terms[term][0];
        inequality.reads_terms |= rb_formula_uses(small, name) || rb_formula_uses(large, name);
    }
    return inequality;
}

/* How much small − large grows when each of the variables grows by `amount`. */
static double response(const rb_inequality *inequality, const rb_comparison *at, double *const *variables,
                       size_t count, uint32_t inputs, double amount) {
    double before[RB_MEASURES + 1], change = 0;
    for (size_t i = 0; i < count; i++) {
        before[i] = *variables[i];
        *variables[i] += amount;
    }
    change += inequality->small_inputs & inputs ? rb_evaluate(inequality->small) - at->small : 0;
    change -= inequality->large_inputs & inputs ? rb_evaluate(inequality->large) - at->large : 0;
    for (size_t i = 0; i < count; i++) {
        *variables[i] = before[i];
    }
    return change;
}

static double floor_of(rb_examiner *examiner, rb_measure measure) {
    if (!(examiner->floors_known >> measure & 1)) {
        examiner->floors[measure] = rb_rounding_floor(measure, examiner->point, examiner->facts);
        examiner->floors_known |= 1U << measure;
    }
    return examiner->floors[measure];
}

static double doubt_in_f_star(const rb_facts *facts) {
    return fmin(facts->f_star - facts->f_star_low, 1e150);
}

/* Whether a side takes a root, a logarithm or a ratio of a measure that cannot be told from 0. */
static bool magnifies_rounding(rb_examiner *examiner, const rb_inequality *inequality,
                               const rb_comparison *at) {
    for (uint32_t left = (inequality->small_inputs | inequality->large_inputs) & MEASURES; left;
         left &= left - 1) {
        rb_measure measure = __builtin_ctz(left);
        double **variable = &examiner->measures[measure], blur = floor_of(examiner, measure);
        bool maybe_not_negative = rb_measures[measure].unit == RB_OF_GAP && **variable < 0 &&
                                  -**variable <= blur + doubt_in_f_star(examiner->facts);
        if (blur > 0 && (fabs(**variable) <= blur || maybe_not_negative)) {
            double up = response(inequality, at, variable, 1, 1U << measure, 2 * blur);
            double down = response(inequality, at, variable, 1, 1U << measure, -2 * blur);
            double allowed = 1e-3 * fabs(up - down) + 1e-12 * (fabs(at->small) + fabs(at->large));
            /* Those two can lie on either side of a pole at 0, so the line through them is tried there. */
            double reach = -**variable / blur;
            double at_zero = response(inequality, at, variable, 1, 1U << measure, -**variable);
            if (!(fabs(up + down) <= allowed) ||
                !(fabs(at_zero - reach * (up - down) / 4) <= allowed * fmax(fabs(reach), 1))) {
                return true;
            }
        }
    }
    return false;
}

/* The true f* may lie lower than f_star, and every gap is then that much larger. */
static void carry_doubt(rb_examiner *examiner, const rb_inequality *inequality, rb_comparison *result) {
    double doubt = doubt_in_f_star(examiner->facts), *gaps[RB_MEASURES + 1] = {examiner->gap0};
    uint32_t inputs = START;
    size_t count = 1;
    for (uint32_t left = (inequality->small_inputs | inequality->large_inputs) & MEASURES; left;
         left &= left - 1) {
        rb_measure measure = __builtin_ctz(left);
        if (rb_measures[measure].unit == RB_OF_GAP) {
            gaps[count++] = examiner->measures[measure];
            inputs |= 1U << measure;
        }
    }
    double change = response(inequality, result, gaps, count, inputs, doubt) +
                    response(inequality, result, &examiner->f_star, 1, OPTIMUM, -doubt);
    result->above = isnan(change) ? INFINITY : fmax(change, 0);
    result->below = isnan(change) ? INFINITY : fmax(-change, 0);
}

rb_comparison rb_compare(rb_examiner *examiner, const rb_inequality *inequality) {
    const rb_facts *facts = examiner->facts;
    if (inequality->reads_terms && examiner->for_bounds) {
        advance_recursions(examiner);
    }
    rb_comparison result = {examiner->point->of[RB_T], rb_evaluate(inequality->small),
                            rb_evaluate(inequality->large)};
    if (!examiner->for_bounds && magnifies_rounding(examiner, inequality, &result)) {
        return (rb_comparison){result.T, .floor = DBL_MIN};
    }
    if (!isfinite(result.small) || !isfinite(result.large)) {
        return result;
    }
    uint32_t inputs = inequality->small_inputs | inequality->large_inputs;
    for (uint32_t left = inputs & MEASURES; left; left &= left - 1) {
        rb_measure measure = __builtin_ctz(left);
        if (rb_measures[measure].unit != RB_EXACT) {
            result.floor += fabs(response(inequality, &result, &examiner->measures[measure], 1, 1U << measure,
                                          floor_of(examiner, measure)));
        }
    }
    if (inputs & START) {
        double *start[] = {examiner->gap0, examiner->f0};
        double floor = 64 * DBL_EPSILON * fmax(fabs(facts->f0), facts->f_size);
        result.floor += fabs(response(inequality, &result, start, 2, START, floor));
    }
    if (doubt_in_f_star(facts) > 0) {
        carry_doubt(examiner, inequality, &result);
    }
    return result;
}

/* The size of a metric over the class, to which the solver's absolute tolerance refers. */
static double natural_size(rb_measure metric, const rb_facts *facts) {
    bool smooth = isfinite(facts->beta);
    double gap =
        !(facts->traits & RB_CONVEX) ? facts->gap0 : facts->R * (smooth ? facts->beta * facts->R : facts->G);
    switch (rb_measures[metric].unit) {
    case RB_OF_GRADIENT:
        return smooth ? facts->beta * gap : facts->G * facts->G;
    case RB_OF_DISTANCE:
        return facts->R * facts->R;
    default:
        return gap;
    }
}

void rb_compare_with_worst_case(rb_comparison *comparison, rb_measure metric, const rb_facts *facts) {
    double allowed = fmax(1e-6 * fabs(comparison->large), 1e-9 * natural_size(metric, facts));
    double beyond = facts->exact_high - comparison->small - allowed;
    comparison->above = isnan(beyond) ? INFINITY : fmax(comparison->above, beyond);
}

bool rb_gap_is_negative(const rb_examiner *examiner) {
    const rb_facts *facts = examiner->facts;
    double gap = examiner->point->of[RB_GAP];
    return gap < 0 && gap + (facts->f_star - facts->f_star_low) <
                          -100 * rb_rounding_floor(RB_GAP, examiner->point, facts);
}

bool rb_has_diverged(const rb_point *point, const rb_facts *facts) {
    double gap = point->of[RB_GAP];
    return isinf(point->of[RB_F]) ||
           (gap > 1e6 * (facts->gap0 + fmax(facts->f_star - facts->f_star_low, 0)) &&
            gap > rb_rounding_floor(RB_GAP, point, facts));
}
