/* Builds a GfxObj or a room out of faces, boxes and turned forms. Corners go counter-clockwise. */
#ifndef SAMPLE_WORLD_SHAPE_H
#define SAMPLE_WORLD_SHAPE_H

#include "examples/sample_world/materials.h"

#include <cglm/struct.h>

/* Starts zeroed. */
typedef struct shape {
    buffer vertices, polygons;
    uint32_t surface_ids[MATERIAL_COUNT], surface_count;
    uint32_t lods_id; /* of its levels of detail, if it has any */
} shape;

static inline vec3s at(float x, float y, float z) {
    return (vec3s){{x, y, z}};
}

static inline acp_vector to_vector(vec3s value) {
    return (acp_vector){value.x, value.y, value.z};
}

/* `origin` plus so much of `step`. */
static inline vec3s along(vec3s origin, vec3s step, float amount) {
    return glms_vec3_add(origin, glms_vec3_scale(step, amount));
}

/* The unit vector at an angle from east towards north, and another above the level, in radians. */
vec3s bearing(float angle, float elevation);

/* Turned anticlockwise by degrees. */
acp_frame frame_at(vec3s origin, float turn);

vertex_def corner(vec3s position, vec3s normal, float u, float v);

/* The texture repeats if any UV is outside 0 to 1, and clamps if none is. */
void add_polygon(shape *form, material which, const vertex_def *corners, uint8_t count);

/* A flat face of three or four corners, with the texture upright and at its own size. */
void add_face(shape *form, material which, const vec3s *corners, uint8_t count);

/* A rectangle that shows the texture once, `right` and `up` each way from its centre. Both of its sides
 * are lit as if they faced `normal`. */
void add_card(shape *form, material which, vec3s center, vec3s right, vec3s up, vec3s normal);

/* Three crossed cards, which look round from any side. */
void add_glow(shape *form, vec3s center, float radius);

/* A block with three edges from one corner, in right-handed order. */
void add_block(shape *form, material which, vec3s origin, vec3s first, vec3s second, vec3s third);
void add_box(shape *form, material which, vec3s low, vec3s high);

/* A square bar between two points. */
void add_beam(shape *form, material which, vec3s from, vec3s to, float width);

/* A profile turned round an upright axis, listed from the top down. */
typedef struct ring {
    float radius, z;
} ring;

typedef struct turning {
    vec3s base;
    LIST_OF(ring) rings;
    int sides;
    float repeats; /* of the texture, round the axis; it runs once down the profile */
} turning;

void add_turning(shape *form, material which, const turning *profile);

/* An egg with these radii across and upright. */
void add_ball(shape *form, material which, vec3s center, float radius, float half_height);

/* The form as a GfxObj, for editing. It is valid until the form changes. */
gfx_obj_def mesh_def(const shape *form);

/* Leaves the form zeroed. */
void free_shape(shape *form);

/* Writes the form as a GfxObj, and frees it. */
void finish_mesh(dat_writer *writer, uint32_t id, shape *form, vec3s sort_center);

/* The same, for one that is collided with as it is drawn. */
void finish_solid_mesh(dat_writer *writer, uint32_t id, shape *form, vec3s sort_center);

#endif
