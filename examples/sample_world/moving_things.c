/* What is animated: the hob, a small creature with a coat that can be dyed; a door; and a windmill. */
#include "examples/sample_world/storage.h"
#include "examples/sample_world/world.h"

enum { ANIMATION_IDLE = 0x03000001, ANIMATION_WALK, ANIMATION_WAVE, ANIMATION_DOOR, ANIMATION_MILL };
enum { MOTIONS_HOB = 0x09000001, MOTIONS_DOOR };
enum { PALETTES_COAT = 0x0F000001, CLOTHING_COAT = 0x10000001 };
enum { FRAME_RATE = 30, RESTING = 0x65, MOST_PARTS = 6 };

/* The game's own commands. */
#define AT_EASE 0x8000003Du
enum {
    READY = 0x41000003,
    WALK = 0x45000005,
    TURN = 0x6500000D,
    WAVE = 0x13000087,
    OPEN = 0x4000000B,
    SHUT = 0x4000000C
};

/* Writes each part's frame at a point of the animation, from 0 to 1. */
typedef void poser(float progress, acp_frame *parts);

static acp_frame swung(vec3s origin, vec3s axis, float angle) {
    vec3s turn = glms_vec3_scale(axis, sinf(angle / 2));
    return (acp_frame){to_vector(origin), {cosf(angle / 2), turn.x, turn.y, turn.z}};
}

static void add_animation(dat_writer *writer, uint32_t id, poser *pose, uint32_t part_count,
                          uint32_t frame_count) {
    buffer frames = {0};
    for (uint32_t i = 0; i < frame_count; i++) {
        acp_frame parts[MOST_PARTS];
        pose((float)i / (float)frame_count, parts);
        store(&frames, parts, part_count * sizeof *parts);
    }
    dat_add_animation(
        writer, id,
        &(animation_def){part_count, frame_count, .part_frames = BUFFER_ITEMS(frames, acp_frame)});
    buffer_free(&frames);
}

/* Its rest pose is the start of an animation. */
static void add_posed_setup(dat_writer *writer, uint32_t id, poser *pose, setup_def def) {
    acp_frame parts[MOST_PARTS];
    pose(0, parts);
    placement_def rest = {RESTING, .frames = {parts, def.part_ids.count}};
    def.placements.items = &rest;
    def.placements.count = 1;
    dat_add_setup(writer, id, &def);
}

#define WHOLE(animation_id, rate) LIST(clip_def, {animation_id, 0, -1, rate})

/* ---- The hob. It faces north, and each limb hangs from its origin. ---- */

enum { BODY, HEAD, LEFT_ARM, RIGHT_ARM, LEFT_LEG, RIGHT_LEG, HOB_PARTS };

static void pose_hob(acp_frame *parts, float bounce, float glance, float stride) {
    parts[BODY] = swung(at(0, 0, 0.6f + bounce), GLMS_ZUP, 0.1f * stride);
    parts[HEAD] = swung(at(0, 0.03f, 1.03f + bounce), GLMS_ZUP, glance);
    for (int hand = 0; hand < 2; hand++) {
        float side = hand ? 1 : -1;
        parts[LEFT_ARM + hand] = swung(at(0.27f * side, 0, 0.8f + bounce), GLMS_XUP, -side * stride);
        parts[LEFT_LEG + hand] = swung(at(0.11f * side, 0, 0.4f), GLMS_XUP, side * stride);
    }
}

static void pose_idle(float progress, acp_frame *parts) {
    float angle = 2 * GLM_PIf * progress;
    pose_hob(parts, 0.012f * sinf(2 * angle), 0.5f * sinf(angle), 0);
}

static void pose_walk(float progress, acp_frame *parts) {
    float angle = 2 * GLM_PIf * progress;
    pose_hob(parts, 0.02f * cosf(2 * angle), 0, 0.6f * sinf(angle));
}

static void pose_wave(float progress, acp_frame *parts) {
    float raised = fminf(1, 2.5f * sinf(GLM_PIf * progress));
    pose_hob(parts, 0, 0, 0);
    parts[RIGHT_ARM] = swung(at(0.27f, 0, 0.8f), GLMS_YUP, -raised * (2.3f + 0.3f * sinf(25 * progress)));
}

static void add_arm(dat_writer *writer, uint32_t id, material sleeve, float radius) {
    shape form = {0};
    add_ball(&form, sleeve, at(0, 0, -0.14f), radius, 0.2f);
    add_ball(&form, SKIN, at(0, 0, -0.36f), 0.055f, 0.06f);
    finish_mesh(writer, id, &form, at(0, 0, -0.2f));
}

static void add_hob_meshes(dat_writer *writer) {
    shape form = {0};
    add_ball(&form, FUR, at(0, 0, 0), 0.25f, 0.32f);
    finish_mesh(writer, MESH_HOB_BODY, &form, at(0, 0, 0));
    add_ball(&form, SKIN, at(0, 0, 0), 0.19f, 0.17f);
    add_ball(&form, SKIN, at(0, 0.19f, -0.02f), 0.055f, 0.05f);
    add_turning(&form, ROOF,
                &(turning){at(0, -0.01f, 0.09f),
                           LIST(ring, {0, 0.36f}, {0.1f, 0.15f}, {0.18f, 0.02f}, {0.27f, 0}, {0, 0}), 10,
                           0.5f});
    for (int hand = -1; hand <= 1; hand += 2) {
        add_ball(&form, IRON, at(0.075f * (float)hand, 0.16f, 0.04f), 0.022f, 0.028f);
        add_ball(&form, SKIN, at(0.22f * (float)hand, -0.02f, 0), 0.06f, 0.08f);
    }
    finish_mesh(writer, MESH_HOB_HEAD, &form, at(0, 0, 0));
    add_ball(&form, FUR, at(0, 0, -0.16f), 0.075f, 0.22f);
    add_ball(&form, TIMBER, at(0, 0.04f, -0.35f), 0.11f, 0.055f);
    finish_mesh(writer, MESH_HOB_LEG, &form, at(0, 0, -0.2f));
    add_arm(writer, MESH_HOB_ARM, FUR, 0.06f);
}

static void add_coat(dat_writer *writer) {
    shape form = {0};
    add_turning(
        &form, WOOL,
        &(turning){at(0, 0, 0),
                   LIST(ring, {0.1f, 0.32f}, {0.22f, 0.22f}, {0.27f, 0}, {0.33f, -0.33f}, {0, -0.25f}), 12,
                   1});
    for (int i = 0; i < 3; i++)
        add_ball(&form, LAMPLIGHT, at(0, 0.245f + 0.025f * (float)i, 0.12f - 0.13f * (float)i), 0.022f,
                 0.022f);
    finish_mesh(writer, MESH_COAT_BODY, &form, at(0, 0, 0));
    add_arm(writer, MESH_COAT_SLEEVE, WOOL, 0.08f);

    uint32_t palettes[DYE_COUNT];
    for (uint32_t i = 0; i < DYE_COUNT; i++) palettes[i] = dyed_palette_id(texture_id(WOOL), i);
    dat_add_palette_set(writer, PALETTES_COAT, &(palette_set_def){ALL_OF(palettes)});
    const worn_part_def parts[] = {
        {BODY, MESH_COAT_BODY, {0}}, {LEFT_ARM, MESH_COAT_SLEEVE, {0}}, {RIGHT_ARM, MESH_COAT_SLEEVE, {0}}};
    const dye_def dye = {LIST(color_range_def, {0, 256}), PALETTES_COAT};
    dat_add_clothing(
        writer, CLOTHING_COAT,
        &(clothing_def){LIST(body_def, {SETUP_HOB, ALL_OF(parts)}), LIST(template_def, {1, 0, {&dye, 1}})});
}

static void add_hob(dat_writer *writer) {
    add_hob_meshes(writer);
    add_coat(writer);
    add_animation(writer, ANIMATION_IDLE, pose_idle, HOB_PARTS, 4 * FRAME_RATE);
    add_animation(writer, ANIMATION_WALK, pose_walk, HOB_PARTS, 24);
    add_animation(writer, ANIMATION_WAVE, pose_wave, HOB_PARTS, 45);
    const motion_def cycles[] = {
        {MOTION_KEY_DEF(AT_EASE, READY), .clips = WHOLE(ANIMATION_IDLE, FRAME_RATE)},
        {MOTION_KEY_DEF(AT_EASE, WALK), WHOLE(ANIMATION_WALK, FRAME_RATE), .velocity = {0, 1.1f, 0}}};
    const motion_def wave = {WAVE, .clips = WHOLE(ANIMATION_WAVE, FRAME_RATE)};
    dat_add_motion_table(
        writer, MOTIONS_HOB,
        &(motion_table_def){AT_EASE, LIST(style_def, {AT_EASE, READY}), ALL_OF(cycles),
                            LIST(motion_def, {MOTION_KEY_DEF(AT_EASE, TURN), .omega = {0, 0, -1.5f}}),
                            LIST(links_def, {MOTION_KEY_DEF(AT_EASE, READY), {&wave, 1}})});
    add_posed_setup(writer, SETUP_HOB, pose_idle,
                    (setup_def){.part_ids = LIST(uint32_t, MESH_HOB_BODY, MESH_HOB_HEAD, MESH_HOB_ARM,
                                                 MESH_HOB_ARM, MESH_HOB_LEG, MESH_HOB_LEG),
                                .cylinders = LIST(acp_cylinder, {.radius = 0.3f, .height = 1.3f}),
                                .traits = {.height = 1.3f,
                                           .radius = 0.4f,
                                           .sorting_sphere = {{0, 0, 0.7f}, 0.9f},
                                           .animation_id = ANIMATION_IDLE,
                                           .motion_table_id = MOTIONS_HOB}});
}

/* ---- The door. It stands open, and its animation shuts it. ---- */

enum { DOOR_FRAMES = 20 };

static void pose_door(float progress, acp_frame *parts) {
    parts[0] = swung(at(0, 0, 0), GLMS_ZUP, -2.5f * (1 - progress * DOOR_FRAMES / (DOOR_FRAMES - 1)));
}

static void add_door(dat_writer *writer) {
    shape form = {0};
    add_box(&form, SHUTTER, at(0, 0, 0), at(1.3f, 0.05f, 2.18f));
    add_ball(&form, IRON, at(1.15f, 0.025f, 1.05f), 0.07f, 0.04f);
    finish_solid_mesh(writer, MESH_DOOR, &form, at(0.65f, 0, 1.1f));
    add_animation(writer, ANIMATION_DOOR, pose_door, 1, DOOR_FRAMES);
    const motion_def cycles[] = {
        {MOTION_KEY_DEF(AT_EASE, OPEN), .clips = LIST(clip_def, {ANIMATION_DOOR, 0, 0, 0})},
        {MOTION_KEY_DEF(AT_EASE, SHUT), .clips = LIST(clip_def, {ANIMATION_DOOR, DOOR_FRAMES - 1, -1, 0})}};
    const motion_def shutting = {SHUT, .clips = WHOLE(ANIMATION_DOOR, FRAME_RATE)},
                     opening = {OPEN, .clips = WHOLE(ANIMATION_DOOR, -FRAME_RATE)};
    dat_add_motion_table(
        writer, MOTIONS_DOOR,
        &(motion_table_def){AT_EASE, LIST(style_def, {AT_EASE, OPEN}), ALL_OF(cycles),
                            .links = LIST(links_def, {MOTION_KEY_DEF(AT_EASE, OPEN), {&shutting, 1}},
                                          {MOTION_KEY_DEF(AT_EASE, SHUT), {&opening, 1}})});
    add_posed_setup(writer, SETUP_DOOR, pose_door,
                    (setup_def){.part_ids = LIST(uint32_t, MESH_DOOR),
                                .traits = {.height = 2.2f,
                                           .radius = 1.3f,
                                           .sorting_sphere = {{0, 0, 1.1f}, 1.8f},
                                           .motion_table_id = MOTIONS_DOOR}});
}

/* ---- The mill ---- */

static void pose_mill(float progress, acp_frame *parts) {
    parts[0] = frame_at(at(0, 0, 0), 0);
    parts[1] = swung(at(0, 3.3f, 10.6f), GLMS_YUP, 2 * GLM_PIf * progress);
}

static void add_mill(dat_writer *writer) {
    shape form = {0};
    add_turning(&form, PLASTER, &(turning){at(0, 0, 0), LIST(ring, {2.1f, 10}, {3, 2}), 12, 5});
    add_turning(&form, MASONRY, &(turning){at(0, 0, 0), LIST(ring, {3, 2}, {3.3f, -0.5f}), 12, 10});
    add_turning(&form, ROOF,
                &(turning){at(0, 0, 0), LIST(ring, {0, 13}, {1.6f, 11.8f}, {2.5f, 9.8f}, {0, 9.8f}), 12, 4});
    add_beam(&form, TIMBER, at(0, 0, 10.6f), at(0, 3.5f, 10.6f), 0.35f);
    add_box(&form, SHUTTER, at(-0.6f, 2.6f, 0), at(0.6f, 3.3f, 2.2f));
    finish_solid_mesh(writer, MESH_MILL_TOWER, &form, at(0, 0, 6));
    for (int i = 0; i < 4; i++) {
        float angle = GLM_PI_2f * (float)i + 0.5f;
        vec3s out = at(cosf(angle), 0, sinf(angle)), trailing = at(-out.z, 0, out.x);
        add_beam(&form, TIMBER, at(0, 0, 0), glms_vec3_scale(out, 7.5f), 0.18f);
        add_card(&form, LINEN, along(glms_vec3_scale(out, 4.5f), trailing, 0.8f), glms_vec3_scale(out, 2.9f),
                 glms_vec3_scale(trailing, 0.75f), GLMS_YUP);
    }
    finish_mesh(writer, MESH_MILL_SAILS, &form, at(0, 0, 0));
    add_animation(writer, ANIMATION_MILL, pose_mill, 2, 10 * FRAME_RATE);
    add_posed_setup(writer, SETUP_MILL, pose_mill,
                    (setup_def){.part_ids = LIST(uint32_t, MESH_MILL_TOWER, MESH_MILL_SAILS),
                                .traits = {.height = 18,
                                           .radius = 8,
                                           .sorting_sphere = {{0, 0, 9}, 12},
                                           .animation_id = ANIMATION_MILL}});
}

void add_moving_things(dat_writer *writer) {
    add_hob(writer);
    add_door(writer);
    add_mill(writer);
}
