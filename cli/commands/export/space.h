/* From the game's space, where Z is up and Y is north, to glTF's, where Y is up and -Z is north. */
#ifndef CLI_COMMANDS_EXPORT_SPACE_H
#define CLI_COMMANDS_EXPORT_SPACE_H

#include "acpack.h"

#include <cglm/cglm.h>
#include <stdbool.h>

bool all_finite(const float *values, size_t count);

void to_gltf_vector(acp_vector vector, vec3 converted);
void to_gltf_matrix(const acp_transform *transform, mat4 converted);

/* What a glTF node can say. */
typedef struct pose {
    versor rotation;
    vec3 translation, scale;
} pose;

/* False for a transform that shears or flattens, which no pose gives. */
bool to_gltf_pose(const acp_transform *transform, pose *converted);

/* With its rotation made a unit one. What is not finite becomes the identity. */
pose pose_of_frame(const acp_frame *frame);

/* Moves on by a frame that is in the pose's own axes. It stays where it is if that would overflow. */
pose pose_after_step(pose start, const acp_frame *step);

/* Scales a vector to length 1. False, with zeros, if it has no direction. */
bool make_unit(vec3 vector);

#endif
