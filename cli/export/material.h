#ifndef CLI_EXPORT_MATERIAL_H
#define CLI_EXPORT_MATERIAL_H

#include "cli/export/gltf.h"

/* A Surface with one wrap mode, with its texture. Each is added once. Returns its index. */
int add_material(gltf *scene, const acp_material *material, bool repeats);

/* White, for vertex colours to show through. */
int add_terrain_material(gltf *scene);

#endif
