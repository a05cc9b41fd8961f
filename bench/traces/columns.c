#include "traces/columns.h"

#include <math.h>

/* In lower case, with only letters, digits and '*', and each between spaces. */
static const char *const names_of_role[] = {
    [ROLE_STEP] = " step steps iteration iterations iter iters it niter nit k t n epoch epochs round stopval "
                  "globalstep trainerglobalstep ",
    [ROLE_CLOCK] = " time walltime timestamp runtime elapsed elapsedtime seconds cputime ",
    [ROLE_SOLVER] =
        " solver solvername method methodname algorithm algo optimizer optimiser name run runname "
        "runid label tag model variant experiment ",
    [ROLE_REPETITION] = " idxrep rep repetition repeat replicate seed trial ",
    [ROLE_OPTIMUM] = " fstar f* fopt fmin optimum optimal optimalvalue ",
    [ROLE_GAP] = " gap suboptimality subopt error err residual regret dist2 distance gradnorm grad2 "};

column_role role_of(const frame *data, size_t column) {
    const char *name = data->columns[column].name;
    if (!table_is_named(data->source, column) || g_str_has_prefix(name, "Unnamed: ")) {
        return ROLE_UNNAMED;
    }
    if (g_str_has_suffix(name, "__MIN") || g_str_has_suffix(name, "__MAX")) {
        return ROLE_BAND;
    }
    g_autoptr(GString) plain = g_string_new(" ");
    for (; *name; name++) {
        if (g_ascii_isalnum(*name) || *name == '*') {
            g_string_append_c(plain, g_ascii_tolower(*name));
        }
    }
    g_string_append_c(plain, ' ');
    for (column_role role = ROLE_STEP; role <= ROLE_GAP; role++) {
        if (strstr(names_of_role[role], plain->str)) {
            return role;
        }
    }
    return ROLE_OTHER;
}

char *column_list(const frame *data, const bool *marked) {
    GString *list = g_string_new(NULL);
    for (size_t column = 0; column < data->width; column++) {
        if (marked[column]) {
            g_string_append_printf(list, "%s'%s'", list->len ? ", " : "", data->columns[column].name);
        }
    }
    return g_string_free(list, FALSE);
}

static bool varies(const frame *data, size_t column) {
    double first = NAN;
    for (size_t row = 0; row < data->rows; row++) {
        double value = frame_number(data, row, column);
        if (!isnan(first) && !isnan(value) && value != first) {
            return true;
        }
        first = isnan(first) ? value : first;
    }
    return false;
}

static bool counts_steps(const frame *data, size_t column) {
    for (size_t row = 0; row < data->rows; row++) {
        double value = frame_number(data, row, column);
        if (!isnan(value) && value != trunc(value)) {
            return false;
        }
    }
    return true;
}

static bool named_as_step(const frame *data, size_t column) {
    return role_of(data, column) == ROLE_STEP;
}

static bool may_be_value(const frame *data, size_t column) {
    column_role role = role_of(data, column);
    bool row_names = column == 0 && counts_steps(data, column);
    return role == ROLE_OTHER || role == ROLE_GAP || (role == ROLE_UNNAMED && !row_names);
}

typedef bool column_test(const frame *data, size_t column);

/* Keeps the marked columns that pass the test, unless none does. Says whether any did. */
static bool prefer(const frame *data, bool *marked, column_test *test) {
    g_autofree bool *passed = g_new0(bool, data->width);
    bool any = false;
    for (size_t column = 0; column < data->width; column++) {
        passed[column] = marked[column] && test(data, column);
        any |= passed[column];
    }
    if (any) {
        memcpy(marked, passed, data->width * sizeof *marked);
    }
    return any;
}

/* The free columns that hold more numbers than text. The caller frees the marks. */
static bool *numeric_columns(const frame *data, const bool *taken) {
    bool *marked = g_new0(bool, data->width);
    for (size_t column = 0; column < data->width; column++) {
        marked[column] = !taken[column] && data->columns[column].numbers > data->columns[column].texts;
    }
    return marked;
}

static rb_status the_only(const frame *data, const bool *marked, bool convincing, const char *option,
                          size_t *chosen, rb_error *error) {
    size_t count = 0;
    for (size_t column = 0; column < data->width; column++) {
        *chosen = marked[column] ? column : *chosen;
        count += marked[column];
    }
    if (count == 0) {
        return rb_fail(
            error, RB_BAD_INPUT,
            "%s: no column of numbers is left for %s; a trace needs one of steps and one of values. "
            "If it has them, give --separator or --decimal",
            data->path, option);
    }
    if (count > 1 || !convincing) {
        g_autofree char *list = column_list(data, marked);
        return rb_fail(error, RB_BAD_INPUT,
                       "%s: it is ambiguous which column is meant; give %s with one of %s", data->path,
                       option, list);
    }
    return RB_OK;
}

rb_status guess_x(const frame *data, const bool *taken, size_t *x, rb_error *error) {
    g_autofree bool *marked = numeric_columns(data, taken);
    prefer(data, marked, varies);
    bool named = prefer(data, marked, named_as_step), whole = prefer(data, marked, counts_steps);
    return the_only(data, marked, named || whole, "--x", x, error);
}

rb_status guess_y(const frame *data, const bool *taken, size_t *y, rb_error *error) {
    g_autofree bool *marked = numeric_columns(data, taken);
    bool plausible = prefer(data, marked, may_be_value);
    prefer(data, marked, varies);
    return the_only(data, marked, plausible, "--y", y, error);
}
