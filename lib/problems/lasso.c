/* ‖Ax − b‖²/2n + λ‖x‖₁. */
#include "problems/fitted.h"

static rb_problem *build(const rb_request *request, rb_error *error) {
    rb_fit fit = {.loss = RB_SQUARED_LOSS,
                  .l1 = rb_number(request->values, "lambda"),
                  .noise = rb_number(request->values, "noise"),
                  .support = rb_number(request->values, "support")};
    return rb_squared_loss_new(request, &fit, error);
}

const rb_problem_type rb_lasso = {
    .name = "lasso",
    .summary = "|Ax - b|^2/(2n) + lambda |x|_1",
    .flags = RB_READS_DATA | RB_RANDOM,
    .parameters = {{"lambda", RB_NON_NEGATIVE, "0", "the weight of the l1 norm"},
                   RB_GENERATED_PARAMETERS,
                   {"noise", RB_NON_NEGATIVE, "0.1", "in generated labels, relative to the signal"},
                   {"support", RB_POSITIVE, "0.2",
                    "the share of the columns that generated labels depend on"}},
    .build = build,
};
