#include "tests/support/allocations.h"
#include "tests/support/suite.h"
#include "tests/support/test_world.h"

#include <string.h>

enum { MOST = 40000 };

/* What a landblock needs, by index. */
static struct { bool meshes[MOST], textures[MOST][2], shapes[MOST]; } wanted;

static uint32_t mesh_ids[MOST], cell_ids[MOST];
static acp_texture_need textures[MOST];

static void want_textures(const acp_pack *pack, const acp_draw *draws, uint32_t count) {
    const acp_material *materials;
    REQUIRE(acp_get_materials(pack, &materials, &(uint32_t){0}) == ACP_OK);
    for (uint32_t i = 0; i < count; i++) {
        acp_material material = materials[draws[i].material_index];
        acp_texture texture;
        if (acp_find_texture(pack, material.texture_id, &texture) == ACP_OK)
            wanted.textures[texture.index][texture.palette_id && material.type & ACP_SURFACE_CLIP_MAP] = true;
    }
}

static void want_mesh(const acp_pack *pack, uint32_t id) {
    acp_mesh owner, mesh;
    if (acp_find_mesh(pack, id, &owner) != ACP_OK) return;
    for (uint32_t i = 0; i <= owner.lod_count; i++) {
        if (acp_find_mesh(pack, i ? owner.lods[i - 1].mesh_id : id, &mesh) != ACP_OK) continue;
        wanted.meshes[mesh.index] = true;
        want_textures(pack, mesh.draws, mesh.draw_count);
    }
}

static void want_model(const acp_pack *pack, uint32_t id) {
    want_mesh(pack, id);
    acp_setup setup;
    if (acp_find_setup(pack, id, &setup) == ACP_OK)
        for (uint32_t i = 0; i < setup.part_count; i++) want_mesh(pack, setup.parts[i].mesh_id);
}

static void want_landblock(const acp_pack *pack, const acp_landblock *block) {
    for (uint32_t i = 0; i < block->placed_count; i++) want_model(pack, block->placed[i].model_id);
    for (uint32_t i = 0; i < block->building_count; i++)
        want_model(pack, block->buildings[i].placed.model_id);
    acp_cell cell;
    for (uint32_t index = 0; acp_cell_at(pack, block, index, &cell) == ACP_OK; index++) {
        wanted.shapes[cell.shape_index] = true;
        want_textures(pack, cell.draws, cell.draw_count);
        for (uint32_t i = 0; i < cell.placed_count; i++) want_model(pack, cell.placed[i].model_id);
    }
}

static void tick_off(bool *want) {
    REQUIRE(*want);
    *want = false;
}

static void expect_wanted(const acp_pack *pack, const acp_needs *needs) {
    for (uint32_t i = 0; i < needs->mesh_count; i++) {
        acp_mesh mesh;
        REQUIRE(acp_find_mesh(pack, mesh_ids[i], &mesh) == ACP_OK && (i == 0 || mesh_ids[i - 1] < mesh.id));
        tick_off(&wanted.meshes[mesh.index]);
    }
    for (uint32_t i = 0; i < needs->texture_count; i++) {
        acp_texture texture;
        REQUIRE(acp_find_texture(pack, textures[i].id, &texture) == ACP_OK &&
                texture.index == textures[i].index);
        REQUIRE(i == 0 || textures[i - 1].id <= texture.id);
        tick_off(&wanted.textures[texture.index][textures[i].read_flags == ACP_READ_CLIP_MAP]);
    }
    for (uint32_t i = 0; i < needs->cell_count; i++) {
        acp_cell cell;
        REQUIRE(acp_find_cell(pack, cell_ids[i], &cell) == ACP_OK);
        tick_off(&wanted.shapes[cell.shape_index]);
    }
    REQUIRE(!memchr(&wanted, true, sizeof wanted));
}

/* Lists the needs into arrays of just the size that an empty list asks for. */
static acp_needs check_landblock(const acp_pack *pack, uint32_t id) {
    acp_landblock block;
    REQUIRE(acp_prefetch_landblock(pack, id) == ACP_OK && acp_find_landblock(pack, id, &block) == ACP_OK);
    acp_needs needs = {0};
    acp_result result = acp_landblock_needs(pack, &block, &needs);
    bool any = needs.mesh_count || needs.texture_count || needs.cell_count;
    REQUIRE(result == (any ? ACP_TOO_SMALL : ACP_OK));
    REQUIRE(acp_prefetch_needs(pack, &needs) == (any ? ACP_BAD_ARGUMENT : ACP_OK));

    needs = (acp_needs){mesh_ids,
                        textures,
                        cell_ids,
                        needs.mesh_count,
                        needs.texture_count,
                        .cell_capacity = needs.cell_count};
    REQUIRE(acp_landblock_needs(pack, &block, &needs) == ACP_OK &&
            acp_prefetch_needs(pack, &needs) == ACP_OK);
    want_landblock(pack, &block);
    expect_wanted(pack, &needs);
    return needs;
}

START_TEST(needs_are_those_of_a_plain_walk_and_cost_no_allocation) {
    test_pack baked = test_data_open(_i ? "oddities" : "basic");
    uint32_t listed = 0;
    acp_prefetch_needs(baked.pack, &(acp_needs){0}); /* starts the pack's thread */
    allocations_start();
    for (uint32_t i = 0, id; acp_id_at(baked.pack, ACP_KIND_LANDBLOCK, i, &id) == ACP_OK; i++)
        listed += check_landblock(baked.pack, id).texture_count;
    REQUIRE(allocations_stop().count == 0);
    ck_assert_uint_gt(listed, 20);
    ck_assert_int_eq(acp_prefetch_landblock(baked.pack, 0xFFFFFFFF), ACP_NOT_FOUND);
    test_pack_close(&baked);
}
END_TEST

START_TEST(a_pack_with_more_meshes_than_the_game_is_listed_whole) {
    dat_writer *world = test_world_create();
    dat_add_palette(world, 0x04000001, &(palette_def){LIST(uint32_t, 0xFF000000)});
    dat_add_render_surface(world, 0x06000001,
                           &(render_surface_def){1, 1, STORED_P8, "", .palette_id = 0x04000001});
    dat_add_surface_texture(world, 0x05000001, &(surface_texture_def){LIST(uint32_t, 0x06000001)});
    dat_add_surface(world, 0x08000001, &(surface_def){.texture_id = 0x05000001});
    dat_add_surface(world, 0x08000002, &(surface_def){ACP_SURFACE_CLIP_MAP, .texture_id = 0x05000001});
    for (uint32_t i = 0; i < 33000; i++) add_quad_mesh(world, 0x01000000 + i, 0x08000001 + (i > 32768));
    dat_add_land_block_info(
        world, 0x0102FFFE,
        &(land_block_info_def){.placed = LIST(acp_placed, {.model_id = 0x01008001}, {.model_id = 0x01008000},
                                              {.model_id = 0x01007FFF}, {.model_id = 0x01000000},
                                              {.model_id = 0x01008001}, {.model_id = 0x0100FFFF})});
    test_pack baked = test_world_finish(world);
    acp_needs needs = check_landblock(baked.pack, 0x0102FFFF);
    ck_assert(needs.mesh_count == 4 && needs.texture_count == 2 && needs.cell_count == 0);
    test_pack_close(&baked);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, needs_are_those_of_a_plain_walk_and_cost_no_allocation, 0, 2);
    tcase_add_test(tests, a_pack_with_more_meshes_than_the_game_is_listed_whole);
}
