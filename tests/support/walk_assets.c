/* The walker's lookups and texture reads. */
#include "tests/support/walk_questions.h"

#include <string.h>

/* ---- The whole pack ---- */

static acp_result ask_sections(inquiry *asked, uint32_t unused) {
    (void)unused;
    acp_section_info section;
    for (uint32_t i = 0; acp_get_section(asked->pack, i, &section) == ACP_OK; i++) {
        assert_range(section.offset, section.size, asked->info.size);
        note_bytes(asked, section.name, strlen(section.name));
    }
    return ACP_OK;
}

static acp_result ask_ids(inquiry *asked, uint32_t unused) {
    (void)unused;
    for (acp_kind kind = 0; kind < ACP_KIND_COUNT; kind++)
        for (uint32_t i = 0, id; i < acp_count(asked->pack, kind) && i < 1000; i++) {
            RETURN_UNLESS_OK(acp_id_at(asked->pack, kind, i, &id));
            NOTE(asked, id);
        }
    return ACP_OK;
}

static acp_result ask_problems(inquiry *asked, uint32_t unused) {
    (void)unused;
    const acp_problem *problems, *found;
    uint32_t count;
    RETURN_UNLESS_OK(acp_get_problems(asked->pack, &problems, &count));
    NOTE_VIEW(asked, problems, count);
    for (uint32_t i = 0; i < count; i++) {
        acp_problem_text text;
        acp_describe_problem(&problems[i], &text);
        note_bytes(asked, text.reason, strlen(text.reason));
        for (acp_kind kind = 0; kind < ACP_KIND_COUNT; kind++)
            if (acp_find_problem(asked->pack, kind, problems[i].id, &found) == ACP_OK)
                NOTE_VIEW(asked, found, 1);
    }
    return ACP_OK;
}

static acp_result ask_vertices(inquiry *asked, uint32_t unused) {
    (void)unused;
    const acp_vertex *vertices;
    uint32_t count;
    RETURN_UNLESS_OK(acp_get_vertices(asked->pack, &vertices, &count));
    NOTE_VIEW(asked, vertices, count);
    return ACP_OK;
}

static acp_result ask_indices(inquiry *asked, uint32_t unused) {
    (void)unused;
    const uint16_t *indices;
    uint32_t count;
    RETURN_UNLESS_OK(acp_get_indices(asked->pack, &indices, &count));
    NOTE_VIEW(asked, indices, count);
    return ACP_OK;
}

void assert_command_fits(const acp_draw_command *command, const acp_geometry *geometry) {
    assert(command->first_index >= geometry->first_index);
    assert(command->vertex_offset >= (int64_t)geometry->first_vertex);
    uint32_t first_index = command->first_index - geometry->first_index;
    uint32_t first_vertex = (uint32_t)command->vertex_offset - geometry->first_vertex;
    assert_range(first_index, command->index_count, geometry->index_count);
    for (uint32_t i = 0; i < command->index_count; i++)
        assert_range(first_vertex, geometry->indices[first_index + i] + 1u, geometry->vertex_count);
}

static void note_draws(inquiry *asked, const acp_draw *draws, uint32_t count, const acp_geometry *geometry) {
    NOTE_VIEW(asked, draws, count);
    for (uint32_t i = 0; i < count; i++) {
        assert(draws[i].material_index < acp_count(asked->pack, ACP_KIND_MATERIAL));
        assert_command_fits(&draws[i].command, geometry);
    }
}

static acp_result ask_draws(inquiry *asked, uint32_t unused) {
    (void)unused;
    const acp_draw *draws;
    uint32_t count;
    RETURN_UNLESS_OK(acp_get_draws(asked->pack, &draws, &count));
    note_draws(asked, draws, count, &asked->pools);
    return ACP_OK;
}

/* ---- Materials and textures ---- */

static void note_material(inquiry *asked, const acp_material *material) {
    NOTE_VIEW(asked, material, 1);
    assert(!material->texture_id || material->texture_index < acp_count(asked->pack, ACP_KIND_TEXTURE));
    assert(acp_get_pipeline(acp_select_pipeline(material, 0)));
}

static acp_result ask_materials(inquiry *asked, uint32_t unused) {
    (void)unused;
    const acp_material *materials;
    uint32_t count;
    RETURN_UNLESS_OK(acp_get_materials(asked->pack, &materials, &count));
    for (uint32_t i = 0; i < count; i++) note_material(asked, &materials[i]);
    return ACP_OK;
}

static acp_result ask_material(inquiry *asked, uint32_t id) {
    const acp_material *material;
    RETURN_UNLESS_OK(acp_find_material(asked->pack, id, &material));
    note_material(asked, material);
    return ACP_OK;
}

static acp_result ask_swap(inquiry *asked, uint32_t id) {
    acp_material swapped, original = {.type = ACP_SURFACE_CLIP_MAP, .texture_id = 1};
    RETURN_UNLESS_OK(acp_swap_texture(asked->pack, &original, id, &swapped));
    NOTE(asked, swapped);
    return ACP_OK;
}

static acp_result ask_texture(inquiry *asked, uint32_t id) {
    acp_texture texture;
    RETURN_UNLESS_OK(acp_find_texture(asked->pack, id, &texture));
    assert(texture.index < acp_count(asked->pack, ACP_KIND_TEXTURE) && texture.level_count <= ACP_MAX_LEVELS);
    NOTE(asked, texture);
    return ACP_OK;
}

static acp_result ask_palette(inquiry *asked, uint32_t id) {
    acp_palette palette;
    RETURN_UNLESS_OK(acp_find_palette(asked->pack, id, &palette));
    NOTE_VIEW(asked, palette.colors, palette.color_count);
    return ACP_OK;
}

static acp_result read_texels(inquiry *asked, uint32_t id, const acp_read_options *options) {
    acp_texture texture;
    acp_texture_layout layout;
    RETURN_UNLESS_OK(acp_find_texture(asked->pack, id, &texture));
    RETURN_UNLESS_OK(acp_get_texture_layout(&texture, options, &layout));
    size_t size = layout.size < WALK_ROOM_SIZE ? (size_t)layout.size : WALK_ROOM_SIZE;
    /* At the room's end, where a sanitizer sees a write past it. */
    uint8_t *texels = (uint8_t *)asked->room + WALK_ROOM_SIZE - size;
    RETURN_UNLESS_OK(acp_read_texture(asked->pack, asked->decoder, id, options, texels, size));
    note_bytes(asked, texels, size);
    return ACP_OK;
}

static acp_result ask_texels(inquiry *asked, uint32_t id) {
    return read_texels(asked, id, NULL);
}

static acp_result ask_decoded_chain(inquiry *asked, uint32_t id) {
    acp_read_options options = {.flags = ACP_READ_ALL_LEVELS | ACP_READ_AS_RGBA8};
    acp_texture texture;
    acp_texture_copy copy;
    RETURN_UNLESS_OK(acp_find_texture(asked->pack, id, &texture));
    RETURN_UNLESS_OK(acp_get_texture_copy(&texture, NULL, &copy));
    NOTE(asked, copy);
    uint64_t hash;
    RETURN_UNLESS_OK(acp_get_texture_hash(asked->pack, id, &hash));
    NOTE(asked, hash);
    return read_texels(asked, id, &options);
}

static acp_result ask_dyed_chain(inquiry *asked, uint32_t id) {
    acp_palette_range dye = {.offset = 1, .length = 40};
    acp_result dyed = acp_id_at(asked->pack, ACP_KIND_PALETTE, 0, &dye.palette_id);
    acp_read_options options = {.flags = ACP_READ_ALL_LEVELS | ACP_READ_CLIP_MAP,
                                .overrides = &dye,
                                .override_count = dyed == ACP_OK};
    return dyed == ACP_DAMAGED ? dyed : read_texels(asked, id, &options);
}

/* ---- Meshes and setups ---- */

static void note_geometry(inquiry *asked, const acp_geometry *geometry) {
    assert_range(geometry->first_vertex, geometry->vertex_count, asked->pools.vertex_count);
    assert_range(geometry->first_index, geometry->index_count, asked->pools.index_count);
    NOTE_VIEW(asked, geometry->vertices, geometry->vertex_count);
    NOTE_VIEW(asked, geometry->indices, geometry->index_count);
}

static acp_result ask_mesh(inquiry *asked, uint32_t id) {
    acp_mesh mesh;
    RETURN_UNLESS_OK(acp_find_mesh(asked->pack, id, &mesh));
    note_geometry(asked, &mesh.geometry);
    note_draws(asked, mesh.draws, mesh.draw_count, &mesh.geometry);
    NOTE_VIEW(asked, mesh.lods, mesh.lod_count);
    uint32_t numbers[] = {mesh.index, acp_select_lod(&mesh, 0), acp_select_lod(&mesh, 500)};
    NOTE(asked, numbers);
    NOTE(asked, mesh.bounds);
    NOTE(asked, mesh.sphere);
    NOTE(asked, mesh.sort_center);
    return ACP_OK;
}

static void assert_child_follows(uint32_t child, uint32_t parent, uint32_t count) {
    assert(child == ACP_NO_INDEX || (child > parent && child < count));
}

static void note_polygons(inquiry *asked, const acp_polygon *polygons, uint32_t count,
                          uint32_t corner_count) {
    NOTE_VIEW(asked, polygons, count);
    for (uint32_t i = 0; i < count; i++)
        assert_range(polygons[i].first_corner, polygons[i].corner_count, corner_count);
}

static acp_result note_collision(inquiry *asked, const acp_collision *collision) {
    NOTE_VIEW(asked, collision->nodes, collision->node_count);
    NOTE_VIEW(asked, collision->cell_nodes, collision->cell_node_count);
    NOTE_VIEW(asked, collision->references, collision->reference_count);
    NOTE_VIEW(asked, collision->corners, collision->corner_count);
    note_polygons(asked, collision->polygons, collision->polygon_count, collision->corner_count);
    note_polygons(asked, collision->portal_polygons, collision->portal_polygon_count,
                  collision->corner_count);
    for (uint32_t i = 0; i < collision->node_count; i++) {
        const acp_physics_node *node = &collision->nodes[i];
        assert_child_follows(node->positive, i, collision->node_count);
        assert_child_follows(node->negative, i, collision->node_count);
        assert(node->subtree_end > i && node->subtree_end <= collision->node_count);
        assert_range(node->first_reference, node->reference_count, collision->reference_count);
    }
    for (uint32_t i = 0; i < collision->cell_node_count; i++) {
        assert_child_follows(collision->cell_nodes[i].positive, i, collision->cell_node_count);
        assert_child_follows(collision->cell_nodes[i].negative, i, collision->cell_node_count);
    }
    for (uint32_t i = 0; i < collision->reference_count; i++)
        assert(collision->references[i] < collision->polygon_count);
    return ACP_OK;
}

static acp_result ask_mesh_collision(inquiry *asked, uint32_t id) {
    acp_collision collision;
    RETURN_UNLESS_OK(acp_find_mesh_collision(asked->pack, id, &collision));
    return note_collision(asked, &collision);
}

static void note_poses(inquiry *asked, const acp_setup *setup) {
    size_t size = setup->part_count * sizeof(acp_transform);
    if (size > WALK_ROOM_SIZE) return;
    acp_rest_pose(setup, asked->room);
    note_bytes(asked, asked->room, size);
    if (!setup->placement_count) return;
    uint32_t last_key = setup->placement_keys[setup->placement_count - 1];
    acp_result posed = acp_placement_pose(setup, last_key, asked->room);
    assert(posed == ACP_OK);
    note_bytes(asked, asked->room, size);
}

static acp_result ask_setup(inquiry *asked, uint32_t id) {
    acp_setup setup;
    RETURN_UNLESS_OK(acp_find_setup(asked->pack, id, &setup));
    NOTE(asked, setup.bounds);
    NOTE_VIEW(asked, setup.traits, 1);
    NOTE_VIEW(asked, setup.parts, setup.part_count);
    NOTE_VIEW(asked, setup.placement_keys, setup.placement_count);
    NOTE_VIEW(asked, setup.placement_frames, (uint64_t)setup.placement_count * setup.part_count);
    NOTE_VIEW(asked, setup.holding_locations, setup.holding_location_count);
    NOTE_VIEW(asked, setup.connection_points, setup.connection_point_count);
    NOTE_VIEW(asked, setup.cylinders, setup.cylinder_count);
    NOTE_VIEW(asked, setup.spheres, setup.sphere_count);
    NOTE_VIEW(asked, setup.lights, setup.light_count);
    NOTE_VIEW(asked, setup.emitters, setup.emitter_count);
    note_poses(asked, &setup);
    return ACP_OK;
}

/* ---- The world ---- */

static acp_result note_cell(inquiry *asked, const acp_cell *cell) {
    assert(cell->visible.count <= 1 << 16);
    uint32_t numbers[] = {cell->id,
                          cell->flags,
                          cell->restriction_id,
                          cell->shape_index,
                          acp_cell_sees(cell, cell->visible.first),
                          acp_cell_sees(cell, (uint16_t)((cell->visible.first + cell->visible.last) / 2)),
                          acp_cell_sees(cell, cell->visible.last)};
    NOTE(asked, numbers);
    NOTE_VIEW(asked, cell->frame, 1);
    NOTE_VIEW(asked, cell->bounds, 1);
    NOTE_VIEW(asked, cell->portals, cell->portal_count);
    NOTE_VIEW(asked, cell->placed, cell->placed_count);
    NOTE_VIEW(asked, cell->visible.words, cell->visible.count != 0);
    note_geometry(asked, &cell->geometry);
    note_draws(asked, cell->draws, cell->draw_count, &cell->geometry);
    acp_list_visible(cell, asked->room);
    note_bytes(asked, asked->room, cell->visible.count * sizeof(uint16_t));
    return ACP_OK;
}

static acp_result ask_cell(inquiry *asked, uint32_t id) {
    acp_cell cell;
    RETURN_UNLESS_OK(acp_find_cell(asked->pack, id, &cell));
    return note_cell(asked, &cell);
}

static acp_result ask_cell_collision(inquiry *asked, uint32_t id) {
    acp_collision collision;
    RETURN_UNLESS_OK(acp_find_cell_collision(asked->pack, id, &collision));
    return note_collision(asked, &collision);
}

static acp_result ask_last_cell(inquiry *asked, uint32_t id) {
    acp_landblock landblock;
    acp_cell cell;
    RETURN_UNLESS_OK(acp_find_landblock(asked->pack, id, &landblock));
    RETURN_UNLESS_OK(acp_cell_at(asked->pack, &landblock, landblock.cell_count - 1, &cell));
    return note_cell(asked, &cell);
}

static acp_result ask_landblock(inquiry *asked, uint32_t id) {
    acp_landblock block;
    RETURN_UNLESS_OK(acp_find_landblock(asked->pack, id, &block));
    uint32_t numbers[] = {block.id, block.first_cell, block.cell_count};
    NOTE(asked, numbers);
    NOTE(asked, block.bounds);
    NOTE_VIEW(asked, block.terrain, block.terrain != NULL);
    NOTE_VIEW(asked, block.placed, block.placed_count);
    NOTE_VIEW(asked, block.buildings, block.building_count);
    NOTE_VIEW(asked, block.building_portals, block.building_portal_count);
    NOTE_VIEW(asked, block.building_cells, block.building_cell_count);
    NOTE_VIEW(asked, block.restrictions, block.restriction_count);
    for (const acp_building *next = block.buildings; next != block.buildings + block.building_count; next++)
        assert_range(next->first_portal, next->portal_count, block.building_portal_count);
    for (uint32_t i = 0; i < block.building_portal_count; i++) {
        const acp_building_portal *portal = &block.building_portals[i];
        assert_range(portal->first_cell, portal->cell_count, block.building_cell_count);
    }
    return ACP_OK;
}

static void note_sky_tables(inquiry *asked, const acp_region *region) {
    NOTE_VIEW(asked, region->day_groups, region->day_group_count);
    NOTE_VIEW(asked, region->letters, region->letter_count);
    NOTE_VIEW(asked, region->sky_objects, region->sky_object_count);
    NOTE_VIEW(asked, region->keyframes, region->keyframe_count);
    NOTE_VIEW(asked, region->replacements, region->replacement_count);
    for (uint32_t i = 0; i < region->day_group_count; i++) {
        const acp_day_group *group = &region->day_groups[i];
        assert_range(group->first_letter, group->letter_count, region->letter_count);
        assert_range(group->first_object, group->object_count, region->sky_object_count);
        assert_range(group->first_keyframe, group->keyframe_count, region->keyframe_count);
    }
    for (uint32_t i = 0; i < region->keyframe_count; i++) {
        const acp_sky_keyframe *keyframe = &region->keyframes[i];
        assert_range(keyframe->first_replacement, keyframe->replacement_count, region->replacement_count);
    }
}

static acp_result ask_region(inquiry *asked, uint32_t unused) {
    (void)unused;
    acp_region region;
    RETURN_UNLESS_OK(acp_get_region(asked->pack, &region));
    NOTE(asked, region.building_detail);
    NOTE(asked, region.cell_detail);
    NOTE_VIEW(asked, region.land_heights, ACP_HEIGHT_STEPS);
    NOTE_VIEW(asked, region.calendar, 1);
    NOTE_VIEW(asked, region.terrain_colors, region.terrain_color_count);
    NOTE_VIEW(asked, region.terrain_textures, region.terrain_texture_count);
    NOTE_VIEW(asked, region.corner_masks, region.corner_mask_count);
    NOTE_VIEW(asked, region.side_masks, region.side_mask_count);
    NOTE_VIEW(asked, region.road_masks, region.road_mask_count);
    note_sky_tables(asked, &region);
    return ACP_OK;
}

static acp_result ask_emitter(inquiry *asked, uint32_t id) {
    const acp_particles *particles;
    RETURN_UNLESS_OK(acp_find_emitter(asked->pack, id, &particles));
    NOTE_VIEW(asked, particles, 1);
    return ACP_OK;
}

const question asset_questions[] = {
    QUESTION(ACP_KIND_MATERIAL, ask_material),
    QUESTION(ACP_KIND_TEXTURE, ask_texture),
    QUESTION(ACP_KIND_TEXTURE, ask_swap),
    QUESTION(ACP_KIND_PALETTE, ask_palette),
    QUESTION(ACP_KIND_MESH, ask_mesh),
    QUESTION(ACP_KIND_MESH, ask_mesh_collision),
    QUESTION(ACP_KIND_SETUP, ask_setup),
    QUESTION(ACP_KIND_CELL, ask_cell),
    QUESTION(ACP_KIND_CELL, ask_cell_collision),
    QUESTION(ACP_KIND_LANDBLOCK, ask_landblock),
    QUESTION(ACP_KIND_LANDBLOCK, ask_last_cell),
    QUESTION(WHOLE_PACK, ask_region),
    QUESTION(WHOLE_PACK, ask_sections),
    QUESTION(WHOLE_PACK, ask_ids),
    QUESTION(WHOLE_PACK, ask_problems),
    QUESTION(WHOLE_PACK, ask_draws),
    QUESTION(WHOLE_PACK, ask_vertices),
    QUESTION(WHOLE_PACK, ask_indices),
    QUESTION(WHOLE_PACK, ask_materials),
    QUESTION(ACP_KIND_EMITTER, ask_emitter),
    {0},
};

const question texel_questions[] = {
    QUESTION(ACP_KIND_TEXTURE, ask_texels),
    QUESTION(ACP_KIND_TEXTURE, ask_dyed_chain),
    QUESTION(ACP_KIND_TEXTURE, ask_decoded_chain),
    {0},
};
