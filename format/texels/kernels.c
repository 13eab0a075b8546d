#define KERNELS portable_kernels
#include "format/texels/kernel_loops.h"

const texel_kernels *fastest_kernels(void) {
#ifdef HAVE_AVX2_PATH
    if (__builtin_cpu_supports("avx2")) return &avx2_kernels;
#endif
    return &portable_kernels;
}
