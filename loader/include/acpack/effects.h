/* Runs an object's scripts, hooks and emitters, in memory that the caller owns. Nothing here allocates, and
 * the same seed and calls give the same result.
 *
 *     acp_advance_player(&player, seconds, &root, &fired);
 *     acp_get_pose(&player, ACP_POSE_SMOOTH, pose);
 *     acp_update_effects(effects, seconds, &transform, pose, &fired);
 *     acp_get_particles(effects, instances, capacity, &count);
 */
#ifndef ACPACK_EFFECTS_H
#define ACPACK_EFFECTS_H

#include "acpack/draw_list.h"
#include "acpack/motion.h"

#ifdef __cplusplus
extern "C" {
#endif

ACP_API acp_result acp_find_emitter(const acp_pack *pack, uint32_t id, const acp_particles **particles);

/* The script that a script table plays for an effect, or 0 if there is none.
 * Fails as acp_find_script_table does. */
ACP_API acp_result acp_choose_script(const acp_pack *pack, uint32_t script_table_id, uint32_t effect,
                                     float intensity, uint32_t *script_id);

/* ---- Starting ---- */

typedef struct acp_effects acp_effects;

enum { ACP_MAX_SCRIPTS = 16, ACP_MAX_EMITTER_ROOM = 256, ACP_MAX_PARTICLE_ROOM = 65536 };

typedef struct acp_effects_options {
    uint32_t struct_size;
    uint32_t emitter_room;  /* how many can run at once; 0 for 8 */
    uint32_t particle_room; /* for each of them; 0 for 64 */
    float scale;            /* the object's, until a hook changes it; 0 for 1 */
    uint64_t seed;
} acp_effects_options;

/* The memory that a model's effects need. `model_id` is a setup, a mesh, or 0 for an effect with no body.
 * `options` may be NULL. Fails as acp_find_setup does, or with ACP_BAD_ARGUMENT for room past the limits. */
ACP_API acp_result acp_get_effects_size(const acp_pack *pack, uint32_t model_id,
                                        const acp_effects_options *options, uint64_t *size);

/* Makes effects in `memory`, which is aligned to 8 and must not move, and queues a setup's default script.
 * There is nothing to destroy. Fails in the same ways, or with ACP_TOO_SMALL. */
ACP_API acp_result acp_start_effects(const acp_pack *pack, uint32_t model_id,
                                     const acp_effects_options *options, void *memory, uint64_t size,
                                     acp_effects **effects);

/* Queues a script after those that are playing. One that the pack lacks, or one past ACP_MAX_SCRIPTS, is
 * ignored. The only failure is ACP_DAMAGED. */
ACP_API acp_result acp_play_script(acp_effects *effects, uint32_t script_id);

/* ---- Running ---- */

/* Moves emitters, scripts and ramps on, acts on the hooks that a player has put in `fired`, and adds the
 * scripts' hooks to that list. Of those hooks, sounds, attacks, mesh swaps and the scripts of held objects
 * are yours to act on. `transform` is the object's, without its scale. `pose` has a transform for each part,
 * or is NULL for the rest pose; `fired` may be NULL. Steps are limited as in acp_advance_player.
 * The only failure is ACP_DAMAGED. */
ACP_API acp_result acp_update_effects(acp_effects *effects, double seconds, const acp_transform *transform,
                                      const acp_transform *pose, acp_hook_list *fired);

/* How hooks have changed the materials of one part. */
typedef struct acp_part_look {
    float opacity;             /* multiplies the material's */
    float luminosity, diffuse; /* replace the material's, unless negative */
    float u, v;                /* add to texture coordinates; in 0..1 */
} acp_part_look;

/* Bits of acp_object_look.flags. */
enum {
    ACP_LOOK_HIDDEN = 0x1,
    ACP_LOOK_ETHEREAL = 0x2, /* nothing collides with it */
    ACP_LOOK_LIGHTS_OFF = 0x4,
    ACP_LOOK_BUSY = 0x8, /* a script or an emitter is running; an effect with no body is over without it */
};

typedef struct acp_object_look {
    const acp_part_look *parts; /* NULL until a hook changes one; they lie in the effects' memory */
    uint32_t part_count, flags;
    float scale;      /* draw the object with it */
    acp_vector omega; /* turn the object by it, in radians a second */
} acp_object_look;

ACP_API void acp_get_look(const acp_effects *effects, acp_object_look *look);

/* The live particles as models, in the space of the object's transform. `*count` gets their number, also with
 * ACP_TOO_SMALL, when the first `capacity` were written. */
ACP_API acp_result acp_get_particles(const acp_effects *effects, acp_instance *instances, uint32_t capacity,
                                     uint32_t *count);

#ifdef __cplusplus
}
#endif

#endif
