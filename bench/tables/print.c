/* The tables as the terminal shows them. */
#include <math.h>

#include "results/files.h"
#include "tables/tables.h"

static rb_status copy_checks(const folder *results, rb_error *error) {
    g_autofree char *path = folder_path(results, "checks.csv");
    FILE *file = fopen(path, "rb");
    if (!file) {
        return fail_on_file(error, "read", path);
    }
    char block[1 << 16];
    for (size_t size = 0; (size = fread(block, 1, sizeof block, file));) {
        fwrite(block, 1, size, stdout);
    }
    rb_status status = ferror(file) ? fail_on_file(error, "read", path) : RB_OK;
    fclose(file);
    return status;
}

static void add_verdict(sheet *rows, const check_summary *summary) {
    rb_verdict verdict = summary_verdict(summary);
    size_t judged = summary_rows(summary) - summary->counts[RB_NOT_APPLICABLE];
    if (summary->built_in && !judged) {
        return;
    }
    const char *surprise = !summary_as_expected(summary) ? "  <- FAILED"
                           : summary->expect_violated    ? ", as expected"
                                                         : "";
    sheet_add(rows, "%s", summary->name);
    sheet_add(rows, "%s%s", rb_verdict_name(verdict), surprise);
    sheet_add(rows, "%zu of %zu", verdict == RB_NOT_APPLICABLE ? 0 : summary->counts[verdict], judged);
    sheet_number(rows, judged ? summary->worst_ratio : NAN, 7);
    sheet_add(rows, "%s", summary->statement);
}

rb_status tables_print(const tabulation *tables, bool as_csv, rb_error *error) {
    const config *settings = tables->sweep->settings;
    if (tables->diverged) {
        note("%zu of %" G_GUINT64_FORMAT " runs diverged", tables->diverged, tables->sweep->run_count);
    }
    if (as_csv) {
        return copy_checks(tables->results, error);
    }
    if (tables->rate_count) {
        sheet_print(tables->rates);
        printf(tables->rate_count > PRINTED_RATES ? "and %zu more in rates.csv\n\n" : "\n",
               tables->rate_count - PRINTED_RATES);
    }
    g_autoptr(sheet) verdicts = sheet_new("check,verdict,rows,worst ratio,statement");
    g_autoptr(sheet) reasons = sheet_new(",");
    for (size_t i = 0; i < check_count(settings); i++) {
        const check_summary *summary = &tables->checks[(i + settings->claim_count) % check_count(settings)];
        add_verdict(verdicts, summary);
        rb_verdict verdict = summary_verdict(summary);
        bool repeats = summary > tables->checks && summary->name == summary[-1].name &&
                       g_str_equal(summary->reason, summary[-1].reason);
        if (summary->reason[0] && !repeats && verdict == summary->reason_for &&
            (!summary->built_in || verdict > RB_HOLDS)) {
            sheet_add(reasons, "%s:", summary->name);
            sheet_add(reasons, "%s", summary->reason);
        }
    }
    sheet_print(verdicts);
    sheet_print(reasons);
    return RB_OK;
}
