#include "tests/viewer/stage.h"

#include "format/ids.h"

#include <stdlib.h>

stage *create_stage(void) {
    stage *board = calloc(1, sizeof *board);
    ck_assert_ptr_nonnull(board);
    float middle = BOARD_TILES / 2.0f;
    board->world = test_world_create();
    board->request = (frame_request){.width = BOARD_PIXELS,
                                     .height = BOARD_PIXELS,
                                     .camera = {.has_eye = true,
                                                .has_target = true,
                                                .eye = {middle, middle, CAMERA_HEIGHT},
                                                .target = {middle, middle, 0},
                                                .field_of_view = glm_deg(2 * atanf(middle / CAMERA_HEIGHT))}};
    return board;
}

void open_stage(stage *board, uint32_t sample_count, bool atmospheric) {
    dat_add_land_block_info(
        board->world, with_number(STAGE_LANDBLOCK, NUMBER_LANDBLOCK_INFO),
        &(land_block_info_def){
            .placed = {BUFFER_ITEMS(board->objects, acp_placed), BUFFER_COUNT(board->objects, acp_placed)},
            .buildings = {BUFFER_ITEMS(board->buildings, building_def),
                          BUFFER_COUNT(board->buildings, building_def)}});
    board->baked = test_world_finish(board->world);
    board->gpu = open_device("llvmpipe", true);
    board->state = create_renderer(&board->gpu, board->baked.pack, sample_count, atmospheric);
}

void destroy_stage(stage *board) {
    destroy_renderer(board->state);
    close_device(&board->gpu);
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

void draw_asset(stage *board, acp_kind kind, uint32_t id) {
    const camera_request *view = &board->request.camera;
    scene subject = gather_scene(board->baked.pack, kind, id, view->has_eye ? &view->eye : NULL);
    draw_frame(board->state, &subject, &board->request, (uint8_t *)board->pixels);
    destroy_scene(&subject);
}

void draw_stage(stage *board) {
    draw_asset(board, ACP_KIND_LANDBLOCK, STAGE_LANDBLOCK);
}

acp_rgba pixel_at(const stage *board, float x, float y) {
    const uint8_t *pixel = board->pixels[BOARD_PIXELS - 1 - (int)(y * TILE_PIXELS)][(int)(x * TILE_PIXELS)];
    return color_of((uint32_t)pixel[3] << 24 | (uint32_t)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]));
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
