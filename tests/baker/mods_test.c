/* Files that differ from retail's last: older, modded, or made to be costly. */
#include "baker/dat/limits.h"
#include "format/reader.h"
#include "tests/support/allocations.h"
#include "tests/support/dat_damage.h"
#include "tests/support/lookups.h"
#include "tests/support/random_world.h"
#include "tests/support/usual_ids.h"

#include <stdlib.h>
#include <turbojpeg.h>

/* But for the header, which names the files, and the checksums. */
static void expect_same_content(test_pack a, test_pack b) {
    uint64_t end = ((const pack_header *)a.bytes.bytes)->checksums_offset;
    REQUIRE(a.bytes.size == b.bytes.size);
    REQUIRE(
        same_bytes(a.bytes.bytes + PACK_CHUNK_SIZE, b.bytes.bytes + PACK_CHUNK_SIZE, end - PACK_CHUNK_SIZE));
    test_pack_close(&a);
    test_pack_close(&b);
}

START_TEST(a_region_from_before_2012_bakes_like_its_twin) {
    random_world world = random_world_create((random_world_def){(uint64_t)_i, 2, _i % 2});
    for (uint32_t i = 0; i < world.region.day_groups.count; i++) {
        const day_group_def *group = &world.region.day_groups.items[i];
        for (uint32_t j = 0; j < group->objects.count; j++)
            ((acp_sky_object *)group->objects.items)[j].script_id = 0;
    }
    dat_add_region(world.writer, &world.region);
    test_pack newer = test_world_open(world.writer);
    world.region.without_sky_scripts = true;
    dat_add_region(world.writer, &world.region);
    expect_same_content(newer, test_world_open(world.writer));
    random_world_destroy(&world);
}
END_TEST

START_TEST(the_high_res_file_gives_any_record_that_the_portal_file_lacks) {
    random_world world = random_world_create((random_world_def){.seed = 4, .size = 4});
    test_pack whole = test_world_open(world.writer);
    const written_record *record;
    for (uint32_t i = 0, seen = 0;
         (record = dat_written_at(world.writer, PORTAL, i)) && record->id != DAT_ITERATION_ID;) {
        uint32_t id = record->id;
        bool moves = seen++ % 2 == (uint32_t)_i || type_of(id) == TYPE_IMAGE || id == DAT_REGION_ID;
        /* What stays has a damaged twin there, which must not be read. */
        dat_add_raw(world.writer, ACP_DAT_HIGHRES, id, record->bytes.bytes, moves ? record->bytes.size : 1);
        if (moves)
            dat_remove(world.writer, PORTAL, id);
        else
            i++;
    }
    expect_same_content(whole, test_world_open(world.writer));
    random_world_destroy(&world);
}
END_TEST

START_TEST(a_portal_file_under_the_high_res_name_is_refused) {
    dat_writer *world = test_world_create();
    test_dats dats = test_dats_build(world, NULL);
    add_color_surface(world, SURFACE, 0);
    dats.files[ACP_DAT_HIGHRES] = dat_writer_build(world, PORTAL, NULL);
    expect_refusal(&dats, ACP_DAT_HIGHRES, "is a portal file");
    test_dats_free(&dats);
    dat_writer_destroy(world);
}
END_TEST

static const struct {
    uint32_t format;
    uint8_t stored[8], delivered[8];
} mod_images[] = {
    {STORED_A1R5G5B5, {0x43, 0xFC, 0xF0, 0x07}, {255, 16, 24, 255, 8, 255, 132, 0}},
    {STORED_X1R5G5B5, {0x43, 0xFC, 0xF0, 0x07}, {255, 16, 24, 255, 8, 255, 132, 255}},
    {STORED_X4R4G4B4, {0x23, 0x01, 0xEF, 0x7D}, {17, 34, 51, 255, 221, 238, 255, 255}},
    {STORED_A8B8G8R8, {1, 2, 3, 4, 5, 6, 7, 0}, {1, 2, 3, 4, 5, 6, 7, 0}},
    {STORED_X8B8G8R8, {1, 2, 3, 4, 5, 6, 7, 0}, {1, 2, 3, 255, 5, 6, 7, 255}},
};

START_TEST(the_formats_of_mods_are_stored_as_ones_that_every_release_reads) {
    dat_writer *world = test_world_create();
    dat_add_render_surface(
        world, IMAGE, &(render_surface_def){2, 1, mod_images[_i].format, .bytes = mod_images[_i].stored});
    dat_add_surface_texture(world, TEXTURE, &(surface_texture_def){LIST(uint32_t, IMAGE)});
    test_dats dats = test_dats_build(world, NULL);
    test_pack baked = test_dats_open(&dats);
    uint8_t texels[8];
    ck_assert_int_eq(acp_read_texture(baked.pack, NULL, TEXTURE, NULL, texels, sizeof texels), ACP_OK);
    ck_assert_mem_eq(texels, mod_images[_i].delivered, sizeof texels);

    pack_reader reader;
    REQUIRE(reader_open(&reader, baked.bytes.bytes, baked.bytes.size, "", NULL) == ACP_OK);
    uint32_t format = READER_ITEMS(&reader, SECTION_TEXTURES, pack_texture, 0, 1)->source_format;
    REQUIRE(format == STORED_A8R8G8B8 || format == STORED_X8R8G8B8);
    buffer again;
    acb_report report;
    REQUIRE(test_dats_bake(&dats, &(content_request){.previous = &reader}, &again, &report, NULL) == ACP_OK);
    REQUIRE(report.reused_image_count == 1 && same_bytes(again.bytes, baked.bytes.bytes, again.size));
    buffer_free(&again);
    reader_close(&reader);
    test_pack_close(&baked);
    test_dats_free(&dats);
    dat_writer_destroy(world);
}
END_TEST

enum { JPEG_SIDE = 4096, DECODED_SIZE = JPEG_SIDE * JPEG_SIDE * 3 };

/* Each record is cut or padded to `record_size`. */
static test_dats dats_with_jpegs(uint32_t count, uint32_t record_size) {
    uint8_t *gray = calloc(JPEG_SIDE, JPEG_SIDE), *jpeg = NULL;
    unsigned long size;
    tjhandle encoder = tjInitCompress();
    REQUIRE(tjCompress2(encoder, gray, JPEG_SIDE, 0, JPEG_SIDE, TJPF_GRAY, &jpeg, &size, TJSAMP_GRAY, 50,
                        0) == 0);
    render_surface_def image = {
        .format = STORED_JPEG, .bytes = jpeg, .size = size < record_size ? size : record_size};
    dat_writer *world = test_world_create();
    for (uint32_t i = 0; i < count; i++) {
        dat_add_render_surface(world, IMAGE + i, &image);
        if (size < record_size) buffer_align(&dat_find_written(world, PORTAL, IMAGE + i)->bytes, record_size);
        dat_add_surface_texture(world, TEXTURE + i, &(surface_texture_def){LIST(uint32_t, IMAGE + i)});
    }
    test_dats dats = test_dats_build(world, NULL);
    dat_writer_destroy(world);
    tjFree(jpeg);
    tjDestroy(encoder);
    free(gray);
    return dats;
}

START_TEST(large_jpegs_take_turns) {
    enum { COUNT = 8 };
    test_dats dats = dats_with_jpegs(COUNT, 512 << 10); /* each is a job */
    buffer pack;
    acb_report report;
    allocations_start();
    REQUIRE(test_dats_bake(&dats, &(content_request){.thread_count = COUNT}, &pack, &report, NULL) == ACP_OK);
    ck_assert_int_lt(allocations_stop().peak_bytes, 3 * DECODED_SIZE);
    ck_assert_uint_eq(report.encoded_image_count, COUNT);
    buffer_free(&pack);
    test_dats_free(&dats);
}
END_TEST

/* They are cut short after their headers, which saves the time that the limit allows. */
START_TEST(jpegs_that_would_decode_too_far_are_refused_before_any_is_decoded) {
    uint32_t count = (FREE_JPEG_GIBIBYTES << 10) / (DECODED_SIZE >> 20) + (uint32_t)_i;
    test_dats dats = dats_with_jpegs(count, 512);
    buffer pack;
    acb_report report;
    acp_error error;
    allocations_start();
    ck_assert_int_eq(test_dats_bake(&dats, NULL, &pack, &report, &error), _i ? ACP_BAD_DATS : ACP_OK);
    bool decoded_one = allocations_stop().peak_bytes >= DECODED_SIZE;
    ck_assert(decoded_one == !_i);
    if (_i)
        ck_assert_ptr_nonnull(strstr(error.message, "JPEGs decode to more than"));
    else
        ck_assert_uint_eq(report.left_out_count, count);
    buffer_free(&pack);
    test_dats_free(&dats);
}
END_TEST

/* No texture names these images, so only their stated sizes are ever read. */
START_TEST(a_file_that_would_inflate_too_far_is_refused) {
    enum { PLAIN_SIZE = 64 << 20 };
    static const uint32_t stored[PLAIN_SIZE / 1000 / sizeof(uint32_t)] = {PLAIN_SIZE};
    dat_writer *world = test_world_create();
    for (uint32_t i = 0; i < FREE_INFLATED_BYTES / PLAIN_SIZE + (uint32_t)_i; i++) {
        dat_add_raw(world, PORTAL, IMAGE + i, stored, sizeof stored);
        dat_find_written(world, PORTAL, IMAGE + i)->storage = RECORD_ALREADY_COMPRESSED;
    }
    test_dats dats = test_dats_build(world, NULL);
    if (_i) {
        expect_refusal(&dats, PORTAL, "inflate to more than");
    } else {
        test_pack baked = test_dats_open(&dats);
        test_pack_close(&baked);
    }
    test_dats_free(&dats);
    dat_writer_destroy(world);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_region_from_before_2012_bakes_like_its_twin, 0, 20);
    tcase_add_loop_test(tests, the_high_res_file_gives_any_record_that_the_portal_file_lacks, 0, 2);
    tcase_add_test(tests, a_portal_file_under_the_high_res_name_is_refused);
    tcase_add_loop_test(tests, the_formats_of_mods_are_stored_as_ones_that_every_release_reads, 0,
                        COUNT_OF(mod_images));
    tcase_add_test(tests, large_jpegs_take_turns);
    tcase_add_loop_test(tests, jpegs_that_would_decode_too_far_are_refused_before_any_is_decoded, 0, 2);
    tcase_add_loop_test(tests, a_file_that_would_inflate_too_far_is_refused, 0, 2);
}
