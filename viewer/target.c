#include "viewer/target.h"

#include "viewer/fail.h"

target create_target(const device *gpu, uint32_t width, uint32_t height, uint32_t sample_count) {
    const VkPhysicalDeviceLimits *limits = &gpu->properties.limits;
    if (width > limits->maxFramebufferWidth || height > limits->maxFramebufferHeight)
        fail("%s draws no more than %ux%u. Give a smaller --size.", gpu->properties.deviceName,
             limits->maxFramebufferWidth, limits->maxFramebufferHeight);
    VkImageUsageFlags usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
    target images = {
        .color = create_image(gpu, usage, (image_shape){COLOR_FORMAT, width, height, 1, sample_count}),
        .depth = create_image(gpu, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT,
                              (image_shape){DEPTH_FORMAT, width, height, 1, sample_count}),
        .pixels =
            create_buffer(gpu, VK_BUFFER_USAGE_TRANSFER_DST_BIT, NULL, (VkDeviceSize)width * height * 4)};
    if (sample_count > 1)
        images.resolved = create_image(gpu, usage, (image_shape){COLOR_FORMAT, width, height, 1, 1});
    return images;
}

void destroy_target(const device *gpu, const target *images) {
    destroy_buffer(gpu, &images->pixels);
    destroy_image(gpu, &images->resolved);
    destroy_image(gpu, &images->depth);
    destroy_image(gpu, &images->color);
}

static VkRenderingAttachmentInfo attachment(const gpu_image *image, VkClearValue clear) {
    return (VkRenderingAttachmentInfo){.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                       .imageView = image->view,
                                       .imageLayout = image->layout,
                                       .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
                                       .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
                                       .clearValue = clear};
}

void begin_pass(const device *gpu, const VkRenderingAttachmentInfo *color, gpu_image *depth) {
    change_layout(gpu, depth, VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL);
    VkRenderingAttachmentInfo depth_attachment = attachment(depth, (VkClearValue){.depthStencil.depth = 1});
    VkRect2D area = {.extent = {depth->shape.width, depth->shape.height}};
    VkRenderingInfo info = {.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                            .renderArea = area,
                            .layerCount = 1,
                            .colorAttachmentCount = color != NULL,
                            .pColorAttachments = color,
                            .pDepthAttachment = &depth_attachment};
    vkCmdBeginRendering(gpu->commands, &info);
    /* A negative height puts +Y at the top, so that counter-clockwise faces stay counter-clockwise. */
    float width = (float)area.extent.width, height = (float)area.extent.height;
    vkCmdSetViewport(gpu->commands, 0, 1,
                     &(VkViewport){.y = height, .width = width, .height = -height, .maxDepth = 1});
    vkCmdSetScissor(gpu->commands, 0, 1, &area);
}

void begin_target(const device *gpu, target *images, acp_rgb background) {
    change_layout(gpu, &images->color, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL);
    VkRenderingAttachmentInfo color = attachment(
        &images->color, (VkClearValue){.color.float32 = {background.r, background.g, background.b, 1}});
    if (images->resolved.handle) {
        change_layout(gpu, &images->resolved, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL);
        color.resolveMode = VK_RESOLVE_MODE_AVERAGE_BIT;
        color.resolveImageView = images->resolved.view;
        color.resolveImageLayout = images->resolved.layout;
    }
    begin_pass(gpu, &color, &images->depth);
}

void end_target(const device *gpu, target *images) {
    vkCmdEndRendering(gpu->commands);
    gpu_image *final = images->resolved.handle ? &images->resolved : &images->color;
    change_layout(gpu, final, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
    VkBufferImageCopy copy = {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                              .imageExtent = {final->shape.width, final->shape.height, 1}};
    vkCmdCopyImageToBuffer(gpu->commands, final->handle, final->layout, images->pixels.handle, 1, &copy);
    VkMemoryBarrier to_host = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                               .srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                               .dstAccessMask = VK_ACCESS_HOST_READ_BIT};
    vkCmdPipelineBarrier(gpu->commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1,
                         &to_host, 0, NULL, 0, NULL);
}
