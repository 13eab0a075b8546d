/* A batched frame has the pixels of one that gives each draw a call of its own. */
#include "tests/viewer/cell_stage.h"

/* Returns the number of calls that batching saved. */
static uint32_t compare_batching(stage *board, shot camera, uint32_t flags) {
    board->request.view_flags = flags;
    draw_shot(board, camera);
    stage batched = *board;
    board->request.view_flags = flags | ACP_VIEW_UNBATCHED;
    draw_shot(board, camera);
    expect_same_pixels(&batched, board, camera);
    ck_assert_uint_eq(board->frame.missing_count, 0);
    return board->frame.run_count - batched.frame.run_count;
}

START_TEST(among_random_rooms) {
    cell_stage scene =
        open_cell_stage(create_stage(), (cell_world_def){(uint64_t)_i, _i & 1, .is_turned = true,
                                                         .has_spanning_objects = true});
    random_stream random = {(uint64_t)_i};
    uint32_t saved = 0;
    for (int i = 0; i < 16; i++)
        saved += compare_batching(scene.board, random_shot(&random, &scene.world), 0);
    ck_assert_uint_gt(saved, 16);
    destroy_stage(scene.board);
}
END_TEST

START_TEST(in_the_sample_world) {
    const shot cameras[] = {{0xA9B4FFFF, {70, 120, 2.3f}, {86, 113, 4}},
                            {0xA9B4FFFF, {20, 60, 40}, {100, 120, 0}},
                            {0xA9B40100, {83, 107, 1.7f}, {84, 112, 1.5f}},
                            {0x01900102, {0, 13, 1.7f}, {0, 20, 1.5f}}};
    acp_pack *pack = acp_open(bake_sample_world().text, NULL);
    stage *board = create_stage();
    open_stage_on(board, pack, 1, 1);
    board->request.when.time = 0.4f;
    board->request.seconds = 3;
    for (size_t i = 0; i < 2 * COUNT_OF(cameras); i++)
        ck_assert_uint_gt(compare_batching(board, cameras[i / 2], i % 2 ? ACP_VIEW_DETAIL : 0), 0);
    destroy_stage(board);
    acp_close(pack);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, among_random_rooms, 0, 2);
    tcase_add_test(tests, in_the_sample_world);
}
