/* Nesterov's method (1983), which with a proximal map is FISTA (Beck and Teboulle 2009):
 * x⁺ = P(y − η∇f(y)), y⁺ = x⁺ + m(x⁺ − x), where by default m = (θ − 1)/θ⁺.
 * The adaptive restarts are those of O'Donoghue and Candès (2015). */
#include "methods/methods.h"

enum { RESTART = RB_OWN };

static const char *const restart_rules[] = {"function", "gradient", NULL};

typedef struct sequence {
    rb_lanes theta, f;
} sequence;

static void objective(rb_run *run, rb_lanes *f) {
    rb_lanes norm = {0};
    rb_kernel()->norm1(&norm, run->x->data, run->x->dimension, run->x->width);
    *f = *rb_value(run, run->x) + run->problem->l1 * norm;
}

static rb_status start(rb_run *run, void *state, rb_error *error) {
    (void)error;
    sequence *own = state;
    own->theta = rb_all(1);
    rb_copy(run->vectors[0], run->x);
    if (run->word[RESTART] == restart_rules[0]) {
        objective(run, &own->f);
    }
    return RB_OK;
}

/* Positive in the lanes that restart: f rose, or the move went against the gradient step. */
static void find_restarts(rb_run *run, sequence *own, rb_batch *y, const rb_batch *move, rb_lanes *due) {
    if (run->word[RESTART] == restart_rules[0]) {
        *due = -own->f;
        objective(run, &own->f);
        *due += own->f;
    } else if (run->word[RESTART]) {
        rb_move(y, y, rb_all(-1), run->x);
        *due = rb_dot(run, y, move);
    } else if (run->has[RESTART]) {
        *due = rb_all((run->t + 1) % (uint64_t)run->setting[RESTART][0] == 0);
    }
}

static void step(rb_run *run, void *state) {
    sequence *own = state;
    rb_batch *y = run->vectors[0], *move = run->vectors[1];
    rb_lanes m = run->momentum, restart = {0};
    rb_copy(move, run->x);
    rb_move(run->x, y, -run->step, rb_gradient(run, y));
    rb_prox(run, run->x, run->step);
    rb_move(move, run->x, rb_all(-1), move);
    find_restarts(run, own, y, move, &restart);
    RB_EACH_LANE (k, y) {
        if (restart[k] > 0) {
            m[k] = 0;
            own->theta[k] = 1;
            run->origin[k] = run->t + 1;
        } else if (!run->has[RB_MOMENTUM]) {
            double next = rb_next_theta(own->theta[k]);
            m[k] = (own->theta[k] - 1) / next;
            own->theta[k] = next;
        }
    }
    rb_move(y, run->x, m, move);
}

const rb_method rb_nesterov = {
    .name = "nesterov",
    .summary = "Accelerated gradient descent; FISTA under a constraint or an l1 term",
    .flags = FIXED_FIRST_ORDER | RB_PROXIMAL,
    .settings = {STEP_SIZE("1/beta"),
                 MOMENTUM(NULL),
                 {"restart", NULL, "drop the momentum every N steps, or by a rule", RB_COUNT, restart_rules}},
    .vectors = 2,
    .state_size = sizeof(sequence),
    .start = start,
    .step = step,
};

const rb_method rb_nesterov_sc = {
    .name = "nesterov-sc",
    .summary = "Accelerated gradient descent with the constant momentum for strong convexity",
    .flags = FIXED_FIRST_ORDER | RB_PROXIMAL,
    .settings = {STEP_SIZE("1/beta"), MOMENTUM("(sqrt(beta) - sqrt(mu))/(sqrt(beta) + sqrt(mu))")},
    .needs = "mu > 0",
    .vectors = 2,
    .state_size = sizeof(sequence),
    .start = start,
    .step = step,
};
