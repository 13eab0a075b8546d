/* The loops of the bindings' benchmarks, in C. For each name that it reads, it runs that loop once and prints
 * the time in nanoseconds and a checksum. Usage: overhead PACK CELL_ID X Y Z */
#include <acpack.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { CREATURES = 100, MOST_PARTS = 256, LOOKUPS = 20000, TEXTURES = 16, FRAMES = 10, MOST_DRAWS = 1 << 19 };

typedef struct scene {
    acp_pack *pack;
    acp_world *world;
    acp_decoder *decoder;
    acp_view view;
    uint32_t setup_id, mesh_ids[LOOKUPS];
    acp_player players[CREATURES];
    acp_transform poses[CREATURES * MOST_PARTS];
    uint8_t texels[1 << 24];
    acp_draw_command commands[MOST_DRAWS];
    acp_draw_data data[MOST_DRAWS];
    acp_run runs[MOST_DRAWS];
    acp_deferred_draw scratch[MOST_DRAWS];
} scene;

static void check(acp_result result) {
    if (result == ACP_OK) return;
    fprintf(stderr, "%s\n", acp_result_text(result));
    exit(1);
}

static uint64_t lookups(scene *now) {
    uint64_t sum = 0;
    for (uint32_t i = 0; i < LOOKUPS; i++) {
        acp_mesh mesh;
        check(acp_find_mesh(now->pack, now->mesh_ids[i], &mesh));
        sum += mesh.draw_count + mesh.geometry.vertex_count;
    }
    return sum;
}

static uint64_t textures(scene *now) {
    uint64_t sum = 0;
    for (uint32_t i = 0, id; i < TEXTURES; i++) {
        check(acp_id_at(now->pack, ACP_KIND_TEXTURE, i, &id));
        check(acp_read_texture(now->pack, now->decoder, id, NULL, now->texels, sizeof now->texels));
        sum += now->texels[0];
    }
    return sum;
}

static uint64_t motion(scene *now) {
    uint64_t sum = 0;
    for (uint32_t step = 0; step < FRAMES; step++)
        for (size_t i = 0; i < CREATURES; i++) {
            acp_player *player = &now->players[i];
            acp_transform root;
            check(acp_advance_player(player, 1.0 / 60, &root, NULL));
            acp_get_pose(player, ACP_POSE_SMOOTH, &now->poses[i * player->part_count]);
            sum += player->frame;
        }
    return sum;
}

static uint64_t draw_list(scene *now) {
    acp_instance landblock;
    acp_init_instance(&landblock, ACP_INSTANCE_LANDBLOCK, now->view.cell_id | 0xFFFF);
    acp_draw_list list = {.commands = now->commands,
                          .data = now->data,
                          .runs = now->runs,
                          .scratch = now->scratch,
                          .capacity = MOST_DRAWS};
    check(acp_build_draw_list(now->pack, &landblock, 1, NULL, &list));
    return list.draw_count;
}

static uint64_t build_frames(scene *now, uint32_t actor_count) {
    uint64_t sum = 0;
    for (uint32_t step = 0; step < FRAMES; step++) {
        acp_appearance appearances[CREATURES];
        acp_actor actors[CREATURES];
        acp_vector eye = now->view.eye;
        for (size_t i = 0; i < actor_count; i++) {
            uint32_t parts = now->players[i].part_count;
            appearances[i] = (acp_appearance){.pose = &now->poses[i * parts], .pose_count = parts};
            actors[i] = (acp_actor){
                .instance = {.transform = {{{1, 0, 0, eye.x - 5}, {0, 1, 0, eye.y}, {0, 0, 1, eye.z}}},
                             .id = now->setup_id,
                             .opacity = 1,
                             .appearance = &appearances[i]},
                .cell_id = now->view.cell_id};
        }
        acp_frame_data frame;
        acp_error error;
        check(acp_build_frame(now->world, &now->view, actors, actor_count, &frame, &error));
        sum += frame.instance_count;
        for (acp_change change; acp_next_change(now->world, 0, &change);)
            if (change.arrived) check(acp_set_uploaded(now->world, change.resource, &(acp_upload){0}));
    }
    return sum;
}

static void start(scene *now, char **arguments) {
    now->pack = acp_open(arguments[1], NULL);
    check(now->pack ? ACP_OK : ACP_NOT_A_PACK);
    now->world = acp_create_world(
        now->pack, &(acp_world_options){.struct_size = sizeof(acp_world_options), .radius = 2}, NULL);
    now->decoder = acp_create_decoder();
    check(now->world && now->decoder ? ACP_OK : ACP_OUT_OF_MEMORY);
    now->view = (acp_view){
        .struct_size = sizeof(acp_view),
        .cell_id = (uint32_t)strtoul(arguments[2], NULL, 16),
        .eye = {strtof(arguments[3], NULL), strtof(arguments[4], NULL), strtof(arguments[5], NULL)},
        .forward = {-1, 0.5f, 0},
        .field_of_view = 60,
        .aspect = 2};
    for (uint32_t i = 0; i < LOOKUPS; i++)
        check(
            acp_id_at(now->pack, ACP_KIND_MESH, i % acp_count(now->pack, ACP_KIND_MESH), &now->mesh_ids[i]));
    for (uint32_t i = 0; !now->players->motion_table_id || now->players->part_count > MOST_PARTS; i++) {
        check(acp_id_at(now->pack, ACP_KIND_SETUP, i, &now->setup_id));
        check(acp_start_player(now->pack, now->setup_id, 0, now->players));
    }
    for (uint32_t i = 1; i < CREATURES; i++) now->players[i] = now->players[0];
}

static uint64_t run(scene *now, const char *name) {
    if (!strcmp(name, "lookups\n")) return lookups(now);
    if (!strcmp(name, "textures\n")) return textures(now);
    if (!strcmp(name, "motion\n")) return motion(now);
    if (!strcmp(name, "draw list\n")) return draw_list(now);
    return build_frames(now, strcmp(name, "frames\n") ? CREATURES : 0);
}

static long long nanoseconds(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * 1000000000LL + time.tv_nsec;
}

int main(int count, char **arguments) {
    static scene now;
    if (count != 6) return 2;
    start(&now, arguments);
    for (char name[32]; fgets(name, sizeof name, stdin);) {
        long long begin = nanoseconds();
        unsigned long long sum = run(&now, name);
        printf("%lld %llu\n", nanoseconds() - begin, sum);
        fflush(stdout);
    }
}
