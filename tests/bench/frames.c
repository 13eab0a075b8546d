/* Frames: standing in each view, arriving there from acp_open, and flying across the land. */
#include "tests/bench/bench.h"

#include <inttypes.h>
#include <math.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    RADIUS = 4,
    BUILDS = 2000,
    MOST_CHANGES = 1 << 15,
    FLIGHT_LANDBLOCKS = 30,
    FRAMES_IN_A_LANDBLOCK = 60
};

static acp_world *create_world(const acp_pack *pack, uint32_t radius, uint32_t flags) {
    acp_world *world = acp_create_world(
        pack, &(acp_world_options){sizeof(acp_world_options), flags, .radius = radius}, NULL);
    need(world, "creating a world");
    return world;
}

static acp_view view_of(const bench_view *place) {
    return (acp_view){sizeof(acp_view),          .cell_id = place->cell_id, .eye = place->eye,
                      .forward = place->forward, .field_of_view = 60,       .aspect = 1280.0f / 720,
                      .sky_time.time = 0.5f};
}

static bool is_outdoors(const acp_view *view) {
    return (view->cell_id & 0xFFFF) == 0xFFFF;
}

static double time_build(acp_world *world, const acp_view *view, acp_frame_data *frame) {
    acp_error error;
    double start = seconds_now();
    need(acp_build_frame(world, view, NULL, 0, frame, &error) == ACP_OK, error.message);
    double seconds = seconds_now() - start;
    need(!view->cell_id || frame->instance_count || frame->missing_count, "finding something in sight");
    return seconds;
}

/* Each texture is bound by itself. Returns how many changes there were; `changes` may be NULL. */
static uint32_t take_changes(acp_world *world, uint32_t flags, acp_change *changes) {
    uint32_t count = 0;
    for (acp_change change; acp_next_change(world, flags, &change); count++) {
        if (changes && count < MOST_CHANGES) changes[count] = change;
        if (change.arrived)
            acp_set_uploaded(world, change.resource, &(acp_upload){.binding = change.resource});
    }
    return count;
}

/* ---- Standing ---- */

static void time_standing(const acp_pack *pack, acp_view view, uint32_t radius, const char *name) {
    acp_world *world = create_world(pack, radius, 0);
    acp_frame_data frame;
    double best = 0;
    float x = view.eye.x;
    for (int i = 0; i < BUILDS; i++) {
        view.eye.x = x + 0.01f * sinf((float)i);
        view.seconds = i / 60.0;
        double seconds = time_build(world, &view, &frame);
        if (!take_changes(world, 0, NULL)) best = best_of(best, seconds);
    }
    need(best > 0 && frame.instance_count, "settling on a frame");
    report(name, best * 1e6, "us",
           "%" PRIu32 " draws, %" PRIu32 " commands, %" PRIu32 " runs, %" PRIu32 " rooms",
           frame.instance_count, frame.command_count, frame.run_count, frame.cell_count);
    acp_destroy_world(world);
}

/* With the pack checked and the world's memory touched, as for a player who has been playing a while. */
static void time_arriving(const acp_pack *pack, const acp_view *view) {
    acp_world *world = create_world(pack, 0, 0);
    acp_view nowhere = *view;
    nowhere.cell_id = 0;
    acp_frame_data frame;
    double best = 0;
    for (int i = 0; i < 4 * TRIES; i++) {
        time_build(world, &nowhere, &frame);
        take_changes(world, 0, NULL);
        best = best_of(best, time_build(world, view, &frame));
        take_changes(world, 0, NULL);
    }
    report("a frame that brings its landblock into range", best * 1e6, "us", "with the landblock's rooms");
    acp_destroy_world(world);
}

/* Nothing is cached, and unless it is prepared, all that the frame reads must be checked first. */
static void time_first_visit(const bench *run, const acp_view *view, bool prepares) {
    double best = 0;
    for (int i = 0; i < 4 * TRIES; i++) {
        acp_pack *pack = open_pack(run);
        acp_world *world = create_world(pack, 0, 0);
        need(!prepares || acp_prepare_landblock(pack, view->cell_id) == ACP_OK, "preparing a landblock");
        best = best_of(best, time_build(world, view, &(acp_frame_data){0}));
        acp_destroy_world(world);
        acp_close(pack);
    }
    report(prepares ? "the same, after acp_prepare_landblock"
                    : "the same, in a new world on a pack just opened",
           best * 1e6, "us", " ");
}

/* ---- The first frame ---- */

typedef struct uploads {
    const acp_pack *pack;
    acp_change *changes;
    uint32_t count;
    bool needs_ground;
    pthread_mutex_t listing; /* held until the changes are known */
    bool is_outdoors;
    atomic_uint next_change, next_layer;
    atomic_uint_fast64_t bytes;
} uploads;

typedef struct uploader {
    uploads *shared;
    acp_decoder *decoder;
    uint8_t *staging;
} uploader;

static void stage_change(const uploader *self, const acp_change *change) {
    const acp_geometry *geometry = &change->geometry;
    if (change->kind == ACP_CHANGE_GEOMETRY) {
        memcpy(self->staging, geometry->vertices, geometry->vertex_count * sizeof *geometry->vertices);
        memcpy(self->staging, geometry->indices, geometry->index_count * sizeof *geometry->indices);
    }
    if (change->kind != ACP_CHANGE_TEXTURE) return;
    acp_read_options options = {.flags = ACP_READ_ALL_LEVELS | change->read_flags};
    acp_texture_layout layout;
    need(acp_get_texture_layout(&change->texture, &options, &layout) == ACP_OK &&
             acp_read_texture(self->shared->pack, self->decoder, change->texture.id, &options, self->staging,
                              LARGEST_CHAIN) == ACP_OK,
         "reading a texture");
    self->shared->bytes += layout.size;
}

static void stage_ground(const uploader *self) {
    uploads *shared = self->shared;
    acp_ground ground;
    need(acp_get_ground(shared->pack, &ground) == ACP_OK, "finding the ground");
    uint32_t colors = ground.colors.layer_count;
    for (uint32_t layer; (layer = shared->next_layer++) < colors + ground.masks.layer_count;)
        need(acp_read_ground_layer(
                 shared->pack, self->decoder, &ground, layer < colors ? ACP_GROUND_COLORS : ACP_GROUND_MASKS,
                 layer < colors ? layer : layer - colors, &(acp_read_options){.flags = ACP_READ_ALL_LEVELS},
                 self->staging, LARGEST_CHAIN) == ACP_OK,
             "reading the ground");
}

/* Outdoors the ground's arrays are sure to be needed, so they do not wait for the first frame. */
static void *stage_all(void *context) {
    const uploader *self = context;
    uploads *shared = self->shared;
    if (shared->is_outdoors) stage_ground(self);
    pthread_mutex_lock(&shared->listing);
    pthread_mutex_unlock(&shared->listing);
    if (shared->needs_ground) stage_ground(self);
    for (uint32_t i; (i = shared->next_change++) < shared->count;) stage_change(self, &shared->changes[i]);
    return NULL;
}

/* `*listed` gets the time at which the first frame had said what it needs. */
static double open_and_draw(const bench *run, const acp_view *view, uploader *pair, double *listed) {
    uploads *shared = pair[0].shared;
    shared->next_change = shared->next_layer = 0;
    shared->bytes = 0;
    double start = seconds_now();
    acp_pack *pack = open_pack(run);
    shared->pack = pack;
    pthread_mutex_lock(&shared->listing);
    pthread_t helper;
    need(pthread_create(&helper, NULL, stage_all, &pair[1]) == 0, "starting a thread");

    acp_world *world = create_world(pack, RADIUS, 0);
    acp_frame_data frame;
    time_build(world, view, &frame);
    shared->needs_ground = frame.outside;
    shared->count = take_changes(world, ACP_ONLY_MISSED, shared->changes);
    need(shared->count <= MOST_CHANGES, "listing what the frame needs");
    *listed = best_of(*listed, seconds_now() - start);
    pthread_mutex_unlock(&shared->listing);

    stage_all(&pair[0]);
    pthread_join(helper, NULL);
    time_build(world, view, &frame);
    need(!frame.missing_count, "completing the first frame");
    double seconds = seconds_now() - start;
    acp_destroy_world(world);
    acp_close(pack);
    return seconds;
}

static void time_first_frame(const bench *run, const acp_view *view, bool cold) {
    uploads shared = {.changes = allocate(MOST_CHANGES, sizeof(acp_change)),
                      .listing = PTHREAD_MUTEX_INITIALIZER,
                      .is_outdoors = is_outdoors(view)};
    uploader pair[2];
    for (int i = 0; i < 2; i++)
        pair[i] = (uploader){&shared, acp_create_decoder(), allocate(LARGEST_CHAIN, 1)};
    double best = 0, listed = 0;
    for (int i = 0; i < TRIES; i++) {
        if (cold) evict(run->pack.text);
        best = best_of(best, open_and_draw(run, view, pair, &listed));
    }
    report(cold ? "from acp_open to a whole frame, cold" : "from acp_open to a whole frame, on 2 threads",
           best * 1e3, "ms", "its needs are known after %.1f ms; %.0f MB of texels besides the ground's",
           listed * 1e3, (double)shared.bytes / 1e6);
    for (int i = 0; i < 2; i++) {
        acp_destroy_decoder(pair[i].decoder);
        free(pair[i].staging);
    }
    free(shared.changes);
}

/* ---- Flying ---- */

/* Each frame counts with its best time over several flights, each in a new world on a newly opened pack. */
static void time_flight(const bench *run, acp_view view, bool prepares) {
    enum { FRAMES = FLIGHT_LANDBLOCKS * FRAMES_IN_A_LANDBLOCK };
    double *best = allocate(FRAMES, sizeof *best), worst = 0, total = 0;
    uint32_t first_x = view.cell_id >> 24, y = view.cell_id >> 16 & 0xFF;
    if (first_x + FLIGHT_LANDBLOCKS > 0xFF) first_x = 0xFF - FLIGHT_LANDBLOCKS;
    view.forward = (acp_vector){1, 0.1f, -0.2f};
    for (int flight = 0; flight < TRIES; flight++) {
        acp_pack *pack = open_pack(run);
        acp_world *world = create_world(pack, RADIUS, 0);
        for (uint32_t i = 0; i < FRAMES; i++) {
            uint32_t x = first_x + i / FRAMES_IN_A_LANDBLOCK, step = i % FRAMES_IN_A_LANDBLOCK;
            view.cell_id = x << 24 | y << 16 | 0xFFFF;
            view.eye.x = (float)step * ACP_LANDBLOCK_METRES / FRAMES_IN_A_LANDBLOCK;
            view.seconds = i / 60.0;
            view.landblock_limit = prepares && i ? 2 : 0;
            acp_frame_data frame;
            double start = seconds_now();
            time_build(world, &view, &frame);
            take_changes(world, 0, NULL);
            best[i] = best_of(best[i], seconds_now() - start);
            /* As another thread would, so it is not timed. */
            if (prepares && step <= 2 * RADIUS)
                need(acp_prepare_landblock(pack, (x + RADIUS + 1) << 24 | ((y + step - RADIUS) & 0xFF)
                                                                              << 16) != ACP_DAMAGED,
                     "preparing a landblock");
        }
        acp_destroy_world(world);
        acp_close(pack);
    }
    for (uint32_t i = 1; i < FRAMES; i++) {
        worst = fmax(worst, best[i]);
        total += best[i];
    }
    report(prepares ? "the same, prepared ahead and 2 landblocks a frame"
                    : "the worst frame of a flight over 30 landblocks",
           worst * 1e6, "us", "the mean is %.0f us", total / (FRAMES - 1) * 1e6);
    free(best);
}

/* A frame in which all come into range at once, less the same frame when none does. */
static void time_landblocks(const acp_pack *pack, acp_view view) {
    acp_world *world = create_world(pack, RADIUS, 0);
    acp_view nowhere = view;
    nowhere.cell_id = 0;
    acp_frame_data frame;
    double arriving = 0, standing = 0;
    for (int i = 0; i < 4 * TRIES; i++) {
        time_build(world, &nowhere, &frame);
        arriving = best_of(arriving, time_build(world, &view, &frame));
        standing = best_of(standing, time_build(world, &view, &frame));
    }
    const int count = (2 * RADIUS + 1) * (2 * RADIUS + 1);
    report("bringing a landblock into range", (arriving - standing) / count * 1e6, "us", "the mean of %d",
           count);
    acp_destroy_world(world);
}

void bench_frames(const bench *run) {
    acp_pack *pack = open_pack(run);
    bench_views views = find_views(run, pack);
    acp_close(pack);
    for (const bench_view *place = views.items; place < views.items + views.count; place++) {
        char title[128];
        snprintf(title, sizeof title, "Frames: %.63s", place->name);
        heading(title);
        acp_view view = view_of(place), still = view;
        still.flags = ACP_VIEW_STILL;
        pack = open_pack(run);
        time_standing(pack, view, RADIUS, "a frame");
        time_standing(pack, still, RADIUS, "the same, with placed objects still");
        time_arriving(pack, &view);
        for (int prepares = 0; prepares < 2; prepares++) time_first_visit(run, &view, prepares);
        if (is_outdoors(&view)) {
            acp_view shadowed = view;
            shadowed.shadow_sphere = (acp_sphere){view.eye, 100};
            time_standing(pack, shadowed, RADIUS, "a frame with shadows within 100 m");
            time_standing(pack, view, 2, "a frame at radius 2");
            time_standing(pack, view, 12, "a frame at radius 12");
            time_landblocks(pack, view);
        }
        acp_close(pack);
        time_first_frame(run, &view, false);
        time_first_frame(run, &view, true);
        warm_pack(run);
        for (int prepares = 0; is_outdoors(&view) && prepares < 2; prepares++)
            time_flight(run, view, prepares);
    }
}
