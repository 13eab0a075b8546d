/* The walker's draw lists, sky and queries. */
#include "tests/support/walk_questions.h"

enum { CAPACITY = 512 };

/* ---- Draw lists ---- */

typedef struct list_room {
    acp_draw_command commands[CAPACITY];
    acp_draw_data data[CAPACITY];
    acp_run runs[CAPACITY];
    acp_deferred_draw scratch[CAPACITY];
} list_room;

static const acp_vector camera = {60, 70, 10};

static void note_list(inquiry *asked, const acp_draw_list *list) {
    uint32_t texture_count = acp_count(asked->pack, ACP_KIND_TEXTURE);
    for (uint32_t i = 0; i < list->draw_count; i++) {
        uint32_t key = list->data[i].texture_key;
        assert_command_fits(&list->commands[i], &asked->pools);
        assert(list->commands[i].first_instance < list->draw_count);
        assert(list->data[i].material_index < acp_count(asked->pack, ACP_KIND_MATERIAL));
        assert(!(key & ACP_TEXTURE_PRESENT) || (key & ACP_TEXTURE_NUMBER) < texture_count);
    }
    for (uint32_t i = 0; i < list->run_count; i++) {
        assert_range(list->runs[i].first_command, list->runs[i].command_count, list->draw_count);
        assert(list->runs[i].pipeline < ACP_PIPELINE_COUNT);
    }
    note_bytes(asked, list->commands, list->draw_count * sizeof *list->commands);
    note_bytes(asked, list->data, list->draw_count * sizeof *list->data);
    note_bytes(asked, list->runs, list->run_count * sizeof *list->runs);
    NOTE(asked, list->missing_count);
}

static acp_result draw_instance(inquiry *asked, uint32_t kind, uint32_t id,
                                const acp_appearance *appearance) {
    list_room *room = asked->room;
    acp_draw_list list = {.commands = room->commands,
                          .data = room->data,
                          .runs = room->runs,
                          .scratch = room->scratch,
                          .capacity = CAPACITY};
    acp_instance instance;
    acp_init_instance(&instance, kind, id);
    instance.appearance = appearance;
    acp_draw_options options = {.flags = ACP_DRAW_DETAIL, .camera = &camera};
    RETURN_UNLESS_OK(acp_build_draw_list(asked->pack, &instance, 1, &options, &list));
    note_list(asked, &list);
    return ACP_OK;
}

static acp_result draw_model(inquiry *asked, uint32_t id) {
    acp_part_swap part = {1, 0x01000001};
    acp_texture_swap texture = {.part = ACP_NO_INDEX, .texture_id = 0x05000001, .new_texture_id = 0x05000002};
    acp_appearance appearance = {
        .part_swaps = &part, .texture_swaps = &texture, .part_swap_count = 1, .texture_swap_count = 1};
    return draw_instance(asked, ACP_INSTANCE_MODEL, id, &appearance);
}

static acp_result draw_cell(inquiry *asked, uint32_t id) {
    return draw_instance(asked, ACP_INSTANCE_CELL, id, NULL);
}

static acp_result draw_landblock(inquiry *asked, uint32_t id) {
    return draw_instance(asked, ACP_INSTANCE_LANDBLOCK, id, NULL);
}

static acp_result split_and_sort(inquiry *asked, uint32_t id) {
    acp_instance whole, *pieces = asked->room;
    uint64_t scratch[2 * CAPACITY];
    uint32_t count;
    acp_init_instance(&whole, ACP_INSTANCE_LANDBLOCK, id);
    RETURN_UNLESS_OK(acp_split_instance(asked->pack, &whole, pieces, CAPACITY, &count));
    RETURN_UNLESS_OK(acp_sort_far_to_near(asked->pack, &camera, pieces, count, scratch));
    for (uint32_t i = 0; i < count; i++) {
        NOTE(asked, pieces[i].id);
        NOTE(asked, pieces[i].transform);
    }
    return ACP_OK;
}

/* ---- The sky ---- */

static void note_sky(inquiry *asked, const acp_region *region, acp_sky_time when) {
    acp_sky_light light;
    acp_sky_body body;
    acp_shadow shadow;
    if (acp_get_sky_light(region, &when, &light) == ACP_OK) NOTE(asked, light);
    if (acp_get_shadow(region, &when, &shadow) == ACP_OK) NOTE(asked, shadow);
    for (uint32_t i = 0; i < 16 && acp_get_sky_body(region, &when, i, 1234.5, &body) == ACP_OK; i++)
        NOTE(asked, body);
}

static acp_result ask_sky(inquiry *asked, uint32_t unused) {
    (void)unused;
    acp_region region;
    acp_sky_time when;
    RETURN_UNLESS_OK(acp_get_region(asked->pack, &region));
    for (uint32_t group = 0; group < 4; group++) note_sky(asked, &region, (acp_sky_time){group, 0.3f});
    RETURN_UNLESS_OK(acp_get_sky_time(&region, 1e8, &when));
    assert(when.day_group < region.day_group_count && when.time >= 0 && when.time < 1);
    note_sky(asked, &region, when);
    return ACP_OK;
}

/* ---- Queries ---- */

static acp_result ask_terrain(inquiry *asked, uint32_t id) {
    acp_region region;
    acp_landblock landblock;
    acp_terrain_mesh mesh;
    float heights[ACP_TERRAIN_VERTICES + 1];
    RETURN_UNLESS_OK(acp_get_region(asked->pack, &region));
    RETURN_UNLESS_OK(acp_find_landblock(asked->pack, id, &landblock));
    RETURN_UNLESS_OK(acp_terrain_heights(&region, &landblock, heights));
    RETURN_UNLESS_OK(acp_ground_height(&region, &landblock, 192, 50, &heights[ACP_TERRAIN_VERTICES]));
    RETURN_UNLESS_OK(acp_terrain_triangles(&region, &landblock, &mesh));
    NOTE(asked, heights);
    NOTE(asked, mesh);
    return ACP_OK;
}

static acp_result ask_contains(inquiry *asked, uint32_t id) {
    uint32_t inside;
    RETURN_UNLESS_OK(acp_cell_contains(asked->pack, id, &(acp_vector){1, 1, 1}, &inside));
    NOTE(asked, inside);
    return ACP_OK;
}

static acp_result ask_containing_cell(inquiry *asked, uint32_t id) {
    acp_landblock landblock;
    acp_cell cell;
    RETURN_UNLESS_OK(acp_find_landblock(asked->pack, id, &landblock));
    RETURN_UNLESS_OK(acp_find_containing_cell(asked->pack, &landblock, &(acp_vector){1, 1, 1}, &cell));
    NOTE(asked, cell.id);
    return ACP_OK;
}

static acp_result ask_needs(inquiry *asked, uint32_t id) {
    uint32_t mesh_ids[CAPACITY], cell_ids[CAPACITY];
    acp_needs needs = {.mesh_ids = mesh_ids,
                       .textures = asked->room,
                       .cell_ids = cell_ids,
                       .mesh_capacity = CAPACITY,
                       .texture_capacity = CAPACITY,
                       .cell_capacity = CAPACITY};
    acp_landblock landblock;
    RETURN_UNLESS_OK(acp_prefetch_landblock(asked->pack, id));
    RETURN_UNLESS_OK(acp_find_landblock(asked->pack, id, &landblock));
    RETURN_UNLESS_OK(acp_landblock_needs(asked->pack, &landblock, &needs));
    note_bytes(asked, mesh_ids, needs.mesh_count * sizeof *mesh_ids);
    note_bytes(asked, cell_ids, needs.cell_count * sizeof *cell_ids);
    note_bytes(asked, needs.textures, needs.texture_count * sizeof *needs.textures);
    return acp_prefetch_needs(asked->pack, &needs);
}

const question scene_questions[] = {
    QUESTION(ACP_KIND_MESH, draw_model),
    QUESTION(ACP_KIND_SETUP, draw_model),
    QUESTION(ACP_KIND_CELL, draw_cell),
    QUESTION(ACP_KIND_LANDBLOCK, draw_landblock),
    QUESTION(ACP_KIND_LANDBLOCK, split_and_sort),
    QUESTION(WHOLE_PACK, ask_sky),
    QUESTION(ACP_KIND_LANDBLOCK, ask_terrain),
    QUESTION(ACP_KIND_CELL, ask_contains),
    QUESTION(ACP_KIND_LANDBLOCK, ask_containing_cell),
    QUESTION(ACP_KIND_LANDBLOCK, ask_needs),
    {0},
};
