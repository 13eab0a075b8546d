#include "cli/commands/export/parts.h"

#include <stdlib.h>
#include <string.h>

typedef struct vertex {
    vec3 position, normal;
    vec2 uv;
    bool lacks_normal;
    uint32_t number; /* among those kept, plus 1; 0 while no triangle uses it */
} vertex;

/* The triangles in glTF's space. */
typedef struct converted {
    vertex *vertices; /* by the source's indices */
    uint32_t *kept;   /* indices into `vertices`, in order of first use */
    uint32_t *indices;
    uint32_t vertex_count, kept_count, index_count;
    bool is_mirrored;
} converted;

/* ---- Converting ---- */

static void convert_vertex(const triangles *source, uint32_t index, vertex *result) {
    const acp_vertex *given = &source->vertices[index];
    to_gltf_vector(given->position, result->position);
    to_gltf_vector(given->normal, result->normal);
    result->lacks_normal = !make_unit(result->normal);
    result->uv[0] = isfinite(given->u) ? given->u : 0;
    result->uv[1] = isfinite(given->v) ? given->v : 0;
}

static void transform_vertices(converted *mesh, const acp_transform *transform) {
    mat4 matrix;
    to_gltf_matrix(transform, matrix);
    /* The cofactors turn normals as the inverse transpose does, and exist for a flat transform too. */
    mat3 cofactors;
    for (int axis = 0; axis < 3; axis++)
        glm_vec3_cross(matrix[(axis + 1) % 3], matrix[(axis + 2) % 3], cofactors[axis]);
    mesh->is_mirrored = glm_vec3_dot(matrix[0], cofactors[0]) < 0;
    if (mesh->is_mirrored) glm_mat3_scale(cofactors, -1);

    for (vertex *each = mesh->vertices; each < mesh->vertices + mesh->vertex_count; each++) {
        glm_mat4_mulv3(matrix, each->position, 1, each->position);
        glm_mat3_mulv(cofactors, each->normal, each->normal);
        each->lacks_normal = !make_unit(each->normal);
    }
}

/* Returns false for a triangle that is nowhere. */
static bool keep_triangle(converted *mesh, const uint16_t indices[3]) {
    const uint16_t order[3] = {indices[0], indices[mesh->is_mirrored ? 2 : 1],
                               indices[mesh->is_mirrored ? 1 : 2]};
    vertex *corners[3];
    for (int i = 0; i < 3; i++) {
        corners[i] = &mesh->vertices[order[i]];
        if (!all_finite(corners[i]->position, 3)) return false;
    }
    vec3 first_edge, second_edge, facing;
    glm_vec3_sub(corners[1]->position, corners[0]->position, first_edge);
    glm_vec3_sub(corners[2]->position, corners[0]->position, second_edge);
    glm_vec3_cross(first_edge, second_edge, facing);

    for (int i = 0; i < 3; i++) {
        if (corners[i]->lacks_normal) glm_vec3_add(corners[i]->normal, facing, corners[i]->normal);
        if (!corners[i]->number) {
            mesh->kept[mesh->kept_count++] = order[i];
            corners[i]->number = mesh->kept_count;
        }
        mesh->indices[mesh->index_count++] = corners[i]->number - 1;
    }
    return true;
}

static void convert(gltf *scene, const triangles *source, converted *mesh) {
    for (uint32_t i = 0; i < mesh->vertex_count; i++) convert_vertex(source, i, &mesh->vertices[i]);
    if (source->transform) transform_vertices(mesh, source->transform);
    for (uint32_t i = 0; i < source->index_count; i += 3)
        if (!keep_triangle(mesh, source->indices + i)) scene->dropped_count++;
    /* A vertex without a normal has the sum of its faces' by now. If that is nothing too, it points up. */
    for (vertex *each = mesh->vertices; each < mesh->vertices + mesh->vertex_count; each++)
        if (each->lacks_normal && !make_unit(each->normal)) each->normal[1] = 1;
}

/* ---- Writing ---- */

/* Gathers the field at `offset`, of 2 or 3 floats, from each vertex that is kept. */
static json_t *write_attribute(gltf *scene, const converted *mesh, size_t offset, size_t size) {
    uint64_t start = scene->binary.size;
    uint8_t *out = gltf_allocated(scene, add_piece(&scene->binary, mesh->kept_count * size));
    for (uint32_t i = 0; out && i < mesh->kept_count; i++)
        memcpy(out + i * size, (const uint8_t *)&mesh->vertices[mesh->kept[i]] + offset, size);
    return json_accessor(gltf_add_view(scene, start, GLTF_ARRAY_BUFFER), GLTF_FLOAT,
                         size == sizeof(vec2) ? "VEC2" : "VEC3", mesh->kept_count);
}

static json_t *write_positions(gltf *scene, const converted *mesh) {
    vec3 low = {INFINITY, INFINITY, INFINITY}, high = {-INFINITY, -INFINITY, -INFINITY};
    for (uint32_t i = 0; i < mesh->kept_count; i++) {
        glm_vec3_minv(low, mesh->vertices[mesh->kept[i]].position, low);
        glm_vec3_maxv(high, mesh->vertices[mesh->kept[i]].position, high);
    }
    json_t *accessor = write_attribute(scene, mesh, offsetof(vertex, position), sizeof(vec3));
    return json_with(json_with(accessor, "min", json_floats(low, 3)), "max", json_floats(high, 3));
}

static json_t *write_indices(gltf *scene, const converted *mesh) {
    /* glTF reserves the 16-bit index 65535 for restarting a strip. */
    bool is_wide = mesh->kept_count > UINT16_MAX;
    size_t size = is_wide ? sizeof(uint32_t) : sizeof(uint16_t);
    uint64_t start = scene->binary.size;
    uint8_t *out = gltf_allocated(scene, add_piece(&scene->binary, mesh->index_count * size));
    for (uint32_t i = 0; out && i < mesh->index_count; i++) memcpy(out + i * size, &mesh->indices[i], size);
    return json_accessor(gltf_add_view(scene, start, GLTF_ELEMENT_ARRAY_BUFFER),
                         is_wide ? GLTF_UNSIGNED_INT : GLTF_UNSIGNED_SHORT, "SCALAR", mesh->index_count);
}

static json_t *with_accessor(gltf *scene, json_t *object, const char *key, json_t *accessor) {
    return json_with(object, key, json_integer(gltf_add(scene, "accessors", accessor)));
}

static json_t *write_primitive(gltf *scene, const triangles *source, const converted *mesh) {
    json_t *attributes = with_accessor(scene, json_object(), "POSITION", write_positions(scene, mesh));
    attributes = with_accessor(scene, attributes, "NORMAL",
                               write_attribute(scene, mesh, offsetof(vertex, normal), sizeof(vec3)));
    if (source->is_textured)
        attributes = with_accessor(scene, attributes, "TEXCOORD_0",
                                   write_attribute(scene, mesh, offsetof(vertex, uv), sizeof(vec2)));
    json_t *primitive = json_pack("{s:o}", "attributes", attributes);
    return gltf_allocated(scene, with_accessor(scene, primitive, "indices", write_indices(scene, mesh)));
}

json_t *add_primitive(gltf *scene, const triangles *source) {
    if (!source->index_count || !gltf_has_room(scene)) return NULL;
    converted mesh = {.vertex_count = 1};
    for (uint32_t i = 0; i < source->index_count; i++)
        if (source->indices[i] >= mesh.vertex_count) mesh.vertex_count = source->indices[i] + 1u;
    mesh.vertices = gltf_allocated(scene, calloc(mesh.vertex_count, sizeof *mesh.vertices));
    mesh.kept = gltf_allocated(scene, calloc(mesh.vertex_count, sizeof *mesh.kept));
    mesh.indices = gltf_allocated(scene, calloc(source->index_count, sizeof *mesh.indices));

    if (mesh.vertices && mesh.kept && mesh.indices) convert(scene, source, &mesh);
    json_t *primitive = mesh.index_count ? write_primitive(scene, source, &mesh) : NULL;
    free(mesh.vertices);
    free(mesh.kept);
    free(mesh.indices);
    return primitive;
}
