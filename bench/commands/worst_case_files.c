#include "commands/worst_case_files.h"

#include <math.h>

#include "commands/worst_case_options.h"
#include "input/document.h"
#include "results/csv.h"

static void write_proof(const rb_worst_case *answer, GString *text) {
    g_string_append(text, "inequality,i,j,weight\n");
    for (const rb_multiplier *line = answer->proof; line < answer->proof + answer->proof_length; line++) {
        csv_text(text, line->inequality);
        csv_text(text, line->i);
        csv_text(text, line->j);
        csv_number(text, line->weight);
        csv_end(text);
    }
}

static void write_function(const rb_data *points, GString *text) {
    size_t d = points->columns / 2;
    for (size_t j = 0; j < points->columns; j++) {
        g_string_append_printf(text, "%c%zu,", j < d ? 'x' : 'g', (j < d ? j : j - d) + 1);
    }
    g_string_append(text, "f\n");
    for (size_t i = 0; i < points->rows; i++) {
        for (size_t j = 0; j < points->columns; j++) {
            csv_number(text, points->values[i * points->stride + j]);
        }
        csv_number(text, points->labels[i]);
        csv_end(text);
    }
}

static void add_text(node *parent, const char *key, const char *text) {
    node_add(parent, key, node_new(NODE_TEXT, text));
}

static void add_number(node *parent, const char *key, double value) {
    char text[NUMBER_TEXT];
    add_text(parent, key, short_number(value, text));
}

/* A list with one entry, which is returned. */
static node *add_entry(node *root, const char *key) {
    return node_add(node_add(root, key, node_new(NODE_LIST, NULL)), NULL, node_new(NODE_MAP, NULL));
}

static void describe_method(node *entry, const rb_recipe *recipe) {
    add_text(entry, "type", recipe->method->name);
    for (size_t i = 0; i < RB_SETTINGS; i++) {
        const rb_schedule *schedule = &recipe->settings[i];
        if (schedule->count == 1) {
            add_text(entry, recipe->method->settings[i].name, schedule->formulas[0]);
        } else if (schedule->count > 1 && i < RB_OWN) {
            node *list = node_add(entry, schedule_names[i], node_new(NODE_LIST, NULL));
            for (size_t turn = 0; turn < schedule->count; turn++) {
                add_text(list, NULL, schedule->formulas[turn]);
            }
        }
    }
    node *with = recipe->binding_count ? node_add(entry, "with", node_new(NODE_MAP, NULL)) : NULL;
    for (size_t i = 0; i < recipe->binding_count; i++) {
        add_number(with, recipe->bindings[i].name, recipe->bindings[i].value);
    }
}

static void write_config(const rb_question *question, const rb_worst_case *answer, const char *data,
                         GString *text) {
    g_autoptr(node) root = node_new(NODE_MAP, NULL);
    g_autofree char *title = g_strdup_printf("The worst function for %s on %s",
                                             question->recipe->method->name, question->class_name);
    g_autofree char *at_horizon = g_strdup_printf("T >= %u", (unsigned)question->horizon);
    add_text(root, "title", title);
    add_number(root, "horizons", (double)question->horizon);
    node *problem = add_entry(root, "problems");
    add_text(problem, "type", rb_interpolant.name);
    add_text(problem, "class", question->class_name);
    add_text(problem, "data", data);
    for (size_t i = 0; i < CLASS_CONSTANTS; i++) {
        double value = G_STRUCT_MEMBER(double, &answer->facts, class_constants[i].in_facts);
        if (value > 0) {
            add_number(problem, class_constants[i].name, value);
        }
    }
    describe_method(add_entry(root, "methods"), question->recipe);
    if (isfinite(answer->upper)) {
        node *claim = add_entry(root, "claims");
        add_text(claim, "name", "worst-case");
        add_text(claim, "where", at_horizon);
        add_text(claim, "metric", question->metric);
        add_number(claim, "at_most", answer->upper);
    }
    document_write(root, text);
}

rb_status worst_case_stage(folder *results, const rb_question *question, const rb_worst_case *answer,
                           rb_error *error) {
    unsigned T = (unsigned)question->horizon;
    g_autofree char *proof = g_strdup_printf("proof-T%u.csv", T);
    g_autofree char *function = g_strdup_printf("function-T%u.csv", T);
    g_autofree char *config = g_strdup_printf("config-T%u.yaml", T);
    g_autoptr(GString) text = g_string_new(NULL);
    if (answer->proof) {
        write_proof(answer, text);
        if (folder_append(results, proof, text, error)) {
            return error->status;
        }
    }
    if (!answer->points) {
        return RB_OK;
    }
    write_function(answer->points, g_string_truncate(text, 0));
    if (folder_append(results, function, text, error)) {
        return error->status;
    }
    write_config(question, answer, function, g_string_truncate(text, 0));
    return folder_append(results, config, text, error);
}
