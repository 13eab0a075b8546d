#include "loader/frames/camera.h"

typedef struct axes {
    acp_vector right, up, forward;
} axes;

static axes look_along(acp_vector forward, acp_vector up) {
    const acp_vector zero = {0}, north = {0, 1, 0}, zenith = {0, 0, 1};
    axes made = {.forward = times(forward, 1 / vector_size_of(forward))};
    made.right = unit_or(cross(made.forward, unit_or(up, zenith)), zero);
    if (vector_dot(made.right, made.right) == 0)
        made.right = unit_or(cross(made.forward, north), (acp_vector){1, 0, 0});
    made.up = cross(made.right, made.forward);
    return made;
}

/* The row gives direction . (point - origin) + offset. */
static void set_row(float *matrix, int row, acp_vector direction, acp_vector origin, float offset) {
    matrix[row] = direction.x;
    matrix[4 + row] = direction.y;
    matrix[8 + row] = direction.z;
    matrix[12 + row] = offset - vector_dot(direction, origin);
}

bool aim_camera(const acp_view *view, float reach, frame_camera *camera, float *matrix) {
    float nearest = view->near_distance != 0 ? view->near_distance : 0.1f;
    float farthest = view->far_distance != 0 ? view->far_distance : reach + vector_size_of(view->eye);
    if (!(view->field_of_view > 0 && view->field_of_view < 180 && view->aspect > 0 && nearest > 0 &&
          farthest > nearest))
        return false;
    axes frame = look_along(view->forward, view->up);
    float focal = 1 / tanf(view->field_of_view * (float)(M_PI / 360));
    float depth_scale = farthest / (farthest - nearest);
    *camera = (frame_camera){.walker = {.cell_id = view->cell_id,
                                        .eye = view->eye,
                                        .right = times(frame.right, focal / view->aspect),
                                        .up = times(frame.up, focal),
                                        .forward = frame.forward},
                             .far_distance = farthest,
                             .culls = !(view->flags & ACP_VIEW_UNCULLED)};
    set_row(matrix, 0, camera->walker.right, view->eye, 0);
    set_row(matrix, 1, camera->walker.up, view->eye, 0);
    set_row(matrix, 2, times(frame.forward, depth_scale), view->eye, -nearest * depth_scale);
    set_row(matrix, 3, frame.forward, view->eye, 0);
    for (int i = 0; i < 16; i++)
        if (!isfinite(matrix[i])) return false;
    return true;
}

/* Each side's normal is `right` and `up` by these shares, plus the forward axis by its own. */
static volume volume_of(axes frame, float4 forward_shares, acp_vector origin, float side_offset,
                        float depth) {
    const float4 across = {1, -1, 0, 0}, upwards = {0, 0, 1, -1};
    volume made = {.x = across * frame.right.x + upwards * frame.up.x + forward_shares * frame.forward.x,
                   .y = across * frame.right.y + upwards * frame.up.y + forward_shares * frame.forward.y,
                   .z = across * frame.right.z + upwards * frame.up.z + forward_shares * frame.forward.z,
                   .offset = {side_offset, side_offset, side_offset, side_offset},
                   .far_plane = {times(frame.forward, -1), depth}};
    float4 lengths = made.x * made.x + made.y * made.y + made.z * made.z;
    for (int i = 0; i < 4; i++) lengths[i] = sqrtf(lengths[i]);
    made.x /= lengths;
    made.y /= lengths;
    made.z /= lengths;
    return volume_from(&made, times(origin, -1));
}

volume camera_volume(const frame_camera *camera, screen_view part) {
    if (!camera->culls) return (volume){0};
    const portal_camera *walker = &camera->walker;
    /* Rounding must not cull what just touches an edge. */
    const float slack = 0.001f;
    return volume_of((axes){walker->right, walker->up, walker->forward},
                     (float4){-part.left, part.right, -part.bottom, part.top}, walker->eye, slack,
                     camera->far_distance);
}

volume aim_shadow(acp_sphere sphere, acp_vector towards_light, float *matrix) {
    axes frame = look_along(times(towards_light, -1), (acp_vector){0});
    set_row(matrix, 0, times(frame.right, 1 / sphere.radius), sphere.center, 0);
    set_row(matrix, 1, times(frame.up, 1 / sphere.radius), sphere.center, 0);
    set_row(matrix, 2, times(frame.forward, 0.5f / sphere.radius), sphere.center, 0.5f);
    set_row(matrix, 3, (acp_vector){0}, sphere.center, 1);
    return volume_of(frame, (float4){0}, sphere.center, sphere.radius, sphere.radius);
}
