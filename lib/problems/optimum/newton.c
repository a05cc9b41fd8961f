/* Damped Newton steps from 0. The Hessian AᵀWA + 2λI is applied by conjugate gradients, with its diagonal as
 * the preconditioner. Where it is small, it is factorised as soon as that has shown itself to be cheaper. */
#include <cblas.h>
#include <float.h>
#include <math.h>

#include "problems/optimum/cholesky.h"
#include "problems/optimum/rows.h"
#include "problems/optimum/solvers.h"

typedef struct newton {
    const rb_model *model;
    double *x, *step, *trial, *margins, *weights, *row_work;
    rb_cholesky system; /* of order 0 where there is none */
    double *diagonal, *residual, *direction, *image;
    size_t products_left;
    bool factorised;
} newton;

void rb_logistic_weights(size_t rows, const double *margins, double *weights) {
    for (size_t i = 0; i < rows; i++) {
        double odds = exp(-fabs(margins[i]));
        weights[i] = odds / ((1 + odds) * (1 + odds) * rows);
    }
}

static void prepare_hessian(newton *method) {
    const rb_model *model = method->model;
    size_t n = model->data->rows, d = model->data->columns;
    if (model->loss == RB_LOGISTIC_LOSS) {
        rb_logistic_weights(n, method->margins, method->weights);
    }
    method->factorised = method->system.order && !method->products_left;
    if (!method->factorised) {
        rb_gram_diagonal(model->data, method->weights, method->diagonal);
        for (size_t j = 0; j < d; j++) {
            method->diagonal[j] = fmax(method->diagonal[j] + 2 * model->ridge, DBL_MIN);
        }
        return;
    }
    rb_cholesky_reset(&method->system, NULL);
    rb_gram_add(model->data, method->weights, method->system.matrix);
    for (size_t j = 0; j < d; j++) {
        method->system.matrix[j * d + j] += 2 * model->ridge;
    }
    rb_cholesky_factor(&method->system);
}

/* The small multiple of the diagonal keeps rounding in the null space from growing. */
static void apply_hessian(newton *method) {
    const rb_data *data = method->model->data;
    rb_rows_apply(data, method->direction, method->row_work);
    for (size_t i = 0; i < data->rows; i++) {
        method->row_work[i] *= method->weights[i];
    }
    for (size_t j = 0; j < data->columns; j++) {
        method->image[j] = (2 * method->model->ridge + 1e-14 * method->diagonal[j]) * method->direction[j];
    }
    rb_rows_add(data, method->row_work, method->image);
}

static void conjugate_gradients(newton *method, double tolerance) {
    size_t d = method->model->data->columns;
    double *residual = method->residual, *direction = method->direction, first = 0, last = INFINITY;
    for (size_t j = 0; j < d; j++) {
        residual[j] = method->step[j];
        method->step[j] = direction[j] = 0;
    }
    for (size_t k = 0; method->products_left > 0; k++, method->products_left--) {
        double norm2 = 0;
        for (size_t j = 0; j < d; j++) {
            norm2 += residual[j] * residual[j] / method->diagonal[j];
        }
        first = k == 0 ? norm2 : first;
        if (!(norm2 > tolerance * tolerance * first)) {
            return;
        }
        for (size_t j = 0; j < d; j++) {
            direction[j] = residual[j] / method->diagonal[j] + norm2 / last * direction[j];
        }
        apply_hessian(method);
        double length = norm2 / cblas_ddot(d, direction, 1, method->image, 1);
        cblas_daxpy(d, length, direction, 1, method->step, 1);
        cblas_daxpy(d, -length, method->image, 1, residual, 1);
        last = norm2;
    }
}

/* Returns the squared decrement g·H⁻¹g. The next point is x − step. */
static double find_step(newton *method, const double *g) {
    size_t d = method->model->data->columns;
    memcpy(method->step, g, d * sizeof *g);
    if (method->factorised) {
        rb_cholesky_solve(&method->system, method->step);
    } else {
        conjugate_gradients(method, method->model->loss == RB_SQUARED_LOSS ? 1e-5 : 1e-2);
    }
    return cblas_ddot(d, g, 1, method->step, 1);
}

static bool backtrack(newton *method, rb_enclosure *enclosure, double decrement, double *value) {
    size_t d = method->model->data->columns;
    for (int halvings = 0; halvings < 50; halvings++) {
        double length = ldexp(1, -halvings);
        for (size_t j = 0; j < d; j++) {
            method->trial[j] = method->x[j] - length * method->step[j];
        }
        double reached = rb_try_point(enclosure, method->trial);
        if (reached <= *value - length * decrement / 10 + 64 * DBL_EPSILON * enclosure->size) {
            memcpy(method->x, method->trial, d * sizeof *method->x);
            *value = reached;
            return true;
        }
    }
    return false;
}

/* Returns the largest change of a margin, and says whether all have their label's sign. */
static double update_margins(newton *method, bool *separated) {
    const rb_model *model = method->model;
    double change = 0;
    rb_rows_apply(model->data, method->x, method->row_work);
    *separated = true;
    for (size_t i = 0; i < model->data->rows; i++) {
        double margin = method->row_work[i];
        change = MAX(change, fabs(margin - method->margins[i]));
        method->margins[i] = margin;
        *separated &= model->labels[i] * margin > 1e-6;
    }
    return change;
}

/* Near a minimiser the steps vanish at once. Where there is none, each goes on adding 1 to some margin. */
static rb_attainment iterate(newton *method, rb_enclosure *enclosure) {
    const rb_model *model = method->model;
    bool may_escape = model->loss == RB_LOGISTIC_LOSS && model->ridge == 0, separated = false;
    double value = rb_try_point(enclosure, method->x), change = INFINITY;
    int idle_strides = 0, rounding_steps = 0;
    for (int k = 0; k < 300 && rounding_steps < 4; k++) {
        if (change > 1e-2 || (!method->factorised && !method->products_left)) {
            prepare_hessian(method);
        }
        double decrement = find_step(method, enclosure->g), share = decrement / enclosure->size;
        if (!(decrement > 0) || !backtrack(method, enclosure, decrement, &value)) {
            break;
        }
        change = model->loss == RB_LOGISTIC_LOSS ? update_margins(method, &separated) : 0;
        if (may_escape && separated) {
            rb_prefer_point(enclosure, method->x);
            return RB_SEPARATED;
        }
        idle_strides = share > 1e-8 ? 0 : idle_strides + (change > 0.5);
        rounding_steps += share < (change > 0.5 ? 1e-16 : 1e-20);
        if (share < 1e-17 && rb_is_within(enclosure, RB_CLOSED)) {
            break;
        }
    }
    return may_escape && idle_strides >= 5 ? RB_ESCAPING : RB_ATTAINED;
}

/* As many as take the time of three Hessians, if that could be enough. A dense Hessian's arithmetic is about
 * five times as fast as a product's. Only the logistic loss needs several, and with λ = 0 they must be exact.
 */
static size_t products_worth_trying(const rb_model *model) {
    const rb_data *data = model->data;
    double products = 3 * rb_gram_cost(data) / (data->starts ? 1 : 5) / rb_pass_cost(data);
    return model->loss == RB_LOGISTIC_LOSS && model->ridge > 0 && products >= 40 ? (size_t)products : 0;
}

rb_status rb_solve_newton(rb_enclosure *enclosure, rb_error *error) {
    const rb_model *model = enclosure->model;
    size_t n = model->data->rows, d = model->data->columns;
    g_auto(rb_pool) pool = {error};
    newton method = {.model = model, .products_left = rb_iterations_allowed(2 * rb_pass_cost(model->data))};
    double **vectors[] = {&method.x,        &method.step,      &method.trial, &method.diagonal,
                          &method.residual, &method.direction, &method.image};
    for (size_t k = 0; k < G_N_ELEMENTS(vectors); k++) {
        *vectors[k] = rb_take(&pool, d);
    }
    method.margins = rb_take(&pool, n);
    method.weights = rb_take(&pool, n);
    method.row_work = rb_take(&pool, n);
    if (d <= (model->ridge > 0 ? RB_SMALL : RB_DENSE_LIMIT)) {
        method.system = rb_cholesky_take(&pool, d);
        method.products_left = products_worth_trying(model);
    }
    if (pool.status) {
        return pool.status;
    }
    for (size_t i = 0; i < n; i++) {
        method.weights[i] = 1.0 / n;
    }
    enclosure->attainment = iterate(&method, enclosure);
    return RB_OK;
}
