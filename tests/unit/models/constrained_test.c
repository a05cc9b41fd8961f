/* Optima over a set. The reference values are from CVXPY with Clarabel. */
#include "problems/optimum/solvers.h"
#include "unit/models/data_sets.h"

static const char *const sets[] = {"ball radius=0.5", "box lower=-0.2 upper=0.3", "simplex",
                                   "l1-ball radius=0.7"};

static const struct reference {
    const char *problem;
    double l1, optima[4];
} references[] = {
    {"least-squares", 0, {0.335087227692, 0.356902766306, 0.373956224697, 0.344517858299}},
    {"logistic", 0, {0.583801055526, 0.595445648452, 0.573043405784, 0.589144147092}},
    {"soft-svm", 0, {0.721695107335, 0.739062500000, 0.683333333333, 0.731250000000}},
    {"soft-svm lambda=0.1", 0, {0.746695107343, 0.767996093750, 0.730348174426, 0.759892602438}},
    {"least-squares", 0.05, {0.375886699742, 0.389323434051, 0.423956224696, 0.379517858299}},
    {"soft-svm", 0.05, {0.763277382457, 0.788437500000, 0.733333333333, 0.766250000000}},
};

static const double REFERENCE_ACCURACY = 3e-11;

static rb_problem *reference_problem(const rb_data *data, size_t row, size_t set) {
    rb_problem *problem = certified(data, 0, "%s %s", references[row].problem, sets[set]);
    problem->l1 = references[row].l1;
    problem->facts.f_star = problem->facts.f_star_low = NAN;
    return problem;
}

TEST(every_loss_on_every_set_meets_its_reference) {
    g_autoptr(rb_data) data = read_data("data/awkward", "clean.svm");
    for (size_t row = 0; row < G_N_ELEMENTS(references); row++) {
        for (size_t set = 0; set < G_N_ELEMENTS(sets); set++) {
            g_autoptr(rb_problem) problem = reference_problem(data, row, set);
            rb_error error;
            assert_int_equal(rb_certify_constrained(problem, &error), RB_OK);
            expect_optimum(problem, references[row].optima[set], REFERENCE_ACCURACY);
        }
    }
}

static void expect_enclosed(rb_solver *solver, bool needs_beta, double width) {
    g_autoptr(rb_data) data = read_data("data/awkward", "clean.svm");
    for (size_t row = 0; row < G_N_ELEMENTS(references); row++) {
        for (size_t set = 0; set < G_N_ELEMENTS(sets); set++) {
            g_autoptr(rb_problem) problem = reference_problem(data, row, set);
            if (needs_beta && isnan(problem->facts.beta)) {
                continue;
            }
            rb_error error;
            g_auto(rb_pool) pool = {&error};
            rb_enclosure enclosure;
            assert_int_equal(rb_enclosure_take(&pool, problem, &enclosure), RB_OK);
            assert_int_equal(solver(&enclosure, &error), RB_OK);
            assert_at_most(enclosure.low, references[row].optima[set] + REFERENCE_ACCURACY);
            assert_at_most(references[row].optima[set] - REFERENCE_ACCURACY, enclosure.high);
            assert_at_most(enclosure.high - enclosure.low, width);
        }
    }
}

TEST(accelerated_steps_close_in_on_the_smooth_references) {
    expect_enclosed(rb_solve_accelerated, true, 1e-11);
}

TEST(cutting_planes_close_in_on_the_references) {
    expect_enclosed(rb_solve_bundle, false, 1e-10);
}

TEST(subgradient_steps_enclose_the_references_loosely) {
    expect_enclosed(rb_solve_subgradient, false, 1e-2);
}

TEST(kinked_functions_meet_their_closed_forms) {
    g_autoptr(rb_problem) largest = certified(NULL, 0, "max-norm dimension=25 simplex radius=2");
    g_autoptr(rb_problem) total = certified(NULL, 0, "l1-norm dimension=16 box lower=0.25");
    g_autoptr(rb_problem) inside = certified(NULL, 4, "max-affine dimension=30 ball radius=3");
    expect_optimum(largest, 2.0 / 25, 1e-13);
    expect_optimum(total, 16 * 0.25 * total->facts.G_max, 1e-13);
    expect_optimum(inside, 0, 1e-13);
}

TEST(many_pieces_are_enclosed_tightly_at_any_scale) {
    for (int power = -8; power <= 8; power += 4) {
        g_autoptr(rb_problem) problem = certified(
            NULL, 1, "max-affine dimension=20 G=1e%d R=1e%d simplex radius=1e%d", -power / 2, power, power);
        assert_at_most(width_of(problem), 1e-11);
    }
}

TEST(a_non_negative_optimum_on_the_l1_sphere_is_that_of_the_simplex) {
    /* The rows are the unit vectors, so x* is the projection (0, 0.25, 0.75) of the labels. */
    g_autoptr(rb_data) data = tabled(3, 3, (double[]){1, 0, 0, 1, 0, 1, 0, 2, 0, 0, 1, 2.5});
    g_autoptr(rb_problem) ball = certified(data, 0, "least-squares l1-ball");
    g_autoptr(rb_problem) simplex = certified(data, 0, "least-squares simplex");
    expect_optimum(ball, (1 + 2 * 1.75 * 1.75) / 6, 1e-14);
    expect_optimum(simplex, ball->facts.f_star, 1e-14);
    assert_at_most(hypot(0.25, 0.75), ball->facts.R);
    assert_close(ball->facts.R, hypot(0.25, 0.75), 1e-6);
}

TEST(a_set_gives_a_smooth_function_a_G) {
    /* f'(x) = 4x − 2 is −14 at the far end of the ball. */
    g_autoptr(rb_data) data = tabled(1, 1, (double[]){2, 1});
    g_autoptr(rb_problem) problem = certified(data, 0, "least-squares ball radius=3");
    assert_at_most(14, problem->facts.G_max);
    assert_close(problem->facts.G, 14.0, 1e-13);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_loss_on_every_set_meets_its_reference),
        cmocka_unit_test(accelerated_steps_close_in_on_the_smooth_references),
        cmocka_unit_test(cutting_planes_close_in_on_the_references),
        cmocka_unit_test(subgradient_steps_enclose_the_references_loosely),
        cmocka_unit_test(kinked_functions_meet_their_closed_forms),
        cmocka_unit_test(many_pieces_are_enclosed_tightly_at_any_scale),
        cmocka_unit_test(a_non_negative_optimum_on_the_l1_sphere_is_that_of_the_simplex),
        cmocka_unit_test(a_set_gives_a_smooth_function_a_G),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
