/* Many threads play motion and work out scenery on one pack, whose checks none has yet paid for. */
#include "format/hash.h"
#include "tests/support/suite.h"
#include "tests/support/test_world.h"

#include <uv.h>

enum { THREADS = 8, ROOM = 1024, STEPS = 20 };

typedef struct tally {
    uint64_t digest;
    uint32_t played_count, particle_count, scenery_count;
} tally;

typedef struct client {
    uv_thread_t thread;
    uv_barrier_t *start;
    const acp_pack *pack;
    tally found;

    uint64_t effects_memory[1 << 15];
    acp_transform pose[ROOM];
    acp_instance particles[ROOM];
    acp_scenery_object scenery[ROOM];
    acp_fired_hook hooks[ROOM];
} client;

static void digest(client *self, const void *bytes, size_t size) {
    self->found.digest = XXH3_64bits_withSeed(bytes, size, self->found.digest);
}

/* True for ACP_OK. */
static bool note(client *self, acp_result result) {
    digest(self, &result, sizeof result);
    return result == ACP_OK;
}

/* Gives the table's styles and motions in turn as commands. */
static void command(client *self, acp_player *player, uint32_t step) {
    acp_motion_table motions;
    if (!note(self, acp_find_motion_table(self->pack, player->motion_table_id, &motions))) return;
    uint32_t given = step % 2 && motions.link_count ? motions.links[step % motions.link_count].command
                                                    : motions.styles[step / 2 % motions.style_count].style;
    self->found.played_count += note(self, acp_play_motion(player, given, 1));
}

static void play(client *self, uint32_t setup_id, uint32_t script_id) {
    const acp_transform place = {{{1, 0, 0, 1}, {0, 1, 0, 2}, {0, 0, 1, 3}}};
    acp_player player;
    acp_effects *effects;
    if (!note(self, acp_start_player(self->pack, setup_id, 0, &player)) || player.part_count > ROOM ||
        !note(self, acp_start_effects(self->pack, setup_id, NULL, self->effects_memory,
                                      sizeof self->effects_memory, &effects)))
        return;
    note(self, acp_play_script(effects, script_id));
    for (uint32_t step = 0, count; step < STEPS; step++) {
        acp_hook_list fired = {.hooks = self->hooks, .capacity = ROOM};
        command(self, &player, step);
        note(self, acp_advance_player(&player, 0.1, NULL, &fired));
        acp_get_pose(&player, ACP_POSE_SMOOTH, self->pose);
        digest(self, self->pose, player.part_count * sizeof *self->pose);
        note(self, acp_update_effects(effects, 0.1, &place, self->pose, &fired));
        if (!note(self, acp_get_particles(effects, self->particles, ROOM, &count))) continue;
        for (uint32_t i = 0; i < count; i++)
            digest(self, &self->particles[i].transform, sizeof(acp_transform));
        self->found.particle_count += count;
    }
}

static void visit(client *self, uint32_t landblock_id) {
    acp_landblock landblock;
    acp_region region;
    acp_ground ground;
    acp_ground_square squares[ACP_TERRAIN_SQUARES];
    acp_vector normals[ACP_TERRAIN_VERTICES];
    uint32_t count;
    if (!note(self, acp_find_landblock(self->pack, landblock_id, &landblock))) return;
    if (note(self, acp_list_scenery(self->pack, &landblock, self->scenery, ROOM, &count))) {
        digest(self, self->scenery, count * sizeof *self->scenery);
        self->found.scenery_count += count;
    }
    if (note(self, acp_get_ground(self->pack, &ground)) &&
        note(self, acp_ground_squares(&ground, &landblock, squares)))
        digest(self, squares, sizeof squares);
    if (note(self, acp_get_region(self->pack, &region)) &&
        note(self, acp_terrain_normals(self->pack, &region, &landblock, 0, normals)))
        digest(self, normals, sizeof normals);
    note(self, acp_prepare_landblock(self->pack, landblock_id));
}

static void run_client(void *argument) {
    client *self = argument;
    if (self->start) uv_barrier_wait(self->start);
    uint32_t id, script_id = 0;
    for (uint32_t i = 0; acp_id_at(self->pack, ACP_KIND_SETUP, i, &id) == ACP_OK; i++) {
        note(self, acp_id_at(self->pack, ACP_KIND_SCRIPT, i, &script_id));
        play(self, id, script_id);
    }
    for (uint32_t i = 0; acp_id_at(self->pack, ACP_KIND_LANDBLOCK, i, &id) == ACP_OK; i++) visit(self, id);
}

START_TEST(each_thread_gets_what_one_gets_alone) {
    static client alone, clients[THREADS];
    test_pack baked = test_data_open(_i ? "outdoors" : "motion");
    alone = (client){.pack = baked.pack};
    run_client(&alone);
    ck_assert(_i ? alone.found.scenery_count > 100
                 : alone.found.played_count > 10 && alone.found.particle_count > 10);

    acp_pack *unchecked = acp_open_memory(baked.bytes.bytes, baked.bytes.size, NULL);
    uv_barrier_t start;
    ck_assert_int_eq(uv_barrier_init(&start, THREADS), 0);
    for (client *each = clients; each < clients + THREADS; each++) {
        *each = (client){.start = &start, .pack = unchecked};
        ck_assert_int_eq(uv_thread_create(&each->thread, run_client, each), 0);
    }
    for (client *each = clients; each < clients + THREADS; each++) {
        ck_assert_int_eq(uv_thread_join(&each->thread), 0);
        ck_assert_uint_eq(each->found.digest, alone.found.digest);
    }
    uv_barrier_destroy(&start);
    acp_close(unchecked);
    test_pack_close(&baked);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, each_thread_gets_what_one_gets_alone, 0, 2);
}
