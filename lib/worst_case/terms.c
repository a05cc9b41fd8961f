#include "worst_case/terms.h"

#include <glib.h>
#include <math.h>

const char *const rb_worst_case_classes[] = {"smooth-convex",
                                             "smooth-strongly-convex",
                                             "smooth",
                                             "lipschitz-convex",
                                             "composite",
                                             "constrained",
                                             NULL};
const char *const rb_worst_case_metrics[] = {"gap",   "gap_best",   "gap_mean", "gap_avg",
                                             "grad2", "grad2_best", "dist2",    NULL};

static int find_name(const char *what, const char *name, const char *const *names, rb_error *error) {
    for (int i = 0; names[i]; i++) {
        if (g_ascii_strcasecmp(name, names[i]) == 0) {
            return i;
        }
    }
    rb_fail_unknown(error, what, name, names);
    return -1;
}

static rb_status take_constants(const rb_question *question, rb_terms *terms, rb_error *error) {
    rb_facts *facts = &terms->facts;
    bool lipschitz = terms->family == RB_LIPSCHITZ_CLASS, convex = terms->family != RB_SMOOTH_CLASS;
    bool strong = terms->family == RB_STRONGLY_CONVEX_CLASS;
    const struct {
        const char *name;
        bool read;
        double given, fallback, *place;
    } constants[] = {
        {"beta", !lipschitz, question->beta, 1, &facts->beta},
        {"mu", strong || rb_has_second_part(terms), question->mu, strong ? 0.1 : 0, &facts->mu},
        {"G", lipschitz, question->G, 1, &facts->G},
        {"R", convex, question->R, 1, &facts->R},
        {"D", terms->family == RB_CONSTRAINED_CLASS, question->D, 1, &facts->D},
        {"gap0", !convex, question->gap0, 1, &facts->gap0},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(constants); i++) {
        double given = constants[i].given;
        if (constants[i].read && given != 0 && !(given >= 1e-50 && given <= 1e50)) {
            return rb_fail(error, RB_BAD_INPUT, "%s is %g; it must lie between 1e-50 and 1e50",
                           constants[i].name, given);
        }
        *constants[i].place = !constants[i].read ? NAN : given != 0 ? given : constants[i].fallback;
    }
    if (facts->mu > facts->beta) {
        return rb_fail(error, RB_BAD_INPUT, "mu is %g, above beta, which is %g; no function has both",
                       facts->mu, facts->beta);
    }
    if (convex && isnan(facts->mu)) {
        facts->mu = 0;
    }
    terms->q = !convex ? -1 : lipschitz ? 0 : facts->mu / facts->beta;
    terms->length = convex ? facts->R : sqrt(facts->gap0 / facts->beta);
    terms->curvature = lipschitz ? facts->G / facts->R : facts->beta;
    return RB_OK;
}

rb_status rb_terms_of(const rb_question *question, rb_terms *terms, rb_error *error) {
    int family =
        find_name("class", question->class_name ? question->class_name : "", rb_worst_case_classes, error);
    if (family < 0) {
        return error->status;
    }
    int aim = find_name("metric", question->metric ? question->metric : "gap", rb_worst_case_metrics, error);
    if (aim < 0) {
        return error->status;
    }
    *terms = (rb_terms){.family = family, .aim = aim, .horizon = question->horizon};
    terms->facts.traits = (family == RB_SMOOTH_CLASS ? 0 : RB_CONVEX) |
                          (family == RB_COMPOSITE_CLASS ? RB_COMPOSITE : 0) |
                          (family == RB_CONSTRAINED_CLASS ? RB_CONSTRAINED : 0);
    return take_constants(question, terms, error);
}

double rb_value_unit(const rb_terms *terms) {
    return terms->curvature * terms->length * terms->length;
}

double rb_metric_unit(const rb_terms *terms) {
    switch (terms->aim) {
    case RB_AIM_GRAD2:
    case RB_AIM_GRAD2_BEST:
        return terms->curvature * rb_value_unit(terms);
    case RB_AIM_DIST2:
        return terms->length * terms->length;
    default:
        return rb_value_unit(terms);
    }
}

bool rb_metric_reads(const rb_terms *terms, uint64_t t) {
    switch (terms->aim) {
    case RB_AIM_GAP_BEST:
        return true;
    case RB_AIM_GAP_MEAN:
    case RB_AIM_GRAD2_BEST:
        return t < terms->horizon;
    case RB_AIM_GAP_AVG:
        return false;
    default:
        return t == terms->horizon;
    }
}

void rb_state_class(const rb_terms *terms, rb_facts *facts) {
    facts->traits = terms->facts.traits;
    facts->beta = terms->facts.beta;
    facts->mu = terms->facts.mu;
    facts->G = terms->facts.G;
    facts->R = terms->facts.R;
    facts->D = terms->facts.D;
    facts->gap0 = terms->facts.gap0;
}
