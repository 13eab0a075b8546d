#define LANES 8
#define MAKE_BLOCK_MIPS make_block_mips_portably
#include "baker/images/block_chain.h"

size_t block_mip_scratch_size(const block_image *image) {
    return CHANNELS * channel_size(image);
}

block_mip_maker *fastest_block_mip_maker(void) {
#ifdef HAVE_AVX2_PATH
    if (__builtin_cpu_supports("avx512vbmi")) return make_block_mips_with_avx512;
    if (__builtin_cpu_supports("avx2")) return make_block_mips_with_avx2;
#endif
    return make_block_mips_portably;
}
