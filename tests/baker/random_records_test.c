/* Every field of a random world's materials, setups, cells, landblocks and Region comes back. */
#include "tests/support/lookups.h"
#include "tests/support/random_world.h"

#include <math.h>

enum { SEED_COUNT = 60 };

/* ---- Materials and images ---- */

static void expect_material(const acp_pack *pack, const surface_def *def, uint32_t id) {
    const acp_material *material = must_find_material(pack, id);
    REQUIRE(material->type == (def->type | (def->translucency > 0.0002f ? ACP_SURFACE_TRANSLUCENT : 0)));
    REQUIRE(material->color == def->color && material->texture_id == def->texture_id);
    REQUIRE(material->texture_index ==
            (def->texture_id ? random_world_index(def->texture_id) : ACP_NO_INDEX));
    REQUIRE_SAME(material->translucency, def->translucency);
    REQUIRE_SAME(material->luminosity, def->luminosity);
    REQUIRE_SAME(material->diffuse, def->diffuse);
}

static uint32_t paletted_color(palette_def palette, uint32_t index, bool wide) {
    if (wide && palette.colors.count == 256) index /= 8;
    return 0xFF000000 | (index < palette.colors.count ? palette.colors.items[index] : 0);
}

static uint32_t widen(uint32_t value, uint32_t bits) {
    value &= (1u << bits) - 1;
    return value << (8 - bits) | value >> (2 * bits - 8);
}

static uint32_t color_at(const random_world *world, const render_surface_def *image, size_t place) {
    const uint8_t *bytes = image->bytes;
    palette_def palette = world->palettes[random_world_index(image->palette_id)];
    uint32_t pair = bytes[2 * place] | (uint32_t)bytes[2 * place + 1] << 8, word;
    memcpy(&word, bytes + place * (image->format == STORED_R8G8B8 ? 3 : 4), sizeof word);
    switch (image->format) {
    case STORED_P8: return paletted_color(palette, bytes[place], false);
    case STORED_INDEX16: return paletted_color(palette, pair, true);
    case STORED_A8: return (uint32_t)bytes[place] << 24 | 0xFFFFFF;
    case STORED_R5G6B5:
        return 0xFF000000 | widen(pair >> 11, 5) << 16 | widen(pair >> 5, 6) << 8 | widen(pair, 5);
    case STORED_A4R4G4B4:
        return widen(pair >> 12, 4) << 24 | widen(pair >> 8, 4) << 16 | widen(pair >> 4, 4) << 8 |
               widen(pair, 4);
    case STORED_A8R8G8B8: return word;
    default: return 0xFF000000 | word;
    }
}

static void expect_texture(const acp_pack *pack, const random_world *world, uint32_t index) {
    const render_surface_def *image = &world->images[index];
    acp_texture texture = must_find_texture(pack, random_world_id(TYPE_TEXTURE, index));
    REQUIRE(texture.image_id == random_world_id(TYPE_IMAGE, index));
    REQUIRE(texture.width == (uint32_t)image->width && texture.height == (uint32_t)image->height);
    uint8_t texels[1024];
    acp_texture_layout layout;
    REQUIRE(acp_get_texture_layout(&texture, NULL, &layout) == ACP_OK);
    REQUIRE(acp_read_texture(pack, NULL, texture.id, NULL, texels, sizeof texels) == ACP_OK);
    if (texture.format != ACP_FORMAT_RGBA8) {
        REQUIRE(same_bytes(texels, image->bytes, layout.size));
        return;
    }
    for (size_t i = 0; i < layout.size / 4; i++) {
        uint32_t color = color_at(world, image, i);
        uint8_t rgba[] = {(uint8_t)(color >> 16), (uint8_t)(color >> 8), (uint8_t)color,
                          (uint8_t)(color >> 24)};
        REQUIRE(same_bytes(texels + 4 * i, rgba, sizeof rgba));
    }
}

/* ---- Setups ---- */

static const placement_def *placement_with_key(const setup_def *def, uint32_t key) {
    for (uint32_t i = 0; i < def->placements.count; i++)
        if (def->placements.items[i].key == key) return &def->placements.items[i];
    return NULL;
}

static void expect_placements(const acp_setup *setup, const setup_def *def) {
    REQUIRE(setup->placement_count == def->placements.count);
    for (uint32_t i = 0; i < setup->placement_count; i++) {
        const placement_def *placement = placement_with_key(def, setup->placement_keys[i]);
        REQUIRE(placement && (i == 0 || setup->placement_keys[i - 1] < placement->key));
        REQUIRE_LIST(setup->placement_frames + i * setup->part_count, setup->part_count, placement->frames);
    }
    const placement_def *rest = placement_with_key(def, 0x65);
    if (!rest) rest = placement_with_key(def, 0);
    if (!rest && def->placements.count) rest = def->placements.items;
    REQUIRE(rest ? setup->placement_keys[setup->rest_placement] == rest->key
                 : setup->rest_placement == ACP_NO_INDEX);
}

static void expect_emitters(const acp_setup *setup, const random_world *world, script_def script) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < script.hooks.count; i++) {
        const hook_def *hook = &script.hooks.items[i];
        if (hook->type != 13 && hook->type != 26) continue;
        acp_emitter wanted = {hook->start_time, hook->emitter_id, hook->part,      hook->frame,
                              hook->instance,   hook->type,       hook->direction, {0}};
        wanted.particles = world->emitters[random_world_index(hook->emitter_id)];
        REQUIRE(count < setup->emitter_count);
        REQUIRE_SAME(setup->emitters[count], wanted);
        count++;
    }
    REQUIRE(count == setup->emitter_count);
}

/* Grows `box`, three minima and then three maxima, round the corners of transformed bounds. */
static void cover(double *box, acp_bounds bounds, const acp_transform *transform) {
    for (int corner = 0; corner < 8; corner++)
        for (int axis = 0; axis < 3; axis++) {
            const float *row = transform->rows[axis];
            double value = (double)row[0] * (corner & 1 ? bounds.max : bounds.min).x +
                           (double)row[1] * (corner & 2 ? bounds.max : bounds.min).y +
                           (double)row[2] * (corner & 4 ? bounds.max : bounds.min).z + row[3];
            box[axis] = fmin(box[axis], value);
            box[3 + axis] = fmax(box[3 + axis], value);
        }
}

static void expect_setup_bounds(const acp_pack *pack, const acp_setup *setup, bool wild_floats) {
    acp_transform pose[32];
    acp_rest_pose(setup, pose);
    double box[6] = {INFINITY, INFINITY, INFINITY, -INFINITY, -INFINITY, -INFINITY};
    for (uint32_t i = 0; i < setup->part_count; i++)
        cover(box, must_find_mesh(pack, setup->parts[i].mesh_id).bounds, &pose[i]);
    float found[6];
    memcpy(found, &setup->bounds, sizeof found);
    for (int i = 0; i < 6; i++) REQUIRE(wild_floats ? !isnan(found[i]) : fabs(found[i] - box[i]) < 1e-4);
}

static void expect_setup(const acp_pack *pack, const random_world *world, uint32_t index) {
    const setup_def *def = &world->setups[index];
    acp_setup setup = must_find_setup(pack, random_world_id(TYPE_SETUP, index));
    REQUIRE_SAME(*setup.traits, def->traits);
    REQUIRE(setup.part_count == def->part_ids.count);
    for (uint32_t i = 0; i < setup.part_count; i++) {
        acp_part part = {def->part_ids.items[i], def->parents.count ? def->parents.items[i] : ACP_NO_INDEX,
                         def->scales.count ? def->scales.items[i] : (acp_vector){1, 1, 1}};
        REQUIRE_SAME(setup.parts[i], part);
    }
    REQUIRE_LIST(setup.holding_locations, setup.holding_location_count, def->holding_locations);
    REQUIRE_LIST(setup.connection_points, setup.connection_point_count, def->connection_points);
    REQUIRE_LIST(setup.cylinders, setup.cylinder_count, def->cylinders);
    REQUIRE_LIST(setup.spheres, setup.sphere_count, def->spheres);
    REQUIRE_LIST(setup.lights, setup.light_count, def->lights);
    expect_placements(&setup, def);
    uint32_t script_id = def->traits.script_id;
    expect_emitters(&setup, world,
                    script_id ? world->scripts[random_world_index(script_id)] : (script_def){0});
    expect_setup_bounds(pack, &setup, world->wild_floats);
}

/* ---- Cells and landblocks ---- */

static bool lists_cell(const env_cell_def *def, uint16_t number) {
    for (uint32_t i = 0; i < def->visible_cells.count; i++)
        if (def->visible_cells.items[i] == number) return true;
    return false;
}

static void expect_visible(const acp_cell *cell, const env_cell_def *def) {
    uint16_t numbers[256];
    REQUIRE(cell->visible.count <= def->visible_cells.count);
    acp_list_visible(cell, numbers);
    uint32_t distinct = 0;
    for (uint32_t i = 0; i < def->visible_cells.count; i++) {
        uint16_t number = def->visible_cells.items[i], next = number + 1;
        REQUIRE(acp_cell_sees(cell, number) && acp_cell_sees(cell, next) == lists_cell(def, next));
        distinct += !lists_cell(&(env_cell_def){.visible_cells = {def->visible_cells.items, i}}, number);
    }
    REQUIRE(cell->visible.count == distinct);
    for (uint32_t i = 0; i < distinct; i++)
        REQUIRE(lists_cell(def, numbers[i]) && (i == 0 || numbers[i - 1] < numbers[i]));
}

static void expect_cell(const acp_cell *cell, const env_cell_def *def) {
    REQUIRE(!(cell->flags & ACP_CELL_SEEN_OUTSIDE) == !def->seen_outside);
    REQUIRE(!(cell->flags & ACP_CELL_RESTRICTED) == !def->restriction_id);
    REQUIRE(cell->restriction_id == def->restriction_id);
    REQUIRE_SAME(*cell->frame, def->frame);
    REQUIRE_LIST(cell->portals, cell->portal_count, def->portals);
    REQUIRE_LIST(cell->placed, cell->placed_count, def->placed);
    expect_visible(cell, def);
}

static void expect_building(const acp_landblock *landblock, const acp_building *building,
                            const building_def *def) {
    REQUIRE_SAME(building->placed, def->placed);
    REQUIRE(building->leaf_count == def->leaf_count && building->portal_count == def->portals.count);
    for (uint32_t i = 0; i < building->portal_count; i++) {
        const acp_building_portal *portal = &landblock->building_portals[building->first_portal + i];
        const building_portal_def *wanted = &def->portals.items[i];
        REQUIRE(portal->flags == wanted->flags && portal->other_cell == wanted->other_cell);
        REQUIRE(portal->other_portal == wanted->other_portal);
        REQUIRE_LIST(landblock->building_cells + portal->first_cell, portal->cell_count, wanted->cells);
    }
}

static void expect_landblock(const acp_pack *pack, const random_world *world, uint32_t index) {
    const land_block_info_def *def = &world->outdoors[index];
    acp_landblock landblock = must_find_landblock(pack, random_world_landblock(index));
    REQUIRE_SAME(*landblock.terrain, world->terrains[index].terrain);
    REQUIRE_LIST(landblock.placed, landblock.placed_count, def->placed);
    REQUIRE_LIST(landblock.restrictions, landblock.restriction_count, def->restrictions);
    REQUIRE(landblock.building_count == def->buildings.count && landblock.cell_count == world->size);
    for (uint32_t i = 0; i < landblock.building_count; i++)
        expect_building(&landblock, &landblock.buildings[i], &def->buildings.items[i]);
    for (uint32_t i = 0, id; i < landblock.cell_count; i++) {
        acp_cell cell;
        REQUIRE(acp_cell_at(pack, &landblock, i, &cell) == ACP_OK && cell.id == random_world_cell(index, i));
        REQUIRE(acp_id_at(pack, ACP_KIND_CELL, landblock.first_cell + i, &id) == ACP_OK && id == cell.id);
        expect_cell(&cell, &world->cells[index * world->size + i]);
    }
}

/* ---- The Region ---- */

static void expect_sort_center(const random_world *world, const acp_vector *center, uint32_t model_id) {
    acp_vector wanted = {0, 0, 0};
    if (type_of(model_id) == TYPE_MESH) wanted = world->meshes[random_world_index(model_id)].sort_center;
    REQUIRE_SAME(*center, wanted);
}

static void expect_keyframe(const random_world *world, const acp_region *region,
                            const acp_sky_keyframe *keyframe, const keyframe_def *def) {
    REQUIRE(same_bytes(keyframe, &def->light, offsetof(acp_sky_keyframe, first_replacement)));
    REQUIRE(keyframe->replacement_count == def->replacements.count);
    for (uint32_t i = 0; i < keyframe->replacement_count; i++) {
        const acp_sky_replacement *found = &region->replacements[keyframe->first_replacement + i];
        REQUIRE(same_bytes(found, &def->replacements.items[i], offsetof(acp_sky_replacement, sort_center)));
        expect_sort_center(world, &found->sort_center, found->mesh_id);
    }
}

static void expect_day_group(const random_world *world, const acp_region *region, uint32_t index) {
    const acp_day_group *group = &region->day_groups[index];
    const day_group_def *def = &world->region.day_groups.items[index];
    REQUIRE_SAME(group->chance, def->chance);
    REQUIRE(group->letter_count == strlen(def->name));
    REQUIRE(same_bytes(region->letters + group->first_letter, def->name, group->letter_count));
    REQUIRE(group->object_count == def->objects.count && group->keyframe_count == def->keyframes.count);
    for (uint32_t i = 0; i < group->object_count; i++) {
        const acp_sky_object *found = &region->sky_objects[group->first_object + i];
        REQUIRE(same_bytes(found, &def->objects.items[i], offsetof(acp_sky_object, sort_center)));
        expect_sort_center(world, &found->sort_center, found->model_id);
    }
    for (uint32_t i = 0; i < group->keyframe_count; i++)
        expect_keyframe(world, region, &region->keyframes[group->first_keyframe + i],
                        &def->keyframes.items[i]);
}

static void expect_detail(acp_detail detail, const acp_terrain_texture *entry) {
    acp_detail wanted = {entry->detail_texture_id, random_world_index(entry->detail_texture_id),
                         entry->detail_tiling};
    REQUIRE_SAME(detail, wanted);
}

static void expect_region(const acp_pack *pack, const random_world *world) {
    const region_def *def = &world->region;
    acp_region region = must_get_region(pack);
    REQUIRE(same_bytes(region.land_heights, def->land_heights, ACP_HEIGHT_STEPS * sizeof(float)));
    REQUIRE_SAME(*region.calendar, def->calendar);
    REQUIRE_LIST(region.terrain_colors, region.terrain_color_count, def->terrain_colors);
    REQUIRE_LIST(region.terrain_textures, region.terrain_texture_count, def->terrain_textures);
    REQUIRE_LIST(region.corner_masks, region.corner_mask_count, def->corner_masks);
    REQUIRE_LIST(region.side_masks, region.side_mask_count, def->side_masks);
    REQUIRE_LIST(region.road_masks, region.road_mask_count, def->road_masks);
    expect_detail(region.building_detail, &def->terrain_textures.items[1]);
    expect_detail(region.cell_detail, &def->terrain_textures.items[2]);
    REQUIRE(region.day_group_count == def->day_groups.count);
    for (uint32_t i = 0; i < region.day_group_count; i++) expect_day_group(world, &region, i);
}

START_TEST(records_come_back_exactly) {
    random_world world =
        random_world_create((random_world_def){1000 + (uint64_t)_i, 2 + (uint32_t)_i % 23, _i % 2});
    test_pack baked = test_world_open(world.writer);
    for (acp_kind kind = 0; kind < ACP_KIND_COUNT; kind++)
        REQUIRE(acp_count(baked.pack, kind) == world.size * (kind == ACP_KIND_CELL ? world.size : 1));
    for (uint32_t i = 0; i < world.size; i++) {
        acp_palette palette = must_find_palette(baked.pack, random_world_id(TYPE_PALETTE, i));
        REQUIRE_LIST(palette.colors, palette.color_count, world.palettes[i].colors);
        expect_material(baked.pack, &world.surfaces[i], random_world_id(TYPE_MATERIAL, i));
        expect_texture(baked.pack, &world, i);
        expect_setup(baked.pack, &world, i);
        expect_landblock(baked.pack, &world, i);
    }
    expect_region(baked.pack, &world);
    test_pack_close(&baked);
    random_world_destroy(&world);
}
END_TEST

/* The fuzzers start from these, and would seldom come upon either by chance. */
START_TEST(the_smallest_worlds_have_scenery_and_blended_ground) {
    test_pack baked = random_pack((random_world_def){.seed = (uint64_t)_i, .size = 2});
    acp_ground ground;
    ck_assert_int_eq(acp_get_ground(baked.pack, &ground), ACP_OK);
    uint32_t grown_count = 0, blended_count = 0;
    for (uint32_t block = 0, count; block < 2; block++) {
        acp_landblock landblock = must_find_landblock(baked.pack, random_world_landblock(block));
        acp_list_scenery(baked.pack, &landblock, NULL, 0, &count);
        grown_count += count;
        acp_ground_square squares[ACP_TERRAIN_SQUARES];
        ck_assert_int_eq(acp_ground_squares(&ground, &landblock, squares), ACP_OK);
        for (uint32_t i = 0; i < ACP_TERRAIN_SQUARES; i++) blended_count += squares[i].drawn != 0;
    }
    ck_assert_uint_ge(grown_count, 4);
    ck_assert_uint_ge(blended_count, 32);
    test_pack_close(&baked);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_smallest_worlds_have_scenery_and_blended_ground, 0, 3);
    tcase_add_loop_test(tests, records_come_back_exactly, 0, SEED_COUNT);
}
