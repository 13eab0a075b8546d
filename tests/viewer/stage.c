#include "tests/viewer/stage.h"

#include "format/ids.h"

#include <stdlib.h>
#include <string.h>

path bake_sample_world(void) {
    path dats = path_join(scratch_directory().text, "new");
    expect_exit(0, COMMAND(TEST_PROGRAMS "/make-sample-world", dats.text));
    return bake_directory(dats.text);
}

stage *create_stage(void) {
    stage *board = calloc(1, sizeof *board);
    ck_assert_ptr_nonnull(board);
    float middle = BOARD_TILES / 2.0f;
    board->world = test_world_create();
    board->request =
        (picture_request){.view_flags = ACP_VIEW_CUTAWAY,
                          .width = BOARD_PIXELS,
                          .height = BOARD_PIXELS,
                          .camera = {.has_eye = true,
                                     .has_target = true,
                                     .eye = {middle, middle, CAMERA_HEIGHT},
                                     .target = {middle, middle, 0},
                                     .field_of_view = glm_deg(2 * atanf(middle / CAMERA_HEIGHT))}};
    return board;
}

void open_stage_on(stage *board, const acp_pack *pack, uint32_t sample_count, uint32_t radius) {
    board->gpu = open_device(&(device_request){.name = "llvmpipe", .validate = true});
    board->state = create_renderer(&board->gpu, pack, sample_count, radius);
}

void open_stage(stage *board, uint32_t sample_count, bool shadows) {
    dat_add_land_block_info(
        board->world, with_number(STAGE_LANDBLOCK, NUMBER_LANDBLOCK_INFO),
        &(land_block_info_def){
            .placed = {BUFFER_ITEMS(board->objects, acp_placed), BUFFER_COUNT(board->objects, acp_placed)},
            .buildings = {BUFFER_ITEMS(board->buildings, building_def),
                          BUFFER_COUNT(board->buildings, building_def)}});
    board->baked = test_world_finish(board->world);
    board->world = NULL;
    board->request.shadows = shadows;
    open_stage_on(board, board->baked.pack, sample_count, 0);
}

void destroy_stage(stage *board) {
    destroy_renderer(board->state);
    close_device(&board->gpu);
    if (board->world)
        dat_writer_destroy(board->world);
    else
        test_pack_close(&board->baked);
    buffer_free(&board->objects);
    buffer_free(&board->buildings);
    free(board);
}

/* ---- Content ---- */

uint32_t new_id(stage *board, uint32_t type) {
    return type << 24 | ++board->serial;
}

uint32_t stage_texture(stage *board, const render_surface_def *image) {
    uint32_t image_id = new_id(board, TYPE_IMAGE), id = new_id(board, TYPE_TEXTURE);
    dat_add_render_surface(board->world, image_id, image);
    dat_add_surface_texture(board->world, id, &(surface_texture_def){{&image_id, 1}});
    return id;
}

uint32_t stage_paletted_texture(stage *board, uint32_t color, uint8_t index) {
    uint32_t colors[256], palette_id = new_id(board, TYPE_PALETTE);
    for (size_t i = 0; i < COUNT_OF(colors); i++) colors[i] = color;
    dat_add_palette(board->world, palette_id, &(palette_def){ALL_OF(colors)});
    return stage_texture(board, &(render_surface_def){1, 1, STORED_P8, &index, .palette_id = palette_id});
}

uint32_t stage_surface(stage *board, const surface_def *surface) {
    uint32_t id = new_id(board, TYPE_MATERIAL);
    dat_add_surface(board->world, id, surface);
    return id;
}

uint32_t stage_glowing_surface(stage *board, uint32_t color) {
    uint32_t texture_id = add_flat_texture(board->world, new_id(board, TYPE_TEXTURE), color);
    return stage_surface(board, &(surface_def){.texture_id = texture_id, .luminosity = 1});
}

typedef struct sheet_geometry {
    vertex_def vertices[4];
    polygon_def polygon;
} sheet_geometry;

static sheet_geometry shape_sheet(const sheet *shape) {
    sheet_geometry geometry = {
        .polygon = {.corner_count = 4, .sides = shape->two_sided, .stippling = shape->repeats}};
    float width = shape->width > 0 ? shape->width : 1, height = shape->height > 0 ? shape->height : 1;
    float uv_size = shape->uv_size > 0 ? shape->uv_size : 1;
    for (uint16_t i = 0; i < 4; i++) {
        float east = i == 1 || i == 2 ? 1 : 0, north = i >= 2 ? 1 : 0;
        /* Normals are not of unit length, as many of the game's are not. */
        geometry.vertices[i] =
            (vertex_def){.position = {shape->x + east * width, shape->y + north * height, shape->z},
                         .normal = {0, 0, shape->faces_down ? -2 : 2},
                         .uv = {east * uv_size, (1 - north) * uv_size}};
        geometry.polygon.corners[shape->faces_down ? 3 - i : i] = i;
    }
    return geometry;
}

uint32_t stage_mesh(stage *board, const sheet *shape) {
    sheet_geometry geometry = shape_sheet(shape);
    uint32_t id = new_id(board, TYPE_MESH);
    dat_add_gfx_obj(board->world, id,
                    &(gfx_obj_def){.surface_ids = {&shape->surface_id, 1},
                                   .vertices = ALL_OF(geometry.vertices),
                                   .polygons = {&geometry.polygon, 1},
                                   .sort_center = {shape->x, shape->y, shape->sort_height},
                                   .degrade_id = shape->degrade_id});
    return id;
}

static uint32_t stage_cell(stage *board, const sheet *shape) {
    sheet_geometry geometry = shape_sheet(shape);
    uint32_t environment_id = new_id(board, TYPE_ENVIRONMENT);
    room_def room = {.vertices = ALL_OF(geometry.vertices), .polygons = {&geometry.polygon, 1}};
    dat_add_environment(board->world, environment_id, &(environment_def){{&room, 1}});
    return add_cell(board->world, with_number(STAGE_LANDBLOCK, NUMBER_FIRST_CELL + board->serial),
                    environment_id, shape->surface_id, (acp_vector){0});
}

uint32_t stage_sheet(stage *board, role as, const sheet *shape) {
    if (as == CELL) return stage_cell(board, shape);
    acp_placed placed = {.model_id = stage_mesh(board, shape)};
    if (as == OBJECT) buffer_append(&board->objects, &placed, sizeof placed);
    if (as == BUILDING)
        buffer_append(&board->buildings, &(building_def){.placed = placed}, sizeof(building_def));
    return placed.model_id;
}

/* ---- Pixels ---- */

void draw_actors(stage *board, acp_kind kind, uint32_t id, const acp_actor *actors, uint32_t count) {
    subject named;
    acp_error error;
    ck_assert_msg(find_subject(board->state->pack, kind, id, &named, &error), "%s", error.message);
    board->frame = frame_picture(board->state, &named, &board->request, actors, count);
    if (board->adjust) board->adjust(&board->frame);
    memcpy(board->pixels, draw_picture(board->state, &board->frame), sizeof board->pixels);
}

void draw_asset(stage *board, acp_kind kind, uint32_t id) {
    acp_actor alone = {0};
    acp_init_instance(&alone.instance, ACP_INSTANCE_MODEL, id);
    draw_actors(board, kind, id, &alone, kind == ACP_KIND_MESH || kind == ACP_KIND_SETUP);
}

void draw_from(stage *board, uint32_t cell_id, acp_vector eye, acp_vector target) {
    board->request.view_flags &= ~(uint32_t)ACP_VIEW_CUTAWAY;
    board->request.camera = (camera_request){
        .has_eye = true, .has_target = true, .eye = eye, .target = target, .field_of_view = 60};
    draw_asset(board, (cell_id & 0xFFFF) == 0xFFFF ? ACP_KIND_LANDBLOCK : ACP_KIND_CELL, cell_id);
}

void draw_stage(stage *board) {
    draw_asset(board, ACP_KIND_LANDBLOCK, STAGE_LANDBLOCK);
}

void light_evenly(acp_frame_data *frame) {
    frame->uniforms.lighting.ambient = frame->uniforms.ground_ambient = (acp_rgb){1, 1, 1};
    frame->uniforms.fog.start = frame->uniforms.fog.end = FLT_MAX;
    frame->clear_color = (acp_rgb){1, 0, 1};
}

uint32_t color_at(const stage *board, int row, int column) {
    const uint8_t *pixel = board->pixels[row][column];
    return (uint32_t)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]);
}

acp_rgba pixel_at(const stage *board, float x, float y) {
    int row = BOARD_PIXELS - 1 - (int)(y * TILE_PIXELS), column = (int)(x * TILE_PIXELS);
    return color_of((uint32_t)board->pixels[row][column][3] << 24 | color_at(board, row, column));
}

acp_rgba color_of(uint32_t color) {
    return (acp_rgba){(float)(color >> 16 & 255) / 255, (float)(color >> 8 & 255) / 255,
                      (float)(color & 255) / 255, (float)(color >> 24) / 255};
}

bool looks_like(acp_rgba one, acp_rgba other) {
    return fmaxf(fmaxf(fabsf(one.r - other.r), fabsf(one.g - other.g)),
                 fmaxf(fabsf(one.b - other.b), fabsf(one.a - other.a))) < 2.5f / 255;
}

void expect_pixel(const stage *board, float x, float y, acp_rgba expected, const char *what) {
    acp_rgba drawn = pixel_at(board, x, y);
    if (looks_like(drawn, expected)) return;
    ck_abort_msg("%s, at %g, %g: drew %.0f %.0f %.0f %.0f, not %.0f %.0f %.0f %.0f", what, x, y,
                 255 * drawn.r, 255 * drawn.g, 255 * drawn.b, 255 * drawn.a, 255 * expected.r,
                 255 * expected.g, 255 * expected.b, 255 * expected.a);
}
