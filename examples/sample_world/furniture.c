/* What stands indoors. Each piece faces north from its origin on the floor. */
#include "examples/sample_world/world.h"

static void add_legs(shape *form, float x, float y, float height) {
    for (int i = 0; i < 4; i++) {
        vec3s foot = at(i & 1 ? x : -x, i & 2 ? y : -y, 0);
        add_beam(form, TIMBER, foot, along(foot, GLMS_ZUP, height), 0.08f);
    }
}

static void build_table(shape *form) {
    add_legs(form, 0.7f, 0.35f, 0.72f);
    add_box(form, TIMBER, at(-0.86f, -0.51f, 0.7f), at(0.86f, 0.51f, 0.77f));
    add_box(form, BOARDS, at(-0.82f, -0.47f, 0.77f), at(0.82f, 0.47f, 0.78f));
    add_turning(form, LINEN,
                &(turning){at(-0.4f, 0.1f, 0.78f),
                           LIST(ring, {0, 0.26f}, {0.07f, 0.28f}, {0.05f, 0.21f}, {0.11f, 0.1f}, {0.06f, 0}),
                           10, 1});
}

static void build_stool(shape *form) {
    add_legs(form, 0.11f, 0.11f, 0.42f);
    add_turning(form, QUILT,
                &(turning){at(0, 0, 0.4f), LIST(ring, {0, 0.1f}, {0.21f, 0.08f}, {0.23f, 0}, {0, 0}), 12, 1});
}

static void build_bed(shape *form) {
    add_legs(form, 1, 0.5f, 0.8f);
    add_box(form, TIMBER, at(-1.02f, -0.5f, 0.2f), at(-0.97f, 0.5f, 0.74f));
    add_box(form, LINEN, at(-0.97f, -0.48f, 0.22f), at(1, 0.48f, 0.48f));
    add_box(form, LINEN, at(-0.92f, -0.33f, 0.48f), at(-0.55f, 0.33f, 0.6f));
    add_box(form, QUILT, at(-0.45f, -0.52f, 0.18f), at(0.96f, 0.52f, 0.53f));
}

static void build_hearth(shape *form) {
    add_box(form, MASONRY, at(-0.9f, -0.4f, 0), at(-0.55f, 0.35f, 1));
    add_box(form, MASONRY, at(0.55f, -0.4f, 0), at(0.9f, 0.35f, 1));
    add_box(form, MASONRY, at(-0.8f, -0.4f, 1.12f), at(0.8f, 0.2f, 2.85f));
    add_box(form, TIMBER, at(-1, -0.4f, 1), at(1, 0.45f, 1.12f));
    add_box(form, IRON, at(-0.55f, -0.4f, 0), at(0.55f, -0.3f, 1));
    add_box(form, IRON, at(-0.55f, -0.3f, 0), at(0.55f, 0.35f, 0.03f));
}

static void build_rug(shape *form) {
    add_card(form, RUG, at(0, 0, 0.015f), at(1.3f, 0, 0), at(0, 0.95f, 0), GLMS_ZUP);
}

static void build_barrel(shape *form) {
    add_turning(form, BARK,
                &(turning){at(0, 0, 0),
                           LIST(ring, {0, 0.9f}, {0.3f, 0.9f}, {0.37f, 0.68f}, {0.39f, 0.45f}, {0.37f, 0.22f},
                                {0.3f, 0}),
                           14, 2});
    for (int i = 0; i < 2; i++)
        add_turning(
            form, IRON,
            &(turning){at(0, 0, 0.2f + 0.45f * (float)i), LIST(ring, {0.38f, 0.05f}, {0.38f, 0}), 14, 1});
}

/* They climb eastwards, and their rail reaches into the room above. */
static void build_stairs(shape *form) {
    enum { STEPS = 12 };
    const float run = 3.6f / STEPS, rise = CELLAR_DEPTH / STEPS;
    for (int i = 0; i < STEPS; i++) {
        float x = run * (float)i, z = rise * (float)(i + 1) - 0.01f;
        add_box(form, BOARDS, at(x, -0.48f, z - 0.06f), at(x + run, 0.44f, z));
        if (i % 4 == 3)
            add_beam(form, TIMBER, at(x + run / 2, 0.44f, 0), at(x + run / 2, 0.44f, z + 0.8f), 0.07f);
    }
    add_beam(form, TIMBER, at(0, 0.44f, 0), at(STEPS * run, 0.44f, CELLAR_DEPTH - 0.15f), 0.1f);
    add_beam(form, TIMBER, at(0, 0.44f, 0.9f), at(STEPS * run, 0.44f, CELLAR_DEPTH + 0.9f), 0.07f);
}

static void build_pillar(shape *form) {
    add_turning(form, MASONRY,
                &(turning){at(0, 0, 0),
                           LIST(ring, {0.7f, 5}, {0.42f, 4.3f}, {0.4f, 3.4f}, {0.41f, 2.5f}, {0.42f, 1.6f},
                                {0.44f, 0.7f}, {0.62f, 0}),
                           12, 3});
}

static void build_tomb(shape *form) {
    add_box(form, MASONRY, at(-1.1f, -0.5f, 0), at(1.1f, 0.5f, 0.85f));
    add_box(form, ROCK, at(-1.2f, -0.6f, 0.85f), at(1.2f, 0.6f, 1.03f));
}

void add_furniture(dat_writer *writer) {
    static const struct {
        uint32_t id;
        void (*build)(shape *form);
    } pieces[] = {{MESH_TABLE, build_table},   {MESH_STOOL, build_stool},   {MESH_BED, build_bed},
                  {MESH_HEARTH, build_hearth}, {MESH_RUG, build_rug},       {MESH_BARREL, build_barrel},
                  {MESH_STAIRS, build_stairs}, {MESH_PILLAR, build_pillar}, {MESH_TOMB, build_tomb}};
    for (size_t i = 0; i < sizeof pieces / sizeof *pieces; i++) {
        shape form = {0};
        pieces[i].build(&form);
        finish_solid_mesh(writer, pieces[i].id, &form, at(0, 0, 0.5f));
    }
}
