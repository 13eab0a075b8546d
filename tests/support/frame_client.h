/* A client with no GPU: it keeps what a world tells it, and reads frames back as single draws and as pixels.
 * Failures fail the test. */
#ifndef TESTS_SUPPORT_FRAME_CLIENT_H
#define TESTS_SUPPORT_FRAME_CLIENT_H

#include "acpack.h"

#include <stdbool.h>

/* How the client binds its textures. */
typedef enum texture_binding { BOUND_SINGLY, BOUND_IN_ARRAYS, BINDLESS } texture_binding;

typedef struct frame_client {
    const acp_pack *pack;
    acp_world *world;
    acp_world_options options;
    texture_binding binding;
    acp_change *held; /* by resource; `arrived` is 0 for one that the client does not have */
    uint32_t held_count;
    acp_ground_patch *patches;
    acp_frame_data frame;
} frame_client;

/* The options' struct_size is filled in. Geometry is placed at a shift that differs from piece to piece. */
frame_client client_open(const acp_pack *pack, acp_world_options options, texture_binding binding);
void client_close(frame_client *client);

/* Takes one change, checks that it makes sense, and uploads an arrival. False if there is none. */
bool client_take_change(frame_client *client, uint32_t flags, acp_change *change);

/* For a texture key's number, with ACP_TEXTURE_OWN or ACP_TEXTURE_CLIP_MAP. */
acp_upload client_place_texture(const frame_client *client, uint32_t texture_key);

/* Builds client->frame, uploading until nothing more is missed, and checks that its ranges fit together. */
void client_build(frame_client *client, const acp_view *view, const acp_actor *actors, uint32_t actor_count);

/* 60 degrees, at noon. */
acp_view view_towards(uint32_t cell_id, acp_vector eye, acp_vector forward, uint32_t flags);

/* ---- Draws ---- */

/* Whatever the client's options, with offsets into the pack's pools. It has no padding. */
typedef struct frame_draw {
    uint32_t first_index, index_count, first_vertex;
    uint32_t pipeline, texture_key;
    acp_constants constants;
    float opacity;
    uint32_t user_data;
    acp_transform transform;
    /* What draw lists lack starts here. */
    acp_frame_instance instance;
    uint32_t run;
} frame_draw;

typedef struct frame_draws {
    frame_draw *items; /* to be freed */
    uint32_t count;
} frame_draws;

/* Those of meshes, in drawing order. */
frame_draws client_draws(const frame_client *client);
frame_draws draws_of_list(const acp_draw_list *list);

/* By all that draw lists have too. */
int compare_draws(const void *a, const void *b);
void sort_draws(frame_draws *draws);

/* Sorts and frees both. */
void expect_same_draws(frame_draws actual, frame_draws expected);

/* ---- Pixels ---- */

typedef struct frame_pixel {
    uint32_t pipeline; /* of the last draw that gave it a colour, or ACP_NO_INDEX */
    double distance;   /* of that, in lengths of the direction */
    uint32_t stencil;
    uint32_t blend_count; /* draws blended over the last that was not */
} frame_pixel;

/* Runs the frame's passes, with their depth and stencil tests, for the ray from the eye. */
frame_pixel client_pixel(const frame_client *client, acp_vector direction);

#endif
