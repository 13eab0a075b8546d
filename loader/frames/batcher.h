/* Gathers the draws of one stage of a frame, and hands them to the output: solids by state, with one command
 * for all copies of a batch, and blended draws far to near.
 *
 * A shape's batches are worked out when a stage first meets it. After that a plain copy of it costs one small
 * entry, and its instances are written once, straight to their places. */
#ifndef LOADER_FRAMES_BATCHER_H
#define LOADER_FRAMES_BATCHER_H

#include "format/avx2.h"
#include "loader/frames/output.h"
#include "loader/frames/resources.h"
#include "loader/render/batch_state.h"

/* An acp_frame_instance after its transform. */
typedef struct surface {
    uint32_t style, layer, light_key, user_data;
    float opacity, luminosity, sun_share;
    uint32_t scroll;
} surface;

typedef struct batch {
    surface look;
    uint32_t count; /* of its solid draws; in the end, where the next one goes */
    uint32_t texture_id;
    run_state state;
    uint64_t key;     /* for a variant, what sets it apart from its base */
    uint32_t variant; /* its newest variant, or 0 */
    uint32_t sibling; /* the next older variant of the same base, or 0 */
    acp_draw_command command;
    bool is_missing; /* its texture is not uploaded */
    uint32_t shape;
    const acp_draw *draw;
} batch;

typedef enum shape_use { USE_OBJECT, USE_SHELL, USE_ROOM } shape_use;

/* A shape's batches: the solid ones, then the blended, then those that wait for their textures. */
typedef struct batch_group {
    uint32_t first, solid_count, blended_count;
    uint32_t count;         /* 0 if the geometry is not uploaded */
    uint32_t missing_count; /* of the draws of a plain copy */
    uint32_t copy_count;
    shape_use use;
} batch_group;

/* One copy of a shape. */
typedef struct shape_copy {
    const acp_transform *transform; /* must last until the stage's solids are written */
    float east, north;              /* to add to it */
    uint32_t group;                 /* ACP_NO_INDEX once its solids are among the swapped draws */
    uint32_t light_key, user_data;
} shape_copy;

/* A draw that is blended, or that differs from others of its batch. */
typedef struct single_draw {
    acp_frame_instance instance;
    run_state state;
    uint32_t batch;
    uint32_t sort_key;
} single_draw;

/* How a copy differs from its shape as baked. */
typedef struct restyling {
    acp_part_look look;
    const acp_texture_swap *swaps;
    uint32_t swap_count, part;
} restyling;

/* A solid draw of a copy whose textures are swapped. */
typedef struct swapped_draw {
    uint32_t batch, layer, copy;
} swapped_draw;

typedef struct batcher {
    resources *held;
    frame_output *output;
    uint32_t target;
    bool any_wrap, any_reference, casts;
    uint32_t stage;
    uint32_t missing_count, texture_count;
    bool has_bad_handle;

    batch *batches;
    uint32_t batch_capacity;
    /* Each of these has the output's capacity. Single draws that are solid fill theirs from the back. */
    batch_group *groups;
    shape_copy *copies;
    acp_transform *transforms; /* by copy, for those that have no lasting one */
    single_draw *singles;
    swapped_draw *swapped;
    uint64_t *words; /* twice the batch capacity, for sorting */
    uint32_t batch_count, group_count, copy_count, blended_count, solid_single_count, swapped_count;
    uint32_t first_open_batch;

    uint32_t *geometries; /* a hash table of batches, with room for four times as many */
    uint32_t geometry_mask;
} batcher;

/* `detail` is the region's, or NULL when detail textures are off. */
void batcher_begin_frame(batcher *self, uint32_t target, const acp_region *detail);

/* Returns a mark for write_blended. With `casts`, the stage draws a shadow map. */
uint32_t begin_stage(batcher *self, bool casts);

uint32_t make_group(batcher *self, uint32_t number, shape_use use);

/* ACP_NO_INDEX if the frame is full. */
static inline uint32_t group_of(batcher *self, uint32_t number, shape_use use) {
    const shape_model *drawn = &self->held->shapes[number];
    if (drawn->groups[use == USE_SHELL].stage == self->stage) return drawn->groups[use == USE_SHELL].index;
    return make_group(self, number, use);
}

/* GCC takes a function that only prefetches to do nothing, and drops its calls unless it is inlined first. */
#define PREFETCHER SPECIALIZED void

/* Starts to fetch what group_of will read beyond the shape itself. */
PREFETCHER prefetch_group(const batcher *self, uint32_t number) {
    const shape_model *drawn = &self->held->shapes[number];
    bool is_made = drawn->groups[0].stage == self->stage;
    __builtin_prefetch(is_made ? (const void *)&self->groups[drawn->groups[0].index] : drawn->draws);
    __builtin_prefetch(is_made ? (const void *)drawn : &self->held->all[number]);
}

/* The step after that: what the group's first batch is, or will be made from. */
PREFETCHER prefetch_batch(const batcher *self, uint32_t number) {
    const shape_model *drawn = &self->held->shapes[number];
    if (drawn->groups[0].stage == self->stage)
        __builtin_prefetch(&self->batches[self->groups[drawn->groups[0].index].first].texture_id);
    else if (drawn->draw_count)
        __builtin_prefetch(&self->held->materials[drawn->draws->material_index].texture_id);
}

/* Room for the transform of the next copy. */
static inline acp_transform *next_transform(batcher *self) {
    return &self->transforms[self->copy_count];
}

static inline bool look_changes_anything(const acp_part_look *look) {
    return look->opacity < 1 || look->luminosity >= 0 || look->u != 0 || look->v != 0;
}

/* `distance` is the squared distance from the eye to the sort centre. */
void add_singles(batcher *self, const shape_copy *copy, uint32_t first, uint32_t count, float distance);
void add_restyled_copy(batcher *self, const shape_copy *copy, const restyling *changes, float distance);

SPECIALIZED void add_copy(batcher *self, shape_copy copy, float distance) {
    if (copy.group == ACP_NO_INDEX) return;
    batch_group *group = &self->groups[copy.group];
    self->missing_count += group->missing_count;
    if (!promise_draws(self->output, group->solid_count + group->blended_count)) return;
    uint32_t grouped_count = self->output->merges ? group->solid_count : 0;
    uint32_t single_count = group->solid_count + group->blended_count - grouped_count;
    self->copies[self->copy_count] = copy;
    if (single_count)
        add_singles(self, &self->copies[self->copy_count], group->first + grouped_count, single_count,
                    distance);
    self->copy_count += grouped_count > 0;
    group->copy_count += grouped_count > 0;
}

static inline void write_instance(acp_frame_instance *instance, const shape_copy *copy, const surface *look) {
    const transform_row east = {0, 0, 0, copy->east}, north = {0, 0, 0, copy->north};
    /* Row by row, or the compiler takes them through the stack. */
    transform_row x, y;
    memcpy(&x, copy->transform->rows[0], sizeof x);
    memcpy(&y, copy->transform->rows[1], sizeof y);
    x += east;
    y += north;
    memcpy(instance->transform.rows[0], &x, sizeof x);
    memcpy(instance->transform.rows[1], &y, sizeof y);
    memcpy(instance->transform.rows[2], copy->transform->rows[2], sizeof x);
    memcpy(&instance->style, look, sizeof *look);
    instance->light_key = copy->light_key;
    instance->user_data = copy->user_data;
}

/* Two fractions as acp_frame_instance.scroll. */
uint32_t pack_scroll(float u, float v);

void write_solids(batcher *self);

/* Around one of the blended draws that wait, which must be a mesh's. */
acp_sphere sphere_of_blended(const batcher *self, uint32_t index);

/* Adds it a second time. */
void repeat_blended(batcher *self, uint32_t index);

/* Writes the blended draws that were added since a mark. */
void write_blended(batcher *self, uint32_t mark);

#endif
