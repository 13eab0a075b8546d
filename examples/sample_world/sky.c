/* The sky: a sun, two moons, stars and clouds, on a misty day and on a clear one with far mountains. */
#include "examples/sample_world/brush.h"
#include "examples/sample_world/world.h"

static const float sky_radius = 1000;

/* The sky's objects, in drawing order. */
enum {
    OBJECT_SKY,
    OBJECT_STARS,
    OBJECT_SUN,
    OBJECT_RED_MOON,
    OBJECT_PALE_MOON,
    OBJECT_CLOUDS,
    OBJECT_MOUNTAINS
};

static vertex_def sky_corner(float turn, float degrees_up, float u, float v) {
    return corner(glms_vec3_scale(bearing(2 * GLM_PIf * turn, glm_rad(degrees_up)), sky_radius), GLMS_ZUP, u,
                  v);
}

/* From so many degrees up to the horizon, with the texture so many times round. */
static void add_band(dat_writer *writer, uint32_t id, material which, float top, float repeats) {
    enum { COLUMNS = 36, ROWS = 12 };
    shape form = {0};
    for (int i = 0; i < COLUMNS * ROWS; i++) {
        vertex_def corners[4];
        for (int k = 0; k < 4; k++) {
            int column = i % COLUMNS + k / 2, row = i / COLUMNS + (k == 1 || k == 2);
            float turn = (float)column / COLUMNS, v = (float)row / ROWS;
            corners[k] = sky_corner(turn, top * (1 - v), turn * repeats, v);
        }
        add_polygon(&form, which, corners, 4);
    }
    finish_mesh(writer, id, &form, at(0, 0, 0));
}

static vertex_def mountain_corner(float turn, bool on_ridge) {
    float highest = 16, peaks = 1 - 2.4f * fabsf(noise(turn, 0, 19, 1) - 0.5f);
    float height = on_ridge ? highest * (0.2f + 0.45f * peaks + 0.35f * noise(turn, 0, 60, 1)) : 0.2f;
    return sky_corner(turn, height, 4 * turn, 1 - height / highest);
}

static void add_mountains(dat_writer *writer) {
    enum { COLUMNS = 720 };
    shape form = {0};
    for (int i = 0; i < COLUMNS; i++) {
        float from = (float)i / COLUMNS, to = (float)(i + 1) / COLUMNS;
        add_polygon(&form, MOUNTAINS,
                    (vertex_def[]){mountain_corner(from, true), mountain_corner(from, false),
                                   mountain_corner(to, false), mountain_corner(to, true)},
                    4);
    }
    finish_mesh(writer, MESH_MOUNTAINS, &form, at(0, 0, 0));
}

/* A square that faces the middle of the sky. It has one side, because the sky is drawn without culling. */
static void add_disc(shape *form, material which, vec3s direction, float radius) {
    vec3s center = glms_vec3_scale(direction, sky_radius);
    vec3s right = glms_vec3_scale_as(glms_cross(direction, GLMS_ZUP), radius),
          up = glms_cross(right, direction);
    add_card(form, which, center, right, up, GLMS_ZUP);
    form->polygons.size -= sizeof(polygon_def);
}

static void add_stars(dat_writer *writer) {
    shape form = {0};
    for (int i = 0; i < 2400; i++) {
        vec3s direction = bearing(2 * GLM_PIf * chance(i, 31), asinf(0.27f + 0.72f * chance(i, 32)));
        add_disc(&form, i % 5 ? HALO : SUN, direction, 2.4f + 4.5f * powf(chance(i, 33), 5));
    }
    finish_mesh(writer, MESH_STARS, &form, at(0, 0, 0));
}

/* A body starts on the eastern horizon, so many degrees to the north, and the Region swings it over. */
static void add_body(dat_writer *writer, uint32_t id, material which, float degrees_north, float radius) {
    shape form = {0};
    vec3s direction = bearing(glm_rad(degrees_north), 0);
    if (which != SUN) add_disc(&form, HALO, direction, 4 * radius);
    add_disc(&form, which, direction, radius);
    finish_mesh(writer, id, &form, glms_vec3_scale(direction, sky_radius));
}

static const acp_sky_object objects[] = {
    [OBJECT_SKY] = {.model_id = MESH_SKY},
    [OBJECT_STARS] = {0.81f, 0.21f, .model_id = MESH_STARS},
    [OBJECT_SUN] = {0.22f, 0.8f, -8, 188, .model_id = MESH_SUN},
    [OBJECT_RED_MOON] = {0.802f, 0.23f, -6, 186, .model_id = MESH_RED_MOON},
    [OBJECT_PALE_MOON] = {0.82f, 0.2f, -6, 186, .model_id = MESH_PALE_MOON},
    [OBJECT_CLOUDS] = {.u_velocity = 0.00049f, .model_id = MESH_CLOUDS},
    [OBJECT_MOUNTAINS] = {.model_id = MESH_MOUNTAINS},
};

/* The sky, the clouds and the mountains have no light of their own but what a keyframe lends them. */
static const acp_sky_replacement by_day[] = {{OBJECT_SKY, .luminosity = 100},
                                             {OBJECT_CLOUDS, .luminosity = 100},
                                             {OBJECT_MOUNTAINS, .luminosity = 100}};
static const acp_sky_replacement by_twilight[] = {{OBJECT_SKY, .luminosity = 25},
                                                  {OBJECT_CLOUDS, .luminosity = 30}};
static const acp_sky_replacement by_night[] = {{OBJECT_CLOUDS, .transparent = 60},
                                               {OBJECT_MOUNTAINS, .luminosity = 8}};

/* Time; the light's brightness, heading, pitch and colour; the ambient's; the fog's range and colour. */
#define KEYFRAME(changes, ...)                                                                               \
    { {__VA_ARGS__, .fog_mode = 1}, ALL_OF(changes) }
static const keyframe_def clear_keyframes[KEYFRAME_COUNT] = {
    KEYFRAME(by_night, 0.16f, 0.7f, 300, 35, 0xFF7CA0FF, 0.2f, 0xFF8CA4FF, 30, 450, 0xFF22345C),
    KEYFRAME(by_twilight, 0.23f, 0.7f, 60, 12, 0xFFFFA060, 0.35f, 0xFFE0B0C0, 30, 500, 0xFFF0B088),
    KEYFRAME(by_day, 0.29f, 0.95f, 35, 36, 0xFFFFE2B0, 0.56f, 0xFFF4EEF4, 60, 620, 0xFFD5E3EE),
    KEYFRAME(by_day, 0.5f, 0.7f, 0, 60, 0xFFFFF4E0, 0.42f, 0xFFE4ECFF, 80, 700, 0xFFC8DDF0),
    KEYFRAME(by_day, 0.7f, 0.9f, 305, 32, 0xFFFFDCA0, 0.4f, 0xFFE4E4FF, 60, 620, 0xFFE2DFDA),
    KEYFRAME(by_twilight, 0.76f, 0.8f, 285, 12, 0xFFFF9050, 0.33f, 0xFFD8A8C8, 30, 500, 0xFFF0A070),
    KEYFRAME(by_night, 0.83f, 0.75f, 40, 36, 0xFF7CA0FF, 0.2f, 0xFF8CA4FF, 30, 450, 0xFF263C68),
};

void add_sky(dat_writer *writer, weather *skies) {
    add_band(writer, MESH_SKY, SKY, 90, 1);
    add_band(writer, MESH_CLOUDS, CLOUDS, 50, 4);
    add_mountains(writer);
    add_stars(writer);
    add_body(writer, MESH_SUN, SUN, 6, 280);
    add_body(writer, MESH_PALE_MOON, PALE_MOON, 5, 50);
    add_body(writer, MESH_RED_MOON, RED_MOON, -9, 25);

    keyframe_def *misty = skies->misty_keyframes;
    for (int i = 0; i < KEYFRAME_COUNT; i++) {
        misty[i] = clear_keyframes[i];
        misty[i].light.light_brightness /= 2;
        misty[i].light.fog_start = 2;
        misty[i].light.fog_end = 70;
    }
    skies->day_groups[0] = (day_group_def){"Clear", 50, ALL_OF(objects), ALL_OF(clear_keyframes)};
    skies->day_groups[1] = (day_group_def){"Misty", 50, {objects, OBJECT_MOUNTAINS}, {misty, KEYFRAME_COUNT}};
}
