/* The parts of a glTF document, each made from those above it. */
#ifndef CLI_COMMANDS_EXPORT_PARTS_H
#define CLI_COMMANDS_EXPORT_PARTS_H

#include "cli/commands/export/gltf.h"

/* ---- Images: most of the work of a large export, so it is put off and then done on every core ---- */

/* A texture with PICTURE_* changes. Each is added once. Returns its index. */
int add_image(gltf *scene, uint32_t texture_id, uint32_t changes);

/* Gives the images their bytes. Call it once, before gltf_finish. */
void encode_images(gltf *scene);

/* ---- Materials ---- */

/* A Surface with one wrap mode, with its texture. Each is added once. Returns its index. */
int add_material(gltf *scene, const acp_material *material, bool repeats);

/* White, for vertex colours to show through. */
int add_terrain_material(gltf *scene);

/* ---- Primitives ---- */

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

/* ---- Meshes. Each call returns an index, or GLTF_NONE if there is nothing to draw ---- */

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

/* ---- Assets as trees of nodes. Each call returns the top one, or GLTF_NONE if nothing is drawn ---- */

/* The mesh itself, whatever its levels of detail say. */
int add_mesh_root(gltf *scene, uint32_t id);

/* These show each mesh as the game does from nearby. */
int add_setup_root(gltf *scene, uint32_t id);
int add_cell_root(gltf *scene, uint32_t id);
int add_landblock_root(gltf *scene, uint32_t id);

#endif
