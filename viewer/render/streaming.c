#include "viewer/render/streaming.h"

#include "viewer/fail.h"

#include <stdlib.h>
#include <string.h>

/* A batch ends with the texture that takes it past this size. */
enum { BATCH_BYTES = 4 << 20, BLOCK_ALIGNMENT = 16 };

streaming create_streaming(textures *cache, uint32_t patch_count) {
    streaming stream = {.cache = cache, .decoder = acp_create_decoder()};
    if (!stream.decoder) fail("out of memory");
    reserve_buffer(cache->pool->gpu, &stream.patches, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT,
                   patch_count * sizeof(acp_ground_patch));
    return stream;
}

void destroy_streaming(const streaming *stream) {
    destroy_buffer(stream->cache->pool->gpu, &stream->staging);
    destroy_buffer(stream->cache->pool->gpu, &stream->patches);
    acp_destroy_decoder(stream->decoder);
    free(stream->held);
}

static uint32_t *held_by(streaming *stream, uint32_t resource) {
    stream->held = grow(stream->held, &stream->held_capacity, resource + 1, sizeof *stream->held);
    while (stream->held_count <= resource) stream->held[stream->held_count++] = 0;
    return &stream->held[resource];
}

static void release_texture(streaming *stream, uint32_t resource) {
    uint32_t *held = held_by(stream, resource);
    texture_slot *slot = *held ? &stream->cache->slots[*held - 1] : NULL;
    if (slot && --slot->user_count == 0) destroy_image(stream->cache->pool, &slot->image);
    *held = 0;
}

static void take_ground(streaming *stream, const acp_change *change) {
    ((acp_ground_patch *)stream->patches.bytes)[change->patch_index] = *change->patch;
    require(acp_set_uploaded(stream->cache->world, change->resource, &(acp_upload){0}), "the ground");
    stream->has_ground = true;
}

/* Returns the room that it takes in the staging buffer. */
static VkDeviceSize add_arrival(streaming *stream, const acp_change *change, VkDeviceSize offset) {
    uint32_t binding = binding_of(stream->cache, &change->texture, change->read_flags);
    bool is_new = !stream->cache->slots[binding].image.handle;
    for (uint32_t i = 0; i < stream->batch_count; i++) is_new &= stream->batch[i].binding != binding;
    VkDeviceSize size = is_new ? layout_of(&change->texture, change->read_flags).size : 0;
    stream->batch[stream->batch_count++] =
        (arrival){change->texture, change->resource, change->read_flags, binding, offset, size};
    return (size + BLOCK_ALIGNMENT - 1) / BLOCK_ALIGNMENT * BLOCK_ALIGNMENT;
}

bool gather_batch(streaming *stream, uint32_t flags) {
    VkDeviceSize size = 0;
    bool changed = false;
    acp_change change;
    /* Departures come first, so no image that an arrival counts on is freed afterwards. */
    while (stream->batch_count < BATCH_TEXTURES && size < BATCH_BYTES &&
           acp_next_change(stream->cache->world, flags, &change)) {
        changed = true;
        if (change.kind == ACP_CHANGE_GROUND && change.arrived) take_ground(stream, &change);
        if (change.kind != ACP_CHANGE_TEXTURE) continue;
        if (change.arrived)
            size += add_arrival(stream, &change, size);
        else
            release_texture(stream, change.resource);
    }
    reserve_buffer(stream->cache->pool->gpu, &stream->staging, VK_BUFFER_USAGE_TRANSFER_SRC_BIT, size);
    return changed;
}

void decode_batch(streaming *stream) {
    for (const arrival *next = stream->batch; next < stream->batch + stream->batch_count; next++) {
        if (next->size == 0) continue;
        acp_read_options options = {.flags = next->read_flags | ACP_READ_ALL_LEVELS};
        require(acp_read_texture(stream->cache->pack, stream->decoder, next->texture.id, &options,
                                 (uint8_t *)stream->staging.bytes + next->offset, next->size),
                "a texture");
    }
}

/* What left while it was being decoded is still taken in: its departure is yet to be read, and frees it. */
void upload_batch(streaming *stream) {
    for (const arrival *next = stream->batch; next < stream->batch + stream->batch_count; next++) {
        texture_slot *slot = &stream->cache->slots[next->binding];
        uint32_t *held = held_by(stream, next->resource);
        if (next->size > 0)
            slot->image =
                copy_texture(stream->cache, &next->texture, next->read_flags, &stream->staging, next->offset);
        if (*held == 0) slot->user_count++;
        *held = 1 + next->binding;
        found(acp_set_uploaded(stream->cache->world, next->resource, &(acp_upload){.binding = next->binding}),
              "a texture");
    }
    stream->batch_count = 0;
}
