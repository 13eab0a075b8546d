#include "loader/assets/models.h"

#include "acpack/assets.h"
#include "format/bundle.h"
#include "loader/pack/pack.h"

/* ---- Meshes ---- */

acp_result acp_find_mesh(const acp_pack *pack, uint32_t id, acp_mesh *mesh) {
    return find_mesh(pack, id, mesh);
}

acp_result acp_find_mesh_collision(const acp_pack *pack, uint32_t id, acp_collision *collision) {
    const void *found;
    uint32_t index;
    acp_result result = pack_find(pack, ACP_KIND_MESH, id, &found, &index);
    return result == ACP_OK ? shape_collision(pack, &((const pack_mesh *)found)->shape, index, collision)
                            : result;
}

uint32_t acp_select_lod(const acp_mesh *mesh, float distance) {
    return mesh->lod_count ? select_level(mesh, distance)->mesh_id : mesh->id;
}

/* ---- Setups ---- */

acp_result acp_find_setup(const acp_pack *pack, uint32_t id, acp_setup *setup) {
    const void *found;
    uint32_t index;
    acp_result result = pack_find(pack, ACP_KIND_SETUP, id, &found, &index);
    if (result != ACP_OK) return result;
    const pack_setup *record = found;
    setup->id = id;
    setup->rest_placement = record->rest_placement;
    setup->bounds = record->bounds;

    bundle data = bundle_open(&pack->reader, SECTION_SETUP_DATA, record->data, SETUP_ARRAY_COUNT);
    setup->traits = bundle_fixed(&data, SETUP_TRAITS, sizeof *setup->traits, 1);
    BUNDLE_READ(&data, SETUP_PARTS, setup->parts, setup->part_count);
    BUNDLE_READ(&data, SETUP_PLACEMENT_KEYS, setup->placement_keys, setup->placement_count);
    setup->placement_frames = bundle_fixed(&data, SETUP_PLACEMENT_FRAMES, sizeof(acp_frame),
                                           (uint64_t)setup->part_count * setup->placement_count);
    BUNDLE_READ(&data, SETUP_HOLDING_LOCATIONS, setup->holding_locations, setup->holding_location_count);
    BUNDLE_READ(&data, SETUP_CONNECTION_POINTS, setup->connection_points, setup->connection_point_count);
    BUNDLE_READ(&data, SETUP_CYLINDERS, setup->cylinders, setup->cylinder_count);
    BUNDLE_READ(&data, SETUP_SPHERES, setup->spheres, setup->sphere_count);
    BUNDLE_READ(&data, SETUP_LIGHTS, setup->lights, setup->light_count);
    setup->emitters = reader_blob(&pack->reader, SECTION_SETUP_DATA, record->emitters);
    setup->emitter_count = record->emitters.size / sizeof(acp_emitter);
    bool rest_fits = setup->rest_placement < setup->placement_count || setup->rest_placement == ACP_NO_INDEX;
    return !data.damaged && setup->emitters && rest_fits ? ACP_OK : ACP_DAMAGED;
}

static void pose(const acp_setup *setup, uint32_t placement, acp_transform *parts) {
    for (uint32_t i = 0; i < setup->part_count; i++) parts[i] = pose_part(setup, placement, i);
}

void acp_rest_pose(const acp_setup *setup, acp_transform *parts) {
    pose(setup, setup->rest_placement, parts);
}

acp_result acp_placement_pose(const acp_setup *setup, uint32_t key, acp_transform *parts) {
    for (uint32_t placement = 0; placement < setup->placement_count; placement++)
        if (setup->placement_keys[placement] == key) {
            pose(setup, placement, parts);
            return ACP_OK;
        }
    return ACP_NOT_FOUND;
}

void acp_frame_transform(const acp_frame *frame, acp_transform *transform) {
    *transform = transform_from_frame(frame);
}

void acp_multiply_transforms(const acp_transform *outer, const acp_transform *inner, acp_transform *product) {
    *product = transform_multiply(outer, inner);
}
