/* A Vulkan 1.3 device with one queue and one command buffer. Nothing here knows about packs. */
#ifndef VIEWER_DEVICE_H
#define VIEWER_DEVICE_H

#include <stdbool.h>
#include <vulkan/vulkan.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

typedef struct device {
    VkInstance instance;
    VkDebugUtilsMessengerEXT messenger;
    VkPhysicalDevice physical;
    VkPhysicalDeviceProperties properties;
    VkDevice handle;
    VkQueue queue;
    VkCommandPool command_pool;
    VkCommandBuffer commands;
    PFN_vkCmdPushDescriptorSetKHR push_descriptors;
} device;

/* Opens the fastest suitable device whose name contains `name`. With `validate`, any warning or error
 * of the validation layer is a failure. */
device open_device(const char *name, bool validate);
void close_device(device *gpu);

/* Fails unless a Vulkan call succeeded. `action` follows "could not". */
void check(VkResult result, const char *action);

/* Record into gpu->commands between these. The second returns when the work is done. */
void begin_commands(const device *gpu);
void run_commands(const device *gpu);

#endif
