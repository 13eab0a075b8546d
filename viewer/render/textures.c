#include "viewer/render/textures.h"

#include "viewer/fail.h"

#include <stdlib.h>
#include <string.h>

/* ---- From texels to images ---- */

acp_texture_layout layout_of(const acp_texture *texture, uint32_t read_flags) {
    acp_texture_layout layout;
    require(acp_get_texture_layout(texture, &(acp_read_options){.flags = read_flags | ACP_READ_ALL_LEVELS},
                                   &layout),
            "a texture");
    return layout;
}

static gpu_image create_texture(const textures *cache, const acp_texture *texture, uint32_t layer_count) {
    static const VkFormat formats[] = {[ACP_FORMAT_RGBA8] = COLOR_FORMAT,
                                       [ACP_FORMAT_BC1] = VK_FORMAT_BC1_RGBA_UNORM_BLOCK,
                                       [ACP_FORMAT_BC2] = VK_FORMAT_BC2_UNORM_BLOCK,
                                       [ACP_FORMAT_BC3] = VK_FORMAT_BC3_UNORM_BLOCK};
    image_shape shape = {
        formats[texture->format], texture->width, texture->height, texture->level_count, 1, layer_count};
    gpu_image image =
        create_image(cache->pool, VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT, shape);
    change_layout(cache->pool->gpu, &image, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
    return image;
}

static void copy_layer(const device *gpu, const gpu_image *image, uint32_t layer,
                       const acp_texture_layout *layout, const gpu_buffer *staging, VkDeviceSize offset) {
    VkBufferImageCopy copies[ACP_MAX_LEVELS];
    for (uint32_t i = 0; i < layout->level_count; i++)
        copies[i] =
            (VkBufferImageCopy){.bufferOffset = offset + layout->levels[i].offset,
                                .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, i, layer, 1},
                                .imageExtent = {layout->levels[i].width, layout->levels[i].height, 1}};
    vkCmdCopyBufferToImage(gpu->commands, staging->handle, image->handle, image->layout, layout->level_count,
                           copies);
}

gpu_image copy_texture(const textures *cache, const acp_texture *texture, uint32_t read_flags,
                       const gpu_buffer *staging, VkDeviceSize offset) {
    acp_texture_layout layout = layout_of(texture, read_flags);
    gpu_image image = create_texture(cache, texture, 0);
    copy_layer(cache->pool->gpu, &image, 0, &layout, staging, offset);
    change_layout(cache->pool->gpu, &image, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
    return image;
}

static gpu_buffer create_staging(const textures *cache, VkDeviceSize size) {
    gpu_buffer staging = {0};
    reserve_buffer(cache->pool->gpu, &staging, VK_BUFFER_USAGE_TRANSFER_SRC_BIT, size);
    return staging;
}

/* Uses up `staging`. */
static gpu_image copy_at_once(const textures *cache, const acp_texture *texture, const gpu_buffer *staging) {
    const device *gpu = cache->pool->gpu;
    begin_commands(gpu);
    gpu_image image = copy_texture(cache, texture, 0, staging, 0);
    run_commands(gpu);
    destroy_buffer(gpu, staging);
    return image;
}

/* ---- The ground's two arrays, and dyed textures ---- */

static gpu_image load_ground_array(const textures *cache, const acp_ground *ground, uint32_t which) {
    const device *gpu = cache->pool->gpu;
    const acp_ground_array *array = which == ACP_GROUND_COLORS ? &ground->colors : &ground->masks;
    acp_texture_layout layout = layout_of(&array->layer, 0);
    gpu_buffer staging = create_staging(cache, layout.size);
    begin_commands(gpu);
    gpu_image image = create_texture(cache, &array->layer, array->layer_count);
    for (uint32_t layer = 0; layer < array->layer_count; layer++) {
        require(acp_read_ground_layer(cache->pack, NULL, ground, which, layer,
                                      &(acp_read_options){.flags = ACP_READ_ALL_LEVELS}, staging.bytes,
                                      layout.size),
                "the ground's textures");
        copy_layer(gpu, &image, layer, &layout, &staging, 0);
        run_commands(gpu);
        begin_commands(gpu);
    }
    change_layout(gpu, &image, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
    run_commands(gpu);
    destroy_buffer(gpu, &staging);
    return image;
}

void load_ground_textures(textures *cache) {
    if (cache->ground_colors.handle) return;
    acp_ground ground;
    require(acp_get_ground(cache->pack, &ground), "the ground's textures");
    cache->ground_colors = load_ground_array(cache, &ground, ACP_GROUND_COLORS);
    cache->ground_masks = load_ground_array(cache, &ground, ACP_GROUND_MASKS);
}

uint32_t load_dyed_texture(void *context, const acp_dyed_texture *dyed) {
    textures *cache = context;
    uint32_t first = 2 * acp_count(cache->pack, ACP_KIND_TEXTURE), binding = first;
    uint64_t key = dyed->key + dyed->options.flags;
    while (binding < cache->slot_count && cache->slots[binding].dye_key != key) binding++;
    uint32_t handle = 1 + binding - first;
    if (binding < cache->slot_count) return handle;

    acp_texture texture;
    acp_read_options options = dyed->options;
    options.flags |= ACP_READ_ALL_LEVELS;
    require(acp_find_texture(cache->pack, dyed->texture_id, &texture), "a dyed texture");
    gpu_buffer staging = create_staging(cache, layout_of(&texture, 0).size);
    require(acp_read_texture(cache->pack, NULL, texture.id, &options, staging.bytes, staging.size),
            "a dyed texture");
    cache->slots = grow(cache->slots, &cache->slot_capacity, ++cache->slot_count, sizeof *cache->slots);
    cache->slots[binding] = (texture_slot){copy_at_once(cache, &texture, &staging), 1, key};
    require(acp_set_handle_uploaded(cache->world, handle, &(acp_upload){.binding = binding}),
            "a dyed texture");
    return handle;
}

/* ---- Bindings ---- */

static int compare_words(const void *one, const void *other) {
    uint64_t first = *(const uint64_t *)one, second = *(const uint64_t *)other;
    return (first > second) - (first < second);
}

static uint32_t *find_first_sharers(const acp_pack *pack) {
    uint32_t count = acp_count(pack, ACP_KIND_TEXTURE), *firsts = allocate(count, sizeof *firsts);
    uint64_t *by_image = allocate(count, sizeof *by_image);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t id;
        acp_texture texture;
        require(acp_id_at(pack, ACP_KIND_TEXTURE, i, &id), "a texture");
        by_image[i] = found(acp_find_texture(pack, id, &texture), "a texture")
                          ? (uint64_t)texture.image_id << 32 | i
                          : i;
    }
    qsort(by_image, count, sizeof *by_image, compare_words);
    for (uint32_t i = 0, first = 0; i < count; i++) {
        if (by_image[i] >> 32 != by_image[first] >> 32) first = i;
        firsts[(uint32_t)by_image[i]] = (uint32_t)by_image[first];
    }
    free(by_image);
    return firsts;
}

uint32_t binding_of(const textures *cache, const acp_texture *texture, uint32_t read_flags) {
    return 2 * cache->first_sharers[texture->index] +
           (texture->palette_id && (read_flags & ACP_READ_CLIP_MAP));
}

void bind_texture(const textures *cache, const bindings *slots, uint32_t slot, uint32_t binding,
                  bool repeats) {
    bind_image(slots, slot, binding == ACP_NO_INDEX ? &cache->white : &cache->slots[binding].image,
               repeats ? cache->repeat : cache->clamp);
}

textures create_textures(memory_pool *pool, const acp_pack *pack, acp_world *world) {
    uint32_t slot_count = 2 * acp_count(pack, ACP_KIND_TEXTURE);
    textures cache = {.pack = pack,
                      .world = world,
                      .pool = pool,
                      .first_sharers = find_first_sharers(pack),
                      .slots = allocate(slot_count, sizeof(texture_slot)),
                      .slot_count = slot_count,
                      .slot_capacity = slot_count,
                      .clamp = create_sampler(pool->gpu, VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE),
                      .repeat = create_sampler(pool->gpu, VK_SAMPLER_ADDRESS_MODE_REPEAT)};
    gpu_buffer texel = create_staging(&cache, 4);
    memset(texel.bytes, 0xFF, 4);
    cache.white = copy_at_once(
        &cache, &(acp_texture){.width = 1, .height = 1, .format = ACP_FORMAT_RGBA8, .level_count = 1},
        &texel);
    return cache;
}

void destroy_textures(textures *cache) {
    for (uint32_t i = 0; i < cache->slot_count; i++) destroy_image(cache->pool, &cache->slots[i].image);
    destroy_image(cache->pool, &cache->white);
    destroy_image(cache->pool, &cache->ground_colors);
    destroy_image(cache->pool, &cache->ground_masks);
    vkDestroySampler(cache->pool->gpu->handle, cache->clamp, NULL);
    vkDestroySampler(cache->pool->gpu->handle, cache->repeat, NULL);
    free(cache->slots);
    free(cache->first_sharers);
}
