/* Asks the system to read many parts of a pack at once, so that the disk works on them together. */
#ifndef LOADER_WORLD_PREFETCH_H
#define LOADER_WORLD_PREFETCH_H

#include "loader/pack/pack.h"

/* Start with only `reader` set. Hints cost least in the order of the file. */
typedef struct prefetcher {
    const pack_reader *reader;
    pack_extent pending[SECTION_COUNT];
    bool damaged;
} prefetcher;

void hint_geometry(prefetcher *hints, const pack_shape *shape);
acp_result hint_texture(const acp_pack *pack, prefetcher *hints, uint32_t id);

/* Gives the hints that are still pending. Returns `result`, or ACP_DAMAGED if one left its section. */
acp_result finish_hints(const prefetcher *hints, acp_result result);

#endif
