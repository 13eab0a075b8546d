#include "viewer/gpu/target.h"

static void destroy_images(render_target *images) {
    destroy_image(images->pool, &images->samples);
    destroy_image(images->pool, &images->depth);
    destroy_image(images->pool, &images->picture);
}

void size_target(render_target *images, uint32_t width, uint32_t height) {
    if (images->picture.shape.width == width && images->picture.shape.height == height) return;
    destroy_images(images);
    image_shape shape = {COLOR_FORMAT, width, height, .level_count = 1, .sample_count = 1};
    images->picture = create_image(
        images->pool, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT, shape);
    shape.sample_count = images->sample_count;
    if (shape.sample_count > 1)
        images->samples = create_image(images->pool, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT, shape);
    shape.format = images->pool->gpu->depth_stencil_format;
    images->depth = create_image(images->pool, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT, shape);
}

void destroy_target(render_target *images) {
    destroy_images(images);
    destroy_buffer(images->pool->gpu, &images->pixels);
}

/* Cleared and stored. */
static VkRenderingAttachmentInfo attach(const device *gpu, gpu_image *image, bool is_depth) {
    change_layout(gpu, image,
                  is_depth ? VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL
                           : VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL);
    return (VkRenderingAttachmentInfo){.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                       .imageView = image->view,
                                       .imageLayout = image->layout,
                                       .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
                                       .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
                                       .clearValue.depthStencil.depth = 1};
}

static void begin_rendering(const device *gpu, const image_shape *shape, VkRenderingInfo info) {
    info.sType = VK_STRUCTURE_TYPE_RENDERING_INFO;
    info.renderArea.extent = (VkExtent2D){shape->width, shape->height};
    info.layerCount = 1;
    info.colorAttachmentCount = info.pColorAttachments != NULL;
    vkCmdBeginRendering(gpu->commands, &info);
    /* A negative height puts +Y at the top, so that counter-clockwise faces stay counter-clockwise. */
    float width = (float)shape->width, height = (float)shape->height;
    vkCmdSetViewport(gpu->commands, 0, 1,
                     &(VkViewport){.y = height, .width = width, .height = -height, .maxDepth = 1});
    vkCmdSetScissor(gpu->commands, 0, 1, &info.renderArea);
}

void begin_target(render_target *images, VkClearColorValue background) {
    const device *gpu = images->pool->gpu;
    VkRenderingAttachmentInfo color = attach(gpu, &images->picture, false),
                              depth = attach(gpu, &images->depth, true);
    if (images->samples.handle) {
        color = attach(gpu, &images->samples, false);
        color.resolveMode = VK_RESOLVE_MODE_AVERAGE_BIT;
        color.resolveImageView = images->picture.view;
        color.resolveImageLayout = images->picture.layout;
    }
    color.clearValue.color = background;
    begin_rendering(gpu, &images->picture.shape,
                    (VkRenderingInfo){.pColorAttachments = &color,
                                      .pDepthAttachment = &depth,
                                      .pStencilAttachment = &depth});
}

void begin_single_image(const device *gpu, gpu_image *color, gpu_image *depth) {
    gpu_image *image = color ? color : depth;
    VkRenderingAttachmentInfo only = attach(gpu, image, !color);
    if (color) only.loadOp = VK_ATTACHMENT_LOAD_OP_LOAD;
    begin_rendering(gpu, &image->shape,
                    (VkRenderingInfo){.pColorAttachments = color ? &only : NULL,
                                      .pDepthAttachment = color ? NULL : &only});
}

const uint8_t *read_target(render_target *images) {
    const device *gpu = images->pool->gpu;
    gpu_image *picture = &images->picture;
    VkBufferImageCopy copy = {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                              .imageExtent = {picture->shape.width, picture->shape.height, 1}};
    reserve_buffer(gpu, &images->pixels, VK_BUFFER_USAGE_TRANSFER_DST_BIT,
                   (VkDeviceSize)picture->shape.width * picture->shape.height * 4);
    change_layout(gpu, picture, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
    vkCmdCopyImageToBuffer(gpu->commands, picture->handle, picture->layout, images->pixels.handle, 1, &copy);
    finish_transfers(gpu);
    return images->pixels.bytes;
}
