/* Asking for worst cases. */
#pragma once

#include <ratebench/worst_case.h>

#include "support/specs.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(rb_worst_case, rb_worst_case_free)

#define FORMULAS(...)                                                                                        \
    { (const char *const[]){__VA_ARGS__}, COUNT_OF(const char *, __VA_ARGS__) }

static inline rb_worst_case *answer_to(rb_recipe recipe, rb_question question) {
    rb_error error;
    question.recipe = &recipe;
    rb_worst_case *answer = rb_worst_case_new(&question, &error);
    if (!answer) {
        fail_msg("%s", error.message);
        abort();
    }
    return answer;
}

/* The recipe, then the class, the metric, the horizon and any constants. */
#define ASK(recipe, ...) answer_to(recipe, (rb_question){NULL, __VA_ARGS__})

/* Takes over the answer. The truth must lie in its interval, to within the truth's own relative error. */
static inline void check_answer(rb_worst_case *answer, double truth, double doubt) {
    assert_int_equal(answer->resolution, RB_RESOLVED);
    assert_close(answer->value, truth, 1e-6);
    assert_close(answer->upper, answer->lower, 1e-6);
    assert_at_most(answer->lower, truth * (1 + doubt));
    assert_at_most(truth * (1 - doubt), answer->upper);
    rb_worst_case_free(answer);
}

#define assert_worst_case(truth, ...) check_answer(ASK(__VA_ARGS__), truth, 1e-13)

/* Steps drawn evenly from [0.3, longest]. The caller frees the texts with g_strfreev. */
static inline rb_schedule random_steps(GRand *random, double longest, size_t count, double *steps) {
    char **texts = g_new0(char *, count + 1);
    for (size_t t = 0; t < count; t++) {
        steps[t] = g_rand_double_range(random, 0.3, longest);
        texts[t] = g_strdup_printf("%.17g", steps[t]);
    }
    return (rb_schedule){(const char *const *)texts, count};
}
