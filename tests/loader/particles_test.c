/* Single particles and emitters, and facing the camera. None of it needs a pack. */
#include "acpack/particles.h"
#include "loader/math/vectors.h"
#include "tests/support/suite.h"
#include "tests/support/vectors.h"

/* A quarter turn about Z, which takes (x, y, z) to (-y, x, z). */
static const acp_transform turned = {{{0, -1, 0, 10}, {1, 0, 0, 0}, {0, 0, 1, 0}}};
static const acp_vector zero = {0}, x_axis = {1, 0, 0};

static const float middling[ACP_BIRTH_NUMBERS] = {0.5f, 0.5f, 0.5f, 0.5f, 0.5f, 0.5f, 0.5f,
                                                  0.5f, 0.5f, 0.5f, 0.5f, 0.5f, 0.5f, 0.5f};

START_TEST(each_type_has_its_path) {
    /* At age 2, from (10, 0, 0). O is (0, 1, 0), A (1, 0, 3), B (2, 0, 0) and C (0.5, 0, 0). */
    const acp_vector moved[] = {
        {0, 1, 0},  {0, 1, 0}, {0, 3, 6}, {4, 3, 6}, {4, 3, 6}, {0.5f * cosf(4), 3, 6},
        {10, 1, 6}, {8, 0, 0}, {0, 7, 6}, {0, 7, 6}, {6, 1, 6}, {6, 1, 6},
        {2, 1, 6},  {0, 1, 0}};
    acp_particles settings = {.particle_type = _i,
                              .lifespan = 8,
                              .a = {{1, 0, 3}, 0, 2},
                              .b = {x_axis, 2, 2},
                              .c = {x_axis, 0, 1},
                              .start_scale = 1,
                              .final_scale = 5,
                              .final_translucency = 1};
    acp_particle particle;
    acp_transform placed, elsewhere = transform_identity();
    float translucency;
    acp_bear_particle(&settings, middling, &x_axis, &turned, &particle);
    acp_place_particle(&settings, &particle, 2, &elsewhere, &placed, &translucency);
    EXPECT_NEAR(column_of(&placed, 3), ((acp_vector){10 + moved[_i].x, moved[_i].y, moved[_i].z}), 1e-5f);
    ck_assert_float_eq(translucency, 0.25f);

    /* A spin of 1 radian, about X or, where C has been turned, about Y. */
    acp_vector up = _i == 4 || _i == 11 ? (acp_vector){2 * sinf(1), 0, 2 * cosf(1)}
                    : _i == 9           ? (acp_vector){0, 2 * sinf(1), 2 * cosf(1)}
                                        : (acp_vector){0, 0, 2};
    EXPECT_NEAR(column_of(&placed, 2), up, 1e-5f);

    settings.parent_local = 1;
    acp_place_particle(&settings, &particle, 2, &elsewhere, &placed, &translucency);
    EXPECT_NEAR(column_of(&placed, 3), moved[_i], 1e-5f);
}
END_TEST

START_TEST(a_birth_is_kept_within_limits) {
    acp_particles settings = {.lifespan = 1,
                              .lifespan_spread = 5,
                              .offset = {{0, 0, 1}, 2, 4},
                              .start_scale = 1,
                              .final_scale = 1,
                              .scale_spread = 50,
                              .translucency_spread = 9};
    const float random[ACP_BIRTH_NUMBERS] = {0, 1, 0, 1, 0, 0, 0, 0, 1, 0.5f, 0, 0.5f};
    acp_transform parent = transform_identity(), placed;
    acp_particle particle;
    acp_bear_particle(&settings, random, &zero, &parent, &particle);
    ck_assert(particle.lifespan == 0 && particle.start_scale == 0.1f && particle.start_translucency == 0);
    float translucency;
    acp_place_particle(&settings, &particle, 0, &parent, &placed, &translucency);
    ck_assert_float_eq(translucency, 1);
    EXPECT_NEAR(transform_point(&placed, x_axis), ((acp_vector){10 - 3, 0, 0}), 1e-5f);
}
END_TEST

START_TEST(births_keep_to_rate_room_and_totals) {
    static const struct {
        acp_particles settings;
        uint64_t birth_count; /* in 30 updates of 0.1 s and 1 m each */
        uint32_t stopped;
    } cases[] = {
        {{1, .birth_rate = 0.2, .lifespan = 0.1, .max_particles = 9}, 10, 0},
        {{3, .birth_rate = 0.45, .lifespan = 0.1, .max_particles = 9}, 6, 0},
        {{2, .birth_rate = 2.5, .lifespan = 0.1, .max_particles = 9}, 10, 0},
        {{1, .lifespan = 1, .max_particles = 2}, 6, 0},
        {{1, .lifespan = 99, .max_particles = INT32_MAX, .initial_particles = INT32_MAX}, 4, 0},
        {{1, .max_particles = 9, .initial_particles = 2, .total_particles = 5}, 5, 1},
        {{1, .total_seconds = 0.5, .max_particles = 9}, 6, 1},
        {{0, .max_particles = 9, .initial_particles = 3}, 3, 1},
        {{1, .max_particles = -1, .initial_particles = 3}, 0, 1},
        {{1, .birth_rate = NAN, .max_particles = 9}, 0, 0},
    };
    acp_particle particles[4];
    acp_running_emitter emitter = {&cases[_i].settings, particles, .room = COUNT_OF(particles)};
    acp_transform parent = turned;
    acp_start_emitter(&emitter, &parent);
    for (int update = 0; update < 30; update++) {
        parent.rows[1][3]++;
        acp_update_emitter(&emitter, 0.1, &parent);
    }
    ck_assert_uint_eq(emitter.birth_count, cases[_i].birth_count);
    ck_assert_uint_eq(emitter.stopped, cases[_i].stopped);
}
END_TEST

START_TEST(a_mesh_faces_the_camera_and_keeps_its_scale) {
    static const struct {
        uint32_t mode;
        acp_vector camera, axes[3];
    } cases[] = {
        {1, {0, 0, 0}, {{0, 1, 0}, {-2, 0, 0}, {0, 0, 3}}},
        {6, {0, 0, 0}, {{0, 1, 0}, {-2, 0, 0}, {0, 0, 3}}},
        {2, {0, 0, 0}, {{0, -1, 0}, {2, 0, 0}, {0, 0, 3}}},
        {2, {10, 0, 0}, {{0, -1, 0}, {0, 0, 2}, {-3, 0, 0}}},
        {3, {0, 5, 0}, {{0, 1, 0}, {0, 0, 2}, {3, 0, 0}}},
        {4, {0, 0, 5}, {{0, 0, -1}, {-2, 0, 0}, {0, 3, 0}}},
        {5, {0, 0, 5}, {{0, -1, 0}, {2, 0, 0}, {0, 0, 3}}},
        {5, {10, 0, 5}, {{0, 1, 0}, {-2, 0, 0}, {0, 0, 3}}},
    };
    const acp_lod levels[] = {{.mode = cases[_i].mode, .max_distance = 10}, {.mode = 9}};
    acp_mesh mesh = {.lods = levels, .lod_count = COUNT_OF(levels)};
    acp_transform transform = {{{0, -2, 0, 10}, {1, 0, 0, 0}, {0, 0, 3, 0}}};
    /* The first level lasts for 60 m, times the scale of the z axis. */
    ck_assert_uint_eq(acp_face_camera(&mesh, &(acp_vector){191, 0, 0}, &transform), 9);
    acp_transform within = transform;
    ck_assert_uint_eq(acp_face_camera(&mesh, &(acp_vector){189, 0, 0}, &within), cases[_i].mode);
    ck_assert_uint_eq(acp_face_camera(&mesh, &cases[_i].camera, &transform), cases[_i].mode);
    for (uint32_t axis = 0; axis < 3; axis++)
        EXPECT_NEAR(column_of(&transform, axis), cases[_i].axes[axis], 1e-5f);
    EXPECT_NEAR(column_of(&transform, 3), column_of(&turned, 3), 0);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, each_type_has_its_path, 0, 14);
    tcase_add_test(tests, a_birth_is_kept_within_limits);
    tcase_add_loop_test(tests, births_keep_to_rate_room_and_totals, 0, 10);
    tcase_add_loop_test(tests, a_mesh_faces_the_camera_and_keeps_its_scale, 0, 8);
}
