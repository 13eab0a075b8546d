/* From a part in its place to a copy of the shape that its distance asks for, culled and lit. Inline, because
 * this is the inner loop of a frame. */
#ifndef LOADER_FRAMES_PARTS_H
#define LOADER_FRAMES_PARTS_H

#include "format/avx2.h"
#include "loader/frames/world.h"

/* `distance` is squared. */
static inline bool is_within(const nearest_level *nearest, float distance, const acp_transform *transform) {
    acp_vector z_axis = column_of(transform, 2);
    return !(distance > nearest->limit * vector_dot(z_axis, z_axis));
}

/* Returns the shape's number, or ACP_NO_INDEX if nothing is to be drawn. Gives the copy a transform of its
 * own if the level faces the camera. `gaze` leads from the eye to the sort centre. */
SPECIALIZED uint32_t choose_shape(acp_world *world, uint32_t part_index, const nearest_level *nearest,
                                  acp_vector gaze, shape_copy *copy) {
    if (nearest->shape != ACP_NO_INDEX && is_within(nearest, vector_dot(gaze, gaze), copy->transform))
        return nearest->shape;
    bool has_camera = !(world->view.flags & ACP_VIEW_NEAREST_LEVELS);
    float distance = has_camera ? level_distance(vector_dot(gaze, gaze), copy->transform) : 0;
    const acp_lod *level = level_of_part(&world->held.parts[part_index], distance);
    if (mode_faces_camera(level->mode)) {
        acp_transform *turned = next_transform(&world->draws);
        if (turned != copy->transform) *turned = *copy->transform;
        face_camera(level->mode, gaze, turned);
        copy->transform = turned;
    }
    return *level_shape(&world->held, level);
}

/* The same for a part with no swaps, which sets the copy's group. */
SPECIALIZED bool choose_group(acp_world *world, uint32_t part_index, shape_use use, acp_vector gaze,
                              shape_copy *copy) {
    uint32_t number = choose_shape(world, part_index, &world->held.parts[part_index].nearest, gaze, copy);
    if (number != ACP_NO_INDEX) copy->group = group_of(&world->draws.table, number, use);
    return number != ACP_NO_INDEX;
}

static inline uint32_t light_key_of(acp_world *world, const placing *where, const part_lights *lights,
                                    acp_sphere sphere) {
    if (!has_room_for_lights(world, PART_LIGHTS)) return ACP_LIT_INDOORS;
    return append_part_lights(lights, sphere, where->offset, &world->lighting, world->lights,
                              &world->light_count);
}

static inline bool is_lit_by_part(const acp_world *world, const placing *where) {
    return where->cell_id && !world->draws.table.casts;
}

static inline uint32_t light_part(acp_world *world, const placing *where, acp_sphere sphere,
                                  const acp_transform *transform) {
    sphere = transform_sphere(transform, sphere);
    sphere.center = minus(sphere.center, where->offset);
    part_lights lights;
    note_result(world, interiors_light_part(world->rooms, where->cell_id, sphere, &lights));
    return light_key_of(world, where, &lights, sphere);
}

/* ---- Parts that move ---- */

#define UNCHANGED_LOOK ((acp_part_look){.opacity = 1, .luminosity = -1, .diffuse = -1})

static inline const acp_transform *rest_pose(acp_world *world, const setup_model *setup) {
    for (uint32_t i = 0; i < setup->part_count; i++) world->pose[i] = rest_transform(setup, i);
    return world->pose;
}

/* One of an actor's parts. */
typedef struct wearing {
    const outfit *worn;
    const acp_appearance *appearance;
    const worn_part *part;
    uint32_t place; /* among the outfit's */
} wearing;

SPECIALIZED uint32_t worn_group(acp_world *world, const wearing *actor, uint32_t number) {
    uint32_t newest = actor->part->group;
    if (newest && world->draws.table.groups[newest].shape == number) return newest;
    return wear_shape(&world->outfits, actor->worn, actor->appearance, actor->place, number);
}

/* The part's transform is the batcher's next, and is relative to the eye's landblock. `seen` is NULL if it is
 * not to be culled, and `actor` if it is a placed object's. */
SPECIALIZED void add_part(acp_world *world, const placing *where, const volume *seen, uint32_t index,
                          const acp_part_look *look, const wearing *actor) {
    const part_model *part = &world->held.parts[index];
    const nearest_level *nearest = actor ? &actor->part->nearest : &part->nearest;
    shape_copy copy = {.transform = next_transform(&world->draws), .user_data = where->user_data};
    /* What fades casts no shadow. */
    if (!(look->opacity > 0) || (look->opacity < 1 && world->draws.table.casts)) return;
    if (seen && !volume_meets_sphere(seen, transform_sphere(copy.transform, part->sphere))) return;
    acp_vector gaze = minus(transform_point(copy.transform, nearest->sort_center), world->view.eye);
    if (is_lit_by_part(world, where))
        copy.light_key = light_part(world, where,
                                    actor ? world->outfits.spheres[actor->part - world->outfits.parts]
                                          : stored_mesh(&world->held, index)->sphere,
                                    copy.transform);
    uint32_t number = choose_shape(world, index, nearest, gaze, &copy);
    if (number == ACP_NO_INDEX) return;
    copy.group = actor ? worn_group(world, actor, number) : group_of(&world->draws.table, number, where->use);
    if (look_changes_anything(look))
        add_restyled_copy(&world->draws, &copy, where->use, look, vector_dot(gaze, gaze));
    else
        add_copy(&world->draws, copy, vector_dot(gaze, gaze));
}

#endif
