/* From a part in its place to a copy of the shape that its distance asks for. Inline, because this is the
 * inner loop of a frame. */
#ifndef LOADER_FRAMES_LEVELS_H
#define LOADER_FRAMES_LEVELS_H

#include "format/avx2.h"
#include "loader/frames/world.h"
#include "loader/render/levels.h"

/* Sets the copy's group, and gives it a transform of its own if the level faces the camera. `gaze` leads from
 * the eye to the sort centre. False if nothing is to be drawn. */
SPECIALIZED bool choose_shape(acp_world *world, uint32_t part_index, shape_use use, acp_vector gaze,
                              shape_copy *copy) {
    const part_model *part = &world->held.parts[part_index];
    uint32_t number = part->near_shape;
    acp_vector z_axis = column_of(copy->transform, 2);
    if (number == ACP_NO_INDEX || vector_dot(gaze, gaze) > part->near_limit * vector_dot(z_axis, z_axis)) {
        bool has_camera = !(world->view.flags & ACP_VIEW_NEAREST_LEVELS);
        float distance = has_camera ? level_distance(vector_dot(gaze, gaze), copy->transform) : 0;
        const acp_lod *level = level_of_part(part, distance);
        number = *level_shape(&world->held, level);
        if (number == ACP_NO_INDEX) return false;
        if (mode_faces_camera(level->mode)) {
            acp_transform *turned = next_transform(&world->draws);
            if (turned != copy->transform) *turned = *copy->transform;
            face_camera(level->mode, gaze, turned);
            copy->transform = turned;
        }
    }
    copy->group = group_of(&world->draws, number, use);
    return true;
}

#endif
