/* Plays the queue of clips: frames, hooks and root motion. */
#include "loader/motion/playback.h"

#include "loader/math/vectors.h"
#include "loader/motion/clock.h"
#include "loader/motion/poses.h"

/* Also the most frames that a step can cross. */
static const float fastest_rate = 10000;

/* 1 forwards, -1 backwards, and 0 for a clip that holds one frame for ever. */
static int32_t direction_of(const acp_clip *clip) {
    if (!(fabsf(clip->rate) <= fastest_rate)) return 0;
    return (clip->rate > 0) - (clip->rate < 0);
}

static uint32_t first_frame_of(const acp_clip *clip) {
    return direction_of(clip) < 0 ? clip->high : clip->low;
}

static uint32_t last_frame_of(const acp_clip *clip) {
    return direction_of(clip) > 0 ? clip->high : clip->low;
}

void rewind_player(acp_player *player) {
    player->frame = player->clip_count ? first_frame_of(player->clips) : 0;
    player->progress = 0;
}

/* The baker keeps only clips that lie within an animation. */
static bool find_frames(const acp_pack *pack, const acp_clip *clip, acp_animation *animation) {
    return acp_find_animation(pack, clip->animation_id, animation) == ACP_OK && clip->low <= clip->high &&
           clip->high < animation->frame_count;
}

static acp_result come_to_rest(acp_player *player, acp_result result) {
    player->clip_count = player->shown_count = player->next_count = 0;
    rewind_player(player);
    return result;
}

static const acp_frame *frames_at(const acp_animation *animation, uint32_t frame) {
    return animation->part_frames + (size_t)frame * animation->part_count;
}

/* `animation` is that of clips[0]. */
static acp_result point_at_frames(acp_player *player, acp_animation animation) {
    const acp_clip *clip = player->clips;
    int32_t direction = direction_of(clip);
    if (!direction) rewind_player(player);
    player->shown_frames = frames_at(&animation, player->frame);
    player->shown_count = animation.part_count;

    uint32_t next = player->frame + (uint32_t)direction;
    if (direction && player->frame == last_frame_of(clip)) {
        if (player->clip_count > 1 && !find_frames(player->pack, ++clip, &animation))
            return come_to_rest(player, ACP_DAMAGED);
        next = first_frame_of(clip);
    }
    player->next_frames = frames_at(&animation, next);
    player->next_count = direction ? animation.part_count : 0;
    return ACP_OK;
}

acp_result show_frames(acp_player *player) {
    if (!player->clip_count) return come_to_rest(player, ACP_OK);
    acp_animation animation;
    return find_frames(player->pack, player->clips, &animation) ? point_at_frames(player, animation)
                                                                : come_to_rest(player, ACP_DAMAGED);
}

static void travel(const acp_animation *animation, uint32_t frame, int32_t direction, acp_transform *root) {
    if (!root || !animation->root_frames) return;
    acp_frame step = animation->root_frames[frame];
    if (direction < 0) step.rotation.w = -step.rotation.w;
    acp_transform moved = transform_from_frame(&step);
    if (direction < 0) set_column(&moved, 3, times(vector_turned(&moved, step.origin), -1));
    *root = transform_multiply(root, &moved);
}

static void fire_hooks(const acp_animation *animation, uint32_t clip, uint32_t frame, int32_t direction,
                       acp_hook_list *fired) {
    for (uint32_t i = animation->hook_starts[frame]; i < animation->hook_starts[frame + 1]; i++) {
        const acp_hook *hook = &animation->hooks[i];
        if (!hook->direction || hook->direction == direction)
            add_fired_hook(fired, (acp_fired_hook){hook, animation->id, clip, frame});
    }
}

static bool has_frame_ended(const acp_player *player) {
    return player->progress >= 1 - SAME_TIME;
}

static acp_result cross_frames(acp_player *player, acp_transform *root, acp_hook_list *fired) {
    const acp_clip *clip = player->clips, *last = player->clips + player->clip_count - 1;
    acp_animation animation;
    if (!find_frames(player->pack, clip, &animation)) return come_to_rest(player, ACP_DAMAGED);

    while (has_frame_ended(player)) {
        int32_t direction = direction_of(clip);
        bool is_last_frame = player->frame == last_frame_of(clip);
        player->progress -= 1;
        if (direction < 0 || !is_last_frame) travel(&animation, player->frame, direction, root);
        if (!is_last_frame) {
            if (fired)
                fire_hooks(&animation, (uint32_t)(clip - player->clips), player->frame, direction, fired);
            player->frame += (uint32_t)direction;
            continue;
        }
        if (clip < last) {
            double seconds_left = limited_step(player->progress / fabsf(clip->rate));
            if (!find_frames(player->pack, ++clip, &animation)) return come_to_rest(player, ACP_DAMAGED);
            player->progress = direction_of(clip) ? seconds_left * fabsf(clip->rate) : 0;
        }
        player->frame = first_frame_of(clip);
        if (direction_of(clip) > 0) travel(&animation, player->frame, 1, root);
    }

    player->clip_count = (uint32_t)(last - clip) + 1;
    if (clip != player->clips) memmove(player->clips, clip, player->clip_count * sizeof *clip);
    return point_at_frames(player, animation);
}

acp_result acp_advance_player(acp_player *player, double seconds, acp_transform *root, acp_hook_list *fired) {
    if (root) *root = transform_identity();
    if (!player->clip_count || !direction_of(player->clips)) return ACP_OK;
    player->progress += limited_step(seconds) * fabsf(player->clips[0].rate);
    return has_frame_ended(player) ? cross_frames(player, root, fired) : ACP_OK;
}

void acp_get_pose(const acp_player *player, uint32_t flags, acp_transform *parts) {
    write_pose(&(pose_source){.parts = player->parts,
                              .rest = player->rest_frames,
                              .shown = player->shown_frames,
                              .next = player->next_frames,
                              .part_count = player->part_count,
                              .shown_count = player->shown_count,
                              .next_count = flags & ACP_POSE_SMOOTH ? player->next_count : 0,
                              .share = (float)player->progress},
               parts);
}
