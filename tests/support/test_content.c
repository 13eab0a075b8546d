/* The ready-made content of test_world.h. */
#include "tests/support/test_world.h"

#include "format/ids.h"
#include "tests/support/suite.h"

dat_writer *test_world_create(void) {
    dat_writer *world = dat_writer_create();
    REQUIRE(world);
    dat_add_region(world, &(region_def){0});
    return world;
}

static uint32_t with_type(uint32_t id, portal_type type) {
    return (uint32_t)type << 24 | portal_key(id);
}

uint32_t add_color_surface(dat_writer *world, uint32_t id, uint32_t color) {
    dat_add_surface(world, id, &(surface_def){.color = color, .diffuse = 1});
    return id;
}

uint32_t add_flat_texture(dat_writer *world, uint32_t id, uint32_t color) {
    uint32_t texels[4 * 4], image_id = with_type(id, TYPE_IMAGE);
    for (size_t i = 0; i < COUNT_OF(texels); i++) texels[i] = color;
    dat_add_render_surface(world, image_id, &(render_surface_def){.width = 4, .height = 4, .bytes = texels});
    dat_add_surface_texture(world, id, &(surface_texture_def){{&image_id, 1}});
    return id;
}

uint32_t add_textured_surface(dat_writer *world, uint32_t id, uint32_t flags, uint32_t color) {
    uint32_t texture_id = add_flat_texture(world, with_type(id, TYPE_TEXTURE), color);
    dat_add_surface(
        world, id, &(surface_def){.type = ACP_SURFACE_IMAGE | flags, .texture_id = texture_id, .diffuse = 1});
    return id;
}

gfx_obj_def quad_def(const uint32_t *surface_id) {
    static const vertex_def vertices[] = {{.position = {0, 0, 0}, .normal = {0, 0, 1}, .uv = {0, 0}},
                                          {.position = {1, 0, 0}, .normal = {0, 0, 1}, .uv = {1, 0}},
                                          {.position = {1, 1, 0}, .normal = {0, 0, 1}, .uv = {1, 1}},
                                          {.position = {0, 1, 0}, .normal = {0, 0, 1}, .uv = {0, 1}}};
    static const polygon_def square = {.corner_count = 4, .corners = {0, 1, 2, 3}};
    return (gfx_obj_def){.surface_ids = {surface_id, 1},
                         .vertices = ALL_OF(vertices),
                         .polygons = {&square, 1},
                         .physics_polygons = {&square, 1}};
}

uint32_t add_quad_mesh(dat_writer *world, uint32_t id, uint32_t surface_id) {
    gfx_obj_def quad = quad_def(&surface_id);
    dat_add_gfx_obj(world, id, &quad);
    return id;
}

room_def box_room_def(void) {
    static const vertex_def vertices[] = {
        {.position = {-5, -5, 0}, .normal = {0, 0, 1}, .uv = {0, 0}},
        {.position = {5, -5, 0}, .normal = {0, 0, 1}, .uv = {1, 0}},
        {.position = {5, 5, 0}, .normal = {0, 0, 1}, .uv = {1, 1}},
        {.position = {-5, 5, 0}, .normal = {0, 0, 1}, .uv = {0, 1}},
        {.position = {-5, -5, 4}, .normal = {0, 0, -1}, .uv = {1, 1}},
        {.position = {5, -5, 4}, .normal = {0, 0, -1}, .uv = {0, 1}},
        {.position = {5, 5, 4}, .normal = {0, 0, -1}, .uv = {0, 0}},
        {.position = {-5, 5, 4}, .normal = {0, 0, -1}, .uv = {1, 0}},
    };
    static const polygon_def faces[] = {
        {.corner_count = 4, .corners = {0, 1, 2, 3}}, {.corner_count = 4, .corners = {7, 6, 5, 4}},
        {.corner_count = 4, .corners = {0, 3, 7, 4}}, {.corner_count = 4, .corners = {1, 5, 6, 2}},
        {.corner_count = 4, .corners = {0, 4, 5, 1}}, {.corner_count = 4, .corners = {3, 2, 6, 7}},
    };
    static const node_def inside[] = {
        {.tag = "BPnn", .plane = {{0, 0, 1}, 0}},
        {.tag = "BPnn", .plane = {{0, 0, -1}, 4}},
        {.tag = "BPnn", .plane = {{1, 0, 0}, 5}},
        {.tag = "BPnn", .plane = {{-1, 0, 0}, 5}},
        {.tag = "BPnn", .plane = {{0, 1, 0}, 5}},
        {.tag = "BPnn", .plane = {{0, -1, 0}, 5}},
        {.tag = "LEAF"},
    };
    static const uint16_t portal = BOX_PORTAL_KEY;
    return (room_def){.vertices = ALL_OF(vertices),
                      .polygons = ALL_OF(faces),
                      .physics_polygons = {faces, BOX_PORTAL_KEY},
                      .portal_keys = {&portal, 1},
                      .cell_tree = ALL_OF(inside)};
}

uint32_t add_box_room(dat_writer *world, uint32_t id) {
    room_def room = box_room_def();
    dat_add_environment(world, id, &(environment_def){{&room, 1}});
    return id;
}

uint32_t add_cell(dat_writer *world, uint32_t id, uint32_t environment_id, uint32_t surface_id,
                  acp_vector origin) {
    dat_add_env_cell(world, id,
                     &(env_cell_def){.environment_id = environment_id,
                                     .surface_ids = {&surface_id, 1},
                                     .frame.origin = origin});
    return id;
}
