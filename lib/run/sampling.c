/* While a drift is put off, x = α·v + γ·mean, and the sum of the iterates is sum + A·v + Γ·mean. */
#include <ratebench/sampling.h>

#include "kernels/kernels.h"
#include "run/driver.h"

const char *rb_needs_rows(const rb_problem *problem) {
    bool suits = problem->model && !(problem->facts.traits & RB_INEQUALITIES);
    return suits ? NULL : "it needs a mean loss over rows of data";
}

size_t rb_draw(rb_run *run) {
    return rb_draws_take(&rb_driver_of(run)->draws, run->problem->model);
}

void rb_slope_into(rb_run *run, rb_lanes *slope, size_t row, const rb_batch *x) {
    const rb_kernels *kernel = rb_kernel();
    const rb_model *model = run->problem->model;
    const rb_lazy *lazy = &rb_driver_of(run)->lazy;
    if (lazy->open && x == run->x) {
        kernel->row_dot(slope, model->data, row, lazy->v->data, x->width);
        *slope *= lazy->alpha;
        if (lazy->mean) {
            rb_lanes rest = {0};
            kernel->row_dot(&rest, model->data, row, lazy->mean->data, x->width);
            *slope += lazy->gamma * rest;
        }
    } else {
        kernel->row_dot(slope, model->data, row, x->data, x->width);
    }
    kernel->slopes(slope, model, row, x->width);
    run->passes += 1 / run->facts.n;
}

static void add_row(const rb_run *run, rb_batch *x, const rb_lanes *push, size_t row) {
    rb_kernel()->row_add(x->data, push, run->problem->model->data, row, x->width);
    x->version++;
}

void rb_add_row_by(rb_run *run, rb_batch *x, const rb_lanes *push, size_t row) {
    rb_lazy *lazy = &rb_driver_of(run)->lazy;
    bool to_mean = x == lazy->mean;
    if (!lazy->open || x != run->x) {
        add_row(run, x, push, row);
    }
    if (!lazy->open || (x != run->x && !to_mean)) {
        return;
    }
    /* v takes the row, or makes up for what the mean took; the sum makes up for both. */
    rb_lanes change = *push * lazy->inverse;
    if (to_mean) {
        change *= -lazy->gamma;
    }
    add_row(run, lazy->v, &change, row);
    if (lazy->sum) {
        change = -lazy->A * change - *push * lazy->Gamma * (double)to_mean;
        add_row(run, lazy->sum, &change, row);
    }
}

static void write_iterate(const rb_lazy *lazy, rb_batch *x) {
    rb_combine_by(x, &lazy->alpha, lazy->v, &lazy->gamma, lazy->mean ? lazy->mean : lazy->v);
}

static void start_afresh(rb_lazy *lazy) {
    lazy->alpha = lazy->inverse = rb_all(1);
    lazy->gamma = lazy->A = lazy->Gamma = rb_all(0);
    lazy->age = 0;
}

static RB_OUT_OF_LINE void catch_up(rb_run *run) {
    rb_lazy *lazy = &rb_driver_of(run)->lazy;
    if (lazy->sum) {
        rb_move_by(lazy->sum, lazy->sum, &lazy->A, lazy->v);
        rb_move_by(lazy->sum, lazy->sum, &lazy->Gamma, lazy->mean ? lazy->mean : lazy->v);
    }
    write_iterate(lazy, lazy->v);
    start_afresh(lazy);
}

void rb_drift(rb_run *run, const rb_batch *mean, rb_batch *sum) {
    const rb_problem *problem = run->problem;
    rb_lazy *lazy = &rb_driver_of(run)->lazy;
    rb_lanes keep = 1 - 2 * problem->model->ridge * run->step;
    /* Beside a dense row the drift costs little. */
    if (rb_has_prox(problem) || !problem->model->data->starts) {
        if (sum) {
            rb_add(sum, run->x);
        }
        rb_combine(run->x, keep, run->x, mean ? -run->step : rb_all(0), mean ? mean : run->x);
        return;
    }
    if (!lazy->open) {
        *lazy = (rb_lazy){.v = lazy->v, .mean = mean, .sum = sum, .open = true};
        rb_copy(lazy->v, run->x);
        start_afresh(lazy);
    }
    if (sum) {
        lazy->A += lazy->alpha;
        lazy->Gamma += lazy->gamma;
    }
    if (mean) {
        lazy->gamma = keep * lazy->gamma - run->step;
    }
    lazy->alpha *= keep;
    lazy->inverse = 1 / lazy->alpha;
    /* Rounding grows with 1/α and with the steps put off. Catching up every d steps costs O(1) a step. */
    bool overdue = lazy->age++ > lazy->v->dimension + 64;
    RB_EACH_LANE (k, lazy->v) {
        overdue |= !(lazy->alpha[k] > 0.01);
    }
    if (overdue) {
        catch_up(run);
    }
}

void rb_settle(rb_run *run) {
    rb_lazy *lazy = &rb_driver_of(run)->lazy;
    if (lazy->open) {
        catch_up(run);
        rb_copy(run->x, lazy->v);
        lazy->open = false;
    }
}

void rb_write_descent(rb_run *run, const rb_descent *x) {
    const rb_lanes zero = {0};
    rb_kernel()->combine(run->x->data, &x->alpha, x->v, &zero, x->v, run->x->dimension, run->x->width);
    run->x->version++;
    for (size_t i = 0; i < x->done; i++) {
        rb_lanes push = x->alpha * x->owed[i];
        add_row(run, run->x, &push, x->rows[i]);
    }
}

void rb_driver_show_iterate(rb_driver *driver) {
    if (driver->lazy.open) {
        write_iterate(&driver->lazy, driver->run.x);
    }
    if (driver->descent) {
        rb_write_descent(&driver->run, driver->descent);
    }
}
