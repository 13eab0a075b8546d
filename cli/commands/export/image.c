#include "cli/commands/export/parts.h"

#include "cli/commands/export/picture.h"

#include <stdatomic.h>
#include <uv.h>

enum { MAX_HELPERS = 15 };

/* Each piece of gltf.pending_images is one of these. */
typedef struct pending_image {
    acp_texture texture;
    uint32_t changes;
    atomic_bool is_taken;
    acp_result result;
    pieces png;
} pending_image;

int add_image(gltf *scene, uint32_t texture_id, uint32_t changes) {
    acp_texture texture;
    if (!gltf_check(scene, acp_find_texture(scene->pack, texture_id, &texture))) return GLTF_NONE;
    gltf_key key = {"images", texture.image_id, changes};
    int index;
    if (gltf_recall(scene, key, &index)) return index;

    pending_image *image = gltf_allocated(scene, add_piece(&scene->pending_images, sizeof *image));
    if (!image) return GLTF_NONE;
    image->texture = texture;
    image->changes = changes;
    json_t *entry = json_pack("{s:o, s:s}", "name", json_id(texture_id), "mimeType", "image/png");
    return gltf_remember(scene, key, gltf_add(scene, key.array, entry));
}

static void encode_those_not_taken(void *user) {
    const gltf *scene = user;
    for (piece *each = scene->pending_images.first; each; each = each->next) {
        pending_image *image = (pending_image *)each->bytes;
        if (!atomic_exchange(&image->is_taken, true))
            image->result = add_png(&image->png, scene->pack, &image->texture, image->changes);
    }
}

/* A helper that does not start only leaves more to the others. */
static void encode_on_every_core(gltf *scene) {
    uv_thread_t helpers[MAX_HELPERS];
    unsigned count = 0, wanted = uv_available_parallelism() - 1;
    while (count < wanted && count < MAX_HELPERS &&
           uv_thread_create(&helpers[count], encode_those_not_taken, scene) == 0)
        count++;
    encode_those_not_taken(scene);
    while (count) uv_thread_join(&helpers[--count]);
}

void encode_images(gltf *scene) {
    if (scene->result == ACP_OK && scene->pending_images.first) encode_on_every_core(scene);
    const json_t *entries = json_object_get(scene->document, "images");
    size_t index = 0;
    for (piece *each = scene->pending_images.first; each; each = each->next) {
        pending_image *image = (pending_image *)each->bytes;
        gltf_check(scene, image->result);
        uint64_t start = scene->binary.size;
        join_pieces(&scene->binary, &image->png);
        json_t *view = json_integer(gltf_add_view(scene, start, 0));
        if (json_object_set_new(json_array_get(entries, index++), "bufferView", view) != 0)
            gltf_check(scene, ACP_OUT_OF_MEMORY);
    }
    free_pieces(&scene->pending_images);
}
