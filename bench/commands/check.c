#include <stdio.h>

#include "commands/commands.h"
#include "results/terminal.h"
#include "traces/load.h"
#include "traces/tables.h"

static void print_findings(const GPtrArray *traces, const claim_set *claims) {
    g_autoptr(sheet) rows = sheet_new("check,file,curve,verdict,worst ratio,at T,points,reason");
    for (const trace_claim *claim = claims->claims; claim < claims->claims + claims->count; claim++) {
        for (size_t i = 0; i < traces->len; i++) {
            const trace *curve = traces->pdata[i];
            const check_result *result = &claim->findings[i].result;
            sheet_add(rows, "%s", claim->name);
            sheet_add(rows, "%s", curve->problem);
            sheet_add(rows, "%s", curve->method);
            sheet_add(rows, "%s", rb_verdict_name(result->verdict));
            sheet_number(rows, result->worst_ratio, 6);
            sheet_number(rows, result->at_T, 15);
            sheet_add(rows, "%zu", result->points);
            sheet_add(rows, "%s", result->reason);
        }
    }
    sheet_print(rows);
}

static bool all_hold(const claim_set *claims) {
    for (size_t k = 0; k < claims->count; k++) {
        if (!summary_as_expected(&claims->claims[k].summary)) {
            return false;
        }
    }
    return true;
}

static int run(int argc, char **argv, rb_error *error) {
    g_auto(request) asked = {0};
    g_auto(claim_set) claims = {0};
    g_auto(trace_set) loaded = {0};
    if (request_parse(&asked, argc, argv, true, error) || claims_compile(&claims, &asked, error) ||
        traces_load(&loaded, &asked, claims.columns, error) ||
        claims_judge(&claims, &asked, loaded.traces, error)) {
        return error->status;
    }
    if (asked.csv) {
        g_autoptr(GString) text = traces_checks_table(loaded.traces, &claims);
        fputs(text->str, stdout);
    } else {
        print_findings(loaded.traces, &claims);
    }
    if (traces_publish(&asked, loaded.traces, &claims, error)) {
        return error->status;
    }
    return all_hold(&claims) ? 0 : EXIT_CHECK_FAILED;
}

const command check_command = {
    "check", "Check a bound or a slope on traces from any tool",
    "usage: ratebench check FILE... [--at-most FORMULA] [--slope-at-most S] [options]\n\n"
    "Checks y - f* on each curve in the files. Exits with 1 unless every check is shown to hold.\n\n"
    "  --at-most FORMULA  a bound in T, gap0, columns and --let names (may be repeated)\n"
    "  --slope-at-most S  the log-log slope; a linear rate or finite termination meets it\n"
    "  --min-T N          leave out the steps before N (default: T > 0)\n"
    "  --let NAME=VALUE   a constant for the formulas (may be repeated)\n" REQUEST_USAGE,
    run};
