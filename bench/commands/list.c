/* ratebench list */
#include <ratebench/bound.h>
#include <ratebench/property.h>

#include "commands/commands.h"
#include "config/registry.h"
#include "results/csv.h"
#include "results/terminal.h"

/* One topic's rows, kept both ways until the caller chooses. */
typedef struct listing {
    sheet *aligned;
    GString *csv;
    const registry *known;
} listing;

static void add_row(listing *out, const char *const *cells, size_t count) {
    for (size_t i = 0; i < count; i++) {
        sheet_add(out->aligned, "%s", cells[i] ? cells[i] : "");
        csv_text(out->csv, cells[i]);
    }
    csv_end(out->csv);
}

#define ADD_ROW(out, ...)                                                                                    \
    add_row(out, (const char *const[]){__VA_ARGS__},                                                         \
            sizeof((const char *const[]){__VA_ARGS__}) / sizeof(char *))

static void add_key(listing *out, const char *name, const char *fallback, const char *summary,
                    const char *const *words) {
    g_autofree char *choices = words ? g_strjoinv(", ", (char **)words) : NULL;
    g_autofree char *meaning = g_strconcat(summary ? summary : "", choices ? ": " : NULL, choices, NULL);
    ADD_ROW(out, NULL, name, meaning, fallback);
}

static void add_type(listing *out, const char *name, const char *summary, const rb_parameter *parameters) {
    ADD_ROW(out, name, NULL, summary, NULL);
    for (size_t i = 0; i < RB_PARAMETERS && parameters[i].name; i++) {
        add_key(out, parameters[i].name, parameters[i].fallback, parameters[i].summary, parameters[i].words);
    }
}

static void list_problems(listing *out) {
    for (const rb_problem_type *const *type = registry_problems(out->known); *type; type++) {
        add_type(out, (*type)->name, (*type)->summary, (*type)->parameters);
        if ((*type)->flags & RB_READS_DATA) {
            add_key(out, "data", NULL, "a LIBSVM or CSV file, relative to the config", NULL);
        }
        if ((*type)->flags & RB_HAS_PARTS) {
            add_key(out, "of", NULL, "the problems that it is made of", NULL);
        }
    }
}

static void list_classes(listing *out) {
    for (const rb_class *const *class = rb_classes; *class; class ++) {
        g_autoptr(GString) members = g_string_new("suite:");
        for (const struct rb_member *member = (*class)->suite; member->name; member++) {
            g_string_append_printf(members, " %s", member->name);
        }
        add_type(out, (*class)->name, (*class)->summary, (*class)->parameters);
        ADD_ROW(out, NULL, NULL, members->str, NULL);
    }
}

static void list_constraints(listing *out) {
    for (const rb_constraint_type *const *type = rb_constraint_types; *type; type++) {
        add_type(out, (*type)->name, (*type)->summary, (*type)->parameters);
    }
}

static void list_methods(listing *out) {
    for (const rb_method *const *method = registry_methods(out->known); *method; method++) {
        ADD_ROW(out, (*method)->name, NULL, (*method)->summary, NULL);
        for (const rb_setting *each = (*method)->settings; each < (*method)->settings + RB_SETTINGS; each++) {
            if (each->name) {
                add_key(out, each->name, each->fallback, each->summary, each->words);
            }
        }
    }
}

static void list_metrics(listing *out) {
    for (rb_measure measure = RB_F; measure < RB_MEASURES; measure++) {
        ADD_ROW(out, rb_measures[measure].name, rb_measures[measure].summary);
    }
}

static void list_bounds(listing *out) {
    for (const rb_bound *bound = rb_bounds; bound->id; bound++) {
        g_autofree char *statement = rb_bound_statement(bound), *assumptions = rb_bound_assumptions(bound);
        ADD_ROW(out, bound->id, bound->method, assumptions, statement, bound->source);
    }
    for (size_t i = 0; rb_bound_terms[i][0]; i++) {
        g_autofree char *meaning = g_strconcat(rb_bound_terms[i][0], " is ", rb_bound_terms[i][1], NULL);
        ADD_ROW(out, NULL, NULL, NULL, meaning, NULL);
    }
}

static void list_properties(listing *out) {
    for (const rb_property *property = rb_properties; property->name; property++) {
        ADD_ROW(out, property->name, property->statement);
    }
}

static const struct {
    const char *name, *header;
    void (*fill)(listing *out);
} topics[] = {
    {"problems", "type,key,meaning,default", list_problems},
    {"classes", "class,key,meaning,default", list_classes},
    {"constraints", "type,key,meaning,default", list_constraints},
    {"methods", "type,key,meaning,default", list_methods},
    {"metrics", "metric,meaning", list_metrics},
    {"bounds", "bound,method,assumes,statement,source", list_bounds},
    {"properties", "property,statement", list_properties},
};

static int print_topic(const char *name, const registry *known, bool as_csv, rb_error *error) {
    const char *names[G_N_ELEMENTS(topics) + 1] = {NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(topics); i++) {
        names[i] = topics[i].name;
        if (g_ascii_strcasecmp(name, names[i]) == 0) {
            g_autoptr(sheet) aligned = sheet_new(topics[i].header);
            g_autoptr(GString) csv = g_string_append_c(g_string_new(topics[i].header), '\n');
            topics[i].fill(&(listing){aligned, csv, known});
            as_csv ? (void)fputs(csv->str, stdout) : sheet_print(aligned);
            return 0;
        }
    }
    return rb_fail_unknown(error, "topic", name, names);
}

static int list(int argc, char **argv, rb_error *error) {
    g_autoptr(GPtrArray) plugins = g_ptr_array_new();
    const char *as_csv = NULL, *topic = NULL;
    if (command_read_short(argc, argv, (struct option){"csv", no_argument, NULL, 'c'}, &as_csv, plugins,
                           &topic, error)) {
        return error->status;
    }
    g_autoptr(registry) known = registry_new((const char *const *)plugins->pdata, error);
    return known ? print_topic(topic, known, as_csv, error) : (int)error->status;
}

const command list_command = {
    "list",
    "List the problems, classes, constraints, methods, metrics, bounds or properties",
    "usage: ratebench list problems|classes|constraints|methods|metrics|bounds|properties [options]\n\n"
    "  --csv              print the table as CSV\n"
    "  --plugin FILE.so   add methods and problems\n",
    list,
};
