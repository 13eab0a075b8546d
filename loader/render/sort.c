#include "format/ids.h"
#include "loader/cells/space.h"
#include "loader/render/radix.h"
#include "loader/world/pieces.h"

/* Before the instance's transform applies. Left alone unless the result is ACP_OK. */
static acp_result find_sort_center(const acp_pack *pack, const acp_instance *instance, acp_vector *center) {
    acp_result result;
    if (instance->kind == ACP_INSTANCE_LANDBLOCK) {
        acp_landblock landblock;
        result = acp_find_landblock(pack, instance->id, &landblock);
        if (result == ACP_OK) *center = box_center(&landblock.bounds);
    } else if (instance->kind == ACP_INSTANCE_CELL) {
        acp_cell cell;
        result = acp_find_cell(pack, instance->id, &cell);
        if (result != ACP_OK) return result;
        acp_transform frame = transform_from_frame(cell.frame);
        *center = transform_point(&frame, box_center(cell.bounds));
    } else if (type_of(instance->id) == TYPE_SETUP) {
        acp_setup setup;
        result = acp_find_setup(pack, instance->id, &setup);
        if (result == ACP_OK) *center = setup.traits->sorting_sphere.center;
    } else {
        acp_mesh mesh;
        result = acp_find_mesh(pack, instance->id, &mesh);
        if (result == ACP_OK) *center = mesh.sort_center;
    }
    return result;
}

/* Moves each instance once, following the cycles of the indices in the keys. */
static void permute(acp_instance *instances, uint64_t *keys, uint32_t count) {
    for (uint32_t start = 0; start < count; start++) {
        if ((uint32_t)keys[start] == start) continue;
        acp_instance displaced = instances[start];
        uint32_t place = start;
        do {
            uint32_t from = (uint32_t)keys[place];
            instances[place] = from == start ? displaced : instances[from];
            keys[place] = place;
            place = from;
        } while (place != start);
    }
}

acp_result acp_sort_far_to_near(const acp_pack *pack, const acp_vector *camera, acp_instance *instances,
                                uint32_t count, uint64_t *scratch) {
    if (count < 2) return ACP_OK;
    for (uint32_t i = 0; i < count; i++) {
        acp_vector center = {0};
        acp_result result = ignore_absence(find_sort_center(pack, &instances[i], &center));
        if (result != ACP_OK) return result;
        float distance = squared_distance(transform_point(&instances[i].transform, center), *camera);
        scratch[i] = (uint64_t)far_to_near_key(distance) << 32 | i;
    }
    permute(instances, sort_words(scratch, scratch + count, count, 32), count);
    return ACP_OK;
}
