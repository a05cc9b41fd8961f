/* The worst case as a problem: a run on it is a lower bound that needs no trust in the solver. */
#include <glib.h>

#include "worst_case/interpolant.h"

/* βx²/2 or G·max(0, x), from as far out as the class allows. */
static rb_problem *plain_member(const rb_terms *terms, rb_error *error) {
    bool lipschitz = terms->family == RB_LIPSCHITZ_CLASS;
    double x = terms->family == RB_SMOOTH_CLASS ? (1 - 1e-15) * M_SQRT2 * terms->length : terms->length;
    double row[] = {x, lipschitz ? terms->facts.G : terms->facts.beta * x};
    double value = lipschitz ? row[1] * x : row[1] * x / 2;
    rb_data points = {.rows = 1, .columns = 2, .labels = &value, .values = row, .stride = 2};
    return rb_interpolant_new(terms, &points, error);
}

static rb_problem *worst_member(const rb_question *question, const rb_terms *terms, rb_error *error) {
    rb_error why = {0};
    rb_worst_case *answer = rb_worst_case_new(question, &why);
    if (!answer && why.status == RB_FAILURE) {
        *error = why;
        return NULL;
    }
    rb_problem *problem = answer && answer->points ? rb_interpolant_new(terms, answer->points, error)
                                                   : plain_member(terms, error);
    if (problem) {
        g_strlcpy(problem->facts.remark, answer ? answer->reason : why.message, sizeof problem->facts.remark);
    }
    if (problem && answer && answer->resolution != RB_UNSOLVED) {
        problem->facts.exact = answer->resolution == RB_RESOLVED ? answer->value : NAN;
        problem->facts.exact_low = answer->lower;
        problem->facts.exact_high = answer->upper;
    }
    rb_worst_case_free(answer);
    return problem;
}

static rb_problem *build(const rb_request *request, rb_error *error) {
    rb_question question = rb_question_from(request->values);
    question.metric = rb_word(request->values, "metric");
    question.recipe = request->recipe;
    question.horizon = request->horizon;
    question.calculator = request->calculator;
    question.wants_function = true;
    rb_terms terms;
    if (rb_terms_of(&question, &terms, error)) {
        return NULL;
    }
    rb_problem *problem =
        request->recipe ? worst_member(&question, &terms, error) : plain_member(&terms, error);
    if (problem && terms.family == RB_SMOOTH_CLASS) {
        problem->facts.x_error = NAN; /* so that there is no R: one function's would not hold for the class */
    }
    return problem;
}

const rb_problem_type rb_worst_case_problem = {
    .name = "worst-case",
    .summary = "The function of a class on which the method does worst, found anew for each horizon",
    .flags = RB_FITS_METHOD,
    .parameters = {RB_CLASS_PARAMETERS,
                   {"metric", RB_WORD, "gap", "what is made largest", rb_worst_case_metrics}},
    .build = build,
};
