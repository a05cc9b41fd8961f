/* Claims on a problem's sampled properties, judged at the last horizon under the first seed. */
#include <math.h>

#include "sweep/problems.h"
#include "sweep/workers.h"
#include "tables/tables.h"

enum { ROUND = 256 };

typedef struct sampling {
    const plan *sweep;
    size_t first;
    GArray *findings[ROUND];
} sampling;

static bool picks(const config *settings, const claim *test, const instance *problem) {
    return test->kind == CLAIM_PROPERTY && !is_suite_worst_case(problem) &&
           claim_picks_problem(settings, test, problem->entry, problem->member);
}

static double evaluate(const char *text, double fallback, rb_calculator *calculator) {
    rb_error ignored;
    const rb_formula *formula = text ? rb_compile(calculator, text, &ignored) : NULL;
    return !formula ? fallback : rb_formula_missing(formula) ? NAN : rb_evaluate(formula);
}

static rb_status judge(const plan *sweep, const instance *problem, const rb_problem *built, size_t check,
                       rb_calculator *calculator, GArray *findings, rb_error *error) {
    const claim *test = &sweep->settings->claims[check];
    rb_binding bindings[MOST_AXES + RB_PARAMETERS];
    rb_recipe swept = {.bindings = bindings, .binding_count = instance_bindings(problem, bindings)};
    rb_facts facts = built->facts;
    rb_recipe_bind(&swept, &facts, problem->horizons[problem->horizon_count - 1], calculator);
    if (!(fabs(evaluate(test->where, 1, calculator)) > 0)) {
        return RB_OK;
    }
    facts.beta = evaluate(node_text(test->constants, "beta"), facts.beta, calculator);
    facts.mu = evaluate(node_text(test->constants, "mu"), facts.mu, calculator);
    facts.G = evaluate(node_text(test->constants, "G"), facts.G, calculator);
    facts.traits &= node_get(test->constants, "G") ? ~(uint64_t)RB_LOCAL_G : ~0ULL;
    rb_finding sampled;
    if (rb_check_property(test->property, built, &facts, seed_number(sweep, 0), &sampled, error)) {
        return error->status;
    }
    finding found = {check, {sampled.verdict, sampled.worst_ratio, NAN, NAN, sampled.points}};
    g_strlcpy(found.result.reason, sampled.reason, sizeof found.result.reason);
    g_array_append_val(findings, found);
    return RB_OK;
}

static rb_status sample_instance(void *context, size_t index, worker *self, rb_error *error) {
    const sampling *round = context;
    const config *settings = round->sweep->settings;
    const instance *problem = &round->sweep->instances[round->first + index];
    uint64_t horizon = problem->horizons[problem->horizon_count - 1];
    rb_problem *built = NULL;
    bool failed = false;
    for (size_t i = 0; i < settings->claim_count && !failed; i++) {
        if (picks(settings, &settings->claims[i], problem)) {
            built = built ? built
                          : instance_build(round->sweep, problem, 0, horizon, NULL, self->calculator, error);
            failed = !built ||
                     judge(round->sweep, problem, built, i, self->calculator, round->findings[index], error);
        }
    }
    rb_problem_free(built);
    return failed ? error->status : RB_OK;
}

rb_status properties_judge(tabulation *tables, rb_error *error) {
    const plan *sweep = tables->sweep;
    workers team = workers_new(sweep->threads, NULL);
    sampling round = {sweep};
    rb_status status = RB_OK;
    for (; round.first < sweep->instance_count && sweep->settings->claim_count && !status;
         round.first += ROUND) {
        size_t count = MIN(ROUND, sweep->instance_count - round.first);
        for (size_t i = 0; i < count; i++) {
            round.findings[i] = g_array_new(FALSE, FALSE, sizeof(finding));
        }
        status = workers_run(&team, sample_instance, &round, count, error);
        for (size_t i = 0; i < count; i++) {
            const instance *problem = &sweep->instances[round.first + i];
            g_autoptr(GArray) findings = round.findings[i];
            g_autoptr(GString) names = g_string_new(NULL);
            name_cells(names, sweep, problem, NULL, (name_options){0});
            for (size_t k = 0; k < findings->len; k++) {
                check_row(tables->pending[CHECKS], sweep, &g_array_index(findings, finding, k), names, 0);
                tables_count(tables, &g_array_index(findings, finding, k), problem, NULL);
            }
        }
    }
    workers_clear(&team);
    return status;
}
