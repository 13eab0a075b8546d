/* From a camera to a whole frame: culled through portals, lit, sorted and batched, with ground and sky.
 * The shaders' side is in acpack/frame_vertex.glsl and acpack/frame_fragment.glsl.
 *
 *     acp_build_frame(world, &view, actors, actor_count, &frame);
 *     while (acp_next_change(world, 0, &change)) upload or free it, and call acp_set_uploaded;
 *     copy frame.uniforms, .commands, .instances and .lights to the GPU;
 *     for each pass: clear what it says, and set its stencil reference;
 *         for each run: bind its pipeline, textures and constants, and make one indirect call.
 *
 * One thread uses a world at a time. Only acp_create_world allocates: the world, unless you give it memory,
 * and the pack's thread for hints. */
#ifndef ACPACK_FRAMES_H
#define ACPACK_FRAMES_H

#include "acpack/draw_list.h"
#include "acpack/effects.h"
#include "acpack/light.h"
#include "acpack/outdoors.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- The world: what is in range of the eye ---- */

typedef struct acp_world acp_world;

enum {
    ACP_MAX_RADIUS = 32,
    ACP_MAX_GROUND_RADIUS = 64,
    ACP_MAX_PART_CAPACITY = 0x1000000,
    ACP_MAX_INSTANCE_CAPACITY = 0x100000,
};

/* Bits of acp_world_options.flags. */
enum {
    /* The client has the pack's whole vertex and index pools, so no geometry arrives or leaves. */
    ACP_WORLD_WHOLE_POOLS = 0x1,
    /* Runs go on across wrap modes: the shader picks a sampler with acp_texture_repeats(). */
    ACP_WORLD_ANY_WRAP = 0x2,
    ACP_WORLD_WITHOUT_SCENERY = 0x4,
    /* Runs go on across alpha references: theirs is 0, and each draw's is in its instance, where
     * acp_mesh_fragment finds it. */
    ACP_WORLD_ANY_REFERENCE = 0x8,
};

/* A capacity of 0 takes a default, which suits the game's own data at the radius. */
typedef struct acp_world_options {
    uint32_t struct_size;
    uint32_t flags;
    uint32_t radius;            /* of objects, in landblocks; 0 is the eye's own alone */
    uint32_t ground_radius;     /* 0 for twice `radius`, and never less than `radius` */
    uint32_t part_capacity;     /* the parts of all placed objects and scenery in range */
    uint32_t instance_capacity; /* the draws of one frame */
    uint32_t handle_capacity;   /* above every acp_texture_swap.handle */
    uint32_t room_cache_size;   /* bytes for what is worked out about the rooms in sight; at least 16,384 */
    /* NULL to have it allocated. Or acp_world_sizes.bytes of your own, which must outlive the world. */
    void *memory;
} acp_world_options;

/* What a world takes, and what a client must have room for on the GPU. */
typedef struct acp_world_sizes {
    uint64_t bytes; /* the one allocation; the system backs only the pages that come into use */
    uint32_t instance_capacity, command_capacity, light_capacity; /* the most in one acp_frame_data */
    uint32_t ground_patch_count; /* the length of the client's buffer of acp_ground_patch */
} acp_world_sizes;

/* ACP_BAD_ARGUMENT for an unknown flag, or a radius or capacity past its limit. */
ACP_API acp_result acp_get_world_sizes(const acp_pack *pack, const acp_world_options *options,
                                       acp_world_sizes *sizes);

/* NULL on failure. The pack must outlive the world. */
ACP_API acp_world *acp_create_world(const acp_pack *pack, const acp_world_options *options, acp_error *error);
ACP_API void acp_destroy_world(acp_world *world); /* accepts NULL */

/* Does the slow part of bringing a landblock into range, which is reading and checking all that it names.
 * Any thread may call it at any time, for any world of this pack. It is never required. */
ACP_API acp_result acp_prepare_landblock(const acp_pack *pack, uint32_t id);

/* ---- Streaming ---- */

/* acp_change.kind */
enum {
    ACP_CHANGE_GEOMETRY = 0, /* of a mesh or a room */
    ACP_CHANGE_TEXTURE = 1,
    ACP_CHANGE_GROUND = 2,
};

/* One landblock's ground, as a std430 array element. */
typedef struct acp_ground_patch {
    float vertices[ACP_TERRAIN_VERTICES][4]; /* the normal, then the height */
    acp_ground_square squares[ACP_TERRAIN_SQUARES];
    uint32_t diagonals[4]; /* acp_terrain_diagonals, low word first, then zeros */
} acp_ground_patch;

/* Something that came into range, or left it. */
typedef struct acp_change {
    uint32_t kind;
    uint32_t arrived;  /* 0 when it left: frames no longer use it, and it is no longer uploaded */
    uint32_t resource; /* names it for as long as the world lasts; small enough to index an array */

    /* A texture. Read it with acp_read_texture, these flags and ACP_READ_ALL_LEVELS. */
    uint32_t read_flags;
    acp_texture texture;

    /* Geometry. */
    acp_geometry geometry;

    /* Ground. Copy it to this place in the buffer before the world's next call. It needs no freeing. */
    const acp_ground_patch *patch;
    uint32_t patch_index;
} acp_change;

/* What only actors or the sky have used leaves once so many frames have gone by without it. */
enum { ACP_IDLE_FRAMES = 600 };

/* The flag of acp_next_change: of the arrivals, only those that the last frame had to leave out. */
enum { ACP_ONLY_MISSED = 0x1 };

/* Returns 1 and fills `change`, or returns 0 if there is none. Departures come first, then what the last
 * frame missed, then all other arrivals, from the nearest landblock outwards. Stop whenever time is up. */
ACP_API uint32_t acp_next_change(acp_world *world, uint32_t flags, acp_change *change);

enum { ACP_MAX_BINDING = 0xFFFFFE, ACP_MAX_LAYER = 0xFFFFFF };

/* Where the client has put a resource. Draws whose textures have the same binding can share a run, so:
 *
 *     one texture at a time     the binding names the texture; the layer is 0
 *     texture arrays            the binding names the array; the layer is the texture's place in it
 *     bindless                  the binding is 0; the layer is the descriptor's index */
typedef struct acp_upload {
    uint32_t binding, layer;
    acp_geometry_base base;
} acp_upload;

/* Lets frames use a resource, however long after it arrived; a later call moves it, and NULL withdraws it.
 * For ground, pass a zeroed `upload`. ACP_NOT_FOUND if the resource has left in the meantime. */
ACP_API acp_result acp_set_uploaded(acp_world *world, uint32_t resource, const acp_upload *upload);

/* The same for a dyed texture of the client's own, by its acp_texture_swap.handle. */
ACP_API acp_result acp_set_handle_uploaded(acp_world *world, uint32_t handle, const acp_upload *upload);

/* ---- What to draw ---- */

/* Bits of acp_view.flags. */
enum {
    ACP_VIEW_DETAIL = 0x1, /* as ACP_DRAW_DETAIL, with the same warning */
    ACP_VIEW_STILL = 0x2,  /* placed objects keep their rest pose, and have no effects */
    ACP_VIEW_WITHOUT_SKY = 0x4,
    ACP_VIEW_WITHOUT_GROUND = 0x8,
    ACP_VIEW_WITHOUT_OBJECTS = 0x10, /* no placed objects or scenery; buildings and actors stay */
    ACP_VIEW_NEAREST_LEVELS = 0x20,  /* each mesh's level of detail for a distance of 0 */
    /* For a camera that is in no cell. Portals play no part: a room is drawn with its visible set, and an
     * outdoor id as the outdoors and all of that landblock's cells. Rooms have no outer side, so one sees
     * into them. */
    ACP_VIEW_CUTAWAY = 0x40,
    /* These two are for tests, and should change no pixel. The first keeps what is outside the frustum, and
     * in a dungeon all of the eye's visible set. The second gives each draw a command and a run of its own.
     */
    ACP_VIEW_UNCULLED = 0x80,
    ACP_VIEW_UNBATCHED = 0x100,
};

/* Positions are relative to the landblock of `cell_id`, here and in the frame. */
typedef struct acp_view {
    uint32_t struct_size;
    uint32_t flags;
    /* Where the eye is: a room, or for outdoors 0xXXYYFFFF or a square, 0xXXYY0001 to 0xXXYY0040.
     * With 0 there is no world, only the actors and the sky. */
    uint32_t cell_id;
    uint32_t target; /* ACP_TARGET_* bits for objects, as in acp_draw_options */
    acp_vector eye, forward;
    acp_vector up;                     /* zero for Z, or for Y when looking straight up or down */
    float field_of_view;               /* vertical, in degrees */
    float aspect;                      /* width over height */
    float near_distance, far_distance; /* 0 for 0.1 m, and for as far as the ground reaches */
    acp_vector viewer_light;           /* from the eye to the light that it carries indoors */
    acp_sky_time sky_time;
    double seconds; /* on any steady clock: it scrolls the sky and plays placed objects */
    /* With a radius above 0, a first pass draws what casts shadows on this sphere into a shadow map. */
    acp_sphere shadow_sphere;
    float particle_distance; /* placed objects farther off show no particles; 0 for 100 m */
    /* The most landblocks that this frame may bring into range, nearest first; 0 for all. */
    uint32_t landblock_limit;
} acp_view;

/* Something of the client's own: a creature, a door, a particle. */
typedef struct acp_actor {
    acp_instance instance; /* a model or a building; its transform has any scale */
    /* The cell that it is in, as in acp_view. Its transform is relative to that cell's landblock.
     * 0 is outdoors, relative to the eye's landblock. */
    uint32_t cell_id;
    uint32_t look_count;
    /* NULL, or by part, as from acp_get_look. Their `diffuse` is not read: the game's light ignores it. */
    const acp_part_look *looks;
} acp_actor;

/* ---- Pipelines ---- */

/* The first ACP_PIPELINE_COUNT are those of acp_get_pipeline. The rest draw ground, sky, portals and
 * shadows. A client may create each when a run first names it. */
enum { ACP_FRAME_PIPELINE_COUNT = 70 };

/* acp_frame_pipeline.program: which shaders. Only meshes read the vertex and index buffers. The commands of
 * the others are for a draw without indices, with the same stride of 20 bytes. */
enum { ACP_PROGRAM_MESH = 0, ACP_PROGRAM_GROUND = 1, ACP_PROGRAM_PORTAL = 2, ACP_PROGRAM_COUNT = 3 };

/* Numbered as in Vulkan; OpenGL's are GL_NEVER plus these, and Direct3D's are 1 more. */
enum { ACP_COMPARE_LESS = 1, ACP_COMPARE_EQUAL = 2, ACP_COMPARE_LESS_OR_EQUAL = 3, ACP_COMPARE_ALWAYS = 7 };

/* Triangle lists, whose front is counter-clockwise. The depth and stencil tests are on, except that a shadow
 * map needs no stencil. */
typedef struct acp_frame_pipeline {
    acp_pipeline base; /* with ACP_TARGET_ATMOSPHERIC, the fragment shader reads the shadow map */
    uint32_t program;
    uint32_t casts_shadow; /* 1 if it draws into the shadow map: one sample, and no colour attachment */
    uint32_t color_write, cull_back_faces;
    uint32_t depth_compare;
    uint32_t depth_clamp;     /* 1 to clamp depth instead of clipping at the near and far planes */
    uint32_t stencil_compare; /* the pass's reference on the left, the stored value on the right */
    uint32_t stencil_write;   /* 1 to store the reference where both tests pass; else the value is kept */
} acp_frame_pipeline;

/* ACP_NOT_FOUND from ACP_FRAME_PIPELINE_COUNT on. */
ACP_API acp_result acp_get_frame_pipeline(uint32_t index, acp_frame_pipeline *pipeline);

/* ---- The frame ---- */

/* One std140 uniform block. Matrices go column by column, to a clip space with y up and depth from 0 to 1.
 * A client may change its copy, to light a model for a portrait or to draw the fog in. */
typedef struct acp_frame_uniforms {
    float view_projection[16], shadow_projection[16];
    acp_lighting lighting;
    acp_vector eye;
    float shadow_energy; /* 0 when the frame has no shadow pass */
    acp_rgb ground_ambient;
    float shadow_width; /* of the shadow map, in metres */
    acp_fog fog;
    float reserved[3];
} acp_frame_uniforms;

/* Bits of acp_frame_instance.style. */
enum {
    ACP_STYLE_COLOR = 0x00FFFFFF, /* 0xRRGGBB; white when there is a texture */
    ACP_STYLE_TEXTURED = 0x01000000,
    ACP_STYLE_REPEAT = 0x02000000,
    ACP_STYLE_FARTHEST = 0x04000000, /* drawn at a depth of 1 */
    ACP_STYLE_CASTER = 0x08000000,   /* seen through shadow_projection */
};

/* 80 bytes for each draw. Bind them as an instance-rate vertex buffer: three vec4 at locations 3 to 5, a
 * uvec4 at 6 and a uvec4 at 7. Locations 0 to 2 are acp_vertex's. */
typedef struct acp_frame_instance {
    acp_transform transform;
    uint32_t style;
    /* The texture's acp_upload.layer, or for ground the patch's index. With ACP_WORLD_ANY_REFERENCE, the top
     * byte is the alpha reference in 255ths. */
    uint32_t layer;
    uint32_t light_key; /* as in acpack/light.h */
    uint32_t user_data; /* an actor's; 0 for all else */
    float opacity, luminosity;
    float sun_share; /* 1, except in the sky */
    uint32_t scroll; /* to add to u and v: 65536ths, u in the low half */
} acp_frame_instance;

/* Neighbouring commands with the same state: one indirect call. */
typedef struct acp_frame_run {
    uint32_t first_command, command_count;
    uint32_t pipeline;
    /* The texture's acp_upload.binding, or ACP_NO_INDEX if no draw has one. Ground samples the two arrays
     * of acp_get_ground instead. */
    uint32_t binding;
    uint32_t repeat;                       /* 1 if the sampler repeats, 0 if it clamps */
    uint32_t detail_binding, detail_layer; /* where the detail texture is; ACP_NO_INDEX and 0 unless armed */
    uint32_t blended;                      /* 1 for glass, sky and the like; 0 for solids and portals */
    acp_constants constants;
} acp_frame_run;

/* Bits of acp_frame_pass.flags. */
enum {
    /* Into the shadow map. Such a pass comes first, and has ACP_PASS_CLEAR_DEPTH. */
    ACP_PASS_SHADOW_MAP = 0x1,
    ACP_PASS_CLEAR_DEPTH = 0x2, /* set all of the depth to 1 before drawing */
};

/* The client starts a frame with its target at `clear_color`, a depth of 1 and a stencil value of 0. */
typedef struct acp_frame_pass {
    uint32_t flags;
    uint32_t stencil_reference; /* below 256 */
    uint32_t first_run, run_count;
} acp_frame_pass;

/* The arrays are the world's, and last until its next acp_build_frame. */
typedef struct acp_frame_data {
    acp_frame_uniforms uniforms;
    acp_rgb clear_color;
    uint32_t outside; /* 1 if the outdoors is drawn */

    const acp_frame_pass *passes;
    const acp_frame_run *runs;
    const acp_draw_command *commands;
    const acp_frame_instance *instances;
    const acp_point_light *lights;
    const uint32_t *cell_ids; /* the rooms that are drawn */
    uint32_t pass_count, run_count, command_count, instance_count, light_count, cell_count;

    uint32_t texture_count; /* how many it samples, apart from the ground's arrays */
    /* Draws left out because they are not uploaded yet, and actors or swaps that name what the pack lacks. */
    uint32_t missing_count;
    uint32_t pending_landblock_count; /* those that acp_view.landblock_limit has kept waiting */
} acp_frame_data;

/* Moves the world to the eye, and builds the frame. The first frame in a place misses all that is not
 * uploaded; to have it whole, upload the changes that ACP_ONLY_MISSED gives and build it again.
 * On failure the frame is empty: ACP_BAD_ARGUMENT for a view or an actor that makes no sense, ACP_NOT_FOUND
 * or ACP_LEFT_OUT for an eye in a room that the pack lacks, ACP_TOO_SMALL past a capacity, ACP_BAD_DATS for
 * far more doorways and portals in sight than the game ever has, or ACP_DAMAGED. */
ACP_API acp_result acp_build_frame(acp_world *world, const acp_view *view, const acp_actor *actors,
                                   uint32_t actor_count, acp_frame_data *frame, acp_error *error);

#ifdef __cplusplus
}
#endif

#endif
