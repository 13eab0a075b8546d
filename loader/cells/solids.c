#include "loader/cells/solids.h"

void widen_box_to_solids(acp_bounds *box, const solids *shapes) {
    for (uint32_t i = 0; i < shapes->cylinder_count; i++) {
        acp_cylinder cylinder = shapes->cylinders[i];
        float radius = cylinder.radius;
        widen_box(box, (acp_bounds){minus(cylinder.origin, (acp_vector){radius, radius, 0}),
                                    plus(cylinder.origin, (acp_vector){radius, radius, cylinder.height})});
    }
    for (uint32_t i = 0; i < shapes->sphere_count; i++) {
        acp_sphere sphere = shapes->spheres[i];
        acp_vector reach = {sphere.radius, sphere.radius, sphere.radius};
        widen_box(box, (acp_bounds){minus(sphere.center, reach), plus(sphere.center, reach)});
    }
}

/* Where a ray comes within a radius of zero, or NaN. Working from its nearest point keeps a thin trunk exact
 * from far away. */
static solid_entry enter_ball(acp_vector origin, acp_vector direction, float radius) {
    float squared_speed = vector_dot(direction, direction);
    float nearest = -vector_dot(origin, direction) / squared_speed;
    acp_vector miss = vector_moved(origin, direction, nearest);
    float early = radius > 0 ? sqrtf((radius * radius - vector_dot(miss, miss)) / squared_speed) : NAN;
    return (solid_entry){nearest - early, vector_moved(miss, direction, -early)};
}

static acp_vector level(acp_vector v) {
    return (acp_vector){v.x, v.y, 0};
}

/* A ray goes in by the side or by the end that faces it, never by both. */
static solid_entry enter_cylinder(acp_vector origin, acp_vector direction, float radius, float height) {
    solid_entry side = enter_ball(level(origin), level(direction), radius);
    float z = origin.z + direction.z * side.distance;
    if (z >= 0 && z <= height) return side;
    bool is_falling = direction.z < 0;
    float distance = ((is_falling ? height : 0) - origin.z) / direction.z;
    bool is_within = height >= 0 && vector_size_of(level(vector_moved(origin, direction, distance))) < radius;
    return (solid_entry){is_within ? distance : NAN, {0, 0, is_falling ? 1 : -1}};
}

static void keep_first(solid_entry *first, solid_entry other, float start) {
    if (other.distance >= start && other.distance < first->distance) *first = other;
}

solid_entry enter_solids(const solids *shapes, acp_vector origin, acp_vector direction, float start) {
    solid_entry first = {.distance = INFINITY};
    for (uint32_t i = 0; i < shapes->cylinder_count; i++) {
        acp_cylinder each = shapes->cylinders[i];
        keep_first(&first, enter_cylinder(minus(origin, each.origin), direction, each.radius, each.height),
                   start);
    }
    for (uint32_t i = 0; i < shapes->sphere_count; i++) {
        acp_sphere each = shapes->spheres[i];
        keep_first(&first, enter_ball(minus(origin, each.center), direction, each.radius), start);
    }
    return first;
}
