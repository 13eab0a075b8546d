/* What goes into each kind of DAT record. Zero is a sensible default for every field, with two
 * conveniences throughout:
 *   - a rotation of all zeros is written as the identity;
 *   - when every key in a list of vertices, polygons or rooms is 0, they are numbered from 0. */
#ifndef EXAMPLES_DAT_WRITER_DEFS_H
#define EXAMPLES_DAT_WRITER_DEFS_H

#include "acpack/records.h"

#include <stdbool.h>
#include <stddef.h>

/* Fill a list with {pointer, count}, with ALL_OF(array), or in place with LIST(uint32_t, 1, 2, 3). */
#define LIST_OF(type)                                                                                        \
    struct {                                                                                                 \
        const type *items;                                                                                   \
        uint32_t count;                                                                                      \
    }
#define ALL_OF(array)                                                                                        \
    { array, sizeof(array) / sizeof((array)[0]) }
#define LIST(type, ...)                                                                                      \
    { (const type[]){__VA_ARGS__}, sizeof((const type[]){__VA_ARGS__}) / sizeof(type) }

/* ---- Materials and images ---- */

typedef struct surface_def {
    uint32_t type; /* ACP_SURFACE_*; without Image or ClipMap, a texture id adds Image; 0 gives Solid */
    uint32_t texture_id, color;
    float translucency, luminosity, diffuse;
} surface_def;

typedef struct palette_def {
    LIST_OF(uint32_t) colors;
} palette_def;

typedef struct surface_texture_def {
    LIST_OF(uint32_t) image_ids; /* most detailed first */
} surface_texture_def;

/* Values of render_surface_def.format. */
enum {
    STORED_R8G8B8 = 0x14,
    STORED_A8R8G8B8 = 0x15,
    STORED_X8R8G8B8 = 0x16,
    STORED_R5G6B5 = 0x17,
    STORED_X1R5G5B5 = 0x18,
    STORED_A1R5G5B5 = 0x19,
    STORED_A4R4G4B4 = 0x1A,
    STORED_A8 = 0x1C,
    STORED_X4R4G4B4 = 0x1E,
    STORED_A8B8G8R8 = 0x20,
    STORED_X8B8G8R8 = 0x21,
    STORED_P8 = 0x29,
    STORED_INDEX16 = 0x65,
    STORED_LANDSCAPE_RGB = 0xF3,
    STORED_LANDSCAPE_ALPHA = 0xF4,
    STORED_JPEG = 0x1F4,
    STORED_DXT1 = 0x31545844,
    STORED_DXT3 = 0x33545844,
    STORED_DXT5 = 0x35545844,
};

typedef struct render_surface_def {
    int32_t width, height;
    uint32_t format; /* 0 gives A8R8G8B8, whose texels are colours of type uint32_t */
    const void *bytes;
    size_t size; /* 0 gives the size that the format and the sides call for */
    uint32_t palette_id;
    bool high_res; /* goes into the high-res file */
} render_surface_def;

/* ---- Geometry ---- */

typedef struct uv_def {
    float u, v;
} uv_def;

typedef struct vertex_def {
    acp_vector position, normal;
    uv_def uv;                /* index 0 */
    LIST_OF(uv_def) more_uvs; /* from index 1 on */
    bool without_uvs;
    uint16_t key;
} vertex_def;

enum { POLYGON_DEF_CORNERS = 16 };

typedef struct polygon_def {
    uint8_t corner_count;                  /* past POLYGON_DEF_CORNERS, the arrays repeat */
    uint16_t corners[POLYGON_DEF_CORNERS]; /* vertex keys, counter-clockwise */
    int16_t front_slot, back_slot;
    int32_t sides;     /* 1: a back like the front; 2: a back with its own slot and UVs */
    uint8_t stippling; /* 1 makes the texture repeat; 4 and 8 leave out the front and back UV indices */
    int8_t front_uvs[POLYGON_DEF_CORNERS], back_uvs[POLYGON_DEF_CORNERS];
    uint16_t key;
} polygon_def;

/* A tree is a list of these in pre-order. A node's tag says which children follow it: "BPnn" and "BPIn" a
 * positive one, "BpIN" and "BpnN" a negative one, "BPIN", "BPnN" and "PORT" both. Each kind of tree writes
 * only the fields it has. An empty list gives one leaf, which in a physics tree holds every polygon. */
typedef struct node_def {
    const char *tag; /* NULL gives "LEAF" */
    acp_plane plane;
    acp_sphere sphere;
    int32_t leaf_index, solid;
    LIST_OF(uint16_t) polygon_keys;
    uint32_t portal_count; /* of a drawing tree's "PORT" */
} node_def;

typedef LIST_OF(vertex_def) vertex_defs;
typedef LIST_OF(polygon_def) polygon_defs;
typedef LIST_OF(node_def) tree_def;

typedef struct gfx_obj_def {
    LIST_OF(uint32_t) surface_ids;
    vertex_defs vertices;
    polygon_defs polygons, physics_polygons;
    tree_def drawing_tree, physics_tree;
    acp_vector sort_center;
    uint32_t degrade_id;
} gfx_obj_def;

typedef struct degrade_info_def {
    LIST_OF(acp_lod) levels;
} degrade_info_def;

typedef struct room_def {
    vertex_defs vertices;
    polygon_defs polygons, physics_polygons;
    LIST_OF(uint16_t) portal_keys; /* among `polygons` */
    tree_def cell_tree, physics_tree, drawing_tree;
    uint32_t key;
} room_def;

typedef struct environment_def {
    LIST_OF(room_def) rooms;
} environment_def;

/* ---- Setups and scripts ---- */

/* One word of a hook's payload: {.real = 0.5f}, or {.whole = 3}. */
typedef union word_def {
    uint32_t whole;
    float real;
} word_def;

/* Types 13 and 26 create particles, and type 5 swaps a mesh. Any other takes as much of `payload` as its
 * type has, and an unknown type takes none. */
typedef struct hook_def {
    double start_time; /* in a script only */
    uint32_t type;
    int32_t direction;
    uint32_t emitter_id; /* also type 5's GfxObj, of which the low 24 bits are packed */
    int32_t part;
    acp_frame frame;
    uint32_t instance;
    word_def payload[7];
} hook_def;

typedef struct script_def {
    LIST_OF(hook_def) hooks;
} script_def;

typedef struct effect_row_def {
    float limit;
    uint32_t script_id;
} effect_row_def;

typedef struct effect_def {
    uint32_t effect;
    LIST_OF(effect_row_def) rows;
} effect_def;

typedef struct script_table_def {
    LIST_OF(effect_def) effects;
} script_table_def;

typedef struct placement_def {
    uint32_t key;
    LIST_OF(acp_frame) frames; /* one for each part; the identity for those that lack one */
    LIST_OF(hook_def) hooks;
} placement_def;

typedef struct setup_def {
    LIST_OF(uint32_t) part_ids;
    LIST_OF(uint32_t) parents;  /* none, or one for each part */
    LIST_OF(acp_vector) scales; /* the same */
    LIST_OF(acp_location) holding_locations, connection_points;
    LIST_OF(placement_def) placements;
    LIST_OF(acp_cylinder) cylinders;
    LIST_OF(acp_sphere) spheres;
    LIST_OF(acp_light) lights;
    acp_setup_traits traits; /* flag bits 0 and 1 are set from `parents` and `scales` */
} setup_def;

/* ---- Motion ---- */

typedef struct frame_hook_def {
    uint32_t frame;
    hook_def hook;
} frame_hook_def;

typedef struct animation_def {
    uint32_t part_count, frame_count;
    const acp_frame *part_frames;  /* part_count for each frame; NULL gives identities */
    const acp_frame *root_frames;  /* one for each frame, or NULL for none */
    LIST_OF(frame_hook_def) hooks; /* those of one frame keep their order */
} animation_def;

typedef struct clip_def {
    uint32_t animation_id;
    int32_t low, high; /* a high of -1 means the last frame */
    float rate;
} clip_def;

/* A cycle's or a modifier's key is style << 16 | command & 0xFFFFFF. In a link it is the whole command. */
typedef struct motion_def {
    uint32_t key;
    LIST_OF(clip_def) clips;
    uint8_t flags;
    acp_vector velocity, omega; /* each is written unless all its bits are zero */
} motion_def;

typedef struct links_def {
    uint32_t key; /* of the motion that they lead from */
    LIST_OF(motion_def) motions;
} links_def;

typedef struct style_def {
    uint32_t style, default_motion;
} style_def;

typedef struct motion_table_def {
    uint32_t default_style;
    LIST_OF(style_def) styles;
    LIST_OF(motion_def) cycles, modifiers;
    LIST_OF(links_def) links;
} motion_table_def;

#define MOTION_KEY_DEF(style, command) ((uint32_t)(style) << 16 | ((uint32_t)(command)&0xFFFFFF))

/* ---- Clothing ---- */

typedef struct palette_set_def {
    LIST_OF(uint32_t) palette_ids;
} palette_set_def;

typedef struct texture_swap_def {
    uint32_t old_id, new_id;
} texture_swap_def;

typedef struct worn_part_def {
    uint32_t part, mesh_id;
    LIST_OF(texture_swap_def) textures;
} worn_part_def;

typedef struct body_def {
    uint32_t setup_id;
    LIST_OF(worn_part_def) parts;
} body_def;

typedef struct color_range_def {
    uint32_t start, length;
} color_range_def;

typedef struct dye_def {
    LIST_OF(color_range_def) ranges;
    uint32_t palette_set_id;
} dye_def;

typedef struct template_def {
    uint32_t key, icon_id;
    LIST_OF(dye_def) dyes;
} template_def;

typedef struct clothing_def {
    LIST_OF(body_def) bodies;
    LIST_OF(template_def) templates;
} clothing_def;

/* ---- The Region ---- */

typedef struct scene_object_def {
    uint32_t model_id;
    acp_frame frame;
    float frequency, spread_x, spread_y, min_scale, max_scale, max_heading, min_slope, max_slope;
    uint32_t align, unused, server;
} scene_object_def;

typedef struct scene_def {
    LIST_OF(scene_object_def) objects;
} scene_def;

typedef LIST_OF(uint32_t) word_list;

/* The sort centres and ranges of the acp_ records below are not written: the baker works those out. */
typedef struct keyframe_def {
    acp_sky_keyframe light;
    LIST_OF(acp_sky_replacement) replacements;
} keyframe_def;

typedef struct day_group_def {
    const char *name;
    float chance;
    LIST_OF(acp_sky_object) objects;
    LIST_OF(keyframe_def) keyframes;
} day_group_def;

typedef struct region_def {
    const float *land_heights;         /* ACP_HEIGHT_STEPS; NULL gives 2 m a step */
    acp_calendar calendar;             /* a day length of 0 gives retail's calendar */
    LIST_OF(day_group_def) day_groups; /* none gives one clear day, lit from above, with no objects */
    bool without_sky;
    bool without_sky_scripts;         /* the layout from before July 2012 */
    bool with_unused_parts;           /* sounds and the closing words, which the baker steps over */
    LIST_OF(word_list) scene_types;   /* each a list of Scene ids */
    LIST_OF(uint32_t) terrain_colors; /* one for each terrain type */
    LIST_OF(word_list)
    terrain_slots; /* by terrain type, the scene types that its scenery bits choose among */
    LIST_OF(acp_blend_mask) corner_masks, side_masks, road_masks;
    LIST_OF(acp_terrain_texture) terrain_textures;
    /* With a texture id, these go into entries 1 and 2 of terrain_textures, which is lengthened to suit. */
    acp_detail building_detail, cell_detail;
} region_def;

/* ---- The cell file ---- */

typedef struct land_block_def {
    acp_terrain terrain;
    bool has_info;
} land_block_def;

typedef struct building_portal_def {
    uint16_t flags, other_cell, other_portal;
    LIST_OF(uint16_t) cells;
} building_portal_def;

typedef struct building_def {
    acp_placed placed;
    uint32_t leaf_count;
    LIST_OF(building_portal_def) portals;
} building_def;

typedef struct land_block_info_def {
    uint32_t cell_count;
    LIST_OF(acp_placed) placed;
    LIST_OF(building_def) buildings;
    LIST_OF(acp_restriction) restrictions;
} land_block_info_def;

typedef struct env_cell_def {
    uint32_t environment_id;
    uint16_t room_key;
    LIST_OF(uint32_t) surface_ids; /* whole ids, of which the low 16 bits are written */
    acp_frame frame;
    LIST_OF(acp_cell_portal) portals;
    LIST_OF(uint16_t) visible_cells;
    LIST_OF(acp_placed) placed;
    uint32_t restriction_id;
    bool seen_outside;
} env_cell_def;

#endif
