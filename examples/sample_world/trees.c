/* An oak, a fir and a bush: setups that share a few scaled parts. */
#include "examples/sample_world/brush.h"
#include "examples/sample_world/world.h"

static void add_trunk(dat_writer *writer) {
    shape form = {0};
    add_turning(
        &form, BARK,
        &(turning){at(0, 0, 0), LIST(ring, {0.12f, 5}, {0.28f, 2.6f}, {0.34f, 0.7f}, {0.55f, -0.2f}), 9, 2});
    for (int i = 0; i < 4; i++) {
        vec3s fork = at(0, 0, 2.3f + 0.35f * (float)i);
        add_beam(&form, BARK, fork, along(fork, bearing(1.7f * (float)i, 0.8f), 2.2f), 0.17f);
    }
    finish_mesh(writer, MESH_TRUNK, &form, at(0, 0, 2));
}

/* A ball of leaves with a radius of about 1. Each spray is lit as the ball is at that place. */
static void add_crown(dat_writer *writer, uint32_t id, int spray_count, float spray_size) {
    shape form = {.lods_id = id == MESH_CROWN ? LODS_CROWN : 0};
    for (int i = 0; i < spray_count; i++) {
        vec3s out = bearing(2.4f * (float)i, asinf(1 - 1.8f * ((float)i + 0.5f) / (float)spray_count));
        vec3s facing = along(out, bearing(6.3f * chance(i, 1), 3 * chance(i, 2)), 0.7f);
        vec3s right = glms_vec3_scale_as(glms_cross(facing, bearing((float)i, 1)), spray_size);
        vec3s up = glms_vec3_scale_as(glms_cross(facing, right), spray_size);
        add_card(&form, LEAVES, glms_vec3_scale(out, 0.5f + 0.45f * chance(i, 3)), right, up,
                 along(out, GLMS_ZUP, 0.4f));
    }
    finish_mesh(writer, id, &form, at(0, 0, 0));
}

static void add_fir_tier(dat_writer *writer) {
    shape form = {0};
    add_turning(&form, NEEDLES,
                &(turning){at(0, 0, 0), LIST(ring, {0, 1}, {0.22f, 0.62f}, {0.56f, 0.27f}, {1, 0}), 10, 3});
    add_turning(&form, NEEDLES, &(turning){at(0, 0, 0), LIST(ring, {0.6f, 0.2f}, {0, 0.3f}), 10, 3});
    finish_mesh(writer, MESH_FIR_TIER, &form, at(0, 0, 0.5f));
}

typedef struct tree_part {
    uint32_t mesh_id;
    acp_vector origin;
    float width, height;
} tree_part;

static void add_tree(dat_writer *writer, uint32_t id, const tree_part *parts, uint32_t count) {
    enum { MOST_PARTS = 8 };
    uint32_t ids[MOST_PARTS];
    acp_vector scales[MOST_PARTS];
    acp_frame frames[MOST_PARTS];
    for (uint32_t i = 0; i < count; i++) {
        ids[i] = parts[i].mesh_id;
        scales[i] = (acp_vector){parts[i].width, parts[i].width, parts[i].height};
        frames[i] = (acp_frame){parts[i].origin, frame_at(at(0, 0, 0), 47 * (float)i).rotation};
    }
    dat_add_setup(writer, id,
                  &(setup_def){.part_ids = {ids, count},
                               .scales = {scales, count},
                               .cylinders = LIST(acp_cylinder, {.radius = 0.4f,
                                                                .height = parts[count - 1].origin.z + 0.5f}),
                               .placements = LIST(placement_def, {.frames = {frames, count}})});
}

void add_trees(dat_writer *writer) {
    static const tree_part oak[] = {{MESH_TRUNK, {0, 0, 0}, 1, 1},
                                    {MESH_CROWN, {0, 0, 6.2f}, 2.4f, 2},
                                    {MESH_CROWN, {1.9f, 0.3f, 4.6f}, 1.9f, 1.5f},
                                    {MESH_CROWN, {-1.2f, 1.6f, 4.8f}, 1.8f, 1.4f},
                                    {MESH_CROWN, {-1, -1.7f, 4.4f}, 1.9f, 1.4f}};
    static const tree_part fir[] = {
        {MESH_TRUNK, {0, 0, 0}, 0.5f, 1.2f},       {MESH_FIR_TIER, {0, 0, 0.7f}, 3, 4},
        {MESH_FIR_TIER, {0, 0, 2.4f}, 2.6f, 3.7f}, {MESH_FIR_TIER, {0, 0, 4}, 2.1f, 3.3f},
        {MESH_FIR_TIER, {0, 0, 5.5f}, 1.6f, 2.9f}, {MESH_FIR_TIER, {0, 0, 7}, 1.1f, 2.6f}};
    static const tree_part bush[] = {{MESH_CROWN, {0, 0, 0.5f}, 0.8f, 0.7f},
                                     {MESH_CROWN, {0.7f, 0.2f, 0.3f}, 0.55f, 0.5f}};
    add_trunk(writer);
    add_fir_tier(writer);
    add_crown(writer, MESH_CROWN, 110, 0.42f);
    add_crown(writer, MESH_FAR_CROWN, 36, 0.7f);
    dat_add_degrade_info(
        writer, LODS_CROWN,
        &(degrade_info_def){LIST(acp_lod, {MESH_CROWN, 1, 0, 5, 10}, {MESH_FAR_CROWN, 1, 10, 200, 1000})});
    add_tree(writer, SETUP_OAK, oak, sizeof oak / sizeof *oak);
    add_tree(writer, SETUP_FIR, fir, sizeof fir / sizeof *fir);
    add_tree(writer, SETUP_BUSH, bush, sizeof bush / sizeof *bush);
}
