#include "baker/images/block_mips.h"
#include "format/avx2.h"

#include <string.h>

#ifdef HAVE_AVX2_PATH
BEGIN_AVX512
#define LANES 32
#define MAKE_BLOCK_MIPS make_block_mips_with_avx512
#include "baker/images/block_chain.h"
END_AVX512
#endif
