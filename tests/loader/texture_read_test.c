#include "baker/images/block_mips.h"
#include "loader/pack/pack.h"
#include "tests/support/allocations.h"
#include "tests/support/pictures.h"
#include "tests/support/suite.h"
#include "tests/support/test_world.h"

#include <stdlib.h>
#include <string.h>

enum { TEXTURE = 0x05000001, IMAGE = 0x06000001, FIRST_PALETTE = 0x04000001, UNTOUCHED = 0xA5 };

static const uint32_t palette_sizes[] = {2048, 256, 2048, 256, 300, 3, 0, 70000};

/* A pack with the palettes above and one texture. */
typedef struct subject {
    uint32_t format, width, height, palette_id;
    uint8_t *bytes;
    test_pack baked;
    acp_texture texture;
} subject;

static uint32_t stored_color(uint32_t palette_id, uint32_t index) {
    return random_bits(&(random_stream){(uint64_t)palette_id << 32 | index});
}

static void add_palettes(dat_writer *world) {
    static uint32_t colors[70000];
    for (uint32_t i = 0; i < COUNT_OF(palette_sizes); i++) {
        for (uint32_t j = 0; j < palette_sizes[i]; j++) colors[j] = stored_color(FIRST_PALETTE + i, j);
        dat_add_palette(world, FIRST_PALETTE + i, &(palette_def){{colors, palette_sizes[i]}});
    }
}

/* Takes the bytes over. */
static subject bake_subject(uint32_t format, uint32_t width, uint32_t height, uint32_t palette_id,
                            uint8_t *bytes) {
    dat_writer *world = test_world_create();
    if (source_format_is_paletted(format)) add_palettes(world);
    dat_add_render_surface(world, IMAGE,
                           &(render_surface_def){.width = (int32_t)width,
                                                 .height = (int32_t)height,
                                                 .format = format,
                                                 .bytes = bytes,
                                                 .palette_id = palette_id});
    dat_add_surface_texture(world, TEXTURE, &(surface_texture_def){LIST(uint32_t, IMAGE)});
    subject it = {.format = format, .width = width, .height = height, .palette_id = palette_id};
    it.baked = test_world_finish(world);
    it.bytes = bytes;
    REQUIRE(acp_find_texture(it.baked.pack, TEXTURE, &it.texture) == ACP_OK);
    return it;
}

static subject random_subject(uint32_t format, uint32_t width, uint32_t height, uint32_t seed) {
    uint8_t *bytes = source_image_create(format, width, height, seed % GRAIN_COUNT, &(random_stream){seed});
    return bake_subject(format, width, height, FIRST_PALETTE, bytes);
}

static void free_subject(subject *it) {
    test_pack_close(&it->baked);
    free(it->bytes);
}

/* ---- What a read should give ---- */

static bool look_up(uint32_t format, uint32_t palette_id, uint32_t index, uint32_t *color) {
    uint32_t size = palette_sizes[palette_id - FIRST_PALETTE];
    if (format == SOURCE_INDEX16 && size == 256) index /= 8;
    if (index < size) *color = stored_color(palette_id, index);
    return index < size;
}

static uint32_t paletted_color(const subject *it, const acp_read_options *options, uint32_t index) {
    bool clip = options->flags & ACP_READ_CLIP_MAP;
    uint32_t color;
    if (clip && index < 8) return 0;
    if (!look_up(it->format, it->palette_id, index, &color)) return 0xFF000000;
    for (uint32_t i = 0; i < options->override_count; i++) {
        acp_palette_range range = options->overrides[i];
        if (index / 8 >= range.offset && index / 8 < range.offset + (range.length ? range.length : 256u))
            look_up(it->format, range.palette_id, index, &color);
    }
    return clip ? color : color | 0xFF000000;
}

/* As 0xAARRGGBB. */
static uint32_t source_color(const subject *it, const acp_read_options *options, size_t place) {
    size_t size = source_image_size(it->format, 1, 1);
    uint32_t value = 0;
    memcpy(&value, it->bytes + place * size, size);
    switch (it->format) {
    case SOURCE_A8R8G8B8: return value;
    case SOURCE_R8G8B8:
    case SOURCE_X8R8G8B8: return 0xFF000000 | value;
    case SOURCE_LANDSCAPE_RGB: return 0xFF000000 | (value & 0xFF) << 16 | (value & 0xFF00) | value >> 16;
    case SOURCE_R5G6B5:
        return 0xFF000000 | (value >> 11) * 33 / 4 << 16 | (value >> 5 & 63) * 65 / 16 << 8 |
               (value & 31) * 33 / 4;
    case SOURCE_A4R4G4B4:
        return ((value & 0xF000) << 12 | (value & 0xF00) << 8 | (value & 0xF0) << 4 | (value & 0xF)) * 17;
    case SOURCE_A8:
    case SOURCE_LANDSCAPE_ALPHA: return value << 24 | 0xFFFFFF;
    default: return paletted_color(it, options, value);
    }
}

static void place_level(const acp_level *level, const void *rows, size_t row_size, uint8_t *out) {
    for (size_t y = 0; y < level->row_count; y++)
        memcpy(out + level->offset + y * level->row_pitch, (const uint8_t *)rows + y * row_size, row_size);
}

static void place_texels(const subject *it, const acp_read_options *options, const acp_texture_layout *layout,
                         uint8_t *out) {
    picture image = picture_create(it->width, it->height);
    for (size_t i = 0; i < (size_t)it->width * it->height; i++) {
        uint32_t color = source_color(it, options, i);
        image.texels[i] =
            (texel){{(uint8_t)(color >> 16), (uint8_t)(color >> 8), (uint8_t)color, (uint8_t)(color >> 24)}};
    }
    for (uint32_t i = 0; i < layout->level_count; i++, picture_halve(&image)) {
        const acp_level *level = &layout->levels[i];
        REQUIRE(level->width == image.width && level->height == image.height &&
                level->row_count == image.height);
        place_level(level, image.texels, image.width * sizeof(texel), out);
    }
    free(image.texels);
}

/* The mips' own test judges what is in them. */
static void place_blocks(const subject *it, bool decodes, const acp_texture_layout *layout, uint8_t *out) {
    block_image image = {it->texture.format, it->width, it->height, it->bytes};
    size_t scratch_size = block_mip_scratch_size(&image);
    uint8_t *scratch = malloc(scratch_size + baked_mips_size(image.format, it->width, it->height));
    REQUIRE(scratch);
    make_block_mips_portably(&image, scratch, scratch + scratch_size);
    const uint8_t *blocks = it->bytes;
    for (uint32_t i = 0; i < layout->level_count; i++) {
        const acp_level *level = &layout->levels[i];
        if (decodes) {
            picture decoded = picture_from_blocks(image.format, level->width, level->height, blocks);
            place_level(level, decoded.texels, level->width * sizeof(texel), out);
            free(decoded.texels);
        } else {
            place_level(level, blocks, source_image_size(it->format, level->width, 1), out);
        }
        blocks =
            i ? blocks + source_image_size(it->format, level->width, level->height) : scratch + scratch_size;
    }
    free(scratch);
}

/* Compares every byte, the gaps too. The read must allocate nothing, and needs no aligned buffer. */
static void require_right_read(const subject *it, acp_decoder *decoder, acp_read_options options) {
    acp_texture_layout layout;
    REQUIRE(acp_get_texture_layout(&it->texture, &options, &layout) == ACP_OK);
    REQUIRE(layout.level_count == (options.flags & ACP_READ_ALL_LEVELS ? it->texture.level_count : 1));
    uint8_t *wanted = malloc(layout.size), *got = malloc(layout.size + 1);
    REQUIRE(wanted && got);
    memset(wanted, UNTOUCHED, layout.size);
    memset(got + 1, UNTOUCHED, layout.size);
    if (it->texture.format == ACP_FORMAT_RGBA8)
        place_texels(it, &options, &layout, wanted);
    else
        place_blocks(it, options.flags & ACP_READ_AS_RGBA8, &layout, wanted);

    allocations_start();
    REQUIRE(acp_read_texture(it->baked.pack, decoder, TEXTURE, &options, got + 1, layout.size) == ACP_OK);
    REQUIRE(allocations_stop().count == 0 || !decoder);
    REQUIRE(memcmp(wanted, got + 1, layout.size) == 0);
    free(wanted);
    free(got);
}

/* ---- Tests ---- */

START_TEST(every_format_reads_as_specified) {
    static const uint32_t sizes[][2] = {{1, 1},  {2, 2},   {5, 3},    {1, 37},   {41, 1},
                                        {3, 90}, {64, 64}, {1, 4096}, {4096, 3}, {1021, 531}};
    acp_decoder *decoder = acp_create_decoder();
    for (uint32_t i = 0; i < COUNT_OF(sizes); i++) {
        subject it = random_subject(raw_formats[_i], sizes[i][0], sizes[i][1], i);
        require_right_read(&it, decoder, (acp_read_options){0});
        require_right_read(&it, decoder,
                           (acp_read_options){.flags = ACP_READ_ALL_LEVELS | ACP_READ_CLIP_MAP});
        require_right_read(&it, decoder,
                           (acp_read_options){.flags = ACP_READ_ALL_LEVELS | ACP_READ_AS_RGBA8});
        free_subject(&it);
    }
    acp_destroy_decoder(decoder);
}
END_TEST

START_TEST(gaps_between_rows_and_levels_are_left_alone) {
    subject it = random_subject(raw_formats[_i], 70, 45, 0);
    for (uint32_t flags = 0; flags < 2 * ACP_READ_AS_RGBA8; flags++) {
        require_right_read(&it, NULL, (acp_read_options){.flags = flags, .row_pitch = 301});
        require_right_read(&it, NULL,
                           (acp_read_options){.flags = flags, .row_alignment = 256, .level_alignment = 512});
    }
    free_subject(&it);
}
END_TEST

START_TEST(a_layout_follows_the_options) {
    acp_texture texture = {.width = 70, .height = 9, .format = ACP_FORMAT_BC1};
    acp_texture_layout layout;
    ck_assert_int_eq(acp_get_texture_layout(&texture, NULL, &layout), ACP_OK);
    ck_assert(layout.level_count == 1 && layout.size == 18 * 8 * 3);

    acp_read_options options = {
        .flags = ACP_READ_ALL_LEVELS, .row_pitch = 150, .row_alignment = 48, .level_alignment = 64};
    static const acp_level levels[] = {{0, 70, 9, 150, 3}, {512, 35, 4, 96, 1}, {640, 17, 2, 48, 1},
                                       {704, 8, 1, 48, 1}, {768, 4, 1, 48, 1},  {832, 2, 1, 48, 1},
                                       {896, 1, 1, 48, 1}};
    ck_assert_int_eq(acp_get_texture_layout(&texture, &options, &layout), ACP_OK);
    ck_assert(layout.level_count == COUNT_OF(levels) && layout.size == 944);
    ck_assert_mem_eq(layout.levels, levels, sizeof levels);

    ck_assert_int_eq(acp_get_texture_layout(&texture, &(acp_read_options){.row_pitch = UINT32_MAX}, &layout),
                     ACP_OK);
    ck_assert_uint_eq(layout.size, UINT64_C(3) * UINT32_MAX);
    ck_assert_int_eq(acp_get_texture_layout(&texture, &(acp_read_options){.row_pitch = 143}, &layout),
                     ACP_BAD_ARGUMENT);
    ck_assert_int_eq(acp_get_texture_layout(&texture, &(acp_read_options){.flags = 8}, &layout),
                     ACP_BAD_ARGUMENT);
    ck_assert_int_eq(acp_get_texture_layout(&(acp_texture){0}, NULL, &layout), ACP_BAD_ARGUMENT);
}
END_TEST

START_TEST(a_copy_takes_whole_blocks) {
    acp_texture texture = {.width = 18, .height = 5, .format = ACP_FORMAT_BC3};
    static const acp_extent blocks[ACP_MAX_LEVELS] = {{20, 8}, {12, 4}, {4, 4}, {4, 4}, {4, 4}},
                            texels[ACP_MAX_LEVELS] = {{18, 5}, {9, 2}, {4, 1}, {2, 1}, {1, 1}};
    acp_read_options options = {.flags = ACP_READ_ALL_LEVELS};
    acp_texture_copy copy;
    ck_assert(acp_get_texture_copy(&texture, &options, &copy) == ACP_OK && copy.format == ACP_FORMAT_BC3);
    ck_assert_mem_eq(copy.extents, blocks, sizeof blocks);
    options.flags |= ACP_READ_AS_RGBA8;
    ck_assert(acp_get_texture_copy(&texture, &options, &copy) == ACP_OK && copy.format == ACP_FORMAT_RGBA8);
    ck_assert_mem_eq(copy.extents, texels, sizeof texels);
    ck_assert_int_eq(acp_get_texture_copy(&(acp_texture){0}, NULL, &copy), ACP_BAD_ARGUMENT);
}
END_TEST

START_TEST(palettes_are_widened_overridden_and_clipped) {
    enum { SIDE = 48, COUNT = SIDE * SIDE };
    uint32_t format = _i % 2 ? SOURCE_P8 : SOURCE_INDEX16;
    uint16_t *indices = malloc(COUNT * sizeof *indices);
    REQUIRE(indices);
    for (uint32_t i = 0; i < COUNT; i++) indices[i] = (uint16_t)(i < COUNT - 9 ? i : i - COUNT);
    subject it = bake_subject(format, SIDE, SIDE, FIRST_PALETTE + (uint32_t)_i / 2, (uint8_t *)indices);
    acp_decoder *decoder = acp_create_decoder();
    random_stream random = {(uint64_t)_i};
    for (uint32_t round = 0; round < 100; round++) {
        acp_palette_range ranges[4];
        for (size_t i = 0; i < COUNT_OF(ranges); i++)
            ranges[i] = (acp_palette_range){
                .palette_id = FIRST_PALETTE + random_below(&random, COUNT_OF(palette_sizes)),
                .offset = (uint8_t)(random_bits(&random) >> (24 + random_below(&random, 8))),
                .length = (uint8_t)(random_bits(&random) >> (24 + random_below(&random, 8)))};
        require_right_read(
            &it, decoder,
            (acp_read_options){.flags = round % 4, .overrides = ranges, .override_count = round % 5});
    }
    acp_destroy_decoder(decoder);
    free_subject(&it);
}
END_TEST

START_TEST(a_read_that_is_refused_writes_nothing) {
    subject it = random_subject(SOURCE_P8, 2, 2, 0);
    const acp_pack *pack = it.baked.pack;
    uint8_t out[16] = {0}, zeros[16] = {0};
    acp_read_options missing = {.overrides = &(acp_palette_range){.palette_id = 0x04000FFF},
                                .override_count = 1};
    ck_assert_int_eq(acp_read_texture(pack, NULL, TEXTURE + 1, NULL, out, 16), ACP_NOT_FOUND);
    ck_assert_int_eq(acp_read_texture(pack, NULL, TEXTURE, NULL, out, 15), ACP_TOO_SMALL);
    ck_assert_int_eq(acp_read_texture(pack, NULL, TEXTURE, NULL, NULL, 16), ACP_BAD_ARGUMENT);
    ck_assert_int_eq(acp_read_texture(pack, NULL, TEXTURE, &missing, out, 16), ACP_NOT_FOUND);
    missing.overrides = NULL;
    ck_assert_int_eq(acp_read_texture(pack, NULL, TEXTURE, &missing, out, 16), ACP_BAD_ARGUMENT);
    for (uint64_t number = 1; number <= 2; number++) {
        allocations_start_failing(number);
        REQUIRE(acp_read_texture(pack, NULL, TEXTURE, NULL, out, 16) == ACP_OUT_OF_MEMORY);
        REQUIRE(allocations_stop().live_count == 0);
    }
    ck_assert_mem_eq(out, zeros, sizeof out);
    free_subject(&it);
}
END_TEST

static uint8_t *section_in(subject *it, section_id section) {
    return it->baked.bytes.bytes + it->baked.pack->reader.sections[section].offset;
}

START_TEST(level_0_is_read_without_touching_the_mips) {
    static uint8_t out[256 * 256];
    subject it = random_subject(SOURCE_DXT1, 256, 256, GRAIN_NOISE);
    const pack_texture *record = (const void *)section_in(&it, SECTION_TEXTURES);
    section_in(&it, SECTION_TEXELS)[record->texels_offset + record->texels_size - PACK_CHUNK_SIZE - 1] ^= 1;
    acp_read_options all = {.flags = ACP_READ_ALL_LEVELS};
    ck_assert_int_eq(acp_read_texture(it.baked.pack, NULL, TEXTURE, NULL, out, sizeof out), ACP_OK);
    ck_assert_int_eq(acp_read_texture(it.baked.pack, NULL, TEXTURE, &all, out, sizeof out), ACP_DAMAGED);
    free_subject(&it);
}
END_TEST

/* Changing a record after its checksum has passed is as good as forging the checksum. */
START_TEST(a_crafted_record_is_damage) {
    static uint8_t out[1 << 20];
    subject it = random_subject(_i ? SOURCE_DXT5 : SOURCE_INDEX16, 40, 24, 0);
    pack_texture *record = (void *)section_in(&it, SECTION_TEXTURES), crafted[14];
    for (size_t i = 0; i < COUNT_OF(crafted); i++) crafted[i] = *record;
    crafted[0].width = 0;
    crafted[1].width = 80;
    crafted[2].height = 4;
    crafted[3].height = 400;
    crafted[4].height = UINT16_MAX;
    crafted[5].source_format = 0;
    crafted[6].source_format = SOURCE_DXT1;
    crafted[7].palette_id = 0x04000FFF;
    crafted[8].texels_size = 0;
    crafted[9].texels_size--;
    crafted[10].texels_size = UINT32_MAX;
    crafted[11].texels_offset++;
    crafted[12].texels_offset = UINT64_MAX;
    for (size_t i = 0; i < 2 * COUNT_OF(crafted); i++) {
        *record = crafted[i / 2];
        acp_read_options options = {.flags = i % 2 ? ACP_READ_ALL_LEVELS : 0};
        acp_result result = acp_read_texture(it.baked.pack, NULL, TEXTURE, &options, out, sizeof out);
        ck_assert_msg(result == (i / 2 == 13 ? ACP_OK : ACP_DAMAGED), "record %d gives %d", (int)i / 2,
                      result);
    }
    free_subject(&it);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, every_format_reads_as_specified, 0, RAW_FORMAT_COUNT);
    tcase_add_loop_test(tests, gaps_between_rows_and_levels_are_left_alone, 0, RAW_FORMAT_COUNT);
    tcase_add_test(tests, a_layout_follows_the_options);
    tcase_add_test(tests, a_copy_takes_whole_blocks);
    tcase_add_loop_test(tests, palettes_are_widened_overridden_and_clipped, 0, 2 * COUNT_OF(palette_sizes));
    tcase_add_test(tests, a_read_that_is_refused_writes_nothing);
    tcase_add_test(tests, level_0_is_read_without_touching_the_mips);
    tcase_add_loop_test(tests, a_crafted_record_is_damage, 0, 2);
}
