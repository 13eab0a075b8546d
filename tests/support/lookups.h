/* Lookups that must succeed, and comparisons of what they give. */
#ifndef TESTS_SUPPORT_LOOKUPS_H
#define TESTS_SUPPORT_LOOKUPS_H

#include "acpack.h"
#include "tests/support/suite.h"

#include <string.h>

/* Bit for bit, so that NaNs and the sign of zero count. */
static inline int same_bytes(const void *a, const void *b, size_t size) {
    return size == 0 || memcmp(a, b, size) == 0;
}

#define REQUIRE_SAME(a, b) REQUIRE(sizeof(a) == sizeof(b) && same_bytes(&(a), &(b), sizeof(a)))

/* An array against a list of the DAT writer's. */
#define REQUIRE_LIST(array, length, list)                                                                    \
    REQUIRE((length) == (list).count && same_bytes(array, (list).items, (length) * sizeof *(array)))

#define DEFINE_LOOKUP(name, type, find)                                                                      \
    static inline type name(const acp_pack *pack, uint32_t id) {                                             \
        type found;                                                                                          \
        acp_result result = find(pack, id, &found);                                                          \
        if (result != ACP_OK) ck_abort_msg("%s of 0x%08X: %s", #find, id, acp_result_text(result));          \
        return found;                                                                                        \
    }

DEFINE_LOOKUP(must_find_material, const acp_material *, acp_find_material)
DEFINE_LOOKUP(must_find_texture, acp_texture, acp_find_texture)
DEFINE_LOOKUP(must_find_palette, acp_palette, acp_find_palette)
DEFINE_LOOKUP(must_find_mesh, acp_mesh, acp_find_mesh)
DEFINE_LOOKUP(must_find_mesh_collision, acp_collision, acp_find_mesh_collision)
DEFINE_LOOKUP(must_find_setup, acp_setup, acp_find_setup)
DEFINE_LOOKUP(must_find_cell, acp_cell, acp_find_cell)
DEFINE_LOOKUP(must_find_cell_collision, acp_collision, acp_find_cell_collision)
DEFINE_LOOKUP(must_find_landblock, acp_landblock, acp_find_landblock)
DEFINE_LOOKUP(must_find_animation, acp_animation, acp_find_animation)
DEFINE_LOOKUP(must_find_motion_table, acp_motion_table, acp_find_motion_table)
DEFINE_LOOKUP(must_find_palette_set, acp_palette_set, acp_find_palette_set)
DEFINE_LOOKUP(must_find_clothing, acp_clothing, acp_find_clothing)
DEFINE_LOOKUP(must_find_script, acp_script, acp_find_script)
DEFINE_LOOKUP(must_find_script_table, acp_script_table, acp_find_script_table)
DEFINE_LOOKUP(must_find_scene, acp_scene, acp_find_scene)

static inline acp_region must_get_region(const acp_pack *pack) {
    acp_region region;
    REQUIRE(acp_get_region(pack, &region) == ACP_OK);
    return region;
}

/* The vertex at a place in a draw's index range. */
static inline const acp_vertex *drawn_vertex(const acp_geometry *geometry, const acp_draw *draw,
                                             uint32_t place) {
    uint16_t index = geometry->indices[draw->command.first_index - geometry->first_index + place];
    return &geometry->vertices[(uint32_t)draw->command.vertex_offset - geometry->first_vertex + index];
}

/* The pack verifies, and these are all of its problems, in order. A `detail` of 0 matches any. */
void expect_problems(const acp_pack *pack, const acp_problem *expected, uint32_t count);

#define EXPECT_PROBLEMS(pack, ...)                                                                           \
    expect_problems(pack, (const acp_problem[]){__VA_ARGS__}, COUNT_OF(((const acp_problem[]){__VA_ARGS__})))

static inline acp_problem left_out(uint32_t dat, uint32_t id, uint32_t cause, uint32_t detail) {
    return (acp_problem){id, detail, (uint16_t)cause, (uint8_t)dat, 1};
}

static inline acp_problem kept_in_part(uint32_t dat, uint32_t id, uint32_t cause, uint32_t detail) {
    return (acp_problem){id, detail, (uint16_t)cause, (uint8_t)dat, 0};
}

#endif
