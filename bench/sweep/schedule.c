#include "sweep/schedule.h"

#include <math.h>

#include "results/terminal.h"
#include "sweep/finished.h"
#include "sweep/pacer.h"
#include "sweep/problems.h"
#include "sweep/progress.h"
#include "sweep/workers.h"

typedef struct chore {
    batch runs;
    double cost;
    double rank; /* the cost of its problem's largest batch */
} chore;

typedef struct agenda {
    plan *sweep;
    chore *chores;
    size_t count;
    progress bar;
} agenda;

static const series *first_of(const chore *item) {
    return item->runs.crew->lanes[0];
}

/* Another form pays once the steps that it saves outweigh finding it. */
static form best_form(batch runs) {
    const series *first = runs.crew->lanes[0];
    const instance *problem = first->problem;
    double steps = (double)batch_horizon(runs) * MAX(runs.crew->count, 4);
    if (steps < 8 * fmin(problem->dimension, problem->samples)) {
        return AS_BUILT;
    }
    return first->method->method->flags & RB_ISOTROPIC && problem->dimension > 2 ? DIAGONAL : CONDENSED;
}

/* In multiplications of one lane, roughly. */
static double cost_of(batch runs) {
    const series *first = runs.crew->lanes[0];
    const instance *problem = first->problem;
    double T = batch_horizon(runs), lanes = runs.crew->count == 1 ? 3 : runs.crew->count <= 8 ? 8 : 16;
    double share = first->method->method->flags & RB_STOCHASTIC ? 1 / problem->samples : 1;
    double solving = problem->exact_metric != RB_MEASURES ? 2e4 * T * T * T : 0;
    return lanes * (T * (problem->cost * share + 4 * problem->dimension + 300) + 100 * problem->cost) +
           solving;
}

static GArray *all_chores(const plan *sweep) {
    GArray *chores = g_array_new(FALSE, FALSE, sizeof(chore));
    for (const crew *team = sweep->crews; team < sweep->crews + sweep->crew_count; team++) {
        for (size_t seed = 0; seed < series_seeds(sweep, team->lanes[0]); seed++) {
            for (size_t horizon = 0; horizon < series_lengths(team->lanes[0]); horizon++) {
                chore item = {{team, seed, horizon}};
                item.cost = cost_of(item.runs);
                g_array_append_val(chores, item);
            }
        }
    }
    return chores;
}

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

/* Costly first, and a problem's batches together, so that few problems are in memory at once. */
static int by_urgency(const void *a, const void *b) {
    const chore *x = a, *y = b;
    bool own_problem_per_seed = first_of(x)->problem->dependence & RB_ON_SEED;
    const int orders[] = {
        COMPARE(y->rank, x->rank), x->rank ? COMPARE(first_of(x)->problem, first_of(y)->problem) : 0,
        x->rank && own_problem_per_seed ? COMPARE(x->runs.seed, y->runs.seed) : 0, COMPARE(y->cost, x->cost)};
    for (size_t i = 0; i < G_N_ELEMENTS(orders); i++) {
        if (orders[i]) {
            return orders[i];
        }
    }
    return 0;
}

/* Deals a chore to the least loaded of `count` hands, and returns which. */
static size_t deal(double *loads, size_t count, double cost) {
    size_t least = 0;
    for (size_t i = 1; i < count; i++) {
        least = loads[i] < loads[least] ? i : least;
    }
    loads[least] += cost;
    return least;
}

/* Every shard deals the whole sweep alike, finished or not, and keeps its own hand. */
static void keep_share(GArray *chores, shard share) {
    g_autofree double *loads = g_new0(double, share.count);
    chore *items = (chore *)chores->data;
    size_t kept = 0;
    for (size_t i = 0; i < chores->len; i++) {
        items[kept] = items[i];
        kept += deal(loads, share.count, items[i].cost) == share.index;
    }
    g_array_set_size(chores, kept);
}

static rb_status drop_finished(const plan *sweep, GArray *chores, rb_error *error) {
    chore *items = (chore *)chores->data;
    size_t kept = 0;
    for (size_t i = 0; i < chores->len; i++) {
        finished_batch record;
        if (finished_find(sweep, items[i].runs, &record, error)) {
            return error->status;
        }
        items[kept] = items[i];
        kept += !record.stored;
    }
    g_array_set_size(chores, kept);
    return RB_OK;
}

static void rank_and_count_users(agenda *work) {
    g_autofree double *ranks = g_new0(double, work->sweep->instance_count);
    for (chore *item = work->chores; item < work->chores + work->count; item++) {
        double *rank = &ranks[first_of(item)->problem - work->sweep->instances];
        item->rank = *rank = fmax(*rank, item->cost);
    }
    for (const chore *item = work->chores; item < work->chores + work->count; item++) {
        holding *held = instance_holding(first_of(item)->problem, item->runs.seed);
        work->bar.total += item->cost;
        if (held) {
            held->users++;
        }
    }
}

typedef struct meter {
    progress *bar;
    double cost_of_step;
    pacer pace;
    const worker *self;
    int parts;
} meter;

static rb_status show_progress(void *context, uint64_t steps, rb_error *error) {
    (void)error;
    meter *own = context;
    pacer_note(&own->pace, steps, MIN(worker_threads(own->self), own->parts));
    progress_add(own->bar, steps * own->cost_of_step);
    return RB_OK;
}

static rb_status compute(void *context, size_t index, worker *self, rb_error *error) {
    agenda *work = context;
    const plan *sweep = work->sweep;
    batch runs = work->chores[index].runs;
    const instance *problem = runs.crew->lanes[0]->problem;
    held_recipe held[RB_LANES];
    rb_recipe recipes[RB_LANES];
    for (size_t lane = 0; lane < runs.crew->count; lane++) {
        recipes[lane] = *series_recipe(runs.crew->lanes[lane], &held[lane]);
    }
    rb_job job = {.recipes = recipes,
                  .lanes = runs.crew->count,
                  .horizon = batch_horizon(runs),
                  .seed = seed_number(sweep, runs.seed),
                  .threads = MIN(worker_threads(self), (int)problem->parts),
                  .calculator = self->calculator};
    holding *shared = instance_holding(problem, runs.seed);
    rb_problem *own =
        shared ? NULL
               : instance_build(sweep, problem, runs.seed, job.horizon, recipes, job.calculator, error);
    job.problem =
        shared ? holding_take(sweep, problem, runs.seed, best_form(runs), job.calculator, error) : own;
    if (!job.problem) {
        return error->status;
    }
    meter steps = {&work->bar, work->chores[index].cost / job.horizon, pacer_start(&job.threads), self,
                   (int)problem->parts};
    rb_status status =
        finished_make(sweep, runs, &job, (rb_watch){.advance = show_progress, .context = &steps}, error);
    holding_release(shared);
    rb_problem_free(own);
    if (status == RB_BAD_INPUT) {
        g_autofree char *place = describe_place(problem, job.lanes == 1 ? runs.crew->lanes[0] : NULL);
        rb_fail_in(error, "%s", place);
        node_blame(runs.crew->lanes[0]->method->base.place, error);
    }
    return status;
}

rb_status schedule_run(plan *sweep, shard share, rb_error *error) {
    g_autoptr(GArray) chores = all_chores(sweep);
    g_array_sort(chores, by_urgency);
    if (share.count) {
        keep_share(chores, share);
    }
    size_t all = chores->len;
    if (drop_finished(sweep, chores, error)) {
        return error->status;
    }
    agenda work = {sweep, (chore *)chores->data, chores->len, .bar = progress_start(0)};
    rb_status status = RB_OK;
    if (work.count) {
        rank_and_count_users(&work);
        g_array_sort(chores, by_urgency);
        workers team = workers_new(sweep->threads, NULL);
        status = workers_run(&team, compute, &work, work.count, error);
        workers_clear(&team);
    }
    progress_finish(&work.bar);
    if (!status && sweep->crew_count) {
        note("%zu batches: %zu computed, %zu reused", all, work.count, all - work.count);
    }
    return status;
}

void schedule_estimate(const plan *sweep, bool as_csv) {
    enum { TEXT_PER_POINT = 200, TEXT_PER_SERIES = 4000, BASE_MEMORY = 30 << 20 };
    g_autoptr(GArray) chores = all_chores(sweep);
    double steps = 0, points = 0, largest = 0;
    for (size_t i = 0; i < chores->len; i++) {
        batch runs = g_array_index(chores, chore, i).runs;
        const series *first = runs.crew->lanes[0];
        double T = batch_horizon(runs),
               thinned = T <= 20 ? T
                                 : 20 + 20 * log10(T / 20) +
                                       (first->per_horizon ? 1 : first->problem->horizon_count);
        double vectors = 8 + first->method->method->vectors, width = runs.crew->count == 1 ? 1 : RB_LANES;
        steps += T * runs.crew->count;
        points += (1 + (sweep->settings->record_all ? T : thinned)) * runs.crew->count;
        largest = fmax(largest, 8 * width * (vectors * first->problem->dimension + first->problem->samples) +
                                    (first->problem->entry->problem.data ? 0 : 8 * first->problem->cost));
    }
    const struct {
        const char *name;
        double value;
        bool bytes;
    } facts[] = {
        {"problems", sweep->instance_count},
        {"runs", sweep->run_count},
        {"batches", chores->len},
        {"steps", steps},
        {"memory",
         BASE_MEMORY + datasets_bytes(sweep) + largest * MIN(chores->len, (size_t)sweep->threads) +
             200.0 * sweep->run_count,
         true},
        {"disk", points * (sizeof(rb_point) + TEXT_PER_POINT) + (double)TEXT_PER_SERIES * sweep->series_count,
         true},
    };
    fputs(as_csv ? "quantity,estimate\n" : "", stdout);
    for (size_t i = 0; i < G_N_ELEMENTS(facts); i++) {
        g_autofree char *value = facts[i].bytes && !as_csv
                                     ? g_format_size((guint64)fmin(facts[i].value, 1e19))
                                     : g_strdup_printf("%.0f", facts[i].value);
        printf(as_csv ? "%s,%s\n" : "%-9s %s\n", facts[i].name, value);
    }
}
