#include "cli/commands/export/space.h"

/* A quaternion that is stored with three digits is up to 0.1% too long, and shears by 4 mm a metre. That is
 * not worth a copy of the mesh. */
static const float shear_tolerance = 5e-3f;

bool all_finite(const float *values, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!isfinite(values[i])) return false;
    return true;
}

/* In doubles, where no float's square overflows or vanishes. */
static double length_of(const vec3 vector) {
    double x = vector[0], y = vector[1], z = vector[2];
    return sqrt(x * x + y * y + z * z);
}

bool make_unit(vec3 vector) {
    double length = length_of(vector);
    bool has_direction = length > 0 && length < HUGE_VAL;
    for (int axis = 0; axis < 3; axis++) vector[axis] = has_direction ? (float)(vector[axis] / length) : 0;
    return has_direction;
}

void to_gltf_vector(acp_vector vector, vec3 converted) {
    glm_vec3_copy((vec3){vector.x, vector.z, 0 - vector.y}, converted);
}

void to_gltf_matrix(const acp_transform *transform, mat4 converted) {
    static const int source_columns[4] = {0, 2, 1, 3};
    glm_mat4_identity(converted);
    for (int column = 0; column < 4; column++) {
        int source = source_columns[column];
        const float(*rows)[4] = transform->rows;
        to_gltf_vector((acp_vector){rows[0][source], rows[1][source], rows[2][source]}, converted[column]);
    }
    glm_vec3_negate(converted[2]);
}

bool to_gltf_pose(const acp_transform *transform, pose *converted) {
    mat4 matrix;
    to_gltf_matrix(transform, matrix);
    glm_vec3_copy(matrix[3], converted->translation);
    mat3 axes;
    glm_mat4_pick3(matrix, axes);
    for (int axis = 0; axis < 3; axis++) {
        converted->scale[axis] = (float)length_of(axes[axis]);
        if (!make_unit(axes[axis]) || !isfinite(converted->scale[axis])) return false;
    }
    for (int axis = 0; axis < 3; axis++)
        if (fabsf(glm_vec3_dot(axes[axis], axes[(axis + 1) % 3])) > shear_tolerance) return false;

    /* A mirror image is a rotation with one negative scale. */
    if (glm_mat3_det(axes) < 0) {
        glm_vec3_negate(axes[0]);
        converted->scale[0] = -converted->scale[0];
    }
    glm_mat3_quat(axes, converted->rotation);
    glm_quat_normalize(converted->rotation);
    return all_finite(converted->translation, 3);
}

pose pose_of_frame(const acp_frame *frame) {
    pose made = {.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};
    to_gltf_vector(frame->origin, made.translation);
    if (!all_finite(made.translation, 3)) glm_vec3_zero(made.translation);
    acp_quaternion given = frame->rotation;
    versor turned = {[3] = given.w};
    to_gltf_vector((acp_vector){given.x, given.y, given.z}, turned);
    double length = hypot(length_of(turned), given.w);
    for (int i = 0; i < 4 && length > 0 && length < HUGE_VAL; i++)
        made.rotation[i] = (float)(turned[i] / length);
    return made;
}

pose pose_after_step(pose start, const acp_frame *step) {
    pose moved = pose_of_frame(step);
    glm_quat_rotatev(start.rotation, moved.translation, moved.translation);
    glm_vec3_add(start.translation, moved.translation, moved.translation);
    versor turned;
    glm_quat_mul(start.rotation, moved.rotation, turned);
    glm_quat_normalize_to(turned, moved.rotation);
    return all_finite(moved.translation, 3) ? moved : start;
}
