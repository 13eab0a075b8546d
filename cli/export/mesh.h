/* glTF meshes. Each call returns an index, or GLTF_NONE if there is nothing to draw. */
#ifndef CLI_EXPORT_MESH_H
#define CLI_EXPORT_MESH_H

#include "cli/export/gltf.h"

/* The draws of a GfxObj or of a cell's room. */
typedef struct drawable {
    uint32_t id;
    uint32_t shape_index; /* of a room, or ACP_NO_INDEX */
    bool is_shell;        /* a building's untextured batches are not drawn */
    const acp_draw *draws;
    uint32_t draw_count;
    acp_geometry geometry;
} drawable;

/* Each drawable is added once. */
int add_shared_mesh(gltf *scene, const drawable *source);

/* A copy with a transform worked into its vertices. */
int add_transformed_mesh(gltf *scene, const drawable *source, const acp_transform *transform);

int add_terrain_mesh(gltf *scene, const acp_landblock *landblock);

#endif
