#include "kernels/kernels.h"

#ifdef __x86_64__
#include <pmmintrin.h>

extern const rb_kernels rb_kernels_avx512, rb_kernels_avx2, rb_kernels_portable;

const rb_kernels *const *rb_kernel_variants(void) {
    static const rb_kernels *const all[] = {&rb_kernels_avx512, &rb_kernels_avx2, &rb_kernels_portable, NULL};
    if (__builtin_cpu_supports("avx512dq")) {
        return all;
    }
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") ? all + 1 : all + 2;
}

void rb_flush_subnormals(void) {
    _MM_SET_FLUSH_ZERO_MODE(_MM_FLUSH_ZERO_ON);
}
#else
extern const rb_kernels rb_kernels_portable;

const rb_kernels *const *rb_kernel_variants(void) {
    static const rb_kernels *const all[] = {&rb_kernels_portable, NULL};
    return all;
}

void rb_flush_subnormals(void) {
}
#endif
