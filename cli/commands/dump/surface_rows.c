/* Materials, textures and palettes. */
#include "cli/commands/dump/rows.h"
#include "cli/output/json.h"
#include "cli/output/words.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

acp_result dump_material(dumper *dump, uint32_t id) {
    const acp_material *material;
    acp_result result = acp_find_material(dump->pack, id, &material);
    if (result != ACP_OK) return result;
    uint32_t opacity_bits;
    memcpy(&opacity_bits, &material->opacity, sizeof opacity_bits);

    begin_row(dump, id);
    put_hex("type", material->type);
    put_word("blend", blend_names[material->blend]);
    put_integer("alpha_ref", material->alpha_reference);
    put_bool("fog", material->state & ACP_STATE_FOG);
    put_bool("depth_write", material->state & ACP_STATE_DEPTH_WRITE);
    put_hex("opacity", opacity_bits);
    put_float("translucency", material->translucency);
    put_float("luminosity", material->luminosity);
    put_float("diffuse", material->diffuse);
    put_id("texture", material->texture_id);
    if (material->texture_id)
        put_null("color");
    else
        put_hex("color", material->color);
    end_line();
    return ACP_OK;
}

static acp_result hash_texels(dumper *dump, const acp_texture *texture, uint32_t flags, uint64_t *hash) {
    acp_read_options options = {.flags = flags};
    acp_texture_layout layout;
    acp_result result = acp_get_texture_layout(texture, &options, &layout);
    if (result != ACP_OK) return result;
    void *texels = malloc((size_t)layout.size);
    if (!texels) return ACP_OUT_OF_MEMORY;
    result = acp_read_texture(dump->pack, dump->decoder, texture->id, &options, texels, layout.size);
    if (result == ACP_OK) *hash = XXH3_64bits(texels, (size_t)layout.size);
    free(texels);
    return result;
}

typedef struct image_hashes {
    uint32_t image_id;
    bool is_known;
    uint64_t pixels, clip_pixels;
} image_hashes;

/* Any number of textures may share an image, and with it a palette, so each is decoded once. */
static acp_result hash_image(dumper *dump, const acp_texture *texture, image_hashes *hashes) {
    size_t count = 2 * (size_t)acp_count(dump->pack, ACP_KIND_TEXTURE);
    if (!dump->images) dump->images = calloc(count, sizeof *dump->images);
    if (!dump->images) return ACP_OUT_OF_MEMORY;
    size_t place = (size_t)(XXH3_64bits(&texture->image_id, sizeof texture->image_id) % count);
    while (dump->images[place].is_known && dump->images[place].image_id != texture->image_id)
        place = (place + 1) % count;
    *hashes = dump->images[place];
    if (hashes->is_known) return ACP_OK;

    *hashes = (image_hashes){.image_id = texture->image_id, .is_known = true};
    acp_result result = hash_texels(dump, texture, 0, &hashes->pixels);
    if (result == ACP_OK && texture->palette_id)
        result = hash_texels(dump, texture, ACP_READ_CLIP_MAP, &hashes->clip_pixels);
    if (result == ACP_OK) dump->images[place] = *hashes;
    return result;
}

acp_result dump_texture(dumper *dump, uint32_t id) {
    acp_texture texture;
    image_hashes hashes;
    acp_result result = acp_find_texture(dump->pack, id, &texture);
    if (result == ACP_OK) result = hash_image(dump, &texture, &hashes);
    if (result != ACP_OK) return result;

    begin_row(dump, id);
    put_id("image", texture.image_id);
    put_integer("width", texture.width);
    put_integer("height", texture.height);
    put_integer("levels", texture.level_count);
    put_word("format", format_names[texture.format]);
    put_id("palette", texture.palette_id);
    put_hash("pixels", hashes.pixels);
    if (texture.palette_id)
        put_hash("clip_pixels", hashes.clip_pixels);
    else
        put_null("clip_pixels");
    end_line();
    return ACP_OK;
}

acp_result dump_palette(dumper *dump, uint32_t id) {
    acp_palette palette;
    acp_result result = acp_find_palette(dump->pack, id, &palette);
    if (result != ACP_OK) return result;
    begin_row(dump, id);
    put_integer("count", palette.color_count);
    put_hash("colors", XXH3_64bits(palette.colors, palette.color_count * sizeof *palette.colors));
    end_line();
    return ACP_OK;
}
