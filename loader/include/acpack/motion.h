/* Plays a setup's animations. The state is the caller's, and nothing here allocates.
 *
 *     acp_player player;
 *     acp_start_player(pack, setup_id, 0, &player);
 *     acp_play_motion(&player, command, 1);
 *     acp_advance_player(&player, seconds, &root, &fired);
 *     acp_get_pose(&player, ACP_POSE_SMOOTH, parts);
 */
#ifndef ACPACK_MOTION_H
#define ACPACK_MOTION_H

#include "acpack/assets.h"
#include "acpack/motion_assets.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The classes of a command, which may have several. */
#define ACP_COMMAND_STYLE 0x80000000u    /* a stance, such as unarmed or with a bow */
#define ACP_COMMAND_STATE 0x40000000u    /* lasts until the next, such as walking */
#define ACP_COMMAND_MODIFIER 0x20000000u /* adds velocity or omega to the state, such as turning */
#define ACP_COMMAND_ACTION 0x10000000u   /* plays once, such as a wave */

/* Past these, the oldest is dropped. */
enum { ACP_MAX_CLIPS = 64, ACP_MAX_MODIFIERS = 16 };

typedef struct acp_modifier {
    uint32_t command;
    float speed;
} acp_modifier;

/* One object's motion. Read it freely, but change it only through the calls below. It may be copied, and
 * is valid until acp_close. */
typedef struct acp_player {
    const acp_pack *pack;
    const acp_part *parts;
    const acp_frame *rest_frames;                /* NULL if the setup has no placement */
    const acp_frame *shown_frames, *next_frames; /* of the parts, in this frame and in the next */
    uint32_t part_count, shown_count, next_count;
    uint32_t frame;                /* the one that clips[0] shows */
    double progress;               /* the share of its time that has passed */
    const acp_motion_entry *cycle; /* the last one played, or NULL */
    uint32_t motion_table_id; /* 0 when there is none that can be played; then style and motion are 0 too */
    uint32_t style, motion;
    float speed;
    acp_vector velocity, omega; /* in the object's axes: metres and radians a second */
    uint32_t clip_count, modifier_count;
    acp_clip clips[ACP_MAX_CLIPS];             /* the first is playing, and the last loops */
    acp_modifier modifiers[ACP_MAX_MODIFIERS]; /* the newest first */
} acp_player;

/* Starts in the table's default style and motion; `motion_table_id` 0 takes the setup's own. Without a table
 * that can be played, the setup loops its default animation, or rests. Fails as acp_find_setup does. */
ACP_API acp_result acp_start_player(const acp_pack *pack, uint32_t setup_id, uint32_t motion_table_id,
                                    acp_player *player);

/* Queues the clips that lead to a command. A negative speed plays them backwards.
 * ACP_NOT_FOUND, with nothing changed, if the table has no way there from the present motion, and
 * ACP_BAD_ARGUMENT for a speed that is not finite. */
ACP_API acp_result acp_play_motion(acp_player *player, uint32_t command, float speed);

/* Leaves the present state for the style's default, or removes a modifier. Fails as acp_play_motion does. */
ACP_API acp_result acp_stop_motion(acp_player *player, uint32_t command);

typedef struct acp_fired_hook {
    const acp_hook *hook;
    uint32_t source_id; /* the animation or the script that holds it */
    uint32_t clip;      /* an animation's: its clip's place in the queue as the step began */
    uint32_t frame;     /* and the frame that ended */
} acp_fired_hook;

/* Calls add to the list, so that one can serve a player and its effects. Zero both counts to empty it. */
typedef struct acp_hook_list {
    acp_fired_hook *hooks; /* set by the caller: `capacity` entries */
    uint32_t capacity;
    uint32_t count;
    uint32_t dropped_count; /* fired, but found no room */
} acp_hook_list;

/* Moves time on. A negative or NaN step counts as 0, and one over a second as 1. `root` gets the travel by
 * root frames: multiply the object's transform by it, on the right. `root` and `fired` may be NULL.
 * The only failure is ACP_DAMAGED, after which the player rests. */
ACP_API acp_result acp_advance_player(acp_player *player, double seconds, acp_transform *root,
                                      acp_hook_list *fired);

/* Bits of acp_get_pose's flags. */
enum { ACP_POSE_SMOOTH = 0x1 }; /* blend between frames; the game steps */

/* Writes player->part_count transforms, for acp_appearance.pose. */
ACP_API void acp_get_pose(const acp_player *player, uint32_t flags, acp_transform *parts);

#ifdef __cplusplus
}
#endif

#endif
