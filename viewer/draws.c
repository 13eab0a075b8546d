#include "viewer/draws.h"

#include "viewer/fail.h"

#include <stdlib.h>

static draws create_draws(const device *gpu, uint32_t capacity) {
    draws built = {.commands = create_buffer(gpu, VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT, NULL,
                                             capacity * sizeof(acp_draw_command)),
                   .data = create_buffer(gpu, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT, NULL,
                                         capacity * sizeof(acp_draw_data))};
    built.list = (acp_draw_list){.commands = built.commands.bytes,
                                 .data = built.data.bytes,
                                 .runs = allocate(capacity, sizeof(acp_run)),
                                 .scratch = allocate(capacity, sizeof(acp_deferred_draw)),
                                 .capacity = capacity};
    return built;
}

draws build_draws(renderer *state, const acp_instance *instances, uint32_t count,
                  const acp_draw_options *options) {
    /* A list with no room reports how much it needs. A game keeps one list, and grows it when told to. */
    acp_draw_list measure = {0};
    acp_result result = acp_build_draw_list(state->pack, instances, count, options, &measure);
    if (result != ACP_TOO_SMALL) require(result, "the draw list");

    draws built = create_draws(state->gpu, measure.draw_count);
    require(acp_build_draw_list(state->pack, instances, count, options, &built.list), "the draw list");
    for (uint32_t i = 0; i < built.list.run_count; i++) load_run(state, &built.list.runs[i]);
    return built;
}

void destroy_draws(const renderer *state, const draws *built) {
    free(built->list.scratch);
    free(built->list.runs);
    destroy_buffer(state->gpu, &built->data);
    destroy_buffer(state->gpu, &built->commands);
}

static void bind_draws(const renderer *state, const draws *built) {
    bind_geometry(state->gpu, &state->vertices, &state->indices);
    bind_buffer(&state->slots, BINDING_MATERIALS, &state->materials);
    bind_buffer(&state->slots, BINDING_DRAW_DATA, &built->data);
}

static void record_run(const renderer *state, const draws *built, const acp_run *run, VkPipeline pipeline) {
    bind_run(state, pipeline, run);
    vkCmdDrawIndexedIndirect(state->gpu->commands, built->commands.handle,
                             run->first_command * sizeof(acp_draw_command), run->command_count,
                             sizeof(acp_draw_command));
}

void record_draws(const renderer *state, const draws *built) {
    bind_draws(state, built);
    for (uint32_t i = 0; i < built->list.run_count; i++) {
        const acp_run *run = &built->list.runs[i];
        record_run(state, built, run, table_pipeline(&state->pipelines, run->pipeline));
    }
}

void record_shadow_casters(const renderer *state, const draws *built) {
    bind_draws(state, built);
    for (uint32_t i = 0; i < built->list.run_count; i++) {
        const acp_run *run = &built->list.runs[i];
        if (acp_get_pipeline(run->pipeline)->depth_write)
            record_run(state, built, run, state->pipelines.mesh_caster);
    }
}
