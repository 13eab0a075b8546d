/* What arrives and leaves as the eye moves, against the needs of the landblocks in range. */
#include "tests/support/draw_lists.h"
#include "tests/support/frame_client.h"
#include "tests/support/memory_io.h"
#include "tests/support/random.h"
#include "tests/support/suite.h"
#include "tests/support/test_world.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

/* A square of landblocks in the world's corner. Each has a mesh and a texture of its own, numbered as it is,
 * and shares another pair with its column. */
enum { SIDE = 9, BLOCKS = SIDE * SIDE, SPARE = BLOCKS + SIDE, THINGS, RADIUS = 1, GROUND_RADIUS = 2 };

static test_pack baked;
static frame_client client;

static uint32_t landblock_at(uint32_t x, uint32_t y) {
    return x << 24 | y << 16 | 0xFFFF;
}

static void open_world(void) {
    dat_writer *world = test_world_create();
    for (uint32_t i = 0; i < THINGS; i++)
        add_quad_mesh(world, 0x01000001 + i, add_textured_surface(world, 0x08000001 + i, 0, i));
    for (uint32_t i = 0; i < BLOCKS; i++) {
        land_block_def land = {.has_info = true};
        memset(land.terrain.heights, (int)i, sizeof land.terrain.heights);
        acp_placed placed[] = {{0x01000001 + i, {.rotation.w = 1}},
                               {0x01000001 + BLOCKS + i / SIDE, {.rotation.w = 1}}};
        dat_add_land_block(world, landblock_at(i / SIDE, i % SIDE), &land);
        dat_add_land_block_info(world, landblock_at(i / SIDE, i % SIDE) - 1,
                                &(land_block_info_def){.placed = ALL_OF(placed)});
    }
    baked = test_world_finish(world);
    client = client_open(baked.pack, (acp_world_options){.radius = RADIUS}, BOUND_SINGLY);
}

static void close_world(void) {
    client_close(&client);
    test_pack_close(&baked);
}

static acp_view view_from(uint32_t x, uint32_t y) {
    return view_towards(landblock_at(x, y), (acp_vector){96, 96, 300}, (acp_vector){0, 0, -1},
                        ACP_VIEW_UNCULLED);
}

static void build(const acp_view *view, const acp_actor *actor) {
    REQUIRE(acp_build_frame(client.world, view, actor, actor != NULL, &client.frame, NULL) == ACP_OK);
}

static uint32_t take_changes(uint32_t flags, uint32_t most) {
    uint32_t count = 0;
    for (acp_change change; count < most && client_take_change(&client, flags, &change);) count++;
    return count;
}

static int steps_to(uint32_t thing, uint32_t x, uint32_t y) {
    if (thing >= BLOCKS) return thing == SPARE ? INT32_MAX : abs((int)(thing - BLOCKS) - (int)x);
    int east = abs((int)(thing / SIDE) - (int)x), north = abs((int)(thing % SIDE) - (int)y);
    return east > north ? east : north;
}

static bool has_texture(uint32_t thing) {
    for (const acp_change *held = client.held; held < client.held + client.held_count; held++)
        if (held->arrived && held->kind == ACP_CHANGE_TEXTURE && held->texture.index == thing) return true;
    return false;
}

static uint32_t count_held(uint32_t kind) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < client.held_count; i++)
        count += client.held[i].arrived && client.held[i].kind == kind;
    return count;
}

static void check_ground(uint32_t x, uint32_t y) {
    uint32_t wanted = 0;
    for (uint32_t i = 0; i < BLOCKS; i++) wanted += steps_to(i, x, y) <= GROUND_RADIUS;
    const acp_frame_data *frame = &client.frame;
    REQUIRE(frame->commands[0].instance_count == wanted);
    for (const acp_frame_instance *patch = frame->instances; patch < frame->instances + wanted; patch++) {
        float number = ((float)x + patch->transform.rows[0][3] / 192) * SIDE + (float)y +
                       patch->transform.rows[1][3] / 192;
        REQUIRE(client.patches[patch->layer].vertices[40][3] == 2 * number);
    }
}

START_TEST(the_client_holds_what_is_in_range_and_little_more) {
    random_stream random = {(uint64_t)_i};
    for (uint32_t step = 0, x = 4, y = 4; step < 150; step++) {
        uint32_t stride = step % 5 ? 3 : SIDE;
        x = (x + SIDE - 1 + random_below(&random, stride)) % SIDE;
        y = (y + SIDE - 1 + random_below(&random, stride)) % SIDE;
        acp_view view = view_from(x, y);
        build(&view, NULL);
        /* A slow client falls behind, and hears only of what still matters. */
        if (random_below(&random, 2) && take_changes(0, 3) == 3) continue;
        take_changes(0, UINT32_MAX);
        for (uint32_t thing = 0; thing < THINGS; thing++)
            REQUIRE(has_texture(thing) ? steps_to(thing, x, y) <= RADIUS + 1
                                       : steps_to(thing, x, y) > RADIUS);
        REQUIRE(count_held(ACP_CHANGE_GEOMETRY) == count_held(ACP_CHANGE_TEXTURE));
        build(&view, NULL);
        REQUIRE(!client.frame.missing_count && !take_changes(0, 1));
        check_ground(x, y);
    }
    acp_view nowhere = view_from(0, 0);
    nowhere.cell_id = 0;
    build(&nowhere, NULL);
    take_changes(0, UINT32_MAX);
    ck_assert(!count_held(ACP_CHANGE_GEOMETRY) && !count_held(ACP_CHANGE_TEXTURE));
}
END_TEST

START_TEST(arrivals_come_nearest_first_after_what_was_missed) {
    acp_view view = view_from(4, 4);
    view.flags = ACP_VIEW_WITHOUT_GROUND;
    view.eye = (acp_vector){192, 192, 5};
    build(&view, NULL);
    ck_assert(client.frame.missing_count == 2 && client.frame.instance_count == 0);
    ck_assert_uint_eq(take_changes(ACP_ONLY_MISSED, UINT32_MAX), 4);
    ck_assert(has_texture(5 * SIDE + 5) && has_texture(BLOCKS + 5));
    build(&view, NULL);
    ck_assert(client.frame.missing_count == 0 && client.frame.instance_count == 2 &&
              client.frame.texture_count == 2);

    int last = 0, count = 0;
    for (acp_change change; client_take_change(&client, 0, &change);) {
        if (change.kind == ACP_CHANGE_GEOMETRY || change.texture.index >= BLOCKS) continue;
        int block = change.patch ? (int)change.patch->vertices[0][3] / 2 : (int)change.texture.index;
        int east = block / SIDE - 4, north = block % SIDE - 4;
        REQUIRE(east * east + north * north >= last);
        last = east * east + north * north;
        count++;
    }
    ck_assert_int_eq(count, 25 + 8);
}
END_TEST

START_TEST(pacing_over_a_border_streams_nothing) {
    for (uint32_t step = 0; step < 6; step++) {
        acp_view view = view_from(4 + step % 2, 4);
        build(&view, NULL);
        ck_assert((take_changes(0, UINT32_MAX) > 0) == (step < 2));
    }
}
END_TEST

START_TEST(a_limit_spreads_landblocks_over_frames) {
    acp_view view = view_from(4, 4);
    view.landblock_limit = 10;
    const uint32_t pending[] = {15, 5, 0, 0};
    for (uint32_t i = 0; i < COUNT_OF(pending); i++) {
        build(&view, NULL);
        take_changes(0, UINT32_MAX);
        ck_assert(client.frame.pending_landblock_count == pending[i] &&
                  count_held(ACP_CHANGE_GROUND) == 25 - pending[i]);
    }
}
END_TEST

START_TEST(what_an_actor_borrows_leaves_when_idle) {
    acp_view view = view_from(4, 4);
    acp_actor actor = {.instance = instance_of(ACP_INSTANCE_MODEL, 0x01000001 + SPARE)};
    for (uint32_t frame = 0; frame < 4 * ACP_IDLE_FRAMES; frame++) {
        build(&view, frame < 2 * ACP_IDLE_FRAMES ? &actor : NULL);
        uint32_t changes = take_changes(0, UINT32_MAX);
        if (frame < 3 * ACP_IDLE_FRAMES) REQUIRE(has_texture(SPARE) && (frame == 0 || !changes));
    }
    ck_assert(!has_texture(SPARE) && has_texture(4 * SIDE + 4));
}
END_TEST

START_TEST(an_actor_out_of_sight_keeps_what_its_landblock_lets_go) {
    acp_actor actor = {.instance = instance_of(ACP_INSTANCE_MODEL, 0x01000001)};
    actor.instance.transform.rows[2][3] = 1000;
    for (uint32_t frame = 0; frame < 2 * ACP_IDLE_FRAMES; frame++) {
        acp_view view = frame < 2 ? view_from(0, 0) : view_from(8, 8);
        view.flags = 0;
        build(&view, &actor);
        take_changes(0, UINT32_MAX);
        REQUIRE(has_texture(0));
    }
    ck_assert(!has_texture(1));
}
END_TEST

START_TEST(an_upload_may_be_late_withdrawn_or_too_late) {
    acp_view view = view_from(0, 0);
    build(&view, NULL);
    acp_change texture = {0};
    while (texture.kind != ACP_CHANGE_TEXTURE) ck_assert(client_take_change(&client, 0, &texture));
    take_changes(0, UINT32_MAX);
    ck_assert_int_eq(acp_set_uploaded(client.world, texture.resource, NULL), ACP_OK);
    build(&view, NULL);
    ck_assert(client.frame.missing_count > 0 && !take_changes(0, 1));
    ck_assert_int_eq(
        acp_set_uploaded(client.world, texture.resource, &(acp_upload){.binding = ACP_MAX_BINDING + 1}),
        ACP_BAD_ARGUMENT);
    ck_assert_int_eq(
        acp_set_uploaded(client.world, texture.resource, &(acp_upload){.binding = ACP_MAX_BINDING}), ACP_OK);
    build(&view, NULL);
    ck_assert(!client.frame.missing_count &&
              client.frame.runs[client.frame.run_count - 1].binding == ACP_MAX_BINDING);

    view = view_from(8, 8);
    build(&view, NULL);
    take_changes(0, UINT32_MAX);
    ck_assert_int_eq(acp_set_uploaded(client.world, texture.resource, &(acp_upload){0}), ACP_NOT_FOUND);
    ck_assert_int_eq(acp_set_uploaded(client.world, UINT32_MAX, &(acp_upload){0}), ACP_BAD_ARGUMENT);
    ck_assert_int_eq(acp_set_handle_uploaded(client.world, UINT32_MAX, &(acp_upload){0}), ACP_BAD_ARGUMENT);
}
END_TEST

static void *prepare_all(void *prepared) {
    for (uint32_t i = 0; i < BLOCKS; i++)
        *(uint32_t *)prepared +=
            acp_prepare_landblock(baked.pack, landblock_at(i / SIDE, i % SIDE)) == ACP_OK;
    return NULL;
}

START_TEST(another_thread_prepares_while_frames_are_built_in_our_memory) {
    acp_world_options options = {sizeof options, .radius = RADIUS, .instance_capacity = 100,
                                 .room_cache_size = 1 << 14};
    acp_world_sizes sizes;
    ck_assert_int_eq(acp_get_world_sizes(baked.pack, &options, &sizes), ACP_OK);
    uint8_t *memory = memset(malloc(sizes.bytes + 1), 0xCD, sizes.bytes + 1);
    options.memory = memory + 1;
    client_close(&client);
    client = client_open(baked.pack, options, BINDLESS);

    pthread_t helper;
    uint32_t prepared = 0;
    ck_assert_int_eq(pthread_create(&helper, NULL, prepare_all, &prepared), 0);
    for (uint32_t i = 0; i < BLOCKS; i++) {
        acp_view view = view_from(i / SIDE, i % SIDE);
        client_build(&client, &view, NULL, 0);
        check_ground(i / SIDE, i % SIDE);
    }
    pthread_join(helper, NULL);
    ck_assert_uint_eq(prepared, BLOCKS);
    ck_assert_int_eq(acp_prepare_landblock(baked.pack, landblock_at(SIDE, 0)), ACP_NOT_FOUND);
    client_close(&client);
    free(memory);
}
END_TEST

/* With valid checksums, so only the loader's own checks can find it. */
static void craft_first_mesh(bool in_indices) {
    acp_mesh mesh;
    ck_assert_int_eq(acp_find_mesh(baked.pack, 0x01000001, &mesh), ACP_OK);
    if (in_indices)
        *(uint16_t *)mesh.geometry.indices = UINT16_MAX;
    else
        ((acp_draw *)mesh.draws)->material_index = THINGS;
    reseal_pack(baked.bytes.bytes, baked.bytes.size);
    client_close(&client);
    acp_close(baked.pack);
    baked.pack = acp_open_memory(baked.bytes.bytes, baked.bytes.size, NULL);
}

/* The indices wait until the client would hear of them, which with whole pools is never. */
START_TEST(a_crafted_mesh_never_reaches_the_client) {
    bool in_indices = _i & 1, whole_pools = _i & 2;
    craft_first_mesh(in_indices);
    client = client_open(baked.pack, (acp_world_options){.flags = whole_pools ? ACP_WORLD_WHOLE_POOLS : 0},
                         BOUND_SINGLY);
    acp_view view = view_from(0, 0);
    if (in_indices && !whole_pools) {
        build(&view, NULL);
        for (acp_change change; acp_next_change(client.world, 0, &change);)
            ck_assert(change.kind != ACP_CHANGE_GEOMETRY || change.geometry.first_index > 0);
    }
    ck_assert_int_eq(acp_build_frame(client.world, &view, NULL, 0, &client.frame, NULL), ACP_DAMAGED);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, open_world, close_world);
    tcase_add_loop_test(tests, the_client_holds_what_is_in_range_and_little_more, 0, 4);
    tcase_add_test(tests, arrivals_come_nearest_first_after_what_was_missed);
    tcase_add_test(tests, pacing_over_a_border_streams_nothing);
    tcase_add_test(tests, a_limit_spreads_landblocks_over_frames);
    tcase_add_test(tests, what_an_actor_borrows_leaves_when_idle);
    tcase_add_test(tests, an_actor_out_of_sight_keeps_what_its_landblock_lets_go);
    tcase_add_test(tests, an_upload_may_be_late_withdrawn_or_too_late);
    tcase_add_test(tests, another_thread_prepares_while_frames_are_built_in_our_memory);
    tcase_add_loop_test(tests, a_crafted_mesh_never_reaches_the_client, 0, 4);
}
