#include "cli/commands/export/parts.h"

#include "cli/parallel.h"

#include <string.h>

/* ---- Dyes ---- */

/* Each item of gltf.dyes. */
typedef struct dye {
    uint64_t key;
    uint32_t range_count;
    acp_palette_range ranges[ACP_MAX_RANGES];
} dye;

uint32_t keep_dye(void *context, const acp_dyed_texture *dyed) {
    gltf *scene = context;
    uint32_t count = BUFFER_COUNT(scene->dyes, dye);
    for (uint32_t i = 0; i < count; i++)
        if (BUFFER_ITEMS(scene->dyes, dye)[i].key == dyed->key) return i + 1;
    dye *kept = gltf_allocated(scene, buffer_extend(&scene->dyes, sizeof *kept));
    if (!kept) return 0;
    kept->key = dyed->key;
    kept->range_count = dyed->options.override_count;
    memcpy(kept->ranges, dyed->options.overrides, kept->range_count * sizeof *kept->ranges);
    return count + 1;
}

/* ---- Images ---- */

/* Each item of gltf.pending_images. */
typedef struct pending_image {
    image_source source;
    bool is_ground; /* then the source's id is a landblock's */
    acp_result result;
    pieces png;
} pending_image;

static int add_pending(gltf *scene, pending_image image) {
    buffer_append(&scene->pending_images, &image, sizeof image);
    if (scene->pending_images.failed) gltf_check(scene, ACP_OUT_OF_MEMORY);
    return gltf_add(scene, "images",
                    json_pack("{s:o, s:s}", "name", json_id(image.source.id), "mimeType", "image/png"));
}

int add_image(gltf *scene, image_source source) {
    acp_texture texture;
    if (!gltf_check(scene, acp_find_texture(scene->pack, source.id, &texture))) return GLTF_NONE;
    gltf_key key = {"images", texture.image_id, source.changes << 1 | source.is_clipped, source.dye};
    int index;
    if (gltf_recall(scene, key, &index)) return index;
    return gltf_remember(scene, key, add_pending(scene, (pending_image){.source = source}));
}

int add_ground_image(gltf *scene, uint32_t landblock_id) {
    return add_pending(scene, (pending_image){.source.id = landblock_id, .is_ground = true});
}

static bool encode_image(void *user, uint32_t index) {
    const gltf *scene = user;
    pending_image *image = &BUFFER_ITEMS(scene->pending_images, pending_image)[index];
    image_source source = image->source;
    acp_read_options options = {.flags = source.is_clipped ? ACP_READ_CLIP_MAP : 0};
    if (source.dye) {
        const dye *used = &BUFFER_ITEMS(scene->dyes, dye)[source.dye - 1];
        options.overrides = used->ranges;
        options.override_count = used->range_count;
    }
    image->result = image->is_ground ? add_ground_png(&image->png, scene->settings, source.id)
                                     : add_png(&image->png, scene->pack, source.id, options, source.changes);
    return image->result == ACP_OK;
}

void encode_images(gltf *scene) {
    pending_image *images = BUFFER_ITEMS(scene->pending_images, pending_image);
    uint32_t count = BUFFER_COUNT(scene->pending_images, pending_image);
    if (scene->result == ACP_OK)
        work_in_parallel(
            &(parallel_work){encode_image, scene, count, .thread_count = scene->settings->thread_count});
    const json_t *entries = json_object_get(scene->document, "images");
    for (uint32_t i = 0; i < count; i++) {
        gltf_check(scene, images[i].result);
        uint64_t start = scene->binary.size;
        join_pieces(&scene->binary, &images[i].png);
        json_t *view = json_integer(gltf_add_view(scene, start, 0));
        if (json_object_set_new(json_array_get(entries, i), "bufferView", view) != 0)
            gltf_check(scene, ACP_OUT_OF_MEMORY);
    }
    buffer_free(&scene->pending_images);
    buffer_free(&scene->dyes);
}
