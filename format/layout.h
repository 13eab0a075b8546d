/* The pack, byte by byte. docs/pack-format.md is the same in prose. */
#ifndef FORMAT_LAYOUT_H
#define FORMAT_LAYOUT_H

#include "acpack/motion_records.h"
#include "acpack/scene_records.h"

#include <stdbool.h>

#define PACK_MAGIC "\211ACPACK\n"

enum {
    PACK_MAGIC_SIZE = 8,
    PACK_FORMAT_VERSION = 1,
    PACK_RECIPE = 10,
    PACK_CHUNK_SIZE = 4096, /* what one checksum covers; also the size of the header */
    PACK_SECTION_ALIGNMENT = 256,
    PACK_BLOB_ALIGNMENT = 8,
    PACK_MAX_SECTIONS = 165,
};

/* Equal bytes are stored once, and checked once for each asset that has them. A bake may save this much by
 * storing blobs once, and as much again by sharing rooms among cell shapes. */
#define PACK_MAX_SHARED_BYTES (UINT64_C(2) << 30)

/* These numbers are stored, so a new section goes at the end, and gets a row in layout.c. */
typedef enum section_id {
    SECTION_MATERIALS,          /* acp_material */
    SECTION_MATERIAL_INDEX,     /* pack_index_word */
    SECTION_TEXTURES,           /* pack_texture */
    SECTION_TEXTURE_INDEX,      /* pack_index_word */
    SECTION_TEXELS,             /* bytes */
    SECTION_PALETTES,           /* pack_entry */
    SECTION_PALETTE_INDEX,      /* pack_index_word */
    SECTION_COLORS,             /* blobs of uint32_t */
    SECTION_MESHES,             /* pack_mesh */
    SECTION_MESH_INDEX,         /* pack_index_word */
    SECTION_LODS,               /* blobs of acp_lod */
    SECTION_SHAPES,             /* pack_shape */
    SECTION_VERTICES,           /* acp_vertex */
    SECTION_INDICES,            /* uint16_t */
    SECTION_DRAWS,              /* acp_draw */
    SECTION_COLLISION,          /* bundles: COLLISION_* */
    SECTION_SETUPS,             /* pack_setup */
    SECTION_SETUP_INDEX,        /* pack_index_word */
    SECTION_SETUP_DATA,         /* bundles: SETUP_*; blobs of acp_emitter */
    SECTION_LANDBLOCKS,         /* pack_landblock */
    SECTION_LANDBLOCK_INDEX,    /* pack_index_word */
    SECTION_WORLD,              /* the blobs of each landblock, together */
    SECTION_REGION,             /* one bundle: REGION_* */
    SECTION_PROBLEMS,           /* acp_problem */
    SECTION_EMITTERS,           /* pack_entry */
    SECTION_EMITTER_INDEX,      /* pack_index_word */
    SECTION_EMITTER_DATA,       /* blobs of one acp_particles */
    SECTION_ANIMATIONS,         /* pack_entry */
    SECTION_ANIMATION_INDEX,    /* pack_index_word */
    SECTION_ANIMATION_DATA,     /* bundles: ANIMATION_* */
    SECTION_MOTION_TABLES,      /* pack_entry */
    SECTION_MOTION_TABLE_INDEX, /* pack_index_word */
    SECTION_MOTION_TABLE_DATA,  /* bundles: MOTION_* */
    SECTION_PALETTE_SETS,       /* pack_entry */
    SECTION_PALETTE_SET_INDEX,  /* pack_index_word */
    SECTION_PALETTE_SET_DATA,   /* blobs of uint32_t */
    SECTION_CLOTHING,           /* pack_entry */
    SECTION_CLOTHING_INDEX,     /* pack_index_word */
    SECTION_CLOTHING_DATA,      /* bundles: CLOTHING_* */
    SECTION_SCRIPTS,            /* pack_entry */
    SECTION_SCRIPT_INDEX,       /* pack_index_word */
    SECTION_SCRIPT_DATA,        /* blobs of acp_hook */
    SECTION_SCRIPT_TABLES,      /* pack_entry */
    SECTION_SCRIPT_TABLE_INDEX, /* pack_index_word */
    SECTION_SCRIPT_TABLE_DATA,  /* bundles: SCRIPT_TABLE_* */
    SECTION_SCENES,             /* pack_entry */
    SECTION_SCENE_INDEX,        /* pack_index_word */
    SECTION_SCENE_DATA,         /* blobs of acp_scene_object */
    SECTION_SCENE_TABLES,       /* one bundle: SCENERY_* */
    SECTION_NOTES,              /* one pack_notes */
    SECTION_COUNT
} section_id;

typedef struct pack_section {
    uint32_t id, version;
    uint64_t offset, size;
} pack_section;

/* The first three fields and the last keep their places in every format version, so that any release
 * can tell a newer pack from a damaged one. */
typedef struct pack_header {
    char magic[PACK_MAGIC_SIZE];
    uint32_t format_version, recipe;
    uint64_t file_size;
    uint64_t checksums_offset; /* one uint64_t for each chunk before it, padded to a whole chunk */
    uint64_t checksums_hash;
    uint64_t encoder_id;
    acp_source sources[ACP_DAT_COUNT];
    uint32_t cell_count;
    uint32_t section_count;
    pack_section sections[PACK_MAX_SECTIONS]; /* in file order */
    uint64_t checksum;                        /* of all of the above */
} pack_header;

/* 32 consecutive keys: which of them exist, and how many records have a lower key. */
typedef struct pack_index_word {
    uint32_t present, rank;
} pack_index_word;

/* Bytes within a section. Equal blobs are stored once. */
typedef struct pack_blob {
    uint32_t offset, size;
} pack_blob;

/* A bundle is a blob that starts with one of these for each of its arrays. */
typedef struct pack_array {
    uint32_t offset; /* from the start of the bundle */
    uint32_t count;
} pack_array;

/* ---- Tables. Those with an index ascend by id, which is their first field. ---- */

typedef struct pack_texture {
    uint32_t id, image_id, palette_id;
    uint32_t source_format; /* the RenderSurface's, which decides the coding */
    uint16_t width, height;
    uint32_t texels_size;
    uint64_t texels_offset;
    uint64_t source_hash[2]; /* of the source image, so that a refresh can reuse the texels */
} pack_texture;

/* The record of a kind whose assets are one blob each, in the kind's data section. */
typedef struct pack_entry {
    uint32_t id;
    pack_blob data;
} pack_entry;

/* What can be drawn and collided with. A cell's shape is a room under one surface list. */
typedef struct pack_shape {
    uint32_t first_draw, draw_count;
    uint32_t first_vertex, vertex_count;
    uint32_t first_index, index_count;
    pack_blob collision; /* empty when there is none */
    acp_bounds bounds;
} pack_shape;

typedef struct pack_mesh {
    uint32_t id;
    pack_shape shape;
    pack_blob lods;
    acp_sphere sphere;
    acp_vector sort_center;
} pack_mesh;

typedef struct pack_setup {
    uint32_t id, rest_placement;
    acp_bounds bounds;
    pack_blob data;
    pack_blob emitters; /* apart, because many setups share one script */
} pack_setup;

typedef struct pack_landblock {
    uint32_t id;
    uint32_t first_cell, cell_count;
    acp_bounds bounds;
    pack_blob terrain;  /* an acp_terrain, or empty */
    pack_blob outdoors; /* a bundle of OUTDOORS_*, or empty */
    pack_blob cells;    /* cell_count of pack_cell, then their tails */
} pack_landblock;

/* Its tail holds the placed objects, then the portals, then the visible set. */
typedef struct pack_cell {
    uint16_t number, portal_count;
    uint32_t flags, restriction_id, shape_index;
    acp_frame frame;
    uint32_t tail_offset; /* from the start of the landblock's cells */
    uint32_t placed_count;
    uint16_t visible_first, visible_last;
    uint32_t visible_count;
} pack_cell;

typedef struct pack_animation {
    uint32_t part_count, frame_count;
} pack_animation;

/* How the pack was baked, for later updates and for launchers. */
typedef struct pack_notes {
    uint32_t declines_highres; /* 1 if the high-res file was left aside on request */
    uint32_t low_res_count;    /* textures that took a later image of their list than the first */
} pack_notes;

/* ---- Earlier recipes ---- */

/* A material has only ever grown at its end, so each recipe stores the start of an acp_material. */
enum {
    RECIPE_8_MATERIAL_SIZE = 32,  /* up to texture_index */
    RECIPE_9_MATERIAL_SIZE = 36,  /* and opacity */
    RECIPE_10_MATERIAL_SIZE = 48, /* and blend, alpha_reference and state */
};

/* ---- The arrays of each bundle ---- */

enum {
    COLLISION_NODES,           /* acp_physics_node */
    COLLISION_REFERENCES,      /* uint16_t */
    COLLISION_POLYGONS,        /* acp_polygon */
    COLLISION_CELL_NODES,      /* acp_cell_node */
    COLLISION_PORTAL_POLYGONS, /* acp_polygon */
    COLLISION_CORNERS,         /* acp_vector */
    COLLISION_ARRAY_COUNT
};

enum {
    SETUP_TRAITS,            /* one acp_setup_traits */
    SETUP_PARTS,             /* acp_part */
    SETUP_PLACEMENT_KEYS,    /* uint32_t */
    SETUP_PLACEMENT_FRAMES,  /* acp_frame */
    SETUP_HOLDING_LOCATIONS, /* acp_location */
    SETUP_CONNECTION_POINTS, /* acp_location */
    SETUP_CYLINDERS,         /* acp_cylinder */
    SETUP_SPHERES,           /* acp_sphere */
    SETUP_LIGHTS,            /* acp_light */
    SETUP_ARRAY_COUNT
};

enum {
    OUTDOORS_PLACED,           /* acp_placed */
    OUTDOORS_BUILDINGS,        /* acp_building */
    OUTDOORS_BUILDING_PORTALS, /* acp_building_portal */
    OUTDOORS_BUILDING_CELLS,   /* uint16_t */
    OUTDOORS_RESTRICTIONS,     /* acp_restriction */
    OUTDOORS_ARRAY_COUNT
};

enum {
    REGION_LAND_HEIGHTS,     /* ACP_HEIGHT_STEPS of float */
    REGION_CALENDAR,         /* one acp_calendar */
    REGION_DETAILS,          /* two acp_detail: for buildings, then for cells */
    REGION_DAY_GROUPS,       /* acp_day_group */
    REGION_LETTERS,          /* char */
    REGION_SKY_OBJECTS,      /* acp_sky_object */
    REGION_KEYFRAMES,        /* acp_sky_keyframe */
    REGION_REPLACEMENTS,     /* acp_sky_replacement */
    REGION_TERRAIN_COLORS,   /* uint32_t */
    REGION_TERRAIN_TEXTURES, /* acp_terrain_texture */
    REGION_CORNER_MASKS,     /* acp_blend_mask */
    REGION_SIDE_MASKS,       /* acp_blend_mask */
    REGION_ROAD_MASKS,       /* acp_blend_mask */
    REGION_ARRAY_COUNT
};

enum {
    ANIMATION_SIZES,       /* one pack_animation */
    ANIMATION_HOOK_STARTS, /* uint32_t: one more than there are frames */
    ANIMATION_HOOKS,       /* acp_hook */
    ANIMATION_ROOT_FRAMES, /* acp_frame */
    ANIMATION_PART_FRAMES, /* acp_frame */
    ANIMATION_ARRAY_COUNT
};

/* In these three, the ranges into an array follow one another and fill it. */
enum {
    MOTION_DEFAULT_STYLE, /* one uint32_t */
    MOTION_STYLES,        /* acp_motion_style */
    MOTION_CYCLES,        /* acp_motion_entry */
    MOTION_MODIFIERS,     /* acp_motion_entry */
    MOTION_LINKS,         /* acp_motion_entry */
    MOTION_CLIPS,         /* acp_clip */
    MOTION_ARRAY_COUNT
};

enum {
    CLOTHING_BODIES,    /* acp_clothing_body */
    CLOTHING_PARTS,     /* acp_clothing_part */
    CLOTHING_SWAPS,     /* acp_clothing_swap */
    CLOTHING_TEMPLATES, /* acp_clothing_template */
    CLOTHING_DYES,      /* acp_dye */
    CLOTHING_RANGES,    /* acp_dye_range */
    CLOTHING_ARRAY_COUNT
};

enum {
    SCRIPT_TABLE_EFFECTS, /* acp_script_effect */
    SCRIPT_TABLE_CHOICES, /* acp_script_choice */
    SCRIPT_TABLE_ARRAY_COUNT
};

enum {
    SCENERY_TERRAIN_TYPES, /* acp_terrain_slots */
    SCENERY_SLOTS,         /* uint32_t */
    SCENERY_SCENE_TYPES,   /* acp_scene_type */
    SCENERY_CHOICES,       /* acp_scene_choice */
    SCENERY_SOURCES,       /* acp_scenery_source */
    SCENERY_FREQUENCIES,   /* float */
    SCENERY_SPHERES,       /* acp_sphere */
    SCENERY_ARRAY_COUNT
};

const char *section_name(uint32_t id);

/* The one version of a section that this release reads and writes. */
uint32_t section_version(section_id id);

/* Every release has written these, so a pack without one is damaged. Any other may be absent. */
static inline bool section_is_required(section_id id) {
    return id <= SECTION_PROBLEMS;
}

/* The order of the problems section. */
static inline uint64_t problem_rank(uint32_t dat, uint32_t id) {
    return (uint64_t)(dat == ACP_DAT_CELL) << 32 | id;
}

static inline uint64_t align_up(uint64_t value, uint64_t alignment) {
    return (value + alignment - 1) / alignment * alignment;
}

#endif
