#include "format/avx2.h"
#include "format/texels/kernels.h"

#include <string.h>

#ifdef HAVE_AVX2_PATH
BEGIN_AVX2
#define KERNELS avx2_kernels
#include "format/texels/kernel_loops.h"
END_AVX2
#endif
