#include "format/avx2.h"
#include "loader/motion/poses.h"

#ifdef HAVE_AVX2_PATH
#include <immintrin.h>

BEGIN_AVX2
enum { LANES = AVX2_LANES };
typedef float lanes __attribute__((vector_size(LANES * sizeof(float))));
#define BY_FOURS(a, b, c, d) a, b, c, d, (a) + 4, (b) + 4, (c) + 4, (d) + 4

/* The upper four lanes are for the record four further on. */
SPECIALIZED lanes load_rows(const char *bytes, size_t stride) {
    return _mm256_loadu2_m128((const float *)(bytes + 4 * stride), (const float *)bytes);
}

SPECIALIZED void store_rows(char *bytes, size_t stride, lanes words) {
    _mm256_storeu2_m128((float *)(bytes + 4 * stride), (float *)bytes, words);
}

#include "loader/motion/pose_loops.h"

void pose_range_avx2(const pose_source *source, bool is_blended, size_t first, size_t end,
                     acp_transform *parts) {
    if (is_blended)
        pose_groups(*source, true, first, end, parts);
    else
        pose_groups(*source, false, first, end, parts);
}
END_AVX2
#endif
