#include <math.h>

#include "commands/commands.h"
#include "commands/worst_case_files.h"
#include "commands/worst_case_options.h"
#include "results/csv.h"
#include "results/terminal.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(rb_worst_case, rb_worst_case_free)

static const char HEADER[] = "T,value,lower,upper";

typedef struct output {
    GString *heading, *table;
    sheet *rows;
    folder *results;
} output;

/* Names the class's constants. One that was given, and that the class lacks, would be ignored unseen. */
static rb_status write_heading(GString *heading, const rb_question *question, const rb_facts *facts,
                               rb_error *error) {
    g_string_printf(heading, "The worst %s of %s on %s", question->metric, question->recipe->method->name,
                    question->class_name);
    for (const class_constant *constant = class_constants; constant < class_constants + CLASS_CONSTANTS;
         constant++) {
        double value = G_STRUCT_MEMBER(double, facts, constant->in_facts);
        if (value > 0) {
            g_string_append_printf(heading, ", %s = %g", constant->name, value);
        } else if (G_STRUCT_MEMBER(double, question, constant->in_question) == 0) {
            continue;
        } else if (g_str_equal(constant->name, "mu")) {
            return rb_fail(error, RB_BAD_INPUT, "the class %s has no mu; use smooth-strongly-convex",
                           question->class_name);
        } else {
            note("the class %s has no %s, so its value is not used", question->class_name, constant->name);
        }
    }
    return RB_OK;
}

static void add_row(output *out, uint64_t horizon, const rb_worst_case *answer) {
    csv_count(out->table, horizon);
    csv_number(out->table, answer->value);
    csv_number(out->table, answer->lower);
    csv_number(out->table, answer->upper);
    csv_end(out->table);
    sheet_add(out->rows, "%u", (unsigned)horizon);
    sheet_number(out->rows, answer->value, 7);
    sheet_number(out->rows, answer->lower * (1 - 1e-9), 10); /* so that rounding moves them outwards */
    sheet_number(out->rows, answer->upper * (1 + 1e-9), 10);
}

static rb_status answer_horizon(const worst_case_options *options, uint64_t horizon, output *out,
                                rb_error *error) {
    rb_question question = options->question;
    question.horizon = horizon;
    g_autoptr(rb_worst_case) answer = rb_worst_case_new(&question, error);
    if (!answer || (!out->heading->len && write_heading(out->heading, &question, &answer->facts, error))) {
        return error->status;
    }
    if (answer->resolution != RB_RESOLVED) {
        note("T = %u: %s", (unsigned)horizon, answer->reason);
    }
    add_row(out, horizon, answer);
    if (options->folder && !out->results && !(out->results = folder_open(options->folder, false, error))) {
        return error->status;
    }
    return out->results ? worst_case_stage(out->results, &question, answer, error) : RB_OK;
}

static rb_status answer_all(const worst_case_options *options, output *out, rb_error *error) {
    for (size_t i = 0; i < options->horizons->len; i++) {
        if (answer_horizon(options, g_array_index(options->horizons, uint64_t, i), out, error)) {
            return error->status;
        }
    }
    if (options->csv) {
        fputs(out->table->str, stdout);
    } else {
        printf("%s\n\n", out->heading->str);
        sheet_print(out->rows);
    }
    if (out->results && (folder_append(out->results, "worst-case.csv", out->table, error) ||
                         folder_publish(out->results, SECTION_TABLES, error))) {
        return error->status;
    }
    return RB_OK;
}

static int run(int argc, char **argv, rb_error *error) {
    g_auto(worst_case_options) options = {0};
    if (worst_case_options_read(&options, argc, argv, error)) {
        return error->status;
    }
    g_autoptr(GString) heading = g_string_new(NULL);
    g_autoptr(GString) table = g_string_append_c(g_string_new(HEADER), '\n');
    g_autoptr(sheet) rows = sheet_new(HEADER);
    output out = {heading, table, rows, NULL};
    rb_status status = answer_all(&options, &out, error);
    g_clear_pointer(&out.results, folder_free);
    return status;
}

const command worst_case_command = {
    .name = "worst-case",
    .summary = "Compute a method's exact worst case over a class of functions",
    .usage =
        "usage: ratebench worst-case --method NAME --class CLASS -T N[,N...] [options]\n"
        "\n"
        "  --method NAME       a method whose steps do not depend on the values seen\n"
        "  --class CLASS       smooth-convex, smooth-strongly-convex, smooth, lipschitz-convex,\n"
        "                      composite or constrained\n"
        "  -T N[,N...]         the numbers of steps, up to 500\n"
        "  --step FORMULA      the step, such as 1.5/beta; the method's own by default\n"
        "  --steps A,B,...     a step for each t; the list repeats\n"
        "  --set NAME=FORMULA  another setting, such as momentum; momenta takes a list\n"
        "  --let NAME=VALUE    beta, G, R, D or gap0 (default 1), mu (0.1), or a name that a formula reads\n"
        "  --metric NAME       gap (the default), gap_best, gap_mean, gap_avg, grad2, grad2_best or dist2\n"
        "  -o DIR              also write the proof, the worst function and a config that runs it\n"
        "  -j N                threads; by default one for each core\n"
        "  --plugin FILE.so    load methods from a plug-in\n"
        "  --csv               print T,value,lower,upper as CSV\n",
    .run = run,
};
