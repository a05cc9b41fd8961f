/* Alternating least squares: minimise ‖M − XYᵀ‖² exactly in X, then in Y. */
#include <ratebench/method.h>

#include <glib.h>
#include <lapacke.h>
#include <stdlib.h>

#include "problems/factorization.h"

typedef struct workspace {
    double *fixed, *targets, *work;
    lapack_int *pivots, work_size;
} workspace;

/* Makes each row u of `moving` a minimiser of ‖fixed·u − target‖, where entry j of the target of row i is
 * M[i·across + j·along]. The factor that is fixed may have any rank. */
static void solve(const rb_factorization *f, double *moving, size_t count, const double *fixed, size_t length,
                  size_t across, size_t along, workspace *space) {
    const double negligible = 1e-14;
    for (size_t j = 0; j < length; j++) {
        for (size_t k = 0; k < f->rank; k++) {
            space->fixed[k * length + j] = fixed[j * f->rank + k];
        }
        for (size_t i = 0; i < count; i++) {
            space->targets[i * length + j] = f->matrix[i * across + j * along];
        }
    }
    memset(space->pivots, 0, f->rank * sizeof *space->pivots);
    lapack_int rank = 0;
    LAPACKE_dgelsy_work(LAPACK_COL_MAJOR, (int)length, (int)f->rank, (int)count, space->fixed, (int)length,
                        space->targets, (int)length, space->pivots, negligible, &rank, space->work,
                        space->work_size);
    for (size_t i = 0; i < count; i++) {
        memcpy(moving + i * f->rank, space->targets + i * length, f->rank * sizeof(double));
    }
}

static void step(rb_run *run, void *state) {
    const rb_factorization *f = rb_factorization_of(run->problem);
    double *X = rb_coordinates(run, run->x), *Y = X + f->rows * f->rank;

    solve(f, X, f->rows, Y, f->columns, f->columns, 1, state);
    solve(f, Y, f->columns, X, f->rows, 1, f->columns, state);
    rb_charge(run, 2);
}

static rb_status start(rb_run *run, void *state, rb_error *error) {
    const rb_factorization *f = rb_factorization_of(run->problem);
    workspace *space = state;
    size_t longer = MAX(f->rows, f->columns);
    space->work_size = (lapack_int)(4 * f->rank + 1 + longer); /* covers what dgelsy asks for at the least */
    bool allocated = (space->fixed = rb_allocate(longer * f->rank, sizeof(double), error)) &&
                     (space->targets = rb_allocate(f->rows * f->columns, sizeof(double), error)) &&
                     (space->work = rb_allocate(space->work_size, sizeof(double), error)) &&
                     (space->pivots = rb_allocate(f->rank, sizeof *space->pivots, error));
    return allocated ? RB_OK : error->status;
}

static void stop(void *state) {
    workspace *space = state;
    free(space->fixed);
    free(space->targets);
    free(space->work);
    free(space->pivots);
}

static const char *refuses(const rb_problem *problem) {
    return rb_factorization_of(problem) ? NULL : "it runs only on matrix-factorization";
}

const rb_method rb_alternating = {
    .name = "alternating",
    .summary = "Alternating least squares, for matrix-factorization",
    .flags = RB_SINGLE,
    .state_size = sizeof(workspace),
    .refuses = refuses,
    .start = start,
    .step = step,
    .stop = stop,
};
