#include "traces/claims.h"

#include <math.h>

#include "results/csv.h"
#include "results/rates.h"

/* A variable that is read from each row. */
typedef struct column_variable {
    double *variable;
    size_t column;
} column_variable;

static bool is_listed(GPtrArray *names, const char *name) {
    return g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL);
}

static rb_status define(claim_set *set, const char *pair, rb_error *error) {
    const char *text = strchr(pair, '=') + 1;
    char *name = g_strstrip(g_strndup(pair, text - 1 - pair));
    bool defined = g_str_equal(name, "T") || is_listed(set->constants, name);
    g_ptr_array_add(set->constants, name);
    const rb_formula *formula = rb_compile(set->calculator, text, error);
    if (!formula) {
        return rb_fail_in(error, "--let %s", name);
    }
    double value = rb_evaluate(formula);
    if (defined || !isfinite(value) || rb_formula_missing(formula)) {
        return rb_fail(error, RB_BAD_INPUT, "--let %s: %s", pair,
                       defined ? "that name already has a value"
                               : "the value must be a finite number, or a formula of earlier --let names");
    }
    *rb_variable(set->calculator, name) = value;
    return RB_OK;
}

rb_status claims_compile(claim_set *set, const request *asked, rb_error *error) {
    *set = (claim_set){rb_calculator_new(), g_ptr_array_new_with_free_func(g_free), g_ptr_array_new(),
                       g_new0(trace_claim, asked->at_most->len + 1)};
    for (size_t i = 0; i < asked->lets->len; i++) {
        if (define(set, asked->lets->pdata[i], error)) {
            return error->status;
        }
    }
    for (size_t i = 0; i < asked->at_most->len; i++) {
        const char *text = asked->at_most->pdata[i];
        const rb_formula *formula = rb_compile(set->calculator, text, error);
        if (!formula) {
            return rb_fail_in(error, "--at-most");
        }
        set->claims[set->count++] = (trace_claim){g_strconcat("gap <= ", text, NULL), formula};
        for (const char *const *name = rb_formula_names(formula); *name; name++) {
            if (!g_str_equal(*name, "T") && !is_listed(set->constants, *name)) {
                g_ptr_array_add(set->columns, (char *)*name);
            }
        }
    }
    char slope[NUMBER_TEXT];
    if (!isnan(asked->slope_at_most)) {
        set->claims[set->count++].name =
            g_strconcat("slope <= ", short_number(asked->slope_at_most, slope), NULL);
    }
    return RB_OK;
}

static rb_status refuse_name(const claim_set *set, const frame *data, const char *name, rb_error *error) {
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    g_ptr_array_add(known, "T");
    g_ptr_array_add(known, "gap0");
    g_ptr_array_extend(known, set->constants, NULL, NULL);
    for (size_t column = 0; column < data->width; column++) {
        g_ptr_array_add(known, (char *)data->columns[column].name);
    }
    g_ptr_array_add(known, NULL);
    rb_fail_unknown(error, "name", name, (const char *const *)known->pdata);
    return rb_fail(error, RB_BAD_INPUT, "%s: --at-most: %s; to give it a value, add --let %s=VALUE",
                   data->path, error->message, name);
}

/* A name is T, a constant, a column, or else `t` (which is T) or `gap0`. Sets *steps for `t`. */
static rb_status bind_names(const claim_set *set, const trace *curve, GArray *bound, double **steps,
                            rb_error *error) {
    const frame *data = curve->data;
    for (size_t i = 0; i < set->columns->len; i++) {
        const char *name = set->columns->pdata[i];
        long column = table_find(data->source, name);
        column_variable found = {rb_variable(set->calculator, name), (size_t)column};
        if (column >= 0) {
            g_array_append_val(bound, found);
            if (frame_need_numbers(data, found.column, error)) {
                return error->status;
            }
        } else if (g_str_equal(name, "t")) {
            *steps = found.variable;
        } else if (!g_str_equal(name, "gap0")) {
            return refuse_name(set, data, name, error);
        } else if (isnan(*found.variable = curve->gap0)) {
            return rb_fail(error, RB_BAD_INPUT, "%s: %s has no value at T = 0 for gap0; add --let gap0=VALUE",
                           data->path, curve->method);
        }
    }
    return RB_OK;
}

static bool is_judged(double T, const request *asked) {
    return isnan(asked->min_T) ? T > 0 : T >= asked->min_T;
}

/* NaN, or a value below f*, which no correct run gives where f* is right. */
static bool is_impossible(const trace *curve, const point *at) {
    return !isfinite(trace_gap(curve, at)) || trace_is_below_optimum(curve, at);
}

/* An impossible value overrules a milder verdict, and the same one at a later step. */
static void judge_values(const trace *curve, const request *asked, finding *found) {
    for (const point *at = curve->points; at < curve->points + curve->count; at++) {
        double gap = trace_gap(curve, at);
        rb_verdict verdict = isfinite(gap) ? RB_INCONCLUSIVE : RB_VIOLATED;
        check_result *result = &found->result;
        if (!is_judged(at->T, asked) || !is_impossible(curve, at) || verdict < result->verdict ||
            (verdict == result->verdict && found->failed_at <= at->T)) {
            continue;
        }
        g_autofree char *cause = isfinite(gap) ? g_strdup_printf("%.3g below f*, so f* is wrong", -gap)
                                               : g_strdup(isnan(gap) ? "NaN" : "infinite");
        g_snprintf(result->reason, sizeof result->reason,
                   "fails first at T = %.15g (line %zu), where y is %s", at->T,
                   frame_line(curve->data, at->row), cause);
        result->verdict = verdict;
        found->failed_at = at->T;
    }
}

static void compare(rb_tally *tally, const trace *curve, const point *at, double bound) {
    double gap = trace_gap(curve, at), blur = trace_blur(curve, at);
    bool under_floor = fabs(gap) <= curve->floor && fabs(bound) <= 2 * curve->floor;
    if (!is_impossible(curve, at)) {
        rb_tally_add(tally, &(rb_comparison){at->T, gap, bound, blur, blur,
                                             under_floor ? 2 * curve->floor : curve->rounding});
    }
}

static void conclude(const rb_tally *tally, finding *found) {
    found->result = check_result_of(tally, "the gap", "the bound");
    found->failed_at = tally->verdict > RB_HOLDS ? tally->first.T : NAN;
    if (tally->verdict == RB_INCONCLUSIVE && !isnan(tally->first.large)) {
        g_strlcat(found->result.reason, "; y or f* is written with too few digits to tell",
                  sizeof found->result.reason);
    }
}

static rb_status judge_bound(const claim_set *set, const rb_formula *formula, const request *asked,
                             const trace *curve, finding *found, rb_error *error) {
    g_autoptr(GArray) variables = g_array_new(FALSE, FALSE, sizeof(column_variable));
    double *T = rb_variable(set->calculator, "T"), *t = T;
    found->bound = rb_allocate(curve->steps, sizeof(double), error);
    if (!found->bound || bind_names(set, curve, variables, &t, error)) {
        return error->status;
    }
    rb_tally tally = {0};
    size_t step = 0;
    for (const point *at = curve->points; at < curve->points + curve->count; at++) {
        *T = *t = at->T;
        for (size_t i = 0; i < variables->len; i++) {
            column_variable *read = &g_array_index(variables, column_variable, i);
            *read->variable = frame_number(curve->data, at->row, read->column);
        }
        step += curve->T[step] < at->T;
        found->bound[step] = NAN;
        if (is_judged(at->T, asked)) {
            found->bound[step] = rb_formula_missing(formula) ? NAN : rb_evaluate(formula);
            compare(&tally, curve, at, found->bound[step]);
        }
    }
    conclude(&tally, found);
    return RB_OK;
}

static void judge_slope(const request *asked, const trace *curve, finding *found) {
    const rb_rate *rate = &curve->rate;
    g_autofree char *words = describe_rate(rate);
    *found = (finding){{rb_judge_slope(rate, -INFINITY, asked->slope_at_most), NAN, NAN, NAN}, NAN};
    g_strlcpy(found->result.reason, words, sizeof found->result.reason);
    for (size_t i = 0; i < curve->steps; i++) {
        found->result.points += curve->T[i] >= rate->from && curve->T[i] <= rate->to;
    }
}

rb_status claims_judge(claim_set *set, const request *asked, const GPtrArray *traces, rb_error *error) {
    set->curves = traces->len;
    for (trace_claim *claim = set->claims; claim < set->claims + set->count; claim++) {
        claim->findings = g_new0(finding, traces->len);
        claim->summary = (check_summary){claim->name, claim->name};
        for (size_t i = 0; i < traces->len; i++) {
            const trace *curve = traces->pdata[i];
            finding *found = &claim->findings[i];
            if (!claim->formula) {
                judge_slope(asked, curve, found);
            } else if (judge_bound(set, claim->formula, asked, curve, found, error)) {
                return error->status;
            }
            judge_values(curve, asked, found);
            g_autofree char *place = g_strdup_printf("%s in %s", curve->method, curve->problem);
            summary_add(&claim->summary, &found->result, place);
        }
    }
    return RB_OK;
}

void claim_set_clear(claim_set *set) {
    for (size_t k = 0; k < set->count; k++) {
        trace_claim *claim = &set->claims[k];
        for (size_t i = 0; claim->findings && i < set->curves; i++) {
            free(claim->findings[i].bound);
        }
        g_free(claim->findings);
        g_free(claim->name);
    }
    g_free(set->claims);
    g_clear_pointer(&set->constants, g_ptr_array_unref);
    g_clear_pointer(&set->columns, g_ptr_array_unref);
    g_clear_pointer(&set->calculator, rb_calculator_free);
}
