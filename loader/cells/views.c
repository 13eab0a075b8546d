#include "loader/cells/views.h"

/* Doubles, because a portal metres wide can be a fraction of a millimetre from the eye. */
typedef struct clip_point {
    double xy[2], w;
} clip_point;

/* The four sides of the screen meet at the eye, so clipping to them needs no near plane. */
enum { SCREEN_SIDES = 4, MOST_CORNERS = 64 };

static double inside_by(const clip_point *point, int side) {
    return side & 2 ? point->w - point->xy[side & 1] : point->w + point->xy[side & 1];
}

static double along(acp_vector axis, const double offset[3]) {
    return axis.x * offset[0] + axis.y * offset[1] + axis.z * offset[2];
}

/* Writes at most twice `count`. */
static uint32_t clip(const clip_point *points, uint32_t count, int side, clip_point *kept) {
    uint32_t kept_count = 0;
    for (uint32_t i = 0, last = count - 1; i < count; last = i++) {
        const clip_point *from = &points[last], *to = &points[i];
        double before = inside_by(from, side), after = inside_by(to, side);
        if ((before >= 0) != (after >= 0)) {
            double t = before / (before - after);
            kept[kept_count++] = (clip_point){
                {from->xy[0] + t * (to->xy[0] - from->xy[0]), from->xy[1] + t * (to->xy[1] - from->xy[1])},
                from->w + t * (to->w - from->w)};
        }
        if (after >= 0) kept[kept_count++] = *to;
    }
    return kept_count;
}

/* A polygon with too many corners to clip is given the whole screen. */
screen_view view_of_polygon(const portal_camera *camera, acp_vector eye, const acp_vector *corners,
                            uint32_t count) {
    clip_point buffers[2][2 * MOST_CORNERS], *points = buffers[0];
    if (count > MOST_CORNERS) return whole_view();
    unsigned crossed = 0, missed = (1u << SCREEN_SIDES) - 1;
    for (uint32_t i = 0; i < count; i++) {
        double offset[3] = {(double)corners[i].x - eye.x, (double)corners[i].y - eye.y,
                            (double)corners[i].z - eye.z};
        points[i] = (clip_point){{along(camera->right, offset), along(camera->up, offset)},
                                 along(camera->forward, offset)};
        unsigned outside = 0;
        for (int side = 0; side < SCREEN_SIDES; side++)
            outside |= (unsigned)!(inside_by(&points[i], side) >= 0) << side;
        crossed |= outside;
        missed &= outside;
    }
    if (missed) return no_view();
    for (int side = 0; side < SCREEN_SIDES; side++) {
        if (!(crossed >> side & 1)) continue;
        clip_point *kept = buffers[points == buffers[0]];
        count = clip(points, count, side, kept);
        points = kept;
        if (count > MOST_CORNERS) return whole_view();
    }
    screen_view view = no_view();
    for (uint32_t i = 0; i < count; i++) {
        double scale = 1 / points[i].w;
        float x = (float)(points[i].xy[0] * scale), y = (float)(points[i].xy[1] * scale);
        view = view_union(view, (screen_view){x, y, x, y});
    }
    return view_overlap(view, whole_view());
}
