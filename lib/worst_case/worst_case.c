#include <ratebench/worst_case.h>

#include <math.h>
#include <stdlib.h>

#include "worst_case/newton.h"
#include "worst_case/points.h"

/* The method's coefficients are rounded. That moves the value by up to 1e-11 of itself for item at T = 100.
 */
static const double WIDENING = 5e-10;

bool rb_has_worst_case(const rb_question *question, rb_error *why) {
    g_auto(rb_pool) pool = {.error = why};
    rb_transcript transcript;
    rb_formulation formulation;
    return !rb_transcribe(question, &transcript, &pool) && !rb_formulate(&transcript, &formulation, &pool);
}

static void add_multiplier(rb_worst_case *answer, const rb_label *label, double weight, bool may_repeat) {
    if (!label->inequality || !(weight > 0)) {
        return;
    }
    rb_multiplier line = {.inequality = label->inequality, .weight = weight * label->factor};
    g_strlcpy(line.i, label->i ? label->i : "", sizeof line.i);
    g_strlcpy(line.j, label->j ? label->j : "", sizeof line.j);
    for (rb_multiplier *old = answer->proof; may_repeat && old < answer->proof + answer->proof_length;
         old++) {
        if (g_str_equal(old->i, line.i) && g_str_equal(old->j, line.j) &&
            g_str_equal(old->inequality, line.inequality)) {
            old->weight += line.weight;
            return;
        }
    }
    answer->proof[answer->proof_length++] = line;
}

static rb_status write_proof(rb_worst_case *answer, const rb_formulation *formulation, const double *y,
                             rb_error *error) {
    const rb_sdp *program = &formulation->program;
    double unit = rb_metric_unit(&formulation->transcript->terms);
    answer->proof = rb_allocate(program->row_count + program->variable_count, sizeof(rb_multiplier), error);
    if (!answer->proof) {
        return error->status;
    }
    for (size_t k = 0; k < program->row_count; k++) {
        add_multiplier(answer, &program->rows[k].label, unit * y[k], false);
    }
    for (size_t i = 0; i < program->variable_count; i++) {
        add_multiplier(answer, &program->variables[i].label, unit * y[program->row_count + i], true);
    }
    return RB_OK;
}

static void conclude(rb_worst_case *answer, const rb_solution *solution, double unit) {
    double lower = solution->lower * (1 - WIDENING), upper = solution->upper * (1 + WIDENING);
    double width = upper - lower;
    answer->lower = unit * lower;
    answer->upper = unit * upper;
    answer->iterations = solution->iterations;
    answer->flops = solution->flops;
    if (width <= RB_RELATIVE_WIDTH * lower && isnormal(answer->upper)) {
        answer->value = unit * solution->estimate;
    } else if (width <= RB_ABSOLUTE_WIDTH) {
        answer->resolution = RB_TOO_SMALL;
        g_strlcpy(answer->reason, "the worst case is too small for the solver to resolve",
                  sizeof answer->reason);
    } else {
        answer->resolution = RB_UNSOLVED;
        g_snprintf(answer->reason, sizeof answer->reason,
                   solution->too_large ? "the solver would need %zu equations, and its limit is %d; lower T"
                                       : "the solver did not converge",
                   solution->too_large, RB_LARGEST_SYSTEM);
    }
}

static rb_status answer_question(const rb_question *question, rb_worst_case *answer, rb_error *error) {
    g_auto(rb_pool) pool = {.error = error};
    rb_transcript transcript;
    rb_formulation formulation;
    rb_solution solution;
    if (rb_transcribe(question, &transcript, &pool) || rb_formulate(&transcript, &formulation, &pool)) {
        return error->status;
    }
    answer->facts = transcript.terms.facts;
    if (formulation.unbounded) {
        answer->resolution = RB_UNBOUNDED;
        answer->value = answer->lower = answer->upper = INFINITY;
        g_snprintf(answer->reason, sizeof answer->reason, "the worst case is unbounded: %s",
                   formulation.unbounded);
        return RB_OK;
    }
    rb_probe probe;
    if (rb_probe_class(&transcript, &probe, &pool)) {
        return error->status;
    }
    const rb_terms *terms = &transcript.terms;
    bool has_function = question->wants_function && !rb_has_second_part(terms);
    /* At a tie between pieces of a nonsmooth function, the oracle might give another piece's gradient. */
    rb_solve_options options = {.threads = question->threads,
                                .attained = probe.value,
                                .strict = has_function && terms->family == RB_LIPSCHITZ_CLASS};
    if (rb_solve_rounds(&formulation.program, options, &solution, &pool)) {
        return error->status;
    }
    conclude(answer, &solution, rb_metric_unit(terms));
    if (isfinite(solution.upper) && write_proof(answer, &formulation, solution.multipliers, error)) {
        return error->status;
    }
    return has_function ? rb_worst_points(&formulation, &solution, &probe, &answer->points, error) : RB_OK;
}

rb_worst_case *rb_worst_case_new(const rb_question *question, rb_error *error) {
    rb_worst_case *answer = g_new(rb_worst_case, 1);
    *answer = (rb_worst_case){.value = NAN};
    if (answer_question(question, answer, error)) {
        g_clear_pointer(&answer, rb_worst_case_free);
    }
    return answer;
}

void rb_worst_case_free(rb_worst_case *answer) {
    if (answer) {
        free(answer->proof);
        rb_data_free(answer->points);
        g_free(answer);
    }
}
