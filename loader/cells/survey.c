/* What no cell can say alone: whose objects may reach it, and which lights its visible set holds. A dungeon
 * has thousands of cells, and few are near the eye. So one quick pass gives each group of cells a loose box,
 * and a group's cells are looked into when they are needed. */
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
    const pack_mesh *mesh;
    if (!cache_check(self, find_mesh_record(self->pack, id, &mesh))) return false;
    *outline = (model_outline){.bounds = mesh->shape.bounds};
    return true;
}

/* NULL, with no count, if they are damaged. */
static const acp_placed *placed_in(interiors *self, const cached_landblock *landblock, uint32_t index,
                                   uint32_t *count) {
    const pack_cell *cell = pack_cell_at(self->pack, landblock->record, index);
    const acp_placed *placed = cell ? placed_in_cell(self->pack, landblock->record, cell) : NULL;
    *count = cache_check(self, placed ? ACP_OK : ACP_DAMAGED) && cell ? cell->placed_count : 0;
    return placed;
}

/* ---- Groups ---- */

/* A landblock is furnished from few models, so the last of each slot is remembered. */
enum { REMEMBERED_MODELS = 256 };

typedef struct model_reach {
    uint32_t id;
    float reach; /* of its box, from its origin */
} model_reach;

static float reach_of(interiors *self, model_reach *remembered, uint32_t id) {
    model_reach *slot = &remembered[id * 0x9E3779B1u >> 24];
    if (slot->id == id) return slot->reach;
    model_outline outline;
    *slot = (model_reach){id, 0};
    if (!find_outline(self, id, &outline)) return 0;
    float reach =
        vector_size_of(plus(absolute(box_center(&outline.bounds)), absolute(box_reach(&outline.bounds))));
    return slot->reach = isnan(reach) ? INFINITY : reach;
}

static acp_bounds loose_box(const acp_frame *frame, float reach) {
    /* A quaternion of squared length s turns, scales by s, and adds 1 - s times what it was given. */
    acp_vector axis = {frame->rotation.x, frame->rotation.y, frame->rotation.z};
    float squared = vector_dot(axis, axis) + frame->rotation.w * frame->rotation.w;
    const float rounding = 1.01f;
    reach *= rounding * (squared + fabsf(1 - squared));
    return (acp_bounds){minus(frame->origin, (acp_vector){reach, reach, reach}),
                        plus(frame->origin, (acp_vector){reach, reach, reach})};
}

static bool survey_groups(interiors *self, cached_landblock *landblock) {
    if (landblock->groups) return self->result == ACP_OK;
    uint32_t cell_count = landblock->view.cell_count;
    landblock->groups = CACHE_TAKE(self, cell_group, (cell_count + CELLS_IN_A_GROUP - 1) / CELLS_IN_A_GROUP);
    model_reach remembered[REMEMBERED_MODELS] = {0};
    for (uint32_t i = 0; landblock->groups && i < cell_count && self->result == ACP_OK; i++) {
        cell_group *group = &landblock->groups[i / CELLS_IN_A_GROUP];
        if (i % CELLS_IN_A_GROUP == 0) *group = (cell_group){no_box(), NULL};
        uint32_t count;
        const acp_placed *placed = placed_in(self, landblock, i, &count);
        for (uint32_t k = 0; k < count; k++)
            widen_box(&group->box,
                      loose_box(&placed[k].frame, reach_of(self, remembered, placed[k].model_id)));
    }
    return self->result == ACP_OK;
}

/* ---- Cells ---- */

static float channel_of(uint32_t color, int shift) {
    return (float)(color >> shift & 0xFF) / 255;
}

static void add_light(interiors *self, furnishing *cell, const acp_light *stored,
                      const acp_transform *object) {
    acp_point_light *light = isnan(stored->intensity) ? NULL : CACHE_TAKE(self, acp_point_light, 1);
    if (!light) return;
    acp_rgb color = {channel_of(stored->color, 16), channel_of(stored->color, 8),
                     channel_of(stored->color, 0)};
    *light = (acp_point_light){transform_point(object, stored->frame.origin), stored->falloff, color,
                               stored->intensity};
    cell->light_count++;
}

static furnishing survey_cell(interiors *self, const cached_landblock *landblock, uint32_t index) {
    furnishing cell = {no_box(), .lights = CACHE_TAKE(self, acp_point_light, 0)};
    uint32_t count;
    const acp_placed *placed = placed_in(self, landblock, index, &count);
    for (uint32_t i = 0; i < count && self->result == ACP_OK; i++) {
        model_outline outline;
        if (!find_outline(self, placed[i].model_id, &outline)) continue;
        acp_transform transform = transform_from_frame(&placed[i].frame);
        widen_box(&cell.box, box_around(&outline.bounds, &transform));
        for (uint32_t j = 0; j < outline.light_count; j++)
            add_light(self, &cell, &outline.lights[j], &transform);
    }
    return cell;
}

const furnishing *furnishing_of(interiors *self, cached_landblock *landblock, uint32_t index) {
    if (!survey_groups(self, landblock)) return NULL;
    cell_group *group = &landblock->groups[index / CELLS_IN_A_GROUP];
    if (!group->cells) {
        uint32_t first = index - index % CELLS_IN_A_GROUP;
        group->cells = CACHE_TAKE(self, furnishing, CELLS_IN_A_GROUP);
        for (uint32_t i = 0; group->cells && i < CELLS_IN_A_GROUP && first + i < landblock->view.cell_count;
             i++)
            group->cells[i] = survey_cell(self, landblock, first + i);
    }
    return self->result == ACP_OK ? &group->cells[index % CELLS_IN_A_GROUP] : NULL;
}

uint32_t find_furnished(interiors *self, cached_landblock *landblock, uint32_t index, const acp_bounds *box) {
    if (!survey_groups(self, landblock)) return ACP_NO_INDEX;
    while (index < landblock->view.cell_count) {
        if (index % CELLS_IN_A_GROUP == 0 &&
            !boxes_overlap(&landblock->groups[index / CELLS_IN_A_GROUP].box, box)) {
            index += CELLS_IN_A_GROUP;
            continue;
        }
        const furnishing *cell = furnishing_of(self, landblock, index);
        if (!cell) return ACP_NO_INDEX;
        if (boxes_overlap(&cell->box, box)) break;
        index++;
    }
    return index;
}
