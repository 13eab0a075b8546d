/* Getting finished pictures onto the screen. */
#ifndef VIEWER_WINDOW_SWAPCHAIN_H
#define VIEWER_WINDOW_SWAPCHAIN_H

#include "viewer/gpu/images.h"

enum { MAX_SCREEN_IMAGES = 16 };

/* Set `gpu` and zero the rest. */
typedef struct swapchain {
    const device *gpu;
    VkSwapchainKHR handle;
    VkExtent2D extent, wanted; /* the system may give another size than the one that was asked for */
    bool is_stale;
    VkImage images[MAX_SCREEN_IMAGES];
    VkSemaphore acquired, finished[MAX_SCREEN_IMAGES];
    uint32_t image_count, current;
} swapchain;

/* Waits for the last frame and for an image to show the next in, making the swapchain anew if the window has
 * changed. False if there is none just now, as when the window is minimised. */
bool acquire_screen(swapchain *screen, VkExtent2D window_size);

/* Records a copy of `picture` to that image, submits the commands and shows it. */
void present_picture(swapchain *screen, gpu_image *picture);

void destroy_swapchain(swapchain *screen);

#endif
