#include "acpack.h"
#include "tests/support/suite.h"
#include "tests/support/vectors.h"

typedef struct land {
    float table[ACP_HEIGHT_STEPS];
    acp_terrain terrain;
    acp_region region;
    acp_landblock block;
    acp_terrain_mesh mesh;
} land;

static void make_land(land *made, random_stream *random) {
    for (int i = 0; i < ACP_HEIGHT_STEPS; i++) made->table[i] = (float)(i * i) / 256;
    random_fill(random, &made->terrain, sizeof made->terrain);
    made->region = (acp_region){.land_heights = made->table};
    made->block = (acp_landblock){.id = random_bits(random) | 0xFFFF, .terrain = &made->terrain};
    ck_assert_int_eq(acp_terrain_triangles(&made->region, &made->block, &made->mesh), ACP_OK);
}

static acp_vector corner(const acp_terrain_mesh *mesh, int triangle, int which) {
    return mesh->vertices[mesh->indices[3 * triangle + which % 3]].position;
}

/* Twice the area of a, b and (x, y) from above: positive when they run counter-clockwise. */
static double area(acp_vector a, acp_vector b, double x, double y) {
    return (b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x);
}

START_TEST(ground_height_lies_on_every_triangle_under_the_point) {
    random_stream random = {(uint64_t)_i};
    land made;
    make_land(&made, &random);
    for (int sample = 0; sample < 3000; sample++) {
        /* Half of the points are on a 6 m grid, so on edges, diagonals and corners. */
        float x = sample % 2 ? random_between(&random, 0, 192) : (float)(6 * random_below(&random, 33));
        float y = sample % 2 ? random_between(&random, 0, 192) : (float)(6 * random_below(&random, 33));
        float height;
        REQUIRE(acp_ground_height(&made.region, &made.block, x, y, &height) == ACP_OK);
        int hits = 0;
        for (int triangle = 0; triangle < ACP_TERRAIN_INDICES / 3; triangle++) {
            double sum = 0, least = 0;
            for (int i = 0; i < 3; i++) {
                double weight =
                    area(corner(&made.mesh, triangle, i + 1), corner(&made.mesh, triangle, i + 2), x, y);
                sum += weight * corner(&made.mesh, triangle, i).z / (24 * 24);
                least = fmin(least, weight);
            }
            hits += least == 0;
            REQUIRE(least < 0 || fabs(sum - height) < 1e-3);
        }
        REQUIRE(hits > 0);
    }
}
END_TEST

START_TEST(triangles_follow_the_heights_and_the_diagonals) {
    random_stream random = {(uint64_t)_i};
    land made;
    make_land(&made, &random);
    float heights[ACP_TERRAIN_VERTICES];
    ck_assert_int_eq(acp_terrain_heights(&made.region, &made.block, heights), ACP_OK);
    for (int x = 0, i = 0; x < 9; x++)
        for (int y = 0; y < 9; y++, i++) {
            REQUIRE(heights[i] == made.table[made.terrain.heights[i]]);
            EXPECT_NEAR(made.mesh.vertices[i].position,
                        ((acp_vector){24.0f * (float)x, 24.0f * (float)y, heights[i]}), 0);
            REQUIRE(made.mesh.vertices[i].u == (float)x && made.mesh.vertices[i].v == (float)y);
        }

    for (int triangle = 0; triangle < ACP_TERRAIN_INDICES / 3; triangle++) {
        int square = triangle / 2, south_west = square / 8 * 9 + square % 8, on_diagonal = 0;
        for (int i = 0; i < 3; i++) {
            int step = made.mesh.indices[3 * triangle + i] - south_west;
            REQUIRE(step == 0 || step == 1 || step == 9 || step == 10);
            on_diagonal += step == 0 || step == 10;
        }
        REQUIRE((on_diagonal == 2) == (acp_terrain_diagonals(made.block.id) >> square & 1));
    }
}
END_TEST

START_TEST(diagonals_follow_the_games_hash) {
    ck_assert_uint_eq(acp_terrain_diagonals(0x0000FFFF), 0x7326242DA9AAAAAD);
    for (int64_t x = 0; x < 2048; x += 7)
        for (int64_t y = 0; y < 2048; y += 11) {
            int64_t hash = x * y * 214614067 + y * 1813693831 - x * 1109124029 - 1369149221;
            uint64_t diagonals = acp_terrain_diagonals((uint32_t)(x / 8 << 24 | y / 8 << 16));
            REQUIRE((diagonals >> (x % 8 * 8 + y % 8) & 1) == ((uint64_t)hash >> 31 & 1));
        }
}
END_TEST

START_TEST(a_plane_has_one_normal_out_to_its_edges) {
    land made;
    make_land(&made, &(random_stream){0});
    for (int i = 0; i < ACP_HEIGHT_STEPS; i++) made.table[i] = (float)(24 * i);
    for (int i = 0; i < ACP_TERRAIN_VERTICES; i++)
        made.terrain.heights[i] = (uint8_t)(16 + i / 9 * 2 - i % 9 * 2);
    ck_assert_int_eq(acp_terrain_triangles(&made.region, &made.block, &made.mesh), ACP_OK);
    for (int i = 0; i < ACP_TERRAIN_VERTICES; i++)
        EXPECT_NEAR(made.mesh.vertices[i].normal, ((acp_vector){-2.0f / 3, 2.0f / 3, 1.0f / 3}), 1e-6f);
}
END_TEST

START_TEST(there_is_no_ground_outside_the_square_or_without_terrain) {
    land made;
    make_land(&made, &(random_stream){0});
    const float outside[] = {-0.01f, 192.01f, NAN};
    float heights[ACP_TERRAIN_VERTICES];
    for (size_t i = 0; i < COUNT_OF(outside); i++) {
        ck_assert_int_eq(acp_ground_height(&made.region, &made.block, outside[i], 1, heights),
                         ACP_BAD_ARGUMENT);
        ck_assert_int_eq(acp_ground_height(&made.region, &made.block, 1, outside[i], heights),
                         ACP_BAD_ARGUMENT);
    }
    made.block.terrain = NULL;
    ck_assert_int_eq(acp_ground_height(&made.region, &made.block, 1, 1, heights), ACP_NOT_FOUND);
    ck_assert_int_eq(acp_terrain_heights(&made.region, &made.block, heights), ACP_NOT_FOUND);
    ck_assert_int_eq(acp_terrain_triangles(&made.region, &made.block, &made.mesh), ACP_NOT_FOUND);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, ground_height_lies_on_every_triangle_under_the_point, 0, 4);
    tcase_add_loop_test(tests, triangles_follow_the_heights_and_the_diagonals, 0, 4);
    tcase_add_test(tests, diagonals_follow_the_games_hash);
    tcase_add_test(tests, a_plane_has_one_normal_out_to_its_edges);
    tcase_add_test(tests, there_is_no_ground_outside_the_square_or_without_terrain);
}
