#include "viewer/window/streamer.h"

#include "viewer/fail.h"
#include "viewer/map.h"
#include "viewer/window/worker.h"

#include <stdlib.h>

/* How many landblocks beyond the range are read, and how many that are read already a frame may take in. */
enum { LOOK_AHEAD = 2, LANDBLOCKS_A_FRAME = 8 };

struct streamer {
    renderer *state;
    int radius;
    worker *decoder, *reader;
    uint32_t center,
        last_center; /* landblocks: the one that is being read round, and the one before; 0 for none */
};

static void decode(void *stream) {
    decode_batch(stream);
}

static bool is_within(uint32_t center, int x, int y, int reach) {
    return center && abs(x - (int)(center >> 24)) <= reach && abs(y - (int)(center >> 16 & 0xFF)) <= reach;
}

/* Any failure is left for the frame that needs the landblock to report. */
static void read_landblock(const streamer *self, int x, int y) {
    if (x < 0 || x > 0xFF || y < 0 || y > 0xFF) return;
    uint32_t id = landblock_of((uint32_t)x << 24 | (uint32_t)y << 16);
    int objects = self->radius + LOOK_AHEAD, ground = 2 * self->radius + LOOK_AHEAD;
    if (is_within(self->center, x, y, objects) && !is_within(self->last_center, x, y, objects))
        acp_prepare_landblock(self->state->pack, id);
    else if (!is_within(self->last_center, x, y, ground))
        acp_find_landblock(self->state->pack, id, &(acp_landblock){0});
}

/* Ring by ring, from the middle outwards. */
static void read_ahead(void *context) {
    const streamer *self = context;
    int middle_x = (int)(self->center >> 24), middle_y = (int)(self->center >> 16 & 0xFF);
    for (int ring = 0; ring <= 2 * self->radius + LOOK_AHEAD; ring++)
        for (int x = -ring; x <= ring; x++)
            for (int y = -ring; y <= ring; y += abs(x) == ring ? 1 : 2 * ring)
                read_landblock(self, middle_x + x, middle_y + y);
}

streamer *create_streamer(renderer *state, uint32_t radius) {
    prepare_pipelines(&state->pipelines);
    load_ground_textures(&state->textures);
    streamer *self = allocate(1, sizeof *self);
    *self = (streamer){state, (int)radius, .decoder = create_worker(decode, &state->stream),
                       .reader = create_worker(read_ahead, self)};
    return self;
}

void destroy_streamer(streamer *self) {
    destroy_worker(self->reader);
    destroy_worker(self->decoder);
    free(self);
}

/* A batch's copies read the staging buffer during one frame, so the next batch is gathered in the frame
 * after. */
static void step_textures(const streamer *self) {
    streaming *stream = &self->state->stream;
    if (!is_idle(self->decoder)) return;
    if (stream->batch_count > 0)
        upload_batch(stream);
    else if (gather_batch(stream, 0) && stream->batch_count > 0)
        start_job(self->decoder);
}

void step_streamer(streamer *self, acp_view *view) {
    step_textures(self);
    if (view->cell_id != 0 && landblock_of(view->cell_id) != self->center && is_idle(self->reader)) {
        self->last_center = self->center;
        self->center = landblock_of(view->cell_id);
        start_job(self->reader);
    }
    view->landblock_limit = is_idle(self->reader) ? LANDBLOCKS_A_FRAME : 1;
}
