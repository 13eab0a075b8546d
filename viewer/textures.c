#include "viewer/textures.h"

#include "viewer/fail.h"

#include <stdlib.h>

static gpu_image upload_image(const device *gpu, VkFormat format, const gpu_buffer *staging,
                              const acp_texture_layout *layout) {
    image_shape shape = {format, layout->levels[0].width, layout->levels[0].height, layout->level_count, 1};
    gpu_image image = create_image(gpu, VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT, shape);
    VkBufferImageCopy copies[ACP_MAX_LEVELS];
    for (uint32_t i = 0; i < layout->level_count; i++)
        copies[i] =
            (VkBufferImageCopy){.bufferOffset = layout->levels[i].offset,
                                .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, i, 0, 1},
                                .imageExtent = {layout->levels[i].width, layout->levels[i].height, 1}};
    begin_commands(gpu);
    change_layout(gpu, &image, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
    vkCmdCopyBufferToImage(gpu->commands, staging->handle, image.handle, image.layout, layout->level_count,
                           copies);
    change_layout(gpu, &image, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
    run_commands(gpu);
    return image;
}

/* The loader decodes the whole mip chain straight into the staging buffer. */
static gpu_image decode_texture(const textures *cache, uint32_t key) {
    static const VkFormat formats[] = {[ACP_FORMAT_RGBA8] = COLOR_FORMAT,
                                       [ACP_FORMAT_BC1] = VK_FORMAT_BC1_RGBA_UNORM_BLOCK,
                                       [ACP_FORMAT_BC2] = VK_FORMAT_BC2_UNORM_BLOCK,
                                       [ACP_FORMAT_BC3] = VK_FORMAT_BC3_UNORM_BLOCK};
    const device *gpu = cache->slots->gpu;
    acp_read_options options = {.flags = ACP_READ_ALL_LEVELS |
                                         (key & ACP_TEXTURE_CLIP_MAP ? ACP_READ_CLIP_MAP : 0)};
    uint32_t id;
    acp_texture texture;
    acp_texture_layout layout;
    require(acp_id_at(cache->pack, ACP_KIND_TEXTURE, key & ACP_TEXTURE_NUMBER, &id), "a texture");
    require(acp_find_texture(cache->pack, id, &texture), "a texture");
    require(acp_get_texture_layout(&texture, &options, &layout), "a texture");
    uint32_t longest = gpu->properties.limits.maxImageDimension2D;
    if (texture.width > longest || texture.height > longest)
        fail("texture 0x%08X is larger than %s can hold", id, gpu->properties.deviceName);

    gpu_buffer staging = create_buffer(gpu, VK_BUFFER_USAGE_TRANSFER_SRC_BIT, NULL, layout.size);
    require(acp_read_texture(cache->pack, cache->decoder, id, &options, staging.bytes, layout.size),
            "a texture");
    gpu_image image = upload_image(gpu, formats[texture.format], &staging, &layout);
    destroy_buffer(gpu, &staging);
    return image;
}

static gpu_image create_white(const device *gpu) {
    uint32_t texel = 0xFFFFFFFF;
    gpu_buffer staging = create_buffer(gpu, VK_BUFFER_USAGE_TRANSFER_SRC_BIT, &texel, sizeof texel);
    acp_texture_layout layout = {.level_count = 1, .levels = {{.width = 1, .height = 1}}};
    gpu_image image = upload_image(gpu, COLOR_FORMAT, &staging, &layout);
    destroy_buffer(gpu, &staging);
    return image;
}

static size_t image_count(const acp_pack *pack) {
    return 2 * (size_t)acp_count(pack, ACP_KIND_TEXTURE);
}

textures create_textures(const bindings *slots, const acp_pack *pack) {
    acp_decoder *decoder = acp_create_decoder();
    if (!decoder) fail("out of memory");
    return (textures){.slots = slots,
                      .pack = pack,
                      .decoder = decoder,
                      .images = allocate(image_count(pack), sizeof(gpu_image)),
                      .white = create_white(slots->gpu),
                      .clamp = create_sampler(slots->gpu, VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE),
                      .repeat = create_sampler(slots->gpu, VK_SAMPLER_ADDRESS_MODE_REPEAT)};
}

void destroy_textures(textures *cache) {
    const device *gpu = cache->slots->gpu;
    for (size_t i = 0; i < image_count(cache->pack); i++) destroy_image(gpu, &cache->images[i]);
    destroy_image(gpu, &cache->white);
    vkDestroySampler(gpu->handle, cache->clamp, NULL);
    vkDestroySampler(gpu->handle, cache->repeat, NULL);
    acp_destroy_decoder(cache->decoder);
    free(cache->images);
}

static gpu_image *image_of(const textures *cache, uint32_t key) {
    return &cache->images[2 * (key & ACP_TEXTURE_NUMBER) + (key & ACP_TEXTURE_CLIP_MAP ? 1 : 0)];
}

void load_texture(textures *cache, uint32_t key) {
    if ((key & ACP_TEXTURE_PRESENT) && !image_of(cache, key)->handle)
        *image_of(cache, key) = decode_texture(cache, key);
}

void bind_texture(const textures *cache, uint32_t binding, uint32_t key) {
    bind_image(cache->slots, binding, key & ACP_TEXTURE_PRESENT ? image_of(cache, key) : &cache->white,
               key & ACP_TEXTURE_REPEAT ? cache->repeat : cache->clamp);
}
