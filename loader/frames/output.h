/* Writes a frame's passes, runs, commands and instances in drawing order. */
#ifndef LOADER_FRAMES_OUTPUT_H
#define LOADER_FRAMES_OUTPUT_H

#include "acpack/frames.h"

#include <stdbool.h>

/* All that a run has in common, as one number. Sorting by it puts the dearest changes farthest apart, and
 * rooms' cut-outs, which blend at their edges, after all that is opaque. The low bits are left for an index.
 */
typedef uint64_t run_state;

enum {
    STATE_INDEX_BITS = 20,
    STATE_BINDING_BITS = 24,
    STATE_BINDING_SHIFT = STATE_INDEX_BITS,
    STATE_REPEAT_SHIFT = STATE_BINDING_SHIFT + STATE_BINDING_BITS,
    STATE_NO_FOG_SHIFT,
    STATE_DETAIL_SHIFT,
    STATE_REFERENCE_SHIFT = STATE_DETAIL_SHIFT + 2,
    STATE_PIPELINE_SHIFT = STATE_REFERENCE_SHIFT + 8,
    STATE_BLENDED_SHIFT = STATE_PIPELINE_SHIFT + 7,
};

enum { NO_BINDING = ACP_MAX_BINDING + 1 };

#define STATE_FIELD(name, value) ((run_state)(value) << STATE_##name##_SHIFT)

typedef enum detail_kind { DETAIL_NONE, DETAIL_SHELL, DETAIL_ROOM, DETAIL_KIND_COUNT } detail_kind;

typedef struct bound_detail {
    const acp_detail *texture; /* NULL when it is off, or not uploaded */
    uint32_t binding, layer;
} bound_detail;

enum { MAX_PASSES = 16 };

typedef struct frame_output {
    acp_frame_pass passes[MAX_PASSES];
    acp_frame_run *runs;
    acp_draw_command *commands;
    acp_frame_instance *instances;
    uint32_t capacity; /* of each of the three */
    uint32_t pass_count, run_count, command_count, instance_count;
    uint32_t promised_count; /* instances written or waiting */
    bool overflowed, merges;
    run_state last_state;
    bound_detail details[DETAIL_KIND_COUNT];
} frame_output;

/* Every draw must be promised before it is written. False if it does not fit. */
static inline bool promise_draws(frame_output *self, uint32_t count) {
    bool fits = count <= self->capacity - self->promised_count;
    if (fits)
        self->promised_count += count;
    else
        self->overflowed = true;
    return fits;
}

/* An acp_draw_command without its instances. */
typedef struct triangles {
    uint32_t index_count, first_index;
    int32_t vertex_offset;
} triangles;

static inline triangles triangles_of(const acp_draw_command *command) {
    return (triangles){command->index_count, command->first_index, command->vertex_offset};
}

static inline bool are_same_triangles(triangles a, triangles b) {
    return a.first_index == b.first_index && a.vertex_offset == b.vertex_offset &&
           a.index_count == b.index_count;
}

void begin_pass(frame_output *self, uint32_t flags, uint32_t stencil_reference);
void end_passes(frame_output *self);

/* Adds a command for the next `count` instances, and returns the first of them. */
uint32_t add_command(frame_output *self, run_state state, const triangles *drawn, uint32_t count);

/* Adds one draw, to the last command if that has the same state and triangles. */
void add_draw(frame_output *self, run_state state, const triangles *drawn,
              const acp_frame_instance *instance);

/* Promises and adds a draw with no indices and no texture. */
void add_bare_draw(frame_output *self, uint32_t pipeline, uint32_t vertex_count,
                   const acp_frame_instance *instance);

#endif
