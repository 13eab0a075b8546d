/* The landscape: scenery, the ground's layers and textures, its normals and light, and water.
 * acpack/ground.glsl has the shaders' side. Points are relative to the landblock's south-west corner, and
 * square (x, y) is number 8x + y. A landblock without terrain gives ACP_NOT_FOUND, except that it simply has
 * no scenery. Nothing here allocates unless it says so. */
#ifndef ACPACK_OUTDOORS_H
#define ACPACK_OUTDOORS_H

#include "acpack/queries.h"
#include "acpack/sky.h"
#include "acpack/textures.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { ACP_TERRAIN_SQUARES = 64 };

/* ---- Scenery ---- */

/* A tree, a rock or the like. It draws and collides as a placed object does. */
typedef struct acp_scenery_object {
    acp_transform transform; /* with the scale */
    uint32_t model_id;       /* a mesh or a setup that the pack has */
    float scale;             /* above 0, and the same along every axis */
} acp_scenery_object;

/* Works out the landblock's scenery, which acp_landblock.bounds does not cover. `objects` holds `capacity`
 * entries. `*count` gets the number of objects, also with ACP_TOO_SMALL, when that is more.
 * ACP_NOT_BAKED for a pack without Scenes. */
ACP_API acp_result acp_list_scenery(const acp_pack *pack, const acp_landblock *landblock,
                                    acp_scenery_object *objects, uint32_t capacity, uint32_t *count);

/* ---- The ground's textures ---- */

enum { ACP_GROUND_COLORS = 0, ACP_GROUND_MASKS = 1 };
enum { ACP_MAX_GROUND_COLORS = 33, ACP_MAX_GROUND_MASKS = 255, ACP_MAX_GROUND_SIDE = 2048 };

/* A texture array. Sample the colours with a sampler that repeats, and the masks with one that clamps. */
typedef struct acp_ground_array {
    acp_texture layer;    /* the size of each layer, for acp_get_texture_layout; always RGBA8, with id 0 */
    uint32_t layer_count; /* at least 1 */
} acp_ground_array;

/* What the Region says about the ground, worked out once for a pack. The tables are the library's. */
typedef struct acp_ground {
    acp_ground_array colors, masks;
    /* By colour layer: its place in acp_region.terrain_textures, or ACP_NO_INDEX if that list is empty. */
    uint32_t color_entries[ACP_MAX_GROUND_COLORS];
    /* By layer; 0 where the pack lacks the texture. */
    uint32_t color_ids[ACP_MAX_GROUND_COLORS], mask_ids[ACP_MAX_GROUND_MASKS];
    uint8_t type_layers[ACP_MAX_GROUND_COLORS], type_tilings[ACP_MAX_GROUND_COLORS];
    uint8_t mask_corners[ACP_MAX_GROUND_MASKS];
    uint8_t corner_mask_count, side_mask_count, road_mask_count;
} acp_ground;

/* ACP_BAD_DATS if the Region has more than ACP_MAX_GROUND_MASKS masks. */
ACP_API acp_result acp_get_ground(const acp_pack *pack, acp_ground *ground);

/* Reads one layer of ACP_GROUND_COLORS or ACP_GROUND_MASKS, as acp_read_texture would read the array's
 * `layer`. A texture of another size is stretched to fit, which allocates. A missing colour reads as plain
 * green, and a missing mask as opaque white. ACP_BAD_ARGUMENT from the array's layer_count on. */
ACP_API acp_result acp_read_ground_layer(const acp_pack *pack, acp_decoder *decoder, const acp_ground *ground,
                                         uint32_t array, uint32_t layer, const acp_read_options *options,
                                         void *out, uint64_t size);

/* ---- The ground's layers ---- */

enum {
    ACP_GROUND_OVERLAYS = 5,
    ACP_GROUND_NO_MASK = 0xFF,
    ACP_GROUND_LAYER_BITS = 0x3F,
    ACP_GROUND_TURNS_SHIFT = 6,
};

/* All that a shader needs to know of a square: 16 bytes, read as one uvec4 from a buffer, a vertex attribute
 * or an RGBA32UI texel. It has a base, three overlays of other terrain, and two of road. */
typedef struct acp_ground_square {
    /* The layers of the base, overlays 0 to 2, and the road. Byte k also has overlay k's turns, on top. */
    uint8_t colors[ACP_GROUND_OVERLAYS];
    uint8_t tilings[ACP_GROUND_OVERLAYS]; /* of those five */
    uint8_t masks[ACP_GROUND_OVERLAYS];   /* each overlay's layer, or ACP_GROUND_NO_MASK for no overlay */
    uint8_t drawn;                        /* bit k: there is an overlay k, and the pack has its textures */
} acp_ground_square;

/* Writes ACP_TERRAIN_SQUARES squares. */
ACP_API acp_result acp_ground_squares(const acp_ground *ground, const acp_landblock *landblock,
                                      acp_ground_square *squares);

/* The blend of ground.glsl, unfiltered, for a square from acp_ground_squares. `colors` and `masks` hold level
 * 0 of every layer, tightly packed. s runs from 0 in the west to 1, and t from 0 in the north to 1. */
ACP_API void acp_blend_ground(const acp_ground *ground, const void *colors, const void *masks,
                              const acp_ground_square *square, float s, float t, acp_rgb *color);

/* The same blend for a whole landblock, unlit, with north up: RGBA8 rows of 8 * `square_pixels` pixels, and
 * as many rows. It reads the textures that it needs, and allocates. ACP_BAD_ARGUMENT unless `square_pixels`
 * is from 1 to 1024; ACP_TOO_SMALL if `size` is below the picture's. */
ACP_API acp_result acp_paint_ground(const acp_pack *pack, const acp_landblock *landblock,
                                    uint32_t square_pixels, void *out, uint64_t size);

/* ---- Light ---- */

/* The flag of acp_terrain_normals: only the landblock's own triangles count, which shows as seams. */
enum { ACP_ORIGINAL_NORMALS = 0x1 };

/* Writes ACP_TERRAIN_VERTICES unit normals, in the order of acp_terrain. Along the edges they match those of
 * the neighbouring landblocks. */
ACP_API acp_result acp_terrain_normals(const acp_pack *pack, const acp_region *region,
                                       const acp_landblock *landblock, uint32_t flags, acp_vector *normals);

/* The light at a terrain vertex. `light` is from acp_get_ground_light. */
ACP_API void acp_light_ground(const acp_sky_light *light, const acp_vector *normal, acp_rgb *color);

/* ---- Water and walking ---- */

enum { ACP_DRY = 0, ACP_PARTLY_WATER = 1, ACP_ALL_WATER = 2 };

typedef struct acp_water {
    uint8_t squares[ACP_TERRAIN_SQUARES]; /* ACP_DRY, ACP_PARTLY_WATER or ACP_ALL_WATER */
    uint32_t blocked;                     /* 1 for open sea, which only missiles and the camera may enter */
} acp_water;

ACP_API acp_result acp_get_water(const acp_landblock *landblock, acp_water *water);

typedef struct acp_footing {
    float height;      /* as from acp_ground_height */
    float water_depth; /* how far below that a walker sinks, in metres */
    acp_vector normal; /* of the triangle */
    uint32_t walkable; /* 0 where it is too steep to stand */
} acp_footing;

/* The ground at a point. ACP_BAD_ARGUMENT unless x and y are from 0 to 192. */
ACP_API acp_result acp_get_footing(const acp_region *region, const acp_landblock *landblock, float x, float y,
                                   acp_footing *footing);

#ifdef __cplusplus
}
#endif

#endif
