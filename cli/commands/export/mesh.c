#include "cli/commands/export/parts.h"

#include "cli/draws.h"

static int add_mesh(gltf *scene, json_t *name, json_t *primitives) {
    bool is_empty = primitives && json_array_size(primitives) == 0;
    if (!is_empty)
        return gltf_add(scene, "meshes", json_pack("{s:o, s:o}", "name", name, "primitives", primitives));
    json_decref(name);
    json_decref(primitives);
    return GLTF_NONE;
}

static json_t *with_primitive(json_t *primitives, json_t *primitive, int material) {
    return json_extended(primitives, json_with(primitive, "material", json_integer(material)));
}

/* The last swap that applies, or NULL. */
static const acp_texture_swap *find_swap(const drawable *source, uint32_t texture_id) {
    for (uint32_t i = source->appearance && texture_id ? source->appearance->texture_swap_count : 0; i--;) {
        const acp_texture_swap *swap = &source->appearance->texture_swaps[i];
        if (swap->texture_id == texture_id && (swap->part == source->part || swap->part == ACP_NO_INDEX))
            return swap;
    }
    return NULL;
}

static int add_worn_material(gltf *scene, const drawable *source, const acp_material *material,
                             bool repeats) {
    const acp_texture_swap *swap = find_swap(source, material->texture_id);
    acp_material swapped;
    if (swap && swap->new_texture_id &&
        gltf_found(scene, acp_swap_texture(scene->pack, material, swap->new_texture_id, &swapped)))
        material = &swapped;
    return add_material(scene, material, repeats, swap ? swap->handle : 0);
}

int add_transformed_mesh(gltf *scene, const drawable *source, const acp_transform *transform) {
    const acp_material *materials;
    uint32_t material_count;
    if (!gltf_check(scene, acp_get_materials(scene->pack, &materials, &material_count))) return GLTF_NONE;

    json_t *primitives = json_array();
    for (const acp_draw *draw = source->draws; draw < source->draws + source->draw_count; draw++) {
        const acp_material *material = &materials[draw->material_index];
        if (source->is_shell && !material->texture_id) continue;
        triangles batch = {
            .vertices = draw_vertices(draw, &source->geometry),
            .indices = draw_indices(draw, &source->geometry),
            .index_count = draw->command.index_count,
            .is_textured = material->texture_id != 0,
            .transform = transform,
        };
        json_t *primitive = add_primitive(scene, &batch);
        if (primitive)
            primitives =
                with_primitive(primitives, primitive,
                               add_worn_material(scene, source, material, draw->mask & ACP_MASK_REPEAT));
    }
    return add_mesh(scene, json_id(source->id), primitives);
}

int add_shared_mesh(gltf *scene, const drawable *source) {
    gltf_key key = {"meshes", source->id, source->is_shell, source->appearance ? source->part + 1 : 0};
    if (source->shape_index != ACP_NO_INDEX) key = (gltf_key){.array = "rooms", .id = source->shape_index};
    int index;
    if (gltf_recall(scene, key, &index)) return index;
    return gltf_remember(scene, key, add_transformed_mesh(scene, source, NULL));
}

int add_terrain_mesh(gltf *scene, const acp_landblock *landblock) {
    acp_region region;
    acp_terrain_mesh ground;
    if (!landblock->terrain || !gltf_check(scene, acp_get_region(scene->pack, &region)) ||
        !gltf_check(scene, acp_terrain_triangles(&region, landblock, &ground)))
        return GLTF_NONE;
    acp_vector normals[ACP_TERRAIN_VERTICES];
    if (!gltf_check(scene, acp_terrain_normals(scene->pack, &region, landblock, 0, normals)))
        return GLTF_NONE;
    for (int i = 0; i < ACP_TERRAIN_VERTICES; i++) {
        acp_vertex *vertex = &ground.vertices[i];
        vertex->normal = normals[i];
        vertex->u = vertex->position.x / ACP_LANDBLOCK_METRES;
        vertex->v = 1 - vertex->position.y / ACP_LANDBLOCK_METRES;
    }

    triangles squares = {.vertices = ground.vertices,
                         .is_textured = true,
                         .indices = ground.indices,
                         .index_count = ACP_TERRAIN_INDICES};
    json_t *primitive = add_primitive(scene, &squares);
    if (!primitive) return GLTF_NONE;
    return add_mesh(scene, json_string("terrain"),
                    with_primitive(json_array(), primitive, add_terrain_material(scene, landblock->id)));
}

static drawable drawable_of(const acp_mesh *mesh) {
    return (drawable){mesh->id,    ACP_NO_INDEX,     false,
                      mesh->draws, mesh->draw_count, .geometry = mesh->geometry};
}

bool find_nearest_level(gltf *scene, uint32_t mesh_id, drawable *found) {
    acp_mesh mesh;
    if (!gltf_found(scene, acp_find_mesh(scene->pack, mesh_id, &mesh)) ||
        !gltf_found(scene, acp_find_mesh(scene->pack, acp_select_lod(&mesh, 0), &mesh)))
        return false;
    *found = drawable_of(&mesh);
    return true;
}

int add_mesh_root(gltf *scene, uint32_t id) {
    acp_mesh mesh;
    if (!gltf_check(scene, acp_find_mesh(scene->pack, id, &mesh))) return GLTF_NONE;
    drawable source = drawable_of(&mesh);
    return add_leaf(scene, json_node("mesh", id), add_shared_mesh(scene, &source));
}
