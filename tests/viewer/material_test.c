/* Every kind of Surface, as an object, a building and a cell, against acp_shade and acp_blend.
 *
 * A tile has three layers: a backdrop, the Surface above it, and between them, under the tile's east half,
 * a probe that is drawn last. The probe shows unless the Surface wrote depth. */
#include "format/ids.h"
#include "tests/viewer/stage.h"

#include <stdio.h>

enum {
    ONE = ACP_FACTOR_ONE,
    ALPHA = ACP_FACTOR_SOURCE_ALPHA,
    INVERSE = ACP_FACTOR_ONE_MINUS_SOURCE_ALPHA,
    CLIP = ACP_SURFACE_CLIP_MAP,
};

/* The state is spelt out, not asked of the loader, so that a mistake in its tables shows too. */
typedef struct surface_case {
    const char *name;
    uint32_t type;
    uint32_t source, destination; /* 0 for no blending */
    bool tested;
    float translucency;
} surface_case;

static const surface_case cases[] = {
    {"opaque", 0, 0, 0, false, 0},
    {"clip", CLIP, ONE, INVERSE, true, 0},
    {"straight alpha", ACP_SURFACE_ALPHA, ALPHA, INVERSE, false, 0},
    {"tested straight alpha", ACP_SURFACE_ALPHA | CLIP, ALPHA, INVERSE, true, 0},
    {"alpha additive", ACP_SURFACE_ALPHA | ACP_SURFACE_ADDITIVE, ALPHA, ONE, false, 0},
    {"tested alpha additive", ACP_SURFACE_ALPHA | ACP_SURFACE_ADDITIVE | CLIP, ALPHA, ONE, true, 0},
    {"additive", ACP_SURFACE_ADDITIVE, ONE, ONE, false, 0},
    {"tested additive", ACP_SURFACE_ADDITIVE | CLIP, ONE, ONE, true, 0},
    {"inverse alpha", ACP_SURFACE_INVERSE_ALPHA, INVERSE, ALPHA, false, 0},
    {"tested inverse alpha", ACP_SURFACE_INVERSE_ALPHA | CLIP, INVERSE, ALPHA, true, 0},
    {"inverse additive", ACP_SURFACE_INVERSE_ALPHA | ACP_SURFACE_ADDITIVE, INVERSE, ONE, false, 0},
    {"tested inverse additive", ACP_SURFACE_INVERSE_ALPHA | ACP_SURFACE_ADDITIVE | CLIP, INVERSE, ONE, true,
     0},
    {"translucent", 0, ALPHA, INVERSE, false, 0.3f},
    {"translucent additive clip map", ACP_SURFACE_ADDITIVE | CLIP, ALPHA, INVERSE, false, 0.4f},
};

/* Each reference and one step below it; then a solid texel, and a clear one. Only that is sure to equal its
 * reference, 0, since a driver may round the other bytes up. */
static const struct {
    uint32_t alpha;
    bool paletted;
} texels[] = {{200, false}, {199, false}, {100, true}, {99, true}, {255, false}, {0, false}};

enum { TILE_COUNT = COUNT_OF(cases) * COUNT_OF(texels) * ROLE_COUNT, CLEAR_DAY = 0, FOGGY_DAY = 1 };

static const uint32_t base_color = 0x907050, backdrop_color = 0x50204868, probe_color = 0xFF10F020;
static const float luminosity = 0.1f, diffuse = 0.8f;

/* Squared, the buildings' alpha lies between the two references, and unsquared above both. */
static const uint32_t detail_colors[ROLE_COUNT] = {[BUILDING] = 0xD0283098, [CELL] = 0xE8A02060};

typedef struct tile {
    const surface_case *surface;
    uint32_t alpha;
    bool paletted;
    role as;
    float x, y;
} tile;

/* Roles alternate, so that armed and unarmed draws follow one another. */
static tile tile_at(uint32_t index) {
    uint32_t texel = index / ROLE_COUNT % COUNT_OF(texels), row = index / BOARD_TILES;
    return (tile){&cases[index / ROLE_COUNT / COUNT_OF(texels)],
                  texels[texel].alpha,
                  texels[texel].paletted,
                  index % ROLE_COUNT,
                  (float)(index % BOARD_TILES),
                  (float)row};
}

static void add_region(stage *board) {
    /* The red of the light comes to more than 1. */
    keyframe_def clear = {.light = {.light_brightness = 1.2f,
                                    .light_pitch = 60,
                                    .light_color = 0xFFFF8040,
                                    .ambient_brightness = 0.2f,
                                    .ambient_color = 0xFFFFC0E0,
                                    .fog_start = 1000,
                                    .fog_end = 2000,
                                    .fog_color = 0xFF30C0E0}};
    keyframe_def foggy = clear;
    foggy.light.fog_start = 30;
    foggy.light.fog_end = 55;
    acp_detail details[ROLE_COUNT];
    for (role as = BUILDING; as <= CELL; as++)
        details[as] = (acp_detail){
            add_flat_texture(board->world, new_id(board, TYPE_TEXTURE), detail_colors[as]), 0, 2};
    dat_add_region(board->world, &(region_def){.day_groups = LIST(day_group_def, {.keyframes = {&clear, 1}},
                                                                  {.keyframes = {&foggy, 1}}),
                                               .building_detail = details[BUILDING],
                                               .cell_detail = details[CELL]});
}

static void add_tile(stage *board, tile square, uint32_t probe_id) {
    uint32_t color = square.alpha << 24 | base_color;
    uint32_t texture_id = square.paletted
                              ? stage_paletted_texture(board, color, 8)
                              : add_flat_texture(board->world, new_id(board, TYPE_TEXTURE), color);
    uint32_t surface_id =
        stage_surface(board, &(surface_def){square.surface->type, texture_id, 0, square.surface->translucency,
                                            luminosity, diffuse});
    stage_sheet(board, square.as, &(sheet){surface_id, square.x, square.y, .z = 0.2f});
    stage_sheet(
        board, OBJECT,
        &(sheet){probe_id, square.x + 0.5f, square.y, 0.1f, .width = 0.5f, .sort_height = CAMERA_HEIGHT});
}

static stage *create_board(void) {
    stage *board = create_stage();
    add_region(board);
    stage_sheet(board, OBJECT,
                &(sheet){stage_glowing_surface(board, backdrop_color), .width = BOARD_TILES,
                         .height = BOARD_TILES, .sort_height = -100});
    uint32_t probe_texture = add_flat_texture(board->world, new_id(board, TYPE_TEXTURE), probe_color);
    uint32_t probe_id =
        stage_surface(board, &(surface_def){ACP_SURFACE_ALPHA, probe_texture, .luminosity = 1});
    for (uint32_t i = 0; i < TILE_COUNT; i++) add_tile(board, tile_at(i), probe_id);
    return board;
}

/* ---- What should be there ---- */

static float distance_to(const stage *board, float x, float y, float z) {
    acp_vector eye = board->request.camera.eye;
    return hypotf(hypotf(x - eye.x, y - eye.y), z - eye.z);
}

static acp_rgba glowing_layer(uint32_t color, const acp_sky_light *light, float distance) {
    acp_fragment fragment = {.base = color_of(color), .light = {1, 1, 1}, .opacity = 1, .distance = distance};
    acp_rgba shaded;
    acp_shade(&fragment, &(acp_constants){.detail_texture = ACP_NO_INDEX}, &light->fog, &shaded);
    return shaded;
}

static bool shade_tile(tile square, bool armed, const acp_sky_light *light, float distance,
                       acp_rgba *shaded) {
    uint32_t type = square.surface->type, alpha = square.paletted && !(type & CLIP) ? 255 : square.alpha;
    /* Rooms take neither luminosity nor the sun, and a Surface's diffuse plays no part. */
    float own = square.as == CELL ? 0 : luminosity, direct = square.as == CELL ? 0 : light->direction.z;
    acp_fragment fragment = {.base = color_of(alpha << 24 | base_color),
                             .detail = color_of(detail_colors[square.as]),
                             .light = {own + light->ambient.r + direct * light->color.r,
                                       own + light->ambient.g + direct * light->color.g,
                                       own + light->ambient.b + direct * light->color.b},
                             .opacity = 1 - square.surface->translucency,
                             .distance = distance};
    float reference = square.paletted ? 100.0f / 255 : 200.0f / 255;
    acp_constants constants = {.detail_texture = armed ? 0 : ACP_NO_INDEX,
                               .alpha_reference = square.surface->tested ? reference : 0,
                               .no_fog = (type & ACP_SURFACE_ADDITIVE) != 0};
    return acp_shade(&fragment, &constants, &light->fog, shaded);
}

/* With alpha-to-coverage, some of the pixel's samples are the cut-out's and the rest the backdrop's. */
static void expect_partial_cover(const stage *board, float x, float y, acp_rgba under, acp_rgba over) {
    float share = (pixel_at(board, x, y).r - under.r) / (over.r - under.r);
    ck_assert_float_eq_tol(share, over.a, 0.26f);
}

static void check_tile(const stage *board, tile square, const acp_sky_light *light) {
    const surface_case *surface = square.surface;
    bool armed = (board->request.view_flags & ACP_VIEW_DETAIL) && square.as != OBJECT;
    bool object_clip = surface->type == CLIP && square.as != CELL;
    char what[128];
    snprintf(what, sizeof what, "%s, alpha %u, role %d, armed %d, day group %u", surface->name, square.alpha,
             square.as, armed, board->request.when.day_group);

    float x = square.x + 0.25f, y = square.y + 0.5f;
    acp_rgba expected = glowing_layer(backdrop_color, light, distance_to(board, x, y, 0)), shaded;
    bool drawn = shade_tile(square, armed, light, distance_to(board, x, y, 0.2f), &shaded);
    if (drawn && object_clip && board->state->images.sample_count > 1 && shaded.a < 1) {
        if (!armed) expect_partial_cover(board, x, y, expected, shaded);
        return;
    }
    acp_pipeline blending = {
        .blend_enabled = 1, .source_factor = surface->source, .destination_factor = surface->destination};
    if (drawn && (surface->source == 0 || object_clip))
        expected = shaded;
    else if (drawn)
        acp_blend(&blending, &shaded, &expected);
    expect_pixel(board, x, y, expected, what);

    bool wrote_depth = drawn && (surface->tested || surface->source == 0);
    acp_rgba probe = glowing_layer(probe_color, light, distance_to(board, x + 0.5f, y, 0.1f));
    expect_pixel(board, x + 0.5f, y, wrote_depth ? expected : probe, what);
}

/* Once for each set of object pipelines. */
START_TEST(draws_every_material_as_the_formulas_say) {
    stage *board = create_board();
    open_stage(board, _i & 1 ? 4 : 1, _i & 2);
    acp_region region;
    ck_assert_int_eq(acp_get_region(board->baked.pack, &region), ACP_OK);
    for (uint32_t day_group = CLEAR_DAY; day_group <= FOGGY_DAY; day_group++)
        for (int detail = 1; detail >= 0; detail--) {
            board->request.when.day_group = day_group;
            board->request.view_flags = ACP_VIEW_CUTAWAY | (detail ? ACP_VIEW_DETAIL : 0);
            draw_stage(board);
            acp_sky_light light;
            ck_assert_int_eq(acp_get_object_light(&region, &board->request.when, &light), ACP_OK);
            for (uint32_t i = 0; i < TILE_COUNT; i++) check_tile(board, tile_at(i), &light);
        }
    destroy_stage(board);
}
END_TEST

/* A driver may turn a texel's 200 into a float just above the reference. An instance's opacity gets to the
 * shader as it is, so it can meet the reference to the last bit. */
START_TEST(keeps_a_fragment_that_equals_its_reference) {
    stage *board = create_stage();
    uint32_t texture_ids[] = {stage_paletted_texture(board, probe_color, 8),
                              add_flat_texture(board->world, new_id(board, TYPE_TEXTURE), probe_color)};
    const float references[] = {100.0f / 255, 200.0f / 255};
    uint32_t meshes[2];
    for (int i = 0; i < 2; i++) {
        uint32_t surface_id =
            stage_surface(board, &(surface_def){ACP_SURFACE_ALPHA | CLIP, texture_ids[i], .luminosity = 1});
        meshes[i] = stage_mesh(board, &(sheet){.surface_id = surface_id});
    }
    open_stage(board, 1, _i);
    for (int i = 0; i < 4; i++) {
        bool below = i & 1;
        acp_actor actor = {0};
        acp_init_instance(&actor.instance, ACP_INSTANCE_MODEL, meshes[i / 2]);
        actor.instance.opacity = below ? nextafterf(references[i / 2], 0) : references[i / 2];
        draw_actors(board, ACP_KIND_MESH, meshes[i / 2], &actor, 1);
        ck_assert_int_eq(looks_like(pixel_at(board, 0.5f, 0.5f), pixel_at(board, 8, 8)), below);
    }
    destroy_stage(board);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, keeps_a_fragment_that_equals_its_reference, 0, 2);
    tcase_add_loop_test(tests, draws_every_material_as_the_formulas_say, 0, 4);
}
