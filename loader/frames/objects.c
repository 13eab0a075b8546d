/* Placed objects that are not in a landblock's pages: those in rooms, and those that play. */
#include "loader/frames/parts.h"

void add_cell_part(acp_world *world, const placing *where, const cell_part *part) {
    uint32_t index = find_part(&world->held, part->mesh_id);
    if (index == ACP_NO_INDEX) return;
    const part_model *model = &world->held.parts[index];
    acp_sphere sphere = transform_sphere(&part->transform, model->sphere);
    sphere.center = plus(sphere.center, where->offset);
    if (!volume_meets_sphere(where->seen, sphere)) return;
    acp_vector gaze = minus(
        plus(transform_point(&part->transform, model->nearest.sort_center), where->offset), world->view.eye);
    shape_copy copy = {.transform = &part->transform, .east = where->offset.x, .north = where->offset.y};
    if (!choose_group(world, index, USE_OBJECT, gaze, &copy)) return;
    copy.light_key = light_key_of(world, where, &part->lights, part->sphere);
    add_copy(&world->draws, copy, vector_dot(gaze, gaze));
}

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
    if (world->draws.table.casts ||
        !(squared_distance(column_of(whole, 3), world->view.eye) <= reach * reach))
        return;
    uint32_t count = ambient_particles(playing, world->view.seconds, seed, whole, world->particles,
                                       world->particle_capacity);
    for (const acp_instance *particle = world->particles; particle < world->particles + count; particle++) {
        uint32_t index = find_part(&world->held, particle->id);
        if (index == ACP_NO_INDEX) continue;
        acp_part_look look = UNCHANGED_LOOK;
        look.opacity = particle->opacity;
        *next_transform(&world->draws) = particle->transform;
        add_part(world, where, where->seen, index, &look, NULL);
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
        acp_part_look look = does & AMBIENT_CHANGES_LOOK ? ambient_look(playing, seconds, i) : UNCHANGED_LOOK;
        add_part(world, where, where->seen, index, &look, NULL);
    }
    if (does & AMBIENT_EMITS) add_particles(world, where, playing, &whole, seed_of(transform));
}
