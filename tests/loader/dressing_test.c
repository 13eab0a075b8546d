/* From clothing tables and servers' swaps to appearances and dyed textures. */
#include "tests/support/allocations.h"
#include "tests/support/draw_lists.h"
#include "tests/support/lookups.h"
#include "tests/support/test_world.h"

#include <math.h>

enum {
    PERSON = 0x02000001,
    STANDS_IN = 0x02001AA3,
    ARM = 0x01000001,    /* skin; from afar it is the sleeve */
    SLEEVE = 0x01000002, /* wool */
    LACE = 0x01000003,   /* silk, as a clip map */
    SKIN = 0x05000001,   /* not paletted */
    WOOL = 0x05000002,
    SILK = 0x05000003,
    GREY = 0x04000001, /* wool's */
    RED = 0x04000002,
    BLUE = 0x04000003, /* silk's */
    DYES = 0x0F000001,
    COAT = 0x10000001,
    ROOM = 8,
};

static test_pack baked;
static acp_part_swap part_swaps[2][ROOM];
static acp_texture_swap texture_swaps[2][ROOM];
static acp_palette_range ranges[ACP_MAX_RANGES + 1];
static acp_outfit outfit = {part_swaps[0], texture_swaps[0], ranges, .capacity = ROOM};

static void add_cloth(dat_writer *world, uint32_t number, uint32_t palette_id, uint32_t flags) {
    dat_add_render_surface(world, 0x06000000 + number,
                           &(render_surface_def){1, 1, STORED_P8, "\x09", .palette_id = palette_id});
    dat_add_surface_texture(world, 0x05000000 + number,
                            &(surface_texture_def){LIST(uint32_t, 0x06000000 + number)});
    dat_add_surface(world, 0x08000000 + number,
                    &(surface_def){ACP_SURFACE_IMAGE | flags, .texture_id = 0x05000000 + number});
    add_quad_mesh(world, 0x01000000 + number, 0x08000000 + number);
}

static void bake_world(void) {
    dat_writer *world = test_world_create();
    for (uint32_t id = GREY; id <= BLUE; id++) {
        uint32_t colors[16] = {[9] = 0xFF000000 | (id & 0xFF) << 16};
        dat_add_palette(world, id, &(palette_def){ALL_OF(colors)});
    }
    add_cloth(world, 2, GREY, 0);
    add_cloth(world, 3, BLUE, ACP_SURFACE_CLIP_MAP);
    uint32_t skin = add_textured_surface(world, 0x08000001, 0, 0);
    gfx_obj_def arm = quad_def(&skin);
    dat_add_degrade_info(world, arm.degrade_id = 0x11000001,
                         &(degrade_info_def){LIST(acp_lod, {ARM, .max_distance = 10}, {.mesh_id = SLEEVE})});
    dat_add_gfx_obj(world, ARM, &arm);
    dat_add_setup(world, PERSON, &(setup_def){.part_ids = LIST(uint32_t, ARM, ARM, LACE)});
    dat_add_palette_set(world, DYES, &(palette_set_def){LIST(uint32_t, GREY, RED, BLUE)});
    dat_add_palette_set(world, DYES + 1, &(palette_set_def){0});
    dye_def dye = {LIST(color_range_def, {8, 15}), DYES};
    dat_add_clothing(
        world, COAT,
        &(clothing_def){
            LIST(body_def, {PERSON, LIST(worn_part_def, {1, SLEEVE, LIST(texture_swap_def, {SKIN, SILK})})}),
            LIST(template_def, {0, .dyes = {&dye, 1}}, {1, .dyes = LIST(dye_def, dye, dye, dye)},
                 {2, .dyes = LIST(
                         dye_def, {{dye.ranges.items, 1}, DYES + 1}, {{dye.ranges.items, 1}, DYES + 2},
                         {LIST(color_range_def, {0, 7}, {2041, 8}, {0xFFFFFFF8, 16}, {2040, 8}, {0, 2048}),
                          DYES},
                         dye)})});
    baked = test_world_finish(world);
}

static void close_world(void) {
    test_pack_close(&baked);
}

static uint32_t wear(uint32_t setup_id, acp_garment garment) {
    uint32_t fits;
    garment.clothing_id = COAT;
    REQUIRE(acp_wear(baked.pack, setup_id, &garment, &outfit, &fits) == ACP_OK);
    return fits;
}

START_TEST(a_setup_wears_its_own_body_or_its_stand_ins) {
    ck_assert(!wear(0x02000002, (acp_garment){.template_key = 1}));
    ck_assert_uint_eq(outfit.part_swap_count + outfit.range_count, 0);
    ck_assert(wear(PERSON, (acp_garment){0}) && wear(STANDS_IN, (acp_garment){.template_key = 99}));
    ck_assert(outfit.part_swap_count == 2 && outfit.texture_swap_count == 2 && outfit.range_count == 0);
    ck_assert(outfit.part_swaps[1].part == 1 && outfit.part_swaps[1].mesh_id == SLEEVE);
    ck_assert(outfit.texture_swaps[1].texture_id == SKIN && outfit.texture_swaps[1].new_texture_id == SILK);
}
END_TEST

START_TEST(shades_choose_palettes) {
    static const struct {
        uint32_t count;
        double shades[3];
        uint32_t palettes[4];
    } cases[] = {
        {0, {1}, {GREY, GREY, GREY}},
        {2, {1, 0.5}, {BLUE, RED, RED}},
        {3, {1.0 / 3, 0.34, -0.1}, {GREY, RED}},
        {3, {NAN, 1.01, 1}, {BLUE}},
    };
    acp_garment garment = {.template_key = 1, .shade_count = cases[_i].count};
    memcpy(garment.shades, cases[_i].shades, sizeof cases[_i].shades);
    wear(PERSON, garment);
    for (uint32_t i = 0; i < outfit.range_count; i++)
        ck_assert(ranges[i].palette_id == cases[_i].palettes[i] && ranges[i].offset == 1 &&
                  ranges[i].length == 1);
    ck_assert_uint_eq(cases[_i].palettes[outfit.range_count], 0);
}
END_TEST

START_TEST(odd_ranges_and_those_after_a_whole_palette_are_skipped) {
    wear(PERSON, (acp_garment){.template_key = 2});
    ck_assert_uint_eq(outfit.range_count, 2);
    ck_assert(ranges[0].offset == 255 && ranges[0].length == 1 && ranges[1].offset == 0 &&
              ranges[1].length == 0);
}
END_TEST

START_TEST(wearing_fails_clearly) {
    uint32_t fits;
    acp_outfit empty = {0};
    acp_garment garment = {COAT, .template_key = 1};
    ck_assert_int_eq(acp_wear(baked.pack, PERSON, &garment, &empty, &fits), ACP_TOO_SMALL);
    ck_assert(empty.part_swap_count == 1 && empty.texture_swap_count == 1 && empty.range_count == 3);
    garment.clothing_id++;
    ck_assert_int_eq(acp_wear(baked.pack, PERSON, &garment, &outfit, &fits), ACP_NOT_FOUND);
    garment.shade_count = ACP_MAX_SHADES + 1;
    ck_assert_int_eq(acp_wear(baked.pack, PERSON, &garment, &outfit, &fits), ACP_BAD_ARGUMENT);
}
END_TEST

/* As a client keeps one. A handle is a place in it, plus 1. */
static struct {
    uint64_t keys[ROOM];
    uint8_t texels[ROOM][4];
    uint32_t flags[ROOM], count;
} cache;

static uint32_t handle_for(void *context, const acp_dyed_texture *dyed) {
    for (uint32_t i = 0; i < cache.count; i++)
        if (cache.keys[i] == dyed->key) return i + 1;
    REQUIRE(acp_read_texture(context, NULL, dyed->texture_id, &dyed->options, cache.texels[cache.count], 4) ==
            ACP_OK);
    cache.keys[cache.count] = dyed->key;
    cache.flags[cache.count] = dyed->options.flags;
    return ++cache.count;
}

static acp_dressing usual_dressing(void) {
    return (acp_dressing){part_swaps[1], texture_swaps[1], ROOM, handle_for, .context = baked.pack};
}

static acp_appearance dress(uint32_t model_id) {
    acp_dressing dressing = usual_dressing();
    REQUIRE(acp_dress(baked.pack, model_id, &outfit, &dressing) == ACP_OK);
    return dressing.appearance;
}

START_TEST(a_dyed_texture_is_read_once_and_drawn_by_its_handle) {
    wear(PERSON, (acp_garment){.template_key = 1, .shade_count = 1, .shades = {0.5}});
    acp_appearance appearance = dress(PERSON);
    const acp_texture_swap wanted[] = {{0, WOOL, 0, 1}, {1, WOOL, 0, 1}, {2, SILK, 0, 2}};
    ck_assert_uint_eq(appearance.texture_swap_count, COUNT_OF(wanted));
    ck_assert(memcmp(appearance.texture_swaps, wanted, sizeof wanted) == 0);
    ck_assert(cache.count == 2 && cache.flags[0] == 0 && cache.flags[1] == ACP_READ_CLIP_MAP);
    ck_assert_uint_eq(cache.texels[0][0], RED & 0xFF);

    acp_instance instance = instance_of(ACP_INSTANCE_MODEL, PERSON);
    instance.appearance = &appearance;
    acp_draw_list list = list_build(baked.pack, &instance, 1, NULL);
    ck_assert_uint_eq(list_draw(&list, 1).data.texture_key & (ACP_TEXTURE_OWN | ACP_TEXTURE_NUMBER),
                      ACP_TEXTURE_OWN | 1);
    list_free(&list);

    allocations_start();
    dress(PERSON);
    ck_assert_uint_eq(allocations_stop().count, 0);
    ranges[2].palette_id = BLUE;
    ck_assert_uint_eq(dress(SLEEVE).texture_swaps[0].handle, 3);
    ck_assert_uint_eq(cache.texels[2][0], BLUE & 0xFF);
}
END_TEST

START_TEST(a_servers_outfit_has_packed_ids_and_a_base_palette) {
    outfit = (acp_outfit){(acp_part_swap[]){{1, 3}, {9, 3}, {1, 2}},
                          (acp_texture_swap[]){{0, 1, 2, 0}, {0, 1, 3, 0}, {2, 3, 0x99, 0}},
                          (acp_palette_range[]){{0x99, 0, 0, {0}}, {2, 1, 1, {0}}},
                          .part_swap_count = 3,
                          .texture_swap_count = 3,
                          .range_count = 2,
                          .palette_id = 1};
    acp_appearance appearance = dress(PERSON);
    ck_assert(appearance.part_swap_count == 1 && appearance.part_swaps[0].mesh_id == SLEEVE);
    /* Silk comes first on part 0, and has another palette, so not even the wool there is dyed. */
    const acp_texture_swap wanted[] = {{0, SKIN, SILK, 0}, {1, WOOL, 0, 1}};
    ck_assert_uint_eq(appearance.texture_swap_count, COUNT_OF(wanted));
    ck_assert(memcmp(appearance.texture_swaps, wanted, sizeof wanted) == 0);
    ck_assert_uint_eq(cache.texels[0][0], RED & 0xFF);
}
END_TEST

static uint32_t too_large_a_handle(void *context, const acp_dyed_texture *dyed) {
    (void)context;
    return dyed->texture_id;
}

START_TEST(dressing_fails_clearly) {
    wear(PERSON, (acp_garment){.template_key = 1});
    acp_dressing dressing = usual_dressing();
    ck_assert_int_eq(acp_dress(baked.pack, PERSON + 1, &outfit, &dressing), ACP_NOT_FOUND);
    dressing.capacity = 2;
    ck_assert_int_eq(acp_dress(baked.pack, PERSON, &outfit, &dressing), ACP_TOO_SMALL);
    ck_assert_uint_eq(dressing.appearance.texture_swap_count, 3);
    dressing.handle_for = too_large_a_handle;
    ck_assert_int_eq(acp_dress(baked.pack, PERSON, &outfit, &dressing), ACP_BAD_ARGUMENT);
    dressing.handle_for = NULL;
    ck_assert_int_eq(acp_dress(baked.pack, PERSON, &outfit, &dressing), ACP_OK);
    outfit.range_count = ACP_MAX_RANGES + 1;
    ck_assert_int_eq(acp_dress(baked.pack, PERSON, &outfit, &dressing), ACP_BAD_ARGUMENT);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, bake_world, close_world);
    tcase_add_test(tests, a_setup_wears_its_own_body_or_its_stand_ins);
    tcase_add_loop_test(tests, shades_choose_palettes, 0, 4);
    tcase_add_test(tests, odd_ranges_and_those_after_a_whole_palette_are_skipped);
    tcase_add_test(tests, wearing_fails_clearly);
    tcase_add_test(tests, a_dyed_texture_is_read_once_and_drawn_by_its_handle);
    tcase_add_test(tests, a_servers_outfit_has_packed_ids_and_a_base_palette);
    tcase_add_test(tests, dressing_fails_clearly);
}
