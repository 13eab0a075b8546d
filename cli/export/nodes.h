/* An asset as a tree of glTF nodes. Each call returns the top node, or GLTF_NONE if nothing is drawn. */
#ifndef CLI_EXPORT_NODES_H
#define CLI_EXPORT_NODES_H

#include "cli/export/gltf.h"

/* The mesh itself, whatever its levels of detail say. */
int add_mesh_root(gltf *scene, uint32_t id);

/* These show each mesh as the game does from nearby. */
int add_setup_root(gltf *scene, uint32_t id);
int add_cell_root(gltf *scene, uint32_t id);
int add_landblock_root(gltf *scene, uint32_t id);

#endif
