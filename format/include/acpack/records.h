/* The records that the loader hands out as they lie in the pack: little-endian, with no padding.
 * Space is right-handed, Z up, in metres. Colours are 0xAARRGGBB. An id of 0 means "none". */
#ifndef ACPACK_RECORDS_H
#define ACPACK_RECORDS_H

#include <stdint.h>

#define ACP_NO_INDEX 0xFFFFFFFFu

typedef uint32_t acp_kind;
enum {
    ACP_KIND_MATERIAL = 0,
    ACP_KIND_TEXTURE = 1,
    ACP_KIND_PALETTE = 2,
    ACP_KIND_MESH = 3,
    ACP_KIND_SETUP = 4,
    ACP_KIND_LANDBLOCK = 5, /* those that have only cells or objects, and no terrain, too */
    ACP_KIND_CELL = 6,
    ACP_KIND_EMITTER = 7,
    ACP_KIND_ANIMATION = 8,
    ACP_KIND_MOTION_TABLE = 9,
    ACP_KIND_PALETTE_SET = 10,
    ACP_KIND_CLOTHING = 11,
    ACP_KIND_SCRIPT = 12,
    ACP_KIND_SCRIPT_TABLE = 13,
    ACP_KIND_SCENE = 14,
    ACP_KIND_COUNT = 15, /* grows from release to release */
};

typedef struct acp_kind_info {
    const char *name, *plural; /* such as "mesh" and "meshes" */
    uint32_t id_type; /* the top byte of its ids; 0 for landblocks and cells, which use all of theirs */
} acp_kind_info;

/* ---- Shapes ---- */

typedef struct acp_vector {
    float x, y, z;
} acp_vector;

typedef struct acp_quaternion {
    float w, x, y, z;
} acp_quaternion;

typedef struct acp_frame {
    acp_vector origin;
    acp_quaternion rotation;
} acp_frame;

/* A 3 x 4 matrix, row by row, for column vectors. */
typedef struct acp_transform {
    float rows[3][4];
} acp_transform;

typedef struct acp_bounds {
    acp_vector min, max;
} acp_bounds;

typedef struct acp_sphere {
    acp_vector center;
    float radius;
} acp_sphere;

typedef struct acp_cylinder {
    acp_vector origin;
    float radius, height;
} acp_cylinder;

/* A point p is in front when dot(normal, p) + offset > 0. */
typedef struct acp_plane {
    acp_vector normal;
    float offset;
} acp_plane;

/* ---- Materials ---- */

/* Bits of acp_material.type, as in the Surface record. */
enum {
    ACP_SURFACE_SOLID = 0x1,
    ACP_SURFACE_IMAGE = 0x2,
    ACP_SURFACE_CLIP_MAP = 0x4,
    ACP_SURFACE_TRANSLUCENT = 0x10,
    ACP_SURFACE_ALPHA = 0x100,
    ACP_SURFACE_INVERSE_ALPHA = 0x200,
    ACP_SURFACE_ADDITIVE = 0x10000,
};

enum {
    ACP_BLEND_OPAQUE = 0,
    ACP_BLEND_STRAIGHT_ALPHA = 1,
    ACP_BLEND_ALPHA_ADDITIVE = 2,
    ACP_BLEND_ADDITIVE = 3,
    ACP_BLEND_INVERSE_ALPHA = 4,
    ACP_BLEND_INVERSE_ADDITIVE = 5,
    ACP_BLEND_CLIP = 6,
    ACP_BLEND_COUNT = 7,
};

/* Bits of acp_material.state. */
enum {
    ACP_STATE_ALPHA_TEST = 0x1,
    ACP_STATE_FOG = 0x2,
    ACP_STATE_DEPTH_WRITE = 0x4,
    ACP_STATE_CLIP_TEXELS = 0x8, /* sample the texture as read with ACP_READ_CLIP_MAP */
};

/* One Surface with its SetSurface state resolved. The table of them is a valid std430 buffer. */
typedef struct acp_material {
    uint32_t id;
    uint32_t type; /* ACP_SURFACE_*, with any derived Translucent bit */
    float translucency, luminosity, diffuse;
    uint32_t color;         /* 0 when there is a texture */
    uint32_t texture_id;    /* 0 when there is a colour */
    uint32_t texture_index; /* the texture's place among the pack's textures, or ACP_NO_INDEX */
    float opacity;
    uint32_t blend;           /* ACP_BLEND_* */
    uint32_t alpha_reference; /* in 255ths: 0, 100 or 200 */
    uint32_t state;           /* ACP_STATE_* */
} acp_material;

/* ---- Textures ---- */

enum { ACP_FORMAT_RGBA8 = 0, ACP_FORMAT_BC1 = 1, ACP_FORMAT_BC2 = 2, ACP_FORMAT_BC3 = 3 };

/* ---- Geometry ---- */

typedef struct acp_vertex {
    acp_vector position;
    acp_vector normal; /* as stored: not normalised, and sometimes zero */
    float u, v;
} acp_vertex;

/* VkDrawIndexedIndirectCommand, and its twin in OpenGL, Direct3D 12 and WebGPU. */
typedef struct acp_draw_command {
    uint32_t index_count, instance_count, first_index;
    int32_t vertex_offset;
    uint32_t first_instance;
} acp_draw_command;

/* Bits of acp_draw.mask. At most one of the last three is set. */
enum {
    ACP_MASK_REPEAT = 0x1, /* the texture repeats; without this bit it clamps */
    ACP_MASK_BLENDED = 0x2,
    ACP_MASK_TRANSLUCENT = 0x4,
    ACP_MASK_CLIP = 0x8,
};

/* Counter-clockwise triangles with one material. A batch too large for 16-bit indices is several
 * consecutive draws with one slot. */
typedef struct acp_draw {
    acp_draw_command command; /* one instance, with offsets into the pack's pools */
    uint32_t material_index;
    uint32_t mask; /* ACP_MASK_* */
    uint32_t slot; /* the place in the record's surface list */
} acp_draw;

/* One level of detail. */
typedef struct acp_lod {
    uint32_t mesh_id; /* 0, or an id that the pack lacks, draws nothing */
    uint32_t mode;
    float min_distance, ideal_distance, max_distance;
} acp_lod;

/* ---- Collision ---- */

/* Tree nodes lie in pre-order, root first, so a child always comes after its parent. */
enum { ACP_TAG_LEAF = 0x4C454146 };

typedef struct acp_physics_node {
    uint32_t tag;                /* four letters, the first in the top byte */
    uint32_t positive, negative; /* node indices, or ACP_NO_INDEX */
    uint32_t subtree_end;        /* the first node after all of this one's descendants */
    acp_plane plane;             /* zero in a leaf */
    acp_sphere sphere;
    int32_t leaf_index, solid;
    uint32_t first_reference, reference_count; /* in acp_collision.references */
} acp_physics_node;

typedef struct acp_cell_node {
    uint32_t tag;
    uint32_t positive, negative;
    int32_t leaf_index;
    acp_plane plane;
} acp_cell_node;

typedef struct acp_polygon {
    acp_plane plane;       /* all zeros when the polygon has no area */
    uint32_t first_corner; /* in acp_collision.corners */
    uint16_t corner_count;
    uint16_t key;
    int32_t sides;
} acp_polygon;

/* ---- Setups ---- */

typedef struct acp_part {
    uint32_t mesh_id; /* 0 when the part draws nothing */
    uint32_t parent;  /* as stored, or ACP_NO_INDEX; it has no bearing on the transform */
    acp_vector scale;
} acp_part;

/* A holding location or a connection point. */
typedef struct acp_location {
    int32_t key, part;
    acp_frame frame;
} acp_location;

typedef struct acp_light {
    int32_t type;
    acp_frame frame;
    uint32_t color;
    float intensity, falloff, cone;
} acp_light;

typedef struct acp_particle_range {
    acp_vector direction;
    float min, max;
} acp_particle_range;

/* The fields of a ParticleEmitter record. */
typedef struct acp_particles {
    int32_t emitter_type, particle_type;
    uint32_t mesh_id, hardware_mesh_id;
    double birth_rate, total_seconds, lifespan, lifespan_spread;
    int32_t max_particles, initial_particles, total_particles;
    acp_particle_range offset, a, b, c;
    float start_scale, final_scale, scale_spread;
    float start_translucency, final_translucency, translucency_spread;
    uint32_t parent_local;
} acp_particles;

/* A particle hook of a Setup's default script. */
typedef struct acp_emitter {
    double start_time;
    uint32_t emitter_id;
    int32_t part; /* -1: the object itself */
    acp_frame frame;
    uint32_t instance;
    uint32_t hook_type; /* 13, or 26 when it blocks */
    int32_t direction;
    acp_particles particles;
} acp_emitter;

/* The fields that a Setup has once. */
typedef struct acp_setup_traits {
    uint32_t flags;
    float height, radius, step_up, step_down;
    acp_sphere sorting_sphere, selection_sphere;
    uint32_t animation_id, script_id, motion_table_id, sound_table_id, script_table_id;
} acp_setup_traits;

/* ---- Cells and landblocks ---- */

/* An object at a frame relative to its landblock. */
typedef struct acp_placed {
    uint32_t model_id; /* a mesh or a setup; an id that the pack lacks draws nothing */
    acp_frame frame;
} acp_placed;

/* As stored: some retail portals are one-way, or point past the neighbour's list. */
typedef struct acp_cell_portal {
    uint16_t flags;
    uint16_t polygon_key; /* matches acp_polygon.key in acp_collision.portal_polygons */
    uint16_t other_cell;  /* 0xFFFF: outside */
    uint16_t other_portal;
} acp_cell_portal;

typedef struct acp_building {
    acp_placed placed;
    uint32_t leaf_count;
    uint32_t first_portal, portal_count; /* in acp_landblock.building_portals */
} acp_building;

typedef struct acp_building_portal {
    uint16_t flags, other_cell, other_portal;
    uint16_t cell_count;
    uint32_t first_cell; /* in acp_landblock.building_cells */
} acp_building_portal;

typedef struct acp_restriction {
    uint32_t cell_id, object_id;
} acp_restriction;

enum { ACP_TERRAIN_SIDE = 9, ACP_TERRAIN_VERTICES = 81, ACP_HEIGHT_STEPS = 256 };

/* Vertex (x, y) is entry 9x + y. Vertices are 24 m apart. */
typedef struct acp_terrain {
    uint16_t words[ACP_TERRAIN_VERTICES];  /* road in bits 0-1, terrain type in 2-6, scenery in 11-15 */
    uint8_t heights[ACP_TERRAIN_VERTICES]; /* indices into acp_region.land_heights */
    uint8_t reserved;
} acp_terrain;

/* ---- The Region ---- */

typedef struct acp_calendar {
    double zero_time_of_year;
    uint32_t zero_year;
    float day_length;
    uint32_t days_per_year;
    uint32_t reserved;
} acp_calendar;

/* Its ranges lie in the arrays of acp_region. */
typedef struct acp_day_group {
    float chance;
    uint32_t first_letter, letter_count; /* its name */
    uint32_t first_object, object_count;
    uint32_t first_keyframe, keyframe_count; /* in stored order */
} acp_day_group;

typedef struct acp_sky_object {
    float begin_time, end_time, begin_angle, end_angle, u_velocity, v_velocity;
    uint32_t model_id, script_id, properties;
    acp_vector sort_center; /* zero for a setup or a missing mesh */
} acp_sky_object;

typedef struct acp_sky_keyframe {
    float begin, light_brightness, light_heading, light_pitch;
    uint32_t light_color;
    float ambient_brightness;
    uint32_t ambient_color;
    float fog_start, fog_end;
    uint32_t fog_color, fog_mode;
    uint32_t first_replacement, replacement_count;
} acp_sky_keyframe;

typedef struct acp_sky_replacement {
    uint32_t object_index; /* within the day group; as stored, so it may name no object */
    uint32_t mesh_id;
    float rotate, transparent, luminosity, max_bright; /* degrees, then percentages */
    acp_vector sort_center;
} acp_sky_replacement;

typedef struct acp_terrain_texture {
    uint32_t terrain_type, texture_id, tiling;
    uint32_t vertex_tint[6];
    uint32_t detail_tiling, detail_texture_id;
} acp_terrain_texture;

typedef struct acp_blend_mask {
    uint32_t code, texture_id;
} acp_blend_mask;

/* Off when texture_id is 0; then the index is ACP_NO_INDEX and the tiling 0. */
typedef struct acp_detail {
    uint32_t texture_id, texture_index, tiling;
} acp_detail;

/* ---- Sources and problems ---- */

enum { ACP_DAT_PORTAL = 0, ACP_DAT_CELL = 1, ACP_DAT_HIGHRES = 2, ACP_DAT_COUNT = 3 };

/* One DAT file as it was baked. All zeros for a file that was not there. */
typedef struct acp_source {
    uint64_t size;
    uint64_t hash; /* XXH3-64 of the whole file, seed 0 */
    int32_t iteration;
    uint32_t present;
} acp_source;

/* acp_problem.cause. Where `detail` has a meaning, it is given. */
enum {
    ACP_CAUSE_NONE = 0,
    ACP_CAUSE_BROKEN_CHAIN = 1, /* it ends early, loops or leaves the file */
    ACP_CAUSE_BAD_COMPRESSION = 2,
    ACP_CAUSE_TOO_SHORT = 3,
    ACP_CAUSE_WRONG_ID = 4,
    ACP_CAUSE_BAD_VERTEX_TYPE = 5,
    ACP_CAUSE_UNKNOWN_HOOK = 6,
    ACP_CAUSE_PAST_LIMIT = 7,
    ACP_CAUSE_MISSING_IMAGE = 8,       /* the image, if the texture names one */
    ACP_CAUSE_MISSING_PALETTE = 9,     /* the palette */
    ACP_CAUSE_UNKNOWN_FORMAT = 10,     /* the image */
    ACP_CAUSE_BAD_IMAGE_SIZE = 11,     /* the image */
    ACP_CAUSE_BAD_JPEG = 12,           /* the image */
    ACP_CAUSE_MISSING_TEXTURE = 13,    /* the texture */
    ACP_CAUSE_MISSING_ROOM = 14,       /* the Environment */
    ACP_CAUSE_MISSING_VERTEX = 15,     /* the polygon's key */
    ACP_CAUSE_MISSING_MATERIAL = 16,   /* the slot */
    ACP_CAUSE_MISSING_POLYGON = 17,    /* its key */
    ACP_CAUSE_MISSING_PART = 18,       /* the part's index */
    ACP_CAUSE_MISSING_LODS = 19,       /* the DegradeInfo */
    ACP_CAUSE_MISSING_SCRIPT = 20,     /* the script */
    ACP_CAUSE_MISSING_EMITTER = 21,    /* the emitter */
    ACP_CAUSE_SURPLUS_BYTES = 22,      /* how many; only a scan minds them */
    ACP_CAUSE_MISSING_ANIMATION = 23,  /* the animation */
    ACP_CAUSE_MISSING_SCENE = 24,      /* the Scene */
    ACP_CAUSE_MISSING_SCENE_TYPE = 25, /* its index */
    ACP_CAUSE_COUNT = 26,
};

/* The first thing found wrong with one DAT record. */
typedef struct acp_problem {
    uint32_t id;
    uint32_t detail;
    uint16_t cause;   /* ACP_CAUSE_* */
    uint8_t dat;      /* ACP_DAT_*: portal and cell ids overlap */
    uint8_t left_out; /* 0 when the rest of the asset was baked */
} acp_problem;

#endif
