/* From an id to the instances that show it. Nothing here knows about Vulkan. */
#ifndef VIEWER_SCENE_H
#define VIEWER_SCENE_H

#include "acpack.h"

#include <cglm/cglm.h>
#include <stdbool.h>

typedef struct scene {
    acp_kind kind;
    acp_instance *instances;
    uint32_t instance_count;
    vec3 bounds[2];
    acp_landblock landblock; /* zeroed unless its terrain is to be drawn */
    bool outdoors;           /* it has a sky */
} scene;

/* What an id names. Mesh and setup ids overlap those of cells, and come first. */
acp_kind kind_of_id(const acp_pack *pack, uint32_t id);

/* `eye` is NULL, or the camera: from inside a cell that is open to the outside, that is drawn too. */
scene gather_scene(const acp_pack *pack, acp_kind kind, uint32_t id, const acp_vector *eye);
void destroy_scene(const scene *gathered);

/* Puts the instances in the order that blending needs. */
void sort_scene(const acp_pack *pack, scene *gathered, const acp_vector *eye);

#endif
