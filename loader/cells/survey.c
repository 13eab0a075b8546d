/* What no cell can say alone: whose objects may reach it, and which lights its visible set holds. */
#include "format/ids.h"
#include "loader/assets/models.h"
#include "loader/cells/contents.h"

bool find_outline(interiors *self, uint32_t id, model_outline *outline) {
    if (type_of(id) == TYPE_SETUP) {
        acp_setup setup;
        if (!cache_check(self, acp_find_setup(self->pack, id, &setup))) return false;
        *outline = (model_outline){setup.bounds, setup.lights, setup.light_count, solids_of(&setup)};
        return true;
    }
    /* Not find_mesh, which would check all of its vertices. */
    const void *mesh = NULL;
    uint32_t index;
    if (!cache_check(self, pack_find(self->pack, ACP_KIND_MESH, id, &mesh, &index)) || !mesh) return false;
    *outline = (model_outline){.bounds = ((const pack_mesh *)mesh)->shape.bounds};
    return true;
}

/* A landblock is furnished from few models, so the last of each slot is remembered. */
enum { REMEMBERED_MODELS = 256 };

typedef struct survey {
    interiors *self;
    uint32_t light_count;
    uint32_t ids[REMEMBERED_MODELS];
    model_outline *outlines;
} survey;

/* NULL for a model that the pack lacks. */
static const model_outline *outline_of(survey *state, uint32_t id) {
    uint32_t slot = id * 0x9E3779B1u >> 24;
    model_outline *outline = &state->outlines[slot];
    if (state->ids[slot] == id) return id ? outline : NULL;
    if (!find_outline(state->self, id, outline)) return NULL;
    state->ids[slot] = id;
    return outline;
}

static float channel_of(uint32_t color, int shift) {
    return (float)(color >> shift & 0xFF) / 255;
}

static void add_light(survey *state, const acp_light *stored, const acp_transform *object) {
    acp_point_light *light = isnan(stored->intensity) ? NULL : CACHE_TAKE(state->self, acp_point_light, 1);
    if (!light) return;
    acp_rgb color = {channel_of(stored->color, 16), channel_of(stored->color, 8),
                     channel_of(stored->color, 0)};
    *light = (acp_point_light){transform_point(object, stored->frame.origin), stored->falloff, color,
                               stored->intensity};
    state->light_count++;
}

static acp_bounds survey_cell(survey *state, const pack_landblock *landblock, uint32_t index) {
    const acp_pack *pack = state->self->pack;
    acp_bounds box = no_box();
    const pack_cell *cell = pack_cell_at(pack, landblock, index);
    const acp_placed *placed = cell ? pack_cell_bytes(pack, landblock, cell->tail_offset,
                                                      (uint64_t)cell->placed_count * sizeof *placed)
                                    : NULL;
    if (!placed) cache_check(state->self, ACP_DAMAGED);
    for (uint32_t i = 0; placed && i < cell->placed_count; i++) {
        const model_outline *outline = outline_of(state, placed[i].model_id);
        if (!outline) continue;
        acp_transform transform = transform_from_frame(&placed[i].frame);
        widen_box(&box, box_around(&outline->bounds, &transform));
        for (uint32_t j = 0; j < outline->light_count; j++) add_light(state, &outline->lights[j], &transform);
    }
    return box;
}

bool survey_landblock(interiors *self, cached_landblock *landblock) {
    uint32_t count = landblock->view.cell_count;
    if (landblock->lights) return self->result == ACP_OK;
    landblock->furniture = (box_index){CACHE_TAKE(self, acp_bounds, box_index_length(count)), count};
    landblock->first_lights = CACHE_TAKE(self, uint32_t, count + 1);
    landblock->lights = CACHE_TAKE(self, acp_point_light, 0);
    if (!landblock->lights) return false;

    model_outline outlines[REMEMBERED_MODELS];
    survey state = {self, .outlines = outlines};
    for (uint32_t i = 0; i < count && self->result == ACP_OK; i++) {
        landblock->first_lights[i] = state.light_count;
        box_index_set(&landblock->furniture, i, survey_cell(&state, landblock->record, i));
    }
    landblock->first_lights[count] = state.light_count;
    return self->result == ACP_OK;
}
