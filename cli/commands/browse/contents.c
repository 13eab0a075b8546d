#include "cli/commands/browse/contents.h"

#include <string.h>

const char *kind_name(acp_kind kind) {
    return kind == KIND_REGION ? "region" : acp_get_kind(kind)->name;
}

uint32_t read_field(const content_array *array, uint32_t item, uint32_t field) {
    uint32_t word;
    memcpy(&word, (const uint8_t *)array->items + (size_t)item * array->item_size + field * sizeof word,
           sizeof word);
    return word;
}

/* After the count come any further fields of content_array. */
#define ADD(label, pointer, ...)                                                                             \
    (out->arrays[out->array_count++] = (content_array){                                                      \
         .name = (label), .items = (pointer), .item_size = sizeof *(pointer), .count = __VA_ARGS__})
#define ADD_VALUE(value) ADD(NULL, &(value), 1)

/* ---- Surfaces ---- */

static acp_result view_material(const acp_pack *pack, uint32_t id, contents *out) {
    if (acp_find_material(pack, id, &out->material) != ACP_OK) return ACP_DAMAGED;
    ADD(NULL, out->material, 1, .references = FIELD(acp_material, texture_id),
        .places = FIELD(acp_material, texture_index));
    return ACP_OK;
}

static acp_result view_texture(const acp_pack *pack, uint32_t id, contents *out) {
    if (acp_find_texture(pack, id, &out->texture) != ACP_OK) return ACP_DAMAGED;
    ADD(NULL, &out->texture, 1, .references = FIELD(acp_texture, image_id) | FIELD(acp_texture, palette_id),
        .places = FIELD(acp_texture, index));
    ADD_VALUE(out->texture_hash);
    return acp_get_texture_hash(pack, id, &out->texture_hash);
}

static acp_result view_palette(const acp_pack *pack, uint32_t id, contents *out) {
    if (acp_find_palette(pack, id, &out->palette) != ACP_OK) return ACP_DAMAGED;
    ADD("colors", out->palette.colors, out->palette.color_count);
    return ACP_OK;
}

static acp_result view_palette_set(const acp_pack *pack, uint32_t id, contents *out) {
    if (acp_find_palette_set(pack, id, &out->palette_set) != ACP_OK) return ACP_DAMAGED;
    ADD("palettes", out->palette_set.palette_ids, out->palette_set.palette_count, .references = 1);
    return ACP_OK;
}

/* ---- Models ---- */

static acp_result view_mesh(const acp_pack *pack, uint32_t id, contents *out) {
    acp_mesh *mesh = &out->mesh;
    if (acp_find_mesh(pack, id, mesh) != ACP_OK) return ACP_DAMAGED;
    out->draws = mesh->draws;
    out->draw_count = mesh->draw_count;
    out->geometry = &mesh->geometry;
    ADD("lods", mesh->lods, mesh->lod_count, .references = FIELD(acp_lod, mesh_id));
    ADD_VALUE(mesh->bounds);
    ADD_VALUE(mesh->sphere);
    ADD_VALUE(mesh->sort_center);
    return ACP_OK;
}

static acp_result view_setup(const acp_pack *pack, uint32_t id, contents *out) {
    acp_setup *setup = &out->setup;
    if (acp_find_setup(pack, id, setup) != ACP_OK) return ACP_DAMAGED;
    ADD("parts", setup->parts, setup->part_count, .references = FIELD(acp_part, mesh_id));
    ADD("placements", setup->placement_keys, setup->placement_count);
    ADD(NULL, setup->placement_frames, setup->placement_count * setup->part_count);
    ADD(NULL, setup->holding_locations, setup->holding_location_count);
    ADD(NULL, setup->connection_points, setup->connection_point_count);
    ADD(NULL, setup->cylinders, setup->cylinder_count);
    ADD(NULL, setup->spheres, setup->sphere_count);
    ADD("lights", setup->lights, setup->light_count);
    ADD("emitters", setup->emitters, setup->emitter_count,
        .references = FIELD(acp_emitter, emitter_id) | FIELD(acp_emitter, particles.mesh_id) |
                      FIELD(acp_emitter, particles.hardware_mesh_id));
    ADD(NULL, setup->traits, 1,
        .references = FIELD(acp_setup_traits, animation_id) | FIELD(acp_setup_traits, script_id) |
                      FIELD(acp_setup_traits, motion_table_id) | FIELD(acp_setup_traits, sound_table_id) |
                      FIELD(acp_setup_traits, script_table_id));
    ADD_VALUE(setup->bounds);
    return ACP_OK;
}

static acp_result view_clothing(const acp_pack *pack, uint32_t id, contents *out) {
    acp_clothing *clothing = &out->clothing;
    if (acp_find_clothing(pack, id, clothing) != ACP_OK) return ACP_DAMAGED;
    ADD("bodies", clothing->bodies, clothing->body_count, .references = FIELD(acp_clothing_body, setup_id));
    ADD(NULL, clothing->parts, clothing->part_count, .references = FIELD(acp_clothing_part, mesh_id));
    ADD(NULL, clothing->swaps, clothing->swap_count,
        .references = FIELD(acp_clothing_swap, old_texture_id) | FIELD(acp_clothing_swap, new_texture_id));
    ADD("templates", clothing->templates, clothing->template_count,
        .references = FIELD(acp_clothing_template, icon_id));
    ADD(NULL, clothing->dyes, clothing->dye_count, .references = FIELD(acp_dye, palette_set_id));
    ADD(NULL, clothing->ranges, clothing->range_count);
    return ACP_OK;
}

/* ---- Motion and effects ---- */

static acp_result view_animation(const acp_pack *pack, uint32_t id, contents *out) {
    acp_animation *animation = &out->animation;
    if (acp_find_animation(pack, id, animation) != ACP_OK) return ACP_DAMAGED;
    ADD_VALUE(animation->frame_count);
    ADD_VALUE(animation->part_count);
    ADD(NULL, animation->part_frames, animation->frame_count * animation->part_count);
    ADD("root_frames", animation->root_frames, animation->root_frames ? animation->frame_count : 0);
    ADD("hooks", animation->hooks, animation->hook_count, .references = FIELD(acp_hook, id));
    return ACP_OK;
}

static acp_result view_motion_table(const acp_pack *pack, uint32_t id, contents *out) {
    acp_motion_table *table = &out->motion_table;
    if (acp_find_motion_table(pack, id, table) != ACP_OK) return ACP_DAMAGED;
    ADD_VALUE(table->default_style);
    ADD("styles", table->styles, table->style_count);
    ADD("cycles", table->cycles, table->cycle_count);
    ADD("modifiers", table->modifiers, table->modifier_count);
    ADD("links", table->links, table->link_count);
    ADD(NULL, table->clips, table->clip_count, .references = FIELD(acp_clip, animation_id));
    return ACP_OK;
}

static acp_result view_emitter(const acp_pack *pack, uint32_t id, contents *out) {
    if (acp_find_emitter(pack, id, &out->particles) != ACP_OK) return ACP_DAMAGED;
    ADD(NULL, out->particles, 1,
        .references = FIELD(acp_particles, mesh_id) | FIELD(acp_particles, hardware_mesh_id));
    return ACP_OK;
}

static acp_result view_script(const acp_pack *pack, uint32_t id, contents *out) {
    if (acp_find_script(pack, id, &out->script) != ACP_OK) return ACP_DAMAGED;
    ADD("hooks", out->script.hooks, out->script.hook_count, .references = FIELD(acp_hook, id));
    return ACP_OK;
}

static acp_result view_script_table(const acp_pack *pack, uint32_t id, contents *out) {
    acp_script_table *table = &out->script_table;
    if (acp_find_script_table(pack, id, table) != ACP_OK) return ACP_DAMAGED;
    ADD("effects", table->effects, table->effect_count);
    ADD("scripts", table->choices, table->choice_count, .references = FIELD(acp_script_choice, script_id));
    return ACP_OK;
}

/* ---- The world ---- */

static acp_result view_cell(const acp_pack *pack, uint32_t id, contents *out) {
    acp_cell *cell = &out->cell;
    if (acp_find_cell(pack, id, cell) != ACP_OK) return ACP_DAMAGED;
    out->draws = cell->draws;
    out->draw_count = cell->draw_count;
    out->geometry = &cell->geometry;
    ADD("portals", cell->portals, cell->portal_count);
    ADD("objects", cell->placed, cell->placed_count, .references = FIELD(acp_placed, model_id));
    ADD(NULL, cell->frame, 1);
    ADD_VALUE(cell->flags);
    ADD_VALUE(cell->restriction_id);
    return ACP_OK;
}

static acp_result view_landblock(const acp_pack *pack, uint32_t id, contents *out) {
    acp_landblock *landblock = &out->landblock;
    if (acp_find_landblock(pack, id, landblock) != ACP_OK) return ACP_DAMAGED;
    ADD("terrain", landblock->terrain, landblock->terrain != NULL);
    ADD("objects", landblock->placed, landblock->placed_count, .references = FIELD(acp_placed, model_id));
    ADD("buildings", landblock->buildings, landblock->building_count,
        .references = FIELD(acp_building, placed.model_id));
    ADD(NULL, landblock->building_portals, landblock->building_portal_count);
    ADD(NULL, landblock->building_cells, landblock->building_cell_count);
    ADD(NULL, landblock->restrictions, landblock->restriction_count);
    ADD_VALUE(landblock->cell_count);
    return ACP_OK;
}

static acp_result view_scene(const acp_pack *pack, uint32_t id, contents *out) {
    if (acp_find_scene(pack, id, &out->scene) != ACP_OK) return ACP_DAMAGED;
    ADD("objects", out->scene.objects, out->scene.object_count,
        .references = FIELD(acp_scene_object, model_id));
    return ACP_OK;
}

/* They come last, because a pack from before scenery has none. */
static acp_result add_scene_tables(const acp_pack *pack, contents *out) {
    acp_scene_tables tables;
    acp_result result = acp_get_scene_tables(pack, &tables);
    if (result != ACP_OK) return result == ACP_NOT_BAKED ? ACP_OK : result;
    ADD(NULL, tables.terrain_types, tables.terrain_type_count);
    ADD(NULL, tables.slots, tables.slot_count);
    ADD(NULL, tables.scene_types, tables.scene_type_count);
    ADD(NULL, tables.choices, tables.choice_count, .references = FIELD(acp_scene_choice, scene_id),
        .places = FIELD(acp_scene_choice, first_object) | FIELD(acp_scene_choice, object_count));
    return ACP_OK;
}

static acp_result view_region(const acp_pack *pack, uint32_t id, contents *out) {
    (void)id;
    acp_region *region = &out->region;
    if (acp_get_region(pack, region) != ACP_OK) return ACP_DAMAGED;
    ADD(NULL, region->land_heights, ACP_HEIGHT_STEPS);
    ADD(NULL, region->calendar, 1);
    ADD(NULL, region->day_groups, region->day_group_count);
    ADD(NULL, region->letters, region->letter_count);
    ADD(NULL, region->sky_objects, region->sky_object_count,
        .references = FIELD(acp_sky_object, model_id) | FIELD(acp_sky_object, script_id));
    ADD(NULL, region->keyframes, region->keyframe_count);
    ADD(NULL, region->replacements, region->replacement_count,
        .references = FIELD(acp_sky_replacement, mesh_id));
    ADD(NULL, region->terrain_colors, region->terrain_color_count);
    ADD(NULL, region->terrain_textures, region->terrain_texture_count,
        .references = FIELD(acp_terrain_texture, texture_id) | FIELD(acp_terrain_texture, detail_texture_id));
    ADD(NULL, region->corner_masks, region->corner_mask_count,
        .references = FIELD(acp_blend_mask, texture_id));
    ADD(NULL, region->side_masks, region->side_mask_count, .references = FIELD(acp_blend_mask, texture_id));
    ADD(NULL, region->road_masks, region->road_mask_count, .references = FIELD(acp_blend_mask, texture_id));
    return add_scene_tables(pack, out);
}

/* ---- Any kind ---- */

static acp_result (*const viewers[])(const acp_pack *pack, uint32_t id, contents *out) = {
    [ACP_KIND_MATERIAL] = view_material,
    [ACP_KIND_TEXTURE] = view_texture,
    [ACP_KIND_PALETTE] = view_palette,
    [ACP_KIND_MESH] = view_mesh,
    [ACP_KIND_SETUP] = view_setup,
    [ACP_KIND_LANDBLOCK] = view_landblock,
    [ACP_KIND_CELL] = view_cell,
    [ACP_KIND_EMITTER] = view_emitter,
    [ACP_KIND_ANIMATION] = view_animation,
    [ACP_KIND_MOTION_TABLE] = view_motion_table,
    [ACP_KIND_PALETTE_SET] = view_palette_set,
    [ACP_KIND_CLOTHING] = view_clothing,
    [ACP_KIND_SCRIPT] = view_script,
    [ACP_KIND_SCRIPT_TABLE] = view_script_table,
    [ACP_KIND_SCENE] = view_scene,
    view_region,
};

_Static_assert(sizeof viewers / sizeof *viewers == KIND_REGION + 1, "a new kind needs a viewer");

acp_result get_contents(const acp_pack *pack, asset wanted, contents *found) {
    found->array_count = found->draw_count = 0;
    found->geometry = NULL;
    return viewers[wanted.kind](pack, wanted.id, found);
}

acp_result get_collision_contents(const acp_pack *pack, asset wanted, contents *out) {
    acp_collision collision;
    acp_result result = wanted.kind == ACP_KIND_CELL ? acp_find_cell_collision(pack, wanted.id, &collision)
                                                     : acp_find_mesh_collision(pack, wanted.id, &collision);
    out->array_count = 0;
    if (result != ACP_OK) return ACP_DAMAGED;
    ADD(NULL, collision.nodes, collision.node_count);
    ADD(NULL, collision.references, collision.reference_count);
    ADD(NULL, collision.polygons, collision.polygon_count);
    ADD(NULL, collision.cell_nodes, collision.cell_node_count);
    ADD(NULL, collision.portal_polygons, collision.portal_polygon_count);
    ADD(NULL, collision.corners, collision.corner_count);
    return ACP_OK;
}
