/* A question, checked and with its defaults filled in. The program is stated in units that make β, G and the
 * starting distance 1. */
#pragma once

#include <ratebench/worst_case.h>

/* In the order of rb_worst_case_classes and rb_worst_case_metrics. */
typedef enum rb_family {
    RB_SMOOTH_CONVEX_CLASS,
    RB_STRONGLY_CONVEX_CLASS,
    RB_SMOOTH_CLASS,
    RB_LIPSCHITZ_CLASS,
    RB_COMPOSITE_CLASS,
    RB_CONSTRAINED_CLASS,
} rb_family;

typedef enum rb_aim {
    RB_AIM_GAP,
    RB_AIM_GAP_BEST,
    RB_AIM_GAP_MEAN,
    RB_AIM_GAP_AVG,
    RB_AIM_GRAD2,
    RB_AIM_GRAD2_BEST,
    RB_AIM_DIST2,
} rb_aim;

typedef struct rb_terms {
    rb_family family;
    rb_aim aim;
    uint64_t horizon;
    rb_facts facts;   /* the class's constants, as formulas see them */
    double q;         /* the least curvature: μ/β, or −1 where f need not be convex */
    double length;    /* the unit of x */
    double curvature; /* the unit of g, over that of x */
} rb_terms;

rb_status rb_terms_of(const rb_question *question, rb_terms *terms, rb_error *error);

double rb_value_unit(const rb_terms *terms);
double rb_metric_unit(const rb_terms *terms);

/* Whether the metric reads xₜ itself. */
bool rb_metric_reads(const rb_terms *terms, uint64_t t);

static inline bool rb_has_second_part(const rb_terms *terms) {
    return terms->family >= RB_COMPOSITE_CLASS;
}

/* Sets the traits and constants that membership of the class gives, and leaves the other facts. */
void rb_state_class(const rb_terms *terms, rb_facts *facts);
