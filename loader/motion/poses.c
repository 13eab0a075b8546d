#include "format/avx2.h"
#include "format/transform.h"

enum { LANES = 4 };
typedef transform_row lanes;
#define BY_FOURS(...) __VA_ARGS__

SPECIALIZED lanes load_rows(const char *bytes, size_t stride) {
    (void)stride;
    lanes words;
    memcpy(&words, bytes, sizeof words);
    return words;
}

SPECIALIZED void store_rows(char *bytes, size_t stride, lanes words) {
    (void)stride;
    memcpy(bytes, &words, sizeof words);
}

#include "loader/motion/pose_loops.h"

SPECIALIZED void pose_range(const pose_source *source, bool is_blended, size_t first, size_t end,
                            acp_transform *parts) {
#ifdef HAVE_AVX2_PATH
    if (end - first >= AVX2_LANES && __builtin_cpu_supports("avx2")) {
        pose_range_avx2(source, is_blended, first, end, parts);
        return;
    }
#endif
    if (end - first >= LANES)
        pose_groups(*source, is_blended, first, end, parts);
    else
        for (size_t i = first; i < end; i++) pose_group(source, is_blended, i, 0, parts);
}

void write_pose(const pose_source *source, acp_transform *parts) {
    uint32_t shown = source->shown_count < source->part_count ? source->shown_count : source->part_count;
    uint32_t blended = source->next_count < shown ? source->next_count : shown;
    pose_range(source, true, 0, blended, parts);
    pose_range(source, false, blended, shown, parts);
    for (uint32_t i = shown; i < source->part_count; i++)
        parts[i] = part_at_rest(source->parts, source->rest, i);
}
