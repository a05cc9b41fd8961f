#include <ratebench/verdict.h>

#include <math.h>

const char *rb_verdict_name(rb_verdict verdict) {
    static const char *const names[] = {"not-applicable", "holds", "inconclusive", "violated"};
    return names[verdict];
}

static rb_verdict verdict_on(const rb_comparison *c) {
    if (isnan(c->small) || isnan(c->large)) {
        return isnan(c->at_least ? c->large : c->small) ? RB_VIOLATED : RB_INCONCLUSIVE;
    }
    if (c->small == INFINITY) {
        return RB_VIOLATED;
    }
    if (isinf(c->large)) {
        return c->large > 0 ? RB_HOLDS : RB_VIOLATED;
    }
    double excess = c->small - c->large - RB_TIGHT * fabs(c->large) - c->floor;
    return excess - c->below > 0 ? RB_VIOLATED : excess + c->above <= 0 ? RB_HOLDS : RB_INCONCLUSIVE;
}

void rb_tally_add(rb_tally *tally, const rb_comparison *c) {
    /* Where the error of f* outweighs the rounding, a point under both still tells nothing. */
    if (fabs(c->small) <= c->floor && fabs(c->large) <= c->floor && c->floor > 0 &&
        c->above <= 1e4 * c->floor) {
        tally->under_floor++;
        return;
    }
    rb_verdict verdict = verdict_on(c);
    double ratio = c->small == c->large ? 1 : c->large >= 0 ? c->small / c->large : 2 - c->small / c->large;
    if (c->large == 0 && verdict == RB_HOLDS) {
        ratio = NAN;
    } else if (verdict == RB_HOLDS && ratio > 1 + RB_TIGHT) {
        ratio = 1; /* the excess is rounding */
    }
    if (tally->points++ == 0 || ratio > tally->worst_ratio || isnan(tally->worst_ratio)) {
        tally->worst_ratio = ratio;
        tally->at_T = c->T;
    }
    if (verdict > tally->verdict) {
        tally->verdict = verdict;
        tally->first = *c;
    }
}
