#ifndef CLI_EXPORT_PRIMITIVE_H
#define CLI_EXPORT_PRIMITIVE_H

#include "cli/export/gltf.h"

/* Triangles in the game's space. Only the vertices that the indices name are exported. */
typedef struct triangles {
    const acp_vertex *vertices;
    const uint32_t *colors; /* NULL, or 0xAARRGGBB for each vertex */
    const uint16_t *indices;
    uint32_t index_count;
    bool is_textured;
    const acp_transform *transform; /* NULL, or applied to the vertices themselves */
} triangles;

/* Adds the data, mended where glTF is stricter than the game, and returns a primitive that has no material
 * yet. NULL if no triangle is left, or on failure. */
json_t *add_primitive(gltf *scene, const triangles *source);

#endif
