/* The render loop: from an acp_frame_data to Vulkan commands. It knows nothing of the game. */
#include "viewer/render/renderer.h"

#include <string.h>

enum { SHADOW_MAP_SIDE = 4096 };

static void fill(const device *gpu, gpu_buffer *buffer, VkBufferUsageFlags usage, const void *items,
                 size_t size) {
    reserve_buffer(gpu, buffer, usage, size);
    if (size > 0) memcpy(buffer->bytes, items, size);
}

static void bind_frame(renderer *state, const acp_frame_data *frame) {
    const device *gpu = state->gpu;
    fill(gpu, &state->uniforms, VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT, &frame->uniforms, sizeof frame->uniforms);
    fill(gpu, &state->lights, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT, frame->lights,
         frame->light_count * sizeof *frame->lights);
    fill(gpu, &state->commands, VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT, frame->commands,
         frame->command_count * sizeof *frame->commands);
    fill(gpu, &state->instances, VK_BUFFER_USAGE_VERTEX_BUFFER_BIT, frame->instances,
         frame->instance_count * sizeof *frame->instances);

    vkCmdBindVertexBuffers(gpu->commands, 0, 2, (VkBuffer[]){state->instances.handle, state->vertices.handle},
                           (VkDeviceSize[]){0, 0});
    vkCmdBindIndexBuffer(gpu->commands, state->indices.handle, 0, VK_INDEX_TYPE_UINT16);
    bind_buffer(&state->slots, BINDING_UNIFORMS, &state->uniforms);
    bind_buffer(&state->slots, BINDING_LIGHTS, &state->lights);
    bind_buffer(&state->slots, BINDING_GROUND_PATCHES, &state->stream.patches);
    if (!state->textures.ground_colors.handle) return;
    bind_image(&state->slots, BINDING_GROUND_COLORS, &state->textures.ground_colors, state->textures.repeat);
    bind_image(&state->slots, BINDING_GROUND_MASKS, &state->textures.ground_masks, state->textures.clamp);
}

static void record_runs(renderer *state, const acp_frame_run *runs, uint32_t count) {
    VkCommandBuffer commands = state->gpu->commands;
    for (uint32_t i = 0; i < count; i++) {
        const acp_frame_run *run = &runs[i];
        gpu_pipeline chosen = pipeline_at(&state->pipelines, run->pipeline);
        if (i == 0 || run->pipeline != run[-1].pipeline)
            vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, chosen.handle);
        if (i == 0 || run->detail_binding != run[-1].detail_binding)
            bind_texture(&state->textures, &state->slots, BINDING_DETAIL_TEXTURE, run->detail_binding, true);
        bind_texture(&state->textures, &state->slots, BINDING_BASE_TEXTURE, run->binding, run->repeat);
        push_constants(&state->slots, &run->constants, sizeof run->constants);

        PFN_vkCmdDrawIndirect draw =
            chosen.program == ACP_PROGRAM_MESH ? vkCmdDrawIndexedIndirect : vkCmdDrawIndirect;
        draw(commands, state->commands.handle, run->first_command * sizeof(acp_draw_command),
             run->command_count, sizeof(acp_draw_command));
    }
}

/* `pass` is NULL for a frame without shadows, whose shaders still want a map to be bound. */
static void record_shadow_map(renderer *state, const acp_frame_data *frame, const acp_frame_pass *pass) {
    gpu_image *map = &state->shadow_map;
    uint32_t side = pass ? SHADOW_MAP_SIDE : 1;
    if (map->shape.width < side) {
        destroy_image(&state->pool, map);
        *map = create_image(&state->pool,
                            VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT,
                            (image_shape){SHADOW_FORMAT, side, side, .level_count = 1, .sample_count = 1});
    }
    if (pass) {
        begin_single_image(state->gpu, NULL, map);
        record_runs(state, frame->runs + pass->first_run, pass->run_count);
        vkCmdEndRendering(state->gpu->commands);
    }
    change_layout(state->gpu, map, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
    bind_image(&state->slots, BINDING_SHADOW_MAP, map, state->shadow_sampler);
}

static void clear_depth(const renderer *state) {
    const image_shape *size = &state->images.depth.shape;
    VkClearAttachment depth = {VK_IMAGE_ASPECT_DEPTH_BIT, .clearValue.depthStencil.depth = 1};
    VkClearRect all = {.rect.extent = {size->width, size->height}, .layerCount = 1};
    vkCmdClearAttachments(state->gpu->commands, 1, &depth, 1, &all);
}

void record_frame(renderer *state, const acp_frame_data *frame) {
    const acp_frame_pass *pass = frame->passes, *end = pass + frame->pass_count;
    bind_frame(state, frame);
    record_shadow_map(state, frame, pass < end && (pass->flags & ACP_PASS_SHADOW_MAP) ? pass++ : NULL);

    acp_rgb clear = frame->clear_color;
    begin_target(&state->images, (VkClearColorValue){{clear.r, clear.g, clear.b, 1}});
    for (bool has_drawn = false; pass<end; has_drawn |= pass->run_count> 0, pass++) {
        if (has_drawn && (pass->flags & ACP_PASS_CLEAR_DEPTH)) clear_depth(state);
        vkCmdSetStencilReference(state->gpu->commands, VK_STENCIL_FACE_FRONT_AND_BACK,
                                 pass->stencil_reference);
        record_runs(state, frame->runs + pass->first_run, pass->run_count);
    }
    vkCmdEndRendering(state->gpu->commands);
}
