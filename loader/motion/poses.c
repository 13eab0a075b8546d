/* Parts are posed four at a time, one in each lane of a vector. */
#include "loader/motion/poses.h"

#include "format/avx2.h"
#include "format/transform.h"

#include <stdbool.h>

enum { LANES = 4 };
typedef transform_row lanes;
typedef int32_t lane_bits __attribute__((vector_size(sizeof(lanes))));

typedef struct four_vectors {
    lanes w, x, y, z;
} four_vectors;

SPECIALIZED four_vectors transposed(lanes a, lanes b, lanes c, lanes d) {
    lanes low_ab = {a[0], b[0], a[1], b[1]}, high_ab = {a[2], b[2], a[3], b[3]};
    lanes low_cd = {c[0], d[0], c[1], d[1]}, high_cd = {c[2], d[2], c[3], d[3]};
    return (four_vectors){{low_ab[0], low_ab[1], low_cd[0], low_cd[1]},
                          {low_ab[2], low_ab[3], low_cd[2], low_cd[3]},
                          {high_ab[0], high_ab[1], high_cd[0], high_cd[1]},
                          {high_ab[2], high_ab[3], high_cd[2], high_cd[3]}};
}

/* Four words at `offset` in each of four records. A stride of 0 reads one record into every lane. */
SPECIALIZED four_vectors gather(const void *records, size_t offset, size_t stride) {
    lanes rows[LANES];
    for (size_t i = 0; i < LANES; i++)
        memcpy(&rows[i], (const char *)records + offset + i * stride, sizeof *rows);
    return transposed(rows[0], rows[1], rows[2], rows[3]);
}

typedef struct four_frames {
    lanes x, y, z;
    four_vectors rotation;
} four_frames;

SPECIALIZED four_frames gather_frames(const acp_frame *frames, size_t step) {
    four_vectors first_words = gather(frames, 0, step * sizeof *frames);
    return (four_frames){first_words.w, first_words.x, first_words.y,
                         gather(frames, offsetof(acp_frame, rotation), step * sizeof *frames)};
}

SPECIALIZED lanes dot(four_vectors a, four_vectors b) {
    return (a.w * b.w + a.x * b.x) + (a.y * b.y + a.z * b.z);
}

SPECIALIZED lanes only_where(lane_bits mask, lanes values) {
    return (lanes)(mask & (lane_bits)values);
}

/* Returns 2 / |q|^2, with which the matrix of a quaternion is that of the normalised one. */
SPECIALIZED lanes blend(four_frames *from, four_frames to, float share) {
    const float furthest = 4, least_dot = 0.5f;
    const lanes ones = {1, 1, 1, 1};
    four_vectors *q = &from->rotation;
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

SPECIALIZED void scatter_row(four_vectors row, int number, acp_transform *parts, size_t step) {
    memcpy(parts[0].rows[number], &row.w, sizeof(lanes));
    memcpy(parts[step].rows[number], &row.x, sizeof(lanes));
    memcpy(parts[2 * step].rows[number], &row.y, sizeof(lanes));
    memcpy(parts[3 * step].rows[number], &row.z, sizeof(lanes));
}

/* Four parts from `first` on, or with a step of 0 that one alone. */
SPECIALIZED void pose_group(const pose_source *source, bool is_blended, size_t first, size_t step,
                            acp_transform *parts) {
    four_frames frame = gather_frames(source->shown + first, step);
    lanes two = {2, 2, 2, 2};
    if (is_blended) two = blend(&frame, gather_frames(source->next + first, step), source->share);
    four_vectors scale = gather(source->parts + first, offsetof(acp_part, parent), step * sizeof(acp_part));

    four_vectors q = frame.rotation;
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

/* The last group overlaps the one before it, so that nothing is read past the end. */
SPECIALIZED void pose_range(pose_source source, bool is_blended, size_t first, size_t end,
                            acp_transform *parts) {
    if (end - first < LANES)
        for (size_t i = first; i < end; i++) pose_group(&source, is_blended, i, 0, parts);
    else
        for (size_t i = first; i < end; i += LANES)
            pose_group(&source, is_blended, i + LANES <= end ? i : end - LANES, 1, parts);
}

void write_pose(const pose_source *source, acp_transform *parts) {
    uint32_t shown = source->shown_count < source->part_count ? source->shown_count : source->part_count;
    uint32_t blended = source->next_count < shown ? source->next_count : shown;
    pose_range(*source, true, 0, blended, parts);
    pose_range(*source, false, blended, shown, parts);
    for (uint32_t i = shown; i < source->part_count; i++)
        parts[i] = transform_from_part(source->rest ? &source->rest[i] : NULL, source->parts[i].scale);
}
