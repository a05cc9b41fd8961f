/* f(x) = βRx/(2S), on 0 ≤ x ≤ R or as an l1 term. A method that travels S/β down a slope of 1 gets half way
 * to the minimiser at 0, and ends with the gap βR²/(4S). */
#include <string.h>

#include "problems/analytic.h"

static double at_point(const rb_problem *problem, const double *x, double *g,
                       __attribute__((unused)) double *scratch) {
    *g = *(const double *)problem->state;
    return *g * *x;
}

static rb_problem *build(const rb_request *request, rb_error *error) {
    static const rb_oracles oracles = {.at_point = at_point, .free_state = free};
    const rb_values *values = request->values;
    double slope = rb_number(values, "slope"), R = rb_number(values, "R");
    rb_problem *problem = rb_analytic_new(&oracles, sizeof slope, 1, error);
    if (!problem) {
        return NULL;
    }
    problem->facts.traits = RB_CONVEX;
    problem->facts.beta = rb_number(values, "beta");
    rb_set_optimum_at_origin(problem, R);
    if (strcmp(rb_word(values, "form"), "l1") == 0) {
        problem->l1 = slope;
        problem->facts.traits |= RB_COMPOSITE;
        return problem;
    }
    *(double *)problem->state = slope;
    rb_arguments ends = RB_ARGUMENTS({"lower", "0"}, {"upper", "R"});
    rb_scope scope = {request->calculator, &(rb_binding){"R", R}, 1};
    return rb_attach_constraint(problem, &rb_box, ends, &scope, error) ? rb_abandon(problem) : problem;
}

const rb_problem_type rb_ramp = {
    .name = "ramp",
    .summary = "A gentle slope down to a wall: the worst case of projected and proximal gradient descent",
    .parameters =
        {
            RB_BETA_PARAMETER,
            RB_R_PARAMETER,
            {"slope", RB_POSITIVE, "beta*R/(2*S)", "the slope; the default is the hardest for the method"},
            {"form", RB_WORD, "constraint", "whether the wall is a constraint or the kink of an l1 term",
             (const char *const[]){"constraint", "l1", NULL}},
        },
    .build = build,
};
