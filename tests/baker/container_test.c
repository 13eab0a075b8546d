/* The same records give the same assets however their files are laid out, and damaged files are refused. */
#include "tests/support/dat_damage.h"
#include "tests/support/lookups.h"
#include "tests/support/pack_walk.h"
#include "tests/support/random_world.h"

#include <stdlib.h>

static const random_world_def usual_world = {.seed = 3, .size = 12};

static uint64_t content_digest(test_dats dats) {
    test_pack baked = test_dats_open(&dats);
    walk walked = walk_pack(baked.pack);
    REQUIRE(walked.damaged_count == 0);
    test_pack_close(&baked);
    test_dats_free(&dats);
    return walked.digest;
}

static const container_def layouts[] = {
    {.node_capacity = 2},
    {.shuffle_seed = 1},
    {.compressed = true},
    {.debug_leaves = true, .node_capacity = 7},
    {.junk = true},
    {.block_size = 16, .shuffle_seed = 2},
    {.block_size = 101},
    {.block_size = 65536},
    {.node_capacity = 3, .shuffle_seed = 3, .compressed = true, .debug_leaves = true, .junk = true},
};

START_TEST(the_layout_does_not_matter) {
    ck_assert_uint_eq(content_digest(random_dats(usual_world, &layouts[_i])),
                      content_digest(random_dats(usual_world, NULL)));
}
END_TEST

START_TEST(the_digest_tells_worlds_apart) {
    random_world world = random_world_create(usual_world);
    dat_find_written(world.writer, ACP_DAT_CELL, random_world_landblock(1))->bytes.bytes[20] ^= 1;
    ck_assert_uint_ne(content_digest(test_dats_build(world.writer, NULL)),
                      content_digest(random_dats(usual_world, NULL)));
    random_world_destroy(&world);
}
END_TEST

START_TEST(surplus_bytes_and_unknown_records_do_not_matter) {
    random_world world = random_world_create(usual_world);
    written_record *record;
    for (uint32_t file = 0; file < ACP_DAT_COUNT; file++)
        for (uint32_t i = 0; (record = dat_written_at(world.writer, file, i)); i++)
            buffer_append(&record->bytes, "surplus", 7);
    dat_add_raw(world.writer, ACP_DAT_PORTAL, 0x0A000001, "a sound", 7);
    dat_add_raw(world.writer, ACP_DAT_PORTAL, 0x06000003, "an image that no texture names", 30);
    dat_add_raw(world.writer, ACP_DAT_HIGHRES, 0x01000001, "not an image", 12);
    dat_add_raw(world.writer, ACP_DAT_CELL, 0x01020040, "an outdoor cell", 15);
    test_dats dats = test_dats_build(world.writer, NULL);
    buffer_append(&dats.files[ACP_DAT_PORTAL], "after the header's size", 23);
    ck_assert_uint_eq(content_digest(dats), content_digest(random_dats(usual_world, NULL)));
    random_world_destroy(&world);
}
END_TEST

/* ---- The high-res file ---- */

static test_dats dats_with_two_images(void) {
    dat_writer *world = test_world_create();
    uint32_t texels[8 * 8] = {0};
    add_flat_texture(world, 0x05000001, 0xFF102030);
    render_surface_def image = {.width = 8, .height = 8, .bytes = texels, .high_res = true};
    dat_add_render_surface(world, 0x06000001, &image);
    dat_set_iteration(world, ACP_DAT_HIGHRES, 497);
    test_dats dats = test_dats_build(world, NULL);
    dat_writer_destroy(world);
    return dats;
}

enum { HIGH_RES_WHOLE, HIGH_RES_ABSENT, HIGH_RES_WITHOUT_ROOT, HIGH_RES_ZEROS, HIGH_RES_CASES };

START_TEST(a_high_res_stub_means_no_images) {
    test_dats dats = dats_with_two_images();
    buffer *file = &dats.files[ACP_DAT_HIGHRES];
    if (_i == HIGH_RES_ABSENT) buffer_free(file);
    if (_i == HIGH_RES_WITHOUT_ROOT) header_in(*file)->root = 0;
    if (_i == HIGH_RES_ZEROS) memset(file->bytes, 0, file->size = 400);
    test_pack baked = test_dats_open(&dats);
    expect_problems(baked.pack, NULL, 0);
    ck_assert_uint_eq(must_find_texture(baked.pack, 0x05000001).width, _i == HIGH_RES_WHOLE ? 8 : 4);

    acp_info info;
    acp_get_info(baked.pack, &info);
    ck_assert_uint_eq(info.sources[ACP_DAT_HIGHRES].present, _i != HIGH_RES_ABSENT);
    ck_assert_uint_eq(info.sources[ACP_DAT_HIGHRES].size, file->size);
    ck_assert_int_eq(info.sources[ACP_DAT_HIGHRES].iteration, _i == HIGH_RES_WHOLE ? 497 : 0);
    test_pack_close(&baked);
    test_dats_free(&dats);
}
END_TEST

START_TEST(a_compressed_image_of_2048_a_side_comes_back) {
    enum { SIDE = 2048, SIZE = SIDE * SIDE * 4 };
    uint8_t *stored = malloc(SIZE), *texels = malloc(SIZE);
    for (uint32_t i = 0; i < SIZE; i++) stored[i] = (uint8_t)(i % 4 == 3 ? i >> 13 : i >> 4);
    dat_writer *world = test_world_create();
    add_flat_texture(world, 0x05000001, 0);
    render_surface_def image = {.width = SIDE, .height = SIDE, .bytes = stored, .high_res = true};
    dat_add_render_surface(world, 0x06000001, &image);
    dat_find_written(world, ACP_DAT_HIGHRES, 0x06000001)->storage = RECORD_COMPRESSED;
    test_pack baked = test_world_finish(world);
    ck_assert_uint_eq(must_find_texture(baked.pack, 0x05000001).level_count, 12);
    ck_assert_int_eq(acp_read_texture(baked.pack, NULL, 0x05000001, NULL, texels, SIZE), ACP_OK);
    ck_assert(same_bytes(texels, stored, SIZE)); /* it is grey, so the order of channels does not show */
    test_pack_close(&baked);
    free(stored);
    free(texels);
}
END_TEST

/* ---- Incomplete cell files ---- */

START_TEST(an_incomplete_cell_file_gives_what_it_has) {
    random_world world = random_world_create((random_world_def){.seed = 4, .size = 4});
    uint32_t no_terrain = random_world_landblock(0), no_info = random_world_landblock(1);
    uint32_t only_cells = random_world_landblock(2), no_cells = random_world_landblock(3);
    uint32_t removed[] = {no_terrain,     no_info - 1, random_world_cell(1, 0), random_world_cell(1, 2),
                          only_cells - 1, only_cells};
    for (size_t i = 0; i < COUNT_OF(removed); i++) dat_remove(world.writer, ACP_DAT_CELL, removed[i]);
    for (uint32_t i = 0; i < world.size; i++) dat_remove(world.writer, ACP_DAT_CELL, random_world_cell(3, i));
    test_pack baked = test_world_open(world.writer);
    expect_problems(baked.pack, NULL, 0);

    acp_landblock found = must_find_landblock(baked.pack, no_terrain);
    ck_assert(!found.terrain && found.building_count && found.cell_count == 4);
    found = must_find_landblock(baked.pack, no_info);
    ck_assert(found.terrain && !found.building_count && found.cell_count == 2);
    found = must_find_landblock(baked.pack, only_cells);
    ck_assert(!found.terrain && !found.building_count && found.cell_count == 4);
    found = must_find_landblock(baked.pack, no_cells);
    ck_assert(found.terrain && found.building_count && found.cell_count == 0);
    for (uint32_t i = 0; i < world.size; i++) {
        acp_cell cell;
        ck_assert_int_eq(acp_find_cell(baked.pack, random_world_cell(1, i), &cell),
                         i % 2 ? ACP_OK : ACP_NOT_FOUND);
    }
    test_pack_close(&baked);
    random_world_destroy(&world);
}
END_TEST

START_TEST(a_world_of_only_a_region_is_empty) {
    dat_writer *world = test_world_create();
    dat_remove(world, ACP_DAT_CELL, 0xFFFF0001);
    test_pack baked = test_world_finish(world);
    expect_problems(baked.pack, NULL, 0);
    for (acp_kind kind = 0; kind < ACP_KIND_COUNT; kind++) ck_assert_uint_eq(acp_count(baked.pack, kind), 0);
    ck_assert_uint_eq(walk_pack(baked.pack).damaged_count, 0);
    test_pack_close(&baked);
}
END_TEST

/* ---- Damage that fails the bake ---- */

/* Each damages a file with a directory of several levels, and returns words that the message must have. */
static const char *damage(buffer *file, int number) {
    header_words *header = header_in(*file);
    node_words *root = root_in(*file), *child = node_in(*file, root->children[0]);
    switch (number) {
    case 0: header->magic++; return "not a DAT";
    case 1: header->data_set = 3; return "data set";
    case 2: file->size--; return "cut off";
    case 3: file->size = 0x150; return "cut off";
    case 4: header->block_size = 0; return "block size";
    case 5: header->block_size = 4; return "block size";
    case 6: header->block_size = 0x80000000; return "block size";
    case 7: header->root = header->file_size - 8; return "directory";
    case 8: header->root = 0xFFFFFFFF; return "directory";
    case 9: root->children[1] = header->root; return "cycle";
    case 10: child->children[0] = header->root; return "cycle";
    case 11: root->children[1] = root->children[0]; return "repeated";
    case 12: root->entries[0].id = child->entries[child->count - 1].id; return "repeated";
    case 13: root->children[1] = 0; return "directory";
    case 14: child->count = 62; return "directory";
    case 15: memmove(file->bytes + 0x12C, header, sizeof *header); return "2005";
    case 16: *child = (node_words){0}; return "zeros";
    case 17: *root = (node_words){0}; return "zeros";
    case 18: memset(root, 0, 512); return "zeros"; /* one sector */
    default: root->count = 0xFFFFFFFF; return "directory";
    }
}

enum { DAMAGE_COUNT = 20 };

START_TEST(a_damaged_header_or_directory_fails_the_bake) {
    uint32_t file = (uint32_t)_i / DAMAGE_COUNT;
    test_dats dats =
        random_dats(usual_world, &(container_def){.block_size = WHOLE_NODE_BLOCK, .node_capacity = 2});
    expect_refusal(&dats, file, damage(&dats.files[file], _i % DAMAGE_COUNT));
    test_dats_free(&dats);
}
END_TEST

/* The cell file's directory is read beside other work, so its fault must not race theirs. */
START_TEST(of_two_damaged_files_the_cell_file_is_not_the_one_named) {
    test_dats dats = random_dats(usual_world, NULL);
    uint32_t other = _i ? ACP_DAT_HIGHRES : ACP_DAT_PORTAL;
    header_in(dats.files[ACP_DAT_CELL])->magic++;
    header_in(dats.files[other])->root = 0xFFFFFFFF;
    expect_refusal(&dats, other, "directory");
    test_dats_free(&dats);
}
END_TEST

START_TEST(a_required_file_may_not_be_a_stub) {
    test_dats dats = random_dats(usual_world, NULL);
    header_in(dats.files[_i])->root = 0;
    expect_refusal(&dats, (uint32_t)_i, "directory");
    memset(dats.files[_i].bytes, 0, dats.files[_i].size = 400);
    expect_refusal(&dats, (uint32_t)_i, "not a DAT");
    test_dats_free(&dats);
}
END_TEST

static void expect_region_refused(dat_writer *world) {
    test_dats dats = test_dats_build(world, NULL);
    buffer pack;
    acp_error error;
    REQUIRE(test_dats_bake(&dats, NULL, &pack, NULL, &error) == ACP_BAD_DATS);
    REQUIRE(strstr(error.message, "client_portal.dat") && strstr(error.message, "Region"));
    test_dats_free(&dats);
}

START_TEST(a_missing_or_damaged_region_fails_the_bake) {
    random_world world = random_world_create((random_world_def){.seed = 1, .size = 2});
    world.region.with_unused_parts = true;
    dat_add_region(world.writer, &world.region);
    buffer *region = &dat_find_written(world.writer, ACP_DAT_PORTAL, 0x13000000)->bytes;
    while (region->size--) expect_region_refused(world.writer);
    dat_remove(world.writer, ACP_DAT_PORTAL, 0x13000000);
    expect_region_refused(world.writer);
    random_world_destroy(&world);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_layout_does_not_matter, 0, COUNT_OF(layouts));
    tcase_add_test(tests, the_digest_tells_worlds_apart);
    tcase_add_test(tests, surplus_bytes_and_unknown_records_do_not_matter);
    tcase_add_loop_test(tests, a_high_res_stub_means_no_images, 0, HIGH_RES_CASES);
    tcase_add_test(tests, a_compressed_image_of_2048_a_side_comes_back);
    tcase_add_test(tests, an_incomplete_cell_file_gives_what_it_has);
    tcase_add_test(tests, a_world_of_only_a_region_is_empty);
    tcase_add_loop_test(tests, a_damaged_header_or_directory_fails_the_bake, 0, ACP_DAT_COUNT * DAMAGE_COUNT);
    tcase_add_loop_test(tests, of_two_damaged_files_the_cell_file_is_not_the_one_named, 0, 2);
    tcase_add_loop_test(tests, a_required_file_may_not_be_a_stub, ACP_DAT_PORTAL, ACP_DAT_HIGHRES);
    tcase_add_test(tests, a_missing_or_damaged_region_fails_the_bake);
}
