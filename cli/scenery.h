/* A landblock's scenery, however much there is. */
#ifndef CLI_SCENERY_H
#define CLI_SCENERY_H

#include "acpack.h"
#include "format/buffer.h"

/* Replaces what `objects` holds with acp_scenery_object items. A pack from before scenery has none. */
static inline acp_result list_scenery(const acp_pack *pack, const acp_landblock *landblock, buffer *objects) {
    enum { USUAL_COUNT = 512 };
    acp_result result = ACP_TOO_SMALL;
    uint32_t count = USUAL_COUNT;
    objects->size = 0;
    while (result == ACP_TOO_SMALL) {
        acp_scenery_object *room = buffer_reserve(objects, count * sizeof *room);
        result = room ? acp_list_scenery(pack, landblock, room, count, &count) : ACP_OUT_OF_MEMORY;
    }
    if (result == ACP_OK) objects->size = count * sizeof(acp_scenery_object);
    return result == ACP_NOT_BAKED ? ACP_OK : result;
}

#endif
