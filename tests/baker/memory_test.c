/* A bake's memory follows neither the number of threads nor the number of large images. */
#include "tests/support/allocations.h"
#include "tests/support/memory_io.h"
#include "tests/support/random.h"
#include "tests/support/suite.h"
#include "tests/support/test_world.h"

#include <stdlib.h>

enum { SIDE = 2048, IMAGE_COUNT = 16, TEXTURE = 0x05000001, IMAGE = 0x06000001 };

static test_dats dats_of_large_images(bool compressed) {
    uint32_t *texels = calloc(SIDE * SIDE, sizeof *texels);
    random_stream random = {1};
    for (size_t i = 0; i < SIDE * SIDE && !compressed; i++) texels[i] = random_bits(&random);
    dat_writer *world = test_world_create();
    for (uint32_t i = 0; i < IMAGE_COUNT; i++) {
        texels[0] = i;
        dat_add_surface_texture(world, TEXTURE + i, &(surface_texture_def){LIST(uint32_t, IMAGE + i)});
        dat_add_render_surface(world, IMAGE + i, &(render_surface_def){SIDE, SIDE, .bytes = texels});
    }
    test_dats dats = test_dats_build(world, &(container_def){.compressed = compressed});
    dat_writer_destroy(world);
    free(texels);
    return dats;
}

static acp_result discard(pack_sink *sink, uint64_t offset, size_t size, acp_error *error) {
    (void)sink, (void)offset, (void)size, (void)error;
    return ACP_OK;
}

START_TEST(many_threads_and_large_images_stay_within_the_target) {
    test_dats dats = dats_of_large_images(_i);
    memory_file portal =
        memory_file_over("portal", dats.files[ACP_DAT_PORTAL].bytes, dats.files[ACP_DAT_PORTAL].size);
    memory_file cells =
        memory_file_over("cells", dats.files[ACP_DAT_CELL].bytes, dats.files[ACP_DAT_CELL].size);
    content_request request = {.files = {&portal.file, &cells.file}, .thread_count = IMAGE_COUNT};
    pack_sink sink = {malloc(PACK_BLOCK_SIZE), discard};
    acb_report report;

    allocations_start();
    REQUIRE(content_bake(&request, &sink, NULL, &report, NULL) == ACP_OK);
    ck_assert_int_lt(allocations_stop().peak_bytes >> 20, _i ? 100 : 320);
    ck_assert_uint_eq(report.encoded_image_count, IMAGE_COUNT);
    free(sink.block);
    test_dats_free(&dats);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, many_threads_and_large_images_stay_within_the_target, 0, 2);
}
