/* Questions about scenery, the ground and its light. */
#include "tests/support/walk_questions.h"

#include <math.h>

static acp_result ask_scenery(inquiry *asked, uint32_t id) {
    acp_landblock landblock;
    acp_scenery_object *objects = asked->room;
    uint32_t count;
    RETURN_UNLESS_OK(acp_find_landblock(asked->pack, id, &landblock));
    RETURN_UNLESS_OK(
        acp_list_scenery(asked->pack, &landblock, objects, WALK_ROOM_SIZE / sizeof *objects, &count));
    for (uint32_t i = 0; i < count; i++) {
        float x = objects[i].transform.rows[0][3], y = objects[i].transform.rows[1][3];
        assert(x >= 0 && x < ACP_LANDBLOCK_METRES && y >= 0 && y < ACP_LANDBLOCK_METRES &&
               objects[i].scale > 0);
        for (uint32_t place = 0; place < 12; place++)
            assert(isfinite(objects[i].transform.rows[place / 4][place % 4]));
    }
    note_bytes(asked, objects, count * sizeof *objects);
    return ACP_OK;
}

static acp_result ask_scenery_needs(inquiry *asked, uint32_t id) {
    enum { CAPACITY = WALK_ROOM_SIZE / 4 / sizeof(acp_texture_need) };
    acp_landblock landblock;
    acp_needs needs = {asked->room, (acp_texture_need *)asked->room + CAPACITY, .mesh_capacity = CAPACITY,
                       .texture_capacity = CAPACITY};
    RETURN_UNLESS_OK(acp_find_landblock(asked->pack, id, &landblock));
    RETURN_UNLESS_OK(acp_list_needs(asked->pack, &landblock, ACP_WITH_SCENERY | ACP_WITHOUT_CELLS, &needs));
    note_bytes(asked, needs.mesh_ids, needs.mesh_count * sizeof *needs.mesh_ids);
    note_bytes(asked, needs.textures, needs.texture_count * sizeof *needs.textures);
    return ACP_OK;
}

static acp_result ask_ground_squares(inquiry *asked, uint32_t id) {
    acp_landblock landblock;
    acp_ground ground;
    acp_ground_square squares[ACP_TERRAIN_SQUARES];
    RETURN_UNLESS_OK(acp_find_landblock(asked->pack, id, &landblock));
    RETURN_UNLESS_OK(acp_get_ground(asked->pack, &ground));
    RETURN_UNLESS_OK(acp_ground_squares(&ground, &landblock, squares));
    for (const acp_ground_square *square = squares; square < squares + ACP_TERRAIN_SQUARES; square++)
        for (uint32_t i = 0; i < ACP_GROUND_OVERLAYS; i++) {
            assert((square->colors[i] & ACP_GROUND_LAYER_BITS) < ground.colors.layer_count);
            assert(square->masks[i] < ground.masks.layer_count ||
                   (square->masks[i] == ACP_GROUND_NO_MASK && !(square->drawn >> i & 1)));
        }
    NOTE(asked, squares);
    return ACP_OK;
}

static acp_result ask_ground_shape(inquiry *asked, uint32_t id) {
    acp_landblock landblock;
    acp_region region;
    acp_vector normals[ACP_TERRAIN_VERTICES];
    acp_water water;
    acp_footing footing;
    RETURN_UNLESS_OK(acp_find_landblock(asked->pack, id, &landblock));
    RETURN_UNLESS_OK(acp_get_region(asked->pack, &region));
    RETURN_UNLESS_OK(acp_terrain_normals(asked->pack, &region, &landblock, 0, normals));
    RETURN_UNLESS_OK(acp_get_water(&landblock, &water));
    RETURN_UNLESS_OK(acp_get_footing(&region, &landblock, 100, ACP_LANDBLOCK_METRES, &footing));
    NOTE(asked, normals);
    NOTE(asked, water);
    NOTE(asked, footing);
    return ACP_OK;
}

static acp_result ask_outdoor_light(inquiry *asked, uint32_t id) {
    (void)id;
    acp_region region;
    acp_sky_time when = {0, 0.4f};
    acp_sky_light light;
    acp_sky_body body;
    acp_transform placed;
    acp_rgb color;
    RETURN_UNLESS_OK(acp_get_region(asked->pack, &region));
    if (acp_get_object_light(&region, &when, &light) == ACP_OK) NOTE(asked, light);
    if (acp_get_ground_light(&region, &when, &light) == ACP_OK) {
        acp_light_ground(&light, &(acp_vector){0, 0, 1}, &color);
        NOTE(asked, color);
    }
    if (acp_get_sky_body(&region, &when, 0, 0, &body) == ACP_OK) {
        acp_place_sky_body(&body, &(acp_vector){1, 2, 3}, &placed);
        NOTE(asked, placed);
    }
    return ACP_OK;
}

/* The last layer of each array, and the first landblock's picture: all of them would slow every walk. */
static acp_result ask_ground_texels(inquiry *asked, uint32_t id) {
    if (!asked->decoder) return ACP_OK;
    acp_ground ground;
    RETURN_UNLESS_OK(acp_get_ground(asked->pack, &ground));
    const acp_ground_array *arrays[] = {
        [ACP_GROUND_COLORS] = &ground.colors, [ACP_GROUND_MASKS] = &ground.masks};
    for (uint32_t array = ACP_GROUND_COLORS; array <= ACP_GROUND_MASKS; array++) {
        acp_read_options options = {.flags = ACP_READ_ALL_LEVELS};
        acp_texture_layout layout;
        RETURN_UNLESS_OK(acp_get_texture_layout(&arrays[array]->layer, &options, &layout));
        RETURN_UNLESS_OK(acp_read_ground_layer(asked->pack, asked->decoder, &ground, array,
                                               arrays[array]->layer_count - 1, &options, asked->room,
                                               WALK_ROOM_SIZE));
        note_bytes(asked, asked->room, (size_t)layout.size);
    }
    acp_landblock landblock;
    uint8_t picture[8 * 8][4];
    RETURN_UNLESS_OK(acp_id_at(asked->pack, ACP_KIND_LANDBLOCK, 0, &id));
    RETURN_UNLESS_OK(acp_find_landblock(asked->pack, id, &landblock));
    RETURN_UNLESS_OK(acp_paint_ground(asked->pack, &landblock, 1, picture, sizeof picture));
    NOTE(asked, picture);
    return ACP_OK;
}

const question outdoor_questions[] = {
    QUESTION(ACP_KIND_LANDBLOCK, ask_scenery),
    QUESTION(ACP_KIND_LANDBLOCK, ask_scenery_needs),
    QUESTION(ACP_KIND_LANDBLOCK, ask_ground_squares),
    QUESTION(ACP_KIND_LANDBLOCK, ask_ground_shape),
    QUESTION(WHOLE_PACK, ask_outdoor_light),
    QUESTION(WHOLE_PACK, ask_ground_texels),
    {0},
};
