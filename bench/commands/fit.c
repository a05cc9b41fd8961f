#include <stdio.h>

#include "commands/commands.h"
#include "results/rates.h"
#include "results/terminal.h"
#include "traces/load.h"
#include "traces/tables.h"

static void print_rates(const GPtrArray *traces) {
    g_autoptr(sheet) rows = sheet_new("file,curve,rate");
    for (size_t i = 0; i < traces->len; i++) {
        const trace *curve = traces->pdata[i];
        g_autofree char *rate = describe_rate(&curve->rate);
        sheet_add(rows, "%s", curve->problem);
        sheet_add(rows, "%s", curve->method);
        sheet_add(rows, "%s", rate);
    }
    sheet_print(rows);
}

static int run(int argc, char **argv, rb_error *error) {
    g_auto(request) asked = {0};
    g_auto(trace_set) loaded = {0};
    if (request_parse(&asked, argc, argv, false, error) || traces_load(&loaded, &asked, NULL, error)) {
        return error->status;
    }
    if (asked.csv) {
        g_autoptr(GString) text = traces_rates_table(loaded.traces);
        fputs(text->str, stdout);
    } else {
        print_rates(loaded.traces);
    }
    return traces_publish(&asked, loaded.traces, NULL, error);
}

const command fit_command = {
    "fit", "Fit convergence rates to traces from any tool",
    "usage: ratebench fit FILE... [options]\n\n"
    "Fits a rate to y - f* against the steps taken, for each curve in the files.\n\n" REQUEST_USAGE,
    run};
