/* An asset of any kind as a few arrays, so that list, uses and diff need to know no kind by itself. */
#ifndef CLI_COMMANDS_BROWSE_CONTENTS_H
#define CLI_COMMANDS_BROWSE_CONTENTS_H

#include "cli/assets.h"

/* A pack has one Region, which is browsed as if it were an asset of one more kind. */
enum { KIND_REGION = ACP_KIND_COUNT };

const char *kind_name(acp_kind kind);

/* A field of an item, for the masks below, which have a bit for each 32-bit word. */
#define FIELD(type, field) (UINT64_C(1) << offsetof(type, field) / sizeof(uint32_t))

typedef struct content_array {
    const char *name; /* what `list` calls its count, or NULL to leave it out */
    const void *items;
    uint32_t count, item_size;
    uint64_t references; /* the fields that hold the id of a portal record */
    uint64_t places;     /* those that hold a place in the pack, and so differ between equal assets */
} content_array;

enum { MAX_CONTENT_ARRAYS = 24 };

/* It points into itself, so it stays where it was filled. */
typedef struct contents {
    content_array arrays[MAX_CONTENT_ARRAYS];
    uint32_t array_count;
    /* A mesh's or a cell's, which are not among the arrays. The other kinds have no draws. */
    const acp_draw *draws;
    const acp_geometry *geometry;
    uint32_t draw_count;
    uint64_t texture_hash;
    union {
        const acp_material *material;
        acp_texture texture;
        acp_palette palette;
        acp_mesh mesh;
        acp_setup setup;
        acp_landblock landblock;
        acp_cell cell;
        const acp_particles *particles;
        acp_animation animation;
        acp_motion_table motion_table;
        acp_palette_set palette_set;
        acp_clothing clothing;
        acp_script script;
        acp_script_table script_table;
        acp_scene scene;
        acp_region region;
    };
} contents;

/* For an asset that the pack lists, so any failure is damage. It leaves out collision, and what a cell sees.
 */
acp_result get_contents(const acp_pack *pack, asset wanted, contents *found);

/* The collision of a mesh or a cell. */
acp_result get_collision_contents(const acp_pack *pack, asset wanted, contents *out);

/* Word `field` of an item. */
uint32_t read_field(const content_array *array, uint32_t item, uint32_t field);

#endif
