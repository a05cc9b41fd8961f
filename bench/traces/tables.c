#include "traces/tables.h"

#include <math.h>

#include "report/report.h"
#include "results/csv.h"
#include "results/rates.h"

/* A longer curve is thinned to about this many steps, half evenly spaced in T and half in log T. */
enum { MOST_STEPS = 1000 };

static void csv_names(GString *row, const trace *curve) {
    csv_text(row, curve->problem);
    csv_text(row, curve->method);
}

GString *traces_rates_table(const GPtrArray *traces) {
    GString *text = g_string_new("problem,method,metric," RATE_COLUMNS ",series,reason\n");
    for (size_t i = 0; i < traces->len; i++) {
        const trace *curve = traces->pdata[i];
        csv_names(text, curve);
        csv_plain(text, "gap");
        csv_rate(text, &curve->rate);
        csv_count(text, i + 1);
        csv_text(text, curve->rate.reason);
        csv_end(text);
    }
    return text;
}

GString *traces_checks_table(const GPtrArray *traces, const claim_set *claims) {
    GString *text = g_string_new("check,problem,method," CHECK_COLUMNS ",series\n");
    for (const trace_claim *claim = claims->claims; claim < claims->claims + claims->count; claim++) {
        for (size_t i = 0; i < traces->len; i++) {
            csv_text(text, claim->name);
            csv_names(text, traces->pdata[i]);
            check_cells(text, &claim->findings[i].result);
            csv_count(text, i + 1);
            csv_end(text);
        }
    }
    return text;
}

static GString *verdicts_table(const claim_set *claims) {
    GString *text = g_string_new(VERDICT_COLUMNS "\n");
    for (size_t k = 0; k < claims->count; k++) {
        summary_row(text, &claims->claims[k].summary);
    }
    return text;
}

static bool is_kept(const trace *curve, size_t step) {
    if (curve->steps <= MOST_STEPS || step == 0 || step + 1 == curve->steps) {
        return true;
    }
    double scale = MOST_STEPS / 2.0 / log(curve->steps);
    return step % (2 * curve->steps / MOST_STEPS) == 0 ||
           floor(scale * log(step + 1)) > floor(scale * log(step));
}

static void add_bound_rows(GString *text, size_t number, const trace *curve, const trace_claim *claim) {
    const finding *found = &claim->findings[number - 1];
    for (size_t step = 0; found->bound && step < curve->steps; step++) {
        double T = curve->T[step];
        if (isfinite(found->bound[step]) &&
            (is_kept(curve, step) || T == found->failed_at || T == found->result.at_T)) {
            csv_count(text, number);
            csv_text(text, claim->name);
            csv_plain(text, "gap,at_most");
            csv_number(text, T);
            csv_number(text, curve->gap[step]);
            csv_number(text, found->bound[step]);
            csv_end(text);
        }
    }
}

static GString *bounds_table(const GPtrArray *traces, const claim_set *claims) {
    GString *text = g_string_new(BOUND_COLUMNS "\n");
    for (size_t i = 0; i < traces->len; i++) {
        for (size_t k = 0; k < claims->count; k++) {
            add_bound_rows(text, i + 1, traces->pdata[i], &claims->claims[k]);
        }
    }
    return text;
}

static double last_f_star(const trace *curve) {
    return trace_f_star(curve, &curve->points[curve->count - 1]);
}

static GString *summary_table(const GPtrArray *traces) {
    GString *text = g_string_new("run,problem,method,seed,T,status,f,gap,f_star,gap0,floor,series,reason\n");
    for (size_t i = 0; i < traces->len; i++) {
        const trace *curve = traces->pdata[i];
        double gap = curve->gap[curve->steps - 1], f_star = last_f_star(curve);
        bool diverged = curve->rate.kind == RB_DIVERGED || !isfinite(gap);
        csv_count(text, i + 1);
        csv_names(text, curve);
        csv_text(text, NULL);
        csv_number(text, curve->T[curve->steps - 1]);
        csv_plain(text, diverged ? "diverged" : "ok");
        const double numbers[] = {gap + f_star, gap, f_star, curve->gap0, curve->floor};
        for (size_t k = 0; k < G_N_ELEMENTS(numbers); k++) {
            csv_number(text, numbers[k]);
        }
        csv_count(text, i + 1);
        csv_text(text, !diverged       ? NULL
                       : isfinite(gap) ? curve->rate.reason
                                       : "its last value is not finite");
        csv_end(text);
    }
    return text;
}

static GString *trace_table(const trace *curve, size_t number) {
    GString *text = g_string_new("run,t,f,gap\n");
    const point *at = curve->points;
    for (size_t step = 0; step < curve->steps; step++) {
        for (; at->T < curve->T[step]; at++) {
        }
        if (is_kept(curve, step)) {
            csv_count(text, number);
            csv_number(text, curve->T[step]);
            csv_number(text, curve->gap[step] + trace_f_star(curve, at));
            csv_number(text, curve->gap[step]);
            csv_end(text);
        }
    }
    return text;
}

/* Frees the text. */
static rb_status stage(folder *results, const char *name, GString *text, rb_error *error) {
    rb_status status = folder_append(results, name, text, error);
    g_string_free(text, TRUE);
    return status;
}

static rb_status stage_series(folder *results, const GPtrArray *traces, rb_error *error) {
    g_autoptr(GString) text = g_string_new("series,problem,method,metric,per_horizon,trace\n");
    g_autoptr(GHashTable) files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; i < traces->len; i++) {
        const trace *curve = traces->pdata[i];
        g_autofree char *problem = safe_file_name(curve->problem), *method = safe_file_name(curve->method);
        char *name = g_strdup_printf("traces/%s--%s.csv", problem, method);
        GString *steps = trace_table(curve, i + 1);
        if (!g_hash_table_add(files, name)) { /* curves of one name share a file, and its header */
            g_string_erase(steps, 0, strchr(steps->str, '\n') + 1 - steps->str);
        }
        if (stage(results, name, steps, error)) {
            return error->status;
        }
        csv_count(text, i + 1);
        csv_names(text, curve);
        csv_plain(text, "gap,0");
        csv_text(text, name);
        csv_end(text);
    }
    return folder_append(results, "series.csv", text, error);
}

static rb_status stage_manifest(folder *results, const request *asked, const char *verb, rb_error *error) {
    g_autofree char *first = g_path_get_basename(asked->files->pdata[0]);
    g_autofree char *title =
        g_strdup_printf("%s %s%s", verb, first, asked->files->len > 1 ? " and others" : "");
    g_autoptr(node) manifest = manifest_new(title);
    node *files = node_add(manifest, "traces", node_new(NODE_LIST, NULL));
    for (size_t i = 0; i < asked->files->len; i++) {
        node_add(files, NULL, node_new(NODE_TEXT, asked->files->pdata[i]));
    }
    return manifest_stage(results, manifest, error);
}

static rb_status stage_checks(folder *results, const GPtrArray *traces, const claim_set *claims,
                              rb_error *error) {
    bool failed = stage(results, "checks.csv", traces_checks_table(traces, claims), error) ||
                  stage(results, "verdicts.csv", verdicts_table(claims), error) ||
                  stage(results, "bounds.csv", bounds_table(traces, claims), error);
    return failed ? error->status : RB_OK;
}

rb_status traces_publish(const request *asked, const GPtrArray *traces, const claim_set *claims,
                         rb_error *error) {
    if (!asked->out) {
        return RB_OK;
    }
    g_autoptr(folder) results = folder_open(asked->out, false, error);
    if (!results || stage_series(results, traces, error) ||
        stage(results, "summary.csv", summary_table(traces), error) ||
        stage(results, "rates.csv", traces_rates_table(traces), error) ||
        (claims && stage_checks(results, traces, claims, error)) ||
        stage_manifest(results, asked, claims ? "Checks of" : "Rates of", error) ||
        folder_publish(results, SECTION_TABLES, error)) {
        return error->status;
    }
    return asked->no_figures ? RB_OK : report_write(results, NULL, error);
}
