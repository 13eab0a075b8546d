#include "loader/frames/output.h"

#include "loader/render/batch_state.h"

/* A pass that draws and clears nothing is dropped. */
void end_passes(frame_output *self) {
    if (!self->pass_count) return;
    acp_frame_pass *last = &self->passes[self->pass_count - 1];
    last->run_count = self->run_count - last->first_run;
    if (!last->run_count && !last->flags) self->pass_count--;
}

void begin_pass(frame_output *self, uint32_t flags, uint32_t stencil_reference) {
    end_passes(self);
    self->passes[self->pass_count++] = (acp_frame_pass){flags, stencil_reference, self->run_count, 0};
    self->last_state = UINT64_MAX;
}

static void begin_run(frame_output *self, run_state state) {
    uint32_t binding = state >> STATE_BINDING_SHIFT & NO_BINDING;
    const bound_detail *detail = &self->details[state >> STATE_DETAIL_SHIFT & 3];
    self->runs[self->run_count++] =
        (acp_frame_run){.first_command = self->command_count,
                        .pipeline = state >> STATE_PIPELINE_SHIFT & 0x7F,
                        .binding = binding == NO_BINDING ? ACP_NO_INDEX : binding,
                        .repeat = state >> STATE_REPEAT_SHIFT & 1,
                        .detail_binding = detail->binding,
                        .detail_layer = detail->layer,
                        .blended = (uint32_t)(state >> STATE_BLENDED_SHIFT),
                        .constants = batch_constants(state >> STATE_REFERENCE_SHIFT & 0xFF,
                                                     state >> STATE_NO_FOG_SHIFT & 1, detail->texture)};
    self->last_state = self->merges ? state : UINT64_MAX;
}

uint32_t add_command(frame_output *self, run_state state, const triangles *drawn, uint32_t count) {
    if (state != self->last_state) begin_run(self, state);
    self->runs[self->run_count - 1].command_count++;
    uint32_t first = self->instance_count;
    self->commands[self->command_count++] =
        (acp_draw_command){drawn->index_count, count, drawn->first_index, drawn->vertex_offset, first};
    self->instance_count += count;
    return first;
}

void add_draw(frame_output *self, run_state state, const triangles *drawn,
              const acp_frame_instance *instance) {
    self->instances[self->instance_count] = *instance;
    acp_draw_command *last = state == self->last_state ? &self->commands[self->command_count - 1] : NULL;
    if (last && are_same_triangles(triangles_of(last), *drawn)) {
        last->instance_count++;
        self->instance_count++;
    } else {
        add_command(self, state, drawn, 1);
    }
}

void add_bare_draw(frame_output *self, uint32_t pipeline, uint32_t vertex_count,
                   const acp_frame_instance *instance) {
    if (!promise_draws(self, 1)) return;
    run_state state = STATE_FIELD(PIPELINE, pipeline) | STATE_FIELD(BINDING, NO_BINDING);
    /* Without indices, the fourth word of a command is its first instance. */
    uint32_t first = state == self->last_state ? self->commands[self->command_count - 1].first_instance
                                               : self->instance_count;
    add_draw(self, state, &(triangles){vertex_count, .vertex_offset = (int32_t)first}, instance);
}
