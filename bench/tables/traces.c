/* traces/: threads turn chunks of points into text, a bounded number at a time. */
#include <math.h>

#include "results/csv.h"
#include "sweep/finished.h"
#include "sweep/workers.h"
#include "tables/tables.h"

enum { CHUNKS_PER_THREAD = 256, POINTS_PER_THREAD = 4096 };

typedef struct chunk {
    finished_batch record;
    const series *curve;
    uint64_t run, first;
    GString *text;
} chunk;

typedef struct printer {
    const tabulation *tables;
    workers team;
    chunk *chunks;
    size_t count, room, points;
    GString *joined;
    GHashTable *begun; /* the files that have their header */
} printer;

static rb_measure last_column(const series *curve) {
    return curve->problem->planar ? RB_X2 : RB_PASSES;
}

static rb_status print_chunk(void *context, size_t index, worker *self, rb_error *error) {
    (void)self;
    chunk *part = &((printer *)context)->chunks[index];
    rb_point points[CHUNK_POINTS];
    size_t count = MIN(CHUNK_POINTS, part->record.trailer.points - part->first);
    if (finished_read(&part->record, part->curve->lane, part->first, count, points, error)) {
        return error->status;
    }
    g_string_truncate(part->text, 0);
    for (size_t i = 0; i < count && !isinf(points[i].of[RB_F]); i++) {
        csv_count(part->text, part->run);
        for (rb_measure measure = RB_T; measure <= last_column(part->curve); measure++) {
            csv_number(part->text, points[i].of[measure]);
        }
        csv_end(part->text);
    }
    return RB_OK;
}

static rb_status append(printer *out, const series *curve, GString *text, rb_error *error) {
    char *file = trace_file(curve);
    if (g_hash_table_add(out->begun, file)) {
        g_autoptr(GString) header = g_string_new("run,t,");
        for (rb_measure measure = RB_F; measure <= last_column(curve); measure++) {
            csv_plain(header, rb_measures[measure].name);
        }
        csv_end(header);
        g_string_prepend(text, header->str);
    }
    return folder_append(out->tables->results, file, text, error);
}

static rb_status drain(printer *out, rb_error *error) {
    rb_status status = workers_run(&out->team, print_chunk, out, out->count, error);
    for (chunk *head = out->chunks, *end = head + out->count, *next = NULL; head < end && !status;
         head = next) {
        g_string_truncate(out->joined, 0);
        for (next = head; next < end && next->curve->method == head->curve->method &&
                          next->curve->problem->name == head->curve->problem->name;
             next++) {
            g_string_append_len(out->joined, next->text->str, (gssize)next->text->len);
        }
        status = append(out, head->curve, out->joined, error);
    }
    out->count = out->points = 0;
    return status;
}

static rb_status queue_series(printer *out, const series *curve, rb_error *error) {
    const plan *sweep = out->tables->sweep;
    size_t lengths = series_lengths(curve);
    for (size_t i = 0; i < series_seeds(sweep, curve) * lengths && !curve->skipped; i++) {
        finished_batch record;
        if (finished_find(sweep, (batch){&sweep->crews[curve->crew], i / lengths, i % lengths}, &record,
                          error)) {
            return error->status;
        }
        for (uint64_t first = 0; first < record.trailer.points; first += CHUNK_POINTS) {
            chunk *part = &out->chunks[out->count++];
            *part = (chunk){record, curve, curve->first_run + i, first, part->text};
            out->points += MIN(CHUNK_POINTS, record.trailer.points - first);
            bool full = out->count == out->room || out->points >= (size_t)POINTS_PER_THREAD * sweep->threads;
            if (full && drain(out, error)) {
                return error->status;
            }
        }
    }
    return RB_OK;
}

rb_status traces_write(const tabulation *tables, rb_error *error) {
    size_t room = (size_t)CHUNKS_PER_THREAD * tables->sweep->threads;
    printer out = {tables,
                   workers_new(tables->sweep->threads, NULL),
                   g_new(chunk, room),
                   .room = room,
                   .joined = g_string_new(NULL),
                   .begun = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    for (size_t i = 0; i < room; i++) {
        out.chunks[i].text = g_string_new(NULL);
    }
    rb_status status = RB_OK;
    for (const series *curve = tables->sweep->series; curve->method && !status; curve++) {
        status = queue_series(&out, curve, error);
    }
    status = status ? status : drain(&out, error);
    for (size_t i = 0; i < room; i++) {
        g_string_free(out.chunks[i].text, TRUE);
    }
    g_hash_table_unref(out.begun);
    g_string_free(out.joined, TRUE);
    g_free(out.chunks);
    workers_clear(&out.team);
    return status;
}
