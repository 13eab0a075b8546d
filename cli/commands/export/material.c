#include "cli/commands/export/parts.h"

#include "cli/output/words.h"

#include <math.h>

/* glTF has only one blend, so the others are imitated in the picture. */
static const uint32_t picture_changes[ACP_BLEND_COUNT] = {
    [ACP_BLEND_ALPHA_ADDITIVE] = PICTURE_GLOW,
    [ACP_BLEND_ADDITIVE] = PICTURE_IGNORED_ALPHA | PICTURE_GLOW,
    [ACP_BLEND_INVERSE_ALPHA] = PICTURE_INVERTED_ALPHA,
    [ACP_BLEND_INVERSE_ADDITIVE] = PICTURE_INVERTED_ALPHA | PICTURE_GLOW,
};

static int add_sampler(gltf *scene, bool repeats) {
    gltf_key key = {.array = "samplers", .variant = repeats};
    int index;
    if (gltf_recall(scene, key, &index)) return index;
    int wrap = repeats ? GLTF_REPEAT : GLTF_CLAMP_TO_EDGE;
    json_t *sampler = json_pack("{s:i, s:i, s:i, s:i}", "magFilter", GLTF_LINEAR, "minFilter",
                                GLTF_LINEAR_MIPMAP_LINEAR, "wrapS", wrap, "wrapT", wrap);
    return gltf_remember(scene, key, gltf_add(scene, key.array, sampler));
}

static int add_texture(gltf *scene, int image, bool repeats) {
    gltf_key key = {"textures", (uint32_t)image, .variant = repeats};
    int index;
    if (gltf_recall(scene, key, &index)) return index;
    json_t *texture = json_pack("{s:i, s:i}", "source", image, "sampler", add_sampler(scene, repeats));
    return gltf_remember(scene, key, gltf_add(scene, key.array, texture));
}

/* A NaN gives 0. */
static float within_unit(float value) {
    return value > 0 ? fminf(value, 1) : 0;
}

static json_t *with_texture(json_t *object, const char *key, int texture) {
    return texture == GLTF_NONE ? object : json_with(object, key, json_pack("{s:i}", "index", texture));
}

/* The game's surfaces have no shine, and glTF's default is a metal. */
static json_t *json_matte(const float color[4], int texture) {
    json_t *surface = json_pack("{s:o, s:i}", "baseColorFactor", json_floats(color, 4), "metallicFactor", 0);
    return with_texture(surface, "baseColorTexture", texture);
}

static json_t *with_alpha_mode(json_t *object, const acp_material *material) {
    if (material->blend == ACP_BLEND_OPAQUE) return json_with(object, "alphaMode", json_string("OPAQUE"));
    if (material->blend != ACP_BLEND_CLIP) return json_with(object, "alphaMode", json_string("BLEND"));
    object = json_with(object, "alphaMode", json_string("MASK"));
    return json_with(object, "alphaCutoff", json_float((float)material->alpha_reference / 255));
}

static json_t *with_luminosity(json_t *object, float luminosity, const float color[3], int texture) {
    float strength = linear_from_shown(within_unit(luminosity));
    if (strength == 0) return object;
    const float emission[] = {color[0] * strength, color[1] * strength, color[2] * strength};
    return with_texture(json_with(object, "emissiveFactor", json_floats(emission, 3)), "emissiveTexture",
                        texture);
}

/* A solid colour is turned into a glow as a texel is. */
static void base_color(const acp_material *material, float color[4]) {
    uint32_t shown = material->texture_id ? 0xFFFFFF : material->color;
    bool glows = picture_changes[material->blend] & PICTURE_GLOW;
    color[3] = within_unit(material->opacity);
    for (int i = 0; i < 3; i++)
        color[i] =
            linear_from_shown((float)(shown >> (16 - 8 * i) & 0xFF) / UINT8_MAX * (glows ? color[3] : 1));
    if (!glows) return;
    color[3] = fmaxf(fmaxf(color[0], color[1]), color[2]);
    for (int i = 0; i < 3 && color[3] > 0; i++) color[i] /= color[3];
}

int add_material(gltf *scene, const acp_material *material, bool repeats, uint32_t dye) {
    gltf_key key = {"materials", material->id, material->texture_id,
                    dye << 1 | (repeats && material->texture_id)};
    int index;
    if (gltf_recall(scene, key, &index)) return index;

    float color[4];
    base_color(material, color);
    image_source image = {material->texture_id, picture_changes[material->blend], dye,
                          material->state & ACP_STATE_CLIP_TEXELS};
    int texture = material->texture_id ? add_texture(scene, add_image(scene, image), repeats) : GLTF_NONE;
    json_t *object = json_pack("{s:o, s:o, s:{s:s}}", "name", json_id(material->id), "pbrMetallicRoughness",
                               json_matte(color, texture), "extras", "blend", blend_names[material->blend]);
    object = with_luminosity(with_alpha_mode(object, material), material->luminosity, color, texture);
    return gltf_remember(scene, key, gltf_add(scene, key.array, object));
}

int add_terrain_material(gltf *scene, uint32_t landblock_id) {
    json_t *surface =
        json_matte((float[]){1, 1, 1, 1}, add_texture(scene, add_ground_image(scene, landblock_id), false));
    return gltf_add(scene, "materials",
                    json_pack("{s:s, s:o}", "name", "terrain", "pbrMetallicRoughness", surface));
}
