/* Gathers the draws of one stage of a frame, and hands them to the output: solids by state, with one command
 * for all copies of the same triangles, and blended draws far to near.
 *
 * A plain copy of a group or of an outfit costs one small entry, and its instances are written once, straight
 * to their places.
 */
#ifndef LOADER_FRAMES_BATCHER_H
#define LOADER_FRAMES_BATCHER_H

#include "format/avx2.h"
#include "loader/frames/camera.h"
#include "loader/frames/groups.h"

/* One copy of a shape. */
typedef struct shape_copy {
    const acp_transform *transform; /* must last until the stage's solids are written */
    float east, north;              /* to add to it */
    uint32_t group;
    uint32_t light_key, user_data;
} shape_copy;

/* A draw that is blended, or whose look is changed. */
typedef struct single_draw {
    acp_frame_instance instance;
    run_state state;
    triangles drawn;
    uint32_t shape;
    uint32_t sort_key; /* for a solid one, the command that it joins */
} single_draw;

/* The plain parts of one actor. */
typedef struct outfit_copy {
    acp_transform whole;
    const acp_transform *pose; /* must last until the stage's solids are written */
    uint64_t parts;            /* a bit for each that is drawn */
    uint32_t group, user_data;
} outfit_copy;

typedef struct solid_command {
    run_state state;
    triangles drawn;
    uint32_t count; /* of its instances; once it is written, where the next one goes */
} solid_command;

typedef struct batcher {
    resources *held;
    frame_output *output;
    group_table table;
    uint64_t stage;
    uint32_t missing_count, texture_count;

    /* Each of these has the output's capacity. Single draws that are solid fill theirs from the back. */
    uint32_t *copied_groups;
    shape_copy *copies;
    acp_transform *transforms; /* by copy, for those that have no lasting one */
    single_draw *singles;
    solid_command *commands;
    uint32_t copied_count, copy_count, blended_count, solid_single_count, command_count;

    outfit_copy *outfits;
    uint32_t outfit_capacity, outfit_count;

    uint64_t *words; /* twice the capacity, for sorting */

    uint32_t *command_slots; /* a hash table of the commands, with room for eight times the capacity */
    uint32_t slot_mask;
} batcher;

/* `detail` is the region's, or NULL when detail textures are off. Returns the settings that the frame's
 * groups need. */
batch_settings batcher_begin_frame(batcher *self, uint32_t target, const acp_region *detail);

/* Returns a mark for write_blended. With `casts`, the stage draws a shadow map. */
uint32_t begin_stage(batcher *self, bool casts);

/* Room for the transform of the next copy. */
static inline acp_transform *next_transform(batcher *self) {
    return &self->transforms[self->copy_count];
}

static inline bool look_changes_anything(const acp_part_look *look) {
    return look->opacity < 1 || look->luminosity >= 0 || look->u != 0 || look->v != 0;
}

/* `distance` is the squared distance from the eye to the sort centre. */
void add_singles(batcher *self, const shape_copy *copy, uint32_t first, uint32_t count, float distance);
void add_restyled_copy(batcher *self, const shape_copy *copy, shape_use use, const acp_part_look *look,
                       float distance);

SPECIALIZED void add_copy(batcher *self, shape_copy copy, float distance) {
    if (!copy.group) return;
    group *copied = &self->table.groups[copy.group];
    self->missing_count += copied->lacking_count;
    uint32_t merged_count = self->output->merges ? copied->solid_count : 0;
    uint32_t single_count = copied->solid_count + copied->blended_count - merged_count;
    self->copies[self->copy_count] = copy;
    if (single_count)
        add_singles(self, &self->copies[self->copy_count], copied->first + merged_count, single_count,
                    distance);
    if (!merged_count || !promise_draws(self->output, merged_count)) return;
    self->copy_count++;
    self->copied_groups[self->copied_count] = copy.group;
    self->copied_count += !copied->copy_count++;
}

/* Only in a frame that merges, and below the outfit_capacity. `draw_count` is of the parts that are drawn. */
static inline void add_outfit_copy(batcher *self, const outfit_copy *copy, uint32_t draw_count) {
    if (draw_count && promise_draws(self->output, draw_count)) self->outfits[self->outfit_count++] = *copy;
}

/* Completes a copy of a draw's batch with the places of its geometry and texture. False, and counted as
 * missing, if either is not uploaded. */
bool bind_batch(batcher *self, batch *bound, uint32_t texture);

/* All but its transform. */
static inline void write_look(acp_frame_instance *instance, batch_look look, uint32_t light_key,
                              uint32_t user_data) {
    instance->style = look.style;
    instance->layer = look.layer;
    instance->light_key = light_key;
    instance->user_data = user_data;
    instance->opacity = look.opacity;
    instance->luminosity = look.luminosity;
    instance->sun_share = 1;
    instance->scroll = 0;
}

/* Two fractions as acp_frame_instance.scroll. */
uint32_t pack_scroll(float u, float v);

void write_solids(batcher *self);

/* Around one of the blended draws that wait, which must be a mesh's. */
placed_box box_of_blended(const batcher *self, uint32_t index);

/* Those after it move up, since their order decides ties. */
void drop_blended(batcher *self, uint32_t index);

/* Adds it a second time. */
void repeat_blended(batcher *self, uint32_t index);

/* Writes the blended draws that were added since a mark. */
void write_blended(batcher *self, uint32_t mark);

#endif
