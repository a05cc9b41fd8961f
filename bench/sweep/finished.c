#include "sweep/finished.h"

#include <math.h>

#include "sweep/problems.h"

/* What a record kept beyond the free measures, in five bits. */
enum { EVERY_STEP = 1, KEPT_VARIANTS = 32 };

static unsigned kept_for(uint32_t wanted) {
    unsigned kept = 0, bit = EVERY_STEP;
    for (rb_measure measure = 0; measure < RB_MEASURES; measure++) {
        bit <<= rb_measures[measure].on_request;
        if (wanted >> measure & 1) {
            kept |= (rb_measures[measure].every_step ? EVERY_STEP : 0) |
                    (rb_measures[measure].on_request ? bit : 0);
        }
    }
    return kept;
}

static bool asks_for_every_step(const plan *sweep, batch runs) {
    return kept_for(runs.crew->wanted) & EVERY_STEP || sweep->settings->epsilon_count ||
           sweep->settings->record_all;
}

static unsigned needed_by(const plan *sweep, batch runs) {
    return kept_for(runs.crew->wanted) | (asks_for_every_step(sweep, runs) ? EVERY_STEP : 0);
}

/* What a stochastic run must measure decides how f is summed, so a record that kept more cannot serve it. */
static store_key key_of(const plan *sweep, batch runs, unsigned kept) {
    const series *first = runs.crew->lanes[0];
    bool stochastic = first->method->method->flags & RB_STOCHASTIC;
    bool random = stochastic || first->problem->dependence & RB_ON_SEED;
    const uint64_t rest[] = {random ? seed_number(sweep, runs.seed) : 0, batch_horizon(runs), kept,
                             stochastic ? needed_by(sweep, runs) : 0};
    store_key key = runs.crew->key;
    key_add(&key, rest, sizeof rest);
    return key;
}

rb_status finished_find(const plan *sweep, batch runs, finished_batch *record, rb_error *error) {
    unsigned needed = needed_by(sweep, runs);
    *record = (finished_batch){sweep, NULL, runs};
    for (unsigned kept = 0; kept < KEPT_VARIANTS && !record->stored && sweep->work; kept++) {
        record->stored =
            (kept & needed) == needed ? store_find(sweep->work, key_of(sweep, runs, kept)) : NULL;
    }
    size_t size = sizeof record->trailer;
    return record->stored ? store_read(sweep->work, record->stored, store_size(record->stored) - size,
                                       &record->trailer, size, error)
                          : RB_OK;
}

bool finished_has_every_step(const finished_batch *record) {
    return record->trailer.reads_iterate || asks_for_every_step(record->sweep, record->runs);
}

static int by_step(const void *step, const void *horizon) {
    return (*(const double *)step > *(const uint64_t *)horizon) -
           (*(const double *)step < *(const uint64_t *)horizon);
}

/* So that the tables do not depend on what an earlier config had kept. */
static void forget_unwanted(const finished_batch *record, rb_point *points, size_t count) {
    const instance *problem = record->runs.crew->lanes[0]->problem;
    bool per_horizon = record->runs.crew->lanes[0]->per_horizon, every_step = finished_has_every_step(record);
    for (rb_measure measure = 0; measure < RB_MEASURES; measure++) {
        bool untracked = rb_measures[measure].every_step && !every_step;
        bool unwanted = rb_measures[measure].on_request && !(record->runs.crew->wanted >> measure & 1);
        for (double *of = points->of; (untracked || unwanted) && of < points[count].of; of += RB_MEASURES) {
            bool free_at_horizon =
                (measure == RB_GAP_AVG || measure == RB_GRAD2) && !untracked &&
                (per_horizon ? of[RB_T] == batch_horizon(record->runs)
                             : !!bsearch(&of[RB_T], problem->horizons, problem->horizon_count,
                                         sizeof(uint64_t), by_step));
            of[measure] = free_at_horizon ? of[measure] : NAN;
        }
    }
}

rb_status finished_read(const finished_batch *record, size_t lane, uint64_t first, size_t count,
                        rb_point *points, rb_error *error) {
    uint64_t chunk = first - first % CHUNK_POINTS, length = MIN(CHUNK_POINTS, record->trailer.points - chunk);
    uint64_t place = chunk * record->runs.crew->count + lane * length + first - chunk;
    if (store_read(record->sweep->work, record->stored, place * sizeof *points, points,
                   count * sizeof *points, error)) {
        return error->status;
    }
    forget_unwanted(record, points, count);
    return RB_OK;
}

rb_status finished_read_reached(const finished_batch *record, size_t lane, double *reached, rb_error *error) {
    size_t size = record->sweep->settings->epsilon_count * sizeof(double);
    uint64_t offset = record->trailer.points * record->runs.crew->count * sizeof(rb_point) + lane * size;
    return size ? store_read(record->sweep->work, record->stored, offset, reached, size, error) : RB_OK;
}

typedef struct recorder {
    rb_watch outer;
    store_draft *draft;
    size_t lanes, filled;
    uint64_t points;
    rb_point (*chunk)[CHUNK_POINTS];
} recorder;

static rb_status write_chunk(recorder *out, rb_error *error) {
    rb_status status = RB_OK;
    for (size_t lane = 0; lane < out->lanes && !status; lane++) {
        status = draft_write(out->draft, out->chunk[lane], out->filled * sizeof(rb_point), error);
    }
    out->filled = 0;
    return status;
}

static rb_status take_points(void *context, const rb_point *points, rb_error *error) {
    recorder *out = context;
    for (size_t lane = 0; lane < out->lanes; lane++) {
        out->chunk[lane][out->filled] = points[lane];
    }
    out->points++;
    return ++out->filled == CHUNK_POINTS ? write_chunk(out, error) : RB_OK;
}

static rb_status pass_on_steps(void *context, uint64_t steps, rb_error *error) {
    const recorder *out = context;
    return out->outer.advance(out->outer.context, steps, error);
}

rb_status finished_make(const plan *sweep, batch runs, const rb_job *job, rb_watch watch, rb_error *error) {
    const config *settings = sweep->settings;
    const series *first = runs.crew->lanes[0];
    g_autoptr(store_draft) draft = draft_new(sweep->work);
    g_autofree void *chunk = g_new(rb_point, job->lanes * CHUNK_POINTS);
    recorder out = {watch, draft, job->lanes, .chunk = chunk};
    rb_outcome outcomes[RB_LANES];
    watch = (rb_watch){.horizons = first->problem->horizons,
                       .horizon_count = first->per_horizon ? 0 : first->problem->horizon_count,
                       .epsilons = settings->epsilons,
                       .epsilon_count = settings->epsilon_count,
                       .record_all = settings->record_all,
                       .wanted = runs.crew->wanted,
                       .context = &out,
                       .record = take_points,
                       .advance = pass_on_steps};
    if (rb_trace(job, &watch, outcomes, error) || write_chunk(&out, error)) {
        return error->status;
    }
    for (size_t lane = 0; lane < job->lanes; lane++) {
        if (draft_write(draft, outcomes[lane].reached, settings->epsilon_count * sizeof(double), error)) {
            return error->status;
        }
    }
    record_trailer trailer = {rb_recipe_facts(job->recipes, job->problem), out.points,
                              outcomes->reads_iterate};
    unsigned kept = needed_by(sweep, runs) | (trailer.reads_iterate ? EVERY_STEP : 0);
    bool failed = draft_write(draft, &trailer, sizeof trailer, error) ||
                  draft_commit(draft, key_of(sweep, runs, kept), error);
    return failed ? error->status : RB_OK;
}
