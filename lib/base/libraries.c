/* Puts the numerical libraries in the state that the rest of the code relies on. */
#include <cblas.h>
#include <gsl/gsl_errno.h>

__attribute__((constructor)) static void prepare_libraries(void) {
    gsl_set_error_handler_off(); /* the default aborts */
    openblas_set_num_threads(1); /* threads are ours, so that sums do not depend on their number */
}
