/* The state, pass and run that each kind of batch gets. */
#include "tests/support/draw_lists.h"
#include "tests/support/suite.h"
#include "tests/support/test_world.h"

#include <math.h>

enum {
    CLIP = ACP_SURFACE_CLIP_MAP,
    GLASS = ACP_SURFACE_TRANSLUCENT,
    ALPHA = ACP_SURFACE_ALPHA,
    ADD = ACP_SURFACE_ADDITIVE,
    /* Surface n is drawn by mesh n and by cell n. */
    SURFACE = 0x08000000,
    MESH = 0x01000000,
    CELL = 0x01020100,
    ROOM = 0x0D000001,
    PAINTED_MESH = 0x01000100,
    REPEATING_MESH = 0x01000101,
    BUILDING_DETAIL = 0x05000200,
    CELL_DETAIL = 0x05000201,
};

static const struct {
    uint32_t flags, no_fog;
    const char *on_object, *in_cell, *faded;
    int object_pass, cell_pass, faded_pass;
    float reference;
} kinds[] = {
    {0, 0, "wb-mesh-opaque", "envcell-opaque", "wb-mesh-alpha", IN_PLACE, IN_PLACE, ALPHA_LIST, 0},
    {CLIP, 0, "wb-mesh-opaque", "envcell-clip", "wb-mesh-alpha", IN_PLACE, CLIP_LIST, ALPHA_LIST,
     0.784313738f},
    {GLASS, 0, "wb-mesh-alpha", "envcell-alpha", "wb-mesh-alpha", ALPHA_LIST, ALPHA_LIST, ALPHA_LIST, 0},
    {GLASS | CLIP, 0, "wb-mesh-alpha", "envcell-alpha", "wb-mesh-alpha", CLIP_LIST, CLIP_LIST, CLIP_LIST, 0},
    {GLASS | CLIP | ADD, 1, "wb-mesh-alpha", "envcell-alpha", "wb-mesh-alpha", ALPHA_LIST, ALPHA_LIST,
     ALPHA_LIST, 0},
    {ALPHA | CLIP, 0, "wb-mesh-alpha-depth-write", "envcell-alpha-depth-write", "wb-mesh-alpha-depth-write",
     ALPHA_LIST, ALPHA_LIST, ALPHA_LIST, 0.784313738f},
    {ADD, 1, "wb-mesh-raw-additive", "envcell-raw-additive", "wb-mesh-raw-additive", ALPHA_LIST, ALPHA_LIST,
     ALPHA_LIST, 0},
};
enum { SOLID_KIND, CLIP_KIND, GLASS_KIND, CLIPPED_GLASS_KIND };

static const acp_draw_options with_detail = {.flags = ACP_DRAW_DETAIL};
static test_pack baked;
static acp_draw_list list;

static void bake_world(void) {
    dat_writer *world = test_world_create();
    add_box_room(world, ROOM);
    for (uint32_t i = 0; i < COUNT_OF(kinds); i++) {
        uint32_t texture_id = add_flat_texture(world, 0x05000000 + i, 0xFF808080);
        dat_add_surface(world, SURFACE + i,
                        &(surface_def){ACP_SURFACE_IMAGE | kinds[i].flags, texture_id,
                                       .translucency = kinds[i].flags & GLASS ? 0.3f : 0});
        add_quad_mesh(world, MESH + i, SURFACE + i);
        add_cell(world, CELL + i, ROOM, SURFACE + i, (acp_vector){0});
    }
    add_quad_mesh(world, PAINTED_MESH, add_color_surface(world, 0x08000100, 0xFFFF0000));
    gfx_obj_def repeating = quad_def(&(uint32_t){SURFACE});
    polygon_def stippled = repeating.polygons.items[0];
    stippled.stippling = 1;
    repeating.polygons = (polygon_defs){&stippled, 1};
    dat_add_gfx_obj(world, REPEATING_MESH, &repeating);
    dat_add_region(
        world, &(region_def){.building_detail = {add_flat_texture(world, BUILDING_DETAIL, 0), .tiling = 3},
                             .cell_detail = {add_flat_texture(world, CELL_DETAIL, 0), .tiling = 5}});
    baked = test_world_finish(world);
}

static void close_world(void) {
    list_free(&list);
    test_pack_close(&baked);
}

static void build(const acp_instance *instances, uint32_t count, const acp_draw_options *options) {
    list_free(&list);
    list = list_build(baked.pack, instances, count, options);
}

static listed_draw only_draw(acp_instance instance, const acp_draw_options *options) {
    build(&instance, 1, options);
    ck_assert_uint_eq(list.draw_count, 1);
    return list_draw(&list, 0);
}

static void expect_state(listed_draw draw, const char *pipeline, int pass, float reference, uint32_t no_fog) {
    ck_assert_str_eq(draw.pipeline, pipeline);
    ck_assert_int_eq(draw.pass, pass);
    ck_assert_float_eq(draw.run.constants.alpha_reference, reference);
    ck_assert_uint_eq(draw.run.constants.no_fog, no_fog);
}

static void expect_detail(listed_draw draw, uint32_t texture_id, float tiling) {
    acp_texture texture = {.index = ACP_NO_INDEX};
    if (texture_id) ck_assert_int_eq(acp_find_texture(baked.pack, texture_id, &texture), ACP_OK);
    ck_assert_uint_eq(draw.run.constants.detail_texture, texture.index);
    ck_assert_float_eq(draw.run.constants.detail_tiling, tiling);
}

START_TEST(material_state_applies_with_detail_off_and_on) {
    acp_instance shell = instance_of(ACP_INSTANCE_BUILDING, MESH + (uint32_t)_i);
    acp_instance cell = instance_of(ACP_INSTANCE_CELL, CELL + (uint32_t)_i);
    for (int armed = 0; armed < 2; armed++) {
        const acp_draw_options *options = armed ? &with_detail : &(acp_draw_options){0};
        listed_draw draw = only_draw(shell, options);
        expect_state(draw, kinds[_i].on_object, armed ? IN_PLACE : kinds[_i].object_pass, kinds[_i].reference,
                     kinds[_i].no_fog);
        expect_detail(draw, armed ? BUILDING_DETAIL : 0, armed ? 3 : 0);
        ck_assert_float_eq(draw.data.opacity, kinds[_i].flags & GLASS ? 1 - 0.3f : 1);
        draw = only_draw(cell, options);
        expect_state(draw, kinds[_i].in_cell, armed ? IN_PLACE : kinds[_i].cell_pass, kinds[_i].reference,
                     kinds[_i].no_fog);
        expect_detail(draw, armed ? CELL_DETAIL : 0, armed ? 5 : 0);
    }
}
END_TEST

START_TEST(a_fading_instance_is_blended_and_never_armed) {
    acp_instance shell = instance_of(ACP_INSTANCE_BUILDING, MESH + (uint32_t)_i);
    shell.opacity = 0.5f;
    listed_draw draw = only_draw(shell, &with_detail);
    expect_state(draw, kinds[_i].faded, kinds[_i].faded_pass, _i == CLIP_KIND ? 0 : kinds[_i].reference,
                 kinds[_i].no_fog);
    expect_detail(draw, 0, 0);
    ck_assert_float_eq(draw.data.opacity, kinds[_i].flags & GLASS ? (1 - 0.3f) / 2 : 0.5f);
}
END_TEST

START_TEST(opacity_runs_from_nothing_to_one) {
    acp_instance cell = instance_of(ACP_INSTANCE_CELL, CELL + CLIP_KIND);
    cell.opacity = 0.999f;
    expect_state(only_draw(cell, &with_detail), "envcell-alpha", ALPHA_LIST, 0, 0);
    cell.opacity = 7;
    ck_assert_float_eq(only_draw(cell, NULL).data.opacity, 1);
    const float unseen[] = {0, -1, NAN};
    for (size_t i = 0; i < COUNT_OF(unseen); i++) {
        cell.opacity = unseen[i];
        build(&cell, 1, NULL);
        ck_assert_uint_eq(list.draw_count, 0);
    }
}
END_TEST

START_TEST(the_target_picks_the_set_for_objects_alone) {
    acp_instance fence = instance_of(ACP_INSTANCE_MODEL, MESH + CLIP_KIND);
    acp_draw_options options = {.target = ACP_TARGET_ATMOSPHERIC | ACP_TARGET_ALPHA_TO_COVERAGE};
    ck_assert_str_eq(only_draw(fence, &options).pipeline, "wb-mesh-atmospheric-opaque-a2c");
    ck_assert_str_eq(only_draw(instance_of(ACP_INSTANCE_CELL, CELL), &options).pipeline, "envcell-opaque");
    options.target = ACP_TARGET_ONE_SAMPLE | ACP_TARGET_CELL;
    ck_assert_str_eq(only_draw(fence, &options).pipeline, "wb-mesh-opaque-1x");
}
END_TEST

START_TEST(only_the_building_between_two_objects_has_detail) {
    acp_instance row[] = {instance_of(ACP_INSTANCE_MODEL, MESH), instance_of(ACP_INSTANCE_BUILDING, MESH),
                          instance_of(ACP_INSTANCE_MODEL, MESH)};
    build(row, 3, &with_detail);
    ck_assert(list.draw_count == 3 && list.run_count == 3);
    expect_detail(list_draw(&list, 0), 0, 0);
    expect_detail(list_draw(&list, 1), BUILDING_DETAIL, 3);
    expect_detail(list_draw(&list, 2), 0, 0);
    build(row, 3, NULL);
    ck_assert(list.draw_count == 3 && list.run_count == 1);
}
END_TEST

START_TEST(a_region_without_detail_arms_nothing) {
    dat_writer *world = test_world_create();
    add_quad_mesh(world, MESH, add_textured_surface(world, SURFACE, ALPHA, 0));
    test_pack_close(&baked);
    baked = test_world_finish(world);
    listed_draw draw = only_draw(instance_of(ACP_INSTANCE_BUILDING, MESH), &with_detail);
    expect_detail(draw, 0, 0);
    ck_assert_int_eq(draw.pass, ALPHA_LIST);
}
END_TEST

START_TEST(a_shell_skips_its_untextured_batches) {
    listed_draw draw = only_draw(instance_of(ACP_INSTANCE_MODEL, PAINTED_MESH), NULL);
    ck_assert(draw.run.texture_id == 0 && draw.run.texture_key == 0);
    acp_instance shell = instance_of(ACP_INSTANCE_BUILDING, PAINTED_MESH);
    build(&shell, 1, NULL);
    ck_assert_uint_eq(list.draw_count, 0);
}
END_TEST

START_TEST(textures_and_wrap_modes_part_runs_unless_they_are_bindless) {
    const uint32_t ids[] = {MESH, MESH, REPEATING_MESH, PAINTED_MESH, MESH, MESH + CLIP_KIND};
    const uint32_t keys[] = {ACP_TEXTURE_PRESENT,
                             ACP_TEXTURE_PRESENT,
                             ACP_TEXTURE_PRESENT | ACP_TEXTURE_REPEAT,
                             0,
                             ACP_TEXTURE_PRESENT,
                             ACP_TEXTURE_PRESENT | CLIP_KIND};
    acp_instance row[COUNT_OF(ids)];
    for (size_t i = 0; i < COUNT_OF(ids); i++) row[i] = instance_of(ACP_INSTANCE_MODEL, ids[i]);
    build(row, COUNT_OF(row), &(acp_draw_options){.flags = _i ? ACP_DRAW_BINDLESS : 0});
    ck_assert_uint_eq(list.run_count, _i ? 2 : 5); /* the cut-out's alpha reference still parts it */
    for (uint32_t i = 0; i < COUNT_OF(ids); i++) {
        ck_assert_uint_eq(list_draw(&list, i).data.texture_key, keys[i]);
        ck_assert_uint_eq(list_draw(&list, i).run.texture_key, _i ? 0 : keys[i]);
    }
}
END_TEST

START_TEST(each_list_keeps_the_order_of_submission) {
    const uint32_t submitted[] = {GLASS_KIND, CLIPPED_GLASS_KIND, SOLID_KIND,
                                  GLASS_KIND, CLIP_KIND,          CLIPPED_GLASS_KIND};
    const uint32_t drawn[] = {2, 4, 1, 5, 0, 3};
    acp_instance row[COUNT_OF(submitted)];
    for (uint32_t i = 0; i < COUNT_OF(row); i++) {
        row[i] = instance_of(ACP_INSTANCE_MODEL, MESH + submitted[i]);
        row[i].user_data = i;
    }
    /* With no textures to part them, the two deferred lists have the same state. */
    build(row, COUNT_OF(row), &(acp_draw_options){.flags = ACP_DRAW_BINDLESS});
    for (uint32_t i = 0; i < COUNT_OF(row); i++) {
        ck_assert_uint_eq(list_draw(&list, i).data.user_data, drawn[i]);
        ck_assert_int_eq(list_draw(&list, i).pass, i / 2);
    }
}
END_TEST

START_TEST(what_the_pack_lacks_is_counted_and_an_unknown_kind_refused) {
    acp_instance row[] = {
        instance_of(ACP_INSTANCE_MODEL, 0x0100FFFF), instance_of(ACP_INSTANCE_BUILDING, 0x0200FFFF),
        instance_of(ACP_INSTANCE_CELL, CELL + 99),   instance_of(ACP_INSTANCE_LANDBLOCK, 0x7777FFFF),
        instance_of(ACP_INSTANCE_MODEL, MESH),       instance_of(4, MESH)};
    build(row, 5, NULL);
    ck_assert(list.draw_count == 1 && list.missing_count == 4);
    ck_assert_int_eq(acp_build_draw_list(baked.pack, row, 6, NULL, &list), ACP_BAD_ARGUMENT);
    ck_assert_uint_eq(list.run_count, 0);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, bake_world, close_world);
    tcase_add_loop_test(tests, material_state_applies_with_detail_off_and_on, 0, COUNT_OF(kinds));
    tcase_add_loop_test(tests, a_fading_instance_is_blended_and_never_armed, 0, COUNT_OF(kinds));
    tcase_add_test(tests, opacity_runs_from_nothing_to_one);
    tcase_add_test(tests, the_target_picks_the_set_for_objects_alone);
    tcase_add_test(tests, only_the_building_between_two_objects_has_detail);
    tcase_add_test(tests, a_region_without_detail_arms_nothing);
    tcase_add_test(tests, a_shell_skips_its_untextured_batches);
    tcase_add_loop_test(tests, textures_and_wrap_modes_part_runs_unless_they_are_bindless, 0, 2);
    tcase_add_test(tests, each_list_keeps_the_order_of_submission);
    tcase_add_test(tests, what_the_pack_lacks_is_counted_and_an_unknown_kind_refused);
}
