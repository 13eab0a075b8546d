/* Bakes that fill many blocks, in which threads copy at once. */
#include "tests/support/lookups.h"
#include "tests/support/memory_io.h"
#include "tests/support/random.h"
#include "tests/support/test_world.h"

#include <stdlib.h>

/* Animations from none to more than two blocks long, palettes that need padding, and palette sets, whose held
 * section moves as it grows. */
static test_dats large_dats(void) {
    enum { MOST_FRAMES = 3 * PACK_BLOCK_SIZE / sizeof(acp_frame) };
    random_stream random = {1};
    void *noise = malloc(MOST_FRAMES * sizeof(acp_frame));
    random_fill(&random, noise, MOST_FRAMES * sizeof(acp_frame));
    dat_writer *world = test_world_create();
    for (uint32_t i = 0; i < 64; i++) {
        uint32_t frame_count = random_below(&random, (MOST_FRAMES / 32) >> i % 8);
        dat_add_animation(world, 0x03000001 + i, &(animation_def){32, frame_count, .part_frames = noise});
        dat_add_palette(world, 0x04000001 + i, &(palette_def){{noise, random_below(&random, 100000)}});
        dat_add_palette_set(world, 0x0F000001 + i,
                            &(palette_set_def){{noise, random_below(&random, 100000)}});
    }
    test_dats dats = test_dats_build(world, NULL);
    dat_writer_destroy(world);
    free(noise);
    return dats;
}

START_TEST(any_number_of_threads_writes_the_same_valid_pack) {
    test_dats dats = large_dats();
    test_pack alone = test_dats_open(&dats);
    ck_assert_uint_gt(alone.bytes.size, 10 * PACK_BLOCK_SIZE);
    ck_assert_int_eq(acp_verify(alone.pack, NULL), ACP_OK);
    for (uint32_t count = 2; count <= 32; count *= 2) {
        buffer pack;
        REQUIRE(test_dats_bake(&dats, &(content_request){.thread_count = count}, &pack, NULL, NULL) ==
                ACP_OK);
        REQUIRE(pack.size == alone.bytes.size && same_bytes(pack.bytes, alone.bytes.bytes, pack.size));
        buffer_free(&pack);
    }
    test_pack_close(&alone);
    test_dats_free(&dats);
}
END_TEST

typedef struct small_disk {
    pack_sink sink;
    uint64_t size;
} small_disk;

static acp_result store_until_full(pack_sink *sink, uint64_t offset, size_t size, acp_error *error) {
    (void)error;
    return offset + size > ((small_disk *)sink)->size ? ACP_NO_SPACE : ACP_OK;
}

START_TEST(a_failed_store_wakes_every_thread) {
    test_dats dats = large_dats();
    memory_file portal =
        memory_file_over("portal", dats.files[ACP_DAT_PORTAL].bytes, dats.files[ACP_DAT_PORTAL].size);
    memory_file cells =
        memory_file_over("cells", dats.files[ACP_DAT_CELL].bytes, dats.files[ACP_DAT_CELL].size);
    content_request request = {{&portal.file, &cells.file}, .thread_count = 16};
    small_disk disk = {{malloc(PACK_BLOCK_SIZE), store_until_full}, 0};
    for (; disk.size < 10 * (uint64_t)PACK_BLOCK_SIZE; disk.size += PACK_BLOCK_SIZE)
        ck_assert_int_eq(content_bake(&request, &disk.sink, NULL, NULL, NULL), ACP_NO_SPACE);
    free(disk.sink.block);
    test_dats_free(&dats);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, any_number_of_threads_writes_the_same_valid_pack);
    tcase_add_test(tests, a_failed_store_wakes_every_thread);
}
