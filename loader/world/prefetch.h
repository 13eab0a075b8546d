/* Asks the system to read many parts of a pack at once, so that the disk works on them together. */
#ifndef LOADER_WORLD_PREFETCH_H
#define LOADER_WORLD_PREFETCH_H

#include "loader/pack/hint_queue.h"

/* Hints cost least in the order of the file. Follow the last with hint_queue_send. */
hint_queue *begin_hints(const acp_pack *pack);

/* Only the vertices and indices. Rooms' shapes are numbered after the meshes. */
void hint_geometry_at(hint_queue *queue, uint32_t number);

void hint_texture_at(hint_queue *queue, uint32_t index);

/* For a caller that is about to read the landblock anyway. This one waits while the disk is busy. */
void read_landblock_ahead(const acp_pack *pack, uint32_t id);

#endif
