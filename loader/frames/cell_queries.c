/* A world's queries, which need only its cache of cells. */
#include "loader/frames/world.h"

#include "loader/cells/queries.h"

acp_result acp_follow_point(acp_world *world, uint32_t cell_id, const acp_vector *from, const acp_vector *to,
                            acp_place *place) {
    return interiors_follow_point(world->rooms, cell_id, from, to, place);
}

acp_result acp_locate_point(acp_world *world, uint32_t landblock_id, const acp_vector *point,
                            uint32_t *cell_id) {
    return interiors_locate_point(world->rooms, landblock_id, point, cell_id);
}

acp_result acp_cast_ray(acp_world *world, uint32_t cell_id, const acp_vector *from, const acp_vector *to,
                        uint32_t kinds, acp_hit *hit) {
    if (!world->around.scenery_flag) kinds &= ~(uint32_t)ACP_HIT_SCENERY;
    return interiors_cast_ray(world->rooms, cell_id, from, to, kinds, hit);
}
