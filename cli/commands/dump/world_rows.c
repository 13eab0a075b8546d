/* Cells, landblocks and the Region. */
#include "cli/commands/dump/rows.h"
#include "cli/output/json.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

static void put_placement(const acp_placed *placed) {
    put_id("model", placed->model_id);
    put_frame("transform", &placed->frame);
}

static void put_statics(const acp_placed *placed, uint32_t count) {
    begin_array("statics");
    for (uint32_t i = 0; i < count; i++) {
        begin_object(NULL);
        put_placement(&placed[i]);
        end_object();
    }
    end_array();
}

/* ---- Cells ---- */

static bool make_room_for_shape(dumper *dump, uint32_t index) {
    if (index < dump->cell_shape_count) return true;
    size_t count = 2 * (size_t)index + 1;
    shape **shapes = realloc(dump->cell_shapes, count * sizeof(shape *));
    if (!shapes) return false;
    memset(shapes + dump->cell_shape_count, 0, (count - dump->cell_shape_count) * sizeof(shape *));
    dump->cell_shapes = shapes;
    dump->cell_shape_count = count;
    return true;
}

static acp_result summarise_once(dumper *dump, const acp_cell *cell) {
    if (!make_room_for_shape(dump, cell->shape_index)) return ACP_OUT_OF_MEMORY;
    shape **summary = &dump->cell_shapes[cell->shape_index];
    if (*summary) return ACP_OK;
    acp_collision collision;
    acp_result result = acp_find_cell_collision(dump->pack, cell->id, &collision);
    if (result != ACP_OK) return result;
    return summarise_shape(dump->pack, cell->draws, cell->draw_count, &cell->geometry, &collision, summary);
}

static void put_portal(const acp_cell_portal *portal) {
    begin_array(NULL);
    put_integer(NULL, portal->flags);
    put_integer(NULL, portal->polygon_key);
    put_integer(NULL, portal->other_cell);
    put_integer(NULL, portal->other_portal);
    end_array();
}

static uint64_t hash_visible(const acp_cell *cell) {
    static uint16_t numbers[UINT16_MAX + 1];
    acp_list_visible(cell, numbers);
    return XXH3_64bits(numbers, cell->visible.count * sizeof *numbers);
}

acp_result dump_cell(dumper *dump, uint32_t id) {
    acp_cell cell;
    acp_result result = acp_find_cell(dump->pack, id, &cell);
    if (result == ACP_OK) result = summarise_once(dump, &cell);
    if (result != ACP_OK) return result;

    begin_row(dump, id);
    put_frame("transform", cell.frame);
    PUT_FLOATS("bounds", *cell.bounds);
    put_shape(dump->cell_shapes[cell.shape_index]);
    put_bool("seen_outside", cell.flags & ACP_CELL_SEEN_OUTSIDE);
    begin_array("portals");
    for (uint32_t i = 0; i < cell.portal_count; i++) put_portal(&cell.portals[i]);
    end_array();
    put_hash("visible", hash_visible(&cell));
    put_statics(cell.placed, cell.placed_count);
    put_id("restriction", cell.restriction_id);
    end_line();
    return ACP_OK;
}

/* ---- Landblocks ---- */

static acp_result find_landblock(const dumper *dump, uint32_t id, bool with_terrain,
                                 acp_landblock *landblock) {
    acp_result result = acp_find_landblock(dump->pack, id, landblock);
    if (result != ACP_OK) return result;
    return landblock->id == id && (landblock->terrain != NULL) == with_terrain ? ACP_OK : ACP_NOT_FOUND;
}

static void put_contents(const acp_landblock *landblock) {
    PUT_FLOATS("bounds", landblock->bounds);
    put_integer("cells", landblock->cell_count);
    put_statics(landblock->placed, landblock->placed_count);
    begin_array("buildings");
    for (uint32_t i = 0; i < landblock->building_count; i++) {
        begin_object(NULL);
        put_placement(&landblock->buildings[i].placed);
        put_integer("portals", landblock->buildings[i].portal_count);
        end_object();
    }
    end_array();
}

acp_result dump_landblock(dumper *dump, uint32_t id) {
    acp_landblock landblock;
    acp_region region;
    float heights[ACP_TERRAIN_VERTICES];
    acp_result result = find_landblock(dump, id, true, &landblock);
    if (result == ACP_OK) result = acp_get_region(dump->pack, &region);
    if (result == ACP_OK) result = acp_terrain_heights(&region, &landblock, heights);
    if (result != ACP_OK) return result;

    begin_row(dump, id);
    put_hash("heights", XXH3_64bits(heights, sizeof heights));
    put_hash("terrain", XXH3_64bits(landblock.terrain->words, sizeof landblock.terrain->words));
    put_hash("diagonals", acp_terrain_diagonals(id));
    put_contents(&landblock);
    end_line();
    return ACP_OK;
}

acp_result dump_bare_landblock(dumper *dump, uint32_t id) {
    acp_landblock landblock;
    acp_result result = find_landblock(dump, id, false, &landblock);
    if (result != ACP_OK) return result;
    begin_row(dump, id);
    put_contents(&landblock);
    end_line();
    return ACP_OK;
}

/* ---- The Region ---- */

static void put_detail(const char *key, const acp_detail *detail) {
    if (!detail->texture_id) {
        put_null(key);
        return;
    }
    begin_object(key);
    put_id("texture", detail->texture_id);
    put_integer("tiling", detail->tiling);
    end_object();
}

static void put_masks(const char *key, const acp_blend_mask *masks, uint32_t count) {
    begin_array(key);
    for (uint32_t i = 0; i < count; i++) {
        begin_object(NULL);
        put_integer("code", masks[i].code);
        put_id("texture", masks[i].texture_id);
        end_object();
    }
    end_array();
}

acp_result dump_region(dumper *dump, uint32_t id) {
    acp_region region;
    acp_result result = id == REGION_ID ? acp_get_region(dump->pack, &region) : ACP_NOT_FOUND;
    if (result != ACP_OK) return result;

    begin_row(dump, id);
    put_integer("day_groups", region.day_group_count);
    put_detail("building_detail", &region.building_detail);
    put_detail("cell_detail", &region.cell_detail);
    begin_array("terrain_colors");
    for (uint32_t i = 0; i < region.terrain_color_count; i++) put_hex(NULL, region.terrain_colors[i]);
    end_array();
    begin_array("terrain_textures");
    for (uint32_t i = 0; i < region.terrain_texture_count; i++)
        put_id(NULL, region.terrain_textures[i].texture_id);
    end_array();
    put_masks("corner_masks", region.corner_masks, region.corner_mask_count);
    put_masks("side_masks", region.side_masks, region.side_mask_count);
    put_masks("road_masks", region.road_masks, region.road_mask_count);
    end_line();
    return ACP_OK;
}

acp_result dump_scene(dumper *dump, uint32_t id) {
    acp_scene scene;
    acp_result result = acp_find_scene(dump->pack, id, &scene);
    if (result != ACP_OK) return result;
    begin_row(dump, id);
    begin_array("objects");
    for (uint32_t i = 0; i < scene.object_count; i++) {
        enum { FLOATS = offsetof(acp_scene_object, frame), END = offsetof(acp_scene_object, align) };
        const acp_scene_object *object = &scene.objects[i];
        begin_object(NULL);
        put_id("model", object->model_id);
        put_floats("numbers", (const uint8_t *)object + FLOATS, END - FLOATS);
        put_bool("align", object->align);
        put_bool("server", object->server);
        end_object();
    }
    end_array();
    end_line();
    return ACP_OK;
}
