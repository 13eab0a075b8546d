/* The light of vertices, and which lights rooms and parts take. */
#include "format/ids.h"
#include "loader/cells/space.h"
#include "tests/support/cell_scene.h"
#include "tests/support/suite.h"
#include "tests/support/vectors.h"

#include <float.h>

enum { MOST_LIGHTS = 256, ONE_LIGHT = 1 << ACP_LIGHT_COUNT_SHIFT };

static const acp_lighting darkness = {0};

static acp_vector lit(const acp_lighting *lighting, const acp_point_light *lights, uint32_t key,
                      acp_vector position, acp_vector normal, float luminosity) {
    acp_rgb light;
    acp_vertex_light(lighting, lights, key, &position, &normal, luminosity, &light);
    return (acp_vector){light.r, light.g, light.b};
}

static void expect_grey(acp_vector found, float wanted) {
    EXPECT_NEAR(found, ((acp_vector){wanted, wanted, wanted}), 1e-5f);
}

START_TEST(each_kind_of_thing_has_its_own_formula) {
    const acp_vector origin = {0}, up = {0, 0, 1}, east = {1, 0, 0};
    acp_point_light lamp = {{0, 0, 5}, 5, {1, 1, 1}, 100};
    expect_grey(lit(&darkness, &lamp, ACP_LIT_ROOM | ONE_LIGHT, origin, up, 1), 235.0f / 255);
    expect_grey(lit(&darkness, &lamp, ACP_LIT_ROOM | ONE_LIGHT, origin, east, 1), 78.0f / 255);
    expect_grey(lit(&darkness, &lamp, ACP_LIT_ROOM | ONE_LIGHT, origin, origin, 1), 78.0f / 255);
    expect_grey(lit(&darkness, &lamp, ACP_LIT_ROOM | ONE_LIGHT, (acp_vector){0, 0, -1.6f}, up, 1), 0);

    lamp.intensity = 2;
    expect_grey(lit(&darkness, &lamp, ACP_LIT_INDOORS | ONE_LIGHT, origin, times(up, 3), 0.25f), 0.65f);
    expect_grey(lit(&darkness, &lamp, ACP_LIT_INDOORS | ONE_LIGHT, (acp_vector){0, 0, -2.5f}, up, 0),
                2 / 7.5f);
    expect_grey(lit(&darkness, &lamp, ACP_LIT_INDOORS | ONE_LIGHT, (acp_vector){0, 0, -2.6f}, up, 0), 0);

    acp_sky_light sky = {{0, 0.6f, 0.8f}, {0.5f, 0.5f, 0.5f}, .ambient = {0.3f, 0.3f, 0.3f}};
    acp_lighting outdoors = lighting_at_eye(NULL, &sky, lamp.position);
    acp_lighting house = lighting_at_eye(&(acp_cell){.flags = ACP_CELL_SEEN_OUTSIDE}, &sky, lamp.position);
    acp_lighting dungeon = lighting_at_eye(&(acp_cell){0}, &sky, lamp.position);
    expect_grey(lit(&house, &lamp, ACP_LIT_OUTDOORS | ONE_LIGHT, origin, times(up, 2), 0.1f), 0.8f);
    expect_grey(lit(&outdoors, NULL, ACP_LIT_ROOM, origin, up, 0), 0.3f);
    expect_grey(lit(&house, NULL, ACP_LIT_ROOM, origin, up, 0), 0.3f + 2.25f / 5);
    expect_grey(lit(&dungeon, NULL, ACP_LIT_ROOM, origin, up, 0), 0.2f + 2.25f / 5);
    expect_grey(lit(&dungeon, NULL, ACP_LIT_INDOORS, origin, up, 0), 0.2f);
}
END_TEST

START_TEST(extreme_lights_give_no_nan) {
    const acp_vector origin = {0}, up = {0, 0, 1};
    acp_point_light lamp = {origin, FLT_MAX, {1, 0, 0.2f}, FLT_MAX};
    for (uint32_t key = ACP_LIT_ROOM | ONE_LIGHT; key < ACP_LIT_MASK; key += ACP_LIT_ROOM) {
        expect_grey(lit(&darkness, &lamp, key, origin, up, 0), 0);
        expect_grey(lit(&darkness, &lamp, key, origin, origin, 0), 0);
        acp_vector near = lit(&darkness, &lamp, key, (acp_vector){0, 0, -0.001f}, up, 0);
        EXPECT_NEAR(near, ((acp_vector){1, 0, key & ACP_LIT_ROOM ? 0.2f : 1}), 1e-5f);
    }
    expect_grey(lit(&darkness, &lamp, ACP_LIT_INDOORS | ONE_LIGHT, up, origin, 0.5f), 0.5f);
}
END_TEST

/* ---- Against the plain sum ---- */

typedef struct light_list {
    acp_point_light items[MOST_LIGHTS];
    uint32_t count;
} light_list;

/* Those of a cell and its visible set, relative to CELL_WORLD_HOME. */
static light_list lights_of(const acp_pack *pack, uint32_t cell_id) {
    light_list list = {0};
    acp_landblock landblock;
    acp_cell cell, other;
    acp_setup setup;
    REQUIRE(acp_find_cell(pack, cell_id, &cell) == ACP_OK &&
            acp_find_landblock(pack, cell_id, &landblock) == ACP_OK);
    for (uint32_t i = 0; acp_cell_at(pack, &landblock, i, &other) == ACP_OK; i++) {
        if (other.id != cell_id && !acp_cell_sees(&cell, number_of(other.id))) continue;
        for (const acp_placed *placed = other.placed; placed < other.placed + other.placed_count; placed++) {
            if (acp_find_setup(pack, placed->model_id, &setup) != ACP_OK) continue;
            uint8_t bytes[4];
            memcpy(bytes, &setup.lights->color, sizeof bytes);
            acp_vector place = frame_apply(&placed->frame, setup.lights->frame.origin);
            list.items[list.count++] =
                (acp_point_light){plus(place, landblock_offset(cell_id, CELL_WORLD_HOME)),
                                  setup.lights->falloff,
                                  {(float)bytes[2] / 255, (float)bytes[1] / 255, (float)bytes[0] / 255},
                                  setup.lights->intensity};
        }
    }
    return list;
}

static double burnt_red(const light_list *lights, acp_vector position, acp_vector normal) {
    double sum = 0;
    for (const acp_point_light *light = lights->items; light < lights->items + lights->count; light++) {
        acp_vector offset = minus(light->position, position);
        double d = sqrtf(vector_dot(offset, offset)), reach = 1.3 * light->falloff;
        double wrap = (vector_dot(normal, offset) + 0.5 * d) / 1.5;
        if (d < reach && wrap > 0)
            sum += fmin(light->intensity * (1 - d / reach) * wrap / (d > 1 ? d * d * d : d) * light->color.r,
                        light->color.r);
    }
    return fmin(sum, 1);
}

START_TEST(a_room_has_the_plain_sum_of_the_lights_that_it_may_see) {
    cell_scene scene = cell_scene_open(varied_cell_world(_i));
    uint32_t dim = 0, left_out = 0;
    for (int i = 0; i < 30; i++) {
        portal_camera camera = random_cell_camera(&scene);
        sight seen = cell_scene_see(&scene, &camera);
        for (const seen_cell *room = seen.cells; room < seen.cells + seen.cell_count; room++) {
            light_list all = lights_of(scene.baked.pack, room->cell->id), listed = {.count = 3};
            uint32_t key = append_room_lights(room, listed.items, &listed.count);
            left_out += listed.count - 3 < all.count;
            for (uint32_t j = 0; j < room->cell->geometry.vertex_count; j++) {
                acp_vertex vertex = room->cell->geometry.vertices[j];
                acp_vector position = plus(frame_apply(room->cell->frame, vertex.position), room->offset);
                acp_vector normal =
                    frame_apply(&(acp_frame){.rotation = room->cell->frame->rotation}, vertex.normal);
                double lost = burnt_red(&all, position, normal) -
                              lit(&darkness, listed.items, key, position, normal, 0).x;
                REQUIRE(lost > -1e-4 && lost < 1.0 / 255 + 1e-4);
                dim += lost > 1e-3;
            }
        }
    }
    ck_assert(dim > 1000 && left_out > 10);
    cell_scene_close(&scene);
}
END_TEST

/* Takes the nearest light that reaches the sphere out of the list. False if none does. */
static bool take_nearest(light_list *lights, acp_sphere sphere, acp_point_light *taken) {
    acp_point_light *nearest = NULL;
    float least_distance = INFINITY;
    for (acp_point_light *light = lights->items; light < lights->items + lights->count; light++) {
        float distance = sqrtf(squared_distance(light->position, sphere.center));
        if (distance >= least_distance || distance >= light->falloff + sphere.radius) continue;
        nearest = light;
        least_distance = distance;
    }
    if (!nearest) return false;
    *taken = *nearest;
    *nearest = lights->items[--lights->count];
    return true;
}

static uint32_t expect_nearest_lights(const cell_scene *scene, const seen_object *object,
                                      const part_lights *chosen, acp_sphere local,
                                      const acp_lighting *lighting) {
    light_list all = lights_of(scene->baked.pack, object->cell_id), listed = {0};
    light_list carried = {{lighting->viewer}, lighting->viewer.intensity > 0};
    uint32_t key = append_part_lights(chosen, local, object->offset, lighting, listed.items, &listed.count),
             count = 0;
    acp_sphere sphere = {plus(local.center, object->offset), local.radius};
    for (acp_point_light wanted;
         count < 8 && (take_nearest(&carried, sphere, &wanted) || take_nearest(&all, sphere, &wanted));
         count++) {
        EXPECT_NEAR(listed.items[count].position, wanted.position, 0.001f);
        REQUIRE(listed.items[count].intensity == wanted.intensity &&
                listed.items[count].color.b == wanted.color.b);
    }
    REQUIRE(listed.count == count && key == (ACP_LIT_INDOORS | count * ONE_LIGHT));
    return count;
}

START_TEST(a_part_takes_the_viewers_light_and_then_the_nearest) {
    cell_scene scene = cell_scene_open(varied_cell_world(_i));
    uint32_t counts = 0;
    for (int i = 0; i < 30; i++) {
        portal_camera camera = random_cell_camera(&scene);
        sight seen = cell_scene_see(&scene, &camera);
        acp_lighting lighting = lighting_at_eye(seen.eye_cell, &(acp_sky_light){0}, camera.eye);
        for (const seen_object *object = seen.objects; object < seen.objects + seen.object_count; object++)
            for (const cell_part *part = object->parts; part < object->parts + object->part_count; part++) {
                counts |= 1u << expect_nearest_lights(&scene, object, &part->lights, part->sphere, &lighting);
                acp_sphere giant = {part->sphere.center, 20};
                part_lights chosen;
                REQUIRE(interiors_light_part(scene.cells, object->cell_id, giant, &chosen) == ACP_OK);
                counts |= 1u << expect_nearest_lights(&scene, object, &chosen, giant, &lighting);
            }
    }
    ck_assert(counts >> 8 == 1 && counts & 0x1F);
    cell_scene_close(&scene);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, each_kind_of_thing_has_its_own_formula);
    tcase_add_test(tests, extreme_lights_give_no_nan);
    tcase_add_loop_test(tests, a_room_has_the_plain_sum_of_the_lights_that_it_may_see, 0, 8);
    tcase_add_loop_test(tests, a_part_takes_the_viewers_light_and_then_the_nearest, 0, 8);
}
