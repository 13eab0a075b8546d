/* Geometry, textures and the choice of what to draw. */
#include "format/ids.h"
#include "tests/viewer/stage.h"

#define RED 0xFFFF0000u
#define GREEN 0xFF00FF00u
#define BLUE 0xFF0000FFu
#define WHITE 0xFFFFFFFFu
#define NOTHING 0xFF303030u /* the fog's colour, which is the background */

/* White ambient light alone, and no fog to speak of. */
static stage *create_lit_stage(region_def region) {
    static const keyframe_def even = {.light = {.ambient_brightness = 1,
                                                .ambient_color = WHITE,
                                                .fog_start = 1e4f,
                                                .fog_end = 2e4f,
                                                .fog_color = NOTHING}};
    static const day_group_def day = {.keyframes = {&even, 1}};
    stage *board = create_stage();
    region.day_groups.items = &day;
    region.day_groups.count = 1;
    dat_add_region(board->world, &region);
    return board;
}

/* Red, green above blue, white, each 4 x 4 texels, so that filtering leaves their middles alone. */
static uint32_t add_quarters(stage *board, uint32_t id) {
    static const uint32_t colors[] = {RED, GREEN, BLUE, WHITE};
    uint32_t texels[8 * 8], image_id = new_id(board, TYPE_IMAGE);
    for (uint32_t i = 0; i < COUNT_OF(texels); i++) texels[i] = colors[i / 32 * 2 + i % 8 / 4];
    dat_add_render_surface(board->world, image_id, &(render_surface_def){8, 8, .bytes = texels});
    dat_add_surface_texture(board->world, id, &(surface_texture_def){{&image_id, 1}});
    return id;
}

static void expect_color(const stage *board, float x, float y, uint32_t color, const char *what) {
    expect_pixel(board, x, y, color_of(color), what);
}

static void expect_quarters(const stage *board, float x, float y, float side, const char *what) {
    expect_color(board, x + side / 4, y + 3 * side / 4, RED, what);
    expect_color(board, x + 3 * side / 4, y + 3 * side / 4, GREEN, what);
    expect_color(board, x + side / 4, y + side / 4, BLUE, what);
    expect_color(board, x + 3 * side / 4, y + side / 4, WHITE, what);
}

START_TEST(culls_back_faces_and_tests_depth_with_less) {
    stage *board = create_lit_stage((region_def){0});
    uint32_t red = stage_glowing_surface(board, RED),
             green =
                 add_textured_surface(board->world, new_id(board, TYPE_MATERIAL), ACP_SURFACE_ALPHA, GREEN);
    for (role as = 0; as < ROLE_COUNT; as++) {
        stage_sheet(board, as, &(sheet){red, 0, .y = (float)as});
        stage_sheet(board, as, &(sheet){red, 1, (float)as, .faces_down = true});
        stage_sheet(board, as, &(sheet){red, 2, (float)as, .faces_down = true, .two_sided = true});
        stage_sheet(board, as, &(sheet){red, 3, .y = (float)as});
        stage_sheet(board, OBJECT, &(sheet){green, 3, (float)as, .sort_height = CAMERA_HEIGHT});
    }
    open_stage(board, 1, false);
    draw_stage(board);
    for (role as = 0; as < ROLE_COUNT; as++) {
        expect_color(board, 0.5f, (float)as + 0.5f, RED, "a front face");
        expect_color(board, 1.5f, (float)as + 0.5f, NOTHING, "a back face");
        expect_color(board, 2.5f, (float)as + 0.5f, RED, "the back side of a two-sided polygon");
        expect_color(board, 3.5f, (float)as + 0.5f, RED, "a solid, and glass at the same depth");
    }
    destroy_stage(board);
}
END_TEST

START_TEST(wraps_textures_and_tiles_detail) {
    uint32_t quarters = 0x05001000;
    stage *board =
        create_lit_stage((region_def){.building_detail = {quarters, 0, 2}, .cell_detail = {quarters, 0, 4}});
    uint32_t pattern = stage_surface(board, &(surface_def){.texture_id = add_quarters(board, quarters)});
    uint32_t black = stage_glowing_surface(board, 0xFF000000);
    stage_sheet(board, OBJECT, &(sheet){pattern, 0, 0, 0, 8, 8, .uv_size = 2, .repeats = true});
    stage_sheet(board, OBJECT, &(sheet){pattern, 8, 0, 0, 8, 8, .uv_size = 2});
    stage_sheet(board, BUILDING, &(sheet){black, 0, 8, 0, 8, .height = 8});
    stage_sheet(board, CELL, &(sheet){black, 8, 8, 0, 8, .height = 8});
    open_stage(board, 1, false);
    board->request.view_flags |= ACP_VIEW_DETAIL;
    draw_stage(board);
    expect_quarters(board, 4, 0, 4, "a repeating texture");
    expect_quarters(board, 8, 4, 4, "a clamped texture");
    expect_color(board, 13, 3, WHITE, "a clamped texture, beyond its edge");
    expect_quarters(board, 4, 8, 4, "detail on a building");
    expect_quarters(board, 12, 10, 2, "detail in a cell");
    destroy_stage(board);
}
END_TEST

START_TEST(samples_every_texture_format_and_its_mips) {
    /* Blocks of one colour. The BC2 one has alpha 8/15, and the BC3 one 64/255. */
    static const uint16_t bc1[] = {0xF800, 0, 0, 0}, clear_bc1[] = {0, 0xF800, 0xFFFF, 0xFFFF};
    static const uint16_t bc2[] = {0x8888, 0x8888, 0x8888, 0x8888, 0x07E0, 0, 0, 0},
                          bc3[] = {0x0040, 0, 0, 0, 0x001F, 0, 0, 0};
    stage *board = create_lit_stage((region_def){0});
    uint32_t low_index = stage_paletted_texture(board, GREEN, 7);
    const struct {
        surface_def surface;
        uint32_t expected;
    } tiles[] = {
        {{.texture_id = stage_texture(board, &(render_surface_def){4, 4, STORED_DXT1, .bytes = bc1})}, RED},
        {{ACP_SURFACE_CLIP_MAP,
          .texture_id = stage_texture(board, &(render_surface_def){4, 4, STORED_DXT1, .bytes = clear_bc1})},
         NOTHING},
        {{.texture_id = stage_texture(board, &(render_surface_def){4, 4, STORED_DXT3, .bytes = bc2})},
         0x8800FF00},
        {{.texture_id = stage_texture(board, &(render_surface_def){4, 4, STORED_DXT5, .bytes = bc3})},
         0x400000FF},
        {{.texture_id = low_index}, GREEN},
        {{ACP_SURFACE_CLIP_MAP, .texture_id = low_index}, NOTHING},
        {{.color = 0x00C08040}, 0xFFC08040},
    };
    for (size_t i = 0; i < COUNT_OF(tiles); i++)
        stage_sheet(board, OBJECT, &(sheet){stage_surface(board, &tiles[i].surface), .x = (float)i});
    uint32_t pattern =
        stage_surface(board, &(surface_def){.texture_id = add_quarters(board, new_id(board, TYPE_TEXTURE))});
    stage_sheet(board, OBJECT, &(sheet){pattern, 0, 1, .uv_size = 37, .repeats = true});
    open_stage(board, 1, false);
    draw_stage(board);
    for (size_t i = 0; i < COUNT_OF(tiles); i++)
        expect_color(board, (float)i + 0.5f, 0.5f, tiles[i].expected, "a format");
    expect_color(board, 0.5f, 1.5f, 0xFF808080, "the last mip");
    destroy_stage(board);
}
END_TEST

START_TEST(picks_levels_of_detail_only_for_a_given_camera) {
    stage *board = create_lit_stage((region_def){0});
    uint32_t lods = new_id(board, TYPE_LODS);
    uint32_t close =
        stage_mesh(board, &(sheet){stage_glowing_surface(board, RED), 0, 0, 0, 16, 16, .degrade_id = lods});
    uint32_t distant =
        stage_mesh(board, &(sheet){stage_glowing_surface(board, GREEN), 0, 0, 0, 16, .height = 16});
    dat_add_degrade_info(
        board->world, lods,
        &(degrade_info_def){LIST(acp_lod, {close, .max_distance = 10}, {distant, .max_distance = 500})});
    open_stage(board, 1, false);
    draw_asset(board, ACP_KIND_MESH, close);
    expect_color(board, 8, 8, RED, "from close by");
    board->request.camera.eye.z = 100;
    draw_asset(board, ACP_KIND_MESH, close);
    expect_color(board, 8, 8, GREEN, "from afar");
    board->request.camera = (camera_request){.field_of_view = 2};
    draw_asset(board, ACP_KIND_MESH, close);
    expect_color(board, 8, 8, RED, "framed from afar");
    destroy_stage(board);
}
END_TEST

START_TEST(draws_a_cell_with_those_that_it_sees) {
    stage *board = create_lit_stage((region_def){0});
    uint32_t room = add_box_room(board->world, new_id(board, TYPE_ENVIRONMENT)),
             red = stage_glowing_surface(board, RED);
    uint32_t first = with_number(STAGE_LANDBLOCK, 0x100);
    dat_add_env_cell(board->world, first,
                     &(env_cell_def){room, .surface_ids = {&red, 1},
                                     .visible_cells = LIST(uint16_t, 0x100, 0x101, 0x999),
                                     .seen_outside = true});
    add_cell(board->world, first + 1, room, stage_glowing_surface(board, GREEN), (acp_vector){12, 0, 0});
    add_cell(board->world, first + 2, room, stage_glowing_surface(board, BLUE), (acp_vector){0, 12, 0});
    stage_sheet(board, OBJECT, &(sheet){stage_glowing_surface(board, WHITE), -1, -1, 1, 2, .height = 2});
    open_stage(board, 1, false);
    draw_asset(board, ACP_KIND_CELL, first);
    acp_rgba own = pixel_at(board, 1.5f, 1.5f), seen = pixel_at(board, 12, 2);
    ck_assert(own.r > 0.5f && own.g == 0 && seen.g > 0.5f && seen.r == 0);
    ck_assert(looks_like(pixel_at(board, 2, 12), pixel_at(board, 12, 12)));
    destroy_stage(board);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, culls_back_faces_and_tests_depth_with_less);
    tcase_add_test(tests, wraps_textures_and_tiles_detail);
    tcase_add_test(tests, samples_every_texture_format_and_its_mips);
    tcase_add_test(tests, picks_levels_of_detail_only_for_a_given_camera);
    tcase_add_test(tests, draws_a_cell_with_those_that_it_sees);
}
