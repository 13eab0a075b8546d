/* Poses, a crowd of dressed creatures, and particles. */
#include "loader/cells/space.h"
#include "loader/motion/ambient.h"
#include "tests/bench/bench.h"
#include "tests/support/random.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    PARTS = 34,
    CROWD = 1000,
    ROOM = 128,
    ROUNDS = 200,
    GARMENTS = 3,
    FEW_OUTFITS = 30,
    EFFECT_STEPS = 600,
    HANDLES = 1024,
    PARTICLE_ROOM = 2048
};
enum { MOST_TRIES = 10000 };

typedef struct creature {
    acp_player player;
    acp_transform pose[PARTS];
    acp_appearance appearance;
    acp_part_swap part_swaps[ROOM];
    acp_texture_swap texture_swaps[ROOM];
} creature;

static uint32_t id_at(const acp_pack *pack, acp_kind kind, uint32_t index) {
    uint32_t id;
    need(acp_id_at(pack, kind, index, &id) == ACP_OK, "listing ids");
    return id;
}

static acp_clothing random_clothing(const acp_pack *pack, random_stream *random) {
    acp_clothing clothing;
    uint32_t id = id_at(pack, ACP_KIND_CLOTHING, random_below(random, acp_count(pack, ACP_KIND_CLOTHING)));
    need(acp_find_clothing(pack, id, &clothing) == ACP_OK, "finding clothing");
    return clothing;
}

/* A setup with a person's parts and a motion table, for which there are clothes; 0 if there is none. */
static uint32_t find_person(const acp_pack *pack) {
    random_stream random = {1};
    for (int tries = 0; tries < MOST_TRIES && acp_count(pack, ACP_KIND_CLOTHING); tries++) {
        acp_clothing clothing = random_clothing(pack, &random);
        acp_player player;
        if (clothing.body_count < 2) continue;
        uint32_t id = clothing.bodies[random_below(&random, clothing.body_count)].setup_id;
        if (acp_start_player(pack, id, 0, &player) == ACP_OK && player.part_count == PARTS &&
            player.motion_table_id)
            return id;
    }
    return 0;
}

static uint32_t any_handle(void *context, const acp_dyed_texture *dyed) {
    (void)context;
    return 1 + (uint32_t)(dyed->key % (HANDLES - 1));
}

/* Gives the seconds that acp_dress took. */
static double dress(const acp_pack *pack, uint32_t setup_id, random_stream *random, creature *person) {
    acp_part_swap part_swaps[ROOM];
    acp_texture_swap texture_swaps[ROOM];
    acp_palette_range ranges[ROOM];
    acp_outfit outfit = {part_swaps, texture_swaps, ranges, .capacity = ROOM};
    for (uint32_t worn = 0, tries = 0, fits; worn < GARMENTS; worn += fits) {
        need(tries++ < MOST_TRIES, "finding clothes that fit");
        acp_clothing clothing = random_clothing(pack, random);
        acp_garment garment = {clothing.id,
                               .template_key = clothing.template_count ? clothing.templates[0].key : 0};
        need(acp_wear(pack, setup_id, &garment, &outfit, &fits) == ACP_OK, "wearing clothing");
    }
    acp_dressing dressing = {person->part_swaps, person->texture_swaps, ROOM, .handle_for = any_handle};
    double start = seconds_now();
    need(acp_dress(pack, setup_id, &outfit, &dressing) == ACP_OK, "dressing");
    person->appearance = dressing.appearance;
    person->appearance.pose = person->pose;
    person->appearance.pose_count = PARTS;
    return seconds_now() - start;
}

/* Each is at its own place in one of the table's cycles. */
static void set_moving(const acp_pack *pack, uint32_t setup_id, random_stream *random, acp_player *player) {
    acp_motion_table table;
    need(acp_start_player(pack, setup_id, 0, player) == ACP_OK, "starting a player");
    need(acp_find_motion_table(pack, player->motion_table_id, &table) == ACP_OK, "finding its table");
    uint32_t key = table.cycles[random_below(random, table.cycle_count)].key;
    /* A cycle of another style cannot be played, which leaves the player in its first. */
    acp_result played = acp_play_motion(player, ACP_COMMAND_STATE | (key & 0xFFFF), 1);
    need((played == ACP_OK || played == ACP_NOT_FOUND) &&
             acp_advance_player(player, random_between(random, 0, 1), NULL, NULL) == ACP_OK,
         "playing a motion");
}

static void advance_crowd(creature *crowd) {
    acp_fired_hook hooks[ROOM];
    for (creature *each = crowd; each < crowd + CROWD; each++) {
        acp_hook_list fired = {.hooks = hooks, .capacity = ROOM};
        acp_transform root;
        need(acp_advance_player(&each->player, 1.0 / 60, &root, &fired) == ACP_OK, "advancing");
        acp_get_pose(&each->player, ACP_POSE_SMOOTH, each->pose);
    }
}

/* Says that all is uploaded, in one array of textures. */
static void upload_changes(acp_world *world) {
    for (acp_change change; acp_next_change(world, 0, &change);)
        if (change.arrived) acp_set_uploaded(world, change.resource, &(acp_upload){0});
}

/* Where a crowd stands: in rows before the eye, so that none is culled. */
typedef struct crowd_place {
    uint32_t cell_id;
    acp_vector eye;
    float distance, spacing;
} crowd_place;

static const crowd_place near_place = {0, {0, 0, 2}, 40, 1}, far_place = {0, {0, 0, 2}, 120, 1};

static void time_crowd_in_a_frame(const acp_pack *pack, uint32_t setup_id, creature *crowd, crowd_place place,
                                  const char *name) {
    enum { ROW = 40, MOST_DRAWS = 1 << 18 };
    acp_actor *actors = allocate(CROWD, sizeof *actors);
    for (uint32_t i = 0; i < CROWD; i++) {
        actors[i] = (acp_actor){.cell_id = place.cell_id};
        acp_instance *instance = &actors[i].instance;
        acp_init_instance(instance, ACP_INSTANCE_MODEL, setup_id);
        uint32_t row = i / ROW, column = i % ROW;
        instance->transform.rows[0][3] = place.eye.x + place.spacing * ((float)column - ROW / 2.0f);
        instance->transform.rows[1][3] = place.eye.y + place.spacing * (float)row + place.distance;
        instance->transform.rows[2][3] = place.eye.z - place.spacing;
        instance->appearance = &crowd[i].appearance;
    }
    acp_world_options options = {sizeof options, ACP_WORLD_WHOLE_POOLS, .instance_capacity = MOST_DRAWS,
                                 .handle_capacity = HANDLES};
    acp_world *world = acp_create_world(pack, &options, NULL);
    need(world, "creating a world");
    for (uint32_t handle = 1; handle < HANDLES; handle++)
        acp_set_handle_uploaded(world, handle, &(acp_upload){0});

    acp_view view = {sizeof view,    ACP_VIEW_WITHOUT_SKY, place.cell_id,       .eye = place.eye,
                     .forward.y = 1, .field_of_view = 60,  .aspect = 16.0f / 9, .far_distance = 500};
    acp_frame_data frame;
    double best = 0, first = 0;
    for (int round = 0; round < ROUNDS; round++) {
        upload_changes(world);
        double start = seconds_now();
        advance_crowd(crowd);
        need(acp_build_frame(world, &view, actors, CROWD, &frame, NULL) == ACP_OK, "building a frame");
        double seconds = seconds_now() - start;
        if (!round) first = seconds;
        if (!frame.missing_count) best = best_of(best, seconds);
    }
    need(best > 0 && frame.instance_count >= CROWD * PARTS, "drawing the whole crowd");
    report(name, best * 1e3, "ms",
           "%" PRIu32 " draws in %" PRIu32 " commands; a new world's first takes %.1f ms",
           frame.instance_count, frame.command_count, first * 1e3);
    acp_destroy_world(world);
    free(actors);
}

/* Packed into the first room of the largest landblock. */
static crowd_place room_place(const acp_pack *pack, const acp_landblock *landblock) {
    acp_cell cell;
    need(acp_cell_at(pack, landblock, 0, &cell) == ACP_OK, "finding a room");
    acp_transform room = transform_from_frame(cell.frame);
    return (crowd_place){cell.id, transform_point(&room, box_center(cell.bounds)), 2, 0.05f};
}

static void time_crowd(const bench *run, const acp_pack *pack) {
    uint32_t setup_id = find_person(pack);
    if (!setup_id) {
        puts("  no crowd: these DATs have no person with clothes");
        return;
    }
    creature *crowd = allocate(CROWD, sizeof *crowd);
    double dressing = 0, posing = 0, advancing = 0;
    for (int pass = 0; pass < TRIES; pass++) {
        random_stream random = {1};
        double seconds = 0;
        for (creature *each = crowd; each < crowd + CROWD; each++) {
            set_moving(pack, setup_id, &random, &each->player);
            seconds += dress(pack, setup_id, &random, each);
        }
        dressing = best_of(dressing, seconds);
    }
    for (int round = 0; round < ROUNDS; round++) {
        double start = seconds_now();
        advance_crowd(crowd);
        double advanced = seconds_now();
        for (creature *each = crowd; each < crowd + CROWD; each++)
            acp_get_pose(&each->player, ACP_POSE_SMOOTH, each->pose);
        advancing = best_of(advancing, advanced - start);
        posing = best_of(posing, seconds_now() - advanced);
    }
    report("a smooth pose of 34 parts", posing / CROWD * 1e6, "us", " ");
    report("dressing a creature", dressing / CROWD * 1e6, "us", "in %d garments", GARMENTS);
    report_time("1,000 creatures advanced and posed", advancing, "at 60 frames a second");
    time_crowd_in_a_frame(pack, setup_id, crowd, near_place, "the same, and added to a frame");
    time_crowd_in_a_frame(pack, setup_id, crowd, far_place, "the same, past their nearest levels");
    time_crowd_in_a_frame(pack, setup_id, crowd, room_place(pack, &run->largest), "the same, lit in a room");
    for (uint32_t i = FEW_OUTFITS; i < CROWD; i++) {
        crowd[i].appearance = crowd[i % FEW_OUTFITS].appearance;
        crowd[i].appearance.pose = crowd[i].pose;
    }
    time_crowd_in_a_frame(pack, setup_id, crowd, near_place, "the same, outdoors with 30 outfits among them");
    free(crowd);
}

/* Ten seconds of a setup's default script. Adds the particles of all its steps to `*particle_count`. */
static double time_effects(const acp_pack *pack, uint32_t setup_id, acp_instance *particles,
                           double *particle_count) {
    uint64_t size;
    acp_effects *effects;
    need(acp_get_effects_size(pack, setup_id, NULL, &size) == ACP_OK, "sizing effects");
    void *memory = allocate(size, 1);
    need(acp_start_effects(pack, setup_id, NULL, memory, size, &effects) == ACP_OK, "starting effects");
    const acp_transform place = transform_identity();
    double start = seconds_now();
    for (uint32_t step = 0, count = 0; step < EFFECT_STEPS; step++) {
        need(acp_update_effects(effects, 1.0 / 60, &place, NULL, NULL) == ACP_OK &&
                 acp_get_particles(effects, particles, PARTICLE_ROOM, &count) == ACP_OK,
             "running effects");
        *particle_count += count;
    }
    double seconds = seconds_now() - start;
    free(memory);
    return seconds;
}

static void time_particles(const acp_pack *pack) {
    acp_instance *particles = allocate(PARTICLE_ROOM, sizeof *particles);
    const acp_transform place = transform_identity();
    double live_seconds = 0, live_count = 0;
    double seconds = 0, particle_count = 0, setup_count = 0;
    for (uint32_t i = 0; i < acp_count(pack, ACP_KIND_SETUP); i++) {
        acp_setup setup;
        ambient object = {0};
        need(acp_find_setup(pack, id_at(pack, ACP_KIND_SETUP, i), &setup) == ACP_OK &&
                 ambient_find(pack, &setup, &object) == ACP_OK,
             "reading a setup");
        if (!(object.does & AMBIENT_EMITS)) continue;
        double best = 0, best_live = 0;
        for (int pass = 0; pass < TRIES; pass++) {
            double start = seconds_now();
            particle_count += ambient_particles(&object, 100 + pass, i, &place, particles, PARTICLE_ROOM);
            best = best_of(best, seconds_now() - start);
            best_live = best_of(best_live, time_effects(pack, setup.id, particles, &live_count));
        }
        seconds += best;
        live_seconds += best_live;
        setup_count++;
    }
    particle_count /= TRIES;
    if (particle_count > 0)
        report("a particle of a placed object", seconds / particle_count * 1e9, "ns",
               "%.1f to an object that has any", particle_count / setup_count);
    if (live_count > 0)
        report("a step of an object's effects, with its particles",
               live_seconds / setup_count / EFFECT_STEPS * 1e6, "us", "%.1f particles",
               live_count / TRIES / setup_count / EFFECT_STEPS);
    free(particles);
}

void bench_motion(const bench *run) {
    heading("Motion");
    acp_pack *pack = open_pack(run);
    time_crowd(run, pack);
    time_particles(pack);
    acp_close(pack);
}
