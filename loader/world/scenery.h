/* The walk over a landblock's scenery, for lists of it, draw lists, streaming and the scan's totals. */
#ifndef LOADER_WORLD_SCENERY_H
#define LOADER_WORLD_SCENERY_H

#include "acpack/outdoors.h"

/* Any result but ACP_OK ends the walk. */
typedef acp_result scenery_visitor(void *context, const acp_scenery_object *object);

/* ACP_NOT_BAKED for a pack without Scenes. */
acp_result visit_scenery(const acp_pack *pack, const acp_landblock *landblock, scenery_visitor *visit,
                         void *context);

#endif
