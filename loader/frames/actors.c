/* Takes the client's actors down to their parts. */
#include "loader/frames/parts.h"

/* A mesh is made into a setup of one part. NULL if the pack lacks the setup. */
static const setup_model *model_of(acp_world *world, const acp_actor *actor) {
    uint32_t id = actor->instance.id;
    if (type_of(id) == TYPE_SETUP) {
        uint32_t index = find_setup(&world->held, id);
        return index == ACP_NO_INDEX ? NULL : &world->held.setups[index];
    }
    world->lone_part = (acp_part){.mesh_id = id, .scale = {1, 1, 1}};
    world->lone_setup.parts = &world->lone_part;
    world->lone_setup.part_count = 1;
    return &world->lone_setup;
}

/* An actor as it stands in this frame. */
typedef struct dressed_actor {
    const acp_appearance *appearance;
    const acp_transform *pose;
    outfit *worn;
    const worn_part *parts;
} dressed_actor;

/* False if the actor's pose is too short. */
static bool dress_actor(acp_world *world, const acp_actor *actor, const setup_model *setup,
                        dressed_actor *dressed) {
    static const acp_appearance as_baked = {0};
    const acp_appearance *appearance = actor->instance.appearance ? actor->instance.appearance : &as_baked;
    if (appearance->pose && appearance->pose_count < setup->part_count) {
        world->bad_actor = "an actor's pose has fewer transforms than its model has parts";
        return false;
    }
    outfit *worn = find_outfit(&world->outfits, actor->instance.id, setup, appearance, use_of(actor));
    *dressed = (dressed_actor){appearance, appearance->pose ? appearance->pose : rest_pose(world, setup),
                               worn, &world->outfits.parts[worn->first_part]};
    return true;
}

acp_bounds bounds_of_actor(acp_world *world, const acp_actor *actor) {
    const setup_model *setup = model_of(world, actor);
    dressed_actor dressed;
    if (!setup || !dress_actor(world, actor, setup, &dressed)) return (acp_bounds){0};
    acp_bounds bounds = no_box();
    for (uint32_t i = 0; i < setup->part_count; i++) {
        uint32_t index = dressed.parts[i].index;
        if (index == ACP_NO_INDEX) continue;
        const part_model *part = &world->held.parts[index];
        acp_bounds own = stored_mesh(&world->held, index)->shape.bounds;
        /* It may turn to face the camera. */
        if (part->nearest.shape == ACP_NO_INDEX)
            own = (acp_bounds){{-part->reach, -part->reach, -part->reach},
                               {part->reach, part->reach, part->reach}};
        widen_box(&bounds, box_around(&own, &dressed.pose[i]));
    }
    return bounds.min.x <= bounds.max.x ? bounds : (acp_bounds){0};
}

/* A loose one, relative to the eye's landblock. */
static acp_sphere sphere_of(const dressed_actor *dressed, const acp_transform *whole) {
    float4 longest = {0};
    for (uint32_t i = 0; i < dressed->worn->part_count; i++)
        longest = larger_lanes(longest, squared_columns(&dressed->pose[i]));
    float reach = sqrtf(longest[3]) + dressed->worn->reach * sqrtf(longest[0] + longest[1] + longest[2]);
    return transform_sphere(whole, (acp_sphere){.radius = reach});
}

static void add_worn_part(acp_world *world, const placing *where, const volume *seen, const acp_actor *actor,
                          const dressed_actor *dressed, uint32_t place) {
    acp_part_look look = actor->looks && place < actor->look_count ? actor->looks[place] : UNCHANGED_LOOK;
    if (actor->instance.opacity < 1) look.opacity *= actor->instance.opacity;
    const wearing part = {dressed->worn, dressed->appearance, &dressed->parts[place], place};
    add_part(world, where, seen, part.part->index, &look, &part);
}

/* ---- Plain parts, which most of most actors are ---- */

/* A bit for each that may be past its nearest level. */
static uint64_t far_parts_of(const dressed_actor *dressed, const acp_transform *whole, acp_vector eye) {
    /* Distances are taken in the actor's own space, where an uneven scale leaves them in doubt. */
    stretch scale = stretch_of(whole);
    if (!(scale.least > 0)) return UINT64_MAX;
    float doubt = scale.most / scale.least;
    inverse_rows inverse = invert(whole);
    eye = direction_into(&inverse, minus(eye, column_of(whole, 3)));
    uint64_t far_parts = 0;
    for (uint64_t left = dressed->worn->levelled_parts; left; left &= left - 1) {
        int i = __builtin_ctzll(left);
        const nearest_level *nearest = &dressed->parts[i].nearest;
        float distance =
            doubt * squared_distance(transform_point(&dressed->pose[i], nearest->sort_center), eye);
        far_parts |= (uint64_t)!is_within(nearest, distance, &dressed->pose[i]) << i;
    }
    return far_parts;
}

static uint64_t restyled_parts_of(const acp_actor *actor) {
    uint64_t parts = 0;
    for (uint32_t i = 0; actor->looks && i < actor->look_count && i < MOST_PLAIN_PARTS; i++)
        parts |= (uint64_t)(look_changes_anything(&actor->looks[i]) || isnan(actor->looks[i].opacity)) << i;
    return parts;
}

/* Adds at once those that are near and have no look, and returns a bit for each. */
static uint64_t add_plain_parts(acp_world *world, const acp_actor *actor, const dressed_actor *dressed,
                                const acp_transform *whole) {
    outfit *worn = dressed->worn;
    uint64_t apart = far_parts_of(dressed, whole, world->view.eye) | restyled_parts_of(actor);
    if (2 * (uint32_t)__builtin_popcountll(apart) > worn->part_count) return 0;
    if (!worn->group) gather_plain_parts(&world->outfits, worn, dressed->appearance);
    if (!worn->group) return 0;
    uint32_t draw_count = world->draws.table.groups[worn->group].solid_count;
    for (uint64_t left = worn->plain_parts & apart; left; left &= left - 1)
        draw_count -= dressed->parts[__builtin_ctzll(left)].plain_count;
    outfit_copy copy = {*whole, dressed->pose, worn->plain_parts & ~apart, worn->group,
                        actor->instance.user_data};
    add_outfit_copy(&world->draws, &copy, draw_count);
    return copy.parts;
}

/* The first part from `first` on that has no bit in `done`. */
static uint32_t next_undone(uint64_t done, uint32_t first) {
    if (first >= MOST_PLAIN_PARTS) return first;
    uint64_t left = ~done >> first;
    return left ? first + (uint32_t)__builtin_ctzll(left) : MOST_PLAIN_PARTS;
}

/* ---- Whole actors ---- */

static void add_actor_parts(acp_world *world, const placing *where, const acp_actor *actor,
                            const setup_model *setup, acp_sphere *sphere) {
    dressed_actor dressed;
    if (!dress_actor(world, actor, setup, &dressed)) return;
    /* An actor out of sight keeps its meshes in range too, so that they are there when the eye turns. */
    keep_outfit(&world->outfits, dressed.worn);
    world->draws.missing_count += dressed.worn->missing_count;
    const acp_transform whole = moved_by(&actor->instance.transform, where->offset);
    /* If its origin is in sight, testing each part would cost more than drawing the few that are not. */
    const volume *seen =
        volume_meets_sphere(where->seen, (acp_sphere){column_of(&whole, 3), 0}) ? NULL : where->seen;
    acp_sphere around = seen || sphere ? sphere_of(&dressed, &whole) : (acp_sphere){0};
    if (sphere) *sphere = around;
    if (seen && !volume_meets_sphere(seen, around)) return;

    /* A rest pose would not last until the stage is written. */
    bool is_plain = world->gathers_outfits && world->draws.outfit_count < world->draws.outfit_capacity &&
                    !seen && !is_lit_by_part(world, where) && actor->instance.opacity >= 1 &&
                    dressed.appearance->pose;
    uint64_t done = is_plain ? add_plain_parts(world, actor, &dressed, &whole) : 0;
    for (uint32_t i = next_undone(done, 0); i < setup->part_count; i = next_undone(done, i + 1)) {
        if (dressed.parts[i].index == ACP_NO_INDEX) continue;
        *next_transform(&world->draws) = transform_multiply(&whole, &dressed.pose[i]);
        add_worn_part(world, where, seen, actor, &dressed, i);
    }
}

/* In two steps, since the appearance says where the rest is. GCC takes a function that only prefetches to do
 * nothing, and drops its calls unless it is inlined first. */
SPECIALIZED void prefetch_actors_after(const acp_world *world, const acp_actor *actor) {
    const acp_actor *end = world->actors + world->actor_count;
    if (end - actor > 2) __builtin_prefetch(actor[2].instance.appearance);
    const acp_appearance *next = end - actor > 1 ? actor[1].instance.appearance : NULL;
    if (!next) return;
    const uint32_t most = 64;
    for (uint32_t i = 0; i < next->part_swap_count && i < most; i += 8)
        __builtin_prefetch(&next->part_swaps[i]);
    for (uint32_t i = 0; i < next->texture_swap_count && i < most; i += 4)
        __builtin_prefetch(&next->texture_swaps[i]);
    for (uint32_t i = 0; next->pose && i < next->pose_count && i < most; i++)
        __builtin_prefetch(&next->pose[i]);
}

void add_actor(acp_world *world, const placing *where, const acp_actor *actor, acp_sphere *sphere) {
    prefetch_actors_after(world, actor);
    const setup_model *setup = model_of(world, actor);
    world->draws.missing_count += !setup;
    if (setup) add_actor_parts(world, where, actor, setup, sphere);
}
