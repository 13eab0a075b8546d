/* GPU memory: images share allocations and each other, and go when nothing in range needs them. */
#include "format/ids.h"
#include "tests/support/random.h"
#include "tests/viewer/stage.h"
#include "viewer/window/streamer.h"

#include <string.h>

START_TEST(shares_of_a_pool_are_aligned_and_never_overlap) {
    enum { COUNT = 5000 };
    static memory_share shares[COUNT];
    static VkDeviceSize sizes[COUNT];
    device gpu = open_device(&(device_request){.name = "llvmpipe", .validate = true});
    memory_pool memory = {.gpu = &gpu};
    random_stream random = {1};
    for (int step = 0; step < 2 * COUNT; step++) {
        uint32_t i = step < COUNT ? (uint32_t)step : random_below(&random, COUNT);
        if (shares[i].memory) release_memory(&memory, shares[i]);
        VkMemoryRequirements needs = {i == 7 ? 40 << 20 : 1 + random_below(&random, 30000),
                                      16u << random_below(&random, 8), UINT32_MAX};
        shares[i] = take_memory(&memory, needs);
        sizes[i] = needs.size;
        if (shares[i].offset % needs.alignment) ck_abort_msg("share %u is not aligned", i);
    }
    for (int i = 0; i < COUNT; i++)
        for (int j = 0; j < i; j++)
            if (shares[i].memory == shares[j].memory && shares[i].offset < shares[j].offset + sizes[j] &&
                shares[j].offset < shares[i].offset + sizes[i])
                ck_abort_msg("shares %d and %d overlap", i, j);
    ck_assert_uint_le(memory.block_count, 5);
    for (int i = 0; i < COUNT; i++) release_memory(&memory, shares[i]);
    ck_assert(memory.block_count == 0 && memory.size == 0);
    close_device(&gpu);
}
END_TEST

static uint32_t count_images(const stage *board) {
    const textures *cache = &board->state->textures;
    uint32_t count = 0;
    for (uint32_t i = 0; i < cache->slot_count; i++) count += cache->slots[i].image.handle != VK_NULL_HANDLE;
    return count;
}

START_TEST(textures_of_one_image_share_it) {
    stage *board = create_stage();
    uint32_t red = 0xFFFF0000, image_id = new_id(board, TYPE_IMAGE);
    dat_add_render_surface(board->world, image_id, &(render_surface_def){1, 1, .bytes = &red});
    for (int i = 0; i < BOARD_TILES; i++) {
        uint32_t texture_id = new_id(board, TYPE_TEXTURE);
        dat_add_surface_texture(board->world, texture_id, &(surface_texture_def){{&image_id, 1}});
        stage_sheet(board, OBJECT,
                    &(sheet){stage_surface(board, &(surface_def){.texture_id = texture_id, .luminosity = 1}),
                             .x = (float)i});
    }
    open_stage(board, 1, false);
    draw_stage(board);
    for (int i = 0; i < BOARD_TILES; i++)
        expect_pixel(board, (float)i + 0.5f, 0.5f, color_of(red), "a sharer");
    ck_assert_uint_eq(count_images(board), 1);
    destroy_stage(board);
}
END_TEST

enum { ROAD_LENGTH = 40 };

static uint32_t landblock_along(uint32_t step) {
    return 0x1020FFFF + (step << 24);
}

static uint32_t color_along(uint32_t step) {
    return 0xFF004080 | 6 * step << 16;
}

/* One frame, as the window makes it. */
static void stream_frame(stage *board, streamer *stream, uint32_t step) {
    acp_view view = {
        .cell_id = landblock_along(step), .eye = {8, 8, 5}, .forward = {0, 0, -1}, .field_of_view = 60};
    begin_commands(&board->gpu);
    step_streamer(stream, &view);
    board->frame = build_frame(board->state, view, NULL, 0);
    record_frame(board->state, &board->frame);
    const uint8_t *pixels = read_target(&board->state->images);
    run_commands(&board->gpu);
    memcpy(board->pixels, pixels, sizeof board->pixels);
}

/* Every landblock has a texture of its own. Most are left again before theirs has been decoded. */
START_TEST(a_long_flight_keeps_only_the_textures_in_range) {
    stage *board = create_stage();
    for (uint32_t step = 0; step < ROAD_LENGTH; step++) {
        acp_placed mat = {.model_id =
                              stage_mesh(board, &(sheet){stage_glowing_surface(board, color_along(step)),
                                                         .width = 16, .height = 16})};
        dat_add_land_block_info(board->world, with_number(landblock_along(step), NUMBER_LANDBLOCK_INFO),
                                &(land_block_info_def){.placed = {&mat, 1}});
    }
    open_stage(board, 1, false);
    size_target(&board->state->images, BOARD_PIXELS, BOARD_PIXELS);
    streamer *stream = create_streamer(board->state, 0);
    for (uint32_t trip = 0; trip < 3 * ROAD_LENGTH; trip++) {
        uint32_t step = trip % ROAD_LENGTH;
        stream_frame(board, stream, step);
        if (trip % 7 != 0) continue;
        while (board->frame.missing_count > 0 || board->frame.pending_landblock_count > 0)
            stream_frame(board, stream, step);
        expect_pixel(board, 8, 8, color_of(color_along(step)), "the landblock's own texture");
        ck_assert_uint_le(count_images(board), 3);
    }
    destroy_streamer(stream);
    destroy_stage(board);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, shares_of_a_pool_are_aligned_and_never_overlap);
    tcase_add_test(tests, textures_of_one_image_share_it);
    tcase_add_test(tests, a_long_flight_keeps_only_the_textures_in_range);
}
