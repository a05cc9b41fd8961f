#include "support/specs.h"

/* Its singular values are 5, 3 and 0. */
#define KNOWN_MATRIX MATRIX("matrix", 4, 3, 2, 2, 2, 3, -2, 0, 0, 0, 0, 0, 0)

TEST(the_optimum_is_the_tail_of_the_singular_values) {
    g_autoptr(rb_problem) problem =
        BUILT(&rb_matrix_factorization, RB_ARGUMENTS(KNOWN_MATRIX, {"rank", "1"}));
    assert_near(problem->facts.f_star, 9 + 1e-13, 1e-13);
    assert_near(problem->facts.f_star_low, 9 - 1e-13, 1e-13);
}

TEST(data_is_factorised_whether_sparse_or_dense) {
    for (size_t columns = 3; columns < 1000; columns *= 100) {
        rb_error error;
        const size_t starts[] = {0, 1, 2, 3};
        const uint32_t indices[] = {2, 0, 1};
        const double values[] = {4, -2, 3}, labels[] = {9, 9, 9};
        rb_data *data =
            rb_data_new(3, columns, g_memdup2(starts, sizeof starts), g_memdup2(indices, sizeof indices),
                        g_memdup2(values, sizeof values), g_memdup2(labels, sizeof labels), &error);
        rb_problem *problem = BUILT(&rb_matrix_factorization, .data = data);
        assert_close(problem->facts.f_star, 4.0, 1e-13);
        rb_problem_free(problem);
        rb_data_free(data);
    }
}

/* In rank 1 this is the power method on MᵀM, so the gap shrinks by (σ₂/σ₁)⁴ a step. */
TEST(alternating_converges_at_the_rate_of_the_power_method) {
    g_autoptr(rb_problem) problem =
        BUILT(&rb_matrix_factorization, RB_ARGUMENTS(KNOWN_MATRIX, {"rank", "1"}));
    rb_recipe recipe = {&rb_alternating};
    assert_close(end_of_run(problem, recipe, 8).of[RB_GAP] / end_of_run(problem, recipe, 7).of[RB_GAP],
                 pow(0.6, 4), 1e-3);
}

TEST(alternating_never_rises_and_reaches_the_optimum_in_every_rank) {
    for (int rank = 1; rank <= 10; rank++) {
        rb_context context = {.bindings = &(rb_binding){"r", rank}, .binding_count = 1, .seed = rank};
        g_autoptr(rb_problem) problem =
            built_in((rb_spec){&rb_matrix_factorization, RB_ARGUMENTS({"rank", "r"})}, context);
        double before = problem->facts.gap0;
        for (uint64_t T = 1; T <= 5; T++) {
            double gap = end_of_run(problem, (rb_recipe){&rb_alternating}, T).of[RB_GAP];
            assert_at_most(gap, before + 64 * DBL_EPSILON * problem->facts.f_size);
            before = gap;
        }
        assert_near(end_of_run(problem, (rb_recipe){&rb_alternating}, 300).of[RB_GAP], 0, 1e-10);
    }
}

TEST(a_rank_above_that_of_the_matrix_does_no_harm) {
    g_autoptr(rb_problem) problem =
        BUILT(&rb_matrix_factorization, RB_ARGUMENTS(KNOWN_MATRIX, {"rank", "3"}));
    assert_near(end_of_run(problem, (rb_recipe){&rb_alternating}, 50).of[RB_GAP], 0, 1e-24);
}

TEST(alternating_refuses_other_problems) {
    g_autoptr(rb_problem) problem = BUILT(&rb_quadratic);
    assert_mentions(rb_alternating.refuses(problem), "matrix-factorization");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_optimum_is_the_tail_of_the_singular_values),
        cmocka_unit_test(data_is_factorised_whether_sparse_or_dense),
        cmocka_unit_test(alternating_converges_at_the_rate_of_the_power_method),
        cmocka_unit_test(alternating_never_rises_and_reaches_the_optimum_in_every_rank),
        cmocka_unit_test(a_rank_above_that_of_the_matrix_does_no_harm),
        cmocka_unit_test(alternating_refuses_other_problems),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
