#include <ratebench/formula.h>

#include <glib.h>
#include <math.h>
#include <muParserDLL.h>
#include <stdint.h>
#include <stdlib.h>

struct rb_calculator {
    GHashTable *variables, *formulas;
};

struct rb_formula {
    muParserHandle_t parser; /* NULL for a plain number */
    const double *plain;     /* the number, or a variable that stands alone; otherwise NULL */
    const char *text;        /* owned by the calculator */
    double number;
    bool is_condition;
    rb_calculator *calculator;
    GPtrArray *names, *variables;
};

static void free_formula(void *pointer) {
    rb_formula *formula = pointer;
    if (formula->parser) {
        mupRelease(formula->parser);
    }
    if (formula->names) {
        g_ptr_array_unref(formula->names);
        g_ptr_array_unref(formula->variables);
    }
    g_free(formula);
}

rb_calculator *rb_calculator_new(void) {
    rb_calculator *calculator = g_new(rb_calculator, 1);
    calculator->variables = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    calculator->formulas = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_formula);
    return calculator;
}

void rb_calculator_free(rb_calculator *calculator) {
    if (calculator) {
        g_hash_table_unref(calculator->formulas);
        g_hash_table_unref(calculator->variables);
        g_free(calculator);
    }
}

double *rb_variable(rb_calculator *calculator, const char *name) {
    double *variable = g_hash_table_lookup(calculator->variables, name);
    if (!variable) {
        variable = g_new(double, 1);
        *variable = NAN;
        g_hash_table_insert(calculator->variables, g_strdup(name), variable);
    }
    return variable;
}

void rb_bind(rb_calculator *calculator, const rb_binding *bindings, size_t count) {
    for (size_t i = 0; i < count; i++) {
        *rb_variable(calculator, bindings[i].name) = bindings[i].value;
    }
}

void rb_unbind(rb_calculator *calculator) {
    GHashTableIter each;
    void *variable = NULL;
    g_hash_table_iter_init(&each, calculator->variables);
    while (g_hash_table_iter_next(&each, NULL, &variable)) {
        *(double *)variable = NAN;
    }
}

static double *meet_variable(const char *name, void *pointer) {
    rb_formula *formula = pointer;
    double *variable = rb_variable(formula->calculator, name);
    g_ptr_array_add(formula->names, g_strdup(name));
    g_ptr_array_add(formula->variables, variable);
    return variable;
}

/* muParser's own min and max drop a NaN, which would let an unknown constant pass for a number. */
static double least(const double *values, int count) {
    double result = INFINITY;
    for (int i = 0; i < count; i++) {
        result = values[i] < result || isnan(values[i]) ? values[i] : result;
    }
    return result;
}

static double greatest(const double *values, int count) {
    double result = -INFINITY;
    for (int i = 0; i < count; i++) {
        result = values[i] > result || isnan(values[i]) ? values[i] : result;
    }
    return result;
}

/* q/(q − 1 + (1 − qh)⁻ⁿ), which as written cancels for small q. At q = 0 it is 1/(nh + 1). */
static double huber_width(double q, double h, double n) {
    return q == 0 ? 1 / (n * h + 1) : q * h >= 1 ? 0 : q / (q + expm1(-n * log1p(-q * h)));
}

/* What muParser accepts but a user cannot mean, or rejects without saying what to write. */
static const char *misuse(const char *text, bool *is_condition) {
    int depth = 0;
    uint64_t compared = 0; /* a bit for each open bracket, innermost lowest */
    for (const char *c = text; *c; c++) {
        bool compares = strchr("<>=!", *c) && (c == text || !strchr("<>=!", c[-1]));
        if (compares && compared & 1) {
            return "comparisons do not chain; write 0 < x && x < 1";
        }
        compared = *c == '('             ? compared << 1
                   : *c == ')'           ? compared >> 1
                   : strchr("&|?:,", *c) ? compared & ~1ULL
                                         : compared | compares;
        depth += (*c == '(') - (*c == ')');
        *is_condition = depth == 0 && (compares || *c == '?') ? compares : *is_condition;
        if (*c == ',' && depth == 0) {
            return "a comma only parts a function's arguments; write decimals with a point";
        }
        if (*c == '=' && c[1] != '=' && (c == text || !strchr("<>=!", c[-1]))) {
            return "'=' would assign; write the right side alone, or '==' to compare";
        }
        if (*c == '*' && c[1] == '*') {
            return "write a power with '^'";
        }
        if (*c & 0x80) {
            return "formulas are ASCII: write beta, mu, sqrt(T) and R^2";
        }
    }
    return NULL;
}

static const char *parse(rb_formula *formula, const char *text) {
    formula->names = g_ptr_array_new_with_free_func(g_free);
    formula->variables = g_ptr_array_new();
    muParserHandle_t parser = formula->parser = mupCreate(muBASETYPE_FLOAT);
    mupDefineConst(parser, "pi", G_PI);
    mupDefineFun2(parser, "pow", pow, 1);
    mupDefineFun2(parser, "mod", fmod, 1);
    mupDefineFun3(parser, "huber_width", huber_width, 1);
    mupDefineFun1(parser, "floor", floor, 1);
    mupDefineFun1(parser, "ceil", ceil, 1);
    mupDefineMultFun(parser, "min", least, 1);
    mupDefineMultFun(parser, "max", greatest, 1);
    mupSetVarFactory(parser, meet_variable, formula);
    mupSetExpr(parser, text);
    mupEval(parser);
    g_ptr_array_add(formula->names, NULL);
    return mupError(parser) ? mupGetErrorMsg(parser) : NULL;
}

const rb_formula *rb_compile(rb_calculator *calculator, const char *text, rb_error *error) {
    rb_formula *formula = g_hash_table_lookup(calculator->formulas, text);
    if (formula) {
        return formula;
    }
    char *end = NULL;
    formula = g_new0(rb_formula, 1);
    formula->calculator = calculator;
    formula->number = g_ascii_strtod(text, &end);
    if (end == text || *end || !isfinite(formula->number)) {
        const char *fault = misuse(text, &formula->is_condition);
        /* muParser keeps its messages in one buffer for all handles. */
#pragma omp critical(rb_parse)
        if (fault || (fault = parse(formula, text))) {
            rb_fail(error, RB_BAD_INPUT, "cannot read the formula '%.200s': %s", text, fault);
        }
        if (fault) {
            free_formula(formula);
            return NULL;
        }
    }
    bool is_name =
        formula->parser && formula->variables->len == 1 && g_str_equal(formula->names->pdata[0], text);
    formula->plain = is_name ? formula->variables->pdata[0] : formula->parser ? NULL : &formula->number;
    char *kept = g_strdup(text);
    formula->text = kept;
    g_hash_table_insert(calculator->formulas, kept, formula);
    return formula;
}

double rb_evaluate(const rb_formula *formula) {
    return formula->plain ? *formula->plain : mupEval(formula->parser);
}

const char *const *rb_formula_names(const rb_formula *formula) {
    static const char *const none[] = {NULL};
    return formula->names ? (const char *const *)formula->names->pdata : none;
}

double *const *rb_formula_variables(const rb_formula *formula) {
    return formula->variables ? (double *const *)formula->variables->pdata : NULL;
}

bool rb_formula_uses(const rb_formula *formula, const char *name) {
    return g_strv_contains(rb_formula_names(formula), name);
}

/* The end of the number, name or sign at `text`. */
static const char *token_end(const char *text) {
    char *end = (char *)text + strspn(text, "_" G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS);
    if (g_ascii_isdigit(*text) || *text == '.') {
        g_ascii_strtod(text, &end);
    }
    return MAX(end, text + 1);
}

bool rb_formula_has_factor(const rb_formula *formula, const char *name) {
    size_t length = strlen(name), uses = 0;
    int depth = 0;
    bool is_factor = false;
    char before = '*';
    for (const char *at = formula->text, *end = NULL; *(at += strspn(at, " ")); before = *at, at = end) {
        end = token_end(at);
        depth += (*at == '(') - (*at == ')');
        if (depth == 0 && !g_ascii_isalnum(*at) && !strchr("_.*/^)", *at)) {
            return false;
        }
        if ((size_t)(end - at) == length && strncmp(at, name, length) == 0) {
            uses++;
            is_factor = depth == 0 && before == '*' && strchr("*/", end[strspn(end, " ")]); /* or the end */
        }
    }
    return is_factor && uses == 1;
}

const char *rb_formula_missing(const rb_formula *formula) {
    const char *const *names = rb_formula_names(formula);
    for (size_t i = 0; names[i]; i++) {
        if (isnan(*rb_formula_variables(formula)[i])) {
            return names[i];
        }
    }
    return NULL;
}

bool rb_formula_is_condition(const rb_formula *formula) {
    return formula->is_condition;
}
