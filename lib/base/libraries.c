/* The numerical libraries: their versions, and the state that the rest of the code relies on. */
#include <ratebench/machine.h>

#include <cblas.h>
#include <glib.h>
#include <gsl/gsl_errno.h>
#include <gsl/gsl_version.h>
#include <sleef.h>
#ifdef __x86_64__
#include <cpuid.h>
#endif

#include "kernels/kernels.h"

__attribute__((constructor)) static void prepare_libraries(void) {
    gsl_set_error_handler_off(); /* the default aborts */
    openblas_set_num_threads(1); /* threads are ours, so that sums do not depend on their number */
}

rb_machine rb_this_machine(void) {
    rb_machine machine = {"unknown", rb_kernel()->name, openblas_get_config(), gsl_version,
                          G_STRINGIFY(SLEEF_VERSION_MAJOR) "." G_STRINGIFY(SLEEF_VERSION_MINOR)};
#ifdef __x86_64__
    unsigned brand[3][4] = {{0}};
    for (unsigned i = 0; i < 3; i++) {
        __get_cpuid(0x80000002 + i, &brand[i][0], &brand[i][1], &brand[i][2], &brand[i][3]);
    }
    memcpy(machine.processor, brand, sizeof brand);
    g_strstrip(machine.processor);
#endif
    return machine;
}
