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
            primitives = with_primitive(primitives, primitive,
                                        add_material(scene, material, draw->mask & ACP_MASK_REPEAT));
    }
    return add_mesh(scene, json_id(source->id), primitives);
}

int add_shared_mesh(gltf *scene, const drawable *source) {
    gltf_key key = source->shape_index == ACP_NO_INDEX ? (gltf_key){"meshes", source->id, source->is_shell}
                                                       : (gltf_key){"rooms", source->shape_index, 0};
    int index;
    if (gltf_recall(scene, key, &index)) return index;
    return gltf_remember(scene, key, add_transformed_mesh(scene, source, NULL));
}

static uint32_t terrain_color(const acp_region *region, uint16_t word) {
    const uint32_t grey = 0xFF808080;
    uint32_t type = word >> 2 & 0x1F;
    return type < region->terrain_color_count ? region->terrain_colors[type] : grey;
}

int add_terrain_mesh(gltf *scene, const acp_landblock *landblock) {
    acp_region region;
    acp_terrain_mesh ground;
    if (!landblock->terrain || !gltf_check(scene, acp_get_region(scene->pack, &region)) ||
        !gltf_check(scene, acp_terrain_triangles(&region, landblock, &ground)))
        return GLTF_NONE;
    uint32_t colors[ACP_TERRAIN_VERTICES];
    for (int i = 0; i < ACP_TERRAIN_VERTICES; i++)
        colors[i] = terrain_color(&region, landblock->terrain->words[i]);

    triangles squares = {.vertices = ground.vertices,
                         .colors = colors,
                         .indices = ground.indices,
                         .index_count = ACP_TERRAIN_INDICES};
    json_t *primitive = add_primitive(scene, &squares);
    if (!primitive) return GLTF_NONE;
    return add_mesh(scene, json_string("terrain"),
                    with_primitive(json_array(), primitive, add_terrain_material(scene)));
}
