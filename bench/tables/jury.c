/* Opening the trials of a series, and hearing its points. */
#include "tables/trial.h"

#include <math.h>

jury *jury_new(const plan *sweep, rb_calculator *calculator) {
    jury *panel = g_new(jury, 1);
    *panel = (jury){sweep, calculator, rb_examiner_new(true), rb_examiner_new(false)};
    panel->t = rb_variable(rb_examiner_calculator(panel->for_claims), "t");
    panel->epsilon = rb_variable(rb_examiner_calculator(panel->for_claims), "epsilon");
    panel->trials = g_new0(trial, check_count(sweep->settings));
    for (size_t i = 0; i < check_count(sweep->settings); i++) {
        panel->trials[i].samples = g_array_new(FALSE, TRUE, sizeof(rb_sample));
    }
    return panel;
}

void jury_free(jury *panel) {
    for (size_t i = 0; i < check_count(panel->sweep->settings); i++) {
        g_array_unref(panel->trials[i].samples);
    }
    rb_examiner_free(panel->for_bounds);
    rb_examiner_free(panel->for_claims);
    g_free(panel->trials);
    g_free(panel);
}

finding plain_finding(size_t check, rb_verdict verdict, const char *reason) {
    finding found = {check, {verdict, NAN, NAN, NAN}};
    g_strlcpy(found.result.reason, reason, sizeof found.result.reason);
    return found;
}

void jury_excuse(const plan *sweep, series_entry *entry, rb_verdict verdict, const char *reason) {
    for (size_t i = 0; i < sweep->settings->claim_count; i++) {
        if (claim_covers(sweep, &sweep->settings->claims[i], entry->curve)) {
            entry_add_finding(entry, sweep, plain_finding(i, verdict, reason), false);
        }
    }
}

static const rb_formula *compiled(const trial *one, const char *text) {
    rb_error ignored; /* every formula was compiled once when the config was read */
    return text ? rb_compile(rb_examiner_calculator(one->examiner), text, &ignored) : NULL;
}

/* A worst case is normalised by the class's constants, so it settles only a limit made of those and of T. */
static bool is_about_the_class(const rb_formula *formula, const rb_facts *facts) {
    const char *unfixed[] = {"d", "n", "f0", facts->traits & RB_CONVEX ? "gap0" : "R"};
    uint32_t of_the_method = 1U << RB_T | ((1U << RB_TAU) - (1U << RB_LAST_STEP));
    bool about = !formula || !(rb_measures_in(formula) & ~of_the_method);
    for (size_t i = 0; formula && i < G_N_ELEMENTS(unfixed); i++) {
        about &= !rb_formula_uses(formula, unfixed[i]);
    }
    return about;
}

static void add_trial(jury *panel, trial fresh, const rb_facts *facts) {
    trial *one = &panel->trials[panel->count++];
    fresh.samples = g_array_set_size(one->samples, 0);
    *one = fresh;
    const rb_formula *metric = compiled(one, one->metric), *limit = compiled(one, one->limit);
    one->inequality = one->at_least ? rb_inequality_of(limit, metric) : rb_inequality_of(metric, limit);
    one->where = one->test ? compiled(one, one->test->where) : NULL;
    rb_measure exact = panel->entry->curve->problem->exact_metric;
    one->proves = exact != RB_MEASURES && rb_measure_named(one->metric) == exact && !one->at_least &&
                  is_about_the_class(limit, facts) && is_about_the_class(one->where, facts) &&
                  (!one->test || one->test->kind == CLAIM_AT_MOST);
}

static void open_bound(jury *panel, size_t index, const rb_facts *facts) {
    const rb_bound *bound = &rb_bounds[index];
    const series *curve = panel->entry->curve;
    size_t check = panel->sweep->settings->claim_count + index;
    rb_error why;
    if (curve->bounds >> index & 1) {
        trial fresh = {check,
                       bound,
                       NULL,
                       bound->metric,
                       bound->at_most ? bound->at_most : bound->at_least,
                       !bound->at_most,
                       panel->for_bounds};
        fresh.only_at_horizons = !curve->per_horizon && rb_bound_uses_horizon(bound, panel->calculator);
        for (const char *const *where = bound->where; *where; where++) {
            fresh.picks_points |= rb_formula_uses(compiled(&fresh, *where), "T");
        }
        add_trial(panel, fresh, facts);
    } else if (curve->choice == 0 && bound->method && rb_bound_is_about(bound, curve->method->method) &&
               !rb_bound_fits_problem(bound, facts, panel->calculator, &why)) {
        entry_add_finding(panel->entry, panel->sweep, plain_finding(check, RB_NOT_APPLICABLE, why.message),
                          true);
    }
}

void jury_open(jury *panel, series_entry *entry, const rb_recipe *recipe, const rb_facts *facts) {
    const config *settings = panel->sweep->settings;
    panel->entry = entry;
    panel->recipe = recipe;
    panel->count = 0;
    panel->in_expectation = recipe->method->flags & RB_STOCHASTIC && facts->n > 1;
    for (size_t i = 0; i < settings->claim_count; i++) {
        const claim *test = &settings->claims[i];
        if (claim_covers(panel->sweep, test, entry->curve)) {
            add_trial(panel,
                      (trial){i, NULL, test, test->metric, test->bound ? test->bound : "0",
                              test->kind == CLAIM_AT_LEAST, panel->for_claims},
                      facts);
        }
    }
    for (size_t i = 0; rb_bounds[i].id; i++) {
        open_bound(panel, i, facts);
    }
}

static bool fits_recipe(jury *panel, trial *one, double horizon) {
    rb_error why;
    bool fits = rb_bound_fits_recipe(one->bound, panel->recipe, panel->facts, (uint64_t)horizon,
                                     (uint64_t)horizon, panel->calculator, &why);
    if (!fits) {
        g_strlcpy(one->unmet, why.message, sizeof one->unmet);
    }
    return fits;
}

static bool meets_conditions(trial *one, bool whole_run) {
    const char *unmet = rb_bound_unmet(one->bound, one->examiner, whole_run);
    if (unmet) {
        g_strlcpy(one->unmet, "needs ", sizeof one->unmet);
        g_strlcat(one->unmet, unmet, sizeof one->unmet);
    }
    return !unmet;
}

void jury_begin_run(jury *panel, const rb_facts *facts, const rb_point *last) {
    panel->facts = facts;
    panel->horizon = last->of[RB_T];
    panel->diverged = rb_has_diverged(last, facts);
    rb_examine_run(panel->for_bounds, panel->recipe, facts, panel->calculator);
    rb_examine_run(panel->for_claims, panel->recipe, facts, panel->calculator);
    rb_examine_point(panel->for_bounds, last);
    for (trial *one = panel->trials; one < panel->trials + panel->count; one++) {
        one->active = one->test ? !one->test->of_steps
                                : (one->only_at_horizons || fits_recipe(panel, one, panel->horizon)) &&
                                      meets_conditions(one, true);
    }
}

bool is_true(const rb_formula *condition) {
    return !condition || (!rb_formula_missing(condition) && rb_evaluate(condition) != 0);
}

static bool applies_here(jury *panel, trial *one, const rb_point *point, bool at_horizon) {
    if (one->test) {
        /* Where a run has overflowed, a condition on its lost measures must not excuse it. */
        bool lost =
            one->where && isinf(point->of[RB_F]) && rb_measures_in(one->where) & ((1U << RB_LAST_STEP) - 2);
        return (lost || is_true(one->where)) && (at_horizon || !one->test->against);
    }
    return (!one->only_at_horizons || (at_horizon && fits_recipe(panel, one, point->of[RB_T]))) &&
           (!one->picks_points || meets_conditions(one, false));
}

bool lacks_a_name(trial *one, const rb_point *point) {
    const char *missing = rb_formula_missing(one->inequality.small);
    missing = missing ? missing : rb_formula_missing(one->inequality.large);
    if (!missing || (isinf(point->of[RB_F]) && rb_measure_named(missing) < RB_MEASURES)) {
        return false;
    }
    g_snprintf(one->unmet, sizeof one->unmet, "needs %s, which this run does not have", missing);
    return true;
}

static void compare_with_class(const jury *panel, trial *one, rb_comparison *sides) {
    rb_tally alone = {0};
    if (one->bound && isnan(panel->facts->exact_high)) {
        one->exact_broken = true;
        return;
    }
    rb_compare_with_worst_case(sides, panel->entry->curve->problem->exact_metric, panel->facts);
    rb_tally_add(&alone, sides);
    one->exact_broken |= alone.verdict > RB_HOLDS;
    one->exact_up_to = one->exact_broken ? one->exact_up_to : sides->T;
}

void trial_record(const jury *panel, trial *one, const rb_comparison *sides, size_t slot) {
    if (slot != NO_SLOT) {
        g_array_set_size(one->samples, MAX(one->samples->len, slot + 1));
        rb_sample_add(&g_array_index(one->samples, rb_sample, slot), sides);
    }
    if (!panel->in_expectation) {
        rb_tally_add(&one->tally, sides);
    }
}

static void hear(jury *panel, trial *one, const rb_point *point, size_t slot) {
    one->reached = true;
    rb_comparison sides = rb_compare(one->examiner, &one->inequality);
    sides.at_least = one->at_least;
    if (lacks_a_name(one, point)) {
        return;
    }
    if (!one->failure[0] && one->test && panel->diverged && sides.T == panel->horizon) {
        g_snprintf(one->failure, sizeof one->failure, "the run diverged by T = %.0f", sides.T);
    } else if (!one->failure[0] && rb_gap_is_negative(one->examiner)) {
        g_snprintf(one->failure, sizeof one->failure, "the gap is %g at T = %.0f, well below 0: f* is wrong",
                   point->of[RB_GAP], sides.T);
    }
    if (one->proves) {
        compare_with_class(panel, one, &sides);
    }
    trial_record(panel, one, &sides, slot);
}

void jury_hear(jury *panel, const rb_point *point, size_t slot, bool at_horizon) {
    rb_examine_point(panel->for_bounds, point);
    rb_examine_point(panel->for_claims, point);
    *panel->t = point->of[RB_T];
    for (trial *one = panel->trials; one < panel->trials + panel->count; one++) {
        if (one->active && applies_here(panel, one, point, at_horizon)) {
            hear(panel, one, point, slot);
        }
    }
}
