/* Takes what is not stored as parts down to them: actors, placed objects that play, and particles. */
#include "loader/frames/levels.h"

static const acp_part_look unchanged = {.opacity = 1, .luminosity = -1, .diffuse = -1};

static bool changes_anything(const restyling *changes) {
    const acp_part_look *look = &changes->look;
    return changes->swap_count || look->opacity < 1 || look->luminosity >= 0 || look->u != 0 || look->v != 0;
}

static uint32_t light_key_of(acp_world *world, const placing *where, const part_lights *lights,
                             acp_sphere sphere) {
    if (!has_room_for_lights(world, PART_LIGHTS)) return ACP_LIT_INDOORS;
    return append_part_lights(lights, sphere, where->offset, &world->lighting, world->lights,
                              &world->light_count);
}

static uint32_t light_part(acp_world *world, const placing *where, const part_model *part,
                           const acp_transform *transform) {
    acp_sphere sphere = transform_sphere(transform, part->record->sphere);
    sphere.center = minus(sphere.center, where->offset);
    part_lights lights;
    note_result(world, interiors_light_part(world->rooms, where->cell_id, sphere, &lights));
    return light_key_of(world, where, &lights, sphere);
}

/* The part's transform is the batcher's next, and is relative to the eye's landblock. */
static inline void add_part(acp_world *world, const placing *where, uint32_t index,
                            const restyling *changes) {
    const part_model *part = &world->held.parts[index];
    shape_copy copy = {.transform = next_transform(&world->draws), .user_data = where->user_data};
    if (!(changes->look.opacity > 0) ||
        !volume_meets_sphere(where->seen, transform_sphere(copy.transform, part->sphere)))
        return;
    acp_vector gaze = minus(transform_point(copy.transform, part->sort_center), world->view.eye);
    if (where->cell_id && !world->draws.casts)
        copy.light_key = light_part(world, where, part, copy.transform);
    if (!choose_shape(world, index, where->use, gaze, &copy)) return;
    if (changes_anything(changes))
        add_restyled_copy(&world->draws, &copy, changes, vector_dot(gaze, gaze));
    else
        add_copy(&world->draws, copy, vector_dot(gaze, gaze));
}

void add_cell_part(acp_world *world, const placing *where, const cell_part *part) {
    if (!world->held.parts[part->mesh_index].record && find_part(&world->held, part->mesh_id) == ACP_NO_INDEX)
        return;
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

static acp_transform moved_by(const acp_transform *transform, acp_vector offset) {
    acp_transform moved = *transform;
    set_column(&moved, 3, plus(column_of(transform, 3), offset));
    return moved;
}

/* ---- Actors ---- */

static void sort_swaps_by_part(const acp_appearance *appearance, part_outfit *outfits, uint32_t part_count) {
    part_outfit shared = {.first_swap = UINT32_MAX};
    for (uint32_t i = 0; i < appearance->texture_swap_count; i++)
        if (appearance->texture_swaps[i].part == ACP_NO_INDEX)
            shared = (part_outfit){NULL, shared.swap_end ? shared.first_swap : i, i + 1};
    for (uint32_t i = 0; i < part_count; i++) outfits[i] = shared;
    for (uint32_t i = 0; i < appearance->part_swap_count; i++)
        if (appearance->part_swaps[i].part < part_count)
            outfits[appearance->part_swaps[i].part].mesh = &appearance->part_swaps[i];
    for (uint32_t i = 0; i < appearance->texture_swap_count; i++) {
        if (appearance->texture_swaps[i].part >= part_count) continue;
        part_outfit *outfit = &outfits[appearance->texture_swaps[i].part];
        if (i < outfit->first_swap) outfit->first_swap = i;
        if (i >= outfit->swap_end) outfit->swap_end = i + 1;
    }
}

static void add_actor_parts(acp_world *world, const placing *where, const acp_actor *actor,
                            const setup_model *setup) {
    static const acp_appearance as_baked = {0};
    const acp_instance *instance = &actor->instance;
    const acp_appearance *appearance = instance->appearance ? instance->appearance : &as_baked;
    if (appearance->pose && appearance->pose_count < setup->part_count) {
        world->bad_actor = "an actor's pose has fewer transforms than its model has parts";
        return;
    }
    sort_swaps_by_part(appearance, world->outfits, setup->part_count);
    acp_transform whole = moved_by(&instance->transform, where->offset);
    for (uint32_t i = 0; i < setup->part_count; i++) {
        const part_outfit *outfit = &world->outfits[i];
        uint32_t mesh_id = outfit->mesh ? outfit->mesh->mesh_id : setup->parts[i].mesh_id;
        uint32_t index = find_part(&world->held, mesh_id);
        if (index == ACP_NO_INDEX) {
            world->draws.missing_count += mesh_id && (outfit->mesh || type_of(instance->id) != TYPE_SETUP);
            continue;
        }
        keep_resource(&world->held, resource_number(&world->held, RESOURCE_PART, index));
        acp_transform posed = appearance->pose ? appearance->pose[i] : rest_transform(setup, i);
        *next_transform(&world->draws) = transform_multiply(&whole, &posed);
        restyling changes = {.look = actor->looks && i < actor->look_count ? actor->looks[i] : unchanged,
                             .part = i};
        if (instance->opacity < 1) changes.look.opacity *= instance->opacity;
        if (outfit->swap_end) {
            changes.swaps = appearance->texture_swaps + outfit->first_swap;
            changes.swap_count = outfit->swap_end - outfit->first_swap;
        }
        add_part(world, where, index, &changes);
    }
}

void add_actor(acp_world *world, const placing *where, const acp_actor *actor) {
    uint32_t id = actor->instance.id;
    if (type_of(id) != TYPE_SETUP) {
        acp_part only = {.mesh_id = id, .scale = {1, 1, 1}};
        add_actor_parts(world, where, actor, &(setup_model){.parts = &only, .part_count = 1});
        return;
    }
    uint32_t index = find_setup(&world->held, id);
    if (index != ACP_NO_INDEX) add_actor_parts(world, where, actor, &world->held.setups[index]);
    world->draws.missing_count += index == ACP_NO_INDEX;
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
    uint32_t count =
        ambient_particles(playing, world->view.seconds, seed, whole, world->particles, MAX_PARTICLES);
    for (const acp_instance *particle = world->particles; particle < world->particles + count; particle++) {
        uint32_t index = find_part(&world->held, particle->id);
        if (index == ACP_NO_INDEX) continue;
        restyling changes = {.look = unchanged};
        changes.look.opacity = particle->opacity;
        *next_transform(&world->draws) = particle->transform;
        add_part(world, where, index, &changes);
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
    if (does & AMBIENT_POSES) ambient_pose(playing, seconds, ACP_POSE_SMOOTH, world->pose);
    for (uint32_t i = 0; i < setup->part_count; i++) {
        uint32_t index = find_part(&world->held, setup->parts[i].mesh_id);
        if (index == ACP_NO_INDEX) continue;
        acp_transform posed = does & AMBIENT_POSES ? world->pose[i] : rest_transform(setup, i);
        *next_transform(&world->draws) = transform_multiply(&whole, &posed);
        restyling changes = {.look =
                                 does & AMBIENT_CHANGES_LOOK ? ambient_look(playing, seconds, i) : unchanged};
        add_part(world, where, index, &changes);
    }
    if (does & AMBIENT_EMITS) add_particles(world, where, playing, &whole, seed_of(transform));
}
