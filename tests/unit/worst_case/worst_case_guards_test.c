/* What has no worst case, and what the solver may not be trusted with. */
#include "unit/worst_case/questions.h"
#include "worst_case/evidence.h"
#include "worst_case/formulate.h"
#include "worst_case/solve.h"

static void check_no_worst_case(const char *words, rb_recipe recipe, rb_question question) {
    rb_error why = {0}, error = {0};
    question.recipe = &recipe;
    assert_false(rb_has_worst_case(&question, &why));
    assert_null(rb_worst_case_new(&question, &error));
    assert_int_equal(error.status, RB_BAD_INPUT);
    assert_mentions(why.message, words);
}

#define assert_no_worst_case(words, recipe, ...)                                                             \
    check_no_worst_case(words, recipe, (rb_question){NULL, __VA_ARGS__})

static rb_recipe recipe_of(rb_method *method, void (*step)(rb_run *, void *)) {
    *method = rb_gd;
    method->step = step;
    method->vectors = 1;
    return (rb_recipe){method};
}

static void late_look(rb_run *run, void *state) {
    rb_gd_step(run, state);
    if (run->t == 4) {
        rb_value(run, run->x);
    }
}

static void weight_decay(rb_run *run, G_GNUC_UNUSED void *state) {
    rb_combine(run->x, rb_all(0.9), run->x, -run->step, rb_gradient(run, run->x));
}

static void uneven_prox(rb_run *run, G_GNUC_UNUSED void *state) {
    rb_move(run->x, run->x, -run->step, rb_gradient(run, run->x));
    rb_prox(run, run->x, 2 * run->step);
}

static void relaxed(rb_run *run, void *state) {
    rb_copy(run->vectors[0], run->x);
    rb_gd_step(run, state);
    rb_combine(run->x, rb_all(1.5), run->x, rb_all(-0.5), run->vectors[0]);
}

static void seven_steps(rb_run *run, void *state) {
    for (int i = 0; i < 7; i++) {
        rb_gd_step(run, state);
    }
}

TEST(a_method_that_reads_values_is_refused_whatever_it_declares) {
    rb_method method;
    rb_recipe restarted = {&rb_nesterov, {[RB_OWN] = FORMULAS("gradient")}};
    assert_no_worst_case("adaptive", restarted, "smooth-convex", "gap", 3);
    assert_no_worst_case("adaptive", recipe_of(&method, late_look), "smooth-convex", "gap", 5);
    assert_worst_case(1.0 / 18, recipe_of(&method, late_look), "smooth-convex", "gap", 4);
    assert_no_worst_case("stochastic", (rb_recipe){&rb_sgd}, "smooth-convex", "gap", 3);
}

TEST(a_method_that_breaks_the_programs_assumptions_is_refused) {
    rb_method method;
    assert_no_worst_case("origin", recipe_of(&method, weight_decay), "smooth-convex", "gap", 3);
    assert_no_worst_case("moves away", recipe_of(&method, uneven_prox), "composite", "gap", 3);
    assert_no_worst_case("x3 is neither", recipe_of(&method, relaxed), "constrained", "gap", 3);
    assert_no_worst_case("needs d", WITH_STEP(rb_gd, "1/d"), "smooth-convex", "gap", 3);
    assert_no_worst_case("overflow", WITH_STEP(rb_gd, "1e200"), "smooth-convex", "gap", 3);
}

TEST(questions_past_the_limits_are_refused) {
    rb_method method;
    assert_no_worst_case("1 to 500", (rb_recipe){&rb_gd}, "smooth-convex", "gap", 501);
    assert_no_worst_case("oracle calls", recipe_of(&method, seven_steps), "smooth-convex", "gap", 200);
    assert_no_worst_case("above beta", (rb_recipe){&rb_gd}, "smooth-strongly-convex", "gap", 3, .mu = 2);
    assert_no_worst_case("R is -1", (rb_recipe){&rb_gd}, "smooth-convex", "gap", 3, .R = -1);
}

TEST(a_step_may_call_the_oracle_many_times) {
    rb_method method;
    assert_worst_case(1.0 / (4 * 21 + 2), recipe_of(&method, seven_steps), "smooth-convex", "gap", 3);
}

TEST(an_unbounded_worst_case_is_explained) {
    static const char *const cases[][2] = {
        {"smooth", "dist2"}, {"composite", "grad2"}, {"composite", "gap_mean"}, {"constrained", "gap_avg"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(rb_worst_case) answer = ASK((rb_recipe){&rb_gd}, cases[i][0], cases[i][1], 3);
        assert_true(answer->resolution == RB_UNBOUNDED && isinf(answer->upper));
        assert_mentions(answer->reason, "unbounded: ");
    }
    assert_worst_case(1.0 / 12, (rb_recipe){&rb_gd}, "composite", "gap_best", 3);
}

TEST(the_answer_does_not_depend_on_threads) {
    rb_recipe recipe = WITH_STEP(rb_gd, "constant"); /* its full program is large enough to be shared out */
    g_autoptr(rb_worst_case) one = ASK(recipe, "lipschitz-convex", "gap", 33, .threads = 1);
    g_autoptr(rb_worst_case) three = ASK(recipe, "lipschitz-convex", "gap", 33, .threads = 3);
    assert_true(one->lower == three->lower && one->upper == three->upper);
}

typedef struct stated {
    rb_transcript transcript;
    rb_formulation formulation;
} stated;

static const rb_sdp *program_for(stated *place, rb_recipe recipe, rb_question question, rb_pool *pool) {
    question.recipe = &recipe;
    assert_false(rb_transcribe(&question, &place->transcript, pool) ||
                 rb_formulate(&place->transcript, &place->formulation, pool));
    return &place->formulation.program;
}

TEST(rounds_of_rows_agree_with_the_full_program) {
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    for (int trial = 0; trial < 24; trial++) {
        rb_error error;
        g_auto(rb_pool) pool = {&error};
        stated place;
        double steps[14];
        const char *class = rb_worst_case_classes[trial % 6];
        rb_question question = {NULL, class, trial % 6 == 2 ? "grad2_best" : "gap", trial % 6 < 4 ? 14 : 9};
        rb_schedule schedule = random_steps(random, 1.5 + trial / 12.0, 14, steps);
        const rb_sdp *program = program_for(&place, (rb_recipe){&rb_gd, {schedule}}, question, &pool);
        rb_solution rounds, full;
        assert_false(rb_solve_rounds(program, (rb_solve_options){0}, &rounds, &pool));
        assert_false(rb_solve_rounds(program, (rb_solve_options){.every_row = true}, &full, &pool));
        assert_true(rounds.lower <= full.upper && full.lower <= rounds.upper);
        assert_close(rounds.upper, rounds.lower, 1e-6);
        g_strfreev((char **)schedule.formulas);
    }
}

TEST(multipliers_that_prove_too_much_are_rejected) {
    rb_error error;
    g_auto(rb_pool) pool = {&error};
    stated place;
    const rb_sdp *program =
        program_for(&place, (rb_recipe){&rb_gd}, (rb_question){NULL, "smooth-convex", NULL, 4}, &pool);
    rb_solution solution;
    assert_false(rb_solve_rounds(program, (rb_solve_options){0}, &solution, &pool));
    rb_evidence evidence = rb_evidence_new(program, &pool);
    rb_map rows = {program, rb_take_items(&pool, program->row_count, sizeof(rb_sdp_row *)),
                   program->row_count};
    size_t start = 0;
    for (size_t k = 0; k < program->row_count; k++) {
        rows.rows[k] = &program->rows[k];
        start = program->rows[k].limit > 0 ? k : start;
    }
    memcpy(evidence.lengths, program->lengths, program->order * sizeof(double));
    solution.multipliers[start] = (1 + 1e-6) / 18;
    assert_close(rb_check_dual(&evidence, &rows, solution.multipliers), (1 + 1e-6) / 18, 1e-9);
    solution.multipliers[start] = (1 - 1e-12) / 18;
    assert_true(isinf(rb_check_dual(&evidence, &rows, solution.multipliers)));
    solution.multipliers[start] = 1;
    solution.multipliers[0] /= 2; /* the values no longer cancel */
    assert_true(isinf(rb_check_dual(&evidence, &rows, solution.multipliers)));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_method_that_reads_values_is_refused_whatever_it_declares),
        cmocka_unit_test(a_method_that_breaks_the_programs_assumptions_is_refused),
        cmocka_unit_test(questions_past_the_limits_are_refused),
        cmocka_unit_test(a_step_may_call_the_oracle_many_times),
        cmocka_unit_test(an_unbounded_worst_case_is_explained),
        cmocka_unit_test(the_answer_does_not_depend_on_threads),
        cmocka_unit_test(rounds_of_rows_agree_with_the_full_program),
        cmocka_unit_test(multipliers_that_prove_too_much_are_rejected),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
