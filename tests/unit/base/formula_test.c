#include <ratebench/formula.h>

#include <glib.h>

#include "support/testing.h"

static double value_at(const rb_formula *formula, rb_calculator *calculator, double c) {
    rb_bind(calculator, (rb_binding[]){{"c", c}, {"t", 3}, {"c2", 5}, {"x1e", 7}}, 4);
    return rb_evaluate(formula);
}

TEST(a_formula_is_proportional_to_its_factors) {
    const char *const products[] = {"c",          "c/sqrt(t + 1)", " 2 * c / (t + 2)", "1e-3*c*t^2",
                                    "c2/(t-1)*c", "t^2*c",         "1.E+2/t*c ",       "c*min(t, c2)"};
    rb_calculator *calculator = rb_calculator_new();
    rb_error error;
    for (size_t i = 0; i < G_N_ELEMENTS(products); i++) {
        const rb_formula *formula = rb_compile(calculator, products[i], &error);
        assert_true(rb_formula_has_factor(formula, "c"));
        assert_close(value_at(formula, calculator, 3), 3 * value_at(formula, calculator, 1), 1e-15);
    }
    rb_calculator_free(calculator);
}

TEST(nothing_else_passes_for_a_factor) {
    const char *const others[] = {"c + t", "t/c",     "c^2/t",         "c ^ 2*t",  "t^c",     "c*c/t",
                                  "c2/t",  "c/(t+c)", "t < 2 ? c : 1", "c*t - 1",  "x1e-1*c", "sqrt(2*c*t)",
                                  "2^-c",  "c*t > 1", "t/(2*c)",       "c*t && 1", "t^ c*2"};
    rb_calculator *calculator = rb_calculator_new();
    rb_error error;
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++) {
        const rb_formula *formula = rb_compile(calculator, others[i], &error);
        assert_false(rb_formula_has_factor(formula, "c"));
        assert_true(fabs(value_at(formula, calculator, 3) - 3 * value_at(formula, calculator, 1)) > 1e-3);
    }
    rb_calculator_free(calculator);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_formula_is_proportional_to_its_factors),
        cmocka_unit_test(nothing_else_passes_for_a_factor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
