/* Text and lines, drawn over the finished picture. */
#ifndef VIEWER_WINDOW_OVERLAY_H
#define VIEWER_WINDOW_OVERLAY_H

#include "viewer/render/renderer.h"
#include "viewer/vectors.h"

/* As stb_easy_font writes it. The colour is 0xAABBGGRR. */
typedef struct overlay_vertex {
    acp_vector position;
    uint32_t color;
} overlay_vertex;

typedef struct overlay_layer {
    VkPipeline pipeline;
    overlay_vertex *vertices;
    uint32_t count, capacity;
    gpu_buffer buffer;
} overlay_layer;

typedef struct overlay {
    const bindings *slots;
    overlay_layer lines, text;
} overlay;

overlay create_overlay(const renderer *state);
void destroy_overlay(const overlay *over);

/* Between two points of the scene. */
void add_line(overlay *over, acp_vector from, acp_vector to, uint32_t color);

/* Lines of ASCII on a dark panel, at the top or the bottom left of a picture. */
void add_text(overlay *over, const image_shape *picture, bool at_bottom, char *text);

/* Records all that was added, and forgets it. */
void record_overlay(overlay *over, gpu_image *picture, mat4 view_projection);

#endif
