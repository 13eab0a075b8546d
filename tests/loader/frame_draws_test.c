/* What frames draw of the data sets, against draw lists and against each vertex. */
#include "loader/cells/space.h"
#include "loader/frames/pipelines.h"
#include "tests/support/allocations.h"
#include "tests/support/draw_lists.h"
#include "tests/support/frame_client.h"
#include "tests/support/random_world.h"
#include "tests/support/suite.h"
#include "tests/support/vectors.h"

#include <stdlib.h>

enum { SETS = 4, BARE = ACP_VIEW_WITHOUT_SKY | ACP_VIEW_WITHOUT_GROUND | ACP_VIEW_STILL, MOST_PARTS = 256 };

static test_pack baked;
static frame_client client;
static random_stream stream;

/* The first loops of a test have a client of each kind for each set. */
static void open_set(int loop, uint32_t radius) {
    static const char *const names[SETS] = {"basic", "oddities", "outdoors", "motion"};
    static const uint32_t flags[] = {0, ACP_WORLD_ANY_WRAP | ACP_WORLD_ANY_REFERENCE, ACP_WORLD_WHOLE_POOLS};
    stream.state = (uint64_t)loop;
    baked = test_data_open(names[loop % SETS]);
    client = client_open(baked.pack, (acp_world_options){.flags = flags[loop / SETS % 3], .radius = radius},
                         (texture_binding)(loop / SETS % 3));
}

static void close_set(void) {
    client_close(&client);
    test_pack_close(&baked);
}

static uint32_t random_id(acp_kind kind) {
    uint32_t id;
    REQUIRE(acp_id_at(baked.pack, kind, random_below(&stream, acp_count(baked.pack, kind)), &id) == ACP_OK);
    return id;
}

static acp_view random_view(uint32_t flags) {
    acp_landblock landblock;
    REQUIRE(acp_find_landblock(baked.pack, random_id(ACP_KIND_LANDBLOCK), &landblock) == ACP_OK);
    acp_vector eye = {random_between(&stream, 0, 192), random_between(&stream, 0, 192),
                      box_center(&landblock.bounds).z};
    return view_towards(landblock.id, eye, random_frame(&stream, 1).origin, flags);
}

static frame_draws listed_draws(const acp_instance *instances, uint32_t count, const acp_view *view) {
    acp_draw_options options = {view->flags & ACP_VIEW_DETAIL ? ACP_DRAW_DETAIL : 0, view->target,
                                .camera = &view->eye};
    acp_draw_list list = list_build(baked.pack, instances, count, &options);
    frame_draws draws = draws_of_list(&list);
    ck_assert_uint_eq(client.frame.missing_count, list.missing_count);
    list_free(&list);
    return draws;
}

START_TEST(a_landblock_has_the_draws_of_its_draw_list) {
    open_set(_i, 0);
    uint32_t total = 0;
    for (int i = 0; i < 60; i++) {
        acp_view view = random_view(BARE | ACP_VIEW_CUTAWAY | ACP_VIEW_UNCULLED |
                                    (i % 2 ? ACP_VIEW_DETAIL : 0) | (i % 3 ? 0 : ACP_VIEW_UNBATCHED));
        view.target = random_below(&stream, 8) * 2;
        client_build(&client, &view, NULL, 0);
        total += client.frame.instance_count;
        acp_instance whole = instance_of(ACP_INSTANCE_LANDBLOCK, view.cell_id);
        whole.flags = ACP_WITH_SCENERY;
        expect_same_draws(client_draws(&client), listed_draws(&whole, 1, &view));
    }
    ck_assert_uint_gt(total, 0);
}
END_TEST

/* ---- Actors ---- */

typedef struct outfit {
    acp_appearance appearance;
    acp_transform pose[MOST_PARTS];
    acp_part_swap parts[3];
    acp_texture_swap textures[40];
} outfit;

enum { ACTORS = 60, HANDLES = 5 };

static acp_instance random_creature(outfit *worn) {
    acp_instance creature = instance_of(random_below(&stream, 8) ? ACP_INSTANCE_MODEL : ACP_INSTANCE_BUILDING,
                                        random_id(random_below(&stream, 4) ? ACP_KIND_SETUP : ACP_KIND_MESH));
    acp_frame frame = random_frame(&stream, 150);
    creature.transform = transform_from_part(&frame, (acp_vector){1, 2, random_between(&stream, 0.5f, 3)});
    creature.opacity = (float)random_below(&stream, 6) / 3;
    creature.user_data = random_bits(&stream);
    if (!random_below(&stream, 8)) creature.id |= 0xFFFF;
    for (uint32_t i = 0; i < MOST_PARTS; i++) {
        frame = random_frame(&stream, 3);
        worn->pose[i] = transform_from_frame(&frame);
    }
    for (uint32_t i = 0; i < COUNT_OF(worn->parts); i++)
        worn->parts[i] = (acp_part_swap){random_below(&stream, 6), i ? random_id(ACP_KIND_MESH) : 0};
    for (uint32_t i = 0; i < COUNT_OF(worn->textures); i++) {
        acp_texture_swap *swap = &worn->textures[i];
        swap->part = random_below(&stream, 5) - 1;
        swap->texture_id = random_id(ACP_KIND_TEXTURE);
        swap->new_texture_id = i % 3 ? random_id(ACP_KIND_TEXTURE) | (i % 7 ? 0 : 0xFFFF) : 0;
        swap->handle = i % 2 ? random_below(&stream, HANDLES) : 0;
    }
    worn->appearance = (acp_appearance){random_below(&stream, 2) ? worn->pose : NULL,
                                        worn->parts,
                                        worn->textures,
                                        MOST_PARTS,
                                        random_below(&stream, COUNT_OF(worn->parts) + 1),
                                        COUNT_OF(worn->textures)};
    if (random_below(&stream, 4)) creature.appearance = &worn->appearance;
    return creature;
}

static void gather_crowd(acp_actor *actors, acp_instance *instances) {
    static outfit outfits[ACTORS];
    for (uint32_t i = 0; i < ACTORS; i++)
        actors[i] = (acp_actor){.instance = instances[i] = random_creature(&outfits[i])};
    for (uint32_t handle = 1; handle < HANDLES; handle++) {
        acp_upload upload = client_place_texture(&client, ACP_TEXTURE_OWN | handle);
        REQUIRE(acp_set_handle_uploaded(client.world, handle, &upload) == ACP_OK);
    }
}

START_TEST(actors_have_the_draws_of_their_draw_list) {
    open_set(_i, 0);
    acp_actor actors[ACTORS];
    acp_instance instances[ACTORS];
    for (int i = 0; i < 6; i++) {
        gather_crowd(actors, instances);
        acp_view view = random_view(BARE | ACP_VIEW_UNCULLED | (i % 2 ? ACP_VIEW_DETAIL : 0) |
                                    (i % 3 ? 0 : ACP_VIEW_UNBATCHED));
        view.cell_id = 0;
        client_build(&client, &view, actors, ACTORS);
        ck_assert_uint_gt(client.frame.instance_count, ACTORS / 2);
        expect_same_draws(client_draws(&client), listed_draws(instances, ACTORS, &view));
    }
}
END_TEST

/* ---- Culling ---- */

static bool is_outside(const frame_draw *draw, const float *matrix, bool has_near_plane) {
    const acp_vertex *vertices;
    const uint16_t *indices;
    uint32_t count, outside = has_near_plane ? 0x3F : 0x1F;
    REQUIRE(acp_get_vertices(baked.pack, &vertices, &count) == ACP_OK &&
            acp_get_indices(baked.pack, &indices, &count) == ACP_OK);
    for (uint32_t i = 0; i < draw->index_count; i++) {
        acp_vector point = transform_point(
            &draw->transform, vertices[draw->first_vertex + indices[draw->first_index + i]].position);
        float clip[4];
        for (int row = 0; row < 4; row++)
            clip[row] = matrix[row] * point.x + matrix[4 + row] * point.y + matrix[8 + row] * point.z +
                        matrix[12 + row];
        const bool beyond[] = {clip[0]<-clip[3], clip[0]> clip[3], clip[1]<-clip[3], clip[1]> clip[3],
                               clip[2] > clip[3], clip[2] < 0};
        for (uint32_t side = 0; side < COUNT_OF(beyond); side++)
            outside &= ~((uint32_t)!beyond[side] << side);
    }
    return outside;
}

START_TEST(culling_loses_nothing) {
    open_set(_i, 2);
    acp_actor actors[ACTORS];
    acp_instance instances[ACTORS];
    gather_crowd(actors, instances);
    uint32_t kept = 0, culled = 0;
    for (int i = 0; i < 12; i++) {
        acp_view view = random_view(ACP_VIEW_CUTAWAY | ACP_VIEW_WITHOUT_SKY);
        view.far_distance = i % 2 ? 150 : 0;
        view.seconds = i * 1.7;
        view.shadow_sphere = (acp_sphere){view.eye, 60};
        client_build(&client, &view, actors, ACTORS);
        frame_draws shown = client_draws(&client);
        view.flags |= ACP_VIEW_UNCULLED;
        client_build(&client, &view, actors, ACTORS);
        frame_draws all = client_draws(&client);
        sort_draws(&shown);
        sort_draws(&all);
        const acp_frame_uniforms *uniforms = &client.frame.uniforms;
        uint32_t matched = 0;
        for (const frame_draw *draw = all.items; draw < all.items + all.count; draw++) {
            bool casts = draw->pipeline == PIPELINE_MESH_CASTER;
            if (matched < shown.count && compare_draws(draw, &shown.items[matched]) == 0)
                matched++;
            else
                REQUIRE(is_outside(draw, casts ? uniforms->shadow_projection : uniforms->view_projection,
                                   !casts));
        }
        ck_assert_uint_eq(matched, shown.count);
        kept += shown.count;
        culled += all.count - shown.count;
        free(shown.items);
        free(all.items);
    }
    ck_assert(kept > 0 && culled > kept);
}
END_TEST

/* ---- Batching ---- */

static bool have_same_state(const acp_frame_run *a, const acp_frame_run *b) {
    return a->pipeline == b->pipeline && a->binding == b->binding && a->repeat == b->repeat &&
           a->constants.alpha_reference == b->constants.alpha_reference &&
           a->constants.no_fog == b->constants.no_fog &&
           a->constants.detail_texture == b->constants.detail_texture;
}

START_TEST(each_solid_state_is_one_run_and_copies_one_command) {
    open_set(_i, 2);
    acp_actor actors[ACTORS];
    acp_instance instances[ACTORS];
    gather_crowd(actors, instances);
    acp_view view = random_view(BARE | ACP_VIEW_CUTAWAY | ACP_VIEW_UNCULLED);
    client_build(&client, &view, actors, ACTORS);
    const acp_frame_data *frame = &client.frame;
    ck_assert(frame->pass_count == 1 && frame->command_count < frame->instance_count);
    for (const acp_frame_run *run = frame->runs; run < frame->runs + frame->run_count; run++) {
        REQUIRE(run == frame->runs || (run[-1].blended <= run->blended && !have_same_state(run - 1, run)));
        if (run->blended) continue;
        for (const acp_frame_run *other = frame->runs; other < run; other++)
            REQUIRE(!have_same_state(other, run) && other->pipeline <= run->pipeline);
        const acp_draw_command *commands = &frame->commands[run->first_command];
        for (uint32_t i = 0; i < run->command_count; i++)
            for (uint32_t k = 0; k < i; k++)
                REQUIRE(commands[i].first_index != commands[k].first_index ||
                        commands[i].vertex_offset != commands[k].vertex_offset);
    }
    frame_draws batched = client_draws(&client);
    view.flags |= ACP_VIEW_UNBATCHED;
    client_build(&client, &view, actors, ACTORS);
    ck_assert(frame->run_count == frame->instance_count);
    expect_same_draws(batched, client_draws(&client));
}
END_TEST

START_TEST(blended_parts_go_far_to_near) {
    open_set(_i, 0);
    acp_actor actors[2 * ACTORS];
    float distances[COUNT_OF(actors)];
    acp_view view = view_towards(0, (acp_vector){5, 6, 7}, (acp_vector){0, 1, 0}, BARE | ACP_VIEW_UNCULLED);
    for (uint32_t i = 0; i < COUNT_OF(actors); i++) {
        acp_mesh mesh;
        REQUIRE(acp_find_mesh(baked.pack, random_id(ACP_KIND_MESH), &mesh) == ACP_OK);
        acp_frame frame = random_frame(&stream, 20);
        actors[i] = (acp_actor){
            .instance = {transform_from_frame(&frame), .id = mesh.id, .opacity = 0.5f, .user_data = i}};
        distances[i] =
            squared_distance(transform_point(&actors[i].instance.transform, mesh.sort_center), view.eye);
    }
    client_build(&client, &view, actors, COUNT_OF(actors));
    const acp_frame_instance *drawn = client.frame.instances;
    ck_assert_uint_gt(client.frame.instance_count, ACTORS);
    for (uint32_t i = 1; i < client.frame.instance_count; i++)
        REQUIRE(distances[drawn[i - 1].user_data] >= distances[drawn[i].user_data]);
}
END_TEST

/* ---- Memory ---- */

START_TEST(only_creating_a_world_allocates) {
    open_set(_i, 2);
    acp_actor actors[ACTORS];
    acp_instance instances[ACTORS];
    gather_crowd(actors, instances);
    allocations_start();
    for (int i = 0; i < 20; i++) {
        acp_view view = random_view(ACP_VIEW_DETAIL);
        view.shadow_sphere = (acp_sphere){view.eye, 50};
        REQUIRE(acp_prepare_landblock(baked.pack, view.cell_id) == ACP_OK);
        client_build(&client, &view, actors, ACTORS);
    }
    ck_assert_uint_eq(allocations_stop().count, 0);

    acp_world_sizes sizes;
    ck_assert_int_eq(acp_get_world_sizes(baked.pack, &client.options, &sizes), ACP_OK);
    allocations_start();
    acp_destroy_world(acp_create_world(baked.pack, &client.options, NULL));
    allocation_totals totals = allocations_stop();
    ck_assert(totals.count == 1 && totals.bytes == sizes.bytes && totals.live_count == 0);
}
END_TEST

START_TEST(a_frame_that_does_not_fit_is_refused) {
    open_set(0, 0);
    acp_actor actors[ACTORS];
    acp_instance instances[ACTORS];
    acp_view view = random_view(ACP_VIEW_CUTAWAY | ACP_VIEW_UNCULLED);
    view.shadow_sphere = (acp_sphere){view.eye, 50};
    uint32_t refused = 0, needed = 0;
    for (uint32_t capacity = 1 << 14; capacity > 0; capacity = capacity * 2 / 3) {
        client_close(&client);
        client = client_open(baked.pack, (acp_world_options){.instance_capacity = capacity}, BOUND_SINGLY);
        stream.state = 1;
        gather_crowd(actors, instances);
        acp_result result = ACP_OK;
        for (int i = 0; i < 3; i++) {
            result = acp_build_frame(client.world, &view, actors, ACTORS, &client.frame, NULL);
            for (acp_change change; client_take_change(&client, 0, &change);) continue;
        }
        if (!needed) needed = client.frame.instance_count;
        REQUIRE(result == ACP_OK
                    ? client.frame.instance_count == needed && needed <= capacity
                    : result == ACP_TOO_SMALL && !client.frame.pass_count && capacity < 4 * needed);
        refused += result != ACP_OK;
    }
    ck_assert_uint_gt(refused, 5);
}
END_TEST

START_TEST(wild_numbers_give_a_frame) {
    stream.state = (uint64_t)_i;
    baked = random_pack((random_world_def){.seed = (uint64_t)_i, .size = 6, .wild_floats = true});
    client = client_open(baked.pack, (acp_world_options){.radius = 3}, BINDLESS);
    uint32_t total = 0;
    for (int i = 0; i < 20; i++) {
        acp_view view = view_towards(random_id(i % 2 ? ACP_KIND_CELL : ACP_KIND_LANDBLOCK),
                                     random_frame(&stream, 50).origin, random_frame(&stream, 1).origin,
                                     random_below(&stream, 2 * ACP_VIEW_UNBATCHED));
        view.seconds = i * 1e3;
        client_build(&client, &view, NULL, 0);
        total += client.frame.instance_count;
    }
    ck_assert_uint_gt(total, 0);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, NULL, close_set);
    tcase_add_loop_test(tests, a_landblock_has_the_draws_of_its_draw_list, 0, 3 * SETS);
    tcase_add_loop_test(tests, actors_have_the_draws_of_their_draw_list, 0, 3 * SETS);
    tcase_add_loop_test(tests, culling_loses_nothing, 0, SETS);
    tcase_add_loop_test(tests, each_solid_state_is_one_run_and_copies_one_command, 0, 3 * SETS);
    tcase_add_loop_test(tests, blended_parts_go_far_to_near, 0, 2);
    tcase_add_loop_test(tests, only_creating_a_world_allocates, 0, SETS);
    tcase_add_test(tests, a_frame_that_does_not_fit_is_refused);
    tcase_add_loop_test(tests, wild_numbers_give_a_frame, 0, 6);
}
