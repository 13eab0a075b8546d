#include "viewer/renderer.h"

#include "viewer/fail.h"

#include <stdlib.h>

static void upload_tables(renderer *state) {
    uint32_t count;
    const acp_vertex *vertices;
    require(acp_get_vertices(state->pack, &vertices, &count), "the vertex pool");
    state->vertices =
        create_buffer(state->gpu, VK_BUFFER_USAGE_VERTEX_BUFFER_BIT, vertices, count * sizeof *vertices);

    const uint16_t *indices;
    require(acp_get_indices(state->pack, &indices, &count), "the index pool");
    state->indices =
        create_buffer(state->gpu, VK_BUFFER_USAGE_INDEX_BUFFER_BIT, indices, count * sizeof *indices);

    const acp_material *materials;
    require(acp_get_materials(state->pack, &materials, &count), "the material table");
    state->materials =
        create_buffer(state->gpu, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT, materials, count * sizeof *materials);
}

renderer *create_renderer(const device *gpu, const acp_pack *pack, uint32_t sample_count, bool atmospheric) {
    const VkPhysicalDeviceLimits *limits = &gpu->properties.limits;
    if (!(limits->framebufferColorSampleCounts & limits->framebufferDepthSampleCounts & sample_count))
        fail("%s cannot draw with %u samples. Every device can with 1 or 4.", gpu->properties.deviceName,
             sample_count);

    renderer *state = allocate(1, sizeof *state);
    *state = (renderer){.gpu = gpu, .pack = pack, .sample_count = sample_count, .atmospheric = atmospheric};
    require(acp_get_region(pack, &state->region), "the Region");
    upload_tables(state);
    state->slots = create_bindings(gpu);
    create_pipelines(&state->pipelines, &state->slots, sample_count, atmospheric);
    state->textures = create_textures(&state->slots, pack);
    return state;
}

void destroy_renderer(renderer *state) {
    destroy_textures(&state->textures);
    destroy_pipelines(&state->pipelines);
    destroy_bindings(&state->slots);
    destroy_buffer(state->gpu, &state->materials);
    destroy_buffer(state->gpu, &state->indices);
    destroy_buffer(state->gpu, &state->vertices);
    free(state);
}

static uint32_t detail_key(const acp_run *run) {
    uint32_t index = run->constants.detail_texture;
    return index == ACP_NO_INDEX ? 0 : index | ACP_TEXTURE_PRESENT | ACP_TEXTURE_REPEAT;
}

void bind_run(const renderer *state, VkPipeline pipeline, const acp_run *run) {
    vkCmdBindPipeline(state->gpu->commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
    bind_texture(&state->textures, BINDING_BASE_TEXTURE, run->texture_key);
    bind_texture(&state->textures, BINDING_DETAIL_TEXTURE, detail_key(run));
    push_constants(&state->slots, &run->constants, sizeof run->constants);
}

void load_run(renderer *state, const acp_run *run) {
    load_texture(&state->textures, run->texture_key);
    load_texture(&state->textures, detail_key(run));
}
