#include "run/settings.h"

#include <glib.h>
#include <math.h>

const char *rb_named_step(const char *text) {
    static const char *const steps[][2] = {
        {"constant", "R/(G*sqrt(T))"},
        {"best", "R/(G*sqrt(T + 1))"},
        {"anytime", "R/(G*sqrt(t + 1))"},
        {"linear-decay", "R*(T - t)/(G*(T + 1)^1.5)"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) {
        if (g_ascii_strcasecmp(text, steps[i][0]) == 0) {
            return steps[i][1];
        }
    }
    return text;
}

const char *rb_setting_word(const rb_recipe *recipe, size_t setting) {
    const rb_schedule *given = &recipe->settings[setting];
    const char *const *word = recipe->method->settings[setting].words;
    for (; word && *word && given->count == 1; word++) {
        if (g_ascii_strcasecmp(*word, given->formulas[0]) == 0) {
            return *word;
        }
    }
    return NULL;
}

size_t rb_setting_period(const rb_recipe *recipe, size_t setting) {
    if (recipe->settings[setting].count) {
        return rb_setting_word(recipe, setting) ? 0 : recipe->settings[setting].count;
    }
    return recipe->method->settings[setting].fallback ? 1 : 0;
}

const rb_formula *rb_setting_formula(const rb_recipe *recipe, size_t setting, size_t turn,
                                     rb_calculator *calculator, rb_error *error) {
    if (recipe->settings[setting].count) {
        const char *text = recipe->settings[setting].formulas[turn];
        return rb_compile(calculator, setting == RB_STEP ? rb_named_step(text) : text, error);
    }
    g_auto(GStrv) choices = g_strsplit(recipe->method->settings[setting].fallback, ";", -1);
    const rb_formula *formula = NULL;
    for (char **choice = choices; *choice; choice++) {
        formula = rb_compile(calculator, g_strstrip(*choice), error);
        if (!formula || !rb_formula_missing(formula)) {
            break;
        }
    }
    return formula;
}

const char *rb_range_missed(rb_kind kind, double value) {
    bool whole = kind >= RB_COUNT && value == floor(value) && value < 0x1p53;
    switch (kind) {
    case RB_POSITIVE:
        return isfinite(value) && value > 0 ? NULL : "a positive number";
    case RB_NON_NEGATIVE:
        return isfinite(value) && value >= 0 ? NULL : "a number of at least 0";
    case RB_COUNT:
        return whole && value >= 1 ? NULL : "a whole number of at least 1";
    case RB_INDEX:
        return whole && value >= 0 ? NULL : "a whole number of at least 0";
    default:
        return isfinite(value) ? NULL : "a finite number";
    }
}

rb_status rb_setting_check(const rb_setting *setting, double value, double t, double horizon,
                           rb_error *error) {
    const char *range = rb_range_missed(setting->kind, value);
    if (!range) {
        return RB_OK;
    }
    return rb_fail(error, RB_BAD_INPUT, "the %s is %g at t = %.0f with T = %.0f, but must be %s%s",
                   setting->name, isnan(value) ? NAN : value, t, horizon, range,
                   t == 0 && isinf(value) ? "; t counts from 0, so write t + 1 where you divide by t" : "");
}

typedef struct turn {
    double value;
    const rb_formula *formula; /* NULL where it does not depend on t */
    double *inputs;            /* the values of its variables in this lane */
    size_t input_count;
    double scale; /* the swept factors, which are 1 among the inputs */
    bool like_last_lane;
} turn;

struct rb_dial {
    const rb_setting *setting;
    size_t lanes, period;
    double horizon, *t;
    bool constant;
    turn turns[]; /* by turn, then lane */
};

static bool is_swept(const rb_recipe *recipe, const char *name) {
    size_t i = 0;
    while (i < recipe->binding_count && !g_str_equal(recipe->bindings[i].name, name)) {
        i++;
    }
    return i < recipe->binding_count;
}

/* Lanes that differ only in factors, as in c/sqrt(t + 1), share one evaluation. A count must stay exact. */
static void hold_inputs(turn *held, const rb_recipe *recipe, rb_kind kind, const rb_formula *formula,
                        const turn *last_lane) {
    const char *const *names = rb_formula_names(formula);
    held->formula = formula;
    held->input_count = g_strv_length((char **)names);
    held->inputs = g_new(double, held->input_count);
    for (size_t i = 0; i < held->input_count; i++) {
        double value = *rb_formula_variables(formula)[i];
        bool is_factor =
            kind < RB_COUNT && is_swept(recipe, names[i]) && rb_formula_has_factor(formula, names[i]);
        held->inputs[i] = is_factor ? 1 : value;
        held->scale *= is_factor ? value : 1;
    }
    held->like_last_lane = last_lane && last_lane->formula == formula &&
                           memcmp(last_lane->inputs, held->inputs, held->input_count * sizeof(double)) == 0;
}

rb_dial *rb_dial_new(const rb_recipe *recipes, size_t lanes, size_t setting, const rb_facts *facts,
                     uint64_t horizon, rb_calculator *calculator, rb_error *error) {
    size_t period = rb_setting_period(recipes, setting);
    rb_dial *dial = g_malloc0(sizeof *dial + period * lanes * sizeof(turn));
    *dial = (rb_dial){&recipes->method->settings[setting], lanes,      period, horizon,
                      rb_variable(calculator, "t"),        period == 1};
    for (size_t k = 0; k < lanes; k++) {
        rb_recipe_bind(&recipes[k], facts, horizon, calculator);
        for (size_t i = 0; i < period; i++) {
            turn *held = &dial->turns[i * lanes + k];
            size_t own = i % MAX(recipes[k].settings[setting].count, 1);
            const rb_formula *formula = rb_setting_formula(&recipes[k], setting, own, calculator, error);
            if (!formula) {
                rb_dial_free(dial);
                return NULL;
            }
            *held = (turn){rb_evaluate(formula), .scale = 1};
            if (rb_formula_uses(formula, "t")) {
                hold_inputs(held, &recipes[k], dial->setting->kind, formula, k ? held - 1 : NULL);
                dial->constant = false;
            }
        }
    }
    return dial;
}

void rb_dial_free(rb_dial *dial) {
    for (size_t i = 0; dial && i < dial->period * dial->lanes; i++) {
        g_free(dial->turns[i].inputs);
    }
    g_free(dial);
}

bool rb_dial_is_constant(const rb_dial *dial) {
    return dial->constant;
}

rb_status rb_dial_read(const rb_dial *dial, uint64_t t, const rb_lanes *origin, rb_lanes *values,
                       rb_error *error) {
    uint64_t last = 0;
    double shape = NAN;
    for (size_t k = 0; k < dial->lanes; k++) {
        uint64_t now = t - (origin ? (uint64_t)(*origin)[k] : 0);
        const turn *held = &dial->turns[(dial->period > 1 ? now % dial->period : 0) * dial->lanes + k];
        if (!held->formula) {
            shape = held->value;
        } else if (!held->like_last_lane || now != last) {
            double *const *variables = rb_formula_variables(held->formula);
            for (size_t i = 0; i < held->input_count; i++) {
                *variables[i] = held->inputs[i];
            }
            *dial->t = now;
            shape = rb_evaluate(held->formula);
        }
        double value = held->scale * shape;
        if (rb_setting_check(dial->setting, value, now, dial->horizon, error)) {
            return error->status;
        }
        (*values)[k] = value;
        last = now;
    }
    return RB_OK;
}
