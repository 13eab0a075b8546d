/* A mesh or a setup as a client would keep a creature: dressed, playing its motions, and with its effects. */
#ifndef VIEWER_MODEL_H
#define VIEWER_MODEL_H

#include "viewer/render/textures.h"

#include <cglm/cglm.h>

enum { MAX_MOTIONS = 16, MAX_GARMENTS = 16 };

typedef struct model_request {
    uint32_t motions[MAX_MOTIONS]; /* commands, all given at time 0 */
    acp_garment garments[MAX_GARMENTS];
    uint32_t motion_count, garment_count;
    uint32_t script_id; /* 0, or one to play after the setup's own */
} model_request;

typedef struct model {
    const acp_pack *pack;
    uint32_t id;
    bool is_setup;
    acp_player player;
    acp_transform *pose;
    acp_dressing dressing;
    acp_effects *effects;
    void *effects_memory;
    acp_object_look look;
    versor turn; /* what the effects' spin has added up to */
    acp_actor body;
    acp_instance *particles;
    acp_actor *actors; /* the model unless it is hidden, then its particles */
    uint32_t actor_count, actor_capacity, particle_capacity;
} model;

/* `dyed` gets the textures that the garments need. */
model *create_model(const acp_pack *pack, uint32_t id, const model_request *request, textures *dyed);
void destroy_model(model *shown);

/* It walks on the spot: the travel of its motions is left out. */
void advance_model(model *shown, double seconds);

/* Motion `index` of those that its table has, as a stance and a command. False from the last on. */
bool motion_at(const model *shown, uint32_t index, uint32_t *style, uint32_t *command);

/* Starts afresh, and goes by way of the stance to the command. False if the table refuses. */
bool restart_motion(model *shown, uint32_t style, uint32_t command);

#endif
