#include "results/layout.h"

#include <math.h>

#include <ratebench/machine.h>
#include <ratebench/version.h>

#include "results/csv.h"

static void add_text(node *map, const char *key, const char *text) {
    node_add(map, key, node_new(NODE_TEXT, text));
}

node *manifest_new(const char *title) {
    node *manifest = node_new(NODE_MAP, NULL);
    rb_machine machine = rb_this_machine();
    char format[NUMBER_TEXT];
    add_text(manifest, "format", short_number(RESULTS_FORMAT, format));
    add_text(manifest, "version", RB_VERSION);
    add_text(manifest, "title", title);
    add_text(manifest, "cpu", machine.processor);
    node *libraries = node_add(manifest, "libraries", node_new(NODE_MAP, NULL));
    add_text(libraries, "kernels", machine.kernels);
    add_text(libraries, "blas", machine.blas);
    add_text(libraries, "gsl", machine.gsl);
    add_text(libraries, "sleef", machine.sleef);
    return manifest;
}

rb_status manifest_stage(folder *results, const node *manifest, rb_error *error) {
    g_autoptr(GString) text = g_string_new(NULL);
    document_write(manifest, text);
    return folder_append(results, "manifest.yaml", text, error);
}

node *manifest_read(const char *folder_path, rb_error *error) {
    g_autofree char *path = g_build_filename(folder_path, "manifest.yaml", NULL);
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        rb_fail(error, RB_BAD_INPUT, "%s is not a finished results folder: it has no manifest.yaml",
                folder_path);
        return NULL;
    }
    g_autoptr(node) manifest = document_read(path, error);
    const char *format = node_text(manifest, "format");
    if (manifest && !(format && g_ascii_string_to_unsigned(format, 10, 1, RESULTS_FORMAT, NULL, NULL))) {
        rb_fail(error, RB_BAD_INPUT, "%s has results format '%s', and this version reads up to format %d",
                path, format ? format : "", RESULTS_FORMAT);
        return NULL;
    }
    return g_steal_pointer(&manifest);
}

static char *side_in_words(const char *formula, double value, int digits) {
    char *end = NULL;
    bool is_number = g_ascii_strtod(formula, &end) == value && !*end;
    return g_strdup_printf("%.150s is %.*g", is_number ? "the limit" : formula, digits,
                           isnan(value) ? NAN : value);
}

check_result check_result_of(const rb_tally *tally, const char *small, const char *large) {
    const rb_comparison *first = &tally->first;
    check_result result = {tally->verdict, tally->worst_ratio, tally->at_T, NAN, tally->points};
    if (!tally->points) {
        result = (check_result){RB_INCONCLUSIVE, NAN, NAN, NAN};
        g_strlcpy(result.reason,
                  tally->under_floor ? "both sides lie under the rounding floor at every step"
                                     : "no step was judged",
                  sizeof result.reason);
    } else if (tally->verdict != RB_HOLDS) {
        /* Enough digits to tell the two sides apart. */
        int digits = fabs(first->small - first->large) < 1e-4 * fabs(first->large) ? 12 : 6;
        g_autofree char *left = side_in_words(small, first->small, digits);
        g_autofree char *right = side_in_words(large, first->large, digits);
        g_snprintf(result.reason, sizeof result.reason, "%s at T = %.15g, where %s and %s",
                   tally->verdict == RB_VIOLATED ? "fails first" : "undecided", first->T, left, right);
    }
    return result;
}

void check_cells(GString *row, const check_result *result) {
    csv_plain(row, rb_verdict_name(result->verdict));
    csv_number(row, result->worst_ratio);
    csv_number(row, result->at_T);
    csv_count(row, result->points);
    csv_number(row, result->exact_up_to);
    csv_text(row, result->reason);
}

static size_t judged(const check_summary *summary) {
    return summary->counts[RB_HOLDS] + summary->counts[RB_INCONCLUSIVE] + summary->counts[RB_VIOLATED];
}

size_t summary_rows(const check_summary *summary) {
    return judged(summary) + summary->counts[RB_NOT_APPLICABLE];
}

void summary_add(check_summary *summary, const check_result *result, const char *place) {
    if (!judged(summary)) {
        summary->worst_ratio = summary->exact_up_to = NAN;
    }
    summary->worst_ratio = fmax(summary->worst_ratio, result->worst_ratio);
    summary->exact_up_to = fmin(summary->exact_up_to, result->exact_up_to);
    if (!summary_rows(summary) || result->verdict > summary->reason_for) {
        summary->reason_for = result->verdict;
        bool placed = result->verdict != RB_HOLDS && result->reason[0];
        g_snprintf(summary->reason, sizeof summary->reason, "%.250s%s%s", placed ? place : "",
                   placed ? ": " : "", result->reason);
    }
    summary->counts[result->verdict]++;
}

rb_verdict summary_verdict(const check_summary *summary) {
    if (summary->for_some && summary->counts[RB_HOLDS]) {
        return RB_HOLDS;
    }
    return summary->for_some && summary->counts[RB_INCONCLUSIVE] ? RB_INCONCLUSIVE : summary->reason_for;
}

bool summary_as_expected(const check_summary *summary) {
    rb_verdict verdict = summary_verdict(summary);
    return summary->built_in ? verdict != RB_VIOLATED
                             : verdict == (summary->expect_violated ? RB_VIOLATED : RB_HOLDS);
}

void summary_row(GString *row, const check_summary *summary) {
    static const rb_verdict order[] = {RB_HOLDS, RB_VIOLATED, RB_INCONCLUSIVE, RB_NOT_APPLICABLE};
    rb_verdict verdict = summary_verdict(summary);
    csv_text(row, summary->name);
    csv_plain(row, summary->built_in ? "bound" : "claim");
    csv_text(row, summary->statement);
    csv_text(row, summary->source);
    csv_plain(row, rb_verdict_name(summary->expect_violated ? RB_VIOLATED : RB_HOLDS));
    csv_plain(row, rb_verdict_name(verdict));
    csv_count(row, summary_as_expected(summary));
    for (size_t i = 0; i < G_N_ELEMENTS(order); i++) {
        csv_count(row, summary->counts[order[i]]);
    }
    csv_number(row, judged(summary) ? summary->worst_ratio : NAN);
    csv_number(row, verdict == RB_HOLDS ? summary->exact_up_to : NAN);
    csv_text(row, verdict == summary->reason_for ? summary->reason : NULL);
    csv_end(row);
}
