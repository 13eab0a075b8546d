#include "viewer/render/renderer.h"

#include "viewer/fail.h"

#include <stdlib.h>

static void upload_pools(renderer *state) {
    uint32_t count;
    const acp_vertex *vertices;
    require(acp_get_vertices(state->pack, &vertices, &count), "the vertex pool");
    state->vertices =
        upload_buffer(state->gpu, VK_BUFFER_USAGE_VERTEX_BUFFER_BIT, vertices, count * sizeof *vertices);

    const uint16_t *indices;
    require(acp_get_indices(state->pack, &indices, &count), "the index pool");
    state->indices =
        upload_buffer(state->gpu, VK_BUFFER_USAGE_INDEX_BUFFER_BIT, indices, count * sizeof *indices);
}

static void create_world(renderer *state, uint32_t radius) {
    acp_world_options options = {sizeof options, ACP_WORLD_WHOLE_POOLS, .radius = radius};
    acp_world_sizes sizes;
    acp_error error;
    require(acp_get_world_sizes(state->pack, &options, &sizes), "the world");
    state->world = acp_create_world(state->pack, &options, &error);
    if (!state->world) fail_with(&error);
    state->textures = create_textures(&state->pool, state->pack, state->world);
    state->stream = create_streaming(&state->textures, sizes.ground_patch_count);
}

renderer *create_renderer(const device *gpu, const acp_pack *pack, uint32_t sample_count, uint32_t radius) {
    const VkPhysicalDeviceLimits *limits = &gpu->properties.limits;
    if (!(limits->framebufferColorSampleCounts & limits->framebufferDepthSampleCounts &
          limits->framebufferStencilSampleCounts & sample_count))
        fail("%s cannot draw with %u samples. Every device can with 1 or 4.", gpu->properties.deviceName,
             sample_count);

    renderer *state = allocate(1, sizeof *state);
    *state = (renderer){.gpu = gpu,
                        .pack = pack,
                        .pool.gpu = gpu,
                        .slots = create_bindings(gpu),
                        .images = {&state->pool, .sample_count = sample_count},
                        .shadow_sampler = create_sampler(gpu, VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_BORDER)};
    state->pipelines = create_pipelines(&state->slots, sample_count);
    upload_pools(state);
    create_world(state, radius);
    return state;
}

void destroy_renderer(renderer *state) {
    wait_for_commands(state->gpu);
    const gpu_buffer *buffers[] = {&state->vertices, &state->indices,   &state->uniforms,
                                   &state->commands, &state->instances, &state->lights};
    for (size_t i = 0; i < COUNT_OF(buffers); i++) destroy_buffer(state->gpu, buffers[i]);
    vkDestroySampler(state->gpu->handle, state->shadow_sampler, NULL);
    destroy_image(&state->pool, &state->shadow_map);
    destroy_target(&state->images);
    destroy_streaming(&state->stream);
    destroy_textures(&state->textures);
    destroy_pipelines(&state->pipelines);
    destroy_bindings(&state->slots);
    acp_destroy_world(state->world);
    free(state);
}

acp_frame_data build_frame(renderer *state, acp_view view, const acp_actor *actors, uint32_t actor_count) {
    const image_shape *size = &state->images.picture.shape;
    view.struct_size = sizeof view;
    view.aspect = (float)size->width / (float)size->height;
    view.target = (view.shadow_sphere.radius > 0 ? ACP_TARGET_ATMOSPHERIC : 0) |
                  (state->images.sample_count > 1 ? ACP_TARGET_ALPHA_TO_COVERAGE : ACP_TARGET_ONE_SAMPLE);
    acp_frame_data frame;
    acp_error error;
    if (acp_build_frame(state->world, &view, actors, actor_count, &frame, &error) != ACP_OK)
        fail_with(&error);
    return frame;
}

acp_frame_data build_whole_frame(renderer *state, acp_view view, const acp_actor *actors,
                                 uint32_t actor_count) {
    wait_for_commands(state->gpu);
    build_frame(state, view, actors, actor_count);
    while (gather_batch(&state->stream, ACP_ONLY_MISSED)) {
        decode_batch(&state->stream);
        begin_commands(state->gpu);
        upload_batch(&state->stream);
        run_commands(state->gpu);
    }
    if (state->stream.has_ground) load_ground_textures(&state->textures);
    return build_frame(state, view, actors, actor_count);
}
