/* A Vulkan 1.3 device with one queue and one command buffer. Nothing in gpu/ knows about packs. */
#ifndef VIEWER_GPU_DEVICE_H
#define VIEWER_GPU_DEVICE_H

#include <stdbool.h>
#include <vulkan/vulkan.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

typedef struct device_request {
    const char *name; /* the fastest suitable device whose name contains this is taken */
    bool validate;    /* any warning or error of the validation layer is a failure */

    /* For a window; zero without one. */
    const char **surface_extensions;
    uint32_t surface_extension_count;
    VkSurfaceKHR (*create_surface)(VkInstance instance, void *window);
    void *window;
} device_request;

typedef struct device {
    VkInstance instance;
    VkDebugUtilsMessengerEXT messenger;
    VkSurfaceKHR surface;
    VkPhysicalDevice physical;
    VkPhysicalDeviceProperties properties;
    VkPhysicalDeviceMemoryProperties memory;
    VkFormat depth_stencil_format;
    float anisotropy; /* 1 if the device has none */
    VkDevice handle;
    VkQueue queue;
    VkCommandPool command_pool;
    VkCommandBuffer commands;
    VkFence done;
    PFN_vkCmdPushDescriptorSetKHR push_descriptors;
} device;

device open_device(const device_request *request);
void close_device(device *gpu);

/* Fails unless a Vulkan call succeeded. `action` follows "could not". */
void check(VkResult result, const char *action);

/* Waits for the last submission, so that until the next one all GPU memory may be rewritten or freed.
 * Then starts recording into gpu->commands. */
void begin_commands(const device *gpu);

/* Returns at once. Both semaphores are VK_NULL_HANDLE without a window. */
void submit_commands(const device *gpu, VkSemaphore before_transfers, VkSemaphore finished);

/* Submits, and returns when the work is done. */
void run_commands(const device *gpu);

void wait_for_commands(const device *gpu);

#endif
