/* Packs with valid checksums and impossible or costly content. */
#include "loader/pack/pack.h"
#include "tests/support/lookups.h"
#include "tests/support/memory_io.h"
#include "tests/support/test_world.h"
#include "tests/support/usual_ids.h"

#include <math.h>

static void *section_in(const test_pack *baked, section_id section) {
    return baked->bytes.bytes + baked->pack->reader.sections[section].offset;
}

static void reopen(test_pack *baked) {
    acp_close(baked->pack);
    reseal_pack(baked->bytes.bytes, baked->bytes.size);
    baked->pack = acp_open_memory(baked->bytes.bytes, baked->bytes.size, NULL);
    REQUIRE(baked->pack);
}

static void expect_unverified(test_pack *baked, const char *words) {
    acp_error error;
    ck_assert_int_eq(acp_verify(baked->pack, &error), ACP_DAMAGED);
    ck_assert_msg(strstr(error.message, words), "%s", error.message);
    test_pack_close(baked);
}

START_TEST(a_problem_of_no_known_file_is_damage) {
    dat_writer *world = test_world_create();
    add_quad_mesh(world, MESH, SURFACE);
    test_pack baked = test_world_finish(world);
    ((acp_problem *)section_in(&baked, SECTION_PROBLEMS))->dat = ACP_DAT_COUNT;
    reopen(&baked);
    const acp_problem *problems;
    uint32_t count;
    ck_assert_int_eq(acp_get_problems(baked.pack, &problems, &count), ACP_DAMAGED);
    ck_assert_int_eq(acp_find_problem(baked.pack, ACP_KIND_MESH, MESH, &problems), ACP_DAMAGED);
    expect_unverified(&baked, "problems");
}
END_TEST

START_TEST(an_id_of_another_kind_is_damage) {
    test_pack baked = test_data_open("motion");
    acp_kind kind = (acp_kind)_i;
    uint32_t id;
    if (kind_has_table(kind) && acp_count(baked.pack, kind)) {
        *(uint32_t *)section_in(&baked, kind_layout_of(kind)->records) ^= 0x40000100;
        reopen(&baked);
        ck_assert_int_eq(acp_id_at(baked.pack, kind, 0, &id), ACP_DAMAGED);
        ck_assert_int_eq(acp_verify(baked.pack, NULL), ACP_DAMAGED);
    }
    test_pack_close(&baked);
}
END_TEST

enum { AN_ANIMATION = 0x03000001, A_TABLE = 0x09000001, A_COAT = 0x10000001 };

static test_pack bake_moving_things(void) {
    dat_writer *world = test_world_create();
    dat_add_animation(world, AN_ANIMATION,
                      &(animation_def){.frame_count = 2, .hooks = LIST(frame_hook_def, {0})});
    clip_def clip = {AN_ANIMATION, 0, 1, 1};
    dat_add_motion_table(
        world, A_TABLE,
        &(motion_table_def){.cycles = LIST(motion_def, {1, .clips = {&clip, 1}}, {.key = 2})});
    dat_add_script(world, SCRIPT, &(script_def){LIST(hook_def, {.type = 0}, {.type = 0})});
    dat_add_clothing(world, A_COAT,
                     &(clothing_def){.bodies = LIST(body_def, {.setup_id = 1}, {.setup_id = 2})});
    return test_world_finish(world);
}

/* Spoils a value that searches or playback rely on. Gives the
 * asset's id in words. */
static const char *spoil(const acp_pack *pack, int number) {
    acp_hook *frame_hook = (acp_hook *)must_find_animation(pack, AN_ANIMATION).hooks;
    acp_hook *timed_hooks = (acp_hook *)must_find_script(pack, SCRIPT).hooks;
    acp_motion_table motions = must_find_motion_table(pack, A_TABLE);
    switch (number) {
    case 0: frame_hook->type = ACP_HOOK_TYPE_COUNT; return "0x03000001";
    case 1: frame_hook->frame = 1; return "0x03000001";
    case 2: timed_hooks[1].type = ACP_HOOK_TYPE_COUNT; return "0x33000001";
    case 3: timed_hooks[0].time = 1; return "0x33000001";
    case 4: timed_hooks[0].time = NAN; return "0x33000001";
    case 5: ((acp_clip *)motions.clips)->low = 2; return "0x09000001";
    case 6: ((acp_motion_entry *)motions.cycles)->key = 2; return "0x09000001";
    case 7: ((acp_clip *)motions.clips)->high = 2; return "0x09000001";
    default:
        ((acp_clothing_body *)must_find_clothing(pack, A_COAT).bodies)->setup_id = 2;
        return "0x10000001";
    }
}

START_TEST(motion_records_must_be_in_order_and_in_range) {
    test_pack baked = bake_moving_things();
    const char *id = spoil(baked.pack, _i);
    reopen(&baked);
    expect_unverified(&baked, id);
}
END_TEST

START_TEST(the_draws_of_a_mesh_may_not_share_indices) {
    dat_writer *world = test_world_create();
    gfx_obj_def mesh = quad_def(NULL);
    polygon_def polygons[] = {mesh.polygons.items[0], mesh.polygons.items[0]};
    polygons[1].front_slot = 1;
    mesh.polygons = (polygon_defs)ALL_OF(polygons);
    mesh.surface_ids.items = (const uint32_t[]){add_color_surface(world, SURFACE, 0), SURFACE};
    mesh.surface_ids.count = 2;
    dat_add_gfx_obj(world, MESH, &mesh);
    test_pack baked = test_world_finish(world);
    acp_draw *draws = section_in(&baked, SECTION_DRAWS);
    draws[0].command.index_count += draws[1].command.index_count;
    reopen(&baked);
    ck_assert_int_eq(acp_find_mesh(baked.pack, MESH, &(acp_mesh){0}), ACP_DAMAGED);
    expect_unverified(&baked, "0x01000001");
}
END_TEST

/* Every palette is made to lie on the first, which is of the greatest size. */
START_TEST(verify_refuses_assets_that_share_too_much) {
    enum { COLOR_COUNT = 250000 };
    static const uint32_t colors[COLOR_COUNT];
    uint32_t count = (uint32_t)(2 * PACK_MAX_SHARED_BYTES / sizeof colors) + 10 * (uint32_t)_i;
    dat_writer *world = test_world_create();
    for (uint32_t i = 0; i < count; i++)
        dat_add_palette(world, PALETTE + i, &(palette_def){{colors, i ? 1 : COLOR_COUNT}});
    test_pack baked = test_world_finish(world);
    pack_entry *palettes = section_in(&baked, SECTION_PALETTES);
    for (uint32_t i = 1; i < count; i++) palettes[i].data = palettes[0].data;
    reopen(&baked);
    if (_i) {
        expect_unverified(&baked, "share");
    } else {
        ck_assert_int_eq(acp_verify(baked.pack, NULL), ACP_OK);
        test_pack_close(&baked);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_problem_of_no_known_file_is_damage);
    tcase_add_loop_test(tests, an_id_of_another_kind_is_damage, 0, ACP_KIND_COUNT);
    tcase_add_loop_test(tests, motion_records_must_be_in_order_and_in_range, 0, 9);
    tcase_add_test(tests, the_draws_of_a_mesh_may_not_share_indices);
    tcase_add_loop_test(tests, verify_refuses_assets_that_share_too_much, 0, 2);
}
