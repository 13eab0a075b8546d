/* Takes what is not stored as parts down to them: actors, placed objects that play, and particles. */
#include "loader/frames/levels.h"

static const acp_part_look unchanged = {.opacity = 1, .luminosity = -1, .diffuse = -1};

static uint32_t light_key_of(acp_world *world, const placing *where, const part_lights *lights,
                             acp_sphere sphere) {
    if (!has_room_for_lights(world, PART_LIGHTS)) return ACP_LIT_INDOORS;
    return append_part_lights(lights, sphere, where->offset, &world->lighting, world->lights,
                              &world->light_count);
}

static uint32_t light_part(acp_world *world, const placing *where, uint32_t index,
                           const acp_transform *transform) {
    acp_sphere sphere = transform_sphere(transform, stored_mesh(&world->held, index)->sphere);
    sphere.center = minus(sphere.center, where->offset);
    part_lights lights;
    note_result(world, interiors_light_part(world->rooms, where->cell_id, sphere, &lights));
    return light_key_of(world, where, &lights, sphere);
}

/* The part's transform is the batcher's next, and is relative to the eye's landblock. `changes` may be NULL,
 * and `seen` is NULL if the part is not to be culled. */
SPECIALIZED void add_part(acp_world *world, const placing *where, const volume *seen, uint32_t index,
                          const restyling *changes) {
    const part_model *part = &world->held.parts[index];
    shape_copy copy = {.transform = next_transform(&world->draws), .user_data = where->user_data};
    if (changes && !(changes->look.opacity > 0)) return;
    if (seen && !volume_meets_sphere(seen, transform_sphere(copy.transform, part->sphere))) return;
    acp_vector gaze = minus(transform_point(copy.transform, part->sort_center), world->view.eye);
    if (where->cell_id && !world->draws.casts)
        copy.light_key = light_part(world, where, index, copy.transform);
    if (!choose_shape(world, index, where->use, gaze, &copy)) return;
    if (changes && (changes->swap_count || look_changes_anything(&changes->look)))
        add_restyled_copy(&world->draws, &copy, changes, vector_dot(gaze, gaze));
    else
        add_copy(&world->draws, copy, vector_dot(gaze, gaze));
}

void add_cell_part(acp_world *world, const placing *where, const cell_part *part) {
    if (find_part(&world->held, part->mesh_id) == ACP_NO_INDEX) return;
    const part_model *model = &world->held.parts[part->mesh_index];
    acp_sphere sphere = transform_sphere(&part->transform, model->sphere);
    sphere.center = plus(sphere.center, where->offset);
    if (!volume_meets_sphere(where->seen, sphere)) return;
    acp_vector gaze =
        minus(plus(transform_point(&part->transform, model->sort_center), where->offset), world->view.eye);
    shape_copy copy = {.transform = &part->transform, .east = where->offset.x, .north = where->offset.y};
    if (!choose_shape(world, part->mesh_index, USE_OBJECT, gaze, &copy)) return;
    copy.light_key = light_key_of(world, where, &part->lights, part->sphere);
    add_copy(&world->draws, copy, vector_dot(gaze, gaze));
}

static const acp_transform *rest_pose(acp_world *world, const setup_model *setup) {
    for (uint32_t i = 0; i < setup->part_count; i++) world->pose[i] = rest_transform(setup, i);
    return world->pose;
}

/* ---- Actors ---- */

static void sort_swaps_by_part(const acp_appearance *appearance, const setup_model *setup,
                               part_outfit *outfits) {
    uint32_t first_shared = UINT32_MAX, shared_end = 0;
    for (uint32_t i = 0; i < appearance->texture_swap_count; i++) {
        if (appearance->texture_swaps[i].part != ACP_NO_INDEX) continue;
        if (!shared_end) first_shared = i;
        shared_end = i + 1;
    }
    for (uint32_t i = 0; i < setup->part_count; i++)
        outfits[i] = (part_outfit){
            .mesh_id = setup->parts[i].mesh_id, .first_swap = first_shared, .swap_end = shared_end};
    for (uint32_t i = 0; i < appearance->part_swap_count; i++) {
        acp_part_swap swap = appearance->part_swaps[i];
        if (swap.part >= setup->part_count) continue;
        outfits[swap.part].mesh_id = swap.mesh_id;
        outfits[swap.part].is_swapped = true;
    }
    for (uint32_t i = 0; i < appearance->texture_swap_count; i++) {
        if (appearance->texture_swaps[i].part >= setup->part_count) continue;
        part_outfit *outfit = &outfits[appearance->texture_swaps[i].part];
        outfit->first_swap = i < outfit->first_swap ? i : outfit->first_swap;
        outfit->swap_end = i < outfit->swap_end ? outfit->swap_end : i + 1;
    }
}

/* Finds each part's mesh, and returns how far from the actor's origin they reach. An actor out of sight keeps
 * its meshes in range too, so that they are there when the eye turns. */
static float find_actor_parts(acp_world *world, const acp_transform *pose, uint32_t part_count,
                              bool is_mesh) {
    resources *held = &world->held;
    float4 longest = {0};
    float widest = 0;
    /* A crowd's meshes are too many for the processor's caches, and each lookup leads to the next. So every
     * step is started for all of the parts before any is waited for. */
    for (uint32_t i = 0; i < part_count; i++) {
        const part_model *likely = recent_part(held, world->outfits[i].mesh_id);
        __builtin_prefetch(likely);
        __builtin_prefetch(
            &held->all[resource_number(held, RESOURCE_PART, (uint32_t)(likely - held->parts))]);
    }
    for (uint32_t i = 0; i < part_count; i++) {
        part_outfit *outfit = &world->outfits[i];
        outfit->index = find_part(held, outfit->mesh_id);
        if (outfit->index == ACP_NO_INDEX) {
            world->draws.missing_count += outfit->is_swapped ? outfit->mesh_id != 0 : is_mesh;
            continue;
        }
        part_model *part = &held->parts[outfit->index];
        if (part->kept_frame != held->frame)
            keep_resource(held, resource_number(held, RESOURCE_PART, outfit->index));
        part->kept_frame = held->frame;
        outfit->near_shape = part->near_shape == ACP_NO_INDEX ? outfit->index : part->near_shape;
        __builtin_prefetch(&held->shapes[outfit->near_shape]);
        widest = most(widest, part->reach);
        longest = larger_lanes(longest, squared_columns(&pose[i]));
    }
    return sqrtf(longest[3]) + widest * sqrtf(longest[0] + longest[1] + longest[2]);
}

/* Fills the world's outfits, and returns the pose. NULL if the actor's own is too short. */
static const acp_transform *dress_actor(acp_world *world, const acp_actor *actor, const setup_model *setup) {
    static const acp_appearance as_baked = {0};
    const acp_appearance *appearance = actor->instance.appearance ? actor->instance.appearance : &as_baked;
    if (appearance->pose && appearance->pose_count < setup->part_count) {
        world->bad_actor = "an actor's pose has fewer transforms than its model has parts";
        return NULL;
    }
    sort_swaps_by_part(appearance, setup, world->outfits);
    return appearance->pose ? appearance->pose : rest_pose(world, setup);
}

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

acp_bounds bounds_of_actor(acp_world *world, const acp_actor *actor) {
    const setup_model *setup = model_of(world, actor);
    const acp_transform *pose = setup ? dress_actor(world, actor, setup) : NULL;
    acp_bounds bounds = no_box();
    for (uint32_t i = 0; pose && i < setup->part_count; i++) {
        uint32_t index = find_part(&world->held, world->outfits[i].mesh_id);
        if (index == ACP_NO_INDEX) continue;
        const part_model *part = &world->held.parts[index];
        acp_bounds own = stored_mesh(&world->held, index)->shape.bounds;
        /* It may turn to face the camera. */
        if (part->near_shape == ACP_NO_INDEX)
            own = (acp_bounds){{-part->reach, -part->reach, -part->reach},
                               {part->reach, part->reach, part->reach}};
        widen_box(&bounds, box_around(&own, &pose[i]));
    }
    return bounds.min.x <= bounds.max.x ? bounds : (acp_bounds){0};
}

static acp_sphere add_actor_parts(acp_world *world, const placing *where, const acp_actor *actor,
                                  const setup_model *setup) {
    const acp_instance *instance = &actor->instance;
    const acp_transform *pose = dress_actor(world, actor, setup);
    if (!pose) return (acp_sphere){0};
    float reach = find_actor_parts(world, pose, setup->part_count, type_of(instance->id) != TYPE_SETUP);
    const acp_transform whole = moved_by(&instance->transform, where->offset);
    acp_sphere sphere = transform_sphere(&whole, (acp_sphere){.radius = reach});
    if (!volume_meets_sphere(where->seen, sphere)) return sphere;
    /* If its origin is in sight, testing each part would cost more than drawing the few that are not. */
    const volume *seen =
        volume_meets_sphere(where->seen, (acp_sphere){sphere.center, 0}) ? NULL : where->seen;

    for (uint32_t i = 0; i < setup->part_count; i++)
        prefetch_group(&world->draws, world->outfits[i].near_shape);
    for (uint32_t i = 0; i < setup->part_count; i++)
        prefetch_batch(&world->draws, world->outfits[i].near_shape);
    uint32_t look_count = actor->looks ? actor->look_count : 0;
    bool fades = instance->opacity < 1;
    for (uint32_t i = 0; i < setup->part_count; i++) {
        const part_outfit *outfit = &world->outfits[i];
        if (outfit->index == ACP_NO_INDEX) continue;
        *next_transform(&world->draws) = transform_multiply(&whole, &pose[i]);
        if (!outfit->swap_end && !fades && i >= look_count) {
            add_part(world, where, seen, outfit->index, NULL);
            continue;
        }
        restyling changes = {.look = i < look_count ? actor->looks[i] : unchanged, .part = i};
        if (fades) changes.look.opacity *= instance->opacity;
        if (outfit->swap_end) {
            changes.swaps = instance->appearance->texture_swaps + outfit->first_swap;
            changes.swap_count = outfit->swap_end - outfit->first_swap;
        }
        add_part(world, where, seen, outfit->index, &changes);
    }
    return sphere;
}

/* In two steps, since the appearance says where the rest is. */
PREFETCHER prefetch_actors_after(const acp_world *world, const acp_actor *actor) {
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

acp_sphere add_actor(acp_world *world, const placing *where, const acp_actor *actor) {
    prefetch_actors_after(world, actor);
    const setup_model *setup = model_of(world, actor);
    world->draws.missing_count += !setup;
    return setup ? add_actor_parts(world, where, actor, setup) : (acp_sphere){0};
}

/* ---- Placed objects that play ---- */

/* From where the object stands, so that it stays the same as the eye moves. */
static uint64_t seed_of(const acp_transform *transform) {
    uint32_t x, y, z;
    memcpy(&x, &transform->rows[0][3], sizeof x);
    memcpy(&y, &transform->rows[1][3], sizeof y);
    memcpy(&z, &transform->rows[2][3], sizeof z);
    return ((uint64_t)x << 32 | y) ^ (uint64_t)z << 16;
}

static void add_particles(acp_world *world, const placing *where, const ambient *playing,
                          const acp_transform *whole, uint64_t seed) {
    float reach = world->view.particle_distance != 0 ? world->view.particle_distance : 100;
    if (world->draws.casts || !(squared_distance(column_of(whole, 3), world->view.eye) <= reach * reach))
        return;
    uint32_t count = ambient_particles(playing, world->view.seconds, seed, whole, world->particles,
                                       world->particle_capacity);
    for (const acp_instance *particle = world->particles; particle < world->particles + count; particle++) {
        uint32_t index = find_part(&world->held, particle->id);
        if (index == ACP_NO_INDEX) continue;
        restyling changes = {.look = unchanged};
        changes.look.opacity = particle->opacity;
        *next_transform(&world->draws) = particle->transform;
        add_part(world, where, where->seen, index, &changes);
    }
}

void add_playing_object(acp_world *world, const placing *where, const setup_model *setup,
                        const acp_transform *transform) {
    const ambient *playing = &setup->playing;
    uint32_t does = world->view.flags & ACP_VIEW_STILL ? 0 : playing->does;
    double seconds = world->view.seconds;
    acp_transform whole = moved_by(transform, where->offset);
    if (does & AMBIENT_MOVES) {
        acp_transform movement = ambient_movement(playing, seconds);
        whole = transform_multiply(&whole, &movement);
    }
    if (does & AMBIENT_POSES)
        ambient_pose(playing, seconds, ACP_POSE_SMOOTH, world->pose);
    else
        rest_pose(world, setup);
    for (uint32_t i = 0; i < setup->part_count; i++) {
        uint32_t index = find_part(&world->held, setup->parts[i].mesh_id);
        if (index == ACP_NO_INDEX) continue;
        *next_transform(&world->draws) = transform_multiply(&whole, &world->pose[i]);
        restyling changes = {.look =
                                 does & AMBIENT_CHANGES_LOOK ? ambient_look(playing, seconds, i) : unchanged};
        add_part(world, where, where->seen, index, &changes);
    }
    if (does & AMBIENT_EMITS) add_particles(world, where, playing, &whole, seed_of(transform));
}
