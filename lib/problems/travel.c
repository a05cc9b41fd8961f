#include "problems/travel.h"

/* Without a driver to run the recipe, S stays T. */
rb_status rb_measure_travel(__attribute__((unused)) const rb_facts *facts,
                            __attribute__((unused)) const rb_context *context,
                            __attribute__((unused)) double *S, __attribute__((unused)) rb_error *error) {
    return RB_OK;
}
