/* The parts of a glTF document, each made from those above it. */
#ifndef CLI_COMMANDS_EXPORT_PARTS_H
#define CLI_COMMANDS_EXPORT_PARTS_H

#include "cli/commands/export/gltf.h"
#include "cli/commands/export/picture.h"
#include "cli/commands/export/space.h"

/* ---- Images: most of the work of a large export, so it is put off and then done on every core ---- */

/* For acp_dressing.handle_for, with the document as its context. */
uint32_t keep_dye(void *context, const acp_dyed_texture *dyed);

typedef struct image_source {
    uint32_t id;      /* a texture's */
    uint32_t changes; /* PICTURE_* */
    uint32_t dye;     /* 0, or from keep_dye */
    bool is_clipped;
} image_source;

/* Each is added once. Both return its index. */
int add_image(gltf *scene, image_source source);
int add_ground_image(gltf *scene, uint32_t landblock_id);

/* Gives the images their bytes. Call it once, before gltf_finish. */
void encode_images(gltf *scene);

/* ---- Materials ---- */

/* A Surface with one wrap mode, with its texture. Each is added once. Returns its index. */
int add_material(gltf *scene, const acp_material *material, bool repeats, uint32_t dye);

/* With one picture of all the landblock's ground. */
int add_terrain_material(gltf *scene, uint32_t landblock_id);

/* ---- Primitives ---- */

/* Triangles in the game's space. Only the vertices that the indices name are exported. */
typedef struct triangles {
    const acp_vertex *vertices;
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
    const acp_appearance *appearance; /* NULL, or its texture swaps apply, as to this part */
    uint32_t part;
} drawable;

/* Each drawable is added once. */
int add_shared_mesh(gltf *scene, const drawable *source);

/* A copy with a transform worked into its vertices. */
int add_transformed_mesh(gltf *scene, const drawable *source, const acp_transform *transform);

int add_terrain_mesh(gltf *scene, const acp_landblock *landblock);

/* The level of detail that the game draws from nearby. False if there is none. */
bool find_nearest_level(gltf *scene, uint32_t mesh_id, drawable *found);

/* ---- Nodes. The calls that add one give GLTF_NONE instead if it would draw nothing ---- */

json_t *json_node(const char *role, uint32_t id);
json_t *with_pose(json_t *node, pose *placed);
json_t *with_child(json_t *children, int child);

/* These take their JSON values over. */
int add_leaf(gltf *scene, json_t *node, int mesh);
int add_group(gltf *scene, json_t *node, json_t *children);

int add_posed(gltf *scene, const char *role, const drawable *source, pose *placed);

/* A node cannot shear or flatten, so such a transform gets a copy of the mesh. */
int add_drawable(gltf *scene, const char *role, const drawable *source, const acp_transform *transform);

/* ---- Animations ---- */

typedef struct moving_parts {
    const int *nodes; /* by part; GLTF_NONE for one that draws nothing */
    uint32_t count;
    int root; /* their parent, which root frames move */
} moving_parts;

/* All that the setup's motion table plays, and its default animation. */
void add_animations(gltf *scene, const acp_setup *setup, const moving_parts *parts);

/* ---- Assets as trees of nodes. Each call returns the top one, or GLTF_NONE if nothing is drawn ---- */

/* The mesh itself, whatever its levels of detail say. */
int add_mesh_root(gltf *scene, uint32_t id);

/* These show each mesh as the game does from nearby. */
int add_setup_root(gltf *scene, uint32_t id);
int add_cell_root(gltf *scene, uint32_t id);
int add_landblock_root(gltf *scene, uint32_t id);

#endif
