/* The path-following method (Nesterov, Nemirovski 1994): Newton steps on τ·f − Σ ln cₖ as τ grows. The
 * objective of the form is linear or quadratic, so that function is self-concordant with parameter m. */
#include <ratebench/method.h>

#include <cblas.h>
#include <math.h>

#include "problems/fitted.h"
#include "problems/optimum/program.h"
#include "problems/optimum/rows.h"

enum { GROWTH = RB_OWN, CENTRING_STEPS = 500 };

/* The Newton decrement at each iterate of short steps, and after τ has grown. */
static const double CENTRED = 1.0 / 9, PUSHED = 1.0 / 4;

typedef struct barrier {
    rb_pool pool;
    rb_program program;
    rb_constraint fence; /* a ball round a minimiser, where nothing else bounds the path */
    double last_tau;     /* past it, the gap is rounding */
    double passes;       /* the cost of a Newton step */
    double decrement;    /* before the last step */
    double copies;       /* how many times the coupling constraint counts */
    bool has_stopped;
} barrier;

static bool needs_fence(const rb_problem *problem) {
    const rb_model *model = problem->model;
    return model && model->loss == RB_HINGE_LOSS && model->ridge == 0 && !problem->constraint;
}

static const char *refuses(const rb_problem *problem) {
    bool has_margins = problem->model && problem->model->loss == RB_HINGE_LOSS;
    if (!problem->constraint && problem->l1 == 0 && !has_margins &&
        !(problem->facts.traits & RB_INEQUALITIES)) {
        return "it needs inequalities: a constraint, an l1 term or an SVM";
    }
    if (rb_hard_margins(problem) && isnan(problem->facts.f_star)) {
        return "the data is not separable";
    }
    return rb_form_obstacle(problem);
}

/* With hard margins the problem's start is not feasible, so gaps are measured against m/τ₀. */
static void restate(rb_facts *facts, const rb_problem *problem,
                    __attribute__((unused)) const char *const *words) {
    if (rb_hard_margins(problem)) {
        facts->gap0 = 3 * facts->f_star;
        facts->f0 = facts->f_star + facts->gap0;
    }
}

static double copies_of(const barrier *self, size_t k) {
    return k == self->program.coupling_at ? self->copies : 1;
}

/* With z = 1/(τs), the primal-dual step is Newton's on the barrier function. Returns its decrement. */
static double find_step(barrier *self, double tau) {
    rb_program *program = &self->program;
    for (size_t k = 0; k < program->m; k++) {
        program->target[k] = copies_of(self, k) / tau;
        program->z[k] = program->target[k] / program->s[k];
    }
    rb_program_factor(program);
    rb_program_solve(program);
    double squared = tau * rb_program_curvature(program), probe = 1e-9;
    for (size_t k = 0; k < program->m; k++) {
        double change = program->ds[k] / program->s[k];
        double bend = 2 * rb_program_bend(program, k, probe) / (probe * probe * program->s[k]);
        squared += copies_of(self, k) * (change * change - bend);
    }
    return sqrt(squared);
}

/* The barrier function's change, from terms that do not cancel. NaN or +∞ outside the set. */
static double change_after(barrier *self, double tau, double decrement, double length) {
    rb_program *program = &self->program;
    double change = length * (length * tau * rb_program_curvature(program) / 2 - decrement * decrement);
    for (size_t k = 0; k < program->m; k++) {
        double straight = length * program->ds[k] / program->s[k];
        change += copies_of(self, k) *
                  (straight - log1p(straight + rb_program_bend(program, k, length) / program->s[k]));
    }
    return change;
}

/* Shortens the step for as long as that lowers the function. The length 1/(1 + decrement) always does. */
static double damped_length(barrier *self, double tau, double decrement) {
    double length = 1, change = change_after(self, tau, decrement, length);
    while (0.8 * length > 1 / (1 + decrement)) {
        double shorter = change_after(self, tau, decrement, 0.8 * length);
        if (change < 0 && change <= shorter) {
            return length;
        }
        length *= 0.8;
        change = shorter;
    }
    return change < 0 ? length : 1 / (1 + decrement);
}

/* An inequality's bend reads the slacks of later ones only. */
static void move(rb_program *program, double length) {
    rb_program_advance(program, length);
    for (size_t k = 0; k < program->m; k++) {
        program->s[k] += length * program->ds[k] + rb_program_bend(program, k, length);
    }
    program->z[program->coupling_at] += program->dz[program->coupling_at];
}

static void publish(rb_run *run, const barrier *self) {
    memcpy(rb_coordinates(run, run->x), self->program.v, run->problem->dimension * sizeof(double));
}

static rb_status take_program(barrier *self, const rb_problem *problem) {
    rb_form form;
    if (rb_form_take(&self->pool, problem, &form)) {
        return self->pool.status;
    }
    if (form.kind == RB_CURVED_ROWS) { /* the logistic loss is not self-concordant, but its epigraph is */
        form.kind = RB_SOFTPLUS_ROWS;
        form.smooth = NULL;
    }
    if (needs_fence(problem)) {
        double norm = cblas_dnrm2(problem->dimension, problem->minimiser, 1);
        self->fence = (rb_constraint){.type = &rb_ball, .radius = norm > 0 ? 10 * norm : 1};
        form.set = &self->fence;
    }
    double pass = problem->model ? 2 * rb_pass_cost(problem->model->data) : problem->cost;
    self->passes = 2 + ((form.data ? rb_gram_cost(form.data) : 0) + pow(form.dimension, 3) / 6) /
                           fmax(pass, form.dimension);
    return rb_program_take(&self->pool, &form, &self->program);
}

/* x₀ is the centre for a τ that makes m/τ the first gap. It does not depend on the point that the search
 * for it starts from, which for hard margins is a multiple of the minimiser. */
static rb_status start(rb_run *run, void *state, rb_error *error) {
    barrier *self = state;
    const rb_problem *problem = run->problem;
    rb_program *program = &self->program;
    if (run->has[GROWTH] && !(run->setting[GROWTH][0] > 1)) {
        return rb_fail(error, RB_BAD_INPUT, "growth is %g; make it more than 1", run->setting[GROWTH][0]);
    }
    self->pool.error = error;
    if (take_program(self, problem)) {
        return self->pool.status;
    }
    rb_program_centre(program);
    if (program->form.kind == RB_HARD_ROWS) {
        cblas_daxpy(problem->dimension, 2, problem->minimiser, 1, program->v, 1);
    }
    double size = fmax(problem->facts.f_size, fabs(problem->facts.f_star));
    double gap = fmax(run->facts.gap0, 1e-6 * size);
    gap = gap > 0 ? gap : 1;
    gap = fmax(gap, rb_program_enter(program, gap) - problem->facts.f_star);
    /* Many rows would press a damped step against the sphere, along which it can only creep. */
    self->copies = rb_program_is_on(program, &rb_ball) ? fmax(1, floor(program->n / 4.0)) : 1;
    run->inequalities = program->m + self->copies - 1;
    run->tau = run->inequalities / gap;
    self->last_tau = run->inequalities / (1e-14 * fmax(size, gap));
    for (int k = 0; (self->decrement = find_step(self, run->tau)) > CENTRED / 2 && k < CENTRING_STEPS; k++) {
        move(program, damped_length(self, run->tau, self->decrement));
        rb_charge(run, self->passes);
    }
    if (!(self->decrement <= CENTRED)) {
        return rb_fail(error, RB_BAD_INPUT, "barrier found no central point to start from; rescale the data");
    }
    publish(run, self);
    return RB_OK;
}

/* Short steps stop for good when the decrement leaves the range that theory proves, for only rounding can
 * cause that. Long steps let τ grow whenever the last step was nearly a full one. */
static void step(rb_run *run, void *state) {
    barrier *self = state;
    rb_program *program = &self->program;
    if (self->has_stopped) {
        return;
    }
    bool is_long = run->has[GROWTH], is_near = self->decrement <= 1;
    double growth = is_long ? fmax(1, run->setting[GROWTH][0]) : 1 + 5 / (4 + 36 * sqrt(run->inequalities));
    double tau = is_near ? fmin(growth * run->tau, self->last_tau) : run->tau;
    self->decrement = find_step(self, tau);
    rb_charge(run, self->passes);
    if (!(self->decrement <= (is_long ? 1e15 : PUSHED))) {
        self->has_stopped = true;
        return;
    }
    move(program, is_long ? damped_length(self, tau, self->decrement) : 1);
    self->has_stopped = tau == self->last_tau && self->decrement <= PUSHED;
    run->tau = tau;
    publish(run, self);
}

static void stop(void *state) {
    rb_pool_clear(&((barrier *)state)->pool);
}

const rb_method rb_barrier = {
    .name = "barrier",
    .summary = "An interior-point method: one Newton step along the central path at a time",
    .flags = RB_SINGLE,
    .settings = {[GROWTH] = {"growth", NULL, "the factor on tau, with damped steps; left out: short steps",
                             RB_POSITIVE}},
    .state_size = sizeof(barrier),
    .refuses = refuses,
    .restate = restate,
    .start = start,
    .step = step,
    .stop = stop,
};
