/* The rows of a landblock's scenery and ground. */
#include "cli/commands/dump/rows.h"
#include "cli/output/json.h"
#include "cli/scenery.h"

#include <xxhash.h>

enum { SQUARES_A_SIDE = ACP_TERRAIN_SIDE - 1, CORNERS = 4 };

static acp_result find_terrain(const acp_pack *pack, uint32_t id, acp_landblock *landblock) {
    acp_result result = acp_find_landblock(pack, id, landblock);
    return result == ACP_OK && (landblock->id != id || !landblock->terrain) ? ACP_NOT_FOUND : result;
}

/* ---- Scenery ---- */

acp_result dump_scenery(dumper *dump, uint32_t id) {
    acp_landblock landblock;
    buffer objects = {0};
    acp_result result = find_terrain(dump->pack, id, &landblock);
    if (result == ACP_OK && !acp_has_kind(dump->pack, ACP_KIND_SCENE)) result = ACP_NOT_BAKED;
    if (result == ACP_OK) result = list_scenery(dump->pack, &landblock, &objects);
    if (result == ACP_OK) {
        begin_row(dump, landblock.id);
        begin_array("objects");
        for (uint32_t i = 0; i < BUFFER_COUNT(objects, acp_scenery_object); i++) {
            const acp_scenery_object *object = &BUFFER_ITEMS(objects, acp_scenery_object)[i];
            begin_object(NULL);
            put_id("model", object->model_id);
            PUT_FLOATS("transform", object->transform);
            end_object();
        }
        end_array();
        end_line();
    }
    buffer_free(&objects);
    return result;
}

/* ---- Ground ---- */

static void put_layers(const acp_ground *ground, const acp_ground_square *square) {
    begin_array(NULL);
    uint32_t base = ground->color_entries[square->colors[0] & ACP_GROUND_LAYER_BITS];
    if (base != ACP_NO_INDEX) put_integer(NULL, base);
    for (uint32_t overlay = 0; base != ACP_NO_INDEX && overlay < ACP_GROUND_OVERLAYS; overlay++) {
        if (square->masks[overlay] == ACP_GROUND_NO_MASK) continue;
        uint32_t slot = overlay + 1 < ACP_GROUND_OVERLAYS ? overlay + 1 : overlay;
        put_integer(NULL, ground->color_entries[square->colors[slot] & ACP_GROUND_LAYER_BITS]);
        put_integer(NULL, square->masks[overlay]);
        put_integer(NULL, square->colors[overlay] >> ACP_GROUND_TURNS_SHIFT);
    }
    end_array();
}

static uint64_t hash_depths(const acp_region *region, const acp_landblock *landblock) {
    static const uint8_t near_corners[CORNERS][2] = {{6, 6}, {18, 6}, {18, 18}, {6, 18}};
    float depths[ACP_TERRAIN_SQUARES][CORNERS];
    for (uint32_t square = 0; square < ACP_TERRAIN_SQUARES; square++)
        for (uint32_t corner = 0; corner < CORNERS; corner++) {
            uint32_t x = square / SQUARES_A_SIDE * ACP_SQUARE_METRES + near_corners[corner][0];
            uint32_t y = square % SQUARES_A_SIDE * ACP_SQUARE_METRES + near_corners[corner][1];
            acp_footing footing = {0};
            acp_get_footing(region, landblock, (float)x, (float)y, &footing);
            depths[square][corner] = footing.water_depth;
        }
    return XXH3_64bits(depths, sizeof depths);
}

static void put_some_normals(const char *key, const acp_vector *normals) {
    static const uint8_t places[] = {0, 3, 8};
    acp_vector chosen[3][3];
    for (uint32_t x = 0; x < 3; x++)
        for (uint32_t y = 0; y < 3; y++) chosen[x][y] = normals[places[x] * ACP_TERRAIN_SIDE + places[y]];
    PUT_FLOATS(key, chosen);
}

acp_result dump_ground(dumper *dump, uint32_t id) {
    acp_landblock landblock;
    acp_region region;
    acp_ground ground;
    acp_ground_square squares[ACP_TERRAIN_SQUARES];
    acp_water water;
    acp_vector normals[ACP_TERRAIN_VERTICES], original_normals[ACP_TERRAIN_VERTICES];
    acp_result result = find_terrain(dump->pack, id, &landblock);
    if (result == ACP_OK) result = acp_get_region(dump->pack, &region);
    if (result == ACP_OK) result = acp_get_ground(dump->pack, &ground);
    if (result == ACP_BAD_DATS) return ACP_NOT_FOUND; /* a Region with too many masks has no ground */
    if (result == ACP_OK) result = acp_ground_squares(&ground, &landblock, squares);
    if (result == ACP_OK) result = acp_get_water(&landblock, &water);
    if (result == ACP_OK) result = acp_terrain_normals(dump->pack, &region, &landblock, 0, normals);
    if (result == ACP_OK)
        result = acp_terrain_normals(dump->pack, &region, &landblock, ACP_ORIGINAL_NORMALS, original_normals);
    if (result != ACP_OK) return result;

    char digits[ACP_TERRAIN_SQUARES + 1] = {0};
    begin_row(dump, landblock.id);
    begin_array("layers");
    for (uint32_t square = 0; square < ACP_TERRAIN_SQUARES; square++) {
        put_layers(&ground, &squares[square]);
        digits[square] = (char)('0' + water.squares[square]);
    }
    end_array();
    put_word("water", digits);
    put_bool("blocked", water.blocked);
    put_hash("depths", hash_depths(&region, &landblock));
    put_some_normals("normals", normals);
    put_some_normals("original_normals", original_normals);
    end_line();
    return ACP_OK;
}
