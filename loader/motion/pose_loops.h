/* Poses several parts at once, one in each lane of a vector. This is compiled once for each width: the file
 * that includes it defines LANES, the type `lanes`, BY_FOURS, load_rows and store_rows. */
#include "loader/motion/poses.h"

#include <stdbool.h>

typedef int32_t lane_bits __attribute__((vector_size(sizeof(lanes))));

typedef struct word_lanes {
    lanes w, x, y, z;
} word_lanes;

/* Within each four lanes: 0 to 3 pick from `a`, and LANES to LANES + 3 from `b`. */
#ifdef __clang__
#define SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, BY_FOURS(__VA_ARGS__))
#else
#define SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (lane_bits){BY_FOURS(__VA_ARGS__)})
#endif

SPECIALIZED word_lanes transposed(lanes a, lanes b, lanes c, lanes d) {
    lanes low_ab = SHUFFLE(a, b, 0, LANES, 1, LANES + 1), high_ab = SHUFFLE(a, b, 2, LANES + 2, 3, LANES + 3);
    lanes low_cd = SHUFFLE(c, d, 0, LANES, 1, LANES + 1), high_cd = SHUFFLE(c, d, 2, LANES + 2, 3, LANES + 3);
    return (word_lanes){SHUFFLE(low_ab, low_cd, 0, 1, LANES, LANES + 1),
                        SHUFFLE(low_ab, low_cd, 2, 3, LANES + 2, LANES + 3),
                        SHUFFLE(high_ab, high_cd, 0, 1, LANES, LANES + 1),
                        SHUFFLE(high_ab, high_cd, 2, 3, LANES + 2, LANES + 3)};
}

/* Four words at `offset` in each record. A stride of 0 reads one record into every lane. */
SPECIALIZED word_lanes gather(const void *records, size_t offset, size_t stride) {
    const char *first = (const char *)records + offset;
    return transposed(load_rows(first, stride), load_rows(first + stride, stride),
                      load_rows(first + 2 * stride, stride), load_rows(first + 3 * stride, stride));
}

typedef struct frame_lanes {
    lanes x, y, z;
    word_lanes rotation;
} frame_lanes;

SPECIALIZED frame_lanes gather_frames(const acp_frame *frames, size_t step) {
    word_lanes first_words = gather(frames, 0, step * sizeof *frames);
    return (frame_lanes){first_words.w, first_words.x, first_words.y,
                         gather(frames, offsetof(acp_frame, rotation), step * sizeof *frames)};
}

SPECIALIZED lanes dot(word_lanes a, word_lanes b) {
    return (a.w * b.w + a.x * b.x) + (a.y * b.y + a.z * b.z);
}

SPECIALIZED lanes only_where(lane_bits mask, lanes values) {
    return (lanes)(mask & (lane_bits)values);
}

/* Returns 2 / |q|^2, with which the matrix of a quaternion is that of the normalised one. */
SPECIALIZED lanes blend(frame_lanes *from, frame_lanes to, float share) {
    const float furthest = 4, least_dot = 0.5f;
    const lanes ones = (lanes){0} + 1;
    word_lanes *q = &from->rotation;
    lanes x = to.x - from->x, y = to.y - from->y, z = to.z - from->z, likeness = dot(*q, to.rotation);
    lane_bits sign = (lane_bits)likeness & INT32_MIN;
    lane_bits moves =
        (x * x + y * y + z * z <= furthest * furthest) & ((lanes)((lane_bits)likeness ^ sign) >= least_dot);
    from->x += only_where(moves, x * share);
    from->y += only_where(moves, y * share);
    from->z += only_where(moves, z * share);
    lanes weight = (lanes)((lane_bits)(ones * share) ^ sign);
    q->w += only_where(moves, to.rotation.w * weight - q->w * share);
    q->x += only_where(moves, to.rotation.x * weight - q->x * share);
    q->y += only_where(moves, to.rotation.y * weight - q->y * share);
    q->z += only_where(moves, to.rotation.z * weight - q->z * share);
    return 2 / (only_where(moves, dot(*q, *q)) + only_where(~moves, ones));
}

SPECIALIZED void scatter_row(word_lanes row, size_t number, acp_transform *parts, size_t step) {
    char *first = (char *)parts + number * sizeof parts->rows[0];
    size_t stride = step * sizeof *parts;
    store_rows(first, stride, row.w);
    store_rows(first + stride, stride, row.x);
    store_rows(first + 2 * stride, stride, row.y);
    store_rows(first + 3 * stride, stride, row.z);
}

/* LANES parts from `first` on, or with a step of 0 that one alone. */
SPECIALIZED void pose_group(const pose_source *source, bool is_blended, size_t first, size_t step,
                            acp_transform *parts) {
    frame_lanes frame = gather_frames(source->shown + first, step);
    lanes two = (lanes){0} + 2;
    if (is_blended) two = blend(&frame, gather_frames(source->next + first, step), source->share);
    word_lanes scale = gather(source->parts + first, offsetof(acp_part, parent), step * sizeof(acp_part));

    word_lanes q = frame.rotation;
    lanes x = q.x * two, y = q.y * two, z = q.z * two;
    lanes xx = q.x * x, yy = q.y * y, zz = q.z * z, xy = q.x * y, xz = q.x * z, yz = q.y * z;
    lanes wx = q.w * x, wy = q.w * y, wz = q.w * z;
    scatter_row(transposed((1 - (yy + zz)) * scale.x, (xy - wz) * scale.y, (xz + wy) * scale.z, frame.x), 0,
                parts + first, step);
    scatter_row(transposed((xy + wz) * scale.x, (1 - (xx + zz)) * scale.y, (yz - wx) * scale.z, frame.y), 1,
                parts + first, step);
    scatter_row(transposed((xz - wy) * scale.x, (yz + wx) * scale.y, (1 - (xx + yy)) * scale.z, frame.z), 2,
                parts + first, step);
}

/* At least LANES parts. The last group overlaps the one before it, so that nothing is read past the end. */
SPECIALIZED void pose_groups(pose_source source, bool is_blended, size_t first, size_t end,
                             acp_transform *parts) {
    for (size_t i = first; i < end; i += LANES)
        pose_group(&source, is_blended, i + LANES <= end ? i : end - LANES, 1, parts);
}
