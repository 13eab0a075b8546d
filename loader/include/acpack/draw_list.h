/* From things to draw to indirect draw commands, in memory that the caller owns. Nothing here allocates.
 *
 *     acp_instance instance;
 *     acp_init_instance(&instance, ACP_INSTANCE_LANDBLOCK, 0xA9B4FFFF);
 *     acp_build_draw_list(pack, &instance, 1, NULL, &list);
 *
 * Then, for each run in turn: bind its pipeline and texture, push its constants, and make one indirect
 * call for its commands. */
#ifndef ACPACK_DRAW_LIST_H
#define ACPACK_DRAW_LIST_H

#include "acpack/assets.h"
#include "acpack/shading.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- What to draw ---- */

/* acp_instance.kind */
enum {
    ACP_INSTANCE_MODEL = 0,     /* a mesh or a setup, whichever the id names */
    ACP_INSTANCE_BUILDING = 1,  /* a model as a building's shell: no untextured batches, and takes detail */
    ACP_INSTANCE_CELL = 2,      /* its room, then its objects */
    ACP_INSTANCE_LANDBLOCK = 3, /* its objects, its buildings, then each cell; terrain is not in draw lists */
};

/* Bits of acp_instance.flags, for cells and landblocks. */
enum {
    ACP_WITHOUT_OBJECTS = 0x1, /* no placed objects, indoors or out; buildings stay */
    ACP_WITHOUT_CELLS = 0x2,   /* a landblock without its rooms or their objects */
    ACP_WITH_SCENERY = 0x4, /* a landblock's scenery too, after its objects; none if the pack has no Scenes */
};

typedef struct acp_part_swap {
    uint32_t part;
    uint32_t mesh_id; /* 0 hides the part */
} acp_part_swap;

/* Changes the batches of a part whose material has the texture `texture_id`. */
typedef struct acp_texture_swap {
    uint32_t part; /* ACP_NO_INDEX for every part */
    uint32_t texture_id;
    uint32_t new_texture_id; /* 0 keeps it; another may change the state, as in acp_swap_texture */
    uint32_t handle;         /* 0, or the caller's own number for a dyed copy, up to ACP_TEXTURE_NUMBER */
} acp_texture_swap;

/* What sets one creature apart from its setup. A mesh counts as a setup of one part.
 * Of several swaps that apply to one part or batch, the last is taken. */
typedef struct acp_appearance {
    const acp_transform *pose; /* one for each part, with its scale; NULL for the rest pose */
    const acp_part_swap *part_swaps;
    const acp_texture_swap *texture_swaps;
    uint32_t pose_count, part_swap_count, texture_swap_count;
} acp_appearance;

typedef struct acp_instance {
    acp_transform transform; /* for a cell, that of its landblock: the cell's own frame is added */
    uint32_t kind, id, flags;
    float opacity;                    /* 0 draws nothing; below 1, solid batches are blended */
    uint32_t user_data;               /* copied to each of its draws */
    const acp_appearance *appearance; /* NULL, or for a model or building */
} acp_instance;

/* The identity transform, opacity 1, and nothing else. */
ACP_API void acp_init_instance(acp_instance *instance, uint32_t kind, uint32_t id);

/* Takes a cell or a landblock apart into models, buildings and bare cells that draw the same, so that
 * they can be culled and sorted. Any other instance is its own one piece. `*count` gets the number of
 * pieces, also with ACP_TOO_SMALL, when that is more than `capacity`. */
ACP_API acp_result acp_split_instance(const acp_pack *pack, const acp_instance *whole, acp_instance *pieces,
                                      uint32_t capacity, uint32_t *count);

/* Puts instances in the order that blending needs, by the distance to a mesh's sort centre, the centre
 * of a setup's sorting sphere, or the centre of a cell's or landblock's bounds. Equal distances keep their
 * order. `scratch` is working memory for 2 * count words. On ACP_DAMAGED nothing has moved. */
ACP_API acp_result acp_sort_far_to_near(const acp_pack *pack, const acp_vector *camera,
                                        acp_instance *instances, uint32_t count, uint64_t *scratch);

/* ---- How to draw it ---- */

/* Bits of acp_draw_options.flags. */
enum {
    /* Detail textures on building shells and rooms. Beware: the detail texel's alpha then replaces the
     * base texel's, and with the game's own detail textures glass and cut-outs there all but vanish. */
    ACP_DRAW_DETAIL = 0x1,
    /* Runs go on across changes of texture and wrap mode; shaders read acp_draw_data.texture_key. */
    ACP_DRAW_BINDLESS = 0x2,
};

/* Where a client has put a copy of one acp_geometry, counted in vertices and indices. */
typedef struct acp_geometry_base {
    uint32_t first_vertex, first_index;
} acp_geometry_base;

/* Zeroed, or a NULL pointer: no detail, no camera, and offsets into the pack's two pools. */
typedef struct acp_draw_options {
    uint32_t flags;
    uint32_t target; /* ACP_TARGET_* bits for objects; ACP_TARGET_CELL is worked out */
    /* Picks each mesh's level of detail, turns those that face it, and orders a setup's blended parts.
     * NULL for a distance of 0. */
    const acp_vector *camera;
    /* For a client that uploads geometry piece by piece. Called for each mesh (ACP_KIND_MESH, with
     * acp_mesh.index) and room (ACP_KIND_CELL, with acp_cell.shape_index) about to be drawn. It sets
     * *base and returns 1, or returns 0 to leave the piece out because it is not uploaded yet. */
    uint32_t (*rebase)(void *context, acp_kind kind, uint32_t index, const acp_geometry *geometry,
                       acp_geometry_base *base);
    void *context;
} acp_draw_options;

/* ---- The result ---- */

/* Fields of a texture key, which says in one word what to sample and how. */
enum {
    ACP_TEXTURE_NUMBER = 0x00FFFFFF,   /* an acp_texture.index, or with ACP_TEXTURE_OWN a handle */
    ACP_TEXTURE_PRESENT = 0x01000000,  /* without it, use the material's colour */
    ACP_TEXTURE_OWN = 0x02000000,      /* the number is an acp_texture_swap.handle */
    ACP_TEXTURE_CLIP_MAP = 0x04000000, /* the texels as read with ACP_READ_CLIP_MAP */
    ACP_TEXTURE_REPEAT = 0x08000000,   /* the sampler repeats; without it, it clamps */
};

/* 64 bytes, found through a command's first_instance. Bind an array of them as an instance-rate vertex
 * buffer. It is also a std430 buffer, but on OpenGL and Direct3D 12 the instance id leaves out
 * first_instance. */
typedef struct acp_draw_data {
    acp_transform transform;
    uint32_t material_index; /* for colour, luminosity and diffuse; state and texture are in the run */
    float opacity;           /* the material's times the instance's */
    uint32_t user_data;
    uint32_t texture_key;
} acp_draw_data;

/* Neighbouring commands with the same state: one indirect call. */
typedef struct acp_run {
    uint32_t first_command, command_count;
    uint32_t pipeline;                /* an index for acp_get_pipeline and acp_pipeline_handles */
    uint32_t texture_id, texture_key; /* the id is 0 for no texture; both are 0 in bindless runs */
    acp_constants constants;
} acp_run;

typedef struct acp_deferred_draw {
    acp_draw_command command;
    acp_run run;
} acp_deferred_draw;

typedef struct acp_draw_list {
    /* Set by the caller: four arrays of `capacity` entries each, or NULL when that is 0.
     * The first two are never read, so they may be write-combined GPU memory. */
    acp_draw_command *commands;
    acp_draw_data *data;
    acp_run *runs;
    acp_deferred_draw *scratch; /* working memory */
    uint32_t capacity;

    /* Set by acp_build_draw_list. */
    uint32_t draw_count; /* entries in `commands` and in `data`; with ACP_TOO_SMALL, the capacity needed */
    uint32_t run_count;  /* 0 after any failure */
    uint32_t first_clip_run, first_alpha_run; /* where the in-place runs end, and the clip list's */
    uint32_t missing_count; /* instances and swaps that name what the pack lacks, and pieces not uploaded */
} acp_draw_list;

/* The most parts, and the most draws, that one instance may have. The game's own are far below it. */
enum { ACP_MAX_INSTANCE_DRAWS = 0x80000 };

/* Fills the list, replacing what it held. What the pack lacks draws nothing and is no error.
 * The failures are ACP_TOO_SMALL, ACP_DAMAGED, ACP_BAD_DATS past ACP_MAX_INSTANCE_DRAWS, and ACP_BAD_ARGUMENT
 * for an unknown kind, a pose with fewer transforms than there are parts, a handle that is too large, or more
 * than 2^32 - 1 draws. */
ACP_API acp_result acp_build_draw_list(const acp_pack *pack, const acp_instance *instances,
                                       uint32_t instance_count, const acp_draw_options *options,
                                       acp_draw_list *list);

#ifdef __cplusplus
}
#endif

#endif
