/* A world keeps outfits and their batches from frame to frame. Whatever then changes, a crowd's draws must be
 * those of a draw list, which keeps nothing. */
#include "loader/math/vectors.h"
#include "tests/support/draw_lists.h"
#include "tests/support/frame_client.h"
#include "tests/support/suite.h"
#include "tests/support/test_world.h"
#include "tests/support/usual_ids.h"
#include "tests/support/vectors.h"

#include <stdlib.h>

enum {
    CUT_OUT = MESH + 1,
    GLASS,
    PAINTED,
    LEVELED, /* the solid mesh up to 75 m, and then the cut-out one */
    MESH_END,
    SUN = 0x01001348,
    TEXTURES = 3,
    PERSON = SETUP,
    CENTIPEDE,
    PERSON_PARTS = 9,
    CENTIPEDE_PARTS = 70,
    CROWD = 24,
    STRANGERS = 3000,
    HANDLES = 6,
    BARE = ACP_VIEW_WITHOUT_SKY | ACP_VIEW_UNCULLED,
};

typedef struct creature {
    acp_appearance appearance;
    acp_transform pose[CENTIPEDE_PARTS];
    acp_part_look looks[CENTIPEDE_PARTS];
    acp_part_swap part_swaps[3];
    acp_texture_swap texture_swaps[4];
} creature;

static test_pack baked;
static frame_client client;
static random_stream stream;
static creature creatures[CROWD];
static acp_actor actors[CROWD];

static void open_client(int loop, uint32_t instance_capacity) {
    acp_world_options options = {.flags = loop % 2 ? ACP_WORLD_ANY_WRAP | ACP_WORLD_ANY_REFERENCE : 0,
                                 .instance_capacity = instance_capacity};
    client = client_open(baked.pack, options, (texture_binding)(loop % 3));
    for (uint32_t handle = 1; handle < HANDLES; handle++) {
        acp_upload upload = client_place_texture(&client, ACP_TEXTURE_OWN | handle);
        REQUIRE(acp_set_handle_uploaded(client.world, handle, &upload) == ACP_OK);
    }
}

static void add_sun(dat_writer *world) {
    gfx_obj_def sun = quad_def(&(uint32_t){SURFACE});
    sun.sort_center.x = 1000;
    dat_add_gfx_obj(world, SUN, &sun);
    day_group_def day = {.objects = LIST(acp_sky_object, {0.2f, 0.8f, 0, 180, .model_id = SUN}),
                         .keyframes = LIST(keyframe_def, {.light = {.fog_end = 200}})};
    dat_add_region(world, &(region_def){.day_groups = {&day, 1}});
}

static void open_world(int loop, uint32_t instance_capacity) {
    dat_writer *world = test_world_create();
    add_quad_mesh(world, MESH, add_textured_surface(world, SURFACE, 0, 0xFFFF0000));
    add_quad_mesh(world, CUT_OUT, add_textured_surface(world, SURFACE + 1, ACP_SURFACE_CLIP_MAP, 0xFF00FF00));
    add_quad_mesh(world, GLASS, add_textured_surface(world, SURFACE + 2, ACP_SURFACE_ALPHA, 0x800000FF));
    add_quad_mesh(world, PAINTED, add_color_surface(world, SURFACE + 3, 0xFF808080));
    gfx_obj_def leveled = quad_def(&(uint32_t){SURFACE});
    leveled.sort_center = (acp_vector){4, -5, 3};
    leveled.degrade_id = LODS;
    dat_add_gfx_obj(world, LEVELED, &leveled);
    dat_add_degrade_info(world, LODS,
                         &(degrade_info_def){LIST(acp_lod, {MESH, 1, .max_distance = 25},
                                                  {CUT_OUT, 1, .max_distance = 100}, {0})});
    uint32_t parts[CENTIPEDE_PARTS];
    for (uint32_t i = 0; i < CENTIPEDE_PARTS; i++) parts[i] = MESH + i % (MESH_END - MESH);
    dat_add_setup(world, PERSON, &(setup_def){.part_ids = {parts, PERSON_PARTS}});
    dat_add_setup(world, CENTIPEDE, &(setup_def){.part_ids = ALL_OF(parts)});
    add_sun(world);
    baked = test_world_finish(world);
    stream.state = (uint64_t)loop;
    open_client(loop, instance_capacity);
}

static void close_world(void) {
    client_close(&client);
    test_pack_close(&baked);
}

static acp_transform random_transform(float reach, float least_scale, float most_scale) {
    acp_frame frame = random_frame(&stream, reach);
    float scale = random_between(&stream, least_scale, most_scale);
    float height = random_below(&stream, 3) ? scale : random_between(&stream, least_scale, most_scale);
    return transform_from_part(&frame, (acp_vector){scale, scale, height});
}

/* One of the ids past the last mesh and the last texture is for what the pack lacks. */
static void change_one_swap(creature *dressed) {
    uint32_t part = random_below(&stream, PERSON_PARTS);
    if (random_below(&stream, 2))
        dressed->part_swaps[random_below(&stream, COUNT_OF(dressed->part_swaps))] =
            (acp_part_swap){part, MESH + random_below(&stream, MESH_END - MESH + 1)};
    else
        dressed->texture_swaps[random_below(&stream, COUNT_OF(dressed->texture_swaps))] = (acp_texture_swap){
            random_below(&stream, 3) ? part : ACP_NO_INDEX, TEXTURE + random_below(&stream, TEXTURES),
            random_below(&stream, 2) ? TEXTURE + random_below(&stream, TEXTURES + 1) : 0,
            random_below(&stream, HANDLES)};
}

/* The first few stay alike, so that an outfit is shared by actors at different levels and of different kinds.
 */
static void stir_crowd(void) {
    enum { ALIKE = 6 };
    for (uint32_t i = 0; i < CROWD; i++) {
        creature *each = &creatures[i];
        const creature *model = i < ALIKE ? creatures : each;
        if (model == each && !random_below(&stream, 3)) change_one_swap(each);
        for (uint32_t part = 0; part < CENTIPEDE_PARTS; part++)
            each->pose[part] = random_transform(2, 0.8f, 1.2f);
        each->appearance = (acp_appearance){i % 7 == 6 ? NULL : each->pose, model->part_swaps,
                                            model->texture_swaps,           CENTIPEDE_PARTS,
                                            COUNT_OF(each->part_swaps),     COUNT_OF(each->texture_swaps)};
        actors[i] =
            (acp_actor){.instance = instance_of(i % 5 == 4 ? ACP_INSTANCE_BUILDING : ACP_INSTANCE_MODEL,
                                                i % 8 == 3 ? CENTIPEDE : PERSON)};
        actors[i].instance.transform = random_transform(70, 0.6f, 1.5f);
        actors[i].instance.opacity = random_below(&stream, 10) ? 1 : 0.5f;
        actors[i].instance.user_data = i;
        actors[i].instance.appearance = &each->appearance;
    }
}

static acp_view crowd_view(uint32_t flags) {
    return view_towards(0, (acp_vector){3, 4, 5}, (acp_vector){0, 1, 0}, BARE | flags);
}

static void expect_listed_draws(const acp_view *view) {
    acp_instance instances[CROWD];
    for (uint32_t i = 0; i < CROWD; i++) instances[i] = actors[i].instance;
    acp_draw_list list =
        list_build(baked.pack, instances, CROWD, &(acp_draw_options){0, view->target, .camera = &view->eye});
    client_build(&client, view, actors, CROWD);
    ck_assert_uint_gt(list.draw_count, CROWD);
    ck_assert_uint_eq(client.frame.missing_count, list.missing_count);
    expect_same_draws(client_draws(&client), draws_of_list(&list));
    list_free(&list);
}

/* The smaller capacity holds one frame and little more, so that what is kept often has to go. */
START_TEST(a_crowd_follows_every_change) {
    open_world(_i, _i < 6 ? 0 : 450);
    acp_view view = crowd_view(0);
    for (int frame = 0; frame < 80; frame++) {
        stir_crowd();
        if (frame % 30 == 29) view.target ^= ACP_TARGET_ATMOSPHERIC;
        expect_listed_draws(&view);
    }
}
END_TEST

/* A dyed mesh north of the eye. No two have the same swaps. */
static acp_actor dyed_stranger(uint32_t number, uint32_t mesh_id, float north) {
    static acp_texture_swap swaps[STRANGERS][2];
    static acp_appearance appearances[STRANGERS];
    swaps[number][0] = (acp_texture_swap){0, mesh_id == GLASS ? TEXTURE + 2 : TEXTURE, 0, 1};
    swaps[number][1] = (acp_texture_swap){.part = 1 + number};
    appearances[number] = (acp_appearance){.texture_swaps = swaps[number], .texture_swap_count = 2};
    acp_actor actor = {.instance = instance_of(ACP_INSTANCE_MODEL, mesh_id)};
    set_column(&actor.instance.transform, 3, (acp_vector){3, 4 + north, 5});
    actor.instance.appearance = &appearances[number];
    return actor;
}

/* Behind the eye are far more outfits than the world can keep. Some are too far off to cast a shadow, and
 * the rest are of glass or fading, so none of them is drawn. */
START_TEST(a_world_needs_room_only_for_what_is_drawn) {
    static acp_actor all[STRANGERS + CROWD];
    open_world(_i, 0);
    stir_crowd();
    all[0] = dyed_stranger(0, MESH, 9);
    for (uint32_t i = 1; i < STRANGERS; i++) {
        all[i] = dyed_stranger(i, i % 3 == 1 ? GLASS : MESH, i % 3 ? -9 : -900);
        if (i % 3 == 2) all[i].instance.opacity = 0.5f;
    }
    for (uint32_t i = 0; i < CROWD; i++) all[STRANGERS + i] = actors[i];
    bool has_crowd = _i & 1, has_shadows = _i & 2;
    uint32_t count = STRANGERS + (has_crowd ? CROWD : 0);
    acp_view view = crowd_view(_i & 4 ? ACP_VIEW_UNBATCHED : 0);
    view.flags &= ~(uint32_t)ACP_VIEW_UNCULLED;
    view.shadow_sphere = (acp_sphere){view.eye, has_shadows ? 100 : 0};
    client_build(&client, &view, all, count);
    uint32_t needed = client.frame.instance_count;
    ck_assert(has_crowd || needed == 1u + has_shadows);

    frame_client roomy = client;
    open_client(_i, has_crowd && needed < CENTIPEDE_PARTS ? CENTIPEDE_PARTS : needed);
    for (int frame = 0; frame < 3; frame++) {
        client_build(&client, &view, all, count);
        expect_same_draws(client_draws(&client), client_draws(&roomy));
    }
    client_close(&roomy);
}
END_TEST

static int compare_with_looks(const void *a, const void *b) {
    const acp_frame_instance *first = &((const frame_draw *)a)->instance,
                             *second = &((const frame_draw *)b)->instance;
    int order = compare_draws(a, b);
    if (!order) order = (first->luminosity > second->luminosity) - (first->luminosity < second->luminosity);
    return order ? order : (first->scroll > second->scroll) - (first->scroll < second->scroll);
}

/* Draw lists have no looks, but an unbatched frame takes every part by itself. */
START_TEST(a_look_sets_its_part_apart_from_the_outfit) {
    static const acp_part_look looks[] = {{.opacity = 0, .luminosity = -1},
                                          {.opacity = NAN, .luminosity = -1},
                                          {.opacity = 0.5f, .luminosity = -1},
                                          {.opacity = 1, .luminosity = 0.7f},
                                          {.opacity = 1, .luminosity = -1, .u = 0.25f},
                                          {.opacity = 1, .luminosity = -1}};
    open_world(_i, 0);
    for (int frame = 0; frame < 10; frame++) {
        stir_crowd();
        for (uint32_t i = 0; i < CROWD; i++) {
            for (uint32_t part = 0; part < CENTIPEDE_PARTS; part++) {
                uint32_t choice = random_below(&stream, 5 * COUNT_OF(looks));
                creatures[i].looks[part] = looks[choice < COUNT_OF(looks) ? choice : COUNT_OF(looks) - 1];
            }
            actors[i].looks = creatures[i].looks;
            actors[i].look_count = i % 2 ? PERSON_PARTS / 2 : CENTIPEDE_PARTS;
        }
        frame_draws draws[2];
        for (int unbatched = 0; unbatched < 2; unbatched++) {
            acp_view view = crowd_view(unbatched ? ACP_VIEW_UNBATCHED : 0);
            client_build(&client, &view, actors, CROWD);
            draws[unbatched] = client_draws(&client);
            qsort(draws[unbatched].items, draws[unbatched].count, sizeof(frame_draw), compare_with_looks);
        }
        ck_assert(draws[0].count == draws[1].count && draws[0].count > CROWD);
        for (uint32_t i = 0; i < draws[0].count; i++)
            REQUIRE(compare_with_looks(&draws[0].items[i], &draws[1].items[i]) == 0);
        free(draws[0].items);
        free(draws[1].items);
    }
}
END_TEST

static uint32_t count_draws_of(uint32_t handle) {
    frame_draws draws = client_draws(&client);
    uint32_t count = 0;
    for (uint32_t i = 0; i < draws.count; i++)
        count += (draws.items[i].texture_key & (ACP_TEXTURE_OWN | ACP_TEXTURE_NUMBER)) ==
                 (ACP_TEXTURE_OWN | handle);
    free(draws.items);
    return count;
}

START_TEST(a_dye_that_moves_or_is_withdrawn_is_not_drawn_from_its_old_place) {
    open_world(_i, 0);
    for (int i = 0; i < 40; i++) stir_crowd();
    acp_view view = crowd_view(0);
    client_build(&client, &view, actors, CROWD);
    uint32_t dyed = count_draws_of(1), missing = client.frame.missing_count,
             all = client.frame.instance_count;
    ck_assert_uint_gt(dyed, 0);

    acp_upload elsewhere = client_place_texture(&client, ACP_TEXTURE_OWN | (HANDLES + 1));
    REQUIRE(acp_set_handle_uploaded(client.world, 1, &elsewhere) == ACP_OK);
    client_build(&client, &view, actors, CROWD);
    ck_assert(count_draws_of(1) == 0 && count_draws_of(HANDLES + 1) == dyed);

    REQUIRE(acp_set_handle_uploaded(client.world, 1, NULL) == ACP_OK);
    client_build(&client, &view, actors, CROWD);
    ck_assert(client.frame.instance_count == all - dyed && client.frame.missing_count == missing + dyed);
}
END_TEST

START_TEST(a_bad_handle_is_refused_in_every_frame) {
    open_world(0, 0);
    stir_crowd();
    creatures[0].texture_swaps[3] = (acp_texture_swap){ACP_NO_INDEX, TEXTURE, 0, ACP_TEXTURE_NUMBER};
    acp_view view = crowd_view(0);
    for (int frame = 0; frame < 3; frame++)
        ck_assert_int_eq(acp_build_frame(client.world, &view, actors, CROWD, &client.frame, NULL),
                         ACP_BAD_ARGUMENT);
    creatures[0].texture_swaps[3].handle = 1;
    expect_listed_draws(&view);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, NULL, close_world);
    tcase_add_loop_test(tests, a_crowd_follows_every_change, 0, 12);
    tcase_add_loop_test(tests, a_world_needs_room_only_for_what_is_drawn, 0, 8);
    tcase_add_loop_test(tests, a_look_sets_its_part_apart_from_the_outfit, 0, 3);
    tcase_add_loop_test(tests, a_dye_that_moves_or_is_withdrawn_is_not_drawn_from_its_old_place, 0, 3);
    tcase_add_test(tests, a_bad_handle_is_refused_in_every_frame);
}
