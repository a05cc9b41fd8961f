/* The steps needed for each epsilon, and the claims on them. */
#include "tables/steps.h"

#include <math.h>

#include "tables/trial.h"

void needs_start(steps_needed *needs, size_t count) {
    for (size_t i = 0; i < count; i++) {
        needs[i] = (steps_needed){0, INFINITY, true};
    }
}

void needs_add_run(steps_needed *needs, const config *settings, const ended_run *run) {
    const rb_facts *facts = run->facts;
    double T = run->last->of[RB_T];
    double blur = rb_rounding_floor(RB_GAP, run->last, facts) + (facts->f_star - facts->f_star_low);
    for (size_t i = 0; i < settings->epsilon_count; i++) {
        steps_needed *own = &needs[i];
        double target = settings->epsilons[i] * facts->gap0;
        if (isfinite(own->most)) {
            continue;
        }
        own->resolved = 30 * blur < target;
        if (!run->per_horizon) {
            own->least = isnan(run->reached[i]) ? T + 1 : run->reached[i];
            own->most = isnan(run->reached[i]) ? INFINITY : run->reached[i];
        } else if (run->last->of[run->metric] <= target) {
            own->most = T;
        } else {
            own->least = T + 1;
        }
    }
}

static void hear_one(jury *panel, trial *one, size_t index, steps_needed needed) {
    double *steps = rb_variable(rb_examiner_calculator(one->examiner), "steps");
    *steps = isfinite(needed.most) ? needed.most : needed.least;
    rb_comparison sides = {*steps, rb_evaluate(one->inequality.small), rb_evaluate(one->inequality.large),
                           .at_least = one->at_least};
    double fewer = *steps - needed.least, more = needed.most - *steps;
    sides.below = one->at_least ? more : fewer;
    sides.above = one->at_least ? fewer : more;
    if (lacks_a_name(one, &(rb_point){0})) {
        return;
    }
    if (one->test->against) {
        /* Horizons far apart tell too little about where between them the accuracy comes. */
        bool known = needed.most <= 1.5 * needed.least + 1;
        trial_record(panel, one, &(rb_comparison){*panel->epsilon, known ? needed.most : NAN}, index);
    } else {
        trial_record(panel, one, &sides, index);
    }
}

void jury_hear_steps(jury *panel, const steps_needed *needs) {
    const config *settings = panel->sweep->settings;
    for (trial *one = panel->trials; one < panel->trials + panel->count; one++) {
        for (size_t i = 0; one->test && one->test->of_steps && i < settings->epsilon_count; i++) {
            *panel->epsilon = settings->epsilons[i];
            if (!is_true(one->where)) {
                continue;
            }
            one->reached = true;
            if (panel->diverged) {
                g_strlcpy(one->failure, "the run diverged", sizeof one->failure);
            } else if (isnan(panel->facts->gap0)) {
                g_strlcpy(one->unmet, "needs f_star, which the problem does not have", sizeof one->unmet);
            } else if (!needs[i].resolved) {
                one->tally.under_floor++;
            } else {
                hear_one(panel, one, i, needs[i]);
            }
        }
    }
}
