#include "viewer/terrain.h"

#include "viewer/fail.h"

static uint32_t terrain_color(const acp_region *region, uint16_t word) {
    uint32_t type = word >> 2 & 31, grey = 0xFF808080;
    return type < region->terrain_color_count ? region->terrain_colors[type] : grey;
}

terrain build_terrain(const renderer *state, const acp_landblock *landblock) {
    if (!landblock->terrain) return (terrain){0};
    acp_terrain_mesh mesh;
    require(acp_terrain_triangles(&state->region, landblock, &mesh), "the terrain");
    uint32_t colors[ACP_TERRAIN_VERTICES];
    for (int i = 0; i < ACP_TERRAIN_VERTICES; i++)
        colors[i] = terrain_color(&state->region, landblock->terrain->words[i]);
    return (terrain){
        .vertices =
            create_buffer(state->gpu, VK_BUFFER_USAGE_VERTEX_BUFFER_BIT, mesh.vertices, sizeof mesh.vertices),
        .indices =
            create_buffer(state->gpu, VK_BUFFER_USAGE_INDEX_BUFFER_BIT, mesh.indices, sizeof mesh.indices),
        .colors = create_buffer(state->gpu, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT, colors, sizeof colors)};
}

void destroy_terrain(const renderer *state, const terrain *ground) {
    destroy_buffer(state->gpu, &ground->colors);
    destroy_buffer(state->gpu, &ground->indices);
    destroy_buffer(state->gpu, &ground->vertices);
}

void record_terrain(const renderer *state, const terrain *ground, VkPipeline pipeline) {
    if (!ground->vertices.handle) return;
    bind_run(state, pipeline, &(acp_run){.constants.detail_texture = ACP_NO_INDEX});
    bind_geometry(state->gpu, &ground->vertices, &ground->indices);
    bind_buffer(&state->slots, BINDING_DRAW_DATA, &ground->colors);
    vkCmdDrawIndexed(state->gpu->commands, ACP_TERRAIN_INDICES, 1, 0, 0, 0);
}
