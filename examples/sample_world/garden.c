/* What lies round the cottage: stones, the fence, flowers and lamps. */
#include "examples/sample_world/world.h"

static void add_stones(dat_writer *writer) {
    shape form = {0};
    add_turning(&form, ROCK,
                &(turning){at(0, 0, 0), LIST(ring, {0, 0.06f}, {0.34f, 0.05f}, {0.42f, -0.03f}), 7, 1});
    finish_mesh(writer, MESH_STEPPING_STONE, &form, at(0, 0, 0));
    add_ball(&form, ROCK, at(0, 0, 0.15f), 0.9f, 0.65f);
    add_ball(&form, ROCK, at(0.7f, 0.3f, 0), 0.6f, 0.45f);
    finish_solid_mesh(writer, MESH_BOULDER, &form, at(0.2f, 0, 0.1f));
}

/* Three metres of it, eastwards. The pickets are one polygon with a back side. */
static void add_fence(dat_writer *writer) {
    shape form = {0};
    add_polygon(
        &form, PICKETS,
        (vertex_def[]){corner(at(3, 0, 0), GLMS_YUP, 3, 0.99f), corner(at(0, 0, 0), GLMS_YUP, 0, 0.99f),
                       corner(at(0, 0, 1), GLMS_YUP, 0, 0.02f), corner(at(3, 0, 1), GLMS_YUP, 3, 0.02f)},
        4);
    BUFFER_ITEMS(form.polygons, polygon_def)->sides = 1;
    for (int i = 0; i < 2; i++)
        add_beam(&form, PLASTER, at(3 * (float)i, 0, 0), at(3 * (float)i, 0, 1.12f), 0.13f);
    finish_solid_mesh(writer, MESH_FENCE, &form, at(1.5f, 0, 0.5f));
}

static void add_flowers(dat_writer *writer) {
    shape form = {0};
    for (int i = 0; i < 3; i++)
        add_card(&form, FLOWERS, at(0, 0, 0.27f), glms_vec3_scale(bearing((float)i * GLM_PIf / 3, 0), 0.33f),
                 at(0, 0, 0.28f), GLMS_ZUP);
    finish_mesh(writer, MESH_FLOWERS, &form, at(0, 0, 0.3f));
}

/* Its origin is the flame. */
static void add_lantern(dat_writer *writer) {
    shape form = {0};
    vec3s flame = at(0, 0, 0);
    add_turning(&form, LAMPLIGHT, &(turning){flame, LIST(ring, {0.17f, 0.17f}, {0.11f, -0.17f}), 4, 1});
    add_turning(&form, IRON,
                &(turning){flame, LIST(ring, {0, 0.38f}, {0.06f, 0.27f}, {0.24f, 0.16f}, {0, 0.16f}), 4, 1});
    add_turning(
        &form, IRON,
        &(turning){flame, LIST(ring, {0, -0.17f}, {0.14f, -0.17f}, {0.1f, -0.22f}, {0, -0.22f}), 4, 1});
    for (int i = 0; i < 4; i++) {
        vec3s out = bearing((float)i * GLM_PI_2f, 0);
        add_beam(&form, IRON, along(at(0, 0, -0.17f), out, 0.11f), along(at(0, 0, 0.17f), out, 0.17f), 0.02f);
    }
    add_glow(&form, flame, 0.9f);
    finish_mesh(writer, MESH_LANTERN, &form, flame);
    dat_add_setup(
        writer, SETUP_LANTERN,
        &(setup_def){.part_ids = LIST(uint32_t, MESH_LANTERN),
                     .lights = LIST(
                         acp_light,
                         {.frame.origin = {0, 0, 0.3f}, .color = 0xFFFFC070, .intensity = 2, .falloff = 5})});
}

static void add_lamp(dat_writer *writer) {
    shape form = {0};
    add_turning(&form, MASONRY,
                &(turning){at(0, 0, 0), LIST(ring, {0, 0.32f}, {0.2f, 0.3f}, {0.26f, 0}), 8, 1});
    add_beam(&form, TIMBER, at(0, 0, 0), at(0, 0, 3), 0.14f);
    add_beam(&form, TIMBER, at(-0.15f, 0, 2.8f), at(0.9f, 0, 2.8f), 0.1f);
    add_beam(&form, TIMBER, at(0, 0, 2.3f), at(0.45f, 0, 2.8f), 0.07f);
    finish_mesh(writer, MESH_LAMP_POST, &form, at(0, 0, 0));

    acp_frame flame = {.origin = {0.75f, 0, 2.3f}};
    dat_add_setup(
        writer, SETUP_LAMP,
        &(setup_def){
            .part_ids = LIST(uint32_t, MESH_LAMP_POST, MESH_LANTERN),
            .scales = LIST(acp_vector, {1, 1, 1}, {1.25f, 1.25f, 1.25f}),
            .placements = LIST(placement_def, {.frames = LIST(acp_frame, {.origin = {0, 0, 0}}, flame)}),
            .cylinders = LIST(acp_cylinder, {.radius = 0.26f, .height = 3}),
            .lights = LIST(acp_light, {.frame = flame, .color = 0xFFFFB060, .intensity = 5, .falloff = 7}),
            .traits = {.height = 3, .radius = 1, .sorting_sphere = {flame.origin, 3}}});
}

void add_garden(dat_writer *writer) {
    add_stones(writer);
    add_fence(writer);
    add_flowers(writer);
    add_lantern(writer);
    add_lamp(writer);
}
