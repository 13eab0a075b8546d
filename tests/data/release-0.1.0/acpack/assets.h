/* Materials, meshes and setups.
 * Each acp_find_ call gives ACP_OK, ACP_NOT_FOUND, ACP_LEFT_OUT or ACP_DAMAGED. */
#ifndef ACPACK_ASSETS_H
#define ACPACK_ASSETS_H

#include "acpack/pack.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Whole tables, ready for the GPU. The first call checks all of one. ---- */

acp_result acp_get_vertices(const acp_pack *pack, const acp_vertex **vertices, uint32_t *count);
acp_result acp_get_indices(const acp_pack *pack, const uint16_t **indices, uint32_t *count);
acp_result acp_get_draws(const acp_pack *pack, const acp_draw **draws, uint32_t *count);
acp_result acp_get_materials(const acp_pack *pack, const acp_material **materials, uint32_t *count);

/* ---- Materials ---- */

acp_result acp_find_material(const acp_pack *pack, uint32_t id, const acp_material **material);

/* A material as it is with another texture, which can change its alpha reference and its clip variant.
 * ACP_BAD_ARGUMENT for a material that has no texture to swap. */
acp_result acp_swap_texture(const acp_pack *pack, const acp_material *material, uint32_t texture_id,
                            acp_material *swapped);

/* ---- Meshes ---- */

/* The part of each pool that a mesh or a cell draws from. Equal shapes share one. */
typedef struct acp_geometry {
    const acp_vertex *vertices; /* the pool from first_vertex on */
    const uint16_t *indices;    /* the pool from first_index on */
    uint32_t first_vertex, vertex_count;
    uint32_t first_index, index_count; /* both even, so the range is aligned to 4 bytes */
} acp_geometry;

/* A GfxObj. */
typedef struct acp_mesh {
    uint32_t id, index;
    const acp_draw *draws;
    const acp_lod *lods;
    uint32_t draw_count, lod_count;
    acp_geometry geometry;
    acp_bounds bounds;
    acp_sphere sphere;
    acp_vector sort_center;
} acp_mesh;

acp_result acp_find_mesh(const acp_pack *pack, uint32_t id, acp_mesh *mesh);

/* The mesh to draw for `mesh` at a distance: its own id if it has no levels. The result may be 0, or an id
 * that the pack lacks, and then nothing is drawn. */
uint32_t acp_select_lod(const acp_mesh *mesh, float distance);

/* ---- Collision ---- */

typedef struct acp_collision {
    const acp_physics_node *nodes;      /* none when there is nothing to collide with */
    const uint16_t *references;         /* the leaves' polygons, as indices into `polygons` */
    const acp_polygon *polygons;        /* in stored order */
    const acp_cell_node *cell_nodes;    /* cells only */
    const acp_polygon *portal_polygons; /* cells only */
    const acp_vector *corners;
    uint32_t node_count, reference_count, polygon_count, cell_node_count, portal_polygon_count, corner_count;
} acp_collision;

acp_result acp_find_mesh_collision(const acp_pack *pack, uint32_t id, acp_collision *collision);

/* ---- Setups ---- */

typedef struct acp_setup {
    uint32_t id;
    uint32_t rest_placement; /* an index into placement_keys, or ACP_NO_INDEX when there are none */
    acp_bounds bounds;       /* of the rest pose */
    const acp_setup_traits *traits;
    const acp_part *parts;
    const uint32_t *placement_keys;        /* ascending */
    const acp_frame *placement_frames;     /* part_count for each key */
    const acp_location *holding_locations; /* these two ascend by key, taken as unsigned */
    const acp_location *connection_points;
    const acp_cylinder *cylinders;
    const acp_sphere *spheres;
    const acp_light *lights;
    const acp_emitter *emitters;
    uint32_t part_count, placement_count, holding_location_count, connection_point_count;
    uint32_t cylinder_count, sphere_count, light_count, emitter_count;
} acp_setup;

acp_result acp_find_setup(const acp_pack *pack, uint32_t id, acp_setup *setup);

/* Writes setup->part_count transforms, for the rest pose or for the placement with a key.
 * ACP_NOT_FOUND if the setup has no such placement. */
void acp_rest_pose(const acp_setup *setup, acp_transform *parts);
acp_result acp_placement_pose(const acp_setup *setup, uint32_t key, acp_transform *parts);

/* The quaternion is used as stored, not normalised. */
void acp_frame_transform(const acp_frame *frame, acp_transform *transform);

/* The transform that applies `inner`, then `outer`. `product` may be either of them. */
void acp_multiply_transforms(const acp_transform *outer, const acp_transform *inner, acp_transform *product);

#ifdef __cplusplus
}
#endif

#endif
