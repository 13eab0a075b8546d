/* The ground as the GPU draws it, against the loader's blend and light in C. */
#include "tests/viewer/stage.h"

#include <stdlib.h>
#include <string.h>

/* The C blend has no filter, so it is painted FINE times as large and looked at over a pixel's surroundings.
 */
enum {
    SQUARE_PIXELS = 64,
    SIDE = 8 * SQUARE_PIXELS,
    FINE = 4,
    FINE_SIDE = SIDE * FINE,
    FILTER_REACH = 2 * FINE
};

typedef uint8_t pixel_row[SIDE][4];

/* Straight down and without perspective, north up, so that the landblock fills the picture. */
static pixel_row *draw_map(stage *board, uint32_t id, bool is_lit) {
    size_target(&board->state->images, SIDE, SIDE);
    acp_view view = {.flags = ACP_VIEW_WITHOUT_OBJECTS | ACP_VIEW_WITHOUT_SKY,
                     .cell_id = id,
                     .eye = {96, 96, 1500},
                     .forward = {0, 0, -1},
                     .field_of_view = 60,
                     .far_distance = 5000,
                     .sky_time.time = 0.35f};
    acp_frame_data frame = build_whole_frame(board->state, view, NULL, 0);
    mat4 from_above;
    glm_ortho(0, ACP_LANDBLOCK_METRES, 0, ACP_LANDBLOCK_METRES, -2000, 2000, from_above);
    memcpy(frame.uniforms.view_projection, from_above, sizeof from_above);
    acp_rgb ambient = frame.uniforms.ground_ambient;
    light_evenly(&frame);
    if (is_lit) frame.uniforms.ground_ambient = ambient;
    /* Buildings would cover some of it. */
    acp_frame_run runs[1];
    acp_frame_pipeline pipeline = {0};
    for (uint32_t i = 0; pipeline.program != ACP_PROGRAM_GROUND; i++) {
        ck_assert_uint_lt(i, frame.run_count);
        runs[0] = frame.runs[i];
        acp_get_frame_pipeline(runs[0].pipeline, &pipeline);
    }
    frame.runs = runs;
    frame.passes = &(acp_frame_pass){.run_count = 1};
    frame.pass_count = 1;
    pixel_row *map = calloc(SIDE, sizeof *map);
    ck_assert_ptr_nonnull(map);
    return memcpy(map, draw_picture(board->state, &frame), SIDE * sizeof *map);
}

typedef struct differences {
    double sum; /* of the distances from the C blend's mean within each pixel */
    int strays; /* pixels that are not even among the values round them */
} differences;

static void compare_channel(differences *found, const uint8_t *fine, int row, int column, int channel,
                            int drawn) {
    int least = 255, most = 0, sum = 0;
    for (int y = row * FINE - FILTER_REACH; y < (row + 1) * FINE + FILTER_REACH; y++)
        for (int x = column * FINE - FILTER_REACH; x < (column + 1) * FINE + FILTER_REACH; x++) {
            int value = fine[4 * (y * FINE_SIDE + x) + channel];
            least = value < least ? value : least;
            most = value > most ? value : most;
            sum += y / FINE == row && x / FINE == column ? value : 0;
        }
    found->strays += drawn < least - 3 || drawn > most + 3;
    found->sum += fabs(drawn - (double)sum / (FINE * FINE));
}

static void expect_blend(const acp_pack *pack, const acp_landblock *landblock, pixel_row *drawn) {
    size_t size = (size_t)FINE_SIDE * FINE_SIDE * 4;
    uint8_t *fine = malloc(size);
    ck_assert_int_eq(acp_paint_ground(pack, landblock, SQUARE_PIXELS * FINE, fine, size), ACP_OK);
    differences found = {0};
    int count = 0;
    for (int row = 2; row < SIDE - 2; row++)
        for (int column = 2; column < SIDE - 2; column++, count++)
            compare_channel(&found, fine, row, column, count % 3, drawn[row][column][count % 3]);
    /* A few stray by right: the GPU filters masks and colours before it blends them, and across a square's
     * edge. */
    ck_assert_double_lt(found.sum / count, 0.6);
    ck_assert_int_lt(found.strays, count / 1000);
    free(fine);
}

static void expect_light(const acp_pack *pack, const acp_landblock *landblock, pixel_row *unlit,
                         pixel_row *lit) {
    acp_region region;
    acp_sky_light sky;
    acp_vector normals[ACP_TERRAIN_VERTICES];
    ck_assert_int_eq(acp_get_region(pack, &region), ACP_OK);
    ck_assert_int_eq(acp_get_ground_light(&region, &(acp_sky_time){.time = 0.35f}, &sky), ACP_OK);
    ck_assert_int_eq(acp_terrain_normals(pack, &region, landblock, 0, normals), ACP_OK);
    float darkest = 1;
    for (int x = 0; x < 8; x++)
        for (int y = 0; y < 8; y++) {
            acp_rgb light;
            acp_light_ground(&sky, &normals[ACP_TERRAIN_SIDE * x + y], &light);
            int row = SIDE - 1 - y * SQUARE_PIXELS, column = x * SQUARE_PIXELS;
            ck_assert_float_eq_tol(lit[row][column][0], light.r * (float)unlit[row][column][0], 3);
            ck_assert_float_eq_tol(lit[row][column][2], light.b * (float)unlit[row][column][2], 3);
            darkest = fminf(darkest, light.b);
        }
    ck_assert_float_lt(darkest, 0.9f);
}

START_TEST(draws_the_blend_and_the_light_of_the_loader) {
    test_pack baked = test_data_open("outdoors");
    stage *board = create_stage();
    open_stage_on(board, baked.pack, 1, 0);
    uint32_t id;
    acp_landblock landblock;
    ck_assert_int_eq(acp_id_at(baked.pack, ACP_KIND_LANDBLOCK, (uint32_t)_i, &id), ACP_OK);
    ck_assert_int_eq(acp_find_landblock(baked.pack, id, &landblock), ACP_OK);
    pixel_row *unlit = draw_map(board, id, false), *lit = draw_map(board, id, true);
    expect_blend(baked.pack, &landblock, unlit);
    expect_light(baked.pack, &landblock, unlit, lit);
    free(lit);
    free(unlit);
    destroy_stage(board);
    test_pack_close(&baked);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, draws_the_blend_and_the_light_of_the_loader, 0, 3);
}
