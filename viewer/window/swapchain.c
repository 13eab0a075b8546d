#include "viewer/window/swapchain.h"

#include "viewer/fail.h"

/* The picture's bytes are already as the screen wants them, so an sRGB format would brighten them. */
static VkSurfaceFormatKHR choose_format(const device *gpu) {
    VkSurfaceFormatKHR formats[64];
    uint32_t count = COUNT_OF(formats);
    check(vkGetPhysicalDeviceSurfaceFormatsKHR(gpu->physical, gpu->surface, &count, formats),
          "list the display's formats");
    for (uint32_t i = 0; i < count; i++)
        if (formats[i].format == VK_FORMAT_B8G8R8A8_UNORM || formats[i].format == COLOR_FORMAT)
            return formats[i];
    return formats[0];
}

static VkSemaphore create_semaphore(const device *gpu) {
    VkSemaphoreCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
    VkSemaphore semaphore;
    check(vkCreateSemaphore(gpu->handle, &info, NULL, &semaphore), "create a semaphore");
    return semaphore;
}

void destroy_swapchain(swapchain *screen) {
    VkDevice handle = screen->gpu->handle;
    check(vkDeviceWaitIdle(handle), "finish drawing");
    for (uint32_t i = 0; i < screen->image_count; i++) vkDestroySemaphore(handle, screen->finished[i], NULL);
    vkDestroySemaphore(handle, screen->acquired, NULL);
    vkDestroySwapchainKHR(handle, screen->handle, NULL);
    *screen = (swapchain){.gpu = screen->gpu};
}

/* Leaves no handle if the window has no area. */
static void create_swapchain(swapchain *screen, VkExtent2D window_size) {
    const device *gpu = screen->gpu;
    VkSurfaceFormatKHR format = choose_format(gpu);
    VkSurfaceCapabilitiesKHR limits;
    check(vkGetPhysicalDeviceSurfaceCapabilitiesKHR(gpu->physical, gpu->surface, &limits),
          "measure the window");
    screen->wanted = window_size;
    screen->extent = limits.currentExtent.width == UINT32_MAX ? window_size : limits.currentExtent;
    if (screen->extent.width == 0 || screen->extent.height == 0) return;

    VkCompositeAlphaFlagsKHR alphas = limits.supportedCompositeAlpha;
    VkSwapchainCreateInfoKHR info = {.sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
                                     .surface = gpu->surface,
                                     .minImageCount = limits.minImageCount,
                                     .imageFormat = format.format,
                                     .imageColorSpace = format.colorSpace,
                                     .imageExtent = screen->extent,
                                     .imageArrayLayers = 1,
                                     .imageUsage = VK_IMAGE_USAGE_TRANSFER_DST_BIT,
                                     .preTransform = limits.currentTransform,
                                     .compositeAlpha =
                                         alphas & (0 - alphas), /* the lowest bit: opaque, if it is there */
                                     .presentMode = VK_PRESENT_MODE_FIFO_KHR,
                                     .clipped = VK_TRUE};
    check(vkCreateSwapchainKHR(gpu->handle, &info, NULL, &screen->handle), "create a swapchain");
    screen->image_count = MAX_SCREEN_IMAGES;
    if (vkGetSwapchainImagesKHR(gpu->handle, screen->handle, &screen->image_count, screen->images) !=
        VK_SUCCESS)
        fail("could not get the window's images. " WINDOWLESS_ADVICE);
    screen->acquired = create_semaphore(gpu);
    for (uint32_t i = 0; i < screen->image_count; i++) screen->finished[i] = create_semaphore(gpu);
}

/* False if the swapchain no longer fits the window at all. */
static bool note_result(swapchain *screen, VkResult result) {
    screen->is_stale |= result != VK_SUCCESS;
    if (result == VK_ERROR_OUT_OF_DATE_KHR) return false;
    check(result, "show a frame");
    return true;
}

bool acquire_screen(swapchain *screen, VkExtent2D window_size) {
    wait_for_commands(screen->gpu);
    if (!screen->handle || screen->is_stale || screen->wanted.width != window_size.width ||
        screen->wanted.height != window_size.height) {
        destroy_swapchain(screen);
        create_swapchain(screen, window_size);
    }
    return screen->handle &&
           note_result(screen, vkAcquireNextImageKHR(screen->gpu->handle, screen->handle, UINT64_MAX,
                                                     screen->acquired, VK_NULL_HANDLE, &screen->current));
}

void present_picture(swapchain *screen, gpu_image *picture) {
    const device *gpu = screen->gpu;
    gpu_image shown = {.handle = screen->images[screen->current]};
    VkImageSubresourceLayers color = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1};
    VkOffset3D corner = {(int32_t)screen->extent.width, (int32_t)screen->extent.height, 1};
    VkImageBlit whole = {color, {{0}, corner}, color, {{0}, corner}};
    change_layout(gpu, picture, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
    change_layout(gpu, &shown, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
    vkCmdBlitImage(gpu->commands, picture->handle, picture->layout, shown.handle, shown.layout, 1, &whole,
                   VK_FILTER_NEAREST);
    change_layout(gpu, &shown, VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);

    submit_commands(gpu, screen->acquired, screen->finished[screen->current]);
    VkPresentInfoKHR info = {.sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
                             .waitSemaphoreCount = 1,
                             .pWaitSemaphores = &screen->finished[screen->current],
                             .swapchainCount = 1,
                             .pSwapchains = &screen->handle,
                             .pImageIndices = &screen->current};
    note_result(screen, vkQueuePresentKHR(gpu->queue, &info));
}
