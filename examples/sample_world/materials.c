#include "examples/sample_world/materials.h"

#include "examples/sample_world/painters.h"

enum {
    CUT_OUT = ACP_SURFACE_CLIP_MAP,
    BLENDED = ACP_SURFACE_ALPHA,
    ADDED = ACP_SURFACE_ADDITIVE,
    ALPHA_ADDED = ACP_SURFACE_ALPHA | ACP_SURFACE_ADDITIVE,
};

static const struct {
    image_recipe image; /* no painter: a plain colour */
    float tile_size;
    surface_def surface;
} recipes[MATERIAL_COUNT] = {
    [PLASTER] = {{paint_plaster, 256, 256, .format = STORED_DXT1}, 3, {.diffuse = 1}},
    [MASONRY] = {{paint_masonry, 256, 256, .format = STORED_DXT1}, 1.8f, {.diffuse = 1}},
    [ROOF] = {{paint_roof, 256, 256, .format = STORED_DXT1}, 2.8f, {.diffuse = 1}},
    [TIMBER] = {{paint_timber, 64, 64, .format = STORED_P8}, 1, {.diffuse = 1}},
    [SHUTTER] = {{paint_shutter, 128, 128, .format = STORED_R5G6B5}, 1.2f, {.diffuse = 1}},
    [GLASS] = {{paint_glass, 128, 128, .format = STORED_A8R8G8B8}, 0.8f, {.type = BLENDED, .diffuse = 1}},
    [PICKETS] = {{paint_pickets, 128, 128, .format = STORED_P8}, 1, {.type = CUT_OUT, .diffuse = 1}},
    [IRON] = {{0}, 1, {.color = 0xFF2C2A2C, .diffuse = 1}},
    [GRAIN] = {{paint_grain, 128, 128, .format = STORED_A8R8G8B8}, 1, {.type = BLENDED}},

    [LIMEWASH] = {{paint_limewash, 64, 64, .format = STORED_R8G8B8}, 3, {.diffuse = 1}},
    [BOARDS] = {{paint_boards, 128, 128, .format = STORED_INDEX16}, 1.6f, {.diffuse = 1}},
    [RUG] = {{paint_rug, 128, 128, .format = STORED_R5G6B5}, 1, {.diffuse = 1}},
    [QUILT] = {{paint_quilt, 64, 64, .format = STORED_P8}, 0.9f, {.diffuse = 1}},
    [LINEN] = {{0}, 1, {.color = 0xFFF2E6CC, .diffuse = 1}},
    [DOORWAY] = {{0}, 1, {.color = 0xFF000000}},

    [GRASS] = {{paint_grass, 512, 512, .format = STORED_DXT1}, 8, {.diffuse = 1}},
    [COBBLES] = {{paint_cobbles, 256, 256, .format = STORED_DXT1}, 2.5f, {.diffuse = 1}},
    [FOREST_FLOOR] = {{paint_forest_floor, 512, 512, .format = STORED_DXT1}, 8, {.diffuse = 1}},
    [HEATH] = {{paint_heath, 512, 512, .format = STORED_DXT1}, 12, {.diffuse = 1}},
    [ROCK] = {{paint_rock, 512, 512, .format = STORED_DXT1}, 6, {.diffuse = 1}},
    [SAND] = {{paint_sand, 512, 512, .format = STORED_DXT1}, 8, {.diffuse = 1}},
    [WATER] = {{paint_water, 512, 512, .format = STORED_DXT1}, 12, {.diffuse = 1}},
    [ROAD] = {{paint_road, 512, 512, .format = STORED_DXT1}, 6, {.diffuse = 1}},
    [CORNER_MASK] = {{paint_corner_mask, 256, 256, .format = STORED_LANDSCAPE_ALPHA}, 1, {0}},
    [SIDE_MASK] = {{paint_side_mask, 256, 256, .format = STORED_LANDSCAPE_ALPHA}, 1, {0}},
    [ROAD_SIDE_MASK] = {{paint_road_side_mask, 256, 256, .format = STORED_LANDSCAPE_ALPHA}, 1, {0}},
    [ROAD_DIAGONAL_MASK] = {{paint_road_diagonal_mask, 256, 256, .format = STORED_LANDSCAPE_ALPHA}, 1, {0}},
    [ROAD_CORNER_MASK] = {{paint_road_corner_mask, 256, 256, .format = STORED_LANDSCAPE_ALPHA}, 1, {0}},
    [SKIN] = {{0}, 1, {.color = 0xFFE0B48C, .diffuse = 1}},
    [FUR] = {{paint_fur, 64, 64, .format = STORED_R8G8B8}, 1, {.diffuse = 1}},
    [WOOL] = {{paint_wool, 64, 64, STORED_P8, .is_dyeable = true}, 1, {.diffuse = 1}},
    [SMOKE] = {{paint_smoke, 64, 64, .format = STORED_A8R8G8B8}, 1, {.type = BLENDED, .diffuse = 1}},
    [BARK] = {{paint_bark, 64, 64, .format = STORED_P8}, 1, {.diffuse = 1}},
    [NEEDLES] = {{paint_needles, 128, 128, .format = STORED_INDEX16}, 1, {.type = CUT_OUT, .diffuse = 1}},
    [LEAVES] = {{paint_leaves, 128, 128, .format = STORED_INDEX16}, 1, {.type = CUT_OUT, .diffuse = 1}},
    [FLOWERS] = {{paint_flowers, 128, 128, .format = STORED_INDEX16},
                 1,
                 {.type = CUT_OUT, .luminosity = 0.08f, .diffuse = 1}},

    [LAMPLIGHT] = {{0}, 1, {.color = 0xFFFFD98A, .translucency = 0.15f, .luminosity = 1}},
    [GLOW] = {{paint_glow, 64, 64, .format = STORED_R8G8B8}, 1, {.type = ADDED, .luminosity = 1}},
    [FLAME] = {{paint_flame, 64, 64, .format = STORED_A4R4G4B4}, 1, {.type = ALPHA_ADDED, .luminosity = 1}},
    [SKY] = {{paint_sky, 4, 256, .format = STORED_A8R8G8B8}, 1, {.type = BLENDED}},
    [CLOUDS] = {{paint_clouds, 512, 256, .format = STORED_A8R8G8B8}, 1, {.type = BLENDED}},
    [MOUNTAINS] = {{paint_mountains, 512, 128, .format = STORED_A8R8G8B8}, 1, {.type = BLENDED}},
    [SUN] = {{paint_sun, 256, 256, .format = STORED_A8R8G8B8}, 1, {.type = ALPHA_ADDED, .luminosity = 1}},
    [HALO] = {{paint_halo, 64, 64, .format = STORED_A8R8G8B8}, 1, {.type = ALPHA_ADDED, .luminosity = 1}},
    [PALE_MOON] = {{paint_pale_moon, 128, 128, .format = STORED_DXT5}, 1, {.type = BLENDED, .luminosity = 1}},
    [RED_MOON] = {{paint_red_moon, 64, 64, .format = STORED_A8R8G8B8}, 1, {.type = BLENDED, .luminosity = 1}},
};

uint32_t surface_id(material which) {
    return 0x08000001u + which;
}

uint32_t texture_id(material which) {
    return 0x05000001u + which;
}

float tile_size(material which) {
    return recipes[which].tile_size;
}

void add_materials(dat_writer *writer) {
    for (material which = 0; which < MATERIAL_COUNT; which++) {
        surface_def surface = recipes[which].surface;
        if (recipes[which].image.paint_at) {
            surface.texture_id = texture_id(which);
            add_painted_texture(writer, surface.texture_id, &recipes[which].image);
        }
        dat_add_surface(writer, surface_id(which), &surface);
    }
}
