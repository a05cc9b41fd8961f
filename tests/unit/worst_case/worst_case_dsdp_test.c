/* A second opinion: the textbook program with every pair, written out here and solved by DSDP. */
#include <dsdp/dsdp5.h>

#include "unit/worst_case/questions.h"

/* The points are x₀ .. x_T and x*, in the basis x₀, g₀ .. g_T. The unknowns are the Gram matrix, then f. */
enum { T = 6, N = T + 2, ENTRIES = N * (N + 1) / 2, UNKNOWNS = ENTRIES + T + 1, MOST_ROWS = N * N + N };

typedef struct textbook {
    double x[N][N], g[N][N];
    double rows[MOST_ROWS][1 + UNKNOWNS]; /* a limit, then the coefficients of what it limits */
    int count;
} textbook;

/* Adds weight·(a − b)·(c − d) to the last row. */
static void add_product(textbook *program, double weight, const double *a, const double *b, const double *c,
                        const double *d) {
    for (int i = 0; i < N; i++) {
        for (int j = 0; j < N; j++) {
            int entry = MAX(i, j) * (MAX(i, j) + 1) / 2 + MIN(i, j);
            program->rows[program->count - 1][1 + entry] += weight * (a[i] - b[i]) * (c[j] - d[j]);
        }
    }
}

static void limit_norm(textbook *program, const double *vector) {
    program->rows[program->count++][0] = 1;
    add_product(program, 1, vector, program->x[N - 1], vector, program->x[N - 1]);
}

/* Theorem 4 of Taylor, Hendrickx and Glineur (2017), with β = 1, or else plain convexity. */
static void add_pair(textbook *program, int i, int j, bool smooth, double mu) {
    double *row = program->rows[program->count++], (*x)[N] = program->x, (*g)[N] = program->g;
    if (i <= T) {
        row[1 + ENTRIES + i] = -1;
    }
    if (j <= T) {
        row[1 + ENTRIES + j] = 1;
    }
    add_product(program, 1, g[j], g[N - 1], x[i], x[j]);
    if (smooth) {
        add_product(program, 1 / (2 - 2 * mu), g[i], g[j], g[i], g[j]);
        add_product(program, mu / (2 - 2 * mu), x[i], x[j], x[i], x[j]);
        add_product(program, -mu / (1 - mu), g[i], g[j], x[i], x[j]);
    }
}

static void write_program(textbook *program, const double *steps, double momentum, bool smooth, double mu) {
    program->x[0][0] = 1;
    for (int t = 0; t <= T; t++) {
        program->g[t][t + 1] = 1;
        for (int a = 0; t < T && a < N; a++) {
            double move = program->x[t][a] - program->x[MAX(t - 1, 0)][a];
            program->x[t + 1][a] = program->x[t][a] - steps[t] * program->g[t][a] + momentum * move;
        }
        if (!smooth) {
            limit_norm(program, program->g[t]);
        }
    }
    limit_norm(program, program->x[0]);
    for (int pair = 0; pair < N * N; pair++) {
        if (pair / N != pair % N) {
            add_pair(program, pair / N, pair % N, smooth, mu);
        }
    }
}

static double largest_last_value(const textbook *program) {
    int starts[UNKNOWNS + 2] = {0}, places[MOST_ROWS * (1 + UNKNOWNS)], entries[ENTRIES], used = 0;
    double values[MOST_ROWS * (1 + UNKNOWNS)], minus_one = -1, value = NAN;
    for (int column = 0; column <= UNKNOWNS; column++) {
        for (int k = 0; k < program->count; k++) {
            places[used] = k;
            values[used] = program->rows[k][column];
            used += values[used] != 0;
        }
        starts[column + 1] = used;
    }
    DSDP solver;
    SDPCone gram;
    LPCone inequalities;
    int failed = DSDPCreate(UNKNOWNS, &solver) || DSDPCreateSDPCone(solver, 1, &gram) ||
                 SDPConeSetBlockSize(gram, 0, N) || DSDPCreateLPCone(solver, &inequalities) ||
                 LPConeSetData(inequalities, program->count, starts, places, values);
    for (int entry = 0; !failed && entry < ENTRIES; entry++) {
        entries[entry] = entry;
        failed = SDPConeSetASparseVecMat(gram, 0, entry + 1, N, 1, 0, &entries[entry], &minus_one, 1);
    }
    assert_false(failed || DSDPSetDualObjective(solver, UNKNOWNS, 1) || DSDPSetGapTolerance(solver, 1e-9) ||
                 DSDPReuseMatrix(solver, 0) || DSDPSetup(solver) || DSDPSolve(solver) ||
                 DSDPGetDDObjective(solver, &value) || DSDPDestroy(solver));
    return value;
}

TEST(random_schedules_agree_with_dsdp) {
    static const char *const classes[] = {"smooth-convex", "smooth-strongly-convex", "lipschitz-convex"};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int trial = 0; trial < 36; trial++) {
        bool smooth = trial % 3 < 2;
        double steps[T], mu = trial % 3 == 1 ? 0.05 : 0;
        rb_binding momentum = {"m", trial % 2 ? g_rand_double_range(random, 0, 0.6) : 0};
        rb_schedule schedule = random_steps(random, smooth ? 3 : 0.8, T, steps);
        rb_recipe recipe = {&rb_heavy_ball, {schedule, FORMULAS("m")}, &momentum, 1};
        g_autofree textbook *program = g_new0(textbook, 1);
        write_program(program, steps, momentum.value, smooth, mu);
        check_answer(ASK(recipe, classes[trial % 3], "gap", T, .mu = mu), largest_last_value(program), 1e-6);
        g_strfreev((char **)schedule.formulas);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_schedules_agree_with_dsdp),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
