/* Views of what scenery grows from. Each call gives ACP_NOT_BAKED for a pack from before it was baked. */
#ifndef ACPACK_SCENE_ASSETS_H
#define ACPACK_SCENE_ASSETS_H

#include "acpack/pack.h"
#include "acpack/scene_records.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The objects that may grow around one terrain vertex. */
typedef struct acp_scene {
    uint32_t id, object_count;
    const acp_scene_object *objects;
} acp_scene;

ACP_API acp_result acp_find_scene(const acp_pack *pack, uint32_t id, acp_scene *scene);

/* The way from a terrain word to its objects, with no lookup by id. Every range has been checked. */
typedef struct acp_scene_tables {
    uint32_t terrain_type_count, slot_count, scene_type_count, choice_count, source_count, sphere_count;
    const acp_terrain_slots *terrain_types;
    const uint32_t *slots; /* each an index into scene_types, or ACP_NO_INDEX */
    const acp_scene_type *scene_types;
    const acp_scene_choice *choices;
    const acp_scenery_source *sources; /* each Scene's objects, in stored order */
    const float *frequencies;          /* one for each source: its frequency, or 0 if it is the server's */
    const acp_sphere *spheres;
} acp_scene_tables;

ACP_API acp_result acp_get_scene_tables(const acp_pack *pack, acp_scene_tables *tables);

#ifdef __cplusplus
}
#endif

#endif
