/* The records of what moves: hooks, motion tables, clothing and script tables, as they lie in the pack. */
#ifndef ACPACK_MOTION_RECORDS_H
#define ACPACK_MOTION_RECORDS_H

#include "acpack/records.h"

/* ---- Hooks: the events of animations and scripts ---- */

/* acp_hook.type, each with the fields of acp_hook that it uses. */
enum {
    ACP_HOOK_NOTHING = 0,
    ACP_HOOK_SOUND = 1,              /* id: a Wave */
    ACP_HOOK_SOUND_TYPE = 2,         /* value: a row of the object's sound table */
    ACP_HOOK_ATTACK = 3,             /* part, attack */
    ACP_HOOK_DONE = 4,               /* does nothing */
    ACP_HOOK_SWAP_MESH = 5,          /* part, id: a mesh */
    ACP_HOOK_ETHEREAL = 6,           /* value: on or off */
    ACP_HOOK_PART_TRANSLUCENCY = 7,  /* part, ramp */
    ACP_HOOK_LUMINOSITY = 8,         /* ramp */
    ACP_HOOK_PART_LUMINOSITY = 9,    /* part, ramp */
    ACP_HOOK_DIFFUSE = 10,           /* ramp */
    ACP_HOOK_PART_DIFFUSE = 11,      /* part, ramp */
    ACP_HOOK_SCALE = 12,             /* ramp, whose start is unused */
    ACP_HOOK_START_EMITTER = 13,     /* id: an emitter; part, offset, value: its instance */
    ACP_HOOK_DESTROY_EMITTER = 14,   /* value: its instance */
    ACP_HOOK_STOP_EMITTER = 15,      /* value: its instance */
    ACP_HOOK_HIDDEN = 16,            /* value: on or off */
    ACP_HOOK_DEFAULT_SCRIPT = 17,    /* none */
    ACP_HOOK_PART_SCRIPT = 18,       /* part: where the object whose default script plays is held */
    ACP_HOOK_PLAY_SCRIPT = 19,       /* id: a script; pause */
    ACP_HOOK_TRANSLUCENCY = 20,      /* ramp */
    ACP_HOOK_TUNED_SOUND = 21,       /* id: a Wave; sound */
    ACP_HOOK_OMEGA = 22,             /* omega */
    ACP_HOOK_SCROLL = 23,            /* scroll */
    ACP_HOOK_PART_SCROLL = 24,       /* part, scroll */
    ACP_HOOK_LIGHTS = 25,            /* value: on or off */
    ACP_HOOK_START_NEW_EMITTER = 26, /* as 13, but it leaves an instance that is in use alone */
    ACP_HOOK_TYPE_COUNT = 27,
};

typedef struct acp_hook_ramp {
    float start, end, seconds;
} acp_hook_ramp;

typedef struct acp_hook_sound {
    float probability, priority, volume;
} acp_hook_sound;

typedef struct acp_hook_attack {
    float left[2], right[2], radius, height;
} acp_hook_attack;

/* In texture widths and heights a second. */
typedef struct acp_hook_scroll {
    float u, v;
} acp_hook_scroll;

typedef union acp_hook_numbers {
    acp_frame offset;
    acp_hook_ramp ramp;
    acp_hook_sound sound;
    acp_hook_attack attack;
    acp_hook_scroll scroll;
    acp_vector omega;
    float pause; /* the longest, in seconds */
} acp_hook_numbers;

/* Fields that its type does not use are 0, except `part`. Ids and parts are as stored, and may name nothing.
 */
typedef struct acp_hook {
    double time;       /* in a script: seconds from its start, never NaN */
    uint32_t frame;    /* in an animation */
    uint32_t type;     /* ACP_HOOK_* */
    int32_t direction; /* in an animation: it fires forwards (1), backwards (-1) or both ways (0) */
    int32_t part;      /* -1: the whole object, or a type without a part */
    uint32_t id, value;
    acp_hook_numbers numbers;
    uint32_t reserved;
} acp_hook;

/* ---- Motion tables ---- */

/* A run of an animation's frames. low <= high, and both are frames of that animation. */
typedef struct acp_clip {
    uint32_t animation_id;
    uint32_t low, high;
    float rate; /* frames a second, as stored; backwards if negative */
} acp_clip;

typedef struct acp_motion_style {
    uint32_t style, default_motion;
} acp_motion_style;

/* A cycle, a modifier or a link. */
typedef struct acp_motion_entry {
    uint32_t key;
    uint32_t command; /* where a link leads; 0 for the others */
    uint32_t flags;
    acp_vector velocity, omega;
    uint32_t first_clip, clip_count; /* in acp_motion_table.clips */
} acp_motion_entry;

/* ---- Clothing. Ranges lie in the arrays of acp_clothing. ---- */

/* How one setup wears the clothing. */
typedef struct acp_clothing_body {
    uint32_t setup_id;
    uint32_t first_part, part_count;
} acp_clothing_body;

typedef struct acp_clothing_part {
    uint32_t part; /* as stored, so the setup may lack it */
    uint32_t mesh_id;
    uint32_t first_swap, swap_count;
} acp_clothing_part;

typedef struct acp_clothing_swap {
    uint32_t old_texture_id, new_texture_id;
} acp_clothing_swap;

/* One colour scheme. */
typedef struct acp_clothing_template {
    uint32_t key, icon_id;
    uint32_t first_dye, dye_count;
} acp_clothing_template;

typedef struct acp_dye {
    uint32_t palette_set_id;
    uint32_t first_range, range_count;
} acp_dye;

/* In colours, as stored. */
typedef struct acp_dye_range {
    uint32_t start, length;
} acp_dye_range;

/* ---- Script tables ---- */

typedef struct acp_script_effect {
    uint32_t type;
    uint32_t first_choice, choice_count; /* in acp_script_table.choices, in stored order */
} acp_script_effect;

typedef struct acp_script_choice {
    float limit; /* the highest intensity that it serves */
    uint32_t script_id;
} acp_script_choice;

#endif
