#include "viewer/window/overlay.h"

#include "viewer/fail.h"

#include <stb_easy_font.h>
#include <stdlib.h>
#include <string.h>

enum { MARGIN = 4, MOST_STROKES_IN_A_LETTER = 16 };

static const VkPipelineVertexInputStateCreateInfo vertex_input = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
    .vertexBindingDescriptionCount = 1,
    .pVertexBindingDescriptions = &(const VkVertexInputBindingDescription){.stride = sizeof(overlay_vertex)},
    .vertexAttributeDescriptionCount = 2,
    .pVertexAttributeDescriptions = (const VkVertexInputAttributeDescription[]){
        {0, 0, VK_FORMAT_R32G32B32_SFLOAT, offsetof(overlay_vertex, position)},
        {1, 0, VK_FORMAT_R8G8B8A8_UNORM, offsetof(overlay_vertex, color)},
    }};

overlay create_overlay(const renderer *state) {
    pipeline_recipe recipe = {.layout = state->slots.layout,
                              .vertex = state->pipelines.shaders[SHADER_OVERLAY_VERTEX],
                              .fragment = state->pipelines.shaders[SHADER_OVERLAY],
                              .input = &vertex_input,
                              .has_color = true,
                              .writes_color = true,
                              .blends = true,
                              .source = VK_BLEND_FACTOR_SRC_ALPHA,
                              .destination = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
                              .sample_count = 1};
    overlay over = {.slots = &state->slots, .text.pipeline = create_pipeline(state->gpu, &recipe)};
    recipe.draws_lines = true;
    over.lines.pipeline = create_pipeline(state->gpu, &recipe);
    return over;
}

static void destroy_layer(const device *gpu, const overlay_layer *layer) {
    vkDestroyPipeline(gpu->handle, layer->pipeline, NULL);
    destroy_buffer(gpu, &layer->buffer);
    free(layer->vertices);
}

void destroy_overlay(const overlay *over) {
    destroy_layer(over->slots->gpu, &over->lines);
    destroy_layer(over->slots->gpu, &over->text);
}

static void add_vertex(overlay_layer *layer, acp_vector position, uint32_t color) {
    layer->vertices = grow(layer->vertices, &layer->capacity, layer->count + 1, sizeof *layer->vertices);
    layer->vertices[layer->count++] = (overlay_vertex){position, color};
}

void add_line(overlay *over, acp_vector from, acp_vector to, uint32_t color) {
    add_vertex(&over->lines, from, color);
    add_vertex(&over->lines, to, color);
}

static void add_rectangle(overlay *over, acp_vector low, acp_vector high, uint32_t color) {
    acp_vector corners[] = {low, {high.x, low.y, 0}, high, low, high, {low.x, high.y, 0}};
    for (size_t i = 0; i < COUNT_OF(corners); i++) add_vertex(&over->text, corners[i], color);
}

/* The font's units are whole pixels, so that its strokes stay sharp. */
static uint32_t font_scale(const image_shape *picture) {
    uint32_t across = picture->width / 560, down = picture->height / 340;
    return across == 0 || down == 0 ? 1 : across < down ? across : down;
}

void add_text(overlay *over, const image_shape *picture, bool at_bottom, char *text) {
    for (char *letter = text; *letter; letter++)
        if (*letter != '\n' && (*letter < ' ' || *letter > '~')) *letter = '?';
    stb_easy_font_spacing(0);
    float width = (float)stb_easy_font_width(text) + 2 * MARGIN,
          height = (float)stb_easy_font_height(text) + MARGIN;
    float top = at_bottom ? (float)picture->height / (float)font_scale(picture) - height : 0;
    add_rectangle(over, (acp_vector){0, top, 0}, (acp_vector){width, top + height, 0}, 0x90000000);

    size_t most = strlen(text) * MOST_STROKES_IN_A_LETTER;
    overlay_vertex(*strokes)[4] = allocate(most, sizeof *strokes);
    int count = stb_easy_font_print(MARGIN, top + MARGIN, text, NULL, strokes, (int)(most * sizeof *strokes));
    for (int i = 0; i < count; i++)
        add_rectangle(over, strokes[i][0].position, strokes[i][2].position, 0xFFFFFFFF);
    free(strokes);
}

static void record_layer(const bindings *slots, overlay_layer *layer, mat4 projection) {
    if (layer->count == 0) return;
    const device *gpu = slots->gpu;
    size_t size = layer->count * sizeof *layer->vertices;
    reserve_buffer(gpu, &layer->buffer, VK_BUFFER_USAGE_VERTEX_BUFFER_BIT, size);
    memcpy(layer->buffer.bytes, layer->vertices, size);
    vkCmdBindPipeline(gpu->commands, VK_PIPELINE_BIND_POINT_GRAPHICS, layer->pipeline);
    vkCmdBindVertexBuffers(gpu->commands, 0, 1, &layer->buffer.handle, &(VkDeviceSize){0});
    push_constants(slots, projection, sizeof(mat4));
    vkCmdDraw(gpu->commands, layer->count, 1, 0, 0);
    layer->count = 0;
}

void record_overlay(overlay *over, gpu_image *picture, mat4 view_projection) {
    float scale = (float)font_scale(&picture->shape);
    mat4 from_font_units;
    glm_ortho(0, (float)picture->shape.width / scale, (float)picture->shape.height / scale, 0, -1, 1,
              from_font_units);
    begin_single_image(over->slots->gpu, picture, NULL);
    record_layer(over->slots, &over->lines, view_projection);
    record_layer(over->slots, &over->text, from_font_units);
    vkCmdEndRendering(over->slots->gpu->commands);
}
