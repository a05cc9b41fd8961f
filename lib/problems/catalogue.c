#include <ratebench/catalogue.h>

#include <glib.h>

#include <ratebench/property.h>

#include "base/random.h"
#include "problems/analytic.h"
#include "problems/member.h"
#include "problems/placement.h"
#include "problems/travel.h"

static bool depends_on_seed(const rb_spec *spec) {
    for (size_t i = 0; i < spec->arguments.count; i++) {
        if (spec->arguments.items[i].array) {
            return false;
        }
    }
    return (spec->type->flags & RB_RANDOM) && !spec->data;
}

/* Whether a formula of the description, or of a part, reads the variable. */
static bool uses(const rb_spec *spec, const char *variable, rb_calculator *calculator) {
    bool used = rb_arguments_use(spec->type->parameters, spec->arguments, variable, calculator);
    if (spec->constraint) {
        used |=
            rb_arguments_use(spec->constraint->parameters, spec->constraint_arguments, variable, calculator);
    }
    if (spec->member_of) {
        used |= rb_arguments_use(spec->member_of->parameters, spec->class_arguments, variable, calculator);
    }
    for (size_t i = 0; i < spec->part_count; i++) {
        used |= uses(&spec->parts[i], variable, calculator);
    }
    return used;
}

unsigned rb_spec_dependence(const rb_spec *spec, rb_calculator *calculator) {
    unsigned dependence = depends_on_seed(spec) ? RB_ON_SEED : 0;
    if ((spec->type->flags & RB_FITS_METHOD) || uses(spec, "S", calculator)) {
        dependence |= RB_ON_HORIZON | RB_ON_METHOD;
    } else if (uses(spec, "T", calculator)) {
        dependence |= RB_ON_HORIZON;
    }
    for (size_t i = 0; i < spec->part_count; i++) {
        dependence |= rb_spec_dependence(&spec->parts[i], calculator);
    }
    return dependence;
}

static rb_status check_ingredients(const rb_spec *spec, rb_error *error) {
    const rb_problem_type *type = spec->type;
    if (spec->data && !(type->flags & RB_READS_DATA)) {
        return rb_fail(error, RB_BAD_INPUT, "%s reads no data; leave 'data' out", type->name);
    }
    if (spec->part_count && !(type->flags & RB_HAS_PARTS)) {
        return rb_fail(error, RB_BAD_INPUT, "%s is not made of other problems; leave 'of' out", type->name);
    }
    if (!spec->part_count && (type->flags & RB_HAS_PARTS)) {
        return rb_fail(error, RB_BAD_INPUT, "%s is made of other problems; list them under 'of'", type->name);
    }
    return RB_OK;
}

static rb_scope scope_of(const rb_context *context) {
    return (rb_scope){context->calculator, context->bindings, context->binding_count};
}

/* The context with further bindings, which hide those of the same name. `storage` keeps them all. */
static rb_context extended(const rb_context *context, const rb_binding *more, size_t count, GArray *storage) {
    g_array_append_vals(storage, context->bindings, context->binding_count);
    g_array_append_vals(storage, more, count);
    rb_context wider = *context;
    wider.bindings = (const rb_binding *)storage->data;
    wider.binding_count = storage->len;
    return wider;
}

static rb_problem *assemble(const rb_spec *spec, const rb_context *context, rb_error *error);

static rb_status build_parts(const rb_spec *spec, const rb_context *context, rb_problem **parts,
                             rb_error *error) {
    const uint64_t stride = 7368787; /* keeps equal random parts apart, within a seed and between seeds */
    for (size_t i = 0; i < spec->part_count; i++) {
        rb_context own = *context;
        own.seed = i ? (context->seed + i * stride) % RB_LARGEST_SEED : context->seed;
        if (!(parts[i] = assemble(&spec->parts[i], &own, error)) || rb_problem_certify(parts[i], error) ||
            ((spec->parts[i].type->flags & RB_UNVERIFIED) && rb_problem_verify(parts[i], error))) {
            return rb_fail_in(error, "part %zu (%s)", i + 1, spec->parts[i].type->name);
        }
    }
    return RB_OK;
}

/* The function that the type describes, at its start. */
static rb_problem *build_type(const rb_spec *spec, const rb_context *context, rb_error *error) {
    rb_scope scope = scope_of(context);
    rb_values values;
    if (check_ingredients(spec, error) ||
        rb_values_read(&values, spec->type->parameters, spec->arguments, &scope, error)) {
        return NULL;
    }
    g_autofree rb_problem **parts = g_new0(rb_problem *, spec->part_count + 1);
    rb_request request = {.type = spec->type,
                          .values = &values,
                          .data = spec->data,
                          .seed = depends_on_seed(spec) ? context->seed : 0,
                          .parts = parts,
                          .part_count = spec->part_count,
                          .horizon = context->horizon,
                          .recipe = context->recipe,
                          .calculator = context->calculator};
    rb_problem *problem =
        build_parts(spec, context, parts, error) ? NULL : spec->type->build(&request, error);
    for (size_t i = 0; i < spec->part_count; i++) {
        rb_problem_free(parts[i]);
    }
    if (!problem || rb_apply_start(problem, spec, &values, error)) {
        return rb_abandon(problem);
    }
    problem->facts.d = (double)problem->dimension;
    return problem;
}

static rb_problem *build_member(const rb_spec *spec, const rb_context *context, rb_error *error) {
    const rb_parameter *parameters = spec->member_of->parameters;
    rb_scope scope = scope_of(context);
    rb_values constants;
    if (rb_values_read(&constants, parameters, spec->class_arguments, &scope, error) ||
        rb_check_class_constants(&constants, error)) {
        return NULL;
    }
    rb_binding bindings[RB_PARAMETERS];
    size_t count = 0;
    for (; count < RB_PARAMETERS && parameters[count].name; count++) {
        bindings[count] = (rb_binding){parameters[count].name, rb_number(&constants, parameters[count].name)};
    }
    g_autoptr(GArray) storage = g_array_new(FALSE, FALSE, sizeof(rb_binding));
    rb_context in_class = extended(context, bindings, count, storage);
    rb_problem *problem = build_type(spec, &in_class, error);
    /* A type that fits itself to the method takes the class's constants as arguments. */
    return !problem || (spec->type->flags & RB_FITS_METHOD) ? problem
                                                            : rb_fit_to_class(problem, &constants, error);
}

/* Builds in a context whose bindings include T and S. */
static rb_problem *assemble(const rb_spec *spec, const rb_context *context, rb_error *error) {
    rb_problem *problem =
        spec->member_of ? build_member(spec, context, error) : build_type(spec, context, error);
    rb_scope scope = scope_of(context);
    return problem && !rb_apply_constraint(problem, spec, &scope, error) ? problem : rb_abandon(problem);
}

static rb_problem *assemble_for(const rb_spec *spec, const rb_context *context, double S, rb_error *error) {
    const rb_binding run[] = {{"T", (double)context->horizon}, {"S", S}};
    g_autoptr(GArray) storage = g_array_new(FALSE, FALSE, sizeof(rb_binding));
    rb_context with_run = extended(context, run, G_N_ELEMENTS(run), storage);
    return assemble(spec, &with_run, error);
}

/* The method's formulas need the problem's constants before the problem exists, so a stand-in supplies them.
 */
static rb_status find_travel(const rb_spec *spec, const rb_context *context, double *S, rb_error *error) {
    rb_context without_method = *context;
    without_method.recipe = NULL;
    rb_problem *stand_in = assemble_for(spec, &without_method, *S, error);
    bool failed = !stand_in || rb_problem_certify(stand_in, error) ||
                  rb_measure_travel(&stand_in->facts, context, S, error);
    rb_problem_free(stand_in);
    return failed ? error->status : RB_OK;
}

rb_problem *rb_problem_new(const rb_spec *spec, const rb_context *context, rb_error *error) {
    if ((spec->type->flags & RB_NEEDS_CONSTRAINT) && !spec->constraint) {
        rb_fail(error, RB_BAD_INPUT,
                "%s has no minimum; add a constraint, such as 'constraint: {type: ball}'", spec->type->name);
        return NULL;
    }
    rb_context timed = *context;
    timed.horizon = MAX(context->horizon, 1);
    double S = (double)timed.horizon;
    if (context->recipe && uses(spec, "S", context->calculator) && find_travel(spec, &timed, &S, error)) {
        return NULL;
    }
    return assemble_for(spec, &timed, S, error);
}

const char *rb_class_of(const rb_facts *facts) {
    bool smooth = !isnan(facts->beta), lipschitz = !isnan(facts->G);
    if (!(facts->traits & RB_CONVEX)) {
        return smooth ? "smooth" : "non-convex";
    }
    if (!smooth) {
        return lipschitz ? "lipschitz-convex" : "convex";
    }
    if (facts->traits & (RB_CONSTRAINED | RB_INEQUALITIES)) {
        return "constrained";
    }
    if (facts->traits & RB_COMPOSITE) {
        return "composite";
    }
    return facts->mu > 0 ? "smooth-strongly-convex" : "smooth-convex";
}
