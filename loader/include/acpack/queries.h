/* Questions about the world that every client asks. Nothing here allocates.
 * Points are relative to the landblock's south-west corner. */
#ifndef ACPACK_QUERIES_H
#define ACPACK_QUERIES_H

#include "acpack/world.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Terrain. A landblock that has none gives ACP_NOT_FOUND. ---- */

enum { ACP_SQUARE_METRES = 24, ACP_LANDBLOCK_METRES = 192, ACP_TERRAIN_INDICES = 384 };

/* Writes ACP_TERRAIN_VERTICES heights in metres, in the order of acp_terrain. */
ACP_API acp_result acp_terrain_heights(const acp_region *region, const acp_landblock *landblock,
                                       float *heights);

/* Bit 8x + y is set if square (x, y) is cut from south-west to north-east. Only the id decides it. */
ACP_API uint64_t acp_terrain_diagonals(uint32_t landblock_id);

typedef struct acp_terrain_mesh {
    /* In the order of acp_terrain. UVs count squares. Normals are smoothed within the landblock. */
    acp_vertex vertices[ACP_TERRAIN_VERTICES];
    /* Square (x, y) has triangles 2(8x + y) and the next, counter-clockwise from above. */
    uint16_t indices[ACP_TERRAIN_INDICES];
} acp_terrain_mesh;

ACP_API acp_result acp_terrain_triangles(const acp_region *region, const acp_landblock *landblock,
                                         acp_terrain_mesh *mesh);

/* The height of those triangles at a point. ACP_BAD_ARGUMENT unless x and y are from 0 to 192. */
ACP_API acp_result acp_ground_height(const acp_region *region, const acp_landblock *landblock, float x,
                                     float y, float *height);

/* ---- Cells ---- */

/* Sets `*inside` to 1 if the point is in the cell, or no more than 0.0002 outside it, else to 0. */
ACP_API acp_result acp_cell_contains(const acp_pack *pack, uint32_t cell_id, const acp_vector *point,
                                     uint32_t *inside);

/* The landblock's first cell that contains the point. ACP_NOT_FOUND if none does. */
ACP_API acp_result acp_find_containing_cell(const acp_pack *pack, const acp_landblock *landblock,
                                            const acp_vector *point, acp_cell *cell);

/* ---- Streaming ---- */

typedef struct acp_texture_need {
    uint32_t id, index;
    uint32_t read_flags; /* 0 or ACP_READ_CLIP_MAP; a texture needed both ways is listed twice */
} acp_texture_need;

typedef struct acp_needs {
    /* Set by the caller. An array may be NULL if its capacity is 0. */
    uint32_t *mesh_ids;         /* ascending */
    acp_texture_need *textures; /* ascending */
    uint32_t *cell_ids;         /* one cell for each distinct acp_cell.shape_index */
    uint32_t mesh_capacity, texture_capacity, cell_capacity;

    /* Set by acp_landblock_needs. With ACP_TOO_SMALL, these are the capacities needed. */
    uint32_t mesh_count, texture_count, cell_count;
} acp_needs;

/* Lists, once each, all that drawing the landblock can use from any distance: the meshes of its objects,
 * buildings and cells' objects, with setups' parts and every level of detail; its rooms; and the textures
 * of both. What the pack lacks is not listed, nor are the Region's terrain and detail textures. */
ACP_API acp_result acp_landblock_needs(const acp_pack *pack, const acp_landblock *landblock,
                                       acp_needs *needs);

/* The same for what an ACP_INSTANCE_LANDBLOCK with these acp_instance.flags draws. With ACP_WITH_SCENERY it
 * also lists the scenery's meshes and textures. */
ACP_API acp_result acp_list_needs(const acp_pack *pack, const acp_landblock *landblock, uint32_t flags,
                                  acp_needs *needs);

/* Hints that start reads from the disk and do not wait for them, however slow or busy it is. The first is for
 * the landblock's own records, and the second for the geometry, collision and texels of needs that were
 * listed in full; their arrays may be reused at once. A thread of the pack's own does the work. So a hint
 * reports no damage, and ACP_NOT_FOUND only for a landblock that is known to be absent without a read. */
ACP_API acp_result acp_prefetch_landblock(const acp_pack *pack, uint32_t id);
ACP_API acp_result acp_prefetch_needs(const acp_pack *pack, const acp_needs *needs);

#ifdef __cplusplus
}
#endif

#endif
